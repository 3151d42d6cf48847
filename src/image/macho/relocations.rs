//! An object's relocations. Their addends are in the section's bytes, except for AArch64 instructions.

use super::{LE, Loader};
use crate::arch::relocation::{self, Field, Patch};
use crate::arch::{Arch, Reference, Usage};
use crate::image::{Fact, Home};
use crate::model::Kind;
use crate::util::Trouble;
use object::macho::{self, RelocationInfo};
use object::read::macho::Section as _;

/// Sets these types apart from ELF's, with room for the length and the pc-relative bit.
const KINDS: u32 = 0x1_0000;
/// An address in 8 bytes.
pub(super) const POINTER: u32 = KINDS | 3 << 8;

fn kind(entry: &RelocationInfo) -> u32 {
    KINDS | u32::from(entry.r_pcrel) << 12 | u32::from(entry.r_length) << 8 | u32::from(entry.r_type.0)
}

/// One field's relocation, with those that only qualify it.
struct Relocation {
    entry: RelocationInfo,
    subtrahend: Option<RelocationInfo>,
    addend: i64,
}

impl Loader<'_> {
    pub(super) fn relocations(&mut self, index: usize) -> Result<(), Trouble> {
        let (header, debug_name) = self.sections[index].clone();
        let entries = header.relocations(LE, self.data)?;
        if entries.is_empty() {
            return Ok(());
        }
        self.part("relocations", header.reloff(LE), size_of_val(entries) as u64)?;
        if self.image.is_linked() {
            return Err("a linked file has relocations for a section".into());
        }
        let is_arm = self.image.arch == Arch::Aarch64;
        let subtractor = if is_arm { macho::ARM64_RELOC_SUBTRACTOR } else { macho::X86_64_RELOC_SUBTRACTOR };
        let (mut relocations, mut subtrahend, mut addend) = (Vec::new(), None, 0);
        for entry in entries.iter().map(|entry| entry.info(LE)) {
            if u64::from(entry.r_address) >= header.size(LE) {
                return Err("a relocation is outside its section".into());
            } else if entry.r_type == subtractor && subtrahend.is_none() {
                subtrahend = Some(entry);
            } else if is_arm && entry.r_type == macho::ARM64_RELOC_ADDEND {
                addend = i64::from((entry.r_symbolnum << 8) as i32 >> 8);
            } else {
                relocations.push(Relocation {
                    entry,
                    subtrahend: subtrahend.take(),
                    addend: std::mem::take(&mut addend),
                });
            }
        }
        if subtrahend.is_some() || addend != 0 {
            return Err("the last relocation is half of a pair".into());
        }
        let (start, endian) = (header.addr(LE).wrapping_add(self.slide), self.image.endian);
        let patches = || relocations.iter().map(|relocation| self.patch(relocation)).collect::<Result<Vec<_>, _>>();
        if let Some(name) = debug_name {
            let patches = patches()?;
            relocation::apply(self.image.debug.patchable(&name, 0, header.size(LE)), 0, endian, &patches)
        } else if start == self.image.frames.address && header.name() == b"__eh_frame" {
            let patches = patches()?;
            relocation::apply(self.image.frames.data.to_mut(), start, endian, &patches)
        } else if header.name() == b"__llvm_addrsig" {
            for relocation in &relocations {
                let place = self.reference(start, &relocation.entry)?.target;
                self.image.facts.push(Fact::semantic(Kind::Symbol, "__llvm_addrsig", "address taken").at([place]));
            }
            Ok(())
        } else {
            relocations.iter().try_for_each(|relocation| self.keep(start, relocation))
        }
    }

    /// What a relocation adds to its field. Against a section, the field holds an address already.
    fn value(&self, entry: &RelocationInfo) -> Result<u64, Trouble> {
        let index = entry.r_symbolnum as usize;
        if !entry.r_extern {
            return Ok(self.section_start(index)?.map_or(0, |_| self.slide));
        }
        let symbol = self.image.symbols.get(index).ok_or("a symbol does not exist")?;
        Ok(if symbol.home == Home::Section { symbol.address } else { self.image.symbol_address(index) })
    }

    fn patch(&self, Relocation { entry, subtrahend, .. }: &Relocation) -> Result<Patch, Trouble> {
        let (width, value) = (1 << entry.r_length, self.value(entry)?);
        let value = value.wrapping_sub(subtrahend.as_ref().map_or(Ok(0), |entry| self.value(entry))?);
        let (field, value, addend_in_place) = match (self.image.arch, entry.r_type) {
            (_, macho::RelocationType(0)) if entry.r_pcrel || width < 8 && subtrahend.is_none() && value != 0 => {
                return Err("an address is relative, or cut short".into());
            }
            (_, macho::RelocationType(0)) => (Field::Absolute(width), value, true),
            // A personality routine's slot, for which the routine itself stands.
            (Arch::X86_64, macho::X86_64_RELOC_GOT) => (Field::Relative(width), value.wrapping_sub(4), true),
            (Arch::Aarch64, macho::ARM64_RELOC_POINTER_TO_GOT) => (Field::Relative(width), value, false),
            _ => return Err(format!("relocation type {} is not known here", entry.r_type.0).into()),
        };
        Ok(Patch { offset: entry.r_address.into(), field, value, addend_in_place })
    }

    fn reference(&self, at: u64, entry: &RelocationInfo) -> Result<Reference, Trouble> {
        let index = entry.r_symbolnum as usize;
        if !entry.r_extern {
            let start = self.section_start(index)?.ok_or("the program refers to its debug information")?;
            return Ok(Reference { in_section: true, ..Reference::implied(at, start, kind(entry), Usage::Address) });
        }
        let reference = self.image.reference_to(at, index, kind(entry)).ok_or("a symbol does not exist")?;
        let symbol = &self.image.symbols[index];
        // The label at a section's start serves for whatever has no symbol of its own.
        Ok(Reference { in_section: symbol.local && symbol.name.starts_with(b"ltmp"), ..reference })
    }

    fn keep(&mut self, start: u64, relocation: &Relocation) -> Result<(), Trouble> {
        let entry = &relocation.entry;
        let (at, width) = (start + u64::from(entry.r_address), 1u8 << entry.r_length);
        let mut reference = self.reference(at, entry)?;
        let bytes = self.image.bytes_from(at).get(..width.into()).ok_or("a relocation is outside its section")?;
        let mut addend = relocation::signed(self.image.endian, bytes);
        match (self.image.arch, entry.r_type) {
            (Arch::X86_64, _) | (_, macho::ARM64_RELOC_UNSIGNED) => reference.width = width,
            // The assembler leaves the field's own offset here, and the linker ignores it.
            (_, macho::ARM64_RELOC_POINTER_TO_GOT) => (reference.width, addend) = (width, 0),
            _ if entry.r_extern => addend = relocation.addend,
            _ => return Err("an instruction is relocated against a section".into()),
        }
        reference.relative = entry.r_pcrel && self.image.arch == Arch::X86_64;
        let origin = match (entry.r_extern, reference.relative) {
            (true, false) => 0,
            (true, true) => 4,
            (false, false) => reference.target.wrapping_sub(self.slide),
            (false, true) => reference.target.wrapping_sub(at),
        };
        addend = addend.wrapping_sub(origin as i64);
        if let Some(subtrahend) = &relocation.subtrahend {
            let minus = self.reference(at, subtrahend)?;
            if minus.in_section && subtrahend.r_extern && minus.target == start {
                // A distance from the field itself is written as one from the section's start.
                addend = addend.wrapping_add(entry.r_address.into());
                reference.kind |= 1 << 13;
            } else if minus.in_section {
                // The addend mixes two places.
                self.image.freeze();
                self.image.relocations.push(minus);
            } else {
                self.image.relocations.push(minus);
            }
        }
        reference.push_with_addend(addend, &mut self.image.relocations);
        Ok(())
    }
}

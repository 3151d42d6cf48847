//! An object's relocations, whose addends are in the section's bytes.

use super::{LE, Loader, Slot};
use crate::arch::Arch;
use crate::arch::relocation::{self, Field, InPlace, Patch};
use crate::image::debug_relocations::{self as fields, RelocatedField};
use crate::image::{Home, Purpose, Role};
use crate::util::Trouble;
use object::pe::{self, ImageRelocation, ImageSectionHeader, RelocationType};
use object::read::coff::{CoffHeader, Symbol as _};

/// Sets these types apart from ELF's.
pub(super) const KINDS: u32 = 0x3_0000;

/// The field of a relocation in data or in x86 code, and how far after it a distance is measured from.
fn field(arch: Arch, kind: RelocationType) -> Option<(Field, i64)> {
    use pe::*;
    Some(match (arch, kind) {
        (_, RelocationType(0)) => (Field::None, 0),
        (Arch::X86_64, IMAGE_REL_AMD64_ADDR64) | (Arch::Aarch64, IMAGE_REL_ARM64_ADDR64) => (Field::Absolute(8), 0),
        (Arch::X86_64, IMAGE_REL_AMD64_ADDR32 | IMAGE_REL_AMD64_ADDR32NB | IMAGE_REL_AMD64_SECREL)
        | (Arch::X86, IMAGE_REL_I386_DIR32 | IMAGE_REL_I386_DIR32NB | IMAGE_REL_I386_SECREL)
        | (Arch::Aarch64, IMAGE_REL_ARM64_ADDR32 | IMAGE_REL_ARM64_ADDR32NB | IMAGE_REL_ARM64_SECREL) => {
            (Field::Absolute(4), 0)
        }
        // `IMAGE_REL_AMD64_REL32`, then those for one to five bytes of immediate after the field.
        (Arch::X86_64, RelocationType(distance @ 4..=9)) => (Field::Relative(4), distance.into()),
        (Arch::X86, IMAGE_REL_I386_REL32) | (Arch::Aarch64, IMAGE_REL_ARM64_REL32) => (Field::Relative(4), 4),
        _ => return None,
    })
}

fn in_aarch64_instruction(kind: RelocationType, word: u32) -> Option<InPlace> {
    let low = i64::from(word >> 10 & 0xfff);
    Some(match kind {
        pe::IMAGE_REL_ARM64_PAGEBASE_REL21 | pe::IMAGE_REL_ARM64_REL21 => {
            (i64::from((word << 8) as i32 >> 13) << 2 | i64::from(word >> 29 & 3), 4, 0x60ff_ffe0)
        }
        pe::IMAGE_REL_ARM64_PAGEOFFSET_12A => (low, 4, 0x003f_fc00),
        pe::IMAGE_REL_ARM64_PAGEOFFSET_12L => {
            (low << if word & 0x0480_0000 == 0x0480_0000 { 4 } else { word >> 30 }, 4, 0x003f_fc00)
        }
        _ => return None,
    })
}

impl<H: CoffHeader> Loader<'_, H> {
    pub(super) fn relocations(&mut self, index: usize, header: &ImageSectionHeader) -> Result<(), Trouble> {
        let entries = header.coff_relocations(self.data)?;
        // A count that overflows takes the place of a first entry.
        let count = entries.len() + usize::from(header.characteristics.get(LE).contains(pe::IMAGE_SCN_LNK_NRELOC_OVFL));
        self.ledger.claim(header.pointer_to_relocations.get(LE).into(), (count * size_of::<ImageRelocation>()) as u64);
        let patches = || entries.iter().map(|entry| self.patch(entry)).collect::<Result<Vec<_>, _>>();
        let endian = self.image.endian;
        match self.slots[index].clone() {
            _ if entries.is_empty() => Ok(()),
            Slot::Debug { name, offset, size } => {
                let patches = patches()?;
                relocation::apply(self.image.debug.patchable(&name, offset, size), 0, endian, &patches)?;
                let applied = entries.iter().filter(|entry| entry.typ.get(LE).0 != 0);
                let fields = applied.map(|entry| self.field(entry)).collect::<Result<_, _>>()?;
                self.image.check_debug_relocations(&name, offset, size, fields);
                Ok(())
            }
            Slot::Placed(address, _) if address == self.image.frames.address => {
                let patches = patches()?;
                relocation::apply(self.image.frames.data.to_mut(), address, endian, &patches)
            }
            Slot::Placed(_, at) => entries.iter().try_for_each(|entry| self.keep(at, entry)),
        }
    }

    fn field(&self, entry: &ImageRelocation) -> Result<RelocatedField, Trouble> {
        let (from_section, from_image) = match self.image.arch {
            Arch::X86_64 => (pe::IMAGE_REL_AMD64_SECREL, pe::IMAGE_REL_AMD64_ADDR32NB),
            Arch::X86 => (pe::IMAGE_REL_I386_SECREL, pe::IMAGE_REL_I386_DIR32NB),
            _ => (pe::IMAGE_REL_ARM64_SECREL, pe::IMAGE_REL_ARM64_ADDR32NB),
        };
        let (kind, number) = (entry.typ.get(LE), self.table.symbol(entry.symbol())?.section_number().0);
        let target = match self.slots.get((number as usize).wrapping_sub(1)) {
            Some(Slot::Debug { name, .. }) if kind == from_section => fields::named(name),
            Some(Slot::Debug { .. }) => fields::MISFIT,
            Some(&Slot::Placed(_, at))
                if (kind == from_section) != (self.image.sections[at].purpose == Purpose::ThreadLocal) =>
            {
                fields::MISFIT
            }
            _ if kind == from_section => fields::PROGRAM,
            _ if kind == from_image || self.image.cuts_address(field(self.image.arch, kind).map(|it| it.0)) => {
                fields::MISFIT
            }
            _ => fields::PROGRAM,
        };
        Ok((entry.virtual_address.get(LE).into(), target))
    }

    fn patch(&self, entry: &ImageRelocation) -> Result<Patch, Trouble> {
        let (kind, index) = (entry.typ.get(LE), entry.symbol().0);
        let (field, distance) =
            field(self.image.arch, kind).ok_or_else(|| format!("relocation type {} is not known", kind.0))?;
        let symbol = self.image.symbols.get(index).ok_or("a symbol does not exist")?;
        let value = match self.debug_symbols.get(&index) {
            Some(&offset) => offset,
            None if symbol.home == Home::Section => symbol.address,
            None => self.image.symbol_address(index),
        };
        let offset = entry.virtual_address.get(LE).into();
        Ok(Patch { offset, field, value: value.wrapping_add_signed(-distance), addend_in_place: true })
    }

    fn keep(&mut self, section: usize, entry: &ImageRelocation) -> Result<(), Trouble> {
        let (image, kind, index) = (&mut self.image, entry.typ.get(LE), entry.symbol().0);
        let section = &image.sections[section];
        let at = section.address + u64::from(entry.virtual_address.get(LE));
        if at >= section.end() || section.role == Role::Table && !section.name.starts_with(b".pdata") {
            return Err("a relocation is outside the program's code and data".into());
        }
        let mut reference =
            image.reference_to(at, index, KINDS | u32::from(kind.0)).ok_or("a symbol does not exist")?;
        reference.in_section = image.symbols[index].name.is_empty() && image.symbols[index].home == Home::Section;
        let in_place = match field(image.arch, kind) {
            Some((field @ (Field::Absolute(width) | Field::Relative(width)), distance)) => {
                reference.relative = field.is_relative();
                let bytes = image.bytes_from(at).get(..width.into()).ok_or("a relocation is outside its section")?;
                Some((relocation::signed(image.endian, bytes) - distance, width, 0))
            }
            _ if image.arch == Arch::Aarch64 => {
                image.word(at, 4).and_then(|word| in_aarch64_instruction(kind, word as u32))
            }
            _ => None,
        };
        let addend;
        (addend, reference.width, reference.mask) = in_place.unwrap_or_default();
        // The offset within a page keeps 12 bits of its addend.
        let is_cut = |size: u64| in_place.is_none() || reference.mask == 0x003f_fc00 && size > 0x1000;
        if let Some(target) = image.section_index(reference.target).filter(|_| reference.in_section) {
            image.sections[target].rigid |= is_cut(image.sections[target].size);
        }
        reference.push_with_addend(addend, &mut image.relocations);
        Ok(())
    }
}

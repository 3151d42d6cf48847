//! The arithmetic of relocations in data.
//!
//! Relocations in instructions need none where the addend is explicit: their type and target are
//! compared as they are, so a type that nobody thought of is still compared.

use super::Arch;
use crate::image::{Trouble, read_word};
use gimli::{Endianity, RunTimeEndian};
use object::elf::{self, RelocationType};
use object::read::elf::Crel;

/// What a relocation does to a field of so many bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    None,
    Absolute(u8),
    Relative(u8),
}

impl Field {
    pub fn of_elf(arch: Arch, kind: RelocationType) -> Option<Self> {
        Some(match (arch, kind) {
            (_, RelocationType(0)) => Field::None,
            (Arch::X86_64, elf::R_X86_64_64 | elf::R_X86_64_DTPOFF64) => Field::Absolute(8),
            (Arch::X86_64, elf::R_X86_64_32 | elf::R_X86_64_32S | elf::R_X86_64_DTPOFF32) => Field::Absolute(4),
            (Arch::X86_64, elf::R_X86_64_PC32 | elf::R_X86_64_PLT32) => Field::Relative(4),
            (Arch::X86_64, elf::R_X86_64_PC64) => Field::Relative(8),
            (Arch::X86, elf::R_386_32 | elf::R_386_TLS_LDO_32 | elf::R_386_GOTOFF) => Field::Absolute(4),
            (Arch::X86, elf::R_386_PC32 | elf::R_386_PLT32) => Field::Relative(4),
            (Arch::Aarch64, elf::R_AARCH64_ABS64 | elf::R_AARCH64_TLS_DTPREL) => Field::Absolute(8),
            (Arch::Aarch64, elf::R_AARCH64_ABS32) => Field::Absolute(4),
            (Arch::Aarch64, elf::R_AARCH64_PREL32) => Field::Relative(4),
            (Arch::Aarch64, elf::R_AARCH64_PREL64) => Field::Relative(8),
            _ => return None,
        })
    }

    pub fn is_relative(self) -> bool {
        matches!(self, Field::Relative(_))
    }
}

pub struct Patch {
    pub offset: u64,
    pub field: Field,
    /// The symbol's address, plus the addend if that is explicit.
    pub value: u64,
    pub addend_in_place: bool,
}

fn signed(endian: RunTimeEndian, bytes: &[u8]) -> i64 {
    let unused = 64 - 8 * bytes.len().min(8) as u32;
    (read_word(endian, bytes) as i64).wrapping_shl(unused).wrapping_shr(unused)
}

/// Does a linker's work on a section that lies at `address`.
pub fn apply(section: &mut [u8], address: u64, endian: RunTimeEndian, patches: &[Patch]) -> Result<(), Trouble> {
    for patch in patches {
        let (Field::Absolute(width) | Field::Relative(width)) = patch.field else { continue };
        let bytes = section
            .get_mut(patch.offset as usize..)
            .and_then(|rest| rest.get_mut(..width.into()))
            .ok_or("a relocation is outside its section")?;
        let mut value = patch.value.wrapping_add_signed(if patch.addend_in_place { signed(endian, bytes) } else { 0 });
        if patch.field.is_relative() {
            value = value.wrapping_sub(address + patch.offset);
        }
        if width < 8 && !matches!(value as i64 >> (8 * width - 1), -1..=1) {
            return Err("a relocation's value does not fit its field".into());
        }
        bytes.copy_from_slice(&value.to_le_bytes()[..width.into()]);
        if endian.is_big_endian() {
            bytes.reverse();
        }
    }
    Ok(())
}

/// The addend that the first of `entries` keeps in the section's bytes, with its field's width and mask.
pub fn addend_in_place<'a>(
    arch: Arch,
    endian: RunTimeEndian,
    entries: &[Crel],
    bytes_from: impl Fn(u64) -> &'a [u8],
) -> Option<(i64, u8, u32)> {
    match Field::of_elf(arch, entries[0].r_type)? {
        Field::None => Some((0, 0, 0)),
        Field::Absolute(width) | Field::Relative(width) => {
            Some((signed(endian, bytes_from(entries[0].r_offset).get(..width.into())?), width, 0))
        }
    }
}

/// What to add to an addend so that it points at the target, where the type alone tells.
pub fn bias(_arch: Arch, _kind: RelocationType) -> i64 {
    0
}

/// What the loader does for a dynamic relocation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dynamic {
    /// It adds the load address.
    Relative,
    /// It calls a resolver.
    Indirect,
    /// It stores a symbol's address.
    Symbol,
    JumpSlot,
    ThreadModule,
    ThreadOffset,
    Other,
}

impl Dynamic {
    pub fn of(arch: Arch, kind: RelocationType) -> Self {
        use elf::*;
        match (arch, kind) {
            (Arch::X86_64, R_X86_64_RELATIVE) | (Arch::X86, R_386_RELATIVE) | (Arch::Aarch64, R_AARCH64_RELATIVE) => {
                Dynamic::Relative
            }
            (Arch::X86_64, R_X86_64_IRELATIVE)
            | (Arch::X86, R_386_IRELATIVE)
            | (Arch::Aarch64, R_AARCH64_IRELATIVE) => Dynamic::Indirect,
            (Arch::X86_64, R_X86_64_64 | R_X86_64_GLOB_DAT)
            | (Arch::X86, R_386_32 | R_386_GLOB_DAT)
            | (Arch::Aarch64, R_AARCH64_ABS64 | R_AARCH64_GLOB_DAT) => Dynamic::Symbol,
            (Arch::X86_64, R_X86_64_JUMP_SLOT) | (Arch::X86, R_386_JMP_SLOT) | (Arch::Aarch64, R_AARCH64_JUMP_SLOT) => {
                Dynamic::JumpSlot
            }
            (Arch::X86_64, R_X86_64_DTPMOD64)
            | (Arch::X86, R_386_TLS_DTPMOD32)
            | (Arch::Aarch64, R_AARCH64_TLS_DTPMOD) => Dynamic::ThreadModule,
            (Arch::X86_64, R_X86_64_DTPOFF64 | R_X86_64_TPOFF64 | R_X86_64_TLSDESC)
            | (Arch::X86, R_386_TLS_TPOFF | R_386_TLS_DTPOFF32)
            | (Arch::Aarch64, R_AARCH64_TLS_DTPREL | R_AARCH64_TLS_TPREL | R_AARCH64_TLSDESC) => Dynamic::ThreadOffset,
            _ => Dynamic::Other,
        }
    }
}

/// Whether a dynamic relocation fills a TLS descriptor, which takes two slots.
pub fn is_descriptor(arch: Arch, kind: u32) -> bool {
    matches!(
        (arch, RelocationType(kind)),
        (Arch::X86_64, elf::R_X86_64_TLSDESC) | (Arch::Aarch64, elf::R_AARCH64_TLSDESC)
    )
}

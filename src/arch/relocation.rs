//! The arithmetic of relocations in data.
//!
//! Relocations in instructions need none where the addend is explicit: their type and target are
//! compared as they are, so a type that nobody thought of is still compared.

use super::{Arch, arm, loongarch, mips, powerpc, riscv, s390};
use crate::util::Trouble;
use crate::util::bytes::read_word;
use gimli::{Endianity, RunTimeEndian};
use object::elf::{self, RelocationType};
use object::read::elf::Crel;

/// What a relocation does to a field of so many bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    None,
    Absolute(u8),
    Relative(u8),
    /// An offset into thread-local storage, less the 0x8000 that PowerPC and MIPS add to the pointer.
    BiasedThreadOffset(u8),
    /// These three work on so many bits, and wrap: only the result of all at one offset need fit.
    Set(u8),
    Add(u8),
    Subtract(u8),
}

impl Field {
    /// In place of a number of bits: a ULEB128, which keeps its length.
    pub const ULEB128: u8 = 0;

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
            (Arch::Arm, _) => arm::data_field(kind)?,
            (Arch::RiscV, _) => riscv::data_field(kind)?,
            (Arch::S390, _) => s390::data_field(kind)?,
            (Arch::PowerPc | Arch::PowerPc64, _) => powerpc::data_field(arch, kind)?,
            (Arch::Mips, _) => mips::data_field(kind)?,
            (Arch::LoongArch, _) => loongarch::data_field(kind)?,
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

/// Whether a difference of addresses lacks one of its terms, or has two of unequal width. It may come out right at
/// the addresses chosen here, and wrong at a linker's.
pub fn has_half_pair(patches: &[Patch]) -> bool {
    patches.chunk_by(|a, b| a.offset == b.offset).any(|terms| match terms {
        [Patch { field: Field::Set(bits) | Field::Add(bits), .. }, second] => second.field != Field::Subtract(*bits),
        _ => terms.iter().any(|term| matches!(term.field, Field::Set(_) | Field::Add(_) | Field::Subtract(_))),
    })
}

pub fn signed(endian: RunTimeEndian, bytes: &[u8]) -> i64 {
    let unused = 64 - 8 * bytes.len().min(8) as u32;
    (read_word(endian, bytes) as i64).wrapping_shl(unused).wrapping_shr(unused)
}

fn write_word(endian: RunTimeEndian, bytes: &mut [u8], value: u64) {
    bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);
    if endian.is_big_endian() {
        bytes.reverse();
    }
}

/// Changes the field of so many bits at the start of `bytes`.
fn update(bytes: &mut [u8], bits: u8, endian: RunTimeEndian, change: impl Fn(u64) -> u64) -> Option<()> {
    if bits == Field::ULEB128 {
        let last = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)?;
        let value = change(bytes[..=last].iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)));
        for (at, byte) in bytes[..=last].iter_mut().enumerate() {
            *byte = *byte & 0x80 | (value >> (7 * at)) as u8 & 0x7f;
        }
    } else {
        let bytes = bytes.get_mut(..bits.div_ceil(8).into())?;
        let (old, mask) = (read_word(endian, bytes), u64::MAX >> (64 - bits));
        write_word(endian, bytes, old & !mask | change(old) & mask);
    }
    Some(())
}

/// Does a linker's work on a section that lies at `address`.
pub fn apply(section: &mut [u8], address: u64, endian: RunTimeEndian, patches: &[Patch]) -> Result<(), Trouble> {
    const OUTSIDE: &str = "a relocation is outside its section";
    for patch in patches {
        let rest = section.get_mut(patch.offset as usize..).ok_or(OUTSIDE)?;
        let (width, origin) = match patch.field {
            Field::None => continue,
            Field::Absolute(width) => (width, 0),
            Field::Relative(width) => (width, address.wrapping_add(patch.offset)),
            Field::BiasedThreadOffset(width) => (width, 0x8000),
            Field::Set(bits) | Field::Add(bits) | Field::Subtract(bits) => {
                let change = |old: u64| match patch.field {
                    Field::Add(_) => old.wrapping_add(patch.value),
                    Field::Subtract(_) => old.wrapping_sub(patch.value),
                    _ => patch.value,
                };
                update(rest, bits, endian, change).ok_or(OUTSIDE)?;
                continue;
            }
        };
        let bytes = rest.get_mut(..width.into()).ok_or(OUTSIDE)?;
        let in_place = if patch.addend_in_place { signed(endian, bytes) } else { 0 };
        let value = patch.value.wrapping_add_signed(in_place).wrapping_sub(origin);
        if width < 8 && !matches!(value as i64 >> (8 * width - 1), -1..=1) {
            return Err("a relocation's value does not fit its field".into());
        }
        write_word(endian, bytes, value);
    }
    Ok(())
}

/// An addend that a section's bytes hold, with its field's width and mask.
pub type InPlace = (i64, u8, u32);

/// The addend of the first of `entries`.
pub fn addend_in_place<'a>(
    arch: Arch,
    endian: RunTimeEndian,
    entries: &[Crel],
    bytes_from: impl Fn(u64) -> &'a [u8],
) -> Option<InPlace> {
    let Crel { r_type: kind, r_offset: offset, .. } = entries[0];
    let word_at = |offset: u64| Some(read_word(endian, bytes_from(offset).get(..4)?) as u32);
    match (Field::of_elf(arch, kind), arch) {
        (Some(Field::None), _) => Some((0, 0, 0)),
        (Some(Field::Absolute(width) | Field::Relative(width)), _) => {
            Some((signed(endian, bytes_from(offset).get(..width.into())?), width, 0))
        }
        (_, Arch::Arm) => arm::addend_in_place(kind, word_at(offset)?, endian),
        (_, Arch::Mips) => mips::addend_in_place(entries, word_at),
        _ => None,
    }
}

/// Whether the bytes hold only half of the addend, so that the order of relocations decides the rest.
pub fn is_half(arch: Arch, kind: RelocationType) -> bool {
    (arch, kind) == (Arch::Mips, elf::R_MIPS_HI16)
}

/// What to add to an addend so that it points at the target, where the type alone tells.
pub fn bias(arch: Arch, kind: RelocationType) -> i64 {
    match (arch, kind) {
        (Arch::Arm, _) => arm::bias(kind),
        (Arch::S390, _) => s390::bias(kind),
        (Arch::Mips, elf::R_MIPS_PC16) => 4,
        _ => 0,
    }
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
            (Arch::Arm, R_ARM_RELATIVE) | (Arch::RiscV, R_RISCV_RELATIVE) => Dynamic::Relative,
            (Arch::Arm, R_ARM_IRELATIVE) | (Arch::RiscV, R_RISCV_IRELATIVE) => Dynamic::Indirect,
            (Arch::Arm, R_ARM_ABS32 | R_ARM_GLOB_DAT) | (Arch::RiscV, R_RISCV_32 | R_RISCV_64) => Dynamic::Symbol,
            (Arch::Arm, R_ARM_JUMP_SLOT) | (Arch::RiscV, R_RISCV_JUMP_SLOT) => Dynamic::JumpSlot,
            (Arch::S390, R_390_RELATIVE) | (Arch::PowerPc64, R_PPC64_RELATIVE) => Dynamic::Relative,
            (Arch::S390, R_390_64 | R_390_GLOB_DAT) | (Arch::PowerPc64, R_PPC64_ADDR64 | R_PPC64_GLOB_DAT) => {
                Dynamic::Symbol
            }
            (Arch::S390, R_390_JMP_SLOT) | (Arch::PowerPc64, R_PPC64_JMP_SLOT) => Dynamic::JumpSlot,
            (Arch::S390, R_390_IRELATIVE) | (Arch::PowerPc64, R_PPC64_IRELATIVE | R_PPC64_JMP_IREL) => {
                Dynamic::Indirect
            }
            (Arch::Arm, R_ARM_TLS_DTPMOD32)
            | (Arch::RiscV, R_RISCV_TLS_DTPMOD32 | R_RISCV_TLS_DTPMOD64)
            | (Arch::S390, R_390_TLS_DTPMOD)
            | (Arch::PowerPc64, R_PPC64_DTPMOD64) => Dynamic::ThreadModule,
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

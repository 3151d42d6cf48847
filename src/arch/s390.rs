//! IBM Z (s390x). Distances count halfwords from the start of the instruction.

use super::relocation::Field;
use super::sweep::{Flow, Step, signed};
use super::{Code, Reference, Usage, kind};
use object::elf::{self, RelocationType};

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let first = code.unit(address, 2)?;
    let step = Step::new(address, [2, 4, 4, 6][(first >> 14) as usize]);
    let relative = |width: u8, flow, usage| {
        let offset = signed(code.unit(address + 2, width.into())?, 8 * u32::from(width));
        let target = address.wrapping_add_signed(2 * offset);
        Some(Step { operand: Some(Reference::field(address + 2, width, target, kind::OPERAND, usage)), flow, ..step })
    };
    let is_always = first >> 4 & 15 == 15;
    let on_condition = if is_always { Flow::Jump } else { Flow::Conditional };
    match (first >> 8, first & 15) {
        _ if matches!(first, 0 | 0x0700 | 0x0707) => Some(step.padding()),
        (0x07, 1..) | (0x47, _) if is_always => Some(step.flow(Flow::Leave)),
        (0x0d, 0) => Some(step.reads_pc()),
        (0x0d | 0x4d, _) => Some(step.flow(Flow::Call)),
        (0xa7, 4) => relative(2, on_condition, Usage::Branch),
        (0xa7, 5) => relative(2, Flow::Call, Usage::Branch),
        (0xa7, 6 | 7) | (0x84 | 0x85, _) => relative(2, Flow::Conditional, Usage::Branch),
        (0xc0, 0) => relative(4, Flow::Next, Usage::Address),
        (0xc0, 4) => relative(4, on_condition, Usage::Branch),
        (0xc0, 5) => relative(4, Flow::Call, Usage::Branch),
        (0xcc, 6) => relative(4, Flow::Conditional, Usage::Branch),
        (0xc4 | 0xc6, _) => relative(4, Flow::Next, Usage::Access),
        // Hints for the branch predictor.
        (0xc5 | 0xc7, _) => Some(step.reads_pc()),
        (0xec, _) if matches!(code.unit(address + 5, 1)?, 0x44 | 0x45 | 0x64 | 0x65 | 0x76 | 0x77 | 0x7c..=0x7f) => {
            relative(2, Flow::Conditional, Usage::Branch)
        }
        _ => Some(step),
    }
}

pub fn data_field(kind: RelocationType) -> Option<Field> {
    Some(match kind {
        elf::R_390_32 | elf::R_390_TLS_LDO32 => Field::Absolute(4),
        elf::R_390_64 | elf::R_390_TLS_LDO64 => Field::Absolute(8),
        elf::R_390_PC32 | elf::R_390_PLT32 => Field::Relative(4),
        elf::R_390_PC64 => Field::Relative(8),
        _ => return None,
    })
}

/// The addend makes up for the two bytes between the instruction's start and its field.
pub fn bias(kind: RelocationType) -> i64 {
    match kind {
        elf::R_390_PC16DBL | elf::R_390_PLT16DBL | elf::R_390_PC32DBL | elf::R_390_PLT32DBL => -2,
        _ => 0,
    }
}

//! LoongArch.

use super::aarch64::field;
use super::relocation::Field;
use super::step::{Flow, Step, signed};
use super::{Code, Usage};
use object::elf::{self, RelocationType};

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let (word, step) = (code.unit(address, 4)?, Step::new(address, 4));
    // The offset's upper bits, if it has any, are at the bottom of the word.
    let branch = |flow, upper: u32| {
        let offset = signed(field(word, 0, upper) << 16 | field(word, 10, 16), 16 + upper);
        step.branch(flow, 0x03ff_fc00 | ((1 << upper) - 1), 4 * offset)
    };
    Some(match word >> 26 {
        _ if matches!(word, 0 | 0x0340_0000) => step.padding(),
        // `break`, and the `amswap.w` that LLVM traps with.
        _ if word >> 15 == 0x54 || word == 0x3860_0400 => step.flow(Flow::Leave),
        0x10..=0x12 => branch(Flow::Conditional, 5),
        0x13 => step.flow(if word & 31 == 0 { Flow::Leave } else { Flow::Call }),
        0x14 => branch(Flow::Jump, 10),
        0x15 => branch(Flow::Call, 10),
        0x16..=0x1b => branch(Flow::Conditional, 0),
        6 if word >> 25 & 1 == 0 => step.refers(0x01ff_ffe0, 4 * signed(word >> 5, 20), Usage::Address),
        6 | 7 => step.reads_pc(),
        _ => step,
    })
}

pub fn data_field(kind: RelocationType) -> Option<Field> {
    use elf::*;
    Some(match kind {
        R_LARCH_32 | R_LARCH_TLS_DTPREL32 => Field::Absolute(4),
        R_LARCH_64 | R_LARCH_TLS_DTPREL64 => Field::Absolute(8),
        R_LARCH_32_PCREL => Field::Relative(4),
        R_LARCH_64_PCREL => Field::Relative(8),
        R_LARCH_ADD6 => Field::Add(6),
        R_LARCH_ADD8 => Field::Add(8),
        R_LARCH_ADD16 => Field::Add(16),
        R_LARCH_ADD24 => Field::Add(24),
        R_LARCH_ADD32 => Field::Add(32),
        R_LARCH_ADD64 => Field::Add(64),
        R_LARCH_ADD_ULEB128 => Field::Add(Field::ULEB128),
        R_LARCH_SUB6 => Field::Subtract(6),
        R_LARCH_SUB8 => Field::Subtract(8),
        R_LARCH_SUB16 => Field::Subtract(16),
        R_LARCH_SUB24 => Field::Subtract(24),
        R_LARCH_SUB32 => Field::Subtract(32),
        R_LARCH_SUB64 => Field::Subtract(64),
        R_LARCH_SUB_ULEB128 => Field::Subtract(Field::ULEB128),
        _ => return None,
    })
}

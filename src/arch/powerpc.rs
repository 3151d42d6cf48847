//! PowerPC, of 32 or 64 bits.

use super::aarch64::field;
use super::relocation::Field;
use super::sweep::{Flow, Step, signed};
use super::{Arch, Code};
use object::elf::{self, RelocationType};

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let (word, step) = (code.unit(address, 4)?, Step::new(address, 4));
    let (links, is_absolute, is_always) = (word & 1 == 1, word & 2 == 2, field(word, 21, 5) & 0x14 == 0x14);
    let flow = |always: Flow, is_always: bool| match (links, is_always) {
        (true, _) => Flow::Call,
        (false, true) => always,
        (false, false) => Flow::Conditional,
    };
    Some(match word >> 26 {
        // A traceback table starts with a zero word.
        _ if word == 0 => step.padding().flow(Flow::End),
        _ if matches!(word, 0x6000_0000 | 0x6042_0000) => step.padding(),
        _ if word == 0x7fe0_0008 => step.flow(Flow::Leave),
        18 if is_absolute => step.flow(flow(Flow::Leave, true)),
        18 => step.branch(flow(Flow::Jump, true), 0x03ff_fffc, signed(word & !3, 26)),
        16 if !is_absolute => step.branch(flow(Flow::Jump, is_always), 0xfffc, signed(word & !3, 16)),
        19 if matches!(field(word, 1, 10), 16 | 528 | 560) => step.flow(flow(Flow::Leave, is_always)),
        // `addpcis`, and a prefix that makes the next word relative.
        19 if field(word, 1, 5) == 2 => step.reads_pc(),
        1 if word & 0x0110_0000 == 0x0010_0000 => step.reads_pc(),
        _ => step,
    })
}

pub fn data_field(arch: Arch, kind: RelocationType) -> Option<Field> {
    Some(match (arch, kind) {
        (_, elf::R_PPC_ADDR32) => Field::Absolute(4),
        (_, elf::R_PPC_REL32) => Field::Relative(4),
        (Arch::PowerPc, elf::R_PPC_DTPREL32) => Field::BiasedThreadOffset(4),
        (Arch::PowerPc64, elf::R_PPC64_ADDR64) => Field::Absolute(8),
        (Arch::PowerPc64, elf::R_PPC64_REL64) => Field::Relative(8),
        (Arch::PowerPc64, elf::R_PPC64_DTPREL64) => Field::BiasedThreadOffset(8),
        _ => return None,
    })
}

//! PowerPC, of 32 or 64 bits.

use super::aarch64::field;
use super::relocation::Field;
use super::step::{Action, Effect, Flow, Step, signed};
use super::{Arch, Code};
use object::elf::{self, RelocationType};

const NOP: u32 = 0x6000_0000;
const TOC: u32 = 2;
/// r0, r3, r4 and r12. With -fipa-ra a caller may rely on any other.
const CALL_WRITES: u32 = 0x1019;
/// The base register counts as a part of the offset, since a linker may put the TOC there.
const BASE_BITS: u32 = 0x001f_0000;
/// `addis r2, r12, 0`, with which a function finds the TOC from its own address.
const GLOBAL_ENTRY: u32 = 0x3c4c;

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let (word, step) = (code.unit(address, 4)?, Step::new(address, 4));
    let (links, is_absolute, is_always) = (word & 1 == 1, word & 2 == 2, field(word, 21, 5) & 0x14 == 0x14);
    let step = if links && matches!(word >> 26, 16 | 18 | 19) { step.writes_all(CALL_WRITES) } else { step };
    let flow = |always: Flow, is_always: bool| match (links, is_always) {
        (true, _) => Flow::Call,
        (false, true) => always,
        (false, false) => Flow::Conditional,
    };
    Some(match word >> 26 {
        // A traceback table starts with a zero word.
        _ if word == 0 => step.padding().flow(Flow::End),
        _ if matches!(word, NOP | 0x6042_0000) => step.padding(),
        _ if word == 0x7fe0_0008 => step.padding().flow(Flow::Trap),
        18 if is_absolute => step.flow(flow(Flow::Return, true)),
        18 => step.branch(flow(Flow::Jump, true), 0x03ff_fffc, signed(word & !3, 26)),
        16 if !is_absolute => step.branch(flow(Flow::Jump, is_always), 0xfffc, signed(word & !3, 16)),
        19 if field(word, 1, 10) == 16 => step.flow(flow(Flow::Return, is_always)),
        19 if matches!(field(word, 1, 10), 528 | 560) => step.flow(flow(Flow::Leave, is_always)),
        // `addpcis`, a prefix that makes the next word relative, and the large model's way to the TOC.
        19 if field(word, 1, 5) == 2 => step.reads_pc(),
        1 if word & 0x0110_0000 == 0x0010_0000 => step.reads_pc(),
        58 if word == 0xe84c_fff8 && code.space.is_linked() => step.reads_pc(),
        31 => with_registers(step, word),
        _ => with_immediate(code, step, word),
    })
}

fn with_immediate(code: &Code, step: Step, word: u32) -> Step {
    let (operation, first, base) = (word >> 26, field(word, 21, 5), field(word, 16, 5));
    let lower = |step: Step, mask: u32, action: Action, updates: bool| {
        let offset = signed(word & mask, 16);
        let step = step.offset(base, offset, action).immediate(mask | BASE_BITS);
        if updates { step.offset(base, offset, Action::Compute(base)) } else { step }
    };
    let upper = signed(word, 16) << 16;
    let begin = |origin: u64, is_relative| {
        let value = origin.wrapping_add_signed(upper);
        step.writes(first).effect(Effect::Begin { register: first, value, is_relative }).immediate(0xffff)
    };
    let (is_odd, form) = (operation & 1 == 1, word & 3);
    match operation {
        15 if base == 0 => begin(0, false),
        15 if word >> 16 == GLOBAL_ENTRY => begin(step.address, true),
        15 if base == TOC
            && let Some(toc) = code.space.marks.global_pointer =>
        {
            begin(toc, true)
        }
        15 => step.writes(first).effect(Effect::Raise { register: first, base, offset: upper }),
        14 if base != 0 => lower(step, 0xffff, Action::Compute(first), false),
        4 if matches!(word & 0x3f, 48 | 49 | 51) => step.writes(first),
        7 | 8 | 12..=14 => step.writes(first),
        20 | 21 | 23..=30 => step.writes(base),
        34 | 35 | 40..=43 => lower(step.writes(first), 0xffff, Action::Access, is_odd),
        32 | 33 => lower(step, 0xffff, Action::Load(first), is_odd),
        36..=39 | 44 | 45 | 48..=55 => lower(step, 0xffff, Action::Access, is_odd),
        58 => lower(step, 0xfffc, Action::Load(first), form == 1),
        62 => lower(step, 0xfffc, Action::Store(first), form == 1),
        56 => lower(step.writes(first).writes(first + 1), 0xfff0, Action::Access, false),
        61 if form == 1 => lower(step, 0xfff0, Action::Access, false),
        57 | 61 => lower(step, 0xfffc, Action::Access, false),
        _ => step,
    }
}

fn with_registers(step: Step, word: u32) -> Step {
    let (first, second, third) = (field(word, 21, 5), field(word, 16, 5), field(word, 11, 5));
    let indexed = |action| step.sum(third, Some(second).filter(|&it| it != 0), 0, action);
    match field(word, 1, 10) {
        444 if first == third => step.copies(second, first),
        266 => step.adds(first, second, third),
        21 | 23 | 341 => indexed(Action::Load(first)),
        53 | 55 | 119 | 311 | 373 | 375 => step.writes(first).adds(second, second, third),
        181 | 183 | 247 | 439 | 567 | 631 | 695 | 759 => step.adds(second, second, third),
        // The other loads, and the moves from special registers.
        19 | 20 | 52 | 84 | 87 | 116 | 128 | 279 | 339 | 343 | 371 | 532 | 534 | 790 => step.writes(first),
        // The moves from vector registers.
        51 | 115 | 307 => step.writes(second),
        // Arithmetic and `isel`, then logic and shifts.
        operation if matches!(operation & 31, 8..=11 | 15) => step.writes(first),
        operation if matches!(operation & 31, 24..=28) => step.writes(second),
        _ => step,
    }
}

/// Where the upper bits of an offset from the TOC are 0, a linker writes `nop` for the `addis`. So the two are one
/// instruction, and the use of the register has the reference.
pub fn is_optional(code: &Code, step: &Step) -> bool {
    let is_either = |word: u32| word == NOP || word & 0xfc1f_0000 == 15 << 26 | TOC << 16;
    code.space.arch == Arch::PowerPc64
        && code.space.marks.global_pointer.is_some()
        && code.unit(step.address, 4).is_some_and(is_either)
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

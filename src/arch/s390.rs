//! IBM Z (s390x). Distances count halfwords from the start of the instruction.

use super::aarch64::field;
use super::relocation::Field;
use super::step::{Action, Effect, Flow, Step, signed};
use super::{Code, Reference, Usage, kind};
use object::elf::{self, RelocationType};

/// r0 to r2 and r14. With -fipa-ra a caller may rely on any other.
const CALL_WRITES: u32 = 0x4007;
/// Compilers keep general registers in those for floating point, which are numbered from here.
const FLOATS: u32 = 16;
/// `basr %r1, 0; lgf %r1, 12(%r1)`, with which a lazy stub loads its last word.
const LOADS_INDEX: [u8; 8] = [0x0d, 0x10, 0xe3, 0x10, 0x10, 0x0c, 0x00, 0x14];

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let first = code.unit(address, 2)?;
    let step = Step::new(address, [2, 4, 4, 6][(first >> 14) as usize]);
    let relative = |step: Step, width: u8, flow, usage| {
        let offset = signed(code.unit(address + 2, width.into())?, 8 * u32::from(width));
        let target = address.wrapping_add_signed(2 * offset);
        Some(Step { operand: Some(Reference::field(address + 2, width, target, kind::OPERAND, usage)), flow, ..step })
    };
    let register = first >> 4 & 15;
    let on_condition = if register == 15 { Flow::Jump } else { Flow::Conditional };
    let (written, call) = (step.writes(register), step.writes(register).writes_all(CALL_WRITES));
    match (first >> 8, first & 15) {
        _ if code.stub
            && let Some(step) = of_lazy_stub(code, address) =>
        {
            Some(step)
        }
        _ if matches!(first, 0 | 0x0700 | 0x0707) => Some(step.padding()),
        (0x07, 14) if register == 15 => Some(step.flow(Flow::Return)),
        (0x07, 1..) if register == 15 => Some(step.flow(Flow::Leave)),
        (0x0d, 0) => Some(step.reads_pc()),
        (0x0d | 0x4d, _) => Some(call.flow(Flow::Call)),
        (0xa7, 4) => relative(step, 2, on_condition, Usage::Branch),
        (0xa7, 5) => relative(call, 2, Flow::Call, Usage::Branch),
        (0xa7, 6 | 7) | (0x84 | 0x85, _) => relative(written, 2, Flow::Conditional, Usage::Branch),
        (0xc0, 0) => {
            let step = relative(written, 4, Flow::Next, Usage::Address)?;
            Some(step.effect(Effect::Locate { register, address: step.operand?.target }))
        }
        (0xc0, 4) => relative(step, 4, on_condition, Usage::Branch),
        (0xc0, 5) => relative(call, 4, Flow::Call, Usage::Branch),
        (0xcc, 6) => relative(step, 4, Flow::Conditional, Usage::Branch),
        (0xc4, 8) => relative(written.effect(Effect::Literal { register }), 4, Flow::Next, Usage::Access),
        (0xc4, 7 | 11 | 15) | (0xc6, _) => relative(step, 4, Flow::Next, Usage::Access),
        (0xc4, _) => relative(written, 4, Flow::Next, Usage::Access),
        // Hints for the branch predictor.
        (0xc5 | 0xc7, _) => Some(step.reads_pc()),
        (0xec, _) if matches!(code.unit(address + 5, 1)?, 0x44 | 0x45 | 0x64 | 0x65 | 0x76 | 0x77 | 0x7c..=0x7f) => {
            relative(step, 2, Flow::Conditional, Usage::Branch)
        }
        _ if step.length == 2 => Some(short(step, first)),
        _ if step.length == 4 => Some(middle(step, code.unit(address, 4)?)),
        _ => Some(long(step, code.unit(address, 4)?, code.unit(address + 4, 2)?)),
    }
}

/// A lazy stub ends with the offset of its relocation, which tells the loader which slot to fill.
fn of_lazy_stub(code: &Code, address: u64) -> Option<Step> {
    let loads_at = |start: u64| code.space.memory.bytes(start..start.saturating_add(8)) == LOADS_INDEX;
    if loads_at(address) {
        return Some(Step::new(address, 8));
    }
    let offset = code.unit(address, 4).filter(|_| loads_at(address.wrapping_sub(14)))?;
    let step = Step::new(address, 4).flow(Flow::Leave);
    let slot = code.space.marks.jump_slots.get(offset as usize / 24).filter(|_| offset % 24 == 0);
    Some(Step { operand: slot.map(|&slot| step.field(0, slot, Usage::Access)), ..step })
}

/// Register 0 stands for no base and no index.
fn storage(step: Step, base: u32, index: u32, offset: i64, action: Action) -> Step {
    match (base, index, action) {
        (0, 0, Action::Compute(register) | Action::Load(register) | Action::Add(register)) => step.writes(register),
        (0, 0, _) => step,
        (0, only, _) | (only, 0, _) => step.offset(only, offset, action),
        _ => step.sum(base, Some(index), offset, action),
    }
}

/// An operand that a halfword gives as a base and 12 bits.
fn based(step: Step, half: u32) -> Step {
    storage(step, field(half, 12, 4), 0, (half & 0xfff).into(), Action::Access)
}

fn short(step: Step, half: u32) -> Step {
    let (first, second) = (field(half, 4, 4), half & 15);
    match half >> 8 {
        0x0e | 0x0f => step.writes(first).writes(first + 1).writes(second).writes(second + 1),
        0x1c | 0x1d => step.writes(first).writes(first + 1),
        0x06 | 0x10..=0x14 | 0x16..=0x18 | 0x1a..=0x1f => step.writes(first),
        0x0a => step.writes(2),
        0x20..=0x3f => step.writes(FLOATS + first),
        _ => step,
    }
}

fn middle(step: Step, word: u32) -> Step {
    let (first, index) = (field(word, 20, 4), field(word, 16, 4));
    let indexed = |step, action| storage(step, field(word, 12, 4), index, (word & 0xfff).into(), action);
    let (target, source, third) = (field(word, 4, 4), word & 15, field(word, 12, 4));
    match (word >> 24, field(word, 16, 8)) {
        (0x41, _) => indexed(step, Action::Compute(first)),
        (0x47, _) if first == 15 => indexed(step, Action::Jump).flow(Flow::Leave),
        (0x40 | 0x42 | 0x44 | 0x49 | 0x50 | 0x55 | 0x59 | 0x60..=0x70 | 0x78..=0x7f, _) => {
            indexed(step, Action::Access)
        }
        (0x43 | 0x48 | 0x4a..=0x4c | 0x54 | 0x56..=0x5f | 0x71, _) => indexed(step.writes(first), Action::Access),
        (0x88..=0x8f | 0xa5, _) => step.writes(first),
        (0x90..=0x97 | 0xbd | 0xbe, _) => based(step, word),
        (0x98, _) => based(step.writes_all(run(first, index)), word),
        (0xba | 0xbf, _) => based(step.writes(first), word),
        (0xa7, _) if index == 11 => step.offset(first, signed(word, 16), Action::Compute(first)),
        (0xa7, _) if (8..=13).contains(&index) => step.writes(first),
        (0xb3, 0xc1) => step.copies(FLOATS + target, source),
        (0xb3, 0xcd) => step.copies(target, FLOATS + source),
        (0xb2, 0x22 | 0x4f | 0x52 | 0x55 | 0x5d | 0x5e) => step.writes(target),
        (0xb3, 0x8c | 0x98..=0x9e | 0xa8..=0xae) => step.writes(target),
        (0xb9, 0x02 | 0x04) => step.copies(target, source),
        (0xb9, 0x08 | 0x0a) => step.adds(target, target, source),
        (0xb9, 0xe8 | 0xea) => step.adds(target, third, source),
        (0xb9, 0xe2) => Step { is_conditional: true, ..step.copies(target, source) },
        (0xb9, 0x20 | 0x21 | 0x30 | 0x31 | 0x60 | 0x61 | 0x72 | 0x73 | 0xcd | 0xcf | 0xdd | 0xdf) => step,
        (0xb9, 0x0d | 0x1d | 0x83 | 0x86 | 0x87 | 0x96 | 0x97) => step.writes(target).writes(target + 1),
        (0xb9, _) => step.writes(target),
        _ => step,
    }
}

/// The registers from one to another, around the end.
pub fn run(first: u32, last: u32) -> u32 {
    let registers = ((2u32 << (last.wrapping_sub(first) & 15)) - 1) << first;
    (registers | registers >> 16) & 0xffff
}

fn long(step: Step, word: u32, rest: u32) -> Step {
    let (first, second, base) = (field(word, 20, 4), field(word, 16, 4), field(word, 12, 4));
    let offset = signed(rest >> 8 << 12 | word & 0xfff, 20);
    let indexed = |step, action| storage(step, base, second, offset, action);
    let plain = |step| storage(step, base, 0, offset, Action::Access);
    match (word >> 24, rest & 0xff) {
        (0xc2, _) if second == 8 => step.offset(first, signed(word << 16 | rest, 32), Action::Compute(first)),
        (0xc2, _) if second >= 12 => step,
        (0xc0 | 0xc2, _) => step.writes(first),
        (0xd0..=0xdf | 0xe8 | 0xe9 | 0xf0..=0xfd, _) => based(based(step, word), rest),
        (0xe5, _) => based(step, word),
        (0xe3, 0x71) => indexed(step, Action::Compute(first)),
        (0xe3, 0x02 | 0x04) => indexed(step, Action::Load(first)),
        (0xe3, 0x08 | 0x0a) => indexed(step, Action::Add(first)),
        (0xe3, 0x24) => indexed(step, Action::Store(first)),
        (0xe3, 0x47) if first == 15 => indexed(step, Action::Jump).flow(Flow::Leave),
        // The other stores, and the comparisons.
        (0xe3, 0x25 | 0x2f | 0x36 | 0x3e | 0x3f | 0x50 | 0x70 | 0x72 | 0x8e | 0xc3 | 0xc7 | 0xcb)
        | (0xe3, 0x20 | 0x21 | 0x30 | 0x31 | 0x34 | 0x55 | 0x59 | 0x79 | 0xcd | 0xcf)
        | (0xed, 0x64..=0x67) => indexed(step, Action::Access),
        (0xe3, 0x0d | 0x1d | 0x86 | 0x87 | 0x8f | 0x96 | 0x97) => {
            indexed(step.writes(first).writes(first + 1), Action::Access)
        }
        (0xe3, _) => indexed(step.writes(first), Action::Access),
        (0xeb, 0x0a..=0x0d | 0x1c | 0x1d | 0xdc..=0xdf) | (0xe7, 0x21) => step.writes(first),
        (0xeb, 0x04 | 0x98) => plain(step.writes_all(run(first, second))),
        (0xeb, 0x14 | 0x30 | 0x3e | 0x80 | 0x81 | 0xe4..=0xea | 0xf4..=0xfa) => plain(step.writes(first)),
        (0xeb, _) => plain(step),
        (0xec, 0xd9) => step.offset(second, signed(word, 16), Action::Compute(first)),
        (0xec, 0x51..=0x5d | 0xd8..=0xdb) => step.writes(first),
        (0xe7, 0x00..=0x0e) | (0xed, _) => storage(step, base, second, (word & 0xfff).into(), Action::Access),
        _ => step,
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

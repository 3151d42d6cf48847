//! ARM's Thumb instruction set. A wide instruction is read with its first halfword on top.

use super::aarch64::field;
use super::arm::{CALL_WRITES, LINK, PC, STACK, UP, leaves_by, several, transfer};
use super::step::{Action, Effect, Flow, Step, signed};
use super::{Code, Usage};
use gimli::{Endianity, RunTimeEndian};

pub const FAR_BITS: u32 = 0x07ff_2fff;
pub const CONDITIONAL_BITS: u32 = 0x043f_2fff;
pub const IMM16_BITS: u32 = 0x040f_70ff;

/// Turns a word as it is read from memory into a wide instruction, or back.
pub fn halves_in_order(word: u32, endian: RunTimeEndian) -> u32 {
    if endian.is_big_endian() { word } else { word.rotate_left(16) }
}

pub fn far_offset(word: u32) -> i64 {
    let sign = field(word, 26, 1);
    let [first, second] = [13, 11].map(|bit| !(field(word, bit, 1) ^ sign) & 1);
    signed(sign << 24 | first << 23 | second << 22 | field(word, 16, 10) << 12 | field(word, 0, 11) << 1, 25)
}

pub fn conditional_offset(word: u32) -> i64 {
    let upper = field(word, 26, 1) << 2 | field(word, 11, 1) << 1 | field(word, 13, 1);
    signed(upper << 18 | field(word, 16, 6) << 12 | field(word, 0, 11) << 1, 21)
}

fn imm12(word: u32) -> u32 {
    field(word, 26, 1) << 11 | field(word, 12, 3) << 8 | word & 0xff
}

pub fn imm16(word: u32) -> u32 {
    field(word, 16, 4) << 12 | imm12(word)
}

/// The distance from an instruction to the rounded program counter, from which literals are found.
fn to_aligned_pc(step: &Step) -> i64 {
    4 - (step.address & 3) as i64
}

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let first = code.unit(address, 2)?;
    let step = if first >> 11 < 0x1d {
        narrow(Step::new(address, 2), first)
    } else {
        let mut step = wide(Step::new(address, 4), first << 16 | code.unit(address + 2, 2)?);
        for mask in step.operand.iter_mut().map(|operand| &mut operand.mask).chain([&mut step.immediate]) {
            *mask = halves_in_order(*mask, code.space.code_endian());
        }
        step
    };
    Some(if step.flow == Flow::Call { step.writes_all(CALL_WRITES) } else { step })
}

fn narrow(step: Step, half: u32) -> Step {
    let (low, high) = (half & 7, field(half, 8, 3));
    let (destination, source) = (low | half >> 4 & 8, field(half, 3, 4));
    let literal = |usage| step.writes(high).refers(0xff, to_aligned_pc(&step) + 4 * i64::from(half & 0xff), usage);
    let (base, third, byte) = (field(half, 3, 3), field(half, 6, 3), i64::from(half & 0xff));
    let (loads, size) = (half & 0x0800 != 0, i64::from(field(half, 6, 5)));
    let word = |register| if loads { Action::Load(register) } else { Action::Store(register) };
    let loaded = if loads { step.writes(low) } else { step };
    match half >> 8 {
        _ if matches!(half, 0 | 0xbf00 | 0x46c0) => step.padding(),
        // lld's filler is also a `bmi`, which stays a branch where code follows it.
        0xd0..=0xdd => {
            Step { is_padding: half == 0xd4d4, ..step.branch(Flow::Conditional, 0xff, 4 + 2 * signed(half, 8)) }
        }
        0xe0..=0xe7 => step.branch(Flow::Jump, 0x7ff, 4 + 2 * signed(half, 11)),
        0xb1 | 0xb3 | 0xb9 | 0xbb => {
            step.branch(Flow::Conditional, 0x2f8, 4 + i64::from(field(half, 9, 1) << 6 | field(half, 3, 5) << 1))
        }
        0x48..=0x4f => literal(Usage::Access).effect(Effect::Literal { register: high }),
        0xa0..=0xa7 => literal(Usage::Address)
            .effect(Effect::Locate { register: high, address: (step.address & !3) + 4 + 4 * byte as u64 }),
        0x44 | 0x46 if destination == PC => step.flow(leaves_by(source)),
        0x44 if source == PC => step.writes(destination).effect(Effect::AddPc {
            register: destination,
            pc: step.address + 4,
            to: Some(destination),
        }),
        0x46 if source == PC && destination != LINK => step.writes(destination).reads_pc(),
        0x46 => step.copies(destination, source),
        0x44 => step.adds(destination, destination, source),
        0x47 if half & 0x80 != 0 => step.flow(Flow::Call),
        // `bx pc` runs on in the other instruction set.
        0x47 if source == PC => step,
        0x47 => step.flow(leaves_by(source)),
        0xbd => step.flow(Flow::Return),
        0xde => step.flow(Flow::Trap),
        0xbf if half & 15 != 0 => Step { guards: 4 - half.trailing_zeros() as u8, ..step },
        0x42 if half & 0xc0 != 0x40 => step,
        0x00 if third == 0 => step.copies(low, base),
        0x18 | 0x19 => step.adds(low, base, third),
        0x1c | 0x1d => step.offset(base, third.into(), Action::Compute(low)),
        0x1e | 0x1f => step.offset(base, -i64::from(third), Action::Compute(low)),
        0x30..=0x3f => step.offset(high, if loads { -byte } else { byte }, Action::Compute(high)),
        0x50 | 0x51 | 0x58 | 0x59 => step.sum(base, Some(third), 0, word(low)),
        0x60..=0x6f => step.offset(base, 4 * size, word(low)),
        0x70..=0x7f => loaded.offset(base, size, Action::Access),
        0x80..=0x8f => loaded.offset(base, 2 * size, Action::Access),
        0x90..=0x9f => step.offset(STACK, 4 * byte, word(high)),
        0x00..=0x1b | 0x40..=0x43 | 0x56..=0x5f | 0xb2 | 0xba => step.writes(low),
        0x20..=0x27 | 0xa8..=0xaf => step.writes(high),
        0xbc => step.writes_all(half & 0xff),
        0xc0..=0xcf => several(step, high, half & 0xff, loads, !loads || half >> high & 1 == 0),
        _ => step,
    }
}

fn wide(step: Step, word: u32) -> Step {
    let (base, loaded, destination) = (field(word, 16, 4), field(word, 12, 4), field(word, 8, 4));
    let (loads, writes_back) = (word >> 20 & 1 == 1, word >> 21 & 1 == 1);
    let scaled = i64::from(4 * (word & 0xff)) * if word & UP != 0 { 1 } else { -1 };
    let from_pc = |mask: u32, is_up: bool, offset: u32, usage| {
        step.refers(mask, to_aligned_pc(&step) + if is_up { i64::from(offset) } else { -i64::from(offset) }, usage)
    };
    let literal = |mask: u32, scale: u32| from_pc(UP | mask, word & UP != 0, scale * (word & mask), Usage::Access);
    let load = |step: Step| match loaded {
        PC if field(word, 21, 2) == 2 => step.flow(leaves_by(base)),
        _ => step.writes(loaded),
    };
    match word & 0xf800_d000 {
        0xf000_9000 => step.branch(Flow::Jump, FAR_BITS, 4 + far_offset(word)),
        0xf000_d000 => step.branch(Flow::Call, FAR_BITS, 4 + far_offset(word)),
        0xf000_c000 if word & 1 == 0 => step.branch(Flow::Call, FAR_BITS, to_aligned_pc(&step) + far_offset(word)),
        0xf000_8000 if field(word, 23, 3) != 7 => {
            step.branch(Flow::Conditional, CONDITIONAL_BITS, 4 + conditional_offset(word))
        }
        // A table branch, then `udf` and a return from an exception.
        _ if word & 0xfff0_ffe0 == 0xe8d0_f000 => step.flow(Flow::Leave),
        _ if word & 0xfff0_f000 == 0xf7f0_a000 || word >> 8 == 0x00f3_de8f => step.flow(Flow::Trap),
        _ if word & 0xffc0_0000 == 0xe880_0000 => several(step, base, word & 0xffff, loads, writes_back),
        _ if word & 0xfe50_8000 == 0xe810_8000 => step.flow(Flow::Return),
        _ if word & 0xfe40_0000 == 0xe800_0000 => {
            step.writes_all(if loads { word & 0xffff } else { 0 } | u32::from(writes_back) << base)
        }
        _ if word & 0xff7f_0000 == 0xf85f_0000 => load(literal(0xfff, 1).effect(Effect::Literal { register: loaded })),
        _ if word & 0xfe1f_0000 == 0xf81f_0000 => load(literal(0xfff, 1)),
        _ if word & 0xfe10_0000 == 0xf810_0000 => single(load(step), word),
        _ if word & 0xff10_0000 == 0xf800_0000 => single(step, word),
        _ if word & 0xff7f_0000 == 0xe95f_0000 => literal(0xff, 4).writes(loaded).writes(destination),
        _ if word & 0xff60_0000 == 0xe940_0000 => {
            let action = |register| if loads { Action::Load(register) } else { Action::Store(register) };
            step.offset(base, scaled, action(loaded)).offset(base, scaled + 4, action(destination))
        }
        // The exclusive forms, and pairs that write their base back.
        _ if word & 0xffe0_0000 == 0xe840_0000 => {
            step.writes(if loads { loaded } else { destination }).offset(base, -scaled, Action::Access)
        }
        _ if word & 0xfe40_0000 == 0xe840_0000 => {
            let step = if loads { step.writes(loaded).writes(destination) } else { step };
            if writes_back { transfer(step, base, scaled, Action::Words(2), word >> 24 & 1 == 1, true) } else { step }
        }
        _ if word & 0xff3f_0000 == 0xed1f_0000 => literal(0xff, 4),
        _ if matches!(word & 0xfbff_8000, 0xf20f_0000 | 0xf2af_0000) => {
            let step = from_pc(0x04a0_70ff, word & UP == 0, imm12(word), Usage::Address).writes(destination);
            step.effect(Effect::Locate { register: destination, address: step.operand.map_or(0, |it| it.target) })
        }
        _ if word & 0xff20_0000 == 0xed00_0000 => step.offset(base, scaled, Action::Access),
        // Moves from the floating-point unit or a coprocessor.
        _ if word & 0xff10_0010 == 0xee10_0010 => step.writes(loaded),
        _ if word & 0xfff0_0000 == 0xec50_0000 => step.writes(loaded).writes(base),
        _ if word & 0xf800_8000 == 0xf000_0000 || matches!(word >> 25, 0x75 | 0x7d) => arithmetic(step, word),
        _ => step,
    }
}

/// A load or a store of one register.
fn single(step: Step, word: u32) -> Step {
    let (base, register, byte) = (field(word, 16, 4), field(word, 12, 4), i64::from(word & 0xff));
    let action = match field(word, 20, 3) {
        4 => Action::Store(register),
        5 => Action::Load(register),
        _ => Action::Access,
    };
    match (word & UP, word & 0x800) {
        (1.., _) => step.offset(base, (word & 0xfff).into(), action),
        (_, 0) => step.sum(base, Some(word & 15), 0, action),
        _ => transfer(
            step,
            base,
            if word & 0x200 != 0 { byte } else { -byte },
            action,
            word & 0x400 != 0,
            word & 0x100 != 0,
        ),
    }
}

fn arithmetic(step: Step, word: u32) -> Step {
    let (first, register, second) = (field(word, 16, 4), field(word, 8, 4), word & 15);
    let plus = |offset: i64| step.offset(first, offset, Action::Compute(register));
    // Those that repeat a byte are no offsets.
    let rotated = match imm12(word) {
        small @ ..0x100 => small,
        other => (other & 0x7f | 0x80).rotate_right(other >> 7),
    };
    match word & 0xfbf0_0000 {
        0xf240_0000 => {
            step.effect(Effect::Begin { register, value: imm16(word).into(), is_relative: false }).immediate(IMM16_BITS)
        }
        0xf2c0_0000 => step
            .writes(register)
            .effect(Effect::Extend { register, upper: (imm16(word) << 16).into() })
            .immediate(IMM16_BITS),
        _ if register == PC => step,
        0xf100_0000 | 0xf110_0000 => plus(rotated.into()),
        0xf1a0_0000 | 0xf1b0_0000 => plus(-i64::from(rotated)),
        0xf200_0000 => plus(imm12(word).into()),
        0xf2a0_0000 => plus(-i64::from(imm12(word))),
        0xeb00_0000 | 0xeb10_0000 => step.adds(register, first, second),
        _ if word & 0xffef_70f0 == 0xea4f_0000 => step.copies(register, second),
        // `mla`, and the products of two registers' width.
        0xfb00_0000 if word & 0xf0 == 0 && field(word, 12, 4) != PC => step.adds(register, field(word, 12, 4), PC),
        _ if word >> 23 == 0x1f7 => step.writes(register).writes(field(word, 12, 4)),
        _ => step.writes(register),
    }
}

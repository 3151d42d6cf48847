//! ARM's Thumb instruction set. A wide instruction is read with its first halfword on top.

use super::aarch64::field;
use super::arm::{LINK, PC, SCRATCH, UP};
use super::sweep::{Effect, Flow, Step, signed};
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
    Some(if step.flow == Flow::Call { Step { writes: SCRATCH, ..step } } else { step })
}

fn narrow(step: Step, half: u32) -> Step {
    let (low, high) = (half & 7, field(half, 8, 3));
    let (destination, source) = (low | half >> 4 & 8, field(half, 3, 4));
    let literal = |usage| step.writes(high).refers(0xff, to_aligned_pc(&step) + 4 * i64::from(half & 0xff), usage);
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
        0x48..=0x4f => literal(Usage::Access).effect(Effect::Load { register: high as u8 }, 0),
        0xa0..=0xa7 => literal(Usage::Address),
        0x44 | 0x46 if destination == PC => step.flow(Flow::Leave),
        0x44 if source == PC => {
            step.writes(destination).effect(Effect::AddPc { register: destination as u8, pc: step.address + 4 }, 0)
        }
        0x46 if source == PC && destination != LINK => step.writes(destination).reads_pc(),
        0x46 => step.writes(destination).effect(Effect::Copy { to: destination as u8, from: [source as u8; 2] }, 0),
        0x44 => step.writes(destination),
        0x47 if half & 0x80 != 0 => step.flow(Flow::Call),
        // `bx pc` runs on in the other instruction set.
        0x47 if source == PC => step,
        0x47 | 0xbd | 0xde => step.flow(Flow::Leave),
        0xbf if half & 15 != 0 => Step { guards: 4 - half.trailing_zeros() as u8, ..step },
        0x42 if half & 0xc0 != 0x40 => step,
        0x00..=0x1f | 0x40..=0x43 | 0x56..=0x5f | 0x68..=0x6f | 0x78..=0x7f | 0x88..=0x8f | 0xb2 | 0xba => {
            step.writes(low)
        }
        0x20..=0x27 | 0x30..=0x3f | 0x98..=0x9f | 0xa8..=0xaf => step.writes(high),
        0xbc | 0xc8..=0xcf => Step { writes: half & 0xff, ..step },
        _ => step,
    }
}

fn wide(step: Step, word: u32) -> Step {
    let (loaded, destination) = (field(word, 12, 4), field(word, 8, 4));
    let from_pc = |mask: u32, is_up: bool, offset: u32, usage| {
        step.refers(mask, to_aligned_pc(&step) + if is_up { i64::from(offset) } else { -i64::from(offset) }, usage)
    };
    let literal = |mask: u32, scale: u32| from_pc(UP | mask, word & UP != 0, scale * (word & mask), Usage::Access);
    let load = |step: Step| match loaded {
        PC if field(word, 21, 2) == 2 => step.flow(Flow::Leave),
        _ => step.writes(loaded),
    };
    match word & 0xf800_d000 {
        0xf000_9000 => step.branch(Flow::Jump, FAR_BITS, 4 + far_offset(word)),
        0xf000_d000 => step.branch(Flow::Call, FAR_BITS, 4 + far_offset(word)),
        0xf000_c000 if word & 1 == 0 => step.branch(Flow::Call, FAR_BITS, to_aligned_pc(&step) + far_offset(word)),
        0xf000_8000 if field(word, 23, 3) != 7 => {
            step.branch(Flow::Conditional, CONDITIONAL_BITS, 4 + conditional_offset(word))
        }
        // `udf`, a table branch, and a return from an exception.
        _ if word & 0xfff0_f000 == 0xf7f0_a000 || word & 0xfff0_ffe0 == 0xe8d0_f000 || word >> 8 == 0x00f3_de8f => {
            step.flow(Flow::Leave)
        }
        _ if word & 0xfe50_8000 == 0xe810_8000 => step.flow(Flow::Leave),
        _ if word & 0xfe50_0000 == 0xe810_0000 => Step { writes: word & 0xffff, ..step },
        _ if word & 0xff7f_0000 == 0xf85f_0000 => {
            load(literal(0xfff, 1).effect(Effect::Load { register: loaded as u8 }, 0))
        }
        _ if word & 0xfe1f_0000 == 0xf81f_0000 => load(literal(0xfff, 1)),
        _ if word & 0xfe10_0000 == 0xf810_0000 => load(step),
        _ if word & 0xff7f_0000 == 0xe95f_0000 => literal(0xff, 4).writes(loaded).writes(destination),
        _ if word & 0xfe50_0000 == 0xe850_0000 => step.writes(loaded).writes(destination),
        _ if word & 0xff3f_0000 == 0xed1f_0000 => literal(0xff, 4),
        _ if matches!(word & 0xfbff_8000, 0xf20f_0000 | 0xf2af_0000) => {
            from_pc(0x04a0_70ff, word & UP == 0, imm12(word), Usage::Address).writes(destination)
        }
        _ if word & 0xfbf0_8000 == 0xf240_0000 => step.effect(
            Effect::Begin { register: destination as u8, value: imm16(word).into(), is_relative: false },
            IMM16_BITS,
        ),
        _ if word & 0xfbf0_8000 == 0xf2c0_0000 => step
            .writes(destination)
            .effect(Effect::Extend { register: destination as u8, upper: (imm16(word) << 16).into() }, IMM16_BITS),
        _ if word & 0xf800_8000 == 0xf000_0000 || matches!(word >> 25, 0x75 | 0x7d) => step.writes(destination),
        _ => step,
    }
}

//! 32-bit ARM: the A32 instruction set, and the relocations that it shares with Thumb.

use super::aarch64::field;
use super::relocation::{Field, InPlace};
use super::sweep::{Effect, Flow, Step, signed};
use super::{Code, Usage, thumb};
use gimli::RunTimeEndian;
use object::elf::{self, RelocationType};

pub const PC: u32 = 15;
pub const LINK: u32 = 14;
/// The registers that a call may change.
pub const SCRATCH: u32 = 0x500f;
const IMM16_BITS: u32 = 0x000f_0fff;
const BRANCH_BITS: u32 = 0x00ff_ffff;
/// Says whether an offset is added or subtracted.
pub const UP: u32 = 1 << 23;

fn imm16(word: u32) -> u32 {
    field(word, 16, 4) << 12 | field(word, 0, 12)
}

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let word = code.unit(address, 4)?;
    let step = instruction(code, Step::new(address, 4), word);
    Some(match step.flow {
        Flow::Jump | Flow::Leave if word >> 28 < 14 => step.flow(Flow::Conditional),
        Flow::Call => Step { writes: SCRATCH, ..step },
        _ => step,
    })
}

fn instruction(code: &Code, step: Step, word: u32) -> Step {
    let (base, destination, index) = (field(word, 16, 4), field(word, 12, 4), word & 15);
    let displacement = 8 + 4 * signed(word, 24);
    let literal = |mask: u32, offset: u32| {
        step.refers(UP | mask, 8 + if word & UP != 0 { i64::from(offset) } else { -i64::from(offset) }, Usage::Access)
    };
    let indexed = || step.effect(Effect::AddPc { register: index as u8, pc: step.address + 8 }, 0);
    let loads = word >> 20 & 1 == 1;
    let loaded = |step: Step| match destination {
        PC if loads => step.flow(Flow::Leave),
        _ if loads => step.writes(destination),
        _ => step,
    };
    match word {
        0 | 0xe320_f000 | 0xe1a0_0000 | 0xd4d4_d4d4 => step.padding(),
        _ if word >> 25 == 0x7d => step.branch(Flow::Call, 0x01ff_ffff, displacement + i64::from(word >> 23 & 2)),
        _ if word >> 28 == 15 => step,
        _ if field(word, 24, 4) == 10 => step.branch(Flow::Jump, BRANCH_BITS, displacement),
        _ if field(word, 24, 4) == 11 => step.branch(Flow::Call, BRANCH_BITS, displacement),
        _ if word & 0x0fff_fff0 == 0x012f_ff30 => step.flow(Flow::Call),
        _ if word & 0x0fff_fff0 == 0x012f_ff10 || word & 0xfff0_00f0 == 0xe7f0_00f0 => step.flow(Flow::Leave),
        _ if word & 0x0e10_8000 == 0x0810_8000 => step.flow(Flow::Leave),
        _ if word & 0x0e10_0000 == 0x0810_0000 => Step { writes: word & 0xffff, ..step },
        _ if word & 0x0ff0_0000 == 0x0300_0000 => step.effect(
            Effect::Begin { register: destination as u8, value: imm16(word).into(), is_relative: false },
            IMM16_BITS,
        ),
        _ if word & 0x0ff0_0000 == 0x0340_0000 => step
            .writes(destination)
            .effect(Effect::Extend { register: destination as u8, upper: (imm16(word) << 16).into() }, IMM16_BITS),
        _ if word & 0x0e5f_0000 == 0x041f_0000 => {
            loaded(literal(0xfff, word & 0xfff).effect(Effect::Load { register: destination as u8 }, 0))
        }
        _ if word & 0x0e0f_0000 == 0x040f_0000 => loaded(literal(0xfff, word & 0xfff)),
        _ if word & 0x0e0f_0010 == 0x060f_0000 && destination != PC => loaded(indexed()),
        _ if word & 0x0e00_0010 == 0x0600_0010 => step.writes(destination),
        _ if word & 0x0c00_0000 == 0x0400_0000 => loaded(step),
        _ if word & 0x0e0f_0000 == 0x0c0f_0000 && word & 0x01a0_0000 != 0 => literal(0xff, 4 * (word & 0xff)),
        // Halfwords and doublewords, then multiplications.
        _ if word & 0x0e00_0090 == 0x90 && word & 0x60 != 0 => match base {
            PC if word >> 22 & 1 == 1 => loaded(literal(0xf0f, field(word, 8, 4) << 4 | index)),
            PC => loaded(indexed()),
            _ => loaded(step),
        },
        _ if word & 0x0e00_0090 == 0x90 => step.writes(base).writes(destination),
        _ if word & 0x0c00_0000 == 0 && word & 0x0180_0000 != 0x0100_0000 => arithmetic(code, step, word),
        _ => step,
    }
}

fn arithmetic(code: &Code, step: Step, word: u32) -> Step {
    const SUB: u32 = 2;
    const ADD: u32 = 4;
    const MOV: u32 = 13;
    let (first, destination, second) = (field(word, 16, 4), field(word, 12, 4), word & 15);
    let (operation, is_immediate) = (field(word, 21, 4), word >> 25 & 1 == 1);
    let is_plain = !is_immediate && word & 0xff0 == 0;
    let step = step.writes(destination);
    let add_pc = |register: u32| step.effect(Effect::AddPc { register: register as u8, pc: step.address + 8 }, 0);
    match operation {
        _ if destination == PC => step.flow(Flow::Leave),
        ADD | SUB if is_immediate && first == PC => {
            let offset = i64::from((word & 0xff).rotate_right(2 * field(word, 8, 4)));
            let target = (step.address + 8).wrapping_add_signed(if operation == ADD { offset } else { -offset });
            // A far address takes further additions.
            if code.range().contains(&target) && !code.stub { step } else { step.reads_pc() }
        }
        ADD if is_plain && first == PC => add_pc(second),
        ADD if is_plain && second == PC => add_pc(first),
        MOV if is_plain && second == PC && destination == LINK => step,
        _ if first == PC || !is_immediate && second == PC => step.reads_pc(),
        MOV if is_plain => step.effect(Effect::Copy { to: destination as u8, from: [second as u8; 2] }, 0),
        _ => step,
    }
}

pub fn data_field(kind: RelocationType) -> Option<Field> {
    Some(match kind {
        elf::R_ARM_ABS32 | elf::R_ARM_TARGET1 | elf::R_ARM_SBREL32 | elf::R_ARM_GOTOFF => Field::Absolute(4),
        elf::R_ARM_TLS_LDO32 | elf::R_ARM_TLS_LE32 => Field::Absolute(4),
        elf::R_ARM_REL32 => Field::Relative(4),
        _ => return None,
    })
}

/// Whether a relocation in code holds a distance from an instruction that adds the program counter.
pub fn is_measured_from_pc(kind: u32) -> bool {
    use elf::*;
    matches!(
        RelocationType(kind),
        R_ARM_REL32 | R_ARM_MOVW_PREL_NC | R_ARM_MOVT_PREL | R_ARM_THM_MOVW_PREL_NC | R_ARM_THM_MOVT_PREL
    )
}

/// What a branch's addend lacks, since the program counter reads ahead.
pub fn bias(kind: RelocationType) -> i64 {
    use elf::*;
    match kind {
        R_ARM_PC24 | R_ARM_CALL | R_ARM_JUMP24 | R_ARM_PLT32 => 8,
        R_ARM_THM_PC22 | R_ARM_THM_JUMP24 | R_ARM_THM_JUMP19 => 4,
        _ => 0,
    }
}

pub fn addend_in_place(kind: RelocationType, word: u32, endian: RunTimeEndian) -> Option<InPlace> {
    use elf::*;
    let halves = thumb::halves_in_order(word, endian);
    let in_thumb = |addend: i64, mask: u32| (addend, 4, thumb::halves_in_order(mask, endian));
    Some(match kind {
        R_ARM_PREL31 => (signed(word, 31), 4, 0x7fff_ffff),
        R_ARM_TARGET2 | R_ARM_GOT_PREL | R_ARM_GOT32 | R_ARM_TLS_GD32 | R_ARM_TLS_LDM32 | R_ARM_TLS_IE32 => {
            (signed(word, 32), 4, 0)
        }
        R_ARM_PC24 | R_ARM_CALL | R_ARM_JUMP24 | R_ARM_PLT32 => (4 * signed(word, 24), 4, BRANCH_BITS),
        R_ARM_MOVW_ABS_NC | R_ARM_MOVT_ABS | R_ARM_MOVW_PREL_NC | R_ARM_MOVT_PREL => {
            (signed(imm16(word), 16), 4, IMM16_BITS)
        }
        R_ARM_THM_PC22 | R_ARM_THM_JUMP24 => in_thumb(thumb::far_offset(halves), thumb::FAR_BITS),
        R_ARM_THM_JUMP19 => in_thumb(thumb::conditional_offset(halves), thumb::CONDITIONAL_BITS),
        R_ARM_THM_MOVW_ABS_NC | R_ARM_THM_MOVT_ABS | R_ARM_THM_MOVW_PREL_NC | R_ARM_THM_MOVT_PREL => {
            in_thumb(signed(thumb::imm16(halves), 16), thumb::IMM16_BITS)
        }
        _ => return None,
    })
}

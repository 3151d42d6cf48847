//! 32-bit ARM: the A32 instruction set, and the relocations that it shares with Thumb.

use super::aarch64::field;
use super::relocation::{Field, InPlace};
use super::step::{Action, Effect, Flow, Step, signed};
use super::{Code, Usage, thumb};
use gimli::RunTimeEndian;
use object::elf::{self, RelocationType};

pub const PC: u32 = 15;
pub const LINK: u32 = 14;
pub const STACK: u32 = 13;
/// r0, r1, ip and lr. With -fipa-ra a caller may rely on any other.
pub const CALL_WRITES: u32 = 0x5003;
const IMM16_BITS: u32 = 0x000f_0fff;
const BRANCH_BITS: u32 = 0x00ff_ffff;
/// Says whether an offset is added or subtracted.
pub const UP: u32 = 1 << 23;

fn imm16(word: u32) -> u32 {
    field(word, 16, 4) << 12 | field(word, 0, 12)
}

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let word = code.unit(address, 4)?;
    let step = Step { is_conditional: word >> 28 < 14, ..instruction(code, Step::new(address, 4), word) };
    Some(match step.flow {
        Flow::Call => step.writes_all(CALL_WRITES),
        flow if step.is_conditional && !flow.goes_on() => step.flow(Flow::Conditional),
        _ => step,
    })
}

/// Where an instruction leads that takes the program counter from, or through, a register.
pub fn leaves_by(register: u32) -> Flow {
    if matches!(register, STACK | LINK) { Flow::Return } else { Flow::Leave }
}

/// A load or a store whose offset is added before it, after it, or both, as two bits say.
pub fn transfer(step: Step, base: u32, offset: i64, action: Action, is_before: bool, writes_back: bool) -> Step {
    let step = step.offset(base, if is_before { offset } else { 0 }, action);
    if writes_back { step.offset(base, offset, Action::Compute(base)) } else { step }
}

/// `ldm` or `stm`, upwards from a base. Compilers join the accesses to neighbours into one.
pub fn several(step: Step, base: u32, registers: u32, loads: bool, writes_back: bool) -> Step {
    let size = 4 * i64::from(registers.count_ones());
    let step =
        step.writes_all(if loads { registers } else { 0 }).offset(base, 0, Action::Words(registers.count_ones()));
    match () {
        _ if loads && registers >> PC == 1 => step.flow(Flow::Return),
        _ if writes_back => step.offset(base, size, Action::Compute(base)),
        _ => step,
    }
}

fn instruction(code: &Code, step: Step, word: u32) -> Step {
    let (base, register) = (field(word, 16, 4), field(word, 12, 4));
    let displacement = 8 + 4 * signed(word, 24);
    let (loads, writes_back) = (word >> 20 & 1 == 1, word >> 21 & 1 == 1);
    match word {
        0 | 0xe320_f000 | 0xe1a0_0000 | 0xd4d4_d4d4 => step.padding(),
        _ if word >> 25 == 0x7d => step.branch(Flow::Call, 0x01ff_ffff, displacement + i64::from(word >> 23 & 2)),
        _ if word >> 28 == 15 => step,
        _ if field(word, 24, 4) == 10 => step.branch(Flow::Jump, BRANCH_BITS, displacement),
        _ if field(word, 24, 4) == 11 => step.branch(Flow::Call, BRANCH_BITS, displacement),
        _ if word & 0x0fff_fff0 == 0x012f_ff30 => step.flow(Flow::Call),
        _ if word & 0x0fff_fff0 == 0x012f_ff10 => step.flow(leaves_by(word & 15)),
        _ if word & 0xfff0_00f0 == 0xe7f0_00f0 => step.flow(Flow::Trap),
        _ if field(word, 23, 5) == 0x11 => several(step, base, word & 0xffff, loads, writes_back),
        _ if word & 0x0e10_8000 == 0x0810_8000 => step.flow(Flow::Return),
        _ if field(word, 25, 3) == 4 => {
            let size = 4 * i64::from((word & 0xffff).count_ones());
            let lowest = [4 - size, 0, -size, 4][field(word, 23, 2) as usize];
            let step = step.offset(base, lowest, Action::Words((word & 0xffff).count_ones()));
            step.writes_all(if loads { word & 0xffff } else { 0 } | u32::from(writes_back) << base)
        }
        _ if word & 0x0ff0_0000 == 0x0300_0000 => {
            step.effect(Effect::Begin { register, value: imm16(word).into(), is_relative: false }).immediate(IMM16_BITS)
        }
        _ if word & 0x0ff0_0000 == 0x0340_0000 => step
            .writes(register)
            .effect(Effect::Extend { register, upper: (imm16(word) << 16).into() })
            .immediate(IMM16_BITS),
        _ if word & 0x0e00_0010 == 0x0600_0010 => step.writes(register),
        // Moves from the floating-point unit or a coprocessor.
        _ if word & 0x0f10_0010 == 0x0e10_0010 => step.writes(register),
        _ if word & 0x0ff0_0000 == 0x0c50_0000 => step.writes(register).writes(base),
        _ if field(word, 26, 2) == 1 || field(word, 25, 3) == 6 && word & 0x01a0_0000 != 0 => memory(code, step, word),
        // Halfwords and doublewords, then multiplications.
        _ if word & 0x0e00_0090 == 0x90 && word & 0x60 != 0 => memory(code, step, word),
        _ if word & 0x0fe0_00f0 == 0x0020_0090 => step.adds(base, register, PC),
        _ if word & 0x0e00_0090 == 0x90 => step.writes(base).writes(register),
        _ if word & 0x0c00_0000 == 0 && word & 0x0190_0000 != 0x0100_0000 => arithmetic(code, step, word),
        _ => step,
    }
}

fn memory(code: &Code, step: Step, word: u32) -> Step {
    let (base, register, index) = (field(word, 16, 4), field(word, 12, 4), word & 15);
    let (is_before, loads, class) = (word >> 24 & 1 == 1, word >> 20 & 1 == 1, field(word, 25, 3));
    let (mask, size) = match class {
        0 => (0xf0f, (word >> 22 & 1 == 1).then_some(field(word, 8, 4) << 4 | index)),
        6 => (0xff, Some(4 * (word & 0xff))),
        _ => (0xfff, (class == 2).then_some(word & 0xfff)),
    };
    let action = match (class, loads) {
        (2 | 3, true) if word >> 22 & 1 == 0 => Action::Load(register),
        (2 | 3, false) if word >> 22 & 1 == 0 => Action::Store(register),
        (0, false) if word & 0x40 != 0 => Action::Words(2),
        _ => Action::Access,
    };
    let step = match class {
        0 if word & 0x0010_0060 == 0x40 => step.writes(register).writes(register + 1),
        0..6 if loads && register == PC => step.flow(leaves_by(base)),
        0..6 if loads => step.writes(register),
        _ => step,
    };
    match size.map(|size| if word & UP != 0 { i64::from(size) } else { -i64::from(size) }) {
        Some(offset) if base == PC => {
            let step = step.refers(UP | mask, 8 + offset, Usage::Access);
            if action == Action::Load(register) { step.effect(Effect::Literal { register }) } else { step }
        }
        Some(offset) if code.stub && register == PC => step.offset(base, offset, action).immediate(mask),
        Some(offset) => {
            transfer(step, base, offset, action, is_before, word >> 21 & 1 == 1 || !is_before && class != 6)
        }
        None if base == PC && register == PC => step,
        None if base == PC => step.effect(Effect::AddPc { register: index, pc: step.address + 8, to: None }),
        None => step.sum(base, Some(index), 0, action),
    }
}

fn arithmetic(code: &Code, step: Step, word: u32) -> Step {
    const SUB: u32 = 2;
    const ADD: u32 = 4;
    const MOV: u32 = 13;
    let (first, destination, second) = (field(word, 16, 4), field(word, 12, 4), word & 15);
    let (operation, is_immediate) = (field(word, 21, 4), word >> 25 & 1 == 1);
    let is_plain = !is_immediate && word & 0xff0 == 0;
    let size = i64::from((word & 0xff).rotate_right(2 * field(word, 8, 4)));
    let offset = if operation == ADD { size } else { -size };
    let (compares, step) = (step, step.writes(destination));
    let add_pc = |register| step.effect(Effect::AddPc { register, pc: step.address + 8, to: Some(destination) });
    let target = (step.address + 8).wrapping_add_signed(offset);
    match operation {
        8..=11 => compares,
        _ if destination == PC => step.flow(if operation == MOV { leaves_by(second) } else { Flow::Leave }),
        // A stub reaches its slot by several additions.
        ADD if is_immediate && code.stub => step.immediate(0xfff).effect(match first {
            PC => Effect::Begin { register: destination, value: target, is_relative: true },
            _ => Effect::Raise { register: destination, base: first, offset },
        }),
        ADD | SUB if is_immediate && first == PC && code.range().contains(&target) => {
            step.effect(Effect::Locate { register: destination, address: target })
        }
        ADD if is_plain && first == PC => add_pc(second),
        ADD if is_plain && second == PC => add_pc(first),
        MOV if is_plain && second == PC && destination == LINK => step,
        _ if first == PC && operation != MOV || !is_immediate && second == PC => step.reads_pc(),
        MOV if is_plain => step.copies(destination, second),
        ADD | SUB if is_immediate => step.offset(first, offset, Action::Compute(destination)),
        ADD => step.adds(destination, first, second),
        _ => step,
    }
}

/// Whether code begins as a linker's veneer does, which loads a far address into `ip` or the program counter.
pub fn is_veneer(code: &Code) -> bool {
    let word = code.unit(code.address, 4).filter(|_| code.space.arch == super::Arch::Arm).unwrap_or(0);
    let leaves_by_ip = || {
        (4..=12).step_by(2).any(|at| {
            code.unit(code.address + at, 2) == Some(0x4760) || code.unit(code.address + at, 4) == Some(0xe12f_ff1c)
        })
    };
    // `movw ip` in either instruction set, `bx pc`, and `ldr pc, [pc, #-4]`.
    (word & 0x8f00_fbf0 == 0x0c00_f240 || word & 0xfff0_f000 == 0xe300_c000) && leaves_by_ip()
        || word & 0xffff == 0x4778
        || word == 0xe51f_f004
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

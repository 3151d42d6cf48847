//! RISC-V, with the compressed instructions.

use super::aarch64::field;
use super::relocation::Field;
use super::step::{Action, Effect, Flow, Step, signed};
use super::{Code, sweep};
use object::elf::{self, RelocationType};
use std::ops::Range;

/// ra, t1, a0 and a1. With -fipa-ra a caller may rely on any other.
const CALL_WRITES: u32 = 0x0c42;
const UPPER_BITS: u32 = 0xffff_f000;
const LOAD_BITS: u32 = 0xfff0_0000;
const STORE_BITS: u32 = 0xfe00_0f80;

/// Gathers a scattered immediate from runs of (lowest bit, length, position in the value).
fn gather(word: u32, runs: &[(u32, u32, u32)]) -> u32 {
    runs.iter().map(|&(low, bits, position)| field(word, low, bits) << position).sum()
}

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let half = code.unit(address, 2)?;
    let step = match half & 3 {
        3 if half & 0x1f == 0x1f => Step::new(address, if half & 0x20 == 0 { 6 } else { 8 }).reads_pc(),
        3 => full(Step::new(address, 4), code.unit(address, 4)?),
        _ => compressed(code, Step::new(address, 2), half),
    };
    // A routine that saves registers is called through `t0`, and keeps the others.
    Some(if step.flow == Flow::Call && step.writes == 2 { step.writes_all(CALL_WRITES) } else { step })
}

fn full(step: Step, word: u32) -> Step {
    let (destination, base, second) = (field(word, 7, 5), field(word, 15, 5), field(word, 20, 5));
    let (written, upper) = (step.writes(destination), signed(word & UPPER_BITS, 32));
    let begin = |value, is_relative| {
        written.effect(Effect::Begin { register: destination, value, is_relative }).immediate(UPPER_BITS)
    };
    let (offset, operation) = (signed(word >> 20, 12), field(word, 12, 3));
    // Vector loads and stores share the opcodes of floating point, and have no offset.
    let is_scalar = (1..=4).contains(&operation);
    let lower = |step: Step, action| step.offset(base, offset, action).immediate(LOAD_BITS);
    let store =
        |action| step.offset(base, signed(gather(word, &[(25, 7, 5), (7, 5, 0)]), 12), action).immediate(STORE_BITS);
    let is_word = matches!(operation, 2 | 3);

    match word & 0x7f {
        _ if word == 0x13 => step.padding(),
        0x6f => {
            let offset = signed(gather(word, &[(31, 1, 20), (21, 10, 1), (20, 1, 11), (12, 8, 12)]), 21);
            written.branch(if destination == 0 { Flow::Jump } else { Flow::Call }, UPPER_BITS, offset)
        }
        0x63 => {
            let offset = signed(gather(word, &[(31, 1, 12), (25, 6, 5), (8, 4, 1), (7, 1, 11)]), 13);
            step.branch(Flow::Conditional, STORE_BITS, offset)
        }
        0x67 => lower(written, Action::Jump).flow(jump_through(base, destination != 0)),

        0x17 => begin(step.address.wrapping_add_signed(upper), true),
        0x37 => begin(upper as u64, false),
        0x03 => lower(written, if is_word { Action::Load(destination) } else { Action::Access }),
        0x07 if is_scalar => lower(step, Action::Access),
        0x13 if operation == 0 => lower(step, Action::Compute(destination)),
        0x23 => store(if is_word { Action::Store(second) } else { Action::Access }),
        0x27 if is_scalar => store(Action::Access),
        0x33 if word & 0xfe00_7000 == 0x4000_0000 => step.adds(destination, base, 0),
        // `add`, and the forms that shift or widen their index.
        0x33 if word & 0xfe00_7000 == 0 => step.adds(destination, base, second),
        0x33 | 0x3b if word >> 25 == 0x10 || word & 0xfe00_707f == 0x0800_003b => step.adds(destination, second, base),
        // `unimp`, `ebreak`, and the returns from traps.
        0x73 if matches!(word, 0xc000_1073 | 0x0010_0073 | 0x1020_0073 | 0x3020_0073) => step.flow(Flow::Trap),
        0x07 | 0x27 | 0x43 | 0x47 | 0x4b | 0x4f | 0x57 => step,
        0x53 if !matches!(word >> 27, 0x14 | 0x18 | 0x1c) => step,
        _ => written,
    }
}

fn jump_through(register: u32, links: bool) -> Flow {
    match (links, register) {
        (true, _) => Flow::Call,
        (false, 1) => Flow::Return,
        (false, _) => Flow::Leave,
    }
}

fn compressed(code: &Code, step: Step, half: u32) -> Step {
    let (register, second, is_32) = (field(half, 7, 5), field(half, 2, 5), code.space.pointer_size == 4);
    let jump = |step: Step, flow| {
        let runs = [(12, 1, 11), (11, 1, 4), (9, 2, 8), (8, 1, 10), (7, 1, 6), (6, 1, 7), (3, 3, 1), (2, 1, 5)];
        step.branch(flow, 0x1ffc, signed(gather(half, &runs), 12))
    };
    let has_bit_12 = half & 0x1000 != 0;
    let (base, other) = (8 + (register & 7), 8 + (second & 7));
    let scaled = |runs: &[(u32, u32, u32)]| i64::from(gather(half, runs));
    let is_word = half >> 13 & 3 == 2 || is_32 && half >> 13 & 3 == 3;
    let is_integer = half >> 13 & 3 == 2 || !is_32 && half >> 13 & 3 == 3;
    let transfer = |loaded: u32, stored: u32| match half >> 15 {
        _ if !is_integer => Action::Access,
        0 => Action::Load(loaded),
        _ => Action::Store(stored),
    };

    match (half & 3, half >> 13) {
        _ if half == 0 => step.padding().flow(Flow::Trap),
        _ if half == 1 => step.padding(),
        (1, 5) => jump(step, Flow::Jump),
        (1, 1) if is_32 => jump(step.writes(1), Flow::Call),
        (1, 6 | 7) => {
            let offset = signed(gather(half, &[(12, 1, 8), (10, 2, 3), (5, 2, 6), (3, 2, 1), (2, 1, 5)]), 9);
            step.branch(Flow::Conditional, 0x1c7c, offset)
        }
        (1, 3) if register != 2 => {
            let value = signed(gather(half, &[(12, 1, 17), (2, 5, 12)]), 18) as u64;
            step.effect(Effect::Begin { register, value, is_relative: false }).immediate(0x107c)
        }
        (1, 0) => step.offset(register, signed(gather(half, &[(12, 1, 5), (2, 5, 0)]), 6), Action::Compute(register)),
        (1, 3) => step.offset(
            2,
            signed(gather(half, &[(12, 1, 9), (6, 1, 4), (5, 1, 6), (3, 2, 7), (2, 1, 5)]), 10),
            Action::Compute(2),
        ),
        (1, 4) if half & 0x1c60 == 0x0c00 => step.adds(base, base, 0),
        (1, 4) => step.writes(base),
        (2, 4) if second == 0 && register == 0 => step.flow(Flow::Trap),
        (2, 4) if second == 0 => step
            .writes_all(u32::from(has_bit_12) << 1)
            .offset(register, 0, Action::Jump)
            .flow(jump_through(register, has_bit_12)),
        (2, 4) if has_bit_12 => step.adds(register, register, second),
        (2, 4) => step.copies(register, second),
        (0, 0) => step.writes(other),
        (0, 4) => {
            let is_byte = half & 0x0400 == 0;
            let offset = scaled(&[(5, 1, 1)]) + if is_byte { scaled(&[(6, 1, 0)]) } else { 0 };
            (if half & 0x0800 == 0 { step.writes(other) } else { step }).offset(base, offset, Action::Access)
        }
        (0, _) if is_word => step.offset(base, scaled(&[(10, 3, 3), (6, 1, 2), (5, 1, 6)]), transfer(other, other)),
        (0, _) => step.offset(base, scaled(&[(10, 3, 3), (5, 2, 6)]), transfer(other, other)),
        (1, _) | (2, 0) => step.writes(register),
        _ => {
            let runs: &[_] = match (half >> 15, is_word) {
                (0, true) => &[(12, 1, 5), (4, 3, 2), (2, 2, 6)],
                (0, false) => &[(12, 1, 5), (5, 2, 3), (2, 3, 6)],
                (_, true) => &[(9, 4, 2), (7, 2, 6)],
                (_, false) => &[(10, 3, 3), (7, 3, 6)],
            };
            step.offset(2, scaled(runs), transfer(register, second))
        }
    }
}

/// An instruction, or the two of a far jump.
pub struct Stretch {
    pub range: Range<u64>,
    /// Of a branch, what is left when the linker's choices are taken out, and where it leads.
    pub branch: Option<(u32, u64)>,
}

impl Stretch {
    /// The one that runs first from an address in a function.
    pub fn index_at(stretches: &[Stretch], address: u64) -> Option<usize> {
        let index = stretches.partition_point(|it| it.range.end <= address);
        (stretches.get(index)?.range.start >= address && stretches[0].range.start <= address).then_some(index)
    }
}

/// A function's instructions without the no-ops that align them, unless it holds anything else.
pub fn stretches(code: &Code) -> Option<Vec<Stretch>> {
    let (steps, mut stretches) = (sweep::steps(code), Vec::<Stretch>::new());
    let size: u64 = steps.iter().map(|step| u64::from(step.length)).sum();
    let is_idle = |step: &Step| step.is_padding && step.flow == Flow::Next;
    // Other no-ops are a delay, or room for a patch.
    let aligns = |run: &[Step]| {
        let (start, end) = (run[0].address, run[run.len() - 1].end());
        is_idle(&run[0])
            && start != code.address
            && (end == code.address + size || end.is_multiple_of((end - start + 1).next_power_of_two()))
    };
    let runs = steps.chunk_by(|a, b| is_idle(a) && is_idle(b));
    let is_dropped = runs.flat_map(|run| std::iter::repeat_n(aligns(run), run.len()));
    for ((at, step), _) in steps.iter().enumerate().zip(is_dropped).filter(|it| !it.1) {
        // The register that gets the return address is all that tells jumps apart.
        let link = step.writes & !(if step.writes == CALL_WRITES { !2 } else { 1 });
        let before = at.checked_sub(1).map(|before| steps[before].effects[0]);
        let (start, branch) = match (step.operand, before, step.effects[0]) {
            (Some(operand), ..) if step.flow == Flow::Conditional => {
                (step.address, Some((code.unit(step.address, step.length.into())? & !operand.mask, operand.target)))
            }
            (Some(operand), ..) => (step.address, Some((link.trailing_zeros() << 7, operand.target))),
            (_, Some(Effect::Begin { register, value, is_relative: true }), Effect::Sum(sum))
                if (sum.base, sum.action) == (register, Action::Jump) =>
            {
                (
                    stretches.pop()?.range.start,
                    Some((link.trailing_zeros() << 7, code.wrap(value.wrapping_add_signed(sum.offset)))),
                )
            }
            _ => (step.address, None),
        };
        stretches.push(Stretch { range: start..step.end(), branch });
    }
    (size == code.bytes.len() as u64 && !stretches.is_empty()).then_some(stretches)
}

/// The linker may shorten code, so every distance within it is a pair of relocations.
pub fn data_field(kind: RelocationType) -> Option<Field> {
    use elf::*;
    Some(match kind {
        R_RISCV_32 | R_RISCV_TLS_DTPREL32 => Field::Absolute(4),
        R_RISCV_64 | R_RISCV_TLS_DTPREL64 => Field::Absolute(8),
        R_RISCV_32_PCREL | R_RISCV_PLT32 => Field::Relative(4),
        R_RISCV_SET6 => Field::Set(6),
        R_RISCV_SET8 => Field::Set(8),
        R_RISCV_SET16 => Field::Set(16),
        R_RISCV_SET32 => Field::Set(32),
        R_RISCV_SET_ULEB128 => Field::Set(Field::ULEB128),
        R_RISCV_ADD8 => Field::Add(8),
        R_RISCV_ADD16 => Field::Add(16),
        R_RISCV_ADD32 => Field::Add(32),
        R_RISCV_ADD64 => Field::Add(64),
        R_RISCV_SUB6 => Field::Subtract(6),
        R_RISCV_SUB8 => Field::Subtract(8),
        R_RISCV_SUB16 => Field::Subtract(16),
        R_RISCV_SUB32 => Field::Subtract(32),
        R_RISCV_SUB64 => Field::Subtract(64),
        R_RISCV_SUB_ULEB128 => Field::Subtract(Field::ULEB128),
        _ => return None,
    })
}

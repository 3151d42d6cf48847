//! RISC-V, with the compressed instructions.

use super::aarch64::field;
use super::relocation::Field;
use super::sweep::{Effect, Flow, Step, signed};
use super::{Code, Usage};
use object::elf::{self, RelocationType};

const GLOBAL_POINTER: u32 = 3;
/// The registers that a call may change.
const SCRATCH: u32 = 0xf003_fce2;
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
        3 => full(code, Step::new(address, 4), code.unit(address, 4)?),
        _ => compressed(code, Step::new(address, 2), half),
    };
    // A routine that saves registers is called through `t0`, and keeps the others.
    Some(if step.flow == Flow::Call && step.writes == 2 { Step { writes: SCRATCH, ..step } } else { step })
}

fn full(code: &Code, step: Step, word: u32) -> Step {
    let (destination, base, second) = (field(word, 7, 5), field(word, 15, 5), field(word, 20, 5));
    let (written, upper) = (step.writes(destination), signed(word & UPPER_BITS, 32));
    let lower = |step: Step, mask: u32, offset: i64, usage| match code.space.marks.global_pointer {
        _ if base != GLOBAL_POINTER || !code.space.is_linked() || destination == base && word & 0x7f == 0x13 => {
            step.effect(Effect::Finish { base: base as u8, offset, usage }, mask)
        }
        Some(pointer) => Step { operand: Some(step.field(mask, pointer.wrapping_add_signed(offset), usage)), ..step },
        None => step.reads_pc(),
    };
    let begin = |value, is_relative| {
        written.effect(Effect::Begin { register: destination as u8, value, is_relative }, UPPER_BITS)
    };
    let (offset, operation) = (signed(word >> 20, 12), field(word, 12, 3));
    // Vector loads and stores share the opcodes of floating point, and have no offset.
    let is_scalar = (1..=4).contains(&operation);
    let store = || lower(step, STORE_BITS, signed(gather(word, &[(25, 7, 5), (7, 5, 0)]), 12), Usage::Access);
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
        0x67 => lower(written, LOAD_BITS, offset, Usage::Branch).flow(if destination == 0 {
            Flow::Leave
        } else {
            Flow::Call
        }),
        0x17 => begin(step.address.wrapping_add_signed(upper), true),
        0x37 => begin(upper as u64, false),
        0x03 => lower(written, LOAD_BITS, offset, Usage::Access),
        0x07 if is_scalar => lower(step, LOAD_BITS, offset, Usage::Access),
        0x13 if operation == 0 => lower(written, LOAD_BITS, offset, Usage::Address),
        0x23 if base == 2 => step.effect(Effect::Store { register: second as u8 }, 0),
        0x23 => store(),
        0x27 if is_scalar => store(),
        0x33 if word & 0xfe00_7000 == 0 => {
            written.effect(Effect::Copy { to: destination as u8, from: [base as u8, second as u8] }, 0)
        }
        // `unimp`, `ebreak`, and the returns from traps.
        0x73 if matches!(word, 0xc000_1073 | 0x0010_0073 | 0x1020_0073 | 0x3020_0073) => step.flow(Flow::Leave),
        0x07 | 0x27 | 0x43 | 0x47 | 0x4b | 0x4f | 0x57 => step,
        0x53 if !matches!(word >> 27, 0x14 | 0x18 | 0x1c) => step,
        _ => written,
    }
}

fn compressed(code: &Code, step: Step, half: u32) -> Step {
    let (register, second, is_32) = (field(half, 7, 5), field(half, 2, 5), code.space.pointer_size == 4);
    let jump = |step: Step, flow| {
        let runs = [(12, 1, 11), (11, 1, 4), (9, 2, 8), (8, 1, 10), (7, 1, 6), (6, 1, 7), (3, 3, 1), (2, 1, 5)];
        step.branch(flow, 0x1ffc, signed(gather(half, &runs), 12))
    };
    let has_bit_12 = half & 0x1000 != 0;
    match (half & 3, half >> 13) {
        _ if half == 0 => step.padding().flow(Flow::Leave),
        _ if half == 1 => step.padding(),
        (1, 5) => jump(step, Flow::Jump),
        (1, 1) if is_32 => jump(step.writes(1), Flow::Call),
        (1, 6 | 7) => {
            let offset = signed(gather(half, &[(12, 1, 8), (10, 2, 3), (5, 2, 6), (3, 2, 1), (2, 1, 5)]), 9);
            step.branch(Flow::Conditional, 0x1c7c, offset)
        }
        (1, 3) if register != 2 => {
            let value = signed(gather(half, &[(12, 1, 17), (2, 5, 12)]), 18) as u64;
            step.effect(Effect::Begin { register: register as u8, value, is_relative: false }, 0x107c)
        }
        (1, 4) => step.writes(8 + (register & 7)),
        (2, 4) if second == 0 && has_bit_12 && register != 0 => step.writes(1).flow(Flow::Call),
        (2, 4) if second == 0 => step.flow(Flow::Leave),
        (2, 4) => {
            let from = [second as u8, if has_bit_12 { register } else { second } as u8];
            step.writes(register).effect(Effect::Copy { to: register as u8, from }, 0)
        }
        (2, 6 | 7) => step.effect(Effect::Store { register: second as u8 }, 0),
        (0, 0 | 2) => step.writes(8 + (second & 7)),
        (0, 3) if !is_32 => step.writes(8 + (second & 7)),
        (1, _) | (2, 0 | 2) => step.writes(register),
        (2, 3) if !is_32 => step.writes(register),
        _ => step,
    }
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

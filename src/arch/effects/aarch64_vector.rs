//! The effects of AArch64's floating-point and Advanced SIMD instructions.

use super::aarch64::Bank::{General, Scalar, Vector};
use super::aarch64::{Fields, NZCV, RA, RD, RM, RN};
use crate::arch::aarch64::field;

/// Says whether the instruction is known.
pub fn describe(fields: &mut Fields) -> bool {
    if fields.word & 0x7f20_0000 == 0x1e20_0000 {
        return floating_point(fields);
    }
    if fields.word >> 24 == 0x1f {
        fields.compute(Scalar, &[RN, RM, RA], Scalar);
        return true;
    }
    simd(fields)
}

fn floating_point(fields: &mut Fields) -> bool {
    let word = fields.word;
    match field(word, 10, 6) {
        // Conversions and moves between the banks. The rest reach the upper half, or set the flags.
        0 => match (field(word, 19, 2), field(word, 16, 3)) {
            (0, 2 | 3 | 7) => fields.compute(Scalar, &[RN], General),
            (_, 0 | 1) | (0, 4..=6) => fields.compute(General, &[RN], Scalar),
            _ => return false,
        },
        _ if fields.bit(31) => return false,
        form if form & 31 == 16 => fields.compute(Scalar, &[RN], Scalar),
        form if form == 8 || form & 3 == 1 => {
            let (is_conditional, with_zero) = (form & 3 == 1, form == 8 && fields.bit(3));
            fields.read(RN, Scalar);
            if !with_zero {
                fields.read(RM, Scalar);
            }
            fields.effect.reads.extend(is_conditional.then_some(NZCV));
            fields.effect.writes.push(NZCV);
        }
        form if form & 7 == 4 => fields.compute(Scalar, &[], Scalar),
        form if form & 2 == 2 => {
            fields.compute(Scalar, &[RN, RM], Scalar);
            fields.effect.reads.extend((form & 1 == 1).then_some(NZCV));
        }
        _ => return false,
    }
    true
}

/// Where some instructions of a class accumulate, or write half of the result, all count as reading it.
fn simd(fields: &mut Fields) -> bool {
    let word = fields.word;
    let is = |mask: u32, pattern: u32| word & mask == pattern;
    let (unsigned, is_upper) = (fields.bit(29), fields.bit(30));
    let (sources, keeps): (&[u32], bool) = if is(0x9f20_0400, 0x0e20_0400) {
        // Three registers of one type.
        let selects = unsigned && field(word, 22, 2) != 0;
        let opcode = field(word, 11, 5);
        (&[RN, RM], opcode == 3 && selects || matches!(opcode, 0x0f | 0x12 | 0x19 | 0x1d))
    } else if is(0x9f20_0c00, 0x0e20_0000) {
        // Widening and narrowing.
        (&[RN, RM], !matches!(field(word, 12, 4), 0..=3 | 12))
    } else if is(0xbf20_8c00, 0x0e00_0800) || is(0xbfe0_8400, 0x2e00_0000) {
        // Permutations, and ext.
        (&[RN, RM], false)
    } else if is(0x9f3e_0c00, 0x0e30_0800) {
        // Across the lanes.
        (&[RN], false)
    } else if is(0x9f3e_0c00, 0x0e20_0800) {
        let opcode = field(word, 12, 5);
        (&[RN], matches!(opcode, 3 | 6) || is_upper && matches!(opcode, 0x12 | 0x14 | 0x16))
    } else if is(0x9ff8_0400, 0x0f00_0400) {
        // An immediate, which orr and bic combine with the old value.
        (&[], fields.bit(12) && field(word, 12, 4) < 12)
    } else if is(0x9f80_0400, 0x0f00_0400) {
        // Shifts by an immediate.
        let opcode = field(word, 11, 5);
        (&[RN], !(matches!(opcode, 0 | 0x14) || opcode == 0x0a && !unsigned))
    } else if is(0xbfe0_fc00, 0x0e00_0400) {
        // dup, of an element and then of a general register.
        (&[RN], false)
    } else if is(0xbfe0_fc00, 0x0e00_0c00) {
        fields.compute(Vector, &[RN], General);
        return true;
    } else if is(0xbfe0_ec00, 0x0e00_2c00) {
        // smov and umov
        fields.compute(General, &[RN], Vector);
        return true;
    } else if is(0xffe0_fc00, 0x4e00_1c00) {
        // ins, of a general register and then of an element.
        fields.read(RN, General);
        (&[], true)
    } else if is(0xffe0_8400, 0x6e00_0400) {
        (&[RN], true)
    } else {
        return false;
    };
    fields.compute(Vector, sources, Vector);
    if keeps {
        fields.read(RD, Vector);
    }
    // add, mul, and, orr and eor
    fields.commute_if(
        is(0xbf20_fc00, 0x0e20_8400)
            || is(0xbf20_fc00, 0x0e20_9c00)
            || matches!(word & 0xbfe0_fc00, 0x0e20_1c00 | 0x0ea0_1c00 | 0x2e20_1c00),
    );
    true
}

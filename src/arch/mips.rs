//! MIPS before release 6, of 32 or 64 bits.

use super::Code;
use super::aarch64::field;
use super::relocation::{Field, InPlace};
use super::step::{Flow, Step, signed};
use object::elf::{self, RelocationType};
use object::read::elf::Crel;

/// How many relocations may lie between the two halves of an addend.
const PAIRING_DISTANCE: usize = 4096;

fn branch(step: Step, word: u32) -> Step {
    let (first, second) = (field(word, 21, 5), field(word, 16, 5));
    let relative = |flow| step.branch(flow, 0xffff, 4 + 4 * signed(word, 16));
    match word >> 26 {
        0 if word & 0x3f == 8 => step.flow(Flow::Leave),
        0 if word & 0x3f == 9 => step.flow(Flow::Call),
        2 => step.flow(Flow::Leave),
        3 => step.flow(Flow::Call),
        1 if second & 0x1c == 0x10 => relative(Flow::Call),
        1 if second < 4 => relative(Flow::Conditional),
        4 if first == second => relative(Flow::Jump),
        4..=7 | 20..=23 => relative(Flow::Conditional),
        17 | 18 if first == 8 => relative(Flow::Conditional),
        _ => step,
    }
}

pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let (word, step) = (code.unit(address, 4)?, Step::new(address, 4));
    // A branch takes effect after the instruction in its delay slot.
    let delayed = code.unit(address.wrapping_sub(4), 4).map_or(Flow::Next, |before| branch(step, before).flow);
    Some(match word {
        _ if delayed != Flow::Next => step.flow(delayed),
        0 => step.padding(),
        // `break` and `eret`.
        _ if word & 0xfc00_003f == 13 || word == 0x4200_0018 => step.flow(Flow::Leave),
        _ => branch(step, word),
    })
}

pub fn data_field(kind: RelocationType) -> Option<Field> {
    /// The 64-bit ABI chains types: this is `R_MIPS_PC32`, widened by `R_MIPS_64`.
    const PC64: RelocationType = RelocationType(elf::R_MIPS_64.0 << 8 | 248);
    Some(match kind {
        elf::R_MIPS_32 | elf::R_MIPS_GPREL32 => Field::Absolute(4),
        elf::R_MIPS_64 => Field::Absolute(8),
        RelocationType(248) => Field::Relative(4),
        PC64 => Field::Relative(8),
        elf::R_MIPS_TLS_DTPREL32 => Field::BiasedThreadOffset(4),
        elf::R_MIPS_TLS_DTPREL64 => Field::BiasedThreadOffset(8),
        elf::R_MIPS_JALR => Field::None,
        _ => return None,
    })
}

/// The addend of the first of `entries`. An upper half takes the lower from the next `R_MIPS_LO16`.
pub fn addend_in_place(entries: &[Crel], word_at: impl Fn(u64) -> Option<u32>) -> Option<InPlace> {
    use elf::*;
    let entry = entries.first()?;
    let word = word_at(entry.r_offset)?;
    Some(match entry.r_type {
        R_MIPS_HI16 | R_MIPS_GOT16 => {
            let mut following = entries.iter().take(PAIRING_DISTANCE);
            let lower = following.find(|other| other.r_type == R_MIPS_LO16 && other.r_sym == entry.r_sym)?;
            (signed(word << 16, 32) + signed(word_at(lower.r_offset)?, 16), 4, 0xffff)
        }
        R_MIPS_LO16 | R_MIPS_GPREL16 | R_MIPS_LITERAL | R_MIPS_CALL16 | R_MIPS_TLS_GD | R_MIPS_TLS_LDM => {
            (signed(word, 16), 4, 0xffff)
        }
        R_MIPS_26 => (4 * i64::from(field(word, 0, 26)), 4, 0x03ff_ffff),
        R_MIPS_PC16 => (4 * signed(word, 16), 4, 0xffff),
        _ => return None,
    })
}

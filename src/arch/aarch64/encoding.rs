//! What single AArch64 instructions say.

use crate::arch::Code;
use crate::arch::flow::Flow;

pub const NOP: u32 = 0xd503_201f;

pub fn words<'a>(code: &Code<'a>) -> impl Iterator<Item = u32> + 'a {
    code.bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}

pub fn field(word: u32, low: u32, bits: u32) -> u32 {
    word >> low & ((1 << bits) - 1)
}

pub fn signed_field(word: u32, low: u32, bits: u32) -> i64 {
    ((word << (32 - low - bits)) as i32 >> (32 - bits)).into()
}

pub fn is_padding(word: u32) -> bool {
    matches!(word, 0 | NOP | 0xd4d4_d4d4)
}

pub fn leading_padding(code: &Code) -> u64 {
    4 * words(code).take_while(|&word| is_padding(word)).count() as u64
}

/// The instructions that may add the lower bits of an address to its page, each with those bits.
pub fn page_offsets<'a>(code: &Code<'a>) -> impl Iterator<Item = (u64, u64)> + 'a {
    let based = (code.address..).step_by(4).zip(words(code)).filter(|it| !matches!(field(it.1, 5, 5), 29 | 31));
    based.filter_map(|(at, word)| match word {
        _ if word & 0xffc0_0000 == 0x9100_0000 => Some((at, field(word, 10, 12).into())),
        _ => (word & 0x3b00_0000 == 0x3900_0000).then(|| (at, scaled_offset(word))),
    })
}

/// Of a load or store with an unsigned offset.
pub(super) fn scaled_offset(word: u32) -> u64 {
    u64::from(field(word, 10, 12)) << if word & 0x0480_0000 == 0x0480_0000 { 4 } else { word >> 30 }
}

/// Of a direct branch or call, the bits that hold the displacement, and its value.
pub fn displacement(word: u32) -> Option<(u32, i64)> {
    match word >> 24 {
        0x14..=0x17 | 0x94..=0x97 => Some((0x03ff_ffff, 4 * signed_field(word, 0, 26))),
        0x54 | 0x34 | 0x35 | 0xb4 | 0xb5 => Some((0x00ff_ffe0, 4 * signed_field(word, 5, 19))),
        0x36 | 0x37 | 0xb6 | 0xb7 => Some((0x0007_ffe0, 4 * signed_field(word, 5, 14))),
        _ => None,
    }
}

pub fn flow(word: u32) -> Flow {
    match word >> 24 {
        0x14..=0x17 => Flow::Jump,
        0x94..=0x97 => Flow::Call,
        0x54 | 0x34..=0x37 | 0xb4..=0xb7 => Flow::Conditional,
        0xd6 | 0xd7 => [Flow::Leave, Flow::Call].get(field(word, 21, 3) as usize).copied().unwrap_or(Flow::Return),
        // A call of the host, and a stop for the debugger, both return.
        0xd4 if matches!(field(word, 21, 3), 1 | 2) && field(word, 5, 16) != 0xf000 => Flow::Trap,
        0 => Flow::Trap,
        _ => Flow::Next,
    }
}

/// Whether an instruction that is no load or branch writes the general register in its low bits.
pub(super) fn writes_integer_register(word: u32) -> bool {
    let is_conditional_compare = word & 0x1fe0_0000 == 0x1a40_0000;
    let is_data_processing = word & 0x1c00_0000 == 0x1000_0000 || word & 0x0e00_0000 == 0x0a00_0000;
    let converts_to_integer = word & 0x5f20_fc00 == 0x1e20_0000 && !matches!(field(word, 16, 3), 2 | 3 | 7);
    let moves_from_vector = word & 0xbfe0_ec00 == 0x0e00_2c00;
    is_data_processing && !is_conditional_compare
        || converts_to_integer
        || moves_from_vector
        || word & 0xfff0_0000 == 0xd530_0000
}

/// Whether code indexes a table, and adds the entry to the entry's own address.
pub fn adds_entry_to_itself(code: &Code) -> bool {
    let [index, load, sum] = words(code).take(3).collect::<Vec<_>>()[..] else { return false };
    let (base, entry) = (index & 31, load & 31);
    index & 0xffe0_fc00 == 0x8b00_0800
        && load == 0xb940_0000 | base << 5 | entry
        && sum & !31 == 0x8b20_c000 | entry << 16 | base << 5
}

pub(super) fn is_adr(word: u32) -> bool {
    word & 0x9f00_0000 == 0x1000_0000
}

/// Of an instruction that reads or writes memory.
pub(super) fn is_load(word: u32) -> bool {
    if word & 0x3800_0000 == 0x3800_0000 { field(word, 22, 2) != 0 } else { word >> 22 & 1 == 1 }
}

/// Whether code computes an address within itself, which no reference records.
pub fn takes_own_address(code: &Code) -> bool {
    let mut words = (code.address..).step_by(4).zip(words(code));
    words.any(|(at, word)| is_adr(word) && code.range().contains(&at.wrapping_add_signed(adr_offset(word))))
}

pub(super) fn adr_offset(word: u32) -> i64 {
    signed_field(word, 5, 19) << 2 | i64::from(field(word, 29, 2))
}

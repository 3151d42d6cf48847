//! Words and padding in raw bytes.

use gimli::{Endianity, RunTimeEndian};

pub fn read_word(mut endian: RunTimeEndian, bytes: &[u8]) -> u64 {
    match bytes.len() {
        0 => 0,
        4 => endian.read_u32(bytes).into(),
        8.. => endian.read_u64(bytes),
        _ => endian.read_uint(bytes),
    }
}

pub fn without_padding(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

//! Compressed streams among bytes that are not interpreted.

use std::borrow::Cow;
use std::io::Read;

/// Bytes that are searched on each side, before and after unpacking.
pub const SEARCHED: usize = 16 << 20;
const EXPANSION: usize = 64;
/// Two bytes mark a zlib stream, so some marks lead nowhere.
const MOST_FAILURES: usize = 64;

pub struct Unpacked<'b> {
    /// With each stream's content in its place.
    pub bytes: Cow<'b, [u8]>,
    /// What the header of each gzip stream states, in seconds since 1970.
    pub times: Vec<u32>,
}

pub fn unpack(packed: &[u8]) -> Unpacked<'_> {
    let (mut bytes, mut times) = (Vec::new(), Vec::new());
    let (mut room, mut failures, mut copied) = (SEARCHED.min(packed.len() * EXPANSION), 0, 0);
    for at in memchr::memchr3_iter(0x1f, 0x28, 0x78, packed) {
        let (mut rest, mut content) = (&packed[at..], Vec::new());
        let mut fill = |decoder: &mut dyn Read| decoder.take(room as u64).read_to_end(&mut content).is_ok();
        let mut time = None;
        let is_sound = match *rest {
            _ if at < copied => continue,
            _ if failures == MOST_FAILURES || room == 0 => break,
            [0x1f, 0x8b, 8, _, a, b, c, d, ..] => {
                time = Some(u32::from_le_bytes([a, b, c, d]));
                fill(&mut flate2::bufread::GzDecoder::new(&mut rest))
            }
            [0x78, 0x01 | 0x5e | 0x9c | 0xda, ..] => fill(&mut flate2::bufread::ZlibDecoder::new(&mut rest)),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => {
                ruzstd::decoding::StreamingDecoder::new_with_max_window_size(&mut rest, SEARCHED as u64)
                    .is_ok_and(|mut decoder| fill(&mut decoder))
            }
            _ => continue,
        };
        room -= content.len();
        // What is cut short could hide a difference.
        if is_sound && room > 0 {
            bytes.extend_from_slice(&packed[copied..at]);
            bytes.append(&mut content);
            times.extend(time);
            copied = packed.len() - rest.len();
        } else {
            failures += 1;
        }
    }
    bytes.extend_from_slice(if copied == 0 { &[] } else { &packed[copied..] });
    Unpacked { bytes: if copied == 0 { packed.into() } else { bytes.into() }, times }
}

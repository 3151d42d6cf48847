//! What rustc puts in a program.

use crate::util::bytes::without_padding;
use crate::util::text::is_text;

pub fn is_producer(producer: &str) -> bool {
    producer.starts_with("rustc")
}

/// Whether constants hold a path of the standard library, which is all that shows Rust in a stripped PE or Mach-O file.
pub fn names_library_source(constants: &[u8]) -> bool {
    let is_commit = |at: usize| constants[at..].get(7..47).is_some_and(|hash| hash.iter().all(u8::is_ascii_hexdigit));
    memchr::memmem::find_iter(constants, b"/rustc/").any(is_commit)
}

pub fn is_personality(symbol: &[u8]) -> bool {
    symbol.ends_with(b"rust_eh_personality")
}

/// The text of a Rust format string, which rustc stores as counted pieces between placeholders.
pub fn format_template(mut bytes: &[u8]) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    loop {
        let length = match *bytes.split_off_first()? {
            0 => return Some(text).filter(|text| !text.is_empty() && without_padding(bytes).is_empty()),
            short @ ..0x80 => usize::from(short),
            0x80 => u16::from_le_bytes(bytes.split_off(..2)?.try_into().ok()?).into(),
            placeholder @ 0xc0.. => {
                let size = 4 * (placeholder & 1) + 2 * (placeholder & 0b1110).count_ones() as u8;
                let options = [&[placeholder][..], bytes.split_off(..usize::from(size))?].concat();
                text.extend(
                    if placeholder == 0xc0 {
                        "{}".to_owned()
                    } else {
                        format!("{{:{}}}", crate::util::text::hex(&options))
                    }
                    .bytes(),
                );
                continue;
            }
            _ => return None,
        };
        for &byte in bytes.split_off(..length).filter(|piece| is_text(piece))? {
            text.extend(std::iter::repeat_n(byte, if matches!(byte, b'{' | b'}') { 2 } else { 1 }));
        }
    }
}

/// ThinLTO gives a symbol to each literal that another codegen unit uses. The module's hash tells it from gcc's `anon.0`.
pub fn names_literal(symbol: &[u8]) -> bool {
    let hash = symbol.strip_prefix(b"anon.").and_then(|it| it.get(..32));
    hash.is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
}

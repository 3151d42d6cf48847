//! Bytes and counts as text.

pub fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn quote(bytes: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(bytes))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{} bytes, hash {:016x}", bytes.len(), twox_hash::XxHash3_64::oneshot(bytes))
}

/// "1 function", "3 functions".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix("ry")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ries"),
        _ => format!("{number} {noun}s"),
    }
}

/// The first few names, and how many more there are.
pub fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    const NAMED: usize = 4;
    let more = names.len().saturating_sub(NAMED);
    let first = names.take(NAMED).collect::<Vec<_>>().join(", ");
    if more == 0 { first } else { format!("{first} and {more} more") }
}

/// Text from an input, with everything that could act on a terminal or reorder a line spelled out.
pub fn printable(text: &str) -> String {
    escaped(text, |c, safe| safe.extend(c.escape_default()))
}

pub fn escaped(text: &str, spell: impl Fn(char, &mut String)) -> String {
    let acts = |c: char| {
        c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if acts(c) { spell(c, &mut safe) } else { safe.push(c) }
    }
    safe
}

pub fn is_text(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte >= b' ' && byte != 0x7f || matches!(byte, b'\t' | b'\n' | b'\r' | 0x1b))
        && bytes.utf8_chunks().all(|chunk| chunk.invalid().is_empty())
}

/// A name with `\xff` for each byte that is no text. No two names read alike.
pub fn file_name(name: &[u8]) -> String {
    let spell = |chunk: std::str::Utf8Chunk| {
        format!("{}{}", chunk.valid().replace("\\x", "\\x5cx"), chunk.invalid().escape_ascii())
    };
    name.utf8_chunks().map(spell).collect()
}

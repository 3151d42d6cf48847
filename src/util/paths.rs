//! Paths that an input records, which are bytes from any kind of system.

/// The last component of a path that an input records, from either kind of system.
pub fn base_name(path: &[u8]) -> &[u8] {
    &path[memchr::memrchr2(b'/', b'\\', path).map_or(0, |at| at + 1)..]
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.' | b'+') || byte >= 0x80
}

/// The text with each whole directory among `prefixes` replaced by a NUL, the longest first.
pub fn without_prefixes<P: AsRef<str>>(text: &[u8], prefixes: &[P]) -> Vec<u8> {
    take_prefixes(text, prefixes).0
}

/// The same, with the directories that were replaced.
fn take_prefixes<'t, P: AsRef<str>>(mut text: &'t [u8], prefixes: &[P]) -> (Vec<u8>, Vec<&'t [u8]>) {
    let (mut plain, mut taken) = (Vec::with_capacity(text.len()), Vec::new());
    while let Some(&first) = text.first() {
        // After a flag such as -I, an absolute path starts in mid-word.
        let starts = plain.last().is_none_or(|&last| !is_name_byte(last) && last != b'/')
            || first == b'/' && matches!(plain[..], [.., b'-', _]);
        let whole = |prefix: &&[u8]| {
            starts
                && !prefix.is_empty()
                && text.strip_prefix(*prefix).is_some_and(|rest| rest.first().is_none_or(|&next| !is_name_byte(next)))
        };
        let length = prefixes
            .iter()
            .map(|prefix| prefix.as_ref().trim_end_matches('/').as_bytes())
            .filter(whole)
            .map(<[u8]>::len)
            .max();
        plain.push(if length.is_some() { 0 } else { first });
        taken.extend(length.map(|length| &text[..length]));
        text = &text[length.unwrap_or(1)..];
    }
    (plain, taken)
}

/// Whether two texts differ only by prefixes that stand for one directory.
pub fn same_under(maps: &[(String, String)], texts: [&[u8]; 2]) -> bool {
    let all: Vec<_> = maps.iter().flat_map(|(old, new)| [old, new]).collect();
    let [(a, first), (b, second)] = texts.map(|text| take_prefixes(text, &all));
    // Each pair of prefixes is its own directory, so a text under one pair never equals a text under another.
    let are_one = |(one, other): (&&[u8], &&[u8])| {
        let mut pairs = maps.iter().map(|(old, new)| [old, new].map(|it| it.trim_end_matches('/').as_bytes()));
        pairs.any(|pair| pair.contains(one) && pair.contains(other))
    };
    !maps.is_empty() && a == b && first.len() == second.len() && first.iter().zip(&second).all(are_one)
}

/// Where a file is written, given the target of each of its package's links.
#[cfg(feature = "packages")]
pub fn destination<'p>(path: &str, target: impl Fn(&str) -> Option<&'p str>) -> String {
    const LINKS: usize = 40;
    let (mut rest, mut reached, mut followed) = (Vec::from_iter(path.rsplit('/')), Vec::new(), 0);
    while let Some(name) = rest.pop() {
        match name {
            "" | "." => continue,
            ".." => drop(reached.pop()),
            name => reached.push(name),
        }
        if let Some(link) = (!rest.is_empty() && followed < LINKS).then(|| target(&reached.join("/"))).flatten() {
            reached.truncate(if link.starts_with('/') { 0 } else { reached.len().saturating_sub(1) });
            rest.extend(link.rsplit('/'));
            followed += 1;
        }
    }
    reached.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_maps_only_as_a_whole_directory() {
        let maps = [("/build/one".to_owned(), "/build/two/".to_owned())];
        assert!(same_under(&maps, [b"at /build/one/a.c:3", b"at /build/two/a.c:3"]));
        assert!(same_under(&maps, [b"-I/build/two", b"-I/build/one"]));
        assert!(!same_under(&maps, [b"/build/one/a.c", b"/build/two/b.c"]));
        assert!(!same_under(&maps, [b"/build/onex/a.c", b"/build/twox/a.c"]));
        assert!(!same_under(&maps, [b"/x/build/one/a.c", b"/x/build/two/a.c"]));
    }

    #[test]
    fn two_maps_stay_apart() {
        let maps = [("/a".to_owned(), "/b".to_owned()), ("/c".to_owned(), "/d".to_owned())];
        assert!(same_under(&maps, [b"/a/x:/c/y", b"/b/x:/d/y"]));
        assert!(!same_under(&maps, [b"/a/x", b"/d/x"]));
        assert!(!same_under(&maps, [b"/a/x:/c/x", b"/d/x:/b/x"]));
    }
}

//! Two build directories, inferred from the texts that differ by them.

use super::{Circumstances, cause};
use crate::report::{Cause, CauseKind, Clue, Draft, Kind, SHOWS_IN};
use std::collections::BTreeSet;

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.' | b'+') || byte >= 0x80
}

/// The text with each whole directory among `prefixes` replaced by a NUL, the longest first.
pub fn without_prefixes<P: AsRef<str>>(mut text: &[u8], prefixes: &[P]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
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
        text = &text[length.unwrap_or(1)..];
    }
    plain
}

/// Whether two texts differ only by prefixes that stand for one directory.
pub fn same_under(maps: &[(String, String)], texts: [&[u8]; 2]) -> bool {
    let all: Vec<_> = maps.iter().flat_map(|(old, new)| [old, new]).collect();
    // Each pair of prefixes is its own directory, so a text under one pair never equals a text under another.
    let which = |text: &[u8]| {
        maps.iter()
            .map(|(old, new)| without_prefixes(text, &[old, new]).iter().filter(|&&byte| byte == 0).count())
            .collect::<Vec<_>>()
    };
    !maps.is_empty()
        && without_prefixes(texts[0], &all) == without_prefixes(texts[1], &all)
        && which(texts[0]) == which(texts[1])
}

/// The two directories by which two texts differ, if they hold the same file under different ones.
fn differing_directories([a, b]: &[String; 2]) -> Option<[String; 2]> {
    let common = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let start = a.as_bytes()[..common]
        .iter()
        .rposition(|&byte| !is_name_byte(byte) && byte != b'/')
        .map_or(0, |before| before + 1);
    let paths = [&a[start..], &b[start..]];
    let shared = paths[0].rsplit('/').zip(paths[1].rsplit('/')).take_while(|(a, b)| a == b).count();
    let [Some(one), Some(other)] = paths.map(|path| path.rsplitn(shared + 1, '/').nth(shared)) else { return None };
    let is_directory =
        |path: &str| !path.is_empty() && !path.contains(char::is_whitespace) && (shared > 0 || path.starts_with('/'));
    (is_directory(one) && is_directory(other) && (one.contains('/') || other.contains('/')))
        .then(|| [one.to_owned(), other.to_owned()])
}

/// Each pair of prefixes, with the places where it appears.
pub struct Directories(Vec<([String; 2], BTreeSet<&'static str>)>);

/// More pairs than this are sources that moved, and only the first is taken for a build directory.
const MOST_PAIRS: usize = 16;

impl Directories {
    pub fn infer(drafts: &[Draft]) -> Self {
        let mut directories = Directories(Vec::new());
        // Debug information names the directory outright, so it comes first.
        for is_stated in [true, false] {
            for draft in drafts.iter().filter(|draft| {
                (draft.finding.kind == Kind::Path) == is_stated
                    && !matches!(draft.finding.kind, Kind::GeneratedName | Kind::Producer)
            }) {
                let Some(Clue::Texts { texts, place }) = &draft.clue else { continue };
                if let Some(known) = directories.find(texts) {
                    directories.0[known].1.insert(place);
                } else if let Some(pair) = differing_directories(texts)
                    .or_else(|| (draft.finding.part == crate::Part::Debug && is_stated).then(|| texts.clone()))
                    .filter(|_| directories.0.len() <= MOST_PAIRS)
                {
                    directories.0.push((pair, BTreeSet::from([*place])));
                }
            }
        }
        if directories.0.len() > MOST_PAIRS {
            directories.0.truncate(1);
        }
        directories
    }

    fn find(&self, texts: &[String; 2]) -> Option<usize> {
        self.0.iter().position(|(pair, _)| {
            pair == texts
                || without_prefixes(texts[0].as_bytes(), &pair[..1])
                    == without_prefixes(texts[1].as_bytes(), &pair[1..])
        })
    }

    pub fn cause(&self, texts: &[String; 2], circumstances: &Circumstances) -> Option<Cause> {
        let ([a, b], places) = &self.0[self.find(texts)?];
        let flag = if circumstances.has_rust { "--remap-path-prefix" } else { "-ffile-prefix-map" };
        let flags: Vec<_> = [a, b].iter().filter(|path| **path != ".").map(|path| format!("{flag}={path}=.")).collect();
        let mut fix = format!("compile with {}", flags.join(" and "));
        if places.contains("search paths") {
            fix += "; write search paths with $ORIGIN";
        }
        if places.iter().any(|&place| place != "debug information" && place != "file symbols") {
            fix += &format!("; to look past it, pass --map-path {a}={b}");
        }
        let places = places.iter().copied().collect::<Vec<_>>().join(", ");
        Some(cause(CauseKind::Path, format!("built in {a} against {b}{SHOWS_IN}{places}"), fix))
    }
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
    }

    #[test]
    fn directories_are_inferred_within_a_message() {
        let texts = ["failed in /home/é/src/a.c", "failed in /home/è/work/src/a.c"].map(str::to_owned);
        assert_eq!(differing_directories(&texts).unwrap(), ["/home/é", "/home/è/work"]);
        assert_eq!(differing_directories(&["halt", "stop"].map(str::to_owned)), None);
    }
}

//! Two build directories, inferred from the texts that differ by them.

use crate::model::{Compiler, Draft, Kind, Part, Place, Reason};
use crate::util::paths::{is_name_byte, without_prefixes};
use std::collections::BTreeSet;

/// The two directories by which two texts differ, if they hold the same file under different ones.
fn differing_directories([a, b]: [&str; 2]) -> Option<[String; 2]> {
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

/// Two texts that may differ by a directory.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    texts: [&'a str; 2],
    place: Place,
    /// Whether the texts are known to be paths, and if so the part that records them.
    recorded: Option<Part>,
}

impl<'a> Mention<'a> {
    pub fn new(texts: [&'a str; 2], place: Place) -> Self {
        Mention { texts, place, recorded: None }
    }

    pub fn of(draft: &'a Draft) -> Option<Self> {
        let (texts, place) = draft.stated_texts()?;
        let recorded = (draft.kind == Kind::Path).then_some(draft.part);
        (!matches!(draft.kind, Kind::GeneratedName | Kind::Producer)).then_some(Mention { texts, place, recorded })
    }
}

/// Each pair of prefixes, with the places where it appears.
pub struct Directories(Vec<([String; 2], BTreeSet<Place>)>);

/// More pairs than this are sources that moved, and only the first is taken for a build directory.
const MOST_PAIRS: usize = 16;

impl Directories {
    pub fn infer<'a>(mentions: impl Iterator<Item = Mention<'a>>) -> Self {
        let mut mentions: Vec<_> = mentions.collect();
        // Debug information names the directory outright, so it comes first.
        mentions.sort_by_key(|mention| mention.recorded.is_none());
        let mut directories = Directories(Vec::new());
        for Mention { texts, place, recorded } in mentions {
            if let Some(known) = directories.find(texts) {
                directories.0[known].1.insert(place);
            } else if let Some(pair) = differing_directories(texts)
                .or_else(|| (recorded == Some(Part::Debug)).then(|| texts.map(str::to_owned)))
                .filter(|_| directories.0.len() <= MOST_PAIRS)
            {
                directories.0.push((pair, BTreeSet::from([place])));
            }
        }
        if directories.0.len() > MOST_PAIRS {
            directories.0.truncate(1);
        }
        directories
    }

    fn find(&self, texts: [&str; 2]) -> Option<usize> {
        self.0.iter().position(|(pair, _)| {
            *pair == texts
                || without_prefixes(texts[0].as_bytes(), &pair[..1])
                    == without_prefixes(texts[1].as_bytes(), &pair[1..])
        })
    }

    pub fn reason(&self, texts: [&str; 2], is_rust: bool) -> Option<Reason> {
        let (paths, places) = self.0[self.find(texts)?].clone();
        let compilers = [if is_rust { Compiler::Rust } else { Compiler::C }].into();
        Some(Reason::Directory(crate::model::Directories { paths, places, compilers }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directories_are_inferred_within_a_message() {
        let texts = ["failed in /home/é/src/a.c", "failed in /home/è/work/src/a.c"];
        assert_eq!(differing_directories(texts).unwrap(), ["/home/é", "/home/è/work"]);
        assert_eq!(differing_directories(["halt", "stop"]), None);
    }
}

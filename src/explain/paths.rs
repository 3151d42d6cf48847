//! Two build directories, inferred from the texts that differ by them.

use super::{Circumstances, cause};
use crate::explain::SHOWS_IN;
use crate::model::{Cause, CauseKind, Clue, Draft, Kind};
use crate::util::paths::{is_name_byte, without_prefixes};
use std::collections::BTreeSet;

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
                (draft.kind == Kind::Path) == is_stated && !matches!(draft.kind, Kind::GeneratedName | Kind::Producer)
            }) {
                let Some(Clue::Texts { texts, place }) = &draft.clue else { continue };
                if let Some(known) = directories.find(texts) {
                    directories.0[known].1.insert(place);
                } else if let Some(pair) = differing_directories(texts)
                    .or_else(|| (draft.part == crate::Part::Debug && is_stated).then(|| texts.clone()))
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
    fn directories_are_inferred_within_a_message() {
        let texts = ["failed in /home/é/src/a.c", "failed in /home/è/work/src/a.c"].map(str::to_owned);
        assert_eq!(differing_directories(&texts).unwrap(), ["/home/é", "/home/è/work"]);
        assert_eq!(differing_directories(&["halt", "stop"].map(str::to_owned)), None);
    }
}

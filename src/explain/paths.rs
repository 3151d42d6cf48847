//! Two build directories, inferred from the texts that differ by them.

use super::versions;
use crate::model::{Clue, Compiler, Draft, Kind, Part, Place, Reason};
use crate::runtime::names::mentions_source_file;
use crate::util::paths::{is_name_byte, without_prefixes};
use std::collections::BTreeSet;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// The two directories by which two texts differ, and whether they go on to name the same file under them.
fn differing_directories([a, b]: [&str; 2]) -> Option<([String; 2], bool)> {
    let is_foreign = |byte: &u8| !is_name_byte(*byte) && !b"/\\@~".contains(byte);
    let common = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let start = a.as_bytes()[..common].iter().rposition(is_foreign).map_or(0, |before| before + 1);
    let start = match a.as_bytes()[..start] {
        [drive, b':'] | [.., b' ' | b'"' | b'=', drive, b':'] if drive.is_ascii_alphabetic() => start - 2,
        _ if matches!(a.as_bytes()[start..], [b'-', _, b'/', ..]) && start + 2 <= common => start + 2,
        _ => start,
    };
    let paths = [a, b].map(|text| {
        let length = text.as_bytes()[common..].iter().position(is_foreign).unwrap_or(text.len() - common);
        &text[start..common + length]
    });
    let shared = paths[0].rsplit(SEPARATORS).zip(paths[1].rsplit(SEPARATORS)).take_while(|(a, b)| a == b).count();
    let [Some(one), Some(other)] = paths.map(|path| path.rsplitn(shared + 1, SEPARATORS).nth(shared)) else {
        return None;
    };
    let is_directory = |path: &str| !path.is_empty() && !path.starts_with("//") && (shared > 0 || is_absolute(path));
    (is_directory(one) && is_directory(other) && (one.contains(SEPARATORS) || other.contains(SEPARATORS)))
        .then(|| ([one.to_owned(), other.to_owned()], shared > 0))
}

fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/', ..] | [_, b':', b'/' | b'\\', ..])
}

/// Whether a build may run there. A program has reasons of its own to name `/etc` or `/run`.
fn may_hold_build(path: &str, names_file: bool) -> bool {
    const USUAL: [&str; 10] = ["build", "src", "tmp", "temp", "home", "users", "work", "obj", "target", "cache"];
    const SYSTEM: [&str; 9] = ["/etc/", "/usr/", "/var/", "/dev/", "/proc/", "/sys/", "/lib/", "/bin/", "/run/"];
    let path = path.to_ascii_lowercase();
    let is_usual = USUAL.iter().any(|word| path.contains(word));
    is_absolute(&path) && (is_usual || names_file && !SYSTEM.iter().any(|root| path.starts_with(root)))
}

/// Two texts that may differ by a directory.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub texts: [&'a str; 2],
    place: Place,
    /// Whether the texts are known to be paths, and if so the part that records them.
    recorded: Option<Part>,
}

impl<'a> Mention<'a> {
    pub fn new(texts: [&'a str; 2], place: Place) -> Self {
        let is_other = place == Place::Data && !mentions_source_file(texts[0]);
        Mention { texts, place: if is_other { Place::OtherStrings } else { place }, recorded: None }
    }

    /// Lists stand for each other only if they have as many entries.
    pub fn of(draft: &'a Draft) -> impl Iterator<Item = Self> {
        let lists = match &draft.clue {
            _ if matches!(draft.kind, Kind::GeneratedName | Kind::Producer) => None,
            Some(Clue::Stated { place, values: [a, b] }) if a.len() == b.len() => Some((*place, a, b)),
            _ => None,
        };
        let recorded = (draft.kind == Kind::Path).then_some(draft.part);
        lists.into_iter().flat_map(move |(place, a, b)| {
            a.iter().zip(b).map(move |(a, b)| Mention { recorded, ..Mention::new([a, b], place) })
        })
    }

    fn directories(self) -> Option<[String; 2]> {
        let is_path = self.recorded.is_some()
            || self.place == Place::SearchPaths
            || self.place != Place::OtherStrings && mentions_source_file(self.texts[0]);
        let is_likely = |(pair, names_file): &([String; 2], bool)| {
            is_path || pair.iter().all(|path| may_hold_build(path, *names_file))
        };
        let is_bare_name = self.place == Place::FileSymbols && !self.texts.iter().any(|it| it.contains(SEPARATORS));
        let whole = || (self.recorded == Some(Part::Debug) && !is_bare_name).then(|| self.texts.map(str::to_owned));
        // Debug information has cut the paths down to their directories, which may hold anything.
        whole()
            .filter(|_| self.place == Place::DebugInfo && self.texts[0].contains(' '))
            .or_else(|| differing_directories(self.texts).filter(is_likely).map(|(pair, _)| pair).or_else(whole))
    }
}

/// Each pair of prefixes, with the places where it appears.
pub struct Directories {
    pairs: Vec<([String; 2], BTreeSet<Place>)>,
    compilers: BTreeSet<Compiler>,
}

/// More pairs than this are sources that moved, and only the first is taken for a build directory.
const MOST_PAIRS: usize = 16;

impl Directories {
    pub fn infer<'a>(
        mentions: impl Iterator<Item = Mention<'a>>,
        compilers: impl FnOnce() -> BTreeSet<Compiler>,
    ) -> Self {
        let mut mentions: Vec<_> = mentions.filter(|mention| versions::in_paths(mention.texts).is_none()).collect();
        // Debug information names the directory outright, so it comes first.
        mentions.sort_by_key(|mention| mention.recorded.is_none());
        let mut found = Directories { pairs: Vec::new(), compilers: BTreeSet::new() };
        for mention in mentions {
            if let Some(known) = found.find(mention.texts) {
                found.pairs[known].1.insert(mention.place);
            } else if let Some(pair) = mention.directories().filter(|_| found.pairs.len() <= MOST_PAIRS) {
                found.pairs.push((pair, BTreeSet::from([mention.place])));
            }
        }
        if found.pairs.len() > MOST_PAIRS {
            found.pairs.truncate(1);
        }
        Directories { compilers: if found.pairs.is_empty() { BTreeSet::new() } else { compilers() }, ..found }
    }

    fn find(&self, texts: [&str; 2]) -> Option<usize> {
        self.pairs.iter().position(|(pair, _)| {
            *pair == texts
                || without_prefixes(texts[0].as_bytes(), &pair[..1])
                    == without_prefixes(texts[1].as_bytes(), &pair[1..])
        })
    }

    pub fn reason(&self, texts: [&str; 2]) -> Option<Reason> {
        let (paths, places) = self.pairs[self.find(texts)?].clone();
        Some(Reason::Directory(crate::model::Directories { paths, places, compilers: self.compilers.clone() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inferred(texts: [&str; 2]) -> Option<[String; 2]> {
        Mention::new(texts, Place::Data).directories()
    }

    #[test]
    fn directories_are_inferred_within_a_message() {
        let texts = ["failed in /home/é/src/a.c", "failed in /home/è/work/src/a.c"];
        assert_eq!(inferred(texts).unwrap(), ["/home/é", "/home/è/work"]);
        assert_eq!(inferred(["-I/build/1 -O2", "-I/build/two -O2"]).unwrap(), ["/build/1", "/build/two"]);
        assert_eq!(inferred([r"C:\one\a.c", r"C:\two\a.c"]).unwrap(), [r"C:\one", r"C:\two"]);
    }

    #[test]
    fn other_texts_with_slashes_are_no_directories() {
        let pairs = [
            ["halt", "stop"],
            ["/etc/app/keys", "/etc/other/keys"],
            ["https://one.example/src", "https://two.example/src"],
            ["text/x/html", "image/x/html"],
        ];
        assert_eq!(pairs.map(inferred), [const { None }; 4]);
    }
}

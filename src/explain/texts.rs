//! Why two texts that stand for each other differ.

use super::paths::{Directories, Mention};
use super::{builder, dates, versions};
use crate::model::difference::Entries;
use crate::model::{Compiler, Draft, Place, Reason};
use crate::runtime::names::{is_temporary_file, names_lto_unit};
use crate::util::paths::is_name_byte;

/// Two things that change places are more often an edit.
const FEWEST_PERMUTED: usize = 3;

pub fn reason(texts: [&str; 2], directories: &Directories) -> Option<Reason> {
    (temporary_name(texts).or_else(|| versions::in_paths(texts)).or_else(|| found_program(texts)))
        .or_else(|| directories.reason(texts))
        .or_else(|| builder::kernel(texts))
        .or_else(|| dates::in_text(texts))
        .or_else(|| permuted(differing_words(texts)?.into_iter().map(|(_, pair)| pair).collect()))
        .or_else(|| builder::in_text(texts))
}

/// The one reason, such as a build directory, for all of these differing pieces of two texts.
pub fn sole_reason<'a>(pieces: impl IntoIterator<Item = [&'a str; 2]>, place: Place) -> Option<Reason> {
    let pieces: Vec<_> = pieces.into_iter().collect();
    let directories = Directories::infer(pieces.iter().map(|&it| Mention::new(it, place)), || [Compiler::C].into());
    permuted(pieces.clone()).or_else(|| sole(pieces.iter().map(|&texts| reason(texts, &directories))))
}

pub fn sole(mut reasons: impl Iterator<Item = Option<Reason>>) -> Option<Reason> {
    let first = reasons.next()??;
    // A text may give its date in one line and its time in another.
    let agrees = |other: Reason| {
        other == first || matches!([&first, &other], [Reason::DateInData { .. }, Reason::DateInData { .. }])
    };
    reasons.all(|reason| reason.is_some_and(agrees)).then_some(first)
}

/// The words that differ, each with its offset in the first text, if both texts have as many.
pub fn differing_words(texts: [&str; 2]) -> Option<Vec<(usize, [&str; 2])>> {
    let is_break = |c: char| c.is_ascii() && !is_name_byte(c as u8) && !matches!(c, '/' | '@');
    let [a, b] = texts.map(|text| text.split(is_break).collect::<Vec<_>>());
    let starts = a.iter().scan(0, |next, word| Some(std::mem::replace(next, *next + word.len() + 1)));
    let words = starts.zip(a.iter().zip(&b).map(|(&a, &b)| [a, b])).filter(|(_, [a, b])| a != b);
    (a.len() == b.len()).then(|| words.collect())
}

fn permuted(pieces: Vec<[&str; 2]>) -> Option<Reason> {
    let [a, b] = [0, 1].map(|side| {
        let mut own: Vec<_> = pieces.iter().map(|pair| pair[side].trim_end_matches([',', '\n', ' '])).collect();
        own.sort_unstable();
        own
    });
    (pieces.len() >= FEWEST_PERMUTED && a == b).then_some(Reason::EntryOrder(Entries::Text))
}

fn temporary_name(texts: [&str; 2]) -> Option<Reason> {
    let [(_, names)] = differing_words(texts)?[..] else { return None };
    let is_object = names[0].ends_with(".o") && !names[0].contains(".ltrans");
    names.iter().all(|name| is_temporary_file(name.as_bytes())).then_some(Reason::TemporaryName { is_object })
}

/// One program in two directories of `PATH`, as where `/bin` is a link to `/usr/bin` on one machine.
fn found_program(texts: [&str; 2]) -> Option<Reason> {
    let [(_, paths)] = differing_words(texts)?[..] else { return None };
    let [a, b] = paths.map(|path| {
        let path = path.trim_start_matches("/usr").trim_start_matches("/local");
        path.strip_prefix("/bin/").or_else(|| path.strip_prefix("/sbin/"))
    });
    (a? == b?).then(|| Reason::FoundProgram(paths.map(str::to_owned)))
}

pub fn generated_name(draft: &Draft, is_rust: bool) -> Reason {
    let own = |(texts @ [name, _], _): ([&str; 2], Place)| match name {
        _ if name.starts_with(".gnu.lto_") => Some(Reason::RandomSeed),
        _ if names_lto_unit(name.as_bytes()) && !is_rust => Some(Reason::LtoUnitNames),
        _ => temporary_name(texts),
    };
    draft.stated_texts().and_then(own).unwrap_or(Reason::GeneratedNames { is_rust })
}

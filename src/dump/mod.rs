//! One file's canonical form, as text for people.
//!
//! The form is a sorted list of entries, each about one named thing. No entry holds an address, an index or an
//! offset into a table, so the order in which the file was written leaves no trace.

mod code;
mod container;
mod debug;
#[cfg(feature = "packages")]
mod package;

use crate::debug::companion;
use crate::image::{self, Image};
use crate::input::{Contents, Input, nature};
use crate::model::{Error, Options, name_matches};
use crate::program::Program;
use crate::util::text::{fingerprint, printable};
use std::path::Path;

/// What to dump. Start from `DumpOptions::default()`.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct DumpOptions {
    /// Only the entries whose name holds one of these, in which `*` stands for anything. Empty means all.
    pub names: Vec<String>,
    /// Whether to leave out debug information.
    pub ignore_debug: bool,
}

/// The canonical form of an object, linked file, archive or universal file. Its wording may change between releases.
pub fn dump(path: impl AsRef<Path>, options: &DumpOptions) -> Result<String, Error> {
    let path = path.as_ref();
    let contents = Contents::open(path).map_err(|source| Error::Read { path: path.into(), source })?;
    if contents.is_empty() {
        return Err(Error::Empty { path: path.into() });
    }
    let mut text = String::new();
    for entry in entries(Input { data: &contents, path: Some(path), map: None }, 0, options) {
        text += if text.is_empty() { "" } else { "\n" };
        entry.lines().for_each(|line| text += &(printable(&line) + "\n"));
    }
    Ok(text)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    sort: Sort,
    name: String,
    body: Vec<String>,
}

/// What an entry is about, in the order of the dump.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Damage,
    Fact,
    Section,
    Symbol,
    Function,
    Data,
    Unit,
    Debug,
    Lines,
    Macro,
    Member,
    File,
}

impl Entry {
    fn new(sort: Sort, name: impl Into<String>, body: impl IntoIterator<Item = String>) -> Self {
        Entry { sort, name: name.into(), body: body.into_iter().collect() }
    }

    fn lines(self) -> impl Iterator<Item = String> {
        let noun = match self.sort {
            Sort::Damage => "damaged",
            Sort::Fact => "fact",
            Sort::Section => "section",
            Sort::Symbol => "symbol",
            Sort::Function => "function",
            Sort::Data => "data",
            Sort::Unit => "unit",
            Sort::Debug => "debug",
            Sort::Lines => "lines",
            Sort::Macro => "macro",
            Sort::Member => "member",
            Sort::File => "file",
        };
        [format!("{noun} {}", self.name)].into_iter().chain(indented(self.body))
    }
}

impl DumpOptions {
    fn wants(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|part| name_matches(&format!("*{part}*"), name))
    }
}

fn indented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

fn entries(input: Input, depth: usize, options: &DumpOptions) -> Vec<Entry> {
    #[cfg(feature = "packages")]
    if depth == 0
        && let Some(entries) = package::entries(input, options)
    {
        return entries;
    }
    let opened = (depth < crate::util::limits::CONTAINER_NESTING).then(|| container::entries(input, depth, options));
    let mut entries = opened.flatten().unwrap_or_else(|| match image::load(input.data) {
        Some(Ok(image)) => of_image(image, input, options),
        Some(Err(trouble)) => vec![Entry::new(Sort::Damage, "headers", [trouble.to_string(), fingerprint(input.data)])],
        None => {
            let name = nature::identify(input.data).map_or("of no known format", |(name, _)| name);
            let name = format!("that is not interpreted: {name}");
            Vec::from_iter(options.names.is_empty().then(|| Entry::new(Sort::File, name, [fingerprint(input.data)])))
        }
    });
    entries.sort();
    entries
}

fn of_image(image: Image, input: Input, options: &DumpOptions) -> Vec<Entry> {
    let store = companion::Store::default();
    // Bound again, so that it may borrow from the store.
    let mut image = image;
    let files = companion::beside(input, &image, &store);
    let mut unread = files.missing.clone();
    let (companions, damaged) = files.attach(&mut image);
    unread.extend(damaged);

    let defaults = Options::default();
    let program = Program::alone(&image, &defaults);
    let mut entries = code::entries(&program, options);
    if !options.ignore_debug {
        entries.extend(debug::entries(&program, &companions, options));
        let reason = || ["this debug file was not found, or cannot be read".to_owned()];
        entries.extend(unread.into_iter().map(|name| Entry::new(Sort::Damage, name, reason())));
    }
    entries
}

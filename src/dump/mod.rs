//! One file's canonical form, as text for people.
//!
//! The form is a sorted list of entries, each about one named thing. No entry holds an address, an index or an
//! offset into a table, so the order in which the file was written leaves no trace.

mod code;
mod container;
mod debug;
#[cfg(feature = "packages")]
mod package;
mod page;

use crate::debug::companion;
use crate::image::{self, Image};
use crate::input::{Budget, Contents, Input, nature};
use crate::model::{Error, Options, name_matches};
use crate::program::Program;
use crate::util::text::{fingerprint, lossy};
use page::Page;
use std::io;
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

/// The canonical form of an object, linked file, archive or package. Its wording may change between releases.
///
/// That of a large file takes gigabytes, which [`DumpOptions::write`] does not hold.
pub fn dump(path: impl AsRef<Path>, options: &DumpOptions) -> Result<String, Error> {
    let mut text = Vec::new();
    options.write(path, &mut text)?;
    Ok(String::from_utf8(text).unwrap_or_else(|error| lossy(error.as_bytes())))
}

impl DumpOptions {
    /// Writes what [`dump`] gives, a piece at a time.
    pub fn write(&self, path: impl AsRef<Path>, writer: impl io::Write) -> Result<(), Error> {
        let path = path.as_ref();
        let contents = Contents::open(path).map_err(|source| Error::Read { path: path.into(), source })?;
        if contents.is_empty() {
            return Err(Error::Empty { path: path.into() });
        }
        let (budget, mut writer) = (Budget::for_size(contents.len()), io::BufWriter::new(writer));
        let scope = Scope {
            names: &self.names,
            ignore_debug: self.ignore_debug,
            shows_damage: true,
            depth: 0,
            budget: &budget,
        };
        let written = write(
            Input { data: &contents, path: Some(path), map: Some(&contents) },
            scope,
            &mut Page::new(&mut writer),
        );
        written.and_then(|()| io::Write::flush(&mut writer)).map_err(|source| Error::Write { source })
    }
}

/// What is wanted of one file, and the containers around it.
#[derive(Clone, Copy)]
struct Scope<'s> {
    names: &'s [String],
    ignore_debug: bool,
    shows_damage: bool,
    depth: usize,
    #[cfg_attr(not(feature = "packages"), expect(dead_code, reason = "only packages are unpacked"))]
    budget: &'s Budget,
}

impl Scope<'_> {
    fn wants(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|part| name_matches(&format!("*{part}*"), name))
    }

    /// All of a member is wanted if its name is.
    fn within(self, member: &str) -> Self {
        Scope { names: if self.wants(member) { &[] } else { self.names }, depth: self.depth + 1, ..self }
    }
}

struct Entry<'e> {
    sort: Sort,
    name: String,
    body: Body<'e>,
}

enum Body<'e> {
    Lines(Vec<String>),
    /// A listing, which is made when it is written.
    Later(Box<dyn Fn() -> Vec<String> + Send + Sync + 'e>),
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
    #[cfg(feature = "packages")]
    Member,
    File,
}

impl Entry<'_> {
    fn new(sort: Sort, name: impl Into<String>, body: impl IntoIterator<Item = String>) -> Self {
        Entry { sort, name: name.into(), body: Body::Lines(body.into_iter().collect()) }
    }
}

impl Sort {
    fn noun(self) -> &'static str {
        match self {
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
            #[cfg(feature = "packages")]
            Sort::Member => "member",
            Sort::File => "file",
        }
    }
}

fn indented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

fn write(input: Input, scope: Scope, page: &mut Page) -> io::Result<()> {
    if scope.depth < crate::util::limits::CONTAINER_NESTING {
        #[cfg(feature = "packages")]
        if let Some(written) = package::write(input, scope, page) {
            return written;
        }
        if let Some(written) = container::write(input, scope, page) {
            return written;
        }
    }
    let entry = match image::load(input.data) {
        Some(Ok(image)) => return of_image(image, input, scope, page),
        Some(Err(trouble)) => scope
            .shows_damage
            .then(|| Entry::new(Sort::Damage, "headers", [trouble.to_string(), fingerprint(input.data)])),
        None => {
            let name = nature::identify(input.data).map_or("of no known format", |(name, _)| name);
            let name = format!("that is not interpreted: {name}");
            scope.names.is_empty().then(|| Entry::new(Sort::File, name, [fingerprint(input.data)]))
        }
    };
    page.entries(Vec::from_iter(entry))
}

fn of_image(image: Image, input: Input, scope: Scope, page: &mut Page) -> io::Result<()> {
    let store = companion::Store::default();
    // Bound again, so that it may borrow from the store.
    let mut image = image;
    let files = companion::beside(input, &image, &store);
    let mut unread = files.missing.clone();
    let (companions, damaged) = files.attach(&mut image);
    unread.extend(damaged);

    let defaults = Options::default();
    let program = Program::alone(&image, &defaults);
    let mut entries = code::entries(&program, &scope);
    if !scope.ignore_debug {
        entries.extend(debug::entries(&program, &companions, &scope));
        let reason = || ["this debug file was not found, or cannot be read".to_owned()];
        entries.extend(unread.into_iter().map(|name| Entry::new(Sort::Damage, name, reason())));
    }
    entries.retain(|entry| scope.shows_damage || entry.sort != Sort::Damage);
    page.entries(entries)
}

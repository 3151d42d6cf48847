//! Packages, images and plain archives, each as entries and what it states of itself.
//!
//! Nothing here writes to a path. What is unpacked goes to memory, or to a temporary file that has no name.

mod build_ids;
mod conda;
mod cpio;
mod deb;
mod directory;
pub mod firmware;
mod jar;
mod json;
mod lists;
mod oci;
mod rpm;
mod sparse;
mod store;
pub mod stream;
mod tar;
mod zip;

pub use deb::CONTROL;
pub use oci::LAYOUT;
pub use store::Store;

use crate::input::{Contents, nature};
use crate::model::difference::Clock;
use crate::model::{Class, Kind};
use crate::util::limits::LISTED_ITEM;
use crate::util::text::{fingerprint, lossy};
use std::io;
use std::path::PathBuf;

/// What the system maps when one header is read.
const READ_AROUND: usize = 64 << 10;

#[derive(Clone, PartialEq, Eq)]
pub enum Body<'a> {
    File(&'a [u8]),
    /// A file of a directory that a package is compared with.
    OnDisk(PathBuf),
    Link(String),
    Directory,
    Special(String),
}

#[derive(Clone)]
pub struct Entry<'a> {
    pub path: String,
    pub body: Body<'a>,
    pub mode: Option<u32>,
    pub time: Option<String>,
    /// Its owner, extended attributes and whatever else an installer applies.
    pub attributes: Option<String>,
    /// The first, by name, of the paths that share its file.
    pub linked_to: Option<String>,
    /// The length of what the path has before it to name its layer.
    pub layer: usize,
    /// Its path with `*` for the build id, if it is named after its own.
    pub id_pattern: Option<String>,
    /// Its build id leads a debugger to it, by its own path or by a link.
    pub is_filed_by_id: bool,
}

/// Something that a package's headers or lists state.
#[derive(Clone)]
pub struct Statement {
    /// The class of a difference in it.
    pub class: Class,
    pub kind: Kind,
    pub subject: String,
    pub value: String,
    /// Whose clock a time comes from.
    pub clock: Option<Clock>,
}

impl Statement {
    fn new(class: Class, kind: Kind, subject: impl Into<String>, value: impl Into<String>) -> Self {
        Statement {
            class,
            kind,
            subject: subject.into(),
            value: value.into(),
            clock: (kind == Kind::Timestamp).then_some(Clock::Package),
        }
    }
}

pub struct Package<'a> {
    pub entries: Vec<Entry<'a>>,
    /// What its headers state, and then what its lists do.
    pub statements: Vec<Statement>,
    /// How many of the statements come from headers, which a directory does not have.
    pub in_headers: usize,
    /// The paths of the files that became statements.
    pub lists: Vec<String>,
    /// Owners and modes take effect as they are recorded.
    pub installs: bool,
    pub is_image: bool,
    /// Programs look its entries up in place, by their exact names, those of directories too.
    pub is_zip: bool,
    has_cpio_trailer: bool,
    /// Why the entries may not be all of them.
    pub damage: Option<String>,
    pub store: &'a Store<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Tar,
    Zip,
    Cpio,
    Deb,
    Rpm,
}

impl Format {
    pub fn of(data: &[u8]) -> Option<Self> {
        Some(match data {
            _ if data.starts_with(b"!<arch>\ndebian-binary") => Format::Deb,
            [0xed, 0xab, 0xee, 0xdb, ..] => Format::Rpm,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Format::Zip,
            _ if tar::is_tar(data) => Format::Tar,
            _ if cpio::is_cpio(data) => Format::Cpio,
            _ if nature::identify(data).is_none()
                && stream::Compressor::of(data).is_none()
                && zip::ends_with_zip(data) =>
            {
                Format::Zip
            }
            _ => return None,
        })
    }
}

fn damaged(why: impl ToString) -> io::Error {
    io::Error::other(why.to_string())
}

impl<'a> Entry<'a> {
    /// `./usr/bin/` and `usr/bin` are one path, and `/usr/bin` is another.
    pub fn new(path: &[u8], body: Body<'a>) -> Self {
        let mut path = crate::util::text::file_name(path);
        path = path.trim_start_matches("./").trim_end_matches('/').to_owned();
        if path.is_empty() {
            path.push('.');
        }
        Entry {
            path,
            body,
            mode: None,
            time: None,
            attributes: None,
            linked_to: None,
            layer: 0,
            id_pattern: None,
            is_filed_by_id: false,
        }
    }

    pub fn installed_path(&self) -> &str {
        &self.path[self.layer..]
    }

    pub fn data(&self) -> Option<&'a [u8]> {
        if let Body::File(data) = self.body { Some(data) } else { None }
    }

    pub fn noun(&self) -> &str {
        match &self.body {
            Body::File(_) | Body::OnDisk(_) => "file",
            Body::Link(_) => "link",
            Body::Directory => "directory",
            Body::Special(noun) => noun,
        }
    }

    pub fn has_debug_suffix(&self) -> bool {
        [".debug", ".dbg"].iter().any(|it| self.path.ends_with(it))
    }

    pub fn is_file(&self) -> bool {
        matches!(self.body, Body::File(_) | Body::OnDisk(_))
    }

    /// Looks at a file's bytes, wherever they lie.
    pub fn read<T>(&self, look: impl FnOnce(&[u8]) -> T) -> Option<T> {
        match &self.body {
            Body::OnDisk(path) => Contents::open_regular(path).ok().map(|contents| look(&contents)),
            _ => self.data().map(look),
        }
    }

    fn add_attribute(&mut self, text: impl AsRef<str>) {
        let attributes = self.attributes.get_or_insert_default();
        *attributes += if attributes.is_empty() { "" } else { ", " };
        *attributes += text.as_ref();
    }
}

impl<'a> Package<'a> {
    fn new(store: &'a Store) -> Self {
        let (entries, statements, lists) = Default::default();
        Package {
            entries,
            statements,
            in_headers: 0,
            lists,
            installs: false,
            is_image: false,
            is_zip: false,
            has_cpio_trailer: false,
            damage: None,
            store,
        }
    }

    pub fn open(format: Format, data: &'a [u8], store: &'a Store) -> Self {
        let mut package = Package::new(store);
        package.state(Class::Equivalent, Kind::Encoding, "format", format!("{format:?}").to_lowercase());
        let read = match format {
            Format::Tar => package.read_tar(data, ""),
            Format::Zip => package.read_zip(data).and_then(|()| package.read_conda()),
            Format::Cpio => package.read_initramfs(data),
            Format::Deb => package.read_deb(data),
            Format::Rpm => package.read_rpm(data),
        };
        package.in_headers = package.statements.len();
        package.damage = read.and_then(|()| package.read_lists()).err().map(|why| match package.entries.last() {
            Some(last) => format!("{why}, after {}", last.path),
            None => why.to_string(),
        });
        package
    }

    /// Reads the files that describe the others.
    fn read_lists(&mut self) -> io::Result<()> {
        self.read_image()?;
        self.check_record()?;
        self.check_conda_lists()?;
        self.check_manifest()?;
        self.check_md5sums()?;
        let ids = self.follow_build_ids();
        self.read_control(&ids)
    }

    fn state(&mut self, class: Class, kind: Kind, subject: impl Into<String>, value: impl Into<String>) {
        self.add_statement(Statement::new(class, kind, subject, value));
    }

    /// One past the budget is dropped, since the whole comparison is then refused.
    fn add_statement(&mut self, statement: Statement) {
        if self.store.budget.hold(LISTED_ITEM + statement.subject.len() + statement.value.len()).is_ok() {
            self.statements.push(statement);
        }
    }

    fn add(&mut self, entry: Entry<'a>) -> io::Result<()> {
        let target = if let Body::Link(text) | Body::Special(text) = &entry.body { text.len() } else { 0 };
        self.store
            .budget
            .hold(LISTED_ITEM + entry.path.len() + target + entry.attributes.as_ref().map_or(0, String::len))?;
        // Each directory above it is looked up.
        self.store.budget.spend(entry.path.len() as u64 * entry.path.matches('/').count() as u64)?;
        self.entries.push(entry);
        Ok(())
    }

    /// Takes so many bytes, and moves past their padding.
    fn padded(&mut self, data: &mut &'a [u8], size: u64, alignment: usize) -> Option<&'a [u8]> {
        let taken = data.split_off(..size.try_into().ok()?)?;
        self.stray(data.split_off(..(taken.len().wrapping_neg() % alignment).min(data.len()))?);
        self.store.has_read(taken.len().clamp(512, READ_AROUND));
        Some(taken)
    }

    /// Notes bytes that belong to no entry and no header. Zeros are padding.
    fn stray(&mut self, bytes: &[u8]) {
        if bytes.iter().any(|&byte| byte != 0) {
            self.state(Class::Unknown, Kind::File, "bytes outside the archive's structure", fingerprint(bytes));
        }
    }

    fn load(&self, entry: &Entry<'a>) -> io::Result<&'a [u8]> {
        match &entry.body {
            Body::OnDisk(path) => Ok(self.store.keep(Contents::open_regular(path)?)),
            _ => Ok(entry.data().unwrap_or_default()),
        }
    }

    /// The position of the file with this path, if there is exactly one.
    fn position(&self, path: &str) -> Option<usize> {
        let mut found = self.entries.iter().enumerate().filter(|(_, entry)| entry.path == path);
        let (Some((at, entry)), None) = (found.next(), found.next()) else { return None };
        entry.is_file().then_some(at)
    }

    fn take(&mut self, path: &str) -> io::Result<Option<&'a [u8]>> {
        let taken = self.position(path).map(|at| self.entries.remove(at));
        taken.map(|entry| self.load(&entry)).transpose()
    }

    /// Reads a tar archive that may be compressed, and puts its entries under a prefix.
    fn read_inner_tar(&mut self, name: &str, data: &'a [u8], prefix: &str) -> io::Result<&'a [u8]> {
        let within = |why| damaged(format!("{name}: {why}"));
        let unpacked = stream::unpack(data, self.store).map_err(within)?;
        for statement in unpacked.statements {
            self.add_statement(Statement { subject: format!("{} of {name}", statement.subject), ..statement });
        }
        self.read_tar(unpacked.input.data, prefix).map_err(within).map(|()| unpacked.input.data)
    }

    /// Marks the entries that share one file. Each has the data, whichever of them came first.
    fn link(&mut self, group: &[usize]) -> io::Result<()> {
        let first = group.iter().map(|&at| &self.entries[at].path).min().cloned().unwrap_or_default();
        let mut stored = group.iter().filter_map(|&at| self.entries[at].data()).filter(|data| !data.is_empty());
        let data = stored.next().unwrap_or_default();
        // Readers differ in which of two versions they keep.
        if !stored.all(|other| other == data) {
            return Err(damaged(format!("the links to {first} have different contents")));
        }
        for &at in group.iter().filter(|_| group.len() > 1) {
            self.store.budget.hold(first.len())?;
            self.store.budget.spend(data.len() as u64)?;
            self.entries[at].linked_to = Some(first.clone());
            if let Body::File(own) = &mut self.entries[at].body {
                *own = data;
            }
        }
        Ok(())
    }
}

fn link(target: &[u8]) -> Body<'static> {
    Body::Link(target.escape_ascii().to_string())
}

fn text(bytes: &[u8]) -> String {
    if crate::util::text::is_text(bytes) { lossy(bytes) } else { fingerprint(bytes) }
}

//! Packages, images and plain archives, each as entries and what it states of itself.
//!
//! Nothing here writes to a path. What is unpacked goes to memory, or to a temporary file that has no name.

mod conda;
mod cpio;
mod deb;
mod json;
mod lists;
mod oci;
mod rpm;
pub mod stream;
mod tar;
mod zip;

use crate::input::{Budget, Contents};
use crate::model::{Class, Kind};
use crate::util::limits::PACKAGE_ENTRIES;
use crate::util::text::{fingerprint, lossy};
use std::io;
use std::path::PathBuf;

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
}

/// Something that a package's headers or lists state.
pub struct Statement {
    /// The class of a difference in it.
    pub class: Class,
    pub kind: Kind,
    pub subject: String,
    pub value: String,
}

#[derive(Default)]
pub struct Package<'a> {
    pub entries: Vec<Entry<'a>>,
    pub statements: Vec<Statement>,
    /// Owners and modes take effect as they are recorded.
    pub installs: bool,
    /// Why the entries may not be all of them.
    pub damage: Option<String>,
}

/// Keeps what was unpacked for as long as entries point into it.
pub struct Store<'b> {
    held: elsa::FrozenVec<Box<Contents>>,
    budget: &'b Budget,
}

impl<'b> Store<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        Store { held: Default::default(), budget }
    }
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
        let mut path: String =
            path.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect();
        path = path.trim_start_matches("./").trim_end_matches('/').to_owned();
        if path.is_empty() {
            path.push('.');
        }
        Entry { path, body, mode: None, time: None, attributes: None, linked_to: None, layer: 0 }
    }

    pub fn installed_path(&self) -> &str {
        &self.path[self.layer..]
    }

    pub fn data(&self) -> Option<&'a [u8]> {
        if let Body::File(data) = self.body { Some(data) } else { None }
    }

    fn add_attribute(&mut self, text: impl AsRef<str>) {
        let attributes = self.attributes.get_or_insert_default();
        *attributes += if attributes.is_empty() { "" } else { ", " };
        *attributes += text.as_ref();
    }
}

impl<'a> Package<'a> {
    pub fn open(format: Format, data: &'a [u8], store: &'a Store) -> Self {
        let mut package = Package::default();
        package.state(Class::Equivalent, Kind::Encoding, "format", format!("{format:?}").to_lowercase());
        let read = match format {
            Format::Tar => package.read_tar(data, "").and_then(|()| package.read_image(store)),
            Format::Zip => package.read_zip(data, store).and_then(|()| package.read_conda(store)),
            Format::Cpio => package.read_initramfs(data, store),
            Format::Deb => package.read_deb(data, store),
            Format::Rpm => package.read_rpm(data, store),
        };
        if read.is_ok() {
            package.check_record();
            package.check_conda_lists();
        }
        package.damage = read.err().map(|why| match package.entries.last() {
            Some(last) => format!("{why}, after {}", last.path),
            None => why.to_string(),
        });
        package
    }

    fn state(&mut self, class: Class, kind: Kind, subject: impl Into<String>, value: impl Into<String>) {
        self.statements.push(Statement { class, kind, subject: subject.into(), value: value.into() });
    }

    fn add(&mut self, entry: Entry<'a>) -> io::Result<()> {
        if self.entries.len() == PACKAGE_ENTRIES {
            return Err(damaged(format!("it has more than the limit of {PACKAGE_ENTRIES} entries")));
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Notes bytes that belong to no entry and no header. Zeros are padding.
    fn stray(&mut self, bytes: &[u8]) {
        if bytes.iter().any(|&byte| byte != 0) {
            self.state(Class::Unknown, Kind::File, "bytes outside the archive's structure", fingerprint(bytes));
        }
    }

    /// Takes out the file with this path, if there is exactly one.
    fn take(&mut self, path: &str) -> Option<&'a [u8]> {
        let mut found = self.entries.iter().enumerate().filter(|(_, entry)| entry.path == path);
        let (Some((at, entry)), None) = (found.next(), found.next()) else { return None };
        let data = entry.data()?;
        self.entries.remove(at);
        Some(data)
    }

    /// Reads a tar archive that may be compressed, and puts its entries under a prefix.
    fn read_inner_tar(&mut self, name: &str, data: &'a [u8], prefix: &str, store: &'a Store) -> io::Result<&'a [u8]> {
        let unpacked = stream::unpack(data, store).map_err(|why| damaged(format!("{name}: {why}")))?;
        for statement in unpacked.statements {
            self.statements.push(Statement { subject: format!("{} of {name}", statement.subject), ..statement });
        }
        self.read_tar(unpacked.data, prefix).map(|()| unpacked.data)
    }

    /// Marks the entries that share one file. Each has the data, whichever of them came first.
    fn link(&mut self, group: &[usize]) {
        let first = group.iter().map(|&at| &self.entries[at].path).min().cloned();
        let data = group.iter().filter_map(|&at| self.entries[at].data()).max_by_key(|data| data.len());
        for &at in group.iter().filter(|_| group.len() > 1) {
            self.entries[at].linked_to.clone_from(&first);
            self.entries[at].body = Body::File(data.unwrap_or_default());
        }
    }
}

fn link(target: &[u8]) -> Body<'static> {
    Body::Link(target.escape_ascii().to_string())
}

fn text(bytes: &[u8]) -> String {
    if crate::util::text::is_text(bytes) { lossy(bytes) } else { fingerprint(bytes) }
}

/// Whether a file is one that a package's reader turns into statements.
pub fn is_list(path: &str) -> bool {
    path.strip_suffix(".dist-info/RECORD").is_some_and(|stem| !stem.contains('/'))
        || ["info/index.json", "info/paths.json"].contains(&path)
}

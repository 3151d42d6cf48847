//! The entries of a directory tree. Links are never followed.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

/// The bits of a mode that decide whether a file runs, and as whom: setuid, setgid, sticky and executable.
pub const ACTING_BITS: u32 = 0o7100;

#[derive(PartialEq, Eq)]
pub enum Entry {
    File {
        mode: u32,
    },
    Link(PathBuf),
    Directory {
        empty: bool,
        mode: u32,
    },
    /// A FIFO, socket or device, which is never opened.
    Special(String),
    Unreadable(String),
}

impl Entry {
    pub fn noun(&self) -> &str {
        match self {
            Entry::File { .. } => "file",
            Entry::Link(_) => "link",
            Entry::Directory { .. } => "directory",
            Entry::Special(noun) => noun,
            Entry::Unreadable(_) => "entry",
        }
    }
}

/// Everything below `root` that is not `excluded`, by relative path.
pub fn walk(root: &Path, excluded: impl Fn(&Path) -> bool) -> io::Result<BTreeMap<PathBuf, Entry>> {
    std::fs::read_dir(root)?;
    let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let mut entries = BTreeMap::new();
    let walk = walkdir::WalkDir::new(root).min_depth(1).into_iter();
    for found in walk.filter_entry(|found| !excluded(&relative(found.path()))) {
        let (path, entry) = match found {
            Ok(found) => (relative(found.path()), inspect(found.path())),
            Err(error) => match error.path().map(relative) {
                Some(path) => (path, Err(error.into_io_error().unwrap_or_else(|| io::Error::other("a loop")))),
                None => return Err(error.into()),
            },
        };
        entries.insert(path, entry.unwrap_or_else(|error| Entry::Unreadable(error.to_string())));
    }
    Ok(entries)
}

fn inspect(path: &Path) -> io::Result<Entry> {
    let metadata = path.symlink_metadata()?;
    Ok(if metadata.is_symlink() {
        Entry::Link(path.read_link()?)
    } else if metadata.is_dir() {
        Entry::Directory { empty: path.read_dir()?.next().is_none(), mode: mode(&metadata) }
    } else {
        leaf(&metadata)
    })
}

#[cfg(unix)]
fn leaf(metadata: &Metadata) -> Entry {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    match metadata.file_type() {
        kind if kind.is_file() => Entry::File { mode: mode(metadata) },
        kind if kind.is_fifo() => Entry::Special("FIFO".into()),
        kind if kind.is_socket() => Entry::Special("socket".into()),
        kind if kind.is_block_device() => Entry::Special(format!("block device {:#x}", metadata.rdev())),
        _ => Entry::Special(format!("character device {:#x}", metadata.rdev())),
    }
}

#[cfg(not(unix))]
fn leaf(metadata: &Metadata) -> Entry {
    Entry::File { mode: mode(metadata) }
}

#[cfg(unix)]
fn mode(metadata: &Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o7777
}

#[cfg(not(unix))]
fn mode(_: &Metadata) -> u32 {
    0o644
}

/// A relative path as reports spell it: with `/` on every system, and `\xff` for a byte that is no text.
pub fn spelled(path: &Path) -> String {
    path.iter().map(|name| crate::util::text::file_name(name.as_encoded_bytes())).collect::<Vec<_>>().join("/")
}

//! Copying, moving and matching what is at a path, be it a file or a directory. Links are never followed.

use super::At;
use crate::Outcome;
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What is at the path itself, if anything.
pub fn metadata(path: &Path) -> Outcome<Option<Metadata>> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some).at("read", path),
    }
}

/// The root and everything below it, as relative paths, parents first.
pub fn entries(root: &Path) -> Outcome<Vec<(PathBuf, Metadata)>> {
    let entry = |entry: Result<walkdir::DirEntry, walkdir::Error>| -> io::Result<_> {
        let entry = entry?;
        let relative = entry.path().strip_prefix(root).expect("the walk stays below its root");
        Ok((relative.to_owned(), entry.path().symlink_metadata()?))
    };
    let walk = WalkDir::new(root).follow_root_links(false).sort_by_file_name();
    walk.into_iter().map(entry).collect::<Result<_, _>>().at("read", root)
}

pub fn children(directory: &Path) -> Outcome<Vec<PathBuf>> {
    let listed = fs::read_dir(directory).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    listed.at("read", directory)
}

pub fn remove(path: &Path) -> Outcome<()> {
    match metadata(path)? {
        None => Ok(()),
        Some(found) if found.is_dir() => fs::remove_dir_all(path).at("remove", path),
        Some(_) => fs::remove_file(path).at("remove", path),
    }
}

/// Moves an entry into a directory, under its own name.
pub fn move_into(from: &Path, directory: &Path) -> Outcome<()> {
    let to = directory.join(from.file_name().expect("an entry has a name"));
    match fs::rename(from, &to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => copy(from, &to).and_then(|()| remove(from)),
        moved => moved.at("move", from),
    }
}

/// Copies with permissions and times, making the parents of `to`.
pub fn copy(from: &Path, to: &Path) -> Outcome<()> {
    let parent = to.parent().expect("a copy lies in a directory");
    fs::create_dir_all(parent).at("create", parent)?;
    let entries = entries(from)?;
    for (relative, metadata) in &entries {
        let (from, to) = (below(from, relative), below(to, relative));
        let copied = match metadata.file_type() {
            kind if kind.is_dir() => fs::create_dir_all(&to),
            kind if kind.is_file() => File::create(&to).and_then(|mut copy| {
                copy.set_permissions(metadata.permissions())?;
                io::copy(&mut File::open(&from)?, &mut copy)?;
                copy.set_modified(metadata.modified()?)
            }),
            #[cfg(unix)]
            kind if kind.is_symlink() => fs::read_link(&from).and_then(|target| std::os::unix::fs::symlink(target, to)),
            _ => Err(io::Error::other("it is neither a file nor a directory")),
        };
        copied.at("copy", &from)?;
    }
    // Last, since a directory may be read-only.
    for (relative, metadata) in entries.iter().rev().filter(|(_, metadata)| metadata.is_dir()) {
        fs::set_permissions(below(to, relative), metadata.permissions()).at("copy", from)?;
    }
    Ok(())
}

/// Whether both hold the same names, permissions, link targets and bytes.
pub fn same(a: &Path, b: &Path) -> Outcome<bool> {
    let (of_a, of_b) = (entries(a)?, entries(b)?);
    let outline = |(relative, metadata): &(PathBuf, Metadata)| {
        (relative.clone(), metadata.file_type(), metadata.permissions(), metadata.is_file().then_some(metadata.len()))
    };
    if !of_a.iter().map(outline).eq(of_b.iter().map(outline)) {
        return Ok(false);
    }
    for (relative, metadata) in of_a {
        let (a, b) = (below(a, &relative), below(b, &relative));
        let differs = match metadata.file_type() {
            kind if kind.is_file() => !same_bytes(&a, &b).at("read", &a)?,
            kind if kind.is_symlink() => a.read_link().at("read", &a)? != b.read_link().at("read", &b)?,
            _ => false,
        };
        if differs {
            return Ok(false);
        }
    }
    Ok(true)
}

fn same_bytes(a: &Path, b: &Path) -> io::Result<bool> {
    let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
    let (mut a, mut b) = (open(a)?, open(b)?);
    loop {
        let (of_a, of_b) = (a.fill_buf()?, b.fill_buf()?);
        let length = of_a.len().min(of_b.len());
        if length == 0 || of_a[..length] != of_b[..length] {
            return Ok(of_a.is_empty() && of_b.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}

/// Unlike `join`, adds no slash to a root that is a file.
fn below(root: &Path, relative: &Path) -> PathBuf {
    root.components().chain(relative.components()).collect()
}

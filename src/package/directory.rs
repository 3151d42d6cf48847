//! A directory that stands for a package: one that was unpacked, or an image's layout.

use super::{Body, Entry, Package, Store, link};
use crate::input::tree::{self, Entry as Found};
use std::io;
use std::path::Path;

impl<'a> Package<'a> {
    pub fn of_directory(root: &Path, excluded: impl Fn(&Path) -> bool, store: &'a Store) -> io::Result<Self> {
        let mut package = Package::new(store);
        for (path, found) in tree::walk(root, excluded)? {
            let (body, mode) = match found {
                Found::File { mode } => (Body::OnDisk(root.join(&path)), Some(mode)),
                Found::Link(target) => (link(target.as_os_str().as_encoded_bytes()), None),
                Found::Directory { mode, .. } => (Body::Directory, Some(mode)),
                Found::Special(noun) => (Body::Special(noun), None),
                Found::Unreadable(why) => {
                    package.damage.get_or_insert(format!("{}: {why}", tree::spelled(&path)));
                    continue;
                }
            };
            package.entries.push(Entry { mode, ..Entry::new(tree::spelled(&path).as_bytes(), body) });
        }
        let read = package.read_lists();
        package.damage = package.damage.take().or(read.err().map(|why| why.to_string()));
        Ok(package)
    }
}

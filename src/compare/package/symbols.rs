//! Packages of debug information: those given as debug directories, and those that lie beside their package.

use crate::image;
use crate::input::{Budget, Contents, Input};
use crate::model::Options;
use crate::package::{Format, Package, Store, stream};
use crate::util::sequence::both;
use crate::util::text::hex;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Symbols {
    /// They name the unpacked debug files among their directories.
    pub options: Options,
    _folders: [TempDir; 2],
}

/// `vm-dbgsym_1.0_amd64.deb` for `vm_1.0_amd64.deb`, and `vm-debuginfo-1.0-1.x86_64.rpm` for `vm-1.0-1.x86_64.rpm`.
fn beside(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let names = match name.rsplit_once('.')? {
        (stem, "deb") => {
            let (package, rest) = stem.split_at(stem.find('_').unwrap_or(stem.len()));
            ["deb", "ddeb"].map(|ending| format!("{package}-dbgsym{rest}.{ending}")).to_vec()
        }
        (_, "rpm") => {
            let (package, rest) = name.split_at(name.rmatch_indices('-').nth(1)?.0);
            vec![format!("{package}-debuginfo{rest}")]
        }
        _ => return None,
    };
    names.into_iter().map(|name| path.with_file_name(name)).find(|path| path.is_file())
}

/// Each file gets the name of its own build id, so no path of the package is written.
fn unpack(package: &Path, folder: &Path, budget: &Budget) -> Option<()> {
    let (contents, store) = (Contents::open_regular(package).ok()?, Store::new(budget));
    budget.allow_for(contents.len());
    let data = stream::unpack(&contents, &store).ok()?.data;
    for data in Package::open(Format::of(data)?, data, &store).entries.iter().filter_map(|entry| entry.data()) {
        let loaded = image::load(data).and_then(Result::ok);
        if let Some([first, rest @ ..]) = loaded.and_then(|image| image.links.id).filter(|id| id.len() <= 64) {
            let folder = folder.join(".build-id").join(hex(&[*first]));
            std::fs::create_dir_all(&folder).ok()?;
            std::fs::write(folder.join(hex(rest) + ".debug"), data).ok()?;
        }
    }
    Some(())
}

/// A file that cannot be unpacked is named in the report like any other that was not found.
pub fn gather(inputs: [Input; 2], budget: &Budget, options: &Options) -> Option<Symbols> {
    let packages = both(|side| {
        let given = [&options.debug_dirs_a, &options.debug_dirs_b][side].iter().filter(|path| path.is_file()).cloned();
        given.chain(inputs[side].path.and_then(beside)).collect::<Vec<_>>()
    });
    if packages.iter().all(Vec::is_empty) {
        return None;
    }
    let (folders, mut options) = ([TempDir::new().ok()?, TempDir::new().ok()?], options.clone());
    for (at, directories) in [&mut options.debug_dirs_a, &mut options.debug_dirs_b].into_iter().enumerate() {
        directories.retain(|path| !path.is_file());
        directories.push(folders[at].path().to_owned());
        for package in &packages[at] {
            unpack(package, folders[at].path(), budget);
        }
    }
    Some(Symbols { options, _folders: folders })
}

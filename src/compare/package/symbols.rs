//! Debug files that lie in packages: in those given as debug directories, beside their own, or within it.

use crate::input::{Budget, Contents, Input};
use crate::model::Options;
use crate::package::{Entry, Package, Store};
use crate::util::Side;
use crate::util::paths::base_name;
use crate::util::sequence::{both, both_in_parallel};
use crate::util::text::hex;
use object::Object;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A file that cannot be unpacked is named in the report like any other that was not found.
pub struct Symbols {
    /// They name the unpacked debug files among their directories.
    pub options: Options,
    _folders: [TempDir; 2],
}

impl Symbols {
    fn new(options: &Options, fill: impl Fn(Side, &Path) + Sync) -> Option<Self> {
        let (folders, mut options) = ([TempDir::new().ok()?, TempDir::new().ok()?], options.clone());
        both_in_parallel(|side| fill(side, folders[side].path()));
        options.debug_dirs_a.push(folders[0].path().to_owned());
        options.debug_dirs_b.push(folders[1].path().to_owned());
        Some(Symbols { options, _folders: folders })
    }

    fn of_packages(packages: [Vec<PathBuf>; 2], options: &Options) -> Option<Self> {
        packages.iter().any(|paths| !paths.is_empty()).then_some(())?;
        Symbols::new(options, |side, folder| packages[side].iter().for_each(|path| _ = unpack(path, folder)))
    }

    pub fn given(options: &Options) -> Option<Self> {
        let directories = [&options.debug_dirs_a, &options.debug_dirs_b];
        Symbols::of_packages(
            directories.map(|paths| paths.iter().filter(|path| path.is_file()).cloned().collect()),
            options,
        )
    }

    pub(super) fn beside(inputs: [Input; 2], options: &Options) -> Option<Self> {
        Symbols::of_packages(inputs.map(|input| Vec::from_iter(input.path.and_then(debug_package))), options)
    }

    pub(super) fn within(packages: &[Package; 2], options: &Options) -> Option<Self> {
        let entries = packages.iter().flat_map(|it| &it.entries);
        let alternates: foldhash::HashSet<_> = entries.filter_map(|it| it.read(alternate_name)?).collect();
        // Those under `.build-id` belong to the programs of another package.
        let is_debug = |entry: &&Entry| {
            entry.id_pattern.is_none()
                && (entry.has_debug_suffix() || alternates.contains(base_name(entry.path.as_bytes())))
        };
        let files = both(|side| packages[side].entries.iter().filter(is_debug).collect::<Vec<_>>());
        files.iter().any(|files| !files.is_empty()).then_some(())?;
        Symbols::new(options, |side, folder| {
            files[side].iter().for_each(|entry| _ = entry.read(|data| write(data, folder)))
        })
    }
}

/// dwz's alternate file may have any name.
fn alternate_name(data: &[u8]) -> Option<Vec<u8>> {
    Some(base_name(object::File::parse(data).ok()?.gnu_debugaltlink().ok()??.0).to_vec())
}

/// `vm-dbgsym_1.0_amd64.deb` for `vm_1.0_amd64.deb`, and `vm-debuginfo-1.0-1.x86_64.rpm` for `vm-1.0-1.x86_64.rpm`.
fn debug_package(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let names = match name.rsplit_once('.')? {
        (stem, "deb") => {
            let (package, rest) = stem.split_at(stem.find('_').unwrap_or(stem.len()));
            ["dbgsym{}.deb", "dbgsym{}.ddeb", "dbg{}.deb"]
                .map(|form| format!("{package}-{}", form.replace("{}", rest)))
                .to_vec()
        }
        (stem, "rpm") => {
            let (package, rest) = stem.split_at(stem.rmatch_indices('-').nth(1).map_or(stem.len(), |it| it.0));
            vec![format!("{package}-debuginfo{rest}.rpm")]
        }
        _ => return None,
    };
    names.into_iter().map(|name| path.with_file_name(name)).find(|path| path.is_file())
}

fn unpack(path: &Path, folder: &Path) -> Option<()> {
    let contents = Contents::open_regular(path).ok()?;
    let budget = Budget::for_size(contents.len());
    let store = Store::new(&budget, [&contents]);
    let opened = super::Opened::new(Input { data: &contents, path: None, map: None }, &store).ok()?;
    for data in opened.package(&store)?.entries.iter().filter_map(Entry::data) {
        write(data, folder);
        store.has_read(data.len());
    }
    Some(())
}

/// The file gets the name of its own build id, so no path of a package is written.
fn write(data: &[u8], folder: &Path) -> Option<()> {
    let (first, rest) = object::File::parse(data).ok()?.build_id().ok()??.split_first().filter(|id| id.1.len() < 64)?;
    let folder = folder.join(".build-id").join(hex(&[*first]));
    std::fs::create_dir_all(&folder).ok()?;
    std::fs::write(folder.join(hex(rest) + ".debug"), data).ok()
}

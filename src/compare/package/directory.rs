//! A package against a directory, and two directories that are images.

use super::selection::Selection;
use super::{Opened, both_packages, unreadable};
use crate::compare::{Nesting, tree};
use crate::input::{Budget, Contents, Input};
use crate::model::difference::InPackage;
use crate::model::{Class, Draft, Error, Kind, Options, Report};
use crate::package::{CONTROL, LAYOUT, Package, Store};
use crate::util::Side;
use std::path::Path;

fn names(paths: [&Path; 2]) -> Vec<&Path> {
    paths.into_iter().filter_map(Path::file_name).map(Path::new).collect()
}

fn open<'a>(root: &Path, excluded: impl Fn(&Path) -> bool, store: &'a Store) -> Result<Package<'a>, Error> {
    Package::of_directory(root, excluded, store).map_err(|source| Error::Read { path: root.into(), source })
}

/// The size of the files in a directory.
fn size(root: &Path) -> usize {
    let files = walkdir::WalkDir::new(root).into_iter().filter_map(|found| found.ok()?.metadata().ok());
    files.fold(0, |sum, file| sum.saturating_add(file.len() as usize))
}

/// Gives `None` unless both are OCI layouts. Whoever picks some of their files gets those.
pub fn layouts(roots: [&Path; 2], options: &Options) -> Result<Option<Report>, Error> {
    let is_layout = |root: &&Path| [LAYOUT, "index.json"].iter().all(|name| root.join(name).is_file());
    if !roots.iter().all(is_layout) || options.include.iter().any(|pattern| tree::parts(pattern).is_none()) {
        return Ok(None);
    }
    let budget = Budget::for_size(size(roots[0]).saturating_add(size(roots[1])));
    let store = Store::new(&budget, None);
    let (a, b) = rayon::join(
        || open(roots[0], |it| options.excludes(it), &store),
        || open(roots[1], |it| options.excludes(it), &store),
    );
    // Every other file that became a statement is named after its digest.
    let differs = |name: &&str| {
        let [a, b] = roots.map(|root| Contents::open_regular(&root.join(name)).ok());
        a.as_deref() != b.as_deref()
    };
    let differ = [LAYOUT, "index.json", "manifest.json", "repositories"].iter().any(differs);
    let (nesting, selection) =
        (Nesting::outermost(&budget, &[]), Selection::new(&names(roots), options.shard, options));
    let mut report = nesting.within_budget(both_packages([a?, b?], differ, &selection, nesting, options));
    report.notes.extend(tree::left_out(options));
    Ok(Some(report))
}

/// Gives `None` unless the file on this side is a package. What only its headers can state is left out, with a note.
pub fn against_directory(
    file: Input,
    paths: [&Path; 2],
    side: Side,
    options: &Options,
) -> Result<Option<Report>, Error> {
    let budget = Budget::for_size(size(paths[side.other()]).saturating_add(file.data.len()));
    let (store, nesting) = (Store::new(&budget, file.map), Nesting::outermost(&budget, &[]));
    let mut package = match Opened::new(file, &store).map(|opened| opened.package(&store)) {
        Ok(Some(package)) => package,
        Ok(None) => return Ok(None),
        Err(why) => return Ok(Some(nesting.within_budget(Report::from_iter([unreadable(side, why)])))),
    };
    let mut directory = open(paths[side.other()], |_| false, &store)?;
    package.statements.drain(..package.in_headers);
    // `dpkg-deb --extract` leaves the control files out, and `--raw-extract` does not.
    if package.installs && !directory.entries.iter().any(|entry| entry.path.starts_with(CONTROL)) {
        package.entries.retain(|entry| !entry.path.starts_with(CONTROL));
        package.statements.retain(|statement| !statement.subject.starts_with(CONTROL));
    }
    for own in [&mut package, &mut directory].into_iter().filter(|own| !own.is_image) {
        own.entries.retain(|entry| entry.path != "." && entry.path.strip_prefix(CONTROL) != Some("."));
        own.entries.sort_by(|a, b| a.path.cmp(&b.path));
        own.entries.iter_mut().for_each(|entry| entry.linked_to = None);
        own.installs = false;
    }
    let packages = if side == Side::A { [package, directory] } else { [directory, package] };
    let selection = Selection::new(&names(paths), options.shard, options);
    let mut report = nesting.within_budget(both_packages(packages, false, &selection, nesting, options));
    if selection.has_structure() {
        report.findings.push(Draft::new(Class::Equivalent, Kind::Encoding, "package", InPackage::Unpacked).into());
    }
    report
        .notes
        .push("a directory has no headers, scripts or owners, so those of the package were not compared".into());
    Ok(Some(report))
}

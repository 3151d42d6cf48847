//! Two packages, images or compressed streams, or a package and a directory.

mod entries;
mod symbols;

use super::{Nesting, Place};
use crate::input::Input;
use crate::input::tree::{self, Entry as TreeEntry};
use crate::model::difference::{InContainer, InPackage};
use crate::model::{Class, Draft, Error, Kind, Options, Report, diff_lines};
use crate::package::stream::{self, Compressor};
use crate::package::{Body, Entry, Format, Package, Statement, Store};
use crate::util::Side;
use crate::util::sequence::both;
use std::collections::BTreeMap;
use std::path::Path;

fn unreadable(side: Side, why: impl ToString) -> Draft {
    Draft::new(Class::Unknown, Kind::Damage, "package", InContainer::Unreadable { side, why: why.to_string() })
}

/// Gives `None` unless one is compressed, or both are packages.
pub fn compare(inputs: [Input; 2], place: Place, nesting: Nesting, options: &Options) -> Option<Report> {
    let is_compressed = inputs.iter().any(|input| Compressor::of(input.data).is_some());
    let formats = inputs.map(|input| Format::of(input.data));
    if !is_compressed && formats.contains(&None) {
        return None;
    }
    let symbols = symbols::gather(inputs, nesting.budget, options);
    if inputs[0].data == inputs[1].data && symbols.is_none() {
        return Some(Report::default());
    }
    let options = symbols.as_ref().map_or(options, |found| &found.options);
    let Some(inner) = nesting.deeper() else { return Some(super::bytes::too_deep(inputs)) };
    let (mut first, mut second) = (Store::new(nesting.budget), Store::new(nesting.budget));
    let stores = [&mut first, &mut second];
    let (mut report, drafts) = match formats {
        [Some(a), Some(b)] => {
            let open = |format, data| move |store| Package::open(format, data, store);
            let packages = in_parallel(stores, [open(a, inputs[0].data), open(b, inputs[1].data)]);
            (entries::compare(&packages, inner, options), statements(packages.each_ref().map(|it| &it.statements[..])))
        }
        _ => match in_parallel(stores, inputs.map(|input| move |store| stream::unpack(input.data, store))) {
            [Ok(a), Ok(b)] => {
                let contents = [a.data, b.data].map(|data| Input { data, path: None, map: None });
                (super::files(contents, place, inner, options), statements([&a.statements, &b.statements]))
            }
            results => {
                let failures = Side::both().zip(results).filter_map(|(side, it)| Some(unreadable(side, it.err()?)));
                (failures.collect(), Vec::new())
            }
        },
    };
    let has_others = !report.findings.is_empty() || drafts.iter().any(|draft| draft.kind != Kind::Id);
    report.absorb(drafts.into_iter().filter(|draft| draft.kind != Kind::Id || !has_others).collect());
    if report.findings.is_empty() && inputs[0].data != inputs[1].data {
        // Every byte belongs to an entry, a header or a statement, which leaves their spelling.
        report.absorb(Report::from_iter([Draft::new(
            Class::Equivalent,
            Kind::Encoding,
            "package",
            InPackage::Spelling,
        )]));
    }
    Some(report)
}

/// A store cannot be shared, so each thread gets its own.
fn in_parallel<'s, 'b, T: Send>(
    [a, b]: [&'s mut Store<'b>; 2],
    [one, other]: [impl FnOnce(&'s Store<'b>) -> T + Send; 2],
) -> [T; 2] {
    rayon::join(move || one(a), move || other(b)).into()
}

fn statements(lists: [&[Statement]; 2]) -> Vec<Draft> {
    let mut groups = BTreeMap::<_, [Vec<&str>; 2]>::new();
    for side in Side::both() {
        for stated in lists[side] {
            groups.entry((&stated.subject, stated.class, stated.kind)).or_default()[side].push(&stated.value);
        }
    }
    groups.retain(|_, [a, b]| a != b);
    let draft = |((subject, class, kind), [a, b]): ((&String, _, _), [Vec<&str>; 2])| {
        Draft::new(class, kind, subject, InPackage::Statement).details(diff_lines(&a, &b))
    };
    groups.into_iter().map(draft).collect()
}

/// A package's files against a directory's. What only a package can state is left out, with a note.
pub fn against_directory(
    data: &[u8],
    root: &Path,
    side: Side,
    nesting: Nesting,
    options: &Options,
) -> Result<Option<Report>, Error> {
    let store = Store::new(nesting.budget);
    let unpacked = match stream::unpack(data, &store) {
        Ok(unpacked) => unpacked.data,
        Err(why) => return Ok(Some(Report::from_iter([unreadable(side, why)]))),
    };
    let Some(format) = Format::of(unpacked) else { return Ok(None) };
    let mut package = Package::open(format, unpacked, &store);
    let found = tree::walk(root, |_| false).map_err(|source| Error::Read { path: root.into(), source })?;
    let entry = |(path, found): (std::path::PathBuf, TreeEntry)| {
        let (body, mode) = match found {
            TreeEntry::File { mode } => (Body::OnDisk(root.join(&path)), Some(mode)),
            TreeEntry::Link(target) => {
                (Body::Link(target.as_os_str().as_encoded_bytes().escape_ascii().to_string()), None)
            }
            TreeEntry::Directory { .. } => (Body::Directory, None),
            TreeEntry::Special(noun) | TreeEntry::Unreadable(noun) => (Body::Special(noun), None),
        };
        Entry { mode, ..Entry::new(tree::spelled(&path).as_bytes(), body) }
    };
    let mut directory = Package { entries: found.into_iter().map(entry).collect(), ..Package::default() };
    let is_described = |entry: &Entry| entry.path == "." || entry.path == "DEBIAN" || entry.path.starts_with("DEBIAN/");
    for own in [&mut package, &mut directory] {
        own.entries.retain(|entry| !is_described(entry) && !crate::package::is_list(&entry.path));
        own.entries.sort_by(|a, b| a.path.cmp(&b.path));
        own.entries.iter_mut().for_each(|entry| entry.linked_to = None);
        own.installs = false;
    }
    let mut sides = [Some(package), Some(directory)];
    let packages = both(|own| sides[usize::from(own != side)].take().unwrap_or_default());
    let mut report = entries::compare(&packages, nesting, options);
    report.absorb(Report::from_iter([Draft::new(Class::Equivalent, Kind::Encoding, "package", InPackage::Unpacked)]));
    report
        .notes
        .push("a directory has no headers, scripts or owners, so those of the package were not compared".into());
    report.settle();
    Ok(Some(report))
}

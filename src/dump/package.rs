//! The entries of a package, and what it states of itself.

use super::{DumpOptions, Entry, Sort};
use crate::input::{Budget, Input};
use crate::package::stream::{self, Compressor};
use crate::package::{self, Body, Format, Package, Store};
use crate::util::text::fingerprint;

/// Gives `None` for anything that is not packed. A package within another shows as its digest.
pub fn entries(input: Input, options: &DumpOptions) -> Option<Vec<Entry>> {
    (Compressor::of(input.data).is_some() || Format::of(input.data).is_some()).then_some(())?;
    let budget = Budget::for_size(input.data.len());
    let store = Store::new(&budget, input.map);
    let damage = |why: String| Entry::new(Sort::Damage, "package", [why, fingerprint(input.data)]);
    let data = match stream::unpack(input.data, &store) {
        Ok(unpacked) => unpacked.input.data,
        Err(why) => return Some(vec![damage(why.to_string())]),
    };
    let Some(format) = Format::of(data) else {
        return Some(super::entries(Input { data, path: None, map: None }, 1, options));
    };
    let mut package = Package::open(format, data, &store);
    package.entries.sort_by(|a, b| a.path.cmp(&b.path));
    let stated =
        package.statements.iter().filter(|it| !it.class.is_calm()).map(|it| format!("{}: {}", it.subject, it.value));
    let mut entries = Vec::from_iter(options.wants("package").then(|| Entry::new(Sort::Member, "package", stated)));
    if budget.passed().is_some() {
        return Some(vec![damage("it unpacks to more than the limit".to_owned())]);
    }
    let lists = package.lists.iter().filter(|path| options.wants(path));
    entries.extend(lists.map(|path| Entry::new(Sort::Member, path, ["it is read with the package".to_owned()])));
    entries.extend(package.damage.clone().map(damage));
    entries.extend(package.entries.iter().filter_map(|entry| member(entry, package.installs, options)));
    Some(entries)
}

fn member(entry: &package::Entry, installs: bool, options: &DumpOptions) -> Option<Entry> {
    let (is_wanted, everything) = (options.wants(&entry.path), DumpOptions { names: Vec::new(), ..options.clone() });
    let mode = entry.mode.map(|mode| format!("mode {mode:04o}"));
    let mut lines: Vec<_> =
        mode.into_iter().chain(entry.attributes.clone().filter(|_| installs)).filter(|_| is_wanted).collect();
    match &entry.body {
        &Body::File(data) => {
            let inner =
                super::entries(Input { data, path: None, map: None }, 1, if is_wanted { &everything } else { options });
            lines.extend(inner.into_iter().filter(|it| is_wanted || it.sort != Sort::Damage).flat_map(Entry::lines));
        }
        Body::Link(target) if is_wanted => lines.push(format!("a link to {target}")),
        Body::Special(noun) if is_wanted => lines.push(noun.clone()),
        _ => {}
    }
    (!lines.is_empty()).then(|| Entry::new(Sort::Member, &entry.path, lines))
}

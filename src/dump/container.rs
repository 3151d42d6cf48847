//! The members of an archive and the slices of a universal file.

use super::{DumpOptions, Entry, Sort};
use crate::input::archive::Body;
use crate::input::definitions::{Definition, definitions};
use crate::input::{Archive, Input, Universal};
use crate::runtime::names::demangle;
use crate::util::text::{fingerprint, lossy};
use std::collections::BTreeMap;

/// Gives `None` for anything that is no container.
pub fn entries(input: Input, depth: usize, options: &DumpOptions) -> Option<Vec<Entry>> {
    let member = |name: String, input: Input| {
        let everything = DumpOptions { names: Vec::new(), ..options.clone() };
        let inner = super::entries(input, depth + 1, if options.wants(&name) { &everything } else { options });
        (!inner.is_empty()).then(|| Entry::new(Sort::Member, name, inner.into_iter().flat_map(Entry::lines)))
    };
    if let Some(file) = Universal::parse(input.data) {
        let slices = file.slices.into_iter();
        return Some(slices.filter_map(|slice| member(slice.name, Input { data: slice.data, ..input })).collect());
    }
    if !Archive::is_archive(input.data) {
        return None;
    }

    let archive = Archive::read(input.data, input.path.filter(|_| depth == 0));
    let mut entries = rivals(&archive, options);
    entries
        .extend(archive.damage.clone().map(|why| Entry::new(Sort::Damage, "archive", [why, fingerprint(input.data)])));
    for one in &archive.members {
        let name = lossy(one.name());
        entries.extend(match &one.body {
            Body::Inside(data) => member(name, Input { data, ..input }),
            Body::Outside(path, contents) => member(name, Input { data: contents, path: Some(path), map: None }),
            Body::Missing(why) => Some(Entry::new(Sort::Damage, name, [why.clone()])),
        });
    }
    Some(entries)
}

/// The order of members shows only where it picks a symbol's definition.
fn rivals(archive: &Archive, options: &DumpOptions) -> Vec<Entry> {
    let mut offers = BTreeMap::<_, Vec<_>>::new();
    for member in &archive.members {
        for (symbol, definition) in definitions(member.data()).unwrap_or_default() {
            offers.entry(symbol).or_default().push((member.name(), definition));
        }
    }
    offers.retain(|_, all| all.len() > 1 && all.iter().any(|one| one.1 == Definition::Own || one.1 != all[0].1));
    let entry = |(symbol, all): (&[u8], Vec<(&[u8], _)>)| {
        let members: Vec<_> = all.iter().map(|(member, _)| lossy(member)).collect();
        Entry::new(Sort::Symbol, demangle(symbol), [format!("defined in {}", members.join(", then in "))])
    };
    offers.into_iter().map(entry).filter(|entry| options.wants(&entry.name)).collect()
}

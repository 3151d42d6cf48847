//! The members of an archive and the slices of a universal file.

use super::{Entry, Page, Scope, Sort};
use crate::input::archive::Body;
use crate::input::definitions::{Definition, definitions};
use crate::input::{Archive, Input, Universal};
use crate::runtime::names::demangle;
use crate::util::text::{fingerprint, lossy};
use std::collections::BTreeMap;
use std::io;

/// Gives `None` for anything that is no container.
pub fn write(input: Input, scope: Scope, page: &mut Page) -> Option<io::Result<()>> {
    if let Some(file) = Universal::parse(input.data) {
        let slices = file.slices.into_iter().map(|slice| (slice.name, Input { data: slice.data, ..input }));
        return Some(members(slices.collect(), scope, page));
    }
    if !Archive::is_archive(input.data) {
        return None;
    }

    let archive = Archive::read(input.data, input.path.filter(|_| scope.depth == 0));
    let (mut entries, mut present) = (rivals(&archive, &scope), Vec::new());
    entries
        .extend(archive.damage.clone().map(|why| Entry::new(Sort::Damage, "archive", [why, fingerprint(input.data)])));
    for one in &archive.members {
        let name = lossy(one.name());
        match &one.body {
            Body::Inside(data) => present.push((name, Input { data, ..input })),
            Body::Outside(path, contents) => {
                present.push((name, Input { data: contents, path: Some(path), map: None }))
            }
            Body::Missing(why) => entries.push(Entry::new(Sort::Damage, name, [why.clone()])),
        }
    }
    Some(page.entries(entries).and_then(|()| members(present, scope, page)))
}

fn members(mut members: Vec<(String, Input)>, scope: Scope, page: &mut Page) -> io::Result<()> {
    members.sort_by(|a, b| a.0.cmp(&b.0));
    for namesakes in members.chunk_by_mut(|a, b| a.0 == b.0).filter(|it| it.len() > 1) {
        namesakes.sort_by_cached_key(|(name, input)| {
            let mut text = Vec::new();
            super::write(*input, scope.within(name), &mut Page::new(&mut text)).ok().map(|()| text)
        });
    }
    members
        .iter()
        .try_for_each(|(name, input)| page.member(name, |page| super::write(*input, scope.within(name), page)))
}

/// The order of members shows only where it picks a symbol's definition.
fn rivals(archive: &Archive, scope: &Scope) -> Vec<Entry<'static>> {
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
    offers.into_iter().map(entry).filter(|entry| scope.wants(&entry.name)).collect()
}

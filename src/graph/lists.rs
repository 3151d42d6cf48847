//! Sections that keep their order, and whose entries are variables that code may also use by name.

use crate::image::{Home, Image, Purpose, Role, SymbolKind};
use std::collections::{BTreeMap, BTreeSet};

/// The addresses of a linked file's lists that hold several named objects and nothing else. As one atom, such a list
/// would make each user of an entry that moved a change of its own.
pub fn of_named_entries(image: &Image) -> BTreeSet<u64> {
    let lists = image.sections.iter().filter(|it| it.purpose == Purpose::List && it.role == Role::Variable);
    let mut entries: BTreeMap<_, _> = lists.map(|list| (list.address, (list, BTreeSet::new()))).collect();
    if !image.is_linked() || image.sizes_inferred || entries.is_empty() {
        return BTreeSet::new();
    }
    for symbol in
        image.symbols.iter().filter(|it| (it.home, it.kind) == (Home::Section, SymbolKind::Object) && it.size > 0)
    {
        if let Some((_, (list, objects))) = entries.range_mut(..=symbol.address).next_back() {
            objects.extend(
                (symbol.address < list.end()).then(|| (symbol.address, symbol.address.saturating_add(symbol.size))),
            );
        }
    }
    entries.retain(|&start, (list, objects)| {
        let ends = [start].into_iter().chain(objects.iter().map(|object| object.1));
        let mut gaps = ends.zip(objects.iter().map(|object| object.0).chain([list.end()])).map(|(from, to)| from..to);
        let is_padding = |gap: std::ops::Range<u64>| {
            gap.end.wrapping_sub(gap.start) < list.align.max(1) && image.bytes(gap).iter().all(|&byte| byte == 0)
        };
        objects.len() > 1 && gaps.all(is_padding)
    });
    entries.into_keys().collect()
}

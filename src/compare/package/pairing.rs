//! Which entry of one package is which of the other.

use crate::compare::renames;
use crate::package::{Entry, Package};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::{Ties, both, pair_by};
use object::{Object, ObjectSymbol, SymbolKind};

pub type Pair<'p> = [&'p Entry<'p>; 2];

pub struct Pairing<'p> {
    pub pairs: Vec<Pair<'p>>,
    /// The positions of the entries that have one path on both sides.
    pub by_path: Vec<[usize; 2]>,
    pub renamed: Vec<Pair<'p>>,
    /// One of each group of entries that are unpacked to one path and changed places.
    pub exchanged: Vec<&'p Entry<'p>>,
    pub lone: [Vec<&'p Entry<'p>>; 2],
}

impl<'p> Pairing<'p> {
    pub fn new(packages: &'p [Package<'p>; 2]) -> Self {
        let entry = |side: Side, at: usize| &packages[side].entries[at];
        let mut rest = both(|side| (0..packages[side].entries.len()).collect::<Vec<_>>());
        // Of entries with one path the last wins, so they pair in their order.
        let by_path = pair_by(&mut rest, Ties::InOrder, |side, at| Some(&entry(side, at).path));
        let mut pairs: Vec<_> = by_path.iter().map(|pair| both(|side| entry(side, pair[side]))).collect();
        let exchanged = exchange_rivals(&mut pairs);
        let mut lone = both(|side| rest[side].iter().map(|&at| entry(side, at)).collect());
        pairs.extend(named_by_ids(&mut lone));
        let soname = |_, entry: &Entry| entry.read(renames::soname)?;
        let mut renamed = renames::pair(&mut lone, |_, entry| (&entry.path, entry.noun()), soname);
        let content = |data: &[u8]| {
            (!data.is_empty()).then(|| packages[0].store.pieces(data).fold(0, |sum, it| digest((sum, it))))
        };
        renamed.extend(pair_by(&mut lone, Ties::Leave, |_, entry| entry.read(content)?));
        pairs.extend(&renamed);
        Pairing { pairs, by_path, renamed, exchanged, lone }
    }
}

/// Debug files under `.build-id`, whose names follow from their programs.
fn named_by_ids<'p>(lone: &mut [Vec<&'p Entry<'p>>; 2]) -> Vec<Pair<'p>> {
    let names = |data: &[u8], only_sources: bool| {
        let file = object::File::parse(data).ok()?;
        let symbols =
            file.symbols().filter(|it| if only_sources { it.kind() == SymbolKind::File } else { it.is_global() });
        Some(symbols.filter_map(|symbol| symbol.name_bytes().ok()).map(digest).fold(0, u64::wrapping_add))
    };
    let mut pairs = Vec::new();
    for only_sources in [false, true] {
        let key =
            |_, entry: &'p Entry| Some((entry.id_pattern.as_ref()?, entry.read(|data| names(data, only_sources))??));
        pairs.extend(pair_by(lone, Ties::Leave, key));
    }
    let mut by_size = both(|side| lone[side].extract_if(.., |entry| entry.id_pattern.is_some()).collect::<Vec<_>>());
    by_size.iter_mut().for_each(|list| list.sort_by_cached_key(|entry| std::cmp::Reverse(entry.read(<[u8]>::len))));
    pairs.extend(pair_by(&mut by_size, Ties::InOrder, |_, entry| entry.id_pattern.as_ref()));
    lone.iter_mut().zip(by_size).for_each(|(list, left)| list.extend(left));
    pairs
}

/// Finds entries that are unpacked to one path and only changed places, and pairs them by their content.
fn exchange_rivals<'p>(pairs: &mut [Pair<'p>]) -> Vec<&'p Entry<'p>> {
    let mut by_path = std::collections::BTreeMap::<_, Vec<usize>>::new();
    for (at, [a, _]) in pairs.iter().enumerate().filter(|(_, pair)| pair.iter().all(|entry| entry.data().is_some())) {
        by_path.entry(a.installed_path()).or_default().push(at);
    }
    let mut exchanged = Vec::new();
    for rivals in by_path.into_values().filter(|rivals| rivals.len() > 1) {
        let mut rest = both(|side| rivals.iter().map(|&at| pairs[at][side]).enumerate().collect::<Vec<_>>());
        let by_content = pair_by(&mut rest, Ties::InOrder, |_, (_, entry)| entry.data());
        if rest[0].is_empty() && by_content.iter().any(|[a, b]| a.0 != b.0) {
            exchanged.push(pairs[rivals[0]][0]);
            by_content.into_iter().for_each(|[a, b]| pairs[rivals[a.0]] = [a.1, b.1]);
        }
    }
    exchanged
}

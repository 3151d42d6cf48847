//! Which member of one archive is which of the other.
//!
//! A name is not enough: `ar q` keeps two `util.o` from two directories, every member of an import library is named
//! after the DLL, and rustc and dlltool make up parts of names.

use crate::input::Archive;
use crate::input::archive::Member;
use crate::input::definitions::definitions;
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::text::lossy;
use crate::util::{SIDES, Side};
use foldhash::HashMap;
use std::collections::VecDeque;

pub struct Pairing<'a> {
    /// In the order of the first archive.
    pub pairs: Vec<Pair<'a>>,
    /// For each side, the position in `pairs` of each member.
    pub pair_of: [Vec<Option<usize>>; 2],
    /// Members with no partner, and their side.
    pub unpaired: Vec<(Side, &'a Member<'a>)>,
}

pub struct Pair<'a> {
    /// The name, with a number where the first archive has several of it.
    pub name: String,
    pub members: [&'a Member<'a>; 2],
    pub positions: [usize; 2],
}

impl<'a> Pairing<'a> {
    pub fn new(archives: &'a [Archive<'a>; 2]) -> Self {
        let members = archives.each_ref().map(|archive| &archive.members[..]);
        let mut namesakes = HashMap::<_, [usize; 2]>::default();
        let mut ordinals = Vec::new();
        for side in SIDES {
            for member in members[side] {
                let seen = &mut namesakes.entry(member.name()).or_default()[side];
                *seen += 1;
                ordinals.extend((side == Side::A).then_some(*seen));
            }
        }
        let indexed = archives.each_ref().map(|archive| {
            let mut digests = vec![0u64; archive.members.len()];
            for &(symbol, member) in archive.indexes.iter().take(1).flatten() {
                digests[member] = digests[member].wrapping_add(digest(symbol));
            }
            digests
        });

        let family = |side: Side, at: usize| super::names::family(base_name(members[side][at].name()));
        let name = |side: Side, at: usize| members[side][at].name();
        let symbols = |side: Side, at: usize| match definitions(members[side][at].data()) {
            Some(defined) => digest(defined.into_keys().map(crate::runtime::names::stem).collect::<Vec<_>>()),
            None => indexed[side][at],
        };
        let mut partners = members.map(|members| vec![None; members.len()]);
        join(&mut partners, |side, at| (namesakes[name(side, at)] == [1, 1]).then(|| name(side, at)));
        join(&mut partners, |side, at| Some((family(side, at), digest(members[side][at].data()))));
        join(&mut partners, |side, at| Some((family(side, at), symbols(side, at))));
        join(&mut partners, |side, at| Some(family(side, at)));
        join(&mut partners, |side, at| Some(members[side][at].data()).filter(|data| !data.is_empty()));
        // dlltool's stubs change with their symbols, and keep their numbers.
        join(&mut partners, |side, at| {
            super::names::prefix(name(side, at), members[side][at].data()).map(|parts| parts.1)
        });

        let mut pair_of = members.map(|members| vec![None; members.len()]);
        let mut pairs = Vec::new();
        for (a, b) in partners[0].iter().enumerate().filter_map(|(a, &b)| Some((a, b?))) {
            (pair_of[0][a], pair_of[1][b]) = (Some(pairs.len()), Some(pairs.len()));
            let number = if namesakes[name(Side::A, a)][0] > 1 { format!("#{}", ordinals[a]) } else { String::new() };
            let members = [&members[0][a], &members[1][b]];
            pairs.push(Pair { name: lossy(name(Side::A, a)) + &number, members, positions: [a, b] });
        }
        let alone = |side: Side| {
            members[side]
                .iter()
                .zip(&partners[side])
                .filter(|(_, partner)| partner.is_none())
                .map(move |(member, _)| (side, member))
        };
        Pairing { pairs, pair_of, unpaired: alone(Side::A).chain(alone(Side::B)).collect() }
    }
}

/// Pairs the free members that have equal keys, in their order.
fn join<Key: std::hash::Hash + Eq>(partners: &mut [Vec<Option<usize>>; 2], key: impl Fn(Side, usize) -> Option<Key>) {
    let free =
        SIDES.map(|side| (0..partners[side].len()).filter(|&at| partners[side][at].is_none()).collect::<Vec<_>>());
    let mut waiting = HashMap::<Key, VecDeque<usize>>::default();
    for &b in &free[1] {
        if let Some(key) = key(Side::B, b) {
            waiting.entry(key).or_default().push_back(b);
        }
    }
    for &a in &free[0] {
        if let Some(b) = key(Side::A, a).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
            (partners[0][a], partners[1][b]) = (Some(b), Some(a));
        }
    }
}

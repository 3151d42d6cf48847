//! What the order of members decides, beyond which of them defines a symbol.

use super::pairing::Pairing;
use crate::input::contributions::Contributions;
use crate::input::nature;
use crate::model::difference::InArchive;
use crate::model::{Class, Draft, Kind, Reason, Stage};
use crate::runtime::sections::suffix_in;
use crate::util::sequence::both;
use crate::util::text::{lossy, some_of};
use std::collections::{BTreeMap, BTreeSet};

/// `added` has an entry for each pair.
pub fn compare(pairing: &Pairing, added: &[Option<&Contributions>]) -> Vec<Draft> {
    let (mut others, mut suspects) = (Vec::new(), Vec::new());
    for (pair, added) in pairing.pairs.iter().zip(added) {
        let is_object = nature::identify(pair.members[0].data()).is_some_and(|(_, stage)| stage == Stage::Object);

        others.extend((!is_object).then_some(pair));
        suspects.extend(added.map_or(is_object, |it| !it.sections.is_empty()).then_some((pair, added.is_none())));
    }
    // A member that cannot be read may add to any list.
    let has_moved = crate::util::sequence::crossing(&suspects.iter().map(|it| it.0.positions[1]).collect::<Vec<_>>());
    let doubted = suspects.iter().zip(has_moved).find(|&(&(_, is_unread), has_moved)| is_unread && has_moved);
    let doubt =
        doubted.map(|((pair, _), _)| Draft::new(Class::Unknown, Kind::LinkOrder, &pair.name, InArchive::UnreadMember));

    let sections = contributors(added).into_iter().map(|(name, pairs)| {
        (
            lossy(name),
            pairs.into_iter().map(|it| &pairing.pairs[it]).collect(),
            Class::Semantic,
            InArchive::Contributors,
        )
    });
    let lists = sections.chain([("members".to_owned(), others, Class::Unknown, InArchive::NoLibrary)]);
    let permuted = lists.filter(|(_, pairs, ..)| !pairs.is_sorted_by_key(|pair| pair.positions[1]));
    let drafts = permuted.map(|(subject, mut pairs, class, difference)| {
        let orders = both(|side| {
            pairs.sort_by_key(|pair| pair.positions[side]);
            some_of(pairs.iter().map(|pair| pair.name.clone()))
        });
        Draft::new(class, Kind::LinkOrder, subject, difference).values(orders)
    });
    let mut drafts: Vec<_> = drafts.chain(doubt).chain(libraries(pairing, added)).collect();
    drafts.extend(lto_output(pairing, added).filter(|_| drafts.is_empty()));
    drafts.into_iter().map(|draft| draft.because(Reason::ArchiveOrder)).collect()
}

/// Any member for LTO may decide where the result of all goes, so none may pass a native one that shares a list with it.
fn lto_output(pairing: &Pairing, added: &[Option<&Contributions>]) -> Option<Draft> {
    let is_for_lto = |pair: &usize| added[*pair].is_some_and(|it| it.is_for_lto);
    let shared = contributors(added).into_values().filter(|pairs| pairs.iter().any(is_for_lto));
    let natives: Vec<_> = shared.flatten().filter(|it| !is_for_lto(it)).collect();
    let places = both(|side| BTreeSet::from_iter(natives.iter().map(|&it| pairing.pairs[it].positions[side])));
    let places = places.map(Vec::from_iter);
    let passes = |&pair: &usize| {
        let [a, b] = both(|side| places[side].partition_point(|&it| it < pairing.pairs[pair].positions[side]));
        a != b
    };
    let moved = (0..added.len()).filter(is_for_lto).find(passes)?;
    Some(Draft::new(Class::Unknown, Kind::LinkOrder, &pairing.pairs[moved].name, InArchive::LtoMember))
}

/// The pairs that add to each list.
fn contributors<'a>(added: &[Option<&'a Contributions>]) -> BTreeMap<&'a [u8], Vec<usize>> {
    let mut lists = BTreeMap::<&[u8], Vec<_>>::new();
    for (pair, added) in added.iter().enumerate() {
        added.iter().flat_map(|it| &it.sections).for_each(|list| lists.entry(list).or_default().push(pair));
    }
    let hides_priorities = |&pair: &usize| added[pair].is_some_and(|it| it.hides_priorities);
    for family in [".init_array", ".fini_array"] {
        let open: Vec<_> =
            lists.get(family.as_bytes()).into_iter().flatten().copied().filter(hides_priorities).collect();
        for (_, pairs) in lists.iter_mut().filter(|it| suffix_in(it.0, family).is_some_and(|it| !it.is_empty())) {
            pairs.extend(&open);
            pairs.sort_unstable();
        }
    }
    lists
}

/// The pairs that add to a list to which another adds too.
pub fn sharers(added: &[Option<&Contributions>]) -> Vec<usize> {
    contributors(added).into_values().filter(|pairs| pairs.len() > 1).flatten().collect()
}

/// A linker searches the libraries that members ask for in the order in which it first meets them.
fn libraries(pairing: &Pairing, added: &[Option<&Contributions>]) -> Option<Draft> {
    let orders = both(|side| {
        let mut seen = BTreeSet::new();
        let asked = pairing.pair_of[side].iter().flatten().filter_map(|&pair| added[pair]).flat_map(|it| &it.libraries);
        asked.filter(|&&name| !name.is_empty() && seen.insert(name)).map(|name| lossy(name)).collect::<Vec<_>>()
    });
    (orders[0] != orders[1]).then(|| {
        Draft::new(Class::Semantic, Kind::LinkOrder, "the libraries to search", InArchive::Contributors)
            .values(orders.map(|names| some_of(names.into_iter())))
    })
}

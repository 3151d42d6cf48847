//! What the order of members decides, beyond which of them defines a symbol.

use super::pairing::Pairing;

use crate::input::nature;
use crate::model::difference::InArchive;
use crate::model::{Class, Draft, Kind, Reason, Stage};
use crate::util::sequence::both;
use crate::util::text::{lossy, some_of};
use std::collections::{BTreeMap, BTreeSet};

/// `ordered` has the ordered sections of each pair.
pub fn compare(pairing: &Pairing, ordered: &[&BTreeSet<&[u8]>]) -> Vec<Draft> {
    let mut contributors = BTreeMap::<_, Vec<_>>::new();
    let mut others = Vec::new();
    for (pair, sections) in pairing.pairs.iter().zip(ordered) {
        let data = pair.members[0].data();
        sections.iter().for_each(|section| contributors.entry(section).or_default().push(pair));
        others.extend(nature::identify(data).is_none_or(|(_, stage)| stage != Stage::Object).then_some(pair));
    }
    let sections =
        contributors.into_iter().map(|(name, pairs)| (lossy(name), pairs, Class::Semantic, InArchive::Contributors));
    let lists = sections.chain([("members".to_owned(), others, Class::Unknown, InArchive::NoLibrary)]);
    let permuted = lists.filter(|(_, pairs, ..)| !pairs.is_sorted_by_key(|pair| pair.positions[1]));
    let drafts = permuted.map(|(subject, mut pairs, class, difference)| {
        let orders = both(|side| {
            pairs.sort_by_key(|pair| pair.positions[side]);
            some_of(pairs.iter().map(|pair| pair.name.clone()))
        });
        Draft::new(class, Kind::LinkOrder, subject, difference).values(orders).because(Reason::ArchiveOrder)
    });
    drafts.collect()
}

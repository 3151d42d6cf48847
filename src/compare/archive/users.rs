//! Members that only ask for others.
//!
//! GNU ld goes through an archive again and again, and takes each member that is wanted by then. So where a member
//! lies decides when those that it needs are taken, and which of two rivals.

use super::pairing::Pairing;
use crate::input::contributions::Contributions;
use crate::model::difference::InArchive;
use crate::model::{Class, Draft, Kind, Reason};
use crate::util::sequence::crossing;
use std::collections::{BTreeMap, BTreeSet};

/// `offers` has the pairs that define each symbol. The order of taking matters among the pairs in `bearers`.
pub fn compare(
    pairing: &Pairing,
    added: &[Option<&Contributions>],
    offers: &BTreeMap<&[u8], Vec<usize>>,
    bearers: BTreeSet<usize>,
) -> Option<Draft> {
    let mut users = vec![Vec::new(); added.len()];
    for (user, added) in added.iter().enumerate().filter(|_| !bearers.is_empty()) {
        let offered = added.iter().flat_map(|it| &it.needs).filter_map(|&symbol| offers.get(symbol));
        offered.flatten().for_each(|&pair| users[pair].push(user));
    }
    let (mut reached, mut open) = (bearers.clone(), Vec::from_iter(bearers.iter().copied()));
    while let Some(pair) = open.pop() {
        open.extend(users[pair].iter().filter(|&&user| reached.insert(user)));
    }
    let positions: Vec<_> = reached.iter().map(|&pair| pairing.pairs[pair].positions[1]).collect();
    let mut moved = reached.iter().zip(crossing(&positions)).filter(|it| it.1).map(|it| it.0);
    let name = &pairing.pairs[*moved.find(|pair| !bearers.contains(pair))?].name;
    Some(Draft::new(Class::Unknown, Kind::LinkOrder, name, InArchive::User).because(Reason::ArchiveOrder))
}

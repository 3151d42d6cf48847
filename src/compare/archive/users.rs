//! Members that ask for others.
//!
//! GNU ld goes through an archive again and again, and takes each member that is wanted by then. So where a member
//! lies decides when those that it needs are taken, and which of two rivals.

use super::pairing::Pairing;
use crate::input::contributions::Contributions;
use crate::model::difference::InArchive;
use crate::model::{Class, Draft, Kind, Reason};
use crate::util::sequence::crossing;
use crate::util::text::some_of;
use std::collections::{BTreeMap, BTreeSet};

/// For each symbol, the pairs of members that offer it, in the order in which a linker meets them.
pub type Offers<'a> = BTreeMap<&'a [u8], Vec<usize>>;

/// For each pair, those that need one of its symbols.
struct Users(Vec<Vec<usize>>);

impl Users {
    fn new(added: &[Option<&Contributions>], offers: &Offers) -> Self {
        let mut users = vec![Vec::new(); added.len()];
        for (user, added) in added.iter().enumerate() {
            let offered = added.iter().flat_map(|it| &it.needs).filter_map(|&symbol| offers.get(symbol));
            // The other members that offer a symbol count as its rivals.
            offered.filter_map(|pairs| pairs.first()).for_each(|&pair| users[pair].push(user));
        }
        Users(users)
    }

    /// Some pairs, and all that bring one of them into a link.
    fn leading_to(&self, pairs: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let mut reached = BTreeSet::from_iter(pairs);
        let mut open = Vec::from_iter(reached.iter().copied());
        while let Some(pair) = open.pop() {
            open.extend(self.0[pair].iter().filter(|&&user| reached.insert(user)));
        }
        reached
    }
}

/// The pairs among which the order of taking matters: those in `bearers`, and what leads to them or to a constructor.
fn sensitive(
    added: &[Option<&Contributions>],
    offers: &Offers,
    bearers: impl Iterator<Item = usize>,
) -> BTreeSet<usize> {
    let users = Users::new(added, offers);
    // The member that supplies a copy brings constructors along, its own or those of the members that it needs.
    let bringers =
        users.leading_to((0..added.len()).filter(|&pair| added[pair].is_some_and(Contributions::acts_unasked)));
    let copies = offers.values().filter(|pairs| pairs.len() > 1 && pairs.iter().any(|pair| bringers.contains(pair)));
    users.leading_to(bearers.chain(copies.flatten().copied()))
}

/// lld takes the members that one needs in the order of its symbols. `needs` has those of the second side, for each pair.
pub fn compare_needs(
    pairing: &Pairing,
    added: &[Option<&Contributions>],
    offers: &Offers,
    needs: &[(usize, Vec<&[u8]>)],
    bearers: impl Iterator<Item = usize>,
) -> Vec<Draft> {
    let reached = sensitive(added, offers, bearers);
    let taken = |symbols: &[&[u8]]| {
        let mut seen = BTreeSet::new();
        let suppliers = symbols.iter().filter_map(|&symbol| offers.get(symbol)?.first().copied());
        suppliers.filter(|pair| reached.contains(pair) && seen.insert(*pair)).collect::<Vec<_>>()
    };
    let draft = |(pair, second): &(usize, Vec<&[u8]>)| {
        let orders = [taken(&added[*pair]?.needs), taken(second)];
        let is_permuted = orders[0] != orders[1] && BTreeSet::from_iter(&orders[0]) == BTreeSet::from_iter(&orders[1]);
        let names = orders.map(|order| some_of(order.into_iter().map(|it| pairing.pairs[it].name.clone())));
        is_permuted.then(|| {
            Draft::new(Class::Unknown, Kind::LinkOrder, &pairing.pairs[*pair].name, InArchive::Needs).values(names)
        })
    };
    needs.iter().filter_map(draft).collect()
}

pub fn compare(
    pairing: &Pairing,
    added: &[Option<&Contributions>],
    offers: &Offers,
    bearers: impl Iterator<Item = usize>,
) -> Option<Draft> {
    let reached = sensitive(added, offers, bearers);
    let positions: Vec<_> = reached.iter().map(|&pair| pairing.pairs[pair].positions[1]).collect();
    let (&moved, _) = reached.iter().zip(crossing(&positions)).find(|it| it.1)?;
    let name = &pairing.pairs[moved].name;
    Some(Draft::new(Class::Unknown, Kind::LinkOrder, name, InArchive::User).because(Reason::ArchiveOrder))
}

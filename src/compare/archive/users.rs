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

struct Users<'a> {
    /// For each symbol, the pairs that need it.
    of_symbol: foldhash::HashMap<&'a [u8], Vec<usize>>,
    /// For each pair, its symbols that some pair needs. Any member that offers one may be the next that GNU ld meets.
    needed: Vec<Vec<&'a [u8]>>,
}

impl<'a> Users<'a> {
    fn new(added: &[Option<&Contributions<'a>>], offers: &Offers<'a>) -> Self {
        let (mut of_symbol, mut needed) = (foldhash::HashMap::<_, Vec<_>>::default(), vec![Vec::new(); added.len()]);
        for (user, added) in added.iter().enumerate() {
            added.iter().flat_map(|it| &it.needs).for_each(|&symbol| of_symbol.entry(symbol).or_default().push(user));
        }
        for (&symbol, pairs) in offers.iter().filter(|it| of_symbol.contains_key(it.0)) {
            pairs.iter().for_each(|&pair| needed[pair].push(symbol));
        }
        Users { of_symbol, needed }
    }

    /// Some pairs, and all that bring one of them into a link.
    fn leading_to(&self, pairs: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let (mut reached, mut followed) = (BTreeSet::from_iter(pairs), BTreeSet::new());
        let mut open = Vec::from_iter(reached.iter().copied());
        while let Some(pair) = open.pop() {
            let symbols = self.needed[pair].iter().filter(|&&symbol| followed.insert(symbol));
            open.extend(symbols.flat_map(|symbol| &self.of_symbol[symbol]).filter(|&&user| reached.insert(user)));
        }
        reached
    }
}

/// The pairs among which the order of taking matters: rivals, those that share a list, and what leads to them.
fn sensitive(added: &[Option<&Contributions>], offers: &Offers, rivals: &[&[usize]]) -> BTreeSet<usize> {
    let users = Users::new(added, offers);
    // The first rival wins however early it is taken, unless another member asks for it.
    let contested = rivals.iter().flat_map(|pairs| &pairs[usize::from(users.needed[pairs[0]].is_empty())..]);
    // The member that supplies a copy brings constructors and rivals along, its own or those of the members that it needs.
    let actors = (0..added.len()).filter(|&pair| added[pair].is_some_and(Contributions::acts_unasked));
    let bringers = users.leading_to(actors.chain(contested.copied()));
    let copies = offers.values().filter(|pairs| pairs.len() > 1 && pairs.iter().any(|pair| bringers.contains(pair)));
    let bearers = rivals.concat().into_iter().chain(super::order::sharers(added));
    users.leading_to(bearers.chain(copies.flatten().copied()))
}

/// lld takes the members that one needs in the order of its symbols. `needs` has those of the second side, for each pair.
pub fn compare_needs(
    pairing: &Pairing,
    added: &[Option<&Contributions>],
    offers: &Offers,
    needs: &[(usize, Vec<&[u8]>)],
    rivals: &[&[usize]],
) -> Vec<Draft> {
    let reached = sensitive(added, offers, rivals);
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
    rivals: &[&[usize]],
) -> Option<Draft> {
    let reached = sensitive(added, offers, rivals);
    let positions: Vec<_> = reached.iter().map(|&pair| pairing.pairs[pair].positions[1]).collect();
    let (&moved, _) = reached.iter().zip(crossing(&positions)).find(|it| it.1)?;
    let name = &pairing.pairs[moved].name;
    Some(Draft::new(Class::Unknown, Kind::LinkOrder, name, InArchive::User).because(Reason::ArchiveOrder))
}

//! Whether a linker that looks for a symbol gets the same member from both archives.
//!
//! It takes the first member that defines the symbol. lld goes by the members and GNU ld by the index, so both orders
//! count, and so does an index that has gone stale.

use super::pairing::Pairing;
use super::users::Offers;
use crate::input::archive::Index;
use crate::input::contributions::Contributions;
use crate::input::definitions::{Definition, Definitions, definitions};
use crate::input::{Archive, nature};
use crate::model::difference::InArchive;
use crate::model::{Assumption, Class, Draft, Kind, Line, Reason, Reliance, Report, Stage, diff_lines};
use crate::runtime::names::demangle;
use crate::util::text::{lossy, some_of};
use crate::util::{SIDES, Side};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

struct Lookup<'a> {
    pairing: &'a Pairing<'a>,
    /// For each pair of members, the symbols on each side, if they could be read.
    defined: Vec<[Option<Definitions<'a>>; 2]>,
    /// For each pair of members, what it adds to lists such as `.init_array`, once that is asked for.
    ordered: Vec<OnceLock<Option<Contributions<'a>>>>,
    /// Symbols that another member now supplies.
    contested: BTreeMap<&'a [u8], Draft>,
    /// Equal copies that another member now supplies, and that refer to constants of their member.
    with_constants: BTreeSet<&'a [u8]>,
}

/// `reports` are those of the pairs of members.
pub fn compare<'a>(archives: &'a [Archive<'a>; 2], pairing: &'a Pairing<'a>, reports: &[Report]) -> Report {
    let defined = pairing.pairs.par_iter().map(|pair| pair.members.map(|member| definitions(member.data()))).collect();
    let ordered = pairing.pairs.iter().map(|_| OnceLock::new()).collect();
    let mut lookup = Lookup { pairing, defined, ordered, contested: BTreeMap::new(), with_constants: BTreeSet::new() };
    let permuted = !pairing.pairs.is_sorted_by_key(|pair| pair.positions[1]);
    let mut drafts = Vec::new();
    if permuted {
        let offers = SIDES.map(|side| lookup.offers_of_members(side));
        lookup.find_rivals(&offers);
        drafts.extend(lookup.unindexed(archives));
        let ordered: Vec<_> = (0..pairing.pairs.len()).into_par_iter().map(|pair| lookup.ordered(pair)).collect();
        drafts.extend(super::order::compare(pairing, &ordered));
        if drafts.is_empty() && lookup.contested.is_empty() {
            let [offers, _] = offers;
            let offers = lookup.with_indexed(offers, &archives[0]);
            drafts.extend(super::users::compare(pairing, &ordered, &offers, &lookup.unlike_rivals(&offers)));
        }
    }
    drafts.extend(lookup.reordered_needs(&archives[0], reports));

    let [a, b] = archives.each_ref().map(|archive| &archive.indexes);
    if a.is_empty() != b.is_empty() {
        let summary = InArchive::LoneIndex;
        let draft = Draft::new(Class::Semantic, Kind::LookupTable, "symbol index", summary);
        drafts.push(draft.only_on(Side::second_if(a.is_empty())));
    }
    let mut stale = BTreeSet::new();
    for (a, b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
        let offers = [lookup.offers_of_index(Side::A, a), lookup.offers_of_index(Side::B, b)];
        lookup.find_rivals(&offers);
        stale.extend(Side::both().flat_map(|side| lookup.stale(side, &offers, reports)));
    }
    drafts.extend(stale.into_iter().map(|(symbol, side, pair)| {
        let (symbol, member) = (demangle(symbol), &pairing.pairs[pair].name);
        let summary = InArchive::StaleIndex { side, member: member.clone() };
        Draft::new(Class::Semantic, Kind::LookupTable, symbol, summary)
    }));

    let count = lookup.with_constants.len();
    let reliance = |name: &&[u8]| Reliance { key: Assumption::EqualConstants, count, example: demangle(name) };
    let order = permuted.then(|| member_order(pairing).assuming(lookup.with_constants.first().map(reliance)));
    drafts.extend(
        lookup
            .contested
            .into_values()
            .chain(order)
            .map(|draft| draft.because(permuted.then_some(Reason::ArchiveOrder))),
    );
    let sorted = |indexes: &[Index<'a>]| {
        let mut indexes = indexes.to_vec();
        indexes.iter_mut().for_each(|index| index.sort_unstable());
        indexes
    };
    // Otherwise the index only follows its members.
    if !permuted && reports.iter().all(|member| member.findings.is_empty()) && a != b && sorted(a) == sorted(b) {
        drafts.push(Draft::new(Class::Ordering, Kind::LookupTable, "symbol index", InArchive::PermutedIndex));
    }
    drafts.into_iter().collect()
}

fn member_order(pairing: &Pairing) -> Draft {
    const LISTED: usize = 40;
    let [a, b] = pairing
        .pair_of
        .each_ref()
        .map(|order| order.iter().flatten().map(|&pair| pairing.pairs[pair].name.as_str()).collect::<Vec<_>>());
    let moved: Vec<_> = a.iter().zip(&b).filter(|(a, b)| a != b).map(|(a, _)| a.to_string()).collect();
    let summary = InArchive::Permuted { count: moved.len(), names: some_of(moved.into_iter()) };
    let mut lines = diff_lines(&a, &b);
    if lines.len() > LISTED {
        lines.splice(LISTED.., [Line::note("…")]);
    }
    Draft::new(Class::Ordering, Kind::LinkOrder, "members", summary).details(lines)
}

impl<'a> Lookup<'a> {
    fn ordered(&self, pair: usize) -> Option<&Contributions<'a>> {
        self.ordered[pair].get_or_init(|| Contributions::read(self.pairing.pairs[pair].members[0].data())).as_ref()
    }

    /// The calm members that ask for others in another order, where that order matters.
    fn reordered_needs(&self, first: &Archive<'a>, reports: &[Report]) -> Vec<Draft> {
        let differing =
            (0..reports.len()).filter(|&it| !reports[it].findings.is_empty() && reports[it].program.is_calm());
        let second = |pair: usize| {
            let needs = Contributions::read(self.pairing.pairs[pair].members[1].data())?.needs;
            (needs != self.ordered(pair)?.needs).then_some((pair, needs))
        };
        let needs: Vec<_> = differing.filter_map(second).collect();
        if needs.is_empty() {
            return Vec::new();
        }
        let ordered: Vec<_> = (0..reports.len()).into_par_iter().map(|pair| self.ordered(pair)).collect();
        let offers = self.with_indexed(self.offers_of_members(Side::A), first);
        super::users::compare_needs(self.pairing, &ordered, &offers, &needs, &self.unlike_rivals(&offers))
    }

    fn definition(&self, pair: usize, side: Side, symbol: &[u8]) -> Option<Definition> {
        self.defined[pair][side].as_ref()?.get(symbol).copied()
    }

    fn offers_of_members(&self, side: Side) -> Offers<'a> {
        let mut offers = Offers::new();
        for &pair in self.pairing.pair_of[side].iter().flatten() {
            for &symbol in self.defined[pair][side].iter().flat_map(Definitions::keys) {
                offers.entry(symbol).or_default().push(pair);
            }
        }
        offers
    }

    /// An index also has the symbols of bitcode and of WebAssembly.
    fn with_indexed(&self, mut offers: Offers<'a>, first: &Archive<'a>) -> Offers<'a> {
        for (symbol, pairs) in first.indexes.iter().take(1).flat_map(|index| self.offers_of_index(Side::A, index)) {
            offers.entry(symbol).or_insert(pairs);
        }
        offers
    }

    fn offers_of_index(&self, side: Side, index: &Index<'a>) -> Offers<'a> {
        let mut offers = Offers::new();
        for &(symbol, member) in index {
            offers.entry(symbol).or_default().extend(self.pairing.pair_of[side][member]);
        }
        offers
    }

    /// For each symbol that members define in different ways, the pairs that offer it.
    fn unlike_rivals<'o>(&self, offers: &'o Offers<'a>) -> Vec<&'o [usize]> {
        let differ = |(symbol, pairs): &(&&[u8], &Vec<usize>)| {
            let definition = |&pair: &usize| self.definition(pair, Side::A, symbol).filter(|&it| it != Definition::Own);
            pairs.windows(2).any(|two| definition(&two[0]).is_none() || definition(&two[0]) != definition(&two[1]))
        };
        offers.iter().filter(differ).map(|(_, pairs)| &pairs[..]).collect()
    }

    fn find_rivals(&mut self, offers: &[Offers<'a>; 2]) {
        for (&symbol, a) in &offers[0] {
            let Some(b) = offers[1].get(symbol).filter(|&b| a != b) else { continue };
            // A member that offers it on one side alone has a finding of its own.
            let [a, b] = [(a, b), (b, a)].map(|(own, other)| {
                let other: BTreeSet<_> = other.iter().collect();
                own.iter().copied().filter(|pair| other.contains(pair)).collect::<Vec<_>>()
            });
            let rivals: Vec<_> =
                a.iter().flat_map(|&pair| SIDES.map(|side| self.definition(pair, side, symbol))).collect();
            let alike =
                |rival: &Option<Definition>| *rival == rivals[0] && rival.is_some_and(|it| it != Definition::Own);
            // The member that supplies a copy brings its constructors or its allocator along.
            let brings_more = |&pair: &usize| self.ordered(pair).is_none_or(Contributions::acts_unasked);
            let demands = |pair: usize| self.ordered(pair).map(|it| &it.demands);
            let bring_same =
                |pairs: [usize; 2]| !pairs.iter().any(brings_more) && demands(pairs[0]) == demands(pairs[1]);
            if a == b {
                continue;
            }
            if rivals.iter().all(alike) && (a[0] == b[0] || bring_same([a[0], b[0]])) {
                let has_constants = matches!(rivals[0], Some(Definition::Copy(it)) if it.has_constants);
                self.with_constants.extend(has_constants.then_some(symbol));
                continue;
            }
            let name = demangle(symbol);
            let are_read = !rivals.contains(&None);
            let (class, summary) =
                (if are_read { Class::Semantic } else { Class::Unknown }, InArchive::Rivals { are_read });
            let orders = [a, b].map(|order| some_of(order.iter().map(|&pair| self.pairing.pairs[pair].name.clone())));
            self.contested.entry(symbol).or_insert(Draft::new(class, Kind::LinkOrder, name, summary).values(orders));
        }
    }

    /// The entries of one side's index that the other lacks, where the members do not say why.
    fn stale(&self, side: Side, offers: &[Offers<'a>; 2], reports: &[Report]) -> Vec<(&'a [u8], Side, usize)> {
        let mut stale = Vec::new();
        for (&symbol, pairs) in &offers[side] {
            let others: BTreeSet<_> = offers[side.other()].get(symbol).into_iter().flatten().collect();
            for &pair in pairs.iter().filter(|pair| !others.contains(pair)) {
                let explained = match [side, side.other()].map(|side| self.definition(pair, side, symbol)) {
                    [Some(_), None] => !reports[pair].findings.is_empty(),
                    [None, None] => !reports[pair].program.is_calm(),
                    [None, Some(_)] => false,
                    // A Windows index lists only the first of the members that define a symbol.
                    [Some(own), Some(_)] => others.iter().any(|&&other| {
                        let alike = own != Definition::Own && self.definition(other, side.other(), symbol) == Some(own);
                        !pairs.contains(&other) && (alike || self.contested.contains_key(symbol))
                    }),
                };
                stale.extend((!explained).then_some((symbol, side, pair)));
            }
        }
        stale
    }

    /// Permuted members whose symbols neither they nor an index give away, such as bitcode.
    fn unindexed(&self, archives: &[Archive; 2]) -> Option<Draft> {
        let indexed: BTreeSet<_> = Side::both()
            .flat_map(|side| {
                archives[side].indexes.iter().flatten().map(move |&(_, at)| self.pairing.pair_of[side][at])
            })
            .collect();
        let hides = |&(at, pair): &(usize, &super::pairing::Pair)| {
            let linkable = |side: Side| {
                nature::identify(pair.members[side].data()).is_some_and(|(_, stage)| stage == Stage::Object)
            };
            !indexed.contains(&Some(at)) && Side::both().any(|side| self.defined[at][side].is_none() && linkable(side))
        };
        let (_, pair) = self.pairing.pairs.iter().enumerate().find(hides)?;
        let name = lossy(pair.members[0].name());

        Some(Draft::new(Class::Unknown, Kind::LinkOrder, name, InArchive::Unindexed))
    }
}

//! Things of which one takes the place of another.
//!
//! Compilers lay data out in the order of its definition or first use, so an edit can exchange two things along with
//! their uses. An address that stays where it was then stands for the other.

use crate::graph::AtomKind;
use crate::program::{Match, Program};
use crate::runtime::names::is_exception_pointer;
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;

use std::collections::BTreeSet;

/// How many things may lie between two that are exchanged.
const SPAN: usize = 8;
/// How many may be permuted among themselves.
const BLOCK: usize = 256;

/// Two things of which the second takes the place of the first.
pub struct Exchange {
    /// How far that place moved.
    pub(super) shift: u64,
    /// Where it lies on the first side.
    pub(super) start: u64,
    pub(super) things: [u32; 2],
    /// Nothing is seen to reach one of them, so some base that stayed may do so.
    pub(super) has_orphan: bool,
    /// The first takes the place of the second too, which a linker seldom does by chance.
    pub(super) is_mutual: bool,
    /// What lies before that place moved with it, so one section anchor may reach both.
    pub(super) follows_block: bool,
}

impl Match {
    /// Whether each lies where the other did.
    pub(super) fn trades_places(&self, other: &Match) -> bool {
        let shift = |from: &Match, to: &Match| to.ranges[1].start.wrapping_sub(from.ranges[0].start);
        shift(self, other) == shift(other, self)
    }
}

impl Program<'_> {
    pub(in crate::program) fn find_exchanges(&self) -> Vec<Exchange> {
        let this = &self.graphs[0];
        let is_string = |atom: usize| this.is_literal(atom) && this.text(atom).is_some();
        let is_table = |&atom: &usize| {
            matches!(this.atom(atom).kind, AtomKind::Object | AtomKind::Piece)
                && !this.section(atom).is_linker_made()
                                // A linker merges the strings of all units, in an order of its own.
                && (self.is_in_one_order() || !is_string(atom))
        };
        let mates = (0..this.layout.atoms.len()).filter(is_table).map(|atom| self.mates[0][atom]);
        let mut things: Vec<(u32, &Match)> =
            mates.filter_map(|it| Some((it, self.matches.get(it as usize)?))).collect();
        things.dedup_by_key(|it| it.0);
        let bases = std::cell::LazyCell::new(|| self.loose_addresses());
        // Compilers drop what nothing reaches, unless another unit can.
        let is_orphan = |&index: &u32| {
            let thing = &self.matches[index as usize];
            let around = |address: u64| (thing.shift(), address);
            let near = around(thing.ranges[0].start.saturating_sub(BASE_DISTANCE))
                ..around(thing.ranges[0].end.saturating_add(BASE_DISTANCE));
            this.symbol(thing.atoms[0] as usize).is_some_and(|it| it.local || this.image.is_linked())
                && !self.is_used(index)
                && bases.range(near).next().is_none()
        };
        let mut exchanges = Vec::new();
        for (at, &(one, first)) in things.iter().enumerate() {
            let block = at.checked_sub(1).map(|before| things[before].1.shift());
            // Behind an anchor, whatever takes a thing's place counts, however far it came.
            let usurper =
                block.filter(|&shift| this.image.arch.has_anchors() && shift != first.shift()).and_then(|shift| {
                    let index = self.thing_at(Side::B, first.ranges[0].start.wrapping_add(shift))?;
                    Some((index, self.matches.get(index as usize)?))
                        .filter(|it| it.1.ranges[0].start > first.ranges[0].start)
                });
            let near = &things[at + 1..things.len().min(at + 1 + SPAN)];
            let far = usurper.filter(|it| near.iter().all(|own| own.0 != it.0));
            for (between, &(other, second)) in near.iter().chain(&far).enumerate() {
                let (start, shift) =
                    (first.ranges[0].start, second.ranges[1].start.wrapping_sub(first.ranges[0].start));
                let is_mutual = first.trades_places(second);
                let are_adjacent = || {
                    let gap = second.ranges[1].end..first.ranges[1].start;
                    between == 0 && gap.end.wrapping_sub(gap.start) < 64 && self.graphs[1].is_blank(gap)
                };
                let follows_block = block == Some(shift);
                // Three things that rotate behind an anchor do as much harm as two.
                let rotates = || {
                    this.image.arch.has_anchors()
                        && follows_block
                        && first.ranges[1].start.wrapping_sub(second.ranges[1].start) < BASE_DISTANCE
                };
                let section = |it: &Match| this.atom(it.atoms[0] as usize).section;
                if section(first) == section(second) && (is_mutual || are_adjacent() || rotates()) {
                    let things = [one, other];
                    exchanges.push(Exchange {
                        shift,
                        start,
                        things,
                        is_mutual,
                        follows_block,
                        has_orphan: things.iter().any(is_orphan),
                    });
                }
            }
        }
        // A linker makes such blocks all the time, but leaves each thing its users.
        let may_be_edited =
            |block: &&[(u32, &Match)]| self.is_in_one_order() || block.iter().any(|it| is_orphan(&it.0));
        for block in self.permuted_blocks(&things).into_iter().filter(may_be_edited) {
            let first = block.iter().map(|it| it.1.ranges[1].start).min().unwrap_or(0);
            let shift = first.wrapping_sub(block[0].1.ranges[0].start);
            // The check of gaps looks after what has no name and no user.
            let is_seen = |thing: &(u32, &Match)| this.is_landmark(thing.1.atoms[0] as usize) || self.is_used(thing.0);
            for &(one, displaced) in block.iter().filter(|it| it.1.shift() != shift && is_seen(it)) {
                let start = displaced.ranges[0].start;
                let usurper = block.iter().find(|it| it.1.ranges[1].start == start.wrapping_add(shift));
                exchanges.extend(usurper.map(|&(other, usurper)| Exchange {
                    shift,
                    start,
                    things: [one, other],
                    is_mutual: displaced.trades_places(usurper),
                    follows_block: false,
                    has_orphan: [one, other].iter().any(is_orphan),
                }));
            }
        }
        // No source indexes what a compiler makes for classes and handlers.
        let is_made = |&thing: &u32| {
            let matched = &self.matches[thing as usize];
            self.is_of_class(matched) || this.identity(matched.atoms[0] as usize).is_some_and(is_exception_pointer)
        };
        let has_string =
            |it: &Exchange| it.things.iter().any(|&thing| is_string(self.matches[thing as usize].atoms[0] as usize));
        exchanges.retain(|it| !it.things.iter().any(is_made) && (it.is_mutual || !has_string(it)));
        exchanges.sort_by_key(|it| (it.shift, it.start, it.things));
        exchanges.dedup_by_key(|it| (it.shift, it.start, it.things));
        exchanges
    }

    /// The shortest runs of things that fill one stretch on both sides, in another order.
    fn permuted_blocks<'t, 'm>(&self, things: &'t [(u32, &'m Match)]) -> Vec<&'t [(u32, &'m Match)]> {
        let mut starts: Vec<_> = things.iter().map(|it| it.1.ranges[1].start).collect();
        starts.sort_unstable();
        let ranks: Vec<_> =
            things.iter().map(|it| starts.partition_point(|&start| start < it.1.ranges[1].start)).collect();
        let section = |at: usize| self.graphs[0].atom(things[at].1.atoms[0] as usize).section;
        let block = |first: usize| {
            let (mut low, mut high) = (ranks[first], ranks[first]);
            for last in (first + 1..things.len()).take(BLOCK).take_while(|&at| section(at) == section(first)) {
                (low, high) = (low.min(ranks[last]), high.max(ranks[last]));
                if high - low > BLOCK {
                    break;
                } else if high - low == last - first && low != ranks[first] {
                    return Some(&things[first..=last]);
                }
            }
            None
        };
        (0..things.len()).filter(|&at| at == 0 || ranks[at] != ranks[at - 1] + 1).filter_map(block).collect()
    }

    /// The addresses that do not follow the thing that they lie in, each after the distance by which it moves.
    fn loose_addresses(&self) -> BTreeSet<(u64, u64)> {
        let pending = self.matches.iter().flat_map(|it| &it.pending).map(|&pair| self.references(pair));
        let loose = pending.filter(|&pair| !self.agree_exactly(pair));
        loose.map(|[a, b]| (b.target.wrapping_sub(a.target), a.target)).collect()
    }
}

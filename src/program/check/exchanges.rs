//! Things of which one takes the place of another.
//!
//! Compilers lay data out in the order of its definition or first use, so an edit can exchange two things along with
//! their uses. An address that stays where it was then stands for the other.

use crate::arch::kind;
use crate::graph::AtomKind;
use crate::image::Purpose;
use crate::program::{Match, Program};
use crate::runtime::names::{Special, is_exception_pointer, is_weak_import_pointer};
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;
use std::collections::BTreeSet;

/// How many things may lie between two that are exchanged.
const SPAN: usize = 8;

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
    /// They are neighbours on both sides, which is how two things of unequal size trade places.
    pub(super) is_swap: bool,
    /// What lies before that place moved with it, so one section anchor may reach both.
    pub(super) follows_block: bool,
}

impl Match {
    /// Whether the two lie in another order on each side.
    pub(super) fn crosses(&self, other: &Match) -> bool {
        (self.ranges[0].start < other.ranges[0].start) != (self.ranges[1].start < other.ranges[1].start)
    }

    /// Whether each lies where the other did.
    pub(super) fn trades_places(&self, other: &Match) -> bool {
        let shift = |from: &Match, to: &Match| to.ranges[1].start.wrapping_sub(from.ranges[0].start);
        shift(self, other) == shift(other, self) && self.starts() != other.starts()
    }
}

impl Program<'_> {
    /// The paired data that source defines, with the indices of the matches, in the first side's order.
    pub(super) fn data_things(&self) -> Vec<(u32, &Match)> {
        let this = &self.graphs[0];
        let is_data = |&atom: &usize| {
            matches!(this.atom(atom).kind, AtomKind::Object | AtomKind::Piece) && !this.section(atom).is_linker_made()
        };
        let mates = (0..this.layout.atoms.len()).filter(is_data).map(|atom| self.mates[0][atom]);
        let mut things: Vec<_> = mates.filter_map(|it| Some((it, self.matches.get(it as usize)?))).collect();
        things.dedup_by_key(|it| it.0);
        things
    }

    /// No source indexes what a compiler makes for classes, guards, handlers, destructors and weak imports.
    pub(super) fn is_compiler_made(&self, thing: &Match) -> bool {
        self.is_of_class(thing)
            || self.is_exception_pointer(thing)
            || self.graphs[0].identity(thing.atoms[0] as usize).is_some_and(|it| Special::Guard.is(it))
            || self.graphs[0].is_module_handle(thing.atoms[0] as usize)
            || self.graphs[0].identity(thing.atoms[0] as usize).is_some_and(is_weak_import_pointer)
    }

    /// Whether it is the pointer through which exception tables name a type or a routine.
    pub(in crate::program) fn is_exception_pointer(&self, thing: &Match) -> bool {
        let (this, user) = (&self.graphs[0], self.matches.get(thing.parent as usize));
        user.is_some_and(|it| this.section(it.atoms[0] as usize).purpose == Purpose::ExceptionTables)
            || this.layout.references.get(thing.leads[0] as usize).is_some_and(|it| it.kind == kind::PERSONALITY)
            || this.identity(thing.atoms[0] as usize).is_some_and(is_exception_pointer)
    }

    pub(super) fn find_exchanges(&self) -> Vec<Exchange> {
        let this = &self.graphs[0];
        let is_string = |atom: usize| this.is_string(atom);
        let mut things = self.data_things();
        // A linker merges the strings of all units, in an order of its own.
        things.retain(|it| self.is_in_one_order() || !is_string(it.1.atoms[0] as usize));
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
                        is_swap: are_adjacent(),
                        follows_block,
                        has_orphan: things.iter().any(is_orphan),
                    });
                }
            }
        }
        let is_made = |&thing: &u32| self.is_compiler_made(&self.matches[thing as usize]);
        let has_string =
            |it: &Exchange| it.things.iter().any(|&thing| is_string(self.matches[thing as usize].atoms[0] as usize));
        exchanges.retain(|it| !it.things.iter().any(is_made) && (it.is_mutual || !has_string(it)));
        exchanges.sort_by_key(|it| (it.shift, it.start, it.things));

        exchanges
    }

    /// The addresses that do not follow the thing that they lie in, each after the distance by which it moves.
    fn loose_addresses(&self) -> BTreeSet<(u64, u64)> {
        let pending = self.matches.iter().flat_map(|it| &it.pending).map(|&pair| self.references(pair));
        let loose = pending.filter(|&pair| !self.agree_exactly(pair));
        loose.map(|[a, b]| (b.target.wrapping_sub(a.target), a.target)).collect()
    }
}

//! Data that changes places while the functions keep their order.
//!
//! No linker did that, so it may be an edit that moved definitions along with their uses. However the things were
//! permuted, an address that reaches them from outside is then in doubt.

use super::bases::{Base, CANDIDATES, SCALAR};
use crate::graph::AtomKind;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::limits::{BASE_DISTANCE, FAR_BASE_DISTANCE};
use crate::util::sequence::{both, crossing};

impl Program<'_> {
    /// The check of gaps has what has no name and no user.
    fn is_seen(&self, thing: u32) -> bool {
        self.graphs[0].is_landmark(self.matches[thing as usize].atoms[0] as usize) || self.is_used(thing)
    }

    /// The matches of arrays that pass another thing of their section, in the first side's order.
    /// Gives nothing if no data changes places, or if functions do.
    pub(super) fn find_disorder(&self) -> Option<Vec<u32>> {
        let (this, mut things) = (&self.graphs[0], self.data_things());
        if things.is_sorted_by_key(|it| it.1.ranges[1].start) || !self.is_in_one_order() {
            return None;
        }
        let is_array = |&(index, thing): &(u32, &Match)| {
            let atom = thing.atoms[0] as usize;
            // Strings and operands follow their first use.
            let is_plain = this.is_literal(atom) && (this.is_part_of_user(atom) || !self.is_address_taken(index));
            !is_plain && !self.is_compiler_made(thing) && self.is_seen(index)
        };
        things.retain(is_array);
        let section = |thing: &Match| this.atom(thing.atoms[0] as usize).section;
        let mut moved = Vec::new();
        for things in things.chunk_by(|a, b| section(a.1) == section(b.1)) {
            let is_moved = crossing(&things.iter().map(|it| it.1.ranges[1].start).collect::<Vec<_>>());
            moved.extend(things.iter().zip(is_moved).filter(|it| it.1).map(|it| it.0.0));
        }
        Some(moved)
    }
}

impl Base<'_, '_> {
    pub(super) fn reaches_disorder(&self) -> bool {
        self.program.survey.disorder.is_some()
            && !self.is_page_or_access()
            && (self.ends_two_things() || self.indexes_moved_thing())
    }

    fn moved(&self) -> &[u32] {
        self.program.survey.disorder.as_deref().unwrap_or_default()
    }

    fn own_thing(&self) -> Option<(u32, &Match)> {
        let index = self.program.thing_at(Side::A, self.addresses[0])?;
        Some((index, self.program.matches.get(index as usize)?))
    }

    /// Whether it is the start of one thing that takes part in the moves, on both sides.
    fn follows_own_thing(&self) -> bool {
        let is_moved = |index: u32, thing: &Match| {
            let start = |it: &u32| self.program.matches[*it as usize].ranges[0].start;
            self.moved().binary_search_by_key(&thing.ranges[0].start, start).is_ok_and(|at| self.moved()[at] == index)
        };
        self.own_thing().is_some_and(|(index, it)| it.starts() == self.addresses && is_moved(index, it))
    }

    fn ends_two_things(&self) -> bool {
        let (program, last) = (self.program, self.addresses.map(|it| it.wrapping_sub(1)));
        if program.match_at(last).is_some() {
            return false;
        }
        let ended = |side: Side| {
            let (index, thing) = program.data_ending_at(side, self.addresses[side])?;
            let kind = program.graphs[side].atom(thing.atoms[side] as usize).kind;
            (program.is_seen(index) && matches!(kind, AtomKind::Object | AtomKind::Piece)).then_some(thing)
        };
        let [Some(a), Some(b)] = both(ended) else { return false };

        // Strings follow their first use, so any edit permutes them. Arrays of letters look alike, and trade places.
        let (this, is_pair) = (&program.graphs[0], a.trades_places(b));
        let is_string = |it: &Match| this.is_string(it.atoms[0] as usize);
        let is_among_strings = (is_string(a) || is_string(b)) && !is_pair;
        a.crosses(b) && !is_among_strings && !self.is_settled(a) && !self.is_end_of_empty_list()
    }

    fn indexes_moved_thing(&self) -> bool {
        let (program, address) = (self.program, self.addresses[0]);
        let thing = |&index: &u32| &program.matches[index as usize];
        let (before, after) =
            self.moved().split_at(self.moved().partition_point(|it| thing(it).ranges[0].end <= address));
        let before = before.iter().rev().map(thing).take_while(|it| address - it.ranges[0].end <= BASE_DISTANCE);
        let after =
            after.iter().map(thing).take_while(|it| it.ranges[0].start.saturating_sub(address) <= FAR_BASE_DISTANCE);
        let is_array_start =
            || self.follows_own_thing() && self.own_thing().is_some_and(|it| it.1.ranges[0].end - address > SCALAR);
        let mut others =
            after.take(CANDIDATES).chain(before.take(CANDIDATES)).filter(|it| it.shift() != self.shift()).peekable();
        let may_index = |thing: &Match| match self.may_index(thing) {
            _ if self.is_confined_from(thing.ranges[0].start) => false,
            Some(false) if !self.uses().is_some_and(|it| it.is_partial) => false,
            _ => !self.is_end_of_empty_list(),
        };
        others.peek().is_some() && !is_array_start() && others.any(|it| !self.is_settled(it) && may_index(it))
    }
}

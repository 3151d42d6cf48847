//! A nameless variable that leaves a hole on each side, between things that stay together.
//!
//! A linker closes the room of what it moves. The zeros that seem to move are then rather a part of another array on each side.

use super::bounds::Piece;
use super::neighbours::ARRAY_ALIGNMENT;
use crate::program::{Match, UNPAIRED};
use crate::util::Side;
use crate::util::sequence::both;

/// How many pieces are searched for a used one.
const NEIGHBOURS: usize = 16;

impl Piece<'_, '_> {
    /// Whether only a base leads to it, and it has more room on one side or another unused head. Nothing then shows which
    /// array is meant.
    pub(super) fn is_adrift(&self) -> bool {
        let Piece { program, index, matched, .. } = *self;
        let [a, b] = matched.ranges.each_ref().map(|it| it.end - it.start);
        let has_loose_head = |side: Side| {
            let head = program.thing_at(side, matched.ranges[side].start.wrapping_sub(1));
            head.and_then(|it| Some((it, program.matches.get(it as usize)?)))
                .is_some_and(|(index, head)| head.shift() != matched.shift() && !program.is_used(index))
        };
        (a.abs_diff(b) >= ARRAY_ALIGNMENT || Side::both().all(has_loose_head))
            && !program.is_shared(index)
            && program.begins_at_base(matched)
    }

    pub(super) fn leaves_holes(&self) -> bool {
        let (program, leads, this) = (self.program, self.matched.leads, &self.program.graphs[0]);
        !this.is_landmark(self.atom())
            && !this.is_literal(self.atom())
            && leads[0] != UNPAIRED
            && !program.is_equal_word(program.references(leads))
            && Side::both().all(|side| self.leaves_hole(side))
    }

    /// Whether its neighbours on one side keep their distance on the other, with nothing used between them.
    fn leaves_hole(&self, side: Side) -> bool {
        let Piece { program, matched, .. } = *self;
        let (this, own, other) = (&program.graphs[side], matched.atoms[side] as usize, side.other());
        let sections = both(|side| program.graphs[side].section(matched.atoms[side] as usize));
        let earlier = (0..own).rev().take_while(|&atom| this.atom(atom).section == this.atom(own).section);
        let is_used = |&index: &u32| (index as usize) < program.matches.len() && program.is_used(index);
        let before = earlier.take(NEIGHBOURS).map(|atom| program.mates[side][atom]).find(is_used);
        let starts = |thing: u32| Match::starts(&program.matches[thing as usize]);
        let first = before.map_or(sections.map(|it| it.address), starts);
        let last = program.next_used(side, matched).map_or(sections.map(|it| it.end()), starts);
        let shift = |[a, b]: [u64; 2]| b.wrapping_sub(a);
        let is_empty = || {
            let place = matched.ranges[side].start.wrapping_sub(first[side]).wrapping_add(first[other]);
            let mut things = (0..self.length.min(NEIGHBOURS as u64)).map(|at| place.wrapping_add(at));
            self.has_copy_at(other, place)
                && !things.any(|at| {
                    program.thing_at(other, at).is_some_and(|it| Some(it) != before && it != self.index && is_used(&it))
                })
        };
        shift(first) == shift(last) && shift(first) != matched.shift() && is_empty()
    }
}

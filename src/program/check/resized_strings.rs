//! Strings that have another length on each side, as a mapped path has.
//!
//! Compilers align strings by their length, so such a string changes the padding around it.

use super::bounds::Piece;
use super::neighbours::STRING_ALIGNMENT;
use crate::arch::SIZED_ALIGNMENT;
use crate::program::shape::Likeness;
use crate::program::{Fate, Match, Program};
use crate::util::Side;
use crate::util::sequence::both;

impl Program<'_> {
    /// Gives nothing unless a match is of two strings that differ.
    fn string_lengths(&self, thing: &Match) -> Option<[usize; 2]> {
        let is_literal = |side: Side| self.graphs[side].is_literal(thing.atoms[side] as usize);
        (thing.likeness == Likeness::Different && Side::both().all(is_literal)).then_some(())?;
        Some(self.texts(thing)?.map(|it| it.len()))
    }

    pub(super) fn find_resized_string(&self) -> bool {
        self.matches.iter().filter_map(|it| self.string_lengths(it)).any(|[a, b]| a != b)
    }

    /// Whether a string takes these bytes on each side, since gold pads the first of a pool once more, and a longer one has
    /// become the first.
    pub(in crate::program) fn was_first_of_pool(&self, string: &Match, [a, b]: [u64; 2]) -> bool {
        let side = Side::second_if(b < a);
        let before = self.graphs[side].layout.index_at(string.ranges[side].start.wrapping_sub(1));
        a.abs_diff(b) == STRING_ALIGNMENT as u64
            && self.graphs[0].is_string(string.atoms[0] as usize)
            && before
                .and_then(|it| self.string_lengths(self.mate(side, it)?))
                .is_some_and(|it| it[side] > it[side.other()])
    }

    /// Whether one resized string follows a thing on both sides, and the zeros that one side has more of align the longer.
    pub(super) fn pads_longer_string(&self, before: &Match) -> bool {
        let [Some((one, string)), Some((other, _))] = both(|side| self.successor(side, before)) else { return false };
        let [a, b] = both(|side| string.ranges[side].start.wrapping_sub(before.ranges[side].start));
        let side = Side::second_if(a < b);
        one == other
            && a.abs_diff(b) < 1 << (string.ranges[side].start | SIZED_ALIGNMENT).trailing_zeros()
            && self.string_lengths(string).is_some_and(|it| it[side] > it[side.other()])
    }
}

impl Piece<'_, '_> {
    /// Whether it is a whole narrow string that a resized one shifted, so that its neighbour has other padding.
    pub(super) fn is_realigned_string(&self) -> bool {
        let text = self.program.graphs[0].text(self.atom());
        self.program.survey.has_resized_string
            && text.is_some_and(|it| (it.len() as u64) < self.length)
            && self.matched.shift() != 0
            && self.is_padded_for_next()
    }

    /// Whether a resized string explains the zeros after it: they align that, or end the section in its place.
    pub(super) fn precedes_resized_string(&self) -> bool {
        let is_resized = |it: &(u32, &Match)| self.program.string_lengths(it.1).is_some();
        self.successors.iter().any(Option::is_none) && self.successors.iter().flatten().any(is_resized)
            || self.program.pads_longer_string(self.matched)
    }

    /// Whether one thing follows it on both sides, but for edited strings, whose findings own their moves.
    /// A mapped path has no failing finding, and may be a word of a literal that an edit moved.
    pub(super) fn has_steady_neighbour(&self) -> bool {
        let Piece { program, matched, .. } = *self;
        let is_edited =
            |it: &Match| program.string_lengths(it).is_some() && program.fate_of_unlike(it).0 == Fate::Changed;
        let [a, b] = both(|side| program.successors(side, matched).find(|it| !is_edited(it.1)).map(|it| it.0));
        a == b
    }
}

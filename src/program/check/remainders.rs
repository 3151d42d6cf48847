//! Nameless data after which one side, or each, has more within the same piece.

use super::bounds::Piece;
use super::{Holder, Verdict};
use crate::arch::{Reference, Usage};
use crate::model::difference::Doubt;
use crate::program::shape::Split;
use crate::program::{Match, Program, UNPAIRED};
use crate::util::Side;
use crate::util::sequence::both;

/// How many unused things after a match are looked past.
const REMAINDERS: usize = 64;
const WIDEST_SCALAR: u64 = 8;
const WIDEST_PADDING: u64 = 16;

impl Piece<'_, '_> {
    pub(super) fn check_remainder(&self, split: Split) -> Verdict {
        let Piece { program, index, matched, length, .. } = *self;
        let lead = program.lead(matched);
        let is_continued = |size: u64| {
            (length..size).all(|at| program.match_at(both(|side| matched.ranges[side].start + at)).is_some())
        };
        let is_access = |it: &&(&Reference, Holder)| it.0.usage == Usage::Access;
        match lead.as_ref().filter(is_access).map(|(reference, holder)| holder.access_size(reference)) {
            Some(Some(size)) if size > length && !is_continued(size) => Verdict::Different,
            // On most processors, nothing tells how much an instruction reads.
            Some(None) if split == Split::Both && !is_continued(WIDEST_SCALAR) => Verdict::Open(Doubt::Extent),
            None if lead.is_some() && program.is_head_of_other(index) => Verdict::Open(Doubt::Extent),
            _ if self.has_twin_head() || self.leaves_tail_to_other() || self.may_own_remainder(split) => {
                Verdict::Open(Doubt::Extent)
            }
            _ => Verdict::Same,
        }
    }

    /// Whether a string is followed by an unused one, and then by what follows it at once on the other side.
    pub(super) fn has_wedged_word(&self, side: Side) -> bool {
        let Piece { program, matched, successors, .. } = *self;
        let (Some((word, own)), Some((_, next))) = (successors[side], successors[side.other()]) else { return false };
        [matched, own].iter().all(|it| program.graphs[0].is_string(it.atoms[0] as usize))
            && !program.graphs[0].image.has_counted_strings
            && own.ranges[side].start == matched.ranges[side].end
            && !program.is_used(word)
            && program.is_wedged(side, matched, next)
            && self.may_reach_on()
    }

    /// Whether an unused remainder follows the same bytes on the other side too, where other code leads to them.
    fn has_twin_head(&self) -> bool {
        let Piece { program, matched, length, successors, .. } = *self;
        let is_tail = |side: Side| {
            successors[side].is_some_and(|(index, tail)| {
                tail.ranges[side].start == matched.ranges[side].start + length
                    && !program.is_used(index)
                    && program.has_other_head(side.other(), matched, tail)
            })
        };
        !program.is_relinked() && Side::both().any(is_tail) && self.may_reach_on()
    }

    /// Whether it trades places with another table, and unused data stays to follow each of them at once.
    fn leaves_tail_to_other(&self) -> bool {
        let Piece { program, matched, length, successors, .. } = *self;
        let stays = |side: Side| {
            let (index, tail) = successors[side]?;
            let (_, other) = program.data_ending_at(side.other(), tail.ranges[side.other()].start)?;
            let follows_at_once = tail.ranges[side].start == matched.ranges[side].start + length;
            Some(follows_at_once && !program.is_used(index) && other.trades_places(matched))
        };
        Side::both().any(|side| stays(side) == Some(true))
            && !program.graphs[0].is_string(self.atom())
            && self.may_reach_on()
    }

    fn may_own_remainder(&self, split: Split) -> bool {
        let Piece { program, index, matched, length, successors } = *self;
        let goes_on_alike = matches!(successors, [Some((a, next)), Some((b, _))]
            if a == b && next.shift() == matched.shift());
        if goes_on_alike || self.is_padded_for_next() && !program.is_in_one_order() {
            return false;
        }
        // No linker put other data there, so what follows on each side is its own.
        let is_placed =
            |side: Side| matched.ranges[side].end == matched.ranges[side].start + length && successors[side].is_some();
        let is_unmoved = !program.graphs[0].image.is_linked() || program.is_beside_same_code(matched);
        is_unmoved && Side::both().all(is_placed) && self.may_reach_on()
            || match split {
                Split::On(side) => self.may_own_one_remainder(side),
                Split::Both => self.may_reach_on() && program.may_own_both_remainders(index),
            }
    }

    /// What follows on the side that has no remainder was put there by the linker, or by the compiler.
    fn may_own_one_remainder(&self, side: Side) -> bool {
        let Piece { program, index, matched, length, successors } = *self;
        let Some((next, other)) = successors[side.other()] else {
            return !program.is_relinked() && !program.graphs[0].is_literal(self.atom()) && self.may_reach_on();
        };
        let may_join = |thing: u32| program.may_be_one_variable(&[index, thing], matched);
        // Where another unit's data follows at once, code that read a tail there would read past its object. Users
        // tell nothing of the units of strings, which a linker gathers.
        let may_be_tail = || {
            other.ranges[side.other()].start != matched.starts()[side.other()] + length
                || program.graphs[side].starts_text(matched.ranges[side].end)
                || may_join(next)
        };
        match program.graphs[0].text(self.atom()) {
            Some(_) if program.is_wedged(side, matched, other) && may_be_tail() => true,
            Some(_) if !program.may_be_number(matched) => false,
            _ => {
                !program.is_of_class(other)
                    && self.may_reach_on()
                    && may_join(next)
                    && (program.is_in_one_order() || program.next_used(side, matched).is_some_and(may_join))
            }
        }
    }
}

impl Program<'_> {
    /// Whether a short text may be the first entry of a table of numbers, or the first character of a wide string.
    fn may_be_number(&self, matched: &Match) -> bool {
        let letters = self.graphs[0].text(matched.atoms[0] as usize).map_or(0, <[u8]>::len) as u64;
        let width = (letters + 1).next_power_of_two();
        let is_before_text = |side: Side| {
            let (this, end) = (&self.graphs[side], matched.ranges[side].end);
            this.first_filled(end..end.saturating_add(WIDEST_PADDING))
                .and_then(|it| this.string_at(it))
                .is_some_and(|it| it.len() > 3)
        };
        letters < 4
            && matched.starts().iter().all(|start| start.is_multiple_of(width))
            && !(self.is_relinked() && Side::both().all(is_before_text))
    }

    /// Whether a match covers only the head of a constant that another match covers further.
    fn is_head_of_other(&self, index: u32) -> bool {
        let matched = &self.matches[index as usize];
        let goes_further = |side: Side| {
            let (this, own) = (&self.graphs[side], &matched.ranges[side]);
            let mut others =
                [own.start, own.end].into_iter().filter_map(|at| self.mate(side, this.layout.index_at(at)?));
            others.any(|it| {
                it.ranges[side].start <= own.start && !this.is_blank(own.end..it.ranges[side].end.max(own.end))
            })
        };
        Side::both().any(goes_further)
    }

    pub(super) fn next_used(&self, side: Side, matched: &Match) -> Option<u32> {
        self.successors(side, matched).take(REMAINDERS).map(|next| next.0).find(|&next| self.is_used(next))
    }

    /// Whether the different data that follows a thing on each side may be its tail. Its unit may go on after that, or
    /// two tables may have exchanged their tails.
    fn may_own_both_remainders(&self, index: u32) -> bool {
        let matched = &self.matches[index as usize];
        // The used thing after which the other side has this side's remainder.
        let host = |side: Side| {
            let (other, (_, remainder)) = (side.other(), self.successor(side, matched)?);
            let mut before =
                (0..remainder.atoms[other] as usize).rev().take(REMAINDERS).map(|atom| self.mates[other][atom]);
            Some(before.find(|&it| it != UNPAIRED))
        };
        let [Some(one), Some(other)] = both(host) else { return true };
        let is_split = |host: Option<u32>| host.is_some_and(|it| self.matches[it as usize].split == Some(Split::Both));
        let [a, b] =
            both(|side| self.next_used(side, matched).filter(|&it| self.may_be_one_variable(&[index, it], matched)));
        is_split(one) || is_split(other) || a.or(b).is_some()
    }

    /// Whether only a remainder lies between two things that are neighbours on the other side.
    fn is_wedged(&self, side: Side, matched: &Match, next: &Match) -> bool {
        let layout = &self.graphs[side].layout;
        let remainder = layout.index_at(matched.ranges[side].end);
        let later = remainder.into_iter().flat_map(|first| first..layout.atoms.len());
        let mut claimed = later
            .filter_map(|atom| self.mate(side, atom))
            .filter(|found| found.leads[0] != UNPAIRED || self.graphs[0].is_landmark(found.atoms[0] as usize));
        claimed.next().is_some_and(|found| std::ptr::eq(found, next))
    }
}

//! Whether nameless data can have the bounds that its match gives it.
//!
//! It is cut wherever something points, so a cut may lie inside one variable. Where the two sides go on differently
//! after a piece, either the linker put other neighbours there, or the source moved a part of the variable.

use super::{Holder, Verdict};
use crate::arch::{Arch, Reference, Usage};
use crate::graph::AtomKind;
use crate::image::Role;
use crate::model::difference::Doubt;
use crate::program::shape::{Likeness, Split};
use crate::program::{Match, Program, UNPAIRED};
use crate::util::Side;
use crate::util::sequence::both;
use std::collections::BTreeSet;

/// How many unused things after a match are looked past.
const REMAINDERS: usize = 64;
const WIDEST_SCALAR: u64 = 8;
const ARRAY_ALIGNMENT: u64 = 16;

impl Program<'_> {
    /// The next thing after a match on one side, past any padding.
    fn successor(&self, side: Side, matched: &Match) -> Option<(u32, &Match)> {
        let (this, section) = (&self.graphs[side], self.graphs[side].atom(matched.atoms[side] as usize).section);
        let later = this.layout.atoms[matched.atoms[side] as usize..].iter().take_while(|atom| atom.section == section);
        let mut starts = later.map(|atom| atom.start).filter(|&start| start >= matched.ranges[side].end);
        let index = starts.find_map(|start| self.thing_at(side, start))?;
        Some((index, self.matches.get(index as usize)?))
    }

    fn successors(&self, side: Side, matched: &Match) -> impl Iterator<Item = (u32, &Match)> {
        std::iter::successors(self.successor(side, matched), move |next| self.successor(side, next.1))
    }

    /// The reference of the first side that led to a match.
    fn lead<'p>(&'p self, matched: &Match) -> Option<(&'p Reference, Holder<'p>)> {
        let parent = self.matches.get(matched.parent as usize)?;
        Some((self.graphs[0].layout.references.get(matched.lead as usize)?, Holder::new(self, parent)))
    }

    pub(in crate::program) fn check_bounds(&self, index: u32) -> Verdict {
        let matched = &self.matches[index as usize];
        let (this, atom) = (&self.graphs[0], matched.atoms[0] as usize);
        let Likeness::Same(length) = matched.likeness else { return Verdict::Different };
        if this.atom(atom).kind != AtomKind::Piece || this.section(atom).is_linker_made() {
            return Verdict::Same;
        }
        if self.may_end_in_other_tail(index, length) || self.may_lose_tail(index, length) {
            return Verdict::Open(Doubt::Extent);
        }
        let successors = both(|side| self.successor(side, matched));
        let goes_on_alike = matches!(successors, [Some((a, next)), Some((b, _))] if a == b && next.shift() == matched.shift() && next.ranges[0].start == matched.ranges[0].end);
        let is_text = this.text(atom).is_some();
        let is_arm = |entry: &Reference| {
            entry.at == matched.ranges[0].start
                && this.layout.atom_at(entry.target).is_some_and(|it| it.is_code() && it.start != entry.target)
        };
        let may_reach_on = || {
            self.lead(matched).is_none_or(|(reference, _)| reference.usage != Usage::Table)
                && !this.layout.references_of(atom).first().is_some_and(is_arm)
                && (!this.is_class_data(atom) || self.is_beside_same_code(matched))
                && !self.is_whole_go_constant(matched)
                && (self.is_address_taken(index) || self.may_be_field(matched))
                && self.lead(matched).and_then(|it| it.1.switch_size(it.0.target)).is_none_or(|size| size > length)
        };
        if self.is_beside_same_code(matched) && self.gains_zeros(matched, successors) && may_reach_on() {
            return Verdict::Open(Doubt::Extent);
        }
        if let Some(split) = matched.split {
            let is_continued = |size: u64| {
                (length..size).all(|at| self.match_at(both(|side| matched.ranges[side].start + at)).is_some())
            };
            let is_cut_short = self.lead(matched).is_some_and(|(reference, holder)| {
                reference.usage == Usage::Access
                    && holder.access_size(reference).is_some_and(|size| size > length && !is_continued(size))
            });
            if is_cut_short {
                return Verdict::Different;
            }
            // On most processors, nothing tells how much an instruction reads.
            let may_be_cut_short = |(reference, holder): (&Reference, Holder)| {
                reference.usage == Usage::Access
                    && holder.access_size(reference).is_none()
                    && !is_continued(WIDEST_SCALAR)
            };
            if split == Split::Both && self.lead(matched).is_some_and(may_be_cut_short) {
                return Verdict::Open(Doubt::Extent);
            }
            if self.is_head_of_other(index) && self.lead(matched).is_some_and(|it| it.0.usage != Usage::Access) {
                return Verdict::Open(Doubt::Extent);
            }
            if goes_on_alike || self.is_padded_for_next(matched, successors) && !self.is_in_one_order() {
                return Verdict::Same;
            }
            // No linker put other data there, so what follows on each side is its own.
            let is_placed = |side: Side| {
                matched.ranges[side].end == matched.ranges[side].start + length && successors[side].is_some()
            };
            if (!this.image.is_linked() || self.is_beside_same_code(matched))
                && Side::both().all(is_placed)
                && may_reach_on()
            {
                return Verdict::Open(Doubt::Extent);
            }
            let Split::On(side) = split else {
                let is_doubtful = may_reach_on() && self.may_own_both_remainders(index);
                return if is_doubtful { Verdict::Open(Doubt::Extent) } else { Verdict::Same };
            };
            // Where another unit's data follows at once, code that read a tail there would read past its object. Users
            // tell nothing of the units of strings, which a linker gathers.
            let may_be_tail = |next: u32, other: &Match| {
                other.ranges[side.other()].start != matched.starts()[side.other()] + length
                    || self.graphs[side].starts_text(matched.ranges[side].end)
                    || self.may_be_one_variable(&[index, next], matched)
            };
            // What follows on the side that has no remainder was put there by the linker, or by the compiler.
            let is_doubtful = successors[side.other()].is_some_and(|(next, other)| match is_text {
                true if self.is_wedged(side, matched, other) && may_be_tail(next, other) => true,
                true if !self.may_be_number(matched) => false,
                _ => {
                    !self.is_of_class(other)
                        && may_reach_on()
                        && self.may_be_one_variable(&[index, next], matched)
                        && (self.is_in_one_order()
                            || self
                                .next_used(side, matched)
                                .is_some_and(|it| self.may_be_one_variable(&[index, it], matched)))
                }
            });
            return if is_doubtful { Verdict::Open(Doubt::Extent) } else { Verdict::Same };
        }
        let [Some((a, first)), Some((b, second))] = successors else { return Verdict::Same };
        // Any padding equals any other, so a base that lies in padding stands for what follows.
        let is_indexed = |(reference, holder): (&Reference, Holder)| {
            reference.usage != Usage::Access && holder.uses(reference).is_some_and(|it| it.is_indexed)
        };
        let is_end = self.match_at(both(|side| matched.ranges[side].start.wrapping_sub(1))).is_some();
        if a != b
            && !is_end
            && this.is_blank(matched.ranges[0].clone())
            && this.is_literal(atom)
            && self.lead(matched).is_some_and(is_indexed)
        {
            return Verdict::Open(Doubt::Base);
        }
        if a != b && !this.is_landmark(atom) && self.may_head_two_constants(index, [first, second]) && may_reach_on() {
            return Verdict::Open(Doubt::Neighbours);
        }
        let is_piece = |next: &Match| !this.is_landmark(next.atoms[0] as usize) && !self.is_of_class(next);
        // Strings change places among themselves whenever a linker merges them. One with no terminator may run on.
        let is_string = |it: &Match| {
            let atom = it.atoms[0] as usize;
            this.text(atom).is_some()
                || (this.is_wide_text(atom) || this.is_marked_text(atom)) && !self.is_in_one_order()
        };
        let is_among_texts = is_string(matched)
            && !this.image.has_counted_strings
            && (this.is_literal(atom) || !self.is_beside_same_code(matched))
            && [first, second].into_iter().any(is_string)
            && (this.image.bytes(matched.ranges[0].clone()).ends_with(&[0]) || !this.is_literal(atom))
            && !self.refills_slots(matched)
            && !self.reorders_words(matched);
        let may_be_parts = a != b && !is_among_texts && !this.is_landmark(atom) && is_piece(first) && is_piece(second);

        // Any unit can read the tail of another's text.
        let runs_on = || {
            let bytes = this.image.bytes(matched.ranges[0].start..matched.ranges[0].end + 1);

            this.section(atom).role == Role::Variable
                && bytes.len() > 4
                && bytes.iter().all(|it| matches!(it, b' '..=b'~'))
                && self.is_used(a)
                && self.is_used(b)
        };
        match may_be_parts && may_reach_on() && (runs_on() || self.may_be_one_variable(&[index, a, b], matched)) {
            true => Verdict::Open(Doubt::Neighbours),
            false => Verdict::Same,
        }
    }

    /// Whether a short text may be the first entry of a table of numbers, or the first character of a wide string.
    fn may_be_number(&self, matched: &Match) -> bool {
        let letters = self.graphs[0].text(matched.atoms[0] as usize).map_or(0, <[u8]>::len) as u64;
        let width = (letters + 1).next_power_of_two();
        let is_before_text = |side: Side| {
            let (this, end) = (&self.graphs[side], matched.ranges[side].end);
            this.first_filled(end..end.saturating_add(ARRAY_ALIGNMENT))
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

    /// Whether a constant runs into the next on one side, and ends in zeros that align nothing on the other. They may be
    /// the terminator of a string that lost its tail.
    fn gains_zeros(&self, matched: &Match, successors: [Option<(u32, &Match)>; 2]) -> bool {
        let (this, Likeness::Same(length)) = (&self.graphs[0], matched.likeness) else { return false };
        let (atom, ends) = (matched.atoms[0] as usize, matched.starts().map(|start| start + length));
        let runs_on = |side: Side| {
            successors[side]
                .is_some_and(|it| it.1.ranges[side].start == ends[side] && !this.is_landmark(it.1.atoms[0] as usize))
                && matched.ranges[side.other()].end > ends[side.other()]
        };
        let bytes = this.image.bytes(matched.ranges[0].start..ends[0]);
        let is_terminated = this.text(atom).is_some() && bytes.ends_with(&[0]) || this.is_wide_text(atom);
        this.is_literal(atom)
            && !this.image.has_counted_strings
            && Side::both().any(runs_on)
            && !is_terminated
            && (this.text(atom).is_some() || !self.is_padded_for_next(matched, successors))
    }

    /// Whether one thing follows a match on both sides, after less padding than its alignment.
    fn is_padded_for_next(&self, matched: &Match, successors: [Option<(u32, &Match)>; 2]) -> bool {
        let ([Some((a, next)), Some((b, _))], Likeness::Same(length)) = (successors, matched.likeness) else {
            return false;
        };
        let addresses =
            next.ranges[0].start | next.ranges[1].start | self.graphs[0].section(next.atoms[0] as usize).align;
        let is_padding = |side: Side| {
            next.ranges[side].start.saturating_sub(matched.ranges[side].start + length)
                < 1 << addresses.trailing_zeros().min(6)
        };
        a == b && Side::both().all(is_padding)
    }

    /// Whether the things after a match only take each other's places, as the rows of a table of strings can.
    fn refills_slots(&self, matched: &Match) -> bool {
        const ROWS: usize = 256;
        let after = |side: Side| self.successors(side, matched);
        let (this, mut reach) = (&self.graphs[0], 0);
        for ((_, a), (_, b)) in after(Side::A).zip(after(Side::B)).take(ROWS) {
            let starts = [a.ranges[0].start, b.ranges[1].start];
            if starts[1].wrapping_sub(starts[0]) != matched.shift() {
                return false;
            }
            reach = reach.max(a.ranges[1].start.wrapping_sub(matched.ranges[1].start));
            if reach == starts[0] - matched.ranges[0].start {
                // The ABI aligns a larger array, and a linker packs strings with one terminator each.
                let rows = this.image.bytes(matched.ranges[0].start..a.ranges[0].end);
                let is_pool = this.image.arch == Arch::X86_64
                    && rows.len() as u64 >= ARRAY_ALIGNMENT
                    && !matched.shift().is_multiple_of(ARRAY_ALIGNMENT)
                    && !rows.array_windows().any(|it| *it == [0, 0])
                    && after(Side::A).take_while(|it| it.1.ranges[0].start <= starts[0]).any(|it| self.is_shared(it.0));
                return !is_pool || self.is_beside_same_code(matched);
            }
        }
        false
    }

    /// Whether the strings after a match change places among themselves, though the code that uses them first does not.
    /// They may be the words of one literal.
    fn reorders_words(&self, matched: &Match) -> bool {
        const WORDS: usize = 16;
        let after = |side: Side| self.successors(side, matched);
        let is_used_by_code = |it: &Match| self.lead(it).is_some_and(|(_, holder)| holder.is_code());
        let mut rows = after(Side::A)
            .zip(after(Side::B))
            .take(WORDS)
            .take_while(|(a, b)| is_used_by_code(a.1) && is_used_by_code(b.1));
        let mut seen = both(|_| BTreeSet::new());
        let closes = |(a, b): ((u32, &Match), (u32, &Match))| {
            seen[0].insert(a.0);
            seen[1].insert(b.0);
            seen[0] == seen[1]
        };
        self.is_beside_same_code(matched) && rows.any(closes)
    }

    /// Whether a thing is a vtable, a `type_info` or the name in one, and so no part of a variable. The rows of a table can
    /// have the same form, and where no function moves, an edit of those is the likelier cause.
    pub(super) fn is_of_class(&self, thing: &Match) -> bool {
        let (this, atom) = (&self.graphs[0], thing.atoms[0] as usize);
        let name_in = |parent: &Match| this.class_name(parent.atoms[0] as usize).map(|name| name.0.as_ptr());
        this.is_class_data(atom) && (this.is_landmark(atom) || !self.is_beside_same_code(thing))
            || this.identity(atom).is_some_and(|name| matches!(name, [b'_', b'Z', b'T', b'I' | b'S' | b'V', ..]))
            || self.matches.get(thing.parent as usize).and_then(name_in) == Some(this.bytes(atom).as_ptr())
    }

    fn next_used(&self, side: Side, matched: &Match) -> Option<u32> {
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
            .filter(|found| found.lead != UNPAIRED || self.graphs[0].is_landmark(found.atoms[0] as usize));
        claimed.next().is_some_and(|found| std::ptr::eq(found, next))
    }
}

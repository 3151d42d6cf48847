//! Nameless data that ends on both sides, and is followed by another thing on each.

use super::bases::SCALAR;
use super::bounds::Piece;
use super::{Holder, Verdict};
use crate::arch::effects::uses::Uses;
use crate::arch::{Arch, Reference, Usage};
use crate::image::Role;
use crate::model::difference::Doubt;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::bytes::without_padding;
use crate::util::sequence::both;
use std::collections::BTreeSet;

/// On x86-64, of an array that is at least as large.
pub(super) const ARRAY_ALIGNMENT: u64 = 16;
/// The most that gcc aligns a string to.
pub(super) const STRING_ALIGNMENT: usize = 8;
/// Of the tables whose base is sought one row before them.
const WIDEST_ROW: u64 = 16;

impl Piece<'_, '_> {
    pub(super) fn check_neighbours(&self) -> Verdict {
        let Piece { program, index, matched, .. } = *self;
        let this = &program.graphs[0];
        let [Some((a, first)), Some((b, second))] = self.successors else { return Verdict::Same };
        let is_piece = |next: &Match| !this.is_landmark(next.atoms[0] as usize) && !program.is_of_class(next);
        let may_be_parts = || {
            is_piece(first)
                && is_piece(second)
                && !self.is_among_texts([first, second])
                && !self.is_path_of_location()
                && self.may_reach_on()
                && (self.runs_into_text([a, b]) || program.may_be_one_variable(&[index, a, b], matched))
        };
        let may_be_head = || program.may_head_two_constants(index, [first, second]) && self.may_reach_on();
        match () {
            _ if a == b && first.shift() == matched.shift() => Verdict::Same,
            _ if self.is_base_in_padding() => Verdict::Open(Doubt::Base),
            _ if a == b || self.has_steady_neighbour() => Verdict::Same,
            _ if self.may_be_base_of([first, second]) => Verdict::Open(Doubt::Base),
            _ if Side::both().any(|side| self.has_wedged_word(side)) => Verdict::Open(Doubt::Extent),
            _ if self.may_be_other_head([(a, first), (b, second)]) => Verdict::Open(Doubt::Neighbours),
            _ if !this.is_landmark(self.atom()) && (may_be_head() || may_be_parts() || self.is_read_beyond()) => {
                Verdict::Open(Doubt::Neighbours)
            }
            _ => Verdict::Same,
        }
    }

    /// Whether code takes the address of a variable, and reaches another thing on each side by a constant offset from it.
    /// Only the first access counts, since a register may hold other pointers later.
    fn is_read_beyond(&self) -> bool {
        let Piece { program, matched, .. } = *self;
        let parts = |&offset: &i64| {
            let addresses = matched.starts().map(|it| it.wrapping_add_signed(offset));
            let [a, b] = both(|side| program.thing_at(side, addresses[side]));
            offset > 0 && a.is_some() && b.is_some() && a != b
        };
        let is_variable = !program.graphs[0].is_literal(self.atom()) && !program.graphs[0].image.arch.has_anchors();
        let is_beyond = |usage: Usage, uses: Uses| match uses.is_stepped && self.length <= SCALAR {
            // No loop walks a scalar.
            true => uses.offsets.iter().any(parts),
            false => usage == Usage::Address && uses.offsets.first().is_some_and(parts),
        };
        let lead = program.lead(matched).filter(|it| is_variable && it.0.usage != Usage::Access);
        lead.and_then(|(address, holder)| Some((address.usage, holder.uses(address)?)))
            .is_some_and(|(usage, uses)| !uses.is_indexed && is_beyond(usage, uses))
    }

    /// Whether a few zeros may only be what lies at `&table[-1]`, for another table on each side.
    fn may_be_base_of(&self, tables: [&Match; 2]) -> bool {
        let Piece { program, index, matched, .. } = *self;
        let distances @ [distance, _] = both(|side| tables[side].ranges[side].start - matched.ranges[side].start);
        let may_reach = |uses: Uses| match uses.is_indexed {
            true => {
                // The fields of a row differ in width, but an index has no choice within one entry.
                let is_one_entry = distances.iter().all(|&it| it < 2 * u64::from(uses.widest));
                !uses.is_compared() && (is_one_entry || program.entry_width(tables[0]) == Some(uses.widest))
            }
            false => uses.offsets.is_empty() && program.entry_width(tables[0]).map(u64::from) == Some(distance),
        };
        program.lie_in_one_row(tables, distances)
            && distance <= WIDEST_ROW
            && program.graphs[0].is_blank(matched.ranges[0].clone())
            && program.lead(matched).is_some_and(|it| it.0.usage != Usage::Access)
            && !program.is_shared(index)
            && match program.lead_uses(matched) {
                Some(uses) => {
                    (program.are_peers(tables) || tables.iter().all(|it| program.entry_width(it).is_some()))
                        && may_reach(uses)
                }
                // Where no use is traced, nameless zeros before variables with names are their padding.
                None => tables.iter().all(|it| program.graphs[0].is_landmark(it.atoms[0] as usize)),
            }
    }

    /// Any padding equals any other, so a base that lies in padding stands for what follows.
    fn is_base_in_padding(&self) -> bool {
        let (program, matched, this) = (self.program, self.matched, &self.program.graphs[0]);
        let is_indexed = |(reference, holder): (&Reference, Holder)| {
            reference.usage != Usage::Access
                && !holder.is_mask(reference)
                && holder.uses(reference).is_some_and(|it| it.is_indexed)
        };
        program.match_at(both(|side| matched.ranges[side].start.wrapping_sub(1))).is_none()
            && this.is_blank(matched.ranges[0].clone())
            && this.is_literal(self.atom())
            && program.lead(matched).is_some_and(is_indexed)
    }

    /// Strings change places among themselves whenever a linker merges them. One with no terminator may run on.
    fn is_among_texts(&self, successors: [&Match; 2]) -> bool {
        let (program, matched, this) = (self.program, self.matched, &self.program.graphs[0]);
        let is_string = |it: &Match| {
            let atom = it.atoms[0] as usize;
            this.text(atom).is_some()
                || (this.is_wide_text(atom) || this.is_marked_text(atom)) && !program.is_in_one_order()
        };
        let is_closed = match this.is_literal(self.atom()) {
            true => this.image.bytes(matched.ranges[0].clone()).ends_with(&[0]),
            false => !program.is_beside_same_code(matched),
        };
        // The empty string, or one control character.
        let is_shortest = || {
            let bytes = this.image.bytes(matched.ranges[0].clone());
            this.is_literal(self.atom())
                && bytes.len() <= STRING_ALIGNMENT
                && without_padding(bytes).len() <= 1
                && program.is_relinked()
                && successors.into_iter().all(is_string)
        };
        (is_string(matched) || is_shortest())
            && is_closed
            && !this.image.has_counted_strings
            && successors.into_iter().any(is_string)
            && !program.refills_slots(matched)
            && !program.reorders_words(matched)
    }

    /// Whether it is the source file in a Rust `Location`, where its length, a line and a column follow the pointer.
    fn is_path_of_location(&self) -> bool {
        let this = &self.program.graphs[0];
        let is_counted = |path: &[u8]| {
            self.program.lead(self.matched).is_some_and(|(pointer, holder)| {
                let line = pointer.end() + u64::from(this.image.pointer_size);
                !holder.is_code()
                    && this.image.word(pointer.end(), this.image.pointer_size) == Some(path.len() as u64)
                    && [line, line + 4].iter().all(|&at| this.image.word(at, 4) > Some(0))
                    && this.references_in(line..line + 8).iter().all(|it| it.is_tentative())
            })
        };
        let path = this.string_at(self.matched.ranges[0].start).filter(|it| (it.len() as u64) < self.length);
        this.has_rust
            && this.is_literal(self.atom())
            && !self.program.is_beside_same_code(self.matched)
            && path.is_some_and(|it| it.ends_with(b".rs") && is_counted(it))
    }

    /// Any unit can read the tail of another's text.
    fn runs_into_text(&self, successors: [u32; 2]) -> bool {
        let (this, range) = (&self.program.graphs[0], &self.matched.ranges[0]);
        let bytes = this.image.bytes(range.start..range.end + 1);
        this.section(self.atom()).role == Role::Variable
            && bytes.len() > 4
            && bytes.iter().all(|it| matches!(it, b' '..=b'~'))
            && successors.into_iter().all(|it| self.program.is_used(it))
    }
}

impl Program<'_> {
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

    /// Whether the strings after a match change places among themselves, though what uses them first does not.
    /// They may be the words of one literal.
    fn reorders_words(&self, matched: &Match) -> bool {
        const WORDS: usize = 64;
        let after = |side: Side| self.successors(side, matched);
        let mut table_shift = None;
        let mut has_steady_user = |word: &Match| {
            self.lead(word).is_some_and(|(_, holder)| {
                let [a, b] = self.references(word.leads).map(|it| it.at);
                holder.is_code() || *table_shift.get_or_insert(b.wrapping_sub(a)) == b.wrapping_sub(a)
            })
        };
        let rows = after(Side::A).zip(after(Side::B)).take_while(|(a, b)| has_steady_user(a.1) && has_steady_user(b.1));
        let mut seen = both(|_| BTreeSet::new());
        // A search that finds no end leaves the doubt.
        let closes = |(count, [a, b]): (usize, [u32; 2])| {
            seen[0].insert(a);
            seen[1].insert(b);
            seen[0] == seen[1] || count == WORDS
        };
        self.is_beside_same_code(matched) && rows.map(|(a, b)| [a.0, b.0]).enumerate().any(closes)
    }
}

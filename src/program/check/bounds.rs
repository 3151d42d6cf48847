//! Whether nameless data can have the bounds that its match gives it.
//!
//! It is cut wherever something points, so a cut may lie inside one variable. Where the two sides go on differently
//! after a piece, either the linker put other neighbours there, or the source moved a part of the variable.

use super::{Holder, Verdict};
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::image::Role;
use crate::model::difference::Doubt;
use crate::program::shape::Likeness;
use crate::program::{Match, Program};
use crate::runtime::names::Special;
use crate::util::Side;
use crate::util::sequence::both;

/// A match of nameless data, and what follows it.
pub(super) struct Piece<'p, 'a> {
    pub program: &'p Program<'a>,
    pub index: u32,
    pub matched: &'p Match,
    /// Without padding.
    pub length: u64,
    pub successors: [Option<(u32, &'p Match)>; 2],
}

impl Program<'_> {
    pub(in crate::program) fn check_bounds(&self, index: u32) -> Verdict {
        let matched = &self.matches[index as usize];
        let (this, atom) = (&self.graphs[0], matched.atoms[0] as usize);
        let Likeness::Same(length) = matched.likeness else { return Verdict::Different };
        if this.atom(atom).kind != AtomKind::Piece || this.section(atom).is_linker_made() {
            return Verdict::Same;
        }
        let piece =
            Piece { program: self, index, matched, length, successors: both(|side| self.successor(side, matched)) };
        if self.may_end_in_other_tail(index, length)
            || self.may_lose_tail(index, length) && !piece.is_realigned_string()
            || piece.may_export_other_tail()
            || self.is_beside_same_code(matched)
                && piece.gains_zeros()
                && piece.may_reach_on()
                && !piece.precedes_resized_string()
        {
            return Verdict::Open(Doubt::Extent);
        }
        if piece.may_be_other_entry() || piece.leaves_holes() {
            return Verdict::Open(Doubt::Entry);
        }
        if piece.is_stray() {
            return Verdict::Open(Doubt::Stray);
        }
        if piece.is_adrift() {
            return Verdict::Open(Doubt::Base);
        }
        match matched.split {
            Some(split) => piece.check_remainder(split),
            None => piece.check_neighbours(),
        }
    }

    /// The next thing after a match on one side, past any padding.
    pub(super) fn successor(&self, side: Side, matched: &Match) -> Option<(u32, &Match)> {
        let (this, section) = (&self.graphs[side], self.graphs[side].atom(matched.atoms[side] as usize).section);
        let later = this.layout.atoms[matched.atoms[side] as usize..].iter().take_while(|atom| atom.section == section);
        let mut starts = later.map(|atom| atom.start).filter(|&start| start >= matched.ranges[side].end);
        let index = starts.find_map(|start| self.thing_at(side, start))?;
        Some((index, self.matches.get(index as usize)?))
    }

    pub(super) fn successors(&self, side: Side, matched: &Match) -> impl Iterator<Item = (u32, &Match)> {
        std::iter::successors(self.successor(side, matched), move |next| self.successor(side, next.1))
    }

    /// The reference of the first side that led to a match.
    pub(in crate::program) fn lead<'p>(&'p self, matched: &Match) -> Option<(&'p Reference, Holder<'p>)> {
        let parent = self.matches.get(matched.parent as usize)?;
        Some((self.graphs[0].layout.references.get(matched.leads[0] as usize)?, Holder::new(self, parent)))
    }

    /// Whether a thing is a vtable, a `type_info` or the name in one, and so no part of a variable. The rows of a table can
    /// have the same form, and where no function moves, an edit of those is the likelier cause.
    pub(super) fn is_of_class(&self, thing: &Match) -> bool {
        let (this, atom) = (&self.graphs[0], thing.atoms[0] as usize);
        this.is_class_data(atom) && (this.is_landmark(atom) || !self.may_be_row(thing))
            || this.identity(atom).and_then(Special::split).is_some_and(|it| it.0 != Special::Guard)
            || self.names_class(thing)
    }

    /// Whether a thing is the table of a switch. Source can have tables of offsets and of labels too, with more after them.
    pub(super) fn is_compilers_table(&self, thing: &Match) -> bool {
        let (this, atom) = (&self.graphs[0], thing.atoms[0] as usize);
        let entry = this.layout.references_of(atom).first().filter(|it| it.at == thing.ranges[0].start);
        let arm = entry.and_then(|it| Some((it.target, this.layout.atom_at(it.target).filter(|it| it.is_code())?)));
        let has_offsets =
            this.layout.references.get(thing.leads[0] as usize).is_some_and(|it| it.usage == Usage::Table);
        this.section(atom).role != Role::Variable
            && match self.is_beside_same_code(thing) {
                true => has_offsets && arm.is_some(),
                false => has_offsets || arm.is_some_and(|(label, function)| label != function.start),
            }
    }

    fn names_class(&self, thing: &Match) -> bool {
        let this = &self.graphs[0];
        let name_in = |parent: &Match| this.class_name(parent.atoms[0] as usize).map(|name| name.0.as_ptr());
        self.matches.get(thing.parent as usize).and_then(name_in) == Some(this.bytes(thing.atoms[0] as usize).as_ptr())
    }
}

impl Piece<'_, '_> {
    pub fn atom(&self) -> usize {
        self.matched.atoms[0] as usize
    }

    /// Whether code may get from it to what follows.
    pub fn may_reach_on(&self) -> bool {
        let Piece { program, matched, .. } = *self;
        let this = &program.graphs[0];
        let lead = program.lead(matched);
        !program.is_compilers_table(matched)
            && (!this.is_class_data(self.atom()) && !program.names_class(matched) || program.may_be_row(matched))
            && !program.is_whole_go_constant(matched)
            && !this.is_module_handle(self.atom())
            && !this.is_guard(self.atom())
            && (program.is_address_taken(self.index) || program.may_be_field(matched))
            && lead.and_then(|it| it.1.switch_size(it.0.target)).is_none_or(|size| size > self.length)
    }

    /// Whether a constant runs into the next on one side, and ends in zeros that align nothing on the other. They may be
    /// the terminator of a string that lost its tail.
    fn gains_zeros(&self) -> bool {
        let (this, matched, atom) = (&self.program.graphs[0], self.matched, self.atom());
        let ends = matched.starts().map(|start| start + self.length);
        let runs_on = |side: Side| {
            self.successors[side]
                .is_some_and(|it| it.1.ranges[side].start == ends[side] && !this.is_landmark(it.1.atoms[0] as usize))
                && matched.ranges[side.other()].end > ends[side.other()]
        };
        let bytes = this.image.bytes(matched.ranges[0].start..ends[0]);
        let is_terminated = this.text(atom).is_some() && bytes.ends_with(&[0]) || this.is_wide_text(atom);
        this.is_literal(atom)
            && !self.program.may_be_of_go(matched)
            && Side::both().any(runs_on)
            // Nothing is aligned at the end of a section, so there a second terminator ends a list of words.
            && (!is_terminated || self.successors.iter().any(Option::is_none))
            && (this.text(atom).is_some() || !self.is_padded_for_next())
    }

    /// Whether one thing follows it on both sides, after less padding than its alignment.
    pub fn is_padded_for_next(&self) -> bool {
        let [Some((a, next)), Some((b, _))] = self.successors else { return false };
        let section = self.program.graphs[0].section(next.atoms[0] as usize);
        let addresses = next.ranges[0].start | next.ranges[1].start | section.align;
        let is_padding = |side: Side| {
            next.ranges[side].start.saturating_sub(self.matched.ranges[side].start + self.length)
                < 1 << addresses.trailing_zeros().min(6)
        };
        a == b && Side::both().all(is_padding)
    }
}

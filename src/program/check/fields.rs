//! Whether nameless pieces that code reads and writes directly may be the fields of one variable.
//!
//! If so, they cannot change places: something else reaches them by their offsets.

use super::Holder;
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::image::Role;
use crate::program::{Match, Program};
use crate::util::Side;

/// How many pieces are searched for one whose address is taken.
const FIELDS: usize = 64;
/// No instruction reads or writes more bytes.
const WIDEST_ACCESS: u64 = 64;

impl Program<'_> {
    /// Whether the address of a neighbour is taken, which may be the whole variable or one of its base classes.
    pub(super) fn may_be_field(&self, matched: &Match) -> bool {
        let (this, atom) = (&self.graphs[0], matched.atoms[0] as usize);
        let is_part = |&other: &usize| this.atom(other).section == this.atom(atom).section && !this.is_landmark(other);
        let moves_along = |&other: &usize| self.mate(Side::A, other).is_some_and(|it| it.shift() == matched.shift());
        let is_taken =
            |other: usize| self.mate(Side::A, other).is_some() && self.is_address_taken(self.mates[0][other]);
        let before = (0..atom).rev().take_while(is_part).take_while(moves_along);
        if !self.is_code_untouched() {
            return !this.is_literal(atom) && before.take(FIELDS).any(is_taken);
        }
        // Nothing but an edit of the data explains the move, so a search that finds no end leaves the doubt.
        let after = (atom + 1..this.layout.atoms.len()).take_while(is_part);
        let leaves_doubt = |(count, other): (usize, usize)| count == FIELDS || is_taken(other);
        before.enumerate().any(leaves_doubt) || after.enumerate().any(leaves_doubt)
    }

    /// Whether one instruction reads or writes across two pieces that part.
    pub(in crate::program) fn has_torn_access(&self, holder: &Holder) -> bool {
        let this = &self.graphs[0];
        let seam = |access: &Reference| {
            let atom = this.layout.index_at(access.target).filter(|&it| this.atom(it).kind == AtomKind::Piece)?;
            let shift = self.mate(Side::A, atom)?.shift();
            let is_near = |&next: &usize| this.atom(next).start - access.target < WIDEST_ACCESS;
            let mut later = (atom + 1..this.layout.atoms.len()).take_while(is_near);
            let parted = later.find(|&next| self.mate(Side::A, next).is_some_and(|it| it.shift() != shift))?;
            (!this.is_landmark(parted) && !this.section(atom).is_linker_made()).then(|| this.atom(parted).start)
        };
        let is_torn = |access: &Reference| {
            let Some((seam, size)) = seam(access).and_then(|seam| Some((seam, holder.access_size(access)?))) else {
                return false;
            };
            // A linker shares the tail of a constant with any other that has the same bytes.
            let reads_same_constant = |other: &Reference| {
                this.image.section_at(access.target).is_some_and(|it| it.role == Role::Constant)
                    && this.references_in(seam..access.target + size).is_empty()
                    && this.image.bytes(access.target..access.target + size)
                        == self.graphs[1].image.bytes(other.target..other.target + size)
            };
            access.target + size > seam && !self.counterpart(holder.matched, access).is_some_and(reads_same_constant)
        };
        let references = this.layout.references_of(holder.atom()).iter();
        holder.is_code() && this.image.is_linked() && references.filter(|it| it.usage == Usage::Access).any(is_torn)
    }
}

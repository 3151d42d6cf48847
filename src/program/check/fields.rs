//! Whether nameless pieces that code reads and writes directly may be the fields of one variable.
//!
//! If so, they cannot change places: something else reaches them by their offsets.

use super::{Holder, Suspect};
use crate::arch::{Reference, Usage, kind};
use crate::graph::AtomKind;
use crate::image::Role;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::sequence::both;

/// How many pieces are searched for one whose address is taken.
const FIELDS: usize = 64;
/// No instruction reads or writes more bytes.
const WIDEST_ACCESS: u64 = 64;

impl Program<'_> {
    /// Whether the address of a neighbour is taken, which may be the whole variable or one of its base classes.
    pub(in crate::program) fn may_be_field(&self, matched: &Match) -> bool {
        let (this, atom) = (&self.graphs[0], matched.atoms[0] as usize);
        let is_part = |&other: &usize| this.atom(other).section == this.atom(atom).section && !this.is_landmark(other);
        let moves_along = |&other: &usize| self.mate(Side::A, other).is_some_and(|it| it.shift() == matched.shift());
        let is_taken = |other: usize| {
            self.mate(Side::A, other).is_some()
                && self.is_address_taken(self.mates[0][other])
                && !this.is_module_handle(other)
                && !this.is_guard(other)
        };
        let before = (0..atom).rev().take_while(is_part).take_while(moves_along);
        if !self.is_beside_same_code(matched) {
            return !this.is_literal(atom) && before.take(FIELDS).any(is_taken);
        }
        // Nothing but an edit of the data explains the move, so a search that finds no end leaves the doubt.
        let after = (atom + 1..this.layout.atoms.len()).take_while(is_part);
        let leaves_doubt = |(count, other): (usize, usize)| count == FIELDS || is_taken(other);
        before.enumerate().any(leaves_doubt) || self.is_used(self.mates[0][atom]) && after.enumerate().any(leaves_doubt)
    }

    /// An instruction that reads or writes across two pieces that part.
    pub(super) fn torn_access<'r>(
        &self,
        holder: &Holder,
        counterpart: impl Fn(&Reference) -> Option<&'r Reference>,
    ) -> Option<Suspect> {
        holder.is_code().then_some(())?;
        let graphs = &self.graphs;
        let is_torn = |access: &Reference| {
            graphs[0].layout.atom_at(access.target).filter(|it| it.kind == AtomKind::Piece)?;
            let targets = [access.target, counterpart(access)?.target];
            let room = Side::both().filter_map(|side| self.room_before_seam(side, targets[side])).min()?;
            let size = holder.access_size(access).filter(|&size| size > room)?;
            // A linker shares the tail of a constant with any other that has the same bytes.
            let [a, b] = both(|side| graphs[side].image.bytes(targets[side]..targets[side] + size));
            let is_same_constant = graphs[0].image.section_at(targets[0])?.role == Role::Constant
                && graphs[0].references_in(targets[0] + room..targets[0] + size).is_empty()
                && a == b;
            Some(!is_same_constant)
        };
        let references = graphs[0].layout.references_of(holder.atom()).iter().filter(|it| it.kind <= kind::OPERAND);
        let torn = references.filter(|it| it.usage == Usage::Access).find(|it| is_torn(it) == Some(true))?;
        Some(Suspect::of([torn, counterpart(torn)?]))
    }

    /// The distance from an address to the next nameless piece that moves another way, if that is near.
    fn room_before_seam(&self, side: Side, address: u64) -> Option<u64> {
        let this = &self.graphs[side];
        let atom = this.layout.index_at(address).filter(|&it| !this.section(it).is_linker_made())?;
        let shift = self.mate(side, atom)?.shift();
        let is_near = |&next: &usize| this.atom(next).start - address < WIDEST_ACCESS;
        let mut later = (atom + 1..this.layout.atoms.len()).take_while(is_near);
        let parted = later.find(|&next| self.mate(side, next).is_some_and(|it| it.shift() != shift))?;
        (!this.is_landmark(parted)).then(|| this.atom(parted).start - address)
    }
}

//! Whether a claim may mislead: its address may be a number, a base or an end, or its targets alike by chance.

use super::Walk;
use super::claims::Claim;
use crate::arch::effects::uses::Uses;
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::program::check::Holder;
use crate::program::shape::Measured;
use crate::runtime::names::is_numbered;
use crate::util::Side;
use crate::util::sequence::both;

impl Walk<'_, '_> {
    /// Whether an address lies within the zeros of a variable that one instruction reads whole, and on one side only.
    pub(super) fn leads_into_scalar(&self, claim: Claim, atoms: [usize; 2]) -> bool {
        const WIDEST_ACCESS: u64 = 64;
        let program = &*self.program;
        let is_within = |side: Side| {
            let (this, own) = (&program.graphs[side], program.graphs[side].atom(atoms[side]));
            let before =
                atoms[side].checked_sub(1).filter(|&it| !own.named && !own.is_accessed && this.atom(it).is_accessed)?;
            let scalar = program.mate(side, before).filter(|_| this.section(before).data.is_empty())?;
            let (access, holder) = program.lead(scalar).filter(|it| it.0.usage == Usage::Access)?;
            let (offset, other) = (own.start - scalar.ranges[side].start, &scalar.ranges[side.other()]);
            // The size costs the decoding of a whole function.
            (offset < WIDEST_ACCESS.min(other.end - other.start)).then_some(())?;
            Some((offset + 1..=other.end - other.start).contains(&holder.access_size(access)?))
        };
        program.references(claim.references)[0].usage != Usage::Access
            && Side::both().any(|side| is_within(side) == Some(true))
            && self.may_mislead(claim)
    }

    /// Whether an equal word leads to an odd place among zeros. A match there would tie the things around it to a number.
    pub(super) fn leads_into_zeros(&self, claim: Claim, atoms: [usize; 2]) -> bool {
        let (program, references) = (&*self.program, self.program.references(claim.references));
        let is_zeros = |side: Side| {
            let (this, atom) = (&program.graphs[side], program.graphs[side].atom(atoms[side]));
            !this.is_landmark(atoms[side]) && this.is_blank(atom.range())
        };
        let may_point = || {
            let holder = Holder::new(program, &program.matches[claim.parent as usize]);
            let is_indexed = || holder.uses(references[0]).is_none_or(|it| it.is_indexed);
            let is_variable = |atom: usize| !program.graphs[0].is_literal(atom);
            match holder.is_code() {
                true => is_variable(atoms[0]) || is_indexed(),
                false => is_variable(atoms[0]) && is_variable(holder.atom()) && !references[0].is_packed(),
            }
        };
        let target = references[0].target;
        (!target.is_multiple_of(4) || self.lessons.numbers.contains(&target))
            && program.is_equal_word(references)
            && Side::both().all(is_zeros)
            && !may_point()
    }

    /// The first thing of a section lies at the end of the one before.
    pub(super) fn are_first(&self, atoms: [usize; 2], references: [&Reference; 2]) -> bool {
        Side::both().all(|side| self.program.graphs[side].section(atoms[side]).address == references[side].target)
    }

    /// Whether a match of variables would take in a piece that only one side cuts off.
    pub(super) fn runs_past_cut(&self, atoms: [usize; 2], measured: &Measured) -> bool {
        let graphs = &self.program.graphs;
        let cuts = |side: Side| {
            let range = &measured.ranges[side];
            let inner = graphs[side].layout.atoms[atoms[side]..].iter().take_while(|atom| atom.start < range.end);
            inner.map(|atom| atom.start - range.start)
        };
        graphs[0].image.is_linked() && !graphs[0].is_literal(atoms[0]) && !cuts(Side::A).eq(cuts(Side::B))
    }

    pub(super) fn leads_to_lookalikes(&self, claim: Claim, atoms: [usize; 2]) -> bool {
        let (program, this) = (&*self.program, &self.program.graphs[0]);
        match program.is_equal_word(program.references(claim.references)) {
            true => {
                (this.atom(atoms[0]).is_code() || this.section(atoms[0]).is_linker_made())
                    && self.use_other_things(atoms)
            }
            false if this.is_class_data(atoms[0]) && self.are_first(atoms, program.references(claim.references)) => {
                self.use_other_things(atoms) && self.may_mislead(claim)
            }
            false => {
                let user = &program.matches[claim.parent as usize];
                let leads_back = |it: &Reference| user.ranges[0].contains(&it.target);
                this.atom(atoms[0]).kind == AtomKind::Piece
                    && this.image.is_linked()
                    && program.is_function(user)
                    && !this.layout.references_of(atoms[0]).iter().any(leads_back)
                    && self.use_other_things(atoms)
                    && self.may_mislead(claim)
            }
        }
    }

    fn use_other_things(&self, atoms: [usize; 2]) -> bool {
        let [a, b] = both(|side| self.program.graphs[side].atom(atoms[side]));
        let mut may_agree = true;
        if a.size() == b.size() || self.program.graphs[0].is_class_data(atoms[0]) {
            self.program.common_shape(atoms, [a.start, b.start], a.size().min(b.size()), |pair| {
                may_agree &= self.program.may_agree(pair);
                may_agree
            });
        }
        !may_agree
    }

    pub(super) fn may_be_copies(&self, atoms: [usize; 2]) -> bool {
        let [a, b] = both(|side| self.program.graphs[side].atom(atoms[side]));
        let length = a.size().min(b.size());
        self.program.common_shape(atoms, [a.start, b.start], length, |pair| self.program.may_agree(pair)) > 0
    }

    /// The end of an array may lead to two equal namesakes by chance, such as `__func__.0`.
    pub(super) fn may_be_end(&self, claim: Claim, atoms: [usize; 2]) -> bool {
        let (program, graphs) = (&*self.program, &self.program.graphs);
        let references = program.references(claim.references);
        let last = references.map(|it| it.target.wrapping_sub(1));
        let follows_namesakes = || {
            let [a, b] = both(|side| graphs[side].identity(graphs[side].layout.index_at(last[side])?));
            let uses = || Holder::new(program, &program.matches[claim.parent as usize]).uses(references[0]);
            a.is_some() && a == b && uses().is_some_and(|it| it.is_compared() || !it.lengths.is_empty())
        };
        let is_end = |name| if is_numbered(name) { program.match_at(last).is_some() } else { follows_namesakes() };
        !graphs[0].atom(atoms[0]).is_code() && graphs[0].identity(atoms[0]).is_some_and(is_end)
    }

    /// Whether a claim's address is only compared or starts a section, and may be the end of something.
    pub(super) fn is_bound(&self, claim: Claim, atoms: [usize; 2]) -> bool {
        let holder = Holder::new(self.program, &self.program.matches[claim.parent as usize]);
        let references = self.program.references(claim.references);
        let is_compared = |it: Uses| it.is_compared() && !it.is_indexed && !it.is_stepped && it.offsets.is_empty();
        (self.are_first(atoms, references) || holder.uses(references[0]).is_some_and(is_compared))
            && self.may_mislead(claim)
    }

    /// Whether a claim's references may be numbers, or stand for something beside their targets.
    pub(super) fn may_mislead(&self, claim: Claim) -> bool {
        let (program, references) = (&*self.program, self.program.references(claim.references));
        if matches!(references[0].usage, Usage::Access | Usage::Branch) {
            return false;
        }
        let holder = Holder::new(program, &program.matches[claim.parent as usize]);
        program.is_equal_word(references) || program.may_lie_outside(references, &holder)
    }

    /// Whether code indexes two tables of one size that mostly agree, between the same neighbours. Their starts read as the
    /// end of the thing before, and waiting would leave them to be paired as unused scraps.
    pub(super) fn is_edited_in_place(&self, claim: Claim, atoms: [usize; 2]) -> bool {
        let (program, references) = (&*self.program, self.program.references(claim.references));
        let [a, b] = both(|side| program.graphs[side].bytes(atoms[side]));
        let targets = references.map(|it| it.target);
        let is_mostly_equal = || {
            let differing = a.iter().zip(b).filter(|(a, b)| a != b).count();
            (1..=a.iter().zip(b).filter(|&(a, b)| a == b && *a != 0).count()).contains(&differing)
        };
        let is_indexed = || {
            let holder = Holder::new(program, &program.matches[claim.parent as usize]);
            holder.is_code() && holder.uses(references[0]).is_some_and(|it| it.is_indexed && it.widest > 0)
        };
        Side::both().all(|side| program.graphs[side].atom(atoms[side]).start == targets[side])
            && Side::both().all(|side| program.graphs[side].layout.references_of(atoms[side]).is_empty())
            && a.len() == b.len()
            && program.match_at(targets.map(|it| it.wrapping_sub(1))).is_some()
            && is_mostly_equal()
            && is_indexed()
    }
}

//! Walks both sides together: where two paired atoms refer to places, those places must be paired.
//!
//! An address that is only taken may be a number, or lie outside its object. Such a claim waits until the walk runs
//! dry, so that it cannot take an atom from a better one.

use super::Walk;
use crate::arch::effects::uses::Uses;
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::program::check::Holder;
use crate::program::shape::{Likeness, Measured};
use crate::program::{Match, Program};
use crate::runtime::names::{is_numbered, stem};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::both;
use rayon::prelude::*;
use std::cmp::Reverse;

/// Two references that claim their targets are paired, and the match that holds them.
#[derive(Clone, Copy)]
pub struct Claim {
    pub references: [u32; 2],
    pub parent: u32,
}

/// How far the pairing has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Early,
    /// The pieces that differ have just been searched for neighbours that a linker glued on.
    Parted,
    /// Nothing better will claim what is free.
    Last,
}

/// How many claims that hold are remembered.
const RECENT: usize = 256;

/// The pairs of a match's references that do not agree yet, or nothing if its sides have other shapes.
fn open_references(program: &Program, matched: &Match) -> Option<Vec<[u32; 2]>> {
    let Likeness::Same(length) = matched.likeness else { return None };
    if let Some(relaxed) = program.relaxation(matched) {
        return Some(
            relaxed
                .references
                .iter()
                .copied()
                .filter(|&pair| !program.agree_exactly(program.references(pair)))
                .collect(),
        );
    }
    let mut pending = Vec::new();
    let starts = matched.starts();
    let common = program.common_shape(matched.atoms.map(|atom| atom as usize), starts, length, |pair| {
        if !program.agree_exactly(program.references(pair)) {
            pending.push(pair);
        }
        true
    });
    (common == length).then_some(pending)
}

impl Walk<'_, '_> {
    /// Follows the references of every new match, until no new one arises.
    pub(super) fn follow(&mut self) {
        while self.followed < self.program.matches.len() {
            let (program, first) = (&*self.program, self.followed);
            let followed: Vec<_> =
                program.matches[first..].par_iter().map(|matched| open_references(program, matched)).collect();
            self.followed = self.program.matches.len();
            // Neighbours make the same claims again and again, and this loop has one thread.
            let mut agreed = [None; RECENT];
            for (index, pending) in (first..).zip(followed) {
                let Some(mut pending) = pending else {
                    self.program.matches[index].likeness = Likeness::Different;
                    continue;
                };
                pending.retain(|&references| {
                    let [a, b] = self.program.references(references);
                    let key = ([a.target, b.target], [a.addend, b.addend], a.usage);
                    let slot = &mut agreed[digest(a.target) as usize % RECENT];
                    if *slot != Some(key) && self.claim(Claim { references, parent: index as u32 }, false) {
                        *slot = Some(key);
                    }
                    *slot != Some(key)
                });
                self.program.matches[index].pending = pending.into();
            }
        }
    }

    /// The atoms that a claim would pair, if they may be.
    pub(super) fn claimed(&self, claim: Claim) -> Option<[usize; 2]> {
        let (program, graphs) = (&*self.program, &self.program.graphs);
        let references = program.references(claim.references);
        if program.agree_exactly(references) {
            return None;
        }
        if let Some(vtables) = program.ended_vtables(references.map(|it| it.target)) {
            return self.are_free(vtables).then_some(vtables);
        }
        let atoms =
            [graphs[0].layout.index_at(references[0].target)?, graphs[1].layout.index_at(references[1].target)?];
        let [a, b] = both(|side| graphs[side].atom(atoms[side]));
        let are_literals = Side::both().all(|side| graphs[side].is_literal(atoms[side]));
        // Copies multiply only through cycles of constants, which real files do not have at this scale.
        let may_copy = are_literals
            && !graphs[0].describes_local_type(atoms[0])
            && program.copies.len() < graphs[0].layout.references.len()
            && !program.copies.contains_key(&atoms.map(|atom| atom as u32));
        let imports = both(|side| graphs[side].import(atoms[side]).map(|symbol| stem(symbol.name)));
        // An offset from a section anchor may lead anywhere, but it does tell equal statics of two units apart.
        let are_namesakes = || {
            graphs[0].identity(atoms[0]).is_some_and(|it| graphs[1].identity(atoms[1]) == Some(it))
                && references[0].target == a.start
                && graphs[0].bytes(atoms[0]) == graphs[1].bytes(atoms[1])
        };
        let fits = references[0].addend == references[1].addend
            && a.is_code() == b.is_code()
            && imports[0] == imports[1]
            && (a.is_code()
                || graphs[0].section(atoms[0]).is_linker_made() == graphs[1].section(atoms[1]).is_linker_made())
            && references[0].usage != Usage::Page
            && (references[0].usage != Usage::Derived || are_namesakes());
        // Code that changed is entered at other offsets, and is still the same function.
        let same_offset = references[0].target - a.start == references[1].target - b.start
            || a.kind == AtomKind::Function && references[0].target != a.start;
        let is_stray = || self.leads_into_zeros(claim, atoms) || self.leads_into_scalar(claim, atoms);
        (fits && same_offset && (self.are_free(atoms) || may_copy) && !is_stray()).then_some(atoms)
    }

    /// Whether an address lies within the zeros of a variable that one instruction reads whole, and on one side only.
    fn leads_into_scalar(&self, claim: Claim, atoms: [usize; 2]) -> bool {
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
    fn leads_into_zeros(&self, claim: Claim, atoms: [usize; 2]) -> bool {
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
    fn are_first(&self, atoms: [usize; 2], references: [&Reference; 2]) -> bool {
        Side::both().all(|side| self.program.graphs[side].section(atoms[side]).address == references[side].target)
    }

    fn same_stems(&self, atoms: [usize; 2]) -> bool {
        let [a, b] = both(|side| self.program.graphs[side].identity(atoms[side]));
        a.zip(b).is_none_or(|(a, b)| a == b || stem(a) == stem(b))
    }

    /// Pairs a claim's targets if they are alike, and says whether its references now agree.
    fn claim(&mut self, claim: Claim, is_overdue: bool) -> bool {
        if let Some(atoms) = self.claimed(claim) {
            let (this, references) = (&self.program.graphs[0], self.program.references(claim.references));
            let is_string = |side: Side| {
                let (this, target) = (&self.program.graphs[side], references[side].target);
                this.starts_text(target) && !this.is_jump_entry(target)
            };
            let is_sure = matches!(references[0].usage, Usage::Access | Usage::Branch | Usage::Table)
                || !self.program.is_equal_word(references)
                    && !self.are_first(atoms, references)
                    && !self.may_be_end(claim, atoms)
                    && (this.atom(atoms[0]).kind != AtomKind::Piece || Side::both().all(is_string));
            if !(is_overdue || is_sure && self.same_stems(atoms)) {
                self.weak.push(claim);
                return false;
            }
            if !self.are_free(atoms) && !is_sure && (self.may_mislead(claim) || !self.may_be_copies(atoms)) {
                // It is decided once all else has its place.
                self.unlike.push(claim);
                return false;
            }
            let starts = both(|side| self.program.graphs[side].atom(atoms[side]).start);
            match self.program.measure(atoms, references[0].usage != Usage::Access) {
                measured if self.lessons.seams.contains_key(&starts) => self.add(atoms, measured, Some(claim)),
                measured if measured.likeness == Likeness::Different && !self.program.are_relaxed_functions(atoms) => {
                    self.unlike.push(claim)
                }
                // A number leads to two things that may begin alike by chance.
                measured if measured.split.is_some() && self.program.is_equal_word(references) && !is_sure => {
                    self.unlike.push(claim)
                }
                // Or to two functions that differ only in what they call, and a base to two such tables.
                _ if !is_sure && self.leads_to_lookalikes(claim, atoms) => self.unlike.push(claim),
                // What it runs on into may have a claim of its own.
                measured if self.runs_past_cut(atoms, &measured) => self.unlike.push(claim),
                // The end of a table leads to two things that may begin alike by chance.
                measured if !is_sure && measured.split.is_some() && self.is_bound(claim, atoms) => {
                    self.unlike.push(claim)
                }
                measured => self.add(atoms, measured, Some(claim)),
            }
        }
        self.program.agree_exactly(self.program.references(claim.references))
    }

    /// Whether a match of variables would take in a piece that only one side cuts off.
    fn runs_past_cut(&self, atoms: [usize; 2], measured: &Measured) -> bool {
        let graphs = &self.program.graphs;
        let cuts = |side: Side| {
            let range = &measured.ranges[side];
            let inner = graphs[side].layout.atoms[atoms[side]..].iter().take_while(|atom| atom.start < range.end);
            inner.map(|atom| atom.start - range.start)
        };
        graphs[0].image.is_linked() && !graphs[0].is_literal(atoms[0]) && !cuts(Side::A).eq(cuts(Side::B))
    }

    fn leads_to_lookalikes(&self, claim: Claim, atoms: [usize; 2]) -> bool {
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

    fn may_be_copies(&self, atoms: [usize; 2]) -> bool {
        let [a, b] = both(|side| self.program.graphs[side].atom(atoms[side]));
        let length = a.size().min(b.size());
        self.program.common_shape(atoms, [a.start, b.start], length, |pair| self.program.may_agree(pair)) > 0
    }

    /// The end of an array may lead to two equal namesakes by chance, such as `__func__.0`.
    fn may_be_end(&self, claim: Claim, atoms: [usize; 2]) -> bool {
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
    fn is_bound(&self, claim: Claim, atoms: [usize; 2]) -> bool {
        let holder = Holder::new(self.program, &self.program.matches[claim.parent as usize]);
        let references = self.program.references(claim.references);
        let is_compared = |it: Uses| it.is_compared() && !it.is_indexed && !it.is_stepped && it.offsets.is_empty();
        (self.are_first(atoms, references) || holder.uses(references[0]).is_some_and(is_compared))
            && self.may_mislead(claim)
    }

    /// Whether a claim's references may be numbers, or stand for something beside their targets.
    fn may_mislead(&self, claim: Claim) -> bool {
        let (program, references) = (&*self.program, self.program.references(claim.references));
        if matches!(references[0].usage, Usage::Access | Usage::Branch) {
            return false;
        }
        let holder = Holder::new(program, &program.matches[claim.parent as usize]);
        program.is_equal_word(references) || program.may_lie_outside(references, &holder)
    }

    /// Whether code indexes two tables of one size that mostly agree, between the same neighbours. Their starts read as the
    /// end of the thing before, and waiting would leave them to be paired as unused scraps.
    fn is_edited_in_place(&self, claim: Claim, atoms: [usize; 2]) -> bool {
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

    /// Decides the claims that waited. Those that no other contests go first, then those with the most support.
    fn settle_weak_claims(&mut self, is_last: bool) {
        let claims = std::mem::take(&mut self.weak);
        let claims: Vec<_> = claims.into_iter().filter_map(|claim| Some((self.claimed(claim)?, claim))).collect();
        let (mut votes, mut partners) = (foldhash::HashMap::default(), both(|_| foldhash::HashMap::default()));
        for (atoms, _) in &claims {
            let count: &mut usize = votes.entry(*atoms).or_default();
            *count += 1;
            Side::both().for_each(|side| *partners[side].entry(atoms[side]).or_insert(0) += usize::from(*count == 1));
        }
        let (mut contested, mut numbers) = (Vec::new(), Vec::new());
        for (atoms, claim) in claims {
            let references = self.program.references(claim.references);

            if !is_last && (self.program.is_equal_word(references) || self.are_first(atoms, references)) {
                numbers.push(claim);
            } else if Side::both().any(|side| partners[side][&atoms[side]] > 1) {
                contested.push((votes[&atoms], claim));
            } else {
                self.claim(claim, true);
            }
        }
        contested.sort_by_cached_key(|&(votes, claim)| (self.may_mislead(claim), Reverse(votes)));
        for (_, claim) in contested {
            self.claim(claim, true);
        }
        self.numbers.append(&mut numbers);
    }

    /// Decides the claims that waited. Until the last stage, those that may mislead wait on.
    pub(super) fn settle_claims(&mut self, stage: Stage) {
        let mut waiting = Vec::new();
        loop {
            while !self.weak.is_empty() {
                self.settle_weak_claims(false);
                self.follow();
            }
            if !self.numbers.is_empty() {
                self.weak = std::mem::take(&mut self.numbers);
                self.settle_weak_claims(true);
                self.follow();
                continue;
            }
            if self.unlike.is_empty() {
                break;
            }
            let mut claims = std::mem::take(&mut self.unlike);
            let is_greedy = |&claim: &Claim| {
                self.claimed(claim).is_some_and(|it| self.runs_past_cut(it, &self.program.measure(it, false)))
            };
            claims.sort_by_cached_key(is_greedy);
            for claim in claims {
                let Some(atoms) = self.claimed(claim).filter(|&atoms| self.same_stems(atoms)) else { continue };
                let waits = match (stage == Stage::Last, self.are_free(atoms)) {
                    (true, true) => false,
                    (false, false) => true,
                    (false, true) if self.is_edited_in_place(claim, atoms) => false,
                    (false, true) if stage == Stage::Early && self.may_be_glued(atoms) => true,
                    _ => self.may_mislead(claim),
                };
                if waits {
                    waiting.push(claim);
                    continue;
                }
                let usage = self.program.references(claim.references)[0].usage;
                self.add(atoms, self.program.measure(atoms, usage != Usage::Access), Some(claim));
            }
            self.follow();
        }
        self.unlike = waiting;
    }
}

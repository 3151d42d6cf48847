//! Walks both sides together: where two paired atoms refer to places, those places must be paired.
//!
//! An address that is only taken may be a number, or lie outside its object. Such a claim waits until the walk runs
//! dry, so that it cannot take an atom from a better one.

use super::Walk;
use crate::arch::Usage;
use crate::graph::AtomKind;
use crate::program::shape::Likeness;
use crate::program::{Match, Program};
use crate::runtime::names::stem;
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

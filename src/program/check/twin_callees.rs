//! Calls that lead to two copies of one function.
//!
//! An inline function calls its own unit's clones, such as `_M_erase.isra.0`. After a new link order, another unit's copy of
//! it survives, and calls that unit's.

use super::{Question, Verdict};
use crate::arch::{self, Arch, Code, Reference, Usage, kind};
use crate::graph::AtomKind;
use crate::model::Assumption;
use crate::program::shape::Likeness;
use crate::program::{Program, unwind};
use crate::runtime::names::stem;
use crate::util::Side;
use crate::util::sequence::both;
use std::collections::BTreeSet;

/// Of the functions and exception tables that are compared for one call.
const MOST_BYTES: u64 = 1 << 16;
const MOST_PARTS: usize = 64;

/// Both are branches to local functions of one name and the same code, which use the very same data.
pub fn equal_callee(program: &Program, question: &Question) -> Option<Verdict> {
    program.twins_behind(question.references()?.0).map(|_| Verdict::Assumed(Assumption::EqualConstants))
}

impl Program<'_> {
    /// The starts of all functions that `equal_callee` took for each other. Their descriptions may still differ.
    pub fn twin_callees(&self) -> BTreeSet<[u64; 2]> {
        let pending = self.matches.iter().filter(|it| !it.fate.is_reported()).flat_map(|it| &it.pending);
        let open = pending.map(|&pair| self.references(pair)).filter(|&it| !self.agree_exactly(it));
        let parts = open.filter_map(|it| self.twins_behind(it)).flatten();
        let functions = parts.filter(|atoms| self.graphs[0].atom(atoms[0]).is_code());
        functions.map(|atoms| both(|side| self.graphs[side].atom(atoms[side]).start)).collect()
    }

    /// The two callees, and the other twins that they lead to.
    fn twins_behind(&self, references: [&Reference; 2]) -> Option<Vec<[usize; 2]>> {
        let callees = self.parts_behind(references).filter(|_| references[0].usage == Usage::Branch)?;
        let is_named = self.graphs[0].identity(callees[0]).is_some();
        let has_other_survivors = if is_named { self.has_moved_functions() } else { self.is_relinked() };
        has_other_survivors.then(|| self.twins_from(callees))?
    }

    /// The functions that two branches enter at one offset, or two exception tables. No program sees the address of either.
    fn parts_behind(&self, references @ [a, b]: [&Reference; 2]) -> Option<[usize; 2]> {
        let [Some(one), Some(other)] = both(|side| self.graphs[side].layout.index_at(references[side].target)) else {
            return None;
        };
        let atoms = [one, other];
        let [own, twin] = both(|side| {
            let (this, atom) = (&self.graphs[side], self.graphs[side].atom(atoms[side]));
            let is_local_function = atom.kind == AtomKind::Function
                && !this.section(atoms[side]).is_linker_made()
                && this.symbol(atoms[side]).is_none_or(|it| it.local)
                && !this.is_pointed_into(atoms[side]);
            let is_hidden =
                references[side].usage == Usage::Branch && is_local_function || a.kind == kind::EXCEPTION_TABLE;
            let name = || (&this.section(atoms[side]).name, this.identity(atoms[side]).map(stem));
            is_hidden.then(|| (references[side].target - atom.start, name()))
        });
        (self.graphs[0].image.is_linked() && a.addend == b.addend && own? == twin?).then_some(atoms)
    }

    /// Whether the twin uses the address that the first one's own counterpart does. Only that pair is searched for bases.
    fn agrees_with_mate(&self, atom: usize, [own, twin]: [&Reference; 2]) -> bool {
        let counterpart = || self.mate(Side::A, atom).and_then(|it| self.counterpart(it, own));
        own.usage == Usage::Branch
            || counterpart().is_some_and(|it| (it.target, it.addend) == (twin.target, twin.addend))
    }

    /// On x86-64 a reference shows that, and disagrees.
    fn may_know_own_address(&self, function: usize) -> bool {
        let this = &self.graphs[0];
        match this.image.arch {
            Arch::X86_64 => false,
            Arch::Aarch64 => arch::takes_own_address(&Code::new(this.image.space(), this.atom(function).range())),
            _ => true,
        }
    }

    /// Takes them to be twins, and seeks a difference in all that they lead to.
    fn twins_from(&self, first: [usize; 2]) -> Option<Vec<[usize; 2]>> {
        let (mut parts, mut next, mut bytes) = (vec![first], 0, 0);
        while let Some(&atoms) = parts.get(next) {
            let own = both(|side| self.graphs[side].atom(atoms[side]));
            (next, bytes) = (next + 1, bytes + own[0].size());
            if next > MOST_PARTS || bytes > MOST_BYTES {
                return None;
            }
            let (measured, starts) = (self.measure(atoms, false), own.map(|it| it.start));
            let Likeness::Same(length) = measured.likeness else { return None };
            let agrees = |pair: [u32; 2]| {
                let references = self.references(pair);
                let add = |part| parts.extend((!parts.contains(&part)).then_some(part));
                self.agree_exactly(references) && self.agrees_with_mate(atoms[0], references)
                    || self.parts_behind(references).map(add).is_some()
            };
            let is_same = measured.is_whole()
                && length <= own[0].size().min(own[1].size())
                && self.common_shape(atoms, starts, length, agrees) == length
                && (!own[0].is_code() || unwind::have_same_rules(self, starts) && !self.may_know_own_address(atoms[0]));
            is_same.then_some(())?;
        }
        Some(parts)
    }
}

//! Hands changed functions to the prover, and takes in what it proves.

use super::check::{Holder, Verdict};
use super::shape::{Likeness, Measured};
use super::{Fate, Match, Program, UNPAIRED};
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::model::{Assumption, Reliance};
use crate::proof::{self, Correspondence};
use crate::util::Side;
use crate::util::sequence::both;
use rayon::prelude::*;

/// Gives the fate `Rewritten` to each changed function that can be proved, and to its tables.
pub fn prove_changed(program: &mut Program) {
    if !proof::applies(&program.graphs) {
        return;
    }

    // A function that is only in doubt has the same instructions, so a proof of those would add nothing.
    let is_open = |it: &Match| it.fate == Fate::Changed && it.doubt.is_none();
    let changed = program.matches.par_iter().enumerate().filter(|(_, matched)| is_open(matched));
    let prove = |(index, matched): (usize, &Match)| {
        let prefixes = both(|side| {
            let references = program.graphs[side].layout.references_of(matched.atoms[side] as usize);
            references.iter().find(|reference| reference.kind == crate::arch::kind::PREFIX)
        });
        match prefixes {
            [Some(a), Some(b)] if program.agree_exactly([a, b]) => {}
            [None, None] => {}
            _ => return None,
        }
        let mut targets = Targets {
            program,
            holder: Holder::new(program, matched),
            literals: Vec::new(),
            counterparts: Default::default(),
            assumptions: Vec::new(),
        };
        let mut proof = proof::prove(&program.graphs, matched.atoms.map(|atom| atom as usize), &mut targets)?;
        let example = || program.graphs[0].name(matched.atoms[0] as usize);
        let reliances = targets.assumptions.iter().map(|&key| Reliance { key, count: 1, example: example() });
        proof.draft = proof.draft.assuming(reliances);
        let counterpart = |it: &Reference| targets.counterparts.get(&program.address_of(it));
        program.doubt_in_uses(&targets.holder, counterpart).is_none().then_some((index, proof, targets.literals))
    };
    let proved: Vec<_> = changed.filter_map(prove).collect();
    let entered = proof::entered(&program.graphs, &proved.iter().map(|proved| &proved.1).collect::<Vec<_>>());
    for (_, (index, proof, literals)) in proved.into_iter().enumerate().filter(|(at, _)| !entered.contains(at)) {
        program.matches[index].fate = Fate::Rewritten;
        for &atoms in &proof.tables {
            adopt(program, atoms, index, Fate::Rewritten);
        }
        for atoms in literals {
            adopt(program, atoms, index, Fate::Same);
        }
        program.proofs.push(proof);
    }
}

/// Pairs two atoms that a proof has compared. One that is paired with another keeps that match as well.
fn adopt(program: &mut Program, atoms: [usize; 2], parent: usize, fate: Fate) {
    let mates = both(|side| program.mates[side][atoms[side]]);
    let ranges = both(|side| program.graphs[side].atom(atoms[side]).range());
    if let Some(matched) = program.matches.get_mut(mates[0] as usize).filter(|matched| matched.ranges == ranges) {
        matched.fate = if fate == Fate::Rewritten { fate } else { matched.fate };
        return;
    }
    for side in Side::both().filter(|&side| mates[side] == UNPAIRED) {
        program.mates[side][atoms[side]] = program.matches.len() as u32;
    }
    let measured = Measured { ranges, likeness: Likeness::Different, split: None };
    program.matches.push(Match { parent: parent as u32, fate, ..Match::new(atoms, measured) });
}

/// Judges the references of one pair of functions.
struct Targets<'p, 'a> {
    program: &'p Program<'a>,
    holder: Holder<'p>,
    /// Equal literals that the pairing had not paired.
    literals: Vec<[usize; 2]>,
    /// For each address of the first side, a reference that was taken to agree.
    counterparts: foldhash::HashMap<u64, Reference>,
    assumptions: Vec<Assumption>,
}

impl Correspondence for Targets<'_, '_> {
    /// Copies of one literal were paired by content alone, so that pairing counts no more than being equal.
    fn is_same_place(&mut self, references: [&Reference; 2]) -> bool {
        let agree = self.program.agree_exactly(references)
            || self.equal_literals(references).map(|atoms| self.literals.push(atoms)).is_some();
        self.note(references, agree)
    }

    fn is_same_by_context(&mut self, references: [&Reference; 2]) -> bool {
        let verdict = self.program.check(references, &self.holder);
        if let Verdict::Assumed(assumption) = verdict {
            self.assumptions.push(assumption);
        }
        self.note(references, verdict.is_same())
    }
}

impl Targets<'_, '_> {
    fn note(&mut self, [a, b]: [&Reference; 2], agree: bool) -> bool {
        self.counterparts.extend(agree.then_some((self.program.address_of(a), *b)));
        agree
    }

    /// The walk does not follow the references of a changed function, so its literals are compared here.
    fn equal_literals(&self, references @ [a, b]: [&Reference; 2]) -> Option<[usize; 2]> {
        let (program, graphs) = (self.program, &self.program.graphs);
        let atoms = [graphs[0].layout.index_at(a.target)?, graphs[1].layout.index_at(b.target)?];
        let starts = both(|side| graphs[side].atom(atoms[side]).start);
        let offset = a.target - starts[0];
        let are_literals = Side::both().all(|side| graphs[side].is_literal(atoms[side]));
        if !are_literals || a.addend != b.addend || offset != b.target - starts[1] || a.usage == Usage::Derived {
            return None;
        }
        let as_string = references.iter().any(|reference| reference.usage != Usage::Access);
        let Measured { likeness: Likeness::Same(length), split: None, .. } = program.measure(atoms, as_string) else {
            return None;
        };
        let common =
            program.common_shape(atoms, starts, length, |pair| program.agree_exactly(program.references(pair)));
        (offset < length && common == length && self.end_alike(atoms, length, a)).then_some(atoms)
    }

    /// Whether two equal literals end where they are cut, or go on alike.
    fn end_alike(&self, atoms: [usize; 2], length: u64, reference: &Reference) -> bool {
        let (program, this) = (self.program, &self.program.graphs[0]);
        let start = this.atom(atoms[0]).start;
        let ends = both(|side| program.graphs[side].atom(atoms[side]).start + length);
        let is_last = |side: Side| {
            let this = &program.graphs[side];
            let next = this.layout.index_at(this.atom(atoms[side]).end);
            next.is_none_or(|it| this.is_landmark(it) || this.atom(it).section != this.atom(atoms[side]).section)
        };
        let is_read_whole =
            || self.holder.access_size(reference).is_some_and(|size| reference.target + size <= ends[0]);
        this.atom(atoms[0]).kind != AtomKind::Piece
            || reference.usage == Usage::Page
            || reference.usage == Usage::Access && is_read_whole()
            || this.string_at(start).is_some_and(|text| (text.len() as u64) < length && text.len() > 1)
            || this.is_wide_text(atoms[0])
            || Side::both().all(is_last)
            || program.match_at(ends).is_some()
    }
}

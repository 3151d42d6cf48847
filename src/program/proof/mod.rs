//! Proves that two functions do the same, though their instructions, registers or blocks are arranged otherwise.
//!
//! The blocks are paired by walking both graphs (`graph`), and each pair must then compute the same values
//! and make the same accesses in the same order (`numbering`). Whatever is not understood ends the
//! proof, and the function stays changed.

mod callee;
mod finding;
mod frame;
mod function;
mod graph;
mod landing;
mod mapping;
mod numbering;
mod targets;
pub mod unwind;

pub use mapping::Mapping;

use super::shape::Likeness;
use super::{Fate, Match, Program, UNPAIRED};
use crate::arch::effects::{self, FLAGS, Flow, Operand, VECTORS, members};
use crate::graph::{AtomKind, Graph};
use crate::image::{Home, SymbolKind};
use crate::model::Draft;
use crate::util::sequence::both;
use crate::util::{SIDES, Side, limits};
use frame::Frame;
use function::Function;
use graph::BlockGraph;
use numbering::Numbering;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// Parts of the names of sections that tell of another calling convention, or that describe offsets in
/// functions in a form that is not read.
const FOREIGN_SECTIONS: [&str; 12] = [
    "gopclntab",
    "swift",
    ".pdata",
    ".sframe",
    "orc_unwind",
    "llvm_stackmaps",
    "llvm_bb_addr_map",
    "pseudo_probe",
    "__ex_table",
    "__bug_table",
    "__jump_table",
    ".altinstr",
];

pub struct Proof {
    /// The index of the functions' match.
    matched: usize,
    pub mapping: Arc<Mapping>,
    pub draft: Draft,
    /// The atoms of jump tables and exception tables, which the proof covers.
    tables: Vec<[usize; 2]>,
    literals: Vec<[usize; 2]>,
}

/// The work that is left for one proof.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.checked_sub(work)?;
        Some(())
    }
}

/// Gives the fate `Rewritten` to each changed function that can be proved, and to its tables.
pub fn prove_changed(program: &mut Program) {
    let images = program.images();
    let is_foreign = || images.iter().any(|image| FOREIGN_SECTIONS.iter().any(|part| has_section(image, part)));
    if images[0].arch != images[1].arch || effects::convention(images[0].arch).is_none() || is_foreign() {
        return;
    }
    let changed = program.matches.par_iter().enumerate().filter(|(_, matched)| matched.fate == Fate::Changed);
    let candidates = changed.filter(|(_, matched)| is_candidate(program, matched));
    let mut proofs: Vec<_> = candidates.filter_map(|(index, _)| prove(program, index)).collect();
    for side in SIDES {
        drop_entered(&program.graphs[side], side, &mut proofs);
    }
    for proof in &proofs {
        program.matches[proof.matched].fate = Fate::Rewritten;
        for &atoms in &proof.tables {
            adopt(program, atoms, proof.matched, Fate::Rewritten);
        }
        for &atoms in &proof.literals {
            adopt(program, atoms, proof.matched, Fate::Same);
        }
    }
    program.proofs = proofs;
}

fn has_section(image: &crate::image::Image, part: &str) -> bool {
    image.sections.iter().any(|section| memchr::memmem::find(&section.name, part.as_bytes()).is_some())
}

/// Rejects nearly all functions that really differ, at the cost of one quick decoding or less.
fn is_candidate(program: &Program, matched: &Match) -> bool {
    let (graphs, atoms) = (&program.graphs, matched.atoms.map(|atom| atom as usize));
    let [a, b] = both(|side| graphs[side].atom(atoms[side]));
    let targets = |side: Side| {
        let references = graphs[side].layout.references_of(atoms[side]).iter();
        references.filter(|reference| reference.usage != crate::arch::Usage::Page).count()
    };
    let census = |side: Side| effects::census(&graphs[side].image.code(matched.ranges[side].clone()));
    (a.kind, b.kind) == (AtomKind::Function, AtomKind::Function)
        && targets(Side::A) == targets(Side::B)
        && census(Side::A) == census(Side::B)
}

fn prove(program: &Program, index: usize) -> Option<Proof> {
    let matched = &program.matches[index];
    let read = |side: Side| Function::read(&program.graphs[side], matched.atoms[side] as usize);
    let mut functions = [read(Side::A)?, read(Side::B)?];
    let mut budget = Budget(limits::PROOF_WORK * (functions[0].nodes.len() + functions[1].nodes.len()));
    let frames = [Frame::follow(&functions[0], &mut budget)?, Frame::follow(&functions[1], &mut budget)?];
    let graphs = [BlockGraph::new(&functions[0], &frames[0])?, BlockGraph::new(&functions[1], &frames[1])?];
    let blocks = graph::pair(&graphs)?;
    let tables = paired_tables(&functions, &frames, &blocks)?;

    // With -fipa-ra, callers keep values in whatever a function leaves alone.
    let written = |function: &Function| {
        let own = function.nodes.iter().filter(|node| node.effect.flow != Flow::Call);
        let results = own.flat_map(|node| node.effect.written()).filter(|own| own.register < FLAGS);
        results.fold(0u64, |set, own| set | 1 << own.register)
    };
    if written(&functions[0]) != written(&functions[1]) || frames[0].clobbered != frames[1].clobbered {
        return None;
    }
    let stands_for = saved_registers(&frames)?;
    let exchanged = (0..FLAGS).filter(|&own| stands_for[usize::from(own)] != own).fold(0, |set, own| set | 1 << own);
    // Mach-O's compact tables name the saved registers too.
    if exchanged != 0 && program.images().iter().any(|image| has_section(image, "_unwind")) {
        return None;
    }
    for side in SIDES {
        observe_exits(&mut functions[side], &frames[side], exchanged);
    }

    let mut targets = targets::Targets { program, holder: index as u32, literals: Vec::new() };
    let operations = targets.operations(&functions, &tables, &mut budget)?;
    let numbering = Numbering { functions: &functions, frames: &frames, operations: &operations };
    let entries = numbering.solve(&blocks, &stands_for, &mut budget)?;
    let arch = program.graphs[0].image.arch;
    let mapping = Mapping::new(arch, &numbering, &graphs, blocks.into_iter().zip(entries), stands_for);
    let draft = finding::describe(program, matched, &functions, &mapping);
    Some(Proof { matched: index, mapping: Arc::new(mapping), draft, tables, literals: targets.literals })
}

/// The atoms of the tables, if each has exactly one counterpart.
fn paired_tables(
    functions: &[Function; 2],
    frames: &[Frame; 2],
    blocks: &[graph::BlockPair],
) -> Option<Vec<[usize; 2]>> {
    let mut atoms = Vec::new();
    for block in blocks {
        let table = |side: Side| Some(&functions[side].tables[frames[side].facts[*block.nodes[side].last()?].table?]);
        match both(table) {
            [Some(a), Some(b)] if a.form == b.form => atoms.push([a.atom, b.atom]),
            [None, None] => {}
            _ => return None,
        }
    }
    atoms.sort_unstable();
    atoms.dedup();
    for (side, function) in Side::both().zip(functions.iter()) {
        let distinct: foldhash::HashSet<_> = atoms.iter().map(|pair| pair[side]).collect();
        (distinct.len() == atoms.len() && atoms.len() == function.tables.len()).then_some(())?;
    }
    match both(|side| functions[side].exception_table) {
        [Some(a), Some(b)] => atoms.push([a, b]),
        [None, None] => {}
        _ => return None,
    }
    Some(atoms)
}

/// For each register, the one that the second side saves in its slot. Registers may change slots only
/// if nothing looks at their initial values, and every exit has them restored.
fn saved_registers([a, b]: &[Frame; 2]) -> Option<Vec<u8>> {
    let mut stands_for: Vec<u8> = (0..FLAGS).collect();
    let fixed = a.observed | a.clobbered | b.observed | b.clobbered;
    for (offset, &one) in &a.saves {
        if let Some(&other) = b.saves.get(offset).filter(|&&other| other != one) {
            ((fixed >> one | fixed >> other) & 1 == 0).then_some(())?;
            stands_for[usize::from(one)] = other;
        }
    }
    (stands_for.iter().fold(0, |set, other| set | 1 << other) == u64::MAX).then_some(stands_for)
}

/// Makes each exit read what the caller, or the target of a tail call, may read.
fn observe_exits(function: &mut Function, frame: &Frame, restored: u64) {
    let convention = function.convention;
    for (node, fact) in function.nodes.iter_mut().zip(&frame.facts) {
        if !node.is_exit || fact.table.is_some() {
            continue;
        }
        let (passed, saved) = match node.effect.flow {
            Flow::Return => (convention.results, convention.saved & !restored),
            _ if fact.is_level => (convention.arguments, convention.saved & !restored),
            // With the frame still there, the target may be another part of this function.
            _ => (u64::MAX, 0),
        };
        let whole = members(passed | convention.link | 1 << convention.stack_pointer).map(Operand::whole);
        let kept = members(saved).map(|register| Operand { register, lanes: if register < VECTORS { 7 } else { 1 } });
        node.effect.reads.extend(whole.chain(kept));
    }
}

/// A proof holds for one way in. Drops those whose code or tables anything else points into.
fn drop_entered(this: &Graph, side: Side, proofs: &mut Vec<Proof>) {
    let mut guarded: Vec<(Range<u64>, usize)> = Vec::new();
    for (index, proof) in proofs.iter().enumerate() {
        let code = &proof.mapping.ranges[side];
        guarded.push((code.start + 1..code.end, index));
        guarded.extend(proof.tables.iter().map(|atoms| (this.atom(atoms[side]).range(), index)));
    }
    if guarded.is_empty() {
        return;
    }
    guarded.sort_unstable_by_key(|(range, _)| range.start);
    let owner = |address: u64| {
        let found = guarded.get(guarded.partition_point(|(range, _)| range.end <= address));
        found.filter(|(range, _)| range.start <= address).map(|&(_, index)| index)
    };
    let code = |index: usize| &proofs[index].mapping.ranges[side];
    let in_code = |address: u64| owner(address).filter(|&index| code(index).contains(&address));
    let image = this.image;
    let references = this.layout.references.par_iter().flat_map_iter(|reference| {
        let named = image.symbol_at(reference.target).filter(|found| found.0.home == Home::Section);
        let target = named.map_or(reference.target, |(symbol, addend)| symbol.address.wrapping_add(addend));
        let is_foreign = move |&index: &usize| {
            owner(reference.at) != Some(index) && code(index).start != reference.at || named.is_some()
        };
        let exact = target.wrapping_add_signed(reference.addend.into());
        [owner(target), in_code(exact)].into_iter().flatten().filter(is_foreign)
    });
    let mut entered: foldhash::HashSet<usize> = references.collect::<Vec<_>>().into_iter().collect();
    let symbols =
        image.symbols.iter().filter(|symbol| symbol.home == Home::Section && symbol.kind != SymbolKind::Internal);
    entered.extend(
        symbols.filter_map(|symbol| if symbol.local { in_code(symbol.address) } else { owner(symbol.address) }),
    );
    let frames = image.frames.unwind.iter().chain(&image.frames.debug).map(|frame| frame.start);
    entered.extend(image.facts.iter().flat_map(|fact| fact.places.iter().copied()).chain(frames).filter_map(in_code));
    // Two functions with one table.
    entered.extend(
        guarded.windows(2).filter(|pair| pair[1].0.start < pair[0].0.end).flat_map(|pair| [pair[0].1, pair[1].1]),
    );
    let mut index = 0..;
    proofs.retain(|_| index.next().is_some_and(|index| !entered.contains(&index)));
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
    let (atoms, parent) = (atoms.map(|atom| atom as u32), parent as u32);
    program.matches.push(Match { atoms, ranges, parent, likeness: Likeness::Different, pending: Box::default(), fate });
}

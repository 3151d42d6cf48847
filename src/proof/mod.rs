//! Proves that two functions do the same, though their instructions, registers or blocks are arranged otherwise.
//!
//! The blocks are paired by walking both graphs (`graph`), and each pair must then compute the same values
//! and make the same accesses in the same order (`numbering`). Whatever is not understood ends the
//! proof, and the function stays changed.

mod callee;
mod entries;
mod finding;
mod frame;
mod function;
mod graph;
mod landing;
mod mapping;
mod numbering;
mod targets;
mod unseen;
pub mod unwind;

pub use entries::entered;
pub use mapping::Mapping;

use crate::arch::Reference;
use crate::arch::effects::{self, FLAGS, Flow, Operand, VECTORS, members};
use crate::graph::{AtomKind, Graph};
use crate::image::{Image, Purpose};
use crate::model::Draft;
use crate::util::sequence::both;
use crate::util::{SIDES, Side, limits};
use frame::Frame;
use function::Function;
use graph::BlockGraph;
use numbering::Numbering;
use std::sync::Arc;

/// What the prover must be told of the rest of the two programs.
pub trait Correspondence {
    /// Whether two references lead into the same place of things that stand for each other.
    fn is_same_place(&mut self, references: [&Reference; 2]) -> bool;
    /// Whether they stand for one place in some other way. It is asked only of those that are left over.
    fn is_same_by_context(&mut self, references: [&Reference; 2]) -> bool;
}

pub struct Proof {
    pub mapping: Arc<Mapping>,
    pub draft: Draft,
    /// The atoms of jump tables and exception tables, which the proof covers.
    pub tables: Vec<[usize; 2]>,
    /// The registers that it writes, and that were not compared at its exits.
    scratch: u64,
}

/// The work that is left for one proof.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.checked_sub(work)?;
        Some(())
    }
}

/// Whether functions of these two files can be proved at all.
pub fn applies(graphs: &[Graph; 2]) -> bool {
    let [a, b] = both(|side| graphs[side].image);
    let is_foreign = |image: &Image| image.has_section(Purpose::CodeMap) || image.go.is_some();
    a.arch == b.arch && effects::convention(a.arch).is_some() && !is_foreign(a) && !is_foreign(b)
}

/// Rejects nearly all functions that really differ, at the cost of one quick decoding or less.
fn is_candidate(graphs: &[Graph; 2], atoms: [usize; 2]) -> bool {
    let [a, b] = both(|side| graphs[side].atom(atoms[side]));
    let targets = |side: Side| {
        let references = graphs[side].layout.references_of(atoms[side]).iter();
        references.filter(|reference| reference.usage != crate::arch::Usage::Page).count()
    };
    let census = |side: Side| effects::census(&graphs[side].image.code(graphs[side].atom(atoms[side]).range()));
    (a.kind, b.kind) == (AtomKind::Function, AtomKind::Function)
        && targets(Side::A) == targets(Side::B)
        && census(Side::A) == census(Side::B)
}

/// Proves that two atoms are functions that do the same, provided that they are not [`entered`].
pub fn prove(graphs: &[Graph; 2], atoms: [usize; 2], places: &mut dyn Correspondence) -> Option<Proof> {
    if !is_candidate(graphs, atoms) {
        return None;
    }
    let read = |side: Side| Function::read(&graphs[side], atoms[side]);
    let mut functions = [read(Side::A)?, read(Side::B)?];
    let mut budget = Budget(limits::PROOF_WORK * (functions[0].nodes.len() + functions[1].nodes.len()));
    let frames = [Frame::follow(&functions[0], &mut budget)?, Frame::follow(&functions[1], &mut budget)?];
    let flows = [BlockGraph::new(&functions[0], &frames[0])?, BlockGraph::new(&functions[1], &frames[1])?];
    let blocks = graph::pair(&flows)?;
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
    if exchanged != 0 && graphs.iter().any(|graph| graph.image.has_section(Purpose::CompactUnwind)) {
        return None;
    }
    let convention = functions[0].convention;
    let scalar =
        convention.scalar_results.filter(|_| Side::both().all(|side| graphs[side].returns_scalar(atoms[side])));
    for side in SIDES {
        observe_exits(&mut functions[side], &frames[side], exchanged, scalar.unwrap_or(convention.results));
    }
    let mut unseen = |side: Side| unseen::registers(&functions[side], &frames[side], &mut budget);
    let unseen = unseen(Side::A)? | unseen(Side::B)?;
    functions.iter_mut().for_each(|function| unseen::observe(function, unseen));

    let operations = targets::operations(&functions, &tables, places, &mut budget)?;
    let numbering = Numbering { functions: &functions, frames: &frames, operations: &operations };
    let entries = numbering.solve(&blocks, &stands_for, &mut budget)?;
    let mapping = Mapping::new(graphs[0].image.arch, &numbering, &flows, blocks.into_iter().zip(entries), stands_for);
    let draft = finding::describe(graphs, atoms[0], &functions, &mapping);
    let compared = convention.results | convention.saved | convention.link | 1 << convention.stack_pointer | unseen;
    Some(Proof { mapping: Arc::new(mapping), draft, tables, scratch: written(&functions[0]) & !compared })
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
fn observe_exits(function: &mut Function, frame: &Frame, restored: u64, results: u64) {
    let convention = function.convention;
    for (node, fact) in function.nodes.iter_mut().zip(&frame.facts) {
        if !node.is_exit || fact.table.is_some() {
            continue;
        }
        let (passed, saved) = match node.effect.flow {
            Flow::Return => (results, convention.saved & !restored),
            _ if fact.is_level => (convention.arguments, convention.saved & !restored),
            // With the frame still there, the target may be another part of this function.
            _ => (u64::MAX, 0),
        };
        let whole = members(passed | convention.link | 1 << convention.stack_pointer).map(Operand::whole);
        let kept = members(saved).map(|register| Operand { register, lanes: if register < VECTORS { 7 } else { 1 } });
        node.effect.reads.extend(whole.chain(kept));
    }
}

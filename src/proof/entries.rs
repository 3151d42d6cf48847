//! A proof holds for one way into a function, and one convention. Finds those that have another.

use super::Proof;
use crate::arch::Usage;
use crate::graph::Graph;
use crate::image::{Home, SymbolKind};
use crate::util::Side;
use foldhash::HashSet;
use rayon::prelude::*;
use std::ops::Range;

/// The indices of the proofs whose code or tables anything else points into, or whose callers read more than results.
/// They do not hold.
pub fn entered(graphs: &[Graph; 2], proofs: &[&Proof]) -> HashSet<usize> {
    Side::both().flat_map(|side| entered_on(&graphs[side], side, proofs)).collect()
}

fn entered_on(this: &Graph, side: Side, proofs: &[&Proof]) -> Vec<usize> {
    let mut guarded: Vec<(Range<u64>, usize)> = Vec::new();
    for (index, proof) in proofs.iter().enumerate() {
        let code = &proof.mapping.ranges[side];
        guarded.push((code.start + 1..code.end, index));
        guarded.extend(proof.tables.iter().map(|atoms| (this.atom(atoms[side]).range(), index)));
    }
    if guarded.is_empty() {
        return Vec::new();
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
    let mut entered: Vec<_> = references.collect();
    let calls = this.layout.references.par_iter().filter(|it| it.usage == Usage::Branch);
    entered.par_extend(calls.filter_map(|call| {
        let target = image.symbol_at(call.target).map_or(call.target, |found| found.0.address);
        let index = in_code(target.wrapping_add(1))?;
        (super::callee::read_after(this, call)? & proofs[index].scratch != 0).then_some(index)
    }));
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
    entered
}

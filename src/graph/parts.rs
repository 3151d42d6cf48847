//! Reads the cold parts of functions again, with the bases that they inherit in registers.

use super::Atom;
use super::atoms::AtomKind;
use crate::arch::{self, Bases, Code, Reference, Usage};
use crate::image::Image;
use std::collections::BTreeMap;

/// `holders` has bases by where their functions start. The atoms and their references are sorted.
pub fn inherit(image: &Image, atoms: &[Atom], holders: Vec<(u64, Bases)>, references: &mut Vec<Reference>) {
    if holders.is_empty() || !image.is_linked() {
        return;
    }
    let function = |address: u64| {
        let at = atoms.partition_point(|atom| atom.end <= address);
        atoms.get(at).filter(|it| it.start <= address && it.kind == AtomKind::Function).map(|_| at)
    };
    let mut holders: BTreeMap<_, _> = holders.into_iter().filter_map(|it| Some((function(it.0)?, it.1))).collect();
    let mut heirs = BTreeMap::<usize, Vec<usize>>::new();
    let is_jump =
        |it: &&Reference| it.usage == Usage::Branch && it.width > 0 && !arch::is_call(&image.code(it.at..it.end()));
    for jump in references.iter().filter(is_jump) {
        let [Some(from), Some(to)] = [jump.at, jump.target].map(function) else { continue };
        // Only a part jumps into the middle of a function, and a landing pad shows itself in no other way.
        if jump.target != atoms[to].start {
            heirs.entry(to).or_default().push(from);
        }
        if jump.target != atoms[to].start || arch::may_enter_part(image.space(), jump) {
            heirs.entry(from).or_default().push(to);
        }
    }
    let (mut givers, mut parts): (Vec<_>, BTreeMap<_, _>) = (holders.keys().copied().collect(), BTreeMap::new());
    while let Some(giver) = givers.pop() {
        let bases = holders[&giver];
        for &heir in heirs.get(&giver).into_iter().flatten() {
            let own = holders.entry(heir).or_default();
            if own.with(bases) != *own {
                *own = own.with(bases);
                parts.insert(heir, *own);
                givers.push(heir);
            }
        }
    }
    scan_again(image, atoms, parts, references);
    let users = holders.into_iter().filter(|it| it.1.thread).map(|it| it.0);
    super::threads::correct_operands(image, atoms, users.collect(), &heirs, references);
}

/// Pieces of nameless code may be the arms of one function, so each inherits from those before it in its gap.
/// `references` are those of the pieces, and `gap` gives the start of the one that holds an address.
pub fn inherit_in_gaps(
    image: &Image,
    pieces: &[Atom],
    holders: Vec<(u64, Bases)>,
    gap: impl Fn(u64) -> Option<u64>,
    references: &mut Vec<Reference>,
) {
    let holders = holders.into_iter().filter(|it| it.1.thread && image.is_linked());
    let mut held = BTreeMap::<_, (u64, Bases)>::new();
    for (start, bases) in holders {
        let known = &mut held.entry(gap(start)).or_insert((start, Bases::default())).1;
        *known = known.with(Bases { got: false, ..bases });
    }
    let inherited =
        |piece: &Atom| held.get(&gap(piece.start)).filter(|it| it.0 < piece.start && piece.size() > 0).map(|it| it.1);
    let parts = pieces.iter().enumerate().filter_map(|(at, piece)| Some((at, inherited(piece)?)));
    scan_again(image, pieces, parts.collect(), references);
}

fn scan_again(image: &Image, atoms: &[Atom], parts: BTreeMap<usize, Bases>, references: &mut Vec<Reference>) {
    if parts.is_empty() {
        return;
    }
    let mut ranges = parts.keys().map(|&atom| atoms[atom].range()).peekable();
    references.retain(|it| {
        while ranges.next_if(|range| range.end <= it.at).is_some() {}
        ranges.peek().is_none_or(|range| it.at < range.start)
    });
    for (atom, inherited) in parts {
        arch::scan(&Code { inherited, ..image.code(atoms[atom].range()) }, references);
    }
}

//! Pairs what has no name and changed, where only changed code leads to it.
//!
//! These are guesses, and come last. A wrong one shows as one changed function where one went and one came.

use super::Walk;
use super::claims::Stage;
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::program::hints::UNKNOWN;
use crate::program::shape::Likeness;
use crate::program::{Match, Program, UNPAIRED};
use crate::util::Side;
use crate::util::align::align;
use crate::util::digest::digest;
use crate::util::sequence::{both, both_in_parallel};
use foldhash::HashMap;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Each round pairs what the one before gave paired callers, callees or neighbours.
const ROUNDS: usize = 12;
const WORTH_A_ROUND: usize = 200;
/// A trait that more functions share suggests no candidates.
const COMMON: usize = 6;
/// Of a function's runs of bytes, those with the lowest digests stand for all.
const SAMPLE: usize = 256;

/// Sorted digests of what a function has, by which its other version is known.
struct Traits {
    /// The strings, imports and paired things that it uses, and its paired users.
    ties: Vec<u64>,
    runs: Vec<u64>,
    size: u64,
    /// The matches of the nearest paired functions before it and after it.
    neighbours: [u32; 2],
}

impl Walk<'_, '_> {
    pub(super) fn edited(&mut self) {
        // The bar falls only when nothing passes it, so that the surest pairs lend their evidence to the others.
        for bar in [60, 35, 20] {
            for _ in 0..ROUNDS {
                let pairs = self.similar_functions(bar);
                let (before, is_over) = (self.program.matches.len(), pairs.is_empty());
                self.add_all(pairs);
                self.follow();
                self.settle_claims(Stage::Last);
                // A round looks at all that changed, which a handful of new pairs does not repay in a large program.
                if is_over || self.program.matches.len() - before < before / WORTH_A_ROUND {
                    break;
                }
            }
        }
        self.data_in_like_places();
    }

    /// Pairs local functions and variables that only have another name.
    pub(super) fn renamed(&mut self) {
        let program = &*self.program;
        let is_local = |side: Side, atom: usize| {
            let this = &program.graphs[side];
            this.atom(atom).named && this.symbol(atom).is_some_and(|symbol| !this.image.is_bound(symbol))
        };
        if self.free(is_local).iter().any(Vec::is_empty) {
            return;
        }
        let mut pairs: Vec<_> = like_places(program).into_iter().map(|place| place.atoms).collect();
        pairs.retain(|&atoms| {
            Side::both().all(|side| is_local(side, atoms[side]))
                && program.measure(atoms, false).likeness != Likeness::Different
        });
        self.add_all(pairs);
        self.follow();
        self.settle_claims(Stage::Last);
    }

    /// Pairs of free functions that score at least `bar`, the best first.
    fn similar_functions(&self, bar: u64) -> Vec<[usize; 2]> {
        let (program, graphs) = (&*self.program, &self.program.graphs);
        let free = self.free(|side, atom| graphs[side].atom(atom).kind == AtomKind::Function);
        let is_nameless = |side: Side, atom: usize| !graphs[side].atom(atom).named;
        if free.iter().any(Vec::is_empty)
            || !Side::both().any(|side| free[side].iter().any(|&it| is_nameless(side, it)))
        {
            return Vec::new();
        }
        let traits = both_in_parallel(|side| traits(program, side, &free[side]));
        let position = |atoms: [usize; 2]| {
            let [a, b] = both(|side| free[side].binary_search(&atoms[side]).ok());
            Some([a?, b?])
        };
        let in_like_places: BTreeSet<_> =
            like_places(program).into_iter().filter_map(|it| position(it.atoms)).collect();
        let (in_one_gap, in_step) = gaps(&traits);
        let mut candidates = sharing_ties(&traits);
        candidates.extend(in_like_places.iter().chain(&in_one_gap));
        let score = |pair: [usize; 2]| {
            let [a, b] = both(|side| &traits[side][pair[side]]);
            let neighbours = (0..2).filter(|&at| a.neighbours[at] == b.neighbours[at] && a.neighbours[at] != UNPAIRED);
            let evidence = 40 * overlap(&a.ties, &b.ties)
                + 60 * overlap(&a.runs, &b.runs)
                + 1000 * u64::from(in_like_places.contains(&pair))
                + 1000 * u64::from(in_step.contains(&pair))
                + 500 * neighbours.count() as u64;
            let is_other_size = a.size.max(b.size) > 4 * a.size.min(b.size) + 64;
            (Reverse(evidence / if is_other_size { 200 } else { 100 }), both(|side| free[side][pair[side]]))
        };
        let mut scored: Vec<_> = candidates.into_par_iter().map(score).collect();
        scored
            .retain(|&(Reverse(score), atoms)| score >= bar && Side::both().any(|side| is_nameless(side, atoms[side])));
        scored.sort_unstable();
        scored.into_iter().map(|(_, atoms)| atoms).collect()
    }

    /// Pairs the nameless data that two versions of a function use at the same point.
    fn data_in_like_places(&mut self) {
        let mut places = like_places(self.program);
        let graphs = &self.program.graphs;
        places.retain(|place| {
            let is_data = |side: Side| {
                let (this, atom) = (&graphs[side], place.atoms[side]);
                !this.is_landmark(atom) && !this.is_part_of_user(atom) && !this.atom(atom).is_code()
            };
            let [a, b] = both(|side| &graphs[side].section(place.atoms[side]).name);
            a == b && Side::both().all(is_data)
        });
        for LikePlace { atoms, claim } in places {
            let measured = self.program.measure(atoms, true);
            let [a, b] = measured.ranges.clone().map(|range| range.end - range.start);
            if self.are_free(atoms) && a.max(b) <= 2 * a.min(b) {
                self.add(atoms, measured, Some(claim));
            }
        }
        self.follow();
        self.settle_claims(Stage::Last);
    }
}

/// Two free atoms, to which the two versions of something refer at the same point.
struct LikePlace {
    atoms: [usize; 2],
    claim: super::Claim,
}

fn like_places(program: &Program) -> Vec<LikePlace> {
    let of_match = |(parent, matched): (usize, &Match)| {
        let references = both(|side| {
            let layout = &program.graphs[side].layout;
            let indices = layout.reference_indices(matched.atoms[side] as usize, matched.ranges[side].clone());
            indices.filter(|&at| !matched.ranges[side].contains(&layout.references[at].target)).collect::<Vec<_>>()
        });
        let reference = |side: Side, at: usize| &program.graphs[side].layout.references[references[side][at]];
        let keys = both(|side| {
            let key = |it: &Reference| (program.hint(side, it.target), it.usage == Usage::Branch);
            (0..references[side].len()).map(|at| key(reference(side, at))).collect::<Vec<_>>()
        });
        if keys.iter().any(|keys| keys.iter().all(|key| key.0 != UNKNOWN)) {
            return Vec::new();
        }
        let place = |[a, b]: [Option<usize>; 2]| {
            let row = [a.filter(|&a| keys[0][a].0 == UNKNOWN)?, b?];
            let [a, b] = both(|side| program.graphs[side].layout.index_at(reference(side, row[side]).target));
            let references = both(|side| references[side][row[side]] as u32);
            Some(LikePlace { atoms: [a?, b?], claim: super::Claim { references, parent: parent as u32 } })
        };
        align(&keys[0], &keys[1]).into_iter().filter_map(place).collect()
    };
    let changed = program.matches.par_iter().enumerate().filter(|(_, it)| it.likeness == Likeness::Different);
    changed.flat_map_iter(of_match).collect()
}

fn traits(program: &Program, side: Side, free: &[usize]) -> Vec<Traits> {
    let (this, mates) = (&program.graphs[side], &program.mates[side]);
    let mut users = HashMap::<_, Vec<_>>::default();
    for (atom, &mate) in mates.iter().enumerate() {
        // An unchanged user would have paired what it uses.
        if program.mate(side, atom).is_some_and(|matched| matched.likeness == Likeness::Different) {
            for used in this.layout.references_of(atom).iter().filter_map(|it| this.layout.index_at(it.target)) {
                users.entry(used).or_default().push(digest(mate));
            }
        }
    }
    let is_paired = |&atom: &usize| this.atom(atom).kind == AtomKind::Function && mates[atom] != UNPAIRED;
    let paired: Vec<_> = (0..mates.len()).filter(is_paired).collect();
    let of = |&atom: &usize| {
        let (references, range) = (this.layout.references_of(atom), this.atom(atom).range());
        let used = references.iter().map(|it| program.hint(side, it.target)).filter(|&hint| hint > UNKNOWN);
        let mut bytes = this.bytes(atom).to_vec();
        for reference in references {
            let field = bytes.iter_mut().skip((reference.at - range.start) as usize).take(reference.width.into());
            field.for_each(|byte| *byte = 0);
        }
        // The lowest are among those below this bound, unless the function repeats itself very often.
        let bound = (u64::MAX / bytes.len().max(4 * SAMPLE) as u64) * (4 * SAMPLE) as u64;
        let mut runs = distinct(bytes.windows(4).map(digest).filter(|&run| run <= bound));
        runs.truncate(SAMPLE);
        let after = paired.partition_point(|&it| it < atom);
        Traits {
            ties: distinct(used.chain(users.get(&atom).into_iter().flatten().copied())),
            runs,
            size: range.end - range.start,
            neighbours: [after.wrapping_sub(1), after].map(|at| paired.get(at).map_or(UNPAIRED, |&it| mates[it])),
        }
    };
    free.par_iter().map(of).collect()
}

fn distinct(digests: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut digests: Vec<_> = digests.collect();
    digests.sort_unstable();
    digests.dedup();
    digests
}

/// How much of two sorted sets is common to both, in percent.
fn overlap(a: &[u64], b: &[u64]) -> u64 {
    let common = a.iter().filter(|it| b.binary_search(it).is_ok()).count();
    (200 * common / (a.len() + b.len()).max(1)) as u64
}

fn sharing_ties(traits: &[Vec<Traits>; 2]) -> BTreeSet<[usize; 2]> {
    let mut holders = HashMap::<_, [Vec<usize>; 2]>::default();
    for side in Side::both() {
        for (at, own) in traits[side].iter().enumerate() {
            own.ties
                .iter()
                .chain(own.runs.iter().take(16))
                .for_each(|it| holders.entry(it).or_default()[side].push(at));
        }
    }
    let rare = holders.values().filter(|holders| holders.iter().all(|side| side.len() <= COMMON));
    rare.flat_map(|[a, b]| a.iter().flat_map(move |&a| b.iter().map(move |&b| [a, b]))).collect()
}

/// Functions that lie at about one distance from a paired neighbour, and those that fill the same gap one for one.
fn gaps(traits: &[Vec<Traits>; 2]) -> (BTreeSet<[usize; 2]>, BTreeSet<[usize; 2]>) {
    let (mut near, mut in_step) = (BTreeSet::new(), BTreeSet::new());
    for end in 0..2 {
        let mut gaps = HashMap::<_, [Vec<usize>; 2]>::default();
        for side in Side::both() {
            for (at, own) in traits[side].iter().enumerate() {
                gaps.entry(own.neighbours[end]).or_default()[side].push(at);
            }
        }
        for [mut a, mut b] in gaps.into_values() {
            if end == 1 {
                [&mut a, &mut b].into_iter().for_each(|gap| gap.reverse());
            }
            for (at, &one) in a.iter().enumerate() {
                near.extend(b.iter().skip(at.saturating_sub(2)).take(5).map(|&other| [one, other]));
            }
            in_step.extend(a.iter().zip(&b).filter(|_| a.len() == b.len()).map(|(&a, &b)| [a, b]));
        }
    }
    (near, in_step)
}

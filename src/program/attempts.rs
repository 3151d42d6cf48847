//! Pairs again where a relink nearly comes out the same.
//!
//! The walk is greedy, so a chance neighbour can take an atom from a claim that is found later. Every pairing is judged
//! in full, so trying another can only find a better one.

use super::shape::Likeness;
use super::{Fate, Match, Program, UNPAIRED, judge, pairing, relaxation};
use crate::graph::{Atom, AtomKind};
use crate::util::Side;
use crate::util::sequence::both;
use std::mem::take;

/// With more functions changed, the two are not one build in two orders.
const CHANGED_FUNCTIONS: usize = 8;

/// All that pairing and judging make.
struct Attempt {
    atoms: [Vec<Atom>; 2],
    matches: Vec<Match>,
    mates: [Vec<u32>; 2],
    copies: foldhash::HashMap<[u32; 2], u32>,
    relaxed: foldhash::HashMap<u64, relaxation::Relaxed>,
    exchanges: Vec<super::check::Exchange>,
    disorder: Option<Vec<u32>>,
    reliances: Vec<crate::model::Reliance>,
}

impl Attempt {
    fn blank(atoms: [Vec<Atom>; 2]) -> Self {
        let (matches, copies, relaxed, exchanges, disorder, reliances) = Default::default();
        let mates = both(|side| vec![UNPAIRED; atoms[side].len()]);
        Attempt { atoms, matches, mates, copies, relaxed, exchanges, disorder, reliances }
    }

    /// Trades places with the program's own.
    fn exchange(&mut self, program: &mut Program) {
        use std::mem::swap;
        for side in Side::both() {
            let own = take(&mut program.graphs[side].layout.atoms);
            program.graphs[side].layout.restore(std::mem::replace(&mut self.atoms[side], own));
        }
        swap(&mut self.matches, &mut program.matches);
        swap(&mut self.mates, &mut program.mates);
        swap(&mut self.copies, &mut program.copies);
        swap(&mut self.relaxed, &mut program.relaxed);
        swap(&mut self.exchanges, &mut program.exchanges);
        swap(&mut self.disorder, &mut program.disorder);
        swap(&mut self.reliances, &mut program.reliances);
        program.users.take();
    }
}

fn attempt(program: &mut Program, known: &[[u64; 2]]) {
    pairing::pair(program, known);
    program.seeks_shifts = !program.is_rewritten_throughout();
    judge::judge(program);
}

fn is_function(program: &Program, matched: &Match) -> bool {
    program.graphs[0].atom(matched.atoms[0] as usize).kind == AtomKind::Function
}

/// How many things are in doubt, differ or have no place, but for functions of two shapes.
fn faults(program: &Program) -> usize {
    let is_fault =
        |it: &&Match| it.fate == Fate::Changed && !(is_function(program, it) && it.likeness == Likeness::Different);
    let lone = |side: Side| {
        let this = &program.graphs[side];
        let free = (0..this.layout.atoms.len()).filter(move |&atom| program.mates[side][atom] == UNPAIRED);
        free.filter(|&atom| !this.is_blank(this.atom(atom).range())).count()
    };
    program.matches.iter().filter(is_fault).count() + lone(Side::A) + lone(Side::B)
}

pub fn pair_and_judge(program: &mut Program) {
    let uncut = program.graphs[0].image.is_linked().then(|| both(|side| program.graphs[side].layout.atoms.clone()));
    attempt(program, &[]);
    let functions = || program.matches.iter().filter(|it| is_function(program, it));
    let is_relink = || {
        functions().filter(|it| it.likeness == Likeness::Different).count() <= CHANGED_FUNCTIONS
            && !program.is_in_one_order()
    };
    let first = faults(program);
    let Some(uncut) = uncut.filter(|_| first > 0 && is_relink()) else { return };
    let alike = functions().filter(|it| it.likeness != Likeness::Different);
    let known: Vec<_> = alike.map(|it| both(|side| it.ranges[side].start)).collect();
    let mut other = Attempt::blank(uncut);
    other.exchange(program);
    attempt(program, &known);
    if faults(program) >= first {
        other.exchange(program);
    }
}

//! Pairs again where a relink nearly comes out the same.
//!
//! The walk is greedy, so a chance neighbour can take an atom from a claim that is found later. Every pairing is judged
//! in full, so trying another can only find a better one.

use super::check::{Holder, Verdict};
use super::pairing::Lessons;
use super::shape::Likeness;
use super::{Fate, Match, Program, UNPAIRED, judge, pairing, relaxation};
use crate::graph::{Atom, AtomKind};
use crate::util::Side;
use crate::util::sequence::both;
use foldhash::HashSet;
use std::mem::take;

/// With more functions changed, the two are not one build in two orders.
const CHANGED_FUNCTIONS: usize = 8;
const RETRIES: usize = 2;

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

fn attempt(program: &mut Program, lessons: &Lessons) {
    pairing::pair(program, lessons);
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

/// Where a nameless match stops being the same: at a byte, or at a pointer to two different things.
fn seam(program: &Program, matched: &Match, wrong_leads: &HashSet<u32>) -> u64 {
    let (starts, atoms) = (both(|side| matched.ranges[side].start), matched.atoms.map(|it| it as usize));
    let room = Side::both().map(|side| matched.ranges[side].end - starts[side]).min().unwrap_or(0);
    let holder = Holder::new(program, matched);
    let agree = |pair: [u32; 2]| {
        !wrong_leads.contains(&pair[0]) && program.check(program.references(pair), &holder) != Verdict::Different
    };
    program.common_shape(atoms, starts, room, agree)
}

/// Adds what the program's pairing shows.
fn learn(program: &Program, lessons: &mut Lessons) {
    let (this, mut wrong_leads) = (&program.graphs[0], HashSet::default());
    let mut suspects: HashSet<_> =
        program.matches.iter().filter(|it| it.fate == Fate::Changed).map(|it| it.parent).collect();

    // A match comes after the one that led to it.
    for (index, matched) in program.matches.iter().enumerate().rev() {
        let atom = matched.atoms[0] as usize;
        let is_nameless = this.atom(atom).kind == AtomKind::Piece && !this.is_landmark(atom);
        let is_suspect = matched.fate == Fate::Changed || suspects.contains(&(index as u32));
        let length = match is_nameless && is_suspect && this.text(atom).is_none() {
            true => seam(program, matched, &wrong_leads),
            false if matched.likeness == Likeness::Different => 0,
            false => continue,
        };
        if length == 0 {
            wrong_leads.insert(matched.lead);
            suspects.insert(matched.parent);
        } else if Side::both().all(|side| matched.ranges[side].start + length < matched.ranges[side].end) {
            lessons.seams.insert(both(|side| matched.ranges[side].start), length);
        }
    }
    let is_led_well = |it: &Match| {
        let parent = program.matches.get(it.parent as usize);
        parent.is_none_or(|parent| is_function(program, parent) || !suspects.contains(&it.parent))
    };
    let functions = program.matches.iter().filter(|it| is_function(program, it) && it.likeness != Likeness::Different);
    lessons.functions = functions.filter(|it| is_led_well(it)).map(|it| both(|side| it.ranges[side].start)).collect();
}

fn is_relink(program: &Program) -> bool {
    let is_changed =
        |it: &&Match| is_function(program, it) && it.likeness == Likeness::Different && it.lead == UNPAIRED;
    program.matches.iter().filter(is_changed).count() <= CHANGED_FUNCTIONS && !program.is_in_one_order()
}

pub fn pair_and_judge(program: &mut Program) {
    let uncut = program.graphs[0].image.is_linked().then(|| both(|side| program.graphs[side].layout.atoms.clone()));
    let mut lessons = Lessons::default();
    attempt(program, &lessons);
    let mut fewest = faults(program);
    let Some(uncut) = uncut.filter(|_| fewest > 0 && is_relink(program)) else { return };
    for _ in 0..RETRIES {
        learn(program, &mut lessons);
        let mut best = Attempt::blank(uncut.clone());
        best.exchange(program);
        attempt(program, &lessons);
        match faults(program) {
            0 => return,
            found if found < fewest => fewest = found,
            _ => return best.exchange(program),
        }
    }
}

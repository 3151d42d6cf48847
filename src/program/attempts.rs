//! Pairs again where a relink nearly comes out the same.
//!
//! The walk is greedy, so a chance neighbour can take an atom from a claim that is found later. Every pairing is judged
//! in full, so trying another can only find a better one.

use super::check::Survey;
use super::pairing::Lessons;
use super::shape::Likeness;
use super::{Fate, Match, Program, UNPAIRED, judge, pairing, relaxation};
use crate::graph::Atom;
use crate::util::Side;
use crate::util::sequence::both;
use std::mem::take;

/// With more functions changed, the two are not one build in two orders.
const CHANGED_FUNCTIONS: usize = 8;
const RETRIES: usize = 2;
/// With more, no other order of the inputs comes out the same.
const FEW_FAULTS: usize = 64;

/// All that pairing and judging make.
struct Attempt {
    atoms: [Vec<Atom>; 2],
    matches: Vec<Match>,
    mates: [Vec<u32>; 2],
    copies: foldhash::HashMap<[u32; 2], u32>,
    relaxed: foldhash::HashMap<u64, relaxation::Relaxed>,
    survey: Survey,
    reliances: Vec<crate::model::Reliance>,
}

impl Attempt {
    fn blank(atoms: [Vec<Atom>; 2]) -> Self {
        let (matches, copies, relaxed, survey, reliances) = Default::default();
        let mates = both(|side| vec![UNPAIRED; atoms[side].len()]);
        Attempt { atoms, matches, mates, copies, relaxed, survey, reliances }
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
        swap(&mut self.survey, &mut program.survey);
        swap(&mut self.reliances, &mut program.reliances);
        program.users.take();
    }
}

fn attempt(program: &mut Program, lessons: &Lessons) {
    pairing::pair(program, lessons);
    program.seeks_shifts = !program.is_rewritten_throughout();
    judge::judge(program);
}

/// Weighs what differs or has no place, but for functions of two shapes. Letters that may be an array weigh half.
fn faults(program: &Program) -> usize {
    let lone = |side: Side| {
        let this = &program.graphs[side];
        let free = (0..this.layout.atoms.len()).filter(move |&atom| program.mates[side][atom] == UNPAIRED);
        free.filter(|&atom| !this.is_blank(this.atom(atom).range())).count()
    };
    mismatches(program) + 2 * (lone(Side::A) + lone(Side::B))
}

/// The part of that weight which is of matches.
fn mismatches(program: &Program) -> usize {
    let is_fault =
        |it: &&Match| it.fate == Fate::Changed && !(program.is_function(it) && it.likeness == Likeness::Different);
    let is_open_text = |it: &Match| it.doubt.is_some() && program.graphs[0].is_string(it.atoms[0] as usize);
    let weights = program.matches.iter().filter(is_fault).map(|it| if is_open_text(it) { 1 } else { 2 });
    weights.sum()
}

/// The weight of the functions and named objects that are only in doubt, which no other pairing would settle.
fn lasting_faults(program: &Program) -> usize {
    let is_lasting = |it: &&Match| it.doubt.is_some() && program.graphs[0].is_landmark(it.atoms[0] as usize);
    2 * program.matches.iter().filter(is_lasting).count()
}

fn is_relink(program: &Program) -> bool {
    let is_changed =
        |it: &&Match| program.is_function(it) && it.likeness == Likeness::Different && it.leads[0] == UNPAIRED;
    program.matches.iter().filter(is_changed).count() <= CHANGED_FUNCTIONS && !program.is_in_one_order()
}

/// Leaves the best of a few attempts. Gives its faults, if it is of a relink that another pairing might settle.
fn search(program: &mut Program, uncut: &[Vec<Atom>; 2]) -> Option<usize> {
    let mut lessons = Lessons::default();
    attempt(program, &lessons);
    let mut fewest = Some(faults(program)).filter(|&it| it > lasting_faults(program) && is_relink(program))?;
    for _ in 0..RETRIES {
        lessons.learn(program);
        let mut best = Attempt::blank(uncut.clone());
        best.exchange(program);
        attempt(program, &lessons);
        match faults(program) {
            0 => return None,
            found if found < fewest => fewest = found,
            _ => {
                best.exchange(program);
                break;
            }
        }
    }
    Some(fewest)
}

/// The walk leans on the first side, so it may do better with the inputs exchanged.
fn search_mirrored(program: &mut Program, mut uncut: [Vec<Atom>; 2], fewest: usize) {
    let mut best = Attempt::blank(uncut.clone());
    best.exchange(program);
    uncut.reverse();
    program.mirror();
    search(program, &uncut);
    program.mirror();
    judge::judge(program);
    if faults(program) >= fewest {
        best.exchange(program);
    }
}

/// The walk and the checks lean on the first side, so the files' contents choose it, and not the order of the inputs.
pub fn pair_and_judge(program: &mut Program) {
    let [a, b] = program.images();
    if a.parts <= b.parts {
        return pair_as_given(program);
    }
    program.mirror();
    pair_as_given(program);
    program.mirror();
    program.survey = Survey::new(program);
}

fn pair_as_given(program: &mut Program) {
    if !program.graphs[0].image.is_linked() {
        return attempt(program, &Lessons::default());
    }
    let uncut = both(|side| program.graphs[side].layout.atoms.clone());
    let Some(fewest) = search(program, &uncut) else { return };
    // Rust leaves many strings that nothing uses, and that need no mate.
    let has_spares = program.graphs[0].has_rust && (1..=FEW_FAULTS).contains(&mismatches(program));
    if fewest <= FEW_FAULTS || has_spares {
        search_mirrored(program, uncut, fewest);
    }
}

//! What a pairing that went wrong shows, for the next attempt.

use crate::graph::AtomKind;
use crate::program::check::{Holder, Verdict};
use crate::program::shape::Likeness;
use crate::program::{Fate, Match, Program};
use crate::util::Side;
use foldhash::{HashMap, HashSet};

#[derive(Default)]
pub struct Lessons {
    /// The addresses of functions that are taken to be paired.
    pub(super) functions: Vec<[u64; 2]>,
    /// For the starts of two pieces, after how many bytes other data may be glued to them.
    pub(super) seams: HashMap<[u64; 2], u64>,
}

/// Where a nameless match stops being the same: at a byte, or at a pointer to two different things.
fn seam(program: &Program, matched: &Match, wrong_leads: &HashSet<u32>) -> u64 {
    let (starts, atoms) = (matched.starts(), matched.atoms.map(|it| it as usize));
    let room = Side::both().map(|side| matched.ranges[side].end - starts[side]).min().unwrap_or(0);
    let holder = Holder::new(program, matched);
    let agree = |pair: [u32; 2]| {
        !wrong_leads.contains(&pair[0]) && program.check(program.references(pair), &holder) != Verdict::Different
    };
    program.common_shape(atoms, starts, room, agree)
}

/// Whether text that differs may be an array of letters with no terminator, which ends after so many.
fn may_be_letters(program: &Program, matched: &Match, length: u64) -> bool {
    let ends_there = |side: Side| {
        let (this, start) = (&program.graphs[side], matched.ranges[side].start);
        let is_cut = this.layout.atom_at(start + length).is_some_and(|it| it.start == start + length);
        start.is_multiple_of(8) && (is_cut || this.image.word(start + length, 1) == Some(0))
    };
    matched.likeness == Likeness::Different && length >= 8 && length.is_multiple_of(4) && Side::both().all(ends_there)
}

impl Lessons {
    /// Adds what the program's pairing shows, once it is judged.
    pub fn learn(&mut self, program: &Program) {
        let suspects = self.find_seams(program);
        self.free_claimed_pieces(program);
        let is_led_well = |it: &&Match| {
            let parent = program.matches.get(it.parent as usize);
            parent.is_none_or(|parent| program.is_function(parent) || !suspects.contains(&it.parent))
        };
        let functions =
            program.matches.iter().filter(|it| program.is_function(it) && it.likeness != Likeness::Different);
        self.functions = functions.filter(is_led_well).map(Match::starts).collect();
    }

    /// Gives the matches that lead to something wrong.
    fn find_seams(&mut self, program: &Program) -> HashSet<u32> {
        let (this, mut wrong_leads) = (&program.graphs[0], HashSet::default());
        let changed = program.matches.iter().filter(|it| it.fate == Fate::Changed);
        let mut suspects: HashSet<_> = changed.map(|it| it.parent).collect();
        // A match comes after the one that led to it.
        for (index, matched) in program.matches.iter().enumerate().rev() {
            let atom = matched.atoms[0] as usize;
            let is_nameless = this.atom(atom).kind == AtomKind::Piece && !this.is_landmark(atom);
            let length = match is_nameless && (matched.fate == Fate::Changed || suspects.contains(&(index as u32))) {
                true => seam(program, matched, &wrong_leads),
                false if matched.likeness == Likeness::Different => 0,
                false => continue,
            };
            let is_text = this.text(atom).is_some();
            let is_at_pointer = matches!(matched.likeness, Likeness::Same(whole) if (1..whole).contains(&length))
                && !this.is_class_data(atom);
            if is_text && may_be_letters(program, matched, length) || is_at_pointer {
                self.seams.insert(matched.starts(), length);
            } else if length == 0
                || matched.likeness == Likeness::Different
                || this.is_class_data(atom) && matched.likeness != Likeness::Same(length)
            {
                wrong_leads.insert(matched.lead);
                suspects.insert(matched.parent);
            }
        }
        suspects
    }

    /// A match of variables may have taken in a piece that another reference needs.
    fn free_claimed_pieces(&mut self, program: &Program) {
        let pending = program.matches.iter().filter(|it| it.fate == Fate::Changed).flat_map(|it| &it.pending);
        let unmet = pending.map(|&pair| program.references(pair)).filter(|&it| !program.agree_exactly(it));
        for (side, target) in unmet.flat_map(|references| Side::both().map(move |side| (side, references[side].target)))
        {
            let this = &program.graphs[side];
            let atom = this.layout.index_at(target).filter(|&it| !this.is_literal(it) && this.atom(it).start == target);
            let Some(host) = atom.and_then(|it| program.mate(side, it)) else { continue };
            let length = target - host.ranges[side].start;
            if length > 0
                && host.likeness != Likeness::Different
                && host.ranges.iter().all(|it| it.start + length <= it.end)
            {
                let seam = self.seams.entry(host.starts()).or_insert(length);
                *seam = length.min(*seam);
            }
        }
    }
}

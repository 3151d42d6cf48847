//! What a pairing that went wrong shows, for the next attempt.

use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::program::shape::Likeness;
use crate::program::{Fate, Match, Program, UNPAIRED};
use crate::util::Side;
use crate::util::sequence::both;
use foldhash::{HashMap, HashSet};

#[derive(Default)]
pub struct Lessons {
    /// The addresses of functions that are taken to be paired.
    pub(super) functions: Vec<[u64; 2]>,
    /// For the starts of two pieces, after how many bytes other data may be glued to them.
    pub(super) seams: HashMap<[u64; 2], u64>,
    /// Equal words that led to zeros which another reference needs.
    pub(super) numbers: HashSet<u64>,
}

/// How many letters two different strings share, if those may be an array with no terminator.
fn shared_letters(program: &Program, matched: &Match) -> Option<u64> {
    let [a, b] = both(|side| program.graphs[side].string_at(matched.ranges[side].start));
    let length = a?.iter().zip(b?).take_while(|(a, b)| a == b).count() as u64;
    let ends_there = |side: Side| {
        let (this, start) = (&program.graphs[side], matched.ranges[side].start);
        let is_cut = this.layout.atom_at(start + length).is_some_and(|it| it.start == start + length);
        is_cut || this.image.word(start + length, 1) == Some(0)
    };
    let is_aligned = length >= 8 && length.is_multiple_of(4) && matched.starts().iter().all(|it| it.is_multiple_of(8));
    ((is_aligned || length > 1 && program.is_relinked()) && Side::both().all(ends_there)).then_some(length)
}

/// How many bytes two constants that are no strings begin with alike, or two variables that are only read directly.
fn shared_head(program: &Program, matched: &Match) -> Option<u64> {
    let atoms = matched.atoms.map(|it| it as usize);
    let [a, b] = both(|side| program.graphs[side].atom(atoms[side]));
    let is_only_read = || !program.is_address_taken(program.mates[0][atoms[0]]) && !program.may_be_field(matched);
    let is_plain = |side: Side| {
        let (this, own) = (&program.graphs[side], [a, b][side]);
        own.kind == AtomKind::Piece
            && (this.is_literal(atoms[side]) || own.is_accessed && !own.named && is_only_read())
            && this.text(atoms[side]).is_none_or(|it| it.len() == 1)
    };
    Side::both().all(is_plain).then_some(())?;
    let common = program.common_shape(atoms, matched.starts(), a.size().min(b.size()), |it| program.may_agree(it));
    Some(if common < 4 { common } else { common & !3 }).filter(|&it| it > 0)
}

/// The references that do not agree, in the matches that changed.
fn unmet<'p>(program: &'p Program) -> impl Iterator<Item = [&'p Reference; 2]> {
    let pending = program.matches.iter().filter(|it| it.fate == Fate::Changed).flat_map(|it| &it.pending);
    pending.map(|&pair| program.references(pair)).filter(|&it| !program.agree_exactly(it))
}

/// The equal words that paired zeros into which an offset from a section anchor leads.
fn obstructing_numbers(program: &Program) -> impl Iterator<Item = u64> {
    let offsets = unmet(program).filter(move |it| it[0].usage == Usage::Derived && program.is_relinked());
    let hosts = offsets.flat_map(move |references| {
        Side::both()
            .filter_map(move |side| program.mate(side, program.graphs[side].layout.index_at(references[side].target)?))
    });
    let is_of_number = move |host: &&Match| {
        host.leads[0] != UNPAIRED
            && program.is_equal_word(program.references(host.leads))
            && program.graphs[0].is_blank(host.ranges[0].clone())
    };
    hosts.filter(is_of_number).map(move |host| program.references(host.leads)[0].target)
}

impl Lessons {
    /// Adds what the program's pairing shows, once it is judged.
    pub fn learn(&mut self, program: &Program) {
        let this = &program.graphs[0];
        let is_changed_text = |it: &&Match| {
            let atom = it.atoms[0] as usize;
            it.likeness == Likeness::Different && this.atom(atom).kind == AtomKind::Piece && this.is_string(atom)
        };
        let texts = program.matches.iter().filter(is_changed_text).filter(|_| !this.image.has_counted_strings);
        self.seams.extend(texts.filter_map(|it| Some((it.starts(), shared_letters(program, it)?))));
        // A pointer that is only loaded may have another unused one after it on each side.
        let is_unlike = |it: &&Match| {
            it.likeness == Likeness::Different
                || it.fate == Fate::Changed && !program.is_address_taken(program.mates[0][it.atoms[0] as usize])
        };
        let unlike = program.matches.iter().filter(is_unlike).filter(|_| program.is_relinked());
        let unlike = unlike.filter(|_| !this.image.has_counted_strings);
        self.seams.extend(unlike.filter_map(|it| Some((it.starts(), shared_head(program, it)?))));
        self.free_claimed_pieces(program);
        self.numbers.extend(obstructing_numbers(program));

        let changed = program.matches.iter().filter(|it| it.fate == Fate::Changed);
        let suspects: HashSet<_> = changed.map(|it| it.parent).collect();
        let is_led_well = |it: &&Match| {
            let parent = program.matches.get(it.parent as usize);
            parent.is_none_or(|parent| program.is_function(parent) || !suspects.contains(&it.parent))
        };
        let functions =
            program.matches.iter().filter(|it| program.is_function(it) && it.likeness != Likeness::Different);
        // One that uses other things on each side may have been taken for its twin.
        let is_met = |it: &&Match| it.fate != Fate::Changed || it.doubt.is_some() || it.parent != UNPAIRED;
        self.functions = functions.filter(is_led_well).filter(is_met).map(Match::starts).collect();
    }

    /// A match of variables may have taken in a piece that another reference needs.
    fn free_claimed_pieces(&mut self, program: &Program) {
        for (side, target) in
            unmet(program).flat_map(|references| Side::both().map(move |side| (side, references[side].target)))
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

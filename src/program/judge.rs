//! Checks every match under the final pairing, and counts the assumptions that this needs.

use super::check::{Holder, Survey, Suspect, Verdict};
use super::shape::Likeness;
use super::{Fate, Match, Program};
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::model::difference::Doubt;
use crate::model::{Assumption, Reliance};
use crate::util::Side;
use rayon::prelude::*;
use std::collections::BTreeMap;

struct Judgement {
    fate: Fate,
    doubt: Option<Doubt>,
    suspect: Option<Box<Suspect>>,
    assumptions: Vec<Assumption>,
}

pub fn judge(program: &mut Program) {
    // The walk may have asked for them while its pairing was partial.
    program.users.take();
    program.survey = Survey::new(program);
    let mut doubts: BTreeMap<_, _> = program.misplaced().into_iter().map(|index| (index, Doubt::Unused)).collect();
    doubts.extend(program.overtaken_thread_local().map(|index| (index, Doubt::ThreadLocal)));
    doubts.extend(program.overtaking_labels().into_iter().map(|index| (index, Doubt::Label)));
    doubts.extend(program.replaced_entries().into_iter().map(|index| (index, Doubt::Slot)));
    let judgement = |index: usize| judgement(program, index, doubts.get(&(index as u32)).copied());
    let judgements: Vec<_> = (0..program.matches.len()).into_par_iter().map(judgement).collect();
    let mut uses = BTreeMap::new();
    for (index, Judgement { fate, doubt, suspect, assumptions }) in judgements.into_iter().enumerate() {
        let matched = &mut program.matches[index];
        (matched.fate, matched.doubt, matched.suspect) = (fate, doubt, suspect);
        assumptions.into_iter().for_each(|key| uses.entry(key).or_insert((index, 0)).1 += 1);
    }
    let example = |index: usize| program.graphs[0].name(program.owner(&program.matches[index]).atoms[0] as usize);
    let reliances = uses.into_iter().map(|(key, (first, count))| Reliance { key, count, example: example(first) });
    program.reliances = reliances.collect();
}

fn judgement(program: &Program, index: usize, doubt: Option<Doubt>) -> Judgement {
    let matched = &program.matches[index];
    let holder = Holder::new(program, matched);
    let references = matched.pending.iter().map(|&pair| program.references(pair));
    let of_references = references.map(|pair| (program.check(pair, &holder), Some(pair)));
    let (mut assumptions, mut open) = (Vec::new(), doubt.map(|it| (it, None)));
    for (verdict, references) in std::iter::once((program.check_bounds(index as u32), None)).chain(of_references) {
        match verdict {
            Verdict::Same => {}
            Verdict::Assumed(assumption) => assumptions.push(assumption),
            Verdict::Open(doubt) => open = open.or_else(|| Some((doubt, references.map(Suspect::of)))),
            Verdict::Different => {
                let (fate, doubt) = program.fate_of_unlike(matched);
                return Judgement { fate, doubt, suspect: None, assumptions: Vec::new() };
            }
        }
    }
    let counterpart = |reference: &Reference| program.counterpart(matched, reference);
    let (doubt, suspect) = open.or_else(|| program.doubt_in_uses(&holder, counterpart)).unzip();
    let suspect = suspect.flatten().map(Box::new);
    assumptions.extend(of_pairing(program, index, matched));
    let same = if program.relaxation(matched).is_some() { Fate::Rewritten } else { Fate::Same };
    Judgement { fate: if doubt.is_some() { Fate::Changed } else { same }, doubt, suspect, assumptions }
}

/// What it took to pair the content itself, and to read its words as addresses.
fn of_pairing<'p>(program: &'p Program, index: usize, matched: &'p Match) -> impl Iterator<Item = Assumption> + 'p {
    let (this, atom) = (&program.graphs[0], matched.atoms[0] as usize);
    let is_copy = Side::both().any(|side| program.mates[side][matched.atoms[side] as usize] != index as u32);
    let parts_from_next = || {
        let next = this
            .layout
            .index_at(matched.ranges[0].end)
            .filter(|&next| this.atom(next).section == this.atom(atom).section);
        next.and_then(|next| program.mate(Side::A, next)).is_some_and(|next| next.shift() != matched.shift())
    };
    let is_guessed = this.atom(atom).kind == AtomKind::Piece
        && !this.atom(atom).named
        && !this.section(atom).is_linker_made()
        && (matched.split.is_some() || parts_from_next());
    let may_hold_words = this.image.linkage == crate::image::Linkage::Fixed && matched.likeness != Likeness::Different;
    let words = if may_hold_words { this.layout.references_from(atom, matched.ranges[0].clone()) } else { &[] };
    let has_moved = move |address: u64| {
        this.layout.index_at(address).and_then(|atom| program.mate(Side::A, atom)).is_some_and(|it| it.shift() != 0)
    };
    let is_guessed_pointer = move |word: &&Reference| {
        word.usage == Usage::Maybe
            && word.kind != crate::arch::kind::TABLE_ENTRY
            && has_moved(word.target)
            && this.emitted_relocation(word.at).is_none()
    };
    let own = [is_copy.then_some(Assumption::EqualConstants), is_guessed.then_some(Assumption::Bounds)];
    own.into_iter().flatten().chain(words.iter().filter(is_guessed_pointer).map(|_| Assumption::Number))
}

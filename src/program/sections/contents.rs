//! What the comparison found in each section.

use crate::arch::kind;
use crate::graph::AtomKind;
use crate::program::{Fate, Program};
use crate::util::Side;

#[derive(Clone, Copy, Default)]
pub struct Contents {
    /// Something in it has a failing finding, or holds a mapped path of another length.
    pub has_changes: bool,
    pub has_failures: bool,
    /// A function or variable that only this side has may be what asks for the section's alignment.
    pub has_aligned_newcomer: bool,
    pub has_landmarks: bool,
    pub has_literals: bool,
    pub has_pieces: bool,
    /// Code computes an address in it that was not found.
    pub is_pinned: bool,
}

/// For each section of a side.
pub fn survey(program: &Program, side: Side) -> Vec<Contents> {
    let (this, image) = (&program.graphs[side], program.graphs[side].image);
    let mut contents = vec![Contents::default(); image.sections.len()];
    for (index, (atom, span)) in this.layout.atoms.iter().zip(&program.places[side].spans).enumerate() {
        let section = &mut contents[atom.section as usize];
        let is_newcomer = span.fate == Fate::Lone && (this.is_landmark(index) || !this.is_blank(atom.range()));
        let has_other_length =
            || program.mate(side, index).and_then(|it| program.texts(it)).is_some_and(|[a, b]| a.len() != b.len());
        section.has_failures |= is_newcomer || span.fate == Fate::Changed;
        section.has_changes |= section.has_failures || span.fate == Fate::Remapped && has_other_length();
        section.has_aligned_newcomer |= is_newcomer && atom.start.is_multiple_of(this.section(index).align);
        section.has_landmarks |= span.fate != Fate::Lone && !this.is_literal(index);
        section.has_literals |= this.is_literal(index);
        section.has_pieces |= atom.kind == AtomKind::Piece;
    }
    let mut pins_all = false;
    for lost in this.layout.references.iter().filter(|reference| reference.kind == kind::UNFOLLOWED) {
        match image.section_index(lost.at).filter(|_| lost.addend == 0 && !image.is_linked()) {
            Some(section) => contents[section].is_pinned = true,
            None => pins_all = true,
        }
    }
    contents.iter_mut().for_each(|section| section.is_pinned |= pins_all);
    contents
}

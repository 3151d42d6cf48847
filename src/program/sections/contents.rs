//! What the comparison found in each section.

use crate::arch::{SIZED_ALIGNMENT, kind};
use crate::graph::AtomKind;
use crate::program::{Fate, Match, Program};
use crate::util::Side;

#[derive(Clone, Copy, Default)]
pub struct Contents {
    /// Something in it has a failing finding, or holds a mapped path of another length.
    pub has_changes: bool,
    pub has_failures: bool,
    /// A thing that only this side has, or an array that is longer here, may be what asks for the section's alignment.
    pub explains_alignment: bool,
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
        // Compilers align a long array by its size.
        let align = this.section(index).align;
        let has_grown = || {
            let grows = |it: &Match| {
                let sizes = it.ranges.each_ref().map(|it| (it.end - it.start) as usize);
                let lengths = program.texts(it).map_or(sizes, |texts| texts.map(|it| it.len()));
                lengths[side] > lengths[side.other()]
            };
            matches!(span.fate, Fate::Changed | Fate::Remapped)
                && !atom.is_code()
                && align <= atom.size().min(SIZED_ALIGNMENT)
                && program.mate(side, index).is_some_and(grows)
        };
        section.explains_alignment |= (is_newcomer || has_grown()) && atom.start.is_multiple_of(align);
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

//! Addresses that lie outside their object: `table-8` for `table[i-1]`, or the end of an array.
//!
//! Such an address lies in some other thing, and the files alone do not say which of the two is meant.

use super::anchors::{Anchor, Tie, are_exchanged, lie_alike, reach, strongest_tie};
use super::outlier::Outlier;
use super::{Holder, Question, Reader, Verdict};
use crate::arch::Reference;
use crate::graph::AtomKind;
use crate::image::{Symbol, SymbolKind};
use crate::model::difference::Doubt;
use crate::program::Program;
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;

impl Program<'_> {
    /// Whether one address starts a thing, and the other zeros that no new link order explains. They look like padding, and
    /// may be an empty string or a variable that an edit replaced by that thing.
    pub(super) fn may_replace_zeros(&self, addresses: [u64; 2]) -> bool {
        let starts_thing = |side: Side| {
            let thing = self.thing_at(side, addresses[side]).and_then(|it| self.matches.get(it as usize));
            thing.is_some_and(|it| it.ranges[side].start == addresses[side])
        };
        let is_in_zeros = |side: Side| {
            self.thing_at(side, addresses[side]).is_none()
                && self.graphs[side].layout.index_at(addresses[side]).is_some()
        };
        !self.is_relinked() && Side::both().any(|side| starts_thing(side) && is_in_zeros(side.other()))
    }

    /// Whether references that are not paired yet are used as bases or bounds of something that is.
    pub(in crate::program) fn may_lie_outside(&self, references: [&Reference; 2], holder: &Holder) -> bool {
        let addresses = references.map(|reference| reference.target);
        let mut anchors: Vec<_> = self.anchors(addresses, reach(references[0], holder)).collect();
        if anchors.is_empty() {
            anchors.extend(self.far_anchors(addresses, references[0], holder));
        }
        strongest_tie(self, &anchors, addresses, references[0], holder) > Some(Tie::Plain)
            || super::edges::section_edge(self, &Question { addresses, reader: Reader::Reference(references, holder) })
                .is_some()
    }
}

/// Both lie at one distance from a paired thing, and their use shows that they stand for it.
pub fn beside_anchor(program: &Program, question: &Question) -> Option<Verdict> {
    let (graphs, addresses) = (&program.graphs, question.addresses);
    let is_in_landmark =
        |side: Side| graphs[side].layout.index_at(addresses[side]).is_some_and(|atom| graphs[side].is_landmark(atom));
    let is_end = |anchor: &Anchor| {
        let is_list = graphs[0].image.is_linked() && graphs[0].atom(anchor.atom).kind == AtomKind::Whole;
        anchor.is_closed && (is_list || !Side::both().all(is_in_landmark))
    };
    // What reads as a plain pointer on both sides can only be the base or the end of an array nearby.
    let is_base = |anchor: &Anchor| {
        let atom = graphs[0].atom(anchor.atom);
        let is_array = || {
            atom.size() > graphs[0].image.pointer_size.into()
                && Side::both().any(|side| {
                    graphs[side].layout.atom_at(addresses[side]).is_some_and(|it| it.section == atom.section)
                })
        };
        let may_be_plain = lie_alike(program, addresses) || Side::both().all(is_in_landmark);
        atom.kind == AtomKind::Object && (!may_be_plain || is_array())
    };
    let are_in_one_object = || {
        Side::both().all(is_in_landmark)
            && program.thing_at(Side::A, addresses[0]) == program.thing_at(Side::B, addresses[1])
    };
    let start_objects = || {
        let is_start =
            |side: Side| graphs[side].layout.atom_at(addresses[side]).is_some_and(|it| it.start == addresses[side]);
        Side::both().all(is_in_landmark) && Side::both().all(is_start) && !program.is_relinked()
    };
    let admits = |anchor: Anchor| match question.reader {
        Reader::Symbol => anchor.is_closed,
        Reader::Home if Side::both().all(|side| is_in_object(program, side, addresses[side])) => false,
        Reader::Value if are_exchanged(program, addresses) || are_in_one_object() || start_objects() => false,
        Reader::Value | Reader::Home => is_end(&anchor) || is_base(&anchor),
        _ => is_end(&anchor),
    };
    match question.references() {
        Some((references, holder)) => Outlier::new(program, references, holder)?.verdict().or_else(|| {
            (!program.is_equal_word(references) && program.precede_one_thread_local(references))
                .then_some(Verdict::Open(Doubt::Base))
        }),
        None => program.anchors(addresses, BASE_DISTANCE).any(admits).then_some(Verdict::Same),
    }
}

/// A variable that lies in a named object is not beside another, unless it has no size.
pub fn is_in_object(program: &Program, side: Side, address: u64) -> bool {
    let this = &program.graphs[side];
    let is_empty = |symbol: &Symbol| (symbol.address, symbol.size, symbol.kind) == (address, 0, SymbolKind::Object);
    this.layout.atom_at(address).is_some_and(|atom| atom.named && !atom.is_code())
        && !this.image.symbols.iter().any(is_empty)
}

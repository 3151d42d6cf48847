//! The rules that need no guess about what an address is used for.

use super::{Question, Reader, Verdict};
use crate::arch::{Linkage, Reference, Usage};
use crate::graph::AtomKind;
use crate::image::{Role, Section};
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::shape::Likeness;
use crate::program::{Match, Program};
use crate::runtime::names::stem;
use crate::util::Side;
use crate::util::bytes::without_padding;
use crate::util::digest::digest;
use crate::util::limits::BASE_DISTANCE;
use crate::util::sequence::both;
use std::ops::Range;

impl Program<'_> {
    /// The match under which two addresses correspond.
    pub(in crate::program) fn match_at(&self, [a, b]: [u64; 2]) -> Option<&Match> {
        let corresponds = |matched: &&Match| {
            let is_there = match self.relaxation(matched).and_then(|it| it.mapping.as_ref()) {
                Some(mapping) => mapping.steps_before(Side::A, a) == mapping.steps_before(Side::B, b),
                None => b.wrapping_sub(a) == matched.shift(),
            };
            is_there && matched.ranges[1].contains(&b)
        };
        let first = self.graphs[0].layout.index_at(a)?;
        self.mate(Side::A, first).filter(corresponds).or_else(|| {
            let second = self.graphs[1].layout.index_at(b)?;
            let holds_first = |matched: &&Match| matched.ranges[0].contains(&a) && self.graphs[0].is_literal(first);
            let copy = || self.copies.get(&[first as u32, second as u32]).map(|&copy| &self.matches[copy as usize]);
            self.mate(Side::B, second).filter(corresponds).filter(holds_first).or_else(|| copy().filter(corresponds))
        })
    }

    /// The rules `paired`, `imported` and `absolute` alone. They hold for nearly every reference, and need no final pairing.
    pub(in crate::program) fn agree_exactly(&self, [a, b]: [&Reference; 2]) -> bool {
        let addresses = [a.target, b.target];
        a.addend == b.addend
            && a.usage != Usage::Unread
            && b.usage != Usage::Unread
            && (is_paired(self, addresses)
                || is_imported(self, addresses)
                || is_absolute(self, addresses) && !is_far_base(self, a))
    }
}

fn is_paired(program: &Program, addresses @ [a, b]: [u64; 2]) -> bool {
    program.unmoved && a == b && program.graphs[0].image.symbol_at(a).is_none() || program.match_at(addresses).is_some()
}

fn is_imported(program: &Program, addresses: [u64; 2]) -> bool {
    let graphs = &program.graphs;
    let [Some((a, addend_a)), Some((b, addend_b))] = both(|side| graphs[side].image.symbol_at(addresses[side])) else {
        return false;
    };
    // A renaming is the symbol's own finding. WebAssembly's static globals lie in no section, so nothing else pairs them.
    let is_unplaced = a.local && a.home != crate::image::Home::Section;
    // What Mach-O binds has no finding of its own.
    let is_compared = a.kind != crate::image::SymbolKind::Internal;
    let is_renamed = || {
        stem(a.name) == stem(b.name)
            && is_compared
            && !is_unplaced
            && !graphs[1].has_global(a.name)
            && !graphs[0].has_global(b.name)
    };
    let is_same_version = match [graphs[0].image.version_of(a), graphs[1].image.version_of(b)] {
        [Some(a), Some(b)] => program.renamed_libraries.agree([a, b]),
        [a, b] => a == b,
    };
    addend_a == addend_b && if a.name == b.name { is_same_version } else { is_renamed() }
}

fn is_absolute(program: &Program, addresses: [u64; 2]) -> bool {
    let is_outside = |image: &&crate::image::Image| {
        image.section_at(addresses[0]).is_none() && image.symbol_at(addresses[0]).is_none()
    };
    addresses[0] == addresses[1] && program.images().iter().all(is_outside)
}

/// Whether an address moves with its image, and lies so far from every section that no check of bases finds its object.
fn is_far_base(program: &Program, reference: &Reference) -> bool {
    /// The smallest page, and the most room that a file's headers are given.
    const HEADERS: Range<u64> = 0x1000..0x1_0000;
    let (image, address) = (program.graphs[0].image, reference.target);
    if address == 0 || image.linkage != Linkage::Movable || reference.usage != Usage::Address {
        return false;
    }
    let is_header = address.is_multiple_of(HEADERS.start) && image.loaded().start.wrapping_sub(address) <= HEADERS.end;
    let is_near = |it: &Section| it.address.abs_diff(address).min(it.end().abs_diff(address)) <= BASE_DISTANCE;
    let next = image.sections.partition_point(|it| it.address <= address);
    !is_header && !image.sections[next.saturating_sub(1)..].iter().take(2).any(is_near)
}

/// No path reads either, unless a callee keeps a convention of its own.
pub fn unread(_: &Program, question: &Question) -> Option<Verdict> {
    match question.references()?.0.map(|it| it.usage == Usage::Unread) {
        [true, true] if question.has_equal_addends() => Some(Verdict::Assumed(Assumption::Convention)),
        [false, false] => None,
        _ => Some(Verdict::Different),
    }
}

/// Both lie at one offset in paired things.
pub fn paired(program: &Program, question: &Question) -> Option<Verdict> {
    (question.has_equal_addends() && is_paired(program, question.addresses)).then_some(Verdict::Same)
}

/// Both stand for one name, which the linker or loader looks up.
pub fn imported(program: &Program, question: &Question) -> Option<Verdict> {
    if question.has_equal_addends() && is_imported(program, question.addresses) {
        return Some(Verdict::Same);
    }
    // The address that stands for a name has no neighbours.
    let are_names = Side::both().all(|side| program.graphs[side].image.symbol_at(question.addresses[side]).is_some());
    (are_names && question.references().is_some_and(|([a, _], _)| a.usage != Usage::Maybe))
        .then_some(Verdict::Different)
}

/// They are equal and lie in no section, so no move affects what they reach.
pub fn absolute(program: &Program, question: &Question) -> Option<Verdict> {
    (question.has_equal_addends() && is_absolute(program, question.addresses)).then(|| match question.references() {
        Some(([reference, _], _)) if is_far_base(program, reference) => Verdict::Open(Doubt::FarBase),
        _ => Verdict::Same,
    })
}

/// Both lie at one distance from an end of a loader's table, whose content is compared by its own reader.
pub fn in_table(program: &Program, question: &Question) -> Option<Verdict> {
    let addresses = question.addresses;
    let [a, b] = both(|side| program.graphs[side].image.section_at(addresses[side]));
    let (a, b) = (a?, b?);
    let same_offset =
        addresses[0] - a.address == addresses[1] - b.address || a.end() - addresses[0] == b.end() - addresses[1];
    let has_no_atoms = Side::both().all(|side| program.graphs[side].layout.index_at(addresses[side]).is_none());
    (question.has_equal_addends() && a.name == b.name && same_offset && (a.role == Role::Table || has_no_atoms))
        .then_some(Verdict::Same)
}

/// Both lie inside one changed function, whose finding owns the offsets into it.
pub fn in_changed_function(program: &Program, question: &Question) -> Option<Verdict> {
    let inside = |side: Side| {
        let (this, address) = (&program.graphs[side], question.addresses[side]);
        let is_entry = this.layout.atom_at(address).is_some_and(|atom| atom.start == address);
        let atom = this.layout.index_at(address.wrapping_sub(1))?;
        (this.atom(atom).kind == AtomKind::Function && !is_entry).then_some(atom)
    };
    let (a, b) = (inside(Side::A)?, inside(Side::B)?);
    let is_changed = program.mate(Side::A, a)?.likeness == Likeness::Different;
    (question.has_equal_addends() && is_changed && program.mates[0][a] == program.mates[1][b]).then_some(Verdict::Same)
}

/// The relocations that `--emit-relocs` kept name paired things, or show that the word is a number.
pub fn relocated(program: &Program, question: &Question) -> Option<Verdict> {
    let (references, _) = question.references()?;
    let graphs = &program.graphs;
    let (a, b) = match both(|side| graphs[side].emitted_relocation(references[side].at)) {
        [Some(a), Some(b)] => (a, b),
        [None, None] => {
            let has_others = Side::both().all(|side| graphs[side].keeps_relocations_at(references[side].at));
            return (has_others && program.is_equal_word(references)).then_some(Verdict::Same);
        }
        _ => return None,
    };
    let symbols = [a.symbol?, b.symbol?];
    // A section's symbol lies at whatever the linker put first.
    let is_thing = |side: Side| {
        let (this, address) = (&graphs[side], symbols[side]);
        let atom = this.layout.index_at(address);
        atom.is_some_and(|atom| this.atom(atom).named && this.section(atom).address != address)
    };
    let distances = both(|side| question.addresses[side].wrapping_sub(symbols[side]));
    let is_same = (a.kind, a.addend, distances[0]) == (b.kind, b.addend, distances[1])
        && Side::both().all(is_thing)
        && program.match_at(symbols).is_some();
    is_same.then_some(Verdict::Same)
}

/// Something other than the program describes equal constants, of which any copy will do.
pub fn equal_constant(program: &Program, question: &Question) -> Option<Verdict> {
    if matches!(question.reader, Reader::Reference(..)) {
        return None;
    }
    let constant = |side: Side| {
        let (this, address) = (&program.graphs[side], question.addresses[side]);
        let atom = this.layout.index_at(address).filter(|&atom| this.section(atom).role == Role::Constant)?;
        let is_plain = !program.unmoved && this.layout.references_of(atom).iter().all(Reference::is_tentative);
        let is_empty = || is_plain && this.is_blank(address..this.atom(atom).end);
        match this.identity(atom) {
            None => {
                let text = this.string_at(address).filter(|text| !text.is_empty() || is_empty())?;
                // A wide string has zeros within it. Only a relink puts other unused strings after a plain one.
                let rest = this.image.bytes(address..this.atom(atom).end).get(text.len()..).unwrap_or_default();
                let may_go_on = text.len() == 1 && rest.get(1) == Some(&0) || program.unmoved || !program.is_relinked();
                Some(digest((text, may_go_on.then(|| without_padding(rest)))))
            }
            Some(name) => is_plain.then(|| digest((stem(name), this.bytes(atom), address - this.atom(atom).start))),
        }
    };
    (constant(Side::A)? == constant(Side::B)?).then_some(Verdict::Assumed(Assumption::EqualConstants))
}

impl Program<'_> {
    /// Whether both are the same bits, in a place that may hold an address or a number.
    pub(in crate::program) fn is_equal_word(&self, references: [&Reference; 2]) -> bool {
        let [a, b] = both(|side| self.graphs[side].image.bytes(references[side].at..references[side].end()));
        references.iter().all(|reference| reference.usage == Usage::Maybe) && a == b
    }
}

//! Whether two stretches of content are the same but for where their references lead.

use super::Program;
use crate::arch::Reference;
use crate::graph::AtomKind;
use crate::image::Role;
use crate::runtime::names::stem;
use crate::util::Side;
use crate::util::bytes::{read_word, without_padding};
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::sequence::both;
use crate::util::text::is_text;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// The first so many bytes have the same shape, and the rest of either side is padding.
    Same(u64),
    /// One is longer, and what the rest belongs to is not known.
    SameStart,
    Different,
}

impl Program<'_> {
    /// Compares `length` bytes from `starts`, and passes on the indices of each pair of references.
    pub(super) fn same_shape(
        &self,
        atoms: [usize; 2],
        starts: [u64; 2],
        length: u64,
        mut paired: impl FnMut([usize; 2]),
    ) -> bool {
        let bytes = both(|side| self.graphs[side].image.bytes(starts[side]..starts[side] + length));
        let spans =
            both(|side| self.graphs[side].layout.reference_indices(atoms[side], starts[side]..starts[side] + length));
        let lists = both(|side| &self.graphs[side].layout.references[spans[side].clone()]);
        if bytes[0].len() != bytes[1].len() {
            return false;
        }
        let (mut next, mut done, mut last) = ([0, 0], 0, None);
        let same_bytes = |range: Range<usize>, around: [Option<[&Reference; 2]>; 2]| {
            let [a, b] = bytes.map(|bytes| bytes.get(range.start..range.end.min(bytes.len())).unwrap_or(&[]));
            a == b || around.into_iter().flatten().any(|references| self.differ_by_path_length([a, b], references))
        };
        loop {
            let offsets =
                both(|side| lists[side].get(next[side]).map_or(u64::MAX, |reference| reference.at - starts[side]));
            if offsets == [u64::MAX; 2] {
                return same_bytes(done..usize::MAX, [last, None]);
            }
            let pair = (offsets[0] == offsets[1]).then(|| both(|side| &lists[side][next[side]]));
            let Some([a, _]) = pair.filter(|[a, b]| (a.kind, a.width, a.mask) == (b.kind, b.width, b.mask)) else {
                let Some(side) = Side::both()
                    .find(|&side| offsets[side] <= offsets[side.other()] && lists[side][next[side]].is_tentative())
                else {
                    return false;
                };
                next[side] += 1;
                continue;
            };
            if a.width > 0 {
                let at = offsets[0] as usize;
                let kept = |side: Side| {
                    bytes[side]
                        .get(at..at + usize::from(a.width).min(4))
                        .map(|word| read_word(self.graphs[side].image.space().code_endian(), word) as u32 & !a.mask)
                };
                if !same_bytes(done..at, [last, pair]) || a.mask != 0 && kept(Side::A) != kept(Side::B) {
                    return false;
                }
                (done, last) = (done.max(at + usize::from(a.width)), pair);
            } else if a.kind < crate::arch::kind::POINTER {
                // The bytes under a relocation with an explicit addend are compared like any others.
                if !same_bytes(done..offsets[0] as usize, [last, pair]) {
                    return false;
                }
                (done, last) = (done.max(offsets[0] as usize), pair);
            }
            paired(both(|side| spans[side].start + next[side]));
            next = next.map(|at| at + 1);
        }
    }

    /// Whether bytes differ only in the length of a path that the references lead to, as in Rust's panic
    /// locations. The paths are then a finding, and the lengths follow from it.
    fn differ_by_path_length(&self, [a, b]: [&[u8]; 2], references: [&Reference; 2]) -> bool {
        let Some(at) = a.iter().zip(b).position(|(a, b)| a != b) else { return false };
        let (Some(&one), Some(&other)) = (a[at..].first_chunk(), b[at..].first_chunk()) else { return false };
        let lengths = [one, other].map(|bytes| u64::from(u32::from_le_bytes(bytes)));
        let path = |side: Side| {
            let atom = self.graphs[side]
                .layout
                .index_at(references[side].target)
                .filter(|&atom| self.graphs[side].atom(atom).start == references[side].target)?;
            self.graphs[side].text(atom).filter(|text| {
                (text.len() as u64..=text.len() as u64 + 1).contains(&lengths[side]) && text.contains(&b'/')
            })
        };
        a[at + 4..] == b[at + 4..]
            && path(Side::A).zip(path(Side::B)).is_some_and(|(one, other)| {
                base_name(one) == base_name(other) && one.len() as u64 + lengths[1] == other.len() as u64 + lengths[0]
            })
    }

    /// Compares two atoms. Nameless pieces run on across cuts until both sides end together or in padding.
    /// `as_string` says that whoever refers to them may read on to a NUL.
    pub(super) fn measure(&self, atoms: [usize; 2], as_string: bool) -> ([Range<u64>; 2], Likeness) {
        let own = both(|side| self.graphs[side].atom(atoms[side]).range());
        let starts = both(|side| own[side].start);
        let is_piece = |side: Side, atom: usize| self.graphs[side].atom(atom).kind == AtomKind::Piece;
        let mut open = as_string
            && Side::both().all(|side| self.graphs[side].is_literal(atoms[side]) && !self.graphs[side].has_rust);
        let (mut last, mut done) = (atoms, 0);
        loop {
            let ranges = both(|side| starts[side]..self.graphs[side].atom(last[side]).end);
            let lengths = both(|side| ranges[side].end - starts[side]);
            let common = lengths[0].min(lengths[1]);
            if !self.same_shape(last, starts.map(|start| start + done), common - done, |_| {}) {
                break;
            }
            open &= is_text(self.graphs[0].image.bytes(starts[0] + done..starts[0] + common));
            let unfinished = open
                && Side::both().any(|side| {
                    self.graphs[side].string_at(starts[side] + common).is_some_and(|rest| !rest.is_empty())
                });
            done = common;
            let ends_here = |side: Side| {
                lengths[side] == common
                    || is_piece(side, last[side])
                        && self.is_padding(side, last[side], starts[side] + common..ranges[side].end)
            };
            if ends_here(Side::A) && ends_here(Side::B) && !unfinished {
                return (ranges, Likeness::Same(common));
            }
            let successor = |side: Side| {
                let (this, at) = (&self.graphs[side], last[side] + 1);
                let next =
                    this.layout.atoms.get(at).filter(|next| {
                        next.start == ranges[side].end && next.section == this.atom(last[side]).section
                    })?;
                (is_piece(side, last[side])
                    && is_piece(side, at)
                    && !next.named
                    && (this.is_literal(at) || self.mate(side, at).is_none()))
                .then_some(at)
            };
            match both(|side| if lengths[side] == common { successor(side) } else { Some(last[side]) }) {
                [Some(a), Some(b)] => last = [a, b],
                _ if ends_here(Side::A)
                    && ends_here(Side::B)
                    && !Side::both().any(|side| lengths[side] > common && unfinished) =>
                {
                    return (ranges, Likeness::Same(common));
                }
                _ => break,
            }
        }
        let nameless =
            Side::both().all(|side| is_piece(side, atoms[side]) && !self.graphs[side].atom(atoms[side]).named);
        let likeness = match nameless.then(|| self.same_first_string(atoms)).flatten() {
            Some(length) => Likeness::Same(length),
            None if nameless && done > 0 && self.graphs[0].text(atoms[0]).is_none() => Likeness::SameStart,
            None => Likeness::Different,
        };
        (own, likeness)
    }

    pub(super) fn is_padding(&self, side: Side, atom: usize, range: Range<u64>) -> bool {
        let side = &self.graphs[side];
        side.image.bytes(range.clone()).iter().all(|&byte| byte == 0)
            && side.layout.references_from(atom, range).is_empty()
    }

    /// Strings that nothing refers to trail whichever string the linker put before them. The rows of a
    /// table of strings look the same, but a permuted table keeps its length.
    fn same_first_string(&self, atoms: [usize; 2]) -> Option<u64> {
        let first = self.graphs[0].string_at(self.graphs[0].atom(atoms[0]).start).filter(|first| !first.is_empty())?;
        if self.graphs[1].string_at(self.graphs[1].atom(atoms[1]).start) != Some(first) {
            return None;
        }
        let rests =
            both(|side| without_padding(self.graphs[side].bytes(atoms[side]).get(first.len()..).unwrap_or(&[])));
        let is_string =
            |side: Side| self.graphs[side].layout.references_of(atoms[side]).iter().all(Reference::is_tentative);
        let sorted = |side: Side| {
            let mut strings: Vec<_> = rests[side].split(|&byte| byte == 0).filter(|text| !text.is_empty()).collect();
            strings.sort_unstable();
            strings
        };
        let is_table = rests[0].len() == rests[1].len() && sorted(Side::A) == sorted(Side::B);
        (!is_table && Side::both().all(|side| is_string(side) && self.are_strings_of_other(side, rests[side]))).then(
            || Side::both().map(|side| self.graphs[side].atom(atoms[side]).size()).fold(first.len() as u64, u64::min),
        )
    }

    /// Whether some bytes are only strings that the other side has as well.
    pub(super) fn are_strings_of_other(&self, side: Side, bytes: &[u8]) -> bool {
        bytes.split(|&byte| byte == 0).all(|text| {
            text.is_empty() || text.len() > 2 && is_text(text) && self.graphs[side.other()].has_string(text)
        })
    }

    /// What an atom holds, from most to least: with its name and file, with its targets, and its shape alone.
    pub(super) fn content_digests(&self, side: Side, atom: usize) -> [u64; 3] {
        let this = &self.graphs[side];
        // Stubs all have one shape, and those that only changed functions call are still free.
        let name = this.identity(atom).or(this.import(atom).map(|symbol| symbol.name));
        let shape = digest((self.shape_digest(side, atom), name.map(stem)));
        let references = this.layout.references_of(atom).iter();
        let targets = references.fold(shape, |hash, reference| digest((hash, self.hint(side, reference.target))));
        [digest((targets, this.source_file(atom), this.identity(atom))), targets, shape]
    }

    /// Equal for atoms of the same shape.
    fn shape_digest(&self, side: Side, index: usize) -> u64 {
        let side = &self.graphs[side];
        let (atom, bytes) = (side.atom(index), side.bytes(index));
        let bytes = if atom.kind == AtomKind::Piece { without_padding(bytes) } else { bytes };
        let size = if atom.kind == AtomKind::Piece { 0 } else { atom.size() };
        let (mut hash, mut done) = (digest((size, atom.is_code(), side.section(index).role == Role::Constant)), 0);
        for reference in side.layout.references_of(index).iter().filter(|reference| reference.width > 0) {
            let at = (reference.at - atom.start) as usize;
            hash = digest((hash, bytes.get(done..at.min(bytes.len())).map(without_padding), at));
            done = at + usize::from(reference.width);
        }
        digest((hash, bytes.get(done..).unwrap_or(&[])))
    }
}

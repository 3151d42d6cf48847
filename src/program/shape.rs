//! Whether two stretches of content are the same but for where their references lead.

use super::Program;
use crate::arch::{Reference, Usage};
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

    Different,
}

/// The side on which other data follows within the same piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    On(Side),
    Both,
}

/// What two atoms have in common.
pub struct Measured {
    pub ranges: [Range<u64>; 2],
    pub likeness: Likeness,
    pub split: Option<Split>,
}

impl Measured {
    pub fn is_whole(&self) -> bool {
        self.likeness != Likeness::Different && self.split.is_none()
    }
}

impl Program<'_> {
    /// How many of `length` bytes from `starts` have one shape. `agree` gets the indices of each pair of references.
    pub(super) fn common_shape(
        &self,
        atoms: [usize; 2],
        starts: [u64; 2],
        length: u64,
        mut agree: impl FnMut([u32; 2]) -> bool,
    ) -> u64 {
        let bytes = both(|side| self.graphs[side].image.bytes(starts[side]..starts[side] + length));
        let spans =
            both(|side| self.graphs[side].layout.reference_indices(atoms[side], starts[side]..starts[side] + length));
        let lists = both(|side| &self.graphs[side].layout.references[spans[side].clone()]);
        if bytes[0].len() != bytes[1].len() {
            return 0;
        }
        let (mut next, mut done, mut last) = ([0, 0], 0, None);
        let first_difference = |range: Range<usize>, around: [Option<[&Reference; 2]>; 2]| {
            let [a, b] = bytes.map(|bytes| bytes.get(range.start..range.end.min(bytes.len())).unwrap_or(&[]));
            if a == b || around.into_iter().flatten().any(|references| self.differ_by_path_length([a, b], references)) {
                return None;
            }
            Some((range.start + a.iter().zip(b).take_while(|(a, b)| a == b).count()) as u64)
        };
        loop {
            let offsets = both(|side| lists[side].get(next[side]).map_or(length, |it| it.at - starts[side]));
            let at = offsets[0].min(offsets[1]);
            if at == length {
                return first_difference(done..usize::MAX, [last, None]).unwrap_or(length);
            }
            let pair = (offsets[0] == offsets[1]).then(|| both(|side| &lists[side][next[side]]));
            let Some([a, _]) = pair.filter(|[a, b]| (a.kind, a.width, a.mask) == (b.kind, b.width, b.mask)) else {
                match Side::both().find(|&side| offsets[side] == at && lists[side][next[side]].is_optional()) {
                    Some(side) => next[side] += 1,
                    None => return first_difference(done..at as usize, [last, None]).unwrap_or(at),
                }
                continue;
            };
            // The bytes under a relocation with an explicit addend are compared like any others.
            if a.width > 0 || a.kind < crate::arch::kind::POINTER {
                if let Some(difference) = first_difference(done..at as usize, [last, pair]) {
                    return difference;
                }
                (done, last) = (done.max(at as usize + usize::from(a.width)), pair);
            }
            let other_bits = |side: Side| {
                let word = bytes[side].get(at as usize..at as usize + usize::from(a.width).min(4));
                word.map(|word| read_word(self.graphs[side].image.space().code_endian(), word) as u32 & !a.mask)
            };
            if a.mask != 0 && other_bits(Side::A) != other_bits(Side::B)
                || !agree(both(|side| (spans[side].start + next[side]) as u32))
            {
                return at;
            }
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
                // A path that begins the other may run on into the next literal, and then gets no finding.
                base_name(one) == base_name(other)
                    && one.iter().zip(other).any(|(a, b)| a != b)
                    && one.len() as u64 + lengths[1] == other.len() as u64 + lengths[0]
            })
    }

    /// Compares two atoms. Nameless pieces run on across cuts until both sides end together or in padding. Where only
    /// one side ends, the rest of the other is left over. `as_string` says that their user may read on to a NUL.
    pub(super) fn measure(&self, atoms: [usize; 2], as_string: bool) -> Measured {
        let graphs = &self.graphs;
        let starts = both(|side| graphs[side].atom(atoms[side]).start);
        let is_piece = |side: Side, atom: usize| graphs[side].atom(atom).kind == AtomKind::Piece;
        let is_nameless = |side: Side, atom: usize| is_piece(side, atom) && !graphs[side].atom(atom).named;
        let mut is_open =
            as_string && Side::both().all(|side| graphs[side].is_literal(atoms[side]) && !graphs[side].has_rust);
        let (mut last, mut done, mut best) = (atoms, 0, None);
        loop {
            let ranges = both(|side| starts[side]..graphs[side].atom(last[side]).end);
            let lengths = both(|side| ranges[side].end - starts[side]);
            let (from, shorter) = (starts.map(|start| start + done), lengths[0].min(lengths[1]));
            let mut common =
                done + self.common_shape(last, from, shorter - done, |pair| done == 0 || self.may_agree(pair));
            if common < shorter {
                // A pointer's low byte may be zero, like the padding on the other side.
                let words = Side::both().flat_map(|side| {
                    let near = graphs[side]
                        .references_in(starts[side] + common.saturating_sub(7).max(done)..starts[side] + common);
                    near.iter()
                        .filter(move |word| {
                            word.kind == crate::arch::kind::POINTER
                                && word.end() > starts[side] + common
                                && graphs[side].text(atoms[side]).is_none()
                        })
                        .map(move |word| word.at - starts[side])
                });
                common = words.min().unwrap_or(common);
            }
            is_open &= is_text(graphs[0].image.bytes(from[0]..starts[0] + common));
            let is_unfinished = is_open && Side::both().any(|side| graphs[side].continues_text(starts[side] + common));
            let ends = both(|side| {
                lengths[side] == common
                    || is_piece(side, last[side]) && graphs[side].is_blank(starts[side] + common..ranges[side].end)
            });
            if common == shorter && ends == [true; 2] && !is_unfinished {
                return Measured { ranges, likeness: Likeness::Same(common), split: None };
            }
            let is_table_over = |side: Side| {
                common >= 4
                    && graphs[side].is_jump_entry(starts[side] + (common & !3) - 4)
                    && !graphs[side].is_jump_entry(starts[side] + (common & !3))
            };
            let may_be_entry = |side: Side| {
                !graphs[side].references_in(starts[side] + (common & !3)..starts[side] + common + 1).is_empty()
            };
            if Side::both().all(|side| is_table_over(side) && is_nameless(side, last[side]))
                && (common == shorter || !Side::both().all(may_be_entry))
            {
                let ranges = starts.map(|start| start..start + (common & !3));
                best = Some(Measured { ranges, likeness: Likeness::Same(common & !3), split: None });
                done = common;
            }
            let longer = Side::both().find(|&side| !ends[side] && ends[side.other()] && is_nameless(side, last[side]));
            let has_content = || common == shorter || !graphs[0].is_blank(starts[0]..starts[0] + common);
            if let Some(side) = longer.filter(|_| common > done && !is_unfinished && has_content()) {
                let mut ranges = ranges.clone();
                ranges[side].end = starts[side] + common;
                best = Some(Measured { ranges, likeness: Likeness::Same(common), split: Some(Split::On(side)) });
            }
            let successor = |side: Side| {
                let (this, at) = (&graphs[side], last[side] + 1);
                let next = this.layout.atoms.get(at).filter(|next| next.start == ranges[side].end)?;
                // The other side would be cut there too, unless it is the tail of a string.
                let is_apart = next.is_accessed
                    && this.is_literal(at)
                    && lengths[0] != lengths[1]
                    && !is_open
                    && this.text(at).is_none();
                // Zeros on the other side are more likely padding than a variable that nothing there leads to.
                let ahead = starts[side.other()] + common..starts[side.other()] + common + next.size().max(8);
                let is_apart = is_apart
                    || this.image.is_linked()
                        && !this.is_literal(at)
                        && lengths[0] != lengths[1]
                        && this.layout.atoms[at..].iter().take(2).any(|it| it.is_accessed)
                        && graphs[side.other()].is_blank(ahead);
                let is_free =
                    (this.is_literal(at) || self.mate(side, at).is_none()) && !this.is_class_data(at) && !is_apart;
                (next.section == this.atom(last[side]).section
                    && is_piece(side, last[side])
                    && is_nameless(side, at)
                    && is_free)
                    .then_some(at)
            };
            match both(|side| if lengths[side] == common { successor(side) } else { Some(last[side]) }) {
                [Some(a), Some(b)] if common == shorter => (last, done) = ([a, b], common),
                _ if common == shorter && lengths[0] == lengths[1] => {
                    return Measured { ranges, likeness: Likeness::Same(common), split: None };
                }
                _ => return best.or_else(|| self.same_first_string(atoms)).unwrap_or_else(|| self.unlike(atoms)),
            }
        }
    }

    /// The likely extents of two atoms that differ, without what a linker glued to them.
    fn unlike(&self, atoms: [usize; 2]) -> Measured {
        let mut ranges = both(|side| self.graphs[side].atom(atoms[side]).range());
        let is_glued = |side: Side| {
            let (this, atom) = (&self.graphs[side], self.graphs[side].atom(atoms[side]));
            atom.kind == AtomKind::Piece && !atom.named && this.image.is_linked() && !this.has_rust
        };
        if Side::both().all(is_glued) {
            let room = Side::both().map(|side| ranges[side].end - ranges[side].start).min().unwrap_or_default();
            let texts = both(|side| self.graphs[side].letters_at(ranges[side].start).filter(|text| text.len() > 3));
            for (side, range) in Side::both().zip(&mut ranges) {
                let length = texts[side].filter(|_| !texts.contains(&None)).map_or(room, |text| text.len() as u64 + 1);
                if !self.graphs[side].is_blank(range.start + length..range.end) {
                    range.end = range.start + length;
                }
            }
        }
        Measured { ranges, likeness: Likeness::Different, split: None }
    }

    /// Strings that nothing refers to trail whichever string the linker put before them.
    fn same_first_string(&self, atoms: [usize; 2]) -> Option<Measured> {
        let own = both(|side| self.graphs[side].atom(atoms[side]));
        let [a, b] = both(|side| self.graphs[side].string_at(own[side].start));
        let length = a.filter(|text| text.len() > 1 && a == b)?.len() as u64 + 1;
        let is_followed_by_text = |side: Side| {
            let next = self.graphs[side].first_filled(own[side].start + length..own[side].end);
            own[side].kind == AtomKind::Piece
                && !own[side].named
                && next.is_some_and(|next| self.graphs[side].starts_text(next))
        };
        let ranges = own.map(|atom| atom.start..atom.start + length);
        Side::both().all(is_followed_by_text).then_some(Measured {
            ranges,
            likeness: Likeness::Same(length),
            split: Some(Split::On(Side::A)),
        })
    }

    /// Whether an atom holds only strings of which the other side has as many copies. One copy more may be the row of a
    /// table, unless its section has nothing but merged strings.
    pub(super) fn are_spare_strings(&self, side: Side, atom: usize) -> bool {
        const LONGEST_STRING: u64 = 4096;
        let (this, other) = (&self.graphs[side], &self.graphs[side.other()]);
        let (range, end) = (this.atom(atom).range(), this.section(atom).end());
        let before = |count: u64| {
            this.image.bytes(range.start.saturating_sub(count).max(this.section(atom).address)..range.start)
        };
        let is_glued = before(1).last().is_some_and(|&byte| byte != 0);
        // A character of UTF-8 has up to four bytes.
        let follows_letters = || (3..=6).any(|count| is_text(before(count)));
        // Letters on both sides of a cut are one string.
        if is_glued && follows_letters() && this.image.word(range.start, 1) != Some(0) {
            return false;
        }
        let rest = this.image.bytes(range.end.saturating_sub(1)..end.min(range.end.saturating_add(LONGEST_STRING)));
        let end = range.end + memchr::memchr(0, rest).unwrap_or(rest.len()).saturating_sub(1) as u64;
        let is_spare = |(index, text): (usize, &[u8])| {
            let copies = || this.count_string(text) + usize::from(index == 0 && is_glued);
            let needed = if this.section(atom).is_merged() && !this.image.is_linked() { 1 } else { copies().max(1) };
            text.len() > 2 && is_text(text) && other.count_string(text) >= needed
        };
        let texts = this.image.bytes(range.start..end).split(|&byte| byte == 0);
        texts.enumerate().filter(|it| !it.1.is_empty()).all(is_spare)
    }

    /// What an atom holds, from most to least: with its name and file, with its targets, and its shape alone.
    pub(super) fn content_digests(&self, side: Side, atom: usize) -> [u64; 3] {
        let this = &self.graphs[side];
        // Stubs all have one shape, and those that only changed functions call are still free.
        let name = this.identity(atom).or(this.import(atom).map(|symbol| symbol.name));
        let shape = digest((self.shape_digest(side, atom), name.map(stem)));
        let references = this.layout.references_of(atom).iter();
        let targets = references.fold(shape, |hash, reference| digest((hash, self.hint(side, reference.target))));
        // Functions that return NaN and infinity differ only in a constant, which has no mate before they do.
        let loaded = this.layout.references_of(atom).iter().filter(|it| it.usage == Usage::Access);
        let constants = loaded.filter(|it| {
            this.layout
                .index_at(it.target)
                .is_some_and(|it| this.is_literal(it) && this.layout.references_of(it).is_empty())
        });
        let closest = constants.fold(targets, |hash, it| digest((hash, this.image.word(it.target, 4))));
        [digest((closest, this.source_file(atom), this.identity(atom))), targets, shape]
    }

    /// Equal for atoms of the same shape.
    pub(super) fn shape_digest(&self, side: Side, index: usize) -> u64 {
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

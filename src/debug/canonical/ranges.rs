//! Ranges of code in canonical form: cut at atoms, sorted and joined.

use super::attributes::{Debug, Decoder, Item, Life, Placement, Scope, is_unit};
use super::rewritten;
use crate::image::Reader;
use crate::program::{Fate, Span};
use crate::util::digest::digest;
use gimli::{AttributeValue as Value, DwAt, DwTag, RawRngListEntry as RawRange};
use smallvec::SmallVec;

/// A range within one atom, in the common space.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Where the atom starts, or `NO_ATOM` for addresses that stay numbers.
    pub atom: u64,
    pub begin: u64,
    pub end: u64,
}

impl Piece {
    pub(super) fn weight(&self) -> u64 {
        self.begin.wrapping_add(self.end)
    }
}

pub const NO_ATOM: u64 = u64::MAX;

pub fn join(pieces: &mut Vec<Piece>) {
    pieces.retain(|piece| piece.begin != piece.end);
    pieces.sort_unstable();
    pieces.dedup_by(|next, last| {
        let adjoins = next.atom == last.atom && next.begin <= last.end && next.begin < next.end;
        last.end = if adjoins { last.end.max(next.end) } else { last.end };
        adjoins
    });
}

impl<'a> Decoder<'_, 'a> {
    pub fn is_tombstone(&self, address: u64) -> bool {
        self.debug.is_tombstone(address, self.unit.header.address_size())
    }

    /// The span of an address that may be the end of the enclosing function.
    #[inline]
    pub(super) fn span_of(&self, address: u64, scope: &Scope) -> Option<Span> {
        let spans = &self.debug.places.spans;
        let own = scope
            .spans
            .iter()
            .flatten()
            .map(|&at| &spans[at as usize])
            .find(|span| (span.start..=span.end).contains(&address));
        own.or_else(|| self.debug.places.at_or_before(address)).copied()
    }

    pub fn attribute_point(&mut self, name: DwAt, address: u64, scope: &mut Scope) -> u64 {
        let rewritten = self.debug.places.has_mappings().then(|| self.rewritten_point(name, address, scope));
        // A return address follows its call, which may be the last thing in a function.
        let inside = address.wrapping_sub((name == gimli::DW_AT_call_return_pc).into());
        rewritten.flatten().unwrap_or_else(|| self.point(inside, scope))
    }

    fn point(&self, address: u64, scope: &Scope) -> u64 {
        match self.span_of(address, scope) {
            Some(span) if span.fate != Fate::Same => 0,
            Some(span) => digest((span.canonical, span.locate(address))),
            None if self.is_tombstone(address) => 0,
            None => address,
        }
    }

    /// Passes on a range's pieces, without padding or discarded code, and the span of each, changed ones too.
    #[inline]
    pub(super) fn cut(
        &mut self,
        begin: u64,
        end: u64,
        scope: &Scope,
        mut emit: impl FnMut(Option<Piece>, Option<usize>),
    ) {
        if begin < end {
            return self.debug.cut(begin..end, self.unit.header.address_size(), &mut self.near, emit);
        }
        match self.span_of(begin, scope) {
            Some(span) => emit(
                (span.fate == Fate::Same).then(|| Piece {
                    atom: span.canonical,
                    begin: span.locate(begin),
                    end: span.locate(begin).wrapping_sub(begin - end),
                }),
                None,
            ),
            None if self.is_tombstone(begin) || begin == end => {}
            None => emit(Some(Piece { atom: NO_ATOM, begin, end }), None),
        }
    }

    /// The item for the code that a DIE covers. A function's also sets the scope of its children.
    pub(super) fn code(
        &mut self,
        tag: DwTag,
        placement: &Placement<'a>,
        scope: &mut Scope,
    ) -> gimli::Result<Option<Item>> {
        let is_function = tag == gimli::DW_TAG_subprogram;
        if scope.life == Life::Dead && !is_function {
            return Ok(None);
        }
        let low = placement.low.map(|low| self.address(low)).transpose()?;
        let mut ranges = SmallVec::<[(u64, u64); 8]>::new();
        match (placement.ranges, low, placement.high) {
            (Some(list), ..) => self.raw_ranges(list, &mut ranges)?,
            (None, Some(low), Some(high)) => ranges.push((
                low,
                high.udata_value().map_or_else(|| self.address(high), |size| Ok(low.saturating_add(size)))?,
            )),
            (None, Some(low), None) if !is_unit(tag) => {
                scope.life = if is_function && self.is_tombstone(low) { Life::Dead } else { scope.life };
                return Ok((scope.life != Life::Dead).then(|| Item {
                    name: gimli::DW_AT_low_pc,
                    meaning: self.attribute_point(gimli::DW_AT_low_pc, low, scope),
                    spelling: 0,
                    placed: true,
                }));
            }
            _ => return Ok(None),
        }
        let mut pieces = std::mem::take(&mut self.pieces);
        pieces.clear();
        let (outer, mut inner, spans) = (
            if is_function { Scope::default() } else { *scope },
            Scope { life: Life::Dead, ..Scope::default() },
            &self.debug.places.spans,
        );
        for &(begin, end) in ranges.iter().filter(|(begin, end)| begin != end || !is_function) {
            self.cut(begin, end, &outer, |piece, span| {
                pieces.extend(piece);
                let is_reported = span.is_some_and(|span| spans[span].fate.is_reported() && spans[span].is_code);
                inner.life = if is_reported || inner.life == Life::Reported { Life::Reported } else { Life::Live };
                inner.spans[usize::from(inner.spans[0].is_some())] = span.map(|span| span as u32);
            });
            // A unit spans the padding between its functions, but a scope that ends in some says so itself.
            let last =
                spans.get(self.near).filter(|span| span.start <= begin && span.end < end && span.fate == Fate::Same);
            if let Some(last) = last.filter(|_| !is_unit(tag) && begin < end && self.debug.places.at(end - 1).is_none())
            {
                pieces.push(Piece { atom: NO_ATOM, begin: 0, end: end - last.end });
            }
        }
        self.has_change = inner.life == Life::Reported;
        if is_function {
            *scope = inner;
        }
        if !is_unit(tag) {
            self.enter(&ranges, scope);
        }
        // Where instructions move, the cuts between ranges move with them.
        let spelling = if scope.extents[0] == scope.extents[1] { digest(&pieces[..]) } else { 0 };
        self.written = pieces.iter().map(Piece::weight).fold(0, u64::wrapping_add);
        // gdb breaks at the start of the first range, whatever `entry_pc` says.
        let entry =
            pieces.first().filter(|_| is_function || tag == gimli::DW_TAG_inlined_subroutine).map(|first| first.begin);
        let base = low
            .filter(|_| placement.ranges.is_some() && !is_unit(tag))
            .map(|low| self.attribute_point(gimli::DW_AT_low_pc, low, scope));
        if pieces.len() > 1 || pieces.first().is_some_and(|only| only.begin == only.end) {
            join(&mut pieces);
        }
        self.pieces = pieces;
        let item = Item {
            name: gimli::DW_AT_ranges,
            meaning: digest((&self.pieces[..], entry, base)),
            spelling,
            placed: true,
        };
        Ok((scope.life != Life::Dead && !is_unit(tag)).then_some(item))
    }

    pub fn raw_ranges(&self, list: Value<Reader<'a>>, ranges: &mut SmallVec<[(u64, u64); 8]>) -> gimli::Result<()> {
        let dwarf = &self.entry.dwarf;
        let offset = dwarf.attr_ranges_offset(&self.unit, list)?.ok_or(gimli::Error::UnsupportedOffset)?;
        let mut base = Some(self.unit.low_pc);
        let live = |address: u64| Some(address).filter(|&address| !self.is_tombstone(address));
        for raw in dwarf.raw_ranges(&self.unit, offset)? {
            match raw? {
                // Before DWARF 5, a base of 0 is also how a list goes back to absolute addresses.
                RawRange::BaseAddress { addr: 0 } if self.unit.header.version() < 5 => base = Some(0),
                RawRange::BaseAddress { addr } => base = live(addr),
                RawRange::BaseAddressx { addr } => base = live(self.indexed_address(addr)?),
                RawRange::AddressOrOffsetPair { begin, end } | RawRange::OffsetPair { begin, end } => {
                    ranges.extend(base.map(|base| (base.wrapping_add(begin), base.wrapping_add(end))))
                }
                RawRange::StartEnd { begin, end } => ranges.push((begin, end)),
                RawRange::StartLength { begin, length } => ranges.push((begin, begin.saturating_add(length))),
                RawRange::StartxEndx { begin, end } => {
                    ranges.push((self.indexed_address(begin)?, self.indexed_address(end)?))
                }
                RawRange::StartxLength { begin, length } => {
                    ranges.push((self.indexed_address(begin)?, self.indexed_address(begin)?.saturating_add(length)))
                }
            }
        }
        Ok(())
    }
}

impl Debug<'_> {
    /// What linkers write for the address of discarded code. 0 is live where a section covers it.
    #[inline]
    pub fn is_tombstone(&self, address: u64, address_size: u8) -> bool {
        let all_ones = u64::MAX >> (64 - 8 * u32::from(address_size.clamp(1, 8)));
        (address <= 1 || address >= all_ones - 1) && self.image.section_at(address).is_none()
    }

    /// Passes on the pieces of a range that is not empty, each with its span's index.
    #[inline]
    pub fn cut(
        &self,
        range: std::ops::Range<u64>,
        address_size: u8,
        near: &mut usize,
        mut emit: impl FnMut(Option<Piece>, Option<usize>),
    ) {
        let (begin, end) = (range.start, range.end);
        let spans = self.places.over(range, near);
        if self.places.spans.get(*near).is_none_or(|first| first.start > begin)
            && self.image.section_at(begin).is_none()
        {
            if !self.is_tombstone(begin, address_size) {
                emit(Some(Piece { atom: NO_ATOM, begin, end }), None);
            }
            return;
        }
        let mut reached = begin;
        for (index, span) in spans {
            let piece = Piece {
                atom: span.canonical,
                begin: span.locate(begin.max(span.start)),
                end: span.locate(crate::arch::past_tables(self.image.space(), end).min(span.end)),
            };
            let mapped = self.places.mapping(span).map_or(Vec::new(), |view| rewritten::pieces(view, span, begin..end));
            let mut mapped = mapped.into_iter();
            emit(Some(piece).filter(|_| span.fate == Fate::Same).or(mapped.next()), Some(index));
            mapped.for_each(|piece| emit(Some(piece), Some(index)));
            reached = span.end;
        }
        // Padding may be covered or not, but a range that leaves its section says something.
        if end > reached && self.image.section_at(end - 1).is_none() {
            emit(Some(Piece { atom: NO_ATOM, begin: 0, end: end - reached }), None);
        }
    }
}

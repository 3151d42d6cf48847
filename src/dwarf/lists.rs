//! Ranges and location lists in canonical form: cut at atoms, sorted where order means nothing, and joined.

use super::attributes::{Debug, Decoder, Item, Life, Link, Placement, Scope, is_unit};
use super::rewritten::{self, Stretch};
use crate::digest::digest;
use crate::image::Reader;
use crate::program::{Fate, Span};
use gimli::{AttributeValue as Value, DwAt, DwTag, RawLocListEntry as Raw, RawRngListEntry as RawRange, Reader as _};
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
    fn weight(&self) -> u64 {
        self.begin.wrapping_add(self.end)
    }
}

pub const NO_ATOM: u64 = u64::MAX;

#[derive(Debug, Clone, Copy)]
pub struct Entry<'a> {
    pub piece: Piece,
    pub expression: Reader<'a>,
    pub meaning: u64,
    /// gcc's numbers for the line rows at its first and last address.
    pub views: [u64; 2],
    links: [u32; 2],
    /// The length of the longest chain of earlier entries that it must stay behind.
    level: u32,
}

/// Beyond this, a tangle of overlapping entries keeps its order as a whole.
const MOST_TANGLED: usize = 256;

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

    pub(super) fn attribute_point(&mut self, tag: DwTag, name: DwAt, address: u64, scope: &mut Scope) -> u64 {
        let rewritten = self.debug.places.has_mappings().then(|| self.rewritten_point(tag, name, address, scope));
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
    fn cut(&mut self, begin: u64, end: u64, scope: &Scope, mut emit: impl FnMut(Option<Piece>, Option<usize>)) {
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
                    meaning: self.attribute_point(tag, gimli::DW_AT_low_pc, low, scope),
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
            .map(|low| self.attribute_point(tag, gimli::DW_AT_low_pc, low, scope));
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

    /// Passes on each entry of a location list as it is written: its range, if it has one, and its expression.
    #[inline]
    pub fn raw_locations(
        &mut self,
        offset: gimli::LocationListsOffset,
        mut emit: impl FnMut(&mut Self, Option<(u64, u64)>, Reader<'a>) -> gimli::Result<()>,
    ) -> gimli::Result<()> {
        let (mut base, entry) = (self.unit.low_pc, self.entry);
        for raw in entry.dwarf.raw_locations(&self.unit, offset)? {
            let (range, expression) = match raw? {
                Raw::BaseAddress { addr } => {
                    base = addr;
                    continue;
                }
                Raw::BaseAddressx { addr } => {
                    base = self.indexed_address(addr)?;
                    continue;
                }
                Raw::AddressOrOffsetPair { begin, end, data } | Raw::OffsetPair { begin, end, data } => {
                    (Some((base.wrapping_add(begin), base.wrapping_add(end))), data)
                }
                Raw::StartEnd { begin, end, data } => (Some((begin, end)), data),
                Raw::StartLength { begin, length, data } => (Some((begin, begin.saturating_add(length))), data),
                Raw::StartxEndx { begin, end, data } => {
                    (Some((self.indexed_address(begin)?, self.indexed_address(end)?)), data)
                }
                Raw::StartxLength { begin, length, data } => {
                    // GNU's form has four bytes of length, which are negative for an inverted range.
                    let length = if self.unit.header.version() < 5 { length as i32 as u64 } else { length };
                    (Some((self.indexed_address(begin)?, self.indexed_address(begin)?.wrapping_add(length))), data)
                }
                Raw::DefaultLocation { data } => (None, data),
            };
            emit(self, range, expression.0)?;
        }
        Ok(())
    }

    /// The item of a location list, and the list's offset.
    pub(super) fn location_list(
        &mut self,
        name: DwAt,
        list: Value<Reader<'a>>,
        views: Option<usize>,
        scope: &Scope,
    ) -> gimli::Result<(Item, u64)> {
        let offset =
            self.entry.dwarf.attr_locations_offset(&self.unit, list)?.ok_or(gimli::Error::UnsupportedOffset)?;
        let mut views = views.map(|offset| self.views(offset)).transpose()?;
        let (mut entries, first_link) = (std::mem::take(&mut self.entries), self.links.len());
        entries.clear();
        let mut stretches = Vec::new();
        self.raw_locations(offset, |this, range, expression| {
            let start = this.links.len();
            let meaning = this.expression(expression, name, 0)?;
            let links = [start, this.links.len()].map(|at| (at - first_link) as u32);
            let views = match &mut views {
                Some(views) => [views.read_uleb128()?, views.read_uleb128()?],
                None => [0, 0],
            };
            let rewritten = this.stretches(range, scope);
            stretches.extend(rewritten.iter().cloned().map(|(span, range)| Stretch { span, range, expression, views }));
            let mut push = |piece: Option<Piece>, span| {
                let piece = piece.filter(|_| rewritten.iter().all(|own| Some(own.0) != span));
                entries.extend(piece.map(|piece| Entry { piece, expression, meaning, views, links, level: 0 }))
            };
            match range {
                Some((begin, end)) => this.cut(begin, end, scope, push),
                None => push(Some(Piece { atom: NO_ATOM, begin: 0, end: u64::MAX }), None),
            }
            Ok(())
        })?;
        self.entry_links.clear();
        self.entry_links.extend(self.links.drain(first_link..));
        let hash = |entries: &[Entry]| {
            entries.iter().fold(0, |hash: u64, entry| {
                digest((
                    hash.rotate_left(1) ^ entry.meaning,
                    entry.piece.begin,
                    entry.piece.end,
                    entry.views[0] << 24 ^ entry.views[1] ^ u64::from(entry.level) << 48,
                ))
            })
        };
        let spelling = hash(&entries);
        self.written = entries.iter().map(|entry| entry.piece.weight()).fold(0, u64::wrapping_add);
        let mut meaning = if self.normalize(&mut entries) { hash(&entries) } else { spelling };
        for entry in entries.iter().filter(|entry| entry.links[0] != entry.links[1]) {
            let own = &self.entry_links[entry.links[0] as usize..entry.links[1] as usize];
            self.links.extend(own.iter().map(|&link| Link { placed: true, ..link }));
        }
        if !stretches.is_empty() {
            meaning = digest((meaning, self.rewritten_list(&stretches, name)?));
            // These are only shown, each at its own side's offsets.
            entries.extend(stretches.iter().map(|Stretch { span, range, expression, views }| {
                let span = &self.debug.places.spans[*span];
                let [begin, end] = [range.start, range.end].map(|address| span.locate(address.max(span.start)));
                let piece = Piece { atom: span.canonical, begin, end };
                Entry { piece, expression: *expression, meaning: 0, views: *views, links: [0; 2], level: 0 }
            }));
        }
        self.entries = entries;
        Ok((Item { name, meaning, spelling, placed: true }, offset.0 as u64))
    }

    pub(super) fn views(&self, offset: usize) -> gimli::Result<Reader<'a>> {
        // gimli keeps these sections to itself, but lends them to a closure.
        let mut sections = SmallVec::<[Reader; 2]>::new();
        self.entry.dwarf.locations.borrow(|section| sections.push(*section));
        let mut views = sections[usize::from(self.unit.header.version() >= 5)];
        // In a split unit, gcc counts from the end of the section's header.
        views.skip(if self.entry.is_split() { self.unit.loclists_base.0 } else { 0 })?;
        views.skip(offset).map(|()| views)
    }

    /// Puts entries in the one order that all orders with the same meaning share. Says whether anything changed.
    fn normalize(&self, entries: &mut Vec<Entry<'a>>) -> bool {
        let links = |entry: &Entry| &self.entry_links[entry.links[0] as usize..entry.links[1] as usize];
        let same = |a: &Entry, b: &Entry| a.meaning == b.meaning && links(a) == links(b);
        let adjoins = |last: &Entry, next: &Entry| {
            last.piece.atom == next.piece.atom
                && last.piece.end == next.piece.begin
                && last.piece.begin < last.piece.end
                && next.piece.begin < next.piece.end
                && same(last, next)
        };
        if entries.windows(2).all(|pair| pair[0].reach() <= pair[1].piece.begin && !adjoins(&pair[0], &pair[1])) {
            return false;
        }
        let join = |entries: &mut Vec<Entry>| {
            entries.dedup_by(|next, last| {
                let joins = next.level == last.level && adjoins(last, next);
                if joins {
                    *last = last.joined(next);
                }
                joins
            });
        };
        if entries.len() > MOST_TANGLED {
            join(entries);
        }
        arrange(entries, same);
        let is_continued = |(at, last): (usize, &Entry)| {
            let end = (last.piece.atom, last.piece.end);
            entries[at + 1..].iter().take_while(|next| next.position() <= end).any(|next| adjoins(last, next))
        };
        if entries.len() <= MOST_TANGLED && entries.iter().enumerate().any(is_continued) {
            // Which entries are joined must not depend on the order in which they were written.
            entries.sort_by_key(|entry| entry.level);
            join_across(entries, same, adjoins);
            arrange(entries, same);
        }
        join(entries);
        true
    }
}

impl Entry<'_> {
    /// An empty range at a function's end shares its address with whichever function follows.
    fn position(&self) -> (u64, u64) {
        (self.piece.atom, self.piece.begin)
    }

    /// An empty range stands against whatever covers its address.
    fn reach(&self) -> u64 {
        self.piece.end.max(self.piece.begin.saturating_add(1))
    }

    fn meets(&self, other: &Entry) -> bool {
        self.piece.atom == other.piece.atom && self.piece.begin < other.reach() && other.piece.begin < self.reach()
    }

    fn joined(self, next: &Entry) -> Self {
        Entry { piece: Piece { end: next.piece.end, ..self.piece }, views: [self.views[0], next.views[1]], ..self }
    }
}

/// Gives each entry its level, and sorts them by address.
fn arrange(entries: &mut [Entry], same: impl Fn(&Entry, &Entry) -> bool) {
    let mut order: SmallVec<[u32; 32]> = (0..entries.len() as u32).collect();
    order.sort_unstable_by_key(|&at| entries[at as usize].position());
    let mut rest = &mut order[..];
    while let Some(&first) = rest.first() {
        let first = entries[first as usize];
        let mut reached = (first.piece.atom, first.reach());
        let overlaps = |at: &&u32| {
            let entry = &entries[**at as usize];
            let overlaps = entry.position() < reached;
            reached.1 = if overlaps { reached.1.max(entry.reach()) } else { reached.1 };
            overlaps
        };
        let size = 1 + rest[1..].iter().take_while(overlaps).count();
        let tangle = rest.split_off_mut(..size).unwrap_or_default();
        let agrees = tangle.iter().all(|&at| same(&entries[at as usize], &first));
        tangle.sort_unstable();
        for rank in 0..size {
            let entry = entries[tangle[rank] as usize];
            let earlier = tangle[..rank].iter().map(|&at| &entries[at as usize]);
            let conflicting = earlier.filter(|earlier| earlier.meets(&entry) && !same(earlier, &entry));
            entries[tangle[rank] as usize].level = match size {
                _ if agrees => 0,
                ..=MOST_TANGLED => conflicting.map(|earlier| earlier.level + 1).max().unwrap_or(0),
                _ => rank as u32,
            };
        }
    }
    entries.sort_by_key(|entry| (entry.position(), entry.level, entry.piece.end, entry.meaning));
}

/// Joins the parts of a range wherever the entries between them can step aside.
fn join_across(
    entries: &mut Vec<Entry>,
    same: impl Fn(&Entry, &Entry) -> bool,
    adjoins: impl Fn(&Entry, &Entry) -> bool,
) {
    let conflicts = |a: &Entry, b: &Entry| a.meets(b) && !same(a, b);
    let mut at = 0;
    while let Some((&first, later)) = entries[at..].split_first() {
        let Some(distance) = later.iter().position(|other| adjoins(&first, other) || adjoins(other, &first)) else {
            at += 1;
            continue;
        };
        let (last, mut free, mut behind) = (later[distance], Vec::new(), vec![first]);
        for &entry in &later[..distance] {
            if behind.iter().any(|earlier| conflicts(earlier, &entry)) { behind.push(entry) } else { free.push(entry) }
        }
        if behind.iter().any(|earlier| conflicts(earlier, &last)) {
            at += 1;
            continue;
        }
        behind[0] = if adjoins(&first, &last) { first.joined(&last) } else { last.joined(&first) };
        entries.splice(at..=at + 1 + distance, free.into_iter().chain(behind));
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
                end: span.locate(crate::arch::past_tables(self.image, end).min(span.end)),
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

//! Location lists in canonical form: cut at atoms, sorted where order means nothing, and joined.

use super::attributes::{Decoder, Item, Life, Link, Scope};
use super::ranges::{NO_ATOM, Piece};
use super::rewritten::Stretch;
use crate::image::Reader;
use crate::util::digest::digest;
use gimli::{AttributeValue as Value, DwAt, RawLocListEntry as Raw, Reader as _};
use smallvec::SmallVec;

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

impl<'a> Decoder<'_, 'a> {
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
            // Only discarded code has entries outside every section. Live code gets them when a list loses its end.
            let is_stray = |begin| {
                scope.life == Life::Live
                    && this.debug.image.section_at(begin).is_none()
                    && this.span_of(begin, scope).is_none()
            };
            match range {
                Some((begin, end)) if is_stray(begin) => push(Some(Piece { atom: NO_ATOM, begin, end }), None),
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

    pub fn views(&self, offset: usize) -> gimli::Result<Reader<'a>> {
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

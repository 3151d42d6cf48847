//! The cheapest proof: two units that are the same bytes, but for the fields that a linker fills in.
//!
//! Both units are walked in step, with no tree. Each abbreviation becomes a plan that skips what can be
//! compared as bytes, and stops at strings, addresses and location lists. Any other DIE is decoded in
//! full. The walk proves equality or gives up: it never reports.

mod bytes;
mod plan;
mod rows;
mod texts;

pub use rows::same_rows;
pub use texts::EqualTexts;

use crate::debug::canonical::attributes::{Decoder, Item, Life, LinkKind, Scope};
use crate::debug::matching::outcome::{Outcome, Run};
use crate::image::Reader;
use crate::program::{Fate, Program, Span};
use crate::util::sequence::both;
use crate::util::{SIDES, Side};
use bytes::Parallel;
use gimli::{Abbreviation, AttributeValue as Value, Reader as _};
use plan::{Address, Field, Purpose, plan};
use smallvec::SmallVec;

/// Whether no operation of an expression could hold an address, or an offset beyond the unit.
#[inline]
fn is_plain(mut expression: &[u8]) -> bool {
    // Most start with an offset from a register or the frame, whose bytes may be anything.
    if let [0x70..=0x8f | 0x91, _, 0..0x80, rest @ ..] = expression
        && expression[1] >= 0x80
    {
        expression = rest;
    }
    !expression.iter().any(|byte| matches!(byte, 0x03 | 0x9a | 0x9b | 0xa0..=0xa2 | 0xe0 | 0xf2 | 0xfb..=0xfd))
}

/// Nearly all of these numbers take one byte, and gimli's reader is not inlined.
#[inline]
fn leb(bytes: &mut Reader) -> Option<u64> {
    if *bytes.first()? < 0x80 { bytes.read_u8().ok().map(u64::from) } else { bytes.read_uleb128().ok() }
}

struct Walk<'s, 'd, 'a> {
    program: &'s Program<'a>,
    decoders: &'s mut [Decoder<'d, 'a>; 2],
    parallel: Parallel<'a>,
    /// Absent for split units, which have strings of their own.
    texts: Option<&'s EqualTexts>,
    /// How far apart the location lists are. Another distance means that lists changed places.
    list_distance: Option<u64>,
    claims: Vec<([u64; 2], u64)>,
}

pub fn prove<'a>(
    program: &Program<'a>,
    texts: &EqualTexts,
    decoders: &mut [Decoder<'_, 'a>; 2],
    outcome: &mut Outcome,
) -> Option<()> {
    let [a, b] = both(|side| decoders[side].unit.header);
    let type_offsets =
        both(|side| decoders[side].entry.signature().map(|found| found.1.wrapping_sub(decoders[side].entry.start())));
    let is_alike = (a.encoding(), a.unit_length(), a.root_offset()) == (b.encoding(), b.unit_length(), b.root_offset());
    if !is_alike || type_offsets[0] != type_offsets[1] || decoders[0].file_ids != decoders[1].file_ids {
        return None;
    }
    let bytes = [a.range_from(a.root_offset()..).ok()?.slice(), b.range_from(b.root_offset()..).ok()?.slice()];
    let parallel = Parallel::new(bytes, decoders[0].debug.image.endian)?;
    let texts = Some(texts).filter(|_| decoders.iter().all(|decoder| !decoder.entry.is_split()));
    let mut lockstep = Walk { program, decoders, parallel, texts, list_distance: None, claims: Vec::new() };
    let coverage = lockstep.walk();
    let claims = lockstep.claims;
    decoders.iter_mut().for_each(|decoder| {
        decoder.links.clear();
        decoder.pieces.clear();
    });
    (outcome.coverage, outcome.claims) = (coverage.filter(|_| !decoders[0].unfollowed)?, claims);
    let [first, second] = both(|side| decoders[side].entry);
    outcome.runs.push(Run {
        first: first.start(),
        last: first.end() - 1,
        distance: second.start().wrapping_sub(first.start()),
    });
    Some(())
}

impl<'a> Walk<'_, '_, 'a> {
    /// Gives the code that each unit covers, if they are equal.
    fn walk(&mut self) -> Option<[Vec<crate::debug::canonical::ranges::Piece>; 2]> {
        let header = self.decoders[0].unit.header;
        let abbreviations = both(|side| self.decoders[side].unit.abbreviations.clone());
        let mut plans: Vec<Option<(&Abbreviation, _)>> = Vec::new();
        let (mut open, mut scopes, mut coverage, mut at) = (Vec::new(), [Scope::default(); 2], None, 0);
        while at < self.parallel.len() {
            let mut rest = self.parallel.reader(at)?;
            let (start, code) = (at, usize::from(u16::try_from(leb(&mut rest)?).ok()?));
            at = self.parallel.len() - rest.len();
            if code == 0 {
                scopes = open.pop().unwrap_or_default();
                continue;
            }
            if plans.get(code).is_none_or(Option::is_none) {
                let abbreviation =
                    abbreviations[0].get(code as u64).filter(|&own| Some(own) == abbreviations[1].get(code as u64))?;
                (abbreviation.tag() != gimli::DW_TAG_imported_unit).then_some(())?;
                plans.resize(plans.len().max(code + 1), None);
                plans[code] = Some((abbreviation, plan(abbreviation, &header)));
            }
            let (abbreviation, fields) = plans[code].as_ref()?;
            if open.len() >= crate::util::limits::DIE_NESTING || open.is_empty() && start > 0 {
                return None;
            }
            let (outer, before) = (scopes, self.parallel);
            let planned = fields.as_ref().filter(|_| start > 0);
            if let Some(end) = planned.and_then(|fields| self.by_plan(abbreviation.tag(), fields, at, &mut scopes)) {
                at = end;
            } else {
                (scopes, self.parallel) = (outer, before);
                let end = self.by_decoding(abbreviation, start, at, &mut scopes)?;
                self.parallel.excuse(std::mem::replace(&mut at, end)..end)?;
                coverage.get_or_insert_with(|| both(|side| std::mem::take(&mut self.decoders[side].pieces)));
            }
            if abbreviation.has_children() { open.push(outer) } else { scopes = outer }
        }
        coverage.filter(|_| self.parallel.all_excused())
    }

    /// Gives the end of a DIE whose fields agree.
    #[inline]
    fn by_plan(&mut self, tag: gimli::DwTag, fields: &[Field], at: usize, scopes: &mut [Scope; 2]) -> Option<usize> {
        let encoding = self.decoders[0].unit.encoding();
        let (offset_size, address_size) = (encoding.format.word_size().into(), encoding.address_size.into());
        let (mut rest, mut begins, mut lists, mut views) = (self.parallel.reader(at)?, None, None, None);
        for &field in fields {
            let at = self.parallel.len() - rest.len();
            let mut words = |rest: &mut Reader, width| rest.skip(width).ok().and(self.parallel.words(at, width));
            match field {
                Field::Bytes(size) => rest.skip(size).ok()?,
                Field::Leb => rest.skip_leb128().ok()?,
                Field::InlineText => drop(rest.read_null_terminated_slice().ok()?),
                Field::Expression => {
                    let size = leb(&mut rest)? as usize;
                    let start = self.parallel.len() - rest.len();
                    self.same_expression(rest.split(size).ok()?.slice(), start, address_size)?;
                }
                Field::TextOffset => {
                    let offsets = words(&mut rest, offset_size)?;
                    self.same_text(offsets)?
                }
                Field::TextIndex(size) => {
                    let index = gimli::DebugStrOffsetsIndex(rest.read_uint(size).ok()? as usize);
                    let offset = |decoder: &Decoder| decoder.entry.dwarf.string_offset(&decoder.unit, index).ok();
                    self.same_text([offset(&self.decoders[0])?.0 as u64, offset(&self.decoders[1])?.0 as u64])?;
                }
                Field::ListOffset => {
                    let list = |offset| Value::LocationListsRef(gimli::LocationListsOffset(offset as usize));
                    lists = Some(words(&mut rest, offset_size)?.map(list));
                }
                Field::ListIndex => {
                    let index = gimli::DebugLocListsIndex(rest.read_uleb128().ok()? as usize);
                    lists = Some([Value::DebugLocListsIndex(index); 2]);
                }
                Field::Views => views = Some(words(&mut rest, offset_size)?),
                Field::Address(form, purpose) => {
                    let addresses = match form {
                        Address::InPlace => words(&mut rest, address_size)?,
                        Address::Index => {
                            let index = gimli::DebugAddrIndex(rest.read_uleb128().ok()? as usize);
                            [
                                self.decoders[0].indexed_address(index).ok()?,
                                self.decoders[1].indexed_address(index).ok()?,
                            ]
                        }
                    };
                    match purpose {
                        Purpose::Begin => begins = Some(addresses),
                        Purpose::Point => self.in_scope(addresses, 0, scopes)?,
                        Purpose::Return => {
                            self.in_scope(addresses.map(|address| address.wrapping_sub(1)), 0, scopes)?
                        }
                    }
                }
                Field::Length(size) => {
                    let (begins, length) = (begins?, rest.read_uint(size).ok().filter(|&length| length > 0)?);
                    if tag == gimli::DW_TAG_subprogram {
                        *scopes = [self.function_at(Side::A, begins[0])?, self.function_at(Side::B, begins[1])?];
                    }
                    self.in_scope(begins, length, scopes)?;
                }
            }
        }
        lists.map_or(Some(()), |lists| self.same_list(lists, views, scopes)).map(|()| self.parallel.len() - rest.len())
    }

    fn function_at(&self, side: Side, address: u64) -> Option<Scope> {
        let places = self.decoders[side].debug.places;
        let index = places.index_at(address).filter(|&index| places.spans[index].fate == Fate::Same)?;
        Some(Scope { life: Life::Live, spans: [Some(index as u32), None], ..Scope::default() })
    }

    /// The hot part of the function that a scope is in. The walk enters none whose instructions moved.
    #[inline]
    fn span(&self, side: Side, scopes: &[Scope; 2]) -> Option<Span> {
        Some(self.decoders[side].debug.places.spans[scopes[side].spans[0]? as usize])
    }

    /// Whether so many bytes from each address are the same part of the enclosing function.
    #[inline]
    fn in_scope(&self, addresses: [u64; 2], length: u64, scopes: &[Scope; 2]) -> Option<()> {
        let place = |side: Side| {
            let span = self.span(side, scopes)?;
            let offset = addresses[side].checked_sub(span.start)?;
            (length <= span.end.checked_sub(addresses[side])?).then_some((span.canonical, offset))
        };
        (place(Side::A)? == place(Side::B)?).then_some(())
    }

    /// Takes a plain expression, or an address and then a plain one. `at` is where it starts.
    #[inline]
    fn same_expression(&mut self, expression: &[u8], at: usize, address_size: usize) -> Option<()> {
        let Some(rest) = expression.strip_prefix(&[gimli::DW_OP_addr.0]) else {
            return is_plain(expression).then_some(());
        };
        is_plain(rest.get(address_size..)?).then_some(())?;
        let addresses = self.parallel.words(at + 1, address_size)?;
        let is_live = Side::both().all(|side| !self.decoders[side].is_tombstone(addresses[side]));
        (is_live && crate::debug::canonical::same_address(self.program, addresses, rest.len() == address_size))
            .then_some(())
    }

    #[inline]
    fn same_text(&self, offsets: [u64; 2]) -> Option<()> {
        let text =
            |side: Side| self.decoders[side].entry.dwarf.string(gimli::DebugStrOffset(offsets[side] as usize)).ok();
        let compare = || text(Side::A).is_some_and(|first| Some(first) == text(Side::B));
        if let Some(texts) = self.texts { texts.are_equal(offsets, compare) } else { compare() }.then_some(())
    }

    fn same_distance(&mut self, offsets: [u64; 2]) -> Option<()> {
        let distance = offsets[1].wrapping_sub(offsets[0]);
        (*self.list_distance.get_or_insert(distance) == distance).then_some(())
    }

    /// Whether two lists have the same plain entries at the same offsets of their function.
    fn same_list(&mut self, lists: [Value<Reader<'a>>; 2], views: Option<[u64; 2]>, scopes: &[Scope; 2]) -> Option<()> {
        let mut entries = [SmallVec::<[(u64, u64, &[u8]); 16]>::new(), SmallVec::new()];
        let (mut offsets, mut view_bytes) = ([0; 2], [&[][..]; 2]);
        for side in SIDES {
            let (span, decoder) = (self.span(side, scopes)?, &mut self.decoders[side]);
            let offset = decoder.entry.dwarf.attr_locations_offset(&decoder.unit, lists[side]).ok()??;
            let push = |_: &mut Decoder, range: Option<(u64, u64)>, expression: Reader<'a>| {
                let (begin, end) = range
                    .filter(|&(begin, end)| span.start <= begin && begin <= end && end <= span.end)
                    .ok_or(gimli::Error::UnsupportedOffset)?;
                entries[side].push((span.locate(begin), span.locate(end), expression.slice()));
                Ok(())
            };
            decoder.raw_locations(offset, push).ok()?;
            if let Some(views) = views {
                let whole = decoder.views(views[side] as usize).ok()?;
                let mut rest = whole;
                (0..2 * entries[side].len()).try_for_each(|_| rest.skip_leb128()).ok()?;
                view_bytes[side] = &whole.slice()[..whole.len() - rest.len()];
            }
            offsets[side] = offset.0 as u64;
        }
        (entries[0] == entries[1]
            && view_bytes[0] == view_bytes[1]
            && entries[0].iter().all(|entry| is_plain(entry.2)))
        .then_some(())?;
        self.same_distance(offsets)
    }

    /// Gives the end of a DIE whose canonical values agree.
    fn by_decoding(
        &mut self,
        abbreviation: &Abbreviation,
        start: usize,
        at: usize,
        scopes: &mut [Scope; 2],
    ) -> Option<usize> {
        let root = self.decoders[0].unit.header.root_offset().0;
        let mut decode = |side: Side| {
            let decoder = &mut self.decoders[side];
            let (header, abbreviations, first) =
                (decoder.unit.header, decoder.unit.abbreviations.clone(), decoder.entry.start());
            let mut entries = header
                .entries_raw(&abbreviations, Some(gimli::UnitOffset(root + at)).filter(|_| at < self.parallel.len()))
                .ok()?;
            let mut items = SmallVec::<[Item; 12]>::new();
            decoder.links.clear();
            let attributes =
                abbreviation.attributes().iter().map(|&specification| entries.read_attribute_inline(specification));
            let extras =
                decoder.decode(abbreviation.tag(), attributes, &mut scopes[side], |item| items.push(item)).ok()?;
            let keeps_places = scopes[side]
                .spans
                .iter()
                .flatten()
                .all(|&span| decoder.debug.places.spans[span as usize].fate != Fate::Rewritten);
            let end = (entries.next_offset().0 - root, extras.sibling.map(|sibling| sibling.wrapping_sub(first)));
            (keeps_places && end.0 >= at).then_some(((items, end, scopes[side].life), extras.list_offset))
        };
        let ((a, one), (b, other)) = (decode(Side::A)?, decode(Side::B)?);
        (a == b && self.decoders[0].links.len() == self.decoders[1].links.len()).then_some(())?;
        one.zip(other).map_or(Some(()), |offsets| self.same_distance(offsets.into()))?;
        let [first, second] = both(|side| self.decoders[side].entry);
        for (one, other) in self.decoders[0].links.iter().zip(&self.decoders[1].links) {
            match (one.kind, other.kind) {
                (LinkKind::Die, LinkKind::Die) if (first.start()..first.end()).contains(&one.target) => {
                    (one.target - first.start() == other.target.wrapping_sub(second.start())).then_some(())?
                }
                (LinkKind::Die, LinkKind::Die) => {
                    self.claims.push(([one.target, other.target], first.start() + (root + start) as u64))
                }
                (LinkKind::Address, LinkKind::Address) => {
                    crate::debug::canonical::same_address(self.program, [one.target, other.target], one.is_home)
                        .then_some(())?
                }
                _ => return None,
            }
        }
        Some(a.1.0)
    }
}

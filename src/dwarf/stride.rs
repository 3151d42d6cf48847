//! The cheapest proof: two units that are the same bytes, but for the fields that a linker fills in.
//!
//! Both units are walked in step, with no tree. Each abbreviation becomes a plan that skips what can be
//! compared as bytes, and stops at strings and location lists. Any other DIE is decoded in full. The
//! walk proves equality or gives up: it never reports.

use super::attributes::{Decoder, Item, Life, LinkKind, Scope};
use super::outcome::{Outcome, Run};
use crate::image::{Reader, read_word};
use crate::program::{Fate, Program};
use crate::sequence::both;
use gimli::{Abbreviation, AttributeValue as Value, Reader as _};
use smallvec::SmallVec;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Bytes(usize),
    Leb,
    InlineText,
    TextOffset,
    TextIndex(usize),
    Expression,
    ListOffset,
    ListIndex,
    Views,
}

/// The fields of an abbreviation, or `None` if its DIEs need decoding.
type Plan = Option<Vec<Field>>;

fn plan(abbreviation: &Abbreviation, header: &gimli::UnitHeader<Reader>) -> Plan {
    let mut fields = Vec::new();
    for specification in abbreviation.attributes() {
        let field = match (specification.form(), specification.name()) {
            (_, gimli::DW_AT_low_pc | gimli::DW_AT_high_pc | gimli::DW_AT_ranges) => return None,
            // These forms were offsets before DWARF 4, and readers still take them so for a location.
            (gimli::DW_FORM_data4 | gimli::DW_FORM_data8, name)
                if header.version() < 4 || matches!(name, gimli::DW_AT_location | gimli::DW_AT_frame_base) =>
            {
                return None;
            }
            (gimli::DW_FORM_sec_offset, gimli::DW_AT_location) => Field::ListOffset,
            (gimli::DW_FORM_loclistx, gimli::DW_AT_location) => Field::ListIndex,
            (gimli::DW_FORM_sec_offset, gimli::DW_AT_GNU_locviews) => Field::Views,
            (_, gimli::DW_AT_GNU_locviews) => return None,
            (gimli::DW_FORM_udata | gimli::DW_FORM_sdata | gimli::DW_FORM_ref_udata, _) => Field::Leb,
            (gimli::DW_FORM_string, _) => Field::InlineText,
            (gimli::DW_FORM_strp, _) => Field::TextOffset,
            (gimli::DW_FORM_strx1 | gimli::DW_FORM_strx2 | gimli::DW_FORM_strx3 | gimli::DW_FORM_strx4, _) => {
                Field::TextIndex(specification.size(header)?)
            }
            (gimli::DW_FORM_exprloc, _) => Field::Expression,
            (
                gimli::DW_FORM_data1
                | gimli::DW_FORM_data2
                | gimli::DW_FORM_data4
                | gimli::DW_FORM_data8
                | gimli::DW_FORM_data16,
                _,
            )
            | (gimli::DW_FORM_ref1 | gimli::DW_FORM_ref2 | gimli::DW_FORM_ref4 | gimli::DW_FORM_ref8, _)
            | (gimli::DW_FORM_flag | gimli::DW_FORM_flag_present | gimli::DW_FORM_implicit_const, _) => {
                Field::Bytes(specification.size(header)?)
            }
            _ => return None,
        };
        match (fields.last_mut(), field) {
            (Some(Field::Bytes(earlier)), Field::Bytes(more)) => *earlier += more,
            _ => fields.push(field),
        }
    }
    Some(fields)
}

/// Whether no byte of an expression could be an operation that holds an address, or an offset beyond the unit.
fn is_plain(expression: &[u8]) -> bool {
    !expression.iter().any(|byte| matches!(byte, 0x03 | 0x9a | 0x9b | 0xa0..=0xa2 | 0xe0 | 0xf2 | 0xfb..=0xfd))
}

/// Pairs of offsets in `.debug_str` whose strings were seen to be equal. Units share most of their names.
pub struct EqualTexts {
    same_sections: bool,
    pairs: Vec<AtomicU64>,
}

impl EqualTexts {
    pub fn new([a, b]: [&[u8]; 2]) -> Self {
        let slots = (a.len() / 16).clamp(1, 1 << 18).next_power_of_two();
        EqualTexts { same_sections: a == b, pairs: (0..slots).map(|_| AtomicU64::new(u64::MAX)).collect() }
    }
}

struct Stride<'s, 'd, 'a> {
    program: &'s Program<'a>,
    decoders: &'s mut [Decoder<'d, 'a>; 2],
    bytes: [&'a [u8]; 2],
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
    let texts = Some(texts).filter(|_| decoders.iter().all(|decoder| !decoder.entry.is_split()));
    let mut stride = Stride { program, decoders, bytes, texts, list_distance: None, claims: Vec::new() };
    let coverage = stride.walk();
    let claims = stride.claims;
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

impl<'a> Stride<'_, '_, 'a> {
    /// Gives the code that each unit covers, if they are equal.
    fn walk(&mut self) -> Option<[Vec<super::lists::Piece>; 2]> {
        let (header, endian) = (self.decoders[0].unit.header, self.decoders[0].debug.image.endian);
        let abbreviations = both(|side| self.decoders[side].unit.abbreviations.clone());
        let mut plans: Vec<Option<(&Abbreviation, Plan)>> = Vec::new();
        let (mut open, mut scopes, mut coverage) = (Vec::new(), [Scope::default(); 2], None);
        // Bytes from `checked` to `at` are compared in one go, when the next field that may differ comes up.
        let (mut at, mut checked) = (0, 0);
        while at < self.bytes[0].len() {
            let mut rest = Reader::new(&self.bytes[0][at..], endian);
            let (start, code) = (at, usize::try_from(rest.read_uleb128().ok()?).ok().filter(|&code| code < 1 << 16)?);
            at = self.bytes[0].len() - rest.len();
            if code == 0 {
                scopes = open.pop().unwrap_or_default();
                continue;
            }
            plans.resize(plans.len().max(code + 1), None);
            if plans[code].is_none() {
                let abbreviation =
                    abbreviations[0].get(code as u64).filter(|&own| Some(own) == abbreviations[1].get(code as u64))?;
                plans[code] = Some((abbreviation, plan(abbreviation, &header)));
            }
            let (abbreviation, fields) = plans[code].as_ref()?;
            if abbreviation.tag() == gimli::DW_TAG_imported_unit
                || open.len() >= crate::limits::DIE_NESTING
                || open.is_empty() && start > 0
            {
                return None;
            }
            let (outer, mut ahead) = (scopes, checked);
            if let Some(end) =
                fields.as_ref().filter(|_| start > 0).and_then(|fields| self.by_plan(fields, at, &mut ahead, &scopes))
            {
                (at, checked) = (end, ahead);
            } else {
                (self.bytes[0][checked..at] == self.bytes[1][checked..at]).then_some(())?;
                at = self.by_decoding(abbreviation, start, at, &mut scopes)?;
                checked = at;
                coverage.get_or_insert_with(|| both(|side| std::mem::take(&mut self.decoders[side].pieces)));
            }
            if abbreviation.has_children() { open.push(outer) } else { scopes = outer }
        }
        coverage.filter(|_| self.bytes[0][checked..] == self.bytes[1][checked..])
    }

    /// Gives the end of a DIE whose fields agree.
    #[inline]
    fn by_plan(&mut self, fields: &[Field], mut at: usize, checked: &mut usize, scopes: &[Scope; 2]) -> Option<usize> {
        let (bytes, endian) = (self.bytes, self.decoders[0].debug.image.endian);
        let width = usize::from(self.decoders[0].unit.header.format().word_size());
        let (mut lists, mut views) = (None, None);
        for &field in fields {
            let mut rest = Reader::new(bytes[0].get(at..)?, endian);
            match field {
                Field::Bytes(size) => rest.skip(size).ok()?,
                Field::Leb => rest.skip_leb128().ok()?,
                Field::InlineText => drop(rest.read_null_terminated_slice().ok()?),
                Field::Expression => {
                    let size = rest.read_uleb128().ok()?;
                    is_plain(&rest.split(size as usize).ok()?).then_some(())?;
                }
                Field::TextIndex(size) => {
                    let index = gimli::DebugStrOffsetsIndex(rest.read_uint(size).ok()? as usize);
                    let [a, b] = self
                        .decoders
                        .each_ref()
                        .map(|decoder| decoder.entry.dwarf.string_offset(&decoder.unit, index).ok());
                    self.same_text([a?.0 as u64, b?.0 as u64])?;
                }
                Field::ListIndex => {
                    lists = Some(
                        [Value::DebugLocListsIndex(gimli::DebugLocListsIndex(rest.read_uleb128().ok()? as usize)); 2],
                    )
                }
                Field::TextOffset | Field::ListOffset | Field::Views => {
                    rest.skip(width).ok()?;
                    let offsets =
                        [read_word(endian, &bytes[0][at..at + width]), read_word(endian, &bytes[1][at..at + width])];
                    if offsets[0] != offsets[1] {
                        (bytes[0][*checked..at] == bytes[1][*checked..at]).then_some(())?;
                        *checked = at + width;
                    }
                    match field {
                        Field::TextOffset => self.same_text(offsets)?,
                        Field::ListOffset => {
                            lists = Some(
                                offsets
                                    .map(|offset| Value::LocationListsRef(gimli::LocationListsOffset(offset as usize))),
                            )
                        }
                        _ => views = Some(offsets),
                    }
                }
            }
            at = bytes[0].len() - rest.len();
        }
        lists.map_or(Some(()), |lists| self.same_list(lists, views, scopes)).map(|()| at)
    }

    #[inline]
    fn same_text(&self, offsets @ [a, b]: [u64; 2]) -> Option<()> {
        if a == b && self.texts.is_some_and(|texts| texts.same_sections) {
            return Some(());
        }
        let slot = self
            .texts
            .filter(|_| a.max(b) < u32::MAX.into())
            .map(|texts| &texts.pairs[(a as usize >> 3) & (texts.pairs.len() - 1)]);
        if slot.is_none_or(|slot| slot.load(Relaxed) != a << 32 | b) {
            let text = |side: usize| {
                self.decoders[side].entry.dwarf.string(gimli::DebugStrOffset(offsets[side] as usize)).ok()
            };
            (text(0)? == text(1)?).then_some(())?;
            slot.inspect(|slot| slot.store(a << 32 | b, Relaxed));
        }
        Some(())
    }

    fn same_distance(&mut self, offsets: [u64; 2]) -> Option<()> {
        let distance = offsets[1].wrapping_sub(offsets[0]);
        (*self.list_distance.get_or_insert(distance) == distance).then_some(())
    }

    /// Whether two lists have the same plain entries at the same offsets of their function.
    fn same_list(&mut self, lists: [Value<Reader<'a>>; 2], views: Option<[u64; 2]>, scopes: &[Scope; 2]) -> Option<()> {
        let mut entries = [SmallVec::<[(u64, u64, &[u8]); 16]>::new(), SmallVec::new()];
        let (mut offsets, mut view_bytes) = ([0; 2], [&[][..]; 2]);
        for (side, decoder) in self.decoders.iter_mut().enumerate() {
            let span = decoder.debug.places.0[scopes[side].spans[0]? as usize];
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
        let mut decode = |side: usize| {
            let decoder = &mut self.decoders[side];
            let (header, abbreviations, first) =
                (decoder.unit.header, decoder.unit.abbreviations.clone(), decoder.entry.start());
            let mut entries = header
                .entries_raw(&abbreviations, Some(gimli::UnitOffset(root + at)).filter(|_| at < self.bytes[0].len()))
                .ok()?;
            let mut items = SmallVec::<[Item; 12]>::new();
            decoder.links.clear();
            let attributes =
                abbreviation.attributes().iter().map(|&specification| entries.read_attribute_inline(specification));
            let extras =
                decoder.decode(abbreviation.tag(), attributes, &mut scopes[side], |item| items.push(item)).ok()?;
            let is_unchanged = scopes[side]
                .spans
                .iter()
                .flatten()
                .all(|&span| decoder.debug.places.0[span as usize].fate == Fate::Same);
            let end = (entries.next_offset().0 - root, extras.sibling.map(|sibling| sibling.wrapping_sub(first)));
            (is_unchanged && scopes[side].life != Life::Reported && end.0 >= at)
                .then_some(((items, end, scopes[side].life), extras.list_offset))
        };
        let ((a, one), (b, other)) = (decode(0)?, decode(1)?);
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
                    super::same_address(self.program, [one.target, other.target]).then_some(())?
                }
                _ => return None,
            }
        }
        Some(a.1.0)
    }
}

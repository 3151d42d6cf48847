//! `.pdata`: for each function, its extent and its unwind codes.

use super::microsoft;
use super::offsets::Offsets;
use crate::arch::Arch;
use crate::image::unwind_index::Row;
use crate::image::{Fact, Image, Role};
use crate::model::{Kind, Part};
use crate::util::Trouble;
use object::pe;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

/// Reads a table, given the place that each field leads to.
fn rows(image: &Image, table: Range<u64>, place: impl Fn(u64) -> Option<u64>) -> Result<Vec<Row>, Trouble> {
    let row = |at: u64| {
        let row = Row { start: place(at)?, ..Row::default() };
        Some(match (image.arch, image.word(at + 4, 4)? as u32) {
            (Arch::X86_64, _) => {
                Row { length: Some(place(at + 4)?.wrapping_sub(row.start) as u32), table: Some(place(at + 8)?), ..row }
            }
            // AArch64 packs a simple function's length and codes into the entry.
            (_, rule) if rule & 3 != 0 => Row { rule, ..row },
            _ => Row { table: Some(place(at + 4)?), ..row },
        })
    };
    let stride = if image.arch == Arch::X86_64 { 12 } else { 8 };
    table.step_by(stride).map(row).collect::<Option<_>>().ok_or_else(|| "an entry is incomplete".into())
}

pub(super) fn of_object(image: &mut Image) -> Result<(), Trouble> {
    let from_image =
        if image.arch == Arch::X86_64 { pe::IMAGE_REL_AMD64_ADDR32NB } else { pe::IMAGE_REL_ARM64_ADDR32NB };
    image.check_relocation_types(".pdata", super::relocations::KINDS | u32::from(from_image.0));
    let mut all = Vec::new();
    for section in
        image.sections.iter().filter(|section| section.role == Role::Table && section.name.starts_with(b".pdata"))
    {
        all.extend(rows(image, section.address..section.end(), |at| Some(image.definition(image.relocated(at)?)))?);
    }
    Ok(image.unwind_exactly(&all)?)
}

pub(super) fn of_image(offsets: &mut Offsets, table: Range<u64>) -> Result<(), Trouble> {
    let (image, base) = (&mut *offsets.image, offsets.base);
    let mut rows = rows(image, table, |at| Some(base + image.word(at, 4)?))?;
    if !rows.is_sorted_by_key(|row| row.start) {
        image.damaged(Part::Program, ".pdata", "it is out of order");
    }
    // An empty function shares its start with the next, and a search may meet either entry first.
    for tied in rows.chunk_by_mut(|a, b| a.start == b.start).filter(|tied| tied.len() > 1) {
        let lengths: Vec<_> = tied.iter().filter_map(|row| Some(row.length?.to_string())).collect();
        let value = format!("for {} bytes, at", lengths.join(" and "));
        let fact = Fact::semantic(Kind::Unwind, "the order of entries in .pdata that have one start", value);
        image.facts.push(fact.at([tied[0].start]));
        tied.sort_by_key(|row| row.length);
    }
    let length = |row: &Row| match (row.length, row.table) {
        (Some(length), _) => Some(length.into()),
        (None, Some(codes)) => Some(4 * (image.word(codes, 4)? & 0x3_ffff)),
        (None, None) => Some(u64::from(row.rule & 0x1ffc)),
    };
    let functions: Vec<_> = rows.iter().filter_map(|row| Some(row.start..row.start + length(row)?)).collect();
    image.functions.extend(functions);
    let tables: BTreeMap<_, _> = rows.iter().filter_map(|row| Some((row.table?, row))).collect();
    // A handler's data holds offsets from the image's base, in a form that only the handler knows.
    let declare = if offsets.image.arch == Arch::X86_64 { x86_codes } else { aarch64_codes };
    if tables.into_iter().filter(|&(codes, row)| declare(offsets, codes, row).is_none()).count() > 0 {
        offsets.image.freeze();
    }
    Ok(offsets.image.unwind_exactly(&rows)?)
}

/// Declares unwind codes with the offsets that follow them. Gives nothing for a handler of an unfamiliar kind.
fn x86_codes(offsets: &mut Offsets, codes: u64, row: &Row) -> Option<()> {
    const HAS_HANDLER: u8 = 0x18;
    const IS_CHAINED: u8 = 0x20;
    let &[flags, _, count, _] = offsets.image.bytes(codes..codes + 4) else { return None };
    let size = 4 + 2 * u64::from(count).next_multiple_of(2);
    match flags & 0xf8 {
        0 => offsets.record(codes, size, &[]),
        IS_CHAINED => offsets.record(codes, size + 12, &[size, size + 4, size + 8]),
        other if other & !HAS_HANDLER != 0 => None,
        _ => with_handler(offsets, codes, size, row.start..=row.start + u64::from(row.length?)),
    }
}

fn aarch64_codes(offsets: &mut Offsets, codes: u64, row: &Row) -> Option<()> {
    let header = offsets.number(codes)?;
    let (has_handler, has_one_epilogue) = (header >> 20 & 1 == 1, header >> 21 & 1 == 1);
    let (headers, epilogues, words) = match (header >> 22 & 31, header >> 27) {
        (0, 0) => offsets.number(codes + 4).map(|more| (2, more & 0xffff, more >> 16 & 0xff))?,
        (epilogues, words) => (1, epilogues, words),
    };
    let size = 4 * (headers + if has_one_epilogue { 0 } else { epilogues } + words);
    match has_handler {
        true => with_handler(offsets, codes, size, row.start..=row.start + 4 * (header & 0x3_ffff)),
        false => offsets.record(codes, size, &[]),
    }
}

/// Declares codes of some size, the offset of the handler after them, and the handler's data.
fn with_handler(offsets: &mut Offsets, codes: u64, size: u64, function: RangeInclusive<u64>) -> Option<()> {
    let start = codes + size + 4;
    // MinGW's C++ and Rust have the table of the Itanium ABI.
    if matches!(offsets.image.bytes(start..start + 2), [0xff, 0xff | 0x9b | 0]) {
        let end = offsets.image.exception_table(start, u64::MAX)?;
        return offsets.record(codes, end - codes, &[size]);
    }
    if offsets.target(start).and_then(|table| microsoft::function_table(offsets, table)).is_some() {
        return offsets.record(codes, size + 8, &[size, size + 4]);
    }
    // C's `__try` has a list of ranges of the function, each with a filter and a target, or with 1 and 0 for none.
    let is_inside = |at: u64| offsets.target(at).is_some_and(|it| function.contains(&it));
    let scopes = (0..offsets.number(start).unwrap_or(0)).map(|index| start + 4 + 16 * index);
    if scopes.clone().next().is_some() && scopes.clone().all(|scope| is_inside(scope) && is_inside(scope + 4)) {
        let end = scopes.clone().next_back()? + 16;
        let fields = (start + 4..end).step_by(4).filter(|&at| offsets.number(at) > Some(1)).map(|at| at - codes);
        return offsets.record(codes, end - codes, &fields.chain([size]).collect::<Vec<_>>());
    }
    crate::image::go::is_present(offsets.image).then(|| offsets.record(codes, size + 4, &[size]))?
}

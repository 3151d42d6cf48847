//! `.pdata`: for each function, its extent and its unwind codes.

use crate::arch::{Arch, Reference, Usage, kind};

use crate::image::unwind_index::Row;
use crate::image::{Fact, Image, Role};
use crate::model::{Kind, Part};
use crate::util::Trouble;
use object::pe;
use std::collections::BTreeMap;
use std::ops::Range;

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

pub(super) fn of_image(image: &mut Image, table: Range<u64>, base: u64) -> Result<(), Trouble> {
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
    image.functions.extend(rows.iter().filter_map(|row| Some(row.start..row.start + u64::from(row.length?))));
    let tables: BTreeMap<_, _> = rows.iter().filter_map(|row| Some((row.table?, row))).collect();
    for (codes, row) in tables {
        let is_read = match image.arch {
            Arch::X86_64 => unwind_codes(image, codes, row, base).is_some(),
            _ => image.word(codes, 4).is_some_and(|word| word & 1 << 20 == 0),
        };
        // A handler's data holds offsets from the image's base, in a form that only the handler knows.
        if !is_read {
            image.freeze();
        }
    }
    Ok(image.unwind_exactly(&rows)?)
}

/// Declares x86-64's unwind codes with the offsets that follow them. Gives nothing for a handler of an unfamiliar kind.
fn unwind_codes(image: &mut Image, codes: u64, row: &Row, base: u64) -> Option<()> {
    const HAS_HANDLER: u8 = 0x18;
    const IS_CHAINED: u8 = 0x20;
    let &[flags, _, count, _] = image.bytes(codes..codes + 4) else { return None };
    let after = codes + 4 + 2 * u64::from(count).next_multiple_of(2);
    let (offsets, end) = match flags & 0xf8 {
        0 => (Vec::new(), after),
        IS_CHAINED => (vec![after, after + 4, after + 8], after + 12),
        other if other & !HAS_HANDLER != 0 => return None,
        _ => {
            let (offsets, end) = handler_data(image, after + 4, row, base)?;
            ([after].into_iter().chain(offsets).collect(), end)
        }
    };
    for at in offsets {
        let target = base + image.word(at, 4)?;
        image.relocations.push(Reference::field(at, 4, target, kind::OFFSET, Usage::Address));
    }
    image.literals.push(codes..end);
    Some(())
}

/// The fields of a handler's data that are offsets, and its end.
fn handler_data(image: &mut Image, start: u64, row: &Row, base: u64) -> Option<(Vec<u64>, u64)> {
    // MinGW's C++ and Rust have the table of the Itanium ABI.
    if matches!(image.bytes(start..start + 2), [0xff, 0xff | 0x9b | 0]) {
        return Some((Vec::new(), image.exception_table(start, u64::MAX)?));
    }
    // C's `__try` has a list of ranges of the function, each with a filter and a target, or with 1 and 0 for none.
    let function = row.start..=row.start + u64::from(row.length?);
    let is_inside = |at: u64| image.word(at, 4).is_some_and(|offset| function.contains(&(base + offset)));
    let scopes = (0..image.word(start, 4).unwrap_or(0)).map(|index| start + 4 + 16 * index);
    if scopes.clone().next().is_some() && scopes.clone().all(|scope| is_inside(scope) && is_inside(scope + 4)) {
        let end = scopes.clone().next_back()? + 16;
        return Some(((start + 4..end).step_by(4).filter(|&at| image.word(at, 4) > Some(1)).collect(), end));
    }
    crate::image::go::is_present(image).then_some((Vec::new(), start))
}

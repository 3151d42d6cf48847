//! `.pdata`: for each function, its extent and its unwind codes.

use crate::arch::Arch;
use crate::image::unwind_index::Row;
use crate::image::{Image, Role};
use crate::util::Trouble;
use object::pe;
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
    let rows = rows(image, table, |at| Some(base + image.word(at, 4)?))?;
    if !rows.is_sorted_by_key(|row| row.start) {
        return Err("it is out of order".into());
    }
    // A handler's data holds offsets from the image's base, in a form that only the handler knows.
    let handler_bits = if image.arch == Arch::X86_64 { 0xf8 } else { 1 << 20 };
    if rows
        .iter()
        .filter_map(|row| row.table)
        .any(|codes| image.word(codes, 4).is_none_or(|word| word & handler_bits != 0))
    {
        image.freeze();
    }
    Ok(image.unwind_exactly(&rows)?)
}

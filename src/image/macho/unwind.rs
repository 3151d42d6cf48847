//! Compact unwind: an object's `__compact_unwind`, and the `__unwind_info` that a linker makes of it.

use super::Loader;
use crate::arch::Arch;
use crate::image::unwind_index::Row;
use crate::image::{Image, Role, Section};
use crate::util::Trouble;
use gimli::UnwindSection;

const PERSONALITY_BITS: u32 = 0x3000_0000;
const MODE_BITS: u32 = 0x0f00_0000;
const ENTRY_OFFSET_BITS: u32 = 0x00ff_ffff;

impl Loader<'_> {
    pub(super) fn compact_unwind(&mut self) -> Result<(), Trouble> {
        let image = &mut self.image;
        let name = if image.is_linked() { "__TEXT,__unwind_info" } else { "__LD,__compact_unwind" };
        image.check_relocation_types(name, super::relocations::POINTER);
        let Some(section) = image.section_named(name).filter(|section| !section.data.is_empty()) else { return Ok(()) };
        if image.is_linked() {
            let rows = linked_rows(image, section, self.base).ok_or("it is cut short, or in an unknown form")?;
            if !rows.is_sorted_by_key(|row| row.start) {
                return Err("it is out of order".into());
            }
            image.unwind_by_search(&rows, &[]);
            return Ok(());
        }
        let row = |at: u64| {
            let pointer = |at| image.relocated(at).or(image.word(at, 8).filter(|&word| word != 0));
            Some(Row {
                start: image.definition(image.relocated(at)?),
                length: Some(image.word(at + 8, 4)? as u32),
                rule: image.word(at + 12, 4)? as u32,
                personality: pointer(at + 16),
                table: pointer(at + 24),
            })
        };
        let rows: Option<Vec<_>> = (section.address..section.end()).step_by(32).map(row).collect();
        Ok(image.unwind_exactly(&rows.ok_or("an entry names no function")?)?)
    }
}

fn linked_rows(image: &Image, section: &Section, base: u64) -> Option<Vec<Row>> {
    let read = |offset: u64, width: u8| image.word(section.address + offset, width).filter(|_| offset < section.size);
    let word = |offset: u64| read(offset, 4);
    let [version, common, common_count, personalities, _, index, index_count] = [0, 4, 8, 12, 16, 20, 24].map(word);
    let (common, common_count, personalities, index) = (common?, common_count?, personalities?, index?);
    version.filter(|&version| version == 1)?;
    let (mut rows, last) = (Vec::new(), index + 12 * index_count?.checked_sub(1)?);
    for entry in (index..last).step_by(12) {
        let (first, page) = (word(entry)?, word(entry + 4)?);
        let mut tables = foldhash::HashMap::default();
        for at in (word(entry + 8)?..word(entry + 20)?).step_by(8) {
            tables.insert(word(at)?, base.wrapping_add(word(at + 4)?));
        }
        let entries = page + read(page + 4, 2)?;
        for at in 0..read(page + 6, 2)? {
            let (offset, rule) = match word(page)? {
                2 => (word(entries + 8 * at)?, word(entries + 8 * at + 4)?),
                3 => {
                    let packed = word(entries + 4 * at)?;
                    let list = match (packed >> 24).checked_sub(common_count) {
                        None => common + 4 * (packed >> 24),
                        Some(own) => page + read(page + 8, 2)? + 4 * own,
                    };
                    (first + (packed & 0x00ff_ffff), word(list)?)
                }
                _ => return None,
            };
            let personality = match rule >> 28 & 3 {
                0 => None,
                number => Some(base.wrapping_add(word(personalities + 4 * (number - 1))?)),
            };
            let start = base.wrapping_add(offset);
            let rule = without_entry_offset(image, start, rule as u32 & !PERSONALITY_BITS);
            rows.push(Row { start, length: None, rule, personality, table: tables.get(&offset).copied() });
        }
        (rows.len() as u64 <= section.size).then_some(())?;
    }
    // Past the last entry's address, a search finds nothing.
    let end = crate::arch::past_tables(image.space(), base.wrapping_add(word(last)?));
    let rest = image.section_at(end).filter(|it| it.role == Role::Code).map_or(end..end, |it| end..it.end());
    let is_padding = crate::arch::leading_padding(&image.code(rest.clone())) == rest.end - end;
    rows.push(Row { start: if is_padding { rest.end } else { end }, ..Row::default() });
    Some(rows)
}

/// A rule that defers to `__eh_frame` says where the entry is, which is no news if it is the function's own.
fn without_entry_offset(image: &Image, start: u64, rule: u32) -> u32 {
    let defers = rule & MODE_BITS == if image.arch == Arch::X86_64 { 0x0400_0000 } else { 0x0300_0000 };
    let offset = ((rule & ENTRY_OFFSET_BITS) as usize).into();
    let entry = || image.eh_frame().fde_from_offset(&image.frame_bases(), offset, gimli::EhFrame::cie_from_offset).ok();
    if defers && entry().is_some_and(|entry| entry.initial_address() == start) {
        rule & !ENTRY_OFFSET_BITS
    } else {
        rule
    }
}

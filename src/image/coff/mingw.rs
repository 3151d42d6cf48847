//! What MinGW's linker adds to an image for its runtime, and no header describes.

use crate::arch::{Reference, Usage, kind};
use crate::image::{Home, Image, Role, SymbolKind};
use std::ops::Range;

/// The three words that begin a list of pseudo-relocations, and those of each entry.
const ENTRY: u64 = 12;

pub(super) fn read(image: &mut Image, base: u64, import_slots: Range<u64>) {
    image.relocations.sort_by_key(|relocation| relocation.at);
    if let Some(lists) = constructor_lists(image) {
        // Their labels lie in `.text`, and begin no functions.
        for label in image.symbols.iter_mut().filter(|it| it.home == Home::Section && lists.contains(&it.address)) {
            (label.kind, label.size) = (SymbolKind::Internal, 0);
        }
        image.literals.push(lists);
    }
    // The library has such pointers for the functions that it does not import.
    for pointer in image.symbols.iter_mut().filter(|it| it.name.starts_with(b"__imp_")) {
        pointer.size = pointer.size.min(image.pointer_size.into());
    }
    let begins_list = |run: &[[u8; 4]]| {
        let [a, b, version, slot, user, bits] = std::array::from_fn(|at| u32::from_le_bytes(run[at]));
        [a, b, version] == [0, 0, 1] && slot.min(user) >= 0x1000 && matches!(bits, 8 | 16 | 32 | 64)
    };
    let starts = image.sections.iter().flat_map(|section| {
        let runs = section.data.as_chunks().0.windows(6).zip((section.address..).step_by(4));
        runs.filter(|(run, _)| begins_list(run)).map(|(_, start)| start)
    });
    match starts.take(2).collect::<Vec<_>>()[..] {
        [] => {}
        [start] if pseudo_relocations(image, start, base, import_slots).is_some() => {}
        _ => image.freeze(),
    }
}

/// GNU ld ends `.text` with the constructors and then the destructors, each between -1 and 0.
fn constructor_lists(image: &Image) -> Option<Range<u64>> {
    let (text, width) = (image.section_named(".text")?, u64::from(image.pointer_size));
    let word = |at: u64| image.word(at, image.pointer_size);
    let mut start = text.end();
    for _ in 0..2 {
        start = start.checked_sub(2 * width).filter(|&last| word(last + width) == Some(0))?;
        while start > text.address && !image.relocations_in(start..start + 1).is_empty() {
            start -= width;
        }
        word(start).filter(|&first| first == u64::MAX >> (64 - 8 * width))?;
    }
    Some(start..text.end())
}

/// At the start, the runtime adds to each listed field what an import's slot holds, less the slot's address.
fn pseudo_relocations(image: &mut Image, start: u64, base: u64, import_slots: Range<u64>) -> Option<()> {
    let entry = |at: u64| {
        let [slot, user, bits] = [image.word(at, 4)?, image.word(at + 4, 4)?, image.word(at + 8, 4)?];
        let is_entry = import_slots.contains(&(base + slot)) && image.section_at(base + user).is_some();
        is_entry.then_some((base + slot, base + user, bits))
    };
    let entries: Vec<_> = (start + ENTRY..).step_by(ENTRY as usize).map_while(entry).collect();
    let end = start + ENTRY * (1 + entries.len() as u64);
    let is_bound = |address: u64| image.relocations.iter().any(|pointer| pointer.target == address);
    image.section_at(start).filter(|it| it.role == Role::Constant && is_bound(start) && is_bound(end))?;
    let mut marks = Vec::new();
    for (slot, user, bits) in entries {
        if let Ok(at) = image.relocations.binary_search_by_key(&user, |pointer| pointer.at) {
            let pointer = &mut image.relocations[at];
            (pointer.addend, pointer.target) = (i32::try_from(pointer.target.wrapping_sub(slot) as i64).ok()?, slot);
        } else if image.section_at(user)?.role != Role::Code {
            return None;
        }
        marks.push(Reference {
            addend: bits as i32,
            ..Reference::implied(user, slot, kind::RUNTIME_DATA, Usage::Access)
        });
    }
    image.relocations.extend(marks);
    image.tables.insert(image.tables.partition_point(|table| table.start < start), start..end);
    Some(())
}

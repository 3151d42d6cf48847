//! What 32-bit ARM adds to ELF: two instruction sets with data among them, and its own unwind tables.

use crate::arch::{self, Reference, Usage, kind};
use crate::image::unwind_index::Row;
use crate::image::{Fact, Home, Image, Role, SymbolKind};
use crate::model::{Kind, Part};
use crate::util::Trouble;
use crate::util::sequence::range_at;

const BE8: u32 = 0x0080_0000;

pub(super) fn read(image: &mut Image, flags: u32, thumb_entries: impl Fn(usize) -> bool, entry: u64) {
    let rows = unwind_rows(image).unwrap_or_else(|error| {
        image.damaged(Part::Program, ".ARM.exidx", error);
        Vec::new()
    });
    let is_mapped = image.symbols.iter().any(|symbol| matches!(symbol.name, [b'$', b'a' | b't', ..]));
    let is_linked = image.is_linked();
    if is_linked && !is_mapped {
        let symbols = image.symbols.iter().enumerate();
        let functions = symbols.filter(|(_, it)| (it.home, it.kind) == (Home::Section, SymbolKind::Function));
        let named = functions.map(|(index, symbol)| (symbol.address, thumb_entries(index)));
        let pointers = image.relocations.iter().filter(|it| it.kind == kind::POINTER && it.addend == 1);
        let entries = named.chain(pointers.map(|it| (it.target, true))).chain([(entry & !1, entry & 1 == 1)]).collect();
        survey(image, entries, &rows);
    }
    let are_tables_read = !is_linked || exception_tables(image, &rows).is_some();
    // BE8 code has another byte order than its data.
    let is_unread = !is_mapped && !is_linked || flags & BE8 != 0 || !are_tables_read;
    for section in &mut image.sections {
        section.rigid |= is_unread && (is_linked || section.role == Role::Code);
    }
    let functions: Vec<_> = image.functions.iter().map(|function| function.start).collect();
    image.unwind_by_search(&rows, &functions);
}

/// Stands in for the mapping symbols.
fn survey(image: &mut Image, mut entries: arch::Entries, rows: &[Row]) {
    let read = |entries: &arch::Entries| {
        let mut survey = arch::Survey::default();
        for section in image.sections.iter().filter(|section| section.role == Role::Code) {
            arch::survey(
                &arch::Code { stub: section.is_linker_made(), ..image.code(section.address..section.end()) },
                entries,
                &mut survey,
            );
        }
        survey
    };
    // A call may lead backwards, so it takes a second reading to use them all.
    for (callee, is_thumb) in read(&entries).callees {
        entries.entry(callee).or_insert(is_thumb);
    }
    let mut survey = read(&entries);
    // No branch leads to a landing pad, but a function with a table has a row of its own.
    for pair in rows.windows(2).filter(|pair| pair[0].table.is_some()) {
        let within = &survey.functions[survey.functions.partition_point(|it| it.start < pair[0].start)..];
        let parts =
            within.iter().take_while(|it| it.end <= pair[1].start && !arch::is_veneer(&image.code((*it).clone())));
        image.functions.extend(parts.last().map(|last| pair[0].start..last.end));
    }
    let whole = std::mem::take(&mut image.functions);
    survey.functions.retain(|it| range_at(&whole, it.start).is_none());
    image.functions = [whole, survey.functions].concat();
    (image.marks.thumb, image.marks.data_in_code) = (survey.thumb, survey.data);
}

/// Declares the entries of a linked `.ARM.extab`, and their pointers, which are relative. Gives nothing where one is
/// not understood.
fn exception_tables(image: &mut Image, rows: &[Row]) -> Option<()> {
    let mut starts: Vec<u64> = rows.iter().filter_map(|row| row.table).collect();
    starts.sort_unstable();
    starts.dedup();
    for (index, &start) in starts.iter().enumerate() {
        let (word, next) = (image.word(start, 4)?, starts.get(index + 1).copied().unwrap_or(u64::MAX));
        if word >> 31 == 1 {
            // The compact forms end with a list of handlers, which no compiler fills.
            let end = start + 4 + if word >> 24 == 0x80 { 0 } else { 4 * (word >> 16 & 0xff) };
            (end == next || image.word(end, 4).is_none_or(|list| list == 0)).then_some(())?;
            continue;
        }
        let routine = start.wrapping_add_signed(relative_offset(word));
        let field = Reference::field(start, 4, routine & !1, kind::PERSONALITY, Usage::Branch);
        let known = image.relocations.len();
        let end = image.exception_table(start + 8 + 4 * (image.word(start + 4, 4)? >> 24), next)?;
        image.relocations.push(Reference { addend: (routine & 1) as i32, ..field });
        image.relocations[known..].iter().all(|it| image.section_at(it.target).is_some()).then_some(())?;
        image.literals.push(start..end);
    }
    Some(())
}

/// A signed offset of 31 bits.
fn relative_offset(word: u64) -> i64 {
    ((word as i32) << 1 >> 1).into()
}

fn unwind_rows(image: &mut Image) -> Result<Vec<Row>, Trouble> {
    if !image.is_linked() {
        image.check_relocation_types(".ARM.exidx", object::elf::R_ARM_PREL31.0);
    }
    let (mut rows, mut routines) = (Vec::new(), Vec::new());
    let is_index = |name: &[u8]| name.starts_with(b".ARM.exidx");
    let offset_from = |at: u64| {
        let offset = relative_offset(image.word(at, 4)?);
        match image.relocations_in(at..at + 1).iter().find(|relocation| relocation.kind != 0) {
            // An addend stays in place unless the symbol is local.
            Some(relocation) => {
                Some(image.definition(image.relocated(at)?).wrapping_add_signed(if relocation.width == 0 {
                    offset
                } else {
                    0
                }))
            }
            None => image.is_linked().then(|| at.wrapping_add_signed(offset)),
        }
    };
    for section in image.sections.iter().filter(|section| is_index(&section.name)) {
        let first = rows.len();
        for at in (section.address..section.address + section.data.len() as u64).step_by(8) {
            let start = offset_from(at).ok_or("an entry names no function")? & !1;
            let word = image.word(at + 4, 4).ok_or("it is cut short")? as u32;
            let is_inline = image.relocated(at + 4).is_none() && (word == 1 || word >> 31 == 1);
            let table = if is_inline { None } else { Some(offset_from(at + 4).ok_or("an entry names no table")?) };
            rows.push(Row { start, rule: if is_inline { word } else { 0 }, table, ..Row::default() });
        }
        if !rows[first..].is_sorted_by_key(|row| row.start) {
            return Err("it is out of order".into());
        }
        // These make the linker keep a personality routine.
        let kept =
            image.relocations_in(section.address..section.end()).iter().filter(|relocation| relocation.kind == 0);
        routines.extend(
            kept.map(|relocation| Fact::semantic(Kind::Symbol, "personality routines", "").at([relocation.target])),
        );
    }
    rows.sort_by_key(|row| row.start);
    // A linker closes the table with a row that forbids unwinding past the code.
    let is_code = |address| image.section_at(address).is_some_and(|section| section.role == Role::Code);
    let is_stray = |row: &Row| !(is_code(row.start) || row.rule == 1 && is_code(row.start.wrapping_sub(1)));
    let has_strays = rows.iter().any(is_stray);
    image.irregular("table", b".ARM.exidx", [(has_strays, "an entry is outside the code")]);
    for section in image.sections.iter_mut().filter(|section| is_index(&section.name)) {
        section.role = Role::Table;
    }
    image.facts.extend(routines);
    Ok(rows)
}

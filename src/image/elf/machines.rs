//! What the ELF files of some processors add: their own tables, and limits on what may move.

use super::{Elf, Loader};
use crate::arch::Arch;
use crate::image::unwind_index::Row;
use crate::image::{Fact, Home, Image, Purpose, Role, SymbolKind};
use crate::model::{Kind, Part};
use crate::runtime::names::{demangle, stem};
use crate::util::Trouble;

/// MIPS16, microMIPS and release 6 encode their branches in other ways.
fn has_other_mips_encoding(flags: u32) -> bool {
    flags & 0x0600_0000 != 0 || flags >> 28 >= 9
}

impl<H: Elf> Loader<'_, H> {
    pub(super) fn machine_specifics(&mut self) {
        let flags = self.header.e_flags(self.endian).0;
        let image = &mut self.image;
        if matches!(image.arch, Arch::X86_64 | Arch::X86 | Arch::Aarch64) {
            return;
        }
        image.relocations.sort_by_key(|relocation| relocation.at);
        hold_anchored_data(image);
        match image.arch {
            Arch::Arm => {
                if let Err(error) = arm_unwind_index(image) {
                    image.damaged(Part::Program, ".ARM.exidx", error);
                }
                // Only mapping symbols tell ARM from Thumb and from data. BE8 code has another byte order.
                let is_mapped = image.symbols.iter().any(|symbol| matches!(symbol.name, [b'$', b'a' | b't', ..]));
                let is_unread = !is_mapped || flags & 0x0080_0000 != 0;
                let is_linked = image.is_linked();
                for section in &mut image.sections {
                    section.rigid |= is_unread && (is_linked || section.role == Role::Code);
                }
            }
            Arch::RiscV if image.is_linked() => {
                for symbol in image.symbols.iter_mut().filter(|symbol| symbol.name == b"__global_pointer$") {
                    symbol.kind = SymbolKind::Internal;
                }
            }
            Arch::PowerPc64 if !image.is_linked() => function_descriptors(image),
            Arch::Mips => {
                for section in &mut image.sections {
                    // `R_MIPS_LO16` holds only 16 bits of its offset into a section.
                    section.rigid |= image.pointer_size == 4 && section.size >= 0x8000
                        || section.role == Role::Code && has_other_mips_encoding(flags);
                }
                procedure_descriptors(image);
            }
            _ => {}
        }
    }
}

/// gcc reaches a variable by an offset from a neighbour, its section anchor, with no relocation.
/// LLVM makes one symbol of the variables that it treats so.
fn hold_anchored_data(image: &mut Image) {
    let mut producers =
        image.facts.iter().filter(|fact| fact.kind == Kind::Producer && !fact.value.contains("LLD")).peekable();
    let is_llvm = producers.peek().is_some()
        && producers.all(|fact| fact.value.contains("clang") || fact.value.contains("rustc"));
    let is_linked = image.is_linked();
    let mut is_target = vec![is_linked; image.sections.len()];
    for relocation in &image.relocations {
        if let Some(index) = image.section_index(relocation.target) {
            is_target[index] = true;
        }
    }
    for (section, is_target) in image.sections.iter_mut().zip(is_target) {
        let is_listed = section.is_linker_made() || section.is_ordered() || section.is_merged() && !is_linked;
        let is_table = section.purpose == Purpose::ExceptionTables
            || matches!(section.family(), b".toc" | b".opd" | b".ARM.exidx");
        let may_be_anchored = matches!(section.role, Role::Constant | Role::Variable) && !is_listed && !is_table;
        // Offsets from the thread pointer are not followed either.
        section.rigid |=
            !is_llvm && is_target && may_be_anchored || is_linked && section.purpose == Purpose::ThreadLocal;
    }
}

fn arm_unwind_index(image: &mut Image) -> Result<(), Trouble> {
    if !image.is_linked() {
        image.check_relocation_types(".ARM.exidx", object::elf::R_ARM_PREL31.0);
    }
    let (mut rows, mut routines) = (Vec::new(), Vec::new());
    let is_index = |name: &[u8]| name.starts_with(b".ARM.exidx");
    let offset_from = |at: u64| {
        let offset = i64::from((image.word(at, 4)? as i32) << 1 >> 1);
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
    // The pointers in a linked `.ARM.extab` are relative, and are not followed.
    let has_bare_offsets = image.is_linked()
        && rows
            .iter()
            .any(|row| row.table.is_some_and(|table| image.word(table, 4).is_some_and(|word| word >> 31 == 0)));
    for section in &mut image.sections {
        section.rigid |= has_bare_offsets;
        if is_index(&section.name) {
            section.role = Role::Table;
        }
    }
    image.facts.extend(routines);
    image.unwind_by_search(&rows);
    Ok(())
}

/// Under the first 64-bit PowerPC ABI a function's symbol has the size of its code, and the address
/// of its descriptor in `.opd`. This gives it the address of the code.
fn function_descriptors(image: &mut Image) {
    let Some(section) = image.section_named(".opd").filter(|section| section.size % 24 == 0) else { return };
    let (range, descriptors) = (section.address..section.end(), section.entries(24, false).collect::<Vec<_>>());
    image.literals.extend(descriptors);
    for index in 0..image.symbols.len() {
        let symbol = image.symbols[index];
        if (symbol.home, symbol.kind) == (Home::Section, SymbolKind::Function)
            && range.contains(&symbol.address)
            && let Some(code) = image.relocated(symbol.address)
        {
            let subject = format!("descriptor of {}", demangle(&stem(symbol.name)));
            image.symbols[index].address = image.definition(code);
            let places = [image.symbols[index].address, symbol.address];
            image.facts.push(Fact::semantic(Kind::Symbol, subject, "").at(places));
        }
    }
}

/// Each entry of MIPS's `.pdr` is a function's address and seven words about its frame.
fn procedure_descriptors(image: &mut Image) {
    image.check_relocation_types(".pdr", object::elf::R_MIPS_32.0);
    let Some(index) = image.sections.iter().position(|section| *section.name == *b".pdr") else { return };
    let section = &image.sections[index];
    let entry = |at: u64| {
        let [relocation] = image.relocations_in(at..at + 32) else { return None };
        let in_place = if relocation.width == 0 { image.word(at, 4)? } else { 0 };
        let start = image.definition(image.relocated(at)?).wrapping_add(in_place);
        image.section_at(start).filter(|section| section.role == Role::Code)?;
        let row = |word: u64| Some(Row { start, rule: image.word(at + 4 * word, 4)? as u32, ..Row::default() });
        (1..8).map(row).collect::<Option<Vec<_>>>()
    };
    // A table in another form stays opaque.
    if let Some(rows) = (section.address..section.end()).step_by(32).map(entry).collect::<Option<Vec<_>>>()
        && image.unwind_exactly(&rows.concat()).is_ok()
    {
        image.sections[index].role = Role::Table;
    }
}

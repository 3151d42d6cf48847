//! The entries of an object's unwind tables, each with the function that it is for.

use crate::util::bytes::{read_word, without_padding};
use object::{
    Architecture, Object, ObjectSection, ObjectSymbol, Relocation, RelocationFlags, RelocationTarget, SectionIndex,
};
use std::collections::BTreeMap;
use std::ops::Range;

/// A relocation that can be copied.
#[derive(Clone, Copy)]
pub struct Field {
    pub flags: RelocationFlags,
    pub target: RelocationTarget,
    pub addend: i64,
    pub has_implicit_addend: bool,
}

impl From<Relocation> for Field {
    fn from(it: Relocation) -> Self {
        Field {
            flags: it.flags(),
            target: it.target(),
            addend: it.addend(),
            has_implicit_addend: it.has_implicit_addend(),
        }
    }
}

pub struct Record<'d> {
    /// The index of its section, and its offset there.
    pub function: (usize, u64),
    /// The bytes that do not depend on the layout. Nothing if the rules lie where they cannot be followed.
    pub rules: Option<[&'d [u8]; 2]>,
    /// Those after the function's own.
    pub relocations: Vec<Field>,
    /// The sections and addresses of the exception tables that no symbol names.
    pub tables: Vec<(SectionIndex, u64)>,
}

struct Table<'f, 'd> {
    file: &'f object::File<'d>,
    data: &'d [u8],
    relocations: BTreeMap<u64, Field>,
}

impl<'d> Table<'_, 'd> {
    fn word(&self, at: u64, width: u64) -> Option<u64> {
        let endian =
            if self.file.is_little_endian() { gimli::RunTimeEndian::Little } else { gimli::RunTimeEndian::Big };
        Some(read_word(endian, self.bytes(at..at + width)?))
    }

    fn bytes(&self, range: Range<u64>) -> Option<&'d [u8]> {
        self.data.get(range.start as usize..range.end as usize)
    }

    /// The section and address that a field leads to.
    fn target(&self, at: u64, width: u64) -> Option<(SectionIndex, u64)> {
        let relocation = self.relocations.get(&at)?;
        let addend = if relocation.has_implicit_addend { self.word(at, width)? } else { relocation.addend as u64 };
        match relocation.target {
            RelocationTarget::Section(index) => Some((index, addend)),
            RelocationTarget::Symbol(symbol) => {
                let symbol = self.file.symbol_by_index(symbol).ok()?;
                Some((symbol.section_index()?, symbol.address().wrapping_add(addend)))
            }
            _ => None,
        }
    }

    fn record(&self, function: u64, width: u64, rules: [&'d [u8]; 2], others: &[Range<u64>]) -> Option<Record<'d>> {
        let (section, address) = self.target(function, width)?;
        let offset = address.wrapping_sub(self.file.section_by_index(section).ok()?.address());
        let others = others.iter().flat_map(|range| self.relocations.range(range.clone()));
        let relocations = others.map(|(_, &it)| it).collect();
        Some(Record { function: (section.0, offset), rules: Some(rules), relocations, tables: Vec::new() })
    }

    fn of_eh_frame(&self, records: &mut Vec<Record<'d>>) -> Option<()> {
        let mut at = 0;
        while let Some(length) = self.word(at, 4).filter(|&length| length > 0) {
            let (back, end) = (self.word(at + 4, 4)?, at + 4 + length);
            if back != 0 {
                let common = (at + 4).checked_sub(back)?;
                let common = common + 8..common + 4 + self.word(common, 4)?;
                let rules = [self.bytes(common.clone())?, self.bytes(at + 12..end)?].map(without_padding);
                records.push(self.record(at + 8, 4, rules, &[common, at + 12..end])?);
            }
            at = end;
        }
        Some(())
    }

    /// `.pdata` and `.ARM.exidx`, whose entries begin with their function.
    fn of_index(&self, size: u64, records: &mut Vec<Record<'d>>) -> Option<()> {
        for at in (0..self.data.len() as u64).step_by(size as usize) {
            let rest = at + 4..at + size;
            records.push(self.record(at, 4, [self.bytes(rest.clone())?, &[]], &[rest])?);
        }
        Some(())
    }

    fn of_compact_unwind(&self, records: &mut Vec<Record<'d>>) -> Option<()> {
        let dwarf_mode = if self.file.architecture() == Architecture::Aarch64 { 3 } else { 4 };
        for at in (0..self.data.len() as u64).step_by(32) {
            let personality = at + 16..at + 24;
            let mut record = self.record(at, 8, [self.bytes(at + 8..at + 24)?, &[]], &[personality])?;
            record.tables.extend(self.target(at + 24, 8));
            record.rules.take_if(|_| self.word(at + 12, 4).is_some_and(|it| it >> 24 & 0xf == dwarf_mode));
            records.push(record);
        }
        Some(())
    }
}

/// Sorted by their function. Gives nothing where a table cannot be read.
pub fn read<'d>(file: &object::File<'d>) -> Option<Vec<Record<'d>>> {
    let mut records = Vec::new();
    for section in file.sections() {
        let table = || {
            // An entry of ARM's index has a second relocation, which only keeps a routine alive.
            let relocations = section.relocations().filter(|it| it.1.kind() != object::RelocationKind::None);
            let mut first = BTreeMap::new();
            relocations.for_each(|(at, it)| _ = first.entry(at).or_insert(it.into()));
            Some(Table { file, data: section.data().ok()?, relocations: first })
        };
        match section.name_bytes().ok()? {
            name if name.starts_with(b".eh_frame") => table()?.of_eh_frame(&mut records)?,
            name if name.starts_with(b".ARM.exidx") => table()?.of_index(8, &mut records)?,
            name if name.starts_with(b".pdata") => {
                table()?.of_index(if file.architecture() == Architecture::X86_64 { 12 } else { 8 }, &mut records)?
            }
            b"__compact_unwind" if file.is_64() => table()?.of_compact_unwind(&mut records)?,
            b"__compact_unwind" => return None,
            b"__eh_frame" if file.section_by_name("__compact_unwind").is_none() => return None,
            _ => {}
        }
    }
    records.sort_by_key(|record| record.function);
    Some(records)
}

//! Unwind tables that are searched by address: `.ARM.exidx`, Mach-O's compact unwind, and `.pdata`.
//!
//! A linker sorts such a table and joins equal neighbours, so its rows follow from the layout. What
//! it means is the row that a search finds for each function, and that becomes the function's references.

use super::{Home, Image, Role, SymbolKind};
use crate::arch::{Reference, Usage, kind};
use std::collections::BTreeSet;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Row {
    pub start: u64,
    /// Without one, the row reaches to the next.
    pub length: Option<u32>,
    pub rule: u32,
    pub personality: Option<u64>,
    pub table: Option<u64>,
}

impl Row {
    fn references(&self, at: u64) -> impl Iterator<Item = Reference> {
        let number = move |value: u32| Reference {
            addend: value as i32,
            ..Reference::implied(at, 0, kind::UNWIND_RULE, Usage::Access)
        };
        let places = [(kind::PERSONALITY, self.personality), (kind::EXCEPTION_TABLE, self.table)];
        let places = places
            .into_iter()
            .filter_map(move |(kind, place)| Some(Reference::implied(at, place?, kind, Usage::Access)));
        [self.rule].into_iter().chain(self.length).map(number).chain(places)
    }
}

impl Image<'_> {
    /// Gives each row with a length to the code at its start.
    pub(super) fn unwind_exactly(&mut self, rows: &[Row]) -> Result<(), &'static str> {
        self.relocations.extend(rows.iter().flat_map(|row| row.references(row.start)));
        let is_in_code = |row: &Row| self.section_at(row.start).is_some_and(|section| section.role == Role::Code);
        if rows.iter().all(is_in_code) { Ok(()) } else { Err("an entry is outside the code") }
    }

    /// Gives each function the last of some sorted rows that starts at or before it.
    pub(super) fn unwind_by_search(&mut self, rows: &[Row], nameless: &[u64]) {
        let is_function = |kind, size| kind == SymbolKind::Function || size > 0;
        let functions =
            self.symbols.iter().filter(|symbol| symbol.home == Home::Section && is_function(symbol.kind, symbol.size));
        let mut starts: Vec<u64> = functions
            .map(|symbol| symbol.address)
            .chain(rows.iter().map(|row| row.start))
            .chain(nameless.iter().copied())
            .collect();
        starts.sort_unstable();
        starts.dedup();
        for start in starts {
            let Some(section) = self.section_at(start).filter(|section| section.role == Role::Code) else { continue };
            // A linker gives its veneers no row, so they lie under that of whatever precedes them.
            if self.is_linked() && crate::arch::is_veneer(&self.code(start..start.saturating_add(16))) {
                continue;
            }
            let row = rows[..rows.partition_point(|row| row.start <= start)].last();
            let row = row.filter(|row| !section.is_linker_made() && (self.is_linked() || row.start >= section.address));
            self.relocations.extend(row.into_iter().flat_map(|row| row.references(start)));
        }
    }

    /// A table's relocations have one type, and `relocated` does not look at it.
    pub(super) fn check_relocation_types(&mut self, family: &str, usual: u32) {
        let tables = self.sections.iter().filter(|section| section.name.starts_with(family.as_bytes()));
        let relocations = tables.flat_map(|section| self.relocations_in(section.address..section.end()));
        let kinds: BTreeSet<_> =
            relocations.map(|relocation| relocation.kind).filter(|&kind| kind != 0 && kind != usual).collect();
        if !kinds.is_empty() {
            self.irregular("relocations of", family.as_bytes(), [(true, &*format!("types {kinds:x?}"))]);
        }
    }

    /// Where the relocation of a table's field leads. The relocations must be sorted.
    pub(super) fn relocated(&self, at: u64) -> Option<u64> {
        let relocation = self.relocations_in(at..at + 1).iter().find(|relocation| relocation.kind != 0)?;
        Some(relocation.target.wrapping_add_signed(relocation.addend.into()))
    }

    /// The place that this file gives a symbol which is otherwise referred to by name.
    pub fn definition(&self, address: u64) -> u64 {
        match self.symbol_at(address) {
            Some((symbol, addend)) if symbol.home == Home::Section => symbol.address.wrapping_add(addend),
            _ => address,
        }
    }
}

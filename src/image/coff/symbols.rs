//! The symbol table, with the COMDAT selections and weak externals in its auxiliary records.

use super::{LE, Loader, SYMBOL_LISTS, Slot};
use crate::image::{Fact, Home, Reader, Role, Symbol, SymbolKind};
use crate::model::{Class, Kind};
use crate::util::Trouble;
use crate::util::text::{hex, lossy};
use gimli::Reader as _;
use object::read::coff::{CoffHeader, Symbol as _};
use object::{SymbolIndex, pe};

const FUNCTION_TYPE: u16 = 0x20;

/// The CRC of a COMDAT section: that of zip, with neither inversion.
fn checksum(bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(u32::MAX);
    hasher.update(bytes);
    !hasher.finalize()
}

impl<'d, H: CoffHeader> Loader<'d, H> {
    pub(super) fn symbols(&mut self) -> Result<(), Trouble> {
        let unused = Symbol { kind: SymbolKind::Internal, local: true, ..Symbol::default() };
        self.image.symbols = vec![unused; self.table.len()];
        // By section: the one that it is kept or dropped with, and the symbol that names its COMDAT.
        let mut leaders: Vec<Option<(usize, &[u8])>> = vec![None; self.slots.len()];
        let mut file = 0;
        for (index, raw) in self.table.iter().collect::<Vec<_>>() {
            let section = usize::try_from(raw.section_number().0).ok().and_then(|number| number.checked_sub(1));
            let mut symbol = self.symbol(index, raw, section)?;
            file = if symbol.kind == SymbolKind::File { index.0 as u32 } else { file };
            symbol.file = file;
            self.image.symbols[index.0] = symbol;
            match section.filter(|_| !self.image.is_linked()) {
                Some(section) if raw.has_aux_section() => {
                    self.malformed_section_symbol(index, section)?;
                    leaders[section] = self.section_record(index, section)?.map(|leader| (leader, &b""[..]));
                }
                Some(section) if let Some((_, name @ [])) = &mut leaders[section] => *name = symbol.name,
                _ => {}
            }
        }
        for (slot, leader) in self.slots.iter().zip(&leaders) {
            if let (&Slot::Placed(_, at), &Some((leader, _))) = (slot, leader) {
                let section =
                    self.sections.iter().nth(leader).ok_or("a section is associated with one that does not exist")?;
                let name = leaders[leader].map(|leader| leader.1).filter(|name| !name.is_empty());
                self.image.sections[at].group = name.unwrap_or(section.name(self.table.strings())?);
            }
        }
        self.symbol_lists()
    }

    fn symbol(
        &mut self,
        index: SymbolIndex,
        raw: &'d H::Symbol,
        section: Option<usize>,
    ) -> Result<Symbol<'d>, Trouble> {
        let (class, value) = (raw.storage_class(), u64::from(raw.value()));
        let local = class != pe::IMAGE_SYM_CLASS_EXTERNAL && class != pe::IMAGE_SYM_CLASS_WEAK_EXTERNAL;
        let mut symbol = Symbol {
            name: raw.name(self.table.strings())?,
            address: value,
            local,
            home: Home::Number,
            ..Symbol::default()
        };
        // lld takes the type from whichever input names the symbol first, and assembly states none.
        let implied = if self.image.is_linked() && !local { FUNCTION_TYPE } else { 0 };
        let mut text = format!("{class:?}, type {:#x}", raw.typ().0 & !implied);
        // The digits of `@feat.00` are no generated suffix: the linker looks for this very name.
        if symbol.name.starts_with(b"@") && section.is_none() && local {
            text += &format!(", named {}", lossy(symbol.name));
        }
        let is_label = local
            && [&b"."[..], b"$", b"L_.", b"GCC_except_table"].iter().any(|prefix| symbol.name.starts_with(prefix));
        // A linker passes on the symbols of its inputs' sections.
        let is_section = raw.has_aux_section() || local && self.image.is_linked() && symbol.name.starts_with(b".");
        match section
            .map(|section| self.slots.get(section).ok_or("a symbol is in a section that does not exist"))
            .transpose()?
        {
            Some(&Slot::Placed(address, _)) => {
                (symbol.home, symbol.address) = (Home::Section, address + value);
                let role = self.image.section_at(symbol.address).map(|section| section.role);
                if role.is_some() && !is_section && !is_label && class != pe::IMAGE_SYM_CLASS_LABEL {
                    symbol.kind = if role == Some(Role::Code) { SymbolKind::Function } else { SymbolKind::Object };
                    symbol.size = 1;
                }
            }
            Some(Slot::Debug { offset, .. }) => {
                self.debug_symbols.insert(index.0, offset + value);
                symbol.kind = if local { SymbolKind::Internal } else { symbol.kind };
            }
            None if raw.section_number().0 == 0 && value == 0 => symbol.home = Home::Undefined,
            None => text += &format!(", section {}", raw.section_number().0),
        }
        let is_plain = class == pe::IMAGE_SYM_CLASS_STATIC || class == pe::IMAGE_SYM_CLASS_LABEL;
        let is_odd = (is_section || is_label) && !raw.has_aux_file_name() && !(is_plain && section.is_some());
        let has_records = is_label && !is_section && !raw.has_aux_file_name() && raw.number_of_aux_symbols() != 0;
        self.image.irregular(
            "symbol table",
            b"",
            [(is_odd || has_records, "a label is not a plain place in a section")],
        );
        let has_tail = raw.raw_name()[..4] != [0; 4] && crate::image::irregular::has_tail(raw.raw_name());
        self.image.irregular("symbol table", b"", [(has_tail, "bytes after a name")]);
        if is_section {
            (symbol.name, symbol.kind) = (b"", SymbolKind::Internal);
        } else if raw.has_aux_file_name() {
            (symbol.name, symbol.kind, symbol.address) =
                (self.table.aux_file_name(index, raw.number_of_aux_symbols())?, SymbolKind::File, 0);
        } else if raw.has_aux_weak_external() {
            let record = self.table.aux_weak_external(index)?;
            text += &format!(", {:?}", record.weak_search_type.get(LE));
            // GNU ld leaves the index that the default had in its object.
            if !self.image.is_linked() {
                let default = self.table.symbol(record.default_symbol())?.name(self.table.strings())?;
                text += &format!(", or else {}", lossy(default));
            }
        } else {
            for record in 1..=raw.number_of_aux_symbols() {
                let bytes = object::bytes_of(self.table.get::<H::SymbolBytes>(index, record.into())?);
                // GNU as gives the first function of a unit a blank record.
                if !raw.has_aux_function() || bytes.iter().any(|&byte| byte != 0) {
                    text += &format!(", {}", hex(bytes));
                }
            }
        }
        if is_label || self.image.is_linked() && crate::runtime::names::is_mingw_mark(symbol.name) {
            (symbol.kind, symbol.size) = (SymbolKind::Internal, 0);
        }
        symbol.attributes = self.attributes.index(&mut self.image, text);
        Ok(symbol)
    }

    /// Reads a section symbol's record, and gives the section that leads its COMDAT.
    fn section_record(&mut self, index: SymbolIndex, section: usize) -> Result<Option<usize>, Trouble> {
        let record = self.table.aux_section(index)?;
        if record.selection.0 == 0 {
            return Ok(None);
        }
        if let Slot::Placed(_, at) = self.slots[section] {
            let placed = &mut self.image.sections[at];
            placed.attributes += &format!(", {:?}", record.selection);
            // A linker may compare checksums in place of content.
            let stated = record.check_sum.get(LE);
            if stated != 0 && stated != checksum(&placed.data) {
                let subject = format!("checksum of {}", lossy(&placed.name));
                self.image.facts.push(Fact::new(Class::Metadata, Kind::Id, subject, format!("{stated:#x}")));
            }
        }
        let upper = if H::is_type_bigobj() { usize::from(record.high_number.get(LE)) << 16 } else { 0 };
        let associated = (upper | usize::from(record.number.get(LE))).wrapping_sub(1);
        Ok(Some(if record.selection == pe::IMAGE_COMDAT_SELECT_ASSOCIATIVE { associated } else { section }))
    }

    fn symbol_lists(&mut self) -> Result<(), Trouble> {
        let (image, mut facts) = (&self.image, Vec::new());
        for section in image
            .sections
            .iter()
            .filter(|section| section.role == Role::Table && SYMBOL_LISTS.contains(&&*section.name))
        {
            let mut reader = Reader::new(&section.data, image.endian);
            while !reader.is_empty() {
                let (indices, weight) = match &*section.name {
                    b".llvm_addrsig" => (vec![reader.read_uleb128()?], 0),
                    b".llvm.call-graph-profile" => {
                        (vec![reader.read_u32()?.into(), reader.read_u32()?.into()], reader.read_u64()?)
                    }
                    _ => (vec![reader.read_u32()?.into()], 0),
                };
                let mut fact = Fact::semantic(
                    Kind::Symbol,
                    lossy(&section.name),
                    if weight == 0 { String::new() } else { weight.to_string() },
                );
                for index in indices.into_iter().map(|index| index as usize) {
                    let place = image.symbol_target(index).ok_or("a listed symbol does not exist")?;
                    // A section's symbol stands for all of it, whatever comes first there.
                    match image.section_at(place).filter(|_| image.symbols[index].name.is_empty()) {
                        Some(whole) => fact.value += &format!(" {} {}", lossy(&whole.name), lossy(whole.group)),
                        None => fact.places.push(place),
                    }
                }
                facts.push(fact);
            }
        }
        self.image.facts.extend(facts);
        Ok(())
    }
}

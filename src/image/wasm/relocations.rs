//! The `reloc.*` sections.

use super::{Loader, Slot};
use crate::arch::relocation::{self, Field, Patch};
use crate::arch::{Reference, Usage};
use crate::image::debug_relocations::{self as fields, RelocatedField};
use crate::image::{Home, Symbol, SymbolKind};
use crate::util::Trouble;
use wasmparser::{CustomSectionReader, KnownCustom, RelocationEntry, RelocationType};

/// Sets these types apart from ELF's.
const KINDS: u32 = 0x5_0000;

impl Loader<'_> {
    pub(super) fn relocations(&mut self, section: &CustomSectionReader) -> Result<(), Trouble> {
        let KnownCustom::Reloc(table) = section.as_known() else { return Err("its header cannot be read".into()) };
        let entries = table.entries().into_iter().collect::<Result<Vec<_>, _>>()?;
        // LLVM's reader refuses any other order.
        let is_unsorted = !entries.is_sorted_by_key(|entry| entry.offset);
        self.image.irregular("table", section.name().as_bytes(), [(is_unsorted, "it is out of order")]);
        let (start, pieces) =
            match self.slots.get(table.section_index() as usize).ok_or("its section does not exist")? {
                Slot::Pieces(start, pieces) => (*start, pieces.clone()),
                Slot::Debug { name, offset, size } => {
                    let patches = entries.iter().map(|entry| self.patch(entry)).collect::<Result<Vec<_>, _>>()?;
                    let (endian, fields) = (self.image.endian, entries.iter().map(|entry| self.field(entry)).collect());
                    relocation::apply(self.image.debug.patchable(name, *offset, *size), 0, endian, &patches)?;
                    self.image.check_debug_relocations(name, *offset, *size, fields);
                    return Ok(());
                }
            };
        for entry in entries {
            let (position, width) = (start + u64::from(entry.offset), entry.ty.extent() as u8);
            let piece = pieces.get(pieces.partition_point(|piece| piece.0.end <= position));
            let (range, address) = piece
                .filter(|piece| piece.0.start <= position && position + u64::from(width) <= piece.0.end)
                .ok_or("a relocation is outside the program's code and data")?;
            let index = if entry.ty == RelocationType::TypeIndexLeb {
                // A type has no symbol, so it gets one that its encoding names.
                let name = self.types.get(entry.index as usize).ok_or("a type does not exist")?.0;
                self.image.symbols.push(Symbol { name, kind: SymbolKind::Internal, ..Symbol::default() });
                self.image.symbols.len() - 1
            } else {
                entry.index as usize
            };
            let target = self.image.symbol_target(index).ok_or("a symbol does not exist")?;
            let reference = Reference::field(
                address + position - range.start,
                width,
                target,
                KINDS | entry.ty as u32,
                Usage::Access,
            );
            reference.push_with_addend(entry.addend, &mut self.image.relocations);
        }
        Ok(())
    }

    /// Its symbol must exist.
    fn field(&self, entry: &RelocationEntry) -> RelocatedField {
        use RelocationType::*;
        let (index, symbol) = (entry.index as usize, &self.image.symbols[entry.index as usize]);
        let is_data = self.image.attributes_of(symbol).starts_with("data");
        let target = match (entry.ty, self.debug_symbols.get(&index)) {
            (SectionOffsetI32, Some(&(_, section))) => section,
            (FunctionOffsetI32 | FunctionOffsetI64, None) if symbol.kind == SymbolKind::Function => fields::PROGRAM,
            (MemoryAddrI32 | MemoryAddrI64, None) if is_data => fields::PROGRAM,
            (GlobalIndexI32, None) if !is_data && symbol.kind == SymbolKind::Label => fields::PROGRAM,
            _ => fields::MISFIT,
        };
        (entry.offset.into(), target)
    }

    fn patch(&self, entry: &RelocationEntry) -> Result<Patch, Trouble> {
        let (index, width) = (entry.index as usize, entry.ty.extent() as u8);
        let symbol = self.image.symbols.get(index).ok_or("a symbol does not exist")?;
        let value = match self.debug_symbols.get(&index) {
            _ if !matches!(width, 4 | 8) => {
                return Err(format!("{:?} is not known in debug information", entry.ty).into());
            }
            Some(&(offset, _)) => offset,
            // DWARF holds a global's index as a plain number, so it gets one that the order does not change.
            None if entry.ty == RelocationType::GlobalIndexI32 => self.rank(symbol.name),
            None if symbol.home == Home::Section => symbol.address,
            None => self.image.symbol_address(index),
        };
        let value = value.wrapping_add_signed(entry.addend);
        Ok(Patch { offset: entry.offset.into(), field: Field::Absolute(width), value, addend_in_place: false })
    }

    /// The position of a name among those of all globals, once sorted.
    fn rank(&self, name: &[u8]) -> u64 {
        self.globals.iter().filter(|global| global.name < name).count() as u64
    }
}

//! Symbols in the formats that record no sizes.

use super::{Home, Image, Role, Symbol, SymbolAttributes, SymbolKind};
use crate::arch::{Reference, Usage};

/// Gives each distinct text one index in `Image::symbol_attributes`.
#[derive(Default)]
pub(super) struct Attributes(foldhash::HashMap<SymbolAttributes, u32>);

impl Attributes {
    pub fn index(&mut self, image: &mut Image, text: String) -> u32 {
        self.versioned(image, text, None)
    }

    pub fn versioned(&mut self, image: &mut Image, mut text: String, version: Option<String>) -> u32 {
        text.extend(version.iter().flat_map(|version| [", version ", version]));
        *self.0.entry(SymbolAttributes { text, version }).or_insert_with_key(|attributes| {
            image.symbol_attributes.push(attributes.clone());
            image.symbol_attributes.len() as u32 - 1
        })
    }
}

impl Symbol<'_> {
    /// Where something without a name begins, and so what has one before it ends.
    pub(super) fn boundary(address: u64) -> Self {
        Symbol { address, size: 1, kind: SymbolKind::Internal, home: Home::Section, local: true, ..Symbol::default() }
    }
}

impl Image<'_> {
    /// Makes each symbol with a size of 1 reach to the next such symbol.
    pub(super) fn infer_sizes(&mut self) {
        self.sizes_inferred = true;
        let begins = |symbol: &Symbol| symbol.home == Home::Section && symbol.size == 1;
        let mut starts: Vec<u64> =
            self.symbols.iter().filter(|symbol| begins(symbol)).map(|symbol| symbol.address).collect();
        starts.sort_unstable();
        // Constants with no symbol may follow a named one, which then ends where the next is referred to.
        let mut has_nameless = vec![self.is_linked(); self.sections.len()];
        for relocation in self.relocations.iter().filter(|relocation| relocation.in_section) {
            if let Some(index) = self.section_index(relocation.target) {
                has_nameless[index] = true;
            }
        }
        for at in 0..self.symbols.len() {
            let symbol = self.symbols[at];
            let index = self.section_index(symbol.address).filter(|_| begins(&symbol));
            let sized =
                index.map(|index| (&self.sections[index], has_nameless[index])).filter(|(section, has_nameless)| {
                    match section.role {
                        Role::Code => true,
                        Role::Constant if *has_nameless => false,
                        _ => symbol.kind != SymbolKind::Internal,
                    }
                });
            let next =
                starts.get(starts.partition_point(|&start| start <= symbol.address)).copied().unwrap_or(u64::MAX);
            self.symbols[at].size = sized.map_or(0, |(section, _)| next.min(section.end()) - symbol.address);
        }
    }

    /// Ends each function of a PE image where its unwind entry does, or the next begins. What follows may have lost its name.
    pub(super) fn fit_functions_to_unwind_entries(&mut self) {
        if self.marks.image_base.is_none() {
            return;
        }
        let frames = self.frames.unwind.iter().map(|it| it.start..it.start.saturating_add(it.size));
        let mut entries: Vec<_> = frames.chain(self.functions.iter().cloned()).filter(|it| !it.is_empty()).collect();
        entries.sort_unstable_by_key(|it| it.start);
        for symbol in self.symbols.iter_mut().filter(|it| it.kind == SymbolKind::Function && it.home == Home::Section) {
            if let Some(next) = entries.get(entries.partition_point(|it| it.start < symbol.address)) {
                let end = if next.start == symbol.address { next.end } else { next.start };
                symbol.size = symbol.size.min(end - symbol.address);
            }
        }
    }

    /// What a relocation against a symbol stands for: a local one's place, or else its name.
    pub(super) fn symbol_target(&self, index: usize) -> Option<u64> {
        let symbol = self.symbols.get(index)?;
        Some(if symbol.local && symbol.home == Home::Section { symbol.address } else { self.symbol_address(index) })
    }

    pub(super) fn reference_to(&self, at: u64, index: usize, kind: u32) -> Option<Reference> {
        Some(Reference::implied(at, self.symbol_target(index)?, kind, Usage::Address))
    }

    /// Forbids every move, since some references cannot be found.
    pub(super) fn freeze(&mut self) {
        self.sections.iter_mut().for_each(|section| section.rigid = true);
    }

    /// Sorts the sections of a file that states their addresses, and checks that they are apart.
    pub(super) fn sort_sections(&mut self) -> Result<(), &'static str> {
        self.sections.sort_by_key(|section| (section.address, section.size));
        if self.sections.iter().any(|section| section.address.saturating_add(section.size) >= super::UNMAPPED) {
            return Err("a section lies beyond the addresses that a processor maps");
        }
        if self.sections.windows(2).any(|pair| pair[0].end() > pair[1].address) {
            return Err("sections overlap");
        }
        Ok(())
    }
}

//! The tables that Go's linker writes for its runtime, from Go 1.18 on, in any format.
//!
//! They are full of 32-bit offsets that no relocation shows, and they list functions in address order, so one move
//! rewrites all of them. Reading them gives names and bounds to a stripped program, turns the offsets into references,
//! and leaves for each function what the runtime knows of it. The tables themselves then drop out of the comparison.

mod build;
mod functions;
mod module;
mod types;

pub use build::Setting;
pub use functions::Traceback;
pub use types::DROPPED;

use super::{Home, Image, Purpose, Role, Section, Symbol, SymbolKind};
use crate::arch::{Reference, Usage, kind};
use crate::model::Part;
use crate::runtime::go::is_mark;
use module::Module;
use std::borrow::Cow;
use std::ops::Range;

/// What a Go program tells its runtime, apart from its code and data.
#[derive(Debug, Default)]
pub struct GoTables<'d> {
    /// Sorted by address.
    pub tracebacks: Vec<Traceback<'d>>,
    /// A digest of where the variables lie, and of which words the collector takes for pointers.
    pub collected: u64,
    /// The variables whose types hold no pointer that the collector follows.
    pub pointer_free: Range<u64>,
    /// Sizes and masks, which may read as addresses. Sorted.
    pub numbers: Vec<u64>,
    pub build: Vec<Setting<'d>>,
}

impl GoTables<'_> {
    /// Whether an address lies in a function that Go compiled or assembled.
    pub fn covers(&self, address: u64) -> bool {
        let before = &self.tracebacks[..self.tracebacks.partition_point(|it| it.start <= address)];
        before.last().is_some_and(|it| address - it.start < it.size)
    }
}

impl Image<'_> {
    /// Go has no unwind entries unless it is linked with C.
    pub fn is_pure_go(&self) -> bool {
        self.go.is_some() && self.frames.unwind.is_empty()
    }
}

/// Reads from an image, and gathers what to add to it. A program that is only half understood gets nothing.
struct Reader<'i, 'd> {
    image: &'i Image<'d>,
    /// The size of a pointer.
    word: u64,
    found: Found<'d>,
}

#[derive(Default)]
struct Found<'d> {
    symbols: Vec<Symbol<'d>>,
    references: Vec<Reference>,
    literals: Vec<Range<u64>>,
    tables: Vec<Range<u64>>,
    numbers: Vec<u64>,
    /// Fields that follow from the layout, and were checked or applied.
    computed: Vec<Range<u64>>,
    /// An address in each section that the linker fills freely.
    pools: Vec<u64>,
    ids: Vec<String>,
    breaches: Vec<&'static str>,
}

/// Whether Go built the program. PE has no sections of Go's own, and its variables begin with the build information.
pub fn is_present(image: &Image) -> bool {
    let is_of_go = |it: &Section| {
        it.name.ends_with(b"gopclntab")
            || it.role == Role::Variable && build::header_in(&it.data[..it.data.len().min(1 << 16)]).is_some()
    };
    image.is_linked() && image.sections.iter().any(is_of_go)
}

/// The relocations must be sorted, and are not afterwards.
pub(super) fn read(image: &mut Image) {
    let mut reader = Reader { image, word: image.pointer_size.into(), found: Found::default() };
    let Some(module) = is_present(image).then(|| Module::find(&reader)).flatten() else { return };
    let tables = reader.tables(&module);
    let found = reader.found;
    match tables {
        Some(tables) => found.add_to(image, tables),
        None => image.damaged(Part::Program, "the tables of Go's runtime", "they are damaged, or of another version"),
    }
}

impl<'d> Reader<'_, 'd> {
    fn tables(&mut self, module: &Module) -> Option<GoTables<'d>> {
        let build = self.build(module);
        let tracebacks = self.functions(module)?;
        self.types(module)?;
        let mut numbers = std::mem::take(&mut self.found.numbers);
        numbers.sort_unstable();
        numbers.dedup();
        let pointer_free = module.pointer_free(self)?;
        Some(GoTables { tracebacks, collected: self.module(module)?, pointer_free, numbers, build })
    }

    /// Notes the first word of a mask, which has a bit for each word of a value. Later words seldom read as addresses.
    fn mask(&mut self, at: u64, covered: u64) {
        self.found.numbers.extend((covered > 0).then_some(at));
    }

    /// The bytes from an address to the end of its section.
    fn rest(&self, address: u64) -> Option<&'d [u8]> {
        let section = self.image.section_at(address)?;
        let Cow::Borrowed(data) = section.data else { return None };
        data.get((address - section.address) as usize..)
    }

    fn bytes(&self, address: u64, length: u64) -> Option<&'d [u8]> {
        self.rest(address)?.get(..usize::try_from(length).ok()?)
    }

    /// The field with this index, among those of a pointer's size.
    fn field(&self, address: u64, index: u64) -> Option<u64> {
        let at = address.checked_add(index.checked_mul(self.word)?)?;
        match self.image.relocations_in(at..at.checked_add(1)?).iter().find(|it| it.width > 0) {
            Some(relocation) => Some(relocation.target.wrapping_add_signed(relocation.addend.into())),
            None => self.image.word(at, self.image.pointer_size),
        }
    }

    fn offset(&self, address: u64) -> Option<u64> {
        self.image.word(address, 4)
    }

    fn name(&mut self, name: &'d [u8], extent: Range<u64>, kind: SymbolKind) {
        let (address, size) = (extent.start, extent.end - extent.start);
        self.found.symbols.push(Symbol {
            name,
            address,
            size,
            kind,
            home: Home::Section,
            local: true,
            ..Symbol::default()
        });
    }

    /// Ties what the runtime reads to the thing at an address.
    fn attach(&mut self, at: u64, target: u64) {
        self.found.references.push(Reference::implied(at, target, kind::RUNTIME_DATA, Usage::Access));
    }

    fn table(&mut self, start: u64, length: u64) -> Option<()> {
        self.found.pools.push(start);
        if length > 0 {
            self.bytes(start, length)?;
            self.found.tables.push(start..start + length);
        }
        Some(())
    }
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut reader = super::Reader::new(bytes, gimli::RunTimeEndian::Little);
    let value = gimli::Reader::read_uleb128(&mut reader).ok()?;
    *bytes = reader.slice();
    Some(value)
}

/// Takes a text that follows its length.
fn counted<'b>(bytes: &mut &'b [u8]) -> Option<&'b [u8]> {
    let length = usize::try_from(varint(bytes)?).ok()?;
    bytes.split_off(..length)
}

impl<'d> Found<'d> {
    fn add_to(mut self, image: &mut Image<'d>, tables: GoTables<'d>) {
        self.tables.sort_by_key(|table| table.start);
        self.tables.dedup_by(|next, last| {
            let joins = next.start < last.end;
            last.end = if joins { last.end.max(next.end) } else { last.end };
            joins
        });
        image.tables = self.tables;
        for index in 0..image.symbols.len() {
            let symbol = image.symbols[index];
            if symbol.home == Home::Section
                && (is_mark(symbol.name) || image.is_in_table(symbol.address))
                && !symbol.dynamic
            {
                image.symbols[index] = Symbol { kind: SymbolKind::Internal, size: 0, ..symbol };
            }
        }
        for address in self.pools {
            let Some(section) = image.section_index(address).map(|at| &mut image.sections[at]) else { continue };
            if matches!(section.purpose, Purpose::List | Purpose::CodeMap) {
                section.purpose = Purpose::Pool;
            }
        }
        let mut relocations = std::mem::take(&mut image.relocations);
        relocations.retain(|it| !image.is_in_table(it.at) && !self.computed.iter().any(|field| field.contains(&it.at)));
        let computed = self.computed.into_iter().flat_map(|fields| fields.step_by(image.pointer_size.into()));
        relocations
            .extend(computed.map(|at| Reference::field(at, image.pointer_size, 0, kind::COMPUTED, Usage::Access)));
        relocations.extend(self.references);
        image.relocations = relocations;
        image.literals.extend(self.literals);
        image.implied_symbols = self.symbols;
        image.irregular("tables of", b"Go's runtime", self.breaches.into_iter().map(|breach| (true, breach)));
        build::join_ids(image, self.ids);
        (image.has_counted_strings, image.go) = (true, Some(tables));
    }
}

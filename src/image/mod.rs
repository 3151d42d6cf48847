//! One file, whatever its format: sections, symbols, references and facts in one address space.
//!
//! An object has no addresses, so each of its sections gets a synthetic one. From here on an object
//! reads like a linked file that kept its relocations.

mod btf;
mod coff;
mod debug;
mod debug_relocations;
mod detached;
mod elf;
mod erratum;
pub mod exceptions;
mod extents;
mod facts;
mod frames;
pub mod go;
mod irregular;
mod ledger;
mod macho;
mod module;
mod returns;
mod section;
mod unwind_index;
mod wasm;

pub use debug::DebugSections;
pub use facts::{Damage, Fact, Order};
pub use frames::{Frame, Frames};
pub use section::Section;

pub use crate::arch::{Linkage, Role};
pub use crate::runtime::sections::Purpose;

use crate::arch::{self, Arch, Extent, Marks, Memory, Reference, THREAD_BSS, Tls};
use crate::model::{Kind, Part};
use crate::runtime::rust;
use crate::util::Trouble;
use crate::util::bytes::read_word;

use gimli::RunTimeEndian;
use std::borrow::Cow;
use std::ops::Range;

pub type Reader<'d> = gimli::EndianSlice<'d, RunTimeEndian>;

/// Where a linked file's sections go if they have no address of their own. No processor maps it.
const UNMAPPED: u64 = 0x4000_0000_0000_0000;
const LINKED_SYMBOLS: u64 = 0x6000_0000_0000_0000;
/// The addresses that stand for one symbol, so that a small addend stays with it.
const SYMBOL_STRIDE: u64 = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub enum SymbolKind {
    Function,
    Object,
    #[default]
    Label,
    File,
    /// Means nothing outside the assembler: a section symbol, `.L…`, `$x`.
    Internal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub enum Home {
    Section,
    #[default]
    Undefined,
    /// The address is a number, or the alignment of a common symbol.
    Number,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Symbol<'d> {
    pub name: &'d [u8],
    pub address: u64,
    pub size: u64,
    /// An index into `Image::symbol_attributes`.
    pub attributes: u32,
    /// The index of the file symbol that a local symbol follows.
    pub file: u32,
    pub kind: SymbolKind,
    pub home: Home,
    pub local: bool,
    pub dynamic: bool,
}

/// A symbol's type, binding, visibility and version.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct SymbolAttributes {
    /// All of them, as the format's tools print them. It is compared and shown, and never read.
    pub text: String,
    /// The version or library by which the loader tells it from its namesakes.
    pub version: Option<String>,
}

/// A static relocation that `--emit-relocs` left in a linked file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EmittedRelocation {
    pub at: u64,
    /// Its type.
    pub kind: u32,
    /// The address of its symbol, if the file defines that.
    pub symbol: Option<u64>,
    /// That symbol is a variable's own, and no section's or label's.
    pub names_object: bool,
    pub addend: i64,
    /// A digest of what no move changes.
    pub meaning: u64,
}

/// Files that this one names, which hold more of its debug information.
#[derive(Debug, Default)]
pub struct Links<'d> {
    pub id: Option<&'d [u8]>,
    /// The name and CRC of a detached debug file.
    pub detached: Option<(&'d [u8], u32)>,
    /// The name and id of dwz's alternate file.
    pub alternate: Option<(&'d [u8], &'d [u8])>,
}

/// Where a segment is stored just after another, until start-up code copies it to its own address.
#[derive(Debug)]
pub struct Stored {
    pub address: u64,
    pub gap: u64,
    pub align: u64,
}

#[derive(Debug, Default)]
pub struct Image<'d> {
    pub arch: Arch,
    pub endian: RunTimeEndian,
    pub pointer_size: u8,
    pub linkage: Linkage,
    /// The bytes that an ELF file's first headers take, which a linker may load before the first section.
    pub header_size: Option<u64>,
    /// Sorted by address, and disjoint.
    pub sections: Vec<Section<'d>>,
    pub symbols: Vec<Symbol<'d>>,
    /// What a runtime's own tables name. Those that are `Internal` describe a literal, and do not identify it.
    pub implied_symbols: Vec<Symbol<'d>>,
    /// The first name under which a table without symbols exports each address.
    pub export_names: foldhash::HashMap<u64, Vec<u8>>,
    /// Each distinct description of a symbol.
    pub symbol_attributes: Vec<SymbolAttributes>,
    /// The format records no sizes, so a symbol's size reaches to the next symbol.
    pub sizes_inferred: bool,
    /// Static relocations of an object, or dynamic ones of a linked file, sorted by address.
    pub relocations: Vec<Reference>,
    /// In the order of the file's tables.
    pub emitted_relocations: Vec<EmittedRelocation>,
    /// Some strings have a length and no terminator, as Rust's and Go's do.
    pub has_counted_strings: bool,
    /// Nameless data whose extent the format tells: merged constants, slots, exception tables.
    pub literals: Vec<Range<u64>>,
    /// The extents of functions, from an unwind index.
    pub functions: Vec<Range<u64>>,
    /// Tables among other content, which their reader turned into other things. Sorted and disjoint.
    pub tables: Vec<Range<u64>>,
    /// What the loader makes read-only once it is relocated.
    pub relro: Option<Range<u64>>,
    pub stored: Vec<Stored>,
    pub go: Option<go::GoTables<'d>>,
    pub marks: Marks,
    pub erratum: erratum::Erratum,
    pub frames: Frames<'d>,
    pub debug: DebugSections<'d>,
    /// A section of it could not be read, and is damage.
    pub lacks_dwarf: bool,
    pub links: Links<'d>,
    pub facts: Vec<Fact>,
    /// The libraries that it needs.
    pub libraries: Vec<String>,
    pub damage: Vec<Damage>,
    /// The file's parts by name and in its own order, to say where bytes differ when no meaning does.
    pub parts: Vec<(Cow<'d, [u8]>, &'d [u8])>,
    /// The first of the addresses that stand for symbols, which the linker or loader looks up by name.
    symbol_base: u64,
}

/// Reads a file, or gives `None` if its format is not one that is understood.
pub fn load(data: &[u8]) -> Option<Result<Image<'_>, Trouble>> {
    use object::{Endianness, FileKind};
    let image = match FileKind::parse(data).ok() {
        _ if data.starts_with(b"\0asm") => wasm::load(data).or_else(|| module::load(data))?,
        Some(FileKind::Elf32) => elf::load::<object::elf::FileHeader32<Endianness>>(data),
        Some(FileKind::MachO64) => macho::load(data)?,
        Some(FileKind::Coff) => coff::load::<object::pe::ImageFileHeader>(data)?,
        Some(FileKind::CoffBig) => coff::load::<object::pe::AnonObjectHeaderBigobj>(data)?,
        Some(FileKind::Pe32) => coff::load_image::<object::pe::ImageNtHeaders32>(data)?,
        Some(FileKind::Pe64) => coff::load_image::<object::pe::ImageNtHeaders64>(data)?,
        Some(FileKind::Elf64) => elf::load::<object::elf::FileHeader64<Endianness>>(data),
        _ => return None,
    };
    Some(image.map(|mut image| {
        frames::read(&mut image);
        image.fit_functions_to_unwind_entries();
        erratum::undo(&mut image);
        exceptions::read(&mut image);
        image.marks.dead_ends = crate::arch::dead_ends(image.space(), &image.frames.ends);
        image.check_debug_tables();
        if !image.is_linked() {
            image.find_chosen_sections();
            image.name_sections();
        }
        let mut producers = image.facts.iter().filter(|fact| fact.kind == Kind::Producer);
        image.has_counted_strings |= producers.any(|fact| rust::is_producer(&fact.value))
            || image.symbols.iter().any(|symbol| rust::is_personality(symbol.name))
            || image.sizes_inferred
                && image.sections.iter().any(|it| it.role == Role::Constant && rust::names_library_source(&it.data));
        // Stable, since relocations at one offset act in order.
        image.relocations.sort_by_key(|relocation| relocation.at);
        btf::read(&mut image);
        go::read(&mut image);
        if image.go.is_some() {
            image.relocations.sort_by_key(|relocation| relocation.at);
        }
        image
    }))
}

/// Whether a file may keep debug information in other files, which can differ while it does not.
pub fn may_name_companions(data: &[u8]) -> bool {
    use object::{Object, ObjectSection};
    let Ok(file) = object::File::parse(data) else { return false };
    let (mut has_units, mut has_skeletons) = (false, false);
    for section in file.sections() {
        match section.name_bytes().ok().map(|name| (name, DebugSections::canonical_name(name))) {
            Some((b".gnu_debugaltlink" | b".debug_sup", _)) => return true,
            Some((_, Some(name))) if name == ".debug_info" => has_units = true,
            // A skeleton unit has its addresses in `.debug_addr`, or none and then names for an index.
            Some((_, Some(name))) => has_skeletons |= name == ".debug_addr" || name == ".debug_gnu_pubnames",
            _ => {}
        }
    }
    has_skeletons || !has_units && file.kind() != object::ObjectKind::Relocatable
}

impl<'d> Image<'d> {
    pub fn is_linked(&self) -> bool {
        self.linkage != Linkage::Object
    }

    /// The memory of a WebAssembly module is not among the addresses of its code, and nothing in it may move.
    pub fn has_memory_apart(&self) -> bool {
        self.arch == Arch::Wasm && self.is_linked()
    }

    /// Whether it names its compilers, and all are built on LLVM.
    pub fn is_compiled_by_llvm(&self) -> bool {
        let mut producers =
            self.facts.iter().filter(|fact| fact.kind == Kind::Producer && !fact.value.contains("LLD")).peekable();
        producers.peek().is_some() && producers.all(|fact| fact.value.contains("clang") || fact.value.contains("rustc"))
    }

    pub fn section_index(&self, address: u64) -> Option<usize> {
        let at = self.sections.partition_point(|section| section.address <= address).checked_sub(1)?;
        (address < self.sections[at].end()).then_some(at)
    }

    pub fn section_at(&self, address: u64) -> Option<&Section<'d>> {
        self.section_index(address).map(|at| &self.sections[at])
    }

    pub fn section_named(&self, name: &str) -> Option<&Section<'d>> {
        self.sections.iter().find(|section| *section.name == *name.as_bytes())
    }

    /// The bytes from an address to the end of its section.
    pub fn bytes_from(&self, address: u64) -> &[u8] {
        self.section_at(address)
            .and_then(|section| section.data.get((address - section.address) as usize..))
            .unwrap_or(&[])
    }

    /// As many of a range's bytes as the file holds.
    pub fn bytes(&self, range: Range<u64>) -> &[u8] {
        let bytes = self.bytes_from(range.start);
        &bytes[..bytes.len().min(range.end.saturating_sub(range.start) as usize)]
    }

    /// The addresses at which a linked file's sections are loaded.
    pub fn loaded(&self) -> Range<u64> {
        let mut loaded = self
            .sections
            .iter()
            .filter(|section| !(UNMAPPED..=LINKED_SYMBOLS).contains(&section.address) && section.address != 0);
        let first = loaded.next().map_or(0..0, |first| first.address..first.end());
        first.start..loaded.next_back().map_or(first.end, Section::end)
    }

    /// A pointer that the loader rebases. The addend takes the tag in its top byte, as Apple's names of types have one.
    fn rebased_pointer(&self, at: u64, width: u8, value: u64) -> Reference {
        let untagged = arch::untagged(value);
        let is_tagged = untagged != value && (self.loaded().start..=self.loaded().end).contains(&untagged);
        let (target, addend) = if is_tagged { (untagged, (value >> 56) as i32) } else { (value, 0) };
        Reference { addend, ..Reference::field(at, width, target, arch::kind::POINTER, arch::Usage::Address) }
    }

    pub fn relocations_in(&self, range: Range<u64>) -> &[Reference] {
        Reference::within(&self.relocations, range)
    }

    pub fn is_in_table(&self, address: u64) -> bool {
        crate::util::sequence::range_at(&self.tables, address).is_some()
    }

    /// The implied symbols are numbered after the file's own.
    pub fn symbol(&self, index: usize) -> &Symbol<'d> {
        self.symbols.get(index).unwrap_or_else(|| &self.implied_symbols[index - self.symbols.len()])
    }

    /// The address that stands for a symbol's name.
    pub fn symbol_address(&self, index: usize) -> u64 {
        self.symbol_base + index as u64 * SYMBOL_STRIDE
    }

    /// The symbol that an address stands for, and the addend.
    pub fn symbol_at(&self, address: u64) -> Option<(&Symbol<'d>, u64)> {
        let offset = address.checked_sub(self.symbol_base)?;
        Some((self.symbols.get(usize::try_from(offset / SYMBOL_STRIDE).ok()?)?, offset % SYMBOL_STRIDE))
    }

    pub fn attributes_of(&self, symbol: &Symbol) -> &str {
        self.symbol_attributes.get(symbol.attributes as usize).map_or("", |attributes| &attributes.text)
    }

    /// Whether a linker or loader looks a symbol up. Only debuggers read the others.
    pub fn is_bound(&self, symbol: &Symbol) -> bool {
        !symbol.local && (symbol.dynamic || !self.has_loader_symbols())
    }

    /// An ELF image keeps the loader's symbols in a table of their own.
    fn has_loader_symbols(&self) -> bool {
        self.is_linked() && !self.sizes_inferred
    }

    pub fn version_of(&self, symbol: &Symbol) -> Option<&str> {
        self.symbol_attributes.get(symbol.attributes as usize)?.version.as_deref()
    }

    fn name_export(&mut self, address: u64, name: &[u8]) {
        self.export_names.entry(address).or_insert_with(|| name.to_vec());
    }

    pub fn has_section(&self, purpose: Purpose) -> bool {
        self.sections.iter().any(|section| section.purpose == purpose)
    }

    pub fn word(&self, address: u64, width: u8) -> Option<u64> {
        self.bytes_from(address).get(..width as usize).map(|bytes| read_word(self.endian, bytes))
    }

    /// What `arch` needs of it.
    pub fn space(&self) -> arch::Space<'_> {
        let Image { arch, endian, pointer_size, linkage, .. } = *self;
        arch::Space { arch, endian, pointer_size, linkage, marks: &self.marks, memory: self }
    }

    pub fn code(&self, range: Range<u64>) -> arch::Code<'_> {
        arch::Code::new(self.space(), range)
    }

    pub fn damaged(&mut self, part: Part, subject: impl Into<String>, reason: impl ToString) {
        self.damage.push(Damage { part, subject: subject.into(), reason: reason.to_string() });
    }

    /// Takes over the debug information and symbols of this file's detached debug file.
    pub fn attach(&mut self, detached: Image<'d>) {
        self.check_detached(&detached);
        if !self.symbols.iter().any(|symbol| !symbol.dynamic) {
            let (attributes, symbols) = (self.symbol_attributes.len() as u32, self.symbols.len() as u32);
            self.symbol_attributes.extend(detached.symbol_attributes);
            let rebased = |symbol: Symbol<'d>| Symbol {
                attributes: symbol.attributes + attributes,
                file: symbol.file + symbols,
                ..symbol
            };
            self.symbols.extend(detached.symbols.into_iter().map(rebased));
        }
        (self.debug, self.lacks_dwarf) = (detached.debug, detached.lacks_dwarf);
        self.links.alternate = detached.links.alternate;
        self.facts.extend(detached.facts.into_iter().filter(|fact| fact.part == Part::Debug));
        self.damage.extend(detached.damage.into_iter().filter(|damage| damage.part == Part::Debug));
        self.parts.extend(detached.parts);
        frames::read_debug(self);
    }
}

impl Memory for Image<'_> {
    fn extent_at(&self, address: u64) -> Option<Extent> {
        self.section_at(address).map(|section| Extent {
            start: section.address,
            end: section.end(),
            role: section.role,
        })
    }

    fn bytes(&self, range: Range<u64>) -> &[u8] {
        self.bytes(range)
    }

    fn relocations_in(&self, range: Range<u64>) -> &[Reference] {
        self.relocations_in(range)
    }

    fn is_symbol(&self, address: u64) -> bool {
        self.symbol_at(address).is_some()
    }

    fn loaded(&self) -> Range<u64> {
        self.loaded()
    }

    fn landings(&self, function: u64) -> Option<Vec<crate::arch::Landing>> {
        exceptions::landings(self, function)
    }
}

/// Hands out synthetic addresses, with room between sections so that no end is also a start.
struct Placer(u64);

impl Placer {
    fn for_object() -> Self {
        Placer(0x10000)
    }

    fn place(&mut self, size: u64, align: u64) -> Result<u64, Trouble> {
        if size > crate::util::limits::OBJECT_SIZE || self.0 % UNMAPPED > crate::util::limits::OBJECT_SIZE {
            return Err(
                format!("sections are larger than the limit of {} bytes", crate::util::limits::OBJECT_SIZE).into()
            );
        }
        let address = self.0.next_multiple_of(align.clamp(64, 4096).next_power_of_two());
        self.0 = address + size + 512;
        Ok(address)
    }
}

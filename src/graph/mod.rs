//! One file as atoms and references, and the names of places in it.

mod arguments;
mod atoms;
mod classes;
mod constants;
mod cuts;
mod declared;
pub mod go;
mod handle;
mod lists;
mod offset_tables;
mod parts;
mod pointers;
mod threads;
#[cfg(test)]
mod truth;
mod unread;

pub use atoms::{Atom, AtomKind, Layout};

use crate::arch::{Reference, Usage};
use crate::image::{EmittedRelocation, Home, Image, Purpose, Role, Section, Symbol, SymbolKind};
use crate::runtime::names::demangle;
use crate::util::bytes::without_padding;
use crate::util::paths::base_name;
use crate::util::text::{is_text, lossy, quote};
use foldhash::{HashMap, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

pub struct Graph<'a> {
    pub image: &'a Image<'a>,
    pub layout: Layout,
    /// It has strings that end by a length and not by a NUL.
    pub has_rust: bool,
    module_handle: Option<u64>,
    guards: OnceLock<HashSet<u64>>,
    /// The addresses of code that the program holds. Sorted.
    code_pointers: OnceLock<Vec<u64>>,
    lists_globals_as_local: OnceLock<bool>,
    scalar_returns: OnceLock<HashSet<u64>>,
    strings: OnceLock<HashMap<&'a [u8], usize>>,
    global_names: OnceLock<HashSet<&'a [u8]>>,
    labels: OnceLock<HashMap<u64, Vec<&'a [u8]>>>,
    /// Sorted by address.
    emitted_relocations: OnceLock<Vec<&'a EmittedRelocation>>,
}

impl<'a> Graph<'a> {
    pub fn new(image: &'a Image<'a>, layout: Layout) -> Self {
        let has_rust = image.has_counted_strings;
        let mut graph = Graph {
            image,
            layout,
            has_rust,
            module_handle: None,
            guards: OnceLock::new(),
            code_pointers: OnceLock::new(),
            lists_globals_as_local: OnceLock::new(),
            scalar_returns: OnceLock::new(),
            strings: OnceLock::new(),
            global_names: OnceLock::new(),
            labels: OnceLock::new(),
            emitted_relocations: OnceLock::new(),
        };
        graph.part_module_handle();
        graph
    }

    pub fn atom(&self, index: usize) -> &Atom {
        &self.layout.atoms[index]
    }

    pub fn section(&self, atom: usize) -> &'a Section<'a> {
        &self.image.sections[self.atom(atom).section as usize]
    }

    pub fn symbol(&self, atom: usize) -> Option<&'a Symbol<'a>> {
        self.atom(atom).symbol().map(|at| self.image.symbol(at))
    }

    /// The name that identifies an atom.
    pub fn identity(&self, atom: usize) -> Option<&'a [u8]> {
        self.symbol(atom).filter(|_| self.atom(atom).named).map(|symbol| symbol.name)
    }

    /// The source file that the symbol table gives for an atom, without its directory.
    pub fn source_file(&self, atom: usize) -> Option<&'a [u8]> {
        let file = self.image.symbols.get(self.symbol(atom)?.file as usize)?;
        (file.kind == SymbolKind::File).then(|| base_name(file.name))
    }

    /// Whether what the linker made local lies among the static things of a file. GNU ld sets it apart, after a nameless one.
    pub fn lists_globals_as_local(&self) -> bool {
        let is_divider = |it: &Symbol| it.kind == SymbolKind::File && it.name.is_empty();
        *self
            .lists_globals_as_local
            .get_or_init(|| self.image.is_linked() && !self.image.symbols.iter().any(is_divider))
    }

    /// Whether anything but a branch or an exception table leads into a function, as a list of fixups or a probe's note does.
    pub fn is_pointed_into(&self, function: usize) -> bool {
        let pointers = self.code_pointers.get_or_init(|| {
            let is_pointer = |it: &&Reference| {
                !matches!(it.usage, Usage::Branch | Usage::Page)
                    && self.layout.atom_at(it.target).is_some_and(Atom::is_code)
                    && self.image.section_at(it.at).is_some_and(|it| it.purpose != Purpose::ExceptionTables)
            };
            let mut targets: Vec<_> = self.layout.references.iter().filter(is_pointer).map(|it| it.target).collect();
            targets.extend(self.image.facts.iter().flat_map(|fact| &fact.places));
            targets.sort_unstable();
            targets
        });
        let range = self.atom(function).range();
        pointers.get(pointers.partition_point(|&it| it < range.start)).is_some_and(|it| range.contains(it))
    }

    pub fn bytes(&self, atom: usize) -> &'a [u8] {
        self.image.bytes(self.atom(atom).range())
    }

    /// Whether only its content matters, so that any equal copy can stand for it.
    pub fn is_literal(&self, index: usize) -> bool {
        let atom = self.atom(index);
        atom.kind == AtomKind::Stub
            || !atom.named && atom.kind != AtomKind::Whole && self.section(index).role == Role::Constant
    }

    /// Whether nameless data is a detail of the code that uses it, which that code's listing shows or implies.
    pub fn is_part_of_user(&self, index: usize) -> bool {
        let (atom, section) = (self.atom(index), self.section(index));
        let is_small = || self.layout.references_of(index).is_empty() && without_padding(self.bytes(index)).len() <= 16;
        section.is_linker_made()
            || section.purpose == Purpose::ExceptionTables
            || self.is_jump_entry(atom.start)
            || self.layout.references_of(index).first().is_some_and(|it| {
                self.layout.atom_at(it.target).is_some_and(|code| code.is_code() && code.start != it.target)
            })
            || self.is_literal(index) && (self.text(index).is_some() || is_small())
    }

    /// Whether a finding is about it, rather than about its user.
    pub fn is_subject(&self, index: usize) -> bool {
        self.is_landmark(index) && !self.identity(index).is_some_and(crate::runtime::names::is_exception_pointer)
    }

    /// Whether it stands on its own: a function, a named object or a whole section.
    pub fn is_landmark(&self, index: usize) -> bool {
        let atom = self.atom(index);
        atom.named || matches!(atom.kind, AtomKind::Function | AtomKind::Whole)
    }

    /// The NUL-terminated text at an address in constant data.
    pub fn string_at(&self, address: u64) -> Option<&'a [u8]> {
        self.image.section_at(address).filter(|section| section.role == Role::Constant)?;
        self.letters_at(address)
    }

    /// The same, in any data.
    pub fn letters_at(&self, address: u64) -> Option<&'a [u8]> {
        let bytes = self.image.bytes_from(address);
        Some(&bytes[..memchr::memchr(0, &bytes[..bytes.len().min(1 << 16)])?]).filter(|text| is_text(text))
    }

    /// The text that an atom holds, if it holds nothing else.
    pub fn text(&self, atom: usize) -> Option<&'a [u8]> {
        let (bytes, start) = (self.bytes(atom), self.atom(atom).start);
        let has_pointers = self.layout.references_of(atom).iter().any(|reference| !reference.is_tentative());
        let own = Some(without_padding(bytes))
            .filter(|text| !text.is_empty() && !has_pointers && !self.atom(atom).is_code() && is_text(text))?;
        // A merged tail cuts a string short.
        let runs_on = own.len() == bytes.len() && !self.has_rust && self.atom(atom).kind == AtomKind::Piece;
        Some(runs_on.then(|| self.string_at(start)).flatten().unwrap_or(own))
    }

    pub fn is_string(&self, atom: usize) -> bool {
        self.is_literal(atom) && self.text(atom).is_some()
    }

    /// Whether an atom is a constant of printable ASCII in 32-bit characters, with its terminator.
    pub fn is_wide_text(&self, atom: usize) -> bool {
        let (words, rest) = self.bytes(atom).as_chunks::<4>();
        let characters = words.iter().map(|word| crate::util::bytes::read_word(self.image.endian, word));
        let length = characters.clone().take_while(|it| (0x20..0x7f).contains(it)).count();
        self.is_literal(atom)
            && rest.is_empty()
            && (1..words.len()).contains(&length)
            && characters.skip(length).all(|it| it == 0)
    }

    /// Whether an atom is a terminated constant of printable ASCII with a few other bytes, as a template may be.
    pub fn is_marked_text(&self, atom: usize) -> bool {
        let (bytes, text) = (self.bytes(atom), without_padding(self.bytes(atom)));
        self.is_literal(atom)
            && (4..bytes.len()).contains(&text.len())
            && !text.contains(&0)
            && 3 * text.iter().filter(|it| !it.is_ascii_graphic() && !it.is_ascii_whitespace()).count() <= text.len()
            && self.layout.references_of(atom).iter().all(Reference::is_tentative)
    }

    /// Whether a string begins at an address, and not merely the tail of one.
    pub fn starts_text(&self, address: u64) -> bool {
        let follows_end = || {
            self.image.word(address.wrapping_sub(1), 1).is_none_or(|byte| byte < b' '.into())
                || self.layout.atom_at(address - 1).is_some_and(|atom| atom.named && atom.end == address)
        };
        self.string_at(address).is_some_and(|text| text.len() > 1) && (self.has_rust || follows_end())
    }

    /// Whether a string that reaches an address may go on there.
    pub fn continues_text(&self, address: u64) -> bool {
        self.string_at(address).is_some_and(|rest| !rest.is_empty()) && !self.is_jump_entry(address)
    }

    /// The references in a range, which must start in an atom.
    pub fn references_in(&self, range: Range<u64>) -> &[Reference] {
        self.layout.index_at(range.start).map_or(&[], |atom| self.layout.references_from(atom, range))
    }

    /// The first address in a range that holds a reference, or a byte other than zero.
    pub fn first_filled(&self, range: Range<u64>) -> Option<u64> {
        // A table of relocated pointers is all zeros, so a search for a byte would cross it again for each entry.
        let (mut start, mut window) = (range.start, 256u64);
        while start < range.end {
            let end = range.end.min(start.saturating_add(window));
            if let Some(found) = self.first_filled_in(start..end) {
                return Some(found);
            }
            (start, window) = (end, window.saturating_mul(4));
        }
        None
    }

    fn first_filled_in(&self, range: Range<u64>) -> Option<u64> {
        let byte = self.image.bytes(range.clone()).iter().position(|&byte| byte != 0).map(|at| range.start + at as u64);
        let before = (!range.is_empty()).then(|| self.references_in(range.start..byte.unwrap_or(range.end)).first());
        before.flatten().map(|reference| reference.at).or(byte)
    }

    /// Whether a range may be padding.
    pub fn is_blank(&self, range: Range<u64>) -> bool {
        self.first_filled(range).is_none()
    }

    fn emitted_relocations(&self) -> &[&'a EmittedRelocation] {
        self.emitted_relocations.get_or_init(|| {
            let mut sorted: Vec<_> = self.image.emitted_relocations.iter().collect();
            sorted.sort_by_key(|relocation| relocation.at);
            sorted
        })
    }

    pub fn emitted_relocation(&self, address: u64) -> Option<&'a EmittedRelocation> {
        let sorted = self.emitted_relocations();
        sorted.binary_search_by_key(&address, |relocation| relocation.at).ok().map(|at| sorted[at])
    }

    /// Whether `--emit-relocs` would have kept a relocation at an address. The linker's own sections have none.
    pub fn keeps_relocations_at(&self, address: u64) -> bool {
        !self.image.emitted_relocations.is_empty()
            && self.image.section_at(address).is_some_and(|it| !it.is_linker_made())
    }

    /// Whether a function is declared to return at most one register. A clone or a part has a dot in its name.
    pub fn returns_scalar(&self, atom: usize) -> bool {
        self.symbol(atom).is_some_and(|symbol| !symbol.name.contains(&b'.'))
            && self.scalar_returns.get_or_init(|| self.image.scalar_returns()).contains(&self.atom(atom).start)
    }

    /// Whether an atom is a vtable or a `type_info`, which no source can index or enlarge.
    pub fn is_class_data(&self, atom: usize) -> bool {
        self.section(atom).role == Role::Constant
            && classes::is_class_data(self.image, &self.layout.references, self.atom(atom).range())
    }

    /// Whether it is the `type_info` of a type that only one unit knows, which is told from its namesakes by its address.
    pub fn describes_local_type(&self, atom: usize) -> bool {
        self.class_name(atom).is_some_and(|(name, offset)| offset == 0 && name.starts_with(b"*"))
    }

    /// The vtable without functions that ends at an address.
    pub fn bare_vtable_before(&self, address: u64) -> Option<usize> {
        let is_end = classes::ends_bare_vtable(self.image, &self.layout.references, address);
        self.layout.index_at(address.wrapping_sub(1)).filter(|&atom| is_end && self.is_class_data(atom))
    }

    /// Whether class data has nothing glued to its end. Its last word is a pointer, and no later one leads to data.
    pub fn holds_only_class_data(&self, atom: usize) -> bool {
        let Some((_, methods @ [.., last])) = self.layout.references_of(atom).split_first() else { return false };
        let is_method = |it: &Reference| self.layout.atom_at(it.target).is_none_or(Atom::is_code);
        methods.iter().all(is_method) && self.is_blank(last.end()..self.atom(atom).end)
    }

    /// Whether a range holds one `type_info` and nothing else.
    pub fn is_one_type_info(&self, range: Range<u64>) -> bool {
        let end = classes::end_of_type_info(self.image, &self.layout.references, range.start);
        end.is_some_and(|end| self.is_blank(end.min(range.end)..range.end))
    }

    /// Whether a jump table's entry lies at an address.
    pub fn is_jump_entry(&self, address: u64) -> bool {
        let first = self.references_in(address..address + 1).first();
        let wider = || self.references_in(address.saturating_sub(4)..address).first().filter(|it| it.end() > address);
        first.or_else(wider).is_some_and(|entry| entry.kind == crate::arch::kind::TABLE_ENTRY && !entry.is_tentative())
    }

    /// The name of the type that a vtable or a `type_info` belongs to, and where its first pointer lies.
    pub fn class_name(&self, atom: usize) -> Option<(&'a [u8], u64)> {
        let (start, width) = (self.atom(atom).start, u64::from(self.image.pointer_size));
        let first = self.layout.references_of(atom).first().filter(|_| self.is_class_data(atom))?;
        let name = if first.at == start { start } else { first.target }.wrapping_add(width);
        Some((self.string_at(self.references_in(name..name + 1).first()?.target)?, first.at - start))
    }

    /// How often a text lies between two NULs among the constants.
    pub fn count_string(&self, text: &[u8]) -> usize {
        let count = || {
            let mut counts = HashMap::default();
            let constants = self.image.sections.iter().filter(|section| section.role == Role::Constant);
            for text in constants.flat_map(|section| section.data.split(|&byte| byte == 0)).filter(|it| !it.is_empty())
            {
                *counts.entry(text).or_default() += 1;
            }
            counts
        };
        self.strings.get_or_init(count).get(text).copied().unwrap_or(0)
    }

    pub fn has_global(&self, name: &[u8]) -> bool {
        self.global_names
            .get_or_init(|| {
                self.image.symbols.iter().filter(|symbol| !symbol.local).map(|symbol| symbol.name).collect()
            })
            .contains(name)
    }

    /// The sizeless symbols at an address, such as `_edata`.
    pub fn labels_at(&self, address: u64) -> &[&'a [u8]] {
        let collect =
            || {
                let mut labels = HashMap::<_, Vec<_>>::default();
                for symbol in self.image.symbols.iter().filter(|symbol| {
                    symbol.home == Home::Section && symbol.size == 0 && symbol.kind == SymbolKind::Label
                }) {
                    labels.entry(symbol.address).or_default().push(symbol.name);
                }
                labels
            };
        self.labels.get_or_init(collect).get(&address).map_or(&[], Vec::as_slice)
    }

    /// The place in this file that a slot of the GOT leads to, unless another module defines its name first.
    pub fn address_in_slot(&self, slot: u64) -> Option<u64> {
        self.image.section_at(slot).filter(|it| it.is_linker_made())?;
        Some(self.image.definition(self.references_in(slot..slot + 1).first()?.target))
    }

    /// The symbol that a stub or a slot of the GOT leads to.
    pub fn import(&self, atom: usize) -> Option<&'a Symbol<'a>> {
        let slot = match self.atom(atom).kind {
            AtomKind::Stub => self.layout.index_at(
                self.layout.references_of(atom).iter().find(|reference| reference.usage == Usage::Access)?.target,
            )?,
            _ => atom,
        };
        self.section(slot)
            .is_linker_made()
            .then(|| self.image.symbol_at(self.layout.references_of(slot).first()?.target))
            .flatten()
            .map(|found| found.0)
    }

    /// That of its symbol, or else the one under which it is exported.
    pub fn known_name(&self, index: usize) -> Option<&'a [u8]> {
        let exported = || self.image.export_names.get(&self.atom(index).start).map(Vec::as_slice);
        self.symbol(index).map(|it| it.name).or_else(exported)
    }

    pub fn name(&self, index: usize) -> String {
        let (atom, section) = (self.atom(index), self.section(index));
        match self.known_name(index) {
            Some(name) => demangle(name),
            None if atom.start == section.address && (atom.end == section.end() || !self.image.is_linked()) => {
                lossy(&section.name)
            }
            None => format!("{}+{:#x}", lossy(&section.name), atom.start - section.address),
        }
    }

    /// An address as `name+offset`.
    pub fn place(&self, address: u64) -> String {
        let offset = |name: String, offset: u64| if offset == 0 { name } else { format!("{name}+{offset:#x}") };
        if let Some((symbol, addend)) = self.image.symbol_at(address) {
            return offset(demangle(symbol.name), addend);
        }
        match (
            self.layout.index_at(address).filter(|&atom| self.is_landmark(atom) || self.known_name(atom).is_some()),
            self.image.section_at(address),
        ) {
            (Some(atom), _) => offset(self.name(atom), address - self.atom(atom).start),
            (None, Some(section)) => offset(lossy(&section.name), address - section.address),
            (None, None) => format!("{address:#x}"),
        }
    }

    /// What lies at an address, in words that do not depend on the layout.
    pub fn describe(&self, address: u64) -> String {
        self.describe_within(address, 2)
    }

    fn describe_within(&self, address: u64, depth: u32) -> String {
        let Some(atom) = self.layout.index_at(address).filter(|&atom| !self.is_landmark(atom)) else {
            return self.place(address);
        };
        if let Some(symbol) = self.import(atom) {
            return demangle(symbol.name) + if self.atom(atom).is_code() { "@plt" } else { "@got" };
        }
        let bytes = self.image.bytes(address..self.atom(atom).end);
        let first = self
            .layout
            .references_of(atom)
            .iter()
            .find(|reference| reference.at == address && reference.usage != Usage::Derived);
        match (self.text(atom).and_then(|text| text.get((address - self.atom(atom).start) as usize..)), first) {
            _ if !self.is_literal(atom) && self.atom(atom).symbol().is_some() => self.place(address),
            _ if self.atom(atom).kind == AtomKind::Literal && self.atom(atom).symbol().is_some() => {
                format!("<type {}>", self.place(address))
            }
            _ if !self.is_literal(atom) => format!("<variable in {}>", lossy(&self.section(atom).name)),
            (Some(text), _) => quote(text),
            (None, Some(first))
                if self
                    .layout
                    .atom_at(first.target)
                    .is_some_and(|target| target.is_code() && target.start != first.target) =>
            {
                "<jump table>".to_owned()
            }
            (None, Some(first)) if depth > 0 => format!("<&{}>", self.describe_within(first.target, depth - 1)),
            (None, Some(_)) => "<pointers>".to_owned(),
            (None, None) => {
                format!("<constant {}>", crate::util::text::hex(without_padding(&bytes[..bytes.len().min(16)])))
            }
        }
    }

    pub fn describe_reference(&self, reference: &Reference) -> String {
        let target = self.describe(reference.target);
        match reference.addend {
            addend if addend == 0 || reference.kind == crate::arch::kind::OPERAND => target,
            tag if reference.kind == crate::arch::kind::POINTER && reference.width == 8 => {
                format!("{target} tagged {tag:#x}")
            }
            addend @ ..0 => format!("{target}-{:#x}", addend.unsigned_abs()),
            addend => format!("{target}+{addend:#x}"),
        }
    }
}

//! Symbol tables, and the sections that hold symbol indices.

use super::relocations::SymbolEffect;
use super::{Elf, Loader, Slot};
use crate::arch::{self, Arch};
use crate::image::{Fact, Home, Symbol, SymbolKind};
use crate::model::{Class, Kind};
use crate::runtime::names::stem;
use crate::util::Trouble;
use crate::util::text::lossy;
use gimli::Reader as _;
use object::read::elf::{SectionHeader, Sym};
use object::{SectionIndex, SymbolIndex, elf};
use std::ops::Range;

fn is_mapping_symbol(name: &[u8]) -> bool {
    matches!(
        name,
        [b'$', b'a' | b'd' | b't' | b'x'] | [b'$', b'a' | b'd' | b't' | b'x', b'.', ..] | [b'$', b'x', b'r', b'v', ..]
    )
}

fn is_internal(name: &[u8]) -> bool {
    // mold names its stubs and slots, and numbers its thunks.
    let made_by_mold = || {
        memchr::memrchr(b'$', name)
            .is_some_and(|at| matches!(&name[at + 1..], b"plt" | b"pltgot" | b"got" | b"gottp" | b"tlsgd" | b"tlsdesc"))
    };
    name.is_empty()
        || name.starts_with(b".L")
        || name.starts_with(b"GCC_except_table")
        || name.starts_with(b"$tmp")
        || is_mapping_symbol(name)
        || made_by_mold()
}

impl<'d, H: Elf> Loader<'d, H> {
    pub(super) fn symbols(&mut self, index: usize, header: &'d H::SectionHeader) -> Result<(), Trouble> {
        let endian = self.endian;
        let table = self.table.symbol_table_by_index(endian, self.data, SectionIndex(index))?;
        let dynamic = header.sh_type(endian) == elf::SHT_DYNSYM;
        let versions = if dynamic { self.table.versions(endian, self.data)? } else { None };
        let base = self.image.symbols.len();
        let first_global = header.sh_info(endian) as usize;
        let (mut file, mut misplaced) = (base as u32, 0);
        let mut described = foldhash::HashMap::default();
        self.image.symbols.reserve_exact(table.len());
        for (at, raw) in table.enumerate() {
            let name = table.symbol_name(endian, raw)?;
            let (value, local) = (raw.st_value(endian).into(), raw.is_local());
            misplaced += usize::from(local != (at.0 < first_global));
            let mut kind = match raw.st_type() {
                elf::STT_SECTION => SymbolKind::Internal,
                elf::STT_FILE => SymbolKind::File,
                _ if local && is_internal(name) => SymbolKind::Internal,
                // The 32-bit MIPS ABI starts the assembler's labels with `$`.
                _ if local && self.image.arch == Arch::Mips && name.starts_with(b"$") => SymbolKind::Internal,
                elf::STT_FUNC | elf::STT_GNU_IFUNC => SymbolKind::Function,
                elf::STT_NOTYPE => SymbolKind::Label,
                _ => SymbolKind::Object,
            };
            if kind == SymbolKind::File {
                file = (base + at.0) as u32;
            }
            let section = table.symbol_section(endian, raw, at)?;
            let slot = section.and_then(|section| self.slots.get(section.0));
            let (home, address) = match slot {
                // A loader asks only whether the index is 0.
                None if section.is_some() => {
                    self.image.irregular("symbol", name, [(true, "its section does not exist")]);
                    (if self.image.is_linked() { Home::Section } else { Home::Number }, value)
                }
                None if raw.is_undefined(endian) => (Home::Undefined, value),
                // GNU ld marks these as absolute on some processors.
                None if self.image.is_linked() && matches!(name, b"_DYNAMIC" | b"_GLOBAL_OFFSET_TABLE_") => {
                    (Home::Section, value)
                }
                None => (Home::Number, value),
                Some(Slot::Debug { offset, .. }) => {
                    self.debug_symbols.insert(base + at.0, offset.wrapping_add(value));
                    if kind != SymbolKind::Internal && !local {
                        self.image.facts.push(
                            Fact::semantic(Kind::Symbol, lossy(&stem(name)), format!("{:?}", raw.st_info())).in_debug(),
                        );
                    }
                    kind = SymbolKind::Internal;
                    (Home::Number, value)
                }
                Some(&Slot::Placed { address, .. })
                    if !self.image.is_linked() || (super::UNMAPPED..super::THREAD_BSS).contains(&address) =>
                {
                    (Home::Section, address.wrapping_add(value))
                }
                Some(Slot::Placed { .. }) if raw.st_type() == elf::STT_TLS => {
                    (Home::Section, self.image.marks.tls_address(value))
                }
                Some(Slot::Placed { .. }) => (Home::Section, value),
                // A group's signature may be a symbol in the group's own section.
                Some(Slot::Consumed) => {
                    kind = if local && !self.image.is_linked() { SymbolKind::Internal } else { kind };
                    (if self.image.is_linked() { Home::Section } else { Home::Number }, value)
                }
            };
            let thumb = self.image.arch == Arch::Arm && kind == SymbolKind::Function && address & 1 == 1;
            let special = if section.is_none() { raw.st_shndx(endian) } else { elf::SymbolSection(1) };
            let version = versions.as_ref().map(|versions| versions.version_index(endian, at));
            // Debuggers go by the section that a function's symbol names, wherever its address is.
            let is_sized = raw.st_size(endian).into() != 0;
            let is_outside = match slot {
                // A function with no instructions may come last.
                Some(&Slot::Placed { address: start, size }) if !is_sized => address.wrapping_sub(start) > size,
                Some(&Slot::Placed { address: start, size }) => address.wrapping_sub(start) >= size,
                other => other.is_some(),
            };
            let is_astray = is_outside && (is_sized || kind == SymbolKind::Function);
            // A linker's own labels may lie outside theirs, which still tells code from data.
            let nature = section.filter(|_| !is_sized && self.image.is_linked()).map(|section| self.nature(section));
            let key = (raw.st_info(), raw.st_other(), special, version, thumb, is_astray, nature);
            let attributes = match described.get(&key) {
                Some(&known) => known,
                None => {
                    let mut text = format!("{:?}, {:?}", raw.st_type(), raw.st_bind());
                    // Once linked, a local symbol's visibility tells only how it came to be local.
                    if !local || !self.image.is_linked() {
                        text += &format!(", {:?}", raw.st_visibility());
                    }
                    if raw.st_other().0 > 3 {
                        text += &format!(", other {:#x}", raw.st_other().0 & !3);
                    }
                    if is_astray {
                        text += ", outside its section";
                    }
                    text += nature.unwrap_or("");
                    if section.is_none() {
                        text += &format!(", {special:?}");
                    }
                    let mut named = None;
                    if let (Some(versions), Some(index)) = (&versions, version) {
                        named = versions.version(index.index())?.map(|version| {
                            [version.name(), version.file().unwrap_or(b"")].map(lossy).join(" ").trim_end().to_owned()
                        });
                        if index.is_hidden() {
                            *named.get_or_insert_default() += " (not the default)";
                        } else if index.is_local() && home != Home::Undefined {
                            text += ", local version";
                        }
                    }
                    text += if thumb { ", Thumb" } else { "" };
                    *described.entry(key).or_insert(self.attributes.versioned(&mut self.image, text, named))
                }
            };
            let checks = [(kind == SymbolKind::File && section.is_some(), "a file's symbol is in a section")];
            self.image.irregular("symbol table", b"", checks);
            if kind == SymbolKind::Internal {
                self.malformed_label(at.0, name, raw, section);
            }
            if name == b"__global_pointer$" && self.image.is_linked() {
                self.image.marks.global_pointer = Some(address);
            }
            if thumb || raw.st_type() == elf::STT_GNU_IFUNC {
                self.effects.insert(base + at.0, if thumb { SymbolEffect::Thumb } else { SymbolEffect::Resolver });
            }
            let (address, size) = (address - u64::from(thumb), raw.st_size(endian).into());
            self.image.symbols.push(Symbol {
                name,
                address,
                size,
                attributes,
                file: if local { file } else { base as u32 },
                kind,
                home,
                local,
                dynamic,
            });
        }
        self.symbol_tables.push((index, base, table.len()));
        if misplaced > 0 {
            self.image.facts.push(Fact::semantic(
                Kind::Symbol,
                lossy(self.name(header)),
                format!("{misplaced} symbols are on the wrong side of the first global"),
            ));
        }
        self.mapping_symbols(base);
        Ok(())
    }

    fn nature(&self, section: SectionIndex) -> &'static str {
        let Ok(header) = self.table.section(section) else { return "" };
        match header.sh_flags(self.endian) {
            flags if !flags.contains(elf::SHF_ALLOC) => ", not loaded",
            flags if flags.contains(elf::SHF_EXECINSTR) => ", in code",
            flags if flags.contains(elf::SHF_WRITE) => ", in variables",
            _ => ", in constants",
        }
    }

    /// ARM, AArch64 and RISC-V mark where data and each instruction set begin.
    fn mapping_symbols(&mut self, base: usize) {
        let symbols = || self.image.symbols[base..].iter().filter(|symbol| symbol.home == Home::Section);
        let marks = symbols().filter(|symbol| symbol.local && is_mapping_symbol(symbol.name));
        let mut marks: Vec<_> = marks.map(|symbol| (symbol.address, symbol.name[1])).collect();
        marks.sort_unstable();
        let mut code: Vec<_> = self
            .image
            .sections
            .iter()
            .filter(|section| section.role == crate::image::Role::Code)
            .map(|section| section.address..section.end())
            .collect();
        code.sort_by_key(|range| range.start);
        let extent = |at: usize| -> Option<Range<u64>> {
            let start = marks[at].0;
            let section = crate::util::sequence::range_at(&code, start)?;
            Some(start..marks.get(at + 1).map_or(section.end, |next| next.0.min(section.end)))
        };
        let marked = |letter| (0..marks.len()).filter(|&at| marks[at].1 == letter).filter_map(extent).collect();
        (self.image.marks.data_in_code, self.image.marks.thumb) = (marked(b'd'), marked(b't'));
        if !marks.is_empty() {
            self.marks_in_functions(base);
        }
    }

    /// Linkers and debuggers go by the marks. Which are needed depends on the order, so this states what they say.
    fn marks_in_functions(&mut self, base: usize) {
        let (image, mut facts) = (&self.image, Vec::new());
        for symbol in image.symbols[base..].iter().filter(|symbol| symbol.kind == SymbolKind::Function) {
            let (start, end) = (symbol.address, symbol.address.saturating_add(symbol.size));
            for (subject, runs) in [("data in code", &image.marks.data_in_code), ("Thumb code", &image.marks.thumb)] {
                let later = &runs[runs.partition_point(|run| run.end <= start)..];
                let mut parts = Vec::<Range<u64>>::new();
                for run in later.iter().take_while(|run| run.start < end).filter(|run| !run.is_empty()) {
                    let part = run.start.max(start) - start..run.end.min(end) - start;
                    match parts.last_mut() {
                        Some(last) if last.end == part.start => last.end = part.end,
                        _ => parts.push(part),
                    }
                }
                if !parts.is_empty() && start < end {
                    facts.push(Fact::semantic(Kind::Note, subject, format!("bytes {parts:?} of")).at([start]));
                }
            }
        }
        self.image.facts.extend(facts);
    }

    /// The index in `image.symbols` of an entry of the symbol table in section `table`.
    pub(super) fn symbol_index(&self, table: SectionIndex, entry: SymbolIndex) -> Result<usize, Trouble> {
        let found = self.symbol_tables.iter().find(|known| known.0 == table.0 && entry.0 < known.2);
        found.map(|known| known.1 + entry.0).ok_or_else(|| format!("symbol {} does not exist", entry.0).into())
    }

    pub(super) fn group(&mut self, _: usize, header: &'d H::SectionHeader) -> Result<(), Trouble> {
        let Some((flags, members)) = header.group(self.endian, self.data)? else { return Ok(()) };
        let signature = &self.image.symbols
            [self.symbol_index(header.link(self.endian), SymbolIndex(header.sh_info(self.endian) as usize))?];
        let mut name = signature.name;
        let (mut placed, mut debug) = (Vec::new(), false);
        for member in members.iter().map(|member| member.get(self.endian) as usize) {
            match self.slots.get(member).ok_or("a member does not exist")? {
                // An object's sections were placed in order.
                Slot::Placed { address, .. } => {
                    placed.extend(self.image.sections.binary_search_by_key(address, |section| section.address))
                }
                Slot::Debug { .. } => debug = true,
                Slot::Consumed => {}
            }
        }
        if name.is_empty() {
            name = members
                .first()
                .and_then(|first| self.table.section(SectionIndex(first.get(self.endian) as usize)).ok())
                .map_or(name, |first| self.name(first));
        }
        if debug && placed.is_empty() {
            self.image.facts.push(
                Fact::new(Class::Metadata, Kind::Id, "groups of debug sections", format!("{} {flags:?}", lossy(name)))
                    .in_debug(),
            );
        }
        for at in placed {
            self.image.sections[at].group = name;
            self.image.sections[at].attributes += &format!(", group flags {:#x}", flags.0);
        }
        Ok(())
    }

    /// Which symbols have their address taken, so that the linker must not fold them.
    pub(super) fn address_significance(&mut self, _: usize, header: &'d H::SectionHeader) -> Result<(), Trouble> {
        let bytes = header.data(self.endian, self.data)?;
        // A tool that reorders symbols without knowing this table clears the link, and lld then ignores it.
        if header.sh_link(self.endian) == 0 {
            self.image.facts.push(Fact::semantic(Kind::Symbol, ".llvm_addrsig", "not linked to a symbol table"));
            return Ok(());
        }
        let mut reader = crate::image::Reader::new(bytes, self.image.endian);
        while !reader.is_empty() {
            let index = self.symbol_index(header.link(self.endian), SymbolIndex(reader.read_uleb128()? as usize))?;
            let symbol = &self.image.symbols[index];
            let place = if symbol.local {
                arch::code_address(self.image.space(), symbol.address)
            } else {
                self.image.symbol_address(index)
            };
            self.image.facts.push(Fact::semantic(Kind::Symbol, ".llvm_addrsig", "address taken of").at([place]));
        }
        Ok(())
    }
}

//! Relocations: applied to an object's DWARF and unwind tables, and kept as references elsewhere.

use super::packed;
use super::{Elf, Loader, Slot};
use crate::arch::relocation::{self, Dynamic, Field};
use crate::arch::{self, Reference, Usage, kind};
use crate::image::debug_relocations::{self as fields, RelocatedField};
use crate::image::irregular::overlap;
use crate::image::{EmittedRelocation, Home, Role, SymbolKind};
use crate::image::{Fact, Order};
use crate::model::{Assumption, Kind};
use crate::util::Trouble;
use crate::util::bytes::read_word;
use crate::util::digest::digest;
use object::read::elf::{Crel, SectionHeader, Sym};
use object::{SectionIndex, SymbolIndex, elf};

/// Why a relocation against a symbol gives something other than one against a label at the same address.
#[derive(Clone, Copy)]
pub enum SymbolEffect {
    Thumb = 1,
    /// The function there is called, and gives the address.
    Resolver,
    /// The linker picks an entry of a merged section by the addend, before the instruction's length is taken out.
    MergedEntry,
}

fn resolver(place: u64) -> Fact {
    let fact = Fact::semantic(Kind::Dynamic, "IFUNC resolvers", "").at([place]);
    Fact { order: Order::Assumed(Assumption::Resolvers), ..fact }
}

impl<'d, H: Elf> Loader<'d, H> {
    pub(super) fn relocations(&mut self, _: usize, header: &'d H::SectionHeader) -> Result<(), Trouble> {
        let (endian, data) = (self.endian, self.data);
        let is_emitted = self.image.is_linked() && !self.is_loaded(header);
        if is_emitted && !self.table.section(header.info_link(endian)).is_ok_and(|target| self.is_loaded(target)) {
            // Those of debug information are applied already, and nothing reads them.
            return Ok(());
        }
        let (section_type, width) = (header.sh_type(endian), self.image.pointer_size);
        if [object::elf::SHT_RELR, packed::ANDROID_RELR].contains(&section_type) {
            let words =
                header.data(endian, data)?.chunks_exact(width.into()).map(|word| read_word(self.image.endian, word));
            for at in packed::relr_addresses(words, width.into()) {
                let target =
                    self.image.word(at, self.image.pointer_size).ok_or("a relocation is outside every section")?;
                self.relative_relocation(at, target);
            }
            return Ok(());
        }
        let (entries, explicit): (Vec<Crel>, bool) = if let Some((entries, _)) = header.rela(endian, data)? {
            (
                entries.iter().map(|entry| Crel::from_rela(entry, endian, self.header.is_mips64el(endian))).collect(),
                true,
            )
        } else if let Some((entries, _)) = header.rel(endian, data)? {
            (entries.iter().map(|entry| Crel::from_rel(entry, endian)).collect(), false)
        } else if let Some((entries, _)) = header.crel(endian, data)? {
            let (expected, explicit) = (entries.len(), entries.is_rela());
            let entries: Vec<_> = entries.take(data.len()).collect::<Result<_, _>>()?;
            if entries.len() != expected {
                return Err("the table is cut short".into());
            }
            (entries, explicit)
        } else {
            let entries = packed::unpack(header.data(endian, data)?, width == 8, data.len());
            (entries.ok_or("its packed entries cannot be read")?, section_type == packed::ANDROID_RELA)
        };
        let table = header.link(endian);
        if is_emitted {
            return entries.iter().try_for_each(|entry| self.emitted_relocation(entry, table));
        }
        if self.image.is_linked() {
            let is_of_plt = self.name(header).ends_with(b".plt");
            if is_of_plt {
                self.image.marks.jump_slots = entries.iter().map(|entry| entry.r_offset).collect();
            }
            match self.runs_own_resolver(&entries, table) {
                true if is_of_plt => self.slots_around_resolvers(&entries, table)?,
                true => self.words_after_resolvers(&entries, table),
                false => {}
            }
            return entries.iter().try_for_each(|entry| self.dynamic_relocation(entry, explicit, table));
        }
        match self.slots.get(header.sh_info(endian) as usize).cloned() {
            Some(Slot::Debug { size: 0, .. }) if self.image.lacks_dwarf => Ok(()),
            Some(Slot::Debug { name, offset, size }) => {
                let patches = self.patches(&entries, explicit, table)?;
                relocation::apply(self.image.debug.patchable(&name, offset, size), 0, self.image.endian, &patches)?;
                let extent = |patch: &relocation::Patch| match patch.field {
                    Field::Absolute(width) | Field::Relative(width) => (patch.offset, width.into()),
                    _ => (patch.offset, 0),
                };
                let checks = [
                    (relocation::has_half_pair(&patches), "one is half of a pair"),
                    (overlap(patches.iter().map(extent)), "one overwrites another"),
                ];
                self.image.irregular("relocations of", name.as_bytes(), checks);
                let fields = self.fields(&entries, table)?;
                self.image.check_debug_relocations(&name, offset, size, fields);
                Ok(())
            }
            Some(Slot::Placed { address, .. }) if address == self.image.frames.address => {
                let patches = self.patches(&entries, explicit, table)?;
                let checks = [(relocation::has_half_pair(&patches), "one is half of a pair")];
                self.image.irregular("relocations of", b".eh_frame", checks);
                relocation::apply(self.image.frames.data.to_mut(), address, self.image.endian, &patches)
            }
            Some(Slot::Placed { address, size }) => (0..entries.len())
                .try_for_each(|at| self.static_relocation(&entries[at..], explicit, table, address..address + size)),
            _ => Err("it applies to no section that can be relocated".into()),
        }
    }

    fn patches(
        &self,
        entries: &[Crel],
        explicit: bool,
        table: SectionIndex,
    ) -> Result<Vec<relocation::Patch>, Trouble> {
        let patch = |entry: &Crel| {
            let field = Field::of_elf(self.image.arch, entry.r_type)
                .ok_or_else(|| format!("relocation type {} is not known", entry.r_type.0))?;
            let value = match entry.symbol().map(|symbol| self.symbol_index(table, symbol)).transpose()? {
                None => 0,
                Some(index) => match (self.image.symbols[index].home, self.debug_symbols.get(&index)) {
                    (_, Some(&offset)) => offset,
                    (Home::Section, _) => self.image.symbols[index].address,
                    _ => self.image.symbol_address(index),
                },
            };
            Ok(relocation::Patch {
                offset: entry.r_offset,
                field,
                value: value.wrapping_add_signed(entry.r_addend),
                addend_in_place: !explicit,
            })
        };
        entries.iter().map(patch).collect()
    }

    fn fields(&self, entries: &[Crel], table: SectionIndex) -> Result<Vec<RelocatedField>, Trouble> {
        let (endian, names) = (self.endian, elf::machine_names(self.header.e_machine(self.endian)));
        let symbols = self.table.symbol_table_by_index(endian, self.data, table)?;
        let is_offset = |kind| {
            matches!(
                Field::of_elf(self.image.arch, kind),
                Some(Field::Absolute(4 | 8) | Field::Add(32 | 64) | Field::Subtract(32 | 64))
            )
        };
        let mut known = foldhash::HashMap::default();
        let mut target = |index: SymbolIndex, kind: elf::RelocationType| -> Result<_, Trouble> {
            let symbol = symbols.symbol(index)?;
            let section = symbols.symbol_section(endian, symbol, index)?;
            Ok(*known.entry((section, symbol.st_type(), kind)).or_insert_with(|| {
                let header = section.and_then(|section| self.table.section(section).ok());
                let is_thread_local = symbol.st_type() == elf::STT_TLS
                    || header.is_some_and(|header| header.sh_flags(endian).contains(elf::SHF_TLS));
                let name = names.r.name(kind).unwrap_or("");
                match section.and_then(|section| self.slots.get(section.0)) {
                    _ if is_thread_local != (name.contains("TLS") || name.contains("DTP")) => fields::MISFIT,
                    _ if !self.header.is_type_64()
                        && Field::of_elf(self.image.arch, kind) == Some(Field::Absolute(8)) =>
                    {
                        fields::MISFIT
                    }
                    Some(Slot::Debug { name: section, .. }) if !name.contains("GOT") && is_offset(kind) => {
                        fields::named(section)
                    }
                    Some(Slot::Debug { .. }) => fields::MISFIT,
                    _ if !is_thread_local && self.image.cuts_address(Field::of_elf(self.image.arch, kind)) => {
                        fields::MISFIT
                    }
                    _ => fields::PROGRAM,
                }
            }))
        };
        let applied = entries.iter().filter(|entry| entry.r_type.0 != 0);
        let field = |entry: &Crel| Some(target(entry.symbol()?, entry.r_type).map(|target| (entry.r_offset, target)));
        applied.filter_map(field).collect()
    }

    /// Reads the first of `entries`. MIPS needs those that follow, for the other half of an addend.
    fn static_relocation(
        &mut self,
        entries: &[Crel],
        explicit: bool,
        table: SectionIndex,
        section: std::ops::Range<u64>,
    ) -> Result<(), Trouble> {
        let entry = &entries[0];
        let at = section
            .start
            .checked_add(entry.r_offset)
            .filter(|at| section.contains(at))
            .ok_or("a relocation is outside its section")?;
        let mut reference = Reference::implied(at, 0, entry.r_type.0, Usage::Address);
        reference.relative = Field::of_elf(self.image.arch, entry.r_type).is_some_and(Field::is_relative);
        let (mut addend, mut effect) = (entry.r_addend, None);
        if let Some(index) = entry.symbol().map(|symbol| self.symbol_index(table, symbol)).transpose()? {
            let symbol = self.image.symbols[index];
            let is_placed = self.aim(&mut reference, index);
            if symbol.local && symbol.home != Home::Section && symbol.kind == SymbolKind::Internal {
                // Nothing pairs such a symbol, so its value stands for it.
                (reference.target, addend) =
                    (0, addend.wrapping_add(self.debug_symbols.get(&index).copied().unwrap_or(symbol.address) as i64));
            }
            if !explicit && (is_placed || relocation::is_half(self.image.arch, entry.r_type)) {
                let word_at = |offset: u64| self.image.bytes_from(section.start.wrapping_add(offset));
                match relocation::addend_in_place(self.image.arch, self.image.endian, entries, word_at) {
                    Some(found) => (addend, reference.width, reference.mask) = found,
                    None => {
                        if let Some(target) = self.image.section_index(symbol.address) {
                            self.image.sections[target].rigid = true;
                        }
                    }
                }
            }
            effect = self.effects.get(&index).copied().filter(|_| is_placed);
            let is_in_code = self.image.section_at(at).is_some_and(|section| section.role == Role::Code);
            let is_biased =
                reference.in_section && reference.relative && is_in_code && self.image.arch == arch::Arch::X86_64;
            if let Some(merged) =
                self.image.section_index(symbol.address).filter(|&it| is_biased && self.image.sections[it].is_merged())
            {
                (self.image.sections[merged].rigid, effect) = (true, Some(SymbolEffect::MergedEntry));
            }
            if reference.in_section {
                addend = addend.wrapping_add(relocation::bias(self.image.arch, entry.r_type));
            }
        }
        if let Some(table) = self.image.section_at(at).filter(|section| section.role == Role::Table) {
            let (note, offset) = super::notes::note_at(table, self.image.endian, at);
            // A program's own notes keep their order, and may differ only in their relocations.
            let is_own = *table.name != *b".note.stapsdt" && !table.name.starts_with(b".gnu.build.attributes");
            let place = if is_own { at - table.address } else { offset };
            let value =
                format!("relocation {} at {place:#x} in {}", entry.r_type.0, crate::util::text::fingerprint(note));
            let fact = Fact::semantic(Kind::Note, crate::util::text::lossy(&table.name), value);
            self.image.facts.push(fact.at([reference.target.wrapping_add_signed(addend)]));
            return Ok(());
        }
        reference.push_with_addend(addend, &mut self.image.relocations);
        let marker = Reference::implied(at, 0, kind::SYMBOL_EFFECT, Usage::Access);
        self.image.relocations.extend(effect.map(|effect| Reference { addend: effect as i32, ..marker }));
        Ok(())
    }

    fn emitted_relocation(&mut self, entry: &Crel, table: SectionIndex) -> Result<(), Trouble> {
        let index = entry.symbol().map(|symbol| self.symbol_index(table, symbol)).transpose()?;
        // A local symbol may be a section's or a label, whose name and addend follow from the layout.
        let global = index.map(|index| &self.image.symbols[index]).filter(|symbol| !symbol.local);
        let meaning = digest((entry.r_type.0, global.map(|symbol| (symbol.name, entry.r_addend))));
        let symbol = index.map(|index| &self.image.symbols[index]).filter(|symbol| symbol.home != Home::Undefined);
        let names_object = symbol.is_some_and(|it| it.kind == SymbolKind::Object && it.size > 0);
        let (at, kind, symbol) = (entry.r_offset, entry.r_type.0, symbol.map(|symbol| symbol.address));
        let emitted = EmittedRelocation { at, kind, symbol, names_object, addend: entry.r_addend, meaning };
        self.image.emitted_relocations.extend((kind != 0).then_some(emitted));
        Ok(())
    }

    fn is_own_ifunc(&self, symbol: &H::Sym) -> bool {
        symbol.st_type() == elf::STT_GNU_IFUNC && !symbol.is_undefined(self.endian)
    }

    fn runs_own_resolver(&self, entries: &[Crel], table: SectionIndex) -> bool {
        self.table.symbol_table_by_index(self.endian, self.data, table).is_ok_and(|symbols| {
            entries
                .iter()
                .filter_map(Crel::symbol)
                .any(|index| symbols.symbol(index).is_ok_and(|it| self.is_own_ifunc(it)))
        })
    }

    /// The slot of a file's own IFUNC runs its resolver, which can call only through the slots before it.
    fn slots_around_resolvers(&mut self, entries: &[Crel], table: SectionIndex) -> Result<(), Trouble> {
        for symbol in entries.iter().filter_map(Crel::symbol) {
            let place = self.image.symbol_address(self.symbol_index(table, symbol)?);
            self.image.facts.push(resolver(place));
        }
        Ok(())
    }

    /// A pointer to a file's own IFUNC runs its resolver too, which finds the GOT's later slots empty.
    fn words_after_resolvers(&mut self, entries: &[Crel], table: SectionIndex) {
        let Ok(symbols) = self.table.symbol_table_by_index(self.endian, self.data, table) else { return };
        let (mut later, mut unbound) = (foldhash::HashSet::default(), 0u64);
        let mut resolvers = std::collections::BTreeMap::new();
        for entry in entries.iter().rev() {
            let Some(symbol) = entry.symbol().and_then(|index| symbols.symbol(index).ok()) else { continue };
            let name = symbols.symbol_name(self.endian, symbol).unwrap_or_default();
            if self.is_own_ifunc(symbol) {
                resolvers.insert(name, (later.len(), unbound));
            } else if later.insert((name, entry.r_type.0)) {
                unbound = unbound.wrapping_add(digest((name, entry.r_type.0)));
            }
        }
        self.image.facts.extend(resolvers.into_iter().map(|(name, (count, unbound))| {
            let subject =
                format!("the symbols that are bound after the resolver of {} runs", crate::util::text::lossy(name));
            Fact::new(
                crate::model::Class::Unknown,
                Kind::Dynamic,
                subject,
                format!("{count}, with the digest {unbound:x}"),
            )
        }));
    }

    /// Makes a reference stand for a symbol, and tells whether that is by its place. Nothing looks up a local symbol, and
    /// two may share a name.
    fn aim(&self, reference: &mut Reference, index: usize) -> bool {
        let symbol = self.image.symbols[index];
        let is_placed = symbol.local && symbol.home == Home::Section;
        reference.target = if is_placed { symbol.address } else { self.image.symbol_address(index) };
        reference.in_section = is_placed && symbol.kind == SymbolKind::Internal && symbol.name.is_empty();
        is_placed
    }

    fn relative_relocation(&mut self, at: u64, value: u64) {
        let address = arch::code_address(self.image.space(), value);
        let mut pointer = self.image.rebased_pointer(at, self.image.pointer_size, address);
        // The bit that selects Thumb.
        pointer.addend += (value - address) as i32;
        self.image.relocations.push(pointer);
    }

    fn dynamic_relocation(&mut self, entry: &Crel, explicit: bool, table: SectionIndex) -> Result<(), Trouble> {
        let (at, width) = (entry.r_offset, self.image.pointer_size);
        let meaning = Dynamic::of(self.image.arch, entry.r_type);
        if entry.r_type.0 == 0 {
            return Ok(());
        }
        if self.image.section_at(at).is_none_or(|section| section.role == Role::Table) {
            return Err(format!("a relocation at {at:#x} is outside the program's code and data").into());
        }
        let in_place = self.image.word(at, width).unwrap_or(0);
        let addend = if explicit { entry.r_addend } else { in_place as i64 };
        let symbol = entry.symbol().map(|symbol| self.symbol_index(table, symbol)).transpose()?;
        let mut reference = Reference::field(at, width, 0, entry.r_type.0, Usage::Address);
        match (symbol, meaning) {
            (Some(index), _) => {
                self.aim(&mut reference, index);
                // The loader overwrites the word only for the types that are known.
                reference.width = if meaning == Dynamic::Other { 0 } else { width };
                reference.push_with_addend(
                    if meaning == Dynamic::JumpSlot && !explicit { 0 } else { addend },
                    &mut self.image.relocations,
                );
            }
            (None, Dynamic::Relative) => self.relative_relocation(at, addend as u64),
            (None, Dynamic::Indirect) => {
                let target = arch::code_address(self.image.space(), addend as u64);
                self.image.facts.push(resolver(target));
                self.image.relocations.push(Reference { target, ..reference });
            }
            (None, Dynamic::ThreadOffset) => self
                .image
                .relocations
                .push(Reference { target: self.image.marks.tls_address(addend as u64), ..reference }),
            (None, Dynamic::ThreadModule) => {
                // The variable's offset follows, with no relocation. It is 0 where the code adds its own.
                let next = at + u64::from(width);
                let target = self.image.marks.tls_address(self.image.word(next, width).unwrap_or(0));
                self.image
                    .relocations
                    .extend([reference, Reference::field(next, width, target, kind::POINTER, Usage::Maybe)]);
            }
            (None, _) => Reference { width: 0, ..reference }.push_with_addend(addend, &mut self.image.relocations),
        }
        if meaning == Dynamic::JumpSlot && in_place != 0 {
            self.image.relocations.push(Reference::implied(at, in_place, kind::POINTER, Usage::Branch));
        }
        Ok(())
    }

    /// Makes each slot of the GOT a literal of its own.
    pub(super) fn slots_of_linker(&mut self) {
        let width = u64::from(self.image.pointer_size);
        let arch = self.image.arch;
        let is_pair = |relocation: &&Reference| {
            matches!(Dynamic::of(arch, elf::RelocationType(relocation.kind)), Dynamic::ThreadModule)
                || relocation::is_descriptor(arch, relocation.kind)
        };
        let pairs: foldhash::HashSet<u64> =
            self.image.relocations.iter().filter(is_pair).map(|relocation| relocation.at).collect();
        let mut slots_of_all = Vec::new();
        for section in
            self.image.sections.iter().filter(|section| section.role == Role::Constant && !section.data.is_empty())
        {
            // In a program, a linker may fill in the pair for `__tls_get_addr` itself, with the module 1.
            let is_filled_pair =
                |at: u64| self.image.marks.tls.is_some() && self.image.word(at, self.image.pointer_size) == Some(1);
            let mut at = section.address;
            while section.is_linker_made() && at < section.end() {
                // The loader finds its three reserved slots by their position.
                let slots = if *section.name == *b".got.plt"
                    && at == section.address
                    && self.image.marks.jump_slots.first() != Some(&at)
                {
                    3
                } else {
                    // An offset of 1 may come before such a pair.
                    let ones =
                        (at..section.end()).step_by(width as usize).take_while(|&it| is_filled_pair(it)).count() as u64;
                    1 + ones.max(pairs.contains(&at).into())
                };
                slots_of_all.push(at..at + slots * width);
                at += slots * width;
            }
        }
        self.image.literals.extend(slots_of_all);
    }
}

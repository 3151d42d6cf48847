//! The tables that a PE image's header points at.
//!
//! They lie among the program's constants. Each is read into facts and references and then blanked,
//! so that what remains of it passes for padding.

use super::offsets::Offsets;
use super::{LE, Loader, configuration, delayed, microsoft, unwind};
use crate::arch::{Reference, Usage, kind};
use crate::image::{Fact, Image, Linkage, Purpose, Role, Symbol, SymbolKind};
use crate::model::difference::Clock;
use crate::model::{Class, Kind, Part, Reason};
use crate::util::Trouble;
use crate::util::text::{hex, lossy};
use object::pe::{self, ImageDebugDirectory, ImageFileHeader};
use object::read::pe::{ExportTarget, ImageNtHeaders, PeFile};
use std::ops::Range;

const IMPORT: u32 = 0x4_0000;

/// The addresses that were read.
type Read = Vec<Range<u64>>;

fn blank(image: &mut Image, read: Read) {
    for range in read {
        let Some(index) = image.section_index(range.start) else { continue };
        let section = &mut image.sections[index];
        if range == (section.address..section.end()) {
            section.role = Role::Table;
        }
        let bytes = section.data.to_mut().iter_mut().skip((range.start - section.address) as usize);
        bytes.take((range.end - range.start) as usize).for_each(|byte| *byte = 0);
    }
}

impl<'d> Loader<'d, ImageFileHeader> {
    pub(super) fn directories<P: ImageNtHeaders>(&mut self, file: &PeFile<'d, P>, base: u64) {
        let mut read = Read::new();
        for (index, directory) in
            file.data_directories().enumerate().filter(|(_, directory)| directory.address_range() != (0, 0))
        {
            let (offset, size) = directory.address_range();
            let range = base + u64::from(offset)..base + u64::from(offset) + u64::from(size);
            let subject = format!("data directory {index}");
            let outcome = match index {
                pe::IMAGE_DIRECTORY_ENTRY_EXPORT => self.exports(file, base, range.clone(), &mut read),
                pe::IMAGE_DIRECTORY_ENTRY_IMPORT => self.imports(file, base, range.start, &mut read),
                pe::IMAGE_DIRECTORY_ENTRY_EXCEPTION => continue,

                pe::IMAGE_DIRECTORY_ENTRY_BASERELOC => self.base_relocations(file, base),
                pe::IMAGE_DIRECTORY_ENTRY_DEBUG => self.debug_entries(base, range.clone(), &mut read),
                // Certificates are outside every section, where the ledger finds them.
                pe::IMAGE_DIRECTORY_ENTRY_SECURITY | pe::IMAGE_DIRECTORY_ENTRY_IAT => {
                    self.image.facts.push(Fact::semantic(Kind::Header, subject, "present"));
                    continue;
                }
                _ => {
                    // The first has only pointers, and the second only offsets into itself. The others are read below.
                    let known = [
                        pe::IMAGE_DIRECTORY_ENTRY_TLS,
                        pe::IMAGE_DIRECTORY_ENTRY_RESOURCE,
                        pe::IMAGE_DIRECTORY_ENTRY_LOAD_CONFIG,
                        pe::IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT,
                    ];
                    if !known.contains(&index) {
                        self.image.freeze();
                    }
                    self.image
                        .facts
                        .push(Fact::semantic(Kind::Header, subject, format!("{size} bytes")).at([range.start]));
                    continue;
                }
            };
            match outcome {
                Ok(()) if index <= pe::IMAGE_DIRECTORY_ENTRY_IMPORT => {}
                Ok(()) => read.push(range),
                Err(error) => self.image.damaged(Part::Program, subject, error),
            }
        }
        // Its base relocations were removed, or it applies others itself, as an EFI program that was made from ELF does.
        if !self.image.relocations.iter().any(|it| it.kind == kind::POINTER) {
            self.image.linkage = Linkage::Fixed;
        }
        blank(&mut self.image, read);
        self.unlisted_offsets(file, base);
        // Code finds a thread-local variable by its offset in the section.
        for section in self.image.sections.iter_mut().filter(|section| section.purpose == Purpose::ThreadLocal) {
            section.rigid = true;
        }
        if let Some((offset, _)) = file.data_directory(pe::IMAGE_DIRECTORY_ENTRY_TLS).map(|it| it.address_range()) {
            self.thread_directory(base + u64::from(offset));
        }
    }

    /// The linker may have merged the initial values and the list of callbacks into any section.
    fn thread_directory(&mut self, directory: u64) {
        let (width, image) = (self.image.pointer_size, &mut self.image);
        let word = |table: u64, index: u64| image.word(table.checked_add(index * u64::from(width))?, width);
        let [start, end, _, list] = [0, 1, 2, 3].map(|index| word(directory, index).unwrap_or(0));
        let callbacks: Vec<_> = (0..).map_while(|index| word(list, index).filter(|&it| it != 0)).collect();
        image.facts.push(Fact::semantic(Kind::Header, "TLS callbacks", callbacks.len().to_string()).at(callbacks));
        image.sections.iter_mut().filter(|it| it.address < end && start < it.end()).for_each(|it| it.rigid = true);
    }

    /// Follows the offsets from the image's base that no relocation lists, or else forbids all moves.
    fn unlisted_offsets<P: ImageNtHeaders>(&mut self, file: &PeFile<'d, P>, base: u64) {
        let directory = |index: usize| {
            let (offset, size) = file.data_directory(index)?.address_range();
            Some(base + u64::from(offset)..base + u64::from(offset) + u64::from(size))
        };
        let lists = directory(pe::IMAGE_DIRECTORY_ENTRY_LOAD_CONFIG)
            .map_or(Some(Vec::new()), |range| configuration::read(&mut self.image, range.start, base));
        let has_lists = lists.map(|read| blank(&mut self.image, read));
        self.image.relocations.sort_by_key(|relocation| relocation.at);
        let mut offsets = Offsets::new(&mut self.image, base);
        if let Some(table) = directory(pe::IMAGE_DIRECTORY_ENTRY_EXCEPTION) {
            match unwind::of_image(&mut offsets, table.clone()) {
                Ok(()) => blank(offsets.image, vec![table]),
                Err(error) => offsets.image.damaged(Part::Program, ".pdata", error),
            }
            offsets.image.relocations.sort_by_key(|relocation| relocation.at);
        }
        let imports = directory(pe::IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT)
            .map_or(Some(()), |range| delayed::read(&mut offsets, range.start));
        let types = microsoft::types(&mut offsets);
        offsets.finish();
        if imports.and(types).and(has_lists).is_none() {
            self.image.freeze();
        }
    }

    fn text_at(&self, address: u64, read: &mut Read) -> Result<&'d [u8], Trouble> {
        let index = self.image.section_index(address).ok_or("a name is outside every section")?;
        let section = &self.image.sections[index];
        let part = self.image.parts.iter().find(|part| part.0 == section.name).map_or(&[][..], |part| part.1);
        let bytes = part.get((address - section.address) as usize..).unwrap_or(&[]);
        let length = memchr::memchr(0, &bytes[..bytes.len().min(1 << 16)]).ok_or("a name has no end")?;
        read.push(address..address + length as u64);
        Ok(&bytes[..length])
    }

    fn base_relocations<P: ImageNtHeaders>(&mut self, file: &PeFile<'d, P>, base: u64) -> Result<(), Trouble> {
        for block in file.data_directories().relocation_blocks(self.data, &self.sections)?.into_iter().flatten() {
            for relocation in block? {
                let width = match relocation.typ {
                    pe::IMAGE_REL_BASED_HIGHLOW => 4,
                    pe::IMAGE_REL_BASED_DIR64 => 8,
                    other => return Err(format!("base relocation type {} is not known", other.0).into()),
                };
                let at = base + u64::from(relocation.virtual_address);
                let target = self.image.word(at, width).ok_or("a base relocation is outside every section")?;
                self.image.relocations.push(self.image.rebased_pointer(at, width, target));
            }
        }
        Ok(())
    }

    fn imports<P: ImageNtHeaders>(
        &mut self,
        file: &PeFile<'d, P>,
        base: u64,
        start: u64,
        read: &mut Read,
    ) -> Result<(), Trouble> {
        let Some(table) = file.import_table()? else { return Ok(()) };
        let (first, size) = file.data_directory(pe::IMAGE_DIRECTORY_ENTRY_IAT).map_or((0, 0), |it| it.address_range());
        let writable = base + u64::from(first)..base + u64::from(first) + u64::from(size);
        let (mut descriptors, mut libraries, width) = (table.descriptors()?, Vec::new(), self.image.pointer_size);
        while let Some(descriptor) = descriptors.next()? {
            let library = lossy(self.text_at(base + u64::from(descriptor.name.get(LE)), read)?);
            let slots = base + u64::from(descriptor.first_thunk.get(LE));
            let names = Some(descriptor.original_first_thunk.get(LE))
                .filter(|&list| list != 0)
                .map_or(slots, |list| base + u64::from(list));
            for offset in (0..).step_by(width.into()) {
                let entry = self
                    .image
                    .word(names + offset, width)
                    .filter(|_| read.len() < self.data.len())
                    .ok_or("a list has no end")?;
                // The loader makes this range writable while it fills the slots.
                let is_outside = slots < writable.start || slots + offset + u64::from(width) > writable.end;
                let section = self.image.section_at(writable.start);
                let is_astray = section.is_none_or(|section| writable.end > section.end());
                self.image.irregular("table of imports", b"", [(is_outside || is_astray, "its directory misses it")]);
                let is_ordinal = entry >> (8 * width - 1) == 1;
                let reserved = entry & !(1 << (8 * width - 1)) & if is_ordinal { !0xffff } else { !0x7fff_ffff };
                // A loader may read either list, unless the slots are bound.
                let differs =
                    self.image.word(slots + offset, width) != Some(entry) && descriptor.time_date_stamp.get(LE) == 0;
                let checks = [(reserved != 0, "reserved bits are set"), (differs, "its two lists differ")];
                self.image.irregular("table of imports", b"", checks);
                if entry == 0 {
                    break;
                }
                read.extend([names, slots].map(|list| list + offset..list + offset + u64::from(width)));
                let (name, ordinal) = if is_ordinal {
                    (&b"(ordinal)"[..], format!(" #{}", entry as u16))
                } else {
                    // The hint before the name only says where to look first.
                    let hint = base + (entry & 0x7fff_ffff);
                    read.push(hint..hint + 2);
                    (self.text_at(hint + 2, read)?, String::new())
                };
                let attributes =
                    self.attributes.versioned(&mut self.image, "imported".to_owned(), Some(library.clone() + &ordinal));
                let target = self.image.symbol_address(self.image.symbols.len());
                self.image.symbols.push(Symbol {
                    name,
                    attributes,
                    dynamic: true,
                    kind: SymbolKind::Label,
                    ..Symbol::default()
                });
                self.image.relocations.push(Reference::field(slots + offset, width, target, IMPORT, Usage::Address));
                self.image.literals.push(slots + offset..slots + offset + u64::from(width));
            }
            let binding = [descriptor.time_date_stamp, descriptor.forwarder_chain].map(|word| word.get(LE));
            libraries.push(if binding == [0; 2] { library } else { format!("{library} bound {binding:x?}") });
        }
        read.push(start..start + 20 * libraries.len() as u64);
        // Libraries are started in this order.
        self.image.facts.push(Fact::semantic(Kind::Dynamic, "libraries", libraries.join(", ")).needing(libraries));
        Ok(())
    }

    fn exports<P: ImageNtHeaders>(
        &mut self,
        file: &PeFile<'d, P>,
        base: u64,
        range: Range<u64>,
        read: &mut Read,
    ) -> Result<(), Trouble> {
        let Some(table) = file.export_table()? else { return Ok(()) };
        let directory = table.directory();
        let checks = [(directory.characteristics.get(LE) != 0, "reserved bits are set")];
        self.image.irregular("table of exports", b"", checks);
        // A new export shifts the ordinals, so a target goes by its name where it has one.
        let (mut names, mut by_ordinal) = (Vec::new(), foldhash::HashMap::default());
        for (pointer, index) in table.name_iter() {
            let name = self.text_at(base + u64::from(pointer), read)?;
            let subject = format!("export {}", lossy(name));
            let ordinal = table.ordinal_from_index(index)?.0;
            self.image.facts.push(Fact::semantic(Kind::Symbol, subject, format!("ordinal {ordinal}")));
            by_ordinal.entry(ordinal).or_insert(name);
            names.push(name);
        }
        for export in table.exports()? {
            let name = by_ordinal.get(&export.ordinal.0);
            let subject =
                name.map_or(format!("export #{}", export.ordinal.0), |it| format!("target of export {}", lossy(it)));
            let fact = Fact::semantic(Kind::Symbol, subject, "");
            let fact = match export.target {
                ExportTarget::Address(offset) => {
                    let address = base + u64::from(offset);
                    name.into_iter().for_each(|name| self.image.name_export(address, name));
                    fact.at([address])
                }
                forward => Fact { value: format!("{forward:?}"), ..fact },
            };
            self.image.facts.push(fact);
        }
        let value = format!(
            "{}, version {}.{}{}",
            lossy(self.text_at(base + u64::from(directory.name.get(LE)), read)?),
            directory.major_version.get(LE),
            directory.minor_version.get(LE),
            if names.is_sorted() { String::new() } else { format!(", unsorted: {}", lossy(&names.join(&b' '))) }
        );
        self.image.facts.push(Fact::semantic(Kind::Dynamic, "exports", value));
        let time = directory.time_date_stamp.get(LE).into();
        self.image.facts.push(Fact::time("time of the exports", time, Clock::PeHeader));
        let lists = [
            (directory.address_of_functions, size_of_val(table.addresses())),
            (directory.address_of_names, size_of_val(table.name_pointers())),
            (directory.address_of_name_ordinals, size_of_val(table.name_ordinals())),
        ];
        read.extend(
            lists
                .map(|(offset, size)| base + u64::from(offset.get(LE))..base + u64::from(offset.get(LE)) + size as u64),
        );
        read.push(range.start..range.start + size_of_val(directory) as u64);
        Ok(())
    }

    fn debug_entries(&mut self, base: u64, range: Range<u64>, read: &mut Read) -> Result<(), Trouble> {
        let entries: &[ImageDebugDirectory] =
            object::pod::slice_from_all_bytes(self.image.bytes(range)).map_err(|()| "it is cut short")?;
        let (mut facts, mut checks) = (Vec::new(), Vec::new());
        for entry in entries {
            let (offset, size) = (entry.pointer_to_raw_data.get(LE), u64::from(entry.size_of_data.get(LE)));
            let bytes = self
                .data
                .get(offset as usize..)
                .and_then(|rest| rest.get(..size as usize))
                .ok_or("an entry is outside the file")?;
            let start = base + u64::from(entry.address_of_raw_data.get(LE));
            let is_loaded = self.image.bytes(start..start + size) == bytes;
            read.extend(is_loaded.then_some(start..start + size));
            let unused = (entry.characteristics.get(LE), entry.major_version.get(LE), entry.minor_version.get(LE));
            checks.extend([
                (unused != (0, 0, 0), "a version or flags"),
                (!is_loaded && start != base, "its two addresses disagree"),
            ]);
            facts.push(Fact::time(
                "time in the debug directory",
                entry.time_date_stamp.get(LE).into(),
                Clock::PeHeader,
            ));
            match (entry.typ.get(LE), bytes.split_at_checked(24)) {
                (pe::IMAGE_DEBUG_TYPE_CODEVIEW, Some((id, path))) => {
                    let is_odd = !id.starts_with(b"RSDS") || memchr::memchr(0, path) != path.len().checked_sub(1);
                    checks.push((is_odd, "a CodeView record of an unusual form"));
                    let path = lossy(path).replace('\0', "");
                    // The file is not read, so an id that differs may stand for anything. MinGW's names none.
                    facts.push(match path.is_empty() {
                        true => Fact::new(Class::Metadata, Kind::Id, "build id", hex(id)),
                        false => {
                            Fact::new(Class::Unknown, Kind::Companion, "id of the PDB file, which is not read", hex(id))
                                .in_debug()
                        }
                    });
                    let path = Fact::new(Class::Metadata, Kind::Path, "path of the PDB file", path);
                    facts.push(path.because(Reason::PdbPath).in_debug());
                }
                (pe::IMAGE_DEBUG_TYPE_REPRO, _) => {
                    facts.push(Fact::new(Class::Metadata, Kind::Id, "hash of the build", hex(bytes)))
                }
                (other, _) => facts.push(Fact::opaque(Kind::Header, format!("debug entry {other:?}"), bytes)),
            }
        }
        let is_hashed = entries.iter().any(|entry| entry.typ.get(LE) == pe::IMAGE_DEBUG_TYPE_REPRO);
        self.image.facts.extend(facts);
        // With /Brepro, the fields for times hold a hash of the content.
        for fact in self.image.facts.iter_mut().filter(|fact| is_hashed && fact.kind == Kind::Timestamp) {
            (fact.kind, fact.reason) = (Kind::Id, None);
        }
        self.image.irregular_in(Part::Debug, "debug directory", b"", checks);
        Ok(())
    }
}

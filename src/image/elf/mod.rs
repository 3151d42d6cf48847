//! ELF: objects, executables, shared libraries and debug files.

mod arm;
mod compression;
mod dynamic;
mod hashes;
mod link_order;
mod machines;
mod malformed;
mod notes;
mod packed;
mod powerpc;
mod relocations;
mod segments;
mod sframe;
mod symbols;

use super::extents::Attributes;
use super::irregular::part_of;
use super::ledger::Ledger;
use super::{
    DebugSections, Fact, Image, LINKED_SYMBOLS, Linkage, Placer, Purpose, Role, Section, THREAD_BSS, Tls, UNMAPPED,
};
use crate::arch::Arch;
use crate::model::{Class, Kind, Part};
use crate::runtime::sections;
use crate::util::Trouble;
use crate::util::text::{hex, lossy};
use object::elf::{self, SectionFlags};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, SectionTable};
use object::{CompressionFormat, Endianness};
use std::borrow::Cow;

pub trait Elf: FileHeader<Endian = Endianness, SectionHeader: Sync> {}
impl<H: FileHeader<Endian = Endianness, SectionHeader: Sync>> Elf for H {}

/// What became of one of the file's sections.
#[derive(Debug, Clone, Default)]
enum Slot {
    /// It describes the file itself, and was read into other things.
    #[default]
    Consumed,
    Placed {
        address: u64,
        size: u64,
    },
    /// It is at this offset of the DWARF section with this name.
    Debug {
        name: String,
        offset: u64,
        size: u64,
    },
}

struct Loader<'d, H: Elf> {
    data: &'d [u8],
    header: &'d H,
    endian: Endianness,
    table: SectionTable<'d, H>,
    segments: &'d [H::ProgramHeader],
    slots: Vec<Slot>,
    /// The index in `image.symbols` at which each symbol table starts, and its length, by section index.
    symbol_tables: Vec<(usize, usize, usize)>,
    /// For each symbol in a DWARF section, its offset there.
    debug_symbols: foldhash::HashMap<usize, u64>,
    /// What a relocation gets from each of these symbols beyond its address.
    effects: foldhash::HashMap<usize, relocations::SymbolEffect>,
    /// What `DT_PPC64_GLINK` gives.
    lazy_table: Option<u64>,
    attributes: Attributes,
    image: Image<'d>,
}

pub fn load<H: Elf>(data: &[u8]) -> Result<Image<'_>, Trouble> {
    let header = H::parse(data)?;
    let endian = header.endian()?;
    let linkage = match header.e_type(endian) {
        elf::ET_REL => Linkage::Object,
        elf::ET_DYN => Linkage::Movable,
        _ => Linkage::Fixed,
    };
    let image = Image {
        arch: Arch::of_elf(header.e_machine(endian)),
        endian: if header.is_little_endian() { gimli::RunTimeEndian::Little } else { gimli::RunTimeEndian::Big },
        pointer_size: if header.is_type_64() { 8 } else { 4 },
        linkage,
        ..Image::default()
    };
    let (table, segments) = (header.sections(endian, data)?, header.program_headers(endian, data)?);
    let mut loader = Loader {
        data,
        header,
        endian,
        table,
        segments,
        slots: Vec::new(),
        symbol_tables: Vec::new(),
        debug_symbols: Default::default(),
        effects: Default::default(),
        lazy_table: None,
        attributes: Attributes::default(),
        image,
    };
    loader.image.header_size = Some((size_of_val(header) + size_of_val(segments)) as u64);
    loader.sections()?;
    loader.header_facts();
    // On ARM and s390x, `_GLOBAL_OFFSET_TABLE_` is the start of `.got`, wherever the slots of the PLT are.
    let names =
        if matches!(loader.image.arch, Arch::Arm | Arch::S390) { [".got", ".got.plt"] } else { [".got.plt", ".got"] };
    loader.image.marks.got = names.into_iter().find_map(|name| loader.image.section_named(name)).map(|got| got.address);
    loader.malformed_headers();
    loader.each_section(&[elf::SHT_DYNSYM], Loader::symbols);
    loader.each_section(&[elf::SHT_SYMTAB], Loader::symbols);
    loader.each_section(&[elf::SHT_GROUP], Loader::group);
    loader.link_order_facts();
    loader.image.sections.sort_by_key(|section| (section.address, section.size));
    loader.each_section(
        &[
            elf::SHT_REL,
            elf::SHT_RELA,
            elf::SHT_CREL,
            elf::SHT_RELR,
            packed::ANDROID_REL,
            packed::ANDROID_RELA,
            packed::ANDROID_RELR,
        ],
        Loader::relocations,
    );
    loader.each_section(&[ADDRESS_SIGNIFICANCE], Loader::address_significance);
    loader.each_section(&[elf::SHT_NOTE], Loader::notes);
    loader.each_section(&[elf::SHT_DYNAMIC], Loader::dynamic);
    loader.each_section(&[elf::SHT_HASH, elf::SHT_GNU_HASH], Loader::hash_table);
    loader.each_section(&[elf::SHT_GNU_VERDEF, elf::SHT_GNU_VERNEED], Loader::versions);
    loader.slots_of_linker();
    loader.segment_facts();
    sframe::read(&mut loader.image);
    loader.machine_specifics();
    Ok(loader.image)
}

const ADDRESS_SIGNIFICANCE: elf::SectionType = elf::SectionType(0x6fff_4c03);
const CALL_GRAPH_PROFILE: elf::SectionType = elf::SectionType(0x6fff_4c09);
/// Not part of the program, so that a file may lack it without differing in meaning.
const BUILD_ID: &[u8] = b".note.gnu.build-id";

impl<'d, H: Elf> Loader<'d, H> {
    fn name(&self, section: &H::SectionHeader) -> &'d [u8] {
        self.table.section_name(self.endian, section).unwrap_or(b"(unreadable name)")
    }

    fn is_loaded(&self, section: &H::SectionHeader) -> bool {
        section.sh_flags(self.endian).contains(elf::SHF_ALLOC)
    }

    /// Reads each section of some types. One that fails is damage, and the rest are still read.
    fn each_section(
        &mut self,
        types: &[elf::SectionType],
        read: fn(&mut Self, usize, &'d H::SectionHeader) -> Result<(), Trouble>,
    ) {
        for (index, section) in self.table.iter().enumerate() {
            if types.contains(&section.sh_type(self.endian))
                && let Err(error) = read(self, index, section)
            {
                let name = self.name(section);
                self.image.damaged(part_of(name), lossy(name), error);
            }
        }
    }

    fn header_facts(&mut self) {
        let (header, endian) = (self.header, self.endian);
        let ident = header.e_ident();
        let fields = [
            ("machine", format!("{:?}, {:?}, {:?}", header.e_machine(endian), ident.class, ident.data)),
            ("file type", format!("{:?}", header.e_type(endian))),
            ("ABI", format!("{:?}, version {}, padding {}", ident.os_abi, ident.abi_version, hex(&ident.padding))),
            ("ELF version", format!("{}, header of {} bytes", header.e_version(endian), header.e_ehsize(endian))),
            ("ELF flags", format!("{:#x}", header.e_flags(endian))),
        ];
        self.image.facts.extend(fields.map(|(subject, value)| Fact::semantic(Kind::Header, subject, value)));
        let entry = header.e_entry(endian).into();
        let place = crate::arch::code_address(self.image.space(), entry);
        let has = |kind| self.segments.iter().any(|segment| segment.p_type(endian) == kind);
        let needs_libraries = self.table.dynamic(endian, self.data).ok().flatten().is_some_and(|(entries, _)| {
            entries.iter().any(|entry| object::read::elf::Dyn::tag(entry, endian) == elf::DT_NEEDED)
        });
        let is_default = self.image.section_named(".text").is_some_and(|text| text.address == entry);
        // Such a library cannot be run, and some linkers fill the field all the same.
        let fact = |value| Fact::semantic(Kind::Header, "entry point", value);
        self.image.facts.push(match is_default && needs_libraries && !has(elf::PT_INTERP) {
            true => fact("the start of .text"),
            false => fact(if place == entry { "" } else { "Thumb" }).at([place]),
        });

        let mut ledger = Ledger::default();
        ledger.claim(0, size_of::<H>() as u64);
        ledger.claim(header.e_phoff(endian).into(), size_of_val(self.segments) as u64);
        ledger.claim(header.e_shoff(endian).into(), (self.table.len() * size_of::<H::SectionHeader>()) as u64);
        for (offset, size) in self.table.iter().skip(1).filter_map(|section| section.file_range(endian)) {
            ledger.claim(offset, size);
        }
        if let Some(signature) = module_signature(self.data) {
            ledger.claim((self.data.len() - signature.len()) as u64, signature.len() as u64);
            self.image.facts.push(Fact::semantic(Kind::Header, "signing of the module", "signed"));
            self.image.facts.push(Fact::new(
                Class::Metadata,
                Kind::Id,
                "module signature",
                crate::util::text::fingerprint(signature),
            ));
        }
        self.image.facts.extend(ledger.close(self.data));
    }

    fn sections(&mut self) -> Result<(), Trouble> {
        let (endian, data, linked) = (self.endian, self.data, self.image.is_linked());
        self.image.marks.tls = self.thread_storage();
        let headers: Vec<_> = self.table.iter().map(|section| (section, self.name(section))).collect();
        let stored =
            headers.iter().map(|&(section, name)| compression::stored::<H>(section, name, endian, data)).collect();
        let contents = compression::decompress(stored, data.len());
        let overlapping = self.overlapping();
        let mut placer = if linked { Placer(UNMAPPED) } else { Placer::for_object() };
        self.slots.push(Slot::Consumed);
        for (index, ((header, name), contents)) in headers.into_iter().zip(contents).enumerate().skip(1) {
            let debug_name = DebugSections::canonical_name(name).filter(|_| !self.is_loaded(header));
            let (bytes, compression) = contents.unwrap_or_else(|error| {
                self.image.lacks_dwarf |= debug_name.is_some();
                self.image.damaged(if debug_name.is_some() { Part::Debug } else { Part::Program }, lossy(name), error);
                (Cow::Borrowed(&[]), CompressionFormat::None)
            });
            if self.table.section_name(endian, header).is_err() {
                self.image.damaged(Part::Program, format!("section {index}"), "its name cannot be read");
            }
            self.image.parts.push((name.into(), header.data(endian, data).unwrap_or(&[])));
            if compression != CompressionFormat::None {
                let fact = Fact::new(
                    Class::Equivalent,
                    Kind::Encoding,
                    "compression",
                    format!("{compression:?}").to_lowercase(),
                );
                self.image.facts.push(fact.in_debug());
            }
            let size = if header.sh_type(endian) == elf::SHT_NOBITS {
                header.sh_size(endian).into()
            } else {
                bytes.len() as u64
            };
            let slot = if let Some(name) = debug_name {
                if name == ".debug_sup" {
                    self.supplement(header);
                }
                Slot::Debug { offset: self.image.debug.append(&name, bytes), name, size }
            } else if self.describes_file(header, name, &bytes) {
                Slot::Consumed
            } else {
                let mut section = self.section(header, name, bytes, size);
                let address: u64 = header.sh_addr(endian).into();
                section.address = match linked && self.is_loaded(header) && !overlapping.contains(&index) {
                    true if self.is_thread_bss(header) => address.wrapping_add(THREAD_BSS),
                    true => address,
                    false => placer.place(size, section.align)?,
                };
                if section.address.checked_add(size).is_none_or(|end| end > u64::MAX - 4096) {
                    return Err("a section reaches past the end of the address space".into());
                }
                if overlapping.contains(&index) || !linked && address != 0 {
                    section.attributes += &format!(", at {address:#x}");
                    section.role = if linked { Role::Opaque } else { section.role };
                }
                if section.is_merged() && !linked {
                    let strings = header.sh_flags(endian).contains(elf::SHF_STRINGS);
                    self.image.literals.extend(section.entries(header.sh_entsize(endian).into() as usize, strings));
                }
                if name == b".eh_frame" && section.role == Role::Table {
                    (self.image.frames.data, self.image.frames.address) = (section.data.clone(), section.address);
                }
                let slot = Slot::Placed { address: section.address, size };
                self.image.sections.push(section);
                slot
            };
            self.slots.push(slot);
        }
        self.image.symbol_base = if linked { LINKED_SYMBOLS } else { placer.place(0, 4096)? };
        Ok(())
    }

    /// The loaded sections that start within an earlier one, as overlays do.
    fn overlapping(&self) -> foldhash::HashSet<usize> {
        let takes_room = |section: &H::SectionHeader| {
            self.image.is_linked() && self.is_loaded(section) && !self.is_thread_bss(section)
        };
        let extent = |(index, section): (usize, &H::SectionHeader)| {
            (section.sh_addr(self.endian).into(), section.sh_size(self.endian).into(), index)
        };
        let mut extents: Vec<(u64, u64, usize)> =
            self.table.iter().enumerate().filter(|(_, section)| takes_room(section)).map(extent).collect();
        extents.sort_unstable();
        let mut reached = 0;
        let overlaps = |(address, size, index): (u64, u64, usize)| {
            let end = address.saturating_add(size);
            if address < reached || end >= UNMAPPED && address < LINKED_SYMBOLS + (1 << 40) {
                return Some(index);
            }
            reached = end;
            None
        };
        extents.into_iter().filter_map(overlaps).collect()
    }

    fn is_thread_bss(&self, section: &H::SectionHeader) -> bool {
        let small = |word: H::Word| word.into() < 1 << 56;
        section.sh_flags(self.endian).contains(elf::SHF_TLS)
            && section.sh_type(self.endian) == elf::SHT_NOBITS
            && small(section.sh_addr(self.endian))
            && small(section.sh_size(self.endian))
    }

    fn thread_storage(&self) -> Option<Tls> {
        let segment = self.segments.iter().find(|segment| segment.p_type(self.endian) == elf::PT_TLS)?;
        let (start, size): (u64, u64) = (segment.p_vaddr(self.endian).into(), segment.p_memsz(self.endian).into());
        let bss = self.table.iter().find(|section| self.is_thread_bss(section));
        let bss = bss.map_or(u64::MAX, |section| section.sh_addr(self.endian).into().wrapping_sub(start));
        (start < 1 << 56 && size < 1 << 32).then_some(Tls {
            start,
            size,
            align: segment.p_align(self.endian).into().clamp(1, 1 << 32),
            bss,
        })
    }

    /// Whether a section is the file's own bookkeeping. Those that are plain text become facts here.
    fn describes_file(&mut self, header: &H::SectionHeader, name: &[u8], bytes: &[u8]) -> bool {
        if self.is_loaded(header) {
            return false;
        }
        let raw = header.data(self.endian, self.data).unwrap_or(&[]);
        let (path, rest) = raw.split_at(memchr::memchr(0, raw).unwrap_or(raw.len()));
        match (name, header.sh_type(self.endian)) {
            (b".comment" | b".GCC.command.line" | b".gnu.command.line", elf::SHT_PROGBITS) => {
                let producers = bytes.split(|&byte| byte == 0).filter(|text| !text.is_empty());
                self.image
                    .facts
                    .extend(producers.map(|text| Fact::new(Class::Metadata, Kind::Producer, lossy(name), lossy(text))));
            }
            (b".gnu_debuglink", elf::SHT_PROGBITS) if rest.len() > 4 => {
                let checksum = crate::util::bytes::read_word(self.image.endian, &rest[rest.len() - 4..]) as u32;
                self.image.links.detached = Some((path, checksum));
                self.image.facts.push(
                    Fact::new(Class::Metadata, Kind::Id, "debug link", format!("{}, CRC {checksum:08x}", lossy(path)))
                        .in_debug(),
                );
            }
            (b".gnu_debugaltlink", elf::SHT_PROGBITS) if rest.len() > 1 => {
                self.image.links.alternate = Some((path, &rest[1..]));
                self.image.facts.push(
                    Fact::new(
                        Class::Equivalent,
                        Kind::Id,
                        "alternate debug file",
                        format!("{}, id {}", lossy(path), hex(&rest[1..])),
                    )
                    .in_debug(),
                );
            }
            (b".strtab" | b".shstrtab", elf::SHT_STRTAB) => {}
            (
                _,
                elf::SHT_SYMTAB | elf::SHT_SYMTAB_SHNDX | elf::SHT_GROUP | elf::SHT_REL | elf::SHT_RELA | elf::SHT_CREL,
            ) => {}
            _ => return false,
        }
        true
    }

    fn section(&self, header: &H::SectionHeader, name: &'d [u8], data: Cow<'d, [u8]>, size: u64) -> Section<'d> {
        let (kind, flags) =
            (header.sh_type(self.endian), SectionFlags(header.sh_flags(self.endian).0 & !elf::SHF_COMPRESSED.0));
        let is = |family: &str| sections::suffix_in(name, family).is_some();
        let slots = is(".got") || is(".igot") || is(".toc");
        let linked = self.image.is_linked();
        let role = match kind {
            elf::SHT_NOTE | ADDRESS_SIGNIFICANCE => Role::Table,
            elf::SHT_DYNAMIC
            | elf::SHT_DYNSYM
            | elf::SHT_HASH
            | elf::SHT_GNU_HASH
            | elf::SHT_REL
            | elf::SHT_RELA
            | elf::SHT_RELR
            | packed::ANDROID_REL
            | packed::ANDROID_RELA
            | packed::ANDROID_RELR
                if linked =>
            {
                Role::Table
            }
            elf::SHT_STRTAB | elf::SHT_GNU_VERSYM | elf::SHT_GNU_VERDEF | elf::SHT_GNU_VERNEED
                if linked && self.is_loaded(header) =>
            {
                Role::Table
            }
            _ if name == b".eh_frame" && self.image.frames.address == 0 => Role::Table,
            _ if name == b".sframe" && linked => Role::Table,
            _ if linked
                && matches!(name, b".eh_frame_hdr" | b".relro_padding")
                && (name == b".eh_frame_hdr" || data.is_empty()) =>
            {
                Role::Table
            }
            // Each of these has one entry for each function, tied to it by a relocation.
            CALL_GRAPH_PROFILE => Role::Constant,
            _ if name == b".stack_sizes" && !linked => Role::Constant,
            _ if !self.is_loaded(header) => Role::Opaque,
            _ if flags.contains(elf::SHF_EXECINSTR) => Role::Code,
            _ if !flags.contains(elf::SHF_WRITE) || is(".data.rel.ro") || is(".gcc_except_table") || slots => {
                Role::Constant
            }
            _ => Role::Variable,
        };
        let named = sections::of_elf(name, self.is_loaded(header));
        let runs_in_order = [elf::SHT_INIT_ARRAY, elf::SHT_FINI_ARRAY, elf::SHT_PREINIT_ARRAY].contains(&kind)
            || named == Purpose::Constructors;
        let purpose = match named {
            _ if runs_in_order => Purpose::Constructors,
            _ if linked && (slots || is(".plt") || is(".iplt")) => Purpose::LinkerMade,
            // A linker merges entries whatever the section's name, and cannot keep an order.
            _ if flags.contains(elf::SHF_MERGE) && role == Role::Constant && !(linked && named == Purpose::List) => {
                Purpose::Merged
            }
            // Only a script keeps such a section apart from its family.
            Purpose::Pool if linked && sections::free_suffix(name).is_some() => Purpose::List,
            Purpose::Annotation if role == Role::Constant => Purpose::Pool,
            other => other,
        };
        let names = elf::machine_names(self.header.e_machine(self.endian));
        let mut attributes = names.sht.name(kind).map_or_else(|| format!("type {kind:#x}"), str::to_owned);
        // In a linked file, whether all inputs could be merged depends on nothing that the program sees.
        let ignored = if linked { elf::SHF_MERGE.0 | elf::SHF_STRINGS.0 | elf::SHF_INFO_LINK.0 } else { 0 };
        let unnamed = names.shf.names(SectionFlags(flags.0 & !ignored), |_, name| attributes += &format!(", {name}"));
        if unnamed != 0 {
            attributes += &format!(", flags {unnamed:#x}");
        }
        let (align, entry_size) =
            (header.sh_addralign(self.endian).into().max(1), header.sh_entsize(self.endian).into());
        // Some tools state the size of a constructor's entry and some do not. It is that of a pointer.
        if entry_size != 0 && !linked && !(runs_in_order && entry_size == u64::from(self.image.pointer_size)) {
            attributes += &format!(", entries of {entry_size}");
        }
        if flags.contains(elf::SHF_LINK_ORDER) {
            let leader = self.table.section(header.link(self.endian)).map_or(&[][..], |leader| self.name(leader));
            attributes += &format!(", follows {}", lossy(&crate::runtime::names::stem(leader)));
        }
        Section {
            name: name.into(),
            size,
            data,
            role,
            align,
            attributes,
            purpose,
            rigid: !self.image.arch.finds_references(self.image.linkage, role),

            ..Section::default()
        }
    }
}

/// What signing appends to a Linux kernel module: a signature, 12 bytes that end in its length, and a mark.
fn module_signature(data: &[u8]) -> Option<&[u8]> {
    let signed = data.strip_suffix(b"~Module signature appended~\n")?;
    let length = u32::from_be_bytes(*signed.last_chunk()?) as usize;
    data.get(signed.len().checked_sub(12)?.checked_sub(length)?..)
}

//! COFF objects for x86-64, i386 and AArch64, and what PE images share with them.

mod configuration;
mod delayed;
mod directories;
mod malformed;
mod microsoft;
mod mingw;
mod offsets;
mod pe;
mod relocations;
mod symbols;
mod unwind;

pub use pe::load_image;

use super::extents::Attributes;
use super::ledger::Ledger;
use super::{DebugSections, Fact, Image, Placer, Role, Section};
use crate::arch::Arch;
use crate::model::difference::Clock;
use crate::model::{Class, Kind, Part};
use crate::runtime::sections;
use crate::util::Trouble;
use crate::util::text::lossy;
use object::LittleEndian as LE;
use object::pe::{self as format, ImageSectionHeader};
use object::read::coff::{CoffHeader, SectionTable, SymbolTable};

/// Sections that hold indices into the symbol table, which are read into facts.
const SYMBOL_LISTS: &[&[u8]] =
    &[b".llvm_addrsig", b".llvm.call-graph-profile", b".gfids$y", b".giats$y", b".gljmp$y", b".gehcont$y", b".sxdata"];
const ALIGNMENT_BITS: u32 = 0x00f0_0000;

/// What became of one of the file's sections.
#[derive(Clone)]
enum Slot {
    /// Its address, and for an object its index in the image.
    Placed(u64, usize),
    Debug {
        name: String,
        offset: u64,
        size: u64,
    },
}

struct Loader<'d, H: CoffHeader> {
    data: &'d [u8],
    sections: SectionTable<'d>,
    table: SymbolTable<'d, &'d [u8], H>,
    slots: Vec<Slot>,
    /// For each symbol in a DWARF section, its offset there.
    debug_symbols: foldhash::HashMap<usize, u64>,
    attributes: Attributes,
    ledger: Ledger,
    image: Image<'d>,
}

/// Gives `None` for another processor.
pub fn load<H: CoffHeader>(data: &[u8]) -> Option<Result<Image<'_>, Trouble>> {
    let mut offset = 0;
    let header = H::parse(data, &mut offset).ok()?;
    // Only two bytes mark an object, so a file that does not go on as one is something else.
    let mut loader = Loader::new(data, header, offset)?.ok()?;
    let mut read = || {
        // The time follows the machine and one count, or in a big object a signature as well.
        let (time_at, size) = (if H::is_type_bigobj() { 8 } else { 4 }, size_of::<H>());
        let time = crate::util::bytes::read_word(loader.image.endian, &data[time_at..time_at + 4]);
        loader.image.facts.push(Fact::time("time in the COFF header", time, Clock::CoffHeader));
        let rest = if H::is_type_bigobj() { &data[12..size - 12] } else { &data[size..offset as usize] };
        loader.image.facts.push(Fact::opaque(Kind::Header, "rest of the COFF header", rest));
        loader.ledger.claim(0, offset);
        loader.object()
    };
    Some(read().map(|()| loader.finish()))
}

impl<'d, H: CoffHeader> Loader<'d, H> {
    fn new(data: &'d [u8], header: &H, offset: u64) -> Option<Result<Self, Trouble>> {
        let (arch, pointer_size) = match header.machine() {
            format::IMAGE_FILE_MACHINE_AMD64 => (Arch::X86_64, 8),
            format::IMAGE_FILE_MACHINE_I386 => (Arch::X86, 4),
            format::IMAGE_FILE_MACHINE_ARM64 => (Arch::Aarch64, 8),
            _ => return None,
        };
        let read = || {
            let (sections, table) = (header.sections(data, offset)?, header.symbols(data)?);
            let mut image = Image { arch, endian: gimli::RunTimeEndian::Little, pointer_size, ..Image::default() };
            image.facts.push(Fact::semantic(Kind::Header, "machine", format!("{:?}", header.machine())));
            image.facts.push(Fact::semantic(Kind::Header, "COFF flags", format!("{:?}", header.characteristics())));
            let mut ledger = Ledger::default();
            ledger.claim(offset, (sections.len() * size_of::<ImageSectionHeader>()) as u64);
            let (start, size) = (header.pointer_to_symbol_table() as usize, table.len() * size_of::<H::SymbolBytes>());
            if let Some(rest) = data.get(start..).filter(|_| start != 0) {
                let strings =
                    rest.get(size..).and_then(<[u8]>::first_chunk).map_or(0, |&size| u32::from_le_bytes(size).max(4));
                let bytes = rest.get(..size + strings as usize).ok_or("the string table is cut short")?;
                ledger.claim(start as u64, bytes.len() as u64);
                image.parts.push((b"symbol table".into(), bytes));
            }
            let (slots, debug_symbols, attributes) = Default::default();
            Ok(Loader { data, sections, table, slots, debug_symbols, attributes, ledger, image })
        };
        Some(read())
    }

    fn finish(mut self) -> Image<'d> {
        self.image.facts.extend(self.ledger.close(self.data));
        self.image
    }

    /// A compiler names each COMDAT after its symbol, so several of one name are the entries of a table.
    fn find_comdat_lists(&mut self) {
        let mut sections: Vec<_> = self.image.sections.iter_mut().collect();
        sections.sort_by(|a, b| a.name.cmp(&b.name));
        for section in sections.chunk_by_mut(|a, b| a.name == b.name).filter(|it| it.len() > 1).flatten() {
            section.purpose = sections::of_coff(&section.name, false);
        }
    }

    fn object(&mut self) -> Result<(), Trouble> {
        let mut placer = Placer::for_object();
        for header in self.sections.iter() {
            let bytes = header.coff_data(self.data).map_err(|()| "a section is outside the file")?;
            let (size, align) = (header.size_of_raw_data.get(LE).into(), header.coff_alignment());
            if let Some(section) = self.section(header, placer.place(size, align)?, size, bytes)? {
                section.align = align;
                let unusual = [header.virtual_size.get(LE), header.virtual_address.get(LE)];
                if unusual != [0; 2] {
                    section.attributes += &format!(", size and address {unusual:x?}");
                }
            }
        }
        self.find_comdat_lists();
        self.image.symbol_base = placer.place(0, 4096)?;
        self.malformed_sections()?;
        self.symbols()?;
        self.directives();
        for (index, header) in self.sections.iter().enumerate() {
            if let Err(error) = self.relocations(index, header) {
                let part = if matches!(self.slots[index], Slot::Debug { .. }) { Part::Debug } else { Part::Program };
                self.image.damaged(part, lossy(header.name(self.table.strings())?), error);
            }
        }
        self.image.relocations.sort_by_key(|relocation| relocation.at);
        self.image.infer_sizes();
        if let Err(error) = unwind::of_object(&mut self.image) {
            self.image.damaged(Part::Program, ".pdata", error);
        }
        Ok(())
    }

    /// Adds a section, and gives it unless it holds DWARF.
    fn section(
        &mut self,
        header: &'d ImageSectionHeader,
        address: u64,
        size: u64,
        bytes: &'d [u8],
    ) -> Result<Option<&mut Section<'d>>, Trouble> {
        let (name, linked) = (header.name(self.table.strings())?, self.image.is_linked());
        self.ledger.claim(header.pointer_to_raw_data.get(LE).into(), bytes.len() as u64);
        self.image.parts.push((name.into(), bytes));
        let flags = format::SectionFlags(header.characteristics.get(LE).0 & !ALIGNMENT_BITS);
        if header.number_of_linenumbers.get(LE) != 0 {
            self.image.damaged(Part::Debug, lossy(name), "it has COFF line numbers, which are not read");
        }
        if let Some(name) = DebugSections::canonical_name(name).filter(|_| name.starts_with(b".debug_")) {
            let usual = flags.0 & !(format::IMAGE_SCN_LNK_COMDAT.0 | format::IMAGE_SCN_LNK_NRELOC_OVFL.0);
            self.image.facts.push(
                Fact::new(Class::Unknown, Kind::Section, "DWARF sections", format!("flags {usual:#x}")).in_debug(),
            );
            self.slots.push(Slot::Debug {
                offset: self.image.debug.append(&name, bytes.into()),
                name,
                size: bytes.len() as u64,
            });
            return Ok(None);
        }
        let family = sections::coff_group(name).0;
        let role = match family {
            b".eh_frame" | b".eh_fram" if self.image.frames.address == 0 && family == name => Role::Table,
            b".drectve" if !linked => Role::Table,
            _ if !linked && sections::suffix_in(family, ".pdata").is_some() => Role::Table,
            b".gnu_debuglink" if linked && self.debug_link(bytes) => Role::Table,
            _ if !linked && (SYMBOL_LISTS.contains(&name) || name == b".rdata$zzz" && bytes.starts_with(b"GCC: ")) => {
                Role::Table
            }
            _ if flags.contains(format::IMAGE_SCN_MEM_EXECUTE) => Role::Code,
            _ if flags.contains(format::IMAGE_SCN_LNK_REMOVE) || family == b".debug" || family == b".rsrc" => {
                Role::Opaque
            }
            _ if flags.contains(format::IMAGE_SCN_MEM_WRITE) => Role::Variable,
            _ => Role::Constant,
        };
        if role == Role::Table && family.starts_with(b".eh_fram") {
            (self.image.frames.data, self.image.frames.address) = (bytes.into(), address);
        }

        self.slots.push(Slot::Placed(address, self.image.sections.len()));
        self.image.sections.push(Section {
            name: name.into(),
            address,
            size,
            data: bytes.into(),
            role,
            attributes: format!("{flags:?}"),
            purpose: sections::of_coff(name, flags.contains(format::IMAGE_SCN_LNK_COMDAT)),
            ..Section::default()
        });
        Ok(self.image.sections.last_mut())
    }

    /// Reads the name and CRC of a detached debug file, if that is all that the bytes are.
    fn debug_link(&mut self, bytes: &'d [u8]) -> bool {
        let Some((padded, &checksum)) = bytes.split_last_chunk() else { return false };
        let (name, checksum) = (crate::util::bytes::without_padding(padded), u32::from_le_bytes(checksum));
        let is_link = !name.contains(&0) && padded.len() == (name.len() + 1).next_multiple_of(4);
        if is_link {
            self.image.links.detached = Some((name, checksum));
            let value = format!("{}, CRC {checksum:08x}", lossy(name));
            self.image.facts.push(Fact::new(Class::Metadata, Kind::Id, "debug link", value).in_debug());
        }
        is_link
    }

    /// The linker's options, and gcc's version.
    fn directives(&mut self) {
        let (mut facts, mut in_order, mut exports) = (Vec::new(), Vec::new(), foldhash::HashSet::default());
        for section in self.image.sections.iter().filter(|section| section.role == Role::Table) {
            if *section.name == *b".rdata$zzz" {
                facts.push(Fact::new(
                    Class::Metadata,
                    Kind::Producer,
                    ".rdata$zzz",
                    lossy(&section.data).replace('\0', ""),
                ));
            } else if *section.name == *b".drectve" {
                for option in crate::runtime::sections::coff_options(&section.data) {
                    let (text, name) = (option.escape_ascii().to_string(), option[1..].to_ascii_lowercase());
                    // The linker takes the first export of a name.
                    let export =
                        name.starts_with(b"export:").then(|| option[8..].split(|it| b"=,".contains(it)).next());
                    let is_rival = export.is_some_and(|it| !exports.insert(it));
                    // Each of these is about one symbol. The order of libraries decides which is searched first.
                    match ["export:", "include:", "exclude-symbols:", "aligncomm:"]
                        .iter()
                        .any(|known| name.starts_with(known.as_bytes()) && !is_rival)
                    {
                        true => facts.push(Fact::semantic(Kind::Dynamic, "linker options for symbols", text)),
                        false => in_order.push(text),
                    }
                }
            }
        }
        facts.push(Fact::semantic(Kind::Dynamic, "linker options", in_order.join(" ")));
        self.image.facts.extend(facts);
    }
}

//! 64-bit Mach-O for x86-64 and AArch64: objects, executables, libraries and `.dSYM` files.

mod commands;
mod fixups;
mod malformed;
mod relocations;
mod symbols;
mod unwind;

use super::extents::Attributes;
use super::ledger::Ledger;
use super::{DebugSections, Fact, Image, LINKED_SYMBOLS, Linkage, Purpose, Role, Section};
use crate::arch::Arch;
use crate::model::{Class, Kind, Part};
use crate::runtime::sections;
use crate::util::Trouble;
use crate::util::text::lossy;
use object::LittleEndian as LE;
use object::macho::{self, MachHeader64, Section64, SegmentCommand64};
use object::read::macho::{LoadCommandData, MachHeader, Section as _, Segment as _};

/// An object's addresses start at 0, which elsewhere stands for no address.
const OBJECT_BASE: u64 = 0x10000;

struct Loader<'d> {
    data: &'d [u8],
    header: &'d MachHeader64<LE>,
    segments: Vec<&'d SegmentCommand64<LE>>,
    /// In the file's order, each with its name if it holds DWARF.
    sections: Vec<(&'d Section64<LE>, Option<String>)>,
    /// What is added to the file's addresses.
    slide: u64,
    /// The address of a linked file's header, from which its tables count.
    base: u64,
    attributes: Attributes,
    ledger: Ledger,
    image: Image<'d>,
}

/// Gives `None` for another processor.
pub fn load(data: &[u8]) -> Option<Result<Image<'_>, Trouble>> {
    let header = MachHeader64::<LE>::parse(data, 0).ok().filter(|header| header.endian().is_ok())?;
    let arch = match header.cputype(LE) {
        macho::CPU_TYPE_X86_64 => Arch::X86_64,
        macho::CPU_TYPE_ARM64 => Arch::Aarch64,
        _ => return None,
    };
    let is_object = header.filetype(LE) == macho::MH_OBJECT;
    let image = Image {
        arch,
        endian: gimli::RunTimeEndian::Little,
        pointer_size: 8,
        linkage: if is_object { Linkage::Object } else { Linkage::Movable },
        ..Image::default()
    };
    let loader = Loader {
        data,
        header,
        segments: Vec::new(),
        sections: Vec::new(),
        slide: if is_object { OBJECT_BASE } else { 0 },
        base: 0,
        attributes: Attributes::default(),
        ledger: Ledger::default(),
        image,
    };
    Some(loader.read())
}

/// A section's flags without those that only a linker reads. lld passes on the ones of its first input.
fn without_linker_hints(flags: u32) -> u32 {
    let is_pure_code = flags & macho::S_ATTR_PURE_INSTRUCTIONS.0 != 0;
    let implied = if is_pure_code { macho::S_ATTR_SOME_INSTRUCTIONS.0 } else { 0 };
    (flags | implied) & !(macho::S_ATTR_EXT_RELOC.0 | macho::S_ATTR_LOC_RELOC.0)
}

impl<'d> Loader<'d> {
    fn read(mut self) -> Result<Image<'d>, Trouble> {
        let header = self.header;
        let commands: Vec<LoadCommandData<LE>> = header.load_commands(LE, self.data, 0)?.collect::<Result<_, _>>()?;
        self.ledger.claim(
            0,
            size_of_val(header) as u64 + commands.iter().map(|command| u64::from(command.cmdsize())).sum::<u64>(),
        );
        let fields = [
            ("machine", format!("{:?}, {:?}", header.cputype(LE), header.cpusubtype(LE))),
            ("file type", format!("{:?}", header.filetype(LE))),
            ("Mach-O flags", format!("{:?}, reserved {:#x}", header.flags(LE), header.reserved.get(LE))),
        ];
        self.image.facts.extend(fields.map(|(subject, value)| Fact::semantic(Kind::Header, subject, value)));
        for command in &commands {
            if let Some((segment, sections)) = command.segment_64()? {
                self.segment(segment, segment.sections(LE, sections)?)?;
            }
        }
        self.image.sort_sections()?;
        let end = self.image.sections.last().map_or(OBJECT_BASE, Section::end);
        self.image.symbol_base =
            if self.image.is_linked() { LINKED_SYMBOLS } else { (end + 512).next_multiple_of(4096) };

        let mut tables = commands.iter().filter_map(|command| command.symtab().transpose());
        if let Some(table) = tables.next().transpose()? {
            self.symbols(table)?;
        }
        if tables.next().is_some() {
            return Err("there are two symbol tables".into());
        }
        self.commands(&commands);
        for index in 0..self.sections.len() {
            if let Err(error) = self.relocations(index) {
                let (section, debug) = &self.sections[index];
                let part = if debug.is_some() { Part::Debug } else { Part::Program };
                self.image.damaged(part, format!("relocations of {}", lossy(section.name())), error);
            }
        }
        self.malformed_commands(&commands);
        self.image.relocations.sort_by_key(|relocation| relocation.at);
        self.bound_loader_word();
        self.image.infer_sizes();
        if let Err(error) = self.compact_unwind() {
            self.image.damaged(Part::Program, "compact unwind", error);
        }
        self.settle_debug_map();
        let is_debug_file = self.is_debug_file();
        self.image.facts.extend(self.ledger.close(self.data));
        if is_debug_file {
            // Only facts about debug information are compared when the file is read beside its program.
            for fact in self.image.facts.iter_mut().filter(|fact| fact.part == Part::Program && !fact.class.is_calm()) {
                (fact.part, fact.subject) = (Part::Debug, format!("{} of the debug file", fact.subject));
            }
        }
        Ok(self.image)
    }

    fn is_debug_file(&self) -> bool {
        self.header.filetype(LE) == macho::MH_DSYM
    }

    /// Claims some of the file's bytes as a named part.
    fn part(&mut self, name: &'static str, offset: u32, size: u64) -> Result<&'d [u8], Trouble> {
        let bytes = self.data.get(offset as usize..).and_then(|rest| rest.get(..usize::try_from(size).ok()?));
        let bytes = bytes.ok_or_else(|| format!("{name} is outside the file"))?;
        self.ledger.claim(offset.into(), size);
        self.image.parts.push((name.as_bytes().into(), bytes));
        Ok(bytes)
    }

    fn segment(&mut self, segment: &'d SegmentCommand64<LE>, sections: &'d [Section64<LE>]) -> Result<(), Trouble> {
        self.segments.push(segment);
        let (start, (offset, size)) = (segment.vmaddr(LE), segment.file_range(LE));
        let mut value =
            format!("{:?}, at most {:?}, {:?}", segment.initprot(LE), segment.maxprot(LE), segment.flags(LE));
        if self.image.is_linked() && offset == 0 {
            self.base = if size > 0 { start } else { self.base };
            if sections.is_empty() {
                value += &format!(", {:#x} bytes", segment.vmsize(LE));
            }
        }
        self.image.facts.push(Fact::semantic(Kind::Header, format!("segment {}", lossy(segment.name())), value));
        for header in sections {
            let within = header.addr(LE).wrapping_sub(start);
            let has_bytes = header.file_size(LE).is_some() && !(self.is_debug_file() && header.offset(LE) == 0);
            let fits = |limit: u64| within.checked_add(header.size(LE)).is_some_and(|end| end <= limit);
            let is_mapped = fits(segment.vmsize(LE))
                && (!has_bytes || fits(size) && offset.wrapping_add(within) == u64::from(header.offset(LE)));
            if self.image.is_linked() && !self.is_debug_file() && !is_mapped {
                self.image.damaged(Part::Program, lossy(header.name()), "its segment does not map it");
            }
            self.section(header, segment, has_bytes)?;
        }
        Ok(())
    }

    fn section(
        &mut self,
        header: &'d Section64<LE>,
        segment: &SegmentCommand64<LE>,
        has_bytes: bool,
    ) -> Result<(), Trouble> {
        let (name, owner, size) = (header.name(), header.segment_name(), header.size(LE));
        let data = if has_bytes { self.part("", header.offset(LE), size)? } else { &[] };
        let full_name = [owner, b",", name].concat();
        if let Some(part) = self.image.parts.last_mut().filter(|_| has_bytes) {
            part.0 = full_name.clone().into();
        }
        let flags = header.flags(LE).0;
        let debug_name = DebugSections::canonical_name(name)
            .filter(|name| owner == b"__DWARF" && self.image.debug.get(name).is_empty());
        self.sections.push((header, debug_name.clone()));
        if let Some(name) = debug_name {
            self.image.facts.push(
                Fact::new(Class::Unknown, Kind::Section, "DWARF sections", format!("flags {flags:#x}")).in_debug(),
            );
            self.image.debug.append(&name, data.into());
            return Ok(());
        }
        let kind = header.section_type(LE);
        let is_slots =
            [macho::S_NON_LAZY_SYMBOL_POINTERS, macho::S_LAZY_SYMBOL_POINTERS, macho::S_THREAD_LOCAL_VARIABLE_POINTERS]
                .contains(&kind);
        let linked = self.image.is_linked();
        let role = match (owner, name) {
            (_, b"__eh_frame") if self.image.frames.address == 0 => Role::Table,
            (b"__LD", b"__compact_unwind") | (_, b"__llvm_addrsig") if !linked => Role::Table,
            (b"__TEXT", b"__unwind_info") if linked => Role::Table,
            (b"__DWARF" | b"__LLVM" | b"__LD", _) => Role::Opaque,
            _ if flags & (macho::S_ATTR_PURE_INSTRUCTIONS.0 | macho::S_ATTR_SOME_INSTRUCTIONS.0) != 0 => Role::Code,
            (b"__TEXT" | b"__DATA_CONST", _) | (_, b"__const") => Role::Constant,
            _ if is_slots => Role::Constant,
            _ => Role::Variable,
        };
        let entry_size = match kind {
            macho::S_CSTRING_LITERALS => 1,
            macho::S_4BYTE_LITERALS => 4,
            macho::S_8BYTE_LITERALS => 8,
            macho::S_16BYTE_LITERALS => 16,
            _ => 0,
        };
        let mut attributes = format!("flags {:#x}", if linked { without_linker_hints(flags) } else { flags });
        if header.reserved2(LE) != 0 || header.reserved3(LE) != 0 {
            attributes += &format!(", reserved {:#x} {:#x}", header.reserved2(LE), header.reserved3(LE));
        }
        if segment.name() != owner && linked {
            attributes += &format!(", in segment {}", lossy(segment.name()));
        }
        let purpose = match sections::of_macho(owner, name) {
            _ if linked && (is_slots || kind == macho::S_SYMBOL_STUBS || name == b"__stub_helper") => {
                Purpose::LinkerMade
            }
            _ if entry_size != 0 && role == Role::Constant => Purpose::Merged,
            _ if entry_size != 0 => Purpose::Pool,
            named => named,
        };
        let section = Section {
            name: full_name.into(),
            address: header.addr(LE).saturating_add(self.slide).min(super::UNMAPPED),
            size,
            data: data.into(),
            role,
            align: 1 << header.align(LE).min(32),
            attributes,
            purpose,
            // Without this flag a section is one block, and code may reach from one label across the next.
            rigid: !linked
                && self.header.flags(LE).0 & macho::MH_SUBSECTIONS_VIA_SYMBOLS.0 == 0
                && purpose == Purpose::Pool,
            ..Section::default()
        };
        if section.is_merged() && !linked || section.is_linker_made() && is_slots {
            self.image.literals.extend(section.entries(if is_slots { 8 } else { entry_size }, entry_size == 1));
        }
        if name == b"__eh_frame" && role == Role::Table {
            (self.image.frames.data, self.image.frames.address) = (data.into(), section.address);
        }
        self.image.sections.push(section);
        Ok(())
    }

    /// The address of the section with an ordinal, unless it holds DWARF.
    fn section_start(&self, ordinal: usize) -> Result<Option<u64>, Trouble> {
        let (header, debug) =
            self.sections.get(ordinal.wrapping_sub(1)).ok_or("a section that is named does not exist")?;
        Ok(debug.is_none().then(|| header.addr(LE).wrapping_add(self.slide)))
    }
}

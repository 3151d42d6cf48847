//! PE images: their headers and sections.

use super::{LE, Loader};
use crate::image::{Fact, Image, LINKED_SYMBOLS, Linkage, Role};
use crate::model::difference::Clock;
use crate::model::{Class, Kind};
use crate::util::Trouble;
use object::pe::{self, ImageDosHeader, ImageFileHeader};
use object::read::pe::{ImageNtHeaders, ImageOptionalHeader, PeFile};

/// A linker records no alignment for what a section holds. Compilers seldom ask for more than this.
const USUAL_ALIGNMENT: u64 = 64;

/// Gives `None` for another processor.
pub fn load_image<P: ImageNtHeaders>(data: &[u8]) -> Option<Result<Image<'_>, Trouble>> {
    let file = match PeFile::<P>::parse(data) {
        Ok(file) => file,
        Err(error) => return Some(Err(error.into())),
    };
    let header = file.nt_headers().file_header();
    let optional_start = u64::from(file.dos_header().nt_headers_offset()) + 4 + size_of::<ImageFileHeader>() as u64;
    let end = optional_start + u64::from(header.size_of_optional_header.get(LE));
    Some(Loader::new(data, header, end)?.and_then(|mut loader| {
        loader.ledger.claim(0, end);
        loader.linked(&file)?;
        Ok(loader.finish())
    }))
}

impl<'d> Loader<'d, ImageFileHeader> {
    fn linked<P: ImageNtHeaders>(&mut self, file: &PeFile<'d, P>) -> Result<(), Trouble> {
        let optional = file.nt_headers().optional_header();
        let base = Some(optional.image_base()).filter(|&base| base < 1 << 56).ok_or("the image's base is too high")?;
        let is_fixed = file.nt_headers().file_header().characteristics.get(LE).contains(pe::IMAGE_FILE_RELOCS_STRIPPED);
        self.image.linkage = if is_fixed { Linkage::Fixed } else { Linkage::Movable };
        self.image.symbol_base = LINKED_SYMBOLS;
        self.image.marks.image_base = Some(base);

        let limit = crate::util::limits::ZERO_FILL / self.sections.len().max(1) as u64;
        for header in self.sections.iter() {
            let (offset, size) = (header.virtual_address.get(LE), header.virtual_size.get(LE));
            if u64::from(offset) + u64::from(size) > optional.size_of_image().into() {
                return Err("a section lies outside the image".into());
            }
            let Some(section) =
                self.section(header, base + u64::from(offset), size.into(), header.pe_data(self.data)?)?
            else {
                continue;
            };
            section.align = USUAL_ALIGNMENT;
            // The file leaves out the zeros at a section's end, from wherever they happen to start.
            if section.role != Role::Opaque
                && !section.data.is_empty()
                && (section.data.len() as u64 + 1..=limit).contains(&section.size)
            {
                section.data.to_mut().resize(size as usize, 0);
            }
        }
        self.image.sort_sections()?;
        self.headers(file, base);
        self.malformed_sections()?;
        self.malformed_layout(file);
        self.symbols()?;
        self.image.infer_sizes();
        // A detached debug file keeps the headers, and none of what they point at.
        let mut loaded = self.image.sections.iter().filter(|section| !section.is_debug());
        if self.image.debug.has_units()
            && loaded.all(|section| section.data.is_empty() || *section.name == *b".buildid")
        {
            let directories: Vec<_> = file.data_directories().iter().map(|it| it.address_range()).collect();
            self.image.facts.push(Fact::semantic(Kind::Header, "data directories", format!("{directories:x?}")));
        } else {
            self.directories(file, base);
            let (first, size) =
                file.data_directory(pe::IMAGE_DIRECTORY_ENTRY_IAT).map_or((0, 0), |it| it.address_range());
            super::mingw::read(
                &mut self.image,
                base,
                base + u64::from(first)..base + u64::from(first) + u64::from(size),
            );
        }
        // Microsoft's compiler and linker keep offsets in further places.
        if file.rich_header_info().is_some() {
            self.image.freeze();
        }
        Ok(())
    }

    fn headers<P: ImageNtHeaders>(&mut self, file: &PeFile<'d, P>, base: u64) {
        let (optional, facts) = (file.nt_headers().optional_header(), &mut self.image.facts);
        let versions = [
            [optional.major_operating_system_version(), optional.minor_operating_system_version()],
            [optional.major_image_version(), optional.minor_image_version()],
            [optional.major_subsystem_version(), optional.minor_subsystem_version()],
        ];
        let fields = [
            ("image base", format!("{base:#x}")),
            (
                "alignments",
                format!("{:#x}, {:#x} in the file", optional.section_alignment(), optional.file_alignment()),
            ),
            (
                "versions of the system, image and subsystem",
                format!("{versions:?}, {}", optional.win32_version_value()),
            ),
            ("subsystem", format!("{:?}", optional.subsystem())),
            ("loader flags", format!("{:?}, {:#x}", optional.dll_characteristics(), optional.loader_flags())),
            (
                "stack",
                format!("{:#x}, {:#x} committed", optional.size_of_stack_reserve(), optional.size_of_stack_commit()),
            ),
            (
                "heap",
                format!("{:#x}, {:#x} committed", optional.size_of_heap_reserve(), optional.size_of_heap_commit()),
            ),
        ];
        facts.extend(fields.map(|(subject, value)| Fact::semantic(Kind::Header, subject, value)));
        facts.push(
            Fact::semantic(Kind::Header, "entry point", "").at([base + u64::from(optional.address_of_entry_point())]),
        );
        let time = file.nt_headers().file_header().time_date_stamp.get(LE);
        facts.push(Fact::time("time in the PE header", time.into(), Clock::PeHeader));
        facts.push(Fact::new(Class::Metadata, Kind::Id, "PE checksum", format!("{:#x}", optional.check_sum())));
        let linker = format!("{}.{}", optional.major_linker_version(), optional.minor_linker_version());
        facts.push(Fact::new(Class::Metadata, Kind::Producer, "linker", linker));

        // Microsoft's linker lists its tools in a "Rich" header, after the DOS program.
        let stub = &self.data[..(file.dos_header().nt_headers_offset() as usize).max(size_of::<ImageDosHeader>())];
        let (program, tools) =
            stub.split_at(file.rich_header_info().map_or(stub.len(), |rich| rich.offset.min(stub.len())));
        facts.push(Fact::opaque(Kind::Header, "DOS program", program));
        facts.push(Fact::new(Class::Metadata, Kind::Producer, "Rich header", crate::util::text::fingerprint(tools)));
    }
}

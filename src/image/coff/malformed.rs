//! The rules for fields of COFF and PE headers that repeat what others say.

use super::{LE, Loader, Slot};
use crate::image::irregular::has_tail;
use crate::util::Trouble;
use object::SymbolIndex;
use object::pe::{self, ImageFileHeader};
use object::read::coff::{CoffHeader, Symbol as _};
use object::read::pe::{ImageNtHeaders, ImageOptionalHeader, PeFile};

impl<H: CoffHeader> Loader<'_, H> {
    pub(super) fn malformed_sections(&mut self) -> Result<(), Trouble> {
        let is_linked = self.image.is_linked();
        for (header, slot) in self.sections.iter().zip(&self.slots) {
            let (relocations, has_relocations) =
                (header.pointer_to_relocations.get(LE), header.number_of_relocations.get(LE) != 0);
            let dwarf = if let Slot::Debug { name, .. } = slot { Some(name) } else { None };
            let is_placed = header.virtual_size.get(LE) | header.virtual_address.get(LE) != 0;
            let is_padded = dwarf.is_some_and(|name| self.image.pads_dwarf(name, header.coff_alignment()));
            let is_blank = header.characteristics.get(LE).contains(pe::IMAGE_SCN_CNT_UNINITIALIZED_DATA);
            let (start, size) = (header.pointer_to_raw_data.get(LE), header.size_of_raw_data.get(LE));
            let alignment = header.characteristics.get(LE).0 & super::ALIGNMENT_BITS;
            let checks = [
                (has_tail(&header.name), "bytes after its name"),
                (header.pointer_to_linenumbers.get(LE) != 0, "an offset for no line numbers"),
                (!has_relocations && relocations != 0, "an offset for no relocations"),
                (has_relocations && is_linked, "relocations in an image"),
                (is_blank && start != 0, "an offset for no bytes"),
                (start != 0 && u64::from(start) + u64::from(size) > self.data.len() as u64, "it ends outside the file"),
                (alignment != 0 && is_linked || alignment == super::ALIGNMENT_BITS, "an alignment that means nothing"),
                (dwarf.is_some() && !is_linked && is_placed, "an address in an object"),
                (is_padded, "an alignment that calls for padding"),
            ];
            self.image.irregular("header of", header.name(self.table.strings())?, checks);
        }
        Ok(())
    }

    /// An object's symbol for a section repeats its header, and GNU's tools go by the copy.
    pub(super) fn malformed_section_symbol(&mut self, index: SymbolIndex, section: usize) -> Result<(), Trouble> {
        let (raw, record) = (self.table.symbol(index)?, self.table.aux_section(index)?);
        let header = self.sections.iter().nth(section).ok_or("a section does not exist")?;
        let name = header.name(self.table.strings())?;
        // GNU's assembler leaves out the padding at the end.
        let padding = u64::from(header.size_of_raw_data.get(LE).wrapping_sub(record.length.get(LE)));
        let is_comdat = header.characteristics.get(LE).contains(pe::IMAGE_SCN_LNK_COMDAT);
        let counts = [record.number_of_relocations, record.number_of_linenumbers].map(|count| count.get(LE));
        let checks = [
            (raw.name(self.table.strings())? != name, "another name"),
            (raw.value() != 0 || raw.typ().0 != 0 || raw.number_of_aux_symbols() != 1, "a value or a type"),
            (padding >= header.coff_alignment(), "another size"),
            (counts != [header.number_of_relocations.get(LE), 0], "other counts"),
            (is_comdat != (record.selection.0 != 0), "its selection disagrees with the section's flags"),
        ];
        self.image.irregular("symbol of section", name, checks);
        Ok(())
    }
}

impl Loader<'_, ImageFileHeader> {
    /// Windows loads an image only if its sections follow one another, and fill it.
    pub(super) fn malformed_layout<P: ImageNtHeaders>(&mut self, file: &PeFile<P>) {
        let optional = file.nt_headers().optional_header();
        let [page, block] = [optional.section_alignment(), optional.file_alignment()].map(|it| u64::from(it.max(1)));
        let headers = u64::from(optional.size_of_headers());
        let table_end = self
            .sections
            .iter()
            .last()
            .map_or(0, |last| std::ptr::from_ref(last).addr() + size_of_val(last) - self.data.as_ptr().addr());
        let (mut in_memory, mut in_file) = (headers.next_multiple_of(page), headers);
        for header in self.sections.iter() {
            let [address, size, offset, stored] =
                [header.virtual_address, header.virtual_size, header.pointer_to_raw_data, header.size_of_raw_data]
                    .map(|field| u64::from(field.get(LE)));
            let checks = [
                (address != in_memory, "it does not follow the one before"),
                (stored != 0 && offset != in_file, "it does not follow the one before in the file"),
                (stored % block != 0, "it does not fill its last block"),
            ];
            self.image.irregular("place of", header.name(self.table.strings()).unwrap_or(&[]), checks);
            in_memory = (address + size).next_multiple_of(page);
            in_file = if stored == 0 { in_file } else { offset + stored };
        }
        let checks = [
            (u64::from(optional.size_of_image()) != in_memory, "a wrong size of the image"),
            (headers < table_end as u64 || headers % block != 0, "a wrong size of the headers"),
            (optional.number_of_rva_and_sizes() != 16, "an unusual number of directories"),
        ];
        self.image.irregular("PE header", b"", checks);
    }
}

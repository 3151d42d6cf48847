//! What the relocations of an object's DWARF lead into.
//!
//! Applying one leaves a bare offset, and every section starts at 0. A linker moves each section by its own amount,
//! so a relocation that is missing, or that names another section, changes the linked file though not that offset.

use super::{Image, Reader};
use crate::arch::relocation::Field;
use gimli::{DwAt, DwForm, Reader as _};

/// Where a field is in its section, and the name of the DWARF section that it leads into or one of the two below.
pub(super) type RelocatedField = (u64, &'static str);
pub(super) const PROGRAM: &str = "the program";
/// The relocation's type does not suit its symbol.
pub(super) const MISFIT: &str = "a symbol of the wrong kind";

/// The target for the DWARF section with this name.
pub(super) fn named(section: &str) -> &'static str {
    const TARGETS: &str = ".debug_abbrev .debug_addr .debug_frame .debug_info .debug_line .debug_line_str .debug_loc \
        .debug_loclists .debug_macinfo .debug_macro .debug_ranges .debug_rnglists .debug_str .debug_str_offsets";
    TARGETS.split(' ').find(|&known| known == section).unwrap_or("another DWARF section")
}

/// What a section may refer to, where that is known.
fn targets_of_section(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        ".debug_str_offsets" => &[".debug_str"],
        ".debug_addr" | ".debug_ranges" | ".debug_rnglists" => &[PROGRAM],
        ".debug_line" => &[PROGRAM, ".debug_line_str"],
        ".debug_loc" | ".debug_loclists" | ".debug_aranges" => &[PROGRAM, ".debug_info"],
        ".debug_frame" => &[PROGRAM, ".debug_frame"],
        ".debug_macro" => &[".debug_macro", ".debug_str", ".debug_line"],
        ".debug_names" => &[".debug_info", ".debug_str"],
        _ if name.contains("pub") => &[".debug_info"],
        _ => return None,
    })
}

/// What an attribute must refer to, if it needs a relocation.
fn targets_of_attribute(name: DwAt, form: DwForm) -> Option<&'static [&'static str]> {
    Some(match (form, name) {
        (gimli::DW_FORM_addr, _) => &[PROGRAM],
        (gimli::DW_FORM_strp, _) => &[".debug_str"],
        (gimli::DW_FORM_line_strp, _) => &[".debug_line_str"],
        (gimli::DW_FORM_ref_addr, _) => &[".debug_info"],
        (_, gimli::DW_AT_stmt_list) => &[".debug_line"],
        (gimli::DW_FORM_sec_offset, _) => match name {
            gimli::DW_AT_ranges | gimli::DW_AT_rnglists_base | gimli::DW_AT_GNU_ranges_base => {
                &[".debug_ranges", ".debug_rnglists"]
            }
            gimli::DW_AT_macros | gimli::DW_AT_GNU_macros => &[".debug_macro"],
            gimli::DW_AT_macro_info => &[".debug_macinfo"],
            gimli::DW_AT_str_offsets_base => &[".debug_str_offsets"],
            gimli::DW_AT_addr_base | gimli::DW_AT_GNU_addr_base => &[".debug_addr"],
            gimli::DW_AT_location
            | gimli::DW_AT_GNU_locviews
            | gimli::DW_AT_frame_base
            | gimli::DW_AT_loclists_base => &[".debug_loc", ".debug_loclists"],
            _ => return None,
        },
        _ => return None,
    })
}

/// Whether each entry of a table has the relocation for the offset that follows its length and `skip` more bytes.
fn are_entries_relocated(mut section: Reader, skip: u64, fields: &[RelocatedField]) -> gimli::Result<bool> {
    let size = section.len();
    while !section.is_empty() {
        let (length, format) = section.read_initial_length()?;
        let (at, mut entry) = ((size - section.len()) as u64 + skip, section.split(length)?);
        // In `.debug_frame`, a CIE has a mark in that place.
        let is_common = skip == 0 && entry.read_offset(format).is_ok_and(|id| id as u32 == u32::MAX);
        if !is_common
            && fields.binary_search_by_key(&at, |field| field.0).map_or(true, |found| fields[found].1 == PROGRAM)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Image<'_> {
    /// Whether a field is too narrow for some of the addresses that a linker may give.
    pub(super) fn cuts_address(&self, field: Option<Field>) -> bool {
        matches!(field, Some(Field::Absolute(width)) if width < self.pointer_size)
    }

    /// Checks the relocations of the part of a DWARF section that has this offset and size, once they are applied.
    pub(super) fn check_debug_relocations(
        &mut self,
        name: &str,
        offset: u64,
        size: u64,
        mut fields: Vec<RelocatedField>,
    ) {
        let allowed = targets_of_section(name);
        let is_stray =
            |field: &&RelocatedField| field.1 == MISFIT || allowed.is_some_and(|allowed| !allowed.contains(&field.1));
        let mut breaches: Vec<_> =
            fields.iter().filter(is_stray).map(|field| format!("one leads to {}", field.1)).collect();
        fields.sort_by_key(|field| field.0);
        let bytes = self.debug.get(name).get(offset as usize..(offset + size) as usize).unwrap_or(&[]);
        if name == ".debug_info" {
            // A unit that cannot be read is reported where units are compared.
            let _ = self.check_units(Reader::new(bytes, self.endian), &fields, &mut breaches);
        } else if name == ".debug_line" {
            let is_relocated = self.are_paths_relocated(bytes.to_vec(), &fields).unwrap_or(true);
            breaches.extend((!is_relocated).then(|| "not every path has one".to_owned()));
        } else if name == ".debug_str_offsets" {
            let is_even = fields.windows(2).all(|pair| pair[1].0 - pair[0].0 == fields[0].0 / 2);
            let is_whole = fields.first().zip(fields.last()).is_some_and(|(first, last)| last.0 + first.0 / 2 == size);
            breaches.extend((!is_even || !is_whole).then(|| "not every entry has one".to_owned()));
        } else if name == ".debug_frame" || name == ".debug_aranges" || name.contains("pub") {
            let skip = if name == ".debug_frame" { 0 } else { 2 };
            let is_relocated = are_entries_relocated(Reader::new(bytes, self.endian), skip, &fields) == Ok(true);
            breaches.extend((!is_relocated).then(|| "not every entry has one".to_owned()));
        }
        breaches.dedup();
        self.irregular("relocations of", name.as_bytes(), breaches.iter().map(|breach| (true, breach.as_str())));
    }

    /// gimli does not tell where a path's offset lies, so each field with a relocation is marked before it is read.
    fn are_paths_relocated(&self, mut table: Vec<u8>, fields: &[RelocatedField]) -> gimli::Result<bool> {
        for &(at, _) in fields.iter().filter(|field| field.1 == ".debug_line_str") {
            table.iter_mut().skip(at as usize).take(4).for_each(|byte| *byte = 0xff);
        }
        let program = gimli::DebugLine::new(&table, self.endian).program(
            gimli::DebugLineOffset(0),
            self.pointer_size,
            None,
            None,
        )?;
        let header = program.header();
        let files = header.file_names().iter().map(|file| file.path_name());
        Ok(header.include_directories().iter().copied().chain(files).all(|path| match path {
            gimli::AttributeValue::DebugLineStrRef(offset) => offset.0 >= u32::MAX as usize,
            _ => true,
        }))
    }

    fn check_units(
        &self,
        section: Reader,
        mut fields: &[RelocatedField],
        breaches: &mut Vec<String>,
    ) -> gimli::Result<()> {
        let abbreviations = gimli::DebugAbbrev::new(self.debug.get(".debug_abbrev"), self.endian);
        let mut leads = |at: usize, targets: &[&str]| {
            fields = &fields[fields.iter().take_while(|field| field.0 < at as u64).count()..];
            fields.first().filter(|field| field.0 == at as u64).map(|field| targets.contains(&field.1))
        };
        for header in gimli::DebugInfo::from(section).units() {
            let header = header?;
            let (start, encoding) = (header.offset().0, header.encoding());
            let before = usize::from(encoding.format.initial_length_size()) + if encoding.version < 5 { 2 } else { 4 };
            if leads(start + before, &[".debug_abbrev"]) != Some(true) {
                breaches.push("a unit's abbreviations are not relocated".to_owned());
            }
            let abbreviations = header.abbreviations(&abbreviations)?;
            let mut entries = header.entries_raw(&abbreviations, None)?;
            while !entries.is_empty() {
                for &spec in entries.read_abbreviation()?.map_or(&[][..], |entry| entry.attributes()) {
                    let (at, Some(targets)) = (entries.next_offset().0, targets_of_attribute(spec.name(), spec.form()))
                    else {
                        entries.skip_attributes(&[spec])?;
                        continue;
                    };
                    let is_null = entries.read_attribute(spec)?.raw_value() == gimli::AttributeValue::Addr(0);
                    if !leads(start + at, targets).unwrap_or(is_null) {
                        breaches.push(format!("{} does not lead to {}", spec.name(), targets[0]));
                    }
                }
            }
        }
        Ok(())
    }
}

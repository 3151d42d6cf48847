//! Exception tables (LSDAs): where each ends, and the types that it names.
//!
//! A table does not record how many types it has. They lie backwards from a base, and only the
//! actions that the call sites lead to tell how far.

use super::{Image, Reader};
use crate::arch::{Reference, Usage, kind};
use gimli::{DwEhPe, Error, Reader as _};

pub(super) fn read(image: &mut Image) {
    let mut tables: Vec<u64> = image.frames.unwind.iter().filter_map(|frame| frame.exception_table).collect();
    // Mach-O's compact unwind names tables of the same form.
    let named = image.relocations.iter().filter(|reference| reference.kind == kind::EXCEPTION_TABLE);
    let is_table = |&at: &u64| image.section_at(at).is_some_and(|section| section.name.ends_with(b"__gcc_except_tab"));
    tables.extend(named.map(|reference| reference.target).filter(is_table));
    tables.sort_unstable();
    tables.dedup();
    for (at, &start) in tables.iter().enumerate() {
        let mut references = Vec::new();
        // A table in another form stays plain data, which is compared as bytes.
        if let Ok(size) = table(image, start, &mut references) {
            // gcc gives a function's cold part its own header, before types that both parts share.
            let next = tables.get(at + 1).copied().unwrap_or(u64::MAX);
            image.literals.push(start..start + size);
            if image.is_linked() {
                image.relocations.extend(references.into_iter().filter(|reference| reference.at < next));
            }
        }
    }
}

fn table(image: &Image, start: u64, references: &mut Vec<Reference>) -> gimli::Result<u64> {
    let whole = Reader::new(image.bytes_from(start), image.endian);
    let from = |offset: u64| {
        let mut rest = whole;
        rest.skip(offset as usize).map(|()| rest)
    };
    let position = |reader: &Reader| reader.offset_from(whole) as u64;
    let mut pointer = |reader: &mut Reader, encoding: DwEhPe| -> gimli::Result<()> {
        let at = start + position(reader);
        let value = value(reader, encoding, image.pointer_size)?;
        let base = if encoding.application() == gimli::DW_EH_PE_pcrel { at } else { 0 };
        if value != 0 {
            let width = (start + position(reader) - at).min(8) as u8;
            references.push(Reference::field(at, width, base.wrapping_add(value), kind::POINTER, Usage::Access));
        }
        Ok(())
    };

    let mut reader = whole;
    let landing_base = DwEhPe(reader.read_u8()?);
    if landing_base != gimli::DW_EH_PE_omit {
        pointer(&mut reader, landing_base)?;
    }
    let type_encoding = DwEhPe(reader.read_u8()?);
    let type_base = match type_encoding {
        gimli::DW_EH_PE_omit => None,
        _ => Some(reader.read_uleb128()?.saturating_add(position(&reader))),
    };
    let site_encoding = DwEhPe(reader.read_u8()?);
    let length = reader.read_uleb128()?;
    let mut sites = reader.split(length as usize)?;
    let actions = position(&reader);

    let (mut end, mut types) = (actions.max(type_base.unwrap_or(0)), 0);
    let mut seen = foldhash::HashSet::default();
    while !sites.is_empty() {
        for _ in 0..3 {
            value(&mut sites, site_encoding, image.pointer_size)?;
        }
        let mut next = sites.read_uleb128()?.checked_sub(1).map(|action| actions.saturating_add(action));
        while let Some(offset) = next.filter(|&offset| seen.insert(offset)) {
            let mut action = from(offset)?;
            let filter = action.read_sleb128()?;
            let link = position(&action);
            next = Some(action.read_sleb128()?).filter(|&step| step != 0).map(|step| link.wrapping_add_signed(step));
            end = end.max(position(&action));
            types = types.max(filter.max(0) as u64);
            if let (Some(base), ..0) = (type_base, filter) {
                let mut allowed = from(base.saturating_add(filter.unsigned_abs() - 1))?;
                while let index @ 1.. = allowed.read_uleb128()? {
                    types = types.max(index);
                }
                end = end.max(position(&allowed));
            }
        }
    }
    if let Some(base) = type_base {
        let width = match type_encoding.format().0 & 7 {
            0 => image.pointer_size.into(),
            2 => 2,
            3 => 4,
            _ => 8,
        };
        // gcc repeats every action in the tables of a function's hot and cold parts, used there or not.
        let mut action = from(actions)?;
        while (position(&action) + 2).saturating_add(types.saturating_mul(width)) <= base {
            types = types.max(action.read_sleb128()?.max(0) as u64);
            action.read_sleb128()?;
        }
        let first = base.checked_sub(types.saturating_mul(width)).ok_or(Error::OffsetOutOfBounds(base))?;
        let mut entries = from(first)?;
        for _ in 0..types {
            pointer(&mut entries, type_encoding)?;
        }
    }
    from(end).map(|_| end)
}

fn value(reader: &mut Reader, encoding: DwEhPe, pointer_size: u8) -> gimli::Result<u64> {
    Ok(match encoding.format() {
        gimli::DW_EH_PE_absptr => reader.read_address(pointer_size)?,
        gimli::DW_EH_PE_uleb128 => reader.read_uleb128()?,
        gimli::DW_EH_PE_udata2 => reader.read_u16()?.into(),
        gimli::DW_EH_PE_udata4 => reader.read_u32()?.into(),
        gimli::DW_EH_PE_udata8 | gimli::DW_EH_PE_sdata8 => reader.read_u64()?,
        gimli::DW_EH_PE_sleb128 => reader.read_sleb128()? as u64,
        gimli::DW_EH_PE_sdata2 => reader.read_i16()? as u64,
        gimli::DW_EH_PE_sdata4 => reader.read_i32()? as u64,
        _ => return Err(Error::UnknownPointerEncoding(encoding)),
    })
}

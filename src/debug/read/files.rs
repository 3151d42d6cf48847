//! A unit's source files.

use super::units::Unit;
use crate::image::Reader;
use crate::util::digest::digest;
use crate::util::paths::base_name;

#[derive(Default)]
pub struct File {
    pub path: Vec<u8>,
    /// A digest of the path.
    pub id: u64,
    /// A digest of its checksum, size, time and embedded text.
    pub stamp: u64,
}

/// Adds a path's components, resolving `.` and `..` so that two spellings of one file agree.
fn extend(path: &mut Vec<u8>, more: &[u8]) {
    if more.starts_with(b"/") || more.get(1) == Some(&b':') {
        path.clear();
        path.extend(more.first().filter(|&&first| first == b'/'));
    }
    for component in more.split(|&byte| byte == b'/').filter(|component| !matches!(*component, b"" | b".")) {
        if component == b".." && !matches!(base_name(path), b"" | b"..") {
            path.truncate((path.len() - base_name(path).len()).saturating_sub(1).max(usize::from(path[0] == b'/')));
        } else {
            path.extend(path.last().is_some_and(|&last| last != b'/').then_some(b'/'));
            path.extend_from_slice(component);
        }
    }
}

/// The files of a line table, by their index. Before DWARF 5, index 0 stands for none.
pub fn read<'a>(
    dwarf: &gimli::Dwarf<Reader<'a>>,
    unit: Option<&Unit<'a>>,
    header: &gimli::LineProgramHeader<Reader<'a>>,
) -> gimli::Result<Vec<File>> {
    let text = |value| match unit {
        Some(unit) => dwarf.attr_string(unit, value),
        None => dwarf.attr_line_string(value),
    };
    // gdb assumes these counts of operands, and elfutils refuses a table that states others.
    let mut counts = header.standard_opcode_lengths().iter().zip([0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1]);
    if counts.any(|(&stated, usual)| stated != usual) {
        return Err(gimli::Error::UnsupportedOpcodeOperandsTable);
    }
    let is_misfit = |field: &gimli::FileEntryFormat| {
        field.content_type == gimli::DW_LNCT_MD5 && field.form != gimli::DW_FORM_data16
    };
    if let Some(field) = header.file_name_entry_format().iter().find(|field| is_misfit(field)) {
        return Err(gimli::Error::UnknownForm(field.form));
    }
    let mut home = Vec::new();
    if let Some(directory) = unit.and_then(|unit| unit.comp_dir).filter(|_| header.directory(0).is_none()) {
        extend(&mut home, &directory);
    } else if let Some(directory) = header.directory(0) {
        extend(&mut home, &text(directory)?);
    }
    let file = |entry: &gimli::FileEntry<Reader<'a>>| {
        let mut path = Vec::with_capacity(home.len() + 48);
        path.extend_from_slice(&home);
        if entry.directory_index() != 0 {
            extend(
                &mut path,
                &text(entry.directory(header).ok_or(gimli::Error::OffsetOutOfBounds(entry.directory_index()))?)?,
            );
        }
        let name = text(entry.path_name())?;
        // `<built-in>` and its like are in no directory, so dwz merges what they declare across all.
        if name.starts_with(b"<") && name.ends_with(b">") {
            path.clear();
        }
        extend(&mut path, &name);
        let source = entry.source().map(text).transpose()?;
        Ok(File {
            id: digest(&path),
            path,
            stamp: digest((entry.md5(), entry.size(), entry.timestamp(), source.as_deref())),
        })
    };
    (header.version() < 5)
        .then(|| Ok(File::default()))
        .into_iter()
        .chain(header.file_names().iter().map(file))
        .collect()
}

/// rustc names a unit `SOURCE/@/CODEGEN-UNIT`.
pub fn source_of(name: &[u8]) -> &[u8] {
    &name[..memchr::memmem::find(name, b"/@/").unwrap_or(name.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_path_agree() {
        let mut path = b"/build/src".to_vec();
        extend(&mut path, b"./../include//vm.h");
        assert_eq!(path, b"/build/include/vm.h");
    }
}

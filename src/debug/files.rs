//! A unit's source files, and which of one side stands for which of the other.

use super::units::Unit;
use crate::image::Reader;
use crate::model::{Class, Draft, Kind, Line};
use crate::runtime::names::file_stem;
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::lossy;
use foldhash::HashMap;

#[derive(Default)]
pub struct File {
    pub path: Vec<u8>,
    /// A digest of the path.
    pub id: u64,
    /// A digest of its checksum, size, time and embedded text.
    stamp: u64,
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
    if let Some(directory) = header.directory(0) {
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

/// What is left of two paths without the components that they share at their ends.
fn prefixes(paths @ [a, b]: [&[u8]; 2]) -> [String; 2] {
    let shared = a.rsplit(|&byte| byte == b'/').zip(b.rsplit(|&byte| byte == b'/')).take_while(|(a, b)| a == b).count();
    paths.map(|path| match path.rsplitn(shared + 1, |&byte| byte == b'/').nth(shared) {
        None => ".".to_owned(),
        Some(b"") => "/".to_owned(),
        Some(prefix) => lossy(prefix),
    })
}

pub fn path_finding(paths: [&[u8]; 2]) -> Draft {
    let texts = prefixes(paths);
    if paths.iter().all(|path| super::unit_pair::source_of(path) != *path) && base_name(paths[0]) != base_name(paths[1])
    {
        return Draft::debug(Class::Metadata, Kind::GeneratedName, "codegen units", "names of codegen units")
            .texts(paths.map(|path| lossy(base_name(path))), "units");
    }
    Draft::debug(Class::Metadata, Kind::Path, &texts[0], "a directory in debug information")
        .texts(texts, "debug information")
}

#[derive(Default)]
pub struct FilePairing {
    /// From the id of a file of the second side to that of the first, where they differ.
    pub renames: HashMap<u64, u64>,
    pub drafts: Vec<Draft>,
    /// Files that only one side lists. Any change in the code may bring one in.
    pub unlisted: Option<Draft>,
}

pub fn pair(files: [&[File]; 2], unit: &str) -> FilePairing {
    let mut pairing = FilePairing::default();
    if files[0].len() == files[1].len()
        && files[0].iter().zip(files[1]).all(|(a, b)| (a.id, a.stamp) == (b.id, b.stamp))
    {
        return pairing;
    }
    let mut rest = both(|side| {
        let mut seen = foldhash::HashSet::default();
        files[side].iter().filter(|file| !file.path.is_empty() && seen.insert(file.id)).collect::<Vec<_>>()
    });
    let mut pairs = pair_by(&mut rest, Ties::InOrder, |_, file| Some(file.id));
    for components in [4, 3, 2, 1] {
        pairs.extend(pair_by(&mut rest, Ties::InOrder, |_, file| {
            Some(
                super::unit_pair::source_of(&file.path)
                    .rsplit(|&byte| byte == b'/')
                    .take(components)
                    .map(file_stem)
                    .collect::<Vec<_>>(),
            )
        }));
    }
    let mut told = foldhash::HashSet::default();
    for [a, b] in pairs {
        if a.id != b.id {
            pairing.renames.insert(b.id, a.id);
            pairing.drafts.extend(told.insert(prefixes([&a.path, &b.path])).then(|| path_finding([&a.path, &b.path])));
        }
        if a.stamp != b.stamp {
            let name = lossy(base_name(&a.path));
            pairing.drafts.push(Draft::debug(
                Class::Metadata,
                Kind::SourceChecksum,
                &name,
                format!("checksum, size or time of {name}"),
            ));
        }
    }
    let lines: Vec<_> =
        Side::both().flat_map(|side| rest[side].iter().map(move |file| Line::on(side, lossy(&file.path)))).collect();
    pairing.unlisted = (!lines.is_empty()).then(|| {
        Draft::debug(Class::Semantic, Kind::LineTable, unit, format!("source files of {unit}")).details(lines)
    });
    pairing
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

    #[test]
    fn prefixes_end_at_a_component() {
        assert_eq!(prefixes([b"/build/one/src/a.c", b"/build/none/src/a.c"]), ["/build/one", "/build/none"]);
        assert_eq!(prefixes([b"a.c", b"/tmp/a.c"]), [".", "/tmp"]);
    }
}

//! A file's DWARF sections, decompressed and relocated.

use super::{Image, Reader};
use gimli::Reader as _;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Sections by their ELF name. Those of one name are joined, as a linker would.
#[derive(Debug, Default)]
pub struct DebugSections<'d>(pub(super) BTreeMap<String, Cow<'d, [u8]>>);

/// The sections that `dwarf` interprets. Any other is compared as bytes.
const UNDERSTOOD: &[&str] = &[
    "abbrev",
    "addr",
    "aranges",
    "cu_index",
    "frame",
    "gnu_pubnames",
    "gnu_pubtypes",
    "info",
    "line",
    "line_str",
    "loc",
    "loclists",
    "macinfo",
    "macro",
    "names",
    "pubnames",
    "pubtypes",
    "ranges",
    "rnglists",
    "str",
    "str_offsets",
    "sup",
    "tu_index",
    "types",
];

impl<'d> DebugSections<'d> {
    /// The ELF name of a section that is understood, from its name in any format.
    pub(super) fn canonical_name(name: &[u8]) -> Option<String> {
        let name = std::str::from_utf8(name).ok()?;
        let bare = name.trim_start_matches(['.', '_']);
        if matches!(
            bare,
            "gdb_index" | "apple_names" | "apple_types" | "apple_objc" | "apple_namespac" | "apple_namespaces"
        ) {
            return Some(format!(".{bare}"));
        }
        let rest = bare.strip_prefix("debug_").or_else(|| bare.strip_prefix("zdebug_")).filter(|_| bare != name)?;
        // Mach-O cuts names at 16 bytes.
        let rest = if rest == "str_offs" { "str_offsets" } else { rest };
        UNDERSTOOD.contains(&rest.trim_end_matches(".dwo")).then(|| format!(".debug_{rest}"))
    }

    /// Adds a section, and gives the offset at which it starts among those of its name.
    pub(super) fn append(&mut self, name: &str, data: Cow<'d, [u8]>) -> u64 {
        let Some(joined) = self.0.get_mut(name) else {
            self.0.insert(name.to_owned(), data);
            return 0;
        };
        let offset = joined.len();
        joined.to_mut().extend_from_slice(&data);
        offset as u64
    }

    pub(super) fn patchable(&mut self, name: &str, offset: u64, size: u64) -> &mut [u8] {
        let range = offset as usize..offset.saturating_add(size) as usize;
        self.0.get_mut(name).and_then(|data| data.to_mut().get_mut(range)).unwrap_or(&mut [])
    }

    pub fn get(&self, name: &str) -> &[u8] {
        self.0.get(name).map_or(&[], |data| data)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, data)| (name.as_str(), &**data))
    }

    pub fn has_units(&self) -> bool {
        [".debug_info", ".debug_info.dwo", ".debug_line"].iter().any(|name| !self.get(name).is_empty())
    }
}

impl Image<'_> {
    /// Its own sections, or those of the split units that it holds.
    pub fn dwarf(&self, split: bool) -> gimli::Dwarf<Reader<'_>> {
        let section = |id: gimli::SectionId| {
            let name = if split { id.dwo_name().unwrap_or("") } else { id.name() };
            Ok::<_, std::convert::Infallible>(Reader::new(self.debug.get(name), self.endian))
        };
        let Ok(dwarf) = gimli::Dwarf::load(section);
        dwarf
    }

    /// DWARF 5's tables are reached by offsets past their headers, but LLVM's tools walk the headers and check them.
    pub(super) fn check_debug_tables(&mut self) {
        // gimli takes the section's end for that of a table, and debuggers do not.
        let pair = 2 * usize::from(self.pointer_size);
        for (name, zeros) in [
            (".debug_abbrev", 3),
            (".debug_loc", pair),
            (".debug_ranges", pair),
            (".debug_loclists", 1),
            (".debug_rnglists", 1),
        ] {
            let is_open = self.debug.get(name).iter().rev().take(zeros).any(|&byte| byte != 0);
            self.irregular("table", name.as_bytes(), [(is_open, "it has no end")]);
        }
        let first = gimli::DebugInfo::new(self.debug.get(".debug_info"), self.endian).units().next();
        if !matches!(first, Ok(Some(unit)) if unit.version() >= 5) {
            return;
        }
        for name in [".debug_addr", ".debug_loclists", ".debug_rnglists", ".debug_str_offsets"] {
            let sizes = if name == ".debug_str_offsets" { [0, 0] } else { [self.pointer_size, 0] };
            let walk = |mut section: Reader| -> gimli::Result<bool> {
                while !section.is_empty() {
                    let (length, format) = section.read_initial_length()?;
                    let mut table = section.split(length)?;
                    if table.read_u16()? != 5 || [table.read_u8()?, table.read_u8()?] != sizes {
                        return Ok(false);
                    }
                    if name.ends_with("lists") {
                        // Some list follows the offsets at once.
                        let count = table.read_u32()? as usize;
                        let room = count.saturating_mul(format.word_size().into());
                        let mut offsets = table.split(room)?;
                        if count > 0 && !(0..count).any(|_| offsets.read_offset(format) == Ok(room)) {
                            return Ok(false);
                        }
                    }
                }
                Ok(true)
            };
            let is_odd = walk(Reader::new(self.debug.get(name), self.endian)) != Ok(true);
            self.irregular("table", name.as_bytes(), [(is_odd, "its headers do not describe it")]);
        }
    }
}

//! The global symbols that an archive's member offers to a linker.

use crate::util::digest::digest;
use object::{BinaryFormat, ComdatKind, Object, ObjectComdat, ObjectSection, ObjectSymbol};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    /// One of any number of copies that the language promises are alike: an inline function, or a common symbol.
    Copy,
    /// A weak definition that refers to nothing, with the digest of its bytes.
    Weak(u64),
    /// It matters which one the linker takes.
    Own,
}

pub type Definitions<'a> = BTreeMap<&'a [u8], Definition>;

/// Gives `None` where the member is no object, or a damaged one.
pub fn definitions(data: &[u8]) -> Option<Definitions<'_>> {
    let file = object::File::parse(data).ok()?;
    let copied: foldhash::HashSet<_> = file
        .comdats()
        .filter(|comdat| comdat.kind() != ComdatKind::NoDuplicates)
        .flat_map(|comdat| comdat.sections())
        .collect();
    let plain_bytes = |symbol: &object::Symbol| {
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        let refers = section.relocations().next().is_some();
        // Code can reach its neighbours without a relocation, so the whole section counts.
        (!refers).then_some(digest((section.data().ok()?, symbol.address(), symbol.size())))
    };
    let mut definitions = Definitions::new();
    for symbol in file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined()) {
        let definition = match symbol.section_index() {
            Some(section) if copied.contains(&section) => Definition::Copy,
            None if symbol.is_common() => Definition::Copy,
            // Mach-O has no groups: its inline functions are weak.
            _ if symbol.is_weak() && file.format() == BinaryFormat::MachO => Definition::Copy,
            _ if symbol.is_weak() => plain_bytes(&symbol).map_or(Definition::Own, Definition::Weak),
            _ => Definition::Own,
        };
        definitions.insert(symbol.name_bytes().ok()?, definition);
    }
    Some(definitions)
}

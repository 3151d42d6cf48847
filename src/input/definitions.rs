//! The global symbols that an archive's member offers to a linker.

use super::copies::Copies;
use crate::runtime::sections::coff_values;
use crate::util::digest::digest;
use object::{BinaryFormat, Object, ObjectSection, ObjectSymbol, SymbolSection};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    /// An inline function, a weak or a common symbol, with a digest that equal copies share.
    Copy(u64),
    /// It matters which one the linker takes.
    Own,
}

pub type Definitions<'a> = BTreeMap<&'a [u8], Definition>;

/// Gives `None` where the member is no object, a damaged one, or one of bytecode.
pub fn definitions(data: &[u8]) -> Option<Definitions<'_>> {
    let file = object::File::parse(data).ok().filter(|file| !super::nature::is_slim(file))?;

    // COFF writes a weak reference and a weak definition alike, but for a default that lies in a section.
    let defaults: BTreeSet<_> = (file.symbols().filter(|symbol| symbol.section_index().is_some()))
        .filter_map(|symbol| symbol.name_bytes().ok()?.strip_prefix(b".weak.")?.split(|&byte| byte == b'.').next())
        .collect();
    let options = file.section_by_name(".drectve").and_then(|it| it.data().ok()).unwrap_or_default();
    // On i386, MinGW leaves out a symbol's underscore.
    let exports: BTreeSet<_> = coff_values(options, "export").collect();
    let is_exported =
        |name: &[u8]| exports.contains(name) || name.strip_prefix(b"_").is_some_and(|it| exports.contains(it));
    let mut copies = Copies::new(&file);
    let mut definitions = Definitions::new();
    for symbol in file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined()) {
        let name = symbol.name_bytes().ok()?;
        let copy = match symbol.section() {
            SymbolSection::Section(_) => copies.digest(&symbol).map(|it| digest((it, is_exported(name)))),
            SymbolSection::Common => Some(digest((symbol.size(), symbol.address(), symbol.kind(), symbol.scope()))),
            SymbolSection::Absolute => None,
            _ if file.format() == BinaryFormat::Coff && symbol.is_weak() && !defaults.contains(name) => continue,
            _ => None,
        };
        definitions.insert(name, copy.map_or(Definition::Own, Definition::Copy));
        // The default version also satisfies a reference to the plain name.
        definitions.extend(
            memchr::memmem::find(name, b"@@")
                .filter(|_| file.format() == BinaryFormat::Elf)
                .map(|at| (&name[..at], Definition::Own)),
        );
    }
    Some(definitions)
}

//! The global symbols that an archive's member offers to a linker.

use super::copies::{Copies, Likeness};
use crate::runtime::sections::{coff_arguments, coff_values};
use crate::util::digest::digest;
use object::{BinaryFormat, Object, ObjectSection, ObjectSymbol, SymbolSection};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    /// An inline function, a weak or a common symbol.
    Copy(Likeness),
    /// It matters which one the linker takes.
    Own,
}

pub type Definitions<'a> = BTreeMap<&'a [u8], Definition>;

/// Gives `None` where the member is no object, a damaged one, or one of bytecode.
pub fn definitions(data: &[u8]) -> Option<Definitions<'_>> {
    let file = object::File::parse(data).ok().filter(|file| !super::nature::is_slim(file))?;
    let options = file.section_by_name(".drectve").and_then(|it| it.data().ok()).unwrap_or_default();
    // On i386, MinGW leaves out a symbol's underscore.
    let exports: BTreeSet<_> = coff_values(options, "export").collect();
    let is_exported =
        |name: &[u8]| exports.contains(name) || name.strip_prefix(b"_").is_some_and(|it| exports.contains(it));
    let alignments: BTreeMap<_, _> =
        coff_arguments(options, "aligncomm").filter_map(|mut it| it.next().zip(it.next())).collect();
    let mut copies = Copies::new(&file);
    let mut definitions = Definitions::new();
    for symbol in file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined()) {
        let name = symbol.name_bytes().ok()?;
        let copy = match symbol.section() {
            SymbolSection::Section(_) => {
                copies.likeness(&symbol).map(|it| Likeness { digest: digest((it.digest, is_exported(name))), ..it })
            }
            SymbolSection::Common => {
                // Each format has the alignment in another place.
                let alignment = (symbol.address(), symbol.flags(), alignments.get(name));
                Some(Likeness::of((symbol.size(), alignment, symbol.kind(), symbol.scope())))
            }
            // COFF writes a weak reference and a weak definition alike, but for a default that is no number.
            _ if let Some(default) = weak_default(&file, &symbol) => match default.name_bytes().ok()? {
                _ if default.section() == SymbolSection::Absolute => continue,
                target if default.is_global() && !target.starts_with(b".weak.") => Some(Likeness::of(target)),
                _ => None,
            },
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

/// What a weak external of COFF stands for where nothing else defines it.
fn weak_default<'d, 'f>(file: &'f object::File<'d>, symbol: &object::Symbol) -> Option<object::Symbol<'d, 'f>> {
    let record = match file {
        _ if !symbol.is_weak() => return None,
        object::File::Coff(file) => file.coff_symbol_table().aux_weak_external(symbol.index()),
        object::File::CoffBig(file) => file.coff_symbol_table().aux_weak_external(symbol.index()),
        _ => return None,
    };
    file.symbol_by_index(record.ok()?.default_symbol()).ok()
}

//! Gives the search for addresses that nothing reads the one name that it needs.

use crate::arch::{self, Code, Reference, Usage};
use crate::image::{Image, SymbolKind};

/// No stub is longer.
const STUB: u64 = 32;

pub fn mark(image: &Image, code: &Code, references: &mut [Reference]) {
    // Windows has other conventions, and an object's relocations say what is meant.
    if image.is_linked() && image.marks.image_base.is_none() {
        arch::mark_unread(code, references, &|target| is_memset(image, target));
    }
}

fn is_memset(image: &Image, target: u64) -> bool {
    let is_named = |name: &[u8]| name.split(|&byte| byte == b'@').next() == Some(b"memset");
    let imported = || {
        let (stub, mut references) = (Code { stub: true, ..image.code(target..target + STUB) }, Vec::new());
        arch::scan(
            &Code { stub: true, ..image.code(target..*arch::stub_ends(&stub).first().unwrap_or(&stub.range().end)) },
            &mut references,
        );
        let slot = references.iter().find(|it| it.usage == Usage::Access)?.target;
        let slot = image
            .relocations_in(slot..slot + 1)
            .first()
            .filter(|_| image.section_at(slot).is_some_and(|it| it.is_linker_made()))?;
        Some(image.symbol_at(slot.target)?.0.name)
    };
    imported().is_some_and(is_named)
        || image.symbols.iter().any(|it| (it.address, it.kind) == (target, SymbolKind::Function) && is_named(it.name))
}

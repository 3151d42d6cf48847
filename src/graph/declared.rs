//! What symbols and unwind entries say of an image's atoms, and the gaps that they leave.

use super::atoms::{Atom, AtomKind, NO_SYMBOL};
use super::lists;
use crate::arch;
use crate::image::{Home, Image, Role, Section, SymbolKind};
use crate::runtime::names::marks_start_file;
use crate::util::paths::base_name;
use rayon::prelude::*;
use std::ops::Range;

/// The atoms whose extent the file states.
pub(super) fn declared(image: &Image) -> Vec<Atom> {
    let mut atoms = Vec::with_capacity(image.symbols.len() + image.frames.unwind.len());
    let named_lists = lists::of_named_entries(image);
    let mut add = |range: Range<u64>, kind: AtomKind, symbol: u32| {
        let is_content = !range.is_empty() && !image.is_in_table(range.start);
        let Some(index) = image.section_index(range.start).filter(|_| is_content) else { return };
        let section = &image.sections[index];
        let kind = match (section.role, kind) {
            (Role::Table, _) => return,
            (Role::Code, AtomKind::Function | AtomKind::Object) if section.is_linker_made() => return,
            (Role::Code, AtomKind::Object) => AtomKind::Function,
            (Role::Code, _) => kind,
            (_, AtomKind::Function) => return,
            (_, AtomKind::Object) if section.is_linker_made() => return,
            (_, AtomKind::Object) if image.sizes_inferred => AtomKind::Piece,
            _ => kind,
        };
        atoms.push(Atom {
            symbol,
            named: symbol != NO_SYMBOL && kind != AtomKind::Literal,
            ..Atom::new(range.start..range.end.min(section.end()), index, kind)
        });
    };
    let is_whole = |section: &&Section| {
        section.role == Role::Opaque
            || section.is_ordered() && section.role != Role::Code && !named_lists.contains(&section.address)
    };
    for section in image.sections.iter().filter(is_whole) {
        add(section.address..section.end(), AtomKind::Whole, NO_SYMBOL);
    }
    for (index, symbol) in image.symbols.iter().enumerate().filter(|(_, symbol)| symbol.home == Home::Section) {
        let range = symbol.address..symbol.address.saturating_add(symbol.size);
        match symbol.kind {
            SymbolKind::Internal if image.sizes_inferred => add(range, AtomKind::Object, NO_SYMBOL),
            SymbolKind::Internal => add(range, AtomKind::Literal, NO_SYMBOL),
            _ => add(range, AtomKind::Object, index as u32),
        }
    }
    for (symbol, index) in image.implied_symbols.iter().zip(image.symbols.len() as u32..) {
        let kind = if symbol.kind == SymbolKind::Function { AtomKind::Function } else { AtomKind::Literal };
        add(symbol.address..symbol.address + symbol.size, kind, index);
    }
    for frame in &image.frames.unwind {
        // glibc begins the entry of its signal trampoline in the last byte of a no-op.
        let no_op = frame.start.saturating_sub(3)..frame.start.saturating_add(1);
        let start = if image.arch == arch::Arch::X86_64 && image.bytes(no_op.clone()) == [0x0f, 0x1f, 0x40, 0] {
            no_op.start
        } else {
            frame.start
        };
        add(start..frame.start.saturating_add(frame.size), AtomKind::Function, NO_SYMBOL);
    }
    for function in &image.functions {
        add(function.clone(), AtomKind::Function, NO_SYMBOL);
    }
    for literal in &image.literals {
        add(literal.clone(), AtomKind::Literal, NO_SYMBOL);
    }
    // Among aliases, the shortest name leads, whatever the order of the symbol table.
    let name = |atom: &Atom| {
        let symbol = atom.symbol().map(|at| (at >= image.symbols.len(), image.symbol(at)));
        // A linker merges equal constants of several files, which may have one name.
        symbol.map(|(is_implied, it)| {
            (is_implied, it.name.len(), it.name, image.symbols.get(it.file as usize).map(|file| base_name(file.name)))
        })
    };
    atoms.par_sort_unstable_by(|a, b| {
        (a.start, a.kind, !a.named).cmp(&(b.start, b.kind, !b.named)).then_with(|| name(a).cmp(&name(b)))
    });
    atoms.dedup_by(|inner, outer| {
        let overlaps = inner.start < outer.end;
        if overlaps {
            outer.end = outer.end.max(inner.end);
        }
        overlaps
    });
    // Hand-written code often has an unwind entry and a symbol with no size.
    for (index, symbol) in image.symbols.iter().enumerate().filter(|(_, symbol)| is_label(symbol)) {
        if let Ok(at) = atoms.binary_search_by_key(&symbol.address, |atom| atom.start)
            && atoms[at].kind == AtomKind::Function
            && atoms[at].symbol().is_none()
        {
            (atoms[at].symbol, atoms[at].named) = (index as u32, true);
        }
    }
    atoms
}

fn is_label(symbol: &crate::image::Symbol) -> bool {
    symbol.home == Home::Section && symbol.size == 0 && symbol.kind != SymbolKind::Internal
}

/// What the declared atoms leave of each section.
pub(super) fn gaps(image: &Image, declared: &[Atom]) -> Vec<Atom> {
    let mut gaps = Vec::new();
    let mut atoms = declared.iter().peekable();
    for (index, section) in image.sections.iter().enumerate() {
        let kind = match section.role {
            Role::Table | Role::Opaque => None,
            // A debug file keeps only the sizes of the program's sections.
            Role::Code | Role::Constant if section.data.is_empty() => None,
            Role::Code if section.is_linker_made() => Some(AtomKind::Stub),
            Role::Code => Some(AtomKind::Function),
            _ => Some(AtomKind::Piece),
        };
        let mut content = |range: Range<u64>| {
            let is_padding = kind == Some(AtomKind::Function)
                && range.end - range.start < 64
                && arch::leading_padding(&image.code(range.clone())) == range.end - range.start;
            gaps.extend(kind.filter(|_| !range.is_empty() && !is_padding).map(|kind| Atom::new(range, index, kind)));
        };
        let mut gap = |mut range: Range<u64>| {
            let tables = &image.tables[image.tables.partition_point(|table| table.end <= range.start)..];
            for table in tables.iter().take_while(|table| table.start < range.end) {
                content(range.start..table.start.max(range.start));
                range.start = table.end.min(range.end);
            }
            content(range);
        };
        let mut reached = section.address;
        while let Some(atom) = atoms.next_if(|atom| atom.section as usize == index) {
            gap(reached..atom.start);
            reached = atom.end;
        }
        gap(reached..section.end());
    }
    gaps
}

/// The addresses and indices of the sizeless symbols in gaps, sorted.
pub(super) fn labels(image: &Image, in_gap: impl Fn(u64) -> bool) -> Vec<(u64, u32)> {
    let names_content = |symbol: &crate::image::Symbol| is_label(symbol) && !marks_start_file(symbol.name);
    let symbols = image.symbols.iter().zip(0..).filter(|(symbol, _)| names_content(symbol) && in_gap(symbol.address));
    let mut labels: Vec<_> = symbols.map(|(symbol, index)| (symbol.address, index)).collect();
    labels.sort_by_key(|&(address, index)| {
        (address, image.symbols[index as usize].kind, image.symbols[index as usize].name)
    });
    labels.dedup_by_key(|label| label.0);
    labels
}

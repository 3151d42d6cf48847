//! The rows of a table that have the form of vtables, such as `{0, &typeid(T), T::run}`.
//!
//! No code adds an index to the address of a vtable, and that tells the two apart.

use super::Holder;
use crate::graph::AtomKind;
use crate::program::Program;
use crate::util::Side;
use std::collections::BTreeSet;

/// The first side's nameless atoms of that form which code may index, and those that follow them directly.
pub(super) fn find(program: &Program) -> BTreeSet<usize> {
    let this = &program.graphs[0];
    let is_row = |&atom: &usize| {
        this.layout.atoms.get(atom).is_some_and(|it| it.kind == AtomKind::Piece && !it.named)
            && this.is_class_data(atom)
    };
    let mut rows = BTreeSet::new();
    for function in (0..this.layout.atoms.len()).filter(|&atom| this.atom(atom).is_code()) {
        let Some(holder) = program.mate(Side::A, function).map(|it| Holder::new(program, it)) else { continue };
        for reference in this.layout.references_of(function) {
            let first = this.layout.index_at(reference.target).filter(is_row);
            if let Some(first) = first.filter(|_| holder.uses(reference).is_none_or(|it| it.is_indexed)) {
                rows.extend((first..).take_while(|it| is_row(it) && !rows.contains(it)).collect::<Vec<_>>());
            }
        }
    }
    rows
}

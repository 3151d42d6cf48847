//! Stubs and vtables that take each other's slots in a table.
//!
//! Assembly reaches a stub by its index. Clang's control-flow integrity lays stubs and vtables out by their types, and checks
//! a pointer by its distance from the first of a type. Either way the slot carries meaning, whatever name its entry has.

use super::Holder;
use crate::arch::{self, Reference, Usage};
use crate::graph::AtomKind;
use crate::image::Role;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;
use rayon::prelude::*;
use std::cell::LazyCell;
use std::ops::Range;

/// The most bytes of a stub, and of the padding after one.
const SLOT: u64 = 32;

/// Entries that follow each other on the first side.
struct Table {
    range: Range<u64>,
    /// The match of an entry whose slot another has on the second side.
    replaced: u32,
    /// One of no known end comes before that, and a pointer or an export leads to it.
    has_open_head: bool,
}

impl Program<'_> {
    /// One match for each table that an index may reach, and in which an entry takes the slot of another.
    pub(in crate::program) fn replaced_entries(&self) -> Vec<u32> {
        let this = &self.graphs[0];
        if this.image.go.is_some() {
            return Vec::new();
        }
        let mut entries: Vec<_> = (0..).zip(&self.matches).filter(|it| self.is_entry(it.1)).collect();
        entries.sort_by_key(|it| it.1.ranges[0].start);
        let runs = entries.chunk_by(|a, b| self.are_in_one_table(a.1, b.1));
        let (open, mut tables): (Vec<_>, Vec<_>) =
            runs.filter_map(|it| self.table(it)).partition(|it| it.has_open_head);
        tables.sort_by_key(|it| it.range.end);
        let holders = if tables.is_empty() { &[][..] } else { &self.matches };
        let mut replaced: Vec<_> = holders.par_iter().flat_map_iter(|it| self.indexed_by(it, &tables)).collect();
        replaced.extend(open.iter().map(|it| it.replaced));
        replaced
    }

    fn is_entry(&self, thing: &Match) -> bool {
        let (this, atom) = (&self.graphs[0], thing.atoms[0] as usize);
        !this.section(atom).is_linker_made()
            && match this.atom(atom).kind {
                AtomKind::Function => self.is_stub(atom),
                _ => self.is_of_class(thing) && !this.layout.references_of(atom).is_empty(),
            }
    }

    fn is_stub(&self, function: usize) -> bool {
        let (this, own) = (&self.graphs[0], self.graphs[0].atom(function));
        let ends_in_jump = |it: &Reference| {
            // An object's relocation may take no bytes.
            it.usage == Usage::Branch && own.end == if it.width == 0 { it.at + 4 } else { it.end() }
        };
        own.size() <= SLOT
            && (this.layout.references_of(function).last().is_some_and(ends_in_jump)
                || arch::is_thunk(&this.image.code(own.range())))
    }

    fn are_in_one_table(&self, first: &Match, second: &Match) -> bool {
        let this = &self.graphs[0];
        let [a, b] = [first, second].map(|it| it.atoms[0] as usize);
        let gap = first.ranges[0].end..second.ranges[0].start;
        this.atom(a).section == this.atom(b).section
            && gap.start <= gap.end
            && if this.atom(a).is_code() { a + 1 == b && gap.end - gap.start < SLOT } else { this.is_blank(gap) }
    }

    fn table(&self, run: &[(u32, &Match)]) -> Option<Table> {
        let is_replaced = |[(_, before), (_, entry)]: &[(u32, &Match); 2]| {
            let slot = entry.ranges[0].start.wrapping_add(before.shift());
            let other = self.thing_at(Side::B, slot).and_then(|it| self.matches.get(it as usize));
            entry.shift() != before.shift() && other.is_some_and(|it| it.ranges[1].start == slot && self.is_entry(it))
        };
        let at = run.array_windows().position(is_replaced)? + 1;
        let (this, (replaced, entry)) = (&self.graphs[0], run[at]);
        let atom = |it: &Match| it.atoms[0] as usize;
        let is_bare_stub = |it: &Match| {
            let own = this.atom(atom(it));
            own.is_code() && this.symbol(atom(it)).is_none_or(|it| it.size == 0) && !this.image.frames.end_at(own.end)
        };
        let is_reached = |it: &Match| {
            this.is_pointed_into(atom(it)) || this.symbol(atom(it)).is_some_and(|it| this.image.is_bound(it))
        };
        let has_open_head = is_bare_stub(entry)
            && run[..at].iter().rev().map(|it| it.1).take_while(|it| is_bare_stub(it)).any(is_reached);
        Some(Table { range: run[0].1.ranges[0].start..run.last()?.1.ranges[0].end, replaced, has_open_head })
    }

    /// The replaced entries of the tables whose addresses a function takes for an index or for a check of a range.
    fn indexed_by(&self, function: &Match, tables: &[Table]) -> Vec<u32> {
        let (holder, this) = (Holder::new(self, function), &self.graphs[0]);
        let checks_ranges = LazyCell::new(|| this.checks_control_flow(holder.atom()));
        let indexed = |reference: &Reference| {
            let address = match reference.usage {
                Usage::Address | Usage::Maybe => this.image.definition(reference.target),
                // An object names what the slot of the GOT will hold.
                Usage::Access if !this.image.is_linked() => this.image.definition(reference.target),
                Usage::Access => this.address_in_slot(reference.target)?,
                _ => return None,
            };
            (!function.ranges[0].contains(&address)).then_some(())?;
            let table = tables.get(tables.partition_point(|it| it.range.end.saturating_add(SLOT) <= address))?;
            let distance = table.range.start.saturating_sub(address);
            let is_within_code = || {
                this.image.section_at(address).is_some_and(|it| it.role == Role::Code)
                    && this.layout.atom_at(address).is_none_or(|it| it.start != address)
            };
            let may_be_base = || {
                this.layout.atom_at(table.range.start).is_some_and(|it| it.is_code())
                    && (distance == 0 || reference.usage == Usage::Maybe || is_within_code())
                    && !holder.is_mask(reference)
                    && holder.uses(reference).is_some_and(|it| it.is_indexed && it.offsets.is_empty())
            };
            (distance <= BASE_DISTANCE && (distance == 0 && *checks_ranges || may_be_base())).then_some(table.replaced)
        };
        let references = if holder.is_code() { this.layout.references_of(holder.atom()) } else { &[] };
        references.iter().filter_map(indexed).collect()
    }
}

//! Two variables of one sort, of which source could name either.
//!
//! After a relink, many addresses lie at one distance from another thing on each side. That the two are tables with one
//! size of entry, or objects of one class, is far less often chance.

use super::Holder;
use super::bases::SCALAR;
use super::neighbours::ARRAY_ALIGNMENT;
use crate::arch::{Arch, Usage};
use crate::image::Role;
use crate::program::{Match, Program};
use crate::util::Side;

/// Of how many functions that take a table's address the uses are traced.
const TAKERS: usize = 3;

impl Program<'_> {
    pub(super) fn are_peers(&self, things: [&Match; 2]) -> bool {
        let this = &self.graphs[0];
        let is_variable = |it: &Match| {
            self.is_address_taken(self.mates[0][it.atoms[0] as usize])
                && self.may_be_defined(it)
                && !self.is_compilers_table(it)
        };
        let vtable = |it: &Match| {
            let start = it.ranges[Side::A].start;
            let pointer = this.references_in(start..start + 1).first()?;
            Some(pointer.target).filter(|&it| this.image.section_at(it).is_some_and(|it| it.role == Role::Constant))
        };
        let agree = |of: &dyn Fn(&Match) -> Option<u64>| of(things[0]).is_some_and(|it| of(things[1]) == Some(it));
        things[0].starts() != things[1].starts()
            && things.into_iter().all(is_variable)
            && (agree(&vtable) || agree(&|it| self.entry_width(it).map(u64::from)))
    }

    /// Whether two distances from tables agree, given that a loop may start at a field of the first row.
    pub(super) fn lie_in_one_row(&self, tables: [&Match; 2], distances: [u64; 2]) -> bool {
        distances[0] == distances[1]
            || distances[0].abs_diff(distances[1]) <= SCALAR && tables.iter().any(|it| self.is_misaligned(it))
    }

    /// Whether it begins where x86-64's ABI puts no large array.
    fn is_misaligned(&self, table: &Match) -> bool {
        self.graphs[0].image.arch == Arch::X86_64 && table.starts().iter().any(|it| !it.is_multiple_of(ARRAY_ALIGNMENT))
    }

    /// Whether a nameless variable seems to begin at what is only a base, in the zeros of some array.
    pub(super) fn begins_at_base(&self, table: &Match) -> bool {
        let (this, atom) = (&self.graphs[0], table.atoms[0] as usize);
        self.is_misaligned(table)
            && table.ranges.iter().any(|it| it.end - it.start >= 2 * ARRAY_ALIGNMENT)
            && !this.is_landmark(atom)
            && !this.is_literal(atom)
            && this.is_blank(table.ranges[0].start..table.ranges[0].start + 1)
            && self.lead(table).is_some_and(|it| it.0.usage != Usage::Access)
            && self.lead_uses(table).is_some_and(|it| it.is_indexed && it.widest > 0)
    }

    /// Whether a nameless piece is indexed though it holds one entry, as `&table[-1]` is.
    pub(super) fn is_only_base(&self, piece: &Match) -> bool {
        let size = piece.ranges[0].end - piece.ranges[0].start;
        size <= SCALAR
            && !self.graphs[0].is_landmark(piece.atoms[0] as usize)
            && self.entry_width(piece).is_some_and(|it| u64::from(it) == size)
    }

    /// How many bytes of a table are read or written at a time, by an index or in a loop.
    pub(super) fn entry_width(&self, table: &Match) -> Option<u8> {
        self.takers(table).take(TAKERS).find_map(|(user, reference)| {
            let widths = self.users().entry_widths[user as usize].get_or_init(|| self.find_entry_widths(user));
            Some(widths[widths.binary_search_by_key(&reference, |it| it.0).ok()?].1)
        })
    }

    /// All at once, since decoding the function costs most.
    fn find_entry_widths(&self, user: u32) -> Vec<(u32, u8)> {
        let (layout, matched) = (&self.graphs[0].layout, &self.matches[user as usize]);
        let holder = Holder::new(self, matched);
        let width = |index: usize| {
            let reference =
                Some(&layout.references[index]).filter(|it| matches!(it.usage, Usage::Address | Usage::Maybe))?;
            // A loop that walks down begins at the last entry.
            let uses = holder.uses(reference).filter(|it| it.is_indexed || it.is_stepped && it.lengths.is_empty())?;
            (uses.widest > 0).then_some((index as u32, uses.widest))
        };
        layout.reference_indices(holder.atom(), matched.ranges[0].clone()).filter_map(width).collect()
    }
}

//! Addresses that lie in nothing that source defines: in a loader's table, between sections, or far out of their own.
//!
//! Such an address agrees with its counterpart whatever moves, though it can only be a base or an end.

use super::bases::{Base, CANDIDATES};
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;
use crate::util::sequence::both;
use std::collections::BTreeSet;

impl Program<'_> {
    /// The sections of an object in which data changes places.
    pub(super) fn find_unsteady_sections(&self) -> BTreeSet<u32> {
        let things = if self.graphs[0].image.is_linked() { Vec::new() } else { self.data_things() };
        let section = |it: &Match| self.graphs[0].atom(it.atoms[0] as usize).section;
        let crossed = things.array_windows().filter(|[(_, a), (_, b)]| section(a) == section(b) && a.crosses(b));
        crossed.map(|[(_, first), _]| section(first)).collect()
    }

    /// The data that source defines and that ends at an address, with its index.
    pub(super) fn data_ending_at(&self, side: Side, address: u64) -> Option<(u32, &Match)> {
        let (this, index) = (&self.graphs[side], self.thing_at(side, address.wrapping_sub(1))?);
        let thing = self.matches.get(index as usize)?;
        let atom = thing.atoms[side] as usize;
        let is_data = !this.atom(atom).is_code() && !this.section(atom).is_linker_made();
        (is_data && thing.ranges[side].end == address && !self.is_compiler_made(thing)).then_some((index, thing))
    }
}

impl Base<'_, '_> {
    pub(super) fn is_homeless_beside_moves(&self) -> bool {
        let (this, address) = (&self.program.graphs[0], self.addresses[0]);
        this.image.is_linked()
            && !self.is_page_or_access()
            && this.layout.index_at(address).is_none()
            && (self.ends_traded_tables() || self.may_be_untraced_base())
    }

    /// Whether an object's relocation leads far out of its section, in which other things move than the nearest.
    pub(super) fn is_far_from_moves(&self) -> bool {
        let (program, this, reference) = (self.program, &self.program.graphs[0], self.references[0]);
        let is_unsteady = |edge: &&Match| program.survey.unsteady.contains(&this.atom(edge.atoms[0] as usize).section);
        !this.image.is_linked()
            && u64::from(reference.addend.unsigned_abs()) > BASE_DISTANCE
            && !self.is_page_or_access()
            && program
                .match_at(self.references.map(|it| it.target))
                .filter(is_unsteady)
                .is_some_and(|it| !self.is_settled(it))
    }

    fn ends_traded_tables(&self) -> bool {
        let program = self.program;
        let ended = |side: Side| {
            Some(program.data_ending_at(side, self.addresses[side])?.1).filter(|it| program.may_be_defined(it))
        };
        matches!(both(ended), [Some(a), Some(b)] if a.trades_places(b) && !self.is_settled(a))
            && !self.is_end_of_empty_list()
    }

    /// Where no use can be traced, whether data after it moves away from it.
    fn may_be_untraced_base(&self) -> bool {
        let (program, this, address) = (self.program, &self.program.graphs[0], self.addresses[0]);
        let marks = &this.image.marks;
        let is_edge = || this.image.sections.iter().any(|it| address == it.address || address == it.end());
        let has_purpose = || [marks.got, marks.global_pointer, Some(0)].contains(&Some(address)) || is_edge();
        let atoms = &this.layout.atoms;
        let later = (atoms.partition_point(|it| it.start < address)..atoms.len()).take(CANDIDATES);
        let near = later.take_while(|&it| atoms[it].start - address <= BASE_DISTANCE);
        let mut data = near.filter(|&it| !atoms[it].is_code() && !this.section(it).is_linker_made());
        let leaves = |it: &Match| it.shift() != 0 && program.may_be_defined(it) && !self.is_settled(it);
        self.shift() == 0
            && self.uses().is_none()
            && data.any(|it| program.mate(Side::A, it).is_some_and(leaves))
            && !has_purpose()
    }
}

//! Addresses that lie in nothing that source defines: in a loader's table, or between sections.
//!
//! Such an address agrees with its counterpart whatever moves, though it can only be a base or an end.

use super::bases::{Base, CANDIDATES};
use crate::program::Match;
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;
use crate::util::sequence::both;

impl Base<'_, '_> {
    pub(super) fn is_homeless_beside_moves(&self) -> bool {
        let (this, address) = (&self.program.graphs[0], self.addresses[0]);
        this.image.is_linked()
            && !self.is_page_or_access()
            && this.layout.index_at(address).is_none()
            && (self.ends_traded_tables() || self.may_be_untraced_base())
    }

    fn ends_traded_tables(&self) -> bool {
        let program = self.program;
        let ended = |side: Side| {
            let thing = program.matches.get(program.thing_at(side, self.addresses[side].wrapping_sub(1))? as usize)?;
            let is_data = !program.graphs[side].atom(thing.atoms[side] as usize).is_code();
            (is_data && thing.ranges[side].end == self.addresses[side] && program.may_be_defined(thing))
                .then_some(thing)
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

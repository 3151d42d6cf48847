//! Thread-local variables of one unit that change places, and bases that lie outside their part of the block.
//!
//! Code reaches them by small numbers from a base that may pass through any register, slot or part of a function, so a
//! linked file does not show every use. No linker reorders the variables of a unit, unless it is told to shuffle them.

use crate::arch::{Reference, Usage};
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;
use crate::util::sequence::both;

impl Program<'_> {
    /// Whether an address lies outside the thread-local block of a linked file, on either side.
    pub(super) fn leaves_thread_block(&self, references: [&Reference; 2]) -> bool {
        self.thread_offsets(references).is_some() && references.iter().any(|it| it.addend != 0)
    }

    /// Whether two offsets lie just before one variable. Those that start as zeros have addresses of their own, far from
    /// the others.
    pub(super) fn precede_one_thread_local(&self, references: [&Reference; 2]) -> bool {
        let Some(offsets) = self.thread_offsets(references).filter(|_| references[0].usage != Usage::Access) else {
            return false;
        };
        let Some(zeros) = Side::both().find_map(|side| {
            let distance = self.graphs[side].image.marks.tls?.bss.checked_sub_signed(offsets[side])?;
            (1..=BASE_DISTANCE).contains(&distance).then_some(distance)
        }) else {
            return false;
        };
        let address = |side: Side| self.graphs[side].image.marks.tls_address(zeros.wrapping_add_signed(offsets[side]));
        self.match_at(both(address)).is_some()
    }

    fn thread_offsets(&self, references: [&Reference; 2]) -> Option<[i64; 2]> {
        let offset = |side: Side| references[side].thread_offset(self.graphs[side].image.space());
        Some([offset(Side::A)?, offset(Side::B)?])
    }

    /// The first match of a thread-local variable that the next one of its unit overtakes.
    pub(in crate::program) fn overtaken_thread_local(&self) -> Option<u32> {
        let this = &self.graphs[0];
        this.image.marks.tls.filter(|_| this.image.is_linked())?;
        let mut things = self.data_things();
        things.retain(|it| this.image.marks.is_thread_local(it.1.ranges[0].start));
        let is_overtaken = |&&[(one, first), (other, second)]: &&[(u32, &Match); 2]| {
            second.ranges[1].start < first.ranges[1].start && self.are_rivals(&[one, other], first)
        };
        things.array_windows().find(is_overtaken).map(|pair| pair[0].0)
    }
}

//! Thread-local variables of one unit that change places.
//!
//! Code reaches them by small numbers from a base that may pass through any register, slot or part of a function, so a
//! linked file does not show every use. No linker reorders the variables of a unit, unless it is told to shuffle them.

use crate::program::{Match, Program};

impl Program<'_> {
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

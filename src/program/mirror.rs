//! Exchanges the two sides of a pairing.

use super::Program;
use super::shape::{Likeness, Split};
use std::mem::take;

impl Program<'_> {
    /// The matches keep their fates, and the survey must be made again afterwards.
    pub(super) fn mirror(&mut self) {
        self.graphs.reverse();
        self.mates.reverse();
        self.lookups.reverse();
        self.renamed_libraries.mirror();
        self.copies = take(&mut self.copies).into_iter().map(|([a, b], index)| ([b, a], index)).collect();
        self.users.take();
        let relaxed = take(&mut self.relaxed);
        for index in 0..self.matches.len() {
            let matched = &mut self.matches[index];
            let was_relaxed = relaxed.contains_key(&matched.ranges[0].start);
            matched.atoms.reverse();
            matched.ranges.reverse();
            matched.leads.reverse();
            matched.pending.iter_mut().for_each(|pair| pair.reverse());
            matched.pending.sort_unstable();
            matched.suspect.iter_mut().for_each(|it| it.mirror());
            if let Some(Split::On(side)) = &mut matched.split {
                *side = side.other();
            }
            if was_relaxed {
                let matched = matched.clone();
                self.matches[index].likeness = self.note_relaxation(&matched).unwrap_or(Likeness::Different);
            }
        }
    }
}

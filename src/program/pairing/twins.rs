//! Corrects the pairing of functions of one shape that was guessed before their users had mates.

use super::Walk;
use super::claims::Stage;
use crate::graph::AtomKind;
use crate::program::UNPAIRED;
use crate::program::shape::Likeness;
use crate::util::Side;

impl Walk<'_, '_> {
    /// The matches of two references' targets, if those are nameless functions of one shape that no reference paired.
    fn guessed_twins(&self, references: [u32; 2]) -> Option<[usize; 2]> {
        let (program, references) = (&*self.program, self.program.references(references));
        let guess = |side: Side| {
            let this = &program.graphs[side];
            let index = this.layout.index_at(references[side].target)?;
            let (atom, matched) = (this.atom(index), program.mate(side, index)?);
            let is_guess = matched.leads[0] == UNPAIRED
                && matched.likeness == Likeness::Same(atom.size())
                && program.relaxation(matched).is_none();
            (is_guess && atom.kind == AtomKind::Function && !atom.named && atom.start == references[side].target)
                .then(|| (program.mates[side][index] as usize, program.content_digests(side, index)[2]))
        };
        let [(a, one), (b, other)] = [guess(Side::A)?, guess(Side::B)?];
        (a != b && one == other).then_some([a, b])
    }

    pub(super) fn exchange_twins(&mut self) {
        let mut has_exchanged = false;
        for user in 0..self.program.matches.len() {
            for at in 0..self.program.matches[user].pending.len() {
                let references = self.program.matches[user].pending[at];
                let Some([a, b]) = self.guessed_twins(references) else { continue };
                let program = &mut *self.program;
                let second = [a, b].map(|it| (program.matches[it].atoms[1], program.matches[it].ranges[1].clone()));
                for (index, (atom, range)) in [b, a].into_iter().zip(second) {
                    (program.matches[index].atoms[1], program.matches[index].ranges[1]) = (atom, range);
                    program.mates[1][atom as usize] = index as u32;
                }
                program.matches[a].leads = references;
                has_exchanged = true;
            }
        }
        // What agreed under the guess may not agree now.
        if has_exchanged {
            self.followed = 0;
            self.follow();
            self.settle_claims(Stage::Last);
        }
    }
}

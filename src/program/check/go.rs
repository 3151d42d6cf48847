//! Data that moves because a function of a Go program was edited.
//!
//! Go's linker orders data by size and first use, so one new use permutes much of it. The doubts that this raises are about
//! addresses outside their objects, which Go forbids. They are dropped only where the edit fails the check anyway,
//! as it always does: no Go function is proved equal.

use crate::program::shape::Likeness;
use crate::program::{Match, Program};
use crate::util::Side;

impl Program<'_> {
    pub(super) fn find_go_edit(&self) -> bool {
        let is_edited =
            |it: &Match| it.likeness == Likeness::Different && self.is_function(it) && self.relaxation(it).is_none();
        Side::both().all(|side| self.graphs[side].image.go.is_some()) && self.matches.iter().any(is_edited)
    }

    fn is_of_go(&self, thing: &Match) -> bool {
        let image = self.graphs[0].image;
        image.is_pure_go() || image.go.as_ref().is_some_and(|go| go.covers(self.owner(thing).ranges[0].start))
    }

    pub(in crate::program) fn follows_go_edit(&self, thing: &Match) -> bool {
        self.survey.has_go_edit && self.is_of_go(thing)
    }

    /// The head of a string that was sliced is smaller than the constant before it.
    pub(super) fn is_whole_go_constant(&self, thing: &Match) -> bool {
        let (this, atom) = (&self.graphs[0], thing.atoms[0] as usize);
        let before = this.layout.atom_at(thing.ranges[0].start.wrapping_sub(1));
        self.follows_go_edit(thing)
            && this.is_literal(atom)
            && before.is_none_or(|it| it.size() <= this.atom(atom).size())
    }
}

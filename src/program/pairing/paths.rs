//! Pairs the strings that differ only by a mapped path.
//!
//! Their claims wait like those of any things that differ, and the search for unused data would then cut them up.

use super::Walk;
use crate::util::Side;
use crate::util::paths::{same_under, without_prefixes};
use crate::util::sequence::{Ties, both, pair_by};

impl Walk<'_, '_> {
    pub(super) fn by_mapped_paths(&mut self) {
        let maps = self.program.options.path_maps.clone();
        if maps.is_empty() {
            return;
        }
        for claim in self.unlike.clone() {
            let is_mapped = |&atoms: &[usize; 2]| match both(|side| self.leading_text(side, atoms[side])) {
                [Some(a), Some(b)] => a != b && same_under(&maps, [a, b]),
                _ => false,
            };
            if let Some(atoms) = self.claimed(claim).filter(|&atoms| self.are_free(atoms)).filter(is_mapped) {
                self.add(atoms, self.program.measure(atoms, true), Some(claim));
            }
        }
        let prefixes: Vec<_> = maps.iter().flat_map(|(old, new)| [old, new]).collect();
        let mut free = self.free(|side, atom| !self.program.graphs[side].is_landmark(atom));
        let pairs = pair_by(&mut free, Ties::Leave, |side, atom| {
            let text = self.leading_text(side, atom)?;
            let plain = without_prefixes(text, &prefixes);
            (plain != text).then_some((plain, self.program.graphs[side].is_literal(atom)))
        });
        self.add_all(pairs);
        self.follow();
    }

    fn leading_text(&self, side: Side, atom: usize) -> Option<&[u8]> {
        let this = &self.program.graphs[side];
        this.text(atom).or_else(|| this.letters_at(this.atom(atom).start)).filter(|_| !this.atom(atom).is_code())
    }
}

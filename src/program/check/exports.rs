//! Data that a Mach-O or PE image exports. Nothing records its size, and other modules may read all that follows it.

use super::bounds::Piece;
use crate::model::{Kind, Part};
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::sequence::both;

impl Program<'_> {
    /// The addresses that each side exports, sorted, if the format has no sizes.
    pub(super) fn find_exports(&self) -> [Vec<u64>; 2] {
        self.images().map(|image| {
            let facts = image.facts.iter().filter(|_| image.sizes_inferred && image.is_linked());
            let exports = facts.filter(|it| (it.kind, it.part) == (Kind::Symbol, Part::Program));
            let mut places: Vec<_> = exports.flat_map(|it| it.places.iter().copied()).collect();
            places.sort_unstable();
            places
        })
    }

    fn is_export(&self, side: Side, thing: &Match) -> bool {
        self.survey.exports[side].binary_search(&thing.ranges[side].start).is_ok()
    }
}

impl Piece<'_, '_> {
    /// Whether it is an export, and the two sides part at something that may still belong to it.
    pub(super) fn may_export_other_tail(&self) -> bool {
        let Piece { program, matched, .. } = *self;
        if !program.is_export(Side::A, matched) || program.graphs[0].is_landmark(self.atom()) {
            return false;
        }
        let tail = |side: Side, last: &Match| {
            program.successor(side, last).filter(|&(_, next)| {
                program.graphs[side].symbol(next.atoms[side] as usize).is_none() && !program.is_export(side, next)
            })
        };
        let mut last = matched;
        let tails = loop {
            match both(|side| tail(side, last)) {
                [Some((a, next)), Some((b, _))] if a == b && next.shift() == matched.shift() => last = next,
                tails => break tails,
            }
        };
        let [one, other] = last.ranges.each_ref().map(|it| it.end - it.start);
        let is_resized = one.abs_diff(other) >= program.graphs[0].section(self.atom()).align;
        is_resized
            || tails.iter().flatten().any(|&(index, _)| program.is_in_one_order() || !program.is_used(index))
            || matches!(tails, [Some((a, _)), Some((b, _))] if a != b && program.are_rivals(&[a, b], matched))
    }
}

//! Two texts that differ only by a mapped path. The map excuses their letters, and not their room or their place.

use super::neighbours::STRING_ALIGNMENT;
use crate::graph::AtomKind;
use crate::model::difference::Doubt;
use crate::program::{Fate, Match, Program};
use crate::util::Side;
use crate::util::paths::same_under;
use crate::util::sequence::both;

impl Program<'_> {
    /// What becomes of a match whose content differs.
    pub(in crate::program) fn fate_of_unlike(&self, matched: &Match) -> (Fate, Option<Doubt>) {
        let Some(texts) = self.texts(matched).filter(|[a, b]| same_under(&self.options.path_maps, [a, b])) else {
            return (Fate::Changed, None);
        };
        let (this, atom) = (&self.graphs[0], matched.atoms[0] as usize);
        let sizes = matched.ranges.each_ref().map(|it| it.end - it.start);
        let zeros = both(|side| sizes[side].saturating_sub(texts[side].len() as u64));
        let alignment = both(|side| self.graphs[side].section(matched.atoms[side] as usize).align);
        let alignment = alignment[0].max(alignment[1]).max(1);
        // gold pads one string twice, and the empty string may follow any.
        let padding = alignment + if this.is_literal(atom) { STRING_ALIGNMENT as u64 + 1 } else { 0 };
        let next = |side: Side| self.successor(side, matched).map(|it| it.0);
        match this.atom(atom).kind {
            AtomKind::Object if sizes[0] != sizes[1] && zeros[0] != zeros[1] => (Fate::Changed, None),
            AtomKind::Piece if sizes[0].abs_diff(sizes[1]) >= alignment && zeros.iter().any(|&it| it > padding) => {
                (Fate::Changed, Some(Doubt::Extent))
            }
            AtomKind::Piece if !this.is_literal(atom) && self.is_in_one_order() && next(Side::A) != next(Side::B) => {
                (Fate::Changed, Some(Doubt::Neighbours))
            }
            _ => (Fate::Remapped, None),
        }
    }
}

//! The head of a nameless constant, after which each side has another piece.
//!
//! An edit that calls another function of the same shape reads as a move of one function. If the constants of the two
//! begin alike, and something else points at their tails, the heads are all that is compared.

use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::bytes::read_word;

impl Program<'_> {
    /// `successors` are the different things that follow it on each side.
    pub(super) fn may_head_two_constants(&self, index: u32, successors: [&Match; 2]) -> bool {
        let head = &self.matches[index as usize];
        let runs_on = |side: Side| successors[side].ranges[side].start == head.ranges[side].end;
        !self.is_relinked()
            && self.graphs[0].is_literal(head.atoms[0] as usize)
            && self.is_address_taken(index)
            && (Side::both().all(runs_on) && self.is_open_text(head)
                || Side::both().any(|side| self.has_other_head(side, head, successors[side.other()])))
    }

    /// Whether it is mostly letters of one width, with no terminator.
    fn is_open_text(&self, head: &Match) -> bool {
        let image = self.graphs[0].image;
        let bytes = image.bytes(head.ranges[0].clone());
        [1, 2, 4].into_iter().filter(|&width| bytes.len().is_multiple_of(width)).any(|width| {
            let characters = || bytes.chunks(width).map(|it| read_word(image.endian, it));
            // One letter and its terminator read as a wide character.
            (width == 1 || characters().count() > 1)
                && characters().all(|it| it != 0)
                && 2 * characters().filter(|it| (0x20..0x7f).contains(it)).count() > characters().count()
        })
    }

    /// Whether a side has a second copy of the head, before what follows the first on the other side.
    pub(super) fn has_other_head(&self, side: Side, head: &Match, tail: &Match) -> bool {
        let (this, own) = (&self.graphs[side], head.ranges[side].clone());
        let distance = tail.ranges[side.other()].start - head.ranges[side.other()].start;
        let Some(start) = tail.ranges[side].start.checked_sub(distance) else { return false };
        let content = |start: u64| {
            let range = start..start + distance.min(own.end - own.start);
            let targets = this.references_in(range.clone()).iter().map(|it| (it.at - start, it.target));
            (targets.collect::<Vec<_>>(), this.image.bytes(range))
        };
        // A short string is the tail of many others.
        let is_tail = || {
            this.string_at(start.wrapping_sub(1)).is_some_and(|it| it.len() > 1)
                && !this.starts_text(start)
                && this.image.bytes(own.clone()).ends_with(&[0])
        };
        start != own.start && !is_tail() && !this.is_blank(own.clone()) && content(start) == content(own.start)
    }
}

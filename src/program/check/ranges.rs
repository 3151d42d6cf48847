//! A nameless array that gains zeros, which pass for padding, while its end moves with them.

use super::{Holder, Suspect};
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::program::shape::Likeness;
use crate::program::{Match, Program};

impl Program<'_> {
    /// The matches of nameless data with more zeros at the end on one side, by where they end on the first.
    pub(super) fn find_stretched(&self) -> Vec<u32> {
        let this = &self.graphs[0];
        let is_stretched = |&(_, thing): &(u32, &Match)| {
            let (atom, [a, b]) = (thing.atoms[0] as usize, &thing.ranges);
            a.end - a.start != b.end - b.start
                && thing.likeness != Likeness::Different
                && this.atom(atom).kind == AtomKind::Piece
                && this.symbol(atom).is_none()
                && !this.is_jump_entry(a.start)
                && !self.is_of_class(thing)
        };
        self.data_things().into_iter().filter(is_stretched).map(|it| it.0).collect()
    }

    /// The end of one of them, if a holder takes its start too.
    pub(super) fn stretched_end<'r>(
        &self,
        holder: &Holder,
        counterpart: impl Fn(&Reference) -> Option<&'r Reference>,
    ) -> Option<Suspect> {
        if self.survey.stretched.is_empty() || self.graphs[0].section(holder.atom()).is_linker_made() {
            return None;
        }
        let is_taken = |it: &&Reference| matches!(it.usage, Usage::Address | Usage::Maybe);
        let is_end = |end: &Reference| {
            let at = self
                .survey
                .stretched
                .binary_search_by_key(&end.target, |&it| self.matches[it as usize].ranges[0].end)
                .ok()?;
            let thing = &self.matches[self.survey.stretched[at] as usize];
            let [a, b] = &thing.ranges;
            let uses = std::cell::LazyCell::new(|| holder.uses(end).unwrap_or_default());
            let is_start_of_next = || {
                let padding = (a.end - a.start).abs_diff(b.end - b.start);
                let is_aligned = padding < 1 << (a.end | b.end).trailing_zeros().min(6);
                // A linker aligns neighbours anew, and puts the empty string between any two others.
                let is_string = self.graphs[0].is_string(thing.atoms[0] as usize);
                let is_explained = match (is_string, self.is_in_one_order()) {
                    (true, false) => true,
                    (false, true) => false,
                    _ => is_aligned,
                };
                let follows_string = || {
                    self.pads_longer_string(thing) || self.was_first_of_pool(thing, [a, b].map(|it| it.end - it.start))
                };
                (is_explained || is_string && follows_string())
                    && !uses.is_compared()
                    && self.match_at([a.end, b.end]).is_some()
                    || uses.offsets.iter().any(|&offset| offset >= 0)
            };
            let mut starts = holder.others_into(end, a.start..a.start + 1);
            Some(counterpart(end)?.target == b.end && starts.any(|it| is_taken(&it)) && !is_start_of_next())
        };
        let references = self.graphs[0].layout.references_from(holder.atom(), holder.matched.ranges[0].clone());
        let end = references.iter().filter(is_taken).find(|it| is_end(it) == Some(true))?;
        Some(Suspect::of([end, counterpart(end)?]))
    }
}

//! Shows where a doubt arises: at one reference, or among the neighbours of nameless data.

use super::check::{Holder, Verdict};
use super::{Match, Program};
use crate::arch::Reference;
use crate::image::Role;
use crate::model::difference::Doubt;
use crate::model::{Line, Listing, diff_lines};
use crate::util::Side;
use crate::util::sequence::both;

impl Program<'_> {
    /// Gives nothing unless the ranges are those of a match that is only in doubt.
    pub(super) fn doubt_lines(&self, ranges: &Listing) -> Option<Vec<Line>> {
        let matched = self.match_at(both(|side| ranges[side].start)).filter(|it| it.ranges == *ranges)?;
        let (doubt, holder) = (matched.doubt?, Holder::new(self, matched));
        let mut pending = matched.pending.iter().map(|&pair| self.references(pair));
        let open = pending.find(|&pair| self.check(pair, &holder) == Verdict::Open(doubt));
        let Some(references) = open.or_else(|| self.doubted_use(&holder, doubt)) else {
            return Some(self.surroundings(matched));
        };
        let [a, b] = both(|side| {
            let offset = references[side].at - matched.ranges[side].start;
            [format!("+{offset:#04x}  refers to {}", self.spot(side, references[side].target))]
        });
        let mut lines = if a == b { vec![Line::both(&a[0])] } else { diff_lines(&a, &b) };
        let names = |things: [&Match; 2]| things.map(|it| self.spot(Side::A, it.ranges[0].start));
        let exchanged = self.exchanged_beside(references, &holder).filter(|_| doubt == Doubt::Exchange).map(names);
        lines.extend(exchanged.map(|[one, other]| Line::note(format!("{one} and {other} change places"))));
        Some(lines)
    }

    /// The first reference that raises a doubt on its own, though it agrees with its counterpart.
    fn doubted_use<'p>(&'p self, holder: &Holder, doubt: Doubt) -> Option<[&'p Reference; 2]> {
        matches!(doubt, Doubt::Exchange | Doubt::Torn | Doubt::Stretched).then_some(())?;
        let all = self.graphs[0].layout.references_from(holder.atom(), holder.matched.ranges[0].clone());
        let counterpart = |it: &Reference| self.counterpart(holder.matched, it);
        let is_sound_up_to = |last: &Reference| {
            self.doubt_in_uses(holder, |it| counterpart(it).filter(|_| it.at <= last.at)) != Some(doubt)
        };
        let first = all.get(all.partition_point(is_sound_up_to))?;
        let mut here = Reference::within(all, first.at..first.at + 1).iter().filter(|it| it.target != 0);
        here.find_map(|it| Some([it, counterpart(it)?]))
    }

    fn surroundings(&self, matched: &Match) -> Vec<Line> {
        let line = |side: Side| {
            let (this, range) = (&self.graphs[side], &matched.ranges[side]);
            let end = this.section(matched.atoms[side] as usize).end();
            let next = this.first_filled(range.end..end).or((range.end < end).then_some(range.end));
            let next = next.and_then(|it| this.layout.atom_at(it)).map(|it| it.start.max(range.end));
            let next = next.map_or("the end of the section".to_owned(), |it| self.spot(side, it));
            Line::on(side, format!("{} is followed by {next}", self.spot(side, range.start)))
        };
        both(line).into()
    }

    /// An address by its name, or by its place and what lies there.
    fn spot(&self, side: Side, address: u64) -> String {
        let (place, content) = (self.graphs[side].place(address), self.graphs[side].describe(address));
        let is_variable = self.graphs[side].image.section_at(address).is_some_and(|it| it.role == Role::Variable);
        if is_variable || place == content { place } else { format!("{content} at {place}") }
    }
}

//! Shows where a doubt arises: at one reference, or among the neighbours of nameless data.

use super::check::Suspect;
use super::{Match, Program};
use crate::image::Role;
use crate::model::difference::Doubt;
use crate::model::{Line, Listing, diff_lines};
use crate::util::Side;
use crate::util::sequence::both;

impl Program<'_> {
    /// Gives nothing unless the ranges are those of a match that is only in doubt.
    pub(super) fn doubt_lines(&self, ranges: &Listing) -> Option<Vec<Line>> {
        let matched = self.match_at(both(|side| ranges[side].start)).filter(|it| it.ranges == *ranges)?;
        if matched.doubt? == Doubt::Entry {
            return Some(self.host_lines(matched));
        }
        let Some(Suspect { references, exchanged }) = matched.suspect.as_deref() else {
            return Some(self.surroundings(matched));
        };
        let [a, b] = both(|side| {
            let offset = references[side].at - matched.ranges[side].start;
            [format!("+{offset:#04x}  refers to {}", self.spot(side, references[side].target))]
        });
        let mut lines = if a == b { vec![Line::both(&a[0])] } else { diff_lines(&a, &b) };
        let exchanged = exchanged.map(|things| things.map(|starts| self.spot(Side::A, starts[0])));
        lines.extend(exchanged.map(|[one, other]| Line::note(format!("{one} and {other} change places"))));
        Some(lines)
    }

    /// The things just before a match, by the first side's names for their users, since they may lie at one address.
    fn host_lines(&self, matched: &Match) -> Vec<Line> {
        let line = |side: Side| {
            let (this, start) = (&self.graphs[side], matched.ranges[side].start);
            let host = self.mate(side, this.layout.index_at(start.wrapping_sub(1))?)?;
            let (offset, user) =
                (start - host.ranges[side].start, self.graphs[0].name(self.owner(host).atoms[0] as usize));
            Some(Line::on(side, format!("{} lies {offset} bytes into what {user} uses", self.spot(side, start))))
        };
        Side::both().filter_map(line).collect()
    }

    fn surroundings(&self, matched: &Match) -> Vec<Line> {
        let line = |side: Side| {
            let (this, range) = (&self.graphs[side], &matched.ranges[side]);
            let end = this.section(matched.atoms[side] as usize).end();
            let next = this.first_filled(range.end..end).or((range.end < end).then_some(range.end));
            // The padding of code is no zeros, and lies in no atom.
            let atoms = &this.layout.atoms;
            let next = next.and_then(|at| atoms.get(atoms.partition_point(|it| it.end <= at)));
            let next = next.map(|it| it.start.max(range.end)).filter(|&it| it < end);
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

//! Changed code and data as a diff, with targets by name.

use super::rows::{BLOCK, Row};
use super::{Program, gist};
use crate::arch::{Reference, Usage, kind};
use crate::model::{Line, Listing};
use crate::util::Side;
use crate::util::align::align;
use crate::util::sequence::both;
use crate::util::text::some_of;

impl Program<'_> {
    /// The diffs of all of a finding's content, and where the first of them shows its change best.
    pub fn render(&self, listings: &[Listing]) -> (Vec<Line>, Option<(Side, u64)>) {
        let (mut lines, mut focus) = (Vec::new(), None);
        for (at, ranges) in listings.iter().enumerate() {
            let side = Side::second_if(ranges[0].is_empty() && !ranges[1].is_empty());
            let (more, address) = self.diff(ranges, side);
            lines.extend(
                (at > 0).then(|| Line::note(format!("with {}:", self.graphs[side].located(ranges[side].start)))),
            );
            lines.extend(more);
            focus = focus.or(address);
        }
        (lines, focus)
    }

    /// `present` is a side that has the content.
    fn diff(&self, ranges: &Listing, present: Side) -> (Vec<Line>, Option<(Side, u64)>) {
        if let Some(lines) = self.doubt_lines(ranges) {
            return (lines, None);
        }
        let atom = self.graphs[present].layout.atom_at(ranges[present].start);
        let (is_code, is_lone) = (atom.is_some_and(|atom| atom.is_code()), ranges[present.other()].is_empty());
        let skip = if is_code || is_lone { 0 } else { self.equal_start(ranges) };
        let rows = both(|side| match is_code {
            _ if ranges[side].is_empty() => Vec::new(),
            true => self.instructions(side, ranges[side].clone()),
            false => self.data(side, ranges[side].clone(), skip),
        });
        let keys = both(|side| rows[side].iter().map(|row| row.key.as_str()).collect::<Vec<_>>());
        let aligned = align(&keys[0], &keys[1]);
        let reads_alike = aligned.iter().all(|row| !row.contains(&None));
        let aligned = if reads_alike { split_other_branches(&rows, ranges, aligned) } else { aligned };
        let line = |side: Side, at: usize| rows[side][at].line(ranges[side].start);
        let mut lines = Line::hunks(&aligned, line);

        let lone =
            |side: Side| aligned.iter().filter(move |row| row[side.other()].is_none()).filter_map(move |row| row[side]);
        let written = |side: Side| lone(side).map(move |at| line(side, at));
        // Rows are in order on each side, so this stops at the first that reads otherwise.
        if !reads_alike && written(Side::A).eq(written(Side::B)) {
            lines.push(Line::note("the same name or address stands for another thing on each side"));
        }
        let sizes = both(|side| ranges[side].end - ranges[side].start);
        if sizes[0] != sizes[1] && (!is_code || lines.is_empty()) && atom.is_some_and(|atom| atom.named) {
            let sides = Side::both().filter(|&side| sizes[side] > 0);
            lines.splice(0..0, sides.map(|side| Line::on(side, format!("{} bytes", sizes[side]))));
        }
        if lines.is_empty() && !is_lone {
            lines = self.unseen_difference(ranges);
        } else if is_code && sorted(&keys[0]) == sorted(&keys[1]) && !reads_alike {
            lines.insert(0, Line::note("the same instructions in another order"));
        }
        if !is_code {
            return (lines, None);
        }
        let telling = if is_lone { Vec::new() } else { gist::telling_rows(&rows, &aligned) };
        if lines.len() > LONG_DIFF && !is_lone {
            let [gone, come] = both(|side| aligned.iter().filter(|row| row[side.other()].is_none()).count());
            let mut amount = format!("{gone} of {} instructions go and {come} come", rows[0].len());
            let moved = gist::moved_targets(&rows, &aligned);
            if !moved.is_empty() {
                amount += &format!(", among them uses of {}", some_of(moved.into_iter().map(str::to_owned)));
            }
            let is_excerpt = !telling.is_empty() && telling.len() < gone + come;
            let mut head = vec![Line::note(amount + if is_excerpt { "; apart from registers and moves:" } else { "" })];
            if is_excerpt {
                head.extend(telling.iter().map(|&(side, at)| Line::on(side, line(side, at))));
                head.push(Line::note("in full:"));
            }
            lines.splice(0..0, head);
        }
        let differing = aligned.iter().filter(|row| row.contains(&None));
        let first = differing.filter_map(|row| Side::both().find_map(|side| Some((side, row[side]?)))).next();
        (lines, telling.first().copied().or(first).map(|(side, at)| (side, rows[side][at].address)))
    }

    /// How much of two large objects can be left out of the listing.
    fn equal_start(&self, ranges: &Listing) -> u64 {
        let atoms = both(|side| self.graphs[side].layout.index_at(ranges[side].start).unwrap_or(0));
        let common = (ranges[0].end - ranges[0].start).min(ranges[1].end - ranges[1].start);
        let is_equal = |offset: &u64| {
            let agree =
                |pair| self.agree_exactly(self.references(pair)) || self.references(pair)[0].usage == Usage::Maybe;
            self.common_shape(atoms, both(|side| ranges[side].start + offset), BLOCK, agree) == BLOCK
        };
        BLOCK
            * (0..common.min(self.graphs[0].image.bytes(ranges[0].clone()).len() as u64) / BLOCK)
                .map(|block| block * BLOCK)
                .take_while(is_equal)
                .count() as u64
    }

    /// Says what differs when both sides read alike.
    fn unseen_difference(&self, ranges: &Listing) -> Vec<Line> {
        let lists = both(|side| Reference::within(&self.graphs[side].layout.references, ranges[side].clone()));
        let differs = |&(a, b): &(&Reference, &Reference)| {
            a.kind != b.kind
                || a.at - ranges[0].start != b.at - ranges[1].start
                || !self.agree_exactly([a, b]) && a.usage != Usage::Maybe
        };
        let describe = |side: Side, reference: &Reference| {
            let offset = reference.at - ranges[side].start;
            let how = match reference.kind {
                kind::UNWIND_RULE => {
                    return Line::on(
                        side,
                        format!("+{offset:#04x}  has {:#010x} in its unwind entry", reference.addend),
                    );
                }
                kind::FALL_THROUGH => "runs on into".to_owned(),
                kind::PERSONALITY => "has the personality".to_owned(),
                kind::EXCEPTION_TABLE => "has the exception table".to_owned(),
                kind::POINTER.. => "refers to".to_owned(),
                relocation => format!("has relocation type {relocation} to"),
            };
            Line::on(side, format!("+{offset:#04x}  {how} {}", self.graphs[side].place(reference.target)))
        };
        match lists[0].iter().zip(lists[1]).find(differs) {
            Some((a, b)) => vec![describe(Side::A, a), describe(Side::B, b)],
            None => vec![Line::note("both sides read alike, but their bytes or relocations differ")],
        }
    }
}

/// From this many lines on, a diff starts with what it amounts to.
const LONG_DIFF: usize = 12;

/// Parts the rows of branches that lead elsewhere, where nothing else differs.
fn split_other_branches(
    rows: &[Vec<Row>; 2],
    ranges: &Listing,
    aligned: Vec<[Option<usize>; 2]>,
) -> Vec<[Option<usize>; 2]> {
    let partner: foldhash::HashMap<_, _> =
        aligned.iter().filter_map(|&[a, b]| Some((rows[0][a?].address, rows[1][b?].address))).collect();
    let leads_elsewhere = |one: u64, other: u64| {
        partner.get(&one) != Some(&other) && one - ranges[0].start != other.wrapping_sub(ranges[1].start)
    };
    let split = |row: [Option<usize>; 2]| match both(|side| rows[side][row[side]?].label) {
        [Some(one), Some(other)] if leads_elsewhere(one, other) => vec![[row[0], None], [None, row[1]]],
        _ => vec![row],
    };
    aligned.into_iter().flat_map(split).collect()
}

fn sorted<'k>(keys: &[&'k str]) -> Vec<&'k str> {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    keys
}

//! The lines that show how a type, variable or function differs. They are made only for those who ask.

use super::Described;
use crate::debug::Compared;
use crate::debug::matching::differences::Difference;
use crate::debug::matching::unit_pair;
use crate::model::{Change, Clue, Draft, Kind, Line, diff_lines};
use crate::util::Side;
use crate::util::sequence::both;
use gimli::DwAt;
use rayon::prelude::*;

/// What a finding's details are made from. Its indices hold for any reading of the same units.
pub struct Pending {
    /// The DIE that the finding names.
    pub focus: (Side, u32),
    pub differences: Vec<Difference>,
}

/// Makes the details of the findings that [`compare`](crate::debug::compare) deferred.
#[derive(Default)]
pub struct Details<'a> {
    pub(in crate::debug) compared: Option<Compared<'a>>,
    /// By a draft's key: the number of its pair of units, and what differs.
    pub(in crate::debug) pending: Vec<(usize, Pending)>,
}

impl Details<'_> {
    pub fn fill<'d>(&self, drafts: impl IntoIterator<Item = &'d mut Draft>) {
        let Some(compared) = &self.compared else { return };
        let keyed = |draft: &'d mut Draft| Some((&self.pending[draft.deferred.take()?], draft));
        let mut drafts: Vec<_> = drafts.into_iter().filter_map(keyed).collect();
        drafts.sort_by_key(|((pair, _), _)| *pair);
        drafts.par_chunk_by_mut(|a, b| a.0.0 == b.0.0).for_each(|drafts| {
            // Both units were read without error before.
            let Ok(mut units) = unit_pair::reopen(compared, drafts[0].0.0) else { return };
            for ((_, pending), draft) in drafts {
                pending.describe(&mut units, draft);
            }
        });
    }
}

impl Pending {
    fn describe(&self, units: &mut [Described; 2], draft: &mut Draft) {
        let is_whole = matches!(self.differences[..], [Difference::Lone(side, index)] if (side, index) == self.focus)
            && draft.change != Change::Changed;
        for difference in self.differences.iter().take(if is_whole { 0 } else { 200 }) {
            match *difference {
                Difference::Lone(side, index) => draft.details.push(Line::on(side, units[side].label(index))),
                Difference::Order(what, ref children) => {
                    draft.details.push(Line::note(format!("{what} change places")));
                    draft.details.extend(Side::both().map(|side| {
                        let mut children: Vec<_> = children.iter().map(|pair| pair[side]).collect();
                        children.sort_unstable();
                        let labels: Vec<_> = children.iter().take(32).map(|&child| units[side].label(child)).collect();
                        Line::on(side, labels.join(", "))
                    }));
                }
                Difference::Attribute(dies, name, _) => {
                    draft.details.extend(self.attribute(units, dies, name, draft.kind))
                }
            }
        }
        if let Some(Clue::Coverage { lost, gained }) = draft.clue {
            draft.details.push(Line::note(format!("{lost} bytes of code lose a location, and {gained} gain one")));
        }
    }

    fn attribute(&self, units: &mut [Described; 2], dies: [u32; 2], name: DwAt, kind: Kind) -> Vec<Line> {
        let holder = match (Side::A, dies[0]) == self.focus {
            true => String::new(),
            false => format!("{}: ", units[0].label(dies[0]).split(" = ").next().unwrap_or_default()),
        };
        let label = if kind == Kind::LocationList { String::new() } else { format!("{holder}{name}  ") };
        let [a, b] = both(|side| {
            let lines = units[side].items(dies[side]).map(|_| units[side].value(dies[side], name));
            lines.iter().flatten().map(|line| format!("{label}{line}")).collect::<Vec<_>>()
        });
        if a != b {
            return diff_lines(&a, &b);
        }
        let parting = super::path::to_difference(units, dies, name);
        let remark = match name {
            _ if !parting.is_empty() => None,
            gimli::DW_AT_ranges => Some("starts at another range"),
            _ if units[0].follow(dies[0], &[name]).is_some() => Some("leads to another of two DIEs that read alike"),
            _ => Some("has overlapping entries in another order, or addresses in other things of one name"),
        };
        let remark = remark.map(|remark| Line::note(format!("{holder}{name} {remark}")));
        a.iter().take(4).map(Line::both).chain(parting).chain(remark).collect()
    }
}

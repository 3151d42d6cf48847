//! Functions that differ in numbers alone, as when `__LINE__` or a member's offset shifts.

use super::{Match, Program};
use crate::arch::operands::Operands;
use crate::arch::{Reference, Usage};
use crate::model::{Clue, Renumbering};
use crate::runtime::names::{is_source_file, reports_assertion};
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::text::lossy;

/// The arguments of a call are set up within so many bytes of each other.
const NEARBY: u64 = 48;
/// A function that logs often keeps the name of its file in a register, over so many bytes.
const KEPT: u64 = 4096;

impl Program<'_> {
    pub(super) fn renumbering(&self, matched: &Match) -> Option<Clue> {
        let [a, b] = both(|side| self.graphs[side].references_in(matched.ranges[side].clone()).len());
        let sizes = both(|side| matched.ranges[side].end - matched.ranges[side].start);
        // A larger offset may take a longer encoding. Disassembling every changed function would take too long.
        if !self.seeks_shifts || a != b || sizes[0].abs_diff(sizes[1]) > 6 + sizes[0] / 16 {
            return None;
        }
        let mut rows = both(|side| self.instructions(side, matched.ranges[side].clone()));
        rows.iter_mut().for_each(|rows| rows.retain(|row| !Operands::of(&row.bare).is_padding));
        if rows[0].len() != rows[1].len() {
            return None;
        }
        let mut found = Vec::new();
        let label =
            |side: Side, at: usize| rows[side][at].label.map(|it| rows[side].partition_point(|row| row.address < it));
        for (at, (one, other)) in rows[0].iter().zip(&rows[1]).enumerate() {
            let [mut a, mut b] = [one, other].map(|row| Operands::of(&row.bare));
            if (a.mnemonic, &a.words, one.target_key(), label(Side::A, at))
                != (b.mnemonic, &b.words, other.target_key(), label(Side::B, at))
            {
                return None;
            }
            // An offset of zero is not written.
            let count = a.numbers.len().max(b.numbers.len());
            [&mut a.numbers, &mut b.numbers]
                .into_iter()
                .for_each(|it| drop(it.splice(0..0, vec![0; count - it.len()])));
            let differing = a.numbers.into_iter().zip(b.numbers).filter(|(a, b)| a != b);
            found.extend(differing.map(|values| self.in_context([one.address, other.address], values.into(), matched)));
        }
        (!found.is_empty()).then_some(Clue::Renumbered(found))
    }

    fn in_context(&self, addresses @ [address, _]: [u64; 2], values: [i64; 2], matched: &Match) -> Renumbering {
        let (this, own) = (&self.graphs[0], &matched.ranges[0]);
        let nearby = this.references_in(own.start.max(address.saturating_sub(NEARBY))..own.end.min(address + NEARBY));
        let file_among = |references: &[Reference]| {
            let texts = references.iter().filter_map(|it| Some((it.at.abs_diff(address), this.string_at(it.target)?)));
            texts.filter(|(_, text)| is_source_file(text)).min().map(|(_, text)| lossy(text))
        };
        let around = || this.references_in(own.start.max(address.saturating_sub(KEPT))..own.end.min(address + KEPT));
        let beside = file_among(nearby);
        let callee = |call: &Reference| {
            let atom = this.layout.index_at(call.target);
            let import = this.image.symbol_at(call.target).map(|it| it.0).or_else(|| this.import(atom?));
            import.map(|symbol| symbol.name).or_else(|| this.identity(atom?))
        };
        let call = nearby.iter().find(|it| it.at > address && it.usage == Usage::Branch);
        Renumbering {
            addresses,
            values,
            is_beside_file: beside.is_some(),
            file: beside.or_else(|| file_among(around())),
            is_in_assertion: call.and_then(callee).is_some_and(reports_assertion),
            sources: None,
        }
    }
}

//! Tells a nameless constant that changed from one to which a linker glued other unused data on each side.
//!
//! Both begin alike and then differ. Only in the second case does all that differs lie elsewhere on the other side.

use super::Walk;
use super::claims::{Claim, Stage};
use super::tiles::tiles;
use crate::arch::Usage;
use crate::graph::AtomKind;
use crate::program::shape::{Likeness, Measured, Split};
use crate::util::Side;
use crate::util::sequence::{both, range_at};
use std::ops::Range;

/// How far the next thing that is paired is sought.
const NEIGHBOURS: usize = 16;

struct Glued {
    claim: Claim,
    atoms: [usize; 2],
    /// What both sides begin with.
    heads: [Range<u64>; 2],
}

impl Walk<'_, '_> {
    pub(super) fn may_be_glued(&self, atoms: [usize; 2]) -> bool {
        let graphs = &self.program.graphs;
        let is_constant = |side: Side| {
            let (this, atom) = (&graphs[side], atoms[side]);
            this.atom(atom).kind == AtomKind::Piece && (this.is_literal(atom) || this.is_module_handle(atom))
        };
        let string = |side: Side| graphs[side].string_at(graphs[side].atom(atoms[side]).start);
        let is_string = |side: Side| graphs[side].starts_text(graphs[side].atom(atoms[side]).start);
        graphs[0].image.is_linked()
            && !graphs[0].has_rust
            && Side::both().all(is_constant)
            && (!Side::both().all(is_string) || string(Side::A) == string(Side::B))
    }

    fn glued(&self, claim: Claim) -> Option<Glued> {
        let atoms = self.claimed(claim).filter(|&atoms| self.are_free(atoms) && self.may_be_glued(atoms))?;
        let program = &*self.program;
        let next = |side: Side| {
            let later = (atoms[side]..program.mates[side].len()).take(NEIGHBOURS);
            let next = later.filter_map(|atom| program.mate(side, atom)).next()?;
            Some((
                next.ranges[0].start,
                next.ranges[side].start.wrapping_sub(program.graphs[side].atom(atoms[side]).start),
            ))
        };
        let [a, b] = both(|side| program.graphs[side].atom(atoms[side]));
        let common =
            program.common_shape(atoms, [a.start, b.start], a.size().min(b.size()), |it| program.may_agree(it));
        // Different things may still begin with the same byte, and are aligned.
        let terminated = program.graphs[0].string_at(a.start).map_or(0, |text| text.len() as u64 + 1);
        let length =
            if common < 4 { common } else { (common & !3).max(if terminated <= common { terminated } else { 0 }) };
        let heads = [a, b].map(|atom| atom.start..atom.start + length);
        (next(Side::A) != next(Side::B) && !program.is_equal_word(program.references(claim.references)))
            .then_some(Glued { claim, atoms, heads })
    }

    /// Decides the claims on constants that differ.
    pub(super) fn part_glued(&mut self) {
        self.recut();
        let mut found: Vec<_> = self.unlike.iter().filter_map(|&claim| self.glued(claim)).collect();
        found.sort_by_key(|it| it.atoms);
        found.dedup_by_key(|it| it.atoms);
        let heads: Vec<_> = found.iter().map(|it| it.heads.clone()).collect();
        let tiles = if found.is_empty() { Vec::new() } else { tiles(self.program, true, &heads) };
        let placed = both(|side| {
            let mut ranges: Vec<_> = tiles.iter().map(|(starts, length)| starts[side]..starts[side] + length).collect();
            ranges.sort_by_key(|range| range.start);
            ranges
        });
        let mut postponed = Vec::new();
        for Glued { claim, atoms, heads } in found {
            let is_placed = |side: Side| {
                let (this, mut at) = (&self.program.graphs[side], heads[side].end);
                while let Some(start) = this.first_filled(at..this.atom(atoms[side]).end) {
                    let Some(tile) = range_at(&placed[side], start) else { return false };
                    at = tile.end;
                }
                true
            };
            if !self.are_free(atoms) || !Side::both().all(is_placed) {
                continue;
            }
            match heads[0].end - heads[0].start {
                0 if self.program.references(claim.references)[0].usage == Usage::Access => {}
                // The address may be the end of a table that has no place yet.
                0 => postponed.push(atoms),
                length => {
                    let measured =
                        Measured { ranges: heads, likeness: Likeness::Same(length), split: Some(Split::Both) };
                    self.add(atoms, measured, Some(claim));
                }
            }
        }
        let is_postponed = |&claim: &Claim| self.claimed(claim).is_some_and(|it| postponed.binary_search(&it).is_ok());
        let (later, now) = self.unlike.iter().copied().partition::<Vec<_>, _>(is_postponed);
        self.unlike = now;
        self.settle_claims(Stage::Parted);
        self.unlike.extend(later);
    }
}

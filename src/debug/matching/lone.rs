//! DIEs that only one side has.

use super::differences::{Comparison, Difference};
use crate::debug::canonical::attributes::Life;
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Line, Origin};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::both;

/// The tops of the subtrees that have no partner, and which of them came with something else.
struct Tops {
    indices: Vec<u32>,
    /// For each, the positions of the others that it refers to.
    needs: Vec<Vec<usize>>,
    explained: Vec<bool>,
}

impl Tops {
    fn new(unit: &Described, indices: Vec<u32>) -> Self {
        let mut tops = Tops { explained: vec![false; indices.len()], needs: Vec::new(), indices };
        let needs = |(at, &top): (usize, &u32)| {
            let all = (top..unit.tree.die(top).end).flat_map(|index| tops.behind(unit, index));
            all.filter(|&other| other != at).collect()
        };
        tops.needs = tops.indices.iter().enumerate().map(needs).collect();
        tops
    }

    /// The positions of those that a DIE refers to.
    fn behind(&self, unit: &Described, index: u32) -> impl Iterator<Item = usize> {
        unit.tree.link_range(index).filter_map(|link| {
            let target = unit.targets[link];
            let at = self.indices.partition_point(|&top| top <= target).checked_sub(1)?;
            (target < unit.tree.die(self.indices[at]).end).then_some(at)
        })
    }

    fn explain(&mut self, mut work: Vec<usize>) {
        while let Some(at) = work.pop() {
            if !std::mem::replace(&mut self.explained[at], true) {
                work.extend(&self.needs[at]);
            }
        }
    }

    /// What nothing else needs comes first, and explains the rest. Cycles are left for last.
    fn leaders_first(&self) -> Vec<usize> {
        let needed: foldhash::HashSet<_> = self.needs.iter().flatten().collect();
        let mut order: Vec<_> = (0..self.indices.len()).collect();
        order.sort_by_key(|at| needed.contains(at));
        order
    }
}

impl Comparison<'_, '_, '_> {
    /// Records which DIE stands for a copy that has no partner, since another unit may refer to that copy.
    pub fn copies(&mut self) {
        for side in Side::both().filter(|_| self.settled) {
            let id = |side: Side, index: usize| self.units[side].tree.dies[index].id;
            let colors = |side: Side| self.keys[side].color.iter().enumerate();
            let originals: foldhash::HashMap<_, _> =
                colors(side.other()).rev().map(|(at, color)| (color, at)).collect();
            for (copy, color) in colors(side).filter(|&(index, _)| self.pairing.mates[side][index] == NONE) {
                let pair = |&original: &usize| both(|own| id(own, if own == side { copy } else { original }));
                self.outcome.copies.extend(originals.get(color).map(pair));
            }
        }
    }

    /// Whether a DIE with no partner belongs to something that has a finding or was compared.
    fn has_owner(&self, side: Side, index: u32) -> bool {
        let die = self.units[side].tree.die(index);
        let outer = self.pairing.mates[side][die.parent as usize];
        die.life == Life::Reported
            || outer != NONE && self.units[side.other()].tree.die(outer).life == Life::Reported
            || self.is_scaffolding(side, index)
    }

    /// Reports the DIEs that only one side has, unless they came with whatever refers to them.
    pub fn lone(&mut self, side: Side) {
        let (unit, mates) = (&self.units[side], &self.pairing.mates[side]);
        let mut tops = Tops::new(unit, self.unpaired(side).collect());
        if tops.indices.is_empty() {
            return self.account_for_shared(side, &[]);
        }
        let paired = (0..mates.len() as u32).filter(|&at| mates[at as usize] != NONE && !self.is_completed(side, at));
        let owned = (0..tops.indices.len()).filter(|&at| self.has_owner(side, tops.indices[at]));
        tops.explain(paired.flat_map(|index| tops.behind(unit, index)).chain(owned).collect());

        let others = |of: &[u64]| of.iter().copied().collect::<foldhash::HashSet<_>>();
        let colors = others(&self.keys[side.other()].color);
        let subtrees = if colors.is_empty() { Default::default() } else { others(&self.keys[side.other()].subtree) };
        let (mut shared, mut copies) = (Vec::new(), Vec::new());
        for at in tops.leaders_first() {
            let index = tops.indices[at];
            let die = *self.units[side].tree.die(index);
            let is_ordered = tags::ordered_group(die.tag).is_some() && die.parent != 0;
            let has_place = is_ordered && !self.has_owner(side, index) && !self.is_completed(side, die.parent);
            if !has_place && self.settled && colors.contains(&self.keys[side].color[index as usize]) {
                copies.push(index);
            } else if !has_place && self.units[side].tree.is_shared(index) {
                shared.push((at, is_ordered));
            } else if has_place || !tops.explained[at] {
                tops.explain(vec![at]);
                if !has_place && tags::is_type(die.tag) && subtrees.contains(&self.keys[side].subtree[index as usize]) {
                    self.doubts.push(Difference::Lone(side, index));
                } else if !self.is_left_out(side, index) {
                    self.add(side, index, Difference::Lone(side, index));
                }
            }
        }
        shared.retain(|&(at, _)| !tops.explained[at]);
        // A type that is only declared here stands for its members.
        shared.iter().filter(|(_, is_member)| !is_member).for_each(|&(at, _)| self.defer(side, tops.indices[at]));
        self.account_for_shared(side, &Vec::from_iter(shared.iter().map(|&(at, _)| tops.indices[at])));
        if !copies.is_empty() && !self.outcome.bridge.is_needed() {
            let unit = &self.units[side];
            let copy = |&index: &u32| {
                Line::on(side, format!("{}, in {}", unit.label(index), unit.tree.decoders[0].unit_name()))
            };
            let draft = Draft::debug(Class::Equivalent, Kind::Encoding, "copies of DIEs", InDebug::Copies);
            // The first unit's copies stand for those of all.
            let draft = draft.follows(Origin::Earlier(digest("copies of DIEs")));
            self.outcome.drafts.push(draft.details(copies.iter().take(8).map(copy)));
        }
    }
}

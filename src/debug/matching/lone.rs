//! DIEs that only one side has.

use super::differences::{Comparison, Difference};
use crate::debug::canonical::attributes::Life;
use crate::debug::canonical::tree::NONE;
use crate::debug::read::tags;
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind};
use crate::util::Side;
use crate::util::sequence::both;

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

    /// Reports the DIEs that only one side has, unless they came with whatever refers to them.
    pub fn lone(&mut self, side: Side) {
        let (unit, mates) = (&self.units[side], &self.pairing.mates[side]);
        let tops: Vec<u32> = self.unpaired(side).collect();
        if tops.is_empty() {
            return;
        }
        let top_of = |index: u32| {
            tops.partition_point(|&top| top <= index).checked_sub(1).filter(|&at| index < unit.tree.die(tops[at]).end)
        };
        let leads_to = |index: u32| unit.tree.link_range(index).filter_map(|at| top_of(unit.targets[at]));
        let needs =
            |at: usize| (tops[at]..unit.tree.die(tops[at]).end).flat_map(leads_to).filter(move |&other| other != at);
        let mut explained = vec![false; tops.len()];
        let explain = |mut work: Vec<usize>, explained: &mut Vec<bool>| {
            while let Some(at) = work.pop() {
                if !std::mem::replace(&mut explained[at], true) {
                    work.extend(needs(at));
                }
            }
        };
        let is_owned = |&at: &usize| {
            let (die, outer) = (unit.tree.die(tops[at]), mates[unit.tree.die(tops[at]).parent as usize]);
            die.life == Life::Reported
                || outer != NONE && self.units[side.other()].tree.die(outer).life == Life::Reported
        };
        explain(
            (0..mates.len() as u32)
                .filter(|&index| mates[index as usize] != NONE)
                .flat_map(leads_to)
                .chain((0..tops.len()).filter(is_owned))
                .collect(),
            &mut explained,
        );

        let others = |of: &[u64]| of.iter().copied().collect::<foldhash::HashSet<_>>();
        let colors = others(&self.keys[side.other()].color);
        let subtrees = if colors.is_empty() { Default::default() } else { others(&self.keys[side.other()].subtree) };
        let needed: foldhash::HashSet<usize> = (0..tops.len()).flat_map(needs).collect();
        let (mut lone, mut has_copies) = (Vec::new(), false);
        // What nothing else needs comes first, and explains the rest. Cycles are left for last.
        for at in
            (0..tops.len()).filter(|at| !needed.contains(at)).chain((0..tops.len()).filter(|at| needed.contains(at)))
        {
            let (index, die) = (tops[at], unit.tree.die(tops[at]));
            let has_place = tags::ordered_group(die.tag).is_some() && die.parent != 0 && !is_owned(&at);
            if !has_place && self.settled && colors.contains(&self.keys[side].color[index as usize]) {
                has_copies = true;
            } else if has_place || !explained[at] {
                lone.push((
                    index,
                    !has_place && subtrees.contains(&self.keys[side].subtree[index as usize]) && tags::is_type(die.tag),
                ));
                explain(vec![at], &mut explained);
            }
        }
        if has_copies {
            self.outcome.drafts.push(Draft::debug(
                Class::Equivalent,
                Kind::Encoding,
                "copies of DIEs",
                InDebug::Copies,
            ));
        }
        for (index, is_doubtful) in lone {
            if is_doubtful {
                self.doubts.push(Difference::Lone(side, index))
            } else {
                self.add(side, index, Difference::Lone(side, index))
            }
        }
    }
}

//! Gives each value of both sides a number, such that equal numbers mean equal values.
//!
//! An instruction's number follows from its operation, the numbers that it reads, and the accesses that it
//! must come after. Two blocks do the same if they have the same numbers, in whatever order. On entry to
//! a block, two registers share a number if they do on every way in. That is assumed of ways not yet
//! taken, and the blocks are numbered again until no assumption falls.

use super::Budget;
use super::frame::Frame;
use super::function::Function;
use super::graph::BlockPair;
use crate::arch::effects::Flow;
use crate::arch::effects::{Effect, FLAGS, LANES, Motion, Operand, Order, REGISTERS, VECTORS};
use crate::util::{SIDES, Side};
use foldhash::HashMap;
use std::collections::BTreeSet;

const CELLS: usize = REGISTERS * LANES;

/// The number in each lane of each register, for the first side and then the second.
pub type Values = [u32; 2 * CELLS];

pub struct Numbering<'p> {
    pub functions: &'p [Function; 2],
    pub frames: &'p [Frame; 2],
    /// For each instruction, a number for its operation and its references.
    pub operations: &'p [Vec<u32>; 2],
}

/// The numbers given out in one pair of blocks.
pub struct Numbers {
    known: HashMap<Vec<u32>, u32>,
    next: u32,
}

/// What a number stands for, which begins its key.
enum Meaning {
    Instruction,
    Merge,
    Register,
}

impl Numbers {
    pub fn new() -> Self {
        Numbers { known: HashMap::default(), next: 2 * CELLS as u32 }
    }

    /// The number of a key. The `results` after it are kept free.
    fn of(&mut self, key: &[u32], results: usize) -> u32 {
        if let Some(&known) = self.known.get(key) {
            return known;
        }
        self.known.insert(key.to_vec(), self.next);
        self.next += 1 + results as u32;
        self.next - 1 - results as u32
    }

    /// One number for as much of a register as a variable in it takes.
    pub fn of_register(&mut self, cells: &[u32], register: u8) -> u32 {
        let lanes = &cells[usize::from(register) * LANES..][..LANES];
        match (VECTORS..FLAGS).contains(&register) {
            true => lanes[0],
            false => self.of(&[Meaning::Register as u32, lanes[0], lanes[1], lanes[2]], 0),
        }
    }
}

pub fn cells(values: &mut Values, side: Side) -> &mut [u32] {
    &mut values[side as usize * CELLS..][..CELLS]
}

/// Numbers two cells alike only where both sets of values do.
fn meet(one: &Values, other: &Values) -> Values {
    let mut first = HashMap::with_capacity_and_hasher(2 * CELLS, Default::default());
    std::array::from_fn(|cell| *first.entry((one[cell], other[cell])).or_insert(cell as u32))
}

impl Numbering<'_> {
    /// The values on entry to each pair of blocks, if all pairs do the same. `stands_for` gives the second
    /// side's register for each of the first on entry.
    pub fn solve(&self, pairs: &[BlockPair], stands_for: &[u8], budget: &mut Budget) -> Option<Vec<Values>> {
        let mut initial: Values = std::array::from_fn(|cell| (cell % CELLS) as u32);
        for (register, &other) in stands_for.iter().enumerate() {
            for lane in 0..LANES {
                initial[CELLS + usize::from(other) * LANES + lane] = (register * LANES + lane) as u32;
            }
        }
        let mut entries = vec![None; pairs.len()];
        entries[0] = Some(initial);
        let mut work = BTreeSet::from([0]);
        while let Some(at) = work.pop_first() {
            let (pair, mut values, mut numbers) = (&pairs[at], entries[at]?, Numbers::new());
            budget.spend(2 * pair.nodes[0].len() + 8 * pair.successors.len())?;
            let [a, b] = SIDES.map(|side| {
                let mut own = self.run(side, &pair.nodes[side], cells(&mut values, side), &mut numbers, |_, _| {});
                own.sort_unstable();
                own
            });
            // Later rounds only tell more values apart, so they cannot mend this.
            if a != b {
                return None;
            }
            for &next in &pair.successors {
                let met = meet(entries[next].as_ref().unwrap_or(&values), &values);
                if entries[next] != Some(met) {
                    entries[next] = Some(met);
                    work.insert(next);
                }
            }
        }
        entries.into_iter().collect()
    }

    /// The numbers of one side's block. `before` sees the values ahead of each instruction.
    pub fn run(
        &self,
        side: Side,
        nodes: &[usize],
        cells: &mut [u32],
        numbers: &mut Numbers,
        mut before: impl FnMut(&[u32], &mut Numbers),
    ) -> Vec<u32> {
        // The last instruction that keeps its order, and since then the last to touch each byte of the frame.
        let (mut last_fixed, mut last_in_frame) = (0, HashMap::default());
        let (mut key, mut last_call) = (Vec::new(), 0);
        let number = |(position, &at): (usize, &usize)| {
            before(cells, numbers);
            let effect = &self.functions[side].nodes[at].effect;
            key.clear();
            key.extend([Meaning::Instruction as u32, self.operations[side][at]]);
            read(effect, cells, &mut key);
            let (frame, fact) = (&self.frames[side], &self.frames[side].facts[at]);
            let slot = fact.slot.clone().filter(|slot| slot.end <= 0 && (fact.is_private || !frame.escapes));
            // A callee may set the rounding mode, or test the flags of exceptions.
            let is_vector = |own: &Operand| (VECTORS..FLAGS).contains(&own.register);
            let may_round = effect.motion != Motion::Copy
                && !effect.reads.is_empty()
                && (effect.reads.iter().any(is_vector) || effect.writes.iter().any(is_vector));
            key.extend(may_round.then_some(last_call));
            let slot = slot.filter(|_| effect.order == Order::Memory);
            key.extend((effect.order != Order::Free).then_some(last_fixed));
            key.extend((effect.order == Order::Pinned).then_some(position as u32));
            key.extend(slot.clone().into_iter().flatten().map(|byte| last_in_frame.get(&byte).copied().unwrap_or(0)));
            let results = if effect.order == Order::Barrier { CELLS } else { LANES * effect.written().count() };
            let number = numbers.of(&key, results);
            match slot {
                Some(slot) => last_in_frame.extend(slot.map(|byte| (byte, number))),
                None if effect.order == Order::Free => {}
                None => (last_fixed, last_in_frame) = (number, HashMap::default()),
            }
            if effect.flow == Flow::Call {
                last_call = number;
            }
            write(effect, number, cells, numbers);
            number
        };
        nodes.iter().enumerate().map(number).collect()
    }
}

fn read(effect: &Effect, cells: &[u32], key: &mut Vec<u32>) {
    if effect.order == Order::Barrier {
        return key.extend_from_slice(cells);
    }
    let values = |operand: Operand| operand.cells().map(|cell| cells[cell]);
    let mut reads = effect.reads.clone();
    if let Some(at) = effect.commutes
        && values(reads[at]).gt(values(reads[at + 1]))
    {
        reads.swap(at, at + 1);
    }
    key.extend(reads.into_iter().flat_map(values));
}

fn write(effect: &Effect, number: u32, cells: &mut [u32], numbers: &mut Numbers) {
    if effect.order == Order::Barrier {
        return cells.iter_mut().zip(number + 1..).for_each(|(cell, result)| *cell = result);
    }
    if let (Motion::Copy, [from], [to]) = (effect.motion, &effect.reads[..], &effect.writes[..]) {
        return from.cells().zip(to.cells()).for_each(|(from, to)| cells[to] = cells[from]);
    }
    for (index, operand) in effect.written().enumerate() {
        for cell in operand.cells() {
            let result = number + 1 + (index * LANES + cell % LANES) as u32;
            let is_merged = index >= effect.writes.len();
            cells[cell] = if is_merged { numbers.of(&[Meaning::Merge as u32, result, cells[cell]], 0) } else { result };
        }
    }
}

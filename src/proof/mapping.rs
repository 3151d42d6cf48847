//! What a proof found: which instruction stands for which, and which registers hold equal values at each.

use super::function::Function;
use super::graph::{BlockGraph, BlockPair};
use super::numbering::{self, Numbering, Numbers, Values};
use crate::arch::Arch;
use crate::arch::effects::{self, FLAGS, Flow};
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::{SIDES, Side};
use std::ops::Range;

/// An instruction that is neither a jump within the function nor padding.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    pub address: u64,
    pub end: u64,
    /// The index of the step that it stands for on the other side.
    pub partner: usize,
    pub window: usize,
    pub ends_block: bool,
    pub is_call: bool,
    /// Its index among all instructions.
    pub(super) node: usize,
}

#[derive(Debug, Default)]
pub struct Course {
    /// Block by block, in the order in which they run. Both sides have the blocks in one order.
    pub steps: Vec<Step>,
    /// The addresses of the jumps and padding that run, each with the step that it leads to.
    pub detours: Vec<(u64, usize)>,
    /// Those of the detours that are jumps, sorted by the step.
    pub jumps: Vec<(u64, usize)>,
    /// The address of every instruction.
    boundaries: Vec<u64>,
    by_address: Vec<usize>,
    /// Each register with each time at which its value changes, and the new number. Sorted. Time `2n` is before step `n`,
    /// and `2n + 1` after it.
    values: Box<[(u8, u32, u32)]>,
}

#[derive(Debug)]
pub struct Mapping {
    pub ranges: [Range<u64>; 2],
    pub courses: [Course; 2],
    /// The shortest runs of steps that hold the same instructions on both sides. Between two of them,
    /// both sides have done the same. An instruction that did not move is a window by itself.
    pub windows: Vec<Range<usize>>,
    arch: Arch,
    /// The second side's register whose initial value is treated as that of each of the first.
    stands_for: Vec<u8>,
}

impl Mapping {
    pub(super) fn new(
        arch: Arch,
        numbering: &Numbering,
        graphs: &[BlockGraph; 2],
        blocks: impl Iterator<Item = (BlockPair, Values)>,
        stands_for: Vec<u8>,
    ) -> Self {
        let functions = numbering.functions;
        let (courses, mut histories) = (Default::default(), both(|_| vec![Vec::<(u32, u32)>::new(); FLAGS.into()]));
        let ranges = both(|side| functions[side].range.clone());
        let mut mapping = Mapping { ranges, courses, windows: Vec::new(), arch, stands_for };
        for (pair, mut values) in blocks {
            let (first, mut numbers) = (mapping.courses[0].steps.len(), Numbers::new());
            let own = SIDES.map(|side| {
                let (history, mut time) = (&mut histories[side], 2 * first as u32);
                let cells = numbering::cells(&mut values, side);
                let mut record = |cells: &[u32], numbers: &mut Numbers| {
                    for (register, changes) in (0..).zip(history.iter_mut()) {
                        let value = numbers.of_register(cells, register);
                        if changes.last().is_none_or(|last| last.1 != value) {
                            changes.push((time, value));
                        }
                    }
                    time += 1 + time % 2;
                };
                let own = numbering.run(side, &pair.nodes[side], cells, &mut numbers, &mut record);
                record(cells, &mut numbers);
                own
            });
            mapping.add_block(functions, &pair, &own);
        }
        for (side, course) in Side::both().zip(mapping.courses.iter_mut()) {
            let changes = (0..).zip(&histories[side]);
            course.values = changes
                .flat_map(|(register, all)| all.iter().map(move |&(time, value)| (register, time, value)))
                .collect();
            course.by_address = (0..course.steps.len()).collect();
            course.by_address.sort_unstable_by_key(|&step| course.steps[step].address);
            let address = |node: usize| functions[side].nodes[node].effect.address;
            let skipped = graphs[side].leads_to.iter().enumerate().filter(|(node, next)| node != *next);
            let detours = skipped.filter_map(|(node, &next)| Some((address(node), course.step_at(address(next))?)));
            course.detours = detours.collect();
            let is_jump = |detour: &&(u64, usize)| {
                functions[side].index_at(detour.0).is_some_and(|node| !functions[side].nodes[node].is_padding)
            };
            course.jumps = course.detours.iter().filter(is_jump).copied().collect();
            course.jumps.sort_by_key(|jump| jump.1);
            course.boundaries = functions[side].nodes.iter().map(|node| node.effect.address).collect();
        }
        mapping
    }

    /// Of two functions with the same instructions in one order, at these addresses.
    pub fn in_order(arch: Arch, ranges: [Range<u64>; 2], instructions: [Vec<Range<u64>>; 2]) -> Self {
        let step = |(at, own): (usize, &Range<u64>)| Step {
            address: own.start,
            end: own.end,
            partner: at,
            window: at,
            ends_block: true,
            is_call: false,
            node: at,
        };
        let course = |own: &Vec<Range<u64>>| {
            let gaps = own
                .windows(2)
                .zip(1..)
                .flat_map(|(pair, next)| (pair[0].end..pair[1].start).step_by(2).map(move |it| (it, next)));
            let detours: Vec<_> = gaps.collect();
            let mut boundaries: Vec<_> = own.iter().map(|it| it.start).chain(detours.iter().map(|it| it.0)).collect();
            boundaries.sort_unstable();
            Course {
                steps: own.iter().enumerate().map(step).collect(),
                by_address: (0..own.len()).collect(),
                detours,
                boundaries,
                ..Course::default()
            }
        };
        let windows = (0..instructions[0].len()).map(|at| at..at + 1).collect();
        Mapping { ranges, courses: instructions.each_ref().map(course), windows, arch, stands_for: Vec::new() }
    }

    /// Whether it was made by `in_order`, so that each register holds the same on both sides.
    pub fn keeps_registers(&self) -> bool {
        self.stands_for.is_empty()
    }

    /// How many steps begin before an address, and how many end by it.
    pub fn steps_before(&self, side: Side, address: u64) -> (usize, usize) {
        let (course, begun) = (&self.courses[side], self.courses[side].rank(address));
        let is_within = begun > 0 && course.steps[course.by_address[begun - 1]].end > address;
        (begun, begun - usize::from(is_within))
    }

    fn add_block(&mut self, functions: &[Function; 2], pair: &BlockPair, numbers: &[Vec<u32>; 2]) {
        let (first, length) = (self.courses[0].steps.len(), pair.nodes[0].len());
        let effect = |side: Side, at: usize| &functions[side].nodes[pair.nodes[side][at]].effect;
        // Of instructions that compute one value, those with the same registers belong together.
        let mut rest = both(|_| (0..length).collect::<Vec<_>>());
        let mut paired = pair_by(&mut rest, Ties::InOrder, |side, at| {
            Some((numbers[side][at], effect(side, at).writes.first().map(|own| own.register)))
        });
        paired.extend(pair_by(&mut rest, Ties::InOrder, |side, at| Some(numbers[side][at])));
        let mut partners = both(|_| vec![0; length]);
        for [a, b] in paired {
            (partners[0][a], partners[1][b]) = (b, a);
        }
        let (mut opened, mut reach) = (0, 0);
        for (at, &partner) in partners[0].iter().enumerate() {
            for (side, course) in Side::both().zip(self.courses.iter_mut()) {
                let own = effect(side, at);
                course.steps.push(Step {
                    address: own.address,
                    end: own.address + u64::from(own.length),
                    partner: first + partners[side][at],
                    window: self.windows.len(),
                    ends_block: at + 1 == length,
                    is_call: own.flow == Flow::Call,
                    node: pair.nodes[side][at],
                });
            }
            reach = reach.max(partner);
            if reach == at {
                self.windows.push(first + opened..first + at + 1);
                opened = at + 1;
            }
        }
    }

    /// A number for what a register holds before a step. Within a block, equal numbers on either side
    /// mean equal values. A register that only barriers touch has none.
    pub fn value(&self, side: Side, step: usize, register: gimli::Register) -> Option<u32> {
        self.value_at(side, 2 * step, register)
    }

    pub fn value_after(&self, side: Side, step: usize, register: gimli::Register) -> Option<u32> {
        self.value_at(side, 2 * step + 1, register)
    }

    /// Whether both sides have equally many jumps to a step.
    pub fn has_same_jumps(&self, side: Side, step: usize) -> bool {
        let [a, b] = [(side, step), (side.other(), self.courses[side].steps[step].partner)].map(|(side, step)| {
            let jumps = &self.courses[side].jumps;
            jumps.partition_point(|jump| jump.1 <= step) - jumps.partition_point(|jump| jump.1 < step)
        });
        a == b
    }

    fn value_at(&self, side: Side, time: usize, register: gimli::Register) -> Option<u32> {
        if self.keeps_registers() {
            return Some(register.0.into());
        }
        let (values, register) = (&self.courses[side].values, effects::from_dwarf(self.arch, register)?);
        let earlier = &values[..values.partition_point(|change| (change.0, change.1 as usize) <= (register, time))];
        earlier.last().filter(|change| change.0 == register).map(|change| change.2)
    }

    /// The first side's name for a register's value on entry.
    pub fn initial(&self, side: Side, register: gimli::Register) -> gimli::Register {
        let own = effects::from_dwarf(self.arch, register).filter(|_| side == Side::B);
        let first = own.and_then(|own| self.stands_for.iter().position(|&other| other == own));
        first.map_or(register, |first| effects::to_dwarf(self.arch, first as u8))
    }

    /// The index on the first side of a step or its partner.
    pub fn canonical(&self, side: Side, step: usize) -> usize {
        if side == Side::A { step } else { self.courses[1].steps[step].partner }
    }

    /// The first side's addresses for a step, with the jumps and padding that follow it there.
    pub fn extent(&self, side: Side, step: usize) -> Range<u64> {
        let (course, whole) = (&self.courses[0], &self.ranges[0]);
        let address = course.steps[self.canonical(side, step)].address;
        let rank = course.rank(address);
        let end = course.by_address.get(rank + 1).map_or(whole.end, |&next| course.steps[next].address);
        if rank == 0 { whole.start..end } else { address..end }
    }
}

impl Course {
    fn rank(&self, address: u64) -> usize {
        self.by_address.partition_point(|&step| self.steps[step].address < address)
    }

    /// The steps that begin in a range, by address.
    pub fn steps_in(&self, range: Range<u64>) -> &[usize] {
        self.by_address.get(self.rank(range.start)..self.rank(range.end)).unwrap_or(&[])
    }

    /// The step that runs first when control gets to an address.
    pub fn step_at(&self, address: u64) -> Option<usize> {
        let detour = || self.detours.binary_search_by_key(&address, |detour| detour.0).ok();
        let own = self.steps_in(address..address.saturating_add(1)).first().copied();
        own.or_else(|| Some(self.detours[detour()?].1))
    }

    pub fn is_boundary(&self, address: u64) -> bool {
        self.boundaries.binary_search(&address).is_ok()
    }

    pub fn step_ending_at(&self, address: u64) -> Option<usize> {
        self.by_address[..self.rank(address)].last().copied().filter(|&step| self.steps[step].end == address)
    }
}

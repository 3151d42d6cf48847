//! Addresses that several instructions put together: `auipc` and `addi`, `movw` and `movt`, or a
//! literal and an addition of the program counter.
//!
//! The parts may be many branches apart. In a correct program every path to the last part brings the
//! same first part, so one visit along any path finds it.

use super::sweep::{Effect, Flow, Step};
use super::{Arch, Code, Reference, Usage, arm, code_address, kind};
use crate::arch::{Linkage, Role};
use std::collections::{BTreeMap, BTreeSet};

/// For each register, the indices of the first and the latest step that built its value.
type State = [Option<[u32; 2]>; 32];

#[derive(Clone, Copy)]
struct Use {
    step: usize,
    target: u64,
    usage: Usage,
}

struct Joiner<'a> {
    code: &'a Code<'a>,
    steps: &'a [Step],
    /// It starts with the code's relocations.
    references: &'a mut Vec<Reference>,
    relocations: usize,
    /// By the step that began the address.
    uses: BTreeMap<usize, Vec<Use>>,
    /// The addresses of fields to which the program counter is added.
    relative: BTreeSet<u64>,
}

pub fn join(code: &Code, steps: &[Step], references: &mut Vec<Reference>, relocations: usize) {
    if matches!(code.space.arch, Arch::Arm | Arch::RiscV) {
        let mut joiner =
            Joiner { code, steps, references, relocations, uses: BTreeMap::new(), relative: BTreeSet::new() };
        joiner.walk();
        joiner.settle();
        joiner.literals();
    }
}

impl Joiner<'_> {
    fn walk(&mut self) {
        let steps = self.steps;
        let successor = |step: &Step| {
            let label = step.label().filter(|_| step.flow != Flow::Call)?;
            steps.binary_search_by_key(&label, |step| step.address).ok()
        };
        let joins: BTreeSet<usize> = steps.iter().filter_map(successor).collect();
        let mut visited = vec![false; steps.len()];
        let (mut on_entry, mut at_switches) = (BTreeMap::<usize, State>::new(), BTreeMap::<usize, State>::new());
        let mut twins = Vec::new();
        for start in 0..steps.len() {
            if visited[start] {
                continue;
            }
            // No branch shows the way to a switch's arms.
            let nearest = at_switches.range(..start).next_back().map(|(_, state)| *state);
            let mut paths = vec![(start, nearest.unwrap_or_default())];
            while let Some((first, mut state)) = paths.pop() {
                for (at, step) in steps.iter().enumerate().skip(first) {
                    if std::mem::replace(&mut visited[at], true) {
                        let earlier = on_entry.get(&at).into_iter().flatten();
                        twins.extend(earlier.zip(state).filter_map(|(a, b)| Some([(*a)?[0], b?[0]])));
                        break;
                    }
                    if joins.contains(&at) {
                        on_entry.insert(at, state);
                    }
                    self.step(at, &mut state);
                    paths.extend(successor(step).map(|target| (target, state)));
                    if step.flow == Flow::Leave && state.iter().any(Option::is_some) {
                        at_switches.insert(at, state);
                    }
                    if matches!(step.flow, Flow::Jump | Flow::Leave) {
                        break;
                    }
                }
            }
        }
        // Two paths may each begin the address that one instruction finishes.
        for [seen, twin] in twins.into_iter().map(|pair| pair.map(|at| at as usize)) {
            if let Some(uses) = self.uses.get(&seen).filter(|_| steps[seen].effect == steps[twin].effect).cloned() {
                self.uses.entry(twin).or_insert(uses);
            }
        }
    }

    fn step(&mut self, at: usize, state: &mut State) {
        let step = &self.steps[at];
        let held = |register: u8| state[usize::from(register & 31)];
        let begun = |register: u8| {
            let first = held(register)?[0] as usize;
            let Effect::Begin { value, .. } = self.steps[first].effect else { return None };
            Some((first, value))
        };
        let mut result = None;
        match step.effect {
            Effect::Begin { register, .. } | Effect::Load { register } => result = Some((register, [at as u32; 2])),
            Effect::Finish { base, offset, usage } => {
                if let Some((first, value)) = begun(base) {
                    let target = self.wrap(value.wrapping_add_signed(offset));
                    self.uses.entry(first).or_default().push(Use { step: at, target, usage });
                }
            }
            Effect::Extend { register, upper } => match begun(register) {
                Some((first, value)) => {
                    let target = value | upper;
                    self.uses.entry(first).or_default().push(Use { step: at, target, usage: Usage::Address });
                    result = Some((register, [first as u32, at as u32]));
                }
                None if self.may_be_address(upper) || self.may_be_address(upper | 0xffff) => self.give_up(step),
                None => {}
            },
            Effect::AddPc { register, pc } => {
                if held(register).and_then(|parts| self.add_pc(parts.map(|at| at as usize), pc)).is_none() {
                    self.give_up(step);
                }
            }
            Effect::Copy { to, from } => result = held(from[0]).or(held(from[1])).map(|parts| (to, parts)),
            // Half an address in a stack slot is out of sight.
            Effect::Store { register } => {
                if begun(register).is_some_and(|(first, value)| {
                    !self.steps[first].is_relocated
                        && [value, value.wrapping_add(0x7ff)].into_iter().any(|near| self.may_be_address(near))
                }) {
                    self.give_up(step);
                }
            }
            Effect::None | Effect::ReadsPc => {}
        }
        for (register, value) in state.iter_mut().enumerate() {
            *value = value.filter(|_| step.writes >> register & 1 == 0);
        }
        if let Some((register, parts)) = result {
            state[usize::from(register & 31)] = Some(parts);
        }
    }

    fn give_up(&mut self, step: &Step) {
        self.references.push(Reference::unfollowed(step.address, false));
    }

    fn wrap(&self, address: u64) -> u64 {
        if self.code.space.pointer_size == 4 { address & 0xffff_ffff } else { address }
    }

    fn may_be_address(&self, value: u64) -> bool {
        let space = self.code.space;
        let is_program = |address| space.memory.extent_at(address).is_some_and(|section| section.role != Role::Opaque);
        space.linkage == Linkage::Fixed && value != 0 && (is_program(value) || is_program(value - 1))
    }

    /// A reference that keeps the Thumb bit of its pointer in the addend.
    fn pointer(&self, field: Reference) -> Reference {
        let target = code_address(self.code.space, field.target);
        Reference { target, addend: (field.target - target) as i32, ..field }
    }

    /// Corrects the relocation at a field for where the program counter is added.
    fn measure_from(&mut self, field: u64, pc: u64) -> bool {
        let relocations = &mut self.references[..self.relocations];
        let first = relocations.partition_point(|relocation| relocation.at < field);
        let mut own = relocations[first..].iter_mut().take_while(|relocation| relocation.at == field);
        let Some(relocation) = own.find(|relocation| relocation.kind < kind::POINTER) else { return false };
        if arm::is_measured_from_pc(relocation.kind) {
            relocation.addend = relocation.addend.wrapping_add(pc.wrapping_sub(field) as i32);
        }
        true
    }

    fn add_pc(&mut self, [first, last]: [usize; 2], pc: u64) -> Option<()> {
        let space = self.code.space;
        let literal = self.steps[first].operand.map(|operand| operand.target);
        let field = literal.unwrap_or(self.steps[first].address);
        if !self.code.range().contains(&field) || !self.relative.insert(field) {
            return None;
        }
        if self.measure_from(field, pc) {
            if first != last && self.relative.insert(self.steps[last].address) {
                self.measure_from(self.steps[last].address, pc);
            }
            return Some(());
        }
        let lands = |offset: u64| {
            let target = offset.wrapping_add(pc) & 0xffff_ffff;
            let section = space.memory.extent_at(target)?;
            (space.is_linked() || Some(section) == space.memory.extent_at(field)).then_some(target)
        };
        if literal.is_some() {
            let target = lands(space.word(field, 4)?)?;
            self.references.push(self.pointer(Reference::field(field, 4, target, kind::OPERAND, Usage::Address)));
        } else {
            let used = self.uses.get_mut(&first)?.iter_mut().find(|used| used.step == last)?;
            used.target = lands(used.target)?;
        }
        Some(())
    }

    /// Gives each part of an address a reference to the whole.
    fn settle(&mut self) {
        let mut told = BTreeSet::new();
        for (at, step) in self.steps.iter().enumerate().filter(|(_, step)| !step.is_relocated) {
            let Effect::Begin { is_relative, .. } = step.effect else { continue };
            let is_relative = is_relative || self.relative.contains(&step.address);
            let uses = self.uses.remove(&at).unwrap_or_default();
            let is_lost = uses.is_empty()
                || !self.code.space.is_linked()
                    && uses.iter().any(|used| {
                        self.code.space.memory.extent_at(used.target) != self.code.space.memory.extent_at(step.address)
                    });
            if is_relative && is_lost {
                self.give_up(step);
                continue;
            }
            if !is_relative && !uses.iter().any(|used| self.may_be_address(used.target)) {
                continue;
            }
            // With several uses, an equal lower part says nothing unless the upper one is equal too.
            let may_be_number = !is_relative && uses.len() == 1 && uses[0].usage == Usage::Address;
            for (part, used) in uses.iter().map(|used| (used.step, used)).chain([(at, &uses[0])]) {
                let (part, space) = (&self.steps[part], self.code.space);
                // Every use of `gp` is followed, so where it points is no difference.
                let sets_gp = Some(used.target) == space.marks.global_pointer && self.steps[used.step].writes == 1 << 3;
                let usage = if may_be_number { Usage::Maybe } else { used.usage };
                if told.insert(part.address) {
                    let field = part.field(part.immediate, if sets_gp { 0 } else { used.target }, usage);
                    self.references.push(self.pointer(field));
                }
            }
        }
        for at in 0..self.relocations {
            let relocation = self.references[at];
            let is_adrift = self.code.space.arch == Arch::Arm
                && relocation.in_section
                && arm::is_measured_from_pc(relocation.kind)
                && !self.relative.contains(&relocation.at);
            self.references.extend(is_adrift.then(|| Reference::unfollowed(relocation.at, true)));
        }
    }

    /// The words among the instructions that may be pointers.
    fn literals(&mut self) {
        let (code, space) = (self.code, self.code.space);
        if space.linkage != Linkage::Fixed {
            return;
        }
        for at in (code.address.next_multiple_of(4)..code.range().end.saturating_sub(3)).step_by(4) {
            let is_plain = code.data_at(at).is_some() && !self.relative.contains(&at);
            if let Some(value) = is_plain.then(|| space.word(at, 4)).flatten()
                && self.may_be_address(value)
                && space.memory.relocations_in(at..at + 4).iter().all(|relocation| relocation.width == 0)
            {
                self.references.push(self.pointer(Reference::field(at, 4, value, kind::POINTER, Usage::Maybe)));
            }
        }
    }
}

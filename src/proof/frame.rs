//! Follows the stack pointer, saved registers and jump tables through one function.

use super::Budget;
use super::function::{Function, Node};
use crate::arch::effects::{Convention, FLAGS, Flow, Motion, Order, VECTORS};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Known {
    Nothing,
    /// What this register held on entry.
    Initial(u8),
    /// The stack pointer on entry, plus an offset.
    Frame(i64),
    /// The address of a jump table, an offset loaded from it, and the arm that this leads to.
    Table(usize),
    Offset(usize),
    Arm(usize),
}

#[derive(Clone, PartialEq, Eq)]
struct State {
    registers: [Known; FLAGS as usize],
    /// Only saved registers and tables' addresses, which no pointer of the program reaches.
    slots: BTreeMap<i64, Known>,
    /// The registers that hold their initial value on some path.
    untouched: u64,
}

/// What holds at an instruction on every path.
#[derive(Debug, Clone, Default)]
pub struct Fact {
    pub is_reached: bool,
    /// The bytes of the frame that it accesses.
    pub slot: Option<Range<i64>>,
    /// The table whose arms this jump takes.
    pub table: Option<usize>,
    /// The stack pointer is as on entry.
    pub is_level: bool,
    /// It does nothing but save or restore registers.
    pub keeps_registers: bool,
    /// Those are registers that a callee must keep, so their slots are no variables.
    pub is_private: bool,
}

pub struct Frame {
    pub facts: Vec<Fact>,
    /// The callee-saved register in each slot that holds one.
    pub saves: BTreeMap<i64, u8>,
    /// The registers that some exit finds changed.
    pub clobbered: u64,
    /// The registers whose initial value matters beyond being saved and restored.
    pub observed: u64,
    /// Other code may know an address within the frame, and so reach its variables.
    pub escapes: bool,
}

impl State {
    fn meet(&mut self, other: &State) -> bool {
        let before = (self.registers, self.slots.len(), self.untouched);
        for (own, other) in self.registers.iter_mut().zip(other.registers) {
            *own = if *own == other { other } else { Known::Nothing };
        }
        self.slots.retain(|offset, known| other.slots.get(offset) == Some(known));
        self.untouched |= other.untouched;
        before != (self.registers, self.slots.len(), self.untouched)
    }
}

impl Frame {
    /// The registers that a callee must keep, and that it changes without saving them, as global register variables.
    pub fn unsaved(&self, convention: &Convention) -> u64 {
        self.saves.values().fold(self.clobbered & convention.saved, |set, register| set & !(1 << register))
    }

    pub fn follow(function: &Function, budget: &mut Budget) -> Option<Self> {
        let (nodes, labels) = (&function.nodes, function.labels());
        let mut frame = Frame {
            facts: vec![Fact::default(); nodes.len()],
            saves: BTreeMap::new(),
            clobbered: 0,
            observed: 0,
            escapes: false,
        };
        let mut registers = std::array::from_fn(|register| Known::Initial(register as u8));
        registers[usize::from(function.convention.stack_pointer)] = Known::Frame(0);
        let mut states = BTreeMap::from([(0, State { registers, slots: BTreeMap::new(), untouched: u64::MAX })]);
        let mut work = BTreeSet::from([0]);
        while let Some(mut at) = work.pop_first() {
            let mut state = states[&at].clone();
            loop {
                // Control that runs off the end goes where the layout says.
                let node = nodes.get(at)?;
                frame.step(function, at, &mut state)?;
                let arms = frame.facts[at].table.map_or(&[][..], |table| &function.tables[table].arms);
                let joins = !node.stops && labels.get(at + 1) == Some(&true);
                budget.spend(1 + (1 + arms.len()) * (1 + state.slots.len() / 8))?;
                for &next in [node.target, node.pad, joins.then_some(at + 1)].iter().chain(arms).flatten() {
                    let is_new = !states.contains_key(&next);
                    if states.entry(next).or_insert_with(|| state.clone()).meet(&state) || is_new {
                        work.insert(next);
                    }
                }
                if node.stops || joins {
                    break;
                }
                at += 1;
            }
        }
        for fact in frame.facts.iter().filter(|fact| !fact.keeps_registers) {
            let touched = fact.slot.iter().flat_map(|slot| frame.saves.range(slot.start - 7..slot.end));
            frame.observed |= touched.fold(0, |set, (_, register)| set | 1 << register);
        }
        Some(frame)
    }

    fn step(&mut self, function: &Function, at: usize, state: &mut State) -> Option<()> {
        let (node, convention) = (&function.nodes[at], function.convention);
        let (effect, before) = (&node.effect, state.registers);
        let value = |register: u8| before.get(usize::from(register)).copied().unwrap_or(Known::Nothing);
        let is_plain = effect.references.is_empty();
        let slot = effect.access.filter(|access| access.scale == 0 && is_plain).and_then(|access| {
            let Known::Frame(base) = value(access.base?) else { return None };
            let start = i64::from(i32::try_from(base.checked_add(access.offset)?).ok()?);
            Some(start..start + i64::from(access.size.max(1)))
        });
        let entry = |stride| table_entry(function, node, stride, value);
        let table = match (effect.flow, effect.through.map(value)) {
            (Flow::Leave, _) if node.switch.is_some() => node.switch,
            (_, Some(Known::Arm(table))) => Some(table),
            (Flow::Leave, None) => entry(8),
            _ => None,
        };
        if let Some((table, access)) = node.switch.zip(effect.access) {
            (access.base.map(value) == Some(Known::Table(table))).then_some(())?;
        }
        let is_level = value(convention.stack_pointer) == Known::Frame(0);
        // With the frame still there, a return is a jump to wherever the stack says.
        if effect.flow == Flow::Return && !is_level && matches!(value(convention.stack_pointer), Known::Frame(_)) {
            return None;
        }
        if node.is_exit && table.is_none() {
            let is_changed = |&register: &u8| value(register) != Known::Initial(register);
            self.clobbered |= (0..FLAGS).filter(is_changed).fold(0, |set, register| set | 1 << register);
        }

        let words = |registers: [Option<u8>; 2]| {
            let offsets = slot.iter().flat_map(|slot| [slot.start, slot.start + 8]);
            offsets.zip(registers).filter_map(|(offset, register)| Some((offset, register?)))
        };
        // An argument or a zero may go to a variable, which others can see.
        let are_saved = |registers: [Option<u8>; 2]| {
            let kept = words(registers).filter(|it| (convention.saved | convention.link) >> it.1 & 1 == 1);
            slot.as_ref().is_some_and(|slot| 8 * kept.count() as i64 == slot.end - slot.start)
        };
        let (mut saving, mut is_private) = (0, false);
        let mut keeps_registers = false;
        match effect.motion {
            Motion::Store(registers) => {
                state.slots.retain(|&offset, _| {
                    slot.as_ref().is_none_or(|slot| offset + 8 <= slot.start || slot.end <= offset)
                });
                keeps_registers = words(registers).all(|(_, register)| value(register) == Known::Initial(register));
                is_private = keeps_registers && are_saved(registers);
                for (offset, register) in words(registers) {
                    if matches!(value(register), Known::Table(_)) || value(register) == Known::Initial(register) {
                        state.slots.insert(offset, value(register));
                    }
                    if keeps_registers && convention.saved >> register & 1 == 1 {
                        saving |= 1 << register;
                        let other = self.saves.insert(offset, register).filter(|&other| other != register);
                        self.observed |= other.map_or(0, |other| 1 << other | 1 << register);
                    }
                }
            }
            Motion::Load(registers) => {
                keeps_registers = slot.is_some()
                    && words(registers)
                        .all(|(offset, register)| state.slots.get(&offset) == Some(&Known::Initial(register)));
                is_private = keeps_registers && are_saved(registers);
            }
            _ => state
                .slots
                .retain(|&offset, _| slot.as_ref().is_none_or(|slot| offset + 8 <= slot.start || slot.end <= offset)),
        }
        let read = effect.reads.iter().filter(|own| own.register < FLAGS).fold(0, |set, own| set | 1 << own.register);
        self.observed |= read & state.untouched & !saving;

        for own in effect.written().filter(|own| own.register < FLAGS) {
            // Only the first lane of a vector register is ever saved.
            if own.register < VECTORS || own.lanes & 1 == 1 {
                state.registers[usize::from(own.register)] = Known::Nothing;
            }
        }
        for own in effect.writes.iter().filter(|own| own.register < FLAGS && own.lanes == 7) {
            state.untouched &= !(1 << own.register);
        }
        let result = match (effect.motion, &effect.reads[..]) {
            (Motion::Copy, [from]) => Some(value(from.register)),
            (Motion::Address, _) => node.table.map(Known::Table),
            (Motion::LoadOffset, _) => entry(4).map(Known::Offset),
            (Motion::Load(_), _) => entry(8).map(Known::Arm),
            (Motion::Sum, [a, b]) => match (value(a.register), value(b.register)) {
                (Known::Table(a), Known::Offset(b)) | (Known::Offset(a), Known::Table(b)) if a == b => {
                    Some(Known::Arm(a))
                }
                _ => None,
            },
            _ => None,
        };
        if let Some((result, to)) = result.zip(effect.writes.first()) {
            state.registers[usize::from(to.register)] = result;
        }
        if let Motion::Load(registers) = effect.motion {
            for (offset, register) in words(registers) {
                let loaded = state.slots.get(&offset).copied().unwrap_or(Known::Nothing);
                state.registers[usize::from(register)] = loaded;
                state.untouched |= u64::from(loaded == Known::Initial(register)) << register;
            }
        }
        if let Some(shift) = effect.shift
            && let Known::Frame(offset) = value(shift.from)
        {
            state.registers[usize::from(shift.to)] = offset.checked_add(shift.by).map_or(Known::Nothing, Known::Frame);
        }
        // Profilers walk the list of frames through it. Otherwise it is a register like any other.
        let is_linked = matches!(state.registers[usize::from(convention.frame_pointer)], Known::Frame(offset) if self.saves.get(&offset) == Some(&convention.frame_pointer));
        self.observed |= u64::from(is_linked) << convention.frame_pointer;
        let is_anchor =
            |register: u8| register == convention.stack_pointer || register == convention.frame_pointer && is_linked;
        let reads_frame = effect.reads.iter().filter(|own| matches!(value(own.register), Known::Frame(_))).count();
        let is_stored = matches!(effect.motion, Motion::Store(stored) if stored.iter().flatten().any(|&own| matches!(value(own), Known::Frame(_))));
        let is_computed = effect.flow == Flow::Next
            && effect.access.is_none()
            && reads_frame > 0
            && effect.written().any(|own| own.register < FLAGS && !is_anchor(own.register));
        self.escapes |= is_stored || is_computed || node.exposes_frame || effect.order == Order::Barrier;
        if effect.order == Order::Barrier {
            state.registers.fill(Known::Nothing);
            self.observed = u64::MAX;
        }
        self.facts[at] = Fact { is_reached: true, slot, table, is_level, keeps_registers, is_private };
        Some(())
    }
}

/// The table of which an instruction loads one entry of this size.
fn table_entry(function: &Function, node: &Node, stride: u8, value: impl Fn(u8) -> Known) -> Option<usize> {
    let access =
        node.effect.access.filter(|access| (access.scale, access.size, access.offset) == (stride, stride, 0))?;
    let table = match access.base.map(value) {
        Some(Known::Table(table)) if node.effect.references.is_empty() => table,
        Some(_) => return None,
        None => node.table?,
    };
    (function.tables[table].form.0 == u64::from(stride)).then_some(table)
}

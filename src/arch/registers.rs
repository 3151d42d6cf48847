//! What the registers and stack slots of a function hold of addresses.
//!
//! It yields the steps that put an address together, for `parts`, and the neighbours that are reached from one by an
//! offset, as gcc does from its section anchors.

use super::paths::{self, Tracker};
use super::step::{Action, Effect, Step, Sum};
use super::{Arch, Code, Linkage, Reference, Role, Usage, code_address, kind};
use std::collections::{BTreeMap, BTreeSet};

const MOST_SPILLS: usize = 64;
const REGISTERS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
enum Value {
    #[default]
    Unknown,
    /// Some of an address, with the indices of the first and the latest step that built it.
    Part { first: u32, last: u32, value: u64 },
    /// The word that a step loaded from a pool of constants.
    Literal { step: u32, slot: u64 },
    /// The address that the step `origin` finished, plus some offset, and perhaps an index.
    Address { origin: u32, target: u64, is_indexed: bool },
    /// Loaded from the table whose address this step finished.
    Entry(u32),
}

#[derive(Clone, Default)]
pub struct State {
    registers: [Value; REGISTERS],
    /// By base register and offset.
    spills: Vec<((u32, i64), Value)>,
}

/// A step that adds the last bits of an address.
#[derive(Clone, Copy)]
pub struct Use {
    pub step: usize,
    pub target: u64,
    pub usage: Usage,
}

/// What a literal, or a pair of moves, is measured from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    pub address: u64,
    /// Where the distance lies, unless it is in the instructions.
    pub literal: Option<u64>,
    /// The step that completed the value.
    pub last: usize,
    pub usage: Usage,
}

#[derive(Default)]
pub struct Seen {
    /// By the step that began the address.
    pub uses: BTreeMap<usize, Vec<Use>>,
    /// By the step that loaded or began the distance.
    pub origins: BTreeMap<usize, Origin>,
    /// The steps that finish the address of a table of offsets.
    pub tables: BTreeSet<usize>,
    /// The steps whose finished address is read or written.
    pub accessed: BTreeSet<usize>,
    /// What needs no other step.
    pub references: Vec<Reference>,
}

struct Follower<'a> {
    code: &'a Code<'a>,
    steps: &'a [Step],
    seen: Seen,
    /// Steps on two paths that each begin what one step finishes.
    twins: Vec<[usize; 2]>,
}

pub fn follow(code: &Code, steps: &[Step]) -> Seen {
    let mut follower = Follower { code, steps, seen: Seen::default(), twins: Vec::new() };
    paths::walk(steps, State::default(), &mut follower);
    let Follower { mut seen, twins, .. } = follower;
    let mut others = BTreeMap::<usize, Vec<usize>>::new();
    for [earlier, later] in twins {
        others.entry(earlier).or_default().push(later);
        others.entry(later).or_default().push(earlier);
    }
    let mut used: Vec<usize> = seen.uses.keys().chain(seen.origins.keys()).copied().collect();
    while let Some(at) = used.pop() {
        for twin in others.remove(&at).unwrap_or_default() {
            if let Some(uses) = seen.uses.get(&at).cloned() {
                seen.uses.entry(twin).or_insert(uses);
            } else if let Some(&origin) = seen.origins.get(&at) {
                let literal = origin.literal.and(steps[twin].operand).map(|operand| operand.target);
                seen.origins.entry(twin).or_insert(Origin {
                    last: twin,
                    literal: literal.or(origin.literal),
                    ..origin
                });
            }
            used.push(twin);
        }
    }
    seen
}

impl Code<'_> {
    /// Whether a number leads to code or data, in a file where nothing else marks addresses.
    pub(super) fn may_be_address(&self, value: u64) -> bool {
        let is_program = |address| self.space.memory.extent_at(address).is_some_and(|it| it.role != Role::Opaque);
        self.space.linkage == Linkage::Fixed && value != 0 && (is_program(value) || is_program(value - 1))
    }

    /// The register that holds one address throughout a linked file, and that address if it is known.
    pub(super) fn global_base(&self) -> Option<(u32, Option<u64>)> {
        let register = match self.space.arch {
            Arch::RiscV => 3,
            Arch::PowerPc64 => 2,
            _ => return None,
        };
        self.space.is_linked().then_some((register, self.space.marks.global_pointer))
    }

    pub(super) fn wrap(&self, address: u64) -> u64 {
        if self.space.pointer_size == 4 { address & 0xffff_ffff } else { address }
    }

    /// The stack pointer and the frame pointers.
    fn is_frame_register(&self, register: u32) -> bool {
        match self.space.arch {
            Arch::Arm => matches!(register, 7 | 11 | 13),
            Arch::RiscV => matches!(register, 2 | 8),
            Arch::S390 => matches!(register, 11 | 15),
            _ => matches!(register, 1 | 31),
        }
    }
}

impl Tracker for Follower<'_> {
    type State = State;

    fn step(&mut self, at: usize, state: &mut State) {
        let step = &self.steps[at];
        let results = step.effects.map(|effect| self.apply(at, effect, state));
        // Where the condition fails, the register keeps its value.
        let mut written = if step.is_conditional { 0 } else { step.writes };
        while written != 0 {
            state.registers[written.trailing_zeros() as usize] = Value::Unknown;
            written &= written - 1;
        }
        for (register, value) in results.into_iter().flatten().filter(|result| result.1 != Value::Unknown) {
            state.registers[register as usize % REGISTERS] = value;
        }
    }

    fn remember_call(&self, at_pads: &mut State, at_call: &State) {
        for (known, &value) in at_pads.registers.iter_mut().zip(&at_call.registers) {
            *known = if matches!(value, Value::Part { .. } | Value::Address { .. }) { value } else { *known };
        }
        at_pads.spills.clone_from(&at_call.spills);
    }

    fn complete(&self, at_jump: &mut State, at_pads: &State) {
        let registers = at_jump.registers.iter_mut().zip(at_pads.registers);
        registers.filter(|(value, _)| **value == Value::Unknown).for_each(|(value, known)| *value = known);
    }

    fn meet(&mut self, earlier: &State, later: &State) {
        let space = self.code.space;
        let spilled = |&(slot, value): &(_, Value)| Some((value, later.spills.iter().find(|it| it.0 == slot)?.1));
        let pairs = earlier.registers.into_iter().zip(later.registers).chain(earlier.spills.iter().filter_map(spilled));
        self.twins.extend(pairs.filter(|(a, b)| a != b).filter_map(|pair| {
            match pair {
                (Value::Part { first, value, .. }, Value::Part { first: other, value: same, .. }) if value == same => {
                    Some([first as usize, other as usize])
                }
                (Value::Literal { step: first, slot }, Value::Literal { step: other, slot: copy }) => {
                    (space.word(slot, space.pointer_size) == space.word(copy, space.pointer_size))
                        .then_some([first as usize, other as usize])
                }
                _ => None,
            }
        }));
    }
}

impl Follower<'_> {
    fn apply(&mut self, at: usize, effect: Effect, state: &mut State) -> Option<(u32, Value)> {
        let held = |register: u32| state.registers[register as usize % REGISTERS];
        let part = |first: u32, value: u64| Value::Part { first, last: at as u32, value: self.code.wrap(value) };
        let operand = self.steps[at].operand.map_or(0, |operand| operand.target);
        match effect {
            Effect::None | Effect::ReadsPc => None,
            Effect::Begin { register, value, .. } => Some((register, part(at as u32, value))),
            Effect::Raise { register, base, offset } => match held(base) {
                Value::Part { first, value, .. } => Some((register, part(first, value.wrapping_add_signed(offset)))),
                Value::Address { origin, target, is_indexed } => {
                    Some((register, Value::Address { origin, target: target.wrapping_add_signed(offset), is_indexed }))
                }
                _ => None,
            },
            Effect::Extend { register, upper } => match held(register) {
                // Under opposite conditions, the halves of two addresses may alternate. A register keeps only one of them here.
                Value::Part { first, last, value } if last == first || !self.steps[at].is_conditional => {
                    let (target, value) = (value & 0xffff | upper, part(first, value & 0xffff | upper));
                    self.finish(first, Use { step: at, target, usage: Usage::Address });
                    Some((register, value))
                }
                _ if self.code.may_be_address(upper) || self.code.may_be_address(upper | 0xffff) => self.give_up(at),
                _ => None,
            },
            Effect::Locate { register, address } => Some((register, self.address(at, address))),
            Effect::Literal { register } => Some((register, Value::Literal { step: at as u32, slot: operand })),
            Effect::AddPc { register, pc, to } => {
                let usage = if to.is_some() { Usage::Address } else { Usage::Access };
                let Some(value) = self.measure(held(register), pc, usage) else { return self.give_up(at) };
                Some((to?, value))
            }
            Effect::Sum(sum) => self.sum(at, sum, state),
        }
    }

    fn give_up<T>(&mut self, at: usize) -> Option<T> {
        self.seen.references.push(Reference::unfollowed(self.steps[at].address, false));
        None
    }

    fn finish(&mut self, first: u32, used: Use) {
        self.seen.uses.entry(first as usize).or_default().push(used);
    }

    /// An object's addresses are not known before it is linked.
    fn address(&self, origin: usize, target: u64) -> Value {
        match self.code.space.is_linked() {
            true => Value::Address { origin: origin as u32, target: self.code.wrap(target), is_indexed: false },
            false => Value::Unknown,
        }
    }

    fn word(&self, slot: u64) -> Option<u64> {
        self.code.space.word(slot, self.code.space.pointer_size)
    }

    /// Notes that a value is a distance from an address, and gives their sum.
    fn measure(&mut self, distance: Value, address: u64, usage: Usage) -> Option<Value> {
        let (first, last, literal, distance) = match distance {
            Value::Literal { step, slot } => (step, step, Some(slot), self.word(slot)?),
            Value::Part { first, last, value } => (first, last, None, value),
            _ => return None,
        };
        let origin = Origin { address, literal, last: last as usize, usage };
        let known = self.seen.origins.entry(first as usize).or_insert(origin);
        (known.address == address).then(|| self.address(first as usize, distance.wrapping_add(address)))
    }

    /// The address that a word of constant data holds.
    fn pointee(&self, origin: usize, slot: u64) -> Value {
        let space = self.code.space;
        let relocated = space.memory.relocations_in(slot..slot.saturating_add(1)).first();
        let plain = || self.word(slot).filter(|&word| self.code.may_be_address(word));
        let target = relocated.map_or_else(plain, |it| (it.kind == kind::POINTER).then_some(it.target));
        let is_constant = space.memory.extent_at(slot).is_some_and(|it| it.role != Role::Variable);
        target.filter(|_| is_constant).map_or(Value::Unknown, |target| self.address(origin, target))
    }

    /// A whole address in the form in which offsets are added to it.
    fn as_base(&self, value: Value) -> Value {
        match value {
            Value::Literal { step, slot } => self.pointee(step as usize, slot),
            Value::Part { last, value, .. }
                if matches!(self.steps[last as usize].effects[0], Effect::Extend { .. }) =>
            {
                if self.code.may_be_address(value) { self.address(last as usize, value) } else { Value::Unknown }
            }
            _ => value,
        }
    }

    /// ARM and s390x add a literal to the address of the GOT, and assembly to the literal's own. Where the other term
    /// was not followed, a literal that is too small to need a pool may still be such an offset.
    fn add_literal(&mut self, literal: Value, other: Value, action: Action) -> Option<Value> {
        let (space, Value::Literal { slot, .. }) = (self.code.space, literal) else { return None };
        let got = space.marks.got.filter(|_| space.is_linked())?;
        let target = self.code.wrap(got.wrapping_add(self.word(slot)?));
        let is_small = || match space.arch {
            Arch::Arm => target.is_multiple_of(4) && space.memory.extent_at(target) == space.memory.extent_at(got),
            _ => space.memory.extent_at(target).is_some_and(|it| it.role != Role::Opaque),
        };
        match other {
            Value::Address { target, .. }
                if target == slot || space.memory.extent_at(target) == space.memory.extent_at(got) =>
            {
                let is_direct = space.arch == Arch::Arm && matches!(action, Action::Load(_));
                self.measure(literal, target, if is_direct { Usage::Access } else { Usage::Address })
            }
            _ => (is_small() && self.as_base(literal) == Value::Unknown)
                .then(|| self.measure(literal, got, Usage::Maybe))?,
        }
    }

    fn sum(&mut self, at: usize, sum: Sum, state: &mut State) -> Option<(u32, Value)> {
        let step = &self.steps[at];
        let held = |register: u32| state.registers[register as usize % REGISTERS];
        let (base, index) = (held(sum.base), sum.index.map_or(Value::Unknown, held));
        let usage = match sum.action {
            Action::Compute(to) if (sum.index, sum.offset, step.immediate) == (None, 0, 0) => return Some((to, base)),
            Action::Compute(_) => Usage::Address,
            Action::Jump => Usage::Branch,
            _ => Usage::Access,
        };
        let is_slot = sum.index.is_none() && base == Value::Unknown && self.code.is_frame_register(sum.base);
        let slot = (sum.base, sum.offset);
        match sum.action {
            Action::Load(to) if is_slot => return Some((to, state.spills.iter().find(|it| it.0 == slot)?.1)),
            Action::Store(from) if is_slot && state.spills.len() < MOST_SPILLS => {
                let value = held(from);
                state.spills.retain(|spill| spill.0 != slot);
                state.spills.extend((value != Value::Unknown).then_some((slot, value)));
                return None;
            }
            // Half an address in any other memory is out of sight.
            Action::Store(from)
                if let Value::Part { first, last, value } = held(from)
                    && first == last
                    && !self.steps[first as usize].is_relocated
                    && self.code.space.arch == Arch::RiscV
                    && self.code.may_be_address(value.wrapping_add(0x7ff)) =>
            {
                self.give_up::<()>(at);
            }
            _ => {}
        }
        let measured = sum.index.and_then(|_| {
            self.add_literal(base, index, sum.action).or_else(|| self.add_literal(index, base, sum.action))
        });
        let global = self.code.global_base().filter(|it| it.0 == sum.base && !step.is_relocated && step.immediate != 0);
        let (place, is_exact) = match (self.as_base(base), self.as_base(index)) {
            _ if let Some(address) = measured => (address, true),
            (Value::Part { first, value, .. }, _) if step.immediate != 0 => {
                let target = self.code.wrap(value.wrapping_add_signed(sum.offset));
                self.finish(first, Use { step: at, target, usage });
                let is_number =
                    matches!(self.steps[first as usize].effects[0], Effect::Begin { is_relative: false, .. })
                        && !self.code.may_be_address(target);
                (if is_number { Value::Unknown } else { self.address(at, target) }, true)
            }
            _ if let Some((_, pointer)) = global => {
                let Some(target) = pointer.map(|it| it.wrapping_add_signed(sum.offset)) else {
                    return self.give_up(at);
                };
                self.seen.references.push(step.field(step.immediate, target, usage));
                (self.address(at, target), true)
            }
            (Value::Address { origin, .. }, Value::Entry(table))
            | (Value::Entry(table), Value::Address { origin, .. })
                if origin == table =>
            {
                self.seen.tables.insert(table as usize);
                return None;
            }
            (Value::Entry(table), _) if sum.action == Action::Jump && self.code.space.linkage == Linkage::Fixed => {
                self.seen.tables.insert(table as usize);
                return None;
            }
            (Value::Address { origin, target, is_indexed }, _) | (_, Value::Address { origin, target, is_indexed }) => {
                let target = self.code.wrap(target.wrapping_add_signed(sum.offset));
                let derived = Reference::implied(
                    step.address,
                    code_address(self.code.space, target),
                    kind::OPERAND,
                    Usage::Derived,
                );
                self.seen.references.extend((sum.offset != 0).then_some(derived));
                if let Action::Words(count) = sum.action {
                    let later = (1..count).map(|index| Reference { target: target + 4 * u64::from(index), ..derived });
                    self.seen.references.extend(later);
                }
                self.seen.accessed.extend((usage == Usage::Access).then_some(origin as usize));
                (Value::Address { origin, target, is_indexed: is_indexed || sum.index.is_some() }, false)
            }
            // An index may be added between the two halves.
            (part @ Value::Part { .. }, _) | (_, part @ Value::Part { .. }) if self.code.space.arch != Arch::Arm => {
                (part, false)
            }
            _ => return None,
        };
        let loaded = match place {
            Value::Address { origin, is_indexed: true, .. } => Value::Entry(origin),
            Value::Address { target, .. } if is_exact => self.pointee(at, target),
            // s390x reaches a function's whole pool from one register.
            Value::Address { target, .. } if self.is_in_pool(target) => {
                Value::Literal { step: at as u32, slot: target }
            }
            _ => Value::Unknown,
        };
        match (sum.action, loaded) {
            (Action::Compute(to), _) => Some((to, place)),
            (Action::Load(to), _) => Some((to, loaded)),
            (Action::Add(to), Value::Entry(table)) if matches!(held(to), Value::Address { origin, .. } if origin == table) =>
            {
                self.seen.tables.insert(table as usize);
                None
            }
            (Action::Add(to), _) => Some((to, self.add_literal(loaded, held(to), sum.action)?)),
            _ => None,
        }
    }

    fn is_in_pool(&self, address: u64) -> bool {
        let space = self.code.space;
        space.arch == Arch::S390 && space.memory.extent_at(address).is_some_and(|it| it.role == Role::Constant)
    }
}

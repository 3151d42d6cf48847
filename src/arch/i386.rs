//! The references of position-independent i386 code, which reaches data by displacements from the GOT.
//!
//! A function gets its own address from a call, and adds the distance to the GOT. The sum may then go to any register
//! or stack slot. Where it is not seen to arrive, a displacement that no struct is likely to have may still be one.

use super::paths::{self, Tracker};
use super::step::{Flow, Step};
use super::{Bases, Code, Reference, Role, Usage, kind, x86};
use iced_x86::{
    ConstantOffsets, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, OpKind, Register,
};

const MOST_SPILLS: usize = 16;
/// Few structs are larger.
const FIELD_OFFSETS: i64 = 0x1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
enum Value {
    #[default]
    Other,
    /// The address of an instruction.
    Pc(u64),
    Got,
    /// The GOT's address with an index added.
    IndexedGot,
    /// What the instruction with this index loaded as a distance, from the GOT or from the thread pointer.
    Distance(u32),
    ThreadPointer,
    /// The way here was not seen, as in a function's cold part or at a landing pad.
    Perhaps,
}

#[derive(Clone, Default)]
struct State {
    registers: [Value; 8],
    /// The slots that hold the GOT's address, by base register and offset. Those from `esp` count from its first value.
    spills: Vec<(Register, i64)>,
    /// The same for distances.
    distances: Vec<((Register, i64), Value)>,
    /// How far `esp` has moved.
    depth: i64,
    /// That at the last call. A callee that returns a struct pops a word, which shows only at the next call.
    depth_at_call: Option<i64>,
    /// Any slot may hold the GOT's address.
    is_lost: bool,
}

struct Follower<'a> {
    code: &'a Code<'a>,
    got: u64,
    has_got: bool,
    instructions: &'a [(Instruction, ConstantOffsets)],
    info: InstructionInfoFactory,
    references: Vec<Reference>,
    /// The distances that were seen to meet the thread pointer.
    thread_offsets: Vec<u32>,
}

/// The fields that count from the GOT, or from the program counter.
pub fn scan(code: &Code, got: u64, bases: &mut Bases) -> Vec<Reference> {
    let (mut decoder, mut instructions) = (x86::decoder(code), Vec::new());
    while decoder.can_decode() {
        let instruction = decoder.decode();
        instructions.push((instruction, decoder.get_constant_offsets(&instruction)));
    }
    let steps: Vec<_> = instructions.iter().map(|(instruction, _)| step(instruction)).collect();
    let mut entry = State::default();
    for register in [Register::EBX, Register::EBP, Register::ESI, Register::EDI] {
        entry.registers[register.number()] = if code.stub { Value::Got } else { Value::Perhaps };
    }
    let stands_alone = |(it, _): &(Instruction, _)| it.mnemonic() == Mnemonic::Ret || pc_thunk(code, it).is_some();
    entry.is_lost = code.inherited.got || !instructions.iter().any(stands_alone) && !saves_and_restores(&instructions);
    if code.inherited.got {
        entry.registers[..3].fill(Value::Perhaps);
    }
    let (info, references) = (InstructionInfoFactory::new(), Vec::new());
    let mut follower = Follower {
        code,
        got,
        has_got: code.inherited.got,
        instructions: &instructions,
        info,
        references,
        thread_offsets: Vec::new(),
    };
    paths::walk(&steps, entry, &mut follower);
    bases.got = follower.has_got;
    let fields: foldhash::HashSet<_> = follower
        .thread_offsets
        .iter()
        .map(|&at| &instructions[at as usize])
        .map(|(it, offsets)| it.ip() + offsets.displacement_offset() as u64)
        .collect();
    follower.references.retain(|reference| !fields.contains(&reference.at));
    follower.references.sort_by_key(|reference| reference.at);
    follower.references
}

/// Whether code begins by saving the register that it restores last before a tail call. A cold part only restores it.
fn saves_and_restores(instructions: &[(Instruction, ConstantOffsets)]) -> bool {
    let saved = instructions.first().filter(|it| it.0.code() == iced_x86::Code::Push_r32).map(|it| it.0.op0_register());
    let is_exit = |[(pop, _), (jump, _)]: &[(Instruction, _); 2]| {
        pop.mnemonic() == Mnemonic::Pop && Some(pop.op0_register()) == saved && jump.is_jmp_short_or_near()
    };
    instructions.array_windows().any(is_exit)
}

/// Which of some addresses the code takes for that of the GOT. Linkers differ in that.
pub fn find_got(code: &Code, candidates: &[u64]) -> Option<u64> {
    memchr::memchr_iter(0xe8, code.bytes).find_map(|call| {
        let distance = match code.bytes.get(call + 5..)? {
            [0x05, rest @ ..] | [0x81, 0xc0..=0xc7, rest @ ..] | [0x58..=0x5f, 0x81, 0xc0..=0xc7, rest @ ..] => {
                rest.first_chunk()?
            }
            _ => return None,
        };
        Some(code.wrap(code.address + call as u64 + 5 + u64::from(u32::from_le_bytes(*distance))))
            .filter(|sum| candidates.contains(sum))
    })
}

pub fn step(instruction: &Instruction) -> Step {
    let step = Step::new(instruction.ip(), instruction.len() as u8);
    let width = if step.length < 5 { 1 } else { 4 };
    let field = || {
        Reference::field(
            step.end() - u64::from(width),
            width,
            instruction.near_branch_target(),
            kind::OPERAND,
            Usage::Branch,
        )
    };
    let branch = |flow| Step { operand: Some(field()), flow, ..step };
    match instruction.flow_control() {
        _ if x86::is_padding(instruction) => step.padding(),
        FlowControl::UnconditionalBranch => branch(Flow::Jump),
        FlowControl::ConditionalBranch => branch(Flow::Conditional),
        FlowControl::Call | FlowControl::IndirectCall => step.flow(Flow::Call),
        FlowControl::IndirectBranch => step.flow(Flow::Leave),
        FlowControl::Return | FlowControl::Exception => step.flow(Flow::Return),
        _ => step,
    }
}

/// The number of the register in which a call gives its own return address: `mov (%esp), reg; ret`.
fn pc_thunk(code: &Code, call: &Instruction) -> Option<usize> {
    let target = call.is_call_near().then(|| call.near_branch_target())?;
    match *code.space.memory.bytes(target..target + 4) {
        [0x8b, operands, 0x24, 0xc3] if operands & 0xc7 == 4 => Some(usize::from(operands >> 3)),
        _ => None,
    }
}

fn sum(values: [Value; 2]) -> Value {
    let base = [Value::IndexedGot, Value::Got, Value::Perhaps].into_iter().find(|it| values.contains(it));
    base.filter(|_| !values.iter().any(|it| matches!(it, Value::Distance(_)))).unwrap_or_default()
}

/// The same of two registers, of which one is then an index.
fn indexed(value: Value) -> Value {
    if value == Value::Got { Value::IndexedGot } else { value }
}

/// `lea` of a bare number, where a compiler would have used `mov` for anything but a distance.
fn is_distance(instruction: &Instruction) -> bool {
    let registers = [instruction.memory_base(), instruction.memory_index()];
    instruction.mnemonic() == Mnemonic::Lea && registers == [Register::None; 2]
}

impl State {
    fn held(&self, register: Register) -> Value {
        if register.is_gpr32() { self.registers[register.number()] } else { Value::Other }
    }

    fn either(&self, registers: [Register; 2]) -> Value {
        sum(registers.map(|register| self.held(register)))
    }

    fn slot(&self, instruction: &Instruction) -> Option<(Register, i64)> {
        let (base, offset) = (instruction.memory_base(), i64::from(instruction.memory_displacement32() as i32));
        let is_frame = base == Register::ESP
            || base == Register::EBP && !matches!(self.held(base), Value::Got | Value::IndexedGot);
        (is_frame && instruction.memory_index() == Register::None)
            .then_some((base, if base == Register::ESP { offset + self.depth } else { offset }))
    }

    fn operand(&self, instruction: &Instruction, operand: u32) -> Value {
        match (instruction.op_kind(operand), self.slot(instruction)) {
            (OpKind::Register, _) => self.held(instruction.op_register(operand)),
            (OpKind::Memory, Some(slot)) if self.spills.contains(&slot) => Value::Got,
            (OpKind::Memory, Some(slot)) if let Some(spill) = self.distances.iter().find(|it| it.0 == slot) => spill.1,
            (OpKind::Memory, Some((base, offset)))
                if self.is_lost || self.depth_at_call.is_some() && self.spills.contains(&(base, offset + 4)) =>
            {
                Value::Perhaps
            }
            _ => Value::Other,
        }
    }

    fn move_stack(&mut self, instruction: &Instruction) {
        let is_on_stack = instruction.op0_register() == Register::ESP;
        let amount = || instruction.try_immediate(1).ok().map(|amount| i64::from(amount as i32));
        match instruction.mnemonic() {
            Mnemonic::Call => {
                let has_popped = self.depth_at_call.is_some_and(|earlier| (self.depth - earlier).rem_euclid(16) == 12);
                self.depth += if has_popped { 4 } else { 0 };
                self.depth_at_call = Some(self.depth);
            }
            Mnemonic::Add if is_on_stack => self.depth += amount().unwrap_or(0),
            Mnemonic::Sub if is_on_stack => self.depth -= amount().unwrap_or(0),
            _ => self.depth += i64::from(instruction.stack_pointer_increment()),
        }
    }
}

impl Follower<'_> {
    /// Whether the entry that an instruction loads is added to something and jumped to.
    fn is_switch(&self, at: usize) -> bool {
        let later = self.instructions[at..].iter().map(|it| &it.0).take(8);
        let mut later = later.skip_while(|it| it.mnemonic() != Mnemonic::Add && it.flow_control() == FlowControl::Next);
        let sum = later.next().filter(|it| it.mnemonic() == Mnemonic::Add).map(Instruction::op0_register);
        let jump = later.find(|it| it.flow_control() != FlowControl::Next);
        jump.is_some_and(|jump| jump.is_jmp_near_indirect() && Some(jump.op0_register()) == sum)
    }

    /// Notes the distances that an instruction adds to the thread pointer.
    fn find_thread_offsets(&mut self, instruction: &Instruction, state: &State) {
        let address = [instruction.memory_base(), instruction.memory_index()].map(|register| state.held(register));
        let is_in_thread = instruction.segment_prefix() == Register::GS;
        let terms = match instruction.mnemonic() {
            Mnemonic::Add if address == [Value::Other; 2] || !is_in_thread && state.slot(instruction).is_some() => {
                [0, 1].map(|operand| state.operand(instruction, operand))
            }
            _ => address,
        };
        if is_in_thread || terms.contains(&Value::ThreadPointer) {
            self.thread_offsets
                .extend(terms.iter().filter_map(|term| if let Value::Distance(at) = term { Some(at) } else { None }));
        }
    }

    fn displacement(&self, at: usize, state: &State) -> Option<Reference> {
        let ((instruction, offsets), space) = (&self.instructions[at], self.code.space);
        let (base, index) = (instruction.memory_base(), instruction.memory_index());
        let offset = i64::from(instruction.memory_displacement32() as i32);
        let is_plain = instruction.segment_prefix() != Register::GS && instruction.mnemonic() != Mnemonic::Nop;
        if offsets.displacement_size() != 4
            || !is_plain
            || base == Register::ESP
            || state.held(base) == Value::ThreadPointer
        {
            return None;
        }
        let unscaled = if instruction.memory_index_scale() == 1 { index } else { Register::None };
        let target = self.code.wrap(self.got.wrapping_add_signed(offset));
        let is_indexed = base != Register::None && index != Register::None;
        // No code reaches the slots of the PLT.
        let is_likely = || {
            let section = space.memory.extent_at(target).filter(|it| it.role != Role::Opaque);
            section
                .is_some_and(|it| space.marks.jump_slots.first().is_none_or(|slot| !(it.start..it.end).contains(slot)))
        };
        let usage = match state.either([base, unscaled]) {
            _ if is_distance(instruction) && self.code.may_be_address(offset as u32 as u64) => return None,
            _ if is_distance(instruction) => {
                if super::thread_variable(space, offset).is_some() {
                    Usage::Maybe
                } else {
                    Usage::Address
                }
            }
            Value::Got | Value::IndexedGot if self.is_switch(at) && (is_indexed || state.held(base) != Value::Got) => {
                Usage::Table
            }
            Value::Got if index == Register::None && instruction.mnemonic() != Mnemonic::Lea => Usage::Access,
            Value::Got | Value::IndexedGot => Usage::Address,
            Value::Perhaps if is_likely() => Usage::Maybe,
            _ if base == Register::None && (index == Register::None || offset.abs() < FIELD_OFFSETS) => return None,
            _ if !(0..FIELD_OFFSETS).contains(&offset) && base != Register::EBP && is_likely() => Usage::Maybe,
            // Most likely the offset of a field. It stays in the bytes, and counts only where two things change places there.
            _ if is_likely() && self.has_got && state.slot(instruction).is_none() => {
                return Some(Reference::implied(instruction.ip(), target, kind::OPERAND, Usage::Derived));
            }
            _ => return None,
        };
        let field = instruction.ip() + offsets.displacement_offset() as u64;
        Some(Reference::field(field, 4, target, kind::OPERAND, usage))
    }

    /// What an instruction puts in its first operand.
    fn result(&mut self, at: usize, state: &State) -> Value {
        let (instruction, offsets) = &self.instructions[at];
        let operands = || [0, 1].map(|operand| state.operand(instruction, operand));
        let follows_own_call = || {
            let before = at.checked_sub(1).map(|before| &self.instructions[before].0);
            before.is_some_and(|call| call.is_call_near() && call.near_branch_target() == instruction.ip())
        };
        match instruction.mnemonic() {
            Mnemonic::Pop if follows_own_call() => Value::Pc(instruction.ip()),
            Mnemonic::Mov
                if instruction.segment_prefix() == Register::GS && instruction.memory_displacement32() == 0 =>
            {
                Value::ThreadPointer
            }
            Mnemonic::Mov => operands()[1],
            Mnemonic::Lea if is_distance(instruction) => Value::Distance(at as u32),
            Mnemonic::Lea if offsets.displacement_size() < 4 => {
                indexed(state.either([instruction.memory_base(), instruction.memory_index()]))
            }
            Mnemonic::Sub if offsets.immediate_size() == 0 => indexed(sum([operands()[0], Value::Other])),
            Mnemonic::Add => match (operands(), offsets.immediate_size()) {
                ([Value::Pc(pc), _], 4) => {
                    let target = self.code.wrap(pc + u64::from(instruction.immediate32()));
                    let field = instruction.ip() + offsets.immediate_offset() as u64;
                    self.references.push(Reference::field(field, 4, target, kind::OPERAND, Usage::Address));
                    // The start of another section may be another linker's idea of the GOT.
                    let is_start = self
                        .code
                        .space
                        .memory
                        .extent_at(target)
                        .is_some_and(|it| it.start == target && it.role == Role::Constant);
                    self.references.extend(
                        (target != self.got && is_start && !self.code.stub).then(|| Reference::unfollowed(field, true)),
                    );
                    self.has_got |= target == self.got;
                    if target == self.got { Value::Got } else { Value::Other }
                }
                // clang adds an array's distance last.
                ([Value::Got | Value::IndexedGot, _], 4) => {
                    let target = self.code.wrap(self.got + u64::from(instruction.immediate32()));
                    let field = instruction.ip() + offsets.immediate_offset() as u64;
                    let reference = Reference::field(field, 4, target, kind::OPERAND, Usage::Maybe);
                    self.references.extend(self.code.space.memory.extent_at(target).map(|_| reference));
                    Value::Other
                }
                // The sum with an index, unless that is a jump table's entry.
                (values, 0) if offsets.displacement_size() < 4 || state.slot(instruction).is_some() => {
                    indexed(sum(values))
                }
                _ => Value::Other,
            },
            _ => Value::Other,
        }
    }
}

impl Tracker for Follower<'_> {
    type State = State;

    fn step(&mut self, at: usize, state: &mut State) {
        let instruction = &self.instructions[at].0;
        if x86::is_padding(instruction) {
            return;
        }
        if let Some(register) = pc_thunk(self.code, instruction) {
            state.registers[register] = Value::Pc(instruction.next_ip());
            return;
        }
        self.references.extend(self.displacement(at, state));
        self.find_thread_offsets(instruction, state);
        let result = self.result(at, state);
        if let Some(slot) = state.slot(instruction).filter(|_| instruction.op0_kind() == OpKind::Memory)
            && instruction.mnemonic() == Mnemonic::Mov
        {
            state.spills.retain(|&spill| spill != slot);
            state.distances.retain(|spill| spill.0 != slot);
            state.distances.extend(
                (matches!(result, Value::Distance(_)) && state.distances.len() < MOST_SPILLS).then_some((slot, result)),
            );
            state.spills.extend(
                (matches!(result, Value::Got | Value::IndexedGot) && state.spills.len() < MOST_SPILLS).then_some(slot),
            );
        }
        let info = self.info.info_options(instruction, iced_x86::InstructionInfoOptions::NO_MEMORY_USAGE);
        for used in info.used_registers().iter().filter(|it| it.register().is_gpr()) {
            if matches!(used.access(), OpAccess::Write | OpAccess::ReadWrite) {
                state.registers[used.register().full_register().number() % 8] = Value::Other;
            }
        }
        if instruction.op0_register().is_gpr32() && result != Value::Other {
            state.registers[instruction.op0_register().number()] = result;
        }
        if instruction.is_call_near() && instruction.near_branch_target() == instruction.next_ip() {
            state.depth -= 4;
            return;
        }
        state.move_stack(instruction);
        if instruction.mnemonic() == Mnemonic::Call {
            // With -fipa-ra a caller may rely on these too.
            for value in state.registers[..3].iter_mut().filter(|value| **value == Value::Got) {
                *value = Value::Perhaps;
            }
        }
    }

    fn complete(&self, at_jump: &mut State, at_pads: &State) {
        let registers = at_jump.registers.iter_mut().zip(at_pads.registers);
        registers.filter(|(value, _)| **value == Value::Other).for_each(|(value, known)| *value = known);
    }

    fn remember_call(&self, at_pads: &mut State, at_call: &State) {
        for (known, value) in at_pads.registers.iter_mut().zip(at_call.registers).skip(3) {
            *known = if value == Value::Got { Value::Perhaps } else { *known };
        }
        at_pads.is_lost |= at_call.is_lost || !at_call.spills.is_empty();
    }
}

//! Which numbers in x86-64 code may be the offsets of thread-local variables.
//!
//! Such an offset means nothing until it meets the base that it counts from. So this follows both through the registers
//! and the frame, and what cannot meet is a plain number. All paths count, so an error can only keep a number in doubt.

use super::x86::{decoder, names_thread_slot};
use super::{Arch, Code, Landing, Reference, Space, thread_variable};
use crate::util::limits::BASE_DISTANCE;
use foldhash::HashMap;
use iced_x86::{FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, OpKind, Register, UsedRegister};

/// What a value may be made from, as a set. A candidate that goes into a register has a bit above these, which it may
/// share with others.
type Sources = u128;
const BASE: Sources = 1;
/// The base and something that may be an index.
const SUM: Sources = 2;
/// The argument from which a call makes the base.
const REQUEST: Sources = 4;
/// It may count from the module's block. Offsets from the thread pointer are negative, and those from the block are not.
const BLOCK: Sources = 8;
/// It may count from the thread pointer.
const POINTER: Sources = 16;
/// An offset that the loader filled in.
const LOADED: Sources = 32;
const MARKS: Sources = BASE | SUM | REQUEST | BLOCK | POINTER | LOADED;

/// The general registers, and one cell for all others.
type State = [Sources; 17];
const RAX: usize = 0;
const RDI: usize = 7;

/// Passes over the code, after which nothing is ruled out.
const ROUNDS: usize = 32;
const MOST_INSTRUCTIONS: usize = 1 << 16;

struct Flows<'a> {
    space: Space<'a>,
    candidates: &'a [Reference],
    factory: InstructionInfoFactory,
    /// What was ever stored in each slot of the frame.
    slots: HashMap<(Register, u64), Sources>,
    /// Offsets from the stack pointer then vary, so all of them are one slot.
    passes_on_stack: bool,
    /// The bit of each candidate. One that only says where to read or write has none.
    bits: Vec<Sources>,
    /// For each candidate, what it is added to within its own instruction.
    partners: Vec<Sources>,
    /// For each candidate, whether it is moved in a function that moves the block's own offset. That is also the offset of the
    /// first variable, and paths with those of others may join it.
    may_join_block: Vec<bool>,
    /// What met a base of each sort.
    met: [Sources; 4],
    has_grown: bool,
}

/// What a candidate is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Number,
    Offset,
    /// An offset from the thread pointer that is not negative, as the end of the last variable has.
    PastBlock,
    /// An offset from the module's block that is negative, as the base of `first[i - 1]` has.
    BeforeBlock,
}

/// Whether it may hold any base, the module's block, the thread pointer, and the thread pointer with nothing added.
fn bases_in(sources: Sources) -> [bool; 4] {
    let has = |marks: Sources| sources & marks != 0 && sources & (BASE | SUM) != 0;
    [has(BASE | SUM), has(BLOCK), has(POINTER), sources & (BASE | BLOCK) == BASE]
}

/// What an operand adds up to. A descriptor of the block counts from the thread pointer, and the sum is the block.
fn sum_of(instruction: &Instruction, parts: Sources, has_candidate: bool) -> Sources {
    let is_threaded = instruction.segment_prefix() == Register::FS;
    let sum = parts
        | if !is_threaded {
            0
        } else if parts & BLOCK == 0 {
            BASE | POINTER
        } else {
            BASE
        };
    // Beside an index the thread pointer is not alone, unless a scale shows which part is the offset.
    let has_index = instruction.memory_index() != Register::None;
    let has_more = has_index && (instruction.memory_index_scale() == 1 || !has_candidate)
        || is_threaded && parts & (LOADED | !MARKS) != 0;
    if has_more && sum & BASE != 0 { sum & !BASE | SUM } else { sum }
}

fn cell(register: Register) -> Option<usize> {
    match register {
        _ if register.is_gpr() => Some(register.full_register().number()),
        _ => (register.is_vector_register() || register.is_mm() || register.is_k()).then_some(16),
    }
}

fn add(to: &mut Sources, more: Sources) -> bool {
    let old = std::mem::replace(to, *to | more);
    old != *to
}

fn join(to: &mut State, more: &State) -> bool {
    to.iter_mut().zip(more).fold(false, |has_grown, (to, &more)| add(to, more) | has_grown)
}

fn pushes_arguments(part: &Code) -> bool {
    let makes_frame = |it: &Instruction| it.op0_register() == Register::RSP || it.mnemonic() == Mnemonic::Call;
    decoder(part).into_iter().skip_while(|it| !makes_frame(it)).any(|it| it.mnemonic() == Mnemonic::Push)
}

/// Whether it makes room on the stack, for the frame or for a struct that is an argument.
fn reserves(instruction: &Instruction) -> bool {
    let is_negative = || instruction.try_immediate(1).is_ok_and(|it| (it as i64) < 0);
    instruction.op0_register() == Register::RSP
        && match instruction.mnemonic() {
            Mnemonic::Sub => !is_negative(),
            Mnemonic::Add => is_negative(),
            Mnemonic::Lea => instruction.memory_base() == Register::RSP,
            _ => false,
        }
}

/// Makes a reference stand for a place at or after the end of the block: its last byte, and the rest in the addend.
pub fn past_block(space: Space, from_start: i64, reference: Reference) -> Option<Reference> {
    let last = space.marks.tls.filter(|_| space.arch == Arch::X86_64 && space.is_linked())?.size.checked_sub(1)?;
    let addend = u64::try_from(from_start).ok()?.checked_sub(last).filter(|it| (1..=BASE_DISTANCE).contains(it))?;
    Some(Reference { target: space.marks.tls_address(last), addend: addend as i32, ..reference })
}

/// The same for an offset from the thread pointer.
pub fn past_pointer(space: Space, offset: i64, reference: Reference) -> Option<Reference> {
    past_block(space, offset.checked_add_unsigned(space.marks.tls?.rounded_size())?, reference)
}

/// With its offset, the base gives a variable's address. mold subtracts to get from one base to another.
fn made_from_base(instruction: &Instruction, value: Sources) -> Sources {
    let is_constant = instruction.op1_kind() == OpKind::Immediate32to64;
    let is_displaced = instruction.memory_index() == Register::None && instruction.memory_displ_size() >= 4;
    let rest = if value & SUM == 0 { 0 } else { value & (SUM | BLOCK | POINTER) };
    match instruction.mnemonic() {
        Mnemonic::Mov => value,
        Mnemonic::Sub if is_constant => value & !POINTER | BLOCK,
        Mnemonic::Add if is_constant => rest,
        Mnemonic::Lea if is_displaced => rest,
        _ if instruction.segment_prefix() == Register::FS && value & BLOCK != 0 => value & !(BASE | POINTER) | SUM,
        _ => value & !BASE | SUM,
    }
}

impl Flows<'_> {
    /// The indices of the candidates in an instruction's displacement and in its immediate.
    fn own(&self, instruction: &Instruction) -> [Option<usize>; 2] {
        let first = self.candidates.partition_point(|it| it.at < instruction.ip());
        let own = (first..).zip(&self.candidates[first..]).take_while(|it| it.1.at < instruction.next_ip());
        let has_immediate =
            instruction.op_kinds().any(|it| matches!(it, OpKind::Immediate32to64 | OpKind::Immediate64));
        let mut found = [None; 2];
        own.for_each(|(at, it)| found[usize::from(has_immediate && it.end() == instruction.next_ip())] = Some(at));
        found
    }

    fn hand_out_bits(&mut self, instructions: &[Instruction]) {
        let mut bits = (MARKS.count_ones()..Sources::BITS).map(|it| 1 << it).cycle();
        let names_block = instructions.iter().any(|it| self.names_block(it));
        for instruction in instructions {
            let [displacement, immediate] = self.own(instruction);
            if let Some(at) = immediate.filter(|_| instruction.mnemonic() == Mnemonic::Mov) {
                self.may_join_block[at] = names_block;
            }
            let displacement = displacement.filter(|_| instruction.mnemonic() == Mnemonic::Lea);
            displacement.into_iter().chain(immediate).zip(&mut bits).for_each(|(at, bit)| self.bits[at] = bit);
        }
    }

    /// mold turns a descriptor of the module's block into its offset from the thread pointer.
    fn names_block(&self, instruction: &Instruction) -> bool {
        instruction.op1_kind() == OpKind::Immediate32to64
            && self.space.marks.tls.is_some_and(|it| instruction.immediate(1) == it.rounded_size().wrapping_neg())
    }

    fn reading(&self, candidate: usize) -> Reading {
        let is_negative = self.space.word(self.candidates[candidate].end() - 1, 1) == Some(0xff);
        let direct = bases_in(self.partners[candidate]);
        match std::array::from_fn(|sort| direct[sort] || self.met[sort] & self.bits[candidate] != 0) {
            [_, true, false, _] if is_negative && !self.may_join_block[candidate] => Reading::BeforeBlock,
            [true, ..] if is_negative => Reading::Offset,
            [_, true, ..] => Reading::Offset,
            [.., true] => Reading::PastBlock,
            _ => Reading::Number,
        }
    }

    /// It lies at its own address. mold zeroes a register to get there.
    fn loads_thread_pointer(&self, instruction: &Instruction) -> bool {
        const ZEROES_RAX: u64 = 0xc031;
        instruction.memory_displacement64() == 0
            && (instruction.memory_base() == Register::None
                || self.space.word(instruction.ip().wrapping_sub(2), 2) == Some(ZEROES_RAX))
    }

    /// Whether it reads a word that may be an offset: the loader writes it, or it is one that the linker left.
    fn is_slot(&self, load: &Instruction) -> bool {
        let slot = load.memory_displacement64();
        !self.space.memory.relocations_in(slot..slot.saturating_add(1)).is_empty()
            || self.space.word(slot, 8).is_some_and(|it| thread_variable(self.space, it as i64).is_some())
    }

    fn meet(&mut self, sources: Sources) {
        for (met, has_base) in self.met.iter_mut().zip(bases_in(sources)) {
            *met |= if has_base { sources } else { 0 };
        }
    }

    fn slot(&self, instruction: &Instruction) -> Option<(Register, u64)> {
        let base = instruction.memory_base();
        let offset =
            if base == Register::RSP && self.passes_on_stack { 0 } else { instruction.memory_displacement64() };
        // clang reaches a frame that is realigned and grows through `rbx`.
        (matches!(base, Register::RSP | Register::RBP | Register::RBX) && instruction.memory_index() == Register::None)
            .then_some((base, offset))
    }

    /// Whether a call leads to code whose first instructions neither write `rax` nor jump through a pointer, as a stub does.
    fn may_keep_result(&mut self, call: &Instruction) -> bool {
        const BYTES: u64 = 256;
        let start = call.near_branch_target();
        let callee = Code::new(self.space, start..start.saturating_add(BYTES));
        for it in decoder(&callee) {
            let info = self.factory.info(&it);
            let writes = |it: &UsedRegister| cell(it.register()) == Some(RAX) && it.access() == OpAccess::Write;
            match it.flow_control() {
                _ if info.used_registers().iter().any(writes) => return false,
                FlowControl::IndirectCall => return false,
                FlowControl::IndirectBranch => return !it.is_ip_rel_memory_operand(),
                FlowControl::Next | FlowControl::ConditionalBranch => {}
                _ => break,
            }
        }
        call.is_call_near()
    }

    fn step(&mut self, instruction: &Instruction, state: &mut State) {
        let accesses: [OpAccess; 5] = {
            let info = self.factory.info(instruction);
            std::array::from_fn(|at| info.op_access(at as u32))
        };
        let held = |register: Register| cell(register).map_or(0, |at| state[at]);
        let own = self.own(instruction);
        let [displacement, immediate] = own.map(|it| it.map_or(0, |at| self.bits[at]));
        let is_threaded = instruction.segment_prefix() == Register::FS;
        let mut value = immediate | if self.names_block(instruction) { BLOCK } else { 0 };
        for (at, kind) in (0..).zip(instruction.op_kinds()) {
            let is_read = !matches!(accesses[at as usize], OpAccess::Write | OpAccess::None);
            if kind == OpKind::Register && is_read {
                value |= held(instruction.op_register(at));
            } else if kind == OpKind::Memory {
                let address = displacement | held(instruction.memory_base()) | held(instruction.memory_index());
                let sum = sum_of(instruction, address, own[0].is_some());
                self.meet(sum);
                own[0].into_iter().for_each(|at| self.partners[at] |= sum);
                value |= match instruction.mnemonic() {
                    Mnemonic::Lea if names_thread_slot(self.space, instruction) => REQUEST,
                    Mnemonic::Lea => address,
                    _ if !is_read => 0,
                    _ if is_threaded && self.loads_thread_pointer(instruction) => BASE | POINTER,
                    _ if is_threaded => 0,
                    _ if instruction.is_ip_rel_memory_operand() && self.is_slot(instruction) => LOADED,
                    _ => self.slot(instruction).and_then(|it| self.slots.get(&it).copied()).unwrap_or(0),
                };
            }
        }
        self.meet(value);
        // A loop may run from one offset to another, and only compare with the second.
        if instruction.mnemonic() == Mnemonic::Cmp {
            self.met.iter_mut().filter(|met| value & **met & !MARKS != 0).for_each(|met| *met |= value);
        }
        if value & BASE != 0 {
            value = made_from_base(instruction, value);
        }
        for (at, kind) in (0..).zip(instruction.op_kinds()) {
            let access = accesses[at as usize];
            if matches!(access, OpAccess::None | OpAccess::Read | OpAccess::CondRead | OpAccess::NoMemAccess) {
                continue;
            }
            match (kind, cell(instruction.op_register(at)), self.slot(instruction)) {
                (OpKind::Register, Some(16), _) => state[16] |= value,
                (OpKind::Register, Some(cell), _) => state[cell] = value,
                (OpKind::Memory, _, Some(slot)) if value != 0 => {
                    self.has_grown |= add(self.slots.entry(slot).or_default(), value);
                }
                _ => {}
            }
        }
        // A compiler may know that a callee keeps any register.
        if instruction.mnemonic() == Mnemonic::Call {
            let kept = if state[RAX] != 0 && self.may_keep_result(instruction) { state[RAX] & !REQUEST } else { 0 };
            state[RAX] = kept | if (state[RAX] | state[RDI]) & REQUEST == 0 { 0 } else { BASE | BLOCK };
            state[RDI] &= !REQUEST;
        }
    }
}

/// What each of the sorted candidates is. The sorted parts are those of one function, and
/// the functions that it jumps to.
pub fn readings(parts: &[Code], candidates: &[Reference]) -> Option<Vec<Reading>> {
    let instructions: Vec<_> = parts.iter().flat_map(decoder).take(MOST_INSTRUCTIONS + 1).collect();
    (instructions.len() <= MOST_INSTRUCTIONS).then_some(())?;
    let landings = parts.iter().map(|it| it.space.memory.landings(it.address)).collect::<Option<Vec<_>>>()?;
    let landings: Vec<_> = landings.into_iter().flatten().collect();
    let index = |address: u64| instructions.binary_search_by_key(&address, Instruction::ip).ok();
    let label = |it: &Instruction| match it.mnemonic() {
        Mnemonic::Call => index(Landing::pad(&landings, it.next_ip())?),
        _ => index(it.near_branch_target()),
    };
    let goes_on = |it: &Instruction| {
        !matches!(
            it.flow_control(),
            FlowControl::Return
                | FlowControl::UnconditionalBranch
                | FlowControl::IndirectBranch
                | FlowControl::Exception
        )
    };
    let mut flows = Flows {
        space: parts.first()?.space,
        candidates,
        factory: InstructionInfoFactory::new(),
        slots: HashMap::default(),
        passes_on_stack: parts.iter().any(pushes_arguments)
            || instructions.iter().filter(|it| reserves(it)).count() > 1,
        bits: vec![0; candidates.len()],
        partners: vec![0; candidates.len()],
        may_join_block: vec![false; candidates.len()],
        met: [0; 4],
        has_grown: true,
    };
    flows.hand_out_bits(&instructions);
    let (mut at_labels, mut at_switches) = (HashMap::<usize, State>::default(), State::default());
    for _ in 0..ROUNDS {
        let (mut state, met, mut may_be_arm) = (State::default(), flows.met, false);
        flows.has_grown = false;
        for (at, instruction) in instructions.iter().enumerate() {
            // An arm that another runs into gets the same base from that one.
            at_labels
                .get(&at)
                .into_iter()
                .chain(may_be_arm.then_some(&at_switches))
                .for_each(|it| _ = join(&mut state, it));
            flows.step(instruction, &mut state);
            if let Some(target) = label(instruction) {
                flows.has_grown |= join(at_labels.entry(target).or_default(), &state) && target <= at;
            } else if instruction.flow_control() == FlowControl::IndirectBranch {
                flows.has_grown |= join(&mut at_switches, &state);
            }
            // The call may not return.
            may_be_arm = !goes_on(instruction) || instruction.mnemonic() == Mnemonic::Call;
            state = if goes_on(instruction) { state } else { State::default() };
        }
        if !flows.has_grown && flows.met == met {
            return Some((0..candidates.len()).map(|at| flows.reading(at)).collect());
        }
    }
    None
}

//! Which numbers in x86-64 code may be the offsets of thread-local variables.
//!
//! Such an offset means nothing until it meets the base that it counts from. So this follows both through the registers
//! and the frame, and what cannot meet is a plain number. All paths count, so an error can only keep a number in doubt.

use super::x86::{decoder, names_thread_slot};
use super::{Code, Landing, Reference, Space};
use foldhash::HashMap;
use iced_x86::{FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, OpKind, Register, UsedRegister};

/// What a value may be made from, as a set. Each candidate has a bit above these, which it may share with others.
type Sources = u64;
const BASE: Sources = 1;
/// The base and something that may be an index.
const SUM: Sources = 2;
/// The argument from which a call makes the base.
const REQUEST: Sources = 4;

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
    pushes_arguments: bool,
    met: Sources,
    has_grown: bool,
}

fn bit(candidate: usize) -> Sources {
    8 << (candidate % 61)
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

/// With its offset, the base gives a variable's address. mold subtracts to get from one base to another.
fn made_from_base(instruction: &Instruction, value: Sources) -> Sources {
    let is_constant = instruction.op1_kind() == OpKind::Immediate32to64;
    let is_displaced = instruction.memory_index() == Register::None && instruction.memory_displ_size() >= 4;
    match instruction.mnemonic() {
        Mnemonic::Mov => value,
        Mnemonic::Sub if is_constant => value,
        Mnemonic::Add if is_constant => value & SUM,
        Mnemonic::Lea if is_displaced => value & SUM,
        _ => value & !BASE | SUM,
    }
}

impl Flows<'_> {
    /// The candidates in an instruction's displacement and in its immediate.
    fn own(&self, instruction: &Instruction) -> [Sources; 2] {
        let first = self.candidates.partition_point(|it| it.at < instruction.ip());
        let own = (first..).zip(&self.candidates[first..]).take_while(|it| it.1.at < instruction.next_ip());
        let has_immediate =
            instruction.op_kinds().any(|it| matches!(it, OpKind::Immediate32to64 | OpKind::Immediate64));
        let mut sources = [0; 2];
        own.for_each(|(at, it)| sources[usize::from(has_immediate && it.end() == instruction.next_ip())] |= bit(at));
        sources
    }

    /// It lies at its own address. mold zeroes a register to get there.
    fn loads_thread_pointer(&self, instruction: &Instruction) -> bool {
        const ZEROES_RAX: u64 = 0xc031;
        instruction.memory_displacement64() == 0
            && (instruction.memory_base() == Register::None
                || self.space.word(instruction.ip().wrapping_sub(2), 2) == Some(ZEROES_RAX))
    }

    fn meet(&mut self, sources: Sources) {
        self.met |= if sources & (BASE | SUM) == 0 { 0 } else { sources };
    }

    fn slot(&self, instruction: &Instruction) -> Option<(Register, u64)> {
        let base = instruction.memory_base();
        let offset =
            if base == Register::RSP && self.pushes_arguments { 0 } else { instruction.memory_displacement64() };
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
        let [displacement, immediate] = self.own(instruction);
        let is_threaded = instruction.segment_prefix() == Register::FS;
        let mut value = immediate;
        for (at, kind) in (0..).zip(instruction.op_kinds()) {
            let is_read = !matches!(accesses[at as usize], OpAccess::Write | OpAccess::None);
            if kind == OpKind::Register && is_read {
                value |= held(instruction.op_register(at));
            } else if kind == OpKind::Memory {
                let address = displacement | held(instruction.memory_base()) | held(instruction.memory_index());
                self.meet(address | Sources::from(is_threaded));
                value |= match instruction.mnemonic() {
                    Mnemonic::Lea if names_thread_slot(self.space, instruction) => REQUEST,
                    Mnemonic::Lea => address,
                    _ if !is_read => 0,
                    _ if is_threaded => Sources::from(self.loads_thread_pointer(instruction)),
                    _ => self.slot(instruction).and_then(|it| self.slots.get(&it).copied()).unwrap_or(0),
                };
            }
        }
        self.meet(value);
        // A loop may run from one offset to another, and only compare with the second.
        if instruction.mnemonic() == Mnemonic::Cmp && value & self.met & !(BASE | SUM | REQUEST) != 0 {
            self.met |= value;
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
            state[RAX] = kept | Sources::from((state[RAX] | state[RDI]) & REQUEST != 0);
            state[RDI] &= !REQUEST;
        }
    }
}

/// For each of the sorted candidates, whether it may meet the base. The sorted parts are those of one function, and
/// the functions that it jumps to.
pub fn may_be_offsets(parts: &[Code], candidates: &[Reference]) -> Option<Vec<bool>> {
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
        pushes_arguments: parts.iter().any(pushes_arguments),
        met: 0,
        has_grown: true,
    };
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
            return Some((0..candidates.len()).map(|at| met & bit(at) != 0).collect());
        }
    }
    None
}

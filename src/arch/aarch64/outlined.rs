//! Runs of instructions that a compiler moved into functions of their own, to share them.
//!
//! LLVM cuts such a run anywhere, so an `adrp` and its use may lie in two functions. The caller's scan reads on through
//! the callee, and gives that the references which it cannot find alone.

use super::{Scanner, State, Value, field, flow, words};
use crate::arch::flow::Flow;
use crate::arch::{Code, Reference, Role, Space, Usage};

/// In instructions.
const LONGEST_RUN: usize = 32;

/// An instruction of a callee, which has its index after those of the function itself.
pub(super) struct Borrowed {
    pub address: u64,
    /// The index of the call.
    pub call: usize,
}

/// A function that is the compiler's own work saves no frame pointer, and a stub begins with a page in `x16`.
fn is_of_plain_function(word: u32) -> bool {
    word & 0xfe40_7fff == 0xa800_7bfd || word & 0x9f00_001f == 0x9000_0010
}

/// The registers of a caller's that an instruction stores on the stack, with `stp` or `str`.
fn saved_registers(word: u32) -> impl Iterator<Item = usize> {
    let (is_pair, is_single) = (word & 0xfe40_03e0 == 0xa800_03e0, word & 0xfec0_03e0 == 0xf800_03e0);
    let stored = [(is_pair || is_single).then_some(word & 31), is_pair.then_some(field(word, 10, 5))];
    stored.into_iter().flatten().filter(|it| (19..30).contains(it)).map(|it| it as usize)
}

/// `sub sp, sp, #n`, or a store of a pair before the stack pointer. The slots are then a callee's own.
fn grows_stack(word: u32) -> bool {
    word & 0xff80_03ff == 0xd100_03ff || word & 0xffe0_03e0 == 0xa9a0_03e0
}

/// The instructions of a function that is one straight run, as outlined ones are.
pub fn straight_run(space: Space, start: u64) -> Option<Code> {
    let code = Code::new(space, start..start.saturating_add(4 * LONGEST_RUN as u64));
    let is_straight = |word: u32| matches!(flow(word), Flow::Next | Flow::Call);
    let (last, end) = words(&code).enumerate().find(|&(_, word)| !is_straight(word) || is_of_plain_function(word))?;
    let is_code = || space.memory.extent_at(start).is_some_and(|it| it.role == Role::Code);
    (matches!(flow(end), Flow::Return | Flow::Jump | Flow::Leave) && is_code())
        .then(|| Code { bytes: &code.bytes[..4 * last + 4], ..code })
}

impl Scanner<'_> {
    /// The call through which the instruction with this index was reached, unless it is the function's own.
    pub(super) fn call_of(&self, at: usize) -> Option<usize> {
        Some(self.borrowed[at.checked_sub(self.count)?].call)
    }

    /// Applies what a callee does, if that is one straight run. Says whether it was.
    pub(super) fn read_through(&mut self, call: usize, target: u64, state: &mut State) -> bool {
        let space = self.code.space;
        let Some(run) = space.is_linked().then(|| straight_run(space, target)).flatten() else { return false };
        let (mut at, before) = (self.words.len(), state.registers);
        let callers_spills = words(&run).any(grows_stack).then(|| state.spills.clone());
        self.words.extend(words(&run));
        self.borrowed.extend(run.range().step_by(4).map(|address| Borrowed { address, call }));
        while at + 1 < self.words.len() {
            match flow(self.words[at]) {
                Flow::Call => state.call(),
                _ if self.pair(at, None, state) => at += 1,
                _ => self.step(at, None, state),
            }
            at += 1;
        }
        if self.words.last().is_some_and(|&end| flow(end) != Flow::Return) {
            state.call();
        }
        // Any other small function may return an address, with which no offset of its caller's has to do.
        let is_foreign = |value: Value| match value {
            Value::Address(reference, _) => !self.code.range().contains(&self.references[reference as usize].at),
            _ => false,
        };
        state.registers.iter_mut().filter(|it| is_foreign(**it)).for_each(|it| *it = Value::Unknown);
        if let Some(spills) = callers_spills {
            state.spills = spills;
            let is_callees = |(now, before): &(&mut Value, Value)| matches!(now, Value::Frame(..)) && **now != *before;
            state.registers.iter_mut().zip(before).filter(is_callees).for_each(|it| *it.0 = Value::Unknown);
        }
        // One that keeps no frame pointer still restores what it saves.
        for register in words(&run).flat_map(saved_registers) {
            if state.registers[register] == Value::Unknown {
                state.registers[register] = before[register];
            }
        }
        state.registers[30] = Value::Unknown;
        true
    }
}

/// Leaves one of each reference that several callers gave. A page that one of them uses needs no check of its own.
pub fn merge_borrowed(sorted: &mut Vec<Reference>) {
    let is_field = |it: &Reference| it.width > 0 && it.kind == crate::arch::kind::OPERAND;
    for run in sorted.chunk_by_mut(|a, b| a.at == b.at).filter(|run| run.len() > 1) {
        if run.iter().filter(|it| is_field(it)).count() > 1 {
            run.sort_by_key(|it| (!is_field(it), it.target));
        }
    }
    sorted.dedup_by(|later, first| {
        is_field(later) && is_field(first) && (later == first || later.at == first.at && later.usage == Usage::Page)
    });
}

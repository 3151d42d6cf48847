//! What each instruction reads and writes, in terms that are the same for x86-64 and AArch64.
//!
//! Two instructions with equal `operation`s compute the same function of what they read, whichever
//! registers they name. An instruction that is not understood is a barrier.

mod aarch64;
pub mod aarch64_switch;
mod aarch64_vector;
pub mod uses;
mod x86;

pub use super::flow::Flow;

use super::{Arch, Code, Reference};
use smallvec::SmallVec;

/// General registers are numbered from 0, vector registers from here.
pub const VECTORS: u8 = 32;
/// The flags are the lanes of this register and the next.
pub const FLAGS: u8 = 64;
pub const REGISTERS: usize = 66;
/// A register has parts that can be written alone: on x86-64 `al`, `ah` and the rest of `rax`.
pub const LANES: usize = 3;
const ALL_LANES: u8 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Operand {
    pub register: u8,
    /// A bit for each lane.
    pub lanes: u8,
}

impl Operand {
    pub fn whole(register: u8) -> Self {
        Operand { register, lanes: ALL_LANES }
    }

    /// Its lanes, as indices among those of all registers.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        let own = (0..LANES).filter(move |lane| self.lanes >> lane & 1 == 1);
        own.map(move |lane| usize::from(self.register) * LANES + lane)
    }
}

/// What an instruction may not pass, beside those that it shares registers with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Order {
    #[default]
    Free,
    /// A plain load or store, whose address decides.
    Memory,
    /// It keeps its place among memory accesses and calls.
    Fixed,
    /// It keeps its position in its block, as the mark at an indirect branch's target must.
    Pinned,
    /// It may read and write anything.
    Barrier,
}

#[derive(Debug, Clone, Copy)]
pub struct Access {
    pub base: Option<u8>,
    pub index: Option<u8>,
    /// What the index register is multiplied by, or 0 without one.
    pub scale: u8,
    pub offset: i64,
    pub size: u8,
}

/// The few computations through which the frame and jump tables are followed. All are of 64 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Motion {
    #[default]
    None,
    /// The only write gets the very value of the only read.
    Copy,
    /// Registers from consecutive words.
    Load([Option<u8>; 2]),
    Store([Option<u8>; 2]),
    /// The first write gets a 32-bit value from memory, with its sign.
    LoadOffset,
    /// The first write gets the sum of the two reads.
    Sum,
    /// The first write gets this register plus a multiple of another.
    ScaledSum(u8),
    /// The first write gets the target of the reference.
    Address,
    /// The first write gets this address within the function, which `operation` leaves out.
    Label(u64),
}

/// `to = from + by`.
#[derive(Debug, Clone, Copy)]
pub struct Shift {
    pub to: u8,
    pub from: u8,
    pub by: i64,
}

#[derive(Debug, Clone, Default)]
pub struct Effect {
    pub address: u64,
    pub length: u8,
    /// All that decides what it does, but for its registers and the targets of its references.
    pub operation: SmallVec<[u64; 8]>,
    pub reads: SmallVec<[Operand; 4]>,
    pub writes: SmallVec<[Operand; 4]>,
    /// Written with a value that may also depend on the old one.
    pub merges: SmallVec<[Operand; 4]>,
    /// The read at this index may change places with the next.
    pub commutes: Option<usize>,
    pub order: Order,
    pub flow: Flow,
    /// Where a jump or branch leads, if it stays in the function.
    pub label: Option<u64>,
    /// A branch is taken where the condition in `operation` is false.
    pub is_inverted: bool,
    /// The register that an indirect jump goes through, unless it goes through memory.
    pub through: Option<u8>,
    pub access: Option<Access>,
    /// The base register to which a barrier adds an index.
    pub indexed_base: Option<u8>,
    pub adds_to_memory: bool,
    /// It reads only the register that it writes, and the result does not depend on it.
    pub ignores_old_value: bool,
    pub motion: Motion,
    pub shift: Option<Shift>,
    /// The register that it writes gets a number that is at most this.
    pub ceiling: Option<u32>,
    /// The register that it writes gets this number, which is negative.
    pub negative: Option<i32>,
    pub references: SmallVec<[Reference; 1]>,
}

impl Effect {
    pub fn written(&self) -> impl Iterator<Item = Operand> {
        self.writes.iter().chain(&self.merges).copied()
    }

    /// Whether it jumps or branches straight out of the function.
    pub fn is_tail_call(&self) -> bool {
        matches!(self.flow, Flow::Jump | Flow::Conditional) && self.label.is_none()
    }

    /// With two results in one place, which of them stays is not modelled.
    fn writes_twice(&self) -> bool {
        let overlap = |a: Operand, b: Operand| a.register == b.register && a.lanes & b.lanes != 0;
        self.written().enumerate().any(|(at, a)| self.written().take(at).any(|b| overlap(a, b)))
    }

    fn into_barrier(self, encoding: impl IntoIterator<Item = u64>) -> Self {
        let Effect { address, length, references, .. } = self;
        let operation = [u64::MAX].into_iter().chain(encoding).collect();
        Effect { address, length, references, operation, order: Order::Barrier, ..Effect::default() }
    }
}

/// A calling convention, as sets of registers. Each set is the widest that gcc or LLVM uses.
pub struct Convention {
    pub arguments: u64,
    pub first_argument: u8,
    pub results: u64,
    /// Those of a function that is declared to return a scalar or nothing, where a declaration is trusted.
    pub scalar_results: Option<u64>,
    /// What a callee keeps. Of a vector register that is the first lane.
    pub saved: u64,
    pub stack_pointer: u8,
    pub frame_pointer: u8,
    /// The register that holds the return address, if any.
    pub link: u64,
}

pub fn members(set: u64) -> impl Iterator<Item = u8> {
    (0..FLAGS).filter(move |register| set >> register & 1 == 1)
}

pub fn convention(arch: Arch) -> Option<&'static Convention> {
    match arch {
        Arch::X86_64 => Some(&x86::CONVENTION),
        Arch::Aarch64 => Some(&aarch64::CONVENTION),
        _ => None,
    }
}

/// The effect of each instruction, or nothing if some depend on where they lie in a way that no reference tells.
pub fn decode<'a>(code: &'a Code, references: &'a [Reference]) -> Box<dyn Iterator<Item = Option<Effect>> + 'a> {
    match code.space.arch {
        Arch::X86_64 => Box::new(x86::decode(code, references)),
        Arch::Aarch64 => Box::new(aarch64::decode(code, references)),
        _ => Box::new(std::iter::once(None)),
    }
}

/// A quick digest of the opcodes that no order, layout or choice of registers changes.
pub fn census(code: &Code) -> u64 {
    if code.space.arch == Arch::X86_64 { x86::census(code) } else { aarch64::census(code) }
}

const X86_DWARF_NUMBERS: [u16; 8] = [0, 2, 1, 3, 7, 6, 4, 5];

pub fn to_dwarf(arch: Arch, register: u8) -> gimli::Register {
    gimli::Register(match (arch, u16::from(register)) {
        (Arch::X86_64, number @ ..8) => X86_DWARF_NUMBERS[usize::from(number)],
        (Arch::X86_64, number @ 32..) => number - 15,
        (_, number @ 32..) => number + 32,
        (_, number) => number,
    })
}

pub fn from_dwarf(arch: Arch, register: gimli::Register) -> Option<u8> {
    let exists = |own: &u8| arch != Arch::X86_64 || own % VECTORS < 16;
    (0..FLAGS).filter(exists).find(|&own| to_dwarf(arch, own) == register)
}

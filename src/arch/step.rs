//! One instruction of an architecture that is read in a sweep: where it leads, and what it does with addresses.

pub use super::flow::Flow;
use super::{Reference, Usage};

/// What is done with the sum of a base, an index and an offset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// It is put in a register.
    Compute(u32),
    /// A register is loaded from it, with a word that is wide enough for an address or a table's offset.
    Load(u32),
    Store(u32),
    /// The word there is added to a register.
    Add(u32),
    /// So many words of four bytes are read or written from there on, which may be as many variables.
    Words(u32),
    /// Anything else is read or written there.
    Access,
    Jump,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sum {
    pub base: u32,
    pub index: Option<u32>,
    pub offset: i64,
    pub action: Action,
}

/// What an instruction contributes to an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Effect {
    #[default]
    None,
    /// It uses the program counter in a way that is not followed.
    ReadsPc,
    /// `lui`, `auipc`, `lis` or `movw`.
    Begin {
        register: u32,
        value: u64,
        is_relative: bool,
    },
    /// It adds the upper bits of an offset, as `addis` does.
    Raise {
        register: u32,
        base: u32,
        offset: i64,
    },
    /// `movt`.
    Extend {
        register: u32,
        upper: u64,
    },
    /// `larl` or `adr`.
    Locate {
        register: u32,
        address: u64,
    },
    /// It loads the word that its operand points at.
    Literal {
        register: u32,
    },
    /// It adds the program counter to a register, and keeps the sum or reads from there.
    AddPc {
        register: u32,
        pc: u64,
        to: Option<u32>,
    },
    Sum(Sum),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Step {
    pub address: u64,
    pub length: u8,
    pub flow: Flow,
    /// Its pc-relative operand.
    pub operand: Option<Reference>,
    /// Both see the registers as they were before it.
    pub effects: [Effect; 2],
    /// The bits of the immediate that a linker may have filled in for the first effect.
    pub immediate: u32,
    /// The registers that it may write, as a set.
    pub writes: u32,
    /// How many of the next instructions it makes conditional.
    pub guards: u8,
    pub is_conditional: bool,
    pub is_padding: bool,
    pub is_relocated: bool,
}

impl Step {
    pub fn new(address: u64, length: u8) -> Self {
        Step { address, length, ..Step::default() }
    }

    pub fn flow(self, flow: Flow) -> Self {
        Step { flow, ..self }
    }

    pub fn effect(mut self, effect: Effect) -> Self {
        self.effects[usize::from(self.effects[0] != Effect::None)] = effect;
        self
    }

    pub fn immediate(self, immediate: u32) -> Self {
        Step { immediate, ..self }
    }

    pub fn reads_pc(self) -> Self {
        self.effect(Effect::ReadsPc)
    }

    pub fn sum(self, base: u32, index: Option<u32>, offset: i64, action: Action) -> Self {
        let step = self.effect(Effect::Sum(Sum { base, index, offset, action }));
        if let Action::Compute(register) | Action::Load(register) | Action::Add(register) = action {
            step.writes(register)
        } else {
            step
        }
    }

    pub fn offset(self, base: u32, offset: i64, action: Action) -> Self {
        self.sum(base, None, offset, action)
    }

    pub fn copies(self, to: u32, from: u32) -> Self {
        self.offset(from, 0, Action::Compute(to))
    }

    pub fn adds(self, to: u32, first: u32, second: u32) -> Self {
        self.sum(first, Some(second), 0, Action::Compute(to))
    }

    pub fn writes(self, register: u32) -> Self {
        self.writes_all(1 << (register & 31))
    }

    pub fn writes_all(self, registers: u32) -> Self {
        Step { writes: self.writes | registers, ..self }
    }

    pub fn padding(self) -> Self {
        Step { is_padding: true, ..self }
    }

    pub fn field(&self, mask: u32, target: u64, usage: Usage) -> Reference {
        Reference { width: self.length.min(4), ..Reference::bits(self.address, mask, target, usage) }
    }

    pub fn refers(self, mask: u32, offset: i64, usage: Usage) -> Self {
        Step { operand: Some(self.field(mask, self.address.wrapping_add_signed(offset), usage)), ..self }
    }

    pub fn branch(self, flow: Flow, mask: u32, offset: i64) -> Self {
        self.refers(mask, offset, Usage::Branch).flow(flow)
    }

    pub fn end(&self) -> u64 {
        self.address + u64::from(self.length)
    }

    /// Where it branches, if the instruction itself says.
    pub fn label(&self) -> Option<u64> {
        self.operand.filter(|operand| operand.usage == Usage::Branch && !self.is_relocated).map(|branch| branch.target)
    }
}

/// The low bits of a value, as a signed number.
pub fn signed(value: u32, bits: u32) -> i64 {
    super::aarch64::signed_field(value, 0, bits)
}

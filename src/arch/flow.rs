//! Where control goes after an instruction, for every architecture.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Flow {
    #[default]
    Next,
    /// A no-op, which may be padding. Only the prover tells it from `Next`.
    Idle,
    Conditional,
    Jump,
    Call,
    /// To a place that the instruction does not give. Decoders that have no need to tell returns and traps
    /// apart give this for them too.
    Leave,
    Return,
    Trap,
    /// What follows is data, unless a branch leads there.
    End,
}

impl Flow {
    /// Whether the next instruction may run after it.
    pub fn goes_on(self) -> bool {
        matches!(self, Flow::Next | Flow::Idle | Flow::Conditional | Flow::Call)
    }
}

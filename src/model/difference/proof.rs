//! Differences in functions that were proved to do the same.

use super::Difference;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InProof {
    Rewritten(Rewrite),
}

/// The ways in which a function was rewritten. With none, only its jumps or padding differ.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Rewrite {
    pub registers_renamed: bool,
    pub operands_exchanged: bool,
    /// How many conditions were inverted.
    pub inverted: usize,
    /// How many instructions are encoded another way.
    pub encoded: usize,
    /// How many instructions moved within their blocks.
    pub moved: usize,
    pub moved_blocks: usize,
}

impl From<InProof> for Difference {
    fn from(difference: InProof) -> Self {
        Difference::Proof(difference)
    }
}

//! Differences in LLVM IR.

use super::Difference;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InIr {}

impl From<InIr> for Difference {
    fn from(difference: InIr) -> Self {
        Difference::Ir(difference)
    }
}

//! Differences in functions that were proved to do the same.

use super::Difference;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InProof {}

impl From<InProof> for Difference {
    fn from(difference: InProof) -> Self {
        Difference::Proof(difference)
    }
}

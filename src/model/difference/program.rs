//! Differences in code, data, symbols and sections.

use super::Difference;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InProgram {}

impl From<InProgram> for Difference {
    fn from(difference: InProgram) -> Self {
        Difference::Program(difference)
    }
}

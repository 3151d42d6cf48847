//! Differences in debug information.

use super::Difference;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InDebug {}

impl From<InDebug> for Difference {
    fn from(difference: InDebug) -> Self {
        Difference::Debug(difference)
    }
}

//! Differences in files, archives and trees.

use super::Difference;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InContainer {}

impl From<InContainer> for Difference {
    fn from(difference: InContainer) -> Self {
        Difference::Container(difference)
    }
}

//! What the names in a Go program show.

use crate::model::{Draft, Kind, Reason};

/// The linker keeps a string that `-X` sets under the variable's name with this ending.
pub fn linked_value(draft: &Draft) -> Option<Reason> {
    let is_linked = |symbol: &String| symbol.strip_suffix(".str").is_some_and(|variable| variable.contains('.'));
    (draft.kind == Kind::Data && draft.symbol.as_ref().is_some_and(is_linked)).then_some(Reason::LinkedValue)
}

//! What a calm finding may rest on where the files do not hold the answer.

use super::keyed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

keyed! {
    /// Something that is taken to hold, though the files do not show it.
    Assumption {
        /// A word that could be an address is a number.
        Number = "word-is-number",
        /// An address outside an object, or at its end, stands for that object.
        OutsideBase = "base-outside-object",
        /// Data with no recorded size has the bounds that its uses and both files suggest.
        Bounds = "nameless-bounds",
        /// Equal constants are interchangeable.
        EqualConstants = "equal-constants",
        /// A callee follows the platform's calling convention.
        Convention = "calling-convention",
        /// IFUNC resolvers depend neither on one another nor on the order of the PLT.
        Resolvers = "independent-resolvers",
    }
}

/// The uses of one assumption.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reliance {
    /// Which assumption.
    pub key: Assumption,
    /// How many places rest on it.
    pub count: usize,
    /// The name of one of them.
    pub example: String,
}

impl Reliance {
    /// One entry for each assumption, with the first example of it.
    pub(crate) fn totals<'a>(uses: impl IntoIterator<Item = &'a Reliance>) -> Vec<Reliance> {
        let mut totals = std::collections::BTreeMap::new();
        for one in uses {
            let total = totals.entry(one.key).or_insert_with(|| Reliance { count: 0, ..one.clone() });
            total.count = total.count.saturating_add(one.count);
        }
        totals.into_values().collect()
    }
}

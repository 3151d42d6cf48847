//! Sharing a tree's files out among machines.

use crate::model::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

/// One of several shares of a tree's files, written `K/N`. A file's share depends only on its path and on `N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

/// Marks the report of one shard.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Share {
    /// Which shard it is.
    pub number: Shard,
    /// A digest of all paths in both trees and of the path mappings, which the shards of one run have in common.
    pub run: String,
}

impl Shard {
    pub(crate) fn takes(self, path: &str) -> bool {
        XxHash3_64::oneshot(path.as_bytes()) % u64::from(self.count) == u64::from(self.index - 1)
    }
}

impl Share {
    pub(crate) fn new<'a>(number: Shard, texts: impl Iterator<Item = &'a String>) -> Self {
        let run = texts.fold(0, |seed, text| XxHash3_64::oneshot_with_seed(seed, text.as_bytes()));
        Share { number, run: format!("{run:016x}") }
    }
}

impl std::str::FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parsed = || {
            let (index, count) = text.split_once('/')?;
            Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        parsed().filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or(Error::ShardSyntax)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

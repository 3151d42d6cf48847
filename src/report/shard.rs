//! Sharing a tree's files out among machines, and putting their reports together.

use super::{Report, SCHEMA};
use crate::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

/// One of several shares of a tree's files, written `K/N`. A file's share depends only on its path and on `N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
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

impl Report {
    /// Reads a JSON report that this release or an earlier one saved.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Report, Error> {
        #[derive(Deserialize)]
        struct Version {
            schema: u32,
        }
        let path = path.as_ref();
        let invalid = |reason: String| Error::Saved { path: path.into(), reason: super::printable(&reason) };
        let json = crate::input::read_text(path)?;
        let Version { schema } = serde_json::from_str(&json).map_err(|error| invalid(error.to_string()))?;
        if schema > SCHEMA {
            return Err(invalid(format!("it has schema {schema}, which needs a later release")));
        }
        let mut report: Report = serde_json::from_str(&json).map_err(|error| invalid(error.to_string()))?;
        let stated = report.verdict;
        report.settle();
        match report.verdict == stated {
            true => Ok(report),
            false => Err(invalid(format!("its verdict is {stated}, but its findings say {}", report.verdict))),
        }
    }

    /// The report of one whole run, from those of all its shards in any order. A whole report comes back as it is.
    pub fn merge(reports: impl IntoIterator<Item = Report>) -> Result<Report, Error> {
        let refuse = |reason: String| Err(Error::Merge { reason });
        let mut shards = Vec::new();
        let mut whole = Vec::new();
        for mut report in reports {
            match report.shard.take() {
                Some(share) => shards.push((share, report)),
                None => whole.push(report),
            }
        }
        match (whole.len(), shards.len()) {
            (0, 0) => return refuse("there are no reports".into()),
            (1, 0) => return Ok(whole.remove(0)),
            (0, _) => shards.sort_by_key(|(share, _)| share.number.index),
            _ => return refuse("a report that is not of a shard can only be given alone".into()),
        }

        let (first, model) = &shards[0];
        let count = first.number.count;
        for ((before, _), (share, report)) in shards.iter().zip(&shards[1..]) {
            let number = share.number;
            if number.count != count || share.run != first.run || report.gate != model.gate {
                let what = if report.gate == model.gate { "files, options or number of shards" } else { "policy" };
                return refuse(format!("shards {} and {number} differ in their {what}", first.number));
            }
            if number == before.number {
                return refuse(format!("shard {number} is given twice"));
            }
        }
        let given = |index: &u32| shards.binary_search_by_key(index, |(share, _)| share.number.index).is_ok();
        if let Some(index) = (1..=count).find(|index| !given(index)) {
            return refuse(format!("shard {} is missing", Shard { index, count }));
        }

        let mut merged = Report { inputs: model.inputs.clone(), gate: model.gate.clone(), ..Report::default() };
        shards.into_iter().for_each(|(_, report)| merged.absorb(report));
        merged.settle();
        Ok(merged)
    }
}

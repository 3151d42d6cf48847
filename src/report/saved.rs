//! Opens saved reports, and joins those of shards.

use crate::model::{Error, Report, SCHEMA, Shard};
use serde::Deserialize;

impl Report {
    /// Reads a JSON report that this release or an earlier one saved.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Report, Error> {
        #[derive(Deserialize)]
        struct Version {
            schema: u32,
        }
        let path = path.as_ref();
        let invalid =
            |reason: String| Error::Saved { path: path.into(), reason: crate::util::text::printable(&reason) };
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
            let same_policy = report.gate == model.gate && report.strict == model.strict;
            if number.count != count || share.run != first.run || !same_policy {
                let what = if same_policy { "files, options or number of shards" } else { "policy" };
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

        let (inputs, gate, strict) = (model.inputs.clone(), model.gate.clone(), model.strict);
        let mut merged = Report { inputs, gate, strict, ..Report::default() };
        shards.into_iter().for_each(|(_, report)| merged.absorb(report));
        merged.settle();
        Ok(merged)
    }
}

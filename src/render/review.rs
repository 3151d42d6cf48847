//! What a reviewer asks first: what came and went, and which functions changed.

use crate::model::{Change, Finding, Kind, Report, Topic};
use std::collections::BTreeSet;

/// What came and went of one topic.
pub struct Turnover<'a> {
    pub heading: &'static str,
    pub items: Vec<(Change, &'a str)>,
    is_quoted: bool,
}

impl Turnover<'_> {
    pub fn spelled(&self) -> impl Iterator<Item = String> {
        self.items.iter().map(|&(change, text)| {
            let sign = if change == Change::Added { '+' } else { '-' };
            if self.is_quoted { format!("{sign}{text:?}") } else { format!("{sign}{text}") }
        })
    }
}

/// It covers waived findings too: an allowance for a function is no reason to miss its new string.
pub fn turnovers(report: &Report) -> Vec<Turnover<'_>> {
    let all = report.findings.iter().flat_map(|finding| finding.highlights.iter().map(move |it| (finding, it)));
    let all: BTreeSet<_> = all.map(|(at, it)| (&at.file, &at.member, it.topic, it.change, it.text.as_str())).collect();
    let of = |&topic: &Topic| {
        // What one finding of a file loses and another gains has only moved.
        let is_everywhere = |file, member, text| {
            [Change::Removed, Change::Added].iter().all(|&it| all.contains(&(file, member, topic, it, text)))
        };
        let own = all.iter().filter(|it| it.2 == topic && !is_everywhere(it.0, it.1, it.4));
        let items: BTreeSet<_> = own.map(|it| (it.3 != Change::Added, it.3, it.4)).collect();
        let heading = match topic {
            Topic::Protection => "protections",
            Topic::Library => "libraries",
            Topic::Import => "imports",
            Topic::Export => "exports",
            Topic::String => "strings",
        };
        let items: Vec<_> = items.into_iter().map(|(_, change, text)| (change, text)).collect();
        (!items.is_empty()).then_some(Turnover { heading, items, is_quoted: topic == Topic::String })
    };
    Topic::ALL.iter().filter_map(of).collect()
}

/// The findings about the program's own functions, but for those that only follow from moved lines.
pub fn functions(report: &Report) -> Vec<&Finding> {
    let is_side_effect =
        |it: &Finding| it.cause.and_then(|at| report.causes.get(at)).is_some_and(|it| it.kind.is_side_effect());
    let is_function = |it: &&Finding| it.kind == Kind::Code && !it.class.is_calm() && it.sites != [None; 2];
    report.findings.iter().filter(is_function).filter(|it| !it.outcome.is_waived() && !is_side_effect(it)).collect()
}

pub fn name(finding: &Finding) -> &str {
    finding.title.as_ref().unwrap_or(&finding.subject)
}

/// By how many bytes its subject grew.
pub fn growth(finding: &Finding) -> i128 {
    let [a, b] = finding.sites.map(|site| site.map_or(0, |it| i128::from(it.size)));
    b - a
}

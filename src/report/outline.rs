//! What a report for people says first, and what it folds away.

use super::{Change, Class, Finding, Kind, Report, count};
use std::collections::BTreeMap;

/// How many findings of one group a report of one screen shows in full.
pub const SHOWN_PER_GROUP: usize = 3;

/// The answer, after the verdict.
pub fn headline(report: &Report) -> &'static str {
    match (report.verdict, report.program) {
        (Class::Identical, _) => "the same bytes",
        (Class::Ordering, _) => "the same things in another order",
        (Class::Equivalent, _) => "the same meaning, written another way",
        (Class::Metadata, _) => "only facts about the build differ",
        (_, Class::Semantic) => "the program differs",
        (Class::Unknown, Class::Unknown) => "bytes differ that could not be interpreted",
        (_, Class::Unknown) => "debug information differs, and the program may",
        (Class::Unknown, _) => "the program is the same; debug information could not be shown to be",
        _ => "the program is the same; debug information differs",
    }
}

/// Counts of what was added, removed and changed, where there is too much to read.
pub fn totals(report: &Report) -> Vec<String> {
    let failing = || report.findings.iter().filter(|finding| !finding.class.is_calm());
    if failing().count() <= 10 {
        return Vec::new();
    }
    let total = |(kind, noun): (Kind, &str)| {
        let counted = |&change: &Change| {
            let number = failing().filter(|finding| finding.kind == kind && finding.change == change).count();
            (number > 0).then(|| format!("{number} {change}"))
        };
        let counts: Vec<_> = Change::ALL.iter().filter_map(counted).collect();
        (!counts.is_empty()).then(|| format!("{noun}: {}", counts.join(", ")))
    };
    [(Kind::Code, "functions"), (Kind::Data, "data"), (Kind::Type, "types"), (Kind::File, "files")]
        .into_iter()
        .filter_map(total)
        .collect()
}

/// The findings of one cause, or those with none, by class and kind, from severe to mild.
pub fn groups(report: &Report, cause: Option<usize>) -> Vec<Vec<&Finding>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for finding in report.findings.iter().filter(|finding| finding.cause == cause) {
        groups.entry((std::cmp::Reverse(finding.class), finding.kind)).or_default().push(finding);
    }
    groups.into_values().collect()
}

/// The file, member and source line of a finding, where it has them.
pub fn whereabouts(finding: &Finding) -> String {
    let source = finding.source.as_ref().map(|source| {
        let name = source.path.rsplit(['/', '\\']).next().unwrap_or_default();
        if source.line == 0 { name.to_owned() } else { format!("{name}:{}", source.line) }
    });
    [finding.file.clone(), finding.member.clone(), source].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// One line for the findings of a group that are not shown.
pub fn folded(rest: &[&Finding]) -> String {
    let mut names: Vec<_> = rest.iter().map(|finding| finding.file.as_ref().unwrap_or(&finding.subject)).collect();
    names.dedup();
    let noun = format!("more {} finding", rest[0].kind);
    format!("{}: {}", count(rest.len(), &noun), super::some_of(names.into_iter().cloned()))
}

/// Text from an input, with everything that could act on a terminal or reorder a line spelled out.
pub fn printable(text: &str) -> String {
    let acts = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if acts(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

impl super::Side {
    pub(super) fn marker(self) -> char {
        match self {
            Self::A => '-',
            Self::B => '+',
            Self::Both | Self::Note => ' ',
        }
    }
}

//! What a report for people says first, and what it folds away.

use crate::model::{Allowance, Cause, Change, Class, Finding, Kind, Outcome, Reliance, Report, Source};
use crate::util::text::{count, some_of};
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

/// Whether the check passes, and why where that does not go without saying.
pub fn ruling(report: &Report) -> String {
    let counted = |(outcome, wording): (Outcome, &str)| {
        let number = report.findings.iter().filter(|finding| finding.outcome == outcome).count();
        (number > 0).then(|| format!("{} {wording}", count(number, "finding")))
    };
    let waived = report.findings.iter().any(|finding| finding.outcome.is_waived());
    let reasons = [
        (Outcome::Fails, "at or above the threshold"),
        (Outcome::Allowed, "allowed"),
        (Outcome::Ignored, if report.gate.is_of_coverage_alone() { "ignored" } else { "in debug information ignored" }),
        (Outcome::Passes, "below the threshold"),
    ];
    let ruling = format!("the check {}", if report.passed { "passes" } else { "fails" });
    let needs_reason = waived || report.passed != report.verdict.is_calm();
    let reasons = super::coverage::ruling(report)
        .into_iter()
        .chain(reasons.into_iter().filter_map(counted).filter(|_| needs_reason));
    match Vec::from_iter(reasons).join(", ") {
        reasons if reasons.is_empty() => ruling,
        reasons => format!("{ruling}: {reasons}"),
    }
}

/// What the report covers: a line for each class of files in a tree, and the shard. They hold text from the inputs.
pub fn files(report: &Report) -> Vec<String> {
    let line = |&class: &Class| {
        let files: Vec<_> = report.files.iter().filter(|file| file.class == class).map(|file| &file.path).collect();
        let head = format!("{} {class}", count(files.len(), "file"));
        (!files.is_empty()).then(|| match class {
            Class::Identical => head,
            _ => format!("{head}: {}", some_of(files.into_iter().cloned())),
        })
    };
    let shard = report.shard.iter().map(|share| format!("shard {} only", share.number));
    shard.chain(Class::ALL.iter().rev().filter_map(line)).collect()
}

/// The causes with a finding that is not waived, and their positions.
pub fn open_causes(report: &Report) -> Vec<(usize, &Cause)> {
    let open = report.findings.iter().filter(|finding| !finding.outcome.is_waived());
    let open: foldhash::HashSet<_> = open.filter_map(|finding| finding.cause).collect();
    report.causes.iter().enumerate().filter(|(at, _)| open.contains(at)).collect()
}

/// The files of a tree that a cause touches.
pub fn reach(report: &Report, cause: usize) -> Option<String> {
    let findings = report.findings.iter().filter(|finding| finding.cause == Some(cause));
    let touched: foldhash::HashSet<_> = findings.filter_map(|finding| finding.file.as_ref()).collect();
    let files: Vec<_> = report.files.iter().map(|file| &file.path).filter(|path| touched.contains(path)).collect();
    (files.len() > 1).then(|| format!("in {}: {}", count(files.len(), "file"), some_of(files.into_iter().cloned())))
}

/// Each allowance that is in use, with its findings.
pub fn allowed(report: &Report) -> Vec<(&Allowance, Vec<&Finding>)> {
    let findings = |at| report.findings.iter().filter(|finding| finding.allowance == Some(at)).collect::<Vec<_>>();
    let all = report.gate.allowances.iter().enumerate().map(|(at, allowance)| (allowance, findings(at)));
    all.filter(|(_, findings)| !findings.is_empty()).collect()
}

/// A line for each allowance or threshold that matches nothing.
pub fn stale(report: &Report) -> impl Iterator<Item = String> {
    let allowances = report.gate.allowances.iter().filter(|allowance| allowance.stale).map(|allowance| {
        let conditions: Vec<_> = allowance.conditions().map(|(key, value)| format!("{key} = {value:?}")).collect();
        format!("stale allowance: nothing matches {} ({})", conditions.join(", "), allowance.reason)
    });
    let thresholds = report.gate.thresholds.iter().filter(|threshold| threshold.stale);
    thresholds.map(|it| format!("stale threshold: no file matches {:?}", it.file.as_str())).chain(allowances)
}

/// A line for each assumption that findings rest on.
pub fn assumptions(report: &Report) -> impl Iterator<Item = String> {
    report.assumptions.iter().map(|reliance| assumption(report, reliance))
}

pub fn assumption(report: &Report, Reliance { key, count: uses, example }: &Reliance) -> String {
    let label = if report.strict { "not admitted by --strict" } else { "assumed" };
    format!("{label}: {key}, in {}, such as {example}. {}", count(*uses, "place"), key.description())
}

/// Counts of what was added, removed and changed, where there is too much to read, and of debug coverage.
pub fn totals(report: &Report) -> impl Iterator<Item = String> {
    changes(report).into_iter().chain(super::coverage::sentence(report))
}

fn changes(report: &Report) -> Vec<String> {
    let entries = entries(report.findings.iter().filter(|it| !it.class.is_calm() && !it.outcome.is_waived()), true);
    let failing = || entries.iter().map(|entry| entry.finding);
    if entries.len() <= 10 {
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

/// A finding, and the same one in later files and members, which is how one changed object shows in all that link it.
pub struct Entry<'a> {
    pub finding: &'a Finding,
    pub echoes: Vec<&'a Finding>,
}

impl Entry<'_> {
    pub fn echoed(&self) -> Option<String> {
        let places = self.echoes.iter().map(|echo| place(&echo.file, &echo.member));
        (!self.echoes.is_empty()).then(|| format!("also in {}", some_of(places)))
    }
}

fn entries<'a>(findings: impl Iterator<Item = &'a Finding>, fold: bool) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut firsts = foldhash::HashMap::default();
    for finding in findings {
        let key = (finding.class, finding.kind, finding.change, finding.outcome, &finding.subject);
        let first = *firsts.entry(key).or_insert(entries.len());
        // These two kinds name no thing that files have in common.
        let folds = fold && !matches!(finding.kind, Kind::File | Kind::Damage);
        let elsewhere = |other: &Finding| (&other.file, &other.member) != (&finding.file, &finding.member);
        match entries.get_mut(first).filter(|first| folds && elsewhere(first.finding)) {
            Some(first) if first.echoes.last().is_none_or(|last| elsewhere(last)) => first.echoes.push(finding),
            Some(_) => {}
            None => entries.push(Entry { finding, echoes: Vec::new() }),
        }
    }
    entries
}

/// The findings of one cause, or those with none, by class and kind, from severe to mild. Waived ones are left out.
pub fn groups(report: &Report, cause: Option<usize>, fold: bool) -> Vec<Vec<Entry<'_>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let findings = report.findings.iter().filter(|finding| finding.cause == cause && !finding.outcome.is_waived());
    for entry in entries(findings, fold) {
        let Finding { outcome, class, kind, .. } = *entry.finding;
        groups.entry((outcome != Outcome::Fails, std::cmp::Reverse(class), kind)).or_default().push(entry);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    // What came or went is mostly there for what changed.
    groups.sort_by_key(|&((passes, class, kind), ref group)| {
        (passes, class, kind != Kind::Code && group.iter().all(|it| it.finding.change != Change::Changed))
    });
    groups.into_iter().map(|(_, group)| group).collect()
}

/// The file and member, as a linker spells them.
pub fn place(file: &Option<String>, member: &Option<String>) -> String {
    match (file, member) {
        (Some(file), Some(member)) => format!("{file}({member})"),
        (file, member) => file.as_ref().or(member.as_ref()).cloned().unwrap_or_default(),
    }
}

/// A name for the two inputs.
pub fn title(report: &Report) -> String {
    report.inputs.as_ref().map_or("two builds".to_owned(), |[a, b]| format!("{a} and {b}"))
}

/// The file, member and source line of a finding, where it has them.
pub fn whereabouts(finding: &Finding) -> String {
    let source = finding.source.as_ref().map(line);
    [finding.file.clone(), finding.member.clone(), source].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// A source line, without its directory.
pub fn line(source: &Source) -> String {
    let name = source.path.rsplit(['/', '\\']).next().unwrap_or_default();
    if source.line == 0 { name.to_owned() } else { format!("{name}:{}", source.line) }
}

/// What the gate ignores.
pub fn ignored(report: &Report) -> &'static str {
    if report.gate.is_of_coverage_alone() { "all but coverage" } else { "debug information" }
}

/// The summary, and where it is.
pub fn sentence(finding: &Finding) -> String {
    match whereabouts(finding) {
        whereabouts if whereabouts.is_empty() => finding.summary.clone(),
        whereabouts => format!("{} ({whereabouts})", finding.summary),
    }
}

/// Why a finding does not count.
pub fn waiver<'a>(report: &'a Report, finding: &Finding) -> Option<&'a str> {
    let allowance = finding.allowance.and_then(|at| report.gate.allowances.get(at));
    let ignored = (finding.outcome == Outcome::Ignored).then_some(if report.gate.is_of_coverage_alone() {
        "only coverage counts"
    } else {
        "it is in debug information"
    });
    allowance.map(|allowance| allowance.reason.as_str()).or(ignored)
}

/// The waiver, cause, fix and assumptions of a finding that is shown on its own.
pub fn remarks(report: &Report, finding: &Finding) -> impl Iterator<Item = String> {
    let waiver = waiver(report, finding).map(|reason| format!("{}: {reason}", finding.outcome));
    let cause = finding.cause.and_then(|at| report.causes.get(at)).into_iter();
    let cause = cause.flat_map(|it| [format!("cause: {}", it.summary), format!("fix: {}", it.fix)]);
    waiver.into_iter().chain(cause).chain(finding.assumptions.iter().map(|it| assumption(report, it)))
}

/// A finding's details as a unified diff, cut off after some lines.
pub fn diff(finding: &Finding, most: usize) -> impl Iterator<Item = String> {
    let hidden = finding.details.len().saturating_sub(most);
    let lines = finding.details.iter().take(most).map(|line| format!("{} {}", line.side.marker(), line.text));
    lines.chain((hidden > 0).then(|| format!("  … {}", count(hidden, "more line"))))
}

/// One line for the findings of a group that are not shown.
pub fn folded(rest: &[Entry]) -> String {
    let name = |finding: &Finding| match finding.subject.as_str() {
        "contents" => place(&finding.file, &finding.member),
        _ => super::review::name(finding).to_owned(),
    };
    let mut names: Vec<_> = rest.iter().map(|entry| name(entry.finding)).collect();
    names.dedup();
    let noun = format!("more {} finding", rest[0].finding.kind);
    format!("{}: {}", count(rest.len(), &noun), some_of(names.into_iter()))
}

impl crate::Side {
    pub(super) fn marker(self) -> char {
        match self {
            Self::A => '-',
            Self::B => '+',
            Self::Both | Self::Note => ' ',
        }
    }
}

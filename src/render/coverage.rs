//! Debug coverage as sentences and tables, for every format.

use super::outline;
use crate::model::{CoverageTotals, Covered, Report, Source, VariableCoverage};
use crate::util::text::{count, some_of};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How many rows a table has in a report of one screen.
pub const WORST: usize = 10;

/// Its first columns hold figures, and its last text from the inputs.
pub struct Table {
    pub title: &'static str,
    pub heads: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
    pub hidden: usize,
}

/// The line for the head of a report.
pub fn sentence(report: &Report) -> Option<String> {
    let totals = CoverageTotals::of(&report.coverage);
    if report.coverage.is_empty() {
        let why = "debug coverage was not measured: no file that differs has DWARF, or the report was saved without it";
        return report.gate.max_coverage_loss.map(|_| why.to_owned());
    }
    let lost = variables(report).filter(|variable| variable.bytes_lost() > 0).count();
    let compared = report.coverage.iter().fold(0, |sum: u64, file| sum.saturating_add(file.compared));
    let changes = format!(
        "{lost} of {} lose some, and {} gain",
        count(compared as usize, "variable"),
        variables(report).count() - lost
    );
    let mut sentence = match totals {
        Some([a, b]) => format!("debug coverage goes from {} to {}: {changes}", a.mean, b.mean),
        None => format!("debug coverage in changed functions: {changes}; see --coverage"),
    };
    let unread = report.coverage.iter().fold(0, |sum: u64, file| sum.saturating_add(file.unread));
    if unread > 0 {
        sentence += &format!("; {} could not be read", count(unread as usize, "unit"));
    }
    Some(sentence)
}

/// What the gate's limit makes of it.
pub fn ruling(report: &Report) -> Option<String> {
    let most = report.gate.max_coverage_loss.filter(|_| report.shard.is_none())?;
    Some(match CoverageTotals::of(&report.coverage).as_ref().map(CoverageTotals::losses) {
        Some([variables, lines]) => {
            format!("variables lose {variables} and lines {lines} of their coverage, where {most} is allowed")
        }
        None => "no coverage to hold against the limit".to_owned(),
    })
}

fn variables(report: &Report) -> impl Iterator<Item = &VariableCoverage> {
    report.coverage.iter().flat_map(|file| &file.variables)
}

fn table<T>(
    title: &'static str,
    heads: &'static [&'static str],
    items: Vec<T>,
    most: usize,
    row: impl Fn(T) -> Vec<String>,
) -> Table {
    let hidden = items.len().saturating_sub(most);
    Table { title, heads, rows: items.into_iter().take(most).map(row).collect(), hidden }
}

fn at(name: &str, source: &Source) -> String {
    format!("{name}  ({})", outline::line(source))
}

/// The tables, each cut off after `most` rows. Without `--coverage` there are only those of variables.
pub fn tables(report: &Report, most: usize) -> Vec<Table> {
    let mut lost: Vec<_> = variables(report).collect();
    lost.sort_by_cached_key(|variable| Reverse(variable.bytes_lost()));
    let mut gained = lost.split_off(lost.partition_point(|variable| variable.bytes_lost() > 0));
    gained.reverse();
    let share =
        |bytes: Covered| if bytes.scope == 0 { "gone".to_owned() } else { format!("{:.0}%", f64::from(bytes.share())) };
    let row = |it: &VariableCoverage| {
        let name = at(&format!("{}::{}", it.function, it.name), &it.source);
        vec![it.bytes_lost().unsigned_abs().to_string(), share(it.bytes[0]), share(it.bytes[1]), name]
    };
    let heads = &["bytes", "first", "second", "variable"];
    let mut tables = vec![
        table("variables that lose", heads, lost, most, row),
        table("variables that gain", heads, gained, most, row),
    ];
    if let Some(totals) = CoverageTotals::of(&report.coverage) {
        tables.insert(0, of_totals(totals));
        let in_file = |it: &VariableCoverage| it.source.path.clone();
        let in_function = |it: &VariableCoverage| at(&it.function, &Source { line: 0, ..it.source.clone() });
        tables.push(sums(report, "functions that lose", &["bytes", "variables", "function"], most, in_function));
        tables.push(sums(report, "files that lose", &["bytes", "variables", "file"], most, in_file));
        tables.extend([calls(report, most), lines(report, most)]);
    }
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn of_totals(totals: [CoverageTotals; 2]) -> Table {
    type Figure = (&'static str, fn(CoverageTotals) -> String);
    let figures: Vec<Figure> = vec![
        ("mean coverage of variables and parameters", |it| it.mean.to_string()),
        ("those with no location", |it| it.unlocated.to_string()),
        ("bytes covered, of local variables", |it| it.variables.share().to_string()),
        ("bytes covered, of parameters", |it| it.parameters.share().to_string()),
        ("inlined calls", |it| it.calls.to_string()),
        ("source lines", |it| it.lines.to_string()),
    ];
    let row = |(name, figure): Figure| vec![figure(totals[0]), figure(totals[1]), name.to_owned()];
    table("totals", &["first", "second", "figure"], figures, usize::MAX, row)
}

/// The groups of variables that lose more than they gain.
fn sums(
    report: &Report,
    title: &'static str,
    heads: &'static [&'static str],
    most: usize,
    group: impl Fn(&VariableCoverage) -> String,
) -> Table {
    let mut sums = BTreeMap::<_, (i64, usize)>::new();
    for variable in variables(report) {
        let (bytes, losers) = sums.entry(group(variable)).or_default();
        (*bytes, *losers) =
            (bytes.saturating_add(variable.bytes_lost()), *losers + usize::from(variable.bytes_lost() > 0));
    }
    let mut sums: Vec<_> = sums.into_iter().filter(|(_, (bytes, _))| *bytes > 0).collect();
    sums.sort_by_key(|(_, (bytes, _))| Reverse(*bytes));
    table(title, heads, sums, most, |(name, (bytes, losers))| vec![bytes.to_string(), losers.to_string(), name])
}

fn calls(report: &Report, most: usize) -> Table {
    let mut calls: Vec<_> = report.coverage.iter().flat_map(|file| &file.calls).collect();
    calls.sort_by_key(|it| i128::from(it.counts[1]) - i128::from(it.counts[0]));
    table("inlined calls", &["first", "second", "function"], calls, most, |it| {
        vec![it.counts[0].to_string(), it.counts[1].to_string(), at(&it.function, &it.source)]
    })
}

fn lines(report: &Report, most: usize) -> Table {
    let mut files: Vec<_> = report.coverage.iter().flat_map(|file| &file.lines).collect();
    files.sort_by_key(|file| Reverse(file.lost.len()));
    table("source lines", &["lost", "gained", "file, and lost lines"], files, most, |file| {
        let name = format!("{}  {}", file.path, some_of(file.lost.iter().map(u64::to_string)));
        vec![file.lost.len().to_string(), file.gained.len().to_string(), name.trim_end().to_owned()]
    })
}

/// Whether the tables are what was asked for, and so come before the findings.
pub fn leads(report: &Report) -> bool {
    report.coverage.iter().any(|file| file.totals.is_some())
}

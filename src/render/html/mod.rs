//! One self-contained page. maud escapes every value, and the page's policy lets it load nothing.

mod changes;
mod picture;

use super::outline::{self};
use super::{Style, coverage};
use crate::model::{Class, Finding, Line, LineSide as Side, Report};
use crate::util::text::{count, printable};
use maud::{DOCTYPE, Markup, PreEscaped, html};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// How many findings start unfolded.
const OPEN: usize = 5;
const DETAIL_LINES: usize = 400;
/// How many bytes the findings may take, so that the page stays under 10 MB. Half of it is for details.
const BUDGET: usize = 7_000_000;
/// How many notes and causes are listed.
const LISTED: usize = 200;
const COVERAGE_ROWS: usize = 200;

pub fn render(report: &Report, style: Style) -> String {
    let title = printable(&outline::title(report));
    let summary = outline::files(report).into_iter().chain(outline::totals(report));
    let notes =
        report.notes.iter().take(if style.all { usize::MAX } else { LISTED }).map(|note| format!("note: {note}"));
    let mut ordered: Vec<_> = report.findings.iter().collect();
    ordered.sort_by_key(|finding| (finding.outcome.is_waived(), finding.outcome != crate::model::Outcome::Fails));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (report.verdict) ": " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.quiet { "dwarfdiff of " (title) }
                    h1 { span .badge .ordering[report.passed] .semantic[!report.passed] { (outline::ruling(report)) } }
                    p { (badge(report.verdict)) " " (outline::headline(report)) }
                    p { "program " (badge(report.program)) " debug information " (badge(report.debug)) }
                    ul { @for line in summary.chain(outline::assumptions(report)).chain(outline::stale(report)) { li { (printable(&line)) } } }
                    @if !report.notes.is_empty() {
                        details open[report.notes.len() <= OPEN] {
                            summary { (count(report.notes.len(), "note")) }
                            ul { @for note in notes { li { (printable(&note)) } } }
                        }
                    }
                }
                main {
                    @if coverage::leads(report) { (tables(report, style)) }
                    (changes::render(report, &ordered))
                    @if !report.causes.is_empty() { (causes(report, style)) }
                    @if !coverage::leads(report) { (tables(report, style)) }
                    @if !report.pictures.is_empty() { (picture::render(&report.pictures)) }
                    @if !report.findings.is_empty() { (findings(report, &ordered, style)) }
                }
                @if !report.findings.is_empty() { script { (PreEscaped(include_str!("filter.js"))) } }
            }
        }
    };
    page.into_string() + "\n"
}

fn badge(class: Class) -> Markup {
    html! { span class={ "badge " (class) } title=(class.description()) { (class) } }
}

fn tables(report: &Report, style: Style) -> Markup {
    let tables = coverage::tables(report, if style.all { usize::MAX } else { COVERAGE_ROWS });
    html! {
        @if !tables.is_empty() { h2 { "Debug coverage" } }
        @for (at, table) in tables.iter().enumerate() {
            details.coverage open[at < 2 && coverage::leads(report)] {
                summary { (table.title) }
                table {
                    thead { tr { @for head in table.heads { th { (head) } } } }
                    tbody { @for row in &table.rows { tr { @for cell in row { td { (printable(cell)) } } } } }
                }
                @if table.hidden > 0 { p { "The JSON report has " (count(table.hidden, "more row")) "." } }
            }
        }
    }
}

fn causes(report: &Report, style: Style) -> Markup {
    let cause = |(at, cause): (usize, &crate::model::Cause)| {
        html! {
            article.cause {
                h3 { (badge(cause.class)) " " (printable(&cause.summary)) }
                p { "Fix: " (printable(&cause.fix)) }
                p.quiet {
                    "Explains " (count(cause.explains, "finding"))
                    @if let Some(files) = outline::reach(report, at) { " " (printable(&files)) }
                }
            }
        }
    };
    let mut causes = report.causes.iter().enumerate().map(cause);
    html! {
        h2 { "Causes" }
        @for cause in causes.by_ref().take(OPEN) { (cause) }
        @if causes.len() > 0 {
            details { summary { (count(causes.len(), "more cause")) } @for cause in causes.take(if style.all { usize::MAX } else { LISTED }) { (cause) } }
        }
    }
}

fn findings(report: &Report, findings: &[&Finding], style: Style) -> Markup {
    let number = |class| report.findings.iter().filter(|finding| finding.class == class).count();
    let (budget, lines) = if style.all { (usize::MAX, usize::MAX) } else { (BUDGET, DETAIL_LINES) };
    let (mut listed, mut shown, mut in_details) = (String::new(), 0, 0);
    for (at, one) in findings.iter().enumerate() {
        let written = |lines| finding(report, one, at, lines).into_string();
        let (bare, detailed) = (written(0), (in_details < budget / 2).then(|| written(lines)));
        let detailed = detailed.filter(|text| listed.len() + text.len() <= budget);
        in_details += detailed.as_ref().map_or(0, |text| text.len().saturating_sub(bare.len()));
        let text = detailed.unwrap_or(bare);
        if listed.len() + text.len() > budget {
            break;
        }
        (listed, shown) = (listed + &text, at + 1);
    }
    html! {
        h2 { "Findings" }
        search {
            input #name type="search" placeholder="Filter by name, kind or file" aria-label="Filter by name, kind or file";
            @for &class in Class::ALL.iter().rev().filter(|&&class| number(class) > 0) {
                label { input type="checkbox" value=(class) checked; (badge(class)) " " (number(class)) }
            }
            output #shown {}
        }
        div #findings {
            (PreEscaped(listed))
        }
        @if shown < findings.len() {
            p { "This page leaves out " (count(findings.len() - shown, "finding")) ". The JSON report has all, and so does --all." }
        }
        button #more type="button" hidden { "Show more" }
    }
}

fn finding(report: &Report, finding: &Finding, at: usize, most: usize) -> Markup {
    let hidden = finding.details.len().saturating_sub(most);
    let source = finding.source.as_ref().map(|source| format!("source: {}:{}", source.path, source.line));
    let subject = format!("subject: {}", finding.subject);
    html! {
        details id={ "finding-" (at) } data-class=(finding.class) data-name=(printable(&finding.subject)) open[at < OPEN] {
            summary {
                (badge(finding.class)) " "
                @if finding.outcome.is_waived() { span.badge { (finding.outcome) } " " }
                (printable(&finding.summary)) " "
                span.quiet { (printable(&outline::whereabouts(finding))) " [" (finding.kind) "]" }
            }
            @for remark in [subject].into_iter().chain(source).chain(outline::remarks(report, finding)) {
                p { (printable(&remark)) }
            }
            @if !finding.details.is_empty() { (side_by_side(&finding.details[..finding.details.len() - hidden])) }
            @if hidden > 0 { p { "The JSON report has " (count(hidden, "more line")) "." } }
        }
    }
}

/// A row for each run of context or of changes, rather than for each line, keeps a page of many findings light.
fn side_by_side(lines: &[Line]) -> Markup {
    let changed = |line: &Line| matches!(line.side, Side::A | Side::B);
    let text = |run: &[Line], side| {
        let lines = run.iter().filter(|line| line.side == side);
        lines.map(|line| printable(&line.text) + "\n").collect::<String>()
    };
    html! {
        div.diff {
            @for run in lines.chunk_by(|a, b| a.side == b.side || changed(a) && changed(b)) {
                @match run[0].side {
                    Side::Note => div.remark { (text(run, Side::Note)) },
                    Side::Both => { div { (text(run, Side::Both)) } div { (text(run, Side::Both)) } },
                    Side::A | Side::B => { del { (text(run, Side::A)) } ins { (text(run, Side::B)) } },
                }
            }
        }
    }
}

//! The top of the page: what came and went, and a table of what changed.

use super::super::{outline, review};
use super::badge;
use crate::model::{Finding, Report};
use crate::util::text::printable;
use maud::{Markup, html};

/// The list of findings has the rest.
const ROWS: usize = 500;

pub fn render(report: &Report, findings: &[&Finding]) -> Markup {
    let changed: Vec<_> = findings.iter().enumerate().filter(|(_, finding)| !finding.class.is_calm()).collect();
    html! {
        @if !changed.is_empty() {
            h2 { "What changed" }
            dl {
                @for turnover in review::turnovers(report) {
                    dt { (turnover.heading) }
                    dd {
                        @for item in turnover.spelled().take(ROWS) { code { (clipped(&item)) } " " }
                        @if turnover.items.len() > ROWS { "and " (turnover.items.len() - ROWS) " more" }
                    }
                }
            }
            div.scroll {
                table #changes {
                    thead { tr {
                        @for heading in ["name", "kind", "change", "bytes", "where", "class", "check"] {
                            th.number[heading == "bytes"] { button type="button" { (heading) } }
                        }
                    } }
                    tbody {
                        @for (at, finding) in changed.iter().take(ROWS) {
                            tr {
                                td { a href={ "#finding-" (at) } { (clipped(review::name(finding))) } }
                                td { (finding.kind) }
                                td { (finding.change) }
                                td.number { @if finding.sites != [None; 2] { (format!("{:+}", review::growth(finding))) } }
                                td { (printable(&outline::whereabouts(finding))) }
                                td { (badge(finding.class)) }
                                td { (finding.outcome) }
                            }
                        }
                    }
                }
            }
            @if changed.len() > ROWS { p.quiet { "The findings below have " (changed.len() - ROWS) " more." } }
        }
    }
}

/// The finding itself has the whole text.
fn clipped(text: &str) -> String {
    let end = text.floor_char_boundary(200);
    printable(&text[..end]) + if end < text.len() { "…" } else { "" }
}

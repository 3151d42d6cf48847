//! Markdown for a job summary or a comment on a pull request.
//!
//! Text from the inputs goes only into code spans and fenced blocks. Escaping would not be enough, since forges make
//! links and mentions out of plain text.

use super::outline::{self, Entry};
use super::{Style, coverage};
use crate::model::{Outcome, Report};
use crate::util::text::{count, printable};

/// A GitHub comment holds 65,536 characters.
const BUDGET: usize = 60_000;
const WIDTH: usize = 300;

struct Page {
    text: String,
    all: bool,
    abridged: bool,
}

pub fn render(report: &Report, style: Style) -> String {
    let mut page = Page { text: String::new(), all: style.all, abridged: false };
    let status = if report.passed { "passes" } else { "fails" };
    page.block(format!("## dwarfdiff {status}\n\n**{}**: {}.", report.verdict, outline::headline(report)));
    let inputs = report.inputs.iter().map(|[a, b]| format!("compared {} with {}", page.code(a), page.code(b)));
    let files = outline::files(report).into_iter().map(|line| match line.split_once(": ") {
        Some((head, files)) => format!("{head}: {}", page.code(files)),
        None => line,
    });
    page.list(inputs.chain([outline::ruling(report)]).chain(files).chain(outline::totals(report)).collect());
    // These come first so that the budget never cuts them off.
    let notes = report.notes.iter().take(page.limit(10)).map(|note| format!("note: {}", page.code(note)));
    page.list(
        outline::assumptions(report)
            .chain(outline::stale(report).take(page.limit(20)))
            .map(|line| page.code(&line))
            .chain(notes)
            .collect(),
    );
    page.abridged |= report.notes.len() > page.limit(10) || outline::stale(report).count() > page.limit(20);

    if coverage::leads(report) || style.all {
        coverage::tables(report, page.limit(coverage::WORST)).iter().for_each(|table| page.table(table));
    }
    let causes = outline::open_causes(report);
    for &(at, cause) in causes.iter().take(page.limit(6)) {
        page.block(format!("### Cause of {}", count(cause.explains, "finding")));
        let reach = outline::reach(report, at).map(|files| page.code(&files));
        page.list(
            [page.code(&cause.summary), format!("fix: {}", page.code(&cause.fix))].into_iter().chain(reach).collect(),
        );
        page.groups(&outline::groups(report, Some(at), !style.all), 1);
    }
    page.abridged |= causes.len() > page.limit(6);
    let rest = outline::groups(report, None, !style.all);
    if !rest.is_empty() {
        page.block(format!("### {}", if causes.is_empty() { "Findings" } else { "Other findings" }));
        page.groups(&rest, 5);
    }

    let ignored: Vec<_> = report.findings.iter().filter(|finding| finding.outcome == Outcome::Ignored).collect();
    let allowed = outline::allowed(report).into_iter();
    let mut waived: Vec<_> =
        allowed.map(|(it, findings)| (format!("Allowed: {}", page.code(&it.reason)), findings)).collect();
    waived.extend((!ignored.is_empty()).then(|| (format!("Ignored: {}", outline::ignored(report)), ignored)));
    for (heading, findings) in waived {
        page.block(format!("### {heading}"));
        let shown = findings.iter().take(page.limit(5));
        let more = findings.len() - shown.len();
        let lines = shown.map(|finding| format!("{} {}", finding.class, page.code(&outline::sentence(finding))));
        page.list(lines.chain((more > 0).then(|| format!("and {more} more"))).collect());
    }
    if page.abridged {
        page.text += "This is abridged. The HTML and JSON reports have every finding.\n\n";
    }
    page.text.pop();
    page.text
}

impl Page {
    fn limit(&self, limit: usize) -> usize {
        if self.all { usize::MAX } else { limit }
    }

    fn block(&mut self, block: String) {
        if self.text.len() + block.len() > self.limit(BUDGET) {
            self.abridged = true;
        } else if !block.is_empty() {
            self.text += &(block + "\n\n");
        }
    }

    fn list(&mut self, items: Vec<String>) {
        self.block(items.iter().map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n"));
    }

    fn table(&mut self, table: &coverage::Table) {
        let rule = "|--:".repeat(table.heads.len() - 1);
        let mut block = format!("### Coverage: {}\n\n| {} |\n{rule}|---|", table.title, table.heads.join(" | "));
        for (name, figures) in table.rows.iter().filter_map(|row| row.split_last()) {
            // A bar ends a cell even within a code span, and a backslash before it would undo its escape.
            let name = self.code(&name.replace("\\|", "\\ |")).replace('|', "\\|");
            block += &format!("\n| {} | {name} |", figures.join(" | "));
        }
        self.block(block);
        self.abridged |= table.hidden > 0;
    }

    fn groups(&mut self, groups: &[Vec<Entry>], per_group: usize) {
        for group in groups {
            let class = group[0].finding.class;
            let (shown, rest) =
                group.split_at(group.len().min(self.limit(if class.is_calm() { 1 } else { per_group })));
            for entry in shown {
                let echoed = entry.echoed().map(|echoed| format!(", {}", self.code(&echoed))).unwrap_or_default();
                let mut block = format!("**{class}** {}{echoed}", self.code(&outline::sentence(entry.finding)));
                let diff: Vec<_> = outline::diff(entry.finding, self.limit(20)).map(|line| self.fit(&line)).collect();
                if !diff.is_empty() {
                    let diff = diff.join("\n");
                    let fence = fence(&diff, 3);
                    block += &format!("\n\n{fence}diff\n{diff}\n{fence}");
                }
                self.block(block);
            }
            if !rest.is_empty() {
                self.abridged = true;
                self.block(format!("**{class}** {}", self.code(&outline::folded(rest))));
            }
        }
    }

    fn fit(&self, text: &str) -> String {
        let mut text = printable(text);
        if let Some((cut, _)) = text.char_indices().nth(self.limit(WIDTH)) {
            text.replace_range(cut.., "…");
        }
        text
    }

    fn code(&self, text: &str) -> String {
        let text = self.fit(text);
        let (fence, space) = (fence(&text, 1), if text.contains('`') || text.is_empty() { " " } else { "" });
        format!("{fence}{space}{text}{space}{fence}")
    }
}

/// More backticks than the text has in a row.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(least.max(longest + 1))
}

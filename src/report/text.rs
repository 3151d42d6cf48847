//! The report for a terminal: the answer, the causes, and then whatever is left.

use super::outline::{self, printable};
use super::{Class, Finding, Report, Side, Style, count};
use anstyle::AnsiColor;

/// Once the report has this many lines, further findings get one line each.
const SCREEN: usize = 36;
const DETAIL_LINES: usize = 14;
const WIDTH: usize = 200;

struct Page {
    lines: Vec<String>,
    style: Style,
    abridged: bool,
}

pub fn render(report: &Report, style: Style) -> String {
    let mut page = Page { lines: Vec::new(), style, abridged: false };
    page.lines.push(format!("{}: {}", page.class(report.verdict), outline::headline(report)));
    page.lines.extend(outline::totals(report).into_iter().map(|total| format!("  {total}")));

    let shown_causes = if style.all { usize::MAX } else { 6 };
    for (at, cause) in report.causes.iter().enumerate().take(shown_causes) {
        let label = page.paint(anstyle::Style::new().bold(), "cause");
        let summary = page.fit(&cause.summary);
        page.lines
            .extend([String::new(), format!("{label}  {summary}  (explains {})", count(cause.explains, "finding"))]);
        page.lines.push(format!("  fix: {}", printable(&cause.fix)));
        page.groups(&outline::groups(report, Some(at)), "  ", 1);
    }
    if let Some(rest) = report.causes.get(shown_causes..).filter(|rest| !rest.is_empty()) {
        let findings = count(rest.iter().map(|cause| cause.explains).sum(), "finding");
        page.lines.extend([String::new(), format!("{} explain {findings}", count(rest.len(), "more cause"))]);
        page.abridged = true;
    }

    let rest = outline::groups(report, None);
    if !report.causes.is_empty() {
        let remains = match rest.first() {
            None => "Nothing else differs.",
            Some(worst) if worst[0].class.is_calm() => "Nothing else differs in meaning:",
            Some(_) => "Not explained by that:",
        };
        page.lines.extend([String::new(), remains.to_owned()]);
    }
    page.groups(&rest, "", outline::SHOWN_PER_GROUP);

    let shown_notes = if style.all { usize::MAX } else { 4 };
    page.abridged |= report.notes.len() > shown_notes;
    if !report.notes.is_empty() || page.abridged {
        page.lines.push(String::new());
    }
    page.lines.extend(report.notes.iter().take(shown_notes).map(|note| format!("note: {}", printable(note))));
    if page.abridged {
        page.lines.push("--all shows everything.".to_owned());
    }
    page.lines.join("\n") + "\n"
}

impl Page {
    fn groups(&mut self, groups: &[Vec<&Finding>], indent: &str, per_group: usize) {
        let mut spaced = true;
        for group in groups {
            let crowded = self.lines.len() > SCREEN;
            let shown = match self.style.all {
                true => group.len(),
                false if crowded || group[0].class.is_calm() && group.len() > 2 => 1,
                false => group.len().min(per_group.max(2)),
            };
            for finding in &group[..shown] {
                let room = match self.style.all {
                    true => usize::MAX,
                    // The worst findings keep their details, however many causes came before.
                    false
                        if self.lines.len() > SCREEN
                            && !(indent.is_empty() && std::ptr::eq(*finding, groups[0][0])) =>
                    {
                        0
                    }
                    false if finding.class.is_calm() => DETAIL_LINES / 2,
                    false => DETAIL_LINES,
                };
                let detailed = room > 0 && !finding.details.is_empty();
                if indent.is_empty() && (std::mem::replace(&mut spaced, detailed) || detailed) {
                    self.lines.push(String::new());
                }
                self.finding(finding, indent, room);
            }
            if shown < group.len() {
                self.abridged = true;
                let folded = self.fit(&outline::folded(&group[shown..]));
                self.lines.push(format!("{indent}{}  {folded}", self.class(group[0].class)));
            }
        }
    }

    fn finding(&mut self, finding: &Finding, indent: &str, room: usize) {
        let mut head = format!("{indent}{}  {}", self.class(finding.class), self.fit(&finding.summary));
        let whereabouts = outline::whereabouts(finding);
        if !whereabouts.is_empty() {
            head += &self.paint(anstyle::Style::new().dimmed(), &format!("  ({})", printable(&whereabouts)));
        }
        self.lines.push(head);
        for line in finding.details.iter().take(room) {
            let color = match line.side {
                Side::A => AnsiColor::Red.on_default(),
                Side::B => AnsiColor::Green.on_default(),
                Side::Note => anstyle::Style::new().dimmed(),
                Side::Both => anstyle::Style::new(),
            };
            let text = format!("{} {}", line.side.marker(), self.fit(&line.text));
            self.lines.push(format!("{indent}    {}", self.paint(color, &text)));
        }
        let hidden = finding.details.len().saturating_sub(room);
        self.abridged |= hidden > 0;
        if hidden > 0 && room > 0 {
            self.lines.push(format!("{indent}      … {}", count(hidden, "more line")));
        }
    }

    fn fit(&mut self, text: &str) -> String {
        let mut text = printable(text);
        if let Some((cut, _)) = text.char_indices().nth(WIDTH).filter(|_| !self.style.all) {
            text.replace_range(cut.., "…");
            self.abridged = true;
        }
        text
    }

    fn class(&self, class: Class) -> String {
        let color = match class {
            Class::Semantic => AnsiColor::Red,
            Class::Unknown => AnsiColor::Yellow,
            Class::Metadata => AnsiColor::Cyan,
            _ => AnsiColor::Green,
        };
        self.paint(color.on_default().bold(), class.key())
    }

    fn paint(&self, color: anstyle::Style, text: &str) -> String {
        if self.style.color { format!("{color}{text}{color:#}") } else { text.to_owned() }
    }
}

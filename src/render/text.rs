//! The report for a terminal: the answer, the causes, and then whatever is left.

use super::Style;
use super::outline::{self, Entry};
use super::{coverage, review};
use crate::model::Topic;
use crate::model::{Class, Finding, LineSide as Side, Outcome, Report};
use crate::util::text::{count, printable};
use anstyle::AnsiColor;

/// Once the report has this many lines, further findings get one line each.
const SCREEN: usize = 36;
const DETAIL_LINES: usize = 14;
/// How many changed functions one screen lists.
const LISTED: usize = 12;
const WIDTH: usize = 200;

struct Page {
    lines: Vec<String>,
    style: Style,
    abridged: bool,
}

pub fn render(report: &Report, style: Style) -> String {
    let mut page = Page { lines: Vec::new(), style, abridged: false };
    page.lines.push(format!("{}: {}", page.class(report.verdict), outline::headline(report)));
    for line in [outline::ruling(report)].into_iter().chain(outline::files(report)).chain(outline::totals(report)) {
        let line = page.fit(&line);
        page.lines.push(format!("  {line}"));
    }
    let leads = coverage::leads(report);
    if leads {
        page.coverage(report);
    }
    if !leads || style.all {
        page.review(report);
        page.findings(report);
    } else if !report.findings.is_empty() {
        page.lines.extend([String::new(), format!("{} not shown", count(report.findings.len(), "finding"))]);
        page.abridged = true;
    }
    if !leads && style.all {
        page.coverage(report);
    }
    for (allowance, findings) in outline::allowed(report) {
        page.waived("allowed", &allowance.reason, &findings);
    }
    let ignored: Vec<_> = report.findings.iter().filter(|finding| finding.outcome == Outcome::Ignored).collect();
    if !ignored.is_empty() && (!leads || style.all) {
        page.waived("ignored", outline::ignored(report), &ignored);
    }
    let stale: Vec<_> =
        outline::assumptions(report).chain(outline::stale(report)).map(|line| printable(&line)).collect();
    page.lines.extend((!stale.is_empty()).then(String::new).into_iter().chain(stale));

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
    fn coverage(&mut self, report: &Report) {
        for table in coverage::tables(report, if self.style.all { usize::MAX } else { coverage::WORST }) {
            let heads: Vec<_> = table.heads.iter().map(|&head| head.to_owned()).collect();
            self.lines.extend([String::new(), self.paint(anstyle::Style::new().bold(), table.title)]);
            for row in [&heads].into_iter().chain(&table.rows) {
                let Some((name, figures)) = row.split_last() else { continue };
                let (figures, name): (String, _) =
                    (figures.iter().map(|figure| format!("{figure:>10}")).collect(), self.fit(name));
                self.lines.push(format!("{figures}  {name}"));
            }
            self.more(table.hidden);
        }
    }

    fn review(&mut self, report: &Report) {
        // One finding shows all of this itself.
        if report.findings.iter().filter(|it| !it.class.is_calm()).count() < 2
            && report.findings.iter().flat_map(|it| &it.highlights).all(|it| it.topic == Topic::String)
        {
            return;
        }
        let most = if self.style.all { usize::MAX } else { LISTED };
        let start = self.lines.len();
        for turnover in review::turnovers(report) {
            let (items, mut shown) = (Vec::from_iter(turnover.spelled()), 0);
            let is_long = items.iter().map(|item| item.len() + 2).sum::<usize>() > WIDTH / 2;
            for row in items.chunks(if is_long { 1 } else { items.len() }).take(most / 2) {
                let (heading, text) = (if shown == 0 { turnover.heading } else { "" }, self.fit(&row.join("  ")));
                self.lines.push(format!("{heading:11}  {text}"));
                shown += row.len();
            }
            self.more(items.len() - shown);
        }
        let functions = review::functions(report);
        for finding in functions.iter().take(most).filter(|_| functions.len() > 1) {
            let text = self.fit(&format!("{}  {}", review::name(finding), outline::whereabouts(finding)));
            self.lines.push(format!(
                "{:7} {:+6} bytes  {}",
                finding.change.key(),
                review::growth(finding),
                text.trim_end()
            ));
        }
        self.more(functions.len().saturating_sub(most));
        if self.lines.len() > start {
            self.lines.insert(start, String::new());
        }
    }

    fn more(&mut self, hidden: usize) {
        self.lines.extend((hidden > 0).then(|| format!("{:11}  and {hidden} more", "")));
        self.abridged |= hidden > 0;
    }

    /// Causes and the findings that have none. What fails comes before mild causes, and before side effects.
    fn findings(&mut self, report: &Report) {
        let mut causes = outline::open_causes(report);
        let hidden = causes.split_off(causes.len().min(if self.style.all { usize::MAX } else { 6 }));
        let rest = outline::groups(report, None, !self.style.all);
        let (failing, mild) = rest.split_at(rest.partition_point(|group| group[0].finding.outcome == Outcome::Fails));
        let unexplained = failing.iter().map(Vec::len).sum::<usize>();
        let fails = |at: usize| report.findings.iter().any(|it| it.cause == Some(at) && it.outcome == Outcome::Fails);
        let (leading, trailing): (Vec<_>, Vec<_>) = causes.iter().partition(|(at, cause)| {
            unexplained == 0 || fails(*at) && !cause.kind.is_side_effect() && unexplained <= cause.explains.max(LISTED)
        });
        leading.iter().for_each(|&(at, _)| self.cause(report, at, unexplained));
        if unexplained > 0 {
            self.lines.extend(
                (!leading.is_empty())
                    .then(|| [String::new(), "Not explained by that:".to_owned()])
                    .into_iter()
                    .flatten(),
            );
            self.groups(failing, "", outline::SHOWN_PER_GROUP);
        }
        trailing.iter().for_each(|&(at, _)| self.cause(report, at, unexplained));
        if !hidden.is_empty() {
            let findings = count(hidden.iter().map(|(_, cause)| cause.explains).sum(), "finding");
            self.lines.extend([String::new(), format!("{} explain {findings}", count(hidden.len(), "more cause"))]);
            self.abridged = true;
        }
        if !causes.is_empty() && unexplained == 0 {
            let waived = report.findings.iter().any(|finding| finding.outcome.is_waived());
            let remains = match mild.iter().map(|group| group[0].finding.class).max() {
                None if waived => "Nothing else counts.",
                None => "Nothing else differs.",
                Some(worst) if worst.is_calm() && !waived => "Nothing else differs in meaning:",
                Some(_) => "Not explained by that:",
            };
            self.lines.extend([String::new(), remains.to_owned()]);
        }
        self.groups(mild, "", outline::SHOWN_PER_GROUP);
    }

    fn cause(&mut self, report: &Report, at: usize, unexplained: usize) {
        let cause = &report.causes[at];
        let (label, summary) = (self.paint(anstyle::Style::new().bold(), "cause"), self.fit(&cause.summary));
        self.lines
            .extend([String::new(), format!("{label}  {summary}  (explains {})", count(cause.explains, "finding"))]);
        self.lines.push(format!("  fix: {}", printable(&cause.fix)));
        self.lines.extend(outline::reach(report, at).map(|files| format!("  {}", printable(&files))));
        // Beside a real difference, mere order gets no more room than its cause takes. Nor does a side issue.
        let is_mere_order = cause.class == Class::Ordering && !report.verdict.is_calm();
        let is_side_issue = unexplained > cause.explains.max(SCREEN) || unexplained > 0 && cause.kind.is_side_effect();
        if (is_mere_order || is_side_issue) && !self.style.all {
            self.abridged = true;
        } else {
            self.groups(&outline::groups(report, Some(at), !self.style.all), "  ", 1);
        }
    }

    fn waived(&mut self, label: &str, reason: &str, findings: &[&Finding]) {
        let label = self.paint(anstyle::Style::new().bold(), label);
        self.lines.extend([String::new(), format!("{label}  {}", printable(reason))]);
        let (shown, room) = if self.style.all { (usize::MAX, usize::MAX) } else { (outline::SHOWN_PER_GROUP, 0) };
        for finding in findings.iter().take(shown) {
            self.finding(finding, "  ", room);
        }
        if findings.len() > shown {
            self.lines.push(format!("  and {}", count(findings.len() - shown, "more finding")));
            self.abridged = true;
        }
    }

    fn groups(&mut self, groups: &[Vec<Entry>], indent: &str, per_group: usize) {
        let mut spaced = true;
        for group in groups {
            let crowded = self.lines.len() > SCREEN;
            let shown = match self.style.all {
                true => group.len(),
                false if crowded || group[0].finding.class.is_calm() && group.len() > 2 => 1,
                false => group.len().min(per_group.max(2)),
            };
            for entry in &group[..shown] {
                let finding = entry.finding;
                let room = match self.style.all {
                    true => usize::MAX,
                    // The worst findings keep their details, however many causes came before.
                    false
                        if self.lines.len() > SCREEN
                            && !(indent.is_empty() && std::ptr::eq(finding, groups[0][0].finding)) =>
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
                if let Some(echoed) = entry.echoed() {
                    let echoed = self.fit(&echoed);
                    self.lines.push(format!("{indent}    {echoed}"));
                    self.abridged = true;
                }
            }
            if shown < group.len() {
                self.abridged = true;
                let folded = self.fit(&outline::folded(&group[shown..]));
                self.lines.push(format!("{indent}{}  {folded}", self.class(group[0].finding.class)));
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

//! JUnit XML: a test case for each file.

use super::outline::{self};
use crate::model::{Finding, Outcome, Report};
use crate::util::text::{count, printable};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;

/// Servers refuse a report of many megabytes.
const FINDINGS_PER_CASE: usize = 50;
const DETAIL_LINES: usize = 40;

type Xml = Writer<Vec<u8>>;

pub fn render(report: &Report) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    document(&mut xml, report).expect("writing to memory succeeds");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn document(xml: &mut Xml, report: &Report) -> io::Result<()> {
    let mut by_file = foldhash::HashMap::<_, Vec<_>>::default();
    for finding in &report.findings {
        by_file.entry(finding.file.as_ref()).or_default().push(finding);
    }
    let title = outline::title(report);
    let mut cases: Vec<_> = report.files.iter().map(|file| (&file.path, Some(&file.path))).collect();
    if cases.is_empty() && report.shard.is_none() {
        cases.push((&title, None));
    }
    let failures = by_file.values().filter(|findings| findings.iter().any(|it| it.outcome == Outcome::Fails)).count();
    let coverage = super::coverage::ruling(report);
    let failures = failures + usize::from(!report.keeps_coverage());
    let (tests, failures) = ((cases.len() + coverage.iter().len()).to_string(), failures.to_string());
    let totals = [("name", "dwarfdiff"), ("tests", &tests), ("failures", &failures), ("errors", "0")];

    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals).write_inner_content(|xml| {
            for &(name, file) in &cases {
                case(xml, report, name, by_file.get(&file).map_or(&[], Vec::as_slice))?;
            }
            if let Some(ruling) = &coverage {
                coverage_case(xml, ruling, report.keeps_coverage())?;
            }
            let verdict = format!("{}: {}", report.verdict, outline::headline(report));
            let notes = report.notes.iter().map(|note| format!("note: {note}"));
            let lines = [verdict].into_iter().chain([outline::ruling(report)]).chain(outline::assumptions(report));
            let lines = lines.chain(outline::stale(report)).chain(notes);
            xml.create_element("system-out").write_text_content(text(lines)).map(drop)
        });
        suite.map(drop)
    })?;
    Ok(())
}

fn case(xml: &mut Xml, report: &Report, name: &str, findings: &[&Finding]) -> io::Result<()> {
    let name = printable(name);
    let case = xml.create_element("testcase").with_attributes([("classname", "dwarfdiff"), ("name", &name)]);
    if findings.is_empty() {
        return case.write_empty().map(drop);
    }
    let (failing, others): (Vec<&Finding>, Vec<_>) =
        findings.iter().copied().partition(|finding| finding.outcome == Outcome::Fails);
    case.write_inner_content(|xml| {
        if let Some(worst) = failing.first() {
            let attributes = [("type", worst.class.key()), ("message", &printable(&worst.summary))];
            xml.create_element("failure").with_attributes(attributes).write_text_content(listed(report, &failing))?;
        }
        if !others.is_empty() {
            xml.create_element("system-out").write_text_content(listed(report, &others))?;
        }
        Ok(())
    })?;
    Ok(())
}

fn coverage_case(xml: &mut Xml, ruling: &str, passes: bool) -> io::Result<()> {
    let case = xml.create_element("testcase").with_attributes([("classname", "dwarfdiff"), ("name", "debug coverage")]);
    let element = if passes { "system-out" } else { "failure" };
    case.write_inner_content(|xml| xml.create_element(element).write_text_content(BytesText::new(ruling)).map(drop))
        .map(drop)
}

fn listed(report: &Report, findings: &[&Finding]) -> BytesText<'static> {
    let mut lines = Vec::new();
    for finding in findings.iter().take(FINDINGS_PER_CASE) {
        lines.push(format!("{}  {}", finding.class, outline::sentence(finding)));
        lines.extend(outline::remarks(report, finding).map(|remark| format!("  {remark}")));
        lines.extend(outline::diff(finding, DETAIL_LINES).map(|line| format!("    {line}")));
    }
    if findings.len() > FINDINGS_PER_CASE {
        lines.push(format!("and {}", count(findings.len() - FINDINGS_PER_CASE, "more finding")));
    }
    text(lines.into_iter())
}

fn text(lines: impl Iterator<Item = String>) -> BytesText<'static> {
    BytesText::new(&lines.map(|line| printable(&line)).collect::<Vec<_>>().join("\n")).into_owned()
}

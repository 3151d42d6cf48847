//! SARIF 2.1.0: a rule for each kind and a result for each finding.

use super::outline::{self};
use crate::model::{Change, Finding, Outcome, Report};
use crate::util::text::{count, printable};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const DETAIL_LINES: usize = 20;

/// GitHub refuses a run with more.
const MOST_RESULTS: usize = 25_000;

pub fn log(report: &Report) -> Value {
    log_of(report, |_| true)
}

/// GitHub opens an alert for a result that is suppressed, so those are left out.
pub fn log_for_github(report: &Report) -> Value {
    log_of(report, |finding| !finding.outcome.is_waived())
}

fn log_of(report: &Report, is_wanted: fn(&Finding) -> bool) -> Value {
    let mut seen = foldhash::HashMap::<_, usize>::default();
    let fingerprinted = report.findings.iter().map(|finding| {
        let identity = identity(finding);
        let occurrence = seen.entry(identity).and_modify(|seen| *seen += 1).or_insert(1);
        (finding, format!("{identity:016x}:{occurrence}"))
    });
    let mut listed: Vec<_> = fingerprinted.filter(|(finding, _)| is_wanted(finding)).collect();
    let (waived, cut) = (report.findings.len() - listed.len(), listed.len().saturating_sub(MOST_RESULTS));
    if cut > 0 {
        listed.sort_by_key(|(finding, _)| (finding.outcome != Outcome::Fails, finding.outcome.is_waived()));
        listed.truncate(MOST_RESULTS);
    }
    let kinds: BTreeSet<_> = listed.iter().map(|(finding, _)| finding.kind).collect();
    let rules: Vec<_> =
        kinds.iter().map(|kind| json!({ "id": kind, "shortDescription": { "text": kind.description() } })).collect();
    let results: Vec<_> = listed.into_iter().map(|(finding, print)| result(report, finding, print)).collect();
    let notification = |level, text: String| json!({ "level": level, "message": message([text]) });
    let left_out = [
        ("note", waived, "allowed or ignored".to_owned()),
        ("warning", cut, format!("past the limit of {MOST_RESULTS} results")),
    ];
    let left_out = (left_out.into_iter().filter(|(_, number, _)| *number > 0))
        .map(|(level, number, why)| notification(level, format!("left out: {}, {why}", count(number, "finding"))));
    let notes = outline::assumptions(report).chain(report.notes.clone()).map(|note| notification("note", note));
    let coverage = super::coverage::ruling(report)
        .map(|line| notification(if report.keeps_coverage() { "note" } else { "error" }, line));
    let notes: Vec<_> = left_out.chain(coverage).chain(notes).collect();
    let stale: Vec<_> = outline::stale(report).map(|line| notification("warning", line)).collect();
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "dwarfdiff", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": notes,
                "toolConfigurationNotifications": stale,
            }],
            "results": results,
            "properties": { "verdict": report.verdict, "passed": report.passed, "assumptions": report.assumptions },
        }],
    })
}

/// What stays the same from one build to the next: no line, address, wording or name of an input.
fn identity(finding: &Finding) -> u64 {
    let [file, member] = [&finding.file, &finding.member].map(|name| name.as_deref().unwrap_or_default());
    let parts = [file, member, finding.kind.key(), &finding.subject, finding.change.key()];
    twox_hash::XxHash3_64::oneshot(parts.join("\0").as_bytes())
}

fn result(report: &Report, finding: &Finding, fingerprint: String) -> Value {
    let lines = [outline::sentence(finding)].into_iter().chain(outline::remarks(report, finding));
    let suppression = |reason| json!({ "kind": "external", "status": "accepted", "justification": reason });
    json!({
        "ruleId": finding.kind,
        "level": match finding.outcome {
            Outcome::Fails => "error",
            Outcome::Passes if !finding.class.is_calm() => "warning",
            _ => "note",
        },
        "message": message(lines.chain(outline::diff(finding, DETAIL_LINES))),
        "locations": [location(report, finding)],
        "partialFingerprints": { "dwarfdiff/v1": fingerprint },
        "properties": { "class": finding.class, "part": finding.part, "outcome": finding.outcome },
        // Section 3.27.23 wants this on all results or on none.
        "suppressions": Vec::from_iter(outline::waiver(report, finding).map(suppression)),
    })
}

/// The source line where it is known, and otherwise the compared file.
fn location(report: &Report, finding: &Finding) -> Value {
    let mut location = json!({ "logicalLocations": [{ "fullyQualifiedName": finding.subject }] });
    // A name in another encoding has lost its bytes.
    let source = finding.source.as_ref().filter(|source| !source.path.contains(char::REPLACEMENT_CHARACTER));
    let input = report.inputs.as_ref().map(|inputs| &inputs[usize::from(finding.change != Change::Removed)]);
    let path = match (source, input, &finding.file) {
        (Some(source), ..) => Some(slashed(&source.path)),
        (_, Some(root), Some(file)) => Some([slashed(root), unspelled(file)].join(&b'/')),
        (_, input, file) => input.map(|input| slashed(input)).or(file.as_deref().map(unspelled)),
    };
    if let Some(path) = path {
        location["physicalLocation"] = json!({ "artifactLocation": { "uri": uri(&path) } });
    }
    if let Some(source) = source.filter(|source| source.line > 0) {
        location["physicalLocation"]["region"] = json!({ "startLine": source.line });
    }
    location
}

fn slashed(path: &str) -> Vec<u8> {
    path.replace('\\', "/").into_bytes()
}

/// The bytes of a file's name, in which a report writes those that are not UTF-8 as `\xe9`.
fn unspelled(name: &str) -> Vec<u8> {
    let mut pieces = name.split(r"\x");
    let first = pieces.next().unwrap_or_default().as_bytes().to_vec();
    pieces.fold(first, |bytes, piece| {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()).filter(|byte| !byte.is_ascii()) {
            Some(byte) => [&bytes, &[byte][..], &piece.as_bytes()[2..]].concat(),
            None => [&bytes, &br"\x"[..], piece.as_bytes()].concat(),
        }
    })
}

fn uri(path: &[u8]) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    let (root, rest) = match path {
        [b'/', rest @ ..] => ("file:///".to_owned(), rest),
        [drive, b':', b'/', rest @ ..] if drive.is_ascii_alphabetic() => {
            (format!("file:///{}:/", *drive as char), rest)
        }
        _ => (String::new(), path),
    };
    // SARIF forbids `..`. One that leads out of a build directory mostly leads to the root of the sources.
    let mut names = Vec::new();
    for name in rest.split(|&byte| byte == b'/') {
        match name {
            b"" | b"." => {}
            b".." => drop(names.pop()),
            _ => names.push(percent_encode(name, RESERVED).to_string()),
        }
    }
    root + &names.join("/")
}

/// Even in plain text, SARIF reads brackets as links and braces as placeholders.
fn message(lines: impl IntoIterator<Item = String>) -> Value {
    let text = lines.into_iter().map(|line| printable(&line)).collect::<Vec<_>>().join("\n");
    json!({ "text": text.replace("](", "] (").replace('{', "{{").replace('}', "}}") })
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_become_uris() {
        let uri = |path| super::uri(&super::slashed(path));
        assert_eq!(uri("./src/a b#.c"), "src/a%20b%23.c");
        assert_eq!(uri("//host/a.c"), "file:///host/a.c");
        assert_eq!(uri(r"C:\src\a.c"), "file:///C:/src/a.c");
        assert_eq!(uri("javascript:a.c"), "javascript%3Aa.c");
        assert_eq!(uri("/work/build/../src/./a.c"), "file:///work/src/a.c");
        assert_eq!(uri("../../src/a.c"), "src/a.c");
    }
}

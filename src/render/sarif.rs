//! SARIF 2.1.0: a rule for each kind and a result for each finding.

use super::outline::{self};
use crate::model::{Finding, Outcome, Report};
use crate::util::text::printable;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const DETAIL_LINES: usize = 20;

pub fn log(report: &Report) -> Value {
    let kinds: BTreeSet<_> = report.findings.iter().map(|finding| finding.kind).collect();
    let rules: Vec<_> =
        kinds.iter().map(|kind| json!({ "id": kind, "shortDescription": { "text": kind.description() } })).collect();
    let mut seen = foldhash::HashMap::<_, usize>::default();
    let results: Vec<_> = (report.findings.iter())
        .map(|finding| {
            let identity = identity(finding);
            let occurrence = seen.entry(identity).and_modify(|seen| *seen += 1).or_insert(1);
            result(report, finding, format!("{identity:016x}:{occurrence}"))
        })
        .collect();
    let notification = |level, text: String| json!({ "level": level, "message": message([text]) });
    let notes: Vec<_> =
        outline::assumptions(report).chain(report.notes.clone()).map(|note| notification("note", note)).collect();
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
    let mut result = json!({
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
    });
    if let Some(reason) = outline::waiver(report, finding) {
        result["suppressions"] = json!([{ "kind": "external", "status": "accepted", "justification": reason }]);
    }
    result
}

/// The source line where it is known, and otherwise the compared file.
fn location(report: &Report, finding: &Finding) -> Value {
    let mut location = json!({ "logicalLocations": [{ "fullyQualifiedName": finding.subject }] });
    let input = report.inputs.as_ref().map(|[_, b]| b);
    let path = finding.source.as_ref().map(|source| &source.path).or(finding.file.as_ref()).or(input);
    if let Some(path) = path {
        location["physicalLocation"] = json!({ "artifactLocation": { "uri": uri(path) } });
    }
    if let Some(source) = finding.source.as_ref().filter(|source| source.line > 0) {
        location["physicalLocation"]["region"] = json!({ "startLine": source.line });
    }
    location
}

fn uri(path: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let path = path.replace('\\', "/");
    let encoded = |path| utf8_percent_encode(path, RESERVED);
    match path.as_bytes() {
        [b'/', ..] => format!("file:///{}", encoded(path.trim_start_matches('/'))),
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            format!("file:///{}{}", &path[..2], encoded(&path[2..]))
        }
        _ => encoded(path.trim_start_matches("./")).to_string(),
    }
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
        assert_eq!(super::uri("./src/a b#.c"), "src/a%20b%23.c");
        assert_eq!(super::uri("//host/a.c"), "file:///host/a.c");
        assert_eq!(super::uri(r"C:\src\a.c"), "file:///C:/src/a.c");
        assert_eq!(super::uri("javascript:a.c"), "javascript%3Aa.c");
    }
}

//! Another compiler, or other flags.

use crate::model::{Cause, CauseKind, Draft, LineSide};
use crate::util::Side;
use crate::util::text::some_of;

/// One cause for all findings about producers. Each unit may have flags of its own, and most share the difference.
pub fn cause<'f>(findings: impl Iterator<Item = &'f Draft>) -> Option<Cause> {
    let text = |finding: &Draft, side| {
        finding
            .details
            .iter()
            .filter(|line| line.side == side)
            .map(|line| line.text.as_str())
            .collect::<Vec<_>>()
            .join("; ")
    };
    let producers: Vec<_> =
        findings.map(|finding| [LineSide::A, LineSide::B].map(|side| text(finding, side))).collect();
    let split: Vec<_> = producers
        .iter()
        .map(|texts| texts.each_ref().map(|text| text.split_at(text.find(" -").unwrap_or(text.len()))))
        .collect();
    if let Some(parts) = split.iter().find(|[a, b]| a.0 != b.0) {
        let [a, b] = parts.map(|(version, _)| if version.is_empty() { "nothing recorded" } else { version });
        return Some(super::cause(
            CauseKind::Toolchain,
            format!("another toolchain: {a} against {b}"),
            "build both with one version of the compiler and linker",
        ));
    }
    let own = |side: Side| {
        let mut seen = foldhash::HashSet::default();
        let flags = split.iter().flat_map(|parts| {
            parts[side]
                .1
                .split_whitespace()
                .filter(|flag| !parts[side.other()].1.split_whitespace().any(|other| other == *flag))
        });
        let flags: Vec<_> = flags.filter(|flag| seen.insert(*flag)).map(str::to_owned).collect();
        if flags.is_empty() { "nothing".to_owned() } else { some_of(flags.into_iter()) }
    };
    let summary = match (own(Side::A), own(Side::B)) {
        _ if producers.is_empty() => return None,
        (a, b) if a == b => "the same flags in another order, or for other units".to_owned(),
        (a, b) => format!("other flags: {a} against {b}"),
    };
    Some(super::cause(
        CauseKind::Toolchain,
        summary,
        "pass the same flags; -gno-record-gcc-switches keeps those that do not matter out of the file",
    ))
}

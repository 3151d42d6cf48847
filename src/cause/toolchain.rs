//! Another compiler, or other flags.

use crate::report::{Cause, CauseKind, Finding, Side};

pub fn cause(finding: &Finding) -> Cause {
    let texts = [Side::A, Side::B].map(|side| {
        finding
            .details
            .iter()
            .filter(|line| line.side == side)
            .map(|line| line.text.as_str())
            .collect::<Vec<_>>()
            .join("; ")
    });
    let parts = texts.each_ref().map(|text| text.split_at(text.find(" -").unwrap_or(text.len())));
    if parts[0].0 != parts[1].0 {
        let [a, b] = parts.map(|(version, _)| if version.is_empty() { "nothing recorded" } else { version });
        return super::cause(
            CauseKind::Toolchain,
            format!("another toolchain: {a} against {b}"),
            "build both with one version of the compiler and linker",
        );
    }
    let own = |side: usize| {
        let flags: Vec<_> = parts[side]
            .1
            .split_whitespace()
            .filter(|flag| !parts[1 - side].1.split_whitespace().any(|other| other == *flag))
            .collect();
        if flags.is_empty() { "nothing".to_owned() } else { flags.join(" ") }
    };
    let summary = match (own(0), own(1)) {
        (a, b) if a == b => "the same flags in another order".to_owned(),
        (a, b) => format!("other flags: {a} against {b}"),
    };
    super::cause(
        CauseKind::Toolchain,
        summary,
        "pass the same flags; -gno-record-gcc-switches keeps those that do not matter out of the file",
    )
}

//! Another compiler, or other flags.

use crate::model::{Clue, Draft, Reason};
use crate::util::SIDES;

/// One reason for all findings about producers. Each unit may have flags of its own, and most share the difference.
pub fn reason<'f>(drafts: impl Iterator<Item = &'f Draft>) -> Option<Reason> {
    let stated = |draft: &Draft| match &draft.clue {
        Some(Clue::Stated { values, .. }) => values.each_ref().map(|values| values.join("; ")),
        _ => Default::default(),
    };
    let producers: Vec<_> = drafts.map(stated).collect();
    let split: Vec<_> = producers
        .iter()
        .map(|texts| texts.each_ref().map(|text| text.split_at(text.find(" -").unwrap_or(text.len()))))
        .collect();
    if let Some(parts) = split.iter().find(|[a, b]| a.0 != b.0) {
        return Some(Reason::Toolchain(parts.map(|(version, _)| version.to_owned())));
    }
    let own = SIDES.map(|side| {
        let mut seen = foldhash::HashSet::default();
        let flags = split.iter().flat_map(|parts| {
            let others = parts[side.other()].1.split_whitespace();
            parts[side].1.split_whitespace().filter(move |flag| !others.clone().any(|other| other == *flag))
        });
        flags.filter(|flag| seen.insert(*flag)).map(str::to_owned).collect()
    });
    (!producers.is_empty()).then_some(Reason::Flags(own))
}

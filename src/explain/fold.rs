//! The one place where a finding is dropped because it follows from another.

use crate::model::{Clue, Draft, Origin, Part};
use foldhash::{HashMap, HashSet};

pub fn drop_consequences(drafts: &mut Vec<Draft>) {
    // Only a finding that is sure to stay can stand for another.
    let standing = || drafts.iter().filter(|it| it.fails() && matches!(it.follows, None | Some(Origin::Earlier(_))));
    let changed: HashSet<_> = standing().filter_map(|draft| draft.thing).collect();
    let has_failure = standing().next().is_some();
    let has_program_failure = standing().any(|draft| draft.part == Part::Program);
    let has_edit = drafts.iter().any(|draft| draft.fails() && draft.follows != Some(Origin::Edit));
    let has_content = drafts.iter().any(|draft| draft.follows != Some(Origin::Content));
    let mut told = HashMap::default();
    let mut kept: Vec<Draft> = Vec::with_capacity(drafts.len());
    for draft in drafts.drain(..) {
        // A failing finding needs no assumption, but a calm one takes over those of what it stands for.
        let stays = match draft.follows {
            _ if matches!(draft.clue, Some(Clue::Repeats(thing)) if changed.contains(&thing)) => false,
            None => true,
            Some(Origin::Content) => !has_content || !draft.assumptions.is_empty(),
            Some(Origin::Edit) => !has_edit,
            Some(Origin::Failure) if draft.part == Part::Program => !has_program_failure,
            Some(Origin::Failure) => !has_failure,
            Some(Origin::Change(thing)) => !changed.contains(&thing),
            Some(Origin::Earlier(fingerprint)) => {
                let first = *told.entry(fingerprint).or_insert(kept.len());
                kept.get_mut(first).map(|first| first.assumptions.extend_from_slice(&draft.assumptions)).is_none()
            }
        };
        kept.extend(stays.then_some(draft));
    }
    *drafts = kept;

    // Units and file symbols tell the same order, and one of them tells more of it.
    let order = |part| {
        drafts.iter().enumerate().find_map(|(at, draft)| match draft.clue {
            Some(Clue::InputsMoved(moved)) if draft.part == part => Some((moved, at)),
            _ => None,
        })
    };
    if let (Some(units), Some(symbols)) = (order(Part::Debug), order(Part::Program)) {
        let [lesser, fuller] = if units.0 < symbols.0 { [units.1, symbols.1] } else { [symbols.1, units.1] };
        let assumptions = std::mem::take(&mut drafts[lesser].assumptions);
        drafts[fuller].assumptions.extend(assumptions);
        drafts.remove(lesser);
    }
}

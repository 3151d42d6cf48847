//! Sections: their attributes, which atoms they hold, and whether those were free to move.

mod attributes;
mod contents;
mod drafts;
mod homes;
mod moves;
mod spacing;

use super::Program;
use crate::model::Draft;
use crate::util::sequence::{both, displaced};
use moves::Fault;
use spacing::Spacing;
use std::collections::{BTreeMap, BTreeSet};

pub fn compare(program: &Program) -> Vec<Draft> {
    let (images, contents) = (program.images(), both(|side| contents::survey(program, side)));
    let (mut drafts, told) = attributes::compare(program, &contents);
    let mut by_sections = BTreeMap::<[u32; 2], Vec<_>>::new();
    for matched in &program.matches {
        let indices = both(|side| program.graphs[side].atom(matched.atoms[side] as usize).section);
        by_sections.entry(indices).or_default().push(matched);
    }
    let (is_linked, is_code_in_place) = (images[0].is_linked(), moves::is_code_in_place(program));
    let (mut unfollowed, mut partners) = (Vec::new(), both(|_| BTreeSet::new()));
    for (indices, mut matches) in by_sections {
        let sections @ [a, b] = both(|side| &images[side].sections[indices[side] as usize]);
        let held = both(|side| contents[side][indices[side] as usize]);
        matches.sort_by_key(|matched| matched.ranges[0].start);
        let moved = displaced(&matches.iter().map(|matched| matched.ranges[1].start).collect::<Vec<_>>()).len() as u64;
        let shared = Spacing { program, sections, matches: &matches, moved };
        let landmark = matches.iter().map(|it| it.atoms[0] as usize).find(|&it| program.graphs[0].is_landmark(it));
        match homes::misplaced(&shared, held) {
            Some(_) if let Some(draft) = homes::merged_or_not(&shared) => drafts.push(draft),
            Some(_) if a.stem() == b.stem() && told.contains(a.stem()) => {}
            Some(first) => drafts.extend(homes::drafts(&shared, first)),
            None if let Some(atom) = landmark.filter(|_| !is_linked && !a.is_merged()) => {
                let is_first_partner = both(|side| partners[side].insert(indices[side])) == [true; 2];
                drafts.extend((!is_first_partner).then(|| homes::other_company(program, atom)));
            }
            None => {}
        }
        match moves::fault(&shared, held, is_code_in_place) {
            Some(Fault::Unfollowed) => unfollowed.push(a),
            Some(Fault::Other(draft)) => drafts.push(*draft),
            None => {}
        }
    }
    // In a linked file, one reference that is not followed may lead into any of them.
    drafts.extend(unfollowed.chunks(if is_linked { usize::MAX } else { 1 }).map(moves::unfollowed));
    drafts
}

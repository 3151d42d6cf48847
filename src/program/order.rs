//! Says what was permuted: functions, data, sections, and the linker's inputs.

use super::{Fate, Program};
use crate::image::SymbolKind;
use crate::model::difference::{InProgram, Item};
use crate::model::{Class, Clue, Draft, Kind};
use crate::util::paths::base_name;
use crate::util::sequence::{Ties, both, displaced, pair_by};
use crate::util::text::{lossy, some_of};

pub fn compare(program: &Program) -> Vec<Draft> {
    let (images, this) = (program.images(), &program.graphs[0]);
    let mut drafts = Vec::new();
    let mut matches: Vec<_> = program.matches.iter().filter(|matched| matched.fate != Fate::Lone).collect();
    matches.sort_unstable_by_key(|matched| (matched.ranges[0].start, matched.ranges[1].start));
    for (things, subject, is_code, is_landmark) in [
        (Item::Function, "functions", true, true),
        (Item::Data, "data", false, true),
        (Item::Literal, "literals", false, false),
    ] {
        let is_wanted = |atom: usize| {
            this.is_landmark(atom) == is_landmark && (!is_landmark || this.atom(atom).is_code() == is_code)
        };
        let atoms: Vec<_> = matches.iter().filter(|matched| is_wanted(matched.atoms[0] as usize)).collect();
        let moved = displaced(&atoms.iter().map(|matched| matched.ranges[1].start).collect::<Vec<_>>());
        drafts.extend(permuted(subject, things, moved.iter().map(|&at| this.describe(atoms[at].ranges[0].start))));
    }

    let mut parts = both(|side| images[side].parts.iter().map(|part| &part.0[..]).enumerate().collect::<Vec<_>>());
    let paired = pair_by(&mut parts, Ties::InOrder, |_, part| Some(part.1));
    let moved = displaced(&paired.iter().map(|pair| pair[1].0).collect::<Vec<_>>());
    drafts.extend(permuted("sections", Item::Section, moved.iter().map(|&at| lossy(paired[at][0].1))));

    let mut files = both(|side| {
        images[side]
            .symbols
            .iter()
            .filter(|symbol| symbol.kind == SymbolKind::File && !symbol.name.is_empty())
            .map(|symbol| base_name(symbol.name))
            .enumerate()
            .collect::<Vec<_>>()
    });
    let inputs = pair_by(&mut files, Ties::InOrder, |_, file| Some(file.1));
    drafts.extend(link_order(&inputs.iter().map(|pair| (pair[0].1, pair[1].0)).collect::<Vec<_>>()));
    if !program.reliances.is_empty() {
        if drafts.is_empty() {
            drafts.push(Draft::new(
                Class::Ordering,
                Kind::Layout,
                "addresses",
                InProgram::Shifted { sections: String::new() },
            ));
        }
        drafts[0].assumptions.extend(program.reliances.iter().cloned());
    }
    drafts
}

/// The finding that some things moved, if any did.
pub(super) fn permuted(subject: &str, things: Item, moved: impl ExactSizeIterator<Item = String>) -> Option<Draft> {
    let (count, names) = (moved.len(), some_of(moved));
    let difference = InProgram::Moved { things, count, names };
    (count > 0).then(|| Draft::new(Class::Ordering, Kind::Layout, subject, difference).clue(Clue::Permuted))
}

/// The fewest moves that turn one order of the linker's inputs into the other, from each input's name
/// and its position on the second side.
pub fn link_order(inputs: &[(&[u8], usize)]) -> Option<Draft> {
    let positions: Vec<_> = inputs.iter().map(|input| input.1).collect();
    let moved = displaced(&positions);
    let mut second = inputs.to_vec();
    second.sort_by_key(|input| input.1);
    let describe = |&at: &usize| {
        let before = second.partition_point(|input| input.1 < inputs[at].1).checked_sub(1);
        let place = before.map_or("to the front".to_owned(), |before| format!("after {}", lossy(second[before].0)));
        crate::model::Line::note(format!("{} moves {place}", lossy(inputs[at].0)))
    };
    let summary = InProgram::Relinked { moved: moved.len(), inputs: inputs.len() };
    (!moved.is_empty()).then(|| {
        Draft::new(Class::Ordering, Kind::LinkOrder, "link order", summary)
            .details(moved.iter().map(describe))
            .clue(Clue::InputsMoved(moved.len()))
    })
}

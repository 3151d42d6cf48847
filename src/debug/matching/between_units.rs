//! The checks that need all units: references between them, and which of them describes what code.

use super::outcome::Runs;
use super::{permutations, survivors};
use crate::debug::Compared;
use crate::debug::canonical::ranges::Piece;
use crate::debug::describe::{Foreign, piece_text};
use crate::debug::tables::indexes::Indexes;
use crate::debug::tables::{rows, skeletons};
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Line, Origin};
use crate::util::paths::base_name;
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::lossy;
use crate::util::{SIDES, Side};
use foldhash::HashSet;
use std::collections::BTreeMap;

pub fn compare(compared: &Compared, drafts: &mut Vec<Draft>) {
    let outcomes = || compared.outcomes.iter();
    for side in SIDES {
        let errors = &compared.debugs[side].units.errors;
        drafts.extend(errors.iter().map(|error| {
            Draft::debug(Class::Unknown, Kind::Damage, ".debug_info", InDebug::UnreadableUnits)
                .details([Line::on(side, error)])
        }));
    }
    if outcomes().any(|outcome| outcome.unfollowed) {
        drafts.push(
            Draft::debug(Class::Unknown, Kind::Unit, ".debug_info", InDebug::UnfollowedOffset).follows(Origin::Failure),
        );
    }
    drafts.extend(permutations::sum_up(&outcomes().flat_map(|outcome| &outcome.permutations).collect::<Vec<_>>()));
    let is_input = |pair: &&[usize; 2]| {
        compared.debugs[0].units.entries[pair[0]].signature().is_none()
            && compared.summaries[0][pair[0]].line_table.is_some()
            && !compared.summaries[0][pair[0]].is_partial
    };
    let inputs: Vec<_> = compared
        .pairs
        .iter()
        .filter(is_input)
        .map(|pair| (&compared.summaries[0][pair[0]], pair[1]))
        .map(|(unit, place)| (base_name(unit.split_name.unwrap_or(unit.name)), place))
        .collect();
    drafts.extend(crate::program::link_order(&inputs).map(|draft| draft.part(crate::Part::Debug)));

    let runs = Runs::new(outcomes().flat_map(|outcome| &outcome.runs).copied().collect());
    references(compared, &runs, drafts);
    let mut moved = survivors::compare(compared, drafts);
    code_of_units(compared, &mut moved, drafts);
    drafts.extend(rows::compare(compared));
    drafts.extend(skeletons::compare(compared));

    let mut pair_of = both(|side| vec![None; compared.summaries[side].len()]);
    for (number, pair) in compared.pairs.iter().enumerate() {
        for side in SIDES {
            pair_of[side][pair[side]] = Some(number);
            if let Some(skeleton) = compared.debugs[side].units.entries[pair[side]].skeleton {
                pair_of[side][skeleton].get_or_insert(number);
            }
        }
    }
    let is_bridged = outcomes().any(|outcome| outcome.bridge.is_needed());
    drafts.extend(
        Indexes { debugs: &compared.debugs, runs: &runs, pair_of: &pair_of, moved: &moved, is_bridged }.compare(),
    );
}

fn references(compared: &Compared, runs: &Runs, drafts: &mut Vec<Draft>) {
    let foreign = compared.debugs.each_ref().map(Foreign::new);
    let name = |side: Side, die| foreign[side].name(die).map_or("(nameless)".to_owned(), lossy);
    // A pair of targets needs no finding if it has had one, or if it is a pair of copies.
    let mut told: HashSet<_> = compared.outcomes.iter().flat_map(|outcome| &outcome.copies).copied().collect();
    let mut prints = foldhash::HashMap::default();
    // ThinLTO gives each module its own copy of a unit that it imports from, and any of them serves.
    let mut in_twin_units = |targets: [u64; 2]| {
        let [a, b] = both(|side| {
            let debug = &compared.debugs[side];
            let unit =
                debug.units.holding(targets[side]).filter(|&unit| compared.summaries[side][unit].code.is_none())?;
            let print = prints
                .entry((side, unit))
                .or_insert_with(|| super::units::fingerprints(compared.program, debug, side, unit));
            let entry = &debug.units.entries[unit];
            Some((
                (*print)?,
                compared.summaries[side][unit].name,
                targets[side] - entry.start(),
                entry.end() - entry.start(),
            ))
        });
        a.is_some() && a == b && name(Side::A, targets[0]) == name(Side::B, targets[1])
    };
    for &(targets @ [a, b], referrer) in compared.outcomes.iter().flat_map(|outcome| &outcome.claims) {
        if !runs.partners(a).any(|partner| partner == b) && told.insert(targets) && !in_twin_units(targets) {
            let (subject, names) = (name(Side::A, referrer), both(|side| name(side, targets[side])));
            let is_doubtful = names[0] == names[1];
            let draft =
                Draft::debug(Class::Semantic, Kind::Declaration, &subject, InDebug::ForeignReference).values(names);
            drafts.push(if is_doubtful { draft.follows(Origin::Failure) } else { draft });
        }
    }
}

fn code_of_units(compared: &Compared, moved: &mut HashSet<u64>, drafts: &mut Vec<Draft>) {
    let differing =
        || compared.outcomes.iter().enumerate().filter(|(_, outcome)| outcome.coverage[0] != outcome.coverage[1]);
    let mut rest: [Vec<(Piece, usize)>; 2] = both(|side| {
        differing().flat_map(|(pair, outcome)| outcome.coverage[side].iter().map(move |&piece| (piece, pair))).collect()
    });
    pair_by(&mut rest, Ties::InOrder, |_, entry| Some(entry));
    moved.extend(pair_by(&mut rest, Ties::InOrder, |_, entry| Some(entry.0)).into_iter().map(|pair| pair[0].0.atom));
    let mut by_pair = BTreeMap::<usize, Vec<Line>>::new();
    for (side, rest) in Side::both().zip(rest.iter()) {
        for &(piece, pair) in rest.iter().filter(|entry| !moved.contains(&entry.0.atom)) {
            by_pair.entry(pair).or_default().push(Line::on(side, piece_text(compared.program, piece)));
        }
    }
    for (pair, lines) in by_pair {
        let name = compared.unit_name(Side::A, compared.pairs[pair][0]);
        drafts.push(
            Draft::debug(Class::Semantic, Kind::RangeList, &name, InDebug::UnitCode)
                .follows(Origin::Failure)
                .details(lines),
        );
    }
    if !moved.is_empty() {
        drafts.push(Draft::debug(
            Class::Ordering,
            Kind::LinkOrder,
            "surviving copies",
            InDebug::SurvivorsMoved(moved.len()),
        ));
    }
}

//! Compares the line rows of all units together, since another unit may hold a function's.

use super::lines::{self, Located};
use crate::debug::Compared;
use crate::debug::canonical::attributes::Decoder;
use crate::debug::canonical::ranges::NO_ATOM;
use crate::debug::matching::outcome::{Outcome, Shift};
use crate::debug::read::files;
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Origin};
use crate::util::paths::base_name;
use crate::util::sequence::both;
use crate::util::{Side, Trouble};
use foldhash::HashSet;
use gimli::Section as _;
use rayon::prelude::*;
use std::collections::BTreeMap;

pub fn compare(compared: &Compared) -> Vec<Draft> {
    let of_section = |class, kind, difference: InDebug| {
        Draft::debug(class, kind, ".debug_line", difference).follows(Origin::Failure)
    };
    let mut drafts = match both(|side| orphan_rows(compared, side).map(|rows| rows.into_iter().collect::<HashSet<_>>()))
    {
        [Ok(a), Ok(b)] if a == b => Vec::new(),
        [Ok(_), Ok(_)] => vec![of_section(Class::Semantic, Kind::LineTable, InDebug::OrphanRows)],
        _ => vec![of_section(Class::Unknown, Kind::Damage, InDebug::UnreadableRows)],
    };
    let differing = differing_atoms(compared);
    let described = describe(compared, &differing);
    if described.is_empty() && !differing.is_empty() {
        drafts.push(of_section(Class::Semantic, Kind::LineTable, InDebug::Sequences));
    }
    let of_dies = compared.outcomes.iter().flat_map(|outcome| &outcome.shifts);
    let (shifts, replaced) = super::shifts::sum_up(of_dies.chain(described.values().flat_map(|own| &own.1)));
    for (draft, own) in described.values() {
        drafts
            .extend(draft.iter().filter(|draft| own.is_empty() || !replaced.contains(draft.subject.as_str())).cloned());
    }
    drafts.into_iter().chain(shifts).collect()
}

/// The rows of line tables that no unit names. Tools that walk the section still read them.
fn orphan_rows(compared: &Compared, side: Side) -> Result<Vec<(u64, u64)>, Trouble> {
    let debug = &compared.debugs[side];
    let (section, mut offset, mut rows) = (debug.units.main.debug_line, 0, Vec::new());
    let is_compiled = |&(unit, _): &(usize, _)| debug.units.entries[unit].signature().is_none();
    let named: HashSet<_> = compared.summaries[side]
        .iter()
        .enumerate()
        .filter(is_compiled)
        .filter_map(|(_, summary)| summary.line_table)
        .collect();
    let end = section.reader().iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    while offset < end {
        let (length, format) = gimli::Reader::read_initial_length(&mut section.reader().range_from(offset..))?;
        if length > 0 && !named.contains(&offset) {
            let table = section.program(gimli::DebugLineOffset(offset), debug.image.pointer_size, None, None)?;
            let ids: Vec<_> = files::read(&debug.units.main, None, table.header())?
                .iter()
                .map(|file| crate::util::digest::digest(base_name(&file.path)))
                .collect();
            rows.extend(lines::digests(debug, table.header(), &ids)?);
        }
        offset = (offset + usize::from(format.initial_length_size())).saturating_add(length);
    }
    Ok(rows)
}

fn differing_atoms(compared: &Compared) -> HashSet<u64> {
    if compared.outcomes.iter().all(|outcome| outcome.rows[0] == outcome.rows[1]) {
        return Default::default();
    }
    let sets =
        both(|side| compared.outcomes.iter().flat_map(|outcome| &outcome.rows[side]).copied().collect::<HashSet<_>>());
    let mut lone: HashSet<_> = sets[0].symmetric_difference(&sets[1]).copied().collect();
    let doubted: HashSet<u64> = lone.iter().map(|rows| rows.0).collect();
    // One more copy of rows that both sides have in another unit says nothing.
    for (pair, outcome) in compared.pairs.iter().zip(&compared.outcomes) {
        if outcome.same_rows.iter().any(|atom| doubted.contains(atom))
            && let Ok(decoder) = Decoder::new(&compared.debugs[0], pair[0])
            && let Some(table) = &decoder.unit.line_program
        {
            for rows in lines::digests(decoder.debug, table.header(), &decoder.file_ids).unwrap_or_default() {
                lone.remove(&rows);
            }
        }
    }
    lone.iter().map(|rows| rows.0).collect()
}

/// For each atom, its finding and the shifts that could stand for it.
fn describe(compared: &Compared, differing: &HashSet<u64>) -> BTreeMap<u64, (Option<Draft>, Vec<Shift>)> {
    let is_rewritten = |atom: u64| {
        compared.program.places[0].at(atom).is_some_and(|span| span.fate == crate::program::Fate::Rewritten)
    };
    // Most atoms are in one pair of units, and are dealt with there so that their rows need not be kept.
    let describe_pair = |(pair, outcome): (&[usize; 2], &Outcome)| {
        let mut by_atom = BTreeMap::<u64, [Vec<Located>; 2]>::new();
        for side in Side::both().filter(|&side| outcome.rows[side].iter().any(|rows| differing.contains(&rows.0))) {
            let Ok(decoder) = Decoder::new(&compared.debugs[side], pair[side]) else { continue };
            let Some(table) = &decoder.unit.line_program else { continue };
            let paths = lines::paths(&decoder.files);
            // The table was read without error before.
            let _ = lines::by_atom(decoder.debug, table.header(), |span, rows| {
                let atom = span.map_or(NO_ATOM, |span| span.canonical);
                if differing.contains(&atom) {
                    by_atom.entry(atom).or_default()[side].extend(lines::locate(rows, &paths));
                }
            });
        }
        let (paired, lone): (Vec<_>, Vec<_>) =
            by_atom.into_iter().partition(|(_, rows)| rows.iter().all(|rows| !rows.is_empty()));
        let described = paired
            .iter()
            // In a rewritten function, the same rows may describe other instructions.
            .filter(|(atom, rows)| rows[0] != rows[1] || is_rewritten(*atom))
            .map(|(atom, rows)| (*atom, lines::describe(compared.program, *atom, rows)));
        (described.collect::<Vec<_>>(), lone)
    };
    let (described, lone): (Vec<_>, Vec<_>) =
        compared.pairs.par_iter().zip(&compared.outcomes).map(describe_pair).unzip();
    let mut described: BTreeMap<_, _> = described.into_iter().flatten().collect();
    let mut by_atom = BTreeMap::<u64, [Vec<Located>; 2]>::new();
    for (atom, rows) in lone.into_iter().flatten() {
        by_atom.entry(atom).or_default().iter_mut().zip(rows).for_each(|(all, rows)| all.extend(rows));
    }
    for (atom, rows) in by_atom {
        described.entry(atom).or_insert_with(|| lines::describe(compared.program, atom, &rows));
    }
    described
}

//! The checks that need all units: references between them, and which of them describes what code.

use super::attributes::Decoder;
use super::describe::{Foreign, piece_text};
use super::indexes::Indexes;
use super::lines::{self, Located};
use super::outcome::{Runs, Shift};
use super::ranges::{NO_ATOM, Piece};
use super::{Compared, Findings, files, permutations, shifts};
use crate::model::{Class, Draft, Kind, Line};
use crate::util::paths::base_name;
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::{count, lossy};
use crate::util::{SIDES, Side, Trouble};
use foldhash::HashSet;
use gimli::Section as _;
use rayon::prelude::*;
use std::collections::BTreeMap;

pub fn settle(compared: &mut Compared, findings: &mut Findings) {
    for outcome in &mut compared.outcomes {
        findings.drafts.append(&mut outcome.drafts);
        findings.echoes.append(&mut outcome.echoes);
    }
    let compared = &*compared;
    let outcomes = || compared.outcomes.iter();
    for side in SIDES {
        let errors = &compared.debugs[side].units.errors;
        findings.drafts.extend(errors.iter().map(|error| {
            Draft::debug(Class::Unknown, Kind::Damage, ".debug_info", "units cannot be read")
                .details([Line::on(side, error)])
        }));
    }
    if outcomes().any(|outcome| outcome.unfollowed) {
        findings.echoes.push(Draft::debug(
            Class::Unknown,
            Kind::Unit,
            ".debug_info",
            "an attribute that is not known holds an offset that cannot be followed",
        ));
    }
    findings
        .drafts
        .extend(permutations::sum_up(&outcomes().flat_map(|outcome| &outcome.permutations).collect::<Vec<_>>()));
    let is_input = |pair: &&[usize; 2]| {
        compared.debugs[0].units.entries[pair[0]].signature().is_none()
            && compared.summaries[0][pair[0]].line_table.is_some()
            && !compared.summaries[0][pair[0]].is_partial
    };
    let inputs: Vec<_> = compared
        .pairs
        .iter()
        .filter(is_input)
        .map(|pair| (base_name(compared.summaries[0][pair[0]].name), pair[1]))
        .collect();
    findings.drafts.extend(crate::program::link_order(&inputs).map(|draft| draft.part(crate::Part::Debug)));

    let runs = Runs::new(outcomes().flat_map(|outcome| &outcome.runs).copied().collect());
    references(compared, &runs, findings);
    let mut moved = survivors(compared, findings);
    coverage(compared, &mut moved, findings);
    let (mut row_drafts, row_shifts) = rows(compared, findings);
    let (shift_drafts, replaced) = shifts::sum_up(outcomes().flat_map(|outcome| &outcome.shifts).chain(&row_shifts));
    row_drafts.retain(|(draft, is_shift)| !(*is_shift && replaced.contains(draft.subject.as_str())));
    findings.drafts.extend(row_drafts.into_iter().map(|entry| entry.0).chain(shift_drafts));

    let mut pair_of = both(|side| vec![None; compared.summaries[side].len()]);
    for (number, pair) in compared.pairs.iter().enumerate() {
        Side::both().for_each(|side| pair_of[side][pair[side]] = Some(number));
    }
    findings
        .echoes
        .extend(Indexes { debugs: &compared.debugs, runs: &runs, pair_of: &pair_of, moved: &moved }.compare());
}

fn references(compared: &Compared, runs: &Runs, findings: &mut Findings) {
    let foreign = compared.debugs.each_ref().map(Foreign::new);
    let name = |side: Side, die| foreign[side].name(die).map_or("(nameless)".to_owned(), lossy);
    // A pair of targets needs no finding if it has had one, or if it is a pair of copies.
    let mut told: HashSet<_> = compared.outcomes.iter().flat_map(|outcome| &outcome.copies).copied().collect();
    for &(targets @ [a, b], referrer) in compared.outcomes.iter().flat_map(|outcome| &outcome.claims) {
        if !runs.partners(a).any(|partner| partner == b) && told.insert(targets) {
            let (subject, names) = (name(Side::A, referrer), both(|side| name(side, targets[side])));
            let is_doubtful = names[0] == names[1];
            let draft = Draft::debug(
                Class::Semantic,
                Kind::Declaration,
                &subject,
                format!("{subject} refers to something else in another unit"),
            )
            .values(names);
            if is_doubtful { findings.echoes.push(draft) } else { findings.drafts.push(draft) }
        }
    }
}

/// Compares the descriptions of functions whose surviving copy comes from another unit, and gives their atoms.
fn survivors(compared: &Compared, findings: &mut Findings) -> HashSet<u64> {
    let mut all: Vec<_> = compared.outcomes.iter().flat_map(|outcome| &outcome.survivors).collect();
    all.sort_unstable();
    for copies in all.chunk_by(|a, b| a.atom == b.atom) {
        let (first, last) = (copies[0], copies[copies.len() - 1]);
        // Different functions share an atom where the linker folded them.
        let agrees = |copy: &&super::outcome::Survivor| {
            copy.side == Side::A && (copy.placement == last.placement || copy.function != last.function)
        };
        if first.side == last.side || !copies.iter().any(agrees) {
            let name = compared.program.graphs[0].place(first.atom);
            let draft = Draft::debug(
                Class::Semantic,
                Kind::Declaration,
                &name,
                format!("description of the surviving copy of {name}"),
            );
            findings.drafts.push(if first.side == last.side {
                draft.only_on(first.side)
            } else {
                draft.details([Line::note("another unit describes it, with other locations or scopes")])
            });
        }
    }
    all.iter().map(|survivor| survivor.atom).collect()
}

fn coverage(compared: &Compared, moved: &mut HashSet<u64>, findings: &mut Findings) {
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
        findings.echoes.push(
            Draft::debug(Class::Semantic, Kind::RangeList, &name, format!("the code that unit {name} covers"))
                .details(lines),
        );
    }
    if !moved.is_empty() {
        let summary = format!("another unit describes the surviving copy of {}", count(moved.len(), "function"));
        findings.drafts.push(Draft::debug(Class::Ordering, Kind::LinkOrder, "surviving copies", summary));
    }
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

/// The findings for atoms whose rows differ, each with whether a shift could stand for it, and those shifts.
fn rows(compared: &Compared, findings: &mut Findings) -> (Vec<(Draft, bool)>, Vec<Shift>) {
    match both(|side| orphan_rows(compared, side).map(|rows| rows.into_iter().collect::<HashSet<_>>())) {
        [Ok(a), Ok(b)] if a == b => {}
        [Ok(_), Ok(_)] => findings.echoes.push(Draft::debug(
            Class::Semantic,
            Kind::LineTable,
            ".debug_line",
            "line tables that no unit names",
        )),
        _ => findings.echoes.push(Draft::debug(
            Class::Unknown,
            Kind::Damage,
            ".debug_line",
            "a line table that no unit names cannot be read",
        )),
    }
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
    let differing: HashSet<u64> = lone.iter().map(|rows| rows.0).collect();
    let is_rewritten = |atom: u64| {
        compared.program.places[0].at(atom).is_some_and(|span| span.fate == crate::program::Fate::Rewritten)
    };
    // Most atoms are in one pair of units, and are dealt with there so that their rows need not be kept.
    let describe_pair = |(pair, outcome): (&[usize; 2], &super::Outcome)| {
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
    if described.is_empty() && !differing.is_empty() {
        findings.echoes.push(Draft::debug(
            Class::Semantic,
            Kind::LineTable,
            ".debug_line",
            "the same rows form other sequences",
        ));
    }
    let (mut drafts, mut shifts) = (Vec::new(), Vec::new());
    for (draft, own) in described.into_values() {
        drafts.extend(draft.map(|draft| (draft, !own.is_empty())));
        shifts.extend(own);
    }
    (drafts, shifts)
}

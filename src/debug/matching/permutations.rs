//! Things in another order or spelling: which of them matter, and how to name those that do not.

use super::differences::{Comparison, Difference};
use super::outcome::Permutation;
use crate::debug::canonical::attributes::{Life, is_list};
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::Described;
use crate::debug::read::{standard, tags};
use crate::model::difference::{InDebug, Permuted};
use crate::model::{Class, Clue, Draft, Kind, Line};
use crate::util::Side;
use crate::util::sequence::{both, displaced};
use crate::util::text::some_of;
use gimli::{DwAt, DwForm};
use std::collections::BTreeMap;

/// How many of the things that moved are named.
const NAMED: usize = 8;

fn record(comparison: &mut Comparison, what: Permuted, holder: u32, moved: &[u32]) {
    let unit = &comparison.units[0];
    if let Some(last) = comparison.outcome.permutations.iter_mut().filter(|earlier| earlier.what == what).nth(NAMED) {
        last.count += moved.len();
        return;
    }
    let name = |&index: &u32| {
        (if unit.name(index).is_some() { unit.qualified(index) } else { unit.label(index) }, unit.source(index))
    };
    comparison.outcome.permutations.push(Permutation {
        what,
        holder: unit.qualified(holder),
        count: moved.len(),
        moved: moved.iter().take(NAMED).map(name).collect(),
    });
}

pub fn compare(comparison: &mut Comparison) -> gimli::Result<()> {
    let permuted = std::mem::take(&mut comparison.pairing.permuted);
    let is_spliced = comparison.units.iter().any(|unit| !unit.tree.imports.is_empty() || unit.tree.is_reordered);
    let is_bridged = comparison.outcome.bridge.is_needed();
    for (parent, children) in &permuted {
        let mate = comparison.pairing.mates[0][*parent as usize];
        if mate != NONE && comparison.is_owned([*parent, mate]) {
            continue;
        }
        let mut groups = BTreeMap::<_, Vec<[u32; 2]>>::new();
        for &pair in children {
            let (unit, die) = (&comparison.units[0], comparison.units[0].tree.die(pair[0]));
            if let Some(group) = tags::ordered_within(unit.tree.die(*parent).tag, die.tag) {
                groups.entry((group, 0)).or_default().push(pair);
            }
            // clang moves the types of all blocks up into their function.
            let is_in_function = tags::is_scope(unit.tree.die(*parent).tag);
            if is_in_function && die.tag == gimli::DW_TAG_enumeration_type {
                for enumerator in unit.tree.children(pair[0]) {
                    groups.entry(("enumerators of one name", unit.tree.die(enumerator).name)).or_default().push(pair);
                }
            }
            // A declaration hides nothing.
            let is_named = || unit.name(pair[0]).is_some() && !unit.is_declaration(pair[0]);
            for &what in namesakes(unit, pair[0], is_spliced).iter().filter(|_| is_named()) {
                groups.entry((what, crate::util::digest::digest(unit.qualified(pair[0])))).or_default().push(pair);
            }
        }
        groups.insert(("scopes over the same code", 0), overlapping_scopes(comparison, children)?);
        groups.retain(|_, group| !group.is_sorted_by_key(|pair| pair[1]));
        if groups.is_empty()
            && !is_bridged
            && !(is_spliced && comparison.units[0].tree.die(*parent).life == Life::Abstract)
        {
            let moved: Vec<_> = displaced(&children.iter().map(|pair| pair[1]).collect::<Vec<_>>())
                .into_iter()
                .map(|at| children[at][0])
                .collect();
            record(comparison, Permuted::Dies, *parent, &moved);
        }
        for ((what, _), group) in groups {
            comparison.add(Side::A, *parent, Difference::Order(what, group));
        }
    }
    if permuted.is_empty() && !is_bridged {
        let offsets: foldhash::HashMap<_, _> = comparison.units[1].tree.lists.iter().copied().collect();
        let paired = |&(index, offset): &(u32, u64)| {
            let mate = comparison.pairing.mates[0][index as usize];
            Some((offset, *offsets.get(&mate)?, index)).filter(|_| !comparison.is_owned([index, mate]))
        };
        let mut lists: Vec<_> = comparison.units[0].tree.lists.iter().filter_map(paired).collect();
        lists.sort_unstable();
        let mut sorted: Vec<_> = lists.iter().map(|list| list.1).collect();
        sorted.sort_unstable();
        let moved: Vec<_> =
            lists.iter().zip(sorted).filter(|(list, offset)| list.1 != *offset).map(|(list, _)| list.2).collect();
        if let Some(&first) = moved.first() {
            record(comparison, Permuted::Lists, first, &moved);
        }
    }
    Ok(())
}

/// The groups of siblings with its name among which a debugger takes the first.
fn namesakes(unit: &Described, index: u32, is_spliced: bool) -> &'static [&'static str] {
    const VARIABLES: &str = "variables of one name";
    const TYPES: &str = "types of one name";
    let die = unit.tree.die(index);
    let is_in_function = tags::is_scope(unit.tree.die(die.parent).tag);
    let names_own_tag = || {
        let target = unit.follow(index, &[gimli::DW_AT_type]).and_then(|it| unit.tree.dies.get(it.0 as usize));
        target.is_some_and(|it| it.name == die.name)
    };
    // Only C can define two structs of one name in a unit, in lists of parameters.
    let is_c = || {
        let language = unit.number(0, gimli::DW_AT_language).map(|it| standard::language(gimli::DwLang(it as u16)));
        language == Some(gimli::DW_LANG_C)
    };
    match die.tag {
        tag if tags::is_variable(tag) => &[VARIABLES],
        gimli::DW_TAG_typedef if is_in_function && names_own_tag() => &[VARIABLES],
        gimli::DW_TAG_typedef if is_in_function => &[VARIABLES, TYPES],
        gimli::DW_TAG_typedef if !is_spliced => &["typedefs of one name"],
        tag if tags::is_aggregate(tag) && (is_in_function || !is_spliced && is_c()) => &[TYPES],
        _ => &[],
    }
}

/// Two sibling scopes that share code and changed places, if there are any.
fn overlapping_scopes(comparison: &mut Comparison, children: &[[u32; 2]]) -> gimli::Result<Vec<[u32; 2]>> {
    let unit = &mut comparison.units[0];
    let mut pieces = Vec::new();
    for &pair in children {
        if tags::is_scope(unit.tree.die(pair[0]).tag) && unit.tree.die(pair[0]).placed != 0 {
            unit.items(pair[0])?;
            pieces.extend(unit.decoder(pair[0]).pieces.iter().map(|&piece| (piece, pair)));
        }
    }
    pieces.sort_unstable();
    // The open scopes keep their order so far, so a new one need only agree with its neighbours.
    let (mut open, mut ends) = (BTreeMap::<u32, u32>::new(), std::collections::BTreeSet::<(u64, u64, u32)>::new());
    for (piece, [a, b]) in pieces {
        while let Some(&(_, _, closed)) = ends.first().filter(|first| (first.0, first.1) <= (piece.atom, piece.begin)) {
            open.remove(&closed);
            ends.pop_first();
        }
        let crossed = open
            .range(..a)
            .next_back()
            .filter(|other| *other.1 > b)
            .or(open.range(a + 1..).next().filter(|other| *other.1 < b));
        if let Some((&first, &second)) = crossed {
            return Ok(vec![[first, second].min([a, b]), [first, second].max([a, b])]);
        }
        open.insert(a, b);
        ends.insert((piece.atom, piece.end, a));
    }
    Ok(Vec::new())
}

/// Forms among which a producer chooses by the size of a value or an index, which any reordering changes.
fn family(form: DwForm) -> DwForm {
    match form {
        gimli::DW_FORM_data1
        | gimli::DW_FORM_data2
        | gimli::DW_FORM_data4
        | gimli::DW_FORM_data8
        | gimli::DW_FORM_sdata
        | gimli::DW_FORM_implicit_const => gimli::DW_FORM_udata,
        gimli::DW_FORM_strx1 | gimli::DW_FORM_strx2 | gimli::DW_FORM_strx3 | gimli::DW_FORM_strx4 => {
            gimli::DW_FORM_strx
        }
        gimli::DW_FORM_addrx1 | gimli::DW_FORM_addrx2 | gimli::DW_FORM_addrx3 | gimli::DW_FORM_addrx4 => {
            gimli::DW_FORM_addrx
        }
        gimli::DW_FORM_ref1 | gimli::DW_FORM_ref2 | gimli::DW_FORM_ref4 | gimli::DW_FORM_ref8 => {
            gimli::DW_FORM_ref_udata
        }
        gimli::DW_FORM_block1 | gimli::DW_FORM_block2 | gimli::DW_FORM_block4 => gimli::DW_FORM_block,
        gimli::DW_FORM_line_strp => gimli::DW_FORM_strp,
        other => other,
    }
}

/// Notes an attribute that means the same on both sides, and is written another way.
pub fn respelled(comparison: &mut Comparison, dies: [u32; 2], name: DwAt) {
    let units = &comparison.units;
    let is_list =
        name == gimli::DW_AT_ranges || units[0].attribute(dies[0], name).is_some_and(|list| is_list(&list.value()));
    if is_list && units[0].decoder(dies[0]).written == units[1].decoder(dies[1]).written {
        return record(
            comparison,
            if name == gimli::DW_AT_ranges { Permuted::Ranges } else { Permuted::Locations },
            dies[0],
            &[dies[0]],
        );
    }
    if comparison.outcome.drafts.iter().filter(|draft| draft.kind == Kind::Encoding).count() > NAMED {
        return;
    }
    let draft = match both(|side| units[side].attribute(dies[side], name).map(|attribute| family(attribute.form()))) {
        _ if is_list => {
            let subject = units[0].qualified(dies[0]);
            Draft::debug(Class::Equivalent, Kind::Encoding, &subject, InDebug::Cuts)
        }
        [Some(a), Some(b)] if a != b => Draft::debug(Class::Equivalent, Kind::Encoding, "forms", InDebug::Forms)
            .values([a, b].map(|form| form.to_string())),
        _ => return,
    };
    if !comparison
        .outcome
        .drafts
        .iter()
        .any(|earlier| (&earlier.difference, &earlier.details) == (&draft.difference, &draft.details))
    {
        comparison.outcome.drafts.push(draft);
    }
}

/// One finding for each sort of thing that moved, over all units.
pub fn sum_up(permutations: &[&Permutation]) -> Vec<Draft> {
    let draft = |what: Permuted| {
        let all: Vec<_> = permutations.iter().filter(|permutation| permutation.what == what).collect();
        let (first, total) = (all.first()?, all.iter().map(|permutation| permutation.count).sum());
        let mut names = Vec::<(&str, Vec<u64>)>::new();
        for (name, source) in all.iter().flat_map(|permutation| &permutation.moved).take(4 * NAMED) {
            let at = names.iter().position(|known| known.0 == name).unwrap_or(names.len());
            if at == names.len() {
                names.push((name, Vec::new()));
            }
            names[at].1.extend(source.as_ref().map(|source| source.line));
        }
        let with_lines = |(name, lines): &(&str, Vec<u64>)| match lines.len() {
            0 | 1 => name.to_string(),
            _ => format!("{name} (lines {})", lines.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")),
        };
        let first_names =
            some_of(names.iter().take(4).map(with_lines)) + if names.len() > 4 { " and more" } else { "" };
        let kind = match what {
            Permuted::Dies => Kind::DieOrder,
            Permuted::Lists | Permuted::Locations => Kind::LocationList,
            Permuted::Ranges => Kind::RangeList,
        };
        let summary = InDebug::Permuted { what, count: total, names: first_names };
        let more = names.iter().skip(4).map(|name| Line::note(format!("also {}", with_lines(name))));
        Some(Draft::debug(Class::Ordering, kind, &first.holder, summary).details(more).clue(Clue::Permuted))
    };
    [Permuted::Dies, Permuted::Lists, Permuted::Locations, Permuted::Ranges].into_iter().filter_map(draft).collect()
}

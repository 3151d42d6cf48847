//! Two linkers, which each make their own stubs, tables, headers and symbols.

use crate::model::Change;
use crate::model::difference::{InProgram, Item};
use crate::model::{Class, Clue, Draft, Kind, Line, Reason};
use crate::runtime::names::names_linker;
use crate::util::Side;
use crate::util::sequence::both;
use std::collections::{BTreeMap, BTreeSet};

/// Without their names, so many sorts of the linker's own things must differ.
const TELLING_SORTS: usize = 3;

/// What a finding about producers states.
fn producers(draft: &Draft) -> Option<&[Vec<String>; 2]> {
    let Some(Clue::Stated { values, .. }) = &draft.clue else { return None };
    (draft.kind == Kind::Producer).then_some(values)
}

/// Whether a finding about producers shows nothing but the linkers, or the flag that chose them.
fn tells_linkers(draft: &Draft) -> bool {
    producers(draft).is_some_and(|values| {
        let [a, b] = values.each_ref().map(|values| {
            let words = values.iter().filter(|it| !names_linker(it)).flat_map(|it| it.split(' '));
            words.filter(|word| !word.starts_with("-fuse-ld=")).collect::<Vec<_>>()
        });
        a == b
    })
}

/// Gives the linker what follows from it. Where the files name it, each sort of thing that it made becomes one
/// finding, which lists all of them.
pub fn fold(drafts: &mut Vec<Draft>) {
    let names = both(|side| {
        let name = drafts.iter().filter_map(producers).flat_map(|values| &values[side]).find(|it| names_linker(it));
        name.map_or("", |it| it.trim_start_matches("Linker: ")).to_owned()
    });
    let is_named = names[0] != names[1];
    let keeps_functions = !drafts.iter().any(|it| it.kind == Kind::Code && it.fails() && !it.is_linker_made);
    let made = drafts.iter().filter(|it| it.is_linker_made && it.fails() && it.change == Change::Changed);
    if !(is_named || keeps_functions && made.map(|it| it.kind).collect::<BTreeSet<_>>().len() >= TELLING_SORTS) {
        return;
    }
    let reason = Reason::Linker { names: if is_named { names } else { Default::default() }, keeps_functions };
    let follows = |it: &&mut Draft| {
        let is_placed = it.class == Class::Ordering || matches!(it.clue, Some(Clue::Permuted));
        tells_linkers(it) || is_placed || it.kind == Kind::Header || it.is_linker_made
    };
    for draft in drafts.iter_mut().filter(follows) {
        draft.reason = Some(reason.clone().into());
    }
    if is_named {
        gather(drafts, &reason);
    }
}

fn gather(drafts: &mut Vec<Draft>, reason: &Reason) {
    let mut sorts = BTreeMap::<_, Vec<Draft>>::new();
    for draft in drafts.extract_if(.., |draft| draft.is_linker_made && draft.class != Class::Ordering) {
        let kind = match draft.kind {
            Kind::Symbol | Kind::Path | Kind::GeneratedName => Kind::Symbol,
            Kind::Code | Kind::Data | Kind::Unwind => Kind::Code,
            Kind::Section => Kind::Section,
            _ => Kind::Header,
        };
        sorts.entry((kind, draft.part as u8)).or_default().push(draft);
    }
    for ((kind, _), members) in sorts {
        let class = members.iter().map(|draft| draft.class).fold(Class::Metadata, Class::max);
        let things = sort(kind);
        let mut whole = Draft::new(class, kind, "linker", InProgram::LinkerMade { things, count: members.len() })
            .part(members[0].part);
        for member in members {
            let marker = match member.change {
                Change::Changed => Line::note(&member.subject),
                change => Line::on(Side::second_if(change == Change::Added), &member.subject),
            };
            whole.details.extend([marker].into_iter().chain(member.details));
            whole.listings.extend(member.listings);
            whole.assumptions.extend(member.assumptions);
        }
        drafts.push(whole.because(reason.clone()));
    }
}

fn sort(kind: Kind) -> Item {
    match kind {
        Kind::Symbol => Item::Symbol,
        Kind::Code => Item::Stub,
        Kind::Section => Item::Section,
        _ => Item::Header,
    }
}

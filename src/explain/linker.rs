//! Two linkers, which each make their own stubs, tables, headers and symbols.

use crate::model::Change;
use crate::model::difference::{InProgram, Item};
use crate::model::{Class, Clue, Draft, Kind, Line, Reason};
use crate::runtime::names::names_linker;
use crate::util::Side;
use crate::util::sequence::both;
use std::collections::BTreeMap;

/// The names of the linkers, if a finding about producers shows that they differ.
fn linkers(draft: &Draft) -> Option<[String; 2]> {
    let Some(Clue::Stated { values, .. }) = draft.clue.as_ref().filter(|_| draft.kind == Kind::Producer) else {
        return None;
    };
    let names =
        both(|side| values[side].iter().find(|it| names_linker(it)).map_or("", |it| it.trim_start_matches("Linker: ")));
    (names[0] != names[1]).then(|| names.map(str::to_owned))
}

/// Makes one finding for each sort of thing that the linker made. It lists all of them.
pub fn fold(drafts: &mut Vec<Draft>) {
    let Some(names) = drafts.iter().find_map(linkers) else { return };
    let keeps_functions = !drafts.iter().any(|it| it.kind == Kind::Code && it.fails() && !it.is_linker_made);
    let reason = Reason::Linker { names, keeps_functions };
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
    for draft in
        drafts.iter_mut().filter(|it| linkers(it).is_some() || it.class == Class::Ordering || it.kind == Kind::Header)
    {
        draft.reason = Some(reason.clone().into());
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

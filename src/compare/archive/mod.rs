//! Two archives: their members, and what a linker would take from them.

mod headers;
mod lookup;
mod names;
mod order;
mod pairing;
mod users;

use super::queue;
use crate::input::archive::{Body, Member};
use crate::input::definitions::{Definitions, definitions};
use crate::input::{Archive, Input};
use crate::model::difference::{InArchive, InContainer};
use crate::model::{Class, Draft, Kind, Line, Options, Report};
use crate::runtime::names::demangle;
use crate::util::Side;
use crate::util::text::lossy;
use pairing::{Pair, Pairing};
use std::path::Path;

pub fn compare(inputs: [Input; 2], nesting: super::Nesting, options: &Options) -> Option<Report> {
    if !inputs.iter().all(|input| Archive::is_archive(input.data)) {
        return None;
    }
    // `ar` flattens a thin archive that it adds to another. Following one here could go round in a circle.
    let archives = inputs.map(|input| Archive::read(input.data, input.path.filter(|_| nesting.depth == 0)));
    let pairing = Pairing::new(&archives);
    let reports = queue::map(&pairing.pairs, &options.progress, |pair| members(pair, inputs, nesting, options));

    let thin = inputs.iter().any(|input| Archive::is_thin(input.data));
    let differ = inputs[0].data != inputs[1].data;
    let mut drafts = Vec::new();
    for (side, archive) in Side::both().zip(archives.iter()).filter(|_| differ || thin) {
        if let Some(damage) = &archive.damage {
            let summary = InArchive::Damaged { side, why: damage.clone() };
            drafts.push(Draft::new(Class::Unknown, Kind::Damage, "archive", summary));
        }
    }
    let whole = drafts.is_empty();
    // What seems to be missing from a damaged archive may lie behind the damage.
    for &(side, member) in pairing.unpaired.iter().filter(|&&(side, _)| archives[side.other()].damage.is_none()) {
        let name = lossy(member.name());
        let symbols = definitions(member.data()).into_iter().flat_map(Definitions::into_keys);
        let mut draft = Draft::new(Class::Semantic, Kind::File, &name, InContainer::Lone("member".into()))
            .only_on(side)
            .details(symbols.map(|symbol| Line::on(side, demangle(symbol))));
        draft.member = Some(name);
        drafts.push(draft);
    }

    let mut report = Report::from_iter(drafts);
    if differ && whole {
        report.absorb(lookup::compare(&archives, &pairing, &reports));
    }
    report.absorb(headers::compare(&archives, &pairing));
    report.absorb(names::compare(&pairing).into_iter().collect());
    reports.into_iter().for_each(|member| report.absorb(member));
    if differ && report.findings.is_empty() {
        // Every member, field and symbol was read and is the same, which leaves spelling and padding.
        let summary = InArchive::Spelling;
        report.findings.push(Draft::new(Class::Equivalent, Kind::Encoding, "archive", summary).into());
    }
    Some(report)
}

fn members(pair: &Pair, archives: [Input; 2], nesting: super::Nesting, options: &Options) -> Report {
    let unknown = |summary: InArchive| {
        let mut report = Report::from_iter([Draft::new(Class::Unknown, Kind::Damage, &pair.name, summary)]);
        report.within_member(&pair.name);
        report
    };
    let mut inputs = archives;
    for (side, member) in Side::both().zip(pair.members) {
        match &member.body {
            Body::Inside(data) => inputs[side].data = data,
            Body::Outside(path, contents) => inputs[side] = Input { data: contents, path: Some(path), map: None },
            Body::Missing(why) => {
                return unknown(InArchive::MissingMember { side, why: why.clone() });
            }
        }
    }
    let is_outside = |member: &Member| matches!(member.body, Body::Outside(..));
    let shared = pair.members.into_iter().all(is_outside) && is_one_file(inputs) && !is_one_file(archives);
    // Two builds in one directory record one absolute path, and the later one has overwritten it.
    if shared && pair.members.iter().any(|member| Path::new(&lossy(member.recorded_name)).is_absolute()) {
        return unknown(InArchive::OneFile);
    }
    let mut report = super::members(inputs, &pair.name, nesting, options);
    if shared {
        report.notes.push("both thin archives name the same files, which says nothing of what they once held".into());
    }
    report
}

fn is_one_file(inputs: [Input; 2]) -> bool {
    let [a, b] = inputs.map(|input| input.path?.canonicalize().ok());
    a.is_some() && a == b
}

//! Two files of a kind that is not understood.

use crate::explain;
use crate::input::{Input, nature};
use crate::model::difference::{Clock, InContainer, InProgram};
use crate::model::{Class, Draft, Kind, Line, Part, Reason, Report};
use crate::util::bytes::read_word;

pub fn compare(inputs: [Input; 2]) -> Report {
    let [a, b] = inputs.map(|input| input.data);
    if a == b {
        return Report::default();
    }
    if let Some(draft) = import_time([a, b]) {
        return Report::from_iter([draft]);
    }
    let name = |data: &[u8]| match nature::identify(data) {
        Some((name, _)) => Some(name),
        None if data.is_empty() => Some("empty"),
        None => nature::as_text(data).map(|_| "text"),
    };
    let names = [name(a), name(b)];

    let describes = |name: &Option<&str>| name.is_some_and(|name| name.ends_with("PDB file"));
    let part = if names.iter().all(describes) { Part::Debug } else { Part::Program };
    let found = if names[0] == names[1] { explain::search([a, b]) } else { Default::default() };
    let draft = Draft::new(Class::Unknown, Kind::File, "contents", InContainer::Bytes(names)).part(part);
    Report::from_iter([draft.details([whereat(a, b)]).details(found.lines).because(found.reason)])
}

/// Two short imports of a COFF library that differ only in the time, which no linker reads.
fn import_time(files @ [a, b]: [&[u8]; 2]) -> Option<Draft> {
    const TIME: std::ops::Range<usize> = 8..12;
    let [one, other] = files.map(|data| object::read::coff::ImportFile::parse(data).ok().and(data.get(TIME)));
    let times = [one?, other?].map(|time| read_word(gimli::RunTimeEndian::Little, time).to_string());
    let draft = Draft::new(Class::Metadata, Kind::Timestamp, "time in the import's header", InProgram::Fact);
    (a[..TIME.start] == b[..TIME.start] && a[TIME.end..] == b[TIME.end..])
        .then(|| draft.values(times).because(Reason::Stamp(Clock::ImportHeader)))
}

/// Two members that lie within too many containers to be opened.
pub fn too_deep(inputs: [Input; 2]) -> Report {
    let [a, b] = inputs.map(|input| input.data);

    let draft = || Draft::new(Class::Unknown, Kind::Damage, "contents", InContainer::TooDeep).details([whereat(a, b)]);
    (a != b).then(draft).into_iter().collect()
}

fn whereat(a: &[u8], b: &[u8]) -> Line {
    let at = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    Line::note(format!("{} and {} bytes, which first differ at offset {at:#x}", a.len(), b.len()))
}

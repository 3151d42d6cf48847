//! What an archive records about its members: times, owners and directories.

use super::pairing::{Pair, Pairing};
use crate::input::Archive;
use crate::input::archive::{Body, Member};
use crate::model::difference::InArchive;
use crate::model::{Class, Draft, Kind, Line, Reason, Report};
use crate::util::SIDES;
use crate::util::text::lossy;

pub fn compare(archives: &[Archive; 2], pairing: &Pairing) -> Report {
    let mut report = Report::default();
    let time = |time: Option<u64>| time.map_or("no time".to_owned(), |time| format!("{time} seconds after 1970"));
    let mut times = changes(pairing, |member| Some(time(member.time)));
    if let [Some(a), Some(b)] = archives.each_ref().map(|archive| archive.index_time)
        && a != b
    {
        times.push(("the symbol index", [a, b].map(|at| time(Some(at)))));
    }
    if let Some(draft) = listed(Kind::Timestamp, "member times", &times) {
        report.findings.push(draft.because(Reason::ArchiveTimes).into());
    }

    let owners = changes(pairing, |member| {
        let [user, group, mode] = member.ownership.map(Option::unwrap_or_default);
        Some(format!("user {user}, group {group}, mode {mode:o}"))
    });
    if let Some(mut draft) = listed(Kind::File, "member owners and modes", &owners) {
        draft.details.push(Line::note("`ar D` leaves them out"));
        report.findings.push(draft.into());
    }

    let directories = changes(pairing, |member| {
        let directory = &member.recorded_name[..member.recorded_name.len() - member.name().len()];
        (!matches!(member.body, Body::Inside(_))).then(|| format!("in \"{}\"", lossy(directory)))
    });
    report.findings.extend(listed(Kind::Path, "member directories", &directories).map(|draft| draft.into()));

    let flavours = archives.each_ref().map(|archive| archive.flavour.to_owned());
    // Only an index or a long name shows a flavour.
    let told = flavours.iter().all(|flavour| flavour != "plain") || flavours.iter().any(|flavour| flavour == "thin");
    if told && flavours[0] != flavours[1] && archives.iter().all(|archive| archive.damage.is_none()) {
        let draft = Draft::new(Class::Equivalent, Kind::Encoding, "archive", InArchive::Flavour);
        report.findings.push(draft.values(flavours).into());
    }
    report
}

pub type Changes<'a> = Vec<(&'a str, [String; 2])>;

fn changes<'a>(pairing: &'a Pairing, field: impl Fn(&Member) -> Option<String>) -> Changes<'a> {
    let changed = |pair: &'a Pair| {
        let values = [field(pair.members[0])?, field(pair.members[1])?];
        (values[0] != values[1]).then_some((pair.name.as_str(), values))
    };
    pairing.pairs.iter().filter_map(changed).collect()
}

pub fn listed(kind: Kind, subject: &str, changes: &Changes) -> Option<Draft> {
    const LISTED: usize = 3;
    let lines = changes
        .iter()
        .take(LISTED)
        .flat_map(|(name, values)| SIDES.map(|side| Line::on(side, format!("{name}: {}", values[side]))));
    let summary = InArchive::Headers(changes.len());
    (!changes.is_empty()).then(|| Draft::new(Class::Metadata, kind, subject, summary).details(lines))
}

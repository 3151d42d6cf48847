//! Two firmware files, in Intel HEX or raw. Beside the ELF files that they were made from, they get those files' findings.

use crate::input::{Contents, Input, nature};
use crate::model::difference::{InContainer, InFirmware};
use crate::model::{Class, Draft, Kind, Line, Options, Part, Report};
use crate::package::firmware::{Gap, Memory, Original, is_hex};
use crate::runtime::names::demangle;
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::text::{hex, lossy};
use std::collections::BTreeMap;
use std::ops::Range;

/// Stretches that are given the name of their symbol. Later ones share a finding.
const NAMED: usize = 1000;
const SHOWN: usize = 6;
const SHOWN_BYTES: u64 = 16;

/// The names that the ELF file of a firmware file may have.
pub fn names_of_original(name: &str) -> Vec<String> {
    match name.rsplit_once('.') {
        Some((stem, "bin" | "hex" | "ihex" | "ihx" | "img")) => {
            [".elf", "", ".axf", ".out"].map(|it| stem.to_owned() + it).into()
        }
        _ => Vec::new(),
    }
}

pub fn is_elf(data: &[u8]) -> bool {
    data.starts_with(&object::elf::ELFMAG)
}

/// Looks for the ELF files beside the inputs.
pub fn beside_originals(inputs: [Input; 2], options: &Options) -> Option<Report> {
    let found = inputs.map(|input| {
        let path = input.path?;
        names_of_original(path.file_name()?.to_str()?).into_iter().find_map(|name| {
            let path = path.with_file_name(&name);
            Some((name, Contents::open_regular(&path).ok().filter(|it| is_elf(it))?, path))
        })
    });
    let elves = found.each_ref().map(|found| {
        found.as_ref().map(|(name, data, path)| (name.as_str(), Input { data, path: Some(path), map: Some(data) }))
    });
    compare(inputs.map(|input| input.data), elves, options)
}

/// Gives `None` unless both are in Intel HEX, or one was made from the ELF file that is given with its name.
pub fn compare(files: [&[u8]; 2], elves: [Option<(&str, Input)>; 2], options: &Options) -> Option<Report> {
    let are_hex = files.map(is_hex);
    let may_be_firmware = are_hex == [true; 2] || elves.iter().any(Option::is_some);
    if !may_be_firmware || files.iter().any(|data| nature::identify(data).is_some()) || files[0] == files[1] {
        return None;
    }
    let mut memories = match files.map(Memory::read) {
        [Ok(a), Ok(b)] => [a, b],
        read => {
            let damage = |(side, read): (Side, std::io::Result<_>)| {
                let difference = InContainer::Unreadable { side, why: read.err()?.to_string() };
                Some(Draft::new(Class::Unknown, Kind::Damage, "contents", difference))
            };
            return Some(Side::both().zip(read).filter_map(damage).collect());
        }
    };
    let originals = both(|side| Original::of(&mut memories[side], elves[side]?.1.data));
    let mut report = Report::default();
    match (&originals, elves) {
        ([Some(a), Some(b)], [Some((name, one)), Some((_, other))]) if memories[0].runs != memories[1].runs => {
            report = super::binary::compare([one, other], options)?;
            report.settle();
            follow(&mut report, [a, b], &memories, name);
        }
        ([Some(_), Some(_)], _) => {}
        _ if are_hex == [true; 2] => {}
        ([Some(_), None], _) if are_hex == [false; 2] => memories[1].runs[0].0 = memories[0].runs[0].0,
        ([None, Some(_)], _) if are_hex == [false; 2] => memories[0].runs[0].0 = memories[1].runs[0].0,
        _ => return None,
    }
    let is_followed = originals.iter().all(Option::is_some) && memories[0].runs != memories[1].runs;
    if !is_followed {
        let names = originals.iter().flatten().next();
        let differing = Side::both().flat_map(|side| memories[side].departures(&memories[side.other()]));
        report.absorb(stretches(differing.map(|range| (range, names)), &memories, InFirmware::Bytes));
    }
    report
        .findings
        .extend((are_hex == [true; 2]).then(|| start(&memories, &originals, is_followed)).flatten().map(Draft::into));
    report.findings.extend(first_byte(&memories, &originals).map(Draft::into));
    if report.findings.is_empty() {
        report.findings.push(Draft::new(Class::Equivalent, Kind::Encoding, "records", InFirmware::Spelling).into());
    }
    Some(report)
}

/// A start address that is each program's entry point moves with it.
fn start(memories: &[Memory; 2], originals: &[Option<Original>; 2], is_followed: bool) -> Option<Draft> {
    let starts = both(|side| memories[side].start);
    let is_entry = |side: Side| originals[side].as_ref().is_some_and(|it| starts[side] == Some(it.entry()));
    let class = match starts {
        [None, None] => return None,
        _ if is_followed && Side::both().all(is_entry) => return None,
        [a, b] if a != b => Class::Semantic,
        _ if is_followed => Class::Unknown,
        _ => return None,
    };
    let values = starts.map(|start| start.map_or("none".to_owned(), |it| format!("{it:#x}")));
    Some(Draft::new(class, Kind::Header, "start address", InFirmware::Start).values(values))
}

/// An image that names no start address is entered at its first byte, if the entry point lies there.
fn first_byte(memories: &[Memory; 2], originals: &[Option<Original>; 2]) -> Option<Draft> {
    let distance = |side: Side| {
        let original = originals[side].as_ref().filter(|_| memories[side].start.is_none())?;
        // A Thumb function's address is odd.
        original.stored_at(original.entry() & !1)?.checked_sub(memories[side].runs.first()?.0)
    };
    let distances = [distance(Side::A)?, distance(Side::B)?];
    let values = distances.map(|it| format!("the entry point lies {it:#x} bytes into the image"));
    (distances.contains(&0) && distances != [0; 2])
        .then(|| Draft::new(Class::Unknown, Kind::Header, "start address", InFirmware::Start).values(values))
}

/// Makes the report of two ELF files that of their firmware, and adds what they do not account for.
fn follow(report: &mut Report, originals: [&Original; 2], memories: &[Memory; 2], name: &str) {
    if originals[0].has_bytes_of(originals[1]) {
        *report = Report::default();
    } else if report.program != Class::Identical {
        // Otherwise the firmware holds a build id, which follows from the debug information.
        report.findings.retain(|finding| finding.part == Part::Program);
    }
    report.notes = vec![format!("firmware that was made from {name} has that file's findings")];
    for finding in &mut report.findings {
        let place = |side: Side| Some(memories[side].shown(originals[side].stored_at(finding.sites[side]?.address)?));
        let mut places: Vec<_> = Side::both().filter_map(place).collect();
        places.dedup();
        if !places.is_empty() {
            finding.details.insert(0, Line::note(format!("in the firmware at {}", places.join(" and "))));
        }
    }
    let [(gaps_a, foreign_a), (gaps_b, foreign_b)] = both(|side| originals[side].account_for(&memories[side]));
    let foreign = [foreign_a, foreign_b].into_iter().zip(originals);
    let foreign = foreign.flat_map(|(ranges, original)| ranges.into_iter().map(move |range| (range, Some(original))));
    report.absorb(stretches(foreign, memories, InFirmware::Foreign));

    let sections = originals.map(|it| Vec::from_iter(it.sections.iter().map(|section| lossy(section.name))).join(" "));

    let conflicts = |(a, b): (&Option<Gap>, &Option<Gap>)| a.zip(*b).is_some_and(|(a, b)| a != b);
    let is_filled = [&gaps_a, &gaps_b].iter().any(|gaps| matches!(gaps.last(), Some(Some(Gap::Filled(_)))));
    let draft = |subject, difference| Draft::new(Class::Unknown, Kind::File, subject, difference);
    if sections[0] != sections[1] {
        // A section that came or went is a finding already.
        if report.findings.iter().all(|finding| finding.class.is_calm()) {
            report.findings.push(draft("sections", InFirmware::Sections).values(sections).into());
        }
    } else if gaps_a.iter().zip(&gaps_b).any(conflicts) || is_filled && memories[0].end() != memories[1].end() {
        report.findings.push(draft("filling", InFirmware::Filling).into());
    }
}

/// One finding for each symbol that holds some of these stretches.
fn stretches<'o>(
    all: impl Iterator<Item = (Range<u64>, Option<&'o Original<'o>>)>,
    memories: &[Memory; 2],
    difference: InFirmware,
) -> Report {
    /// By its start: the end of a range, and its offset in a symbol.
    type Ranges = BTreeMap<u64, (u64, Option<u64>)>;
    let mut by_name = BTreeMap::<_, Ranges>::new();
    for (rank, (range, original)) in all.enumerate() {
        let (name, offset) = original.filter(|_| rank < NAMED).and_then(|it| it.name_at(range.start)).unzip();
        by_name.entry(name).or_default().insert(range.start, (range.end, offset));
    }
    let draft = |(name, ranges): (Option<&[u8]>, Ranges)| {
        let subject = name.map_or("contents".to_owned(), demangle);
        let mut lines = Vec::new();
        for (&start, &(end, offset)) in ranges.iter().take(SHOWN) {
            let within = offset.map_or(String::new(), |offset| format!(", {subject}+{offset:#x}"));
            lines.push(Line::note(format!("at {}{within}", memories[0].shown(start))));
            for side in Side::both() {
                let bytes = memories[side].within(start..end.min(start.saturating_add(SHOWN_BYTES))).next();
                let more = if end - start > SHOWN_BYTES { "…" } else { "" };
                lines.push(Line::on(
                    side,
                    bytes.filter(|it| it.0 == start).map_or("nothing".to_owned(), |it| hex(it.1) + more),
                ));
            }
        }
        lines.extend((ranges.len() > SHOWN).then(|| Line::note(format!("… and {} more", ranges.len() - SHOWN))));
        Draft::new(Class::Unknown, Kind::File, subject, difference).details(lines)
    };
    by_name.into_iter().map(draft).collect()
}

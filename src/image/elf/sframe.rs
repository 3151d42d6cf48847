//! `.sframe` in a linked file: for each function, how to walk the stack from it.

use crate::image::{Fact, Image, Section};
use crate::model::Kind;
use crate::util::bytes::read_word;
use crate::util::text::{fingerprint, hex};

const HEADER: usize = 28;
const MAGIC: u64 = 0xdee2;
/// A function's start is measured from its field, and not from the section.
const IS_PC_RELATIVE: u8 = 4;

pub fn read(image: &mut Image) {
    let Some(section) = image.section_named(".sframe").filter(|_| image.is_linked()) else { return };
    match facts(image, section) {
        Some(facts) => image.facts.extend(facts),
        None => image.facts.push(Fact::opaque(Kind::LookupTable, ".sframe", &section.data)),
    }
}

fn facts(image: &Image, section: &Section) -> Option<Vec<Fact>> {
    let data = &section.data[..];
    let word = |at: usize, width: usize| Some(read_word(image.endian, data.get(at..at + width)?));
    let number = |at: usize| word(at, 4).map(|value| value as usize);
    let header: &[u8; HEADER] = data.first_chunk().filter(|_| word(0, 2) == Some(MAGIC))?;
    let size = *[17, 20].get(usize::from(header[2]).checked_sub(1)?)?;
    let body = HEADER + usize::from(header[7]);
    let (first, count) = (body + number(20)?, number(8)?);
    let rows = data.get(body + number(24)?..)?.get(..number(16)?)?;
    data.get(first..first + count * size)?;
    let entries = (0..count).map(|index| first + index * size);
    let mut ends = entries.clone().map(|at| number(at + 8)).chain([Some(rows.len())]).collect::<Option<Vec<_>>>()?;
    ends.sort_unstable();
    let mut facts = Vec::new();
    for at in entries {
        let origin = section.address + if header[3] & IS_PC_RELATIVE == 0 { 0 } else { at as u64 };
        let start = number(at + 8)?;
        let own = rows.get(start..*ends.get(ends.partition_point(|&end| end <= start)).unwrap_or(&start))?;
        let value = format!("{} bytes, {}, rows {}", number(at + 4)?, hex(&data[at + 12..at + size]), fingerprint(own));
        facts.push(
            Fact::semantic(Kind::Note, ".sframe", value).at([origin.wrapping_add_signed((number(at)? as i32).into())]),
        );
    }
    // The unwinder searches by halves.
    let order = if facts.is_sorted_by_key(|fact| fact.places[0]) { "sorted" } else { "not sorted" };
    facts.push(Fact::semantic(
        Kind::LookupTable,
        "header of .sframe",
        format!("{} {}, {order}", hex(&header[..8]), hex(&data[HEADER..body])),
    ));
    Some(facts)
}

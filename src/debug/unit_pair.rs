//! Compares two paired units, by the cheapest proof that works.

use super::attributes::{BUILD_FACTS, Debug, Decoder, PathRules};
use super::describe::Described;
use super::outcome::Outcome;
use super::spotlight::Turn;
use super::tree::Tree;
use super::{differences, files, lines, macros, stride};
use crate::model::{Class, Draft, Kind};
use crate::program::Program;
use crate::runtime::names::file_stem;
use crate::util::paths::base_name;
use crate::util::sequence::{both, both_in_parallel};
use crate::util::text::lossy;
use crate::util::{Side, Trouble};

/// From this size on, a unit's two sides are read in parallel, since it may be the only unit.
const LARGE_UNIT: usize = 1 << 20;

pub fn compare<'a>(
    program: &Program<'a>,
    debugs: &[Debug<'a>; 2],
    texts: &stride::EqualTexts,
    indices: [usize; 2],
    turn: Turn,
    outcome: &mut Outcome,
) -> Result<(), Trouble> {
    let decoders = [Decoder::new(&debugs[0], indices[0])?, Decoder::new(&debugs[1], indices[1])?];
    let name = decoders[0].unit_name();
    let is_type_unit = decoders[0].entry.signature().is_some();
    let pairing = files::pair([&decoders[0].files, &decoders[1].files], &name);
    // A type unit borrows the table of whichever unit first held it.
    if !is_type_unit {
        build_facts(&decoders, &name, outcome)?;
        outcome.drafts.extend(pairing.drafts);
        outcome.echoes.extend(pairing.unlisted);
    }
    header_facts(&decoders, outcome);
    let prefixes = |side: Side| {
        let directories = outcome
            .drafts
            .iter()
            .filter(|draft| draft.kind == Kind::Path)
            .map(|draft| draft.details[side as usize].text.clone());
        directories.collect()
    };
    let rules = [
        PathRules { renames: Default::default(), prefixes: prefixes(Side::A) },
        PathRules { renames: pairing.renames, prefixes: prefixes(Side::B) },
    ];
    let [first, second] = decoders;
    let mut decoders = [first.with_rules(&rules[0]), second.with_rules(&rules[1])];
    macros::compare(decoders.each_ref(), &name, outcome)?;

    let is_large = decoders[0].entry.header.unit_length() > LARGE_UNIT;
    if !is_type_unit {
        compare_rows(program, debugs, &decoders, is_large, outcome)?;
    }
    if stride::prove(program, texts, &mut decoders, outcome).is_some() {
        return Ok(());
    }
    let [first, second] = decoders;
    let (first, second) = (|| Tree::load(&debugs[0], first), || Tree::load(&debugs[1], second));
    let (first, second) = if is_large { rayon::join(first, second) } else { (first(), second()) };
    let mut trees = [first?, second?];
    outcome.coverage = both(|side| std::mem::take(&mut trees[side].coverage));
    outcome.imports = both(|side| trees[side].imports.clone());
    outcome.unfollowed = trees.iter().flat_map(|tree| &tree.decoders).any(|decoder| decoder.unfollowed);
    let [first, second] = trees;
    Ok(differences::compare(
        [Described::new(first, program, Side::A), Described::new(second, program, Side::B)],
        turn,
        outcome,
    )?)
}

/// Shows the line tables to be equal, or else leaves digests of their rows for the check across units.
fn compare_rows(
    program: &Program,
    debugs: &[Debug; 2],
    decoders: &[Decoder; 2],
    is_large: bool,
    outcome: &mut Outcome,
) -> gimli::Result<()> {
    let tables = decoders.each_ref().map(|decoder| {
        decoder.unit.line_program.as_ref().filter(|_| !decoder.entry.is_split()).map(|table| table.header())
    });
    if let [Some(a), Some(b)] = tables
        && decoders[0].file_ids == decoders[1].file_ids
    {
        let [one, other] =
            [a, b].map(|header| (header.line_encoding(), header.standard_opcode_lengths(), header.raw_program_buf()));
        if program.is_unmoved() && one == other {
            return Ok(());
        }
        if let Some(atoms) = stride::same_rows(debugs, [a, b]) {
            outcome.same_rows = atoms;
            return Ok(());
        }
    }
    let digests = |side: Side| {
        tables[side].map_or(Ok(Vec::new()), |table| lines::digests(&debugs[side], table, &decoders[side].file_ids))
    };
    let [first, second] = if is_large { both_in_parallel(digests) } else { both(digests) };
    outcome.rows = [first?, second?];
    Ok(())
}

fn header_facts(decoders: &[Decoder; 2], outcome: &mut Outcome) {
    let encodings = decoders.each_ref().map(|decoder| decoder.unit.encoding());
    if encodings[0] != encodings[1] {
        let text = |encoding: gimli::Encoding| {
            format!(
                "DWARF {}, {}-bit offsets, {}-byte addresses",
                encoding.version,
                8 * encoding.format.word_size(),
                encoding.address_size
            )
        };
        let class =
            if encodings[0].address_size == encodings[1].address_size { Class::Equivalent } else { Class::Semantic };
        outcome
            .drafts
            .push(Draft::debug(class, Kind::Encoding, "DWARF format", "the DWARF format").values(encodings.map(text)));
    }
    let ids = decoders
        .each_ref()
        .map(|decoder| decoder.entry.signature().map(|signature| signature.0).or(decoder.unit.dwo_id.map(|id| id.0)));
    if ids[0] != ids[1] {
        let subject = if decoders[0].entry.signature().is_some() { "type signature" } else { "dwo id" };
        outcome.drafts.push(
            Draft::debug(Class::Metadata, Kind::Id, subject, subject)
                .values(ids.map(|id| id.map_or("none".to_owned(), |id| format!("{id:016x}")))),
        );
    }
}

/// The unit's name, directory and producer.
fn build_facts(decoders: &[Decoder; 2], unit: &str, outcome: &mut Outcome) -> gimli::Result<()> {
    let roots = [decoders[0].root()?, decoders[1].root()?];
    for name in BUILD_FACTS {
        let [a, b] = both(|side| roots[side].attr_value(name).map_or(Ok(&[][..]), |value| decoders[side].text(value)));
        let (a, b) = (a?, b?);
        outcome.drafts.push(match name {
            _ if a == b => continue,
            gimli::DW_AT_producer | gimli::DW_AT_APPLE_flags => {
                Draft::debug(Class::Metadata, Kind::Producer, "producer", "the producer")
                    .texts([a, b].map(lossy), "debug information")
            }
            gimli::DW_AT_name if file_stem(base_name(source_of(a))) != file_stem(base_name(source_of(b))) => {
                Draft::debug(Class::Semantic, Kind::Unit, unit, format!("the name of unit {unit}"))
                    .values([a, b].map(lossy))
            }
            _ => files::path_finding([a, b]),
        });
    }
    Ok(())
}

/// rustc names a unit `SOURCE/@/CODEGEN-UNIT`.
pub fn source_of(name: &[u8]) -> &[u8] {
    &name[..memchr::memmem::find(name, b"/@/").unwrap_or(name.len())]
}

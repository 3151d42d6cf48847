//! Compares two paired units, by the cheapest proof that works.

use super::differences;
use super::outcome::Outcome;
use crate::debug::canonical::attributes::{BUILD_FACTS, Debug, Decoder, PathRules};
use crate::debug::canonical::tree::Tree;
use crate::debug::describe::Described;
use crate::debug::read::files::source_of;
use crate::debug::tables::{files, lines, macros};
use crate::debug::{Compared, lockstep};
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Place};
use crate::program::Program;
use crate::runtime::names::file_stem;
use crate::util::paths::base_name;
use crate::util::sequence::{both, both_in_parallel};
use crate::util::text::lossy;
use crate::util::{Side, Trouble};

/// From this size on, a unit's two sides are read in parallel, since it may be the only unit.
const LARGE_UNIT: usize = 1 << 20;

pub fn compare(compared: &Compared, indices: [usize; 2], outcome: &mut Outcome) -> Result<(), Trouble> {
    let (program, debugs) = (compared.program, &compared.debugs);
    let decoders = [Decoder::new(&debugs[0], indices[0])?, Decoder::new(&debugs[1], indices[1])?];
    let name = decoders[0].unit_name();
    let is_type_unit = decoders[0].entry.signature().is_some();
    let pairing = files::pair([&decoders[0].files, &decoders[1].files], &name);
    // A type unit borrows the table of whichever unit first held it.
    if !is_type_unit {
        build_facts(&decoders, &name, outcome)?;
        outcome.drafts.extend(pairing.drafts);
    }
    header_facts(&decoders, outcome);
    let directories = || outcome.drafts.iter().filter(|draft| draft.kind == Kind::Path).filter_map(Draft::stated_texts);
    let mut rules = both(|side| PathRules {
        prefixes: directories().map(|(texts, _)| texts[side].to_owned()).collect(),
        ..PathRules::default()
    });
    rules[1].renames = pairing.renames;
    let [first, second] = decoders;
    let mut decoders = [first.with_rules(&rules[0]), second.with_rules(&rules[1])];
    macros::compare(decoders.each_ref(), &name, outcome)?;
    if !is_type_unit {
        compare_rows(program, debugs, &decoders, outcome)?;
    }
    if lockstep::prove(program, &compared.texts, &mut decoders, outcome).is_some() {
        return Ok(());
    }
    let mut units = load(compared, decoders)?;
    outcome.coverage = both(|side| std::mem::take(&mut units[side].tree.coverage));
    outcome.imports = both(|side| units[side].tree.imports.clone());
    outcome.unfollowed = units.iter().flat_map(|unit| &unit.tree.decoders).any(|decoder| decoder.unfollowed);
    differences::compare(units, &compared.firsts, outcome)?;
    outcome.rules = rules;
    Ok(())
}

/// Reads a pair again, as it was compared.
pub fn reopen<'c, 'a>(compared: &'c Compared<'a>, number: usize) -> Result<[Described<'c, 'a>; 2], Trouble> {
    let [first, second] = both(|side| {
        let decoder = Decoder::new(&compared.debugs[side], compared.pairs[number][side]);
        decoder.map(|decoder| decoder.with_rules(&compared.outcomes[number].rules[side]))
    });
    load(compared, [first?, second?])
}

fn is_large(decoders: &[Decoder; 2]) -> bool {
    decoders[0].entry.header.unit_length() > LARGE_UNIT
}

fn load<'c, 'a>(compared: &'c Compared<'a>, decoders: [Decoder<'c, 'a>; 2]) -> Result<[Described<'c, 'a>; 2], Trouble> {
    let (is_large, [first, second]) = (is_large(&decoders), decoders);
    let load = |side: Side, decoder| Tree::load(decoder).map(|tree| Described::new(tree, compared.program, side));
    let (first, second) = (|| load(Side::A, first), || load(Side::B, second));
    let (first, second) = if is_large { rayon::join(first, second) } else { (first(), second()) };
    Ok([first?, second?])
}

/// Shows the line tables to be equal, or else leaves digests of their rows for the check across units.
fn compare_rows(
    program: &Program,
    debugs: &[Debug; 2],
    decoders: &[Decoder; 2],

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
        if let Some(atoms) = lockstep::same_rows(debugs, [a, b]) {
            outcome.same_rows = atoms;
            return Ok(());
        }
    }
    let digests = |side: Side| {
        tables[side].map_or(Ok(Vec::new()), |table| lines::digests(&debugs[side], table, &decoders[side].file_ids))
    };
    let [first, second] = if is_large(decoders) { both_in_parallel(digests) } else { both(digests) };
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
            .push(Draft::debug(class, Kind::Encoding, "DWARF format", InDebug::Format).values(encodings.map(text)));
    }
    let ids = decoders
        .each_ref()
        .map(|decoder| decoder.entry.signature().map(|signature| signature.0).or(decoder.unit.dwo_id.map(|id| id.0)));
    if ids[0] != ids[1] {
        let subject = if decoders[0].entry.signature().is_some() { "type signature" } else { "dwo id" };
        outcome.drafts.push(
            Draft::debug(Class::Metadata, Kind::Id, subject, InDebug::Id)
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
                Draft::debug(Class::Metadata, Kind::Producer, "producer", InDebug::Producer)
                    .texts([a, b].map(lossy), Place::DebugInfo)
            }

            gimli::DW_AT_name if file_stem(base_name(source_of(a))) != file_stem(base_name(source_of(b))) => {
                Draft::debug(Class::Semantic, Kind::Unit, unit, InDebug::UnitName).values([a, b].map(lossy))
            }
            _ => files::path_finding([a, b]),
        });
    }
    Ok(())
}

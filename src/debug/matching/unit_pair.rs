//! Compares two paired units, by the cheapest proof that works.

use super::differences;
use super::outcome::Outcome;
use crate::debug::bridge::Bridge;
use crate::debug::canonical::attributes::{BUILD_FACTS, Debug, Decoder, PathRules, Scope};
use crate::debug::canonical::ranges::Piece;
use crate::debug::canonical::tree::Tree;
use crate::debug::describe::Described;
use crate::debug::read::files::source_of;
use crate::debug::tables::{files, lines, macros};
use crate::debug::{Compared, lockstep};
use crate::model::difference::{InDebug, Shortfall};
use crate::model::{Class, Draft, Kind, Origin, Place};
use crate::program::Program;
use crate::runtime::names::file_stem;
use crate::util::digest::digest;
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
    outcome.bridge = Bridge::new(&decoders);
    let (is_bridged, split) = (outcome.bridge.is_needed(), outcome.bridge.only(|dialect| dialect.is_split));
    let pairing = files::pair([&decoders[0].files, &decoders[1].files], &name, outcome.bridge.newer().is_none());
    // A type unit borrows the table of whichever unit first held it.
    if !is_type_unit {
        build_facts(&decoders, &name, outcome)?;
        outcome.drafts.extend(pairing.drafts);
    }
    outcome.drafts.extend(ids(&decoders).filter(|_| !is_bridged));
    let directories = || outcome.drafts.iter().filter(|draft| draft.kind == Kind::Path).filter_map(Draft::stated_texts);
    let homes = decoders.each_ref().map(|it| it.unit.comp_dir.map(|it| lossy(it.slice())).unwrap_or_default());
    let value_prefixes: Vec<_> = directories().flat_map(|(texts, _)| files::own_directories(texts, &homes)).collect();
    let mut rules = both(|side| PathRules {
        value_prefixes: value_prefixes.clone(),
        prefixes: directories().map(|(texts, _)| texts[side].to_owned()).collect(),
        lowers_conversions: is_bridged && decoders[side].has_conversions() && !decoders[side.other()].has_conversions(),
        ..PathRules::default()
    });
    rules[1].renames = pairing.renames;
    let [first, second] = decoders;
    let mut decoders = [first.with_rules(&rules[0]), second.with_rules(&rules[1])];
    macros::compare(decoders.each_ref(), &name, outcome)?;
    if !is_type_unit {
        compare_rows(program, debugs, &decoders, outcome)?;
    }
    if !is_bridged && lockstep::prove(program, &compared.texts, &mut decoders, outcome).is_some() {
        return Ok(());
    }
    let mut units = load(compared, decoders, &mut outcome.bridge)?;
    // Dialects differ in which files they list that nothing refers to.
    if outcome.bridge.is_needed() {
        outcome.drafts.retain(|draft| draft.difference != InDebug::SourceFiles.into());
    }
    outcome.coverage = both(|side| std::mem::take(&mut units[side].tree.coverage));
    if let Some(side) = split {
        outcome.coverage[side] = skeleton_code(&units[side].tree.decoders[0])?;
    }
    for unit in &units {
        let inexact =
            unit.tree.dies.iter().zip(0..).filter(|(die, _)| unit.tree.inexact.binary_search(&die.id).is_ok());
        let lack = |(_, index)| (Shortfall::Conversions, unit.side.other(), unit.qualified(index));
        outcome.bridge.lacks.extend(inexact.map(lack));
    }
    outcome.imports = both(|side| units[side].tree.imports.clone());
    outcome.unfollowed = units.iter().flat_map(|unit| &unit.tree.decoders).any(|decoder| decoder.unfollowed);
    differences::compare(units, &compared.firsts, outcome)?;
    outcome.rules = rules;
    Ok(())
}

/// The code that a split unit covers. Its skeleton may say nothing else, since a plain unit has no partner for it.
fn skeleton_code(split: &Decoder) -> Result<Vec<Piece>, Trouble> {
    let mut decoder = Decoder::bare(split.debug, split.entry.skeleton.ok_or("its skeleton is missing")?)?;
    let (root, mut says_more) = (decoder.root()?, false);
    decoder.decode(root.tag(), root.attrs().iter().copied().map(Ok), &mut Scope::default(), |item| {
        says_more |= item.name != gimli::DW_AT_GNU_pubnames;
    })?;
    if says_more || decoder.unit.entries_tree(None)?.root()?.children().next()?.is_some() {
        return Err("its skeleton has a description of its own, as -fsplit-dwarf-inlining makes".into());
    }
    Ok(decoder.pieces)
}

/// Reads a pair again, as it was compared.
pub fn reopen<'c, 'a>(compared: &'c Compared<'a>, number: usize) -> Result<[Described<'c, 'a>; 2], Trouble> {
    let [first, second] = both(|side| {
        let decoder = Decoder::new(&compared.debugs[side], compared.pairs[number][side]);
        decoder.map(|decoder| decoder.with_rules(&compared.outcomes[number].rules[side]))
    });
    let decoders = [first?, second?];
    let mut bridge = Bridge::new(&decoders);
    load(compared, decoders, &mut bridge)
}

fn is_large(decoders: &[Decoder; 2]) -> bool {
    decoders[0].entry.header.unit_length() > LARGE_UNIT
}

fn load<'c, 'a>(
    compared: &'c Compared<'a>,
    decoders: [Decoder<'c, 'a>; 2],
    bridge: &mut Bridge,
) -> Result<[Described<'c, 'a>; 2], Trouble> {
    let (is_large, [first, second]) = (is_large(&decoders), decoders);
    let load = |side: Side, decoder| Tree::load(decoder).map(|tree| Described::new(tree, compared.program, side));
    let (first, second) = (|| load(Side::A, first), || load(Side::B, second));
    let (first, second) = if is_large { rayon::join(first, second) } else { (first(), second()) };
    let mut units = [first?, second?];
    bridge.level(&mut units)?;
    Ok(units)
}

/// Shows the line tables to be equal, or else leaves digests of their rows for the check across units.
fn compare_rows(
    program: &Program,
    debugs: &[Debug; 2],
    decoders: &[Decoder; 2],
    outcome: &mut Outcome,
) -> gimli::Result<()> {
    // Two split units leave their tables to their skeletons.
    let has_rows = decoders.iter().any(|decoder| !decoder.entry.is_split());
    let tables = decoders
        .each_ref()
        .map(|decoder| decoder.unit.line_program.as_ref().filter(|_| has_rows).map(|it| it.header()));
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

fn ids(decoders: &[Decoder; 2]) -> Option<Draft> {
    let ids = decoders
        .each_ref()
        .map(|decoder| decoder.entry.signature().map(|signature| signature.0).or(decoder.unit.dwo_id.map(|id| id.0)));
    let subject = if decoders[0].entry.signature().is_some() { "type signature" } else { "dwo id" };
    let texts = || ids.map(|id| id.map_or("none".to_owned(), |id| format!("{id:016x}")));
    (ids[0] != ids[1]).then(|| Draft::debug(Class::Metadata, Kind::Id, subject, InDebug::Id).values(texts()))
}

fn is_numbered_dwo(path: &[u8]) -> bool {
    base_name(path).strip_suffix(b".dwo").is_some_and(|it| it.iter().all(u8::is_ascii_digit))
}

/// The unit's name, directory and producer.
fn build_facts(decoders: &[Decoder; 2], unit: &str, outcome: &mut Outcome) -> gimli::Result<()> {
    let roots = [decoders[0].root()?, decoders[1].root()?];
    for name in BUILD_FACTS {
        let text = |side: Side| match roots[side].attr_value(name) {
            Some(value) => decoders[side].text(value),
            // A split unit has its skeleton's.
            None => Ok(decoders[side]
                .unit
                .comp_dir
                .filter(|_| name == gimli::DW_AT_comp_dir)
                .map_or(&[][..], |it| it.slice())),
        };
        let (a, b) = (text(Side::A)?, text(Side::B)?);
        outcome.drafts.push(match name {
            _ if a == b => continue,
            gimli::DW_AT_dwo_name | gimli::DW_AT_GNU_dwo_name if a.is_empty() || b.is_empty() => continue,
            // ThinLTO numbers its files, and no map of directories mends that.
            gimli::DW_AT_dwo_name | gimli::DW_AT_GNU_dwo_name
                if [a, b].into_iter().all(is_numbered_dwo) && base_name(a) != base_name(b) =>
            {
                Draft::debug(Class::Metadata, Kind::GeneratedName, "split units", InDebug::CodegenUnitNames)
                    .values([a, b].map(lossy))
                    .follows(Origin::Earlier(digest("split units")))
            }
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

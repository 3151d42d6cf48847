//! One image's debug information as text that does not depend on its order, for `dump`.

use super::Described;
use crate::debug::canonical::attributes::{Attribute, Debug, Decoder, Life};
use crate::debug::canonical::ranges::Piece;
use crate::debug::canonical::tree::Tree;
use crate::debug::matching::units::summarize;
use crate::debug::read::units::Companions;
use crate::debug::read::{standard, tags};
use crate::debug::tables::{lines, macros};
use crate::program::Program;
use crate::util::text::count;
use crate::util::{Side, Trouble};
use gimli::{AttributeValue as Value, constants as dw};
use rayon::prelude::*;

#[derive(Clone, Copy)]
pub enum Topic {
    Unit,
    Die,
    Lines,
    Macro,
    Damage,
}

/// What is said of one name.
pub type Item = (Topic, String, Vec<String>);

/// The items of every unit whose names are `wanted`. The program is one image on both sides.
pub fn listing<'a>(
    program: &'a Program<'a>,
    companions: &'a Companions,
    wanted: &(dyn Fn(&str) -> bool + Sync),
) -> Vec<Item> {
    let image = program.images()[0];
    let mut debug = Debug::new(image, &program.places[0], companions);
    let units = 0..debug.units.entries.len();
    debug.partial = units.clone().map(|unit| summarize(&debug, unit).is_partial).collect();
    let damage = |reason: String| (Topic::Damage, "debug information".to_owned(), vec![reason]);
    // Partial units are listed with those that import them.
    let own = units.into_par_iter().filter(|&at| !debug.partial[at] && !debug.units.entries[at].is_alternate);
    let of_unit = |at| {
        let mut items = Vec::new();
        if let Err(trouble) = unit(program, &debug, at, wanted, &mut items) {
            // gimli's text for an early end holds a pointer.
            let ends = matches!(trouble.downcast_ref(), Some(gimli::Error::UnexpectedEof(_)));
            items.push(damage(if ends { "a unit ends too soon".to_owned() } else { trouble.to_string() }));
        }
        items
    };
    let mut items: Vec<_> = own.flat_map_iter(of_unit).collect();
    items.extend(debug.units.errors.iter().cloned().map(damage));
    items
}

fn unit<'a>(
    program: &Program<'a>,
    debug: &Debug<'a>,
    index: usize,
    wanted: &dyn Fn(&str) -> bool,
    items: &mut Vec<Item>,
) -> Result<(), Trouble> {
    let decoder = Decoder::new(debug, index)?;
    let (name, is_type_unit) = (decoder.unit_name(), decoder.entry.signature().is_some());
    if let Some(table) = decoder.unit.line_program.as_ref().filter(|_| !is_type_unit && !decoder.entry.is_split()) {
        let (paths, side) = (lines::paths(&decoder.files), &program.graphs[0]);
        lines::by_atom(debug, table.header(), |span, rows| {
            let atom = span.and_then(|span| side.layout.index_at(span.start));
            let name = atom.map_or("outside every section".to_owned(), |atom| side.name(atom));
            let rows = || lines::locate(rows, &paths).iter().map(|row| lines::text(row, false)).collect();
            items.extend(wanted(&name).then(|| (Topic::Lines, name, rows())));
        })?;
    }
    let macros = macros::by_name(&decoder)?.into_iter().filter(|(name, _)| wanted(name));
    items.extend(macros.map(|(name, operations)| (Topic::Macro, name, operations)));

    let mut unit = Described::new(Tree::load(decoder)?, program, Side::A);
    if wanted(&name) && !is_type_unit {
        items.push((Topic::Unit, name, attributes(&mut unit, 0, &mut Vec::new())?));
    }
    let mut outermost: Vec<_> = unit.tree.children(0).collect();
    while let Some(index) = outermost.pop() {
        let die = *unit.tree.die(index);
        if die.tag == dw::DW_TAG_namespace && die.end > index + 1 {
            outermost.extend(unit.tree.children(index));
        } else if die.life != Life::Dead && !is_spelled_where_used(&unit, index)? {
            let is_nameless = unit.name(index).is_none() && !tags::is_aggregate(die.tag);
            let name = if is_nameless {
                unit.label(index)
            } else {
                format!("{} {}", tags::noun(die.tag), unit.qualified(index))
            };
            if wanted(&name) {
                items.push((Topic::Die, name, subtree(&mut unit, index)?));
            }
        }
    }
    Ok(())
}

/// A plain pointer or qualifier, which says no more than `const char *` does.
fn is_spelled_where_used(unit: &Described, index: u32) -> gimli::Result<bool> {
    let die = unit.tree.die(index);
    let is_plain = |attribute: &Attribute| matches!(attribute.name(), dw::DW_AT_type | dw::DW_AT_byte_size);
    Ok(tags::is_structural(die.tag)
        && die.end == index + 1
        && unit.decoder(index).die(die.id)?.attrs().iter().all(is_plain))
}

/// A DIE's attributes and children. It works from the last descendant back, since DIEs nest deeper than a stack.
fn subtree(unit: &mut Described, root: u32) -> gimli::Result<Vec<String>> {
    let indices = root..unit.tree.die(root).end;
    let (mut function, mut texts) = (Vec::new(), Vec::new());
    let mut scopes = foldhash::HashMap::<u32, Vec<Vec<Piece>>>::default();
    for index in indices.clone() {
        let mut text = attributes(unit, index, &mut function)?;
        let (die, own) = (unit.tree.die(index), &unit.decoder(index).pieces);
        if tags::is_scope(die.tag) && !own.is_empty() {
            // Scopes are sorted, but a debugger chooses among those that overlap by their order.
            let meets = |other: &Piece| own.iter().any(|piece| piece.begin < other.end && other.begin < piece.end);
            let siblings = scopes.entry(die.parent).or_default();
            let earlier = siblings.iter().filter(|pieces| pieces.iter().any(meets)).count();
            text.extend((earlier > 0).then(|| format!("after {} over the same code", count(earlier, "scope"))));
            siblings.push(own.clone());
        }
        texts.push(text);
    }
    for index in indices.rev() {
        let child = |child: u32| {
            let (tag, label) = (unit.tree.die(child).tag, unit.label(child));
            let body = std::mem::take(&mut texts[(child - root) as usize]).into_iter().map(|line| format!("  {line}"));
            (tag, [label].into_iter().chain(body).collect::<Vec<_>>())
        };
        let mut children: Vec<_> = unit.tree.children(index).map(child).collect();
        // The sort is stable, so what has an equal key keeps its order.
        children.sort_by_cached_key(|(tag, lines)| match tags::ordered_group(*tag) {
            Some(group) => (0, vec![group.to_owned()]),
            None if tags::is_variable(*tag) => (1, lines[0].split(" = ").take(1).map(str::to_owned).collect()),
            None => (2, lines.clone()),
        });
        texts[(index - root) as usize].extend(children.into_iter().flat_map(|(_, lines)| lines));
    }
    Ok(texts.swap_remove(0))
}

/// `function` holds the code of the last function that was met.
fn attributes(unit: &mut Described, index: u32, function: &mut Vec<Piece>) -> gimli::Result<Vec<String>> {
    unit.items(index)?;
    let (decoder, side) = (unit.decoder(index), &unit.program.graphs[0]);
    let die = decoder.die(unit.tree.die(index).id)?;
    if die.tag() == dw::DW_TAG_subprogram && !decoder.pieces.is_empty() {
        function.clone_from(&decoder.pieces);
    }
    // An address at a function's end belongs to it, not to whatever follows.
    let point = |address: u64| match function.iter().find(|piece| piece.end == address) {
        Some(piece) => format!("the end of {}", side.place(piece.atom)),
        None => side.place(address),
    };
    let mut values = Vec::new();
    for attribute in die.attrs() {
        let mut name = standard::attribute(die.tag(), attribute.name());
        let mut lines = match (name, attribute.value()) {
            (dw::DW_AT_name | dw::DW_AT_sibling | dw::DW_AT_GNU_locviews | dw::DW_AT_GNU_dwo_id, _) => continue,
            (dw::DW_AT_low_pc | dw::DW_AT_high_pc | dw::DW_AT_ranges | dw::DW_AT_entry_pc, _) if index == 0 => continue,
            (dw::DW_AT_low_pc, _) if die.has_attr(dw::DW_AT_high_pc) => continue,
            (dw::DW_AT_high_pc | dw::DW_AT_ranges, list) => {
                if name == dw::DW_AT_ranges
                    && matches!(die.tag(), dw::DW_TAG_subprogram | dw::DW_TAG_inlined_subroutine)
                {
                    let mut ranges = Default::default();
                    decoder.raw_ranges(list, &mut ranges)?;
                    let first = ranges.first().filter(|_| ranges.len() > 1);
                    values.extend(first.map(|first| ("first range at".to_owned(), vec![point(first.0)])));
                }
                name = dw::DW_AT_ranges;
                unit.value(index, name)
            }
            (_, Value::DebugLineRef(_) | Value::DebugMacinfoRef(_) | Value::DebugMacroRef(_)) => continue,
            (_, Value::DebugAddrBase(_) | Value::DebugLocListsBase(_) | Value::DebugRngListsBase(_)) => continue,
            (_, Value::DebugStrOffsetsBase(_)) | (dw::DW_AT_GNU_macros, _) => continue,
            (_, value) if let Ok(address) = decoder.address(value) => vec![point(address)],
            _ => unit.value(index, name),
        };
        // A function's hot and cold parts may lie either way round.
        lines.sort_by_cached_key(|line| line.split_once("+0x").map(|(atom, _)| atom.to_owned()));
        values.push((name.to_string().trim_start_matches("DW_AT_").to_owned(), lines));
    }
    values.sort();
    let spelled = |(name, lines): (String, Vec<String>)| match &lines[..] {
        [line] => vec![format!("{name}: {line}")],
        _ => [format!("{name}:")].into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect(),
    };
    Ok(values.into_iter().flat_map(spelled).collect())
}

//! What compilers write another way, or not at all, in an earlier version of DWARF.

use super::Lack;
use super::graft::Graft;
use crate::debug::canonical::attributes::{Item, Life, Scope};
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::Described;
use crate::debug::read::standard;
use crate::model::difference::Shortfall;
use crate::util::digest::digest;
use crate::util::text::quote;
use crate::util::{SIDES, Side};
use gimli::{AttributeValue as Value, constants as dw};

pub fn level(units: &mut [Described; 2], grafts: &mut [Graft; 2], newer: Side) -> gimli::Result<Vec<Lack>> {
    let mut lacks = Vec::new();
    let has_atomics = units[newer.other()].tree.dies.iter().any(|die| die.tag == dw::DW_TAG_atomic_type);
    for side in SIDES {
        let (unit, graft) = (&mut units[side], &mut grafts[side]);
        language(unit)?;
        for index in 1..unit.tree.dies.len() as u32 {
            let tag = unit.tree.die(index).tag;
            match tag {
                dw::DW_TAG_member if unit.is_declaration(index) => {
                    let die = &mut unit.tree.dies[index as usize];
                    die.meaning =
                        die.meaning.wrapping_sub(digest(die.tag.0)).wrapping_add(digest(dw::DW_TAG_variable.0));
                    die.tag = dw::DW_TAG_variable;
                }
                dw::DW_TAG_member => bit_field(unit, index)?,
                dw::DW_TAG_variable => linkage_name(unit, index)?,
                dw::DW_TAG_namespace if unit.tree.die(index).name == 0 => {
                    unit.remove(index, &[dw::DW_AT_export_symbols])?;
                }
                dw::DW_TAG_imported_module if is_implied(unit, index) => graft.remove(index),
                dw::DW_TAG_call_site if side == newer && return_address(unit, index)? => {
                    lacks.push((Shortfall::ReturnAddresses, side, unit.qualified(index)));
                }
                dw::DW_TAG_atomic_type if side == newer && !has_atomics => {
                    if let Some((plain, _)) = unit.follow(index, &[dw::DW_AT_type]).filter(|found| found.0 != NONE) {
                        lacks.push((Shortfall::Atomics, side.other(), unit.label(index)));
                        graft.merge(index, plain);
                    }
                }
                _ => {}
            }
        }
    }
    Ok(lacks)
}

fn language(unit: &mut Described) -> gimli::Result<()> {
    let Some(Value::Language(edition)) = unit.attribute(0, dw::DW_AT_language).map(|it| it.value()) else {
        return Ok(());
    };
    let meaning = standard::language(edition).0.into();
    unit.set(0, Item { name: dw::DW_AT_language, meaning, spelling: 0, placed: false }, edition.to_string())
}

/// gcc puts a static member's linkage name on its definition, or on its declaration.
fn linkage_name(unit: &mut Described, index: u32) -> gimli::Result<()> {
    let name = dw::DW_AT_linkage_name;
    let declaration =
        unit.follow(index, &[dw::DW_AT_specification]).and_then(|found| unit.tree.dies.get(found.0 as usize));
    if let Some(meaning) =
        declaration.map(|die| die.linkage).filter(|&own| own != 0 && unit.tree.die(index).linkage == 0)
    {
        let text = unit.origins(index).find_map(|origin| unit.string(origin, name)).map(quote).unwrap_or_default();
        unit.set(index, Item { name, meaning, spelling: 0, placed: false }, text)?;
    }
    Ok(())
}

/// The older way counts from the most significant bit of a word that holds the field.
fn bit_field(unit: &mut Described, index: u32) -> gimli::Result<()> {
    let position = || {
        let offset = unit.attribute(index, dw::DW_AT_bit_offset)?.raw_value();
        let offset = offset.udata_value().or(offset.sdata_value().map(|offset| offset as u64))?;
        let (word, bits) = (unit.number(index, dw::DW_AT_byte_size)?, unit.number(index, dw::DW_AT_bit_size)?);
        let start = match unit.attribute(index, dw::DW_AT_data_member_location) {
            Some(location) => location.udata_value()?.wrapping_mul(8),
            None => 0,
        };
        Some(start.wrapping_add(match unit.decoder(index).debug.image.endian {
            gimli::RunTimeEndian::Big => offset,
            gimli::RunTimeEndian::Little => word.wrapping_mul(8).wrapping_sub(offset).wrapping_sub(bits),
        }))
    };
    let Some(position) = position() else { return Ok(()) };
    unit.remove(index, &[dw::DW_AT_bit_offset, dw::DW_AT_byte_size, dw::DW_AT_data_member_location])?;
    unit.set_number(index, dw::DW_AT_data_bit_offset, position)
}

/// Whether it imports an inline or nameless namespace into the one around it, which sees those names anyway.
fn is_implied(unit: &Described, index: u32) -> bool {
    let scopes = |index| unit.tree.ancestors(index).skip(1).map(|outer| (unit.tree.die(outer).tag, unit.name(outer)));
    let is_exported = |target: u32| {
        unit.tree.die(target).tag == dw::DW_TAG_namespace
            && (unit.tree.die(target).name == 0 || unit.attribute(target, dw::DW_AT_export_symbols).is_some())
    };
    let imported = unit.follow(index, &[dw::DW_AT_import]).map(|found| found.0).filter(|&target| target != NONE);
    unit.tree.die(index).end == index + 1
        && imported.is_some_and(|target| is_exported(target) && scopes(target).eq(scopes(index)))
}

/// Names a tail call by the address after it, as earlier versions must. Says whether the file lacks that address.
fn return_address(unit: &mut Described, index: u32) -> gimli::Result<bool> {
    let die = *unit.tree.die(index);
    let Some(call) = unit.attribute(index, dw::DW_AT_call_pc) else {
        return Ok(false);
    };
    let at = unit.tree.decoder_index(die.id);
    let decoder = &mut unit.tree.decoders[at];
    let start = decoder.address(call.value())?;
    let room = decoder.debug.image.bytes_from(start).len().min(16) as u64;
    let listing = crate::arch::disassemble(&decoder.debug.image.code(start..start + room), &[]);
    let Some(end) = listing.first().map(|call| start + call.length).filter(|_| die.life != Life::Dead) else {
        return Ok(false);
    };
    let name = dw::DW_AT_call_return_pc;
    let meaning = decoder.attribute_point(name, end, &mut Scope::default());
    let stated = unit.items(index)?.into_iter().find(|item| item.name == name);
    if stated.is_none_or(|stated| stated.meaning == meaning) {
        unit.remove(index, &[dw::DW_AT_call_pc])?;
        unit.set(index, Item { name, meaning, spelling: 0, placed: true }, unit.program.graphs[unit.side].place(end))?;
    }
    Ok(stated.is_none())
}

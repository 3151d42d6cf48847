//! Whether the layout of a struct follows from that of a type within it.

use super::differences::{Comparison, Difference};
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::util::Side;
use crate::util::sequence::both;

/// How many types are read to find one's alignment.
const TYPES: usize = 256;
/// Of typedefs, qualifiers and arrays.
const DEPTH: usize = 32;
const LARGEST_SCALAR: u64 = 16;

fn is_pointer(unit: &Described, index: u32) -> bool {
    matches!(
        unit.tree.die(index).tag,
        gimli::DW_TAG_pointer_type | gimli::DW_TAG_reference_type | gimli::DW_TAG_rvalue_reference_type
    )
}

fn type_of(unit: &Described, index: u32) -> Option<u32> {
    unit.follow(index, &[gimli::DW_AT_type]).map(|found| found.0).filter(|&it| it != NONE)
}

fn fields<'u>(unit: &'u Described, aggregate: u32) -> impl Iterator<Item = u32> + 'u {
    unit.tree.children(aggregate).filter(|&it| {
        matches!(unit.tree.die(it).tag, gimli::DW_TAG_member | gimli::DW_TAG_inheritance) && !unit.is_declaration(it)
    })
}

/// Of a field's or a type's widest scalar, unless a larger one is stated.
fn alignment(unit: &Described, index: u32) -> u64 {
    let (mut work, mut largest) = (vec![index], 1);
    for _ in 0..TYPES {
        let Some(index) = work.pop() else { break };
        let (tag, size) = (unit.tree.die(index).tag, unit.number(index, gimli::DW_AT_byte_size));
        largest = largest.max(unit.number(index, gimli::DW_AT_alignment).unwrap_or(1));
        match type_of(unit, index) {
            _ if is_pointer(unit, index) => largest = largest.max(unit.program.graphs[0].image.pointer_size.into()),
            _ if tags::is_aggregate(tag) && tag != gimli::DW_TAG_enumeration_type => {
                work.extend(fields(unit, index).take(TYPES))
            }
            Some(inner) => work.push(inner),
            None => largest = largest.max(size.filter(|it| it.is_power_of_two()).unwrap_or(1).min(LARGEST_SCALAR)),
        }
    }
    largest
}

/// Whether a field lies where its type does not ask for.
fn is_packed(unit: &Described, aggregate: u32) -> bool {
    // i386 aligns no scalar to more than a pointer.
    let word = u64::from(unit.program.graphs[0].image.pointer_size);
    let is_misplaced = |field: u32| {
        let offset = unit.number(field, gimli::DW_AT_data_member_location);
        offset.is_some_and(|it| !it.is_multiple_of(alignment(unit, field).clamp(1, word.max(1))))
    };
    fields(unit, aggregate).any(is_misplaced)
}

/// Of a field's type. A bit-field has none.
fn size(unit: &Described, field: u32) -> Option<u64> {
    unit.number(field, gimli::DW_AT_bit_size).is_none().then_some(())?;
    let mut count = 1u64;
    for index in std::iter::successors(type_of(unit, field), |&it| type_of(unit, it)).take(DEPTH) {
        let of_pointer = is_pointer(unit, index).then_some(unit.program.graphs[0].image.pointer_size.into());
        if let Some(size) = unit.number(index, gimli::DW_AT_byte_size).or(of_pointer) {
            return count.checked_mul(size);
        }
        if unit.tree.die(index).tag == gimli::DW_TAG_array_type {
            count = unit.tree.children(index).try_fold(count, |count, it| count.checked_mul(unit.length(it)?))?;
        }
    }
    None
}

/// Each field but the first, with the bytes that lie unused before it, where those are known.
fn gaps(unit: &Described, aggregate: u32) -> Vec<(u32, Option<u64>)> {
    let start = |field: u32| unit.number(field, gimli::DW_AT_data_member_location);
    let gap =
        |before: u32, field: u32| Some(start(field)?.saturating_sub(start(before)?.checked_add(size(unit, before)?)?));
    let fields: Vec<_> = fields(unit, aggregate).collect();
    fields.array_windows().map(|&[before, field]| (field, gap(before, field))).collect()
}

/// Whether bytes lie unused between two fields, so that it is not packed.
fn has_padding(unit: &Described, aggregate: u32) -> bool {
    gaps(unit, aggregate).iter().any(|it| it.1 > Some(0))
}

impl Comparison<'_, '_, '_> {
    /// Whether a type's only change is the layout that follows from a changed type within it.
    pub(super) fn is_pushed_aside(&self, index: u32, differences: &[Difference]) -> bool {
        let unit = &self.units[0];
        let is_layout = |difference: &Difference| {
            matches!(
                difference,
                Difference::Attribute(
                    _,
                    gimli::DW_AT_byte_size
                        | gimli::DW_AT_data_member_location
                        | gimli::DW_AT_data_bit_offset
                        | gimli::DW_AT_alignment,
                    _
                )
            )
        };
        let holds_changed = |field: u32| {
            let types = std::iter::successors(type_of(unit, field), |&inner| type_of(unit, inner));
            types
                .take_while(|&it| !is_pointer(unit, it))
                .take(DEPTH)
                .any(|inner| inner != index && self.may_push(inner, field))
        };
        let dies = [index, self.pairing.mates[0][index as usize]];
        let is_packed_only_on = |side: Side| {
            is_packed(&self.units[side], dies[side]) && has_padding(&self.units[side.other()], dies[side.other()])
        };
        // No other type explains a field that asks for another alignment, or bytes that no alignment needs.
        let has_own_spacing = || {
            let [first, second] = both(|side| gaps(&self.units[side], dies[side]));
            first.into_iter().zip(second).any(|((field, gap), (other, other_gap))| {
                let [a, b] = [alignment(unit, field), alignment(&self.units[1], other)];
                a != b && !holds_changed(field) || gap.zip(other_gap).is_some_and(|gaps| gaps.0 / a != gaps.1 / b)
            })
        };
        tags::is_aggregate(unit.tree.die(index).tag)
            && differences.iter().all(is_layout)
            && fields(unit, index).any(holds_changed)
            && (dies[1] == NONE || !Side::both().any(is_packed_only_on) && !has_own_spacing())
    }

    /// Whether a type of the first side changed in a way that can move what follows a field of that type.
    fn may_push(&self, index: u32, field: u32) -> bool {
        let Some(differences) = self.entities.get(&(Side::A, index)) else { return false };
        let dies = [index, self.pairing.mates[0][index as usize]];
        let is_name =
            |it: &Difference| matches!(it, Difference::Attribute(_, gimli::DW_AT_name | gimli::DW_AT_decl_column, _));
        let has_same_room = || {
            let room = |side: Side| {
                let unit = &self.units[side];
                Some((unit.number(dies[side], gimli::DW_AT_byte_size)?, alignment(unit, dies[side])))
            };
            dies[1] != NONE && room(Side::A).is_some_and(|it| room(Side::B) == Some(it))
        };
        // A derived class may use the padding at the end of its base.
        let is_base = self.units[0].tree.die(field).tag == gimli::DW_TAG_inheritance;
        !differences.iter().all(is_name) && (is_base || !has_same_room())
    }
}

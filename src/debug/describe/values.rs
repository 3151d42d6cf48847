//! A variable's changed bytes as values of its type.

use crate::debug::Companions;
use crate::debug::read::units::main_sections;
use crate::image::Image;
use crate::image::Reader;
use crate::model::{Draft, Kind, Line};
use crate::util::Side;
use crate::util::bytes::read_word;
use crate::util::sequence::both;
use crate::util::text::lossy;
use gimli::{AttributeValue, DebuggingInformationEntry, Dwarf, UnitOffset, UnitRef};

type Entry<'a> = DebuggingInformationEntry<Reader<'a>>;

/// Types within types that are followed.
const DEPTH: usize = 32;
/// Values that are shown of one variable. Its bytes show the rest.
const MOST: usize = 32;

/// A number within a variable.
struct Field {
    /// Such as `[2].baud`.
    path: String,
    offset: u64,
    size: u64,
    encoding: gimli::DwAte,
    enumerators: Vec<(u64, String)>,
}

impl Field {
    fn value(&self, endian: gimli::RunTimeEndian, bytes: &[u8]) -> Option<String> {
        let word = read_word(endian, bytes.get(self.offset as usize..)?.get(..self.size as usize)?);
        let unused = 64 - 8 * self.size as u32;
        Some(match (self.encoding, self.size) {
            _ if let Some((_, name)) = self.enumerators.iter().find(|(value, _)| value << unused == word << unused) => {
                name.clone()
            }
            (gimli::DW_ATE_float, 4) => f32::from_bits(word as u32).to_string(),
            (gimli::DW_ATE_float, 8) => f64::from_bits(word).to_string(),
            (gimli::DW_ATE_signed | gimli::DW_ATE_signed_char, _) => ((word << unused) as i64 >> unused).to_string(),
            (gimli::DW_ATE_unsigned | gimli::DW_ATE_unsigned_char | gimli::DW_ATE_boolean, _) => word.to_string(),
            _ => return None,
        })
    }
}

/// Puts the values that differ before the bytes, in findings about variables that keep their size.
pub fn spell_values(images: [&Image; 2], companions: &Companions, drafts: &mut [&mut Draft]) {
    let ranges = |draft: &Draft| {
        draft.listings.first().cloned().filter(|[a, b]| draft.kind == Kind::Data && a.end - a.start == b.end - b.start)
    };
    let mut wanted: foldhash::HashMap<_, _> = drafts
        .iter_mut()
        .filter_map(|draft| {
            let ranges = ranges(draft)?;
            Some((ranges[0].start, (ranges, draft)))
        })
        .collect();
    if wanted.is_empty() {
        return;
    }
    let addresses: foldhash::HashSet<_> = wanted.keys().copied().collect();
    // The comparison of debug information reports a unit that cannot be read.
    let _ = variables(
        &main_sections(images[0], companions),
        |address| addresses.contains(&address),
        |address, field_at| {
            let Some((ranges, draft)) = wanted.remove(&address) else { return };
            let bytes = both(|side| images[side].bytes(ranges[side].clone()));
            let differing = (0..).zip(bytes[0].iter().zip(bytes[1])).filter(|(_, (a, b))| a != b).take(8 * MOST);
            let mut fields: Vec<_> = differing.filter_map(|(offset, _)| field_at(offset)).collect();
            fields.dedup_by_key(|field| field.offset);
            let line = |field: &Field, side: Side| {
                Some(Line::on(
                    side,
                    format!("{}{} = {}", draft.subject, field.path, field.value(images[side].endian, bytes[side])?),
                ))
            };
            let lines: Vec<_> =
                fields.iter().take(MOST).flat_map(|field| both(|side| line(field, side))).flatten().collect();
            draft.details.splice(0..0, lines);
        },
    );
}

/// Gives each wanted address to `visit`, with a function from an offset in the variable there to its field.
fn variables(
    dwarf: &Dwarf<Reader>,
    is_wanted: impl Fn(u64) -> bool,
    mut visit: impl FnMut(u64, &dyn Fn(u64) -> Option<Field>),
) -> gimli::Result<()> {
    let mut headers = dwarf.units();
    while let Some(header) = headers.next()? {
        let unit = dwarf.unit(header)?;
        let (unit, mut entries) = (unit.unit_ref(dwarf), unit.entries_raw(None)?);
        while !entries.is_empty() {
            let offset = entries.next_offset();
            let Some(abbreviation) = entries.read_abbreviation()? else { continue };
            entries.skip_attributes(abbreviation.attributes())?;
            if abbreviation.tag() == gimli::DW_TAG_variable {
                let entry = unit.entry(offset)?;
                if let Some(address) = address(unit, &entry).filter(|&address| is_wanted(address)) {
                    visit(address, &|offset| field(unit, entry.clone(), offset));
                }
            }
        }
    }
    Ok(())
}

fn address<'a>(unit: UnitRef<Reader<'a>>, entry: &Entry<'a>) -> Option<u64> {
    let mut operations = entry.attr(gimli::DW_AT_location)?.exprloc_value()?.operations(unit.encoding());
    match (operations.next().ok()??, operations.next().ok()?) {
        (gimli::Operation::Address { address }, None) => Some(address),
        (gimli::Operation::AddressIndex { index }, None) => unit.address(index).ok(),
        _ => None,
    }
}

fn linked<'a>(unit: UnitRef<Reader<'a>>, entry: &Entry<'a>) -> Option<Entry<'a>> {
    let AttributeValue::UnitRef(offset) =
        entry.attr_value(gimli::DW_AT_type).or(entry.attr_value(gimli::DW_AT_specification))?
    else {
        return None;
    };
    unit.entry(offset).ok()
}

fn number(entry: &Entry, name: gimli::DwAt) -> Option<u64> {
    let attribute = entry.attr(name)?;
    attribute.udata_value().or(attribute.sdata_value().map(|value| value as u64))
}

fn name<'a>(unit: UnitRef<Reader<'a>>, entry: &Entry<'a>) -> Option<String> {
    Some(lossy(&unit.attr_string(entry.attr_value(gimli::DW_AT_name)?).ok()?))
}

fn children<'a>(unit: UnitRef<Reader<'a>>, parent: UnitOffset) -> Option<Vec<Entry<'a>>> {
    let mut tree = unit.entries_tree(Some(parent)).ok()?;
    let (mut nodes, mut children) = (tree.root().ok()?.children(), Vec::new());
    while let Some(node) = nodes.next().ok()? {
        children.push(node.entry().clone());
    }
    Some(children)
}

fn dimensions<'a>(unit: UnitRef<Reader<'a>>, array: &Entry<'a>) -> Option<Vec<u64>> {
    let count =
        |it: &Entry| number(it, gimli::DW_AT_count).or_else(|| number(it, gimli::DW_AT_upper_bound)?.checked_add(1));
    children(unit, array.offset())?.iter().map(count).collect()
}

fn size<'a>(unit: UnitRef<Reader<'a>>, mut entry: Entry<'a>) -> Option<u64> {
    let mut count = 1u64;
    for _ in 0..DEPTH {
        match entry.tag() {
            _ if let Some(size) = number(&entry, gimli::DW_AT_byte_size) => return count.checked_mul(size),
            gimli::DW_TAG_pointer_type => return count.checked_mul(unit.encoding().address_size.into()),
            gimli::DW_TAG_array_type => {
                count = dimensions(unit, &entry)?.into_iter().try_fold(count, u64::checked_mul)?
            }
            _ => {}
        }
        entry = linked(unit, &entry)?;
    }
    None
}

fn field<'a>(unit: UnitRef<Reader<'a>>, mut entry: Entry<'a>, wanted: u64) -> Option<Field> {
    let (mut path, mut offset, mut enumerators) = (String::new(), 0, Vec::new());
    for _ in 0..DEPTH {
        match entry.tag() {
            gimli::DW_TAG_base_type => {
                let size =
                    number(&entry, gimli::DW_AT_byte_size).filter(|&size| size <= 8 && wanted - offset < size)?;
                let encoding = gimli::DwAte(number(&entry, gimli::DW_AT_encoding)? as u8);
                return Some(Field { path, offset, size, encoding, enumerators });
            }
            gimli::DW_TAG_enumeration_type => {
                let named = |it: &Entry<'a>| Some((number(it, gimli::DW_AT_const_value)?, name(unit, it)?));
                enumerators = children(unit, entry.offset())?.iter().filter_map(named).collect();
            }
            gimli::DW_TAG_array_type => {
                let mut stride = size(unit, entry.clone())?;
                for count in dimensions(unit, &entry)? {
                    stride = stride.checked_div(count)?;
                    let index = (wanted - offset).checked_div(stride)?;
                    (path, offset) = (format!("{path}[{index}]"), offset + index * stride);
                }
            }
            gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type => {
                let placed = |it: Entry<'a>| Some((number(&it, gimli::DW_AT_data_member_location)?, it));
                let members = children(unit, entry.offset())?.into_iter().filter_map(placed);
                let (start, member) = members.filter(|(start, _)| *start <= wanted - offset).max_by_key(|it| it.0)?;
                path.extend(name(unit, &member).map(|name| format!(".{name}")));
                (offset, entry) = (offset + start, Some(member).filter(|it| it.attr(gimli::DW_AT_bit_size).is_none())?);
            }
            gimli::DW_TAG_variable
            | gimli::DW_TAG_member
            | gimli::DW_TAG_typedef
            | gimli::DW_TAG_const_type
            | gimli::DW_TAG_volatile_type
            | gimli::DW_TAG_atomic_type => {}
            _ => return None,
        }
        entry = linked(unit, &entry)?;
    }
    None
}

//! What to do with each field of an abbreviation, so that its DIEs need not be decoded.

use crate::debug::canonical::attributes::is_unit;
use crate::debug::read::standard;
use crate::image::Reader;
use gimli::{Abbreviation, AttributeSpecification, UnitHeader};

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Bytes(usize),
    Leb,
    InlineText,
    TextOffset,
    TextIndex(usize),
    Expression,
    ListOffset,
    ListIndex,
    Views,
    Address(Address, Purpose),
    /// `DW_AT_high_pc` as a length of so many bytes, which follows its `Purpose::Begin`.
    Length(usize),
}

/// How an address is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    InPlace,
    Index,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An instruction of the enclosing function.
    Point,
    /// The address after a call in it.
    Return,
    Begin,
}

/// The fields of an abbreviation, or `None` if its DIEs need decoding.
pub fn plan(abbreviation: &Abbreviation, header: &UnitHeader<Reader>) -> Option<Vec<Field>> {
    let specifications = abbreviation.attributes();
    let count = |name| specifications.iter().filter(|specification| specification.name() == name).count();
    let is_range = count(gimli::DW_AT_high_pc) > 0;
    if is_unit(abbreviation.tag()) || is_range && [gimli::DW_AT_low_pc, gimli::DW_AT_high_pc].map(count) != [1, 1] {
        return None;
    }
    let mut fields = Vec::new();
    for specification in specifications {
        match (field(abbreviation.tag(), specification, header, is_range)?, fields.last_mut()) {
            (Field::Bytes(more), Some(Field::Bytes(earlier))) => *earlier += more,
            // A function is its own scope, which is not known before its range is.
            (Field::Address(_, Purpose::Point | Purpose::Return), _)
                if abbreviation.tag() == gimli::DW_TAG_subprogram =>
            {
                return None;
            }
            (field, _) => fields.push(field),
        }
    }
    Some(fields)
}

fn field(
    tag: gimli::DwTag,
    specification: &AttributeSpecification,
    header: &UnitHeader<Reader>,
    is_range: bool,
) -> Option<Field> {
    let purpose = match standard::attribute(tag, specification.name()) {
        gimli::DW_AT_low_pc if is_range => Purpose::Begin,
        gimli::DW_AT_call_return_pc => Purpose::Return,
        _ => Purpose::Point,
    };
    let size = || specification.size(header);
    Some(match (specification.form(), specification.name()) {
        (gimli::DW_FORM_data4 | gimli::DW_FORM_data8, gimli::DW_AT_high_pc) => Field::Length(size()?),
        (_, gimli::DW_AT_high_pc | gimli::DW_AT_ranges) => return None,
        (gimli::DW_FORM_addr, _) => Field::Address(Address::InPlace, purpose),
        (gimli::DW_FORM_addrx | gimli::DW_FORM_GNU_addr_index, _) => Field::Address(Address::Index, purpose),
        (_, gimli::DW_AT_low_pc) => return None,
        // These forms were offsets before DWARF 4, and readers still take them so for a location.
        (gimli::DW_FORM_data4 | gimli::DW_FORM_data8, name)
            if header.version() < 4 || matches!(name, gimli::DW_AT_location | gimli::DW_AT_frame_base) =>
        {
            return None;
        }
        (gimli::DW_FORM_sec_offset, gimli::DW_AT_location) => Field::ListOffset,
        (gimli::DW_FORM_loclistx, gimli::DW_AT_location) => Field::ListIndex,
        (gimli::DW_FORM_sec_offset, gimli::DW_AT_GNU_locviews) => Field::Views,
        (_, gimli::DW_AT_GNU_locviews) => return None,
        (gimli::DW_FORM_udata | gimli::DW_FORM_sdata | gimli::DW_FORM_ref_udata, _) => Field::Leb,
        (gimli::DW_FORM_string, _) => Field::InlineText,
        (gimli::DW_FORM_strp, _) => Field::TextOffset,
        (gimli::DW_FORM_strx1 | gimli::DW_FORM_strx2 | gimli::DW_FORM_strx3 | gimli::DW_FORM_strx4, _) => {
            Field::TextIndex(size()?)
        }
        (gimli::DW_FORM_exprloc, _) => Field::Expression,
        (gimli::DW_FORM_data1 | gimli::DW_FORM_data2 | gimli::DW_FORM_data4 | gimli::DW_FORM_data8, _)
        | (gimli::DW_FORM_ref1 | gimli::DW_FORM_ref2 | gimli::DW_FORM_ref4 | gimli::DW_FORM_ref8, _)
        | (gimli::DW_FORM_data16 | gimli::DW_FORM_flag | gimli::DW_FORM_flag_present, _)
        | (gimli::DW_FORM_implicit_const, _) => Field::Bytes(size()?),
        _ => return None,
    })
}

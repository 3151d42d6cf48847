//! What a unit says of some variables and their types, in terms that another unit shares.

use crate::debug::canonical::attributes::Decoder;
use crate::debug::canonical::tree::Tree;
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::debug::read::units::DieId;
use crate::util::digest::digest;
use std::collections::{BTreeSet, VecDeque};

/// How many aggregates are compared, from the nearest on. One class of C++ may lead to thousands.
const AGGREGATES: usize = 32;
const DEPTH: usize = 16;
const PLACE: [gimli::DwAt; 4] =
    [gimli::DW_AT_bit_size, gimli::DW_AT_data_member_location, gimli::DW_AT_bit_offset, gimli::DW_AT_data_bit_offset];

/// The type units that declarations have led to, by their index.
#[derive(Default)]
pub struct OpenTypeUnits<'d, 'a>(elsa::FrozenMap<usize, Box<Option<Described<'d, 'a>>>>);

impl<'d, 'a> OpenTypeUnits<'d, 'a> {
    /// The aggregate that a DIE's type leads to, in its own unit or in a type unit.
    fn aggregate<'u>(&'u self, unit: &'u Described<'d, 'a>, index: u32) -> Option<(&'u Described<'d, 'a>, u32)> {
        let last = chain(unit, index).last()?;
        let is_aggregate = tags::is_aggregate(unit.tree.die(last).tag);
        let link = if is_aggregate { gimli::DW_AT_signature } else { gimli::DW_AT_type };
        let shared = unit.follow(last, &[link]).and_then(|(_, id)| self.open(unit, id));
        shared.or(is_aggregate.then_some((unit, last)))
    }

    fn open(&self, user: &Described<'d, 'a>, id: DieId) -> Option<(&Described<'d, 'a>, u32)> {
        let debug = user.tree.decoders[0].debug;
        let at = debug.units.holding(id).filter(|&at| debug.units.entries[at].signature().is_some())?;
        let load = || Some(Described::new(Tree::load(Decoder::bare(debug, at).ok()?).ok()?, user.program, user.side));
        let unit = self.0.get(&at).unwrap_or_else(|| self.0.insert(at, Box::new(load()))).as_ref()?;
        Some((unit, unit.tree.dies.binary_search_by_key(&id, |it| it.id).ok()? as u32))
    }
}

/// What DIEs say of their values and types, and those types of their members, as sorted pairs of a subject and a fact.
/// Units may define different types, and compilers name base types differently, so only one subject's facts must agree.
pub fn declared<'d, 'a>(
    unit: &Described<'d, 'a>,
    type_units: &OpenTypeUnits<'d, 'a>,
    dies: impl IntoIterator<Item = u32>,
) -> Vec<(u64, u64)> {
    // Each aggregate comes with the subject that led to it, which stands for it if it has no name.
    let (mut facts, mut aggregates) = (BTreeSet::new(), VecDeque::new());
    for index in dies {
        // Their places tell namesakes apart.
        let die = unit.tree.die(index);
        let subject = digest((
            unit.name(index),
            die.placed,
            unit.tree.dies.get(die.parent as usize).filter(|it| tags::is_scope(it.tag)).map(|it| it.placed),
        ));
        facts.insert((subject, full_shape(unit, index)));
        facts.extend(constant(unit, index).map(|value| (digest((subject, gimli::DW_AT_const_value.0)), value)));
        aggregates.extend(type_units.aggregate(unit, index).map(|it| (it, subject)));
    }
    let (mut seen, limit) = (BTreeSet::new(), aggregates.len() + AGGREGATES);
    while let Some(((unit, index), lead)) = aggregates.pop_front().filter(|_| seen.len() < limit) {
        // Compilers spell the arguments of a template differently.
        let name = unit.name(index).unwrap_or_default();
        facts.insert((digest((lead, gimli::DW_AT_name.0)), digest(name.split('<').next())));
        if unit.is_declaration(index) || !seen.insert(unit.tree.die(index).id) {
            continue;
        }
        let subject = digest(if unit.tree.die(index).name == 0 { Err(lead) } else { Ok(unit.qualified(index)) });
        for (at, member) in data_members(unit, index).enumerate() {
            // DWARF 4 and 5 count the offset of a bit-field from different places, so each way is a subject of its own.
            let [size, byte, old, new] = PLACE.map(|it| unit.number(member, it));
            facts.extend(size.map(|_| (digest((subject, at, new.is_some())), digest((byte, old, new)))));
            aggregates.extend(type_units.aggregate(unit, member).map(|it| (it, digest((subject, at)))));
        }
        // Types of two names may stand in one place.
        let hash = layout(unit, index);
        facts.extend([(subject, hash), (digest((lead, gimli::DW_AT_type.0)), hash)]);
    }
    facts.into_iter().collect()
}

fn data_members(unit: &Described, index: u32) -> impl Iterator<Item = u32> {
    unit.tree.children(index).filter(|&it| {
        matches!(unit.tree.die(it).tag, gimli::DW_TAG_member | gimli::DW_TAG_inheritance | gimli::DW_TAG_enumerator)
            && !unit.is_declaration(it)
    })
}

/// A digest of an aggregate's outline, and of the places, shapes and values of its members.
pub fn layout(unit: &Described, index: u32) -> u64 {
    data_members(unit, index).fold(unit.outline(index), |hash, member| {
        let [size, byte, ..] = PLACE.map(|it| unit.number(member, it));
        digest((hash, size.or(byte).unwrap_or(0), full_shape(unit, member), constant(unit, member)))
    })
}

pub fn constant(unit: &Described, index: u32) -> Option<u64> {
    let value = unit.origins(index).find_map(|it| unit.attribute(it, gimli::DW_AT_const_value))?.value();
    let number = value.udata_value().or(value.sdata_value().map(|it| it as u64));
    number.or_else(|| {
        Some(digest(unit.decoder(index).text(value).ok().or(value.exprloc_value().map(|it| it.0.slice()))?))
    })
}

/// A DIE and the types that it leads to, as far as a base type or an aggregate.
fn chain(unit: &Described, index: u32) -> impl Iterator<Item = u32> {
    let inner = |&index: &u32| {
        let names = [gimli::DW_AT_type, gimli::DW_AT_abstract_origin, gimli::DW_AT_specification];
        let (target, _) = unit.follow(index, &names).filter(|_| !tags::is_aggregate(unit.tree.die(index).tag))?;
        unit.tree.dies.get(target as usize).map(|_| target)
    };
    std::iter::successors(Some(index), inner).take(DEPTH)
}

/// A digest of the pointers and arrays in a DIE's type, and of the base type that they lead to.
pub fn shape(unit: &Described, index: u32) -> u64 {
    chain(unit, index).fold(0, |hash, link| match unit.tree.die(link).tag {
        gimli::DW_TAG_base_type => {
            digest((hash, [gimli::DW_AT_byte_size, gimli::DW_AT_encoding].map(|name| unit.number(link, name))))
        }
        tag @ (gimli::DW_TAG_pointer_type | gimli::DW_TAG_reference_type | gimli::DW_TAG_array_type) => {
            digest((hash, tag.0))
        }
        _ => hash,
    })
}

/// A digest of all but the length of a variable's type, if that is one row of a base type.
pub fn string_type(unit: &Described, variable: u32) -> Option<u64> {
    let tag = |index: u32| unit.tree.die(index).tag;
    let arrays = chain(unit, variable).filter(|&it| tag(it) == gimli::DW_TAG_array_type);
    let is_row = arrays.flat_map(|it| unit.tree.children(it)).count() == 1
        && tag(chain(unit, variable).last()?) == gimli::DW_TAG_base_type;
    let words: Vec<_> = chain(unit, variable).map(|it| (tag(it).0, unit.name(it))).collect();
    is_row.then(|| digest((words, shape(unit, variable))))
}

/// The shape with its arrays' lengths and its functions' parameters.
fn full_shape(unit: &Described, index: u32) -> u64 {
    let inner = |tag| chain(unit, index).filter(move |&it| unit.tree.die(it).tag == tag);
    let length = |it: u32| unit.length(it).unwrap_or(0);
    let lengths: Vec<_> = inner(gimli::DW_TAG_array_type).flat_map(|it| unit.tree.children(it)).map(length).collect();
    let parameters = inner(gimli::DW_TAG_subroutine_type).flat_map(|it| unit.tree.children(it));
    let parameters: Vec<_> = parameters.map(|it| shape(unit, it)).collect();
    // `wchar_t` has the encoding of an `int`, and `__float128` that of a `long double`.
    let base = inner(gimli::DW_TAG_base_type).find_map(|it| unit.name(it)).unwrap_or_default();
    let sort = [base.contains("char"), base.contains("long double")];
    digest((shape(unit, index), lengths, parameters, sort, inner(gimli::DW_TAG_ptr_to_member_type).count()))
}

//! Functions and variables of which the linker kept another unit's copy.

use super::differences::Comparison;
use super::outcome::Survivor;
use crate::debug::Compared;
use crate::debug::canonical::attributes::{Life, LinkKind};
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Line};
use crate::util::Side;
use crate::util::digest::digest;
use foldhash::HashSet;
use std::collections::BTreeSet;

impl Comparison<'_, '_, '_> {
    /// Records how the live side places a function, to compare with the unit that has the other side's copy.
    pub fn survivor(&mut self, dies: [u32; 2]) -> gimli::Result<()> {
        let side = Side::second_if(self.units[0].tree.die(dies[0]).life == Life::Dead);
        let dead = &self.units[side.other()].tree;
        let is_top = dead.ancestors(dies[side.other()]).nth(1).is_none_or(|outer| dead.die(outer).life != Life::Dead);
        let (unit, index) = (&mut self.units[side], dies[side]);
        let die = *unit.tree.die(index);
        if die.tag == gimli::DW_TAG_variable && is_top && die.life != Life::Reported {
            let address = unit
                .tree
                .links_of(index)
                .iter()
                .find(|link| link.kind == LinkKind::Address)
                .map(|link| unit.program.hint(side, link.target));
            self.outcome.survivors.push(Survivor {
                atom: address.unwrap_or(0),
                side,
                function: die.name,
                placement: die.placed,
                is_variable: true,
                types: declared(unit, [index]),
            });
        }
        if die.tag != gimli::DW_TAG_subprogram || die.life != Life::Live {
            return Ok(());
        }
        unit.items(index)?;
        let addresses = |index| {
            unit.tree
                .links_of(index)
                .iter()
                .filter(|link| link.kind == LinkKind::Address)
                .map(|link| unit.program.hint(side, link.target))
                .collect::<Vec<_>>()
        };
        let is_local =
            |inner: u32| tags::is_variable(unit.tree.die(inner).tag) && unit.tree.die(inner).life != Life::Dead;
        let placed = (index..die.end).filter(|&inner| unit.tree.die(inner).placed != 0 || is_local(inner));
        let placement = placed
            .map(|inner| digest((unit.tree.die(inner).placed, unit.name(inner), addresses(inner))))
            .fold(0, u64::wrapping_add);
        let types = declared(unit, (index..die.end).filter(|&it| it == index || is_local(it)));
        let function = digest((unit.qualified(index), unit.source(index).map(|source| source.line)));
        self.outcome.survivors.extend(unit.decoder(index).pieces.iter().map(|piece| Survivor {
            atom: piece.atom,
            side,
            function,
            placement,
            is_variable: false,
            types: types.clone(),
        }));
        Ok(())
    }
}

/// What DIEs say of their values and types, and those types of their members, as pairs of a subject and a fact.
/// Units may define different types, and compilers name base types differently, so only one subject's facts must agree.
fn declared(unit: &Described, dies: impl IntoIterator<Item = u32>) -> Vec<(u64, u64)> {
    let (mut facts, mut defined) = (BTreeSet::new(), BTreeSet::new());
    for index in dies {
        let (shape, aggregate) = shape(unit, index);
        facts.insert((digest(unit.name(index)), shape));
        facts
            .extend(constant(unit, index).map(|value| (digest((unit.name(index), gimli::DW_AT_const_value.0)), value)));
        defined.extend(aggregate.filter(|&it| unit.tree.die(it).name != 0 && !unit.is_declaration(it)));
    }
    for index in defined {
        let is_data = |&it: &u32| {
            matches!(unit.tree.die(it).tag, gimli::DW_TAG_member | gimli::DW_TAG_enumerator) && !unit.is_declaration(it)
        };
        // DWARF 4 and 5 count the offset of a bit-field from different places.
        let offset =
            |it: u32| unit.number(it, gimli::DW_AT_bit_size).or(unit.number(it, gimli::DW_AT_data_member_location));
        let members = unit.tree.children(index).filter(is_data);
        let members: Vec<_> =
            members.map(|it| (offset(it).unwrap_or(0), shape(unit, it).0, constant(unit, it))).collect();
        facts.insert((digest(unit.qualified(index)), digest((unit.outline(index), members))));
    }
    facts.into_iter().collect()
}

fn constant(unit: &Described, index: u32) -> Option<u64> {
    let value = unit.origins(index).find_map(|it| unit.attribute(it, gimli::DW_AT_const_value))?.value();
    let number = value.udata_value().or(value.sdata_value().map(|it| it as u64));
    number.or_else(|| {
        Some(digest(unit.decoder(index).text(value).ok().or(value.exprloc_value().map(|it| it.0.slice()))?))
    })
}

/// A digest of the pointers and arrays in a DIE's type and of the base type that they lead to, or else that aggregate.
pub(super) fn shape(unit: &Described, index: u32) -> (u64, Option<u32>) {
    const DEPTH: usize = 16;
    let inner = |&index: &u32| {
        let names = [gimli::DW_AT_type, gimli::DW_AT_abstract_origin, gimli::DW_AT_specification];
        let (target, _) = unit.follow(index, &names)?;
        unit.tree.dies.get(target as usize).map(|_| target)
    };
    let mut hash = 0;
    for link in std::iter::successors(Some(index), inner).take(DEPTH) {
        match unit.tree.die(link).tag {
            gimli::DW_TAG_base_type => {
                let facts = [gimli::DW_AT_byte_size, gimli::DW_AT_encoding].map(|name| unit.number(link, name));
                return (digest((hash, facts)), None);
            }
            tag if tags::is_aggregate(tag) => return (hash, Some(link)),
            tag @ (gimli::DW_TAG_pointer_type | gimli::DW_TAG_reference_type | gimli::DW_TAG_array_type) => {
                hash = digest((hash, tag.0));
            }
            _ => {}
        }
    }
    (hash, None)
}

/// Compares the descriptions of functions whose surviving copy comes from another unit, and gives their atoms.
pub fn compare(compared: &Compared, drafts: &mut Vec<Draft>) -> HashSet<u64> {
    let mut all: Vec<_> = compared.outcomes.iter().flat_map(|outcome| &outcome.survivors).collect();
    all.sort_unstable();
    for copies in all.chunk_by(|a, b| a.atom == b.atom) {
        let (first, last) = (copies[0], copies[copies.len() - 1]);
        let (one, other) = copies.split_at(copies.partition_point(|copy| copy.side == Side::A));
        let is_alike = |copy: &Survivor, rival: &Survivor| {
            let is_redefined =
                |own: &(u64, u64)| !rival.types.contains(own) && rival.types.iter().any(|other| other.0 == own.0);
            copy.placement == rival.placement && !copy.types.iter().any(is_redefined)
        };
        let agree = match last.is_variable {
            // Several variables may hold one address.
            true => one.iter().all(|it| other.iter().any(|rival| it.function == rival.function && is_alike(it, rival))),
            // Different functions share an atom where the linker folded them.
            false => one.iter().any(|it| is_alike(it, last) || it.function != last.function),
        };
        if first.side == last.side || !agree {
            let name = compared.program.graphs[0].place(first.atom);
            let draft = Draft::debug(Class::Semantic, Kind::Declaration, &name, InDebug::Survivor);
            drafts.push(if first.side == last.side {
                draft.only_on(first.side)
            } else {
                draft.details([Line::note("another unit describes it, with other locations, scopes or types")])
            });
        }
    }
    all.iter().map(|survivor| survivor.atom).collect()
}

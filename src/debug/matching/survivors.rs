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
                types: defined_type(unit, index).into_iter().collect(),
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
        let types: BTreeSet<_> =
            (index..die.end).filter(|&it| is_local(it)).filter_map(|it| defined_type(unit, it)).collect();
        let function = digest((unit.qualified(index), unit.source(index).map(|source| source.line)));
        self.outcome.survivors.extend(unit.decoder(index).pieces.iter().map(|piece| Survivor {
            atom: piece.atom,
            side,
            function,
            placement,
            types: types.iter().copied().collect(),
        }));
        Ok(())
    }
}

/// The type that a variable is or points at. Compilers name base types differently, so those go by the variable.
fn defined_type(unit: &Described, variable: u32) -> Option<(u64, u64)> {
    const DEPTH: usize = 16;
    let inner = |&index: &u32| {
        let (target, _) = unit.follow(index, &[gimli::DW_AT_type, gimli::DW_AT_abstract_origin])?;
        unit.tree.dies.get(target as usize).map(|_| target)
    };
    let mut chain = std::iter::successors(Some(variable), inner).take(DEPTH);
    let is_base = |index: u32| unit.tree.die(index).tag == gimli::DW_TAG_base_type;
    let found = chain.find(|&index| is_base(index) || tags::is_aggregate(unit.tree.die(index).tag))?;
    if is_base(found) {
        let facts =
            [gimli::DW_AT_byte_size, gimli::DW_AT_encoding].map(|name| unit.attribute(found, name)?.udata_value());
        return Some((digest(unit.name(variable)?), digest(facts)));
    }
    (unit.tree.die(found).name != 0 && !unit.is_declaration(found))
        .then(|| (digest(unit.qualified(found)), unit.outline(found)))
}

/// Compares the descriptions of functions whose surviving copy comes from another unit, and gives their atoms.
pub fn compare(compared: &Compared, drafts: &mut Vec<Draft>) -> HashSet<u64> {
    let mut all: Vec<_> = compared.outcomes.iter().flat_map(|outcome| &outcome.survivors).collect();
    all.sort_unstable();
    for copies in all.chunk_by(|a, b| a.atom == b.atom) {
        let (first, last) = (copies[0], copies[copies.len() - 1]);
        // Different functions share an atom where the linker folded them.
        let agrees = |copy: &&Survivor| {
            let is_redefined =
                |own: &(u64, u64)| !last.types.contains(own) && last.types.iter().any(|other| other.0 == own.0);
            let is_alike = copy.placement == last.placement && !copy.types.iter().any(is_redefined);
            copy.side == Side::A && (is_alike || copy.function != last.function)
        };
        if first.side == last.side || !copies.iter().any(agrees) {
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

//! Functions and variables of which the linker kept another unit's copy.

use super::declarations::{constant, declared};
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

const MACROS: [gimli::DwAt; 3] = [gimli::DW_AT_macros, gimli::DW_AT_GNU_macros, gimli::DW_AT_macro_info];
/// Their expressions need no address, and still belong to one copy of the code.
const LOCATIONS: [gimli::DwAt; 4] =
    [gimli::DW_AT_location, gimli::DW_AT_frame_base, gimli::DW_AT_call_value, gimli::DW_AT_call_target];

impl Survivor {
    /// A unit with line tables only has no linkage names.
    fn is_other_function(&self, other: &Survivor) -> bool {
        self.function != other.function || self.linkage.zip(other.linkage).is_some_and(|(a, b)| a != b)
    }
}

/// Where a call site's instruction ends in the common space, less a byte, since a function may begin there.
fn call_address(unit: &Described, index: u32) -> Option<u64> {
    let value = unit.attribute(index, gimli::DW_AT_call_return_pc)?.raw_value();
    let address = unit.decoder(index).address(value).ok()?.wrapping_sub(1);
    unit.program.places[unit.side].at(address).filter(|it| !it.fate.is_reported()).map(|it| it.locate(address))
}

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
                linkage: None,
                placement: die.placed,
                is_variable: true,
                types: declared(unit, &self.type_units[side], [index]),
            });
        }
        let is_stray_call = tags::is_call_site(die.tag) && unit.tree.die(die.parent).life == Life::Abstract;
        if !(die.tag == gimli::DW_TAG_subprogram || is_stray_call) || die.life != Life::Live {
            return Ok(());
        }
        let mut locations = Vec::new();
        for inner in index..die.end {
            let items = unit.items(inner)?.into_iter().filter(|it| LOCATIONS.contains(&it.name) && !it.placed);
            let is_dead = unit.tree.die(inner).life == Life::Dead;
            locations
                .push(items.filter(|_| !is_dead).map(|it| digest((it.name.0, it.meaning))).fold(0, u64::wrapping_add));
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
        let call_line = |inner: u32| unit.number(inner, gimli::DW_AT_call_line);
        let place = |inner: u32| [unit.tree.die(inner).placed, locations[(inner - index) as usize]];
        let placed = (index..die.end).filter(|&inner| place(inner) != [0, 0] || is_local(inner));
        let has_value = |inner: u32| constant(unit, inner).is_some();
        let placement = placed
            .map(|inner| digest((place(inner), has_value(inner), unit.name(inner), addresses(inner), call_line(inner))))
            .fold(0, u64::wrapping_add);
        let types = declared(unit, &self.type_units[side], (index..die.end).filter(|&it| it == index || is_local(it)));
        let has_macros = MACROS.iter().any(|&it| unit.attribute(0, it).is_some());
        let placement = digest((placement, unit.source(index).map(|source| source.line), has_macros));
        // A unit may leave the arguments of a template out of its name.
        let function = digest(unit.name(index).as_deref().and_then(|it| it.split('<').next()));
        let linkage = unit.origins(index).find_map(|it| unit.string(it, gimli::DW_AT_linkage_name)).map(digest);
        let atoms = unit.decoder(index).pieces.iter().map(|piece| piece.atom);
        self.outcome.survivors.extend(atoms.chain(call_address(unit, index)).map(|atom| Survivor {
            atom,
            side,
            function,
            linkage,
            placement,
            is_variable: false,
            types: types.clone(),
        }));
        Ok(())
    }
}

/// Compares the descriptions of functions whose surviving copy comes from another unit, and gives their atoms.
pub fn compare(compared: &Compared, drafts: &mut Vec<Draft>) -> HashSet<u64> {
    let mut all: Vec<_> = compared.outcomes.iter().flat_map(|outcome| &outcome.survivors).collect();
    all.sort_unstable();
    for copies in all.chunk_by(|a, b| a.atom == b.atom) {
        let (first, last) = (copies[0], copies[copies.len() - 1]);
        let (one, other) = copies.split_at(copies.partition_point(|copy| copy.side == Side::A));
        let is_alike = |copy: &Survivor, rival: &Survivor| {
            let is_redefined = |own: &(u64, u64)| {
                rival.types.binary_search(own).is_err() && rival.types.binary_search_by_key(&own.0, |it| it.0).is_ok()
            };
            copy.placement == rival.placement && !copy.types.iter().any(is_redefined)
        };
        let agree = match last.is_variable {
            // Several variables may hold one address.
            true => one.iter().all(|it| other.iter().any(|rival| it.function == rival.function && is_alike(it, rival))),
            // Different functions share an atom where the linker folded them.
            false => one.iter().any(|it| is_alike(it, last) || it.is_other_function(last)),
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

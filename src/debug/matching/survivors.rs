//! Functions and variables of which the linker kept another unit's copy.

use super::declarations::{constant, declared};
use super::differences::Comparison;
use super::outcome::Survivor;
use crate::debug::canonical::attributes::{Item, Life, LinkKind};
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::debug::{Companions, Compared, Sources};
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Line};
use crate::program::Program;
use crate::runtime::names::{is_of_rust, stem};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::sequence::both;
use crate::util::text::lossy;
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

fn addresses<'u>(unit: &'u Described, index: u32) -> impl Iterator<Item = u64> + 'u {
    let links = unit.tree.links_of(index).iter().filter(|link| link.kind == LinkKind::Address);
    links.map(|link| unit.program.hint(unit.side, link.target))
}

fn linkage_name<'a>(unit: &Described<'_, 'a>, index: u32) -> Option<&'a [u8]> {
    unit.origins(index).find_map(|it| unit.string(it, gimli::DW_AT_linkage_name))
}

fn is_local(unit: &Described, index: u32) -> bool {
    tags::is_variable(unit.tree.die(index).tag) && unit.tree.die(index).life != Life::Dead
}

/// A digest of where a function's scopes and variables lie, and of the names that it imports.
fn placement(unit: &mut Described, function: u32) -> gimli::Result<u64> {
    let mut sum = 0u64;
    for index in function..unit.tree.die(function).end {
        let die = *unit.tree.die(index);
        let is_location = |it: &Item| LOCATIONS.contains(&it.name) && !it.placed && die.life != Life::Dead;
        let locations = unit.items(index)?.into_iter().filter(is_location).map(|it| digest((it.name.0, it.meaning)));
        let place = [die.placed, locations.fold(0, u64::wrapping_add)];
        let is_using = matches!(die.tag, gimli::DW_TAG_imported_module | gimli::DW_TAG_imported_declaration);
        if place != [0, 0] || is_local(unit, index) || is_using {
            let name = match is_using {
                true => unit.origins(index).last().map(|it| unit.qualified(it)),
                false => unit.name(index).filter(|_| index != function),
            };
            let (has_value, line) = (constant(unit, index).is_some(), unit.number(index, gimli::DW_AT_call_line));
            sum = sum.wrapping_add(digest((place, has_value, name, Vec::from_iter(addresses(unit, index)), line)));
        }
    }
    let has_macros = MACROS.iter().any(|&it| unit.attribute(0, it).is_some());
    Ok(digest((sum, unit.source(function).map(|source| source.line), has_macros)))
}

/// Which functions a DIE and the calls that were inlined in it are of, where the unit says so.
fn callees<'u>(unit: &'u Described, function: u32) -> impl Iterator<Item = (u64, u64)> + 'u {
    let is_code = move |&it: &u32| it == function || unit.tree.die(it).tag == gimli::DW_TAG_inlined_subroutine;
    (function..unit.tree.die(function).end).filter(is_code).filter_map(|index| {
        let linkage = linkage_name(unit, index)?;
        // The instances of a Rust function differ only in a hash, and the name has their arguments.
        let instance = is_of_rust(linkage).then(|| unit.name(index));
        Some((digest((gimli::DW_AT_linkage_name.0, unit.tree.die(index).placed)), digest((stem(linkage), instance))))
    })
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
            self.outcome.survivors.push(Survivor {
                atom: addresses(unit, index).next().unwrap_or(0),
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
        let placement = placement(unit, index)?;
        let is_declared = |&it: &u32| it == index || is_local(unit, it) || tags::is_aggregate(unit.tree.die(it).tag);
        let mut types = declared(unit, &self.type_units[side], (index..die.end).filter(is_declared));
        types.extend(callees(unit, index));
        types.sort_unstable();
        // A unit may leave the arguments of a template out of its name.
        let function = digest(unit.name(index).as_deref().and_then(|it| it.split('<').next()));
        let linkage = linkage_name(unit, index).map(|it| digest(stem(it)));
        unit.items(index)?;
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

/// A surviving copy calls its own unit's local functions. Those that have the same code may come from other source.
pub fn compare_callees(program: &Program, companions: &[Companions; 2]) -> Vec<Draft> {
    let sources = std::cell::LazyCell::new(|| both(|side| Sources::new(program.graphs[side].image, &companions[side])));
    let finding = |starts: [u64; 2]| {
        let [a, b] = both(|side| {
            let found = sources[side].find(starts[side]).map(|it| it.0);
            found.map_or("no line".to_owned(), |it| format!("{}:{}", lossy(base_name(it.path.as_bytes())), it.line))
        });
        let name = program.graphs[0].place(starts[0]);
        (a != b).then(|| Draft::debug(Class::Semantic, Kind::Declaration, &name, InDebug::Survivor).values([a, b]))
    };
    program.twin_callees().into_iter().filter_map(finding).collect()
}

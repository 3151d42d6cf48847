//! Brings two units that are written in different dialects into one shape, so that `matching` can compare them.
//!
//! Each step rewrites only what the other dialect has no way to say. What is lost by that is a [`Shortfall`], and is
//! reported once for all units.

mod copies;
mod edits;
mod graft;
pub mod summary;
mod templates;
pub mod type_units;
mod versions;

pub use edits::Edits;

use crate::debug::canonical::attributes::Decoder;
use crate::debug::describe::Described;
use crate::model::difference::{Dialect, Shortfall};
use crate::util::sequence::both;
use crate::util::{SIDES, Side, Trouble};
use graft::Graft;

/// Something that the side's dialect does not say, and the name of what it would be said of.
pub type Lack = (Shortfall, Side, String);

#[derive(Default)]
pub struct Bridge {
    pub dialects: [Dialect; 2],
    pub lacks: Vec<Lack>,
}

impl Bridge {
    pub fn new(decoders: &[Decoder; 2]) -> Self {
        let dialect = |decoder: &Decoder| {
            let encoding = decoder.unit.encoding();
            Dialect {
                version: encoding.version,
                offset_size: encoding.format.word_size(),
                address_size: encoding.address_size,
                is_split: decoder.entry.is_split(),
                has_type_units: decoder.debug.type_units.is_some(),
                has_simple_names: false,
            }
        };
        Bridge { dialects: decoders.each_ref().map(dialect), lacks: Vec::new() }
    }

    /// Whether the DIEs themselves may be written another way, and not only their forms.
    pub fn is_needed(&self) -> bool {
        let [a, b] = self.dialects;
        a != Dialect { offset_size: a.offset_size, address_size: a.address_size, ..b }
    }

    /// The side that has a feature alone.
    pub fn only(&self, has: impl Fn(Dialect) -> bool) -> Option<Side> {
        Side::both().find(|&side| has(self.dialects[side]) && !has(self.dialects[side.other()]))
    }

    /// The side with the later version of DWARF.
    pub fn newer(&self) -> Option<Side> {
        Side::both().find(|&side| self.dialects[side].version > self.dialects[side.other()].version)
    }

    pub fn level(&mut self, units: &mut [Described; 2]) -> Result<(), Trouble> {
        let with_types = self.only(|dialect| dialect.has_type_units);
        if let Some(side) = with_types {
            type_units::splice(units, side)?;
        }
        let simple = both(|side| templates::has_simple_names(&units[side]));
        // Types are merged by their names, so those must be whole.
        if simple[0] != simple[1] || simple[0] && with_types.is_some() {
            SIDES.into_iter().for_each(|side| self.dialects[side].has_simple_names = simple[side]);
            templates::rebuild_names(units)?;
        }
        if with_types.is_none() && self.newer().is_none() {
            return Ok(());
        }
        let mut grafts = both(|side| Graft::new(&units[side]));
        if let Some(newer) = self.newer() {
            self.lacks = versions::level(units, &mut grafts, newer)?;
        }
        let has_copies = with_types.is_some() || self.lacks.iter().any(|lack| lack.0 == Shortfall::Atomics);
        for (unit, mut graft) in units.iter_mut().zip(grafts) {
            if with_types.is_some() {
                type_units::merge(unit, &mut graft)?;
            }
            if has_copies {
                copies::merge(unit, &mut graft)?;
            }
            graft.apply(unit)?;
            if with_types.is_some() {
                type_units::forget_shared_lines(unit)?;
            }
        }
        Ok(())
    }
}

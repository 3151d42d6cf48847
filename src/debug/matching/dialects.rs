//! Differences between paired DIEs that follow from the dialects of their units.

use super::declarations::layout;
use super::differences::Comparison;
use crate::debug::bridge::Lack;
use crate::debug::canonical::attributes::Life;
use crate::debug::canonical::tree::NONE;
use crate::debug::read::tags;
use crate::model::difference::{Aspect, InDebug, Shortfall};
use crate::model::{Class, Draft, Kind};
use crate::util::Side;
use crate::util::digest::digest;
use gimli::{DwAt, constants as dw};

/// The DIEs of type units, which all units share. One that a unit has no partner for may find it in another.
#[derive(Default)]
pub struct Shared {
    pub units: Vec<usize>,
    pub matched: Vec<u64>,
    pub unmatched: Vec<(u64, Unmatched)>,
}

/// What is said of such a DIE if no unit has a partner for it.
pub enum Unmatched {
    Finding(Box<Draft>),
    Lack(Lack),
}

impl Comparison<'_, '_, '_> {
    fn lack(&mut self, what: Shortfall, having: Side, index: u32) -> bool {
        self.outcome.bridge.lacks.push((what, having.other(), self.units[having].qualified(index)));
        true
    }

    /// Deals with an attribute that only one side has, if the other's dialect has no place for it.
    pub fn is_unsaid(&mut self, dies: [u32; 2], name: DwAt, having: Side) -> bool {
        let (unit, index) = (&self.units[having], dies[having]);
        if self.outcome.bridge.newer() != Some(having) {
            return false;
        }
        let is_hint = match name {
            dw::DW_AT_deleted | dw::DW_AT_defaulted | dw::DW_AT_default_value => {
                self.units[having.other()].is_by_clang()
            }
            dw::DW_AT_linkage_name | dw::DW_AT_inline => unit.is_static_member(index),
            _ => false,
        };
        is_hint && self.lack(Shortfall::Hints, having, index)
    }

    /// Whether a type unit defines what the other side's unit only declares.
    pub fn is_completed(&self, side: Side, index: u32) -> bool {
        let (unit, mate) = (&self.units[side], self.pairing.mates[side][index as usize]);
        unit.tree.is_shared(index)
            && mate != NONE
            && tags::is_aggregate(unit.tree.die(index).tag)
            && unit.tree.die(index).name == self.units[side.other()].tree.die(mate).name
            && self.units[side.other()].is_declaration(mate)
            && !unit.is_declaration(index)
    }

    /// Whether a DIE with no partner is only there to spell something that was compared in another form.
    pub fn is_scaffolding(&self, side: Side, index: u32) -> bool {
        let (unit, die) = (&self.units[side], self.units[side].tree.die(index));
        let is_spelled_out = || {
            let is_in_name = unit.name(die.parent).is_some_and(|name| name.ends_with('>'));
            self.outcome.bridge.dialects[side].has_simple_names && is_in_name && unit.is_declaration(die.parent)
        };
        match die.tag {
            dw::DW_TAG_base_type => unit.decoder(index).lowered_type(die.id).is_some(),
            // gcc keeps an empty inline namespace for the sake of importing it.
            dw::DW_TAG_namespace => {
                self.outcome.bridge.newer() == Some(side.other())
                    && unit.attribute(index, dw::DW_AT_export_symbols).is_some()
            }
            tag => tags::is_template_parameter(tag) && is_spelled_out(),
        }
    }

    /// Whether gcc drops a DIE that nothing uses in the other side's dialect, and not in this one's.
    fn is_unused(&self, side: Side, index: u32) -> bool {
        let (unit, bridge) = (&self.units[side], &self.outcome.bridge);
        let die = unit.tree.die(index);
        let is_kept = match die.tag {
            dw::DW_TAG_variable if bridge.only(|dialect| dialect.is_split) == Some(side) => true,
            _ if unit.is_static_member(index) && bridge.newer() == Some(side.other()) => true,
            tag => unit.tree.is_shared(index) && (tags::is_type(tag) || tag == dw::DW_TAG_variable),
        };
        is_kept && die.life == Life::Abstract && die.placed == 0 && !unit.is_by_clang()
    }

    /// Deals with a DIE that has no partner, if the other side's dialect leaves such out.
    pub fn is_left_out(&mut self, side: Side, index: u32) -> bool {
        let parent = self.units[side].tree.die(index).parent;
        let (other, mate) = (&self.units[side.other()], self.pairing.mates[side][parent as usize]);
        // gcc declares an instance of a member template outside the type's unit, with no parameter but `this`.
        let is_outline = self.outcome.bridge.dialects[side.other()].has_type_units
            && other.tree.dies.get(mate as usize).is_some_and(|die| die.tag == dw::DW_TAG_subprogram)
            && other.tree.children(mate).all(|this| other.attribute(this, dw::DW_AT_artificial).is_some())
            && other.is_declaration(mate)
            && !other.tree.is_shared(mate)
            && !other.is_by_clang();
        is_outline && self.lack(Shortfall::Parameters, side, parent)
            || self.is_unused(side, index) && self.lack(Shortfall::Unused, side, index)
    }

    /// Deals with a variable that points at one which was optimised out, if gcc lost that pointer in a split unit.
    pub fn loses_pointer(&mut self, dies: [u32; 2]) -> bool {
        let Some(side) = self.outcome.bridge.only(|dialect| dialect.is_split) else { return false };
        let has_constant = |side: Side| {
            let unit = &self.units[side];
            let mut targets =
                unit.tree.link_range(dies[side]).filter_map(|at| unit.tree.dies.get(unit.targets[at] as usize));
            targets.any(|target| target.tag == dw::DW_TAG_dwarf_procedure)
        };
        // The offset needs a relocation, and a split unit has none.
        let nowhere = self.units[side].tree.decoders[0].entry.in_info(gimli::DebugInfoOffset(0));
        let is_lost = self.units[side].tree.links_of(dies[side]).iter().any(|link| link.target == nowhere)
            || has_constant(side.other()) && !has_constant(side);
        is_lost && self.lack(Shortfall::ImplicitPointers, side.other(), dies[side.other()])
    }

    fn shared_key(&self, side: Side, index: u32) -> u64 {
        let (unit, die) = (&self.units[side], self.units[side].tree.die(index));
        // In C, each unit may have its own type of one name.
        let outline = (tags::is_aggregate(die.tag) && !unit.is_declaration(index)).then(|| layout(unit, index));
        digest((self.keys[side].identity[index as usize], die.linkage, outline))
    }

    /// Leaves a DIE of a type unit for another unit to match.
    pub fn defer(&mut self, side: Side, index: u32) {
        let (unit, die) = (&self.units[side], self.units[side].tree.die(index));
        // These say nothing but through what refers to them.
        let is_mute = tags::is_structural(die.tag)
            || die.tag == dw::DW_TAG_base_type
            || tags::is_scope(die.tag) && (die.name == 0 || !tags::is_aggregate(unit.tree.die(die.parent).tag))
            || tags::is_aggregate(die.tag) && unit.is_declaration(index) && die.end == index + 1;
        let unmatched = match unit.qualified(index) {
            _ if is_mute => return,
            name if self.is_unused(side, index) => Unmatched::Lack((Shortfall::Unused, side.other(), name)),
            name => {
                let difference = InDebug::Entity { aspect: Aspect::Whole, noun: tags::noun(die.tag) };
                let draft = Draft::debug(Class::Semantic, Kind::Type, name, difference);
                Unmatched::Finding(Box::new(draft.only_on(side).source(unit.source(index))))
            }
        };
        self.outcome.shared.unmatched.push((self.shared_key(side, index), unmatched));
    }

    /// Records the DIEs of type units that this pair of units has answered for.
    pub fn account_for_shared(&mut self, side: Side, deferred: &[u32]) {
        let tree = &self.units[side].tree;
        if tree.type_units.is_empty() {
            return;
        }
        let mut is_open = vec![false; tree.dies.len()];
        deferred.iter().for_each(|&top| is_open[top as usize..tree.die(top).end as usize].fill(true));
        let shared: Vec<_> =
            (1..is_open.len() as u32).filter(|&at| !is_open[at as usize] && tree.is_shared(at)).collect();
        self.outcome.shared.units.clone_from(&tree.type_units);
        for index in shared {
            if self.is_completed(side, index) {
                self.defer(side, index);
            } else if !self.units[side].is_declaration(index)
                || !tags::is_aggregate(self.units[side].tree.die(index).tag)
            {
                self.outcome.shared.matched.push(self.shared_key(side, index));
            }
        }
    }
}

//! One finding for each type, variable or function that differs.

use super::dies::some_links;
use super::differences::{Comparison, Difference};
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::details::Pending;
use crate::debug::read::tags;
use crate::model::Thing;
use crate::model::difference::{Aspect, InDebug};
use crate::model::{Change, Class, Clue, Draft, Kind, Origin};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::sequence::both;
use gimli::DwAt;
use std::sync::{Mutex, PoisonError};

/// By fingerprint, the earliest pair of units known to have a finding. A type in a header differs in every unit
/// alike, so later pairs skip it. What they know depends on the threads, and `explain` drops the repeats that are left.
#[derive(Default)]
pub struct Firsts(Mutex<foldhash::HashMap<u64, usize>>);

impl Firsts {
    fn claim(&self, fingerprint: u64, pair: usize) -> bool {
        let mut earliest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = earliest.entry(fingerprint).or_insert(usize::MAX);
        std::mem::replace(known, pair.min(*known)) > pair
    }
}

impl Comparison<'_, '_, '_> {
    pub fn report(mut self, firsts: &Firsts) -> gimli::Result<()> {
        let is_follower: Vec<_> = self
            .entities
            .iter()
            .map(|(&(side, index), differences)| side == Side::A && self.is_pushed_aside(index, differences))
            .collect();
        let (has_leader, mut nameless) = (is_follower.contains(&false), foldhash::HashMap::default());
        for (((side, index), differences), is_follower) in
            std::mem::take(&mut self.entities).into_iter().zip(is_follower)
        {
            let mut fingerprint = self.fingerprint(side, index, &differences);
            // One macro may declare several nameless types alike.
            let die = self.units[side].tree.die(index);
            if die.name == 0 && tags::is_aggregate(die.tag) {
                let count: &mut u64 = nameless.entry(fingerprint).or_default();
                *count += 1;
                fingerprint = digest((fingerprint, *count));
            }
            if !(is_follower && has_leader) && firsts.claim(fingerprint, self.outcome.number) {
                let (draft, focus) = self.draft(side, index, &differences)?;
                // The function that uses a new string answers for it.
                let is_literal = draft.change != Change::Changed && self.units[side].describes_literal(index);
                let origin = if is_literal { Origin::Failure } else { Origin::Earlier(fingerprint) };
                self.outcome.entities.push((draft.follows(origin), Pending { focus, differences }));
            }
        }
        let (side, index) = match self.doubts.first() {
            Some(&Difference::Attribute([index, _], ..)) => (Side::A, index),
            Some(&Difference::Lone(side, index)) => (side, index),
            _ => return Ok(()),
        };
        let differences = vec![self.doubts.swap_remove(0)];
        let (mut draft, focus) = self.draft(side, index, &differences)?;
        draft.class = if self.settled { Class::Semantic } else { Class::Unknown };
        self.outcome.entities.push((draft.follows(Origin::Failure), Pending { focus, differences }));
        Ok(())
    }

    /// A digest of what a finding says, which is equal in every unit that has the same difference.
    fn fingerprint(&self, side: Side, entity: u32, differences: &[Difference]) -> u64 {
        let identity = |side: Side, index: u32| self.keys[side].identity[index as usize];
        let of = |difference: &Difference| match *difference {
            Difference::Lone(side, index) => digest((side, identity(side, index))),
            Difference::Order(what, ref children) => {
                children.iter().fold(digest(what), |hash, pair| digest((hash, identity(Side::A, pair[0]))))
            }
            Difference::Attribute(dies, name, values) => {
                let links = both(|side| {
                    some_links(&self.units[side], dies[side], |link| link.attribute == name, |at| identity(side, at))
                });
                digest((identity(Side::A, dies[0]), name.0, values, links))
            }
        };
        // Namesakes are declared apart, but so are the declarations of one external thing.
        let (unit, signature) = (&self.units[side], self.keys[side].signature[entity as usize]);
        let is_external = unit.origins(entity).any(|it| unit.attribute(it, gimli::DW_AT_external).is_some());
        let source = unit.source(entity).filter(|_| !is_external);
        // Units spell the path of one header in several ways.
        let own_file = unit.string(0, gimli::DW_AT_name).map(base_name);
        let place = source.as_ref().map(|it| {
            let name = base_name(it.path.as_bytes());
            (if Some(name) == own_file { it.path.as_bytes() } else { name }, it.line)
        });
        let definition = tags::is_aggregate(unit.tree.die(entity).tag).then(|| unit.outline(entity));
        differences.iter().map(of).fold(digest((signature, place, definition)), u64::wrapping_add)
    }

    /// The finding, and the DIE that it names.
    fn draft(&mut self, side: Side, entity: u32, differences: &[Difference]) -> gimli::Result<(Draft, (Side, u32))> {
        let tag = self.units[side].tree.die(entity).tag;
        let die_of = |difference: &Difference| match *difference {
            Difference::Attribute([a, _], ..) => (Side::A, a),
            Difference::Lone(side, index) => (side, index),
            Difference::Order(..) => (side, entity),
        };
        // One changed member is named, unless it is nameless.
        let is_focus = |&first: &(Side, u32)| {
            differences.iter().all(|other| die_of(other) == first) && self.units[first.0].name(first.1).is_some()
        };
        let (focus_side, focus) = Some(die_of(&differences[0])).filter(is_focus).unwrap_or((side, entity));
        let unit = &self.units[focus_side];
        let subject = if tags::is_structural(tag) && focus == entity {
            self.user_of(side, entity)
        } else {
            unit.qualified(focus)
        };
        let noun = tags::noun(unit.tree.die(focus).tag);
        let is_all = |names: &[DwAt]| {
            differences
                .iter()
                .all(|difference| matches!(difference, Difference::Attribute(_, name, _) if names.contains(name)))
        };
        let (kind, aspect) = match tag {
            _ if is_all(&[gimli::DW_AT_location]) && tags::is_variable(tag) => (Kind::LocationList, Aspect::Location),
            _ if is_all(&[gimli::DW_AT_ranges]) => (Kind::RangeList, Aspect::Ranges),
            _ if differences.iter().all(|difference| matches!(difference, Difference::Order(..))) => {
                (Kind::DieOrder, Aspect::Order)
            }
            _ if tags::is_type(tag) => (Kind::Type, Aspect::Whole),
            _ if entity == 0 => (Kind::Unit, Aspect::Whole),
            _ => (Kind::Declaration, Aspect::Description),
        };
        let mut draft =
            Draft::debug(Class::Semantic, kind, subject, InDebug::Entity { aspect, noun }).source(unit.source(focus));
        if let [Difference::Lone(side, index)] = *differences
            && index == focus
        {
            draft = draft.only_on(side);
            draft.change = if index == entity { draft.change } else { Change::Changed };
            return Ok((draft, (focus_side, focus)));
        }
        // The finding about a renamed symbol says the same.
        let is_local = !tags::is_type(tag) && unit.attribute(entity, gimli::DW_AT_external).is_none();
        if is_local
            && focus == entity
            && is_all(&[gimli::DW_AT_name, gimli::DW_AT_linkage_name, gimli::DW_AT_decl_column])
        {
            let mate = Some(self.pairing.mates[0][entity as usize]).filter(|&it| it != NONE);
            let renamed = mate.and_then(|it| self.units[1].string(it, gimli::DW_AT_name));
            let names = self.units[0].string(entity, gimli::DW_AT_name).zip(renamed);
            draft.clue = names.map(|names| Clue::Repeats(Thing::renamed(names.into())));
            return Ok((draft, (focus_side, focus)));
        }
        let (mut lost, mut gained) = (0u64, 0u64);
        for difference in differences {
            if let Difference::Attribute(dies, gimli::DW_AT_location, _) = *difference {
                let coverage = self.coverage(dies)?;
                (lost, gained) = (lost.saturating_add(coverage.0), gained.saturating_add(coverage.1));
            }
        }
        draft.clue = ((lost, gained) != (0, 0))
            .then_some(Clue::Coverage { lost, gained })
            .or_else(|| self.layout(side, entity, differences));
        Ok((draft, (focus_side, focus)))
    }

    /// How the members of a type moved, if any did or its size changed.
    fn layout(&self, side: Side, entity: u32, differences: &[Difference]) -> Option<Clue> {
        let values = |wanted: DwAt| {
            differences.iter().filter_map(move |difference| match *difference {
                Difference::Attribute(dies, name, _) if name == wanted => {
                    Some([self.units[0].number(dies[0], name)?, self.units[1].number(dies[1], name)?])
                }
                _ => None,
            })
        };
        let (unit, offsets) = (&self.units[side], Vec::from_iter(values(gimli::DW_AT_data_member_location)));
        let unchanged =
            || unit.number(entity, gimli::DW_AT_byte_size).filter(|_| !offsets.is_empty()).map(|size| [size; 2]);
        let sizes = values(gimli::DW_AT_byte_size).next().or_else(unchanged)?;
        Some(Clue::Layout { name: unit.qualified(entity), sizes, offsets })
    }

    /// The name of something that has a structural type, which has none of its own.
    fn user_of(&self, side: Side, index: u32) -> String {
        let unit = &self.units[side];
        let nearby = index.saturating_sub(1000)..(index + 1000).min(unit.tree.dies.len() as u32);
        let user = nearby.into_iter().find(|&user| {
            unit.tree.die(user).name != 0 && unit.tree.link_range(user).any(|at| unit.targets[at] == index)
        });
        user.map_or_else(|| unit.label(index).trim_start_matches("type ").to_owned(), |user| unit.qualified(user))
    }

    /// Over how many bytes of code a variable lost a location, and over how many it gained one.
    fn coverage(&mut self, dies: [u32; 2]) -> gimli::Result<(u64, u64)> {
        Side::both().try_for_each(|side| self.units[side].items(dies[side]).map(drop))?;
        let covered = |sides: &[Side]| {
            let entries = sides.iter().flat_map(|&side| &self.units[side].decoder(dies[side]).entries);
            let mut pieces = entries
                .filter(|entry| {
                    !entry.expression.is_empty() && entry.piece.begin < entry.piece.end && entry.piece.end != u64::MAX
                })
                .map(|entry| entry.piece)
                .collect();
            crate::debug::canonical::ranges::join(&mut pieces);
            pieces.iter().map(|piece| piece.end - piece.begin).fold(0, u64::saturating_add)
        };
        let is_single = |side: Side| {
            self.units[side]
                .attribute(dies[side], gimli::DW_AT_location)
                .is_some_and(|location| location.exprloc_value().is_some())
        };
        let (lost, gained) =
            [Side::B, Side::A].map(|side| covered(&crate::util::SIDES).saturating_sub(covered(&[side]))).into();
        // The offsets in a rewritten function are each side's own, so they cannot be set against each other.
        let is_rewritten = |side: Side| {
            let spans = self.units[side].decoder(dies[side]).entries.iter();
            let mut spans = spans.filter_map(|entry| self.units[0].program.places[0].at(entry.piece.atom));
            spans.any(|span| span.fate == crate::program::Fate::Rewritten)
        };
        Ok(if Side::both().any(|side| is_single(side) || is_rewritten(side)) { (0, 0) } else { (lost, gained) })
    }
}

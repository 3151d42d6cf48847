//! One finding for each type, variable or function that differs.

use super::differences::{Comparison, Difference};
use super::matching::some_links;
use super::spotlight::Turn;
use super::tags;
use super::tree::NONE;
use crate::model::{Change, Class, Clue, Draft, Kind, Line, diff_lines};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::both;
use gimli::DwAt;

impl Comparison<'_, '_, '_> {
    /// Whether a type's only change is the layout that follows from a changed type within it.
    fn is_pushed_aside(&self, index: u32, differences: &[Difference]) -> bool {
        let unit = &self.units[0];
        let is_layout = |difference: &Difference| {
            matches!(
                difference,
                Difference::Attribute(
                    _,
                    gimli::DW_AT_byte_size
                        | gimli::DW_AT_data_member_location
                        | gimli::DW_AT_data_bit_offset
                        | gimli::DW_AT_alignment,
                    _
                )
            )
        };
        let holds_changed = |member: u32| {
            let by_value = |&inner: &u32| {
                inner != NONE
                    && !matches!(
                        unit.tree.die(inner).tag,
                        gimli::DW_TAG_pointer_type | gimli::DW_TAG_reference_type | gimli::DW_TAG_subprogram
                    )
            };
            let types = std::iter::successors(Some(member).filter(by_value), |&inner| {
                unit.follow(inner, &[gimli::DW_AT_type]).map(|found| found.0).filter(by_value)
            });
            types.take(32).skip(1).any(|inner| inner != index && self.entities.contains_key(&(Side::A, inner)))
        };
        tags::is_aggregate(unit.tree.die(index).tag)
            && differences.iter().all(is_layout)
            && unit.tree.children(index).any(holds_changed)
    }

    pub fn report(mut self, turn: Turn) -> gimli::Result<()> {
        let is_follower: Vec<_> = self
            .entities
            .iter()
            .map(|(&(side, index), differences)| side == Side::A && self.is_pushed_aside(index, differences))
            .collect();
        let has_leader = is_follower.contains(&false);
        for (((side, index), differences), is_follower) in
            std::mem::take(&mut self.entities).into_iter().zip(is_follower)
        {
            let fingerprint = self.fingerprint(side, index, &differences);
            if !(is_follower && has_leader) && turn.is_first(fingerprint) {
                let draft = self.draft(side, index, &differences, |draft| turn.may_be_shown(fingerprint, draft))?;
                self.outcome.entities.push((fingerprint, draft));
            }
        }
        let (side, index) = match self.doubts.first() {
            Some(&Difference::Attribute([index, _], ..)) => (Side::A, index),
            Some(&Difference::Lone(side, index)) => (side, index),
            _ => return Ok(()),
        };
        let doubt = self.doubts.swap_remove(0);
        let mut draft = self
            .draft(side, index, &[doubt], |_| true)?
            .details([Line::note("these look alike, and differ in what they or their neighbours refer to")]);
        draft.class = if self.settled { Class::Semantic } else { Class::Unknown };
        self.outcome.echoes.push(draft);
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
        differences.iter().map(of).fold(identity(side, entity), u64::wrapping_add)
    }

    fn draft(
        &mut self,
        side: Side,
        entity: u32,
        differences: &[Difference],
        needs_details: impl FnOnce(&Draft) -> bool,
    ) -> gimli::Result<Draft> {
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
        let thing = format!("{} {subject}", tags::noun(unit.tree.die(focus).tag));
        let is_all = |names: &[DwAt]| {
            differences
                .iter()
                .all(|difference| matches!(difference, Difference::Attribute(_, name, _) if names.contains(name)))
        };
        let (kind, summary) = match tag {
            _ if is_all(&[gimli::DW_AT_location]) && tags::is_variable(tag) => {
                (Kind::LocationList, format!("location of {thing}"))
            }
            _ if is_all(&[gimli::DW_AT_ranges]) => (Kind::RangeList, format!("code ranges in {thing}")),
            _ if differences.iter().all(|difference| matches!(difference, Difference::Order(..))) => {
                (Kind::DieOrder, format!("order that carries meaning in {thing}"))
            }
            _ if tags::is_type(tag) => (Kind::Type, thing),
            _ if entity == 0 => (Kind::Unit, thing),
            _ => (Kind::Declaration, format!("description of {thing}")),
        };
        let mut draft = Draft::debug(Class::Semantic, kind, subject, summary).source(unit.source(focus));
        if let [Difference::Lone(side, index)] = *differences
            && index == focus
        {
            draft = draft.only_on(side);
            draft.change = if index == entity { draft.change } else { Change::Changed };
            return Ok(draft);
        }
        let (mut lost, mut gained) = (0u64, 0u64);
        for difference in differences {
            if let Difference::Attribute(dies, gimli::DW_AT_location, _) = *difference {
                let coverage = self.coverage(dies)?;
                (lost, gained) = (lost.saturating_add(coverage.0), gained.saturating_add(coverage.1));
            }
        }
        draft.clue = ((lost, gained) != (0, 0)).then_some(Clue::Coverage { lost, gained });
        match needs_details(&draft) {
            true => self.detail(draft, (focus_side, focus), differences),
            false => Ok(draft),
        }
    }

    fn detail(&mut self, mut draft: Draft, focus: (Side, u32), differences: &[Difference]) -> gimli::Result<Draft> {
        let kind = draft.kind;
        for difference in differences.iter().take(200) {
            match *difference {
                Difference::Lone(side, index) => draft.details.push(Line::on(side, self.units[side].label(index))),
                Difference::Order(what, ref children) => {
                    let sorted = |side: Side| {
                        let mut children: Vec<_> = children.iter().map(|pair| pair[side]).collect();
                        children.sort_unstable();
                        children
                            .iter()
                            .take(32)
                            .map(|&child| self.units[side].label(child))
                            .collect::<Vec<_>>()
                            .join(", ")
                    };
                    draft = draft.details([Line::note(format!("{what} change places"))]).values(both(sorted));
                }
                Difference::Attribute(dies, name, _) => {
                    Side::both().try_for_each(|side| self.units[side].items(dies[side]).map(drop))?;
                    let holder = if (Side::A, dies[0]) == focus {
                        String::new()
                    } else {
                        format!("{}: ", self.units[0].label(dies[0]).split(" = ").next().unwrap_or_default())
                    };
                    let label = if kind == Kind::LocationList { String::new() } else { format!("{holder}{name}  ") };
                    let [a, b] = both(|side| {
                        self.units[side]
                            .value(dies[side], name)
                            .iter()
                            .map(|line| format!("{label}{line}"))
                            .collect::<Vec<_>>()
                    });
                    let mut lines = diff_lines(&a, &b);
                    if lines.is_empty() {
                        let remark = if name == gimli::DW_AT_ranges {
                            "starts at another range"
                        } else {
                            "reads alike, but differs in what it leads to, or in the order of overlapping entries"
                        };
                        lines = a
                            .iter()
                            .take(4)
                            .map(Line::both)
                            .chain([Line::note(format!("{holder}{name} {remark}"))])
                            .collect();
                    }
                    draft = draft.details(lines);
                }
            }
        }
        if let Some(Clue::Coverage { lost, gained }) = draft.clue {
            draft = draft.details([Line::note(format!("{lost} bytes of code lose a location, and {gained} gain one"))]);
        }
        Ok(draft)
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
        let covered = |sides: &[usize]| {
            let entries = sides.iter().flat_map(|&side| &self.units[side].decoder(dies[side]).entries);
            let mut pieces = entries
                .filter(|entry| {
                    !entry.expression.is_empty() && entry.piece.begin < entry.piece.end && entry.piece.end != u64::MAX
                })
                .map(|entry| entry.piece)
                .collect();
            super::ranges::join(&mut pieces);
            pieces.iter().map(|piece| piece.end - piece.begin).fold(0, u64::saturating_add)
        };
        let is_single = |side: Side| {
            self.units[side]
                .attribute(dies[side], gimli::DW_AT_location)
                .is_some_and(|location| location.exprloc_value().is_some())
        };
        let (lost, gained) =
            (covered(&[0, 1]).saturating_sub(covered(&[1])), covered(&[0, 1]).saturating_sub(covered(&[0])));
        // The offsets in a rewritten function are each side's own, so they cannot be set against each other.
        let is_rewritten = |side: Side| {
            let spans = self.units[side].decoder(dies[side]).entries.iter();
            let mut spans = spans.filter_map(|entry| self.units[0].program.places[0].at(entry.piece.atom));
            spans.any(|span| span.fate == crate::program::Fate::Rewritten)
        };
        Ok(if Side::both().any(|side| is_single(side) || is_rewritten(side)) { (0, 0) } else { (lost, gained) })
    }
}

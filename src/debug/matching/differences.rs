//! Checks the pairing of two trees, and charges each difference to a type, variable or function.

use super::declarations::OpenTypeUnits;
use super::dies::{self, Keys, Pairing};
use super::entities::Firsts;
use super::outcome::{Outcome, Shift};
use super::permutations;
use crate::debug::canonical::attributes::{Item, Life, Link, LinkKind};
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Place};
use crate::program::Fate;
use crate::runtime::names::stem;
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::both;
use crate::util::text::lossy;
use gimli::DwAt;
use std::collections::BTreeMap;

/// One thing that differs within an entity.
pub enum Difference {
    /// With a digest of its two values, apart from their links.
    Attribute([u32; 2], DwAt, u64),
    /// A DIE that only this side has.
    Lone(Side, u32),
    /// Children that must keep their order, and do not.
    Order(&'static str, Vec<[u32; 2]>),
}

pub struct Comparison<'o, 'd, 'a> {
    pub units: [Described<'d, 'a>; 2],
    pub type_units: [OpenTypeUnits<'d, 'a>; 2],
    pub keys: [Keys; 2],
    pub pairing: Pairing,
    pub outcome: &'o mut Outcome,
    /// Equal colors show DIEs that nothing tells apart.
    pub settled: bool,
    /// By the side and index of the type, variable or function that answers for them.
    pub entities: BTreeMap<(Side, u32), Vec<Difference>>,
    /// Differences between DIEs that look alike, which any change nearby can leave unresolved.
    pub doubts: Vec<Difference>,
    /// By file and distance: how many shifts were recorded, and their first line.
    shifted: foldhash::HashMap<(Option<u64>, u64), (u32, u64)>,
}

pub fn compare(units: [Described; 2], firsts: &Firsts, outcome: &mut Outcome) -> gimli::Result<()> {
    let keys = both(|side| Keys::new(&units[side]));
    let pairing = dies::pair(&units, &keys);
    let mut comparison = Comparison {
        units,
        type_units: Default::default(),
        keys,
        pairing,
        outcome,
        settled: false,
        entities: BTreeMap::new(),
        doubts: Vec::new(),
        shifted: Default::default(),
    };
    // Refinement is what proves lookalikes harmless. Beside a changed function it would only cost time.
    let fails = |unit: &Described| {
        unit.tree.dies.iter().any(|die| die.life == Life::Reported && die.tag == gimli::DW_TAG_subprogram)
    };
    let has_imports = comparison.units.iter().any(|unit| !unit.tree.imports.is_empty());
    if (has_imports || !comparison.units.iter().any(fails)) && comparison.has_lookalikes() {
        comparison.settled = dies::refine(&comparison.units, &mut comparison.keys);
        comparison.pairing = dies::pair(&comparison.units, &comparison.keys);
    }
    comparison.paired()?;
    Side::both().for_each(|side| comparison.lone(side));
    comparison.copies();
    permutations::compare(&mut comparison)?;
    comparison.report(firsts)
}

impl Comparison<'_, '_, '_> {
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.pairing.mates[0].iter().zip(0..).filter(|(mate, _)| **mate != NONE).map(|(&b, a)| [a, b])
    }

    /// The top of each subtree that has no partner. A namespace counts only for what it holds, if anything.
    pub fn unpaired(&self, side: Side) -> impl Iterator<Item = u32> {
        let (tree, mates) = (&self.units[side].tree, &self.pairing.mates[side]);
        let is_open = move |index: u32| {
            mates[index as usize] != NONE
                || tree.die(index).tag == gimli::DW_TAG_namespace && tree.die(index).end > index + 1
        };
        (1..mates.len() as u32).filter(move |&index| !is_open(index) && is_open(tree.die(index).parent))
    }

    fn look_alike(&self, [a, b]: [u32; 2]) -> bool {
        let key = |side: Side, index: u32| {
            (self.keys[side].subtree[index as usize], self.keys[side].identity[index as usize])
        };
        a != NONE && b != NONE && key(Side::A, a) == key(Side::B, b)
    }

    /// Whether DIEs that look alike, or that refer to namesakes such as overloads, may have been confused.
    fn has_lookalikes(&self) -> bool {
        let confused = |[a, b]: [u32; 2]| {
            let mut targets = self.units[0]
                .tree
                .link_range(a)
                .zip(self.units[1].tree.link_range(b))
                .map(|(a, b)| [self.units[0].targets[a], self.units[1].targets[b]]);
            let identity = |side: Side, index: u32| self.keys[side].identity.get(index as usize);
            targets.any(|[a, b]| {
                a != NONE && self.pairing.mates[0][a as usize] != b && identity(Side::A, a) == identity(Side::B, b)
            })
        };
        let has_copy = |side: Side| {
            let unowned = self.unpaired(side).filter(|&index| self.units[side].tree.die(index).life != Life::Reported);
            let lone: foldhash::HashSet<_> = unowned
                .map(|index| (self.keys[side].subtree[index as usize], self.keys[side].identity[index as usize]))
                .collect();
            !lone.is_empty()
                && self.keys[side.other()]
                    .subtree
                    .iter()
                    .zip(&self.keys[side.other()].identity)
                    .any(|(&subtree, &identity)| lone.contains(&(subtree, identity)))
        };
        self.pairs().filter(|&dies| !self.is_owned(dies)).any(confused) || has_copy(Side::A) || has_copy(Side::B)
    }

    pub fn is_owned(&self, dies: [u32; 2]) -> bool {
        Side::both().any(|side| self.units[side].tree.die(dies[side]).life == Life::Reported)
    }

    pub fn add(&mut self, side: Side, index: u32, difference: Difference) {
        let tree = &self.units[side].tree;
        let stands_alone = |&index: &u32| {
            let (die, parent) = (tree.die(index), tree.die(tree.die(index).parent));
            match die.tag {
                gimli::DW_TAG_subprogram | gimli::DW_TAG_variable => {
                    die.life != Life::Abstract || !tags::is_aggregate(parent.tag)
                }
                gimli::DW_TAG_formal_parameter => {
                    die.life != Life::Abstract && !matches!(difference, Difference::Lone(..))
                }
                gimli::DW_TAG_imported_declaration | gimli::DW_TAG_imported_module | gimli::DW_TAG_namespace => true,
                tag => tags::is_type(tag) && (die.name != 0 || !tags::is_aggregate(parent.tag)) || die.parent == 0,
            }
        };
        let entity = tree.ancestors(index).find(stands_alone).unwrap_or(0);
        let key = match self.pairing.mates[side][entity as usize] {
            mate if side == Side::B && mate != NONE => (Side::A, mate),
            _ => (side, entity),
        };
        self.entities.entry(key).or_default().push(difference);
    }

    fn paired(&mut self) -> gimli::Result<()> {
        let mut last = NONE;
        for dies @ [a, b] in self.pairs().collect::<Vec<_>>() {
            let [one, other] = both(|side| *self.units[side].tree.die(dies[side]));
            self.outcome.pair([one.id, other.id], last.wrapping_add(1) == a && !self.units[0].tree.is_reordered);
            last = a;
            let is_flipped = (one.life == Life::Dead) != (other.life == Life::Dead);
            if is_flipped {
                self.survivor(dies)?;
            }
            let holds_path = self.holds_mapped_path(dies);
            if self.is_owned(dies) && !holds_path || Side::both().any(|side| self.is_completed(side, dies[side])) {
                continue;
            }
            let excused = (self.loses_pointer(dies) || self.is_collected_literal(dies))
                .then_some(gimli::DW_AT_location)
                .or((holds_path && self.are_strings_alike(dies)).then_some(gimli::DW_AT_type));
            let mut names: Vec<_> =
                self.misled_links(dies, is_flipped, excused).into_iter().map(|name| (name, 0)).collect();
            let has_same_forms = one.spelling == other.spelling || self.outcome.bridge.is_needed();
            let is_spelled_alike = is_flipped || one.placed == other.placed && has_same_forms;
            if !(is_spelled_alike && (one.meaning == other.meaning || self.is_only_shifted(dies))) {
                let items = [self.units[0].items(a)?, self.units[1].items(b)?];
                let mut is_explained = false;
                for name in items.iter().flatten().map(|item| item.name).collect::<std::collections::BTreeSet<_>>() {
                    let joined = |sum: Item, item: Item| Item { meaning: digest((sum.meaning, item.meaning)), ..sum };
                    let pair = both(|side| items[side].iter().copied().filter(|item| item.name == name).reduce(joined));
                    if pair[0] != pair[1] && !(is_flipped && pair.iter().flatten().any(|item| item.placed)) {
                        is_explained |= pair[0].map(|item| item.meaning) != pair[1].map(|item| item.meaning);
                        let values = digest(pair.map(|item| item.map(|item| item.meaning)));
                        names.extend((!self.is_mild(dies, name, pair)).then_some((name, values)));
                    }
                }
                if !is_explained && (one.meaning != other.meaning || !is_flipped && one.placed != other.placed) {
                    names.push((gimli::DW_AT_sibling, 0));
                }
            }
            names.retain(|named| Some(named.0) != excused);
            names.sort_by_key(|&(name, values)| (name, values == 0));
            names.dedup_by_key(|named| named.0);
            names
                .into_iter()
                .for_each(|(name, values)| self.add(Side::A, a, Difference::Attribute(dies, name, values)));
        }
        Ok(())
    }

    /// lld leads the variable of a collected string to the first live one, which then has another length than its type.
    fn is_collected_literal(&self, dies: [u32; 2]) -> bool {
        let is_stale = |side: Side| {
            let unit = Some(&self.units[side]).filter(|it| it.describes_literal(dies[side]))?;
            let this = Some(&unit.program.graphs[side]).filter(|it| it.image.is_linked())?;
            let text = this.string_at(unit.tree.links_of(dies[side]).iter().find(|it| it.is_home)?.target)?;
            let array = unit.follow(dies[side], &[gimli::DW_AT_type]).filter(|it| it.0 != NONE)?.0;
            Some(unit.number(unit.tree.children(array).next()?, gimli::DW_AT_count)? != text.len() as u64 + 1)
        };
        is_stale(Side::A).is_some_and(|a| is_stale(Side::B).is_some_and(|b| a || b))
    }

    /// The calm finding for a variable that holds a mapped path owns the length of its type, and no more.
    fn holds_mapped_path(&self, dies: [u32; 2]) -> bool {
        let (tree, places) = (&self.units[0].tree, &self.units[0].program.places[0]);
        let is_remapped =
            |link: &Link| link.is_home && places.at(link.target).is_some_and(|it| it.fate == Fate::Remapped);
        self.is_owned(dies)
            && tree.die(tree.die(dies[0]).parent).life != Life::Reported
            && tree.links_of(dies[0]).iter().any(is_remapped)
    }

    fn are_strings_alike(&self, dies: [u32; 2]) -> bool {
        let [a, b] = both(|side| super::declarations::string_type(&self.units[side], dies[side]));
        a.is_some() && a == b
    }

    /// Deals with DIEs that differ in their line alone, without decoding them: one line added to a header moves all.
    fn is_only_shifted(&mut self, dies: [u32; 2]) -> bool {
        let name = gimli::DW_AT_decl_line;
        let [Some(from), Some(to)] = both(|side| self.units[side].number(dies[side], name)) else { return false };
        let [one, other] = both(|side| self.units[side].tree.die(dies[side]));
        one.meaning.wrapping_sub(one.lines) == other.meaning.wrapping_sub(other.lines)
            && Side::both().all(|side| self.units[side].attribute(dies[side], gimli::DW_AT_call_line).is_none())
            && self.shift(dies[0], gimli::DW_AT_decl_file, [from, to])
    }

    /// Records that a DIE's line moved, unless it has no source to name.
    fn shift(&mut self, index: u32, file: DwAt, lines @ [from, to]: [u64; 2]) -> bool {
        let (unit, file) = (&self.units[0], self.units[0].number(index, file));
        // A header shifts in every unit, so each keeps only enough to say from where and by how much.
        let (seen, first) = self.shifted.entry((file, to.wrapping_sub(from))).or_insert((0, from));
        if file.is_none() || *seen < 3 || from < *first {
            let Some(source) = unit.source(index) else { return false };
            (*seen, *first) = (*seen + 1, from.min(*first));
            self.outcome.shifts.push(Shift {
                file: source.path,
                lines,
                subject: unit.qualified(index),
                in_rows: false,
            });
        }
        true
    }

    /// The attributes whose references do not map under the pairing.
    fn misled_links(&mut self, dies: [u32; 2], is_flipped: bool, excused: Option<DwAt>) -> Vec<DwAt> {
        let units = &self.units;
        let [mut first, mut second] = both(|side| {
            units[side]
                .tree
                .link_range(dies[side])
                .filter(move |&at| !(is_flipped && units[side].tree.links[at].placed))
                .filter(move |&at| Some(units[side].tree.links[at].attribute) != excused)
                .peekable()
        });
        let mut names = Vec::new();
        loop {
            let attributes = [
                first.peek().map(|&at| units[0].tree.links[at].attribute),
                second.peek().map(|&at| units[1].tree.links[at].attribute),
            ];
            let Some(name) = attributes.into_iter().flatten().min() else { return names };
            let (Some(a), Some(b)) =
                (first.next_if(|_| attributes[0] == Some(name)), second.next_if(|_| attributes[1] == Some(name)))
            else {
                names.push(name);
                continue;
            };
            let (links, targets) =
                ([units[0].tree.links[a], units[1].tree.links[b]], [units[0].targets[a], units[1].targets[b]]);
            let agrees = match (links[0].kind, links[1].kind) {
                (LinkKind::Address, LinkKind::Address) => crate::debug::canonical::same_address(
                    units[0].program,
                    links.map(|link| link.target),
                    links[0].is_home,
                ),
                (LinkKind::Die, LinkKind::Die) if targets.contains(&NONE) => {
                    self.outcome.claims.push((links.map(|link| link.target), units[0].tree.die(dies[0]).id));
                    true
                }
                (LinkKind::Die, LinkKind::Die) => {
                    let [a, b] = targets.map(|target| target as usize);
                    let is_paired = self.pairing.mates[0][a] == targets[1] || self.pairing.mates[1][b] == targets[0];
                    let is_namespace = units[0].tree.dies[a].tag == gimli::DW_TAG_namespace
                        && self.keys[0].identity[a] == self.keys[1].identity[b];
                    let agrees =
                        is_paired || is_namespace || self.settled && self.keys[0].color[a] == self.keys[1].color[b];
                    if !agrees && self.look_alike(targets) {
                        self.doubts.push(Difference::Attribute(dies, name, 0));
                        continue;
                    }
                    agrees
                }
                _ => false,
            };
            names.extend((!agrees).then_some(name));
        }
    }

    /// Deals with a difference in an attribute that is less than semantic, or that is summed up elsewhere.
    fn is_mild(&mut self, dies: [u32; 2], name: DwAt, items: [Option<Item>; 2]) -> bool {
        let [Some(a), Some(b)] = items else { return self.is_unsaid(dies, name, Side::second_if(items[0].is_none())) };
        if a.meaning == b.meaning {
            if !self.outcome.bridge.is_needed() {
                permutations::respelled(self, dies, name);
            }
            return true;
        }
        let units = &self.units;
        match name {
            gimli::DW_AT_decl_line | gimli::DW_AT_call_line => {
                let [Some(from), Some(to)] = both(|side| units[side].number(dies[side], name)) else { return false };
                let file = if name == gimli::DW_AT_decl_line { gimli::DW_AT_decl_file } else { gimli::DW_AT_call_file };
                self.shift(dies[0], file, [from, to])
            }
            gimli::DW_AT_linkage_name => {
                let [Some(one), Some(other)] = both(|side| units[side].string(dies[side], name)) else { return false };
                let is_generated = stem(one) == stem(other);
                if is_generated
                    && !self.outcome.drafts.iter().any(|draft| draft.difference == InDebug::LinkageNames.into())
                {
                    self.outcome.drafts.push(
                        Draft::debug(Class::Metadata, Kind::GeneratedName, "linkage names", InDebug::LinkageNames)
                            .texts([one, other].map(lossy), Place::DebugInfo),
                    );
                }
                is_generated
            }
            _ => false,
        }
    }
}

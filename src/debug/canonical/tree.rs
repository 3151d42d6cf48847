//! One unit's DIEs as a flat array of digests, with the partial units that it imports spliced in.

use super::attributes::{Decoder, Item, Life, Link, LinkKind, Scope};
use super::ranges::Piece;
use crate::debug::read::standard;
use crate::debug::read::units::DieId;
use crate::util::digest::digest;
use crate::util::{Trouble, limits};
use gimli::DwTag;

pub const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
pub struct Die {
    pub id: DieId,
    /// Its tag and the attributes that do not depend on live code.
    pub meaning: u64,
    /// The attributes that do.
    pub placed: u64,
    pub spelling: u64,
    /// A digest of its name, or 0.
    pub name: u64,
    /// The same of its linkage name.
    pub linkage: u64,
    /// What its line adds to `meaning`.
    pub lines: u64,
    pub parent: u32,
    /// The index after its last descendant.
    pub end: u32,
    /// The index of its first link.
    links: u32,
    pub tag: DwTag,
    pub life: Life,
}

impl Die {
    fn new(id: DieId, tag: DwTag, parent: u32, end: u32, links: u32) -> Self {
        let (placed, spelling, name, linkage, lines, life) = Default::default();
        Die { id, meaning: digest(tag.0), placed, spelling, name, linkage, lines, parent, end, links, tag, life }
    }

    /// Adds an attribute to the digests, or takes it out. They are sums, since the order of attributes means nothing.
    #[inline]
    pub fn count(&mut self, item: Item, with: fn(u64, u64) -> u64) {
        let term = digest((u64::from(item.name.0), item.meaning));
        let sum = if item.placed { &mut self.placed } else { &mut self.meaning };
        *sum = with(*sum, term);
        self.spelling = with(self.spelling, item.spelling.wrapping_mul(2 * u64::from(item.name.0) + 1));
        match item.name {
            gimli::DW_AT_name => self.name = with(self.name, item.meaning),
            gimli::DW_AT_linkage_name => self.linkage = with(self.linkage, item.meaning),
            gimli::DW_AT_decl_line | gimli::DW_AT_call_line => self.lines = with(self.lines, term),
            _ => {}
        }
    }
}

pub struct Tree<'d, 'a> {
    /// In document order, the root first.
    pub dies: Vec<Die>,
    pub links: Vec<Link>,
    /// The unit's own decoder, then those of the units that it imports.
    pub decoders: Vec<Decoder<'d, 'a>>,
    /// The code that the unit says it covers.
    pub coverage: Vec<Piece>,
    /// Each DIE with a location list, and that list's offset.
    pub lists: Vec<(u32, u64)>,
    /// The indices of the imported units.
    pub imports: Vec<usize>,
    imported: foldhash::HashSet<usize>,
    /// The indices of the type units that were spliced in.
    pub type_units: Vec<usize>,
    /// The DIEs whose conversions were lowered to operations that can give another value.
    pub inexact: Vec<DieId>,
    /// The DIEs are no longer in the file's order.
    pub is_reordered: bool,
}

impl<'d, 'a> Tree<'d, 'a> {
    pub fn load(decoder: Decoder<'d, 'a>) -> Result<Self, Trouble> {
        let (debug, rules, size) = (decoder.debug, decoder.rules, decoder.entry.header.unit_length());
        let mut tree = Tree {
            dies: Vec::with_capacity(size / 11),
            links: Vec::with_capacity(size / 11),
            decoders: Vec::new(),
            coverage: Vec::new(),
            lists: Vec::new(),
            imports: Vec::new(),
            imported: Default::default(),
            type_units: Vec::new(),
            inexact: Vec::new(),
            is_reordered: false,
        };
        tree.read(decoder)?;
        if tree.dies.is_empty() {
            return Err("it has no DIEs".into());
        }
        let mut next = 0;
        while let Some(&import) = tree.imports.get(next) {
            tree.read(Decoder::new(debug, import)?.with_rules(rules))?;
            next += 1;
        }
        tree.finish();
        Ok(tree)
    }

    pub fn finish(&mut self) {
        self.dies[0].end = self.dies.len() as u32;
        self.decoders[1..].sort_by_key(|decoder| decoder.entry.start());
    }

    /// Adds a unit's DIEs. Those of any but the first become children of the root, once `finish` is called.
    pub fn read(&mut self, mut decoder: Decoder<'d, 'a>) -> Result<(), Trouble> {
        let (header, abbreviations, start) =
            (decoder.unit.header, decoder.unit.abbreviations.clone(), decoder.entry.start());
        let mut entries = header.entries_raw(&abbreviations, None)?;
        decoder.links = std::mem::take(&mut self.links);
        // Each open DIE with its scope and what it says its sibling is.
        let mut open: Vec<(u32, Scope, Option<DieId>)> = Vec::new();
        let mut has_root = false;
        while !entries.is_empty() {
            let id = start + entries.next_offset().0 as u64;
            let Some(abbreviation) = entries.read_abbreviation()? else {
                if let Some((parent, _, sibling)) = open.pop() {
                    self.close(parent, sibling, start + entries.next_offset().0 as u64);
                }
                continue;
            };
            let (tag, first_link) = (standard::tag(abbreviation.tag()), decoder.links.len());
            let (parent, mut scope) =
                open.last().map_or((NONE, Scope::default()), |&(parent, scope, _)| (parent, scope));
            let mut index = self.dies.len() as u32;
            let mut die = Die::new(id, tag, parent, index + 1, first_link as u32);
            let add = |item| die.count(item, u64::wrapping_add);
            let attributes =
                abbreviation.attributes().iter().map(|&specification| entries.read_attribute_inline(specification));
            let extras = decoder.decode(abbreviation.tag(), attributes, &mut scope, add)?;
            self.inexact.extend(std::mem::take(&mut decoder.is_inexact).then_some(id));
            if parent == NONE {
                if std::mem::replace(&mut has_root, true) {
                    return Err("it has DIEs outside its root".into());
                }
                self.coverage.append(&mut decoder.pieces);
                decoder.links.extend(decoder.entry.signature().map(|own| Link::to_die(own.1, gimli::DW_AT_signature)));
            }
            if tag == gimli::DW_TAG_imported_unit
                && parent == 0
                && !abbreviation.has_children()
                && let Some(import) =
                    decoder.links.get(first_link).and_then(|link| decoder.debug.partial_unit_at(link.target))
            {
                decoder.links.truncate(first_link);
                self.imports.extend(self.imported.insert(import).then_some(import));
                continue;
            }
            if parent == NONE && index > 0 {
                decoder.links.truncate(first_link);
                index = 0;
            } else {
                if decoder.links.len() > first_link + 1 {
                    decoder.links[first_link..].sort_by_key(|link| link.attribute);
                }
                self.lists.extend(extras.list_offset.map(|offset| (index, offset)));
                self.dies.push(Die { life: scope.life, ..die });
            }
            if !abbreviation.has_children() {
                self.close(index, extras.sibling, start + entries.next_offset().0 as u64);
            } else if open.len() < limits::DIE_NESTING {
                open.push((index, scope, extras.sibling));
            } else {
                return Err(format!("its DIEs nest deeper than the limit of {}", limits::DIE_NESTING).into());
            }
        }
        for (parent, ..) in open {
            self.close(parent, None, 0);
        }
        self.links = std::mem::take(&mut decoder.links);
        self.decoders.push(decoder);
        Ok(())
    }

    /// A right `DW_AT_sibling` says nothing, but a debugger follows a wrong one.
    #[inline]
    fn close(&mut self, index: u32, sibling: Option<DieId>, next: DieId) {
        let end = self.dies.len() as u32;
        let die = &mut self.dies[index as usize];
        die.end = end;
        if let Some(sibling) = sibling.filter(|&sibling| sibling != next) {
            die.meaning = digest((die.meaning, sibling.wrapping_sub(next)));
        }
    }

    /// Keeps the DIEs of `order`, each with the position of its parent there, and those of their links that are wanted.
    pub fn reorder(&mut self, order: &[(u32, u32)], is_wanted: impl Fn(DieId, &Link) -> bool) {
        let (mut dies, mut links, mut positions) = (Vec::new(), Vec::new(), vec![NONE; self.dies.len()]);
        for (position, &(index, parent)) in (0..).zip(order) {
            let die = *self.die(index);
            positions[index as usize] = position;
            dies.push(Die { parent, end: position + 1, links: links.len() as u32, ..die });
            links.extend(self.links_of(index).iter().filter(|link| is_wanted(die.id, link)));
        }
        for at in (1..dies.len()).rev() {
            let Die { parent, end, .. } = dies[at];
            dies[parent as usize].end = end.max(dies[parent as usize].end);
        }
        self.lists.retain_mut(|(index, _)| {
            *index = positions[*index as usize];
            *index != NONE
        });
        (self.dies, self.links, self.is_reordered) = (dies, links, true);
    }

    /// Whether a DIE comes from a type unit that was spliced in.
    pub fn is_shared(&self, index: u32) -> bool {
        !self.type_units.is_empty() && self.decoders[self.decoder_index(self.die(index).id)].entry.signature().is_some()
    }

    pub fn share_a_unit(&self, one: u32, other: u32) -> bool {
        self.decoder_index(self.die(one).id) == self.decoder_index(self.die(other).id)
    }

    pub fn link_range(&self, index: u32) -> std::ops::Range<usize> {
        self.dies[index as usize].links as usize
            ..self.dies.get(index as usize + 1).map_or(self.links.len(), |next| next.links as usize)
    }

    pub fn links_of(&self, index: u32) -> &[Link] {
        &self.links[self.link_range(index)]
    }

    pub fn die(&self, index: u32) -> &Die {
        &self.dies[index as usize]
    }

    pub fn children(&self, index: u32) -> impl Iterator<Item = u32> + '_ {
        let end = self.die(index).end;
        std::iter::successors(Some(index + 1).filter(|&first| first < end), move |&child| {
            Some(self.die(child).end).filter(|&next| next < end)
        })
    }

    /// A DIE and then each that encloses it, without the root.
    pub fn ancestors(&self, index: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(index).filter(|&index| index != 0), |&index| {
            Some(self.die(index).parent).filter(|&parent| parent != 0)
        })
    }

    /// The position in `decoders` of the one for a DIE.
    pub fn decoder_index(&self, id: DieId) -> usize {
        let imported = self.decoders[1..].partition_point(|decoder| decoder.entry.start() <= id);
        if id < self.decoders[imported].entry.end() { imported } else { 0 }
    }

    /// For each link, the index of the DIE that it leads to, or `NONE`.
    pub fn resolve(&self) -> Vec<u32> {
        let by_id: foldhash::HashMap<_, _> = self.dies.iter().zip(0..).map(|(die, index)| (die.id, index)).collect();
        self.links
            .iter()
            .map(|link| by_id.get(&link.target).filter(|_| link.kind == LinkKind::Die).copied().unwrap_or(NONE))
            .collect()
    }
}

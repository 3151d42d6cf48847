//! One unit's DIEs as a flat array of digests, with the partial units that it imports spliced in.

use super::attributes::{Decoder, Item, Life, Link, LinkKind, Scope};
use super::ranges::Piece;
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
    pub parent: u32,
    /// The index after its last descendant.
    pub end: u32,
    /// The index of its first link.
    links: u32,
    pub tag: DwTag,
    pub life: Life,
}

/// What an attribute adds to a DIE's digest.
#[inline]
pub fn term(name: gimli::DwAt, meaning: u64) -> u64 {
    digest((u64::from(name.0), meaning))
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
        tree.dies[0].end = tree.dies.len() as u32;
        tree.decoders[1..].sort_by_key(|decoder| decoder.entry.start());
        Ok(tree)
    }

    fn read(&mut self, mut decoder: Decoder<'d, 'a>) -> Result<(), Trouble> {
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
            let (tag, first_link) = (abbreviation.tag(), decoder.links.len());
            let (parent, mut scope) =
                open.last().map_or((NONE, Scope::default()), |&(parent, scope, _)| (parent, scope));
            let (mut meaning, mut placed, mut spelling) = (digest(tag.0), 0u64, 0u64);
            // Sums, since the order of attributes means nothing.
            let add = |item: Item| {
                let sum = if item.placed { &mut placed } else { &mut meaning };
                *sum = sum.wrapping_add(term(item.name, item.meaning));
                spelling = spelling.wrapping_add(item.spelling.wrapping_mul(2 * u64::from(item.name.0) + 1));
            };
            let attributes =
                abbreviation.attributes().iter().map(|&specification| entries.read_attribute_inline(specification));
            let extras = decoder.decode(tag, attributes, &mut scope, add)?;
            let mut index = self.dies.len() as u32;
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
                let (name, end, links, life) = (extras.name, index + 1, first_link as u32, scope.life);
                self.dies.push(Die { id, meaning, placed, spelling, name, parent, end, links, tag, life });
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

//! DIEs and their attributes as people know them: qualified names, types as written, named registers.

pub mod details;
pub mod listing;
mod path;
pub mod source;
pub mod values;

use crate::debug::bridge::Edits;
use crate::debug::canonical::attributes::{Attribute, Debug, Decoder, Item, Life, LinkKind, Scope};
use crate::debug::canonical::ranges::{NO_ATOM, Piece};
use crate::debug::canonical::tree::{NONE, Tree};
use crate::debug::read::units::DieId;
use crate::debug::read::{standard, tags};
use crate::image::Reader;
use crate::model::Source;
use crate::program::Program;
use crate::util::Side;
use crate::util::text::{hex, lossy, quote};
use gimli::{AttributeValue as Value, DwAt};
use std::cell::RefCell;

/// How far references are followed for one name.
const DEPTH: u32 = 12;
const NAMING: [DwAt; 5] = [
    gimli::DW_AT_abstract_origin,
    gimli::DW_AT_specification,
    gimli::DW_AT_call_origin,
    gimli::DW_AT_import,
    gimli::DW_AT_signature,
];

/// Reads the names of DIEs in any unit.
pub struct Foreign<'d, 'a> {
    debug: &'d Debug<'a>,
    open: RefCell<foldhash::HashMap<usize, Option<Decoder<'d, 'a>>>>,
}

impl<'d, 'a> Foreign<'d, 'a> {
    pub fn new(debug: &'d Debug<'a>) -> Self {
        Foreign { debug, open: RefCell::default() }
    }

    pub fn name(&self, mut id: DieId) -> Option<&'a [u8]> {
        let mut open = self.open.borrow_mut();
        if open.len() > 1024 {
            open.clear();
        }
        for _ in 0..DEPTH {
            let index = self.debug.units.holding(id)?;
            let decoder = open.entry(index).or_insert_with(|| Decoder::bare(self.debug, index).ok()).as_ref()?;
            let die = decoder.die(id).ok()?;
            if let Some(name) = die.attr_value(gimli::DW_AT_name) {
                return decoder.text(name).ok();
            }
            id =
                NAMING.iter().chain([&gimli::DW_AT_type]).find_map(|&name| decoder.referent(&die.attr_value(name)?))?;
        }
        None
    }
}

/// A tree with its links resolved.
pub struct Described<'d, 'a> {
    pub tree: Tree<'d, 'a>,
    /// For each link, the index of its DIE, or `NONE`.
    pub targets: Vec<u32>,
    pub foreign: Foreign<'d, 'a>,
    pub program: &'d Program<'a>,
    pub side: Side,
    pub edits: Edits,
}

/// A range of the common space as `function+offset`.
pub fn piece_text(program: &Program, piece: Piece) -> String {
    match program.graphs[0].layout.index_at(piece.atom).filter(|_| piece.atom != NO_ATOM) {
        Some(atom) => format!(
            "{}+{:#04x}..{:#04x}",
            program.graphs[0].name(atom),
            piece.begin.wrapping_sub(piece.atom),
            piece.end.wrapping_sub(piece.atom)
        ),
        None if piece.end == u64::MAX => "elsewhere".to_owned(),
        None => format!("{:#x}..{:#x}", piece.begin, piece.end),
    }
}

impl<'d, 'a> Described<'d, 'a> {
    pub fn new(tree: Tree<'d, 'a>, program: &'d Program<'a>, side: Side) -> Self {
        let (targets, foreign) = (tree.resolve(), Foreign::new(tree.decoders[0].debug));
        Described { targets, foreign, tree, program, side, edits: Edits::default() }
    }

    pub fn decoder(&self, index: u32) -> &Decoder<'d, 'a> {
        &self.tree.decoders[self.tree.decoder_index(self.tree.die(index).id)]
    }

    pub fn attribute(&self, index: u32, name: DwAt) -> Option<Attribute<'a>> {
        let (decoder, id) = (self.decoder(index), self.tree.die(index).id);
        let mut entries = decoder.unit.entries_raw(Some(decoder.offset(id))).ok()?;
        let abbreviation = entries.read_abbreviation().ok()??;
        let (specifications, tag) = (abbreviation.attributes(), abbreviation.tag());
        let position = specifications.iter().position(|own| standard::attribute(tag, own.name()) == name)?;
        entries.skip_attributes(&specifications[..position]).ok()?;
        entries.read_attribute(specifications[position]).ok()
    }

    pub fn is_declaration(&self, index: u32) -> bool {
        self.attribute(index, gimli::DW_AT_declaration).is_some_and(|flag| flag.value() != Value::Flag(false))
    }

    /// A digest of a type's size and of the names of its data members or enumerators, which all units agree on if they define it alike.
    pub fn outline(&self, index: u32) -> u64 {
        let is_member = |&it: &u32| {
            matches!(self.tree.die(it).tag, gimli::DW_TAG_member | gimli::DW_TAG_enumerator) && !self.is_declaration(it)
        };
        let members = self.tree.children(index).filter(is_member);

        crate::util::digest::digest((
            self.number(index, gimli::DW_AT_byte_size),
            members.map(|it| self.tree.die(it).name).collect::<Vec<_>>(),
        ))
    }

    pub fn is_static_member(&self, index: u32) -> bool {
        let die = self.tree.die(index);
        die.tag == gimli::DW_TAG_variable && index != 0 && tags::is_aggregate(self.tree.die(die.parent).tag)
    }

    /// A type unit names no producer, but only clang gives a type a calling convention.
    pub fn is_by_clang(&self) -> bool {
        let has_convention = |(_, index)| self.attribute(index, gimli::DW_AT_calling_convention).is_some();
        match self.string(0, gimli::DW_AT_producer) {
            Some(producer) => memchr::memmem::find(producer, b"clang").is_some(),
            None => self.tree.dies.iter().zip(0..).filter(|(die, _)| tags::is_aggregate(die.tag)).any(has_convention),
        }
    }

    pub fn number(&self, index: u32, name: DwAt) -> Option<u64> {
        self.attribute(index, name)?.raw_value().udata_value()
    }

    /// clang describes each string by a variable with no name, which no debugger shows.
    pub fn describes_literal(&self, index: u32) -> bool {
        let die = self.tree.die(index);
        let is_completion = || self.origins(index).nth(1).is_some();
        die.tag == gimli::DW_TAG_variable && die.name == 0 && die.parent == 0 && !is_completion()
    }

    /// Of an array's dimension.
    pub fn length(&self, dimension: u32) -> Option<u64> {
        let from_bound = || Some(self.number(dimension, gimli::DW_AT_upper_bound)?.wrapping_add(1));
        self.number(dimension, gimli::DW_AT_count).or_else(from_bound)
    }

    pub fn string(&self, index: u32, name: DwAt) -> Option<&'a [u8]> {
        self.decoder(index).text(self.attribute(index, name)?.raw_value()).ok()
    }

    /// Where an attribute leads: the DIE's index in this tree or `NONE`, and its id.
    pub fn follow(&self, index: u32, names: &[DwAt]) -> Option<(u32, DieId)> {
        let is_wanted =
            |&at: &usize| self.tree.links[at].kind == LinkKind::Die && names.contains(&self.tree.links[at].attribute);
        self.tree.link_range(index).find(is_wanted).map(|at| (self.targets[at], self.tree.links[at].target))
    }

    /// A DIE and then those that it takes its name from.
    pub fn origins(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| {
            self.follow(index, &NAMING).map(|found| found.0).filter(|&origin| origin != NONE)
        })
        .take(DEPTH as usize)
    }

    pub fn name(&self, index: u32) -> Option<String> {
        let last =
            self.origins(index).find(|&origin| self.tree.die(origin).name != 0).or(self.origins(index).last())?;
        if let Some(name) = self.edits.text(self.tree.die(last).id, gimli::DW_AT_name) {
            return name.map(str::to_owned);
        }
        self.string(last, gimli::DW_AT_name).or_else(|| self.foreign.name(self.follow(last, &NAMING)?.1)).map(lossy)
    }

    /// The name with those of the namespaces, types and functions around it. A nameless DIE gets theirs.
    pub fn qualified(&self, index: u32) -> String {
        let (mut parts, mut at) = (Vec::new(), index);
        while at != 0 && at != NONE && parts.len() < 2 * DEPTH as usize {
            let tag = self.tree.die(at).tag;
            parts.push(self.name(at).or_else(|| self.typedef_name(at)).filter(|_| !tags::is_call_site(tag)));
            // A definition stands apart from the scope that declares it.
            let declaration = if tag == gimli::DW_TAG_subprogram || self.tree.die(at).parent == 0 {
                self.origins(at).last()
            } else {
                None
            };
            at = self.tree.die(declaration.filter(|_| tag != gimli::DW_TAG_imported_declaration).unwrap_or(at)).parent;
        }
        let parts: Vec<_> = parts.into_iter().flatten().rev().collect();
        if parts.is_empty() { self.tree.decoders[0].unit_name() } else { parts.join("::") }
    }

    /// `typedef struct { … } name`: compilers put the typedef next to the struct.
    fn typedef_name(&self, index: u32) -> Option<String> {
        let die = self.tree.die(index);
        let nearby = (index.saturating_sub(4)..index).chain(die.end..(die.end + 16).min(self.tree.dies.len() as u32));
        let mut typedefs =
            nearby.filter(|&other| tags::is_aggregate(die.tag) && self.tree.die(other).tag == gimli::DW_TAG_typedef);
        self.name(
            typedefs.find(|&other| self.follow(other, &[gimli::DW_AT_type]).is_some_and(|found| found.0 == index))?,
        )
    }

    fn referent_text(&self, (index, id): (u32, DieId), depth: u32) -> String {
        if index == NONE {
            return self.foreign.name(id).map_or("(nameless)".to_owned(), lossy);
        }
        let die = self.tree.die(index);
        let type_of = |index, depth| {
            self.follow(index, &[gimli::DW_AT_type]).map_or("void".to_owned(), |found| {
                if depth == 0 { "…".to_owned() } else { self.referent_text(found, depth - 1) }
            })
        };
        let children = || self.tree.children(index).take(8);
        match die.tag {
            _ if die.name != 0 => self.qualified(index),
            gimli::DW_TAG_pointer_type => type_of(index, depth) + " *",
            gimli::DW_TAG_ptr_to_member_type => {
                let class = self.follow(index, &[gimli::DW_AT_containing_type]).filter(|_| depth > 0);
                format!("{} {}::*", type_of(index, depth), class.map_or("…".to_owned(), |it| self.referent_text(it, 0)))
            }
            gimli::DW_TAG_reference_type => type_of(index, depth) + " &",
            gimli::DW_TAG_rvalue_reference_type => type_of(index, depth) + " &&",
            gimli::DW_TAG_subroutine_type => format!(
                "{} ({})",
                type_of(index, depth / 2),
                children().map(|child| type_of(child, depth / 2)).collect::<Vec<_>>().join(", ")
            ),
            gimli::DW_TAG_array_type => children().fold(type_of(index, depth), |text, dimension| {
                format!("{text}[{}]", self.length(dimension).map_or(String::new(), |count| count.to_string()))
            }),
            tag if tags::is_structural(tag) => {
                format!("{} {}", type_of(index, depth), tags::noun(tag).trim_end_matches(" type"))
            }
            tag if self.name(index).is_none() => format!("(nameless {})", tags::noun(tag)),
            _ => self.qualified(index),
        }
    }

    /// A DIE in a few words, such as `enumerator SPARE = 40`.
    pub fn label(&self, index: u32) -> String {
        let die = self.tree.die(index);
        if tags::is_structural(die.tag) {
            return format!("type {}", self.referent_text((index, die.id), DEPTH));
        }
        let text = tags::noun(die.tag) + &self.name(index).map_or(String::new(), |name| format!(" {name}"));
        let number = [gimli::DW_AT_const_value, gimli::DW_AT_count, gimli::DW_AT_upper_bound]
            .into_iter()
            .find_map(|name| self.number(index, name));
        text + &number.map_or(String::new(), |number| format!(" = {number}"))
    }

    pub fn source(&self, index: u32) -> Option<Source> {
        let find = |name| self.origins(index).find_map(|origin| Some((origin, self.number(origin, name)?)));
        let is_call = self.tree.die(index).tag == gimli::DW_TAG_inlined_subroutine;
        let (origin, file) = find(if is_call { gimli::DW_AT_call_file } else { gimli::DW_AT_decl_file })?;
        let line =
            find(if is_call { gimli::DW_AT_call_line } else { gimli::DW_AT_decl_line }).map_or(0, |found| found.1);
        Some(Source { path: lossy(&self.decoder(origin).files.get(file as usize)?.path), line })
    }

    /// Decodes a DIE again. Its decoder then holds its ranges and its location list.
    pub fn items(&mut self, index: u32) -> gimli::Result<Vec<Item>> {
        let function = self.tree.ancestors(index).skip(1).find(|&outer| {
            self.tree.die(outer).tag == gimli::DW_TAG_subprogram && self.tree.die(outer).life != Life::Abstract
        });
        let (mut scope, mut items) = (Scope::default(), Vec::with_capacity(12));
        for index in function.into_iter().chain([index]) {
            let id = self.tree.die(index).id;
            let at = self.tree.decoder_index(id);
            let decoder = &mut self.tree.decoders[at];
            let (header, abbreviations) = (decoder.unit.header, decoder.unit.abbreviations.clone());
            let mut entries = header.entries_raw(&abbreviations, Some(decoder.offset(id)))?;
            let abbreviation = entries.read_abbreviation()?.ok_or(gimli::Error::MissingUnitDie)?;
            let attributes =
                abbreviation.attributes().iter().map(|&specification| entries.read_attribute(specification));
            items.clear();
            decoder.pieces.clear();
            decoder.entries.clear();
            decoder.links.clear();
            decoder.decode(abbreviation.tag(), attributes, &mut scope, |item| items.push(item))?;
        }
        self.edits.apply(self.tree.die(index).id, &mut items);
        Ok(items)
    }

    pub fn expression(&self, index: u32, bytes: Reader<'a>) -> String {
        let link = |kind, target| match kind {
            LinkKind::Address => self.program.graphs[self.side].describe(target),
            LinkKind::Die => self.referent_text(
                (
                    self.tree
                        .link_range(index)
                        .take(256)
                        .find(|&at| self.tree.links[at].target == target)
                        .map_or(NONE, |at| self.targets[at]),
                    target,
                ),
                DEPTH,
            ),
        };
        self.decoder(index).expression_text(bytes, &link, 0)
    }

    /// An attribute's value, a line for each entry of a list. `items` must have been called on the DIE.
    pub fn value(&self, index: u32, name: DwAt) -> Vec<String> {
        let decoder = self.decoder(index);
        if name == gimli::DW_AT_ranges {
            return decoder.pieces.iter().map(|&piece| piece_text(self.program, piece)).collect();
        }
        if let Some(text) = self.edits.text(self.tree.die(index).id, name) {
            return Vec::from_iter(text.map(str::to_owned));
        }
        let Some(attribute) = self.attribute(index, name) else { return Vec::new() };
        let text = match crate::debug::canonical::attributes::value_of(&attribute) {
            Value::LocationListsRef(_) | Value::DebugLocListsIndex(_) => {
                let entry = |entry: &crate::debug::canonical::locations::Entry<'a>| {
                    let views = if entry.views == [0, 0] {
                        String::new()
                    } else {
                        format!("  (views {}..{})", entry.views[0], entry.views[1])
                    };
                    format!(
                        "{}  {}{views}",
                        piece_text(self.program, entry.piece),
                        self.expression(index, entry.expression)
                    )
                };
                return decoder.entries.iter().map(entry).collect();
            }
            Value::Exprloc(expression) => self.expression(index, expression.0),
            Value::FileIndex(file) => {
                decoder.files.get(file as usize).map_or(format!("file {file}"), |file| lossy(&file.path))
            }
            Value::Block(bytes) => hex(&bytes),
            Value::Flag(flag) => flag.to_string(),
            Value::Sdata(number) => number.to_string(),
            Value::Encoding(encoding) => encoding.to_string(),
            Value::Language(language) => language.to_string(),
            Value::Accessibility(access) => access.to_string(),
            Value::Inline(inline) => inline.to_string(),
            value if let Ok(address) = decoder.address(value) => self.program.graphs[self.side].place(address),
            value if let Ok(text) = decoder.text(value) => quote(text),
            _ if let Some(found) = self.follow(index, &[name]) => {
                let declared = Some(found.0)
                    .filter(|&target| target != NONE && !tags::is_structural(self.tree.die(target).tag))
                    .and_then(|target| self.source(target));
                self.referent_text(found, DEPTH)
                    + &declared.map_or(String::new(), |source| format!(" (line {})", source.line))
            }
            value => {
                attribute.raw_value().udata_value().map_or_else(|| format!("{value:?}"), |number| number.to_string())
            }
        };
        vec![text]
    }
}

impl Decoder<'_, '_> {
    pub fn unit_name(&self) -> String {
        self.unit.name.map_or("a unit with no name".to_owned(), |name| lossy(&name))
    }
}

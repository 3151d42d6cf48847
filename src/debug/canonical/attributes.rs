//! An attribute's canonical value: a digest of what it means, and links to what it refers to.

use super::locations::Entry;
use super::ranges::Piece;
use crate::debug::bridge::type_units::TypeUnits;
use crate::debug::read::files::{self, File};
use crate::debug::read::standard;
use crate::debug::read::units::{Companions, DieId, Unit, UnitEntry, Units};
use crate::image::{Image, Reader};
use crate::program::{Fate, Places, Span};
use crate::util::digest::digest;
use foldhash::HashMap;
use gimli::{AttributeValue as Value, DwAt, DwTag};

pub type Attribute<'a> = gimli::Attribute<Reader<'a>>;

/// One side's debug information, and what its addresses mean.
pub struct Debug<'a> {
    pub image: &'a Image<'a>,
    pub places: &'a Places,
    pub units: Units<'a>,
    /// For each unit, whether it is a partial one, which counts as part of those that import it.
    pub partial: Vec<bool>,
    /// Present where the other side has no type units, so that these count as part of the units that use them.
    pub type_units: Option<TypeUnits>,
}

impl<'a> Debug<'a> {
    pub fn new(image: &'a Image<'a>, places: &'a Places, companions: &'a Companions) -> Self {
        Debug { image, places, units: Units::new(image, companions), partial: Vec::new(), type_units: None }
    }

    /// The partial unit whose root a DIE is.
    pub fn partial_unit_at(&self, die: DieId) -> Option<usize> {
        let root = |entry: &UnitEntry| entry.start() + entry.header.root_offset().0 as u64;
        self.units.holding(die).filter(|&unit| self.partial[unit] && root(&self.units.entries[unit]) == die)
    }
}

/// What makes the paths and expressions of two paired units comparable.
#[derive(Default)]
pub struct PathRules {
    pub renames: HashMap<u64, u64>,
    /// The directories that differ, which may also stand in a name, such as that of a lambda's type.
    pub prefixes: Vec<String>,
    /// Those of both sides that may stand in a macro or a constant, where a relative one is a word like any other.
    pub value_prefixes: Vec<String>,
    /// The other side's dialect has no `DW_OP_convert`.
    pub lowers_conversions: bool,
}

impl PathRules {
    /// Of a macro or a constant.
    pub fn value_digest(&self, text: &[u8]) -> u64 {
        if self.value_prefixes.is_empty() || !text.contains(&b'/') {
            return digest(text);
        }
        digest(&crate::util::paths::without_prefixes(text, &self.value_prefixes)[..])
    }

    #[inline]
    pub fn text_digest(&self, text: &[u8]) -> u64 {
        if self.prefixes.is_empty() || !text.contains(&b'/') {
            return digest(text);
        }
        // A relative directory is a word like any other, unless a path begins with it.
        let is_path = |prefix: &&String| {
            let begins = |at: usize| at == 0 || text[..at].ends_with(b"\"") || text[..at].ends_with(b" at ");
            let directory = format!("{}/", prefix.trim_end_matches('/'));
            prefix.starts_with('/') || memchr::memmem::find_iter(text, &directory).any(begins)
        };
        digest(&crate::util::paths::without_prefixes(text, &Vec::from_iter(self.prefixes.iter().filter(is_path)))[..])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum LinkKind {
    Die,
    Address,
}

/// A reference that only the pairing can check.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Link {
    pub target: u64,
    pub attribute: DwAt,
    pub kind: LinkKind,
    /// It is where a variable lies, and not a value that was computed.
    pub is_home: bool,
    /// It is part of a value that only live code has.
    pub placed: bool,
}

impl Link {
    pub fn to_die(target: DieId, attribute: DwAt) -> Self {
        Link { target, attribute, kind: LinkKind::Die, is_home: false, placed: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Item {
    pub name: DwAt,
    pub meaning: u64,
    /// How it is written: its form, or the order and cuts of a list.
    pub spelling: u64,
    /// Only live code has it.
    pub placed: bool,
}

/// The state of the code or data that a DIE describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Life {
    #[default]
    Abstract,
    Live,
    /// The linker discarded it.
    Dead,
    /// It has a finding, which owns whatever describes it.
    Reported,
}

/// The function that encloses a DIE.
#[derive(Debug, Clone, Copy, Default)]
pub struct Scope {
    pub life: Life,
    /// The spans of its hot and cold parts. An address at their end belongs to them, not to what follows.
    pub spans: [Option<u32>; 2],
    /// Which of the decoder's `extents` the innermost DIE with code covers.
    pub extents: [u32; 2],
}

/// What decoding a DIE yields beside its items.
#[derive(Default)]
pub struct Extras {
    pub sibling: Option<DieId>,
    pub list_offset: Option<u64>,
}

pub struct Decoder<'d, 'a> {
    pub debug: &'d Debug<'a>,
    pub entry: &'d UnitEntry<'a>,
    pub unit: Unit<'a>,
    pub files: Vec<File>,
    pub file_ids: Vec<u64>,
    pub rules: &'d PathRules,
    pub links: Vec<Link>,
    /// The ranges of the last DIE that had any, canonical.
    pub pieces: Vec<Piece>,
    /// The entries of the last location list, canonical, with their links in `entry_links`.
    pub entries: Vec<Entry<'a>>,
    pub(super) entry_links: Vec<Link>,
    /// The sum of the bounds in the last list as it was written, which no order changes.
    pub written: u64,
    /// Ranges of DIEs in rewritten functions, each with the index of its span.
    pub(super) extents: Vec<(usize, std::ops::Range<u64>)>,
    /// The span of the last address looked up.
    pub(super) near: usize,
    /// An attribute held an offset into a section that cannot be told.
    pub unfollowed: bool,
    /// A conversion was lowered to operations that can give another value.
    pub is_inexact: bool,
    /// The last DIE with code covers some that changed.
    pub has_change: bool,
}

/// The attributes that mean something only together.
#[derive(Default)]
pub(super) struct Placement<'a> {
    pub low: Option<Value<Reader<'a>>>,
    pub high: Option<Value<Reader<'a>>>,
    pub ranges: Option<Value<Reader<'a>>>,
    pub locations: Option<Value<Reader<'a>>>,
    pub views: Option<usize>,
}

static NO_RULES: std::sync::LazyLock<PathRules> = std::sync::LazyLock::new(PathRules::default);

impl<'d, 'a> Decoder<'d, 'a> {
    /// A decoder that knows no files, which is enough for names and ranges.
    pub fn bare(debug: &'d Debug<'a>, index: usize) -> gimli::Result<Self> {
        let (entry, unit) = (&debug.units.entries[index], debug.units.open(index)?);
        Ok(Decoder {
            debug,
            entry,
            unit,
            files: Vec::new(),
            file_ids: Vec::new(),
            rules: &NO_RULES,
            links: Vec::new(),
            pieces: Vec::new(),
            entries: Vec::new(),
            entry_links: Vec::new(),
            written: 0,
            extents: Vec::new(),
            near: 0,
            unfollowed: false,
            is_inexact: false,
            has_change: false,
        })
    }

    pub fn new(debug: &'d Debug<'a>, index: usize) -> gimli::Result<Self> {
        Self::bare(debug, index)?.with_files()
    }

    pub fn with_files(mut self) -> gimli::Result<Self> {
        if let Some(program) = &self.unit.line_program {
            let dwarf = if self.entry.skeleton.is_some() { &self.debug.units.main } else { &self.entry.dwarf };
            self.files = files::read(dwarf, Some(&self.unit), program.header())?;
        }
        Ok(self.with_rules(&NO_RULES))
    }

    pub fn with_rules(mut self, rules: &'d PathRules) -> Self {
        self.file_ids = self.files.iter().map(|file| rules.renames.get(&file.id).copied().unwrap_or(file.id)).collect();
        self.rules = rules;
        self
    }

    pub fn offset(&self, id: DieId) -> gimli::UnitOffset {
        gimli::UnitOffset(id.wrapping_sub(self.entry.start()) as usize)
    }

    pub fn die(&self, id: DieId) -> gimli::Result<gimli::DebuggingInformationEntry<Reader<'a>>> {
        self.unit.entry(self.offset(id))
    }

    pub fn root(&self) -> gimli::Result<gimli::DebuggingInformationEntry<Reader<'a>>> {
        self.unit.entry(self.unit.header.root_offset())
    }

    #[inline]
    pub fn text(&self, value: Value<Reader<'a>>) -> gimli::Result<&'a [u8]> {
        self.entry.dwarf.attr_string(&self.unit, value).map(|text| text.slice())
    }

    /// The DIE that a value refers to, if it is a reference that can be followed.
    #[inline]
    pub fn referent(&self, value: &Value<Reader<'a>>) -> Option<DieId> {
        match *value {
            Value::UnitRef(offset) => Some(self.entry.start().wrapping_add(offset.0 as u64)),
            Value::DebugInfoRef(offset) => Some(self.entry.in_info(offset)),
            Value::DebugInfoRefSup(offset) => Some(self.debug.units.alternate?.wrapping_add(offset.0 as u64)),
            Value::DebugTypesRef(signature) => self.debug.units.signatures.get(&signature.0).copied(),
            _ => None,
        }
    }

    /// Passes on an item for each of a DIE's attributes, and appends their links to `self.links`.
    #[inline]
    pub fn decode(
        &mut self,
        tag: DwTag,
        attributes: impl Iterator<Item = gimli::Result<Attribute<'a>>>,
        scope: &mut Scope,
        mut emit: impl FnMut(Item),
    ) -> gimli::Result<Extras> {
        let (mut extras, mut placement, mut is_placed) = (Extras::default(), Placement::default(), false);
        for attribute in attributes {
            let attribute = attribute?;
            let (name, value) = (standard::attribute(tag, attribute.name()), attribute.raw_value());
            match name {
                gimli::DW_AT_sibling => extras.sibling = self.referent(&value).or(Some(DieId::MAX)),
                gimli::DW_AT_low_pc => (placement.low, is_placed) = (Some(value), true),
                gimli::DW_AT_high_pc => (placement.high, is_placed) = (Some(value), true),
                gimli::DW_AT_ranges => (placement.ranges, is_placed) = (Some(attribute.value()), true),
                gimli::DW_AT_GNU_locviews => placement.views = offset_of(value),
                gimli::DW_AT_location if is_list(&attribute.value()) => {
                    (placement.locations, is_placed) = (Some(attribute.value()), true)
                }
                _ => {
                    if let Some(item) = self.item(tag, name, &attribute, value, scope)? {
                        emit(item);
                    }
                }
            }
        }
        if is_placed {
            self.code(tag, &placement, scope)?.into_iter().for_each(&mut emit);
            if let Some(list) = placement.locations.filter(|_| scope.life != Life::Dead) {
                let (item, offset) = self.location_list(gimli::DW_AT_location, list, placement.views, scope)?;
                extras.list_offset = Some(offset);
                emit(item);
            }
        }
        Ok(extras)
    }

    #[inline(always)]
    fn item(
        &mut self,
        tag: DwTag,
        name: DwAt,
        attribute: &Attribute<'a>,
        value: Value<Reader<'a>>,
        scope: &mut Scope,
    ) -> gimli::Result<Option<Item>> {
        let number = |number: u64, width: u32| match name {
            gimli::DW_AT_decl_file | gimli::DW_AT_call_file => {
                self.file_ids.get(number as usize).copied().unwrap_or(number)
            }
            // Whether the top bit is a sign depends on the type, so then the width is part of the value.
            gimli::DW_AT_const_value if width > 0 && number >> (width - 1) == 1 => digest((number, width)),
            _ => number,
        };
        // Before DWARF 4, offsets have the forms of constants.
        let is_constant = || name != gimli::DW_AT_GNU_dwo_id && !(is_unit(tag) && name == gimli::DW_AT_GNU_macros);
        let meaning = match value {
            Value::Data1(data) => number(data.into(), 8),
            Value::Data2(data) => number(data.into(), 16),
            Value::Data4(data) if is_constant() => number(data.into(), 32),
            Value::Data8(data) if is_constant() => number(data, 64),
            Value::Udata(data) => number(data, if data >> 63 == 1 { 64 } else { 0 }),
            Value::Sdata(data) => number(data as u64, 0),
            Value::Flag(true) => 1,
            Value::Flag(false) | Value::Data4(_) | Value::Data8(_) => return Ok(None),
            Value::UnitRef(_) | Value::DebugInfoRef(_) | Value::DebugInfoRefSup(_) | Value::DebugTypesRef(_) => {
                match (self.referent(&value), value) {
                    (Some(target), _) => {
                        self.links.push(Link::to_die(target, name));
                        u64::MAX
                    }
                    (None, Value::DebugTypesRef(signature)) => signature.0,
                    (None, _) => return Err(gimli::Error::UnsupportedOffset),
                }
            }
            Value::String(_)
            | Value::DebugStrRef(_)
            | Value::DebugStrOffsetsIndex(_)
            | Value::DebugLineStrRef(_)
            | Value::DebugStrRefSup(_) => {
                if is_unit(tag) && BUILD_FACTS.contains(&name) {
                    return Ok(None);
                }
                match name {
                    gimli::DW_AT_const_value => self.rules.value_digest(self.text(value)?),
                    _ => self.rules.text_digest(self.text(value)?),
                }
            }
            _ => return self.compound_item(tag, name, attribute, scope),
        };
        Ok(Some(Item { name, meaning, spelling: attribute.form().0.into(), placed: false }))
    }

    fn compound_item(
        &mut self,
        tag: DwTag,
        name: DwAt,
        attribute: &Attribute<'a>,
        scope: &mut Scope,
    ) -> gimli::Result<Option<Item>> {
        let mut placed = false;
        let meaning = match value_of(attribute) {
            Value::Exprloc(expression)
                if let Some(meaning) = self.rewritten_expression(expression.0, name, scope)? =>
            {
                meaning
            }
            Value::Exprloc(expression) => {
                let first = self.links.len();
                let meaning = self.expression(expression.0, name, 0)?;
                placed = self.links.len() > first && self.note_addresses(tag, first, scope);
                meaning
            }
            Value::Addr(_) | Value::DebugAddrIndex(_) | Value::LocationListsRef(_) | Value::DebugLocListsIndex(_)
                if scope.life == Life::Dead =>
            {
                return Ok(None);
            }
            value @ (Value::Addr(_) | Value::DebugAddrIndex(_)) => {
                placed = true;
                // gcc leaves some call sites in the abstract description of an inline function.
                if scope.life == Life::Abstract && name == gimli::DW_AT_call_return_pc {
                    let call = self.debug.places.at(self.address(value)?.wrapping_sub(1));
                    scope.life = if call.is_some_and(|it| it.is_code) { Life::Live } else { Life::Dead };
                }
                if is_unit(tag) { 0 } else { self.attribute_point(name, self.address(value)?, scope) }
            }
            list if is_list(&list) => return Ok(Some(self.location_list(name, list, None, scope)?.0)),
            Value::Block(bytes) => digest(bytes.slice()),
            Value::Data16(data) => digest(data),
            // The tables that these lead to are compared on their own.
            Value::DebugLineRef(_) | Value::DebugMacinfoRef(_) | Value::DebugMacroRef(_) => return Ok(None),
            Value::SecOffset(_)
                if matches!(name, gimli::DW_AT_GNU_macros | gimli::DW_AT_GNU_pubnames | gimli::DW_AT_GNU_pubtypes) =>
            {
                return Ok(None);
            }
            Value::DebugAddrBase(_)
            | Value::DebugLocListsBase(_)
            | Value::DebugRngListsBase(_)
            | Value::DebugStrOffsetsBase(_) => return Ok(None),
            other => {
                self.unfollowed = true;
                digest(format!("{other:?}"))
            }
        };
        Ok(Some(Item { name, meaning, spelling: attribute.form().0.into(), placed }))
    }

    /// Says whether an expression's links hold an address. A variable shares the fate of its data.
    fn note_addresses(&mut self, tag: DwTag, first: usize, scope: &mut Scope) -> bool {
        let Some(address) =
            self.links[first..].iter().find(|link| link.kind == LinkKind::Address).map(|link| link.target)
        else {
            return false;
        };
        if tag == gimli::DW_TAG_variable && self.links[first].attribute == gimli::DW_AT_location {
            let index = self.debug.places.seek(address, &mut 0);
            let owns = |span: &Span| {
                span.start == address && !span.is_code && !matches!(span.fate, Fate::Same | Fate::Rewritten)
            };
            if self.is_tombstone(address) {
                scope.life = Life::Dead;
            } else if self.debug.places.spans.get(index).is_some_and(owns) && self.debug.places.is_accounted(index) {
                scope.life = Life::Reported;
            }
        }
        self.links[first..].iter_mut().for_each(|link| link.placed = true);
        true
    }

    pub fn address(&self, value: Value<Reader<'a>>) -> gimli::Result<u64> {
        match value {
            Value::Addr(address) => Ok(address),
            Value::DebugAddrIndex(index) => self.indexed_address(index),
            _ => Err(gimli::Error::UnsupportedOffset),
        }
    }

    /// A split unit without its skeleton has no addresses. Its indices stand for them, far enough apart
    /// for any offset, and outside every section.
    pub fn indexed_address(&self, index: gimli::DebugAddrIndex<usize>) -> gimli::Result<u64> {
        if self.entry.is_split() && self.entry.skeleton.is_none() {
            return Ok((7 << 60) | (index.0 as u64 & 0x0fff_ffff) << 32);
        }
        self.entry.dwarf.address(&self.unit, index)
    }
}

/// Before DWARF 4 an expression has the form of a block, and gimli does not know GNU's attributes for one.
pub fn value_of<'a>(attribute: &Attribute<'a>) -> Value<Reader<'a>> {
    let is_expression =
        (gimli::DW_AT_GNU_call_site_value..=gimli::DW_AT_GNU_call_site_target_clobbered).contains(&attribute.name());
    match attribute.value() {
        Value::Block(bytes) if is_expression => Value::Exprloc(gimli::Expression(bytes)),
        value => value,
    }
}

pub fn offset_of(value: Value<Reader>) -> Option<usize> {
    value.offset_value().or(value.udata_value().map(|offset| offset as usize))
}

pub fn is_list(value: &Value<Reader>) -> bool {
    matches!(value, Value::LocationListsRef(_) | Value::DebugLocListsIndex(_))
}

pub fn is_unit(tag: DwTag) -> bool {
    matches!(
        tag,
        gimli::DW_TAG_compile_unit | gimli::DW_TAG_partial_unit | gimli::DW_TAG_type_unit | gimli::DW_TAG_skeleton_unit
    )
}

const LLVM_SYSROOT: DwAt = DwAt(0x3e02);
const APPLE_SDK: DwAt = DwAt(0x3fef);

/// The attributes of a unit that tell of the build. They are compared apart from the tree.
pub const BUILD_FACTS: [DwAt; 8] = [
    gimli::DW_AT_comp_dir,
    gimli::DW_AT_name,
    gimli::DW_AT_producer,
    gimli::DW_AT_dwo_name,
    gimli::DW_AT_GNU_dwo_name,
    gimli::DW_AT_APPLE_flags,
    LLVM_SYSROOT,
    APPLE_SDK,
];

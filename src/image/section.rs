//! A section of any format.

use super::{Home, Image, Purpose, Role, Symbol, SymbolKind};
use crate::runtime::names::stem;
use crate::runtime::sections::{self, section_stem};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, Default)]
pub struct Section<'d> {
    pub name: Cow<'d, [u8]>,
    /// The name without its generated parts, if it has any.
    pub(super) stem: Option<Box<[u8]>>,
    pub address: u64,
    pub size: u64,
    /// Empty where the file holds no bytes.
    pub data: Cow<'d, [u8]>,
    pub role: Role,
    pub purpose: Purpose,
    pub align: u64,
    /// The type and flags, as the format's tools print them. They are compared and shown, and never read.
    pub attributes: String,
    /// The COMDAT group's signature.
    pub group: &'d [u8],
    /// References into it may have gone unseen, so nothing in it may move.
    pub rigid: bool,
}

impl Section<'_> {
    pub fn end(&self) -> u64 {
        self.address + self.size
    }

    /// The name by which it pairs with a section of another build.
    pub fn stem(&self) -> &[u8] {
        self.stem.as_deref().unwrap_or(&self.name)
    }

    pub fn family(&self) -> &[u8] {
        sections::family(&self.name)
    }

    /// Whether the order of its entries carries meaning.
    pub fn is_ordered(&self) -> bool {
        matches!(self.purpose, Purpose::List | Purpose::Constructors | Purpose::CodeMap) && self.role != Role::Table
    }

    pub fn is_merged(&self) -> bool {
        self.purpose == Purpose::Merged
    }

    pub fn is_linker_made(&self) -> bool {
        self.purpose == Purpose::LinkerMade
    }

    pub fn is_optional(&self) -> bool {
        self.purpose == Purpose::Dispensable
    }

    pub fn is_debug(&self) -> bool {
        self.purpose == Purpose::Debug
    }

    /// The extents of its entries: constants of one size, or strings of characters of that size.
    pub(super) fn entries(&self, size: usize, strings: bool) -> impl Iterator<Item = Range<u64>> {
        let mut start = 0;
        self.data.chunks(size.max(1)).enumerate().filter_map(move |(index, entry)| {
            let end = (index * size.max(1) + entry.len()) as u64;
            let closes = !strings || entry.iter().all(|&byte| byte == 0) || end == self.size;
            closes.then(|| self.address + std::mem::replace(&mut start, end)..self.address + end)
        })
    }
}

impl Image<'_> {
    /// Makes a list of each section of an object that has a pool's name and the variables that the source put there.
    pub(super) fn find_chosen_sections(&mut self) {
        let is_variable = |it: &&Symbol| (it.home, it.kind) == (Home::Section, SymbolKind::Object) && it.size > 0;
        // Each variable may have a section of its own: of one name with `retain`, or as in `.rodata.commands.help`.
        let chosen = |name: &[u8]| {
            let suffix = sections::free_suffix(name)?;
            Some(name[..name.len() - suffix.len() + memchr::memchr(b'.', suffix).unwrap_or(suffix.len())].to_vec())
        };
        let mut counts = foldhash::HashMap::<_, usize>::default();
        for symbol in self.symbols.iter().filter(is_variable) {
            let Some(at) = self.section_index(symbol.address) else { continue };
            let name = &self.sections[at].name;
            if sections::free_suffix(name).is_some_and(|it| !sections::names_variable(it, symbol.name)) {
                *counts.entry(chosen(name)).or_default() += 1;
            }
        }
        for section in self
            .sections
            .iter_mut()
            .filter(|it| it.purpose == Purpose::Pool && counts.get(&chosen(&it.name)) > Some(&1))
        {
            section.purpose = Purpose::List;
        }
    }

    /// Finds the generated parts of the names of an object's sections.
    pub(super) fn name_sections(&mut self) {
        let generated = std::cell::LazyCell::new(|| {
            let names = self.symbols.iter().map(|symbol| symbol.name);
            names.filter(|name| stem(name).len() < name.len()).collect::<foldhash::HashSet<_>>()
        });
        for section in &mut self.sections {
            // A script may sort a list by its name, whatever made that name.
            if !section.is_ordered() {
                let plain = section_stem(&section.name, |name| generated.contains(name));
                section.stem = (plain.len() < section.name.len()).then(|| plain.into());
            }
        }
    }
}

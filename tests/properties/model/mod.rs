//! A program and its debug information, which can be written as an x86-64 ELF object. `tests/limits` uses it too.
//!
//! Things refer to each other by ids that never reach the file, so every list can be permuted freely.

mod dwarf;
mod elf;

use gimli::{DwAt, DwTag};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub type Id = usize;

fn fresh_id() -> Id {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_add(1, Relaxed)
}

#[derive(Debug, Clone, Default)]
pub struct Program {
    pub atoms: Vec<Atom>,
    pub units: Vec<Die>,
    pub is_dwarf_4: bool,
    /// As with `-ffunction-sections -fdata-sections`.
    pub has_own_sections: bool,
    /// Sections that are not loaded, with their flags and bytes.
    pub sections: Vec<(&'static str, object::elf::SectionFlags, Vec<u8>)>,
}

#[derive(Debug, Clone)]
pub struct Atom {
    pub id: Id,
    pub sort: Sort,
    pub name: String,
    pub is_global: bool,
    pub parts: Vec<Part>,
    /// Offsets and their lines. They go into the line table of the unit whose ranges hold the function.
    pub rows: Vec<(u64, u64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Function,
    Data,
    Literal,
    Constructors,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    Bytes(Vec<u8>),
    Pointer(Id),
    /// `mov esi, constant`
    Constant(u32),
    /// `lea rdi, [rip + atom]`
    Address(Id),
    Call(Id),
}

#[derive(Debug, Clone)]
pub struct Die {
    pub id: Id,
    pub tag: DwTag,
    pub attributes: Vec<(DwAt, Value)>,
    pub children: Vec<Die>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Number(u64),
    Text(String),
    Die(Id),
    Start(Id),
    Expression(Vec<u8>),
    /// `DW_OP_addr`
    Static(Id),
    Locations(Vec<(Span, Vec<u8>)>),
    Ranges(Vec<Span>),
}

/// Offsets within one atom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub atom: Id,
    pub start: u64,
    pub end: u64,
}

impl Atom {
    pub fn new(sort: Sort, name: &str, parts: Vec<Part>) -> Self {
        Atom { id: fresh_id(), sort, name: name.into(), is_global: false, parts, rows: Vec::new() }
    }

    pub fn span(&self) -> Span {
        Span { atom: self.id, start: 0, end: self.parts.iter().map(|part| part.encode().len() as u64).sum() }
    }
}

impl Die {
    pub fn new(tag: DwTag) -> Self {
        Die { id: fresh_id(), tag, attributes: Vec::new(), children: Vec::new() }
    }

    pub fn named(tag: DwTag, name: &str) -> Self {
        Die::new(tag).with(gimli::DW_AT_name, Value::Text(name.into()))
    }

    pub fn unit(name: &str) -> Self {
        let language = Value::Number(gimli::DW_LANG_C_plus_plus_14.0.into());
        Die::named(gimli::DW_TAG_compile_unit, name).with(gimli::DW_AT_language, language)
    }

    /// The description of a function.
    pub fn of(function: &Atom) -> Self {
        Die::named(gimli::DW_TAG_subprogram, &function.name)
            .with(gimli::DW_AT_low_pc, Value::Start(function.id))
            .with(gimli::DW_AT_high_pc, Value::Number(function.span().end))
    }

    pub fn with(mut self, name: DwAt, value: Value) -> Self {
        self.attributes.push((name, value));
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Die>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn get(&self, name: DwAt) -> Option<&Value> {
        self.attributes.iter().find(|attribute| attribute.0 == name).map(|(_, value)| value)
    }

    pub fn name(&self) -> Option<&str> {
        let Value::Text(name) = self.get(gimli::DW_AT_name)? else { return None };
        Some(name)
    }

    pub fn ranges(&self) -> &[Span] {
        if let Some(Value::Ranges(spans)) = self.get(gimli::DW_AT_ranges) { spans } else { &[] }
    }
}

//! Linked WebAssembly modules.
//!
//! The indices of functions and types follow from the order of linking, and become what they stand for. Addresses in
//! memory and slots of tables are plain numbers to the code, so data, globals and tables must stay where they are.

mod code;

use super::extents::Attributes;
use super::irregular::part_of;
use super::{
    DebugSections, Fact, Home, Image, LINKED_SYMBOLS, Linkage, Placer, Purpose, Role, Section, Symbol, SymbolKind,
    UNMAPPED,
};
use crate::arch::{Arch, Reference, Usage, kind};
use crate::model::{Class, Kind, Part};
use crate::util::Trouble;
use crate::util::digest::digest;
use crate::util::text::hex;
use std::borrow::Cow;
use std::ops::Range;
use wasmparser::{
    CustomSectionReader, DataKind, ElementItems, ExternalKind, KnownCustom, Name, Parser, Payload, TypeRef,
};

struct Loader<'d> {
    data: &'d [u8],
    /// The text of each type, and the address that stands for it.
    types: Vec<(String, u64)>,
    /// The extent of each function. That of an import is empty, at the address that stands for its name.
    functions: Vec<Range<u64>>,
    /// Where the code begins in the file. Its addresses count from there, as DWARF's do.
    code_start: u64,
    /// The types of the functions whose bodies are still to come.
    signatures: std::vec::IntoIter<u32>,
    /// What may hold indices that were not followed.
    unread: Vec<(String, &'d [u8])>,
    /// Something that was not followed refers to types by their indices.
    pins_types: bool,
    segment_names: foldhash::HashMap<u32, &'d str>,
    placer: Placer,
    attributes: Attributes,
    image: Image<'d>,
}

/// Gives `None` for a component, and for a module that does not parse or has types for garbage collection.
pub fn load(data: &[u8]) -> Option<Result<Image<'_>, Trouble>> {
    let payloads: Vec<_> = Parser::new(0).parse_all(data).collect::<Result<_, _>>().ok()?;
    let is_plain = |payload: &Payload| match payload {
        Payload::TypeSection(types) => types.clone().into_iter_err_on_gc_types().all(|it| it.is_ok()),
        _ => true,
    };
    (Parser::is_core_wasm(data) && payloads.iter().all(is_plain)).then_some(())?;
    let image = Image {
        arch: Arch::Wasm,
        endian: gimli::RunTimeEndian::Little,
        pointer_size: 4,
        linkage: Linkage::Movable,
        symbol_base: LINKED_SYMBOLS,
        ..Image::default()
    };
    let loader = Loader {
        data,
        types: Vec::new(),
        functions: Vec::new(),
        code_start: 0,
        signatures: Vec::new().into_iter(),
        unread: Vec::new(),
        pins_types: false,
        segment_names: Default::default(),
        placer: Placer(UNMAPPED),
        attributes: Attributes::default(),
        image,
    };
    Some(loader.read(&payloads))
}

impl<'d> Loader<'d> {
    fn read(mut self, payloads: &[Payload<'d>]) -> Result<Image<'d>, Trouble> {
        payloads.iter().try_for_each(|payload| self.definitions(payload))?;
        for payload in payloads {
            if let Payload::CustomSection(section) = payload {
                self.custom(section)?;
            }
        }
        payloads.iter().try_for_each(|payload| self.uses(payload))?;
        if self.pins_types {
            let types: Vec<_> = self.types.iter().map(|it| &it.0).collect();
            let value = format!("{:016x}", digest(types));
            self.image.facts.push(Fact::new(Class::Unknown, Kind::Section, "the numbering of types", value));
        }
        // A host gets the sections of one name in their order.
        let mut counts = foldhash::HashMap::<&str, usize>::default();
        let unread = self.unread.iter().map(|(name, bytes)| {
            let number = *counts.entry(name).and_modify(|it| *it += 1).or_insert(1);
            let subject = if number == 1 { name.clone() } else { format!("{name}, number {number}") };
            Fact { part: part_of(name.as_bytes()), ..Fact::opaque(Kind::Section, &subject, bytes) }
        });
        let unread: Vec<_> = unread.collect();
        // Equal bytes that hold indices mean the same only while each function keeps its own.
        if !unread.is_empty() {
            let part = if unread.iter().all(|fact| fact.part == Part::Debug) { Part::Debug } else { Part::Program };
            let fact = Fact::new(
                Class::Unknown,
                Kind::Section,
                "the numbering of functions, for sections that are not read",
                "",
            );
            let order = self.functions.iter().enumerate();
            self.image.facts.extend(
                order.map(|(index, it)| Fact { part, value: index.to_string(), ..fact.clone() }.at([it.start])),
            );
        }
        self.image.facts.extend(unread);
        self.image.sections.sort_by_key(|section| section.address);
        Ok(self.image)
    }

    fn bytes(&self, range: Range<u64>) -> Result<&'d [u8], Trouble> {
        self.data.get(range.start as usize..range.end as usize).ok_or_else(|| "a section is outside the file".into())
    }

    fn function(&self, index: u32) -> Result<Range<u64>, Trouble> {
        Ok(self.functions.get(index as usize).ok_or("a function does not exist")?.clone())
    }

    fn signature(&self, index: u32) -> Result<&(String, u64), Trouble> {
        Ok(self.types.get(index as usize).ok_or("a type does not exist")?)
    }

    fn state(&mut self, subject: &str, value: String) {
        self.image.facts.push(Fact::semantic(Kind::Header, subject, value));
    }

    /// Gives some content an address, beyond those of the code.
    fn place(&mut self, name: &'d str, data: Cow<'d, [u8]>, section: Section<'d>) -> Result<u64, Trouble> {
        let (size, name) = (data.len() as u64, name.as_bytes().into());
        let address = self.placer.place(size, 1)?;
        self.image.sections.push(Section { name, address, size, data, align: 1, ..section });
        Ok(address)
    }

    fn symbol(&mut self, name: &'d str, extent: Range<u64>, version: Option<String>, dynamic: bool) {
        let symbol = Symbol {
            name: name.as_bytes(),
            address: extent.start,
            size: extent.end - extent.start,
            attributes: self.attributes.versioned(&mut self.image, "function".into(), version),
            kind: SymbolKind::Function,
            home: if extent.is_empty() { Home::Undefined } else { Home::Section },
            local: !dynamic,
            dynamic,
            ..Symbol::default()
        };
        self.image.symbols.push(symbol);
    }

    /// The types and functions, which anything else may refer to.
    fn definitions(&mut self, payload: &Payload<'d>) -> Result<(), Trouble> {
        if let Some((id, range)) = payload.as_section() {
            let name =
                if let Payload::CustomSection(it) = payload { it.name().to_owned() } else { format!("section {id}") };
            self.image.parts.push((name.into_bytes().into(), self.bytes(range)?));
        }
        match payload {
            Payload::TypeSection(types) => {
                let mut texts = Vec::new();
                for signature in types.clone().into_iter_err_on_gc_types() {
                    let signature = signature?;
                    self.pins_types |= signature.params().iter().chain(signature.results()).any(code::names_type);
                    self.types.push((signature.to_string(), texts.len() as u64));
                    texts.extend(signature.to_string().bytes().chain([0]));
                }
                let section = Section { role: Role::Constant, purpose: Purpose::Merged, ..Section::default() };
                let start = self.place("types", texts.into(), section)?;
                self.types.iter_mut().for_each(|it| it.1 += start);
                self.image.literals.extend(self.types.iter().map(|(text, at)| *at..at + text.len() as u64 + 1));
            }
            Payload::ImportSection(imports) => self.imports(imports)?,
            Payload::FunctionSection(types) => {
                self.signatures = types.clone().into_iter().collect::<Result<Vec<_>, _>>()?.into_iter();
            }
            Payload::CodeSectionStart { .. } if let Some((_, range)) = payload.as_section() => {
                let (address, data) = (0, self.bytes(range.clone())?);
                self.code_start = range.start;
                let section = Section { name: b"code".into(), address, size: data.len() as u64, ..Section::default() };
                self.image.sections.push(Section {
                    data: data.into(),
                    role: Role::Code,
                    purpose: Purpose::Pool,
                    align: 1,
                    ..section
                });
                self.image.tables.push(0..range.end - range.start);
            }
            Payload::CodeSectionEntry(body) => {
                let body = body.range().start - self.code_start..body.range().end - self.code_start;
                // What lies between the bodies is their sizes.
                let rest = self.image.tables.pop().ok_or("a function is outside the code")?;
                self.image.tables.extend([rest.start..body.start, body.end..rest.end]);
                let index = self.signatures.next().ok_or("a function has no type")?;
                let signature = self.signature(index)?.1;
                self.image.relocations.push(Reference::implied(
                    body.start,
                    signature,
                    kind::RUNTIME_DATA,
                    Usage::Access,
                ));
                self.functions.push(body);
            }
            _ => {}
        }
        Ok(())
    }

    fn imports(&mut self, imports: &wasmparser::ImportSectionReader<'d>) -> Result<(), Trouble> {
        let mut others = 0;
        for import in imports.clone().into_imports() {
            let import = import?;
            let description = match import.ty {
                TypeRef::Func(index) => {
                    let address = self.image.symbol_address(self.image.symbols.len());
                    let version = format!("{}, from {}", self.signature(index)?.0, import.module);
                    self.symbol(import.name, 0..0, Some(version), true);
                    self.functions.push(address..address);
                    continue;
                }
                TypeRef::FuncExact(_) => return Err("a function is imported with an exact type".into()),
                TypeRef::Tag(tag) => format!("tag {}", self.signature(tag.func_type_idx)?.0),
                other => {
                    self.pins_types |= match other {
                        TypeRef::Global(global) => code::names_type(&global.content_type),
                        TypeRef::Table(table) => table.element_type.is_concrete_type_ref(),
                        _ => false,
                    };
                    format!("{other:?}")
                }
            };
            self.state("imports", format!("{others}: {}.{}, {description}", import.module, import.name));
            others += 1;
        }
        Ok(())
    }

    fn uses(&mut self, payload: &Payload<'d>) -> Result<(), Trouble> {
        match payload {
            Payload::Version { num, .. } => self.state("version", num.to_string()),
            Payload::CodeSectionEntry(body) => self.body(body)?,
            Payload::ExportSection(exports) => {
                for export in exports.clone() {
                    let export = export?;
                    match (export.kind == ExternalKind::Func).then(|| self.function(export.index)).transpose()? {
                        Some(function) if !function.is_empty() => self.symbol(export.name, function, None, true),
                        Some(import) => self
                            .image
                            .facts
                            .push(Fact::semantic(Kind::Header, "exports", export.name).at([import.start])),
                        None => self.state("exports", format!("{}: {:?} {}", export.name, export.kind, export.index)),
                    }
                }
            }
            Payload::StartSection { func, .. } => {
                self.image
                    .facts
                    .push(Fact::semantic(Kind::Header, "start function", "").at([self.function(*func)?.start]));
            }
            Payload::MemorySection(memories) => self.state("memories", hex(self.bytes(memories.range())?)),
            Payload::TableSection(tables) => self.tables(tables)?,
            Payload::GlobalSection(globals) => self.globals(globals)?,
            Payload::TagSection(tags) => {
                for (index, tag) in tags.clone().into_iter().enumerate() {
                    self.state("tags", format!("{index}: {}", self.signature(tag?.func_type_idx)?.0));
                }
            }
            Payload::ElementSection(elements) => {
                elements.clone().into_iter().enumerate().try_for_each(|(index, it)| self.elements(index, it?))?;
            }
            Payload::DataSection(segments) => {
                for (index, segment) in (0..).zip(segments.clone()) {
                    let segment = segment?;

                    let attributes = match segment.kind {
                        DataKind::Passive => format!("segment {index}, passive"),
                        DataKind::Active { memory_index, offset_expr } => {
                            let at = self.constant(&offset_expr)?.0;
                            format!("segment {index}, in memory {memory_index}, at {at}")
                        }
                    };
                    let name = self.segment_names.get(&index).copied().unwrap_or("data");
                    self.place(
                        name,
                        segment.data.into(),
                        Section { role: Role::Variable, attributes, ..Section::default() },
                    )?;
                }
            }
            Payload::UnknownSection { id, contents, .. } => self.unread.push((format!("section {id}"), contents)),
            _ => {}
        }
        Ok(())
    }

    fn tables(&mut self, tables: &wasmparser::TableSectionReader<'d>) -> Result<(), Trouble> {
        for (index, table) in tables.clone().into_iter().enumerate() {
            let table = table?;
            self.pins_types |= table.ty.element_type.is_concrete_type_ref();
            self.state("tables", format!("{index}: {:?}", table.ty));
            if let wasmparser::TableInit::Expr(_) = table.init {
                self.unread.push(("tables".into(), self.bytes(tables.range())?));
            }
        }
        Ok(())
    }

    fn globals(&mut self, globals: &wasmparser::GlobalSectionReader<'d>) -> Result<(), Trouble> {
        for (index, global) in globals.clone().into_iter().enumerate() {
            let global = global?;
            let (value, functions) = self.constant(&global.init_expr)?;
            self.pins_types |= code::names_type(&global.ty.content_type);
            let fact = Fact::semantic(Kind::Data, format!("global {index}"), format!("{:?} = {value}", global.ty));
            self.image.facts.push(fact.at(functions));
        }
        Ok(())
    }

    /// A segment becomes a list of pointers, with a slot for each function.
    fn elements(&mut self, index: usize, element: wasmparser::Element<'d>) -> Result<(), Trouble> {
        let ElementItems::Functions(functions) = element.items else {
            self.pins_types = true;
            self.unread.push((format!("element segment {index}"), self.bytes(element.range)?));
            return Ok(());
        };
        let attributes = format!("segment {index}, {}", hex(self.bytes(element.range.start..functions.range().start)?));
        let targets: Vec<_> =
            functions.into_iter().map(|it| Ok(self.function(it?)?.start)).collect::<Result<_, Trouble>>()?;
        let section = Section { role: Role::Constant, attributes, ..Section::default() };
        let start = self.place("elements", vec![0; 4 * targets.len()].into(), section)?;
        let slots = (start..).step_by(4).zip(targets);
        self.image
            .relocations
            .extend(slots.map(|(at, target)| Reference::field(at, 4, target, kind::POINTER, Usage::Access)));
        Ok(())
    }

    fn custom(&mut self, section: &CustomSectionReader<'d>) -> Result<(), Trouble> {
        let (name, bytes) = (section.name(), section.data());
        match (section.as_known(), name) {
            (KnownCustom::Name(names), _) => names.into_iter().try_for_each(|names| self.names(names?, bytes))?,
            (_, "producers") => {
                self.image.facts.push(Fact::new(
                    Class::Metadata,
                    Kind::Producer,
                    name,
                    bytes.escape_ascii().to_string(),
                ));
            }
            (_, "build_id") => self.image.facts.push(Fact::new(Class::Metadata, Kind::Id, "build id", hex(bytes))),
            (_, "target_features" | "dylink.0") => self.state(name, bytes.escape_ascii().to_string()),
            _ if let Some(name) = DebugSections::canonical_name(name.as_bytes()) => {
                self.image.debug.append(&name, bytes.into());
            }
            _ => self.unread.push((name.to_owned(), bytes)),
        }
        Ok(())
    }

    fn names(&mut self, names: Name<'d>, section: &'d [u8]) -> Result<(), Trouble> {
        let fact = |subject: &str, value| Fact::semantic(Kind::Symbol, subject, value).in_debug();
        match names {
            Name::Module { name, .. } => {
                self.image.facts.push(Fact::new(Class::Metadata, Kind::Path, "the module's name", name).in_debug());
            }
            Name::Function(names) => {
                for naming in names {
                    let naming = naming?;
                    match self.function(naming.index)? {
                        import if import.is_empty() => {
                            self.image.facts.push(fact("names of imports", naming.name.to_owned()).at([import.start]));
                        }
                        function => self.symbol(naming.name, function, None, false),
                    }
                }
            }
            Name::Local(functions) => {
                for locals in functions {
                    let locals = locals?;
                    let names = locals.names.map(|it| it.map(|it| format!("{}: {:?}", it.index, it.name)));
                    let names = names.collect::<Result<Vec<_>, _>>()?.join(", ");
                    self.image.facts.push(fact("names of locals", names).at([self.function(locals.index)?.start]));
                }
            }
            Name::Data(names) => {
                self.segment_names = names.map(|it| it.map(|it| (it.index, it.name))).collect::<Result<_, _>>()?;
            }
            Name::Global(names) => {
                for naming in names {
                    let naming = naming?;
                    self.image.facts.push(fact("names of globals", format!("{}: {}", naming.index, naming.name)));
                }
            }
            _ => self.image.facts.push(Fact::opaque(Kind::Symbol, "the name section", section).in_debug()),
        }
        Ok(())
    }
}

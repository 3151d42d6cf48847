//! WebAssembly objects. Each function and each data segment becomes a section.
//!
//! Indices of functions, globals and types follow from the order of things. Those that matter to the
//! linker have relocations, and become what they stand for.

mod linking;
mod relocations;

use super::extents::Attributes;
use super::{DebugSections, Fact, Image, Placer, Purpose, Role, Section};
use crate::arch::Arch;
use crate::model::{Class, Kind};
use crate::runtime::sections::is_debug;
use crate::util::Trouble;
use std::ops::Range;
use wasmparser::{
    CustomSectionReader, DataKind, ElementItems, ElementKind, ExternalKind, KnownCustom, Parser, Payload, TypeRef,
};

/// A function, global, table or tag.
#[derive(Default, Clone)]
struct Entity<'d> {
    /// Its type, and where it is imported from.
    description: String,
    /// From its import, and later from its symbol.
    name: &'d [u8],
    /// The index of a function's section in the image.
    section: Option<usize>,
}

/// What became of one of the file's sections.
enum Slot {
    /// Where its content starts in the file, and the range and address of each piece of it.
    Pieces(u64, Vec<(Range<u64>, u64)>),
    Debug {
        name: String,
        offset: u64,
        size: u64,
    },
}

#[derive(Default)]
struct Loader<'d> {
    data: &'d [u8],
    slots: Vec<Slot>,
    /// The bytes and the text of each type.
    types: Vec<(&'d [u8], String)>,
    functions: Vec<Entity<'d>>,
    globals: Vec<Entity<'d>>,
    tables: Vec<Entity<'d>>,
    tags: Vec<Entity<'d>>,
    /// The index of each data segment's section in the image.
    segments: Vec<usize>,
    /// Lists that name functions by index: the subject, and the function.
    listed: Vec<(String, u32)>,
    /// For each symbol of a DWARF section, that section's offset among those of its name, and the name.
    debug_symbols: foldhash::HashMap<usize, (u64, &'static str)>,
    attributes: Attributes,
    image: Image<'d>,
}

/// Gives `None` for a linked module, which has no relocations to tell an index from a number.
pub fn load(data: &[u8]) -> Option<Result<Image<'_>, Trouble>> {
    let payloads: Vec<_> = Parser::new(0).parse_all(data).collect::<Result<_, _>>().ok()?;
    let custom = || {
        payloads
            .iter()
            .filter_map(|payload| if let Payload::CustomSection(section) = payload { Some(section) } else { None })
    };
    // A linked module may keep that section. Only an object imports its memory under this name.
    let imports_memory = |payload: &Payload| {
        let Payload::ImportSection(imports) = payload else { return false };
        imports.clone().into_imports().any(|import| import.is_ok_and(|it| it.name == "__linear_memory"))
    };
    let is_linked = !payloads.iter().any(imports_memory);
    let linking = custom().find(|section| section.name() == "linking" && !is_linked)?;
    let image = Image { arch: Arch::Wasm, endian: gimli::RunTimeEndian::Little, pointer_size: 4, ..Image::default() };
    let mut loader = Loader { data, image, ..Loader::default() };
    let mut read = || {
        let mut placer = Placer::for_object();
        let mut next_body = None;
        for payload in &payloads {
            loader.payload(payload, &mut placer, &mut next_body, linking.range())?;
        }
        loader.image.symbol_base = placer.place(0, 4096)?;
        let KnownCustom::Linking(linking) = linking.as_known() else {
            return Err("the linking section cannot be read".into());
        };
        loader.linking(linking)?;
        for section in custom().filter(|section| section.name().starts_with("reloc.")) {
            if let Err(error) = loader.relocations(section) {
                let part = super::irregular::part_of(section.name().as_bytes());
                loader.image.damaged(part, section.name(), error);
            }
        }
        loader.set_frame_base_apart();
        Ok(())
    };
    Some(read().map(|()| loader.image))
}

impl<'d> Loader<'d> {
    fn bytes(&self, range: Range<u64>) -> Result<&'d [u8], Trouble> {
        self.data.get(range.start as usize..range.end as usize).ok_or_else(|| "a section is outside the file".into())
    }

    fn signature(&self, index: u32) -> Result<String, Trouble> {
        Ok(self.types.get(index as usize).ok_or("a type does not exist")?.1.clone())
    }

    /// `-g` imports the stack pointer to describe frames with. A linker defines it in any case.
    fn set_frame_base_apart(&mut self) {
        const NAME: &str = "__stack_pointer";
        let image = &mut self.image;
        let is_import = |it: &super::Symbol| it.name == NAME.as_bytes() && it.home == super::Home::Undefined;
        let Some(index) = image.symbols.iter().position(is_import) else { return };
        if image.relocations.iter().all(|reference| reference.target != image.symbol_address(index)) {
            image.symbols[index].local = true;
            let subject = format!("import {NAME}");
            image
                .facts
                .iter_mut()
                .filter(|fact| fact.subject == subject)
                .for_each(|fact| fact.part = crate::model::Part::Debug);
        }
    }

    fn state(&mut self, subject: &str, value: String) {
        self.image.facts.push(Fact::semantic(Kind::Header, subject, value));
    }

    /// Makes a section of some bytes of the latest of the file's sections, and gives its index.
    fn piece(&mut self, range: Range<u64>, section: Section<'d>, placer: &mut Placer) -> Result<usize, Trouble> {
        let bytes = self.bytes(range.clone())?;
        let (address, size) = (placer.place(bytes.len() as u64, 1)?, bytes.len() as u64);
        if let Some(Slot::Pieces(_, pieces)) = self.slots.last_mut() {
            pieces.push((range, address));
        }
        self.image.sections.push(Section { address, size, data: bytes.into(), align: 1, ..section });
        Ok(self.image.sections.len() - 1)
    }

    fn payload(
        &mut self,
        payload: &Payload<'d>,
        placer: &mut Placer,
        next_body: &mut Option<usize>,
        linking: Range<u64>,
    ) -> Result<(), Trouble> {
        let mut content = &[][..];
        if let Some((id, range)) = payload.as_section() {
            content = self.bytes(range.clone())?;
            let name = if let Payload::CustomSection(section) = payload {
                section.name().to_owned()
            } else {
                format!("section {id}")
            };
            self.image.parts.push((name.into_bytes().into(), content));
            self.slots.push(Slot::Pieces(range.start, Vec::new()));
        }
        let defined = |description: String| Entity { description, ..Entity::default() };
        match payload {
            Payload::Version { num, encoding, .. } => self.state("version", format!("{encoding:?} {num}")),
            Payload::TypeSection(types) => {
                let starts: Vec<_> =
                    types.clone().into_iter_with_offsets().map(|entry| Ok(entry?.0)).collect::<Result<_, Trouble>>()?;
                for (at, signature) in types.clone().into_iter_err_on_gc_types().enumerate() {
                    let bytes = self.bytes(starts[at]..starts.get(at + 1).copied().unwrap_or(types.range().end))?;
                    let text = signature?.to_string();
                    self.image.facts.push(Fact::semantic(Kind::Header, "function types", &text));
                    self.types.push((bytes, text));
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.clone().into_imports() {
                    self.import(import?)?;
                }
            }
            Payload::FunctionSection(functions) => {
                *next_body = Some(self.functions.len());
                for index in functions.clone() {
                    self.functions.push(defined(self.signature(index?)?));
                }
            }
            Payload::TagSection(tags) => {
                for tag in tags.clone() {
                    let signature = self.signature(tag?.func_type_idx)?;
                    self.state("tags", format!("{}: {signature}", self.tags.len()));
                    self.tags.push(defined(signature));
                }
            }
            // These are few, and must keep their order.
            Payload::GlobalSection(globals) => {
                self.globals
                    .extend((0..globals.count().min(content.len() as u32)).map(|at| defined(format!("global {at}"))));
                self.image.facts.push(Fact::opaque(Kind::Section, "globals", content));
            }
            Payload::TableSection(tables) => {
                self.tables
                    .extend((0..tables.count().min(content.len() as u32)).map(|at| defined(format!("table {at}"))));
                self.image.facts.push(Fact::opaque(Kind::Section, "tables", content));
            }
            Payload::ExportSection(exports) => {
                for export in exports.clone() {
                    let export = export?;
                    match export.kind {
                        ExternalKind::Func => self.listed.push((format!("export {}", export.name), export.index)),
                        _ => self.state("exports", format!("{export:?}")),
                    }
                }
            }
            Payload::StartSection { func, .. } => self.listed.push(("start function".to_owned(), *func)),
            Payload::ElementSection(elements) => {
                for element in elements.clone() {
                    let element = element?;
                    let (ElementKind::Active { .. }, ElementItems::Functions(functions)) =
                        (element.kind, element.items)
                    else {
                        return Err("an element segment is not a list of functions".into());
                    };
                    // The linker builds its own table from the relocations.
                    for function in functions {
                        self.listed.push(("functions whose address is taken".to_owned(), function?));
                    }
                }
            }
            Payload::CodeSectionEntry(body) => {
                let index = next_body.filter(|&index| index < self.functions.len()).ok_or("a function has no type")?;
                let attributes = self.functions[index].description.clone();
                let section = Section {
                    name: b"code".into(),
                    role: Role::Code,
                    purpose: Purpose::Pool,
                    attributes,
                    ..Section::default()
                };
                self.functions[index].section = Some(self.piece(body.range(), section, placer)?);
                *next_body = Some(index + 1);
            }
            Payload::DataSection(segments) => {
                for segment in segments.clone() {
                    let segment = segment?;
                    let attributes = match segment.kind {
                        DataKind::Passive => "passive".to_owned(),
                        DataKind::Active { memory_index, offset_expr } => {
                            // The linker replaces the offset, but only a constant one.
                            format!(
                                "in memory {memory_index}, at opcode {:#x}",
                                offset_expr.get_binary_reader().read_u8()?
                            )
                        }
                    };
                    let section =
                        Section { name: b"data".into(), role: Role::Variable, attributes, ..Section::default() };
                    let index =
                        self.piece(segment.range.end - segment.data.len() as u64..segment.range.end, section, placer)?;
                    self.segments.push(index);
                }
            }
            Payload::CustomSection(section) if section.range() == linking => {}
            Payload::CustomSection(section) => self.custom(section, placer)?,
            // The parser checks these counts.
            Payload::CodeSectionStart { .. } | Payload::DataCountSection { .. } | Payload::End(_) => {}
            _ => self.image.facts.push(Fact::opaque(
                Kind::Section,
                format!("section {:?}", payload.as_section().map(|section| section.0)),
                content,
            )),
        }
        Ok(())
    }

    fn import(&mut self, import: wasmparser::Import<'d>) -> Result<(), Trouble> {
        let kind = match import.ty {
            TypeRef::Func(index) => self.signature(index)?,
            TypeRef::FuncExact(index) => format!("exactly {}", self.signature(index)?),
            TypeRef::Tag(tag) => format!("tag {}", self.signature(tag.func_type_idx)?),
            other => format!("{other:?}"),
        };
        let description = format!("{kind}, from {}.{}", import.module, import.name);
        self.image.facts.push(Fact::semantic(Kind::Dynamic, format!("import {}", import.name), &description));
        let entities = match import.ty {
            TypeRef::Func(_) | TypeRef::FuncExact(_) => &mut self.functions,
            TypeRef::Global(_) => &mut self.globals,
            TypeRef::Table(_) => &mut self.tables,
            TypeRef::Tag(_) => &mut self.tags,
            TypeRef::Memory(memory) => {
                self.image.pointer_size = if memory.memory64 { 8 } else { 4 };
                return Ok(());
            }
        };
        entities.push(Entity { description, name: import.name.as_bytes(), section: None });
        Ok(())
    }

    fn custom(&mut self, section: &CustomSectionReader<'d>, placer: &mut Placer) -> Result<(), Trouble> {
        let (name, bytes) = (section.name(), section.data());
        self.slots.pop();
        if let Some(name) = DebugSections::canonical_name(name.as_bytes()) {
            self.slots.push(Slot::Debug {
                offset: self.image.debug.append(&name, bytes.into()),
                name,
                size: bytes.len() as u64,
            });
            return Ok(());
        }
        self.slots.push(Slot::Pieces(section.data_offset(), Vec::new()));
        if name == "producers" {
            self.image.irregular("section", name.as_bytes(), [(!lists_producers(section), "a linker cannot read it")]);
        }
        match name {
            _ if name.starts_with("reloc.") => {}
            "producers" => self.image.facts.push(Fact::new(
                Class::Metadata,
                Kind::Producer,
                name,
                bytes.escape_ascii().to_string(),
            )),
            "target_features" => self.state(name, bytes.escape_ascii().to_string()),
            _ => {
                let purpose = if is_debug(name.as_bytes()) { Purpose::Debug } else { Purpose::Annotation };
                let opaque = Section { name: name.as_bytes().into(), purpose, ..Section::default() };
                self.piece(section.data_range(), opaque, placer)?;
            }
        }
        Ok(())
    }
}

fn lists_producers(section: &CustomSectionReader) -> bool {
    let KnownCustom::Producers(fields) = section.as_known() else { return false };
    fields.into_iter().all(|field| field.is_ok_and(|field| field.values.into_iter().all(|value| value.is_ok())))
}

//! The `linking` section: symbols, the names of data segments, constructors and COMDATs.

use super::{Entity, Loader, Slot};
use crate::image::{Fact, Home, Purpose, Role, Symbol, SymbolKind};
use crate::model::Kind;
use crate::util::Trouble;
use crate::util::text::lossy;
use wasmparser::{
    Comdat, ComdatSymbolKind, Linking, LinkingSectionReader, Segment, SegmentFlags, SymbolFlags, SymbolInfo,
};

impl<'d> Loader<'d> {
    pub(super) fn linking(&mut self, linking: LinkingSectionReader<'d>) -> Result<(), Trouble> {
        let mut constructors = Vec::new();
        for subsection in linking.subsections() {
            match subsection? {
                Linking::SymbolTable(symbols) => symbols.into_iter().try_for_each(|symbol| self.symbol(symbol?))?,
                Linking::SegmentInfo(segments) => {
                    segments.into_iter().enumerate().try_for_each(|(index, segment)| self.segment(index, segment?))?
                }
                Linking::ComdatInfo(comdats) => comdats.into_iter().try_for_each(|comdat| self.comdat(comdat?))?,
                Linking::InitFuncs(functions) => {
                    constructors.extend(functions.into_iter().collect::<Result<Vec<_>, _>>()?)
                }
                Linking::TargetArch(name) => self.state("machine", name.to_owned()),
                Linking::Unknown { ty, .. } => {
                    return Err(format!("part {ty} of the linking section is not known").into());
                }
            }
        }
        let priorities: Vec<_> = constructors.iter().map(|function| function.priority).collect();
        let places: Option<Vec<_>> =
            constructors.iter().map(|function| self.image.symbol_target(function.symbol_index as usize)).collect();
        let fact = Fact::semantic(Kind::Constructors, "constructors", format!("priorities {priorities:?}"));
        self.image.facts.push(fact.at(places.ok_or("a constructor does not exist")?));

        for (subject, index) in std::mem::take(&mut self.listed) {
            let function = self.functions.get(index as usize).ok_or("a function does not exist")?;
            self.image.facts.push(match function.section {
                Some(section) => Fact::semantic(Kind::Symbol, subject, "").at([self.image.sections[section].address]),
                None => Fact::semantic(Kind::Symbol, subject, lossy(function.name)),
            });
        }
        Ok(())
    }

    fn symbol(&mut self, info: SymbolInfo<'d>) -> Result<(), Trouble> {
        let mut symbol = Symbol::default();
        let mut entity = |entities: &mut [Entity<'d>], index: u32, name: Option<&'d str>| {
            let entity = entities.get_mut(index as usize).ok_or("a symbol stands for nothing")?;
            symbol.name = name.map_or(entity.name, str::as_bytes);
            entity.name = symbol.name;
            if let Some(section) = entity.section.map(|section| &self.image.sections[section]) {
                (symbol.home, symbol.kind) = (Home::Section, SymbolKind::Function);
                (symbol.address, symbol.size) = (section.address, section.size);
            }
            Ok::<_, Trouble>(entity.description.clone())
        };
        let (flags, description) = match info {
            SymbolInfo::Func { flags, index, name } => (flags, entity(&mut self.functions, index, name)?),
            SymbolInfo::Global { flags, index, name } => (flags, entity(&mut self.globals, index, name)?),
            SymbolInfo::Table { flags, index, name } => (flags, entity(&mut self.tables, index, name)?),
            SymbolInfo::Event { flags, index, name } => (flags, entity(&mut self.tags, index, name)?),
            SymbolInfo::Data { flags, name, symbol: definition } => {
                (symbol.name, symbol.kind) = (name.as_bytes(), SymbolKind::Object);
                if let Some(definition) = definition {
                    let segment = self.segments.get(definition.index as usize).ok_or("a segment does not exist")?;
                    let (section, offset) = (&self.image.sections[*segment], u64::from(definition.offset));
                    if offset + u64::from(definition.size) > section.size {
                        return Err(format!("{name} is outside its segment").into());
                    }
                    (symbol.home, symbol.address, symbol.size) =
                        (Home::Section, section.address + offset, definition.size.into());
                }
                if flags.contains(SymbolFlags::BINDING_LOCAL) && name.starts_with(".L")
                    || name.starts_with("GCC_except_table")
                {
                    symbol.kind = SymbolKind::Internal;
                }
                let is_odd =
                    symbol.kind == SymbolKind::Internal && (flags - SymbolFlags::TLS) != SymbolFlags::BINDING_LOCAL;
                self.image.irregular("symbol table", b"", [(is_odd, "a label has flags")]);
                (flags, "data".to_owned())
            }
            SymbolInfo::Section { flags, section } => {
                symbol.kind = SymbolKind::Internal;
                match self.slots.get(section as usize) {
                    Some(Slot::Debug { offset, name, .. }) => {
                        self.debug_symbols
                            .insert(self.image.symbols.len(), (*offset, crate::image::debug_relocations::named(name)));
                    }
                    Some(Slot::Pieces(_, pieces)) if let [(_, address)] = pieces[..] => {
                        (symbol.home, symbol.address) = (Home::Section, address)
                    }
                    _ => return Err("a symbol names a section that cannot be referred to".into()),
                }
                self.image.irregular(
                    "symbol table",
                    b"",
                    [(flags != SymbolFlags::BINDING_LOCAL, "a section has flags")],
                );
                (flags, "section".to_owned())
            }
        };
        symbol.local = flags.contains(SymbolFlags::BINDING_LOCAL);
        symbol.attributes = self.attributes.index(&mut self.image, format!("{description}, flags {:#x}", flags.bits()));
        self.image.symbols.push(symbol);
        Ok(())
    }

    fn segment(&mut self, index: usize, segment: Segment<'d>) -> Result<(), Trouble> {
        let section = &mut self.image.sections[*self.segments.get(index).ok_or("a segment does not exist")?];
        section.name = segment.name.as_bytes().into();
        section.align = 1 << segment.alignment.min(32);
        section.attributes += &format!(", flags {:#x}", segment.flags.bits());
        section.role = if segment.name.starts_with(".rodata") { Role::Constant } else { Role::Variable };
        let is_merged = segment.flags.contains(SegmentFlags::STRINGS) && section.role == Role::Constant;
        section.purpose =
            if is_merged { Purpose::Merged } else { crate::runtime::sections::of_elf(&section.name, true) };
        if section.is_merged() {
            self.image.literals.extend(section.entries(1, true));
        }
        Ok(())
    }

    fn comdat(&mut self, comdat: Comdat<'d>) -> Result<(), Trouble> {
        for member in comdat.symbols {
            let member = member?;
            let section = match member.kind {
                ComdatSymbolKind::Func => {
                    self.functions.get(member.index as usize).and_then(|function| function.section)
                }
                ComdatSymbolKind::Data => self.segments.get(member.index as usize).copied(),
                _ => None,
            };
            match section.map(|index| &mut self.image.sections[index]) {
                Some(section) => {
                    section.group = comdat.name.as_bytes();
                    section.attributes += &format!(", group flags {:#x}", comdat.flags);
                }
                None => self.state(&format!("group {}", comdat.name), format!("{member:?}")),
            }
        }
        Ok(())
    }
}

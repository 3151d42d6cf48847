//! Sections, symbols and relocations.

use super::{Atom, Id, Part, Program, Sort, dwarf};
use gimli::write::RelocationTarget;
use object::write::{Object, Relocation, SectionId, Symbol, SymbolId, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, RelocationFlags, SectionFlags, SectionKind, elf};
use object::{SymbolFlags, SymbolKind, SymbolScope};
use std::collections::HashMap;

impl Part {
    pub(super) fn encode(&self) -> Vec<u8> {
        match self {
            Part::Bytes(bytes) => bytes.clone(),
            Part::Pointer(_) => vec![0; 8],
            Part::Constant(value) => [&[0xbe][..], &value.to_le_bytes()].concat(),
            Part::Address(_) => vec![0x48, 0x8d, 0x3d, 0, 0, 0, 0],
            Part::Call(_) => vec![0xe8, 0, 0, 0, 0],
        }
    }

    /// The field's offset, the target, the type and the addend.
    fn reference(&self) -> Option<(u64, Id, elf::RelocationType, i64)> {
        match *self {
            Part::Pointer(target) => Some((0, target, elf::R_X86_64_64, 0)),
            Part::Address(target) => Some((3, target, elf::R_X86_64_PC32, -4)),
            Part::Call(target) => Some((1, target, elf::R_X86_64_PLT32, -4)),
            Part::Bytes(_) | Part::Constant(_) => None,
        }
    }
}

#[derive(Default)]
struct Places {
    sections: HashMap<Sort, SectionId>,
    atoms: HashMap<Id, (SectionId, u64, SymbolId)>,
}

impl Program {
    pub fn write(&self) -> Vec<u8> {
        let mut object = Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
        let mut places = Places::default();
        self.atoms.iter().for_each(|atom| self.place(atom, &mut object, &mut places));
        for atom in &self.atoms {
            let (section, mut offset, _) = places.atoms[&atom.id];
            for part in &atom.parts {
                if let Some((field, target, kind, addend)) = part.reference() {
                    relocate(&mut object, section, offset + field, places.atoms[&target].2, kind, addend);
                }
                offset += part.encode().len() as u64;
            }
        }
        self.describe(&mut object, &places);
        for (name, sh_flags, bytes) in self.sections.iter().cloned() {
            let section = object.add_section(Vec::new(), name.into(), SectionKind::Other);
            object.section_mut(section).flags = SectionFlags::Elf { sh_type: elf::SHT_PROGBITS, sh_flags };
            object.set_section_data(section, bytes, 1);
        }
        object.write().unwrap()
    }

    fn place(&self, atom: &Atom, object: &mut Object, places: &mut Places) {
        let (name, section_kind, align, kind) = match atom.sort {
            Sort::Function => (".text", SectionKind::Text, 16, SymbolKind::Text),
            Sort::Data => (".data", SectionKind::Data, 8, SymbolKind::Data),
            Sort::Literal => (".rodata.str1.1", SectionKind::ReadOnlyString, 1, SymbolKind::Label),
            Sort::Constructors => (".init_array", SectionKind::Data, 8, SymbolKind::Label),
        };
        let mut add = |name: String| object.add_section(Vec::new(), name.into(), section_kind);
        let section = match self.has_own_sections && kind != SymbolKind::Label {
            true => add(format!("{name}.{}", atom.name)),
            false => *places.sections.entry(atom.sort).or_insert_with(|| add(name.into())),
        };
        if atom.sort == Sort::Constructors {
            let sh_flags = elf::SHF_ALLOC | elf::SHF_WRITE;
            object.section_mut(section).flags = SectionFlags::Elf { sh_type: elf::SHT_INIT_ARRAY, sh_flags };
        }
        let bytes: Vec<_> = atom.parts.iter().flat_map(Part::encode).collect();
        let value = object.append_section_data(section, &bytes, align);
        let (name, size) = match kind {
            SymbolKind::Label => (format!(".L{}", places.atoms.len()), 0),
            _ => (atom.name.clone(), bytes.len() as u64),
        };
        let symbol = object.add_symbol(Symbol {
            name: name.into(),
            value,
            size,
            kind,
            scope: if atom.is_global { SymbolScope::Dynamic } else { SymbolScope::Compilation },
            weak: false,
            section: SymbolSection::Section(section),
            flags: SymbolFlags::None,
        });
        places.atoms.insert(atom.id, (section, value, symbol));
    }

    fn describe(&self, object: &mut Object, places: &Places) {
        let written = dwarf::write(self);
        let mut sections = HashMap::new();
        for (id, writer) in &written {
            let kind = if id.name().ends_with("_str") { SectionKind::DebugString } else { SectionKind::Debug };
            let section = object.add_section(Vec::new(), id.name().into(), kind);
            object.set_section_data(section, writer.bytes.slice().to_vec(), 1);
            sections.insert(id, section);
        }
        for (id, writer) in &written {
            for relocation in &writer.relocations {
                let (target, offset) = match relocation.target {
                    RelocationTarget::Section(target) => (sections[&target], 0),
                    RelocationTarget::Symbol(symbol) => {
                        let (section, offset, _) = places.atoms[&dwarf::atom_of(symbol)];
                        (section, offset as i64)
                    }
                };
                let kind = if relocation.size == 8 { elf::R_X86_64_64 } else { elf::R_X86_64_32 };
                let symbol = object.section_symbol(target);
                relocate(object, sections[id], relocation.offset as u64, symbol, kind, offset + relocation.addend);
            }
        }
    }
}

fn relocate(object: &mut Object, at: SectionId, offset: u64, symbol: SymbolId, kind: elf::RelocationType, addend: i64) {
    let flags = RelocationFlags::Elf { r_type: kind };
    object.add_relocation(at, Relocation { offset, symbol, addend, flags }).unwrap();
}

//! What an archive's member adds to the lists that keep the order in which a linker takes members.

use super::bitcode;
use crate::runtime::sections::{self, Purpose};
use object::{Object, ObjectSection, SectionFlags, SectionKind};
use std::collections::BTreeSet;
use wasmparser::{KnownCustom, Linking, Payload};

const CONSTRUCTORS: &[u8] = b".init_array";

#[derive(Default)]
pub struct Contributions<'a> {
    pub sections: BTreeSet<&'a [u8]>,
    /// The libraries that it asks the linker to search, in their order.
    pub libraries: Vec<&'a [u8]>,
}

fn is_ordered(name: &[u8], purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Constructors | Purpose::List) && !sections::is_rebuilt_by_linker(name)
}

fn is_ordered_in_elf(name: &&[u8]) -> bool {
    is_ordered(name, sections::of_elf(name, true))
}

fn default_libraries(options: &[u8]) -> impl Iterator<Item = &[u8]> {
    sections::coff_options(options).filter(|it| it[1..].to_ascii_lowercase().starts_with(b"defaultlib:"))
}

impl<'a> Contributions<'a> {
    /// Gives nothing where the member cannot be read.
    pub fn read(data: &'a [u8]) -> Option<Self> {
        match data {
            _ if bitcode::is_bitcode(data) => Self::of_bitcode(data),
            [0, b'a', b's', b'm', ..] => Self::of_wasm(data).ok(),
            _ if object::FileKind::parse(data) == Ok(object::FileKind::CoffImport) => Some(Self::default()),
            _ => Self::of_object(&object::File::parse(data).ok().filter(|file| !super::nature::is_slim(file))?),
        }
    }

    fn of_object(file: &object::File<'a>) -> Option<Self> {
        let mut found = Self::default();
        for section in file.sections().filter(|section| section.size() > 0) {
            let name = section.name_bytes().ok()?;
            let purpose = match section.flags() {
                SectionFlags::Elf { sh_flags, .. } if section.kind() != SectionKind::Note => {
                    sections::of_elf(name, sh_flags.contains(object::elf::SHF_ALLOC))
                }
                SectionFlags::MachO { .. } => sections::of_macho(section.segment_name_bytes().ok()??, name),
                SectionFlags::Coff { characteristics } => {
                    sections::of_coff(name, characteristics.contains(object::pe::IMAGE_SCN_LNK_COMDAT))
                }
                _ => continue,
            };
            found.sections.extend(is_ordered(name, purpose).then_some(name));
            match name {
                b".drectve" => found.libraries.extend(default_libraries(section.data().ok()?)),
                b".deplibs" => found.libraries.extend(section.data().ok()?.split(|&byte| byte == 0)),
                _ => {}
            }
        }
        Some(found)
    }

    fn of_bitcode(data: &'a [u8]) -> Option<Self> {
        let table = bitcode::SymbolTable::read(data)?;
        let named = table.sections()?.into_iter().filter(|it| !it.is_empty() && *it != b"llvm.metadata");
        let runs_code = ["llvm.global_ctors", "llvm.global_dtors"].iter().any(|it| table.has_text(it.as_bytes()));
        let sections = named.filter(is_ordered_in_elf).chain(runs_code.then_some(CONSTRUCTORS)).collect();
        let libraries = default_libraries(table.coff_options()?).chain(table.libraries()?).collect();
        Some(Contributions { sections, libraries })
    }

    fn of_wasm(data: &'a [u8]) -> wasmparser::Result<Self> {
        let mut found = Self::default();
        for payload in wasmparser::Parser::new(0).parse_all(data) {
            let Payload::CustomSection(custom) = payload? else { continue };
            let KnownCustom::Linking(linking) = custom.as_known() else {
                // The linker joins custom sections of one name, but for those that it knows.
                let name = custom.name();
                let is_known = name.starts_with("reloc.") || matches!(name, "name" | "producers" | "target_features");
                found.sections.extend((!is_known && !sections::is_debug(name.as_bytes())).then_some(name.as_bytes()));
                continue;
            };
            for part in linking.subsections() {
                match part? {
                    Linking::InitFuncs(_) => found.sections.extend([CONSTRUCTORS]),
                    Linking::SegmentInfo(segments) => {
                        for segment in segments {
                            found.sections.extend(Some(segment?.name.as_bytes()).filter(is_ordered_in_elf));
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(found)
    }
}

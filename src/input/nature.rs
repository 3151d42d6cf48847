//! What a file is, going by its first bytes.

use crate::model::Stage;
use object::{FileKind, Object, ObjectKind};

const SIGNATURES: &[(&[u8], &str, Stage)] = &[
    (b"BC\xc0\xde", "LLVM bitcode", Stage::Object),
    (b"\xde\xc0\x17\x0b", "LLVM bitcode", Stage::Object),
    (b"Microsoft C/C++ MSF 7.00", "a PDB file", Stage::Linked),
    (b"BSJB", "a portable PDB file", Stage::Linked),
    (b"\x9f\xeb\x01", "BTF", Stage::Other),
    (b"\xeb\x9f\x01", "BTF", Stage::Other),
    (b"\0asm", "a WebAssembly module", Stage::Object),
    (b"rust\0\0\0", "Rust metadata", Stage::Other),
    (b"CPCH", "a precompiled header", Stage::Other),
    (b"gpch", "a precompiled header", Stage::Other),
    (b"oncg", "gcov notes", Stage::Other),
    (b"PK\x03\x04", "a zip archive", Stage::Other),
    (b"\x1f\x8b\x08", "gzip data", Stage::Other),
    (b"\xfd7zXZ\0", "xz data", Stage::Other),
    (b"\x28\xb5\x2f\xfd", "zstd data", Stage::Other),
];

/// The name of a file's format, as in "both are …", and its place in a build.
pub fn identify(data: &[u8]) -> Option<(&'static str, Stage)> {
    if let Some(&(_, name, stage)) = SIGNATURES.iter().find(|(signature, ..)| data.starts_with(signature)) {
        return Some((name, stage));
    }
    if super::Archive::is_archive(data) {
        return Some(("an archive", Stage::Archive));
    }
    let stage = || match object::File::parse(data).map(|file| file.kind()) {
        Ok(ObjectKind::Relocatable) => Stage::Object,
        _ => Stage::Linked,
    };
    Some(match FileKind::parse(data).ok()? {
        FileKind::Elf32 | FileKind::Elf64 => ("an ELF file", stage()),
        FileKind::MachO32 | FileKind::MachO64 => ("a Mach-O file", stage()),
        FileKind::MachOFat32 | FileKind::MachOFat64 => {
            super::Universal::parse(data).map(|_| ("a universal Mach-O file", Stage::Linked))?
        }
        FileKind::Coff | FileKind::CoffBig => {
            object::File::parse(data).ok().map(|_| ("a COFF object", Stage::Object))?
        }
        FileKind::CoffImport => ("a COFF import", Stage::Object),
        FileKind::Pe32 | FileKind::Pe64 => ("a PE image", Stage::Linked),
        _ => return None,
    })
}

/// Whether an object holds only gcc's LTO bytecode, in which its symbols and sections lie.
pub fn is_slim(file: &object::File) -> bool {
    file.symbol_by_name("__gnu_lto_slim").is_some()
}

pub fn as_text(data: &[u8]) -> Option<&str> {
    std::str::from_utf8(data).ok().filter(|text| !text.contains('\0'))
}

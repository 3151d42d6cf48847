//! Says where a line stands in a reader's output, and where a byte lies in a file, for excuses to test.

use object::{Object, ObjectSection, SectionFlags, elf};
use std::collections::HashSet;
use wasmparser::{KnownCustom, Payload};

/// For each line, the last heading and then the lines that it is indented under, joined by `/`.
///
/// A block's line is followed by the fields that identify it, and a symbol's by `used` if the program refers to it.
pub fn of_lines(lines: &[&str]) -> Vec<String> {
    let mut labels: Vec<String> = lines.iter().map(|line| line.trim().to_owned()).collect();
    let (mut open, mut parents) = (Vec::<(usize, usize)>::new(), Vec::<Option<usize>>::new());
    let (mut used, mut symbol) = (HashSet::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        let (text, depth) = (line.trim(), line.len() - line.trim_start().len());
        open.truncate(open.partition_point(|outer| outer.0 < depth));
        let parent = open.last().map(|outer| outer.1);
        let outer = |level: usize| open.get(level).map_or("", |outer| lines[outer.1].trim());
        let (field, value) = text.split_once(": ").unwrap_or((text, ""));
        let number = value.trim_end_matches(')').rsplit('(').next().and_then(|number| number.parse::<usize>().ok());
        let is_opaque = parent.is_some_and(|parent| labels[parent].contains("ULEB128"));
        match field {
            "File" => (used, symbol) = (HashSet::new(), 0),
            // The reader of DWARF applies these relocations itself, except those for a ULEB128.
            "Symbol" | "SymbolIndex" if is_opaque || !outer(1).contains("debug_") && !outer(1).contains("eh_frame") => {
                used.extend(number.filter(|_| outer(0) == "Relocations ["))
            }
            "Symbol {" if outer(0) == "Symbols [" => {
                labels[at] += if used.contains(&symbol) { " used" } else { "" };
                symbol += 1;
            }
            "AuxSymbolCount" => symbol += number.unwrap_or(0),
            _ => {}
        }
        if let (Some(parent), "Name" | "Type" | "Section" | "Binding" | "Size" | "FileSize" | "Selection") =
            (parent, field)
        {
            labels[parent] += &format!(" {text}");
        }
        parents.push(parent);
        open.push((depth, at));
    }
    let mut heading = "";
    let context = |(at, line): (usize, &&str)| {
        let starts = ["Contents of", "Disassembly of", "Symbol table", "Data in code", "Exports trie"];
        if line.ends_with(" contents:") || starts.iter().any(|start| line.starts_with(start)) {
            heading = lines[at];
        }
        let outer: Vec<_> = std::iter::successors(parents[at], |&parent| parents[parent]).collect();
        outer.iter().rev().fold(heading.to_owned(), |path, &outer| path + "/" + &labels[outer])
    };
    lines.iter().enumerate().map(context).collect()
}

/// The name of the section that holds a byte. Then `overwritten` if a relocation with an addend of its own replaces
/// it, or `merged` if it is part of the name of a section whose entries a linker merges.
pub fn of_byte(data: &[u8], at: u64) -> String {
    if data.starts_with(b"\0asm") {
        return in_wasm(data, at);
    }
    let Ok(file) = object::File::parse(data) else { return String::new() };
    let within = |section: &object::Section| {
        section.file_range().and_then(|(start, size)| at.checked_sub(start).filter(|&within| within < size))
    };
    let Some((within, section)) = file.sections().find_map(|section| Some((within(&section)?, section))) else {
        return String::new();
    };
    let (address, word) = (section.address() + within, if file.is_64() { 8 } else { 4 });
    let replaces = |start: u64, relocation: &object::Relocation, width: u64| {
        !relocation.has_implicit_addend() && address.wrapping_sub(start) < width
    };
    // RISC-V's relocations for a ULEB128 have no size, and keep the length that they find.
    let uleb = |start: u64| {
        let rest = section.data().unwrap_or(&[]).iter().skip(start as usize);
        1 + rest.take_while(|&&byte| byte >= 0x80).count() as u64
    };
    let mut dynamic = file.dynamic_relocations().into_iter().flatten();
    let is_overwritten = dynamic.any(|(start, relocation)| replaces(start, &relocation, word))
        || section.name().is_ok_and(|name| name.starts_with(".debug_"))
            && section.relocations().any(|(start, relocation)| {
                replaces(
                    start,
                    &relocation,
                    if relocation.size() == 0 { uleb(start) } else { u64::from(relocation.size()) / 8 },
                )
            });
    let names_merged = file.sections().any(|other| {
        let is_merged =
            matches!(other.flags(), SectionFlags::Elf { sh_flags, .. } if sh_flags.contains(elf::SHF_MERGE));
        let name = other.name_bytes().unwrap_or(&[]);
        let start = name.as_ptr().addr().wrapping_sub(data.as_ptr().addr());
        is_merged && name.starts_with(b".rodata") && (at as usize).wrapping_sub(start) <= name.len()
    });
    let tags = [(is_overwritten, " overwritten"), (names_merged, " merged")];
    tags.iter().filter(|tag| tag.0).fold(section.name().unwrap_or("").to_owned(), |text, tag| text + tag.1)
}

fn in_wasm(file: &[u8], at: u64) -> String {
    let (mut starts, mut text) = (Vec::new(), String::new());
    for payload in wasmparser::Parser::new(0).parse_all(file).map(Result::unwrap) {
        let Payload::CustomSection(section) = &payload else {
            starts.extend(payload.as_section().map(|section| section.1.start));
            continue;
        };
        starts.push(section.data_offset());
        if section.range().contains(&at) {
            text += section.name();
        }
        if let KnownCustom::Reloc(table) = section.as_known() {
            let within = at.wrapping_sub(starts[table.section_index() as usize]);
            let mut entries = table.entries().into_iter().map(Result::unwrap);
            if entries.any(|entry| within.wrapping_sub(entry.offset.into()) < entry.ty.extent() as u64) {
                text += " overwritten";
            }
        }
    }
    text
}

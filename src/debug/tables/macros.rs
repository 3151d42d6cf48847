//! Macros: for each name, the operations on it in their order.

use crate::debug::canonical::attributes::{Decoder, offset_of};
use crate::debug::matching::outcome::{Outcome, Shift};
use crate::image::Reader;
use crate::model::difference::InDebug;
use crate::model::{Class, Clue, Draft, Kind, diff_lines};
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::sequence::both;
use crate::util::text::lossy;
use crate::util::{Side, Trouble, limits};
use gimli::{AttributeValue as Value, MacroEntry, Reader as _};
use std::collections::BTreeMap;

/// Lists may import each other many times over.
const MOST_OPERATIONS: usize = 10_000_000;

#[derive(Clone, Copy)]
struct Operation<'a> {
    verb: &'static str,
    /// A definition or a name. An `#include` has its file's name.
    text: &'a [u8],
    path: &'a [u8],
    line: u64,
    /// Everything but the line.
    meaning: u64,
}

/// gimli reads a list of any version, and gdb does not.
fn list_at<'d>(dwarf: &gimli::Dwarf<Reader<'d>>, offset: usize) -> gimli::Result<gimli::MacroIter<Reader<'d>>> {
    let mut header = *gimli::Section::reader(&dwarf.debug_macro);
    header.skip(offset)?;
    match header.read_u16()? {
        4 | 5 => dwarf.macros(gimli::DebugMacroOffset(offset)),
        version => Err(gimli::Error::UnknownVersion(version.into())),
    }
}

/// The line table whose files a list numbers, if it names one.
fn line_table(dwarf: &gimli::Dwarf<Reader>, offset: usize) -> gimli::Result<Option<usize>> {
    let mut header = *gimli::Section::reader(&dwarf.debug_macro);
    header.skip(offset + 2)?;
    let flags = header.read_u8()?;
    let format = if flags & 1 == 0 { gimli::Format::Dwarf32 } else { gimli::Format::Dwarf64 };
    (flags & 2 != 0).then(|| header.read_offset(format)).transpose()
}

fn read<'d>(decoder: &'d Decoder) -> Result<Vec<Operation<'d>>, Trouble> {
    let (root, own) = (decoder.root()?, &*decoder.entry.dwarf);
    let offset = |name| offset_of(root.attr_value_raw(name)?);
    let first = offset(gimli::DW_AT_macros).or(offset(gimli::DW_AT_GNU_macros));
    let mut open = match (first, offset(gimli::DW_AT_macro_info)) {
        (Some(offset), _) => vec![(list_at(own, offset)?, own, offset)],
        (None, Some(offset)) => vec![(own.macinfo(gimli::DebugMacinfoOffset(offset))?, own, offset)],
        (None, None) => Vec::new(),
    };
    let path =
        |file: Option<u64>| file.and_then(|file| decoder.files.get(file as usize)).map_or(&[][..], |file| &file.path);
    let id = |file: Option<u64>| file.map(|file| decoder.file_ids.get(file as usize).copied().unwrap_or(file));
    let mut inclusions = foldhash::HashMap::<_, u32>::default();
    let (mut operations, mut files, mut steps) = (Vec::new(), Vec::new(), 0);
    let mut has_discarded = false;
    // gdb takes the files from the unit's table, and readelf from the list's.
    if let Some((list, table)) = first.zip(offset(gimli::DW_AT_stmt_list))
        && line_table(own, list)?.is_some_and(|named| named != table)
    {
        let text = b"__FILE__ is taken from another unit's line table";
        operations.push(Operation { verb: "header:", text, path: b"", line: 0, meaning: digest(text) });
    }
    while let Some((list, dwarf, _)) = open.last_mut() {
        let dwarf = *dwarf;
        let text = |string| match string {
            gimli::MacroString::Direct(text) => Ok(text),
            gimli::MacroString::StringPointer(offset) => dwarf.string(offset),
            gimli::MacroString::Supplementary(offset) => dwarf.sup_string(offset),
            gimli::MacroString::IndirectStringPointer(index) => {
                dwarf.attr_string(&decoder.unit, Value::DebugStrOffsetsIndex(index))
            }
        };
        let ((file, inclusion), next) = (files.last().copied().unzip(), list.next()?);
        steps += 1;
        if steps > MOST_OPERATIONS || open.len() > limits::DIE_NESTING {
            return Err(format!(
                "its macros pass the limit of {MOST_OPERATIONS} operations or {} levels",
                limits::DIE_NESTING
            )
            .into());
        }
        let (verb, text, line, included) = match next {
            Some(MacroEntry::Define { line, text: definition }) => ("#define", text(definition)?.slice(), line, None),
            Some(MacroEntry::Undef { line, name }) => ("#undef", text(name)?.slice(), line, None),
            Some(MacroEntry::VendorExt { numeric, string }) => ("vendor", string.slice(), numeric, None),
            Some(MacroEntry::StartFile { line, file }) => ("#include", base_name(path(Some(file))), line, Some(file)),
            Some(MacroEntry::EndFile) => {
                files.pop();
                continue;
            }
            Some(import @ (MacroEntry::Import { offset } | MacroEntry::ImportSup { offset })) => {
                let source = if matches!(import, MacroEntry::ImportSup { .. }) {
                    dwarf.sup().ok_or("its macros are in a file that was not found")?
                } else {
                    dwarf
                };
                // lld resolves the import of a discarded list to 0, which is some unit's own list. gdb reads that,
                // and once is enough to see it differ.
                let is_discarded = offset.0 == 0
                    && std::ptr::eq(source, own)
                    && decoder.debug.image.is_linked()
                    && !decoder.debug.partial.contains(&true);
                let is_repeated = is_discarded && std::mem::replace(&mut has_discarded, true);
                if !is_repeated && !open.iter().any(|outer| outer.2 == offset.0 && std::ptr::eq(outer.1, source)) {
                    open.push((list_at(source, offset.0)?, source, offset.0));
                }
                continue;
            }
            None => {
                open.pop();
                continue;
            }
        };
        // A header that is included twice defines its macros from another line on each time.
        files.extend(
            included.map(|file| (file, *inclusions.entry(id(Some(file))).and_modify(|count| *count += 1).or_insert(0))),
        );
        operations.push(Operation {
            verb,
            text,
            path: path(file),
            line,
            meaning: digest((verb, decoder.rules.value_digest(text), id(file), inclusion, id(included))),
        });
    }
    Ok(operations)
}

impl<'a> Operation<'a> {
    fn name(&self) -> &'a [u8] {
        // The order of headers follows from their lines, unless the command line includes them.
        if self.verb == "#include" && self.line == 0 {
            return b"-include";
        }

        self.text.split(|byte| matches!(byte, b' ' | b'(')).next().unwrap_or_default()
    }
}

/// One unit's operations on each name, as text.
pub fn by_name(decoder: &Decoder) -> Result<BTreeMap<String, Vec<String>>, Trouble> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for operation in read(decoder)? {
        let Operation { verb, text, path, line, .. } = operation;
        let text = format!("{}:{line}  {verb} {}", lossy(base_name(path)), lossy(text));
        by_name.entry(lossy(operation.name())).or_default().push(text);
    }
    Ok(by_name)
}

pub fn compare(decoders: [&Decoder; 2], unit: &str, outcome: &mut Outcome) -> Result<(), Trouble> {
    let lists = [read(decoders[0])?, read(decoders[1])?];
    let same = |[a, b]: &[Vec<Operation>; 2], with_lines: bool| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.meaning == b.meaning && (!with_lines || a.line == b.line))
    };
    if same(&lists, true) {
        return Ok(());
    }
    if let Some(missing) = Side::both().find(|&side| lists[side].is_empty()) {
        outcome
            .drafts
            .push(Draft::debug(Class::Semantic, Kind::Macro, "macros", InDebug::Macros).only_on(missing.other()));
        return Ok(());
    }
    let mut by_name = BTreeMap::<_, [Vec<Operation>; 2]>::new();
    for (side, list) in Side::both().zip(lists.iter()) {
        for &operation in list {
            by_name.entry(operation.name()).or_default()[side].push(operation);
        }
    }
    by_name.retain(|_, operations| !same(operations, true));
    if by_name.is_empty() {
        outcome.drafts.push(Draft::debug(Class::Ordering, Kind::Macro, unit, InDebug::MacroOrder).clue(Clue::Permuted));
    }
    for (name, operations) in by_name {
        if same(&operations, false) {
            let moved = operations[0].iter().zip(&operations[1]).filter(|(a, b)| a.line != b.line);
            outcome.shifts.extend(moved.map(|(a, b)| Shift {
                file: lossy(a.path),
                lines: [a.line, b.line],
                subject: lossy(name),
                in_rows: false,
            }));
            continue;
        }
        let text = |operation: &Operation| {
            format!(
                "{} {}  ({}:{})",
                operation.verb,
                lossy(operation.text),
                lossy(base_name(operation.path)),
                operation.line
            )
        };
        let texts = both(|side| operations[side].iter().map(text).collect::<Vec<_>>());
        outcome.drafts.push(
            Draft::debug(Class::Semantic, Kind::Macro, lossy(name), InDebug::Macro)
                .details(diff_lines(&texts[0], &texts[1])),
        );
    }
    Ok(())
}

//! Line tables as the rows of each function, whichever unit and sequence holds them.

use crate::debug::canonical::attributes::Debug;
use crate::debug::canonical::ranges::NO_ATOM;
use crate::debug::matching::outcome::Shift;
use crate::debug::read::files::File;
use crate::image::Reader;
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Source, diff_lines};
use crate::program::{Fate, Program, Span};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::text::lossy;
use gimli::{LineInstruction as Step, LineProgramHeader};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Row {
    /// An address, or once it is in an atom, the offset there.
    pub address: u64,
    pub file: u64,
    pub line: u64,
    pub column: u64,
    /// The discriminator and instruction set, and whatever unknown opcodes said.
    pub extra: u64,
    pub flags: u8,
}

pub const STATEMENT: u8 = 1;
const BASIC_BLOCK: u8 = 2;
const PROLOGUE_END: u8 = 4;
const EPILOGUE_BEGIN: u8 = 8;
pub const END: u8 = 16;
/// The address was set anew, as the GNU assembler does where a function starts at the address of the row before.
const RESET: u8 = 32;

/// Passes on each sequence. gimli's own rows would drop whatever follows a backward `set_address`.
fn sequences(header: &LineProgramHeader<Reader>, mut emit: impl FnMut(&[Row])) -> gimli::Result<()> {
    let encoding = header.line_encoding();
    let initial =
        Row { file: 1, line: 1, flags: if encoding.default_is_stmt { STATEMENT } else { 0 }, ..Row::default() };
    let (mut row, mut rows, mut isa) = (initial, Vec::new(), 0);
    let unit = u64::from(encoding.minimum_instruction_length);
    let special: [(u8, i16); 256] = std::array::from_fn(|opcode| {
        let adjusted = (opcode as u8).wrapping_sub(header.opcode_base());
        (adjusted / encoding.line_range, i16::from(encoding.line_base) + i16::from(adjusted % encoding.line_range))
    });
    let mut steps = header.instructions();
    while let Some(step) = steps.next_instruction(header)? {
        match step {
            Step::Special(opcode) => {
                let (advance, lines) = special[usize::from(opcode)];
                (row.address, row.line) =
                    (row.address.wrapping_add(unit * u64::from(advance)), row.line.wrapping_add_signed(lines.into()));
            }
            Step::Copy => {}
            Step::EndSequence => {
                rows.push(Row { address: row.address, flags: END, ..Row::default() });
                emit(&rows);
                rows.clear();
                (row, isa) = (initial, 0);
                continue;
            }
            other => {
                match other {
                    Step::AdvancePc(advance) => row.address = row.address.wrapping_add(unit.wrapping_mul(advance)),
                    Step::ConstAddPc => row.address = row.address.wrapping_add(unit * u64::from(special[255].0)),
                    Step::FixedAddPc(advance) => row.address = row.address.wrapping_add(advance.into()),
                    Step::SetAddress(address) => (row.address, row.flags) = (address, row.flags | RESET),
                    Step::AdvanceLine(lines) => row.line = row.line.wrapping_add_signed(lines),
                    Step::SetFile(file) => row.file = file,
                    Step::SetColumn(column) => row.column = column,
                    Step::NegateStatement => row.flags ^= STATEMENT,
                    Step::SetBasicBlock => row.flags |= BASIC_BLOCK,
                    Step::SetPrologueEnd => row.flags |= PROLOGUE_END,
                    Step::SetEpilogueBegin => row.flags |= EPILOGUE_BEGIN,
                    Step::SetDiscriminator(discriminator) => row.extra = discriminator,
                    Step::SetIsa(new) => isa = new,
                    Step::UnknownStandardN(_, operands) | Step::UnknownExtended(_, operands) => {
                        row.extra = digest((row.extra, operands.slice()))
                    }
                    Step::UnknownStandard0(opcode) => row.extra = digest((row.extra, opcode.0)),
                    Step::UnknownStandard1(opcode, operand) => row.extra = digest((row.extra, opcode.0, operand)),
                    _ => return Err(gimli::Error::UnsupportedOffset),
                }
                continue;
            }
        }
        rows.push(Row {
            extra: row.extra ^ isa << 32 ^ u64::from(encoding.maximum_operations_per_instruction - 1) << 56,
            ..row
        });
        (row.extra, row.flags) = (0, row.flags & STATEMENT);
    }
    // Readers drop a sequence that never ends.
    if rows.is_empty() { Ok(()) } else { Err(gimli::Error::UnexpectedEof(gimli::ReaderOffsetId(0))) }
}

/// Passes on the rows of each atom that a table covers, with offsets for addresses, and an end row.
/// Rows outside every section come with no span.
pub fn by_atom(
    debug: &Debug,
    header: &LineProgramHeader<Reader>,
    mut emit: impl FnMut(Option<&Span>, &[Row]),
) -> gimli::Result<()> {
    let (mut near, mut own) = (0, Vec::new());
    sequences(header, |sequence| {
        if sequence.len() == 1 || debug.is_tombstone(sequence[0].address, header.address_size()) {
            return;
        }
        for rows in sequence.chunk_by(|row, next| row.address <= next.address) {
            let (begin, end) = (rows[0].address, rows[rows.len() - 1].address);
            // The rows of a function with no instructions describe nothing.
            if begin == end && rows.len() == sequence.len() {
                continue;
            }
            if debug.image.section_at(begin).is_none() {
                emit(None, rows);
                continue;
            }
            let (mut rest, mut inherited, mut reached) = (rows, None, begin);
            for (_, span) in debug.places.over(begin..end.max(begin.saturating_add(1)), &mut near) {
                own.clear();
                let before = rest
                    .split_off(..rest.iter().take_while(|row| row.address < span.start).count())
                    .unwrap_or_default();
                inherited = before.last().or(inherited);
                if rest.first().is_none_or(|first| first.address > span.start) {
                    own.extend(inherited.map(|&row| Row { address: 0, flags: row.flags & !RESET, ..row }));
                }
                let inside = rest.iter().take_while(|row| row.address < span.end).count();
                let at_end = &rest[inside..][..rest[inside..].iter().take_while(|row| row.address == span.end).count()];
                let is_followed = span.end < end && debug.places.at(span.end).is_some();
                let closing = if is_followed {
                    at_end.iter().rposition(|row| row.flags & RESET != 0).unwrap_or(0)
                } else {
                    at_end.len()
                };
                let taken = rest.split_off(..inside + closing).unwrap_or_default();
                own.extend(taken.iter().filter(|row| row.flags & END == 0).map(|row| Row {
                    address: row.address - span.start,
                    flags: row.flags & !RESET,
                    ..*row
                }));
                own.push(Row {
                    address: crate::arch::past_tables(debug.image.space(), end)
                        .min(span.end)
                        .saturating_sub(span.start),
                    flags: END,
                    ..Row::default()
                });
                (inherited, reached) = (taken.last().or(inherited), span.end);
                emit(Some(span), &own);
            }
            if end > reached && debug.image.section_at(end - 1).is_none() {
                emit(
                    None,
                    &rest
                        .iter()
                        .map(|row| Row { address: row.address.wrapping_sub(reached), ..*row })
                        .collect::<Vec<_>>(),
                );
            }
        }
    })
}

/// For each atom whose code is the same on both sides, a digest of its rows.
pub fn digests(debug: &Debug, header: &LineProgramHeader<Reader>, file_ids: &[u64]) -> gimli::Result<Vec<(u64, u64)>> {
    let mut digests = Vec::new();
    by_atom(debug, header, |span, rows| {
        let file = |row: &Row| *file_ids.get(row.file as usize).filter(|_| row.flags != END).unwrap_or(&row.file);
        let add = |hash: u64, row: &Row| {
            digest((
                hash.rotate_left(1) ^ file(row),
                row.address ^ u64::from(row.flags) << 56,
                row.line ^ row.column.rotate_left(32),
                row.extra,
            ))
        };
        if let Some((span, view)) = span.and_then(|span| Some((span, debug.places.mapping(span)?))) {
            digests.push((span.canonical, crate::debug::canonical::rewritten::line_digest(view, rows, file)));
        } else if span.is_none_or(|span| span.fate == Fate::Same) {
            digests.push((span.map_or(NO_ATOM, |span| span.canonical), rows.iter().fold(0, add)));
        }
    })?;
    Ok(digests)
}

/// A row with its file's path.
pub type Located = (Row, std::sync::Arc<str>);

pub fn locate(rows: &[Row], paths: &[std::sync::Arc<str>]) -> Vec<Located> {
    let locate = |row: &Row| match paths.get(row.file as usize).filter(|_| row.flags != END) {
        Some(path) => (Row { file: 0, ..*row }, path.clone()),
        None => (*row, "".into()),
    };
    rows.iter().map(locate).collect()
}

pub fn paths(files: &[File]) -> Vec<std::sync::Arc<str>> {
    files.iter().map(|file| lossy(&file.path).into()).collect()
}

pub fn text((row, path): &Located, with_directory: bool) -> String {
    let file = if with_directory { path.to_string() } else { lossy(base_name(path.as_bytes())) };
    let flags = [
        (STATEMENT, " is_stmt"),
        (BASIC_BLOCK, " basic_block"),
        (PROLOGUE_END, " prologue_end"),
        (EPILOGUE_BEGIN, " epilogue_begin"),
    ];
    let flags: String = flags.iter().filter(|flag| row.flags & flag.0 != 0).map(|flag| flag.1).collect();
    match (row.flags, row.extra) {
        (END, _) => format!("+{:#04x}  end", row.address),
        (_, 0) => format!("+{:#04x}  {file}:{}:{}{flags}", row.address, row.line, row.column),
        (_, extra) => format!("+{:#04x}  {file}:{}:{}{flags} discriminator {extra}", row.address, row.line, row.column),
    }
}

/// The finding for an atom whose rows differ, and the shifts that could stand for it.
pub fn describe(program: &Program, atom: u64, rows: &[Vec<Located>; 2]) -> (Option<Draft>, Vec<Shift>) {
    let subject = program.graphs[0]
        .layout
        .index_at(atom)
        .map_or("addresses outside every section".to_owned(), |atom| program.graphs[0].name(atom));
    let same_file = |a: &Located, b: &Located| base_name(a.1.as_bytes()) == base_name(b.1.as_bytes());
    let differing = || rows[0].iter().zip(&rows[1]).filter(|(a, b)| a.0 != b.0 || !same_file(a, b));
    let is_shift = |(a, b): (&Located, &Located)| {
        Row { line: b.0.line, ..a.0 } == b.0 && a.0.line != 0 && b.0.line != 0 && same_file(a, b)
    };
    let mut shifts = Vec::new();
    let sorted = |side: Side| {
        let mut lines: Vec<_> = rows[side].iter().map(|(row, _)| row.line).collect();
        lines.sort_unstable();
        lines
    };
    // Lines that only change places were not pushed anywhere.
    if rows[0].len() == rows[1].len() && differing().all(is_shift) && sorted(Side::A) != sorted(Side::B) {
        let mut seen = foldhash::HashSet::default();
        let shift = |(a, b): (&Located, &Located)| Shift {
            file: a.1.to_string(),
            lines: [a.0.line, b.0.line],
            subject: subject.clone(),
            in_rows: true,
        };
        shifts = differing().filter(|(a, b)| seen.insert((a.1.clone(), a.0.line, b.0.line))).map(shift).collect();
        // Two shifts in one file are sure to be summed up there.
        if shifts.windows(2).any(|pair| pair[0].file == pair[1].file) {
            return (None, shifts);
        }
    }
    let with_directory = rows[0].len() == rows[1].len() && differing().next().is_none();
    let first = differing().next().map(|pair| pair.0).or(rows[0].first()).or(rows[1].first());
    let source =
        first.filter(|row| !row.1.is_empty()).map(|(row, path)| Source { path: path.to_string(), line: row.line });
    let draft = match Side::both().find(|&side| rows[side].is_empty()) {
        Some(missing) => {
            Draft::debug(Class::Semantic, Kind::LineTable, &subject, InDebug::LineTable).only_on(missing.other())
        }
        None => {
            let texts =
                rows.each_ref().map(|rows| rows.iter().map(|row| text(row, with_directory)).collect::<Vec<_>>());
            Draft::debug(Class::Semantic, Kind::LineTable, &subject, InDebug::Rows)
                .details(diff_lines(&texts[0], &texts[1]))
                .details(
                    (rows[0] == rows[1])
                        .then(|| crate::model::Line::note("the instructions moved, and the rows did not")),
                )
        }
    };
    (Some(draft.source(source)), shifts)
}

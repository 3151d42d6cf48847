//! `.gopclntab`: each function's name, frame, stack maps, inlined calls and source lines.

use super::module::{FunctionTables, Module, Slice};
use super::{Reader, varint};
use crate::image::SymbolKind;
use crate::util::bytes::without_padding;
use crate::util::digest::digest;
use std::collections::BTreeMap;

/// What the runtime knows of a function, in a form that no move changes.
#[derive(Debug)]
pub struct Traceback<'d> {
    pub start: u64,
    pub size: u64,
    /// A digest of all but files and lines.
    pub frame: u64,
    /// In the order of their first instructions.
    pub files: Vec<&'d [u8]>,
    /// A digest of which of those files, and which line, each instruction has.
    pub lines: u64,
}

/// The slots of a function's data.
const ARGUMENT_MAPS: usize = 0;
const LOCAL_MAPS: usize = 1;
const STACK_OBJECTS: usize = 2;
const INLINED_CALLS: usize = 3;
const ARGUMENT_SHAPES: usize = 5;
const WRAPPED: usize = 7;
/// The slot, among a function's tables of values, of the one that says which inlined call an instruction is in.
const CALL_INDICES: usize = 2;
const MOST_SLOTS: u64 = 16;
const ABSENT: u64 = u32::MAX as u64;
const LONGEST_NAME: u64 = 1 << 16;

/// The fixed part of a function's record, with its tables decoded.
struct Record<'d> {
    start: u64,
    /// The distance to the next function.
    room: u64,
    name: &'d [u8],
    /// The size of its arguments, where it runs deferred calls, and its flags.
    numbers: [u64; 3],
    stack_depths: Runs,
    files: Runs,
    lines: Runs,
    unit: u64,
    start_line: u64,
    values: Vec<Runs>,
    data: Vec<Option<u64>>,
}

/// Each value, with the number of bytes of code that have it.
type Runs = Vec<(i32, u64)>;

/// A piece of data that functions may share.
#[derive(Clone, Copy, Default)]
struct Datum {
    /// Where the next thing begins.
    end: u64,
    digest: Option<u64>,
}

struct Functions<'r, 'i, 'd> {
    reader: &'r mut Reader<'i, 'd>,
    module: &'r Module,
    tables: FunctionTables,
    text: u64,
    /// The address of each function, and the end of the last.
    starts: Vec<u64>,
    data: BTreeMap<u64, Datum>,
}

impl<'d> Reader<'_, 'd> {
    pub(super) fn functions(&mut self, module: &Module) -> Option<Vec<Traceback<'d>>> {
        let (tables, text) = (module.function_tables(self)?, module.text(self)?);
        let entry = |index: u64| Some(text + self.offset(tables.entries.start + 8 * index)?);
        let starts: Vec<u64> = (0..tables.entries.length).map(entry).collect::<Option<_>>()?;
        (starts.is_sorted() && [*starts.first()?, *starts.last()?] == tables.pcs).then_some(())?;
        let mut functions = Functions { reader: self, module, tables, text, starts, data: BTreeMap::new() };
        functions.claim_tables()?;
        let indices = 0..functions.starts.len() - 1;
        for index in indices.clone() {
            functions.data.extend(functions.data_of(index)?.into_iter().flatten().map(|at| (at, Datum::default())));
        }
        indices.map(|index| functions.traceback(&functions.record(index)?)).collect()
    }
}

impl<'d> Functions<'_, '_, 'd> {
    /// Checks the index by which the runtime finds a function: for each 256 bytes, one that is not after the right one.
    fn claim_tables(&mut self) -> Option<()> {
        let FunctionTables { header, index, pcs: [first, last], records, end, .. } = self.tables;
        let steps = (last - first).div_ceil(256);
        self.reader.table(index, 4 * steps.div_ceil(16) + steps)?;
        self.reader.table(header, end.unwrap_or(records.start + records.length).checked_sub(header)?)?;
        let is_wrong = |step: u64| {
            let bucket = index + 20 * (step / 16);
            let guess = self.reader.offset(bucket)? + self.reader.image.word(bucket + 4 + step % 16, 1)?;
            Some(self.starts.get(guess as usize).is_none_or(|&start| start > first + 256 * step))
        };
        let is_wrong = (0..steps).any(|step| is_wrong(step) != Some(false));
        self.reader.found.breaches.extend(is_wrong.then_some("the index of functions skips some"));
        Some(())
    }

    fn string(&self, table: Slice, offset: u64) -> Option<&'d [u8]> {
        let rest = self.reader.bytes(table.start + offset, table.length.checked_sub(offset)?.min(LONGEST_NAME))?;
        Some(&rest[..memchr::memchr(0, rest)?])
    }

    fn file(&self, record: &Record, index: i32) -> Option<&'d [u8]> {
        let slot = record.unit.checked_add_signed(index.into()).filter(|_| index >= 0 && record.unit != ABSENT);
        match slot.map_or(Some(ABSENT), |slot| self.reader.offset(self.tables.units.start + 4 * slot))? {
            ABSENT => Some(b"?"),
            offset => self.string(self.tables.files, offset),
        }
    }

    fn runs(&self, offset: u64, room: u64) -> Option<Runs> {
        if offset == 0 {
            return Some(Runs::new());
        }

        let Slice { start, length } = self.tables.values;
        let (mut bytes, mut runs, mut value) =
            (self.reader.bytes(start + offset, length.checked_sub(offset)?)?, Runs::new(), -1i32);
        loop {
            let step = varint(&mut bytes)? as u32;
            if step == 0 && !runs.is_empty() {
                break;
            }
            value = value.wrapping_add((step >> 1) as i32 ^ -((step & 1) as i32));
            runs.push((value, u64::from(varint(&mut bytes)? as u32) * self.module.quantum));
            (runs.len() as u64 <= room + 1).then_some(())?;
        }
        Some(runs)
    }

    /// Where a function's record begins, and where its slots do.
    fn record_at(&self, index: usize) -> Option<[u64; 2]> {
        let at = self.tables.records.start + self.reader.offset(self.tables.entries.start + 8 * index as u64 + 4)?;
        Some([at, at + if self.module.has_start_lines { 44 } else { 40 }])
    }

    fn data_of(&self, index: usize) -> Option<Vec<Option<u64>>> {
        let [at, slots] = self.record_at(index)?;
        let (values, count) = (self.reader.offset(at + 28)?, self.reader.image.word(slots - 1, 1)?);
        (values.max(count) <= MOST_SLOTS).then_some(())?;
        let slot = |index: u64| self.reader.offset(slots + 4 * (values + index));
        (0..count).map(|index| slot(index).map(|it| (it != ABSENT).then_some(self.tables.data + it))).collect()
    }

    fn record(&self, index: usize) -> Option<Record<'d>> {
        let ([at, slots], data) = (self.record_at(index)?, self.data_of(index)?);
        let (start, room) = (self.starts[index], self.starts[index + 1] - self.starts[index]);
        let field = |index: u64| self.reader.offset(at + 4 * index);
        let runs = |at: u64| self.runs(self.reader.offset(at)?, room);
        (self.text + field(0)? == start).then_some(())?;
        Some(Record {
            start,
            room,
            name: self.string(self.tables.names, field(1)?)?,
            numbers: [field(2)?, field(3)?, self.reader.offset(slots - 4)?],
            stack_depths: runs(at + 16)?,
            files: runs(at + 20)?,
            lines: runs(at + 24)?,
            unit: field(8)?,
            start_line: if self.module.has_start_lines { field(9)? } else { 0 },
            values: (0..field(7)?).map(|slot| runs(slots + 4 * slot)).collect::<Option<_>>()?,
            data,
        })
    }

    fn traceback(&mut self, record: &Record<'d>) -> Option<Traceback<'d>> {
        let mut numbers = foldhash::HashMap::default();
        let mut files = Vec::new();
        let mut number = |file: &'d [u8]| {
            *numbers.entry(file).or_insert_with(|| {
                files.push(file);
                files.len()
            })
        };
        let mut lines = digest((&record.lines, record.start_line));
        for &(file, length) in &record.files {
            lines = digest((lines, number(self.file(record, file)?), length));
        }
        let mut frame = digest((record.name, record.numbers, &record.stack_depths, &record.values));
        for (slot, at) in record.data.iter().enumerate().filter_map(|(slot, at)| Some((slot, (*at)?))) {
            let content = match slot {
                INLINED_CALLS => self.inlined_calls(record, at, &mut lines)?,
                STACK_OBJECTS => self.stack_objects(record, at)?,
                WRAPPED => {
                    self.reader.attach(record.start, self.text + self.reader.offset(at)?);
                    self.claim(at, 4).map(|_| 0)?
                }
                _ => self.plain(slot, at)?,
            };
            frame = digest((frame, slot, content));
        }
        // C functions have records with no tables, and keep the bounds that their own files give them.
        let size: u64 = record.stack_depths.iter().map(|run| run.1).sum();
        let size = if size == 0 && record.name.starts_with(b"go:") { record.room.min(1) } else { size };
        (size <= record.room).then_some(())?;
        self.reader.name(record.name, record.start..record.start + size, SymbolKind::Function);
        Some(Traceback { start: record.start, size, frame, files, lines })
    }

    /// Takes a datum out of the comparison, with the padding after it, and gives its end.
    fn claim(&mut self, at: u64, length: u64) -> Option<u64> {
        if let Some(known) = self.data.get(&at).filter(|known| known.end >= at + length && known.end > 0) {
            return Some(known.end);
        }
        let last = self.tables.end.map_or(at + length, |_| self.tables.index);
        let next = self.data.range(at + 1..).next().map_or(last, |(&next, _)| next);
        (at + length <= next).then_some(())?;
        // Before Go 1.26 the values of functions, which are pointers, lie among these.
        let is_pointer = |&at: &u64| self.reader.field(at, 0).is_some_and(|it| self.starts.binary_search(&it).is_ok());
        let mut words = ((at + length).next_multiple_of(self.reader.word)..next).step_by(self.reader.word as usize);
        let end = words.find(is_pointer).unwrap_or(next);
        self.reader.table(at, end - at)?;
        self.data.entry(at).or_default().end = end;
        Some(end)
    }

    /// The digest of a datum that holds no offset.
    fn plain(&mut self, slot: usize, at: u64) -> Option<u64> {
        if let Some(known) = self.data.get(&at)?.digest {
            return Some(known);
        }
        let length = match slot {
            ARGUMENT_MAPS | LOCAL_MAPS => 8 + self.reader.offset(at)? * self.reader.offset(at + 4)?.div_ceil(8),
            ARGUMENT_SHAPES => memchr::memchr(0xff, self.reader.rest(at)?)? as u64 + 1,
            _ => 1,
        };
        let end = self.claim(at, length)?;
        let content = digest(without_padding(self.reader.bytes(at, end - at)?));
        self.data.get_mut(&at)?.digest = Some(content);
        Some(content)
    }

    fn stack_objects(&mut self, record: &Record, at: u64) -> Option<u64> {
        let (count, first) = (self.reader.field(at, 0).filter(|&count| count <= record.room)?, at + self.reader.word);
        self.claim(at, self.reader.word + 16 * count)?;
        (0..count).map(|index| first + 16 * index).try_fold(0, |content, object| {
            let mask = self.tables.constants + self.reader.offset(object + 12)?;
            self.reader.attach(record.start, mask);
            self.reader.mask(mask, self.reader.offset(object + 8)?);
            Some(digest((content, self.reader.bytes(object, 12)?)))
        })
    }

    /// Gives a digest of the calls, and adds their lines to that of the function's.
    fn inlined_calls(&mut self, record: &Record, at: u64, lines: &mut u64) -> Option<u64> {
        let indices = record.values.get(CALL_INDICES).into_iter().flatten();
        let count = indices.map(|run| u64::try_from(i64::from(run.0) + 1).unwrap_or(0)).max().unwrap_or(0);
        // Go 1.20 took the caller's file and line out of a row, and added the callee's first line.
        let [size, name, place, line] = if self.module.has_start_lines { [16, 4, 8, 12] } else { [20, 12, 16, 8] };
        (count <= 64 * record.room).then_some(())?;
        self.claim(at, size * count)?;
        (0..count).map(|index| at + size * index).try_fold(0, |content, call| {
            let field = |offset: u64| self.reader.offset(call + offset);
            *lines = digest((*lines, field(line)?));
            Some(digest((content, field(0)?, self.string(self.tables.names, field(name)?)?, field(place)?)))
        })
    }
}

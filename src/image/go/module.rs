//! `runtime.firstmoduledata`, which leads to every other table.

use super::{Reader, varint};
use crate::image::Role;
use crate::util::digest::digest;

const MAGIC_1_18: u64 = 0xffff_fff0;
const MAGIC_1_20: u64 = 0xffff_fff1;

/// The indices of the fields that all versions have in one place.
const NAMES: u64 = 1;
const UNITS: u64 = 4;
const FILES: u64 = 7;
const VALUES: u64 = 10;
const RECORDS: u64 = 13;
const ENTRIES: u64 = 16;
const INDEX: u64 = 19;
const FIRST_PC: u64 = 20;
const TEXT: u64 = 22;
const VARIABLES: u64 = 24;

/// An address, and a number of entries.
#[derive(Clone, Copy)]
pub struct Slice {
    pub start: u64,
    pub length: u64,
}

pub struct Module {
    address: u64,
    /// Functions and inlined calls record their first lines, as they do from Go 1.20 on.
    pub has_start_lines: bool,
    /// The length of the shortest instruction.
    pub quantum: u64,
}

/// Where the tables about functions lie.
pub struct FunctionTables {
    pub header: u64,
    pub names: Slice,
    pub units: Slice,
    pub files: Slice,
    pub values: Slice,
    pub records: Slice,
    pub entries: Slice,
    pub index: u64,
    pub pcs: [u64; 2],
    /// What offsets of masks, and of the functions' data, are measured from.
    pub constants: u64,
    pub data: u64,
    /// From Go 1.26 on, the functions' data and the index lie between the header and this.
    pub end: Option<u64>,
}

/// The fields that follow the bounds of the variables.
#[derive(Clone, Copy)]
enum Late {
    DataMask = 1,
    BssMask,
    Types,
    EndOfTypes,
    Constants,
    FunctionData,
    Next,
}

impl Module {
    /// Finds it among the variables, as a pointer to the header of the function table and then one to its names.
    pub fn find(reader: &Reader) -> Option<Module> {
        let image = reader.image;
        let variables = image.sections.iter().filter(|it| it.role == Role::Variable);
        let words = variables.flat_map(|section| {
            (section.address..section.address + section.data.len() as u64).step_by(reader.word as usize)
        });
        words.into_iter().find_map(|address| {
            let header = reader.field(address, 0)?;
            let magic = reader.offset(header).filter(|magic| [MAGIC_1_18, MAGIC_1_20].contains(magic))?;
            let &[0, 0, quantum, word] = reader.bytes(header + 4, 4)? else { return None };
            let names = header.checked_add(reader.field(header + 8, 3)?)?;
            (u64::from(word) == reader.word && reader.field(address, NAMES)? == names).then_some(Module {
                address,
                has_start_lines: magic == MAGIC_1_20,
                quantum: quantum.into(),
            })
        })
    }

    /// How many fields bound the variables. Go 1.20 added the counters of coverage.
    fn bounds(&self) -> u64 {
        if self.has_start_lines { 10 } else { 8 }
    }

    fn late(&self, field: Late) -> u64 {
        VARIABLES + self.bounds() + field as u64
    }

    fn slice(&self, reader: &Reader, index: u64) -> Option<Slice> {
        let (length, room) = (reader.field(self.address, index + 1)?, reader.field(self.address, index + 2)?);
        let start = reader.field(self.address, index)?;
        (length == room && length < 1 << 32 && start < 1 << 62).then_some(Slice { start, length })
    }

    /// The index of the map of text sections, after which come the lists of types and of method tables.
    fn lists(&self, reader: &Reader) -> Option<u64> {
        let next = self.late(Late::Next);
        // Offsets in a program with several text sections go through that map.
        let fits = |&at: &u64| self.slice(reader, at).is_some_and(|map| map.length == 1);
        [next, next + 1].into_iter().find(fits)
    }

    pub fn text(&self, reader: &Reader) -> Option<u64> {
        reader.field(self.address, TEXT).filter(|&text| text < 1 << 62)
    }

    pub fn pointer_free(&self, reader: &Reader) -> Option<std::ops::Range<u64>> {
        Some(reader.field(self.address, VARIABLES)?..reader.field(self.address, VARIABLES + 1)?)
    }

    pub fn types(&self, reader: &Reader) -> Option<std::ops::Range<u64>> {
        let [start, end] = [Late::Types, Late::EndOfTypes].map(|it| reader.field(self.address, self.late(it)));
        Some(start?..end?).filter(|types| reader.bytes(types.start, types.end.wrapping_sub(types.start)).is_some())
    }

    /// The types that reflection can look up, and the method tables that are known from the start.
    pub fn links(&self, reader: &Reader) -> Option<[Slice; 2]> {
        let lists = self.lists(reader)?;
        Some([self.slice(reader, lists + 3)?, self.slice(reader, lists + 6)?])
    }

    pub fn function_tables(&self, reader: &Reader) -> Option<FunctionTables> {
        let field = |index| reader.field(self.address, index).filter(|&it| it < 1 << 62);
        let slice = |index| self.slice(reader, index);
        let next = self.late(Late::Next);
        Some(FunctionTables {
            header: field(0)?,
            names: slice(NAMES)?,
            units: slice(UNITS)?,
            files: slice(FILES)?,
            values: slice(VALUES)?,
            records: slice(RECORDS)?,
            entries: slice(ENTRIES)?,
            index: field(INDEX)?,
            pcs: [field(FIRST_PC)?, field(FIRST_PC + 1)?],
            constants: field(self.late(Late::Constants))?,
            data: field(self.late(Late::FunctionData))?,
            end: if self.lists(reader)? > next { Some(field(next)?) } else { None },
        })
    }
}

impl Reader<'_, '_> {
    /// Takes the fields that were read out of the comparison, and gives a digest of what they tell the collector.
    pub(super) fn module(&mut self, module: &Module) -> Option<u64> {
        let (address, lists) = (module.address, module.lists(self)?);
        let mut bounds = Vec::new();
        for index in (VARIABLES..VARIABLES + module.bounds()).step_by(2).chain([module.late(Late::Types)]) {
            let (start, end) = (self.field(address, index)?, self.field(address, index + 1)?);
            let section = self.image.section_at(start).filter(|_| start < end);
            bounds.push((section.map(|it| start - it.address), end.wrapping_sub(start)));
            self.found.pools.extend(section.map(|_| start));
        }
        let mut masks = Vec::new();
        for field in [Late::DataMask, Late::BssMask] {
            let start = self.field(address, module.late(field))?;
            let program = mask_program(self.rest(start)?)?;
            self.table(start, program.len() as u64)?;
            masks.push(program);
        }
        let covers_code = self.field(address, TEXT + 1)? >= self.field(address, FIRST_PC + 1)?;
        self.table(self.field(address, lists)?, 3 * self.word)?;
        self.found.pools.push(address);
        self.found.computed.push(address..address + (lists + 9) * self.word);
        Some(digest((bounds, masks, covers_code)))
    }
}

/// The program that writes a bit for each word of the variables: runs of literal bits, and repetitions.
fn mask_program(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes;
    loop {
        match *rest.split_off_first()? {
            0 => return Some(&bytes[..bytes.len() - rest.len()]),
            bits @ ..0x80 => _ = rest.split_off(..usize::from(bits).div_ceil(8))?,
            0x80 => _ = (varint(&mut rest)?, varint(&mut rest)?),
            _ => _ = varint(&mut rest)?,
        }
    }
}

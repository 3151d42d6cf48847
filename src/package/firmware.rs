//! What a firmware file puts into memory, and how that relates to the ELF file that it was made from.

use super::damaged;
use ihex::Record;
use object::{Object, ObjectSection, ObjectSymbol};
use std::borrow::Cow;
use std::io;
use std::ops::Range;

/// The sections that are tried as the first of a raw file.
const FIRST_SECTIONS: usize = 16;

/// A shorter gap is alignment, whatever fills it.
const PADDING: u64 = 64;

pub struct Memory<'a> {
    /// Addresses and their bytes, in order, with holes between them. A raw file's are its offsets until it is placed.
    pub runs: Vec<(u64, Cow<'a, [u8]>)>,
    pub start: Option<u64>,
    pub is_raw: bool,
}

pub fn is_hex(data: &[u8]) -> bool {
    let line = data[..data.len().min(600)].split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    line.starts_with(b":") && str::from_utf8(line).is_ok_and(|line| line.parse::<Record>().is_ok())
}

impl<'a> Memory<'a> {
    pub fn read(data: &'a [u8]) -> io::Result<Self> {
        match is_hex(data) {
            true => Self::of_hex(str::from_utf8(data).map_err(damaged)?),
            false => Ok(Memory { runs: vec![(0, data.into())], start: None, is_raw: true }),
        }
    }

    fn of_hex(text: &str) -> io::Result<Self> {
        let (mut records, mut start, mut has_ended) = (Vec::new(), None, false);
        let (mut segment, mut upper) = (0, 0);
        for (line, number) in text.lines().map(str::trim_end).zip(1..).filter(|(line, _)| !line.is_empty()) {
            let faulty = |why: &dyn std::fmt::Display| damaged(format!("line {number}: {why}"));
            match line.parse().map_err(|why: ihex::ReaderError| faulty(&why))? {
                _ if has_ended => return Err(faulty(&"it follows the last record")),
                // Programmers differ in whether these add up, and in whether an offset wraps.
                Record::Data { .. } if segment != 0 && upper != 0 => return Err(faulty(&"two bases apply to it")),
                Record::Data { offset, value } if segment != 0 && usize::from(offset) + value.len() > 1 << 16 => {
                    return Err(faulty(&"it passes the end of its segment"));
                }
                Record::Data { offset, value } => records.push((segment + upper + u64::from(offset), value)),
                Record::ExtendedSegmentAddress(base) => segment = u64::from(base) << 4,
                Record::ExtendedLinearAddress(base) => upper = u64::from(base) << 16,
                Record::StartSegmentAddress { .. } | Record::StartLinearAddress(_) if start.is_some() => {
                    return Err(faulty(&"it gives a second start address"));
                }
                Record::StartSegmentAddress { cs, ip } => start = Some((u64::from(cs) << 4) + u64::from(ip)),
                Record::StartLinearAddress(address) => start = Some(address.into()),
                Record::EndOfFile => has_ended = true,
            }
        }
        records.sort_by_key(|record| record.0);
        let mut runs = Vec::<(u64, Cow<[u8]>)>::new();
        for (address, bytes) in records.into_iter().filter(|record| !record.1.is_empty()) {
            match runs.last_mut().map(|(start, run)| (*start + run.len() as u64, run)) {
                Some((end, _)) if end > address => {
                    return Err(damaged(format!("address {address:#x} is written twice")));
                }
                Some((end, run)) if end == address => run.to_mut().extend(bytes),
                _ => runs.push((address, bytes.into())),
            }
        }
        has_ended.then_some(Memory { runs, start, is_raw: false }).ok_or_else(|| damaged("it has no last record"))
    }

    pub fn end(&self) -> u64 {
        self.runs.last().map_or(0, |(start, run)| start + run.len() as u64)
    }

    /// Where a person finds an address in the file.
    pub fn shown(&self, address: u64) -> String {
        if self.is_raw {
            format!("offset {:#x}", address.wrapping_sub(self.runs[0].0))
        } else {
            format!("address {address:#x}")
        }
    }

    /// The parts of its runs that lie within a range.
    pub fn within(&self, range: Range<u64>) -> impl Iterator<Item = (u64, &[u8])> {
        let first = self.runs.partition_point(|(start, run)| start + run.len() as u64 <= range.start);
        self.runs[first..].iter().map_while(move |(start, run)| {
            let (from, to) = (range.start.max(*start), range.end.min(start + run.len() as u64));
            (from < to).then(|| (from, &run[(from - start) as usize..(to - start) as usize]))
        })
    }

    /// The stretches of its bytes that another lacks, or has other bytes in.
    pub fn departures(&self, other: &Memory) -> Vec<Range<u64>> {
        let mut found = Vec::new();
        self.runs.iter().for_each(|(start, run)| other.add_departures(*start, run, &mut found));
        found
    }

    fn add_departures(&self, start: u64, bytes: &[u8], found: &mut Vec<Range<u64>>) {
        /// Stretches that are nearer than this count as one.
        const NEAR: u64 = 16;
        let mut add = |range: Range<u64>| match found.last_mut() {
            _ if range.is_empty() => {}
            Some(last) if range.start < last.end + NEAR => last.end = range.end,
            _ => found.push(range),
        };
        let (mut reached, end) = (start, start + bytes.len() as u64);
        for (from, own) in self.within(start..end) {
            add(reached..from);
            let differing = own.iter().zip(&bytes[(from - start) as usize..]).zip(from..).filter(|((a, b), _)| a != b);
            differing.for_each(|(_, at)| add(at..at + 1));
            reached = from + own.len() as u64;
        }
        add(reached..end);
    }

    fn agreement(&self, section: &Stored) -> usize {
        let agreeing = |(from, own): (u64, &[u8])| {
            own.iter().zip(&section.data[(from - section.at) as usize..]).filter(|(a, b)| a == b).count()
        };
        self.within(section.range()).map(agreeing).sum()
    }
}

/// A section with bytes, at the address where they are stored. That of initialised data is not the one it runs at.
pub struct Stored<'a> {
    pub name: &'a [u8],
    at: u64,
    runs_at: u64,
    data: &'a [u8],
}

impl Stored<'_> {
    fn range(&self) -> Range<u64> {
        self.at..self.at + self.data.len() as u64
    }
}

/// What lies between two sections.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Hole,
    Filled(u8),
}

/// The ELF file that a firmware file was made from.
pub struct Original<'a> {
    file: object::File<'a>,
    /// Those that the firmware holds, in order.
    pub sections: Vec<Stored<'a>>,
}

fn stored<'a, Header: object::read::elf::FileHeader>(file: &object::read::elf::ElfFile<'a, Header>) -> Vec<Stored<'a>> {
    use object::read::elf::{ProgramHeader, SectionHeader};
    let endian = file.endian();
    let segments = file.elf_program_headers().iter().filter(|it| it.p_type(endian) == object::elf::PT_LOAD);
    let segments: Vec<_> = segments.take(1000).collect();
    let loaded = file.sections().filter(|it| it.elf_section_header().sh_flags(endian).contains(object::elf::SHF_ALLOC));
    let place = |section: object::read::elf::ElfSection<'a, '_, Header>| {
        let (offset, _) = section.file_range()?;
        let at = segments.iter().find_map(|segment| {
            let (start, size) = segment.file_range(endian);
            segment.p_paddr(endian).into().checked_add(offset.checked_sub(start).filter(|&within| within < size)?)
        });
        let data = section.data().ok().filter(|data| !data.is_empty())?;
        Some(Stored { name: section.name_bytes().ok()?, at: at?, runs_at: section.address(), data })
    };
    loaded.filter_map(place).collect()
}

impl<'a> Original<'a> {
    /// Gives `None` unless the firmware has most of the bytes of the sections that it covers. It places a raw file.
    pub fn of(memory: &mut Memory, elf: &'a [u8]) -> Option<Self> {
        let file = object::File::parse(elf).ok()?;
        let mut sections = match &file {
            object::File::Elf32(file) => stored(file),
            object::File::Elf64(file) => stored(file),
            _ => return None,
        };
        sections.sort_by_key(|section| section.at);
        let size = memory.runs.iter().map(|run| run.1.len()).sum::<usize>().max(elf.len()) as u64;
        if sections.iter().any(|it| it.at.checked_add(size + 64).is_none())
            || !sections.is_sorted_by(|a, b| a.range().end <= b.at)
        {
            return None;
        }
        let agreement = |memory: &Memory| sections.iter().map(|section| memory.agreement(section)).sum::<usize>();
        if memory.is_raw {
            let score = |first: &&Stored| {
                memory.runs[0].0 = first.at;
                agreement(memory)
            };
            memory.runs[0].0 = sections.iter().take(FIRST_SECTIONS).rev().max_by_key(score)?.at;
        }
        let agreeing = agreement(memory);
        sections.retain(|section| memory.within(section.range()).next().is_some());
        let fits = agreeing * 10 > sections.iter().map(|section| section.data.len()).sum::<usize>() * 9;
        if !fits && memory.is_raw {
            memory.runs[0].0 = 0;
        }
        fits.then_some(Original { file, sections })
    }

    pub fn has_bytes_of(&self, other: &Original) -> bool {
        self.sections.iter().map(|it| (it.at, it.data)).eq(other.sections.iter().map(|it| (it.at, it.data)))
    }

    pub fn entry(&self) -> u64 {
        self.file.entry()
    }

    /// What lies before each section and after the last, if anything does, and the bytes that are not this file's.
    pub fn account_for(&self, memory: &Memory) -> (Vec<Option<Gap>>, Vec<Range<u64>>) {
        let (mut gaps, mut foreign, mut reached) = (Vec::new(), Vec::new(), 0);
        for section in self.sections.iter().map(Some).chain([None]) {
            let gap = reached..section.map_or(u64::MAX, |section| section.at);
            let is_wide = gap.end - gap.start >= PADDING;
            let pieces: Vec<_> = memory.within(gap.clone()).collect();
            gaps.push(match pieces[..] {
                [] => is_wide.then_some(Gap::Hole),
                [(from, bytes @ &[filler @ (0 | 0xff), ..])]
                    if from == gap.start
                        && (section.is_none() || from + bytes.len() as u64 == gap.end)
                        && bytes.iter().all(|&byte| byte == filler) =>
                {
                    (bytes.len() as u64 >= PADDING).then_some(Gap::Filled(filler))
                }
                _ => {
                    foreign.extend(pieces.iter().map(|(from, bytes)| *from..from + bytes.len() as u64));
                    None
                }
            });
            if let Some(section) = section {
                memory.add_departures(section.at, section.data, &mut foreign);
                reached = section.range().end;
            }
        }
        (gaps, foreign)
    }

    /// Where the byte that the program sees at an address is stored.
    pub fn stored_at(&self, address: u64) -> Option<u64> {
        let holds = |section: &&Stored| address.wrapping_sub(section.runs_at) < section.data.len() as u64;
        self.sections.iter().find(holds).map(|section| section.at + address.wrapping_sub(section.runs_at))
    }

    /// The symbol or section whose bytes are stored at an address, and the offset into it.
    pub fn name_at(&self, at: u64) -> Option<(&'a [u8], u64)> {
        let section = self.sections.iter().find(|section| section.range().contains(&at))?;
        let address = section.runs_at.wrapping_add(at - section.at);
        let is_arm = self.file.architecture() == object::Architecture::Arm;
        let holder = self.file.symbols().filter(ObjectSymbol::is_definition).find_map(|symbol| {
            // A Thumb function's address has its lowest bit set.
            let start = symbol.address() & !u64::from(is_arm && symbol.kind() == object::SymbolKind::Text);
            Some((symbol.name_bytes().ok()?, address.checked_sub(start).filter(|&offset| offset < symbol.size())?))
        });
        holder.or(Some((section.name, at - section.at)))
    }
}

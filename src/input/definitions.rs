//! What an archive's member offers to a linker: global symbols, and entries of ordered sections.

use crate::runtime::sections::{self, Purpose};
use crate::util::digest::digest;
use object::{BinaryFormat, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind, SymbolSection};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    /// An inline function, a weak or a common symbol, with a digest that equal copies share.
    Copy(u64),
    /// It matters which one the linker takes.
    Own,
}

pub type Definitions<'a> = BTreeMap<&'a [u8], Definition>;

/// How many references to local things a copy's digest follows, one after another.
const DEPTH: usize = 3;

struct Digests<'f, 'd> {
    file: &'f object::File<'d>,
    /// Mach-O has no section for each function, and its linker cuts at these symbols. Sorted.
    starts: Vec<(usize, u64)>,
    /// For each section of code, its exception tables.
    tables: foldhash::HashMap<object::SectionIndex, Vec<(object::SectionIndex, u64)>>,
    known: foldhash::HashMap<(object::SectionIndex, u64, usize), Option<u64>>,
}

impl Digests<'_, '_> {
    /// Code can reach its neighbours without a relocation, so all counts that a linker keeps together.
    fn of_block(&mut self, index: object::SectionIndex, address: u64, depth: usize) -> Option<u64> {
        let section = self.file.section_by_index(index).ok()?;
        let next = self.starts.partition_point(|&start| start <= (index.0, address));
        let bound = |at: usize| {
            self.starts.get(at).filter(|start| start.0 == index.0).map(|start| start.1.wrapping_sub(section.address()))
        };
        let block = next.checked_sub(1).and_then(bound).unwrap_or(0)..bound(next).unwrap_or(section.size());
        let offset = address.wrapping_sub(section.address()).wrapping_sub(block.start);
        if let Some(&known) = self.known.get(&(index, block.start, depth)) {
            return Some(digest((known?, offset)));
        }
        let bytes = section.data().ok()?.get(block.start as usize..block.end as usize);
        let content = digest(
            bytes
                .filter(|_| !self.starts.is_empty())
                .map(without_filling)
                .or(bytes)
                .ok_or(block.end.wrapping_sub(block.start)),
        );
        let mut relocations = section.relocations().filter(|(at, _)| block.contains(at));
        let found = relocations.try_fold(content, |hash, (at, relocation)| {
            let target = self.of_target(relocation.target(), relocation.addend(), index, depth)?;
            Some(digest((hash, at - block.start, relocation.flags(), target)))
        });
        self.known.insert((index, block.start, depth), found);
        Some(digest((found?, offset)))
    }

    /// Wide strings have zeros within them.
    fn character_width(&self, index: object::SectionIndex) -> usize {
        use object::read::elf::SectionHeader;
        let width = match self.file {
            object::File::Elf32(file) => {
                file.section_by_index(index).map(|it| it.elf_section_header().sh_entsize(file.endian()) as usize)
            }
            object::File::Elf64(file) => {
                file.section_by_index(index).map(|it| it.elf_section_header().sh_entsize(file.endian()) as usize)
            }
            _ => Ok(1),
        };
        width.unwrap_or(1).max(1)
    }

    /// The exception tables of the functions in a section.
    fn of_handlers(&mut self, index: object::SectionIndex) -> Option<u64> {
        let tables = self.tables.get(&index).cloned().unwrap_or_default();
        tables
            .into_iter()
            .try_fold(0, |hash, (table, offset)| Some(digest((hash, offset, self.of_block(table, 0, DEPTH)?))))
    }

    fn of_target(
        &mut self,
        target: RelocationTarget,
        addend: i64,
        user: object::SectionIndex,
        depth: usize,
    ) -> Option<u64> {
        let (index, address) = match target {
            RelocationTarget::Symbol(symbol) => match self.file.symbol_by_index(symbol).ok()? {
                symbol if symbol.is_global() => return Some(digest((symbol.name_bytes().ok()?, addend))),
                symbol => (symbol.section_index()?, symbol.address()),
            },
            RelocationTarget::Section(index) => (index, 0),
            _ => return None,
        };
        let section = self.file.section_by_index(index).ok()?;
        let offset = address.wrapping_sub(section.address());
        match section.kind() {
            _ if index == user && self.starts.is_empty() => Some(digest((offset, addend))),
            // Each member has its own variable.
            SectionKind::Data | SectionKind::UninitializedData | SectionKind::Tls | SectionKind::UninitializedTls => {
                None
            }
            SectionKind::ReadOnlyString if addend <= 0 => {
                let characters = section.data().ok()?.get(offset as usize..)?.chunks(self.character_width(index));
                Some(digest((characters.take_while(|it| it.iter().any(|&byte| byte != 0)).collect::<Vec<_>>(), addend)))
            }
            _ => Some(digest((self.of_block(index, address, depth.checked_sub(1)?)?, addend))),
        }
    }
}

/// In `.eh_frame`, the relocation of an exception table follows that of its function.
fn exception_tables(file: &object::File) -> foldhash::HashMap<object::SectionIndex, Vec<(object::SectionIndex, u64)>> {
    let place = |(_, relocation): (u64, object::Relocation)| {
        let RelocationTarget::Symbol(symbol) = relocation.target() else { return None };
        let symbol = file.symbol_by_index(symbol).ok()?;
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        Some((section.index(), section.kind(), symbol.address().wrapping_add_signed(relocation.addend())))
    };
    let frames = file.section_by_name(".eh_frame");
    let places: Vec<_> = frames.iter().flat_map(|frames| frames.relocations()).filter_map(place).collect();
    let mut tables = foldhash::HashMap::<_, Vec<_>>::default();
    for pair in places.windows(2) {
        if let [(code, SectionKind::Text, _), (table, SectionKind::ReadOnlyData, offset)] = *pair {
            tables.entry(code).or_default().push((table, offset));
        }
    }
    tables
}

/// Without the no-ops that align whatever follows it on x86.
fn without_filling(code: &[u8]) -> &[u8] {
    let is_filling = |rest: &[u8]| {
        rest.len() < 16 && rest.iter().all(|byte| b"\x00\x0f\x1f\x2e\x40\x44\x66\x80\x84\x90".contains(byte))
    };
    memchr::memrchr(0xc3, code).filter(|&last| is_filling(&code[last + 1..])).map_or(code, |last| &code[..=last])
}

/// Gives `None` where the member is no object, or a damaged one.
pub fn definitions(data: &[u8]) -> Option<Definitions<'_>> {
    use object::ObjectComdat;
    let file = object::File::parse(data).ok()?;
    let groups = file.comdats().filter(|comdat| comdat.kind() != object::ComdatKind::NoDuplicates);
    let copied: foldhash::HashSet<_> = groups.flat_map(|comdat| comdat.sections()).collect();
    // COFF writes a weak reference and a weak definition alike, but for a default that lies in a section.
    let defaults: BTreeSet<_> = (file.symbols().filter(|symbol| symbol.section_index().is_some()))
        .filter_map(|symbol| symbol.name_bytes().ok()?.strip_prefix(b".weak.")?.split(|&byte| byte == b'.').next())
        .collect();
    let cuts = file.symbols().filter(|_| file.format() == BinaryFormat::MachO);
    let mut starts: Vec<_> = cuts.filter_map(|symbol| Some((symbol.section_index()?.0, symbol.address()))).collect();
    starts.sort_unstable();
    let mut digests = Digests { file: &file, starts, tables: exception_tables(&file), known: Default::default() };
    let mut definitions = Definitions::new();
    for symbol in file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined()) {
        let name = symbol.name_bytes().ok()?;
        let copy = match symbol.section() {
            SymbolSection::Section(index) if copied.contains(&index) || symbol.is_weak() => {
                let content = digests.of_block(index, symbol.address(), DEPTH).zip(digests.of_handlers(index));
                content.map(|content| digest((content, symbol.size())))
            }
            SymbolSection::Common => Some(digest((symbol.size(), symbol.address()))),
            SymbolSection::Section(_) | SymbolSection::Absolute => None,
            _ if file.format() == BinaryFormat::Coff && symbol.is_weak() && !defaults.contains(name) => continue,
            _ => None,
        };
        definitions.insert(name, copy.map_or(Definition::Own, Definition::Copy));
        // The default version also satisfies a reference to the plain name.
        definitions.extend(
            memchr::memmem::find(name, b"@@")
                .filter(|_| file.format() == BinaryFormat::Elf)
                .map(|at| (&name[..at], Definition::Own)),
        );
    }
    Some(definitions)
}

/// The sections of a member whose entries keep the order in which the linker takes members.
pub fn ordered_sections(data: &[u8]) -> BTreeSet<&[u8]> {
    let Ok(file) = object::File::parse(data) else { return BTreeSet::new() };
    let ordered = file.sections().filter(|section| section.size() > 0).filter_map(|section| {
        let name = section.name_bytes().ok()?;
        let purpose = match section.flags() {
            object::SectionFlags::Elf { sh_flags, .. } if section.kind() != SectionKind::Note => {
                sections::of_elf(name, sh_flags.contains(object::elf::SHF_ALLOC))
            }
            object::SectionFlags::MachO { .. } => sections::of_macho(section.segment_name_bytes().ok()??, name),
            object::SectionFlags::Coff { .. } => sections::of_coff(name, true),
            _ => return None,
        };
        (matches!(purpose, Purpose::Constructors | Purpose::List) && !sections::is_rebuilt_by_linker(name))
            .then_some(name)
    });
    ordered.collect()
}

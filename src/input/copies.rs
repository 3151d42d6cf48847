//! A digest of an inline function or a weak symbol that only equal copies share, whatever else their members hold.

use super::unwind_records::{self, Field, Record};
use crate::runtime::names::Special;
use crate::runtime::sections::suffix_in;
use crate::util::digest::digest;
use object::{
    Architecture, BinaryFormat, Object, ObjectComdat, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex,
    SectionKind, SymbolKind,
};
use std::ops::Range;

/// How many references to local things a copy's digest follows, one after another.
const DEPTH: usize = 3;

/// What equal copies share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Likeness {
    pub digest: u64,
    /// It refers to constants of its member, whose addresses a program may compare.
    pub has_constants: bool,
}

impl Likeness {
    pub fn of(value: impl std::hash::Hash) -> Self {
        Likeness { digest: digest(value), has_constants: false }
    }
}

pub struct Copies<'f, 'd> {
    file: &'f object::File<'d>,
    /// Mach-O has no section for each function, and its linker cuts at these symbols. Sorted.
    starts: Vec<(usize, u64)>,
    /// The sections of which a linker keeps one member's copy.
    grouped: foldhash::HashSet<SectionIndex>,
    /// The sections with a `type_info` of a local type, which is told from its namesakes by its address.
    local_types: foldhash::HashSet<SectionIndex>,
    /// The places that a member also knows by a name of its own, so that its copy is not like another's.
    own: foldhash::HashSet<(SectionIndex, u64)>,
    reached_locally: std::cell::OnceCell<foldhash::HashSet<SectionIndex>>,
    /// A digest of the global names of each variable, and of each function outside a group.
    names: foldhash::HashMap<(SectionIndex, u64), u64>,
    /// Sorted by their function. Nothing if they could not be read.
    records: Option<Vec<Record<'d>>>,
    known: foldhash::HashMap<(SectionIndex, u64, usize, bool), Option<Likeness>>,
    /// Whether the digest under way has met a constant of which each member keeps its own copy.
    has_constants: bool,
}

impl<'f, 'd> Copies<'f, 'd> {
    pub fn new(file: &'f object::File<'d>) -> Self {
        let cuts = file.symbols().filter(|_| file.format() == BinaryFormat::MachO);
        let mut starts: Vec<_> = cuts.filter_map(|it| Some((it.section_index()?.0, it.address()))).collect();
        starts.sort_unstable();
        let groups = file.comdats().filter(|comdat| comdat.kind() != object::ComdatKind::NoDuplicates);
        let grouped: foldhash::HashSet<_> = groups.flat_map(|comdat| comdat.sections()).collect();
        let types =
            file.symbols().filter(|it| it.is_local() && it.name_bytes().is_ok_and(|it| Special::TypeInfo.is(it)));
        let local_types = types.filter_map(|it| it.section_index()).collect();
        let mut names = foldhash::HashMap::<_, u64>::default();
        let mut own = foldhash::HashSet::default();
        for symbol in file.symbols() {
            let Some((index, name)) = symbol.section_index().zip(symbol.name_bytes().ok()) else { continue };
            let (place, is_elf) = ((index, symbol.address()), file.format() == BinaryFormat::Elf);
            // A group has as many names for a constructor as its unit needs.
            let is_plain = is_elf && !grouped.contains(&index);
            if symbol.is_global() && (is_plain || symbol.kind() != SymbolKind::Text) {
                *names.entry(place).or_default() ^= digest(name);
            } else if is_plain && symbol.is_local() && symbol.size() > 0 {
                own.insert(place);
            }
        }
        Copies {
            file,
            starts,
            grouped,
            local_types,
            own,
            reached_locally: Default::default(),
            names,
            records: unwind_records::read(file),
            known: Default::default(),
            has_constants: false,
        }
    }

    /// Gives nothing where it matters which member's copy is taken, or where that cannot be told.
    pub fn likeness(&mut self, symbol: &object::Symbol) -> Option<Likeness> {
        self.has_constants = false;
        let index = symbol.section_index().filter(|index| symbol.is_weak() || self.grouped.contains(index))?;
        (!self.own.contains(&(index, symbol.address()))).then_some(())?;
        let section = self.file.section_by_index(index).ok()?;
        let is_loose_variable = is_variable(section.kind()) && !self.grouped.contains(&index) && self.starts.is_empty();
        (!is_loose_variable || !self.reached_locally().contains(&index)).then_some(())?;
        let content = self.of_block(section.index(), symbol.address(), DEPTH)?;
        let unwinding = if section.kind() == SectionKind::Text { self.of_unwinding(&section, symbol)? } else { 0 };
        let alignment = if self.starts.is_empty() { section.align() } else { uncommon_alignment(&section, symbol) };
        let home = (section.kind(), suffix_in(section.name_bytes().ok()?, ".data.rel.ro").is_some(), alignment);
        let attributes = (symbol.size(), symbol.kind(), symbol.scope(), symbol.flags(), home);
        let aliases = self.names.get(&(index, symbol.address()));
        Some(Likeness { digest: digest((content, unwinding, attributes, aliases)), has_constants: self.has_constants })
    }

    /// The sections that the member's code reaches by a local symbol, which is all that stripping leaves of a static's name.
    fn reached_locally(&self) -> &foldhash::HashSet<SectionIndex> {
        self.reached_locally.get_or_init(|| {
            let code = self.file.sections().filter(|it| it.kind() == SectionKind::Text);
            let home = |relocation: object::Relocation| {
                let RelocationTarget::Symbol(symbol) = relocation.target() else { return None };
                self.file.symbol_by_index(symbol).ok().filter(|it| it.is_local())?.section_index()
            };
            code.flat_map(|it| it.relocations()).filter_map(|it| home(it.1)).collect()
        })
    }

    /// Code can reach its neighbours without a relocation, so all counts that a linker keeps together.
    fn block(&self, section: &object::Section, address: u64) -> Range<u64> {
        let index = section.index().0;
        let next = self.starts.partition_point(|&start| start <= (index, address));
        let bound = |at: usize| {
            self.starts.get(at).filter(|start| start.0 == index).map(|start| start.1.wrapping_sub(section.address()))
        };
        next.checked_sub(1).and_then(bound).unwrap_or(0)..bound(next).unwrap_or(section.size())
    }

    fn of_block(&mut self, index: SectionIndex, address: u64, depth: usize) -> Option<u64> {
        let section = self.file.section_by_index(index).ok()?;
        let block = self.block(&section, address);
        let offset = address.wrapping_sub(section.address()).wrapping_sub(block.start);
        let key = (index, block.start, depth, self.records.is_some());
        if let Some(&known) = self.known.get(&key) {
            self.has_constants |= known?.has_constants;
            return Some(digest((known?.digest, offset)));
        }
        let is_filled = !self.starts.is_empty()
            && section.kind() == SectionKind::Text
            && self.file.architecture() == Architecture::X86_64;
        let bytes = section.data().ok()?.get(block.start as usize..block.end as usize);
        let bytes = bytes.map(|bytes| if is_filled { without_filling(bytes) } else { bytes });
        let content = digest(bytes.ok_or(block.end.wrapping_sub(block.start)));
        let mut relocations = section.relocations().filter(|(at, _)| block.contains(at));
        let had_constants = std::mem::take(&mut self.has_constants);
        let found = relocations.try_fold(content, |hash, (at, relocation)| {
            Some(digest((hash, at - block.start, self.of_target(&relocation.into(), index, depth)?)))
        });
        self.known.insert(key, found.map(|digest| Likeness { digest, has_constants: self.has_constants }));
        self.has_constants |= had_constants;
        Some(digest((found?, offset)))
    }

    /// Wide strings have zeros within them.
    fn character_width(&self, index: SectionIndex) -> usize {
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

    /// The unwind rules and exception tables of the functions in a symbol's block.
    fn of_unwinding(&mut self, section: &object::Section, symbol: &object::Symbol) -> Option<u64> {
        let (index, block) = (section.index(), self.block(section, symbol.address()));
        let records = self.records.take()?;
        let place = |offset: u64| records.partition_point(|it| it.function < (index.0, offset));
        // A table may lead back to the function, whose own references then need their full depth.
        let depth = DEPTH + 3;
        let found = records[place(block.start)..place(block.end)].iter().try_fold(0, |hash, record| {
            let hash = digest((hash, record.function.1 - block.start, &record.rules.as_ref()?));
            let tables = record.tables.iter();
            let hash = tables
                .copied()
                .try_fold(hash, |hash, (table, address)| Some(digest((hash, self.of_block(table, address, depth)?))))?;
            record.relocations.iter().try_fold(hash, |hash, it| Some(digest((hash, self.of_target(it, index, depth)?))))
        });
        self.records = Some(records);
        found
    }

    fn of_target(&mut self, relocation: &Field, user: SectionIndex, depth: usize) -> Option<u64> {
        let form = (relocation.flags, relocation.addend);
        let symbol = match relocation.target {
            RelocationTarget::Symbol(symbol) => symbol,
            RelocationTarget::Absolute => return Some(digest(form)),
            // Which block of a Mach-O section is meant is written in the field, in a way of its own for each kind.
            _ => return None,
        };
        let symbol = self.file.symbol_by_index(symbol).ok()?;
        if symbol.is_global() {
            // A weak reference brings no member along.
            return Some(digest((symbol.name_bytes().ok()?, symbol.is_undefined() && symbol.is_weak(), form)));
        }
        let (index, address) = (symbol.section_index()?, symbol.address());
        let section = self.file.section_by_index(index).ok()?;
        let offset = address.wrapping_sub(section.address());
        let is_variable = is_variable(section.kind());
        self.has_constants |= section.kind() != SectionKind::Text
            && !self.grouped.contains(&index)
            && !section.name().is_ok_and(|it| it.contains("except_tab"));
        match section.kind() {
            _ if index == user && self.starts.is_empty() && (!is_variable || self.grouped.contains(&index)) => {
                Some(digest((offset, form)))
            }
            // clang names a caught type through a pointer that no source can reach.
            SectionKind::Data
                if self.file.section_by_index(user).ok()?.name().ok()?.starts_with(".gcc_except_table") =>
            {
                let at = offset.wrapping_add_signed(relocation.addend);
                let (_, pointer) = section.relocations().find(|it| it.0 == at && !relocation.has_implicit_addend)?;
                self.of_target(&pointer.into(), index, depth.checked_sub(1)?)
            }
            // Each member has its own variable.
            _ if is_variable || self.local_types.contains(&index) => None,
            // An addend may lead from a section's symbol to any of its strings.
            SectionKind::ReadOnlyString
                if relocation.addend <= 0
                    && !(relocation.has_implicit_addend && symbol.kind() == SymbolKind::Section) =>
            {
                let characters = section.data().ok()?.get(offset as usize..)?.chunks(self.character_width(index));
                Some(digest((characters.take_while(|it| it.iter().any(|&byte| byte != 0)).collect::<Vec<_>>(), form)))
            }
            // The records are taken while those of a user are read, whose tables lead back to it.
            SectionKind::Text if self.records.is_some() => {
                let content = self.of_block(index, address, depth.checked_sub(1)?)?;
                Some(digest((content, self.of_unwinding(&section, &symbol)?, form)))
            }
            _ => Some(digest((self.of_block(index, address, depth.checked_sub(1)?)?, form))),
        }
    }
}

/// Mach-O states only the alignment of a whole section. Any symbol may have that of a vector or a loop by chance.
fn uncommon_alignment(section: &object::Section, symbol: &object::Symbol) -> u64 {
    let common = if section.kind() == SectionKind::Text { 64 } else { 16 };
    (1 << (symbol.address() | section.align().max(1)).trailing_zeros()).max(common)
}

fn is_variable(kind: SectionKind) -> bool {
    matches!(
        kind,
        SectionKind::Data | SectionKind::UninitializedData | SectionKind::Tls | SectionKind::UninitializedTls
    )
}

/// Without the no-ops that align whatever follows it on x86.
fn without_filling(code: &[u8]) -> &[u8] {
    let is_filling = |rest: &[u8]| {
        rest.len() < 16 && rest.iter().all(|byte| b"\x00\x0f\x1f\x2e\x40\x44\x66\x80\x84\x90".contains(byte))
    };
    memchr::memrchr(0xc3, code).filter(|&last| is_filling(&code[last + 1..])).map_or(code, |last| &code[..=last])
}

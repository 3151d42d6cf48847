//! What an archive's member adds to the lists that keep the order in which a linker takes members.

use super::bitcode::{self, Binding};
use crate::runtime::names;
use crate::runtime::sections::{self, keeps_input_order, list_of_elf};
use crate::util::bytes::without_padding;
use crate::util::text::lossy;
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags, SectionKind};
use std::borrow::Cow;
use std::collections::BTreeSet;
use wasmparser::{Import, KnownCustom, Linking, Payload, SymbolFlags, SymbolInfo, TypeRef};

const CONSTRUCTORS: Cow<[u8]> = Cow::Borrowed(b".init_array");
const DESTRUCTORS: Cow<[u8]> = Cow::Borrowed(b".fini_array");

#[derive(Default)]
pub struct Contributions<'a> {
    /// The lists, each by one name whatever compilers call it.
    pub sections: BTreeSet<Cow<'a, [u8]>>,
    /// The symbols that it leaves undefined.
    pub needs: Vec<&'a [u8]>,
    /// The libraries that it asks the linker to search, in their order.
    pub libraries: Vec<&'a [u8]>,
    /// The linker may compile it together with others, and put the result where the first of them lies.
    pub is_for_lto: bool,
    /// Its constructors and destructors may have any priority.
    pub hides_priorities: bool,
    /// It defines an allocator, which then serves the whole program.
    replaces_allocator: bool,
    pub demands: Demands<'a>,
}

/// What a linker gives the whole program, or denies it, by all the members that it takes.
#[derive(Default, PartialEq)]
pub struct Demands<'a> {
    /// Whether it asks for an executable stack. One that does not say gets the linker's default.
    runs_on_stack: Option<bool>,
    /// The note that allows BTI or a shadow stack.
    properties: Option<&'a [u8]>,
}

/// The options of a COFF linker that concern one symbol or library, or that no later one overrides.
const UNORDERED_OPTIONS: &str = "aligncomm alternatename defaultlib disallowlib exclude-symbols export failifmismatch guardsym include nodefaultlib";

fn has_flag(section: &object::Section, flag: object::elf::SectionFlags) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags, .. } if sh_flags.contains(flag))
}

/// For each section, the name of one of its variables.
type Holders<'a> = foldhash::HashMap<object::SectionIndex, &'a [u8]>;

/// Whether it has a program's own notes, or the source put a variable in a section such as `.rodata.hooks`.
fn is_chosen(name: &[u8], section: &object::Section, holders: &Holders) -> bool {
    let is_misnamed = |variable| sections::free_suffix(name).is_some_and(|it| !sections::names_variable(it, variable));
    let variable = holders.get(&section.index()).copied();
    // A linker keeps one of the bare notes that share a group.
    let is_own_note =
        variable.is_some() || !sections::is_compilers_note(name) && !has_flag(section, object::elf::SHF_GROUP);
    section.kind() == SectionKind::Note && is_own_note || variable.is_some_and(is_misnamed)
}

/// The sections of COFF that a compiler named after their symbol. Source chose the names of the others.
fn eponymous_sections(file: &object::File) -> foldhash::HashSet<object::SectionIndex> {
    let section = |symbol: object::Symbol| {
        let (index, name) = (symbol.section_index()?, symbol.name_bytes().ok()?);
        let own = file.section_by_index(index).ok()?.name_bytes().ok()?;
        (own != name && own.ends_with(name.strip_prefix(b"_").unwrap_or(name))).then_some(index)
    };
    file.symbols().filter(|_| file.format() == object::BinaryFormat::Coff).filter_map(section).collect()
}

/// The options of a Mach-O member's `LC_LINKER_OPTION`s, which name libraries and frameworks.
fn autolinked<'a>(file: &object::File<'a>) -> Option<Vec<&'a [u8]>> {
    let commands = match file {
        object::File::MachO32(file) => file.macho_load_commands(),
        object::File::MachO64(file) => file.macho_load_commands(),
        _ => return None,
    };
    let options = commands.ok()?.map_while(Result::ok).filter(|it| it.cmd() == object::macho::LC_LINKER_OPTION);
    let header = size_of::<object::macho::LinkerOptionCommand<object::Endianness>>();
    options.map(|it| it.raw_data().get(header..).map(without_padding)).collect()
}

/// An undefined function has the name of its import, unless it has its own.
fn needed_by_wasm<'a>(symbol: SymbolInfo<'a>, functions: &[Import<'a>]) -> Option<&'a str> {
    let (flags, name) = match symbol {
        SymbolInfo::Func { flags, index, name } => (flags, name.or(functions.get(index as usize).map(|it| it.name))),
        SymbolInfo::Data { flags, name, .. } => (flags, Some(name)),
        _ => return None,
    };
    name.filter(|_| flags.contains(SymbolFlags::UNDEFINED))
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

    /// Whether a program changes by linking it, though nothing asks for its other symbols.
    pub fn acts_unasked(&self) -> bool {
        !self.sections.is_empty() || self.replaces_allocator
    }

    /// Of a member's options for a COFF linker.
    fn add_options(&mut self, options: &'a [u8]) {
        let is_library = |it: &&[u8]| it[1..].to_ascii_lowercase().starts_with(b"defaultlib:");
        self.libraries.extend(sections::coff_options(options).filter(is_library));
        self.needs.extend(sections::coff_values(options, "include"));
        // The last member that sets any other decides.
        let names = sections::coff_settings(options).map(|(name, _)| lossy(name).to_lowercase());
        let ordered = names.filter(|name| !UNORDERED_OPTIONS.split(' ').any(|it| it == name));
        self.sections.extend(ordered.map(|name| format!("/{name}").into_bytes().into()));
    }

    fn of_object(file: &object::File<'a>) -> Option<Self> {
        let mut found = Self::default();
        let mut holders = Holders::default();
        for symbol in file.symbols().filter(|it| it.kind() == object::SymbolKind::Data && it.size() > 0) {
            holders.extend(symbol.section_index().zip(symbol.name_bytes().ok()));
        }
        // An empty array may mark the start or the end of a list.
        let marked: foldhash::HashSet<_> =
            file.symbols().filter(|it| it.is_global()).filter_map(|it| it.section_index()).collect();
        let eponymous = eponymous_sections(file);
        for section in file.sections().filter(|section| section.size() > 0 || marked.contains(&section.index())) {
            let name = section.name_bytes().ok()?;
            let purpose = match section.flags() {
                SectionFlags::Elf { sh_flags, .. }
                    if sh_flags.contains(object::elf::SHF_ALLOC) && is_chosen(name, &section, &holders) =>
                {
                    found.sections.insert(sections::gathering_in_pool(name).unwrap_or(name).into());
                    continue;
                }
                SectionFlags::Elf { sh_flags, .. } if section.kind() != SectionKind::Note => {
                    sections::of_elf(name, sh_flags.contains(object::elf::SHF_ALLOC))
                }
                SectionFlags::MachO { .. } => sections::of_macho(section.segment_name_bytes().ok()??, name),
                SectionFlags::Coff { characteristics } => {
                    let is_own = section.kind() == SectionKind::Text || eponymous.contains(&section.index());
                    sections::of_coff(name, characteristics.contains(object::pe::IMAGE_SCN_LNK_COMDAT) && is_own)
                }
                _ => continue,
            };
            let list = if file.format() == object::BinaryFormat::Elf { list_of_elf(name) } else { Some(name.into()) };
            found.sections.extend(list.filter(|_| keeps_input_order(name, purpose)));
            found.is_for_lto |= name.starts_with(b".gnu.lto_") || name == b".llvm.lto";
            match name {
                b".drectve" => found.add_options(section.data().ok()?),
                b".deplibs" => found.libraries.extend(section.data().ok()?.split(|&byte| byte == 0)),
                _ => {}
            }
        }
        found.libraries.extend(autolinked(file).into_iter().flatten());
        let stack = file.section_by_name(".note.GNU-stack");
        found.demands = Demands {
            runs_on_stack: stack.map(|it| has_flag(&it, object::elf::SHF_EXECINSTR)),
            properties: file.section_by_name(".note.gnu.property").and_then(|it| it.data().ok()),
        };
        // A weak reference takes no member, so it comes after those that do.
        let mut needs: Vec<_> = file.symbols().filter(|it| it.is_undefined()).collect();
        needs.sort_by_key(ObjectSymbol::is_weak);
        found.needs.extend(needs.iter().filter_map(|it| it.name_bytes().ok()));
        let mut defined = file.symbols().filter(|it| it.is_global() && it.section_index().is_some());
        found.replaces_allocator = defined.any(|it| it.name_bytes().is_ok_and(names::is_replaceable_allocator));
        Some(found)
    }

    fn of_bitcode(data: &'a [u8]) -> Option<Self> {
        let table = bitcode::SymbolTable::read(data)?;
        let named = table.sections()?.into_iter().filter(|it| !it.is_empty() && *it != b"llvm.metadata");
        // Some targets have a constructor register each destructor.
        let has_destructors = table.has_text(b"llvm.global_dtors");
        let has_constructors = has_destructors || table.has_text(b"llvm.global_ctors");
        let code = [has_constructors.then_some(CONSTRUCTORS), has_destructors.then_some(DESTRUCTORS)];
        // Bitcode names only the sections that the source chose.
        let list = |name: &'a [u8]| sections::gathering_in_pool(name).map(Cow::from).or_else(|| list_of_elf(name));
        let sections = named.filter_map(list).chain(code.into_iter().flatten()).collect();
        let replaces_allocator = table.names(Binding::Defined)?.into_iter().any(names::is_replaceable_allocator);
        let mut found =
            Contributions { sections, is_for_lto: true, hides_priorities: true, replaces_allocator, ..Self::default() };
        found.add_options(table.coff_options()?);
        found.libraries.extend(table.libraries()?);
        found.needs.extend(table.names(Binding::Undefined)?);
        Some(found)
    }

    fn of_wasm(data: &'a [u8]) -> wasmparser::Result<Self> {
        let (mut found, mut imports) = (Self::default(), Vec::new());
        for payload in wasmparser::Parser::new(0).parse_all(data) {
            let custom = match payload? {
                Payload::CustomSection(custom) => custom,
                Payload::ImportSection(section) => {
                    imports = section.into_imports().collect::<Result<_, _>>()?;
                    imports.retain(|it| matches!(it.ty, TypeRef::Func(_)));
                    continue;
                }
                _ => continue,
            };
            let KnownCustom::Linking(linking) = custom.as_known() else {
                // The linker joins custom sections of one name, but for those that it knows.
                let name = custom.name();
                let is_known = name.starts_with("reloc.") || matches!(name, "name" | "producers" | "target_features");
                found
                    .sections
                    .extend((!is_known && !sections::is_debug(name.as_bytes())).then_some(name.as_bytes().into()));
                continue;
            };
            for part in linking.subsections() {
                match part? {
                    Linking::InitFuncs(_) => found.sections.extend([CONSTRUCTORS]),
                    Linking::SymbolTable(symbols) => {
                        for symbol in symbols {
                            found.needs.extend(needed_by_wasm(symbol?, &imports).map(str::as_bytes));
                        }
                    }
                    Linking::SegmentInfo(segments) => {
                        for segment in segments {
                            found.sections.extend(list_of_elf(segment?.name.as_bytes()));
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(found)
    }
}

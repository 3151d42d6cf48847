//! The symbol table, with the debug map that it holds in a linked file.

use super::{LE, Loader};
use crate::arch::{self};
use crate::image::{Fact, Home, Role, Symbol, SymbolKind};
use crate::model::difference::Clock;
use crate::model::{Class, Kind, Reason};
use crate::runtime::names::{demangle, stem};
use crate::util::Trouble;
use crate::util::paths::base_name;
use crate::util::text::lossy;
use object::macho::{self, DysymtabCommand, MachHeader64, Nlist64, SymtabCommand};
use object::read::macho::{Nlist, Section as _};

const FUNCTION_SIZE: &str = "size in the debug map";

impl<'d> Loader<'d> {
    pub(super) fn symbols(&mut self, command: &SymtabCommand<LE>) -> Result<(), Trouble> {
        let table = command.symbols::<MachHeader64<LE>, _>(LE, self.data)?;
        self.part("symbol table", command.symoff.get(LE), size_of_val(table.symbols()) as u64)?;
        self.part("string table", command.stroff.get(LE), command.strsize.get(LE).into())?;
        let (mut object, mut function) = (&b""[..], 0);
        for raw in table.iter() {
            let name = raw.name(LE, table.strings())?;
            let symbol = if raw.is_stab() {
                self.debug_map_entry(raw, name, &mut object, &mut function);
                Symbol { kind: SymbolKind::Internal, local: true, ..Symbol::default() }
            } else {
                self.symbol(raw, name, |offset| table.strings().get(offset).ok())?
            };
            self.image.symbols.push(symbol);
        }
        Ok(())
    }

    fn symbol(
        &mut self,
        raw: &Nlist64<LE>,
        name: &'d [u8],
        string: impl Fn(u32) -> Option<&'d [u8]>,
    ) -> Result<Symbol<'d>, Trouble> {
        const DEFINED: u8 = 0xe;
        const INDIRECT: u8 = 0xa;
        let (flags, description, value) = (raw.n_type().0, raw.n_desc(LE).0, raw.n_value(LE));
        let local = flags & 1 == 0;
        let mut text = format!("{:?}, description {description:#x}", raw.n_type());
        let mut symbol = Symbol { name, address: value, local, home: Home::Number, ..Symbol::default() };
        let is_temporary = local && (matches!(name, [] | [b'l' | b'L', ..]) || name.starts_with(b"GCC_except_table"));
        match flags & DEFINED {
            0 if value == 0 => symbol.home = Home::Undefined,
            INDIRECT => {
                text += &format!(", stands for {}", lossy(string(value as u32).ok_or("a name is outside its table")?));
                symbol.address = 0;
            }
            DEFINED if let Some(start) = self.section_start(raw.n_sect().into())? => {
                (symbol.home, symbol.address) = (Home::Section, value.wrapping_add(self.slide));
                let header = self.sections[usize::from(raw.n_sect()) - 1].0;
                let is_inside = symbol.address.wrapping_sub(start) < header.size(LE);
                let section = self.image.section_at(symbol.address).filter(|_| is_inside);
                let is_code = section.is_some_and(|section| section.role == Role::Code);
                let is_alternate_entry = description & 0x200 != 0;
                let is_mere_label = is_alternate_entry || name.starts_with(b"ltmp") || is_temporary && is_code;
                let begins_atom = is_inside && !is_mere_label;
                symbol.size = begins_atom.into();
                if begins_atom {
                    symbol.kind = if is_code { SymbolKind::Function } else { SymbolKind::Object };
                }
                if !is_inside {
                    text += &format!(", outside {}", lossy(header.name()));
                }
                // The linker keeps or drops what a label begins by these flags.
                if is_temporary && description != 0 {
                    let fact = Fact::semantic(Kind::Symbol, "flags of labels", format!("{description:#x}"));
                    self.image.facts.push(fact.at([symbol.address]));
                }
            }
            _ => {}
        }
        let is_defined = flags & DEFINED == DEFINED;
        let section = self.sections.get(usize::from(raw.n_sect()).wrapping_sub(1)).map(|section| section.0);
        let is_within = section.is_some_and(|section| value.wrapping_sub(section.addr(LE)) <= section.size(LE));
        let checks = [
            (!is_defined && raw.n_sect() != 0, "a symbol names a section that does not define it"),
            (is_temporary && (flags != DEFINED || !is_within), "a label is not a plain place in its section"),
        ];
        self.image.irregular("symbol table", b"", checks);
        if is_temporary {
            symbol.kind = SymbolKind::Internal;
        }
        symbol.attributes = self.attributes.index(&mut self.image, text);
        Ok(symbol)
    }

    /// The debug map tells a debugger which object has the DWARF of each function and variable.
    fn debug_map_entry(&mut self, raw: &Nlist64<LE>, name: &'d [u8], object: &mut &'d [u8], function: &mut u64) {
        let (kind, value) = (macho::SymbolStab(raw.n_type().0), raw.n_value(LE));
        let place = value.wrapping_add(self.slide);
        let described = format!("{kind:?} {:#x} from {}", raw.n_desc(LE).0, lossy(base_name(object)));
        // A debugger finds an entry's place through the section that it names.
        let section = self.sections.get(usize::from(raw.n_sect()).wrapping_sub(1)).map(|section| section.0);
        let is_within = section.is_some_and(|section| value.wrapping_sub(section.addr(LE)) <= section.size(LE));
        let rest = match kind {
            macho::N_SO => format!(", section {}, value {value:#x}", raw.n_sect()),
            _ if is_within => String::new(),
            _ => format!(", section {}", raw.n_sect()),
        };
        let form = format!("{kind:?} {:#x}{rest}{}", raw.n_desc(LE).0, if name.is_empty() { "" } else { ", named" });
        self.image.facts.push(Fact::new(Class::Unknown, Kind::Symbol, "forms in the debug map", form).in_debug());
        let entry = || Fact::semantic(Kind::Symbol, format!("{} in the debug map", demangle(&stem(name))), &described);
        let fact = match kind {
            macho::N_SO => Fact::new(Class::Metadata, Kind::Path, "sources in the debug map", lossy(name)),
            macho::N_OSO => {
                *object = name;
                let subject = format!("time of {} in the debug map", lossy(base_name(name)));
                self.image.facts.push(Fact::time(subject, value, Clock::DebugMap).in_debug());
                Fact::new(Class::Metadata, Kind::Path, "objects in the debug map", lossy(name))
                    .because(Reason::DebugMapPaths)
            }
            macho::N_FUN if name.is_empty() => {
                Fact::semantic(Kind::Symbol, FUNCTION_SIZE, value.to_string()).at([*function])
            }
            macho::N_FUN => {
                *function = place;
                entry().at([place])
            }
            macho::N_BNSYM | macho::N_ENSYM => {
                Fact::semantic(Kind::Symbol, "bounds in the debug map", format!("{kind:?}")).at([place])
            }
            macho::N_STSYM | macho::N_LCSYM | macho::N_GSYM => entry().at([place]),
            _ => {
                Fact::new(Class::Unknown, Kind::Symbol, "debug map", format!("{described}: {} {value:#x}", lossy(name)))
            }
        };
        self.image.facts.push(fact.in_debug());
    }

    /// A size in the debug map includes whatever padding followed the function in its object.
    pub(super) fn settle_debug_map(&mut self) {
        let sizes: foldhash::HashMap<u64, u64> = self
            .image
            .symbols
            .iter()
            .filter(|symbol| symbol.size > 0)
            .map(|symbol| (symbol.address, symbol.size))
            .collect();
        let mut facts = std::mem::take(&mut self.image.facts);
        for fact in facts.iter_mut().filter(|fact| fact.subject == FUNCTION_SIZE) {
            if let (Some(&room), Ok(size)) = (sizes.get(&fact.places[0]), fact.value.parse::<u64>())
                && size <= room
                && arch::leading_padding(&self.image.code(fact.places[0] + size..fact.places[0] + room)) == room - size
            {
                fact.value = "the whole function".to_owned();
            }
        }
        self.image.facts = facts;
    }

    /// The runs of the symbol table, and the symbol of each stub and slot.
    pub(super) fn dynamic_symbols(&mut self, command: &DysymtabCommand<LE>) -> Result<(), Trouble> {
        if [command.ntoc, command.nmodtab, command.nextrefsyms, command.nextrel, command.nlocrel]
            .iter()
            .any(|count| count.get(LE) != 0)
        {
            return Err("it has tables of an older kind, which are not read".into());
        }
        let runs = [
            (command.ilocalsym, command.nlocalsym),
            (command.iextdefsym, command.nextdefsym),
            (command.iundefsym, command.nundefsym),
        ];
        let mut next = 0;
        for (run, (first, count)) in runs.into_iter().enumerate() {
            let end = next + count.get(LE) as usize;
            let symbols = self.image.symbols.get(next..end).filter(|_| first.get(LE) as usize == next || next == end);
            let is_misplaced = |symbol: &Symbol| match run {
                0 => !symbol.local && symbol.home == Home::Undefined,
                1 => symbol.local || symbol.home == Home::Undefined,
                _ => symbol.home == Home::Section,
            };
            if symbols.is_none_or(|symbols| symbols.iter().any(is_misplaced)) {
                return Err("its runs do not fit the symbol table".into());
            }
            next = end;
        }
        let table = self.part(
            "indirect symbols",
            command.indirectsymoff.get(LE),
            4 * u64::from(command.nindirectsyms.get(LE)),
        )?;
        for &(header, _) in self.sections.iter().filter(|_| !table.is_empty()) {
            let stride = match header.section_type(LE) {
                // Go's linker states x86's size for AArch64's stubs too.
                macho::S_SYMBOL_STUBS if self.image.arch == crate::arch::Arch::Aarch64 && header.reserved2(LE) == 6 => {
                    12
                }
                macho::S_SYMBOL_STUBS => header.reserved2(LE).max(1),
                macho::S_NON_LAZY_SYMBOL_POINTERS
                | macho::S_LAZY_SYMBOL_POINTERS
                | macho::S_THREAD_LOCAL_VARIABLE_POINTERS => 8,
                _ => continue,
            };
            let entries =
                table.as_chunks().0.iter().skip(header.reserved1(LE) as usize).map(|&entry| u32::from_le_bytes(entry));
            for (entry, offset) in entries.zip((0..header.size(LE)).step_by(stride as usize)) {
                let name =
                    self.image.symbols.get(entry as usize).map_or(format!("{entry:#x}"), |symbol| lossy(symbol.name));
                let place = header.addr(LE).wrapping_add(self.slide).wrapping_add(offset);
                self.image
                    .facts
                    .push(Fact::semantic(Kind::Symbol, format!("{name} in {}", lossy(header.name())), "").at([place]));
            }
        }
        Ok(())
    }
}

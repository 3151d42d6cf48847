//! What the loader reads: `.dynamic`, symbol versions, and the hash tables.

use super::{Elf, Loader, hashes};
use crate::image::Fact;
use crate::model::Kind;
use crate::model::Topic;
use crate::util::Trouble;
use crate::util::text::{lossy, some_of};
use object::elf::{self, DynamicTag};
use object::read::elf::{Dyn, SectionHeader, Sym};

const BIND_NOW: &str = "immediate binding";

struct Definition<'d> {
    name: &'d [u8],
    version: Option<&'d [u8]>,
    address: u64,
}

/// A definition with no version answers a reference to any, so the loader takes whichever of them it meets first.
fn rival_definitions(mut definitions: Vec<Definition>) -> Vec<Fact> {
    definitions.sort_by_key(|it| it.name);
    let fact = |namesakes: &[Definition]| {
        let plain = namesakes.iter().position(|it| it.version.is_none())?;
        let rivals = |part: &[Definition]| {
            let others = part.iter().filter(|it| it.address != namesakes[plain].address);
            let mut versions: Vec<_> = others.filter_map(|it| it.version.map(lossy)).collect();
            versions.sort_unstable();
            versions
        };
        let (before, after) = (rivals(&namesakes[..plain]), rivals(&namesakes[plain..]));
        let order = [before, vec!["no version".to_owned()], after].concat();
        let subject = format!("definitions of {}", lossy(namesakes[plain].name));
        (order.len() > 1).then(|| Fact::semantic(Kind::LookupTable, subject, order.join(", ")))
    };
    definitions.chunk_by(|a, b| a.name == b.name).filter(|it| it.len() > 1).filter_map(fact).collect()
}

/// The tag that gives the address of the table whose size this tag gives.
fn sized_table(tag: DynamicTag) -> Option<DynamicTag> {
    Some(match tag {
        elf::DT_STRSZ => elf::DT_STRTAB,
        elf::DT_RELASZ => elf::DT_RELA,
        elf::DT_RELSZ => elf::DT_REL,
        elf::DT_RELRSZ => elf::DT_RELR,
        elf::DT_PLTRELSZ => elf::DT_JMPREL,
        elf::DT_INIT_ARRAYSZ => elf::DT_INIT_ARRAY,
        elf::DT_FINI_ARRAYSZ => elf::DT_FINI_ARRAY,
        elf::DT_PREINIT_ARRAYSZ => elf::DT_PREINIT_ARRAY,
        // Android's packed tables.
        DynamicTag(size @ (0x6000_0010 | 0x6000_0012 | 0x6fff_e001)) => DynamicTag(size - 1),
        _ => return None,
    })
}

impl<'d, H: Elf> Loader<'d, H> {
    pub(super) fn dynamic(&mut self, _: usize, header: &'d H::SectionHeader) -> Result<(), Trouble> {
        let endian = self.endian;
        let Some((entries, link)) = header.dynamic(endian, self.data)? else { return Ok(()) };
        let strings = self.table.strings(endian, self.data, link)?;
        let entries =
            &entries[..entries.iter().position(|entry| entry.tag(endian) == elf::DT_NULL).ok_or("it has no end")?];
        let names = elf::machine_names(self.header.e_machine(endian));
        let section_from = |address: u64| self.image.section_at(address).filter(|section| section.address == address);
        let values: foldhash::HashMap<_, _> =
            entries.iter().map(|entry| (entry.tag(endian), entry.val(endian))).collect();
        let table_at = |tag| section_from(*values.get(&tag)?);
        let lazy_tag = (self.image.arch == crate::arch::Arch::PowerPc64).then_some(elf::DT_PPC64_GLINK);
        self.lazy_table = lazy_tag.and_then(|tag| values.get(&tag).copied());
        let mut facts = std::collections::BTreeMap::<DynamicTag, Fact>::new();
        for entry in entries {
            let (tag, value) = (entry.tag(endian), entry.val(endian));
            let name = names.dt.name(tag).map_or_else(|| format!("dynamic tag {:#x}", tag.0), str::to_owned);
            let fact = facts.entry(tag).or_insert_with(|| Fact::semantic(Kind::Dynamic, name, ""));
            fact.is_path = [elf::DT_RPATH, elf::DT_RUNPATH].contains(&tag);
            let counted = match tag {
                elf::DT_RELACOUNT | elf::DT_RELCOUNT => {
                    table_at(if tag == elf::DT_RELACOUNT { elf::DT_RELA } else { elf::DT_REL })
                }
                _ => None,
            };
            let text = if entry.is_string(endian) || [elf::DT_AUDIT, elf::DT_DEPAUDIT, elf::DT_CONFIG].contains(&tag) {
                lossy(strings.get(value as u32).map_err(|()| "a name lies outside the strings")?)
            } else if let Some(table) = sized_table(tag).and_then(table_at).filter(|table| table.size == value) {
                format!("the size of {}", lossy(&table.name))
            } else if counted.is_some_and(|table| self.leading_relative(&table.data, tag == elf::DT_RELACOUNT) == value)
            {
                "the number of relative relocations".to_owned()
            } else if !entry.is_address(endian) && !is_table(tag) && Some(tag) != lazy_tag {
                format!("{value:#x}")
            } else if let Some(section) = section_from(value).filter(|_| ![elf::DT_INIT, elf::DT_FINI].contains(&tag)) {
                format!("the start of {}", lossy(&section.name))
            } else {
                fact.places.push(crate::arch::code_address(self.image.space(), value));
                String::new()
            };
            fact.features.extend(match tag {
                elf::DT_NEEDED => Some((Topic::Library, text.clone())),
                elf::DT_BIND_NOW => Some((Topic::Protection, BIND_NOW.to_owned())),
                elf::DT_FLAGS if value & 8 != 0 => Some((Topic::Protection, BIND_NOW.to_owned())),
                elf::DT_FLAGS_1 if value & 0x0800_0000 != 0 => Some((Topic::Protection, "PIE".to_owned())),
                _ => None,
            });
            // Entries with one tag keep their order: it decides where symbols and libraries are found.
            fact.value += &if fact.value.is_empty() { text } else { format!(", {text}") };
        }
        let needed = facts.get(&elf::DT_NEEDED).into_iter().flat_map(|fact| &fact.features);
        self.image.libraries = needed.map(|(_, name)| name.clone()).collect();
        self.image.facts.extend(facts.into_values());
        Ok(())
    }

    fn leading_relative(&self, table: &[u8], explicit: bool) -> u64 {
        use crate::arch::relocation::Dynamic;
        let width = usize::from(self.image.pointer_size);
        let is_relative = |entry: &&[u8]| {
            let info = crate::util::bytes::read_word(self.image.endian, &entry[width..2 * width]);
            Dynamic::of(self.image.arch, elf::RelocationType(if width == 8 { info as u32 } else { info as u8 as u32 }))
                == Dynamic::Relative
        };
        table.chunks_exact(width * (2 + usize::from(explicit))).take_while(is_relative).count() as u64
    }

    /// A hash table says only which symbols can be looked up, so look up each.
    pub(super) fn hash_table(&mut self, _: usize, header: &'d H::SectionHeader) -> Result<(), Trouble> {
        let (endian, data) = (self.endian, self.data);
        let symbols = self.table.symbol_table_by_index(endian, data, header.link(endian))?;
        let versions = self.table.versions(endian, data)?.unwrap_or_default();
        let (classic, gnu) = (header.hash(endian, data)?, header.gnu_hash(endian, data)?);
        let (mut missed, mut definitions) = (Vec::new(), Vec::new());
        for (index, symbol) in
            symbols.enumerate().filter(|(_, symbol)| !symbol.is_local() && !symbol.is_undefined(endian))
        {
            let name = symbols.symbol_name(endian, symbol)?;
            let version = versions.version(versions.version_index(endian, index).index())?;
            let found = match (&classic, &gnu) {
                (Some((table, _)), _) => table.find(endian, name, elf::hash(name), version, &symbols, &versions),
                (_, Some((table, _))) => table.find(endian, name, elf::gnu_hash(name), version, &symbols, &versions),
                _ => None,
            };
            if found.is_none() {
                missed.push(name);
            }
            let address = symbol.st_value(endian).into();
            definitions.push(Definition { name, version: version.map(|it| it.name()), address });
        }
        if definitions.iter().any(|it| it.version.is_some()) {
            self.image.facts.extend(rival_definitions(definitions));
        }
        let names =
            symbols.iter().map(|symbol| symbols.symbol_name(endian, symbol).ok().filter(|_| !symbol.is_local()));
        let (names, bytes, order) = (names.collect::<Vec<_>>(), header.data(endian, data)?, self.image.endian);
        let is_exact = match classic {
            Some(_) => hashes::is_exact(bytes, order, &names),
            None => hashes::is_exact_gnu(bytes, order, self.image.pointer_size.into(), &names),
        };
        let is_odd = (is_exact != Some(true) || bytes.len() % 4 != 0) && missed.is_empty();
        self.image.irregular("table", self.name(header), [(is_odd, "it does not follow from the symbols")]);
        missed.sort_unstable();
        let value = match missed.is_empty() {
            true => "finds every defined symbol".to_owned(),
            false => format!(
                "misses {} ({})",
                some_of(missed.iter().map(|name| lossy(name))),
                crate::util::text::fingerprint(&missed.join(&0))
            ),
        };
        self.image.facts.push(Fact::semantic(Kind::LookupTable, lossy(self.name(header)), value));
        Ok(())
    }

    pub(super) fn versions(&mut self, _: usize, header: &'d H::SectionHeader) -> Result<(), Trouble> {
        let (endian, data) = (self.endian, self.data);
        let strings = self.table.strings(endian, data, header.link(endian))?;
        if let Some((mut definitions, _)) = header.gnu_verdef(endian, data)? {
            while let Some((definition, mut names)) = definitions.next()? {
                let mut value = format!(
                    // An unversioned reference binds to the first version, so each keeps its number.
                    "number {:?}, revision {}, flags {:#x}, hash {:#x}",
                    definition.vd_ndx.get(endian),
                    definition.vd_version.get(endian),
                    definition.vd_flags.get(endian).0,
                    definition.vd_hash.get(endian)
                );
                let links = names.clone().map_while(Result::ok).map(|name| name.vda_next.get(endian));
                let is_odd = !ends_at(links, definition.vd_cnt.get(endian));
                self.image.irregular("table", self.name(header), [(is_odd, "a wrong count")]);
                while let Some(name) = names.next()? {
                    value += &format!(", {}", lossy(name.name(endian, strings)?));
                }
                self.image.facts.push(Fact::semantic(Kind::Dynamic, "defined versions", value));
            }
        }
        if let Some((mut libraries, _)) = header.gnu_verneed(endian, data)? {
            while let Some((library, mut needs)) = libraries.next()? {
                let subject = format!("versions needed from {}", lossy(library.file(endian, strings)?));
                let links = needs.clone().map_while(Result::ok).map(|need| need.vna_next.get(endian));
                let is_odd = !ends_at(links, library.vn_cnt.get(endian));
                self.image.irregular("table", self.name(header), [(is_odd, "a wrong count")]);
                while let Some(need) = needs.next()? {
                    let (name, flags, hash) =
                        (lossy(need.name(endian, strings)?), need.vna_flags.get(endian).0, need.vna_hash.get(endian));
                    let value = format!(
                        "{name} (revision {}, flags {flags:#x}, hash {hash:#x})",
                        library.vn_version.get(endian)
                    );
                    self.image.facts.push(Fact::semantic(Kind::Dynamic, &subject, value));
                }
            }
        }
        Ok(())
    }
}

/// Whether a chain ends where its count says. The loader follows the links, and other readers the count.
fn ends_at(mut links: impl Iterator<Item = u32>, count: u16) -> bool {
    links.position(|link| link == 0).map(|last| last + 1) == Some(count.into())
}

/// Tags that hold the address of a table, and that `object` takes for numbers: RELR's and Android's.
fn is_table(tag: DynamicTag) -> bool {
    tag == elf::DT_RELR || matches!(tag.0, 0x6000_000f | 0x6000_0011 | 0x6fff_e000)
}

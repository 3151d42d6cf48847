//! Load commands other than segments and the symbol table.

use super::{LE, Loader};
use crate::image::{Fact, Reader, Symbol, SymbolKind};
use crate::model::{Class, Kind, Part, Topic};
use crate::util::Trouble;
use crate::util::text::{fingerprint, hex};
use gimli::Reader as _;
use object::macho::{self, LinkeditDataCommand};
use object::read::macho::{LoadCommandData, LoadCommandVariant as Command};
use sha2::Digest;
use std::collections::BTreeMap;

impl<'d> Loader<'d> {
    pub(super) fn commands(&mut self, commands: &[LoadCommandData<'d, LE>]) {
        // Commands of one kind keep their order: it numbers the libraries, and ranks the search paths.
        let mut listed = BTreeMap::<String, Fact>::new();
        for command in commands {
            let name = format!("{:?}", command.cmd());
            let subject = match self.command(command) {
                Ok(None) => continue,
                Ok(Some(subject)) => subject,
                Err(error) => {
                    self.image.damaged(Part::Program, name, error);
                    continue;
                }
            };
            let (path, content) = spelled(command);
            let (key, text) =
                if subject.is_empty() { (name, content) } else { (subject.into(), format!("{name} {content}")) };
            let fact = listed.entry(key).or_insert_with_key(|key| Fact::semantic(Kind::Dynamic, key, ""));
            fact.value += &if fact.value.is_empty() { text } else { format!(", {text}") };
            fact.is_path |= path.is_some();
            fact.features.extend(path.filter(|_| !subject.is_empty()).map(|path| (Topic::Library, path)));
        }
        self.image.facts.extend(listed.into_values());
        if self.image.is_linked() && !self.is_debug_file() {
            self.offsets_in_data();
        }
    }

    /// Reads a command, or gives the list in which its bytes are compared: "" for its own kind's.
    fn command(&mut self, command: &LoadCommandData<'d, LE>) -> Result<Option<&'static str>, Trouble> {
        match command.variant()? {
            Command::Segment64(..) | Command::Symtab(_) => {}
            Command::Dysymtab(table) => self.dynamic_symbols(table)?,
            Command::DyldInfo(info) => self.dyld_info(info)?,
            Command::LinkeditData(data) => self.linkedit(data)?,
            Command::Uuid(uuid) => {
                self.image.links.id = Some(&uuid.uuid);
                self.image.facts.push(Fact::new(Class::Metadata, Kind::Id, "UUID", hex(&uuid.uuid)));
            }
            Command::EntryPoint(entry) => {
                let fact =
                    Fact::semantic(Kind::Header, "entry point", format!("stack of {:#x}", entry.stacksize.get(LE)));
                self.image.facts.push(fact.at([self.base.wrapping_add(entry.entryoff.get(LE))]));
            }
            Command::BuildVersion(version, tools) => {
                let value = format!(
                    "{:?} {:?}, SDK {:?}",
                    version.platform.get(LE),
                    version.minos.get(LE),
                    version.sdk.get(LE)
                );
                self.image.facts.push(Fact::semantic(Kind::Header, "platform", value));
                self.image.facts.push(Fact::new(Class::Metadata, Kind::Producer, "build tools", hex(tools)));
            }
            Command::Dylib(_) => return Ok(Some("libraries")),
            Command::IdDylib(_)
            | Command::LoadDylinker(_)
            | Command::DyldEnvironment(_)
            | Command::Rpath(_)
            | Command::SubFramework(_)
            | Command::SubClient(_)
            | Command::VersionMin(_)
            | Command::SourceVersion(_)
            | Command::TargetTriple(_)
            | Command::LinkerOption(_) => return Ok(Some("")),
            // It may hold addresses.
            _ => {
                self.image.freeze();
                self.image.facts.push(Fact::opaque(Kind::Header, format!("{:?}", command.cmd()), command.raw_data()));
            }
        }
        Ok(None)
    }

    fn linkedit(&mut self, command: &LinkeditDataCommand<LE>) -> Result<(), Trouble> {
        let bytes = self.part("linker's tables", command.dataoff.get(LE), command.datasize.get(LE).into())?;
        match command.cmd.get(LE) {
            _ if bytes.is_empty() => {}
            macho::LC_DYLD_CHAINED_FIXUPS => self.chained_fixups(command)?,
            macho::LC_DYLD_EXPORTS_TRIE => self.exports(command.exports_trie(LE, self.data)?)?,
            macho::LC_FUNCTION_STARTS => self.function_starts(command)?,
            macho::LC_CODE_SIGNATURE => self.signature(bytes).ok_or("it is cut short")?,
            macho::LC_DATA_IN_CODE => {
                for entry in bytes.as_chunks::<8>().0.iter().map(|&entry| u64::from_le_bytes(entry)) {
                    let start = (entry & 0xffff_ffff).wrapping_add(self.base + self.slide);
                    let (length, kind) = (entry >> 32 & 0xffff, entry >> 48);
                    self.image.marks.data_in_code.push(start..start.saturating_add(length));
                    let value = format!("{length} bytes of kind {kind}");
                    self.image.facts.push(Fact::semantic(Kind::Note, "data in code", value).at([start]));
                }
                self.image.marks.data_in_code.sort_by_key(|run| run.start);
            }
            macho::LC_LINKER_OPTIMIZATION_HINT => {
                let mut reader = Reader::new(bytes, self.image.endian);
                while reader.iter().any(|&byte| byte != 0) {
                    let mut fact =
                        Fact::semantic(Kind::Note, "linker optimization hints", reader.read_uleb128()?.to_string());
                    for _ in 0..reader.read_uleb128()? {
                        fact.places.push(reader.read_uleb128()?.wrapping_add(self.slide));
                    }
                    self.image.facts.push(fact);
                }
            }
            other => {
                self.image.freeze();
                self.image.facts.push(Fact::opaque(Kind::Header, format!("{other:?}"), bytes));
            }
        }
        Ok(())
    }

    /// The list gives the extents of functions that have no symbol, and should hold all that have one.
    fn function_starts(&mut self, command: &LinkeditDataCommand<LE>) -> Result<(), Trouble> {
        let mut starts = std::collections::BTreeSet::new();
        let mut listed = command.function_starts(LE, self.data, self.base)?;
        while let Some(start) = listed.next()? {
            starts.insert(start);
        }
        let functions = || self.image.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Function);
        let missing = functions().filter(|symbol| !starts.contains(&symbol.address));
        let facts: Vec<_> = missing
            .map(|symbol| Fact::semantic(Kind::LookupTable, "function starts", "lacks").at([symbol.address]))
            .collect();
        for symbol in functions() {
            starts.remove(&symbol.address);
        }
        self.image.facts.extend(facts);
        self.image.symbols.extend(starts.into_iter().map(Symbol::boundary));
        Ok(())
    }

    /// Hashes and certificates follow from the content. Entitlements, requirements and flags do not.
    fn signature(&mut self, bytes: &[u8]) -> Option<()> {
        const CODE_DIRECTORY: u32 = 0xfade_0c02;
        const SHA_256: u8 = 2;
        const CERTIFICATES: u32 = 0xfade_0b01;
        let word = |bytes: &[u8], at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
        self.image.facts.push(Fact::new(Class::Metadata, Kind::Id, "code signature", fingerprint(bytes)));
        for index in 0..word(bytes, 8).filter(|&count| count <= 64)? as usize {
            let blob = bytes.get(word(bytes, 16 + 8 * index)? as usize..)?;
            let blob = blob.get(..word(blob, 4)? as usize)?;
            let subject = format!("part {:#x} of the code signature", word(bytes, 12 + 8 * index)?);
            self.image.facts.push(match word(blob, 0)? {
                CODE_DIRECTORY => {
                    let (hashes, pages, limit) =
                        (word(blob, 16)? as usize, word(blob, 28)? as usize, word(blob, 32)? as usize);
                    let &[size, algorithm, _, page] = blob.get(36..)?.first_chunk()?;
                    let stated = blob.get(hashes..)?.chunks(usize::from(size).max(1)).take(pages);
                    let signed = self.data.get(..limit)?.chunks(1usize.checked_shl(page.into())?);
                    // Older algorithms come beside SHA-256, which the system prefers.
                    let is_stale = |(page, hash): &(&[u8], &[u8])| {
                        algorithm == SHA_256 && sha2::Sha256::digest(page)[..] != **hash
                    };
                    let stale = signed.zip(stated).filter(is_stale).count();
                    let value =
                        format!("flags {:#x}, {stale} false hashes of pages, {}", word(blob, 12)?, signer(blob)?);
                    Fact::semantic(Kind::Header, subject, value)
                }
                CERTIFICATES => continue,
                _ => Fact::opaque(Kind::Header, subject, blob),
            });
        }
        Some(())
    }
}

/// What a code directory says of the program, beside its hashes. Later versions have more fields.
fn signer(directory: &[u8]) -> Option<String> {
    const LINKER_SIGNED: u32 = 0x2_0000;
    let word = |at: usize| Some(u32::from_be_bytes(*directory.get(at..)?.first_chunk()?));
    let since = |version: u32, at: usize| word(at).filter(|_| word(8) >= Some(version)).unwrap_or(0);
    let text = |at: u32| {
        let bytes = directory.get(at as usize..).filter(|_| at != 0).unwrap_or(&[]);
        bytes.split(|&byte| byte == 0).next().unwrap_or(&[]).escape_ascii()
    };
    // A linker signs with the name of its output, which is a fact about the build.
    let identifier = text(if word(12)? & LINKER_SIGNED == 0 { word(20)? } else { 0 });
    let (team, rights, runtime) = (text(since(0x2_0200, 48)), since(0x2_0400, 84), since(0x2_0500, 88));
    Some(format!("identifier \"{identifier}\", team \"{team}\", rights {rights:#x}, runtime {runtime:#x}"))
}

/// A command's path if it has one, and its content as text. The zeros after a path follow from its length.
fn spelled(command: &LoadCommandData<LE>) -> (Option<String>, String) {
    let raw = command.raw_data();
    let with_path = || {
        let fields = match command.variant().ok()? {
            Command::Dylib(_) | Command::IdDylib(_) => 3,
            Command::Rpath(_) | Command::LoadDylinker(_) => 0,
            _ => return None,
        };
        let (head, padded) = raw.split_at_checked(12 + 4 * fields)?;
        let words: Vec<_> = head.as_chunks().0[2..].iter().map(|&word| u32::from_le_bytes(word)).collect();
        let path = str::from_utf8(crate::util::bytes::without_padding(padded)).ok()?;
        // A comma would pass for the end of the command.
        if words[0] as usize != head.len() || path.len() == padded.len() || path.contains(['\0', ',', '\\']) {
            return None;
        }
        let text = match words[1..] {
            [time, current, oldest] => format!("{path} (version {current:#x} from {oldest:#x}; time {time})"),
            _ => path.to_owned(),
        };
        Some((Some(path.to_owned()), text))
    };
    with_path()
        .unwrap_or_else(|| (None, raw.get(8..).unwrap_or(&[]).escape_ascii().to_string().replace("\\x00", "\\0")))
}

//! What dyld does to a linked file: rebases and binds, as opcodes or as chains, and the exports.

use super::{LE, Loader};
use crate::arch::{Arch, Reference, Usage, kind};
use crate::image::{Fact, Reader, Role, Symbol, SymbolKind};
use crate::model::Kind;
use crate::util::Trouble;
use crate::util::text::lossy;
use gimli::Reader as _;
use object::macho::{self, DyldInfoCommand, LinkeditDataCommand};
use object::read::macho::{BindOperation, ExportData, ExportsTrieIterator, Fixup, Section as _, Segment as _};

const BIND: u32 = 0x2_0000;
type Imports<'d> = foldhash::HashMap<(&'d [u8], u32), usize>;

impl<'d> Loader<'d> {
    fn slot(&self, segment: usize, offset: u64) -> Result<u64, Trouble> {
        let at = self.segments.get(segment).map(|segment| segment.vmaddr(LE).wrapping_add(offset));
        let is_sound = |&at: &u64| {
            self.image.word(at, 8).is_some()
                && self.image.section_at(at).is_some_and(|section| section.role != Role::Table)
        };
        // An opcode can repeat without end.
        let is_bounded = self.image.relocations.len() < self.data.len();
        at.filter(is_sound)
            .filter(|_| is_bounded)
            .ok_or_else(|| "a fixup is outside the program's code and data".into())
    }

    fn bind(&mut self, at: u64, name: &'d [u8], how: String, addend: i64, imports: &mut Imports<'d>) {
        // References to one name agree only where the versions do.
        let attributes = self.attributes.versioned(&mut self.image, "bound".to_owned(), Some(how));
        let index = *imports.entry((name, attributes)).or_insert_with(|| {
            self.image.symbols.push(Symbol {
                name,
                attributes,
                dynamic: true,
                kind: SymbolKind::Internal,
                ..Symbol::default()
            });
            self.image.symbols.len() - 1
        });
        let reference = Reference::field(at, 8, self.image.symbol_address(index), BIND, Usage::Address);
        reference.push_with_addend(addend, &mut self.image.relocations);
    }

    pub(super) fn dyld_info(&mut self, info: &DyldInfoCommand<LE>) -> Result<(), Trouble> {
        let data = self.data;
        self.part("rebases", info.rebase_off.get(LE), info.rebase_size.get(LE).into())?;
        self.part("binds", info.bind_off.get(LE), info.bind_size.get(LE).into())?;
        let weak = self.part("weak binds", info.weak_bind_off.get(LE), info.weak_bind_size.get(LE).into())?;
        let lazy = self.part("lazy binds", info.lazy_bind_off.get(LE), info.lazy_bind_size.get(LE).into())?;
        self.part("exports", info.export_off.get(LE), info.export_size.get(LE).into())?;
        let mut imports = Imports::default();
        let streams = [
            ("now", info.binds(LE, data, 8)?),
            ("weakly", info.weak_binds(LE, data, 8)?),
            ("lazily", info.lazy_binds(LE, data, 8)?),
        ];
        for (when, mut binds) in streams {
            while let Some(bind) = binds.next()? {
                let at = self.slot(bind.segment_index.into(), bind.segment_offset)?;
                let how = format!("{when} from {:?}, {:?}, {:?}", bind.dylib, bind.kind, bind.flags);
                self.bind(at, bind.symbol, how, bind.addend, &mut imports);
                if when == "lazily" {
                    self.lazy_helper(at, lazy).ok_or("a lazy pointer's helper does not name it")?;
                }
            }
        }
        self.idle_opcodes(info)?;
        // A strong definition that overrides weak ones is named here, and bound nowhere.
        let overriding = weak.split(|&byte| byte == 0).filter_map(|run| run.strip_prefix(&[0x48]));
        self.image
            .facts
            .extend(overriding.map(|name| Fact::semantic(Kind::Dynamic, "overriding definitions", lossy(name))));
        let mut rebases = info.rebases(LE, data, 8)?;
        while let Some(rebase) = rebases.next()? {
            let at = self.slot(rebase.segment_index.into(), rebase.segment_offset)?;
            let target = self.image.word(at, 8).filter(|_| rebase.kind == macho::REBASE_TYPE_POINTER);
            let target = target.ok_or("a rebase is not of a pointer")?;
            self.image.relocations.push(self.image.rebased_pointer(at, 8, target));
        }
        self.exports(info.exports_trie(LE, data)?)
    }

    /// Opcodes after the last that does anything are still checked by the loader.
    fn idle_opcodes(&mut self, info: &DyldInfoCommand<LE>) -> Result<(), Trouble> {
        let (data, mut is_idle) = (self.data, false);
        let streams = [
            info.bind_operations(LE, data)?,
            info.weak_bind_operations(LE, data)?,
            info.lazy_bind_operations(LE, data)?,
        ];
        for mut operations in streams {
            let mut last = None;
            while let Some((opcode, operation)) = operations.next()? {
                let acts =
                    opcode.0 >= macho::BIND_OPCODE_DO_BIND.0 || matches!(operation, BindOperation::SetSymbol { .. });
                last = if matches!(operation, BindOperation::Done) { last } else { Some(acts) };
            }
            is_idle |= last == Some(false);
        }
        let (mut operations, mut last) = (info.rebase_operations(LE, data)?, None);
        while let Some((opcode, _)) = operations.next()? {
            last = if opcode.0 == 0 { last } else { Some(opcode.0 >= macho::REBASE_OPCODE_DO_REBASE_IMM_TIMES.0) };
        }
        self.image.irregular("fixups", b"", [(is_idle || last == Some(false), "opcodes follow the last that acts")]);
        Ok(())
    }

    /// The helpers of lazy binding first take the address of a word of dyld's, which loses its name like any static variable.
    pub(super) fn bound_loader_word(&mut self) {
        let Some(helpers) = self.image.section_named("__TEXT,__stub_helper") else { return };
        let mut references = Vec::new();
        crate::arch::scan(&self.image.code(helpers.address..helpers.end().min(helpers.address + 8)), &mut references);
        let is_last_word = |address: u64| self.image.section_at(address).is_some_and(|it| it.end() - address == 8);
        if let Some(address) = references.first().map(|it| it.target).filter(|&it| is_last_word(it)) {
            self.image.symbols.push(Symbol::boundary(address));
        }
    }

    /// A lazy pointer first leads to a helper, which holds the offset of the opcodes that bind it.
    fn lazy_helper(&mut self, slot: u64, opcodes: &[u8]) -> Option<()> {
        let field = self.image.word(slot, 8)?.wrapping_add(if self.image.arch == Arch::X86_64 { 1 } else { 8 });
        let mut reader = Reader::new(opcodes.get(self.image.word(field, 4)? as usize..)?, self.image.endian);
        let segment = reader.read_u8().ok().filter(|opcode| opcode >> 4 == 7)? & 15;
        self.slot(segment.into(), reader.read_uleb128().ok()?).ok().filter(|&named| named == slot)?;
        self.image.relocations.push(Reference::field(field, 4, slot, kind::OPERAND, Usage::Access));
        Some(())
    }

    pub(super) fn chained_fixups(&mut self, command: &LinkeditDataCommand<LE>) -> Result<(), Trouble> {
        let chains = command.chained_fixups(LE, self.data)?;
        let (mut listed, mut targets, mut imports) = (chains.imports(LE)?, Vec::new(), Imports::default());
        while let Some(import) = listed.next()? {
            let how = format!("{:?}{}", import.dylib, if import.weak_import { ", weak" } else { "" });
            // dyld looks each up, used or not.
            self.image.facts.push(Fact::semantic(Kind::Dynamic, format!("import {}", lossy(import.name)), &how));
            targets.push((import, how));
        }
        let mut segments = chains.segments(LE)?;
        while let Some(starts) = segments.next()? {
            let index = starts.index() as usize;
            let (header, segment) = (starts.header(), *self.segments.get(index).ok_or("a segment does not exist")?);
            let (page, size) = (u64::from(header.page_size.get(LE)), 22 + 2 * u32::from(header.page_count.get(LE)));
            let checks = [
                (![0x1000, 0x4000].contains(&page), "an unusual size of page"),
                (header.segment_offset.get(LE) != segment.vmaddr(LE).wrapping_sub(self.base), "another offset"),
                (page * u64::from(header.page_count.get(LE)) > segment.vmsize(LE), "too many pages"),
                (!(size..size + 8).contains(&header.size.get(LE)), "another size"),
                (header.max_valid_pointer.get(LE) != 0, "a limit on pointers"),
            ];
            self.image.irregular("fixups of", segment.name(), checks);
            let bytes = segment.data(LE, self.data).ok();
            let mut fixups = starts.fixups(LE, self.base, bytes.ok_or("a segment is outside the file")?);
            while let Some((offset, fixup)) = fixups.next()? {
                let at = self.slot(index, offset)?;
                let signing = match fixup {
                    Fixup::Rebase(rebase) => {
                        let target = self.base.wrapping_add(rebase.target_offset);
                        self.image.relocations.push(self.image.rebased_pointer(at, 8, target));
                        rebase.auth
                    }
                    Fixup::Bind(bind) => {
                        let (import, how) = targets.get(bind.ordinal as usize).ok_or("an import does not exist")?;
                        self.bind(
                            at,
                            import.name,
                            how.clone(),
                            import.addend.wrapping_add(bind.addend.into()),
                            &mut imports,
                        );
                        bind.auth
                    }
                    _ => return Err("the fixups of a kernel cache are not read".into()),
                };
                self.image.facts.extend(
                    signing.map(|how| Fact::semantic(Kind::Note, "signed pointers", format!("{how:?}")).at([at])),
                );
            }
        }
        Ok(())
    }

    pub(super) fn exports(&mut self, mut exports: ExportsTrieIterator) -> Result<(), Trouble> {
        while let Some(export) = exports.next()? {
            let (offsets, origin) = match *export.data() {
                ExportData::Regular { address } => (vec![address], String::new()),
                ExportData::StubAndResolver { stub_address, resolver_address } => {
                    (vec![stub_address, resolver_address], String::new())
                }
                ExportData::Reexport { dylib_ordinal, import_name } => {
                    (Vec::new(), format!(", {} of library {dylib_ordinal}", lossy(import_name)))
                }
            };
            let fact = Fact::semantic(
                Kind::Symbol,
                format!("export {}", lossy(export.name())),
                format!("{:?}{origin}", export.flags()),
            );
            let fact = fact.at(offsets.into_iter().map(|offset| self.base.wrapping_add(offset)));
            fact.places.iter().take(1).for_each(|&address| self.image.name_export(address, export.name()));
            self.image.facts.push(fact);
            if self.image.facts.len() > self.data.len() {
                return Err("the trie of exports has more entries than bytes".into());
            }
        }
        Ok(())
    }

    /// Offsets that stand for addresses, and that dyld need not fix up.
    pub(super) fn offsets_in_data(&mut self) {
        let is_template = |kind| kind == macho::S_THREAD_LOCAL_REGULAR || kind == macho::S_THREAD_LOCAL_ZEROFILL;
        let headers: Vec<_> =
            self.sections.iter().filter(|section| section.1.is_none()).map(|section| section.0).collect();
        let template =
            headers.iter().find(|header| is_template(header.section_type(LE))).map_or(0, |header| header.addr(LE));
        for header in headers {
            let (first, stride, width, base) = match header.section_type(LE) {
                macho::S_INIT_FUNC_OFFSETS => (0, 4, 4, self.base),
                macho::S_THREAD_LOCAL_VARIABLES => (16, 24, 8, template),
                _ => {
                    // Swift's and Objective-C's tables hold distances, and nothing marks them.
                    if header.name().starts_with(b"__swift") || header.name() == b"__objc_methlist" {
                        self.image.freeze();
                    }
                    continue;
                }
            };
            for at in (header.addr(LE) + first..header.addr(LE) + header.size(LE)).step_by(stride) {
                let Some(offset) = self.image.word(at, width) else { break };
                self.image.relocations.push(Reference::field(
                    at,
                    width,
                    base.wrapping_add(offset),
                    kind::POINTER,
                    Usage::Access,
                ));
            }
        }
        // Without this flag an executable may have pointers with no rebase.
        if self.header.filetype.get(LE) == macho::MH_EXECUTE && self.header.flags.get(LE).0 & macho::MH_PIE.0 == 0 {
            self.image.linkage = crate::image::Linkage::Fixed;
        }
    }
}

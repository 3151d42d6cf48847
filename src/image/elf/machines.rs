//! What the ELF files of some processors add: their own tables, and limits on what may move.

use super::relocations::SymbolEffect;
use super::{Elf, Loader, arm, powerpc};
use crate::arch::Arch;
use crate::arch::relocation::Dynamic;
use crate::image::unwind_index::Row;
use crate::image::{Image, Linkage, Purpose, Role, SymbolKind};

/// MIPS16, microMIPS and release 6 encode their branches in other ways.
fn has_other_mips_encoding(flags: u32) -> bool {
    flags & 0x0600_0000 != 0 || flags >> 28 >= 9
}
use crate::util::limits::FAR_BASE_DISTANCE;

impl<H: Elf> Loader<'_, H> {
    pub(super) fn machine_specifics(&mut self) {
        let flags = self.header.e_flags(self.endian).0;
        let image = &mut self.image;
        hold_named_anchors(image);
        hold_offsets_like_addresses(image);
        if matches!(image.arch, Arch::X86_64 | Arch::Aarch64) {
            return;
        }
        image.relocations.sort_by_key(|relocation| relocation.at);
        hold_thread_local_data(image);
        let follows_anchors = image.is_linked() && image.arch.finds_references(image.linkage, Role::Variable);
        if image.arch != Arch::X86 && !follows_anchors {
            hold_anchored_data(image);
        }
        match image.arch {
            Arch::Arm => {
                let is_thumb = |symbol| matches!(self.effects.get(&symbol), Some(SymbolEffect::Thumb));
                arm::read(image, flags, is_thumb, self.header.e_entry(self.endian).into());
            }
            Arch::X86 if image.is_linked() => {
                let starts: Vec<_> =
                    [".got", ".got.plt"].iter().filter_map(|name| Some(image.section_named(name)?.address)).collect();
                let mut code = image.sections.iter().filter(|section| section.role == Role::Code);
                image.marks.got = code
                    .find_map(|it| crate::arch::find_got(&image.code(it.address..it.end()), &starts))
                    .or(image.marks.got);
            }
            Arch::S390 if image.is_linked() && image.pointer_size == 4 => {
                image.sections.iter_mut().for_each(|section| section.rigid = true);
            }
            Arch::RiscV if image.is_linked() => {
                for symbol in image.symbols.iter_mut().filter(|symbol| symbol.name == b"__global_pointer$") {
                    symbol.kind = SymbolKind::Internal;
                }
            }
            Arch::PowerPc64 => powerpc::read(image, flags, self.lazy_table),
            Arch::Mips => {
                for section in &mut image.sections {
                    // `R_MIPS_LO16` holds only 16 bits of its offset into a section.
                    section.rigid |= image.pointer_size == 4 && section.size >= 0x8000
                        || section.role == Role::Code && has_other_mips_encoding(flags);
                }
                procedure_descriptors(image);
            }
            _ => {}
        }
    }
}

/// mold has the loader look up a thread-local section anchor by its name, so no reference leads to what lies behind it.
fn hold_named_anchors(image: &mut Image) {
    let has_anchor = image.symbols.iter().any(|symbol| symbol.dynamic && symbol.name.starts_with(b".LANCHOR"));
    for section in image.sections.iter_mut().filter(|_| has_anchor) {
        section.rigid |= section.purpose == Purpose::ThreadLocal;
    }
}

/// At a fixed address, an offset into a block of megabytes passes for an address, and is not followed to its variable.
fn hold_offsets_like_addresses(image: &mut Image) {
    let reach = image.marks.tls.filter(|_| image.linkage == Linkage::Fixed).map(|it| it.size.saturating_add(it.align));
    if reach.is_some_and(|it| it.saturating_add(FAR_BASE_DISTANCE) > image.loaded().start) {
        image.sections.iter_mut().for_each(|section| section.rigid |= section.purpose == Purpose::ThreadLocal);
    }
}

/// Offsets from the thread pointer are followed only in i386 code for a fixed address. s390x keeps the offset of the
/// slots for `__tls_get_offset` among its constants.
fn hold_thread_local_data(image: &mut Image) {
    let arch = image.arch;
    let is_unfollowed = image.is_linked() && (arch, image.linkage) != (Arch::X86, Linkage::Fixed);
    let is_module = |kind: u32| Dynamic::of(arch, object::elf::RelocationType(kind)) == Dynamic::ThreadModule;
    let has_slots = arch == Arch::S390 && image.relocations.iter().any(|relocation| is_module(relocation.kind));
    for section in image.sections.iter_mut().filter(|_| is_unfollowed) {
        section.rigid |= section.purpose == Purpose::ThreadLocal || has_slots && *section.name == *b".got";
    }
}

/// gcc reaches a variable by an offset from a neighbour, its section anchor, with no relocation.
/// LLVM makes one symbol of the variables that it treats so.
fn hold_anchored_data(image: &mut Image) {
    let is_llvm = image.is_compiled_by_llvm();
    let is_linked = image.is_linked();
    let mut is_target = vec![is_linked; image.sections.len()];
    for relocation in &image.relocations {
        if let Some(index) = image.section_index(relocation.target) {
            is_target[index] = true;
        }
    }
    for (section, is_target) in image.sections.iter_mut().zip(is_target) {
        let is_listed = section.is_linker_made() || section.is_ordered() || section.is_merged() && !is_linked;
        let is_table = section.purpose == Purpose::ExceptionTables
            || matches!(section.family(), b".toc" | b".opd" | b".ARM.exidx");
        let may_be_anchored = matches!(section.role, Role::Constant | Role::Variable) && !is_listed && !is_table;
        section.rigid |= !is_llvm && is_target && may_be_anchored;
    }
}

/// Each entry of MIPS's `.pdr` is a function's address and seven words about its frame.
fn procedure_descriptors(image: &mut Image) {
    image.check_relocation_types(".pdr", object::elf::R_MIPS_32.0);
    let Some(index) = image.sections.iter().position(|section| *section.name == *b".pdr") else { return };
    let section = &image.sections[index];
    let entry = |at: u64| {
        let [relocation] = image.relocations_in(at..at + 32) else { return None };
        let in_place = if relocation.width == 0 { image.word(at, 4)? } else { 0 };
        let start = image.definition(image.relocated(at)?).wrapping_add(in_place);
        image.section_at(start).filter(|section| section.role == Role::Code)?;
        let row = |word: u64| Some(Row { start, rule: image.word(at + 4 * word, 4)? as u32, ..Row::default() });
        (1..8).map(row).collect::<Option<Vec<_>>>()
    };
    // A table in another form stays opaque.
    if let Some(rows) = (section.address..section.end()).step_by(32).map(entry).collect::<Option<Vec<_>>>()
        && image.unwind_exactly(&rows.concat()).is_ok()
    {
        image.sections[index].role = Role::Table;
    }
}

//! The rules for fields of ELF headers and symbols that nothing else reads.

use super::{ADDRESS_SIGNIFICANCE, CALL_GRAPH_PROFILE, Elf, Loader, Slot};
use crate::image::irregular::overlap;
use object::elf::{self, SectionType};
use object::read::elf::{CompressionHeader, SectionHeader, Sym};

const RELOCATIONS: [SectionType; 3] = [elf::SHT_REL, elf::SHT_RELA, elf::SHT_CREL];

/// The types of section that `sh_link` may name, or `None` where it is not known what the field is for.
fn linked_types(kind: SectionType) -> Option<&'static [SectionType]> {
    Some(match kind {
        elf::SHT_SYMTAB | elf::SHT_DYNSYM | elf::SHT_DYNAMIC | elf::SHT_GNU_VERDEF | elf::SHT_GNU_VERNEED => {
            &[elf::SHT_STRTAB]
        }
        elf::SHT_HASH | elf::SHT_GNU_HASH | elf::SHT_GNU_VERSYM => &[elf::SHT_DYNSYM],
        elf::SHT_GROUP | elf::SHT_SYMTAB_SHNDX => &[elf::SHT_SYMTAB],
        elf::SHT_REL | elf::SHT_RELA | elf::SHT_CREL | ADDRESS_SIGNIFICANCE | CALL_GRAPH_PROFILE => return None,
        _ => &[],
    })
}

impl<H: Elf> Loader<'_, H> {
    pub(super) fn malformed_headers(&mut self) {
        let (endian, header) = (self.endian, self.header);
        let has_segments = !self.segments.is_empty();
        let entry_size = usize::from(header.e_phentsize(endian));
        let checks = [
            (overlap(self.table.iter().skip(1).filter_map(|section| section.file_range(endian))), "sections overlap"),
            (!has_segments && header.e_phoff(endian).into() != 0, "an offset for no program headers"),
            (!has_segments && header.e_phnum(endian) != 0, "a count of program headers that have no offset"),
            (![0, size_of::<H::ProgramHeader>()].contains(&entry_size), "program headers of another size"),
        ];
        self.image.irregular("ELF header", b"", checks);
        let Some(null) = self.table.iter().next() else { return };
        // It holds the counts that overflow the file's header.
        let overflows = self.table.len() >= 0xff00 || self.segments.len() >= 0xffff;
        let is_blank = overflows || object::bytes_of(null).iter().all(|&byte| byte == 0);
        self.image.irregular("header of section 0", b"", [(!is_blank, "it is not blank")]);

        let groups = self.table.iter().filter_map(|section| section.group(endian, self.data).ok()?);
        let grouped: foldhash::HashSet<_> =
            groups.flat_map(|group| group.1).map(|member| member.get(endian) as usize).collect();
        for (index, section) in self.table.iter().enumerate().skip(1) {
            // gold leaves the flag on the relocations that it keeps, where no loader or linker reads it.
            let is_kept = self.image.is_linked() && matches!(section.sh_type(endian), elf::SHT_REL | elf::SHT_RELA);
            let is_flagged = section.sh_flags(endian).contains(elf::SHF_GROUP) && !is_kept;
            let checks = (self.shape(section).into_iter().chain(self.links(section)))
                .chain(self.use_of(section, &self.slots[index]))
                .chain([(is_flagged != grouped.contains(&index), "SHF_GROUP disagrees with the groups")]);
            self.image.irregular("header of", self.name(section), checks);
        }
    }

    fn shape(&self, section: &H::SectionHeader) -> [(bool, &'static str); 6] {
        let (endian, kind) = (self.endian, section.sh_type(self.endian));
        let entry_size = match kind {
            elf::SHT_REL => Some(size_of::<H::Rel>()),
            elf::SHT_RELA => Some(size_of::<H::Rela>()),
            elf::SHT_SYMTAB | elf::SHT_DYNSYM => Some(size_of::<H::Sym>()),
            elf::SHT_DYNAMIC => Some(size_of::<H::Dyn>()),
            elf::SHT_GROUP | elf::SHT_SYMTAB_SHNDX | elf::SHT_HASH => Some(4),
            elf::SHT_GNU_VERSYM => Some(2),
            _ => None,
        };
        let [align, address, offset, stated]: [u64; 4] = [
            section.sh_addralign(endian),
            section.sh_addr(endian),
            section.sh_offset(endian),
            section.sh_entsize(endian),
        ]
        .map(Into::into);
        let bytes = section.data(endian, self.data).unwrap_or(&[]);
        let is_open = |end: Option<&u8>| kind == elf::SHT_STRTAB && end.is_some_and(|&byte| byte != 0);
        [
            (align != 0 && !align.is_power_of_two(), "an alignment that is no power of two"),
            (entry_size.is_some_and(|size| stated != size as u64), "entries of another size"),
            (address != 0 && !self.is_loaded(section), "an address, though it is not loaded"),
            (kind != elf::SHT_NOBITS && offset > self.data.len() as u64, "an offset outside the file"),
            (is_open(bytes.first()), "it does not start with NUL"),
            (is_open(bytes.last()), "it does not end with NUL"),
        ]
    }

    /// `sh_link` and `sh_info`.
    fn links(&self, section: &H::SectionHeader) -> [(bool, &'static str); 3] {
        let (endian, data) = (self.endian, self.data);
        let (kind, flags, info) = (section.sh_type(endian), section.sh_flags(endian), section.sh_info(endian));
        let link = self.table.iter().nth(section.sh_link(endian) as usize).map(|linked| linked.sh_type(endian));
        let is_link_sound = link.is_some_and(|link| match linked_types(kind) {
            _ if flags.contains(elf::SHF_LINK_ORDER) || kind == elf::SHT_NOBITS && self.image.is_linked() => true,
            // A static program's relocations need no symbols.
            None => [elf::SHT_NULL, elf::SHT_SYMTAB, elf::SHT_DYNSYM].contains(&link),
            Some([]) => link == elf::SHT_NULL,
            Some(types) => types.contains(&link),
        });
        let target = self.table.iter().nth(info as usize);
        let is_info_sound = match kind {
            elf::SHT_SYMTAB | elf::SHT_DYNSYM => {
                u64::from(info) * size_of::<H::Sym>() as u64 <= section.sh_size(endian).into()
            }
            elf::SHT_GROUP => true,
            // A debug file keeps the field of a table whose bytes it drops.
            elf::SHT_NOBITS if self.image.is_linked() && !flags.contains(elf::SHF_WRITE) => true,
            elf::SHT_GNU_VERDEF => {
                matches!(section.gnu_verdef(endian, data), Ok(Some((list, _))) if list.clone().count() == info as usize)
            }
            elf::SHT_GNU_VERNEED => {
                matches!(section.gnu_verneed(endian, data), Ok(Some((list, _))) if list.clone().count() == info as usize)
            }
            _ if RELOCATIONS.contains(&kind) || flags.contains(elf::SHF_INFO_LINK) => target.is_some(),
            _ => info == 0,
        };
        // Linker scripts and `strip` go by these names.
        let name = self.name(section);
        let is_misnamed = match kind {
            _ if self.is_loaded(section) => false,
            elf::SHT_SYMTAB => name != b".symtab",
            _ if RELOCATIONS.contains(&kind) => {
                let prefix = name.strip_suffix(target.map_or(&[][..], |target| self.name(target)));
                !matches!(prefix, Some(b".rel" | b".rela" | b".crel"))
            }
            _ => false,
        };
        [(!is_link_sound, "a wrong sh_link"), (!is_info_sound, "a wrong sh_info"), (is_misnamed, "an unusual name")]
    }

    /// What would make a linker treat DWARF, or the file's own bookkeeping, in another way.
    fn use_of(&self, section: &H::SectionHeader, slot: &Slot) -> Vec<(bool, &'static str)> {
        let (endian, name) = (self.endian, self.name(section));
        let (kind, flags) = (section.sh_type(endian), section.sh_flags(endian).0);
        let (merged, entry_size) = (elf::SHF_MERGE.0 | elf::SHF_STRINGS.0, section.sh_entsize(endian).into());
        let is_text =
            |holds_text: bool| if holds_text && flags & merged == merged && entry_size == 1 { merged } else { 0 };
        let usual = match slot {
            Slot::Placed { .. } if name == super::BUILD_ID => elf::SHF_ALLOC.0,
            Slot::Placed { .. } => return Vec::new(),
            Slot::Consumed if RELOCATIONS.contains(&kind) => elf::SHF_INFO_LINK.0,
            Slot::Consumed => is_text(kind == elf::SHT_PROGBITS),
            Slot::Debug { name, .. } if name.ends_with(".dwo") => {
                is_text(name.ends_with("_str.dwo")) | elf::SHF_COMPRESSED.0 | elf::SHF_EXCLUDE.0
            }
            Slot::Debug { name, .. } => is_text(name.ends_with("_str")) | elf::SHF_COMPRESSED.0,
        };
        let mut checks = vec![(flags & !(usual | elf::SHF_GROUP.0) != 0, "unusual flags")];
        if let Slot::Debug { name: usual_name, .. } = slot {
            let align = match section.compression(endian, self.data) {
                Ok(Some((compression, ..))) => compression.ch_addralign(endian).into(),
                _ => section.sh_addralign(endian).into(),
            };
            checks.extend([
                (![elf::SHT_PROGBITS, elf::SHT_MIPS_DWARF].contains(&kind), "an unusual type"),
                (self.image.pads_dwarf(usual_name, align), "an alignment that calls for padding"),
                (name != usual_name.as_bytes() && !name.starts_with(b".zdebug_"), "an unusual name"),
            ]);
        }
        checks
    }

    /// Checks a symbol that is not compared, because it stands only for its place.
    pub(super) fn malformed_label(
        &mut self,
        index: usize,
        name: &[u8],
        raw: &H::Sym,
        section: Option<object::SectionIndex>,
    ) {
        let endian = self.endian;
        let header = section.and_then(|section| self.table.section(section).ok());
        let is_thread_local = header.is_some_and(|header| header.sh_flags(endian).contains(elf::SHF_TLS));
        let is_outside = header.is_some_and(|header| {
            raw.st_value(endian).into().wrapping_sub(header.sh_addr(endian).into()) > header.sh_size(endian).into()
                // Once linked, nothing uses a label in DWARF, and dwz leaves it behind.
                && (self.is_loaded(header) || !self.image.is_linked())
                && !header.sh_flags(endian).contains(elf::SHF_COMPRESSED)
                && !self.name(header).starts_with(b".zdebug")
        });
        // gcc puts an anchor where the offsets from it reach furthest.
        let is_anchor = name.starts_with(b".LANCHOR");
        let breach = match raw.st_type() {
            _ if index == 0 => object::bytes_of(raw).iter().any(|&byte| byte != 0).then_some("symbol 0 is not blank"),
            // Older linkers leave the symbols of the sections that they dropped.
            _ if header.is_none() && !self.image.is_linked() => Some("a label is in no section"),
            _ if is_outside && !is_anchor && !(is_thread_local && self.image.is_linked()) => {
                Some("a label is outside its section")
            }
            _ if raw.st_other().0 > 3 => Some("a label has a processor's flags"),
            elf::STT_SECTION if !raw.is_local() => Some("a section's symbol is not local"),
            elf::STT_SECTION if !self.image.is_linked() && raw.st_value(endian).into() != 0 => {
                Some("a section's symbol is not at its start")
            }
            elf::STT_SECTION if raw.st_name(endian) != 0 => Some("a section's symbol has a name of its own"),
            elf::STT_TLS if !is_thread_local => Some("a thread-local label is in another kind of section"),
            elf::STT_NOTYPE | elf::STT_OBJECT | elf::STT_FUNC | elf::STT_SECTION | elf::STT_TLS => None,
            _ => Some("a label has an unusual type"),
        };
        self.image.irregular("symbol table", b"", breach.map(|breach| (true, breach)));
    }
}

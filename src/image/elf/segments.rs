//! Program headers, described by the sections that they cover, so that a move changes nothing.

use super::{BUILD_ID, Elf, Loader};
use crate::image::{Fact, Stored};
use crate::model::Kind;
use crate::util::text::lossy;
use object::elf;
use object::read::elf::{ProgramHeader, SectionHeader};

const PAGE: u64 = 4096;
const RELRO_PADDING: &str = ".relro_padding";

impl<H: Elf> Loader<'_, H> {
    pub(super) fn segment_facts(&mut self) {
        let endian = self.endian;
        if self.segments.len() > 1000 {
            self.image.damaged(crate::model::Part::Program, "program headers", "there are more than the limit of 1000");
            return;
        }
        let loads = self.segments.iter().filter(|segment| segment.p_type(endian) == elf::PT_LOAD);
        if !loads.is_sorted_by_key(|segment| segment.p_vaddr(endian).into()) {
            self.image.facts.push(Fact::semantic(Kind::Header, "PT_LOAD", "out of order"));
        }
        let relro = self.segments.iter().find(|it| it.p_type(endian) == elf::PT_GNU_RELRO);
        self.image.relro = relro
            .map(|it| it.p_vaddr(endian).into()..it.p_vaddr(endian).into().saturating_add(it.p_memsz(endian).into()));
        self.image.stored = self.segments.iter().filter_map(|it| self.stored(it)).collect();
        let facts: Vec<_> = self.segments.iter().filter_map(|segment| self.segment(segment)).collect();
        self.image.facts.extend(facts);
    }

    /// Whether a segment's address comes from the size of the one before it, and so was not chosen.
    fn follows_another(&self, segment: &H::ProgramHeader) -> bool {
        let endian = self.endian;
        let (start, page): (u64, u64) = (segment.p_vaddr(endian).into(), segment.p_align(endian).into().max(1));
        let loads =
            self.segments.iter().filter(|other| other.p_type(endian) == elf::PT_LOAD && !std::ptr::eq(*other, segment));
        let mut ends = loads.map(|other| {
            [other.p_memsz(endian), other.p_filesz(endian)]
                .map(|size| other.p_vaddr(endian).into().saturating_add(size.into()))
        });
        let align = self.alignment_at(start).min(page);
        // A linker goes on to the next page, then to the offset that the segment has in the file, and then aligns it.
        ends.any(|[end, end_in_file]| {
            let is_rounded_up = start.is_multiple_of(page) && end_in_file.wrapping_neg() % page < align;
            let keeps_offset = |end: u64| start.wrapping_sub(end) % page < align.max(PAGE);
            // GNU ld moves such a segment up until RELRO ends with a page.
            let is_relro = self.image.relro.as_ref().is_some_and(|it| it.start == start);
            end <= start
                && start / page <= end.div_ceil(page).saturating_add(u64::from(is_rounded_up || is_relro))
                && (is_relro || start.is_multiple_of(page) || keeps_offset(end) || keeps_offset(end_in_file))
        })
    }

    /// Firmware stores its data after its code, wherever that ends.
    fn stored(&self, segment: &H::ProgramHeader) -> Option<Stored> {
        let endian = self.endian;
        let (start, address): (u64, u64) = (segment.p_vaddr(endian).into(), segment.p_paddr(endian).into());
        let others = self.segments.iter().filter(|_| address != start);
        let ends = others.map(|it| it.p_paddr(endian).into().wrapping_add(it.p_filesz(endian).into()));
        let gap = ends.map(|end| address.wrapping_sub(end)).min().filter(|&it| it < PAGE)?;
        Some(Stored { address, gap, align: self.alignment_at(start) })
    }

    fn sections_at(&self, start: u64) -> impl Iterator<Item = &H::SectionHeader> {
        self.table.iter().filter(move |it| self.is_loaded(it) && it.sh_addr(self.endian).into() == start)
    }

    fn alignment_at(&self, start: u64) -> u64 {
        self.sections_at(start).map(|it| it.sh_addralign(self.endian).into()).fold(1, u64::max)
    }

    fn segment(&self, segment: &H::ProgramHeader) -> Option<Fact> {
        let endian = self.endian;
        let kind = segment.p_type(endian);
        let [start, size, offset, file_size, physical, align]: [u64; 6] = [
            segment.p_vaddr(endian),
            segment.p_memsz(endian),
            segment.p_offset(endian),
            segment.p_filesz(endian),
            segment.p_paddr(endian),
            segment.p_align(endian),
        ]
        .map(Into::into);
        let end = start.saturating_add(size);
        let mut value = format!("{:?}, aligned to {align:#x}", segment.p_flags(endian));
        let (mut names, mut first, mut last, mut last_in_file) = (Vec::new(), end, start, start);
        let mut last_content = start;
        for section in self
            .table
            .iter()
            .filter(|section| self.is_loaded(section) && self.is_thread_bss(section) <= (kind == elf::PT_TLS))
        {
            let (address, length): (u64, u64) = (section.sh_addr(endian).into(), section.sh_size(endian).into());
            let section_end = address.saturating_add(length);
            if length == 0
                || section_end <= start
                || address >= end
                || kind == elf::PT_TLS && !section.sh_flags(endian).contains(elf::SHF_TLS)
            {
                continue;
            }
            let mut name = lossy(self.name(section));
            // The loader protects the whole of the first page.
            let start_of_effect = if kind == elf::PT_GNU_RELRO { start - start % PAGE } else { start };
            if address < start_of_effect || section_end > end {
                // `.got.plt` grows with each import, and the part of it that is covered does not.
                name += &format!(
                    " (its bytes {:#x}..{:#x})",
                    start.saturating_sub(address),
                    end.min(section_end) - address
                );
            }
            if let Some((in_file, _)) = section.file_range(endian) {
                // The loader goes by the segment, and dwarfdiff by the section: they must agree.
                let slip = in_file.wrapping_sub(offset).wrapping_sub(address.wrapping_sub(start));
                if slip != 0 && kind != elf::PT_GNU_RELRO {
                    name += &format!(" (loaded from {slip:#x} bytes away)");
                }
                last_in_file = last_in_file.max(section_end.min(end));
            }
            (first, last) = (first.min(address.max(start)), last.max(section_end.min(end)));
            if self.name(section) != RELRO_PADDING.as_bytes() {
                last_content = last;
            }
            names.push(name);
        }
        if kind == elf::PT_NOTE
            && names == [lossy(BUILD_ID)]
            && segment.p_flags(endian) == elf::PF_R
            && align == 4
            && size == file_size
            && (first, last) == (start, end)
            && physical == start
        {
            return None;
        }
        names.retain(|name| name.as_bytes() != BUILD_ID && name != RELRO_PADDING);
        names.sort();
        let headers = self.header.e_phoff(endian).into();
        if kind == elf::PT_PHDR && (offset, size) == (headers, size_of_val(self.segments) as u64) && size == file_size {
            let load = self.segments.iter().find(|load| load.p_type(endian) == elf::PT_LOAD);
            let mapped = load.map(|load| {
                load.p_vaddr(endian).into().wrapping_add(offset).wrapping_sub(load.p_offset(endian).into())
            });
            value += &if mapped == Some(start) { String::new() } else { format!(", at {start:#x}") };
        } else if size == 0 || kind == elf::PT_GNU_STACK {
            value += &format!(", {size:#x} bytes, {file_size:#x} in the file");
        } else {
            // Linkers round a segment's ends to a page or to a section's alignment.
            let slack = |reach: u64, covered: u64| {
                reach >= covered && reach - covered < (1u64 << reach.trailing_zeros().min(16)).max(1)
            };
            let with_headers = offset == 0 && kind == elf::PT_LOAD;
            value += &if with_headers {
                format!(", from the file's header at {start:#x}")
            } else if slack(first, start) {
                String::new()
            } else {
                format!(", {:#x} bytes before", first - start)
            };
            if names.is_empty() && with_headers {
                last = end;
                last_in_file = end;
            }
            // GNU ld sizes the segment before it merges `.sframe`.
            let is_shrunk =
                self.image.section_named(".sframe").is_some_and(|table| table.end() == last) && size == file_size;
            if !slack(end, last) && !is_shrunk {
                value += &format!(", {:#x} bytes after", end - last);
            }
            let file_end = start.saturating_add(file_size);
            // What the file supplies beyond its sections takes the place of zeros.
            let beyond = self
                .data
                .get(offset.saturating_add(last_in_file - start) as usize..offset.saturating_add(file_size) as usize);
            let is_misread = file_end < last_in_file
                || file_size > size
                || file_end > last_in_file
                    && !beyond.is_some_and(|bytes| bytes.iter().all(|byte| matches!(byte, 0 | 0xcc | 0xd4)));
            // RELRO only protects what another segment has loaded.
            if is_misread && (kind != elf::PT_GNU_RELRO || file_size > size) {
                value += &format!(", {:#x} more bytes from the file", file_end.wrapping_sub(last_in_file) as i64);
            }
            value += &format!(": {}", names.join(" "));
        }
        if kind == elf::PT_LOAD && !self.follows_another(segment) {
            value += &format!(", placed at {start:#x}");
            // A processor or a boot loader expects its table there.
            let first = self.sections_at(start).find(|it| it.sh_size(endian).into() > 0);
            value.extend(first.map(|it| format!(" with {}", lossy(self.name(it)))));
        }
        // The loader protects only whole pages.
        if kind == elf::PT_GNU_RELRO && !end.is_multiple_of(PAGE) {
            value += ", ending within a page";
        }
        // A kernel with larger pages protects the last of them only if the linker filled it up.
        if kind == elf::PT_GNU_RELRO && end - last_content >= PAGE {
            value += ", filled up to a large page";
        }
        let is_section = |section: &H::SectionHeader| section.file_range(endian) == Some((offset, file_size));
        if names.is_empty() && file_size > 0 && self.table.iter().any(is_section) {
            value += ", a section that is not loaded";
        }
        if physical != start {
            value += &match self.stored(segment) {
                Some(_) => ", stored after another segment".to_owned(),
                None if physical < start => format!(", stored {:#x} lower", start - physical),
                None => format!(", stored {:#x} higher", physical - start),
            };
        }
        let name = elf::machine_names(self.header.e_machine(endian)).pt.name(kind);
        let protection = match kind {
            elf::PT_GNU_RELRO => Some("RELRO"),
            elf::PT_GNU_STACK if !segment.p_flags(endian).contains(elf::PF_X) => Some("non-executable stack"),
            _ => None,
        };
        let subject = name.map_or_else(|| format!("program header {:#x}", kind.0), str::to_owned);
        Some(Fact::semantic(Kind::Header, subject, value).protecting(protection))
    }
}

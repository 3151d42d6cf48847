//! The rules for fields of load commands that only say where things are.

use super::{LE, Loader};
use crate::image::irregular::{has_tail, overlap};
use object::macho::{self, Section64, SegmentCommand64};
use object::read::macho::{LoadCommandData, LoadCommandVariant as Command, MachHeader, Section as _, Segment as _};

/// The smaller and the larger size of a page.
const PAGES: [u64; 2] = [0x1000, 0x4000];

fn holds((start, size): (u64, u64), (inner, length): (u64, u64)) -> bool {
    inner.checked_sub(start).and_then(|within| within.checked_add(length)).is_some_and(|end| end <= size)
}

impl Loader<'_> {
    pub(super) fn malformed_commands(&mut self, commands: &[LoadCommandData<LE>]) {
        let length = self.data.len() as u64;
        let total: u64 = commands.iter().map(|command| u64::from(command.cmdsize())).sum();
        let mapped = self.segments.iter().map(|segment| (segment.vmaddr(LE), segment.vmsize(LE)));
        let is_gap = |((start, size), (next, _)): ((u64, u64), (u64, u64))| {
            next.wrapping_sub(start.wrapping_add(size)) >= PAGES[1]
        };
        let placed = self.sections.iter().map(|(section, _)| (section.addr(LE), section.size(LE)));
        let parts = self.image.parts.iter().map(|part| (part.1.as_ptr().addr() as u64, part.1.len() as u64));
        let checks = [
            (total != u64::from(self.header.sizeofcmds(LE)), "a wrong total size"),
            (overlap(mapped.clone()), "segments overlap in memory"),
            (mapped.clone().zip(mapped.skip(1)).any(is_gap), "a gap between segments"),
            (overlap(self.segments.iter().map(|segment| segment.file_range(LE))), "segments overlap in the file"),
            (overlap(placed), "sections overlap"),
            (
                overlap(parts.chain([(self.data.as_ptr().addr() as u64, size_of_val(self.header) as u64 + total)])),
                "tables overlap",
            ),
        ];
        self.image.irregular("load commands", b"", checks);
        for command in commands {
            let size = command.cmdsize() as usize;
            let is_sound = match command.variant() {
                Ok(Command::Segment64(segment, bytes)) => {
                    let sections = segment.sections(LE, bytes).unwrap_or(&[]);
                    self.malformed_segment(segment, sections);
                    size_of_val(sections) == bytes.len()
                }
                Ok(Command::BuildVersion(version, tools)) => {
                    tools.len() as u64 == 8 * u64::from(version.ntools.get(LE))
                }
                Ok(Command::Dysymtab(table)) => {
                    let unused = [table.tocoff, table.modtaboff, table.extrefsymoff, table.extreloff, table.locreloff];
                    let listed = u64::from(table.iundefsym.get(LE)) + u64::from(table.nundefsym.get(LE));
                    let symbols = self.image.symbols.iter().filter(|symbol| !symbol.dynamic && !symbol.name.is_empty());
                    let runs = [(table.ilocalsym, table.nlocalsym), (table.iextdefsym, table.nextdefsym)];
                    let ends = runs.map(|(first, count)| u64::from(first.get(LE)) + u64::from(count.get(LE)));
                    unused.iter().all(|offset| u64::from(offset.get(LE)) <= length)
                        && table.ilocalsym.get(LE) == 0
                        && ends == [table.iextdefsym, table.iundefsym].map(|first| u64::from(first.get(LE)))
                        && listed >= symbols.count() as u64
                        && size == size_of_val(table)
                }
                _ => true,
            };
            let name = format!("{:?}", command.cmd());
            self.image.irregular("command", name.as_bytes(), [(!is_sound, "its counts or offsets do not add up")]);
        }
    }

    fn malformed_segment(&mut self, segment: &SegmentCommand64<LE>, sections: &[Section64<LE>]) {
        let (file, memory) = (segment.file_range(LE), (segment.vmaddr(LE), segment.vmsize(LE)));
        let (length, is_loaded) = (self.data.len() as u64, self.image.is_linked() && !self.is_debug_file());
        let is_tables = segment.name() == b"__LINKEDIT";
        let ends =
            sections.iter().map(|section| section.addr(LE).wrapping_add(section.size(LE)).wrapping_sub(memory.0));
        let used = ends.max().unwrap_or(file.1);
        let checks = [
            (has_tail(&segment.segname), "bytes after its name"),
            (!holds((0, length), file), "it reaches outside the file"),
            (file.1 > memory.1, "it is larger in the file than in memory"),
            (is_loaded && (memory.0 | file.0) % PAGES[0] != 0, "it does not start a page"),
            (is_loaded && !is_tables && (memory.1 | file.1) % PAGES[0] != 0, "it does not end a page"),
            (is_loaded && used > 0 && memory.1.saturating_sub(used) >= PAGES[1], "it has unused pages"),
            (is_loaded && is_tables && file.0.wrapping_add(file.1) != length, "it does not end the file"),
        ];
        self.image.irregular("segment", segment.name(), checks);
        for section in sections {
            let (offset, size) = (u64::from(section.offset(LE)), section.size(LE));
            let has_bytes = section.file_size(LE).is_some() && !(self.is_debug_file() && offset == 0);
            let is_indirect = [
                macho::S_SYMBOL_STUBS,
                macho::S_NON_LAZY_SYMBOL_POINTERS,
                macho::S_LAZY_SYMBOL_POINTERS,
                macho::S_THREAD_LOCAL_VARIABLE_POINTERS,
            ]
            .contains(&section.section_type(LE));
            let is_dwarf = section.segment_name() == b"__DWARF";
            let checks = [
                (has_tail(&section.sectname) || has_tail(&section.segname), "bytes after its name"),
                (!holds(memory, (section.addr(LE), size)), "it is outside its segment"),
                (has_bytes && size > 0 && !holds(file, (offset, size)), "it is outside its segment in the file"),
                (!has_bytes && offset != 0, "an offset for no bytes"),
                (u64::from(section.reloff(LE)) > length, "relocations outside the file"),
                (!is_indirect && section.reserved1(LE) != 0, "a reserved field is in use"),
                (is_dwarf && section.reserved2(LE) | section.reserved3(LE) != 0, "reserved fields are in use"),
                (section.align(LE) > 15, "an alignment that no linker gives"),
            ];
            self.image.irregular("header of", section.name(), checks);
        }
    }
}

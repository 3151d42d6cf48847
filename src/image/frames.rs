//! The entries of `.eh_frame` and `.debug_frame`: which code each covers, and what it refers to.

use super::{Fact, Image, Linkage, Reader};
use crate::arch::{Arch, Reference, Usage, kind};
use crate::model::{Kind, Part};
use crate::util::bytes::read_word;
use gimli::{BaseAddresses, CieOrFde, DebugFrame, EhFrame, Pointer, UnwindSection};
use std::borrow::Cow;

#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub start: u64,
    pub size: u64,
    /// Where the entry is in its section.
    pub offset: usize,
    pub exception_table: Option<u64>,
}

#[derive(Debug, Default)]
pub struct Frames<'d> {
    /// `.eh_frame`, with an object's relocations applied.
    pub(super) data: Cow<'d, [u8]>,
    pub(super) address: u64,
    /// Sorted by their start.
    pub unwind: Vec<Frame>,
    pub debug: Vec<Frame>,
    /// Where the code of each unwind entry ends, sorted.
    pub ends: Vec<u64>,
}

impl Frames<'_> {
    pub fn bytes(&self) -> (u64, &[u8]) {
        (self.address, &self.data)
    }

    /// Whether the code of an unwind entry ends at an address.
    pub fn end_at(&self, address: u64) -> bool {
        self.ends.binary_search(&address).is_ok()
    }
}

impl Image<'_> {
    pub fn frame_bases(&self) -> BaseAddresses {
        BaseAddresses::default().set_eh_frame(self.frames.address)
    }

    fn vendor(&self) -> gimli::Vendor {
        if self.arch == Arch::Aarch64 { gimli::Vendor::AArch64 } else { gimli::Vendor::Default }
    }

    pub fn eh_frame(&self) -> EhFrame<Reader<'_>> {
        let mut section = EhFrame::new(&self.frames.data, self.endian);
        section.set_address_size(self.pointer_size);
        section.set_vendor(self.vendor());
        section
    }

    pub fn debug_frame(&self) -> DebugFrame<Reader<'_>> {
        let mut section = DebugFrame::new(self.debug.get(".debug_frame"), self.endian);
        section.set_address_size(self.pointer_size);
        section.set_vendor(self.vendor());
        section
    }
}

fn entries<'d, S: UnwindSection<Reader<'d>>>(
    section: &S,
    bases: &BaseAddresses,
    frames: &mut Vec<Frame>,
    references: &mut Vec<Reference>,
) -> gimli::Result<()> {
    let mut entries = section.entries(bases);
    while let Some(entry) = entries.next()? {
        let CieOrFde::Fde(partial) = entry else { continue };
        let entry = partial.parse(S::cie_from_offset)?;
        // An entry with no table has a null pointer, which a pc-relative encoding makes its own address.
        let own = bases.eh_frame.section.unwrap_or(0).wrapping_add(entry.offset() as u64);
        let table = entry
            .lsda()
            .filter(|table| table.pointer() != 0 && table.pointer().wrapping_sub(own) > entry.entry_len() as u64 + 4);
        let start = entry.initial_address();
        frames.push(Frame {
            start,
            size: entry.len(),
            offset: entry.offset(),
            exception_table: table.map(Pointer::pointer),
        });
        for (kind, pointer) in [(kind::PERSONALITY, entry.personality()), (kind::EXCEPTION_TABLE, table)] {
            references.extend(pointer.map(|pointer| Reference {
                addend: matches!(pointer, Pointer::Indirect(_)).into(),
                ..Reference::implied(start, pointer.pointer(), kind, Usage::Access)
            }));
        }
    }
    Ok(())
}

/// gimli refuses AArch64's augmentation `B`, which names the key that signs return addresses. Like `S` it has no data,
/// so `S` stands in for it, and a fact tells the two apart.
fn respell_b_key(image: &mut Image) {
    let (mut at, mut found) = (0, false);
    while let Some(length) = image
        .frames
        .data
        .get(at..at + 4)
        .map(|word| read_word(image.endian, word) as usize)
        .filter(|&length| length > 4)
    {
        let entry = image.frames.data.get(at + 4..at + 4 + length).unwrap_or_default();
        let augmentation =
            entry.strip_prefix(&[0; 4]).and_then(|common| common.get(1..)?.split(|&byte| byte == 0).next());
        if let Some(letter) =
            augmentation.filter(|text| !text.contains(&b'S')).and_then(|text| memchr::memchr(b'B', text))
        {
            (image.frames.data.to_mut()[at + 9 + letter], found) = (b'S', true);
        }
        at += 4 + length;
    }
    image.facts.extend(found.then(|| Fact::semantic(Kind::Header, "signing of return addresses", "with the B key")));
}

pub(super) fn read(image: &mut Image) {
    if image.arch == crate::arch::Arch::Aarch64 {
        respell_b_key(image);
    }
    let (mut frames, mut references) = (Vec::new(), Vec::new());
    if let Err(error) = entries(&image.eh_frame(), &image.frame_bases(), &mut frames, &mut references) {
        image.damaged(Part::Program, ".eh_frame", error);
    }
    references.retain(|reference| image.section_at(reference.at).is_some());
    image.relocations.extend(references);
    image.frames.ends = frames.iter().map(|frame| frame.start.wrapping_add(frame.size)).collect();
    image.frames.ends.sort_unstable();
    image.frames.unwind = frames;
    image.facts.extend(index_fact(image));
    image.frames.unwind.sort_by_key(|frame| frame.start);
    read_debug(image);
}

pub(super) fn read_debug(image: &mut Image) {
    let mut frames = Vec::new();
    if let Err(error) = entries(&image.debug_frame(), &BaseAddresses::default(), &mut frames, &mut Vec::new()) {
        image.damaged(Part::Debug, ".debug_frame", error);
    }
    image.frames.debug = frames;
}

/// Checks that `.eh_frame_hdr` is the sorted index of `.eh_frame`. If so, it says nothing of its own.
fn index_fact(image: &Image) -> Option<Fact> {
    let section = image
        .section_named(".eh_frame_hdr")
        .filter(|section| image.linkage != Linkage::Object && !section.data.is_empty())?;
    let bases = image.frame_bases().set_eh_frame_hdr(section.address);
    let check = || -> gimli::Result<&str> {
        let header = gimli::EhFrameHdr::new(&section.data, image.endian).parse(&bases, image.pointer_size)?;
        if header.eh_frame_ptr() != Pointer::Direct(image.frames.address) {
            return Ok("does not point at .eh_frame");
        }
        let Some(table) = header.table() else { return Ok("has no table") };
        let mut rows = Vec::new();
        for row in table.iter(&bases) {
            let (start, entry) = row?;
            rows.push((start.direct()?, entry.direct()?.wrapping_sub(image.frames.address) as usize));
        }
        if !rows.is_sorted_by_key(|row| row.0) {
            return Ok("is out of order");
        }
        let frames = &image.frames.unwind;
        let known = |&(start, offset): &(u64, usize)| {
            frames.binary_search_by_key(&offset, |frame| frame.offset).is_ok_and(|at| frames[at].start == start)
        };
        // Linkers leave out empty entries, and all but one of those for folded functions.
        let listed = |frame: &Frame| {
            frame.size == 0
                || image.section_at(frame.start).is_none()
                || rows.binary_search_by_key(&frame.start, |row| row.0).is_ok()
        };
        Ok(if rows.iter().all(known) && frames.iter().all(listed) { "" } else { "disagrees with .eh_frame" })
    };
    let value = match check().unwrap_or("cannot be read") {
        "" => format!("indexes .eh_frame, with encodings {}", crate::util::text::hex(&section.data[..4])),
        fault => format!("{fault} ({})", crate::util::text::fingerprint(&section.data)),
    };
    Some(Fact::semantic(Kind::LookupTable, ".eh_frame_hdr", value))
}

//! Notes, each as a fact, and the ids by which files name each other.

use super::{Elf, Loader};
use crate::arch::Arch;
use crate::image::{Fact, Linkage};
use crate::model::{Class, Kind};
use crate::util::Trouble;
use crate::util::bytes::read_word;
use crate::util::text::{hex, lossy, quote};
use object::elf;
use object::read::elf::SectionHeader;

impl<'d, H: Elf> Loader<'d, H> {
    /// DWARF 5's link to an alternate file, which that file has too, to state its own checksum.
    pub(super) fn supplement(&mut self, header: &H::SectionHeader) {
        use gimli::Reader as _;
        let mut reader =
            crate::image::Reader::new(header.data(self.endian, self.data).unwrap_or(&[]), self.image.endian);
        let mut read = || -> gimli::Result<_> {
            let (_, is_alternate, name) =
                (reader.read_u16()?, reader.read_u8()? != 0, reader.read_null_terminated_slice()?);
            let length = reader.read_uleb128()?;
            Ok((is_alternate, name.slice(), reader.split(length as usize)?.slice()))
        };
        match read() {
            Ok((true, _, checksum)) => self.image.links.id = Some(checksum),
            Ok((false, name, checksum)) => self.image.links.alternate = Some((name, checksum)),
            Err(error) => self.image.damaged(crate::Part::Debug, ".debug_sup", error),
        }
    }

    pub(super) fn notes(&mut self, _: usize, header: &'d H::SectionHeader) -> Result<(), Trouble> {
        let Some(mut notes) = header.notes(self.endian, self.data)? else { return Ok(()) };
        let width = usize::from(self.image.pointer_size);
        let mut counts = foldhash::HashMap::default();
        while let Some(note) = notes.next()? {
            let (kind, content) = (note.n_type(self.endian), note.desc());
            let addresses = |count: usize| {
                content
                    .chunks_exact(width)
                    .take(count)
                    .map(|word| read_word(self.image.endian, word))
                    .collect::<Vec<_>>()
            };
            let subject = format!("note {} {:#x} in {}", quote(note.name()), kind.0, lossy(self.name(header)));
            let fact = match (note.name(), kind.0) {
                (b"GNU", _) if kind == elf::NT_GNU_BUILD_ID => {
                    self.image.links.id = Some(content);
                    Fact::new(Class::Metadata, Kind::Id, "build id", hex(content))
                }
                (b"Go", 4) => Fact::new(Class::Metadata, Kind::Id, "Go build id", lossy(content)),
                (b"GNU", _) if kind == elf::NT_GNU_GOLD_VERSION => {
                    Fact::new(Class::Metadata, Kind::Producer, "linker", lossy(content))
                }
                (b"FDO", 0xcafe_1a7e) => Fact::new(Class::Metadata, Kind::Note, "package note", lossy(content)),
                (b"stapsdt", 3) if content.len() > 3 * width => {
                    let words: Vec<_> = content[3 * width..].split(|&byte| byte == 0).map(lossy).collect();
                    let subject = format!("probe {}", words[..words.len().min(2)].join(":"));
                    Fact::semantic(Kind::Note, subject, words.join(" ")).at(addresses(3))
                }
                // annobin's notes apply to a range of code.
                ([b'G', b'A', ..], 0x100 | 0x101) if content.len() == 2 * width => {
                    Fact::new(Class::Unknown, Kind::Note, subject, "").at(addresses(2))
                }
                (b"GNU", 5) => {
                    Fact::semantic(Kind::Note, subject, hex(content)).protecting(protections(&self.image, content))
                }
                (b"GNU", _) => Fact::semantic(Kind::Note, subject, hex(content)),
                _ => {
                    // A program may walk its own notes, so those of one sort keep their order.
                    let count: &mut usize = counts.entry((note.name(), kind.0)).or_default();
                    *count += 1;
                    let subject = if *count == 1 { subject } else { format!("{subject}, number {count}") };
                    let may_point =
                        |word: &u64| self.image.linkage == Linkage::Fixed && self.image.loaded().contains(word);
                    let pointers = addresses(usize::MAX).into_iter().filter(may_point).collect::<Vec<_>>();
                    Fact::new(Class::Unknown, Kind::Note, subject, hex(content)).at(pointers)
                }
            };
            self.image.facts.push(fact);
            let is_open = note.name_bytes().last().is_some_and(|&byte| byte != 0);
            self.image.irregular("note in", self.name(header), [(is_open, "its name does not end with NUL")]);
        }
        Ok(())
    }
}

/// The note of a section that holds an address, and the offset in it.
pub fn note_at<'s>(section: &'s crate::image::Section, endian: gimli::RunTimeEndian, address: u64) -> (&'s [u8], u64) {
    let (mut rest, mut offset) = (&section.data[..], address - section.address);
    let padding = if section.align == 8 { 8 } else { 4 };
    while let Some([name, content]) = rest.get(..8).map(|sizes| [0, 4].map(|at| read_word(endian, &sizes[at..at + 4])))
    {
        let length = ((12 + name).next_multiple_of(padding) + content).next_multiple_of(padding);
        match rest.split_at_checked(length as usize) {
            Some((_, later)) if offset >= length => (rest, offset) = (later, offset - length),
            Some((note, _)) => return (note, offset),
            None => break,
        }
    }
    (rest, offset)
}

/// The defences of control flow that a list of GNU properties turns on.
fn protections(image: &crate::image::Image, mut properties: &[u8]) -> Vec<&'static str> {
    let mut found = Vec::new();
    while let Some(property) = properties.get(..12) {
        let [kind, size, bits] = [0, 4, 8].map(|at| crate::util::bytes::read_word(image.endian, &property[at..at + 4]));
        let names = match (image.arch, kind) {
            (Arch::X86 | Arch::X86_64, 0xc000_0002) => &["indirect branch tracking", "shadow stack"][..],
            (Arch::Aarch64, 0xc000_0000) => &["branch target identification", "pointer authentication"],
            _ => &[],
        };
        found.extend(names.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, name)| name));
        properties =
            properties.get(8 + size.next_multiple_of(image.pointer_size.into()) as usize..).unwrap_or_default();
    }
    found
}

//! cpio's `newc`, `odc` and binary formats, and the chains of such archives that Linux takes as an initramfs.

use super::stream::{self, Compressor};
use super::{Body, Entry, Package, damaged, link};
use crate::model::{Class, Kind};
use std::collections::BTreeMap;
use std::io;

#[derive(Default)]
struct Header {
    flavour: &'static str,
    length: usize,
    /// That of the name's end and the data's.
    alignment: usize,
    /// The device and inode.
    file: [u64; 3],
    mode: u64,
    owner: [u64; 2],
    links: u64,
    time: u64,
    /// The device that a node stands for.
    device: [u64; 2],
    name_size: u64,
    size: u64,
    sum: Option<u64>,
}

fn numbers<const N: usize>(mut data: &[u8], widths: [usize; N], radix: u32) -> Option<[u64; N]> {
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number = u64::from_str_radix(str::from_utf8(data.split_off(..width)?).ok()?, radix).ok()?;
    }
    Some(numbers)
}

impl Header {
    fn parse(data: &[u8]) -> Option<Self> {
        let old = |[device, inode, mode, user, group, links, own, time, name_size, size]: [u64; 10]| {
            let (file, owner, device) = ([device, 0, inode], [user, group], [own >> 8, own & 0xff]);
            Header { file, mode, owner, links, time, device, name_size, size, ..Header::default() }
        };
        match data.split_first_chunk()? {
            (magic @ (b"070701" | b"070702"), rest) => {
                let [inode, mode, user, group, links, time, size, major, minor, own_major, own_minor, name_size, sum] =
                    numbers(rest, [8; 13], 16)?;
                let base = old([0, 0, mode, user, group, links, 0, time, name_size, size]);
                let (file, device, sum) =
                    ([major, minor, inode], [own_major, own_minor], (magic[5] == b'2').then_some(sum));
                Some(Header { flavour: "newc", length: 110, alignment: 4, file, device, sum, ..base })
            }
            (b"070707", rest) => {
                let base = old(numbers(rest, [6, 6, 6, 6, 6, 6, 6, 11, 6, 11], 8)?);
                Some(Header { flavour: "odc", length: 76, alignment: 1, ..base })
            }
            ([first @ 0xc7, 0x71, ..] | [first @ 0x71, 0xc7, ..], _) => {
                let read = if *first == 0xc7 { u16::from_le_bytes } else { u16::from_be_bytes };
                let words = data.first_chunk::<26>()?.as_chunks().0;
                let word = |at: usize| u64::from(read(words[at]));
                let long = |at: usize| word(at) << 16 | word(at + 1);
                let base =
                    old([word(1), word(2), word(3), word(4), word(5), word(6), word(7), long(8), word(10), long(11)]);
                // Two bytes are a weak signature.
                let name = data.get(26..26 + word(10) as usize)?;
                (memchr::memchr(0, name)? + 1 == name.len()).then_some(Header {
                    flavour: "binary",
                    length: 26,
                    alignment: 2,
                    ..base
                })
            }
            _ => None,
        }
    }
}

pub fn is_cpio(data: &[u8]) -> bool {
    Header::parse(data).is_some()
}

impl<'a> Package<'a> {
    pub(super) fn read_initramfs(&mut self, mut data: &'a [u8]) -> io::Result<()> {
        self.installs = true;
        loop {
            data = self.read_cpio(data)?;
            if Compressor::of(data).is_none() {
                self.stray(data);
                return Ok(());
            }
            let (unpacked, rest) = stream::unpack_start(data, self.store)?;
            unpacked.statements.into_iter().for_each(|statement| self.add_statement(statement));
            let left = self.read_cpio(unpacked.input.data)?;
            self.stray(left);
            data = rest;
        }
    }

    /// Reads archives for as long as one follows another, and gives the rest.
    pub(super) fn read_cpio(&mut self, whole: &'a [u8]) -> io::Result<&'a [u8]> {
        let (mut data, mut groups, mut is_open) = (whole, BTreeMap::<_, Vec<_>>::new(), false);
        loop {
            if !is_open {
                data = &data[data.iter().take_while(|&&byte| byte == 0).count()..];
            }
            let at = whole.len() - data.len();
            let faulty = |why: &str| damaged(format!("cpio, at byte {at}: {why}"));
            let Some(header) = Header::parse(data) else {
                return if is_open { Err(faulty("there is no header")) } else { Ok(data) };
            };
            if header.flavour != "newc" && !is_open {
                self.state(Class::Equivalent, Kind::Encoding, "flavour of cpio", header.flavour);
            }
            let name = self.padded(&mut data, header.length as u64 + header.name_size, header.alignment);
            let content = self.padded(&mut data, header.size, header.alignment);
            let (name, content) = name.zip(content).ok_or_else(|| faulty("it is cut short"))?;
            let name = name[header.length..].strip_suffix(&[0]).ok_or_else(|| faulty("a name has no end"))?;
            let sum = || self.store.pieces(content).flatten().fold(0u32, |sum, &byte| sum.wrapping_add(byte.into()));
            if header.mode >> 12 == 0o10 && header.sum.is_some_and(|stated| stated != u64::from(sum())) {
                return Err(faulty("a checksum is false"));
            }
            is_open = name != b"TRAILER!!!";
            if !is_open {
                self.stray(content);
                self.has_cpio_trailer = true;
                std::mem::take(&mut groups).values().try_for_each(|group| self.link(group))?;
                continue;
            }
            let body = self.node(header.mode, header.device, content);
            if header.links > 1 && body != Body::Directory {
                groups.entry(header.file).or_default().push(self.entries.len());
            }
            let mut entry = Entry::new(name, body);
            (entry.mode, entry.time) = (Some(header.mode as u32 & 0o7777), Some(header.time.to_string()));
            entry.add_attribute(format!("owner {}:{}", header.owner[0], header.owner[1]));
            // Only the kernel reads on, and it seeks microcode before that.
            if self.has_cpio_trailer {
                entry.add_attribute("after the first archive");
            }
            self.add(entry)?;
        }
    }

    pub(super) fn node(&mut self, mode: u64, [major, minor]: [u64; 2], content: &'a [u8]) -> Body<'a> {
        match mode >> 12 {
            0o10 => Body::File(content),
            0o12 => link(content),
            sort => {
                self.stray(content);
                if sort == 0o04 {
                    Body::Directory
                } else {
                    Body::Special(format!("node of type {sort:#o}, {major}:{minor}"))
                }
            }
        }
    }
}

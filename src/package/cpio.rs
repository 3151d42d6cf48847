//! cpio's `newc` format, and the chains of such archives that Linux takes as an initramfs.

use super::stream::{self, Compressor};
use super::{Body, Entry, Package, Store, damaged, link};
use std::collections::BTreeMap;
use std::io;

const HEADER: usize = 110;

pub fn is_cpio(data: &[u8]) -> bool {
    matches!(data, [b'0', b'7', b'0', b'7', b'0', b'1' | b'2', ..]) && fields(data).is_some()
}

fn fields(data: &[u8]) -> Option<[usize; 13]> {
    let number = |digits: &[u8]| usize::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
    data.get(6..HEADER)?.chunks(8).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl<'a> Package<'a> {
    pub(super) fn read_initramfs(&mut self, mut data: &'a [u8], store: &'a Store) -> io::Result<()> {
        self.installs = true;
        loop {
            data = self.read_cpio(data)?;
            if Compressor::of(data).is_none() {
                self.stray(data);
                return Ok(());
            }
            let (unpacked, rest) = stream::unpack_start(data, store)?;
            self.statements.extend(unpacked.statements);
            let left = self.read_cpio(unpacked.data)?;
            self.stray(left);
            data = rest;
        }
    }

    /// Reads archives for as long as one follows another, and gives the rest.
    pub(super) fn read_cpio(&mut self, mut data: &'a [u8]) -> io::Result<&'a [u8]> {
        let (mut groups, mut is_open) = (BTreeMap::<_, Vec<_>>::new(), false);
        loop {
            if !is_open {
                data = &data[data.iter().take_while(|&&byte| byte == 0).count()..];
            }
            let Some(header) = fields(data).filter(|_| is_cpio(data)) else {
                return if is_open { Err(damaged("it is cut short")) } else { Ok(data) };
            };
            let [inode, mode, user, group, links, time, size, major, minor, own_major, own_minor, name_size, sum] =
                header;
            let start = (HEADER + name_size).next_multiple_of(4);
            let parts = data.get(HEADER..HEADER + name_size).zip(data.get(start..start + size));
            let (name, content) = parts.ok_or_else(|| damaged("it is cut short"))?;
            if data[5] == b'2'
                && mode >> 12 == 0o10
                && content.iter().fold(0u32, |sum, &byte| sum.wrapping_add(byte.into())) != sum as u32
            {
                return Err(damaged("a checksum is false"));
            }
            let (name, end) =
                (name.strip_suffix(&[0]).unwrap_or(name), (start + size).next_multiple_of(4).min(data.len()));
            self.stray(&data[HEADER + name_size..start]);
            self.stray(&data[start + size..end]);
            (data, is_open) = (&data[end..], name != b"TRAILER!!!");
            let body = match mode >> 12 {
                0o10 if is_open => Body::File(content),
                0o12 if is_open => link(content),
                sort => {
                    self.stray(content);
                    if sort == 0o04 {
                        Body::Directory
                    } else {
                        Body::Special(format!("node of type {sort:#o}, {own_major}:{own_minor}"))
                    }
                }
            };
            if !is_open {
                std::mem::take(&mut groups).values().for_each(|group| self.link(group));
                continue;
            }
            if links > 1 && matches!(body, Body::File(_)) {
                groups.entry((inode, major, minor)).or_default().push(self.entries.len());
            }
            let mut entry = Entry::new(name, body);
            (entry.mode, entry.time) = (Some(mode as u32 & 0o7777), Some(time.to_string()));
            entry.add_attribute(format!("owner {user}:{group}"));
            self.add(entry)?;
        }
    }
}

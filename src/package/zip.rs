//! zip, and so wheels, jars and APKs.

use super::store::Spool;
use super::stream::Compressor;
use super::{Body, Entry, Package, damaged, link, text};
use crate::model::{Class, Kind};
use crate::util::text::{fingerprint, hex};
use rawzip::{ZipArchive, ZipFileHeaderRecord, ZipSliceEntry};
use std::collections::BTreeSet;
use std::io;

/// The extra fields that hold sizes, times or alignment.
const PLAIN_FIELDS: [u16; 6] = [0x0000, 0x0001, 0x000a, 0x5455, 0x5855, 0xd935];
/// Those that hold the owner, or mark a jar.
const ATTRIBUTE_FIELDS: [u16; 3] = [0x7875, 0x7855, 0xcafe];
/// The last record, with the longest comment.
const END_RECORD: u64 = 22 + 0xffff;

/// Bytes that may follow an archive that does not start its file.
const TRAILER: u64 = 16 << 10;

/// Whether an archive follows something else, as in an executable jar, a `.jmod` or a Python zipapp.
pub fn ends_with_zip(data: &[u8]) -> bool {
    ZipArchive::with_max_search_space(END_RECORD).locate_in_slice(data).is_ok_and(|archive| {
        // A file may merely have an archive among its data.
        (data.len() as u64).saturating_sub(archive.end_offset()) <= TRAILER
            && matches!(archive.entries().next_entry(), Ok(Some(_)))
    })
}

impl<'a> Package<'a> {
    pub(super) fn read_zip(&mut self, data: &'a [u8]) -> io::Result<()> {
        self.is_zip = true;
        let archive = ZipArchive::from_slice(data).map_err(damaged)?;
        let (mut records, mut members, mut covered) = (archive.entries(), Vec::new(), Vec::new());
        while let Some(record) = records.next_entry().map_err(damaged)? {
            self.store.budget.hold(size_of_val(&record))?;
            let member = archive.get_entry(record.wayfinder()).map_err(|why| faulty(&record, why))?;
            let (start, end) = (record.local_header_offset(), member.compressed_data_range().1);
            covered.push((start as usize, end as usize, record.flags().has_data_descriptor()));
            members.push((record, member));
        }
        covered.push((archive.directory_offset() as usize, archive.end_offset() as usize, false));
        covered.push((data.len(), data.len(), false));
        // Entries that overlap are how a small archive unpacks to a huge one.
        self.read_gaps(data, covered)?;

        let (mut spool, mut ranges) = (Spool::new(self.store), Vec::new());
        let read = members.iter().try_for_each(|(record, member)| {
            let start = spool.length;
            self.unpack(record, member, &mut spool).map_err(|why| faulty(record, why))?;
            ranges.push(start..spool.length);
            Ok(())
        });
        let unpacked = spool.finish()?;
        for ((record, member), range) in members.iter().zip(ranges) {
            let entry = self.describe(record, member, &unpacked[range]);
            self.add(entry)?;
        }
        let methods = BTreeSet::from_iter(members.iter().map(|(record, _)| record.compression_method().to_string()));
        self.state(Class::Equivalent, Kind::Encoding, "compression", Vec::from_iter(methods).join(", "));
        self.state(Class::Metadata, Kind::Header, "comment", text(archive.comment().as_bytes()));
        read
    }

    fn unpack(&mut self, record: &ZipFileHeaderRecord, member: &ZipSliceEntry, spool: &mut Spool) -> io::Result<()> {
        let (mut data, method, start) = (member.data(), record.compression_method(), spool.length);
        spool.checksum = Some(crc32fast::Hasher::new());
        match Some(method.as_u16()).filter(|_| !record.flags().is_encrypted()) {
            Some(0) => spool.fill(&mut data)?,
            Some(8) => spool.fill(flate2::bufread::DeflateDecoder::new(&mut data))?,
            Some(12) => Compressor::Bzip2.decode(&mut data, spool)?,
            Some(93) => Compressor::Zstd.decode(&mut data, spool)?,
            Some(95) => Compressor::Xz.decode(&mut data, spool)?,
            // It is compared as it is stored.
            known => {
                let subject = format!("encoding of {}", text(record.file_path().as_ref()));
                let cipher = if known.is_none() { ", encrypted" } else { "" };
                self.state(
                    Class::Unknown,
                    Kind::Encoding,
                    subject,
                    format!("{method}{cipher}, CRC {}", record.crc32()),
                );
                return spool.fill(data);
            }
        }
        self.stray(data);
        let found = (spool.checksum.take().map(crc32fast::Hasher::finalize), (spool.length - start) as u64);
        let is_true = found == (Some(record.crc32()), record.uncompressed_size_hint());
        is_true.then_some(()).ok_or_else(|| damaged("its checksum or size is false"))
    }

    fn describe(&mut self, record: &ZipFileHeaderRecord, member: &ZipSliceEntry, content: &'a [u8]) -> Entry<'a> {
        let mode = record.mode().value();
        let body = match content {
            [] if record.is_dir() => Body::Directory,
            target if mode & 0o170000 == 0o120000 => link(target),
            content => Body::File(content),
        };
        let mut entry = Entry::new(record.file_path().as_ref(), body);
        if record.file_path().as_ref().starts_with(b"./") && entry.path != "." {
            entry.path.insert_str(0, "./");
        }
        (entry.mode, entry.time) = (Some(mode & 0o7777), Some(record.last_modified().to_string()));
        entry.add_attribute(text(record.comment().as_bytes()));
        // pip leaves such a file without the right to run it, and unzip does not.
        if mode & 0o111 != 0
            && entry.is_file()
            && record.external_attributes() >> 28 == 0
            && record.external_attributes() >> 16 != 0
        {
            self.state(Class::Unknown, Kind::Header, format!("mode of {}", entry.path), "it has no type of file");
        }
        // pip goes by the bits of Unix whatever made the archive, and unzip does not.
        if entry.is_file() && mode & 0o111 == 0 && record.external_attributes() >> 16 & 0o111 != 0 {
            self.state(Class::Unknown, Kind::Header, format!("mode of {}", entry.path), "only pip makes it executable");
        }
        // unzip takes a backslash for a separator if DOS made the archive.
        if record.file_path().as_ref().contains(&b'\\') {
            let host = format!("a backslash, made on {:?}", record.version_made_by().creator_system());
            self.state(Class::Unknown, Kind::Header, format!("name of {}", entry.path), host);
        }
        // Without the flag, most readers take the name for code page 437.
        if !record.file_path().as_ref().is_ascii() && !record.flags().is_utf8() {
            self.state(Class::Unknown, Kind::Header, format!("name of {}", entry.path), "not marked as UTF-8");
        }
        // A reader that streams the archive goes by the local header.
        let local = member.local_header();
        let sums = (local.crc32(), [local.compressed_size_hint(), local.uncompressed_size_hint()]);
        let has_sums = record.flags().has_data_descriptor()
            || sums == (record.crc32(), [record.compressed_size_hint(), record.uncompressed_size_hint()]);
        if local.file_path().as_ref() != record.file_path().as_ref()
            || local.compression_method() != record.compression_method()
            || local.flags().is_encrypted() != record.flags().is_encrypted()
            || !has_sums
        {
            let (name, method) = (text(local.file_path().as_ref()), local.compression_method());
            let value = format!("it disagrees with the directory: {name}, {method}, {:?}, {sums:?}", local.flags());
            self.state(Class::Unknown, Kind::Header, format!("local header of {}", entry.path), value);
        }
        let fields = record.extra_fields().chain(local.extra_fields()).map(|(id, field)| (id.as_u16(), field));
        for (id, field) in BTreeSet::from_iter(fields.filter(|(id, _)| !PLAIN_FIELDS.contains(id))) {
            if ATTRIBUTE_FIELDS.contains(&id) {
                entry.add_attribute(format!("field {id:#06x} {}", hex(field)));
            } else {
                self.state(
                    Class::Unknown,
                    Kind::Header,
                    format!("field {id:#06x} of {}", entry.path),
                    fingerprint(field),
                );
            }
        }
        entry
    }

    /// `covered` has the start and end of each part, and whether a descriptor follows it.
    fn read_gaps(&mut self, data: &[u8], mut covered: Vec<(usize, usize, bool)>) -> io::Result<()> {
        covered.sort_unstable();
        let (mut reached, mut expects_descriptor) = (0, false);
        for (start, end, has_descriptor) in covered {
            match data.get(reached..start).ok_or_else(|| damaged(format!("its entries overlap at byte {start}")))? {
                gap if expects_descriptor && matches!(gap.len(), 12 | 16 | 20 | 24) => {}
                gap if gap.ends_with(b"APK Sig Block 42") => {
                    self.state(Class::Metadata, Kind::Id, "APK signature", fingerprint(gap))
                }
                // A launcher works only at the start of the file.
                gap if reached == 0 && gap.iter().any(|&byte| byte != 0) => {
                    self.state(Class::Unknown, Kind::File, "bytes before the archive", fingerprint(gap))
                }
                gap => self.stray(gap),
            }
            (reached, expects_descriptor) = (end, has_descriptor);
        }
        Ok(())
    }
}

fn faulty(record: &ZipFileHeaderRecord, why: impl std::fmt::Display) -> io::Error {
    damaged(format!("{}: {why}", text(record.file_path().as_ref())))
}

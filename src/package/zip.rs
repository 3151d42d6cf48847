//! zip, and so wheels, jars and APKs.

use super::stream::Spool;
use super::{Body, Entry, Package, Store, damaged, link, text};
use crate::model::{Class, Kind};
use crate::util::text::fingerprint;
use rawzip::CompressionMethod;
use std::collections::BTreeSet;
use std::io;

/// The extra fields that hold sizes, times or alignment.
const PLAIN_FIELDS: [u16; 6] = [0x0000, 0x0001, 0x000a, 0x5455, 0x5855, 0xd935];

impl<'a> Package<'a> {
    pub(super) fn read_zip(&mut self, data: &'a [u8], store: &'a Store) -> io::Result<()> {
        let archive = rawzip::ZipArchive::from_slice(data).map_err(damaged)?;
        let (mut records, mut spool) = (archive.entries(), Spool::new(store));
        let (mut listed, mut covered, mut methods) = (Vec::new(), Vec::new(), BTreeSet::new());
        while let Some(record) = records.next_entry().map_err(damaged)? {
            let name = record.file_path().as_ref().to_vec();
            let faulty = |why: &dyn ToString| damaged(format!("{}: {}", text(&name), why.to_string()));
            let member = archive.get_entry(record.wayfinder()).map_err(|why| faulty(&why))?;
            let (start, method) = (spool.length, record.compression_method());
            match method {
                CompressionMethod::STORE => spool.fill(member.verifying_reader(member.data())),
                CompressionMethod::DEFLATE => {
                    spool.fill(member.verifying_reader(flate2::bufread::DeflateDecoder::new(member.data())))
                }
                CompressionMethod::BZIP2 => {
                    spool.fill(member.verifying_reader(bzip2::bufread::BzDecoder::new(member.data())))
                }
                _ => Err(damaged(format!("its compression {method} is not read"))),
            }
            .map_err(|why| faulty(&why))?;
            // A reader that streams the archive goes by the local header.
            let local = member.local_header();
            if local.file_path().as_ref() != name || local.compression_method() != method {
                return Err(faulty(&"its two headers disagree"));
            }
            methods.insert(method.to_string());
            covered.push((
                record.local_header_offset() as usize,
                member.compressed_data_range().1 as usize,
                record.flags().has_data_descriptor(),
            ));
            let mut entry = Entry::new(&name, Body::Directory);
            let mode = record.mode().value();
            (entry.mode, entry.time) = (Some(mode & 0o7777), Some(record.last_modified().to_string()));
            entry.add_attribute(text(record.comment().as_bytes()));
            for (id, field) in record.extra_fields().filter(|(id, _)| !PLAIN_FIELDS.contains(&id.as_u16())) {
                match id.as_u16() {
                    0x7875 | 0x7855 | 0xcafe => {
                        entry.add_attribute(format!("field {:#06x} {}", id.as_u16(), crate::util::text::hex(field)))
                    }
                    other => self.state(
                        Class::Unknown,
                        Kind::Header,
                        format!("field {other:#06x} of {}", entry.path),
                        fingerprint(field),
                    ),
                }
            }
            listed.push((entry, start..spool.length, record.is_dir(), mode & 0o170000 == 0o120000));
        }
        let unpacked = spool.finish()?;
        for (mut entry, range, is_directory, is_link) in listed {
            entry.body = match &unpacked[range] {
                [] if is_directory => Body::Directory,
                target if is_link => link(target),
                content => Body::File(content),
            };
            self.add(entry)?;
        }
        self.state(Class::Equivalent, Kind::Encoding, "compression", Vec::from_iter(methods).join(", "));
        self.state(Class::Metadata, Kind::Header, "comment", text(archive.comment().as_bytes()));
        covered.push((archive.directory_offset() as usize, archive.end_offset() as usize, false));
        covered.push((data.len(), data.len(), false));
        self.read_gaps(data, covered)
    }

    /// `covered` has the start and end of each part, and whether a descriptor follows it.
    fn read_gaps(&mut self, data: &[u8], mut covered: Vec<(usize, usize, bool)>) -> io::Result<()> {
        covered.sort_unstable();
        let (mut reached, mut expects_descriptor) = (0, false);
        for (start, end, has_descriptor) in covered {
            match data.get(reached..start).ok_or_else(|| damaged("its entries overlap"))? {
                gap if expects_descriptor && matches!(gap.len(), 12 | 16 | 20 | 24) => {}
                gap if gap.ends_with(b"APK Sig Block 42") => {
                    self.state(Class::Metadata, Kind::Id, "APK signature", fingerprint(gap))
                }
                gap => self.stray(gap),
            }
            (reached, expects_descriptor) = (end, has_descriptor);
        }
        Ok(())
    }
}

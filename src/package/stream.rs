//! Compressed streams.

use super::{Statement, Store, damaged, text};
use crate::input::Contents;
use crate::model::{Class, Kind};
use std::io::{self, Read, Write};
use tempfile::{SpooledData, SpooledTempFile};

/// Bytes that are kept in memory. More go to a file.
const IN_MEMORY: usize = 32 << 20;
/// The largest window of a decoder, in KiB.
const WINDOW: u32 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compressor {
    Gzip,
    Xz,
    Zstd,
    Bzip2,
}

impl Compressor {
    pub fn of(data: &[u8]) -> Option<Self> {
        Some(match data {
            [0x1f, 0x8b, 8, ..] => Compressor::Gzip,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Compressor::Xz,
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Compressor::Zstd,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => Compressor::Bzip2,
            _ => return None,
        })
    }
}

/// Takes what is unpacked, within the budget.
pub(super) struct Spool<'s> {
    file: SpooledTempFile,
    pub length: usize,
    store: &'s Store<'s>,
}

impl<'s> Spool<'s> {
    pub fn new(store: &'s Store) -> Self {
        Spool { file: SpooledTempFile::new(IN_MEMORY), length: 0, store }
    }

    pub fn fill(&mut self, mut reader: impl Read) -> io::Result<()> {
        let mut buffer = [0; 1 << 16];
        loop {
            let count = reader.read(&mut buffer)?;
            if count == 0 {
                return Ok(());
            }
            self.store.budget.spend(count as u64)?;
            self.file.write_all(&buffer[..count])?;
            self.length += count;
        }
    }

    pub fn finish(self) -> io::Result<&'s [u8]> {
        Ok(self.store.held.push_get(Box::new(match self.file.into_inner() {
            SpooledData::InMemory(cursor) => Contents::Read(cursor.into_inner()),
            // SAFETY: the file has no name, so nothing else can change it.
            SpooledData::OnDisk(file) => Contents::Mapped(unsafe { memmap2::Mmap::map(&file) }?),
        })))
    }
}

pub struct Unpacked<'a> {
    pub data: &'a [u8],
    pub statements: Vec<Statement>,
}

/// Unpacks every member of a stream. What is not compressed stays as it is.
pub fn unpack<'a>(data: &'a [u8], store: &'a Store) -> io::Result<Unpacked<'a>> {
    let (mut unpacked, rest) = unpack_start(data, store)?;
    if rest.iter().any(|&byte| byte != 0) {
        let (subject, value) = ("bytes after the stream".to_owned(), crate::util::text::fingerprint(rest));
        unpacked.statements.push(Statement { class: Class::Unknown, kind: Kind::File, subject, value });
    }
    Ok(unpacked)
}

/// Also gives what follows the stream.
pub(super) fn unpack_start<'a>(mut data: &'a [u8], store: &'a Store) -> io::Result<(Unpacked<'a>, &'a [u8])> {
    let compressor = Compressor::of(data);
    let name = compressor.map_or("none".to_owned(), |known| format!("{known:?}").to_lowercase());
    let state = |class, kind, subject: &str, value| Statement { class, kind, subject: subject.to_owned(), value };
    let mut statements = vec![state(Class::Equivalent, Kind::Encoding, "compressor", name)];
    let Some(compressor) = compressor else { return Ok((Unpacked { data, statements }, &[])) };
    let mut spool = Spool::new(store);
    while Compressor::of(data) == Some(compressor) {
        match compressor {
            Compressor::Gzip => {
                let (mut decoder, is_first) = (flate2::bufread::GzDecoder::new(&mut data), spool.length == 0);
                spool.fill(&mut decoder)?;
                if let Some(header) = decoder.header().filter(|_| is_first) {
                    let time = (header.mtime() != 0).then(|| header.mtime().to_string());
                    statements.extend(
                        time.map(|time| state(Class::Metadata, Kind::Timestamp, "time in the gzip header", time)),
                    );
                    let texts = [header.filename(), header.comment(), header.extra()].into_iter().flatten();
                    statements.extend(
                        texts.map(|it| state(Class::Metadata, Kind::Path, "name in the gzip header", text(it))),
                    );
                }
            }
            Compressor::Xz => spool.fill(lzma_rust2::XzReader::new_mem_limit(&mut data, false, WINDOW))?,
            Compressor::Bzip2 => spool.fill(bzip2::bufread::BzDecoder::new(&mut data))?,
            Compressor::Zstd => {
                let window = u64::from(WINDOW) << 10;
                let mut decoder =
                    ruzstd::decoding::StreamingDecoder::new_with_max_window_size(&mut data, window).map_err(damaged)?;
                spool.fill(&mut decoder)?;
                let stated = decoder.decoder.get_checksum_from_data();
                if stated.is_some() && stated != decoder.decoder.get_calculated_checksum() {
                    return Err(damaged("the checksum of a zstd frame is false"));
                }
            }
        }
        let padding = data.iter().take_while(|&&byte| byte == 0 && compressor == Compressor::Xz).count();
        data = &data[padding..];
    }
    Ok((Unpacked { data: spool.finish()?, statements }, data))
}

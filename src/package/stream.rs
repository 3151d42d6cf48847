//! Compressed streams.

use super::store::Spool;
use super::{Statement, Store, cpio, damaged, text};
use crate::input::{Contents, Input};
use crate::model::difference::Clock;
use crate::model::{Class, Kind};
use crate::util::limits::DECODER_WINDOW;
use crate::util::text::fingerprint;
use std::io::{self, Read};

const ZSTD: &[u8] = b"\x28\xb5\x2f\xfd";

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
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => Compressor::Bzip2,
            _ if skippable(data).map_or(data, |(_, rest)| rest).starts_with(ZSTD) => Compressor::Zstd,
            _ => return None,
        })
    }

    /// Unpacks one member, and moves past it.
    pub(super) fn decode(self, data: &mut &[u8], spool: &mut Spool) -> io::Result<()> {
        match self {
            Compressor::Gzip => spool.fill(flate2::bufread::GzDecoder::new(data)),
            Compressor::Xz => spool.fill(lzma_rust2::XzReader::new_mem_limit(data, false, DECODER_WINDOW >> 10)),
            Compressor::Bzip2 => spool.fill(bzip2::bufread::BzDecoder::new(data)),
            Compressor::Zstd => {
                let decoder = ruzstd::decoding::StreamingDecoder::new_with_max_window_size(data, DECODER_WINDOW.into());
                let mut decoder = decoder.map_err(damaged)?;
                spool.fill(&mut decoder)?;
                match decoder.decoder.get_checksum_from_data() {
                    None => Ok(()),
                    stated if stated == decoder.decoder.get_calculated_checksum() => Ok(()),
                    _ => Err(damaged("the checksum of a zstd frame is false")),
                }
            }
        }
    }
}

/// A zstd frame that decoders pass over, and what follows it.
fn skippable(data: &[u8]) -> Option<(&[u8], &[u8])> {
    let [0x50..=0x5f, 0x2a, 0x4d, 0x18, rest @ ..] = data else { return None };
    data.split_at_checked((u32::from_le_bytes(*rest.first_chunk()?) as usize).checked_add(8)?)
}

pub struct Unpacked<'a> {
    pub input: Input<'a>,
    pub statements: Vec<Statement>,
}

fn held(contents: &Contents) -> Input<'_> {
    Input { data: contents, path: None, map: Some(contents) }
}

/// Unpacks every member of a stream. What is not compressed stays as it is.
pub fn unpack<'a>(data: &'a [u8], store: &'a Store) -> io::Result<Unpacked<'a>> {
    let (mut unpacked, rest) = unpack_start(data, store)?;
    if rest.iter().all(|&byte| byte == 0) {
        return Ok(unpacked);
    }
    if cpio::is_cpio(unpacked.input.data) {
        // An initramfs goes on with archives that are packed in other ways.
        let mut spool = Spool::new(store);
        spool.fill(unpacked.input.data.chain(rest))?;
        unpacked.input = held(spool.finish()?);
    } else {
        unpacked.statements.push(Statement::new(
            Class::Unknown,
            Kind::File,
            "bytes after the stream",
            fingerprint(rest),
        ));
    }
    Ok(unpacked)
}

/// Also gives what follows the stream.
pub(super) fn unpack_start<'a>(whole: &'a [u8], store: &'a Store) -> io::Result<(Unpacked<'a>, &'a [u8])> {
    let compressor = Compressor::of(whole);
    let name = compressor.map_or("none".to_owned(), |known| format!("{known:?}").to_lowercase());
    let mut statements = vec![Statement::new(Class::Equivalent, Kind::Encoding, "compressor", &name)];
    let Some(compressor) = compressor else {
        return Ok((Unpacked { input: Input { data: whole, path: None, map: None }, statements }, &[]));
    };
    statements.extend(gzip_header(whole));
    let (mut data, mut spool, mut skipped) = (whole, Spool::new(store), Vec::new());
    loop {
        if let Some((frame, rest)) = skippable(data).filter(|_| compressor == Compressor::Zstd) {
            // pzstd notes the size of the next frame, and the seekable format those of all.
            if !matches!(frame, [0x50, _, _, _, 4, 0, 0, 0, ..] | [0x5e, .., 0xb1, 0xea, 0x92, 0x8f]) {
                skipped.extend_from_slice(frame);
            }
            data = rest;
        } else if Compressor::of(data) == Some(compressor) {
            let decoded = compressor.decode(&mut data, &mut spool);
            decoded.map_err(|why| damaged(format!("{name}, at byte {}: {why}", whole.len() - data.len())))?;
            let padding = data.iter().take_while(|&&byte| byte == 0 && compressor == Compressor::Xz).count();
            data = &data[padding / 4 * 4..];
        } else {
            break;
        }
    }
    if !skipped.is_empty() {
        statements.push(Statement::new(Class::Unknown, Kind::File, "skippable frames", fingerprint(&skipped)));
    }
    Ok((Unpacked { input: held(spool.finish()?), statements }, data))
}

fn gzip_header(data: &[u8]) -> Vec<Statement> {
    let decoder = flate2::bufread::GzDecoder::new(data);
    let Some(header) = decoder.header() else { return Vec::new() };
    let time = Statement::new(Class::Metadata, Kind::Timestamp, "time in the gzip header", header.mtime().to_string());
    let texts = [header.filename(), header.comment(), header.extra()].into_iter().flatten();
    let names = texts.map(|name| Statement::new(Class::Metadata, Kind::Path, "name in the gzip header", text(name)));
    names.chain((header.mtime() != 0).then_some(Statement { clock: Some(Clock::Gzip), ..time })).collect()
}

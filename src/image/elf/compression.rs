//! Compressed sections, and the limits on what they may expand to.

use super::Elf;
use crate::util::{Trouble, limits};
use object::read::elf::{CompressionHeader, SectionHeader};
use object::{CompressedData, CompressionFormat, Endianness, elf};
use rayon::prelude::*;
use std::borrow::Cow;

/// A section's bytes as they are stored.
pub fn stored<'d, H: Elf>(
    section: &H::SectionHeader,
    name: &[u8],
    endian: Endianness,
    data: &'d [u8],
) -> Result<CompressedData<'d>, Trouble> {
    let bytes = section.data(endian, data)?;
    let (format, skip, uncompressed_size) =
        match (section.compression(endian, data)?, bytes.strip_prefix(b"ZLIB").and_then(<[u8]>::first_chunk)) {
            (Some((header, ..)), _) => {
                let format = match header.ch_type(endian) {
                    elf::ELFCOMPRESS_ZLIB => CompressionFormat::Zlib,
                    elf::ELFCOMPRESS_ZSTD => CompressionFormat::Zstandard,
                    _ => CompressionFormat::Unknown,
                };
                (format, size_of::<H::CompressionHeader>(), header.ch_size(endian).into())
            }
            (None, Some(&size)) if name.starts_with(b".zdebug_") => {
                (CompressionFormat::Zlib, 12, u64::from_be_bytes(size))
            }
            _ => return Ok(CompressedData::none(bytes)),
        };
    if uncompressed_size > limits::DECOMPRESSED_SIZE {
        return Err(format!("it decompresses to more than the limit of {} bytes", limits::DECOMPRESSED_SIZE).into());
    }
    let data = bytes.get(skip..).ok_or("its compression header is cut short")?;
    // Room for the claimed size is set aside first. Neither format can pack more than this into a byte.
    let ratio = if format == CompressionFormat::Zlib { 1032 } else { 1 << 15 };
    if uncompressed_size / ratio > data.len() as u64 {
        return Err("it claims more bytes than it can hold".into());
    }
    Ok(CompressedData { format, data, uncompressed_size })
}

/// A section's bytes, and how they were compressed.
type Contents<'d> = Result<(Cow<'d, [u8]>, CompressionFormat), Trouble>;

pub fn decompress<'d>(sections: Vec<Result<CompressedData<'d>, Trouble>>, file_size: usize) -> Vec<Contents<'d>> {
    let is_compressed = |section: &CompressedData| section.format != CompressionFormat::None;
    let sizes = sections.iter().flatten().filter(|section| is_compressed(section));
    let total = sizes.fold(0, |total: u64, section| total.saturating_add(section.uncompressed_size));
    let limit = limits::DECOMPRESSED_SIZE.max(limits::EXPANSION.saturating_mul(file_size as u64));
    let one = |section: Result<CompressedData<'d>, Trouble>| match section? {
        section if total > limit && is_compressed(&section) => {
            Err(format!("the sections together decompress to more than the limit of {limit} bytes").into())
        }
        section => Ok((section.decompress()?, section.format)),
    };
    sections.into_par_iter().map(one).collect()
}

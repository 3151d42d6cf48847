//! Android's packed dynamic relocations: groups of signed LEB128 numbers, with what a group shares given once.

use gimli::Reader as _;
use object::elf::{RelocationType, SectionType};
use object::read::elf::Crel;

pub const ANDROID_REL: SectionType = SectionType(0x6000_0001);
pub const ANDROID_RELA: SectionType = SectionType(0x6000_0002);
/// RELR, under its number from before the standard.
pub const ANDROID_RELR: SectionType = SectionType(0x6fff_ff00);

/// `most` bounds the count, since a group takes no bytes for each of its entries.
pub fn unpack(bytes: &[u8], is_wide: bool, most: usize) -> Option<Vec<Crel>> {
    let mut reader = gimli::EndianSlice::new(bytes.strip_prefix(b"APS2")?, gimli::LittleEndian);
    let mut next = || reader.read_sleb128().ok();
    let count = usize::try_from(next()?).ok().filter(|&count| count <= most)?;
    let (mut offset, mut info, mut addend) = (next()?, 0, 0i64);
    let mut entries = Vec::new();
    while entries.len() < count {
        let size = usize::try_from(next()?).ok().filter(|&size| size <= count - entries.len())?;
        let flags = next()?;
        let [shares_info, shares_step, shares_addend, has_addend] = [1, 2, 4, 8].map(|bit| flags & bit != 0);
        let step = if shares_step { Some(next()?) } else { None };
        info = if shares_info { next()? } else { info };
        addend = if has_addend { addend.wrapping_add(if shares_addend { next()? } else { 0 }) } else { 0 };
        for _ in 0..size {
            offset = offset.wrapping_add(step.or_else(&mut next)?);
            info = if shares_info { info } else { next()? };
            addend = addend.wrapping_add(if has_addend && !shares_addend { next()? } else { 0 });
            let (symbol, kind) = if is_wide { (info >> 32, info as u32) } else { (info >> 8, info as u32 & 0xff) };
            entries.push(Crel {
                r_offset: offset as u64,
                r_sym: symbol as u32,
                r_type: RelocationType(kind),
                r_addend: addend,
            });
        }
    }
    Some(entries)
}

/// The addresses that a table of RELR's form relocates.
pub fn relr_addresses(words: impl Iterator<Item = u64>, width: u64) -> Vec<u64> {
    let (mut addresses, mut next) = (Vec::new(), 0u64);
    for word in words {
        let (first, bits, count) = if word & 1 == 0 { (word, 1, 1) } else { (next, word >> 1, 8 * width - 1) };
        addresses.extend((0..count).filter(|bit| bits >> bit & 1 == 1).map(|bit| first.wrapping_add(bit * width)));
        next = first.wrapping_add(count * width);
    }
    addresses
}

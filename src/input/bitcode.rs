//! The outermost blocks of a bitcode file, and the table of symbols that linkers read in place of its module.

use std::collections::BTreeMap;

const MAGIC: &[u8] = b"BC\xc0\xde";
/// Darwin's header of five words: this one, a version, the bitcode's offset and size, and the processor.
const WRAPPER: &[u8] = b"\xde\xc0\x17\x0b";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Identification,
    Module,
    /// The string table, and the symbol table that linkers read instead of the module.
    Tables,
    Other,
}

pub fn is_bitcode(data: &[u8]) -> bool {
    data.starts_with(MAGIC) || data.starts_with(WRAPPER)
}

fn word(data: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*data.get(at..)?.first_chunk()?) as usize)
}

pub fn pieces(mut data: &[u8]) -> BTreeMap<Piece, Vec<&[u8]>> {
    let mut pieces = BTreeMap::<_, Vec<_>>::new();
    let mut other = Vec::new();
    if data.starts_with(WRAPPER)
        && let Some((header, rest)) = word(data, 8).and_then(|offset| data.split_at_checked(offset))
        && let Some((header, (bitcode, padding))) =
            header.get(16..).zip(word(data, 12).and_then(|size| rest.split_at_checked(size)))
    {
        other.extend([&data[..8], header]);
        other.extend(Some(padding).filter(|padding| padding.iter().any(|&byte| byte != 0)));
        data = bitcode;
    }
    data = data.strip_prefix(MAGIC).unwrap_or(data);
    // A block starts with two bits that are 01 and its id in eight; the next word is its length in words.
    while let Some(head) = word(data, 0).filter(|head| head & 3 == 1)
        && let Some((block, rest)) =
            word(data, 4).and_then(|words| data.split_at_checked(words.checked_mul(4)?.checked_add(8)?))
    {
        let piece = match head >> 2 & 0xff {
            8 => Piece::Module,
            13 => Piece::Identification,
            23 | 25 => Piece::Tables,
            _ => Piece::Other,
        };
        pieces.entry(piece).or_default().push(block);
        data = rest;
    }
    pieces.entry(Piece::Other).or_default().extend(other.into_iter().chain([data]));
    pieces
}

/// LLVM's `irsymtab`. Its header has a version, and then offsets, each with a size or a count.
pub struct SymbolTable<'d> {
    table: &'d [u8],
    strings: &'d [u8],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Defined,
    Undefined,
}

impl<'d> SymbolTable<'d> {
    const SYMBOLS: usize = 28;
    const UNCOMMON_SYMBOLS: usize = 36;
    const COFF_OPTIONS: usize = 60;
    const LIBRARIES: usize = 68;

    pub fn read(data: &'d [u8]) -> Option<Self> {
        let [table, strings] = pieces(data).remove(&Piece::Tables)?.try_into().ok()?;
        // Each block holds one blob, after 24 bits and its length, in groups of six bits of which the top one says more.
        let blob = |block: &'d [u8]| block.get(if word(block, 8)? >> 29 & 1 == 0 { 12 } else { 16 }..);
        let found = SymbolTable { table: blob(table)?, strings: blob(strings)? };
        (2..=4).contains(&word(found.table, 0)?).then_some(found)
    }

    fn text(&self, at: usize) -> Option<&'d [u8]> {
        self.strings.get(word(self.table, at)?..)?.get(..word(self.table, at + 4)?)
    }

    /// One text of each entry of an array.
    fn texts(&self, array: usize, size: usize, field: usize) -> Option<Vec<&'d [u8]>> {
        let first = word(self.table, array)? + field;
        (0..word(self.table, array + 4)?).map(|index| self.text(first + index * size)).collect()
    }

    pub fn has_text(&self, text: &[u8]) -> bool {
        memchr::memmem::find(self.strings, text).is_some()
    }

    /// The sections that the source chose for its symbols.
    pub fn sections(&self) -> Option<Vec<&'d [u8]>> {
        self.texts(Self::UNCOMMON_SYMBOLS, 24, 16)
    }

    pub fn names(&self, binding: Binding) -> Option<Vec<&'d [u8]>> {
        const UNDEFINED: usize = 1 << 3;
        let flags = word(self.table, Self::SYMBOLS)? + 20;
        let names = self.texts(Self::SYMBOLS, 24, 0)?.into_iter().zip((flags..).step_by(24));
        let is_undefined = |at: usize| word(self.table, at).is_none_or(|flags| flags & UNDEFINED != 0);
        Some(names.filter(|it| is_undefined(it.1) == (binding == Binding::Undefined)).map(|it| it.0).collect())
    }

    pub fn coff_options(&self) -> Option<&'d [u8]> {
        self.text(Self::COFF_OPTIONS)
    }

    pub fn libraries(&self) -> Option<Vec<&'d [u8]>> {
        self.texts(Self::LIBRARIES, 8, 0)
    }
}

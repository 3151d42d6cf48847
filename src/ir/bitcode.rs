//! The outermost blocks of a bitcode file. `llvm-dis` shows only the module, so the rest is compared here.

use crate::model::difference::InIr;
use crate::model::{Class, Draft, Kind};
use std::collections::BTreeMap;

const MAGIC: &[u8] = b"BC\xc0\xde";
/// Darwin's header of five words: this one, a version, the bitcode's offset and size, and the processor.
const WRAPPER: &[u8] = b"\xde\xc0\x17\x0b";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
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

fn pieces(mut data: &[u8]) -> BTreeMap<Piece, Vec<&[u8]>> {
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

/// Findings for the bytes that differ and that `shown`, the findings in the modules' text, do not account for.
pub fn unexplained(files: [&[u8]; 2], shown: &[Draft]) -> Vec<Draft> {
    let [a, b] = files.map(pieces);
    let differs = |piece| a.get(&piece) != b.get(&piece);
    let moves_symbols = |draft: &Draft| {
        draft.fails() || matches!(draft.kind, Kind::Layout | Kind::GeneratedName | Kind::Path | Kind::Producer)
    };
    let unknown = |what: &str| Draft::new(Class::Unknown, Kind::Section, what, InIr::Unshown);
    let mut drafts = Vec::new();
    if differs(Piece::Identification) {
        drafts.push(Draft::new(Class::Metadata, Kind::Producer, "bitcode", InIr::Writer));
    }
    if differs(Piece::Module) && shown.is_empty() {
        drafts.push(unknown("bitcode's module"));
    }
    if differs(Piece::Tables) && !differs(Piece::Identification) && !shown.iter().any(moves_symbols) {
        drafts.push(unknown("bitcode's symbol table"));
    }
    if differs(Piece::Other) || shown.is_empty() && drafts.is_empty() {
        drafts.push(unknown("data around the bitcode's module"));
    }
    drafts
}

//! Which file of one build has another name in the other. Pairing only proposes: the rename is a finding of its own.

use crate::util::Side;
use crate::util::sequence::{Ties, pair_by};
use object::read::elf::{ElfFile, FileHeader};

/// How many of a path's first components are tried alone as those that hold a version.
const VERSIONED_LEVELS: usize = 4;

/// A path without its versions and hashes: `libcrypto-1a2b3c4d.so.3` gives `libcrypto-.so.`.
fn stem(path: &str) -> String {
    let is_generated = |word: &str| {
        word.contains(|it: char| it.is_ascii_digit()) && word.chars().all(|it| it.is_ascii_hexdigit())
            || word.len() >= 8 && word.chars().all(|it| it.is_ascii_hexdigit())
    };
    let words = path.split_inclusive(|it: char| !it.is_ascii_alphanumeric());
    let kept = words.map(|word| match word.trim_end_matches(|it: char| !it.is_ascii_alphanumeric()) {
        bare if is_generated(bare) => word[bare.len()..].trim_end_matches('.'),
        _ => word,
    });
    kept.collect()
}

pub fn soname(data: &[u8]) -> Option<Vec<u8>> {
    fn of<Header: FileHeader>(file: &ElfFile<Header>) -> Option<Vec<u8>> {
        let table = file.elf_dynamic_table().ok()?;
        Some(table.string(table.iter().find(|entry| entry.tag == object::elf::DT_SONAME)?).ok()?.to_vec())
    }
    match object::File::parse(data).ok()? {
        object::File::Elf32(file) => of(&file),
        object::File::Elf64(file) => of(&file),
        _ => None,
    }
}

/// Takes pairs out of the entries that only one side has. `name` gives an entry's path and its sort.
pub fn pair<'n, T: Copy>(
    lone: &mut [Vec<T>; 2],
    name: impl Fn(Side, T) -> (&'n str, &'n str),
    soname: impl Fn(Side, T) -> Option<Vec<u8>>,
) -> Vec<[T; 2]> {
    let mut pairs = pair_by(lone, Ties::Leave, &soname);
    // Under `name-1.2/`, the files `1.txt` and `2.txt` still differ.
    for levels in (1..=VERSIONED_LEVELS).chain([usize::MAX]) {
        pairs.extend(pair_by(lone, Ties::Leave, |side, entry| {
            let (path, sort) = name(side, entry);
            let (head, tail) = path.split_at(path.match_indices('/').nth(levels - 1).map_or(path.len(), |it| it.0));
            Some((stem(head), tail, sort))
        }));
    }
    pairs.extend(pair_by(lone, Ties::Leave, |side, entry| Some(stem(str::from_utf8(&soname(side, entry)?).ok()?))));
    pairs
}

//! Two files that are nearly alike: what must hold for them, and how they are changed.

use crate::{SEPARATOR, as_file, render, split};
use dwarfdiff::{Class, DumpOptions, Options, compare_bytes};
use libfuzzer_sys::fuzzer_mutate;

/// How many of the bytes before a change find its place in the other file.
const CONTEXT: usize = 12;

pub fn check(a: &[u8], b: &[u8]) {
    let mut options = Options::default();
    options.llvm_dis = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/empty-module").into());
    options.path_maps.push(("/one".into(), "/two".into()));
    let report = compare_bytes(a, b, &options);
    options.brief = true;
    let exchanged = compare_bytes(b, a, &options);
    assert_eq!(report.verdict, exchanged.verdict, "exchanging the inputs changes the verdict\n{report}\n{exchanged}");
    assert!(a == b || report.verdict != Class::Identical, "unequal bytes are called identical");

    // These cost more than the comparison and hold less code, so each gets a share of the inputs.
    match a.iter().chain(b).fold(0u8, |sum, &byte| sum.wrapping_add(byte)) % 8 {
        0 => render(&report, true),
        1 => render(&exchanged, false),
        2 => drop(as_file(a, |path| dwarfdiff::dump(path, &DumpOptions::default()))),
        _ => {}
    }
}

/// A byte that is inserted or removed spoils every offset after it, so most changes keep the length.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let lengths = split(&data[..size]).map(|files| files.map(<[u8]>::len));
    let Some([length, _]) = lengths.filter(|lengths| !lengths.contains(&0) && random.u8(..8) != 0) else {
        return fuzzer_mutate(data, size, max_size);
    };
    let (a, rest) = data[..size].split_at_mut(length);
    let mut files = [a, &mut rest[SEPARATOR.len()..]];
    random.shuffle(&mut files);
    let [file, other] = files;

    let start = random.usize(..file.len());
    let end = file.len().min(start + (1 << random.u8(..6)));
    let twin = twin(file, other, start, end).filter(|_| random.bool());
    fuzzer_mutate(&mut file[start..end], end - start, end - start);
    if let Some(at) = twin {
        other[at..][..end - start].copy_from_slice(&file[start..end]);
    }
    size
}

/// Where the other file has the same bytes, so that both can be damaged alike.
fn twin(file: &[u8], other: &[u8], start: usize, end: usize) -> Option<usize> {
    let from = start.saturating_sub(CONTEXT);
    match other.get(from..end) == Some(&file[from..end]) {
        true => Some(start),
        false => Some(memchr::memmem::find(other, &file[from..end])? + start - from),
    }
}

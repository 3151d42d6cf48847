//! Two files of any format that are nearly alike: the comparison, its report and `dump`.

#![no_main]

use dwarfdiff_fuzz::{pair, split, use_one_thread};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

fuzz_target!(init: use_one_thread(), |data: &[u8]| -> Corpus {
    let Some([a, b]) = split(data) else { return Corpus::Reject };
    pair::check(a, b);
    Corpus::Keep
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { pair::mutate(data, size, max_size, seed) });

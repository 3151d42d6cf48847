//! Two packages, images or firmware files, whose checksums are mended so that a change reaches what lies behind them.

#![no_main]

use dwarfdiff_fuzz::{pair, split, use_one_thread};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

fuzz_target!(init: use_one_thread(), |data: &[u8]| -> Corpus {
    let Some([a, b]) = split(data) else { return Corpus::Reject };
    pair::check(a, b);
    Corpus::Keep
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let size = pair::mutate(data, size, max_size, seed);
    mend_tar_headers(&mut data[..size]);
    data[..size].split_mut(|byte| b"\r\n".contains(byte)).for_each(|line| _ = mend_hex_record(line));
    size
});

fn mend_tar_headers(data: &mut [u8]) {
    const MAGIC_AT: usize = 257;
    let starts: Vec<_> = memchr::memmem::find_iter(data, b"ustar").filter_map(|at| at.checked_sub(MAGIC_AT)).collect();
    // A header of an inner archive is data to the outer one, so the order does not matter.
    for start in starts {
        let Some(header) = data.get_mut(start..start + 512) else { continue };
        header[148..156].fill(b' ');
        let sum: u32 = header.iter().map(|&byte| u32::from(byte)).sum();
        header[148..155].copy_from_slice(format!("{sum:06o}\0").as_bytes());
    }
}

fn mend_hex_record(line: &mut [u8]) -> Option<()> {
    let ([b':', digits @ ..], stated) = line.split_last_chunk_mut::<2>()? else { return None };
    let add = |sum: u8, byte: &[u8]| Some(sum.wrapping_sub(u8::from_str_radix(str::from_utf8(byte).ok()?, 16).ok()?));
    stated.copy_from_slice(format!("{:02X}", digits.chunks(2).try_fold(0, add)?).as_bytes());
    Some(())
}

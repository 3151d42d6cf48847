//! Which bytes change, and to what.

use std::fmt;

#[derive(Clone, Copy)]
pub struct Mutation {
    pub at: usize,
    byte: u8,
}

impl Mutation {
    pub fn apply(self, original: &[u8]) -> Vec<u8> {
        let mut mutant = original.to_vec();
        mutant[self.at] = self.byte;
        mutant
    }
}

impl fmt::Display for Mutation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:#x}={:#x}", self.at, self.byte)
    }
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

/// The mutations that an earlier run listed for a subject, if one is being replayed.
pub fn replayed(subject: &str) -> Option<Vec<Mutation>> {
    let log = std::fs::read(std::env::var_os("REPLAY")?).unwrap();
    let prefix = format!("fault {subject} 0x");
    let parse = |line: &str| {
        let (at, rest) = line.split_once(&prefix)?.1.split_once("=0x")?;
        let byte = u8::from_str_radix(rest.split(' ').next()?, 16).ok()?;
        Some(Mutation { at: usize::from_str_radix(at, 16).ok()?, byte })
    };
    Some(String::from_utf8_lossy(&log).lines().filter_map(parse).collect())
}

/// Takes offsets in a random order, and repeats none before all have had their turn.
pub fn sample(subject: &str, original: &[u8], cost: usize) -> Vec<Mutation> {
    let mut random = fastrand::Rng::with_seed(setting("SEED", 1) as u64 ^ u64::from(crc32fast::hash(subject.as_ref())));
    let (mut offsets, mut start) = (Vec::new(), 0);
    for run in original.chunk_by(|a, b| a == b) {
        // The filling between pages is most of a small image, so only its ends and every 64th byte are taken.
        let is_taken = |at: &usize| run.len() < 128 || *at < 16 || run.len() - at <= 16 || at.is_multiple_of(64);
        offsets.extend((0..run.len()).filter(is_taken).map(|at| start + at));
        start += run.len();
    }
    random.shuffle(&mut offsets);
    let mutate = |&at: &usize| {
        let byte = match random.u8(..8) {
            0..4 => original[at] ^ 1 << random.u8(..8),
            4 => original[at].wrapping_add(1),
            5 => original[at].wrapping_sub(1),
            _ => original[at] ^ random.u8(1..),
        };
        Mutation { at, byte }
    };
    offsets.iter().cycle().take(setting("MUTANTS", 16).div_ceil(cost)).map(mutate).collect()
}

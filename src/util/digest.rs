//! The hash that stands for canonical content.

use std::hash::{BuildHasher, Hash};

/// A 64-bit digest, the same in every run. Never stored: it may change between releases.
#[inline]
pub fn digest(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

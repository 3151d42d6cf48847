//! How much one pair of inputs may unpack, at all levels together.

use crate::util::limits::{UNPACKED_BYTES, UNPACKED_FLOOR, UNPACKED_RATIO};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub struct Budget {
    packed: AtomicU64,
    spent: AtomicU64,
}

impl Budget {
    /// Makes room for what an input of this size may hold.
    pub fn allow_for(&self, size: usize) {
        self.packed.fetch_add(size as u64, Relaxed);
    }

    #[cfg_attr(not(feature = "packages"), expect(dead_code, reason = "only packages are unpacked"))]
    pub fn spend(&self, bytes: u64) -> std::io::Result<()> {
        let limit = (UNPACKED_FLOOR + self.packed.load(Relaxed).saturating_mul(UNPACKED_RATIO)).min(UNPACKED_BYTES);
        match self.spent.fetch_add(bytes, Relaxed) + bytes <= limit {
            true => Ok(()),
            false => Err(std::io::Error::other(format!("the inputs unpack to more than their limit of {limit} bytes"))),
        }
    }
}

//! How much one pair of inputs may unpack, at all levels together.

use crate::model::difference::Limit;
use crate::util::limits::{LISTED_FLOOR, UNPACKED_BYTES, UNPACKED_FLOOR, UNPACKED_RATIO};
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub struct Budget {
    packed: u64,
    unpacked: AtomicU64,
    listed: AtomicU64,
}

#[cfg_attr(not(feature = "packages"), expect(dead_code, reason = "only packages are unpacked"))]
impl Budget {
    /// Room for what inputs of this size may hold.
    pub fn for_size(size: usize) -> Self {
        Budget { packed: size as u64, ..Budget::default() }
    }

    /// Counts bytes that are unpacked, or read once more.
    pub fn spend(&self, bytes: u64) -> io::Result<()> {
        self.unpacked.fetch_add(bytes.min(UNPACKED_BYTES + 1), Relaxed);
        self.check()
    }

    /// Counts the memory that entries, statements and the rows of lists take.
    pub fn hold(&self, bytes: usize) -> io::Result<()> {
        self.listed.fetch_add(bytes as u64, Relaxed);
        self.check()
    }

    pub fn passed(&self) -> Option<Limit> {
        let packed = self.packed;
        let unpacked = (UNPACKED_FLOOR + packed.saturating_mul(UNPACKED_RATIO)).min(UNPACKED_BYTES);
        let listed = LISTED_FLOOR + packed;
        let is_passed = self.unpacked.load(Relaxed) > unpacked || self.listed.load(Relaxed) > listed;
        is_passed.then_some(Limit { unpacked, listed })
    }

    fn check(&self) -> io::Result<()> {
        self.passed().map_or(Ok(()), |_| Err(io::Error::other("it unpacks to more than the limit")))
    }
}

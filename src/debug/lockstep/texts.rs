//! Which offsets in the two `.debug_str` sections hold equal strings. Units share most of their names.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct EqualTexts {
    same_sections: bool,
    /// A cache of pairs of offsets that were seen to be equal.
    pairs: Vec<AtomicU64>,
}

impl EqualTexts {
    pub fn new([a, b]: [&[u8]; 2]) -> Self {
        let slots = (a.len() / 16).clamp(1, 1 << 18).next_power_of_two();
        EqualTexts { same_sections: a == b, pairs: (0..slots).map(|_| AtomicU64::new(u64::MAX)).collect() }
    }

    /// Answers from the cache, or else from `compare`.
    #[inline]
    pub fn are_equal(&self, [a, b]: [u64; 2], compare: impl FnOnce() -> bool) -> bool {
        if a.max(b) >= u32::MAX.into() {
            return compare();
        }
        let (slot, pair) = (&self.pairs[(a as usize >> 3) & (self.pairs.len() - 1)], a << 32 | b);
        if a == b && self.same_sections || slot.load(Relaxed) == pair {
            return true;
        }
        compare().then(|| slot.store(pair, Relaxed)).is_some()
    }
}

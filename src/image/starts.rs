//! Sorted addresses that can be searched in about one cache miss, since every reference is looked up.

#[derive(Default)]
pub struct Starts {
    starts: Vec<u64>,
    /// The address of the first bucket, and the bits of a bucket's size.
    base: u64,
    shift: u32,
    /// For each bucket, how many starts lie before it.
    before: Vec<u32>,
}

/// Addresses further than this from the middle one are synthetic, and few.
const REACH: u64 = 1 << 31;

impl Starts {
    pub fn new(starts: Vec<u64>) -> Self {
        let middle = starts.get(starts.len() / 2).copied().unwrap_or(0);
        let mut near = starts.iter().copied().filter(|start| start.abs_diff(middle) < REACH);
        let base = near.next().unwrap_or(0);
        let extent = near.next_back().map_or(0, |last| last - base);
        let shift = (extent / starts.len().max(1) as u64).max(1).ilog2() + 1;
        let mut passed = 0;
        let count = |bucket: u64| {
            passed +=
                starts[passed..].iter().take_while(|&&start| start < base.saturating_add(bucket << shift)).count();
            passed as u32
        };
        let before = (0..(extent >> shift) + 2).map(count).collect();
        Starts { starts, base, shift, before }
    }

    /// The index of the last start that is not above an address.
    #[inline]
    pub fn last_up_to(&self, address: u64) -> Option<usize> {
        let bucket = usize::try_from(address.wrapping_sub(self.base) >> self.shift).unwrap_or(usize::MAX);
        let (first, end) = match self.before.get(bucket..) {
            Some(&[first, end, ..]) if address >= self.base => (first as usize, end as usize),
            _ => (0, self.starts.len()),
        };
        (first + self.starts[first..end].partition_point(|&start| start <= address)).checked_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_binary_search() {
        let sorted = vec![5, 6, 100, 101, 102, 4000, 1 << 62];
        let starts = Starts::new(sorted.clone());
        for address in (0..9000).chain([1 << 62, u64::MAX]) {
            assert_eq!(starts.last_up_to(address), sorted.partition_point(|&start| start <= address).checked_sub(1));
        }
    }
}

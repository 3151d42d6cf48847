//! An index of sorted addresses that is searched in about one cache miss, since every reference is looked up.

#[derive(Default)]
pub struct Starts {
    /// The address of the first bucket, and the bits of a bucket's size.
    base: u64,
    shift: u32,
    /// For each bucket, how many starts lie before it.
    before: Vec<u32>,
}

/// Addresses further than this from the middle one are synthetic, and few.
const REACH: u64 = 1 << 31;

impl Starts {
    pub fn new<T>(items: &[T], start: impl Fn(&T) -> u64) -> Self {
        let middle = items.get(items.len() / 2).map_or(0, &start);
        let mut near = items.iter().map(&start).filter(|start| start.abs_diff(middle) < REACH);
        let base = near.next().unwrap_or(0);
        let extent = near.next_back().map_or(0, |last| last - base);
        let shift = (extent / items.len().max(1) as u64).max(1).ilog2();
        let mut passed = 0;
        let count = |bucket: u64| {
            let bound = base.saturating_add(bucket << shift);
            passed += items[passed..].iter().take_while(|item| start(item) < bound).count();
            passed as u32
        };
        Starts { base, shift, before: (0..(extent >> shift) + 2).map(count).collect() }
    }

    /// The index of the last item that does not start above an address. The items start where the indexed ones do.
    #[inline]
    pub fn last_up_to<T>(&self, items: &[T], start: impl Fn(&T) -> u64, address: u64) -> Option<usize> {
        let bucket = usize::try_from(address.wrapping_sub(self.base) >> self.shift).unwrap_or(usize::MAX);
        let (first, end) = match self.before.get(bucket..) {
            _ if address < self.base => (0, *self.before.first()? as usize),
            Some(&[first, end, ..]) => (first as usize, end as usize),
            _ => (*self.before.last()? as usize, items.len()),
        };
        (first + items[first..end].partition_point(|item| start(item) <= address)).checked_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_binary_search() {
        for base in [0, 1 << 40] {
            let sorted = [1, base + 5, base + 6, base + 100, base + 101, base + 102, base + 4000, 1 << 62];
            let starts = Starts::new(&sorted, |&start| start);
            for address in (base..base + 9000).chain([0, 1, 2, 1 << 62, u64::MAX]) {
                let expected = sorted.partition_point(|&start| start <= address).checked_sub(1);
                assert_eq!(starts.last_up_to(&sorted, |&start| start, address), expected);
            }
        }
    }
}

//! Works through many files with few of them open at once.
//!
//! A plain parallel iterator would not do: a thread that waits for a part of one file's work steals the next file,
//! and then the next, so that any number of them can be in memory. Here each thread has one turn at a time.

use crate::model::Progress;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The results, in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], progress: &Progress, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    progress.expect(items.len());
    let next = AtomicUsize::new(0);
    let turn = || {
        let at = next.fetch_add(1, Relaxed);
        let result = work(items.get(at)?);
        progress.step();
        Some((at, result))
    };
    let workers = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
    let mut results: Vec<_> = workers.flat_map_iter(|_| std::iter::from_fn(turn)).collect();
    results.sort_unstable_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}

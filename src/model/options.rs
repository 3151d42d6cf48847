use crate::model::{Gate, Pattern, Shard};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How to compare. Start from `Options::default()` and set the fields that you need.
///
/// Work runs on the current rayon thread pool.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Pairs of prefixes that stand for one directory, on either side.
    pub path_maps: Vec<(String, String)>,
    /// Where to look for the first input's debug files, after looking beside it.
    pub debug_dirs_a: Vec<PathBuf>,
    /// Where to look for the second input's debug files, after looking beside it.
    pub debug_dirs_b: Vec<PathBuf>,
    /// The program that turns bitcode into text. By default it is `LLVM_DIS`, or the newest `llvm-dis` on PATH.
    pub llvm_dis: Option<PathBuf>,
    /// In directories, compare only the files that match one of these. Empty means all.
    pub include: Vec<Pattern>,
    /// In directories, leave out the files that match one of these.
    pub exclude: Vec<Pattern>,
    /// In directories, compare only this share of the files. [`Report::merge`](crate::Report::merge) joins the reports.
    pub shard: Option<Shard>,
    /// Which findings fail.
    pub gate: Gate,
    /// Give details of code and DIEs only for the findings that a text report of one screen shows.
    pub brief: bool,
    /// Counts the work, for a progress display on another thread.
    pub progress: Progress,
}

/// How much of a comparison is done. Clones share one count.
#[derive(Debug, Clone, Default)]
pub struct Progress(Arc<[AtomicU64; 2]>);

impl Progress {
    /// The steps (files and units) finished so far.
    pub fn done(&self) -> u64 {
        self.0[0].load(Relaxed)
    }

    /// The steps known so far. It grows as inputs are opened.
    pub fn total(&self) -> u64 {
        self.0[1].load(Relaxed)
    }

    pub(crate) fn expect(&self, steps: usize) {
        self.0[1].fetch_add(steps as u64, Relaxed);
    }

    pub(crate) fn step(&self) {
        self.0[0].fetch_add(1, Relaxed);
    }
}

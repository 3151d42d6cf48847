#[cfg(doc)]
use crate::model::Error;
use crate::model::{Gate, Pattern, Shard};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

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
    /// Admit no assumption: each finding that rests on one is at least `unknown`.
    pub strict: bool,
    /// List in the report which function stands for which.
    pub functions: bool,
    /// Measure the debug coverage of all functions. A gate with a limit on its loss does so too.
    pub coverage: bool,
    /// Save time: draw no pictures, and give details only for the first 50 findings of each class, kind and cause.
    /// It changes no finding's class, subject, cause or outcome.
    pub brief: bool,
    /// Give details and source lines for only so many findings of each class, kind and cause. A note counts the rest.
    pub most_detailed: Option<usize>,
    /// Counts the work, for a progress display on another thread, which can also cancel it.
    pub progress: Progress,
}

impl Options {
    /// Whether `exclude` leaves a path out. As in `.gitignore`, the last pattern that names the path decides, and
    /// nothing comes back from a directory that is left out.
    pub(crate) fn excludes(&self, path: &Path) -> bool {
        let is_named = |path: &Path| self.exclude.iter().rfind(|it| it.names(path)).is_some_and(|it| !it.is_negated());
        path.ancestors().filter(|path| !path.as_os_str().is_empty()).any(is_named)
    }

    /// Whether `include` takes a path. A list of nothing but `!` patterns starts from every file.
    pub(crate) fn includes(&self, path: &Path) -> bool {
        match self.include.iter().rfind(|pattern| pattern.covers(path)) {
            Some(pattern) => !pattern.is_negated(),
            None => self.include.iter().all(Pattern::is_negated),
        }
    }
}

/// How much of a comparison is done. Clones share one count.
#[derive(Debug, Clone, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// The steps (files and units) finished so far.
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// The steps known so far. It grows as inputs are opened.
    pub fn total(&self) -> u64 {
        self.0.total.load(Relaxed)
    }

    /// Stops the comparison at its next file, member or stage.
    ///
    /// [`compare_paths`](crate::compare_paths) then gives [`Error::Cancelled`], and
    /// [`compare_bytes`](crate::compare_bytes) a report whose verdict is `unknown`.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    pub(crate) fn expect(&self, steps: usize) {
        self.0.total.fetch_add(steps as u64, Relaxed);
    }

    pub(crate) fn step(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }
}

//! Assertions for other projects' tests.

use crate::model::{Options, Report};
use std::path::Path;

/// Panics with the report unless two files or directories are shown to mean the same.
///
/// ```no_run
/// dwarfdiff::assert_same_meaning("target/serial/out.o", "target/parallel/out.o");
/// ```
#[track_caller]
pub fn assert_same_meaning(a: impl AsRef<Path>, b: impl AsRef<Path>) {
    match crate::compare_paths(a, b, &Options::default()) {
        Ok(report) => report.assert_passed(),
        Err(error) => panic!("{error}"),
    }
}

impl Report {
    /// Panics with the report if a finding fails the gate.
    #[track_caller]
    pub fn assert_passed(&self) {
        let between = self.inputs.as_ref().map(|[a, b]| format!(" {a:?} and {b:?}")).unwrap_or_default();
        assert!(self.passed, "the builds{between} differ\n\n{self}");
    }
}

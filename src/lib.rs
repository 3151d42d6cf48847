//! Says whether two builds differ in meaning or only in order, and what caused it.
//!
//! ```
//! use dwarfdiff::{Class, Options};
//!
//! let report = dwarfdiff::compare_bytes(b"one", b"one", &Options::default());
//! assert_eq!(report.verdict, Class::Identical);
//! ```

#![warn(missing_docs)]

mod arch;
mod assert;
mod compare;
mod debug;
mod dump;
mod explain;
mod graph;
mod image;
mod input;
mod ir;
mod model;
#[cfg(feature = "packages")]
mod package;
mod policy;
mod program;
mod proof;
mod render;
mod report;
mod runtime;
mod util;

pub use assert::assert_same_meaning;
pub use compare::{compare_bytes, compare_paths};
pub use dump::{DumpOptions, dump};
pub use model::{Allowance, Band, Error, File, Gate, Options, Outcome, Pattern, Picture, Progress, Shard, Share};
pub use model::{Assumption, Compiler, Directories, FunctionPair, Highlight, Place, Reliance, Site};
pub use model::{Cause, CauseKind, Change, Class, Finding, Kind, Line, LineSide as Side, Part, Report, Source};
pub use model::{Coverage, CoverageTotals, Covered, InlinedCalls, LineCoverage, Percent, VariableCoverage};
pub use model::{Stage, Threshold, Topic};
pub use render::{Format, Style};

//! Says whether two builds differ in meaning or only in order, and what caused it.
//!
//! ```
//! use dwarfdiff::{Class, Options};
//!
//! let report = dwarfdiff::compare_bytes(b"one", b"one", &Options::default());
//! assert_eq!(report.verdict, Class::Identical);
//! ```

#![warn(missing_docs)]

mod assert;
mod compare;
mod digest;
mod error;
mod input;
mod ir;
mod limits;
mod names;
mod options;
mod pattern;
mod policy;
mod report;

pub use assert::assert_same_meaning;
pub use compare::{compare_bytes, compare_paths};
pub use error::Error;
pub use options::{Options, Progress};
pub use pattern::Pattern;
pub use report::{Allowance, Band, File, Gate, Outcome, Picture, Shard, Share, Stage, Threshold};
pub use report::{Cause, CauseKind, Change, Class, Finding, Format, Kind, Line, Part, Report, Side, Source, Style};

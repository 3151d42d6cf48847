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
mod cause;
mod compare;
mod digest;
mod dump;
mod dwarf;
mod error;
mod image;
mod input;
mod ir;
mod limits;
mod names;
mod options;
mod pattern;
mod policy;
mod program;
mod report;
mod sequence;

pub use assert::assert_same_meaning;
pub use compare::{compare_bytes, compare_paths};
pub use dump::{DumpOptions, dump};
pub use error::Error;
pub use options::{Options, Progress};
pub use pattern::Pattern;
pub use report::{Allowance, Band, File, Gate, Outcome, Picture, Shard, Share, Stage, Threshold};
pub use report::{Cause, CauseKind, Change, Class, Finding, Format, Kind, Line, Part, Report, Side, Source, Style};

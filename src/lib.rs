//! Says whether two builds differ in meaning or only in order, and what caused it.
//!
//! ```
//! use dwarfdiff::{Class, Options};
//!
//! let report = dwarfdiff::compare_bytes(b"one", b"one", &Options::default());
//! assert_eq!(report.verdict, Class::Identical);
//! ```

#![warn(missing_docs)]

mod compare;
mod digest;
mod error;
mod input;
mod ir;
mod limits;
mod names;
mod options;
mod report;

pub use compare::{compare_bytes, compare_paths};
pub use error::Error;
pub use options::{Options, Progress};
pub use report::{Cause, CauseKind, Change, Class, Finding, Format, Kind, Line, Part, Report, Side, Source, Style};

//! What a comparison is given and what it finds: typed facts.

mod assumption;
mod cause;
mod class;
mod clue;
mod coverage;
pub mod difference;
mod draft;
mod error;
mod gate;
mod options;
mod pattern;
mod percent;
mod picture;
mod reason;
mod report;
mod shard;
mod site;

pub use assumption::{Assumption, Reliance};
pub use cause::{Cause, CauseKind};
pub(crate) use class::keyed;
pub use class::{Change, Class, Kind, Part};
pub use clue::{Clue, Origin, Place, Renumbering, Thing};
pub use coverage::{Coverage, CoverageTotals, Covered, InlinedCalls, LineCoverage, VariableCoverage};
pub use difference::Difference;
pub use draft::{Draft, Listing, diff_lines};
pub use error::Error;
pub use gate::{Allowance, Gate, Outcome, Threshold};
pub use options::{Options, Progress};
pub use pattern::{Pattern, name_matches};
pub use percent::Percent;
pub use picture::{Band, Picture};
pub use reason::{Compiler, Directories, Reason};
pub(crate) use report::SCHEMA;
pub use report::{File, Finding, Line, Report, Side as LineSide, Source, Stage};
pub use shard::{Shard, Share};
pub use site::{FunctionPair, Highlight, Nameless, Site, Telltale, Topic};

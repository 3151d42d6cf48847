//! Digests, sequences, text and bounds. Nothing here knows what a binary is.

pub mod align;
pub mod bytes;
pub mod colours;
pub mod digest;
pub mod limits;
pub mod paths;
pub mod sequence;
mod side;
mod starts;
pub mod text;

pub use side::{SIDES, Side};
pub use starts::Starts;

/// What went wrong while reading, in words for the report.
pub type Trouble = Box<dyn std::error::Error + Send + Sync>;

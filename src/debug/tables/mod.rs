//! The tables beside the DIEs: source files, lines, macros, and indexes for look-up.

pub mod files;
pub mod indexes;
pub mod lines;
pub mod macros;
pub mod rows;
pub mod shifts;
pub mod skeletons;

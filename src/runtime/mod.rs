//! What each toolchain's names and tables mean.

pub mod go;
pub mod names;
pub mod rust;
pub mod sections;

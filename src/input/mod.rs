//! Getting at the bytes: files, directories, archives and companion debug files.

mod file;

pub use file::Contents;

use std::path::Path;

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub data: &'a [u8],
    /// The file that holds it, beside which its companions are looked for.
    pub path: Option<&'a Path>,
}

//! Getting at the bytes: files, directories, archives and companion debug files.

pub mod archive;
pub mod bitcode;
mod budget;
pub mod contributions;
mod copies;
pub mod definitions;
mod file;
pub mod nature;
pub mod tree;
pub mod universal;
mod unwind_records;

pub use archive::Archive;
pub use budget::Budget;
pub use file::{Contents, read_text};
pub use universal::Universal;

use std::path::{Path, PathBuf};

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub data: &'a [u8],
    /// The file that holds it, beside which its companions are looked for.
    pub path: Option<&'a Path>,
    /// The map that holds it, whose pages can be given back once they are read.
    pub map: Option<&'a Contents>,
}

/// A path that an input records, which need not be text.
pub fn path_of(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return crate::util::text::lossy(bytes).into();
}

//! Decides what two inputs are, and hands them to the comparer for their kind.

mod binary;
mod bytes;

use crate::input::{Contents, Input};
use crate::report::Report;
use crate::{Error, Options};
use std::path::Path;

/// Compares two files, with the debug files that they name.
pub fn compare_paths(a: impl AsRef<Path>, b: impl AsRef<Path>, options: &Options) -> Result<Report, Error> {
    let paths = [a.as_ref(), b.as_ref()];
    let open = |path: &Path| match Contents::open(path) {
        Ok(contents) if contents.is_empty() => Err(Error::Empty { path: path.into() }),
        opened => opened.map_err(|source| Error::Read { path: path.into(), source }),
    };
    let contents = [open(paths[0])?, open(paths[1])?];
    Ok(inputs([0, 1].map(|side| Input { data: &contents[side], path: Some(paths[side]) }), options))
}

/// Compares two files that are in memory. Their debug files are looked for only in the options' directories.
pub fn compare_bytes(a: &[u8], b: &[u8], options: &Options) -> Report {
    inputs([a, b].map(|data| Input { data, path: None }), options)
}

fn inputs(inputs: [Input; 2], options: &Options) -> Report {
    let mut report = binary::compare(inputs, options)
        .or_else(|| crate::ir::compare(inputs, options))
        .unwrap_or_else(|| bytes::compare(inputs));
    report.settle();
    report
}

//! The files that a command reads: `-` for standard input, and none that a report would overwrite.

use crate::Outcome;
use dwarfdiff::Pattern;
use std::io::Read;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const DASH: &str = "-";
/// As for any other stream.
const LONGEST_STREAM: u64 = 4 << 30;

/// Keeps the copy of standard input. It has a directory of its own, so that nothing beside it passes for a debug file.
#[derive(Default)]
pub struct StandardInput(Option<TempDir>);

impl StandardInput {
    /// The path at which an argument can be read.
    pub fn resolve(&mut self, argument: &Path) -> Outcome<PathBuf> {
        if argument != Path::new(DASH) {
            return Ok(argument.to_owned());
        } else if self.0.is_some() {
            return Err("standard input can be read only once".into());
        }
        let mut copy = || {
            let path = self.0.insert(TempDir::with_prefix("dwarfdiff-")?).path().join(DASH);
            let mut stream = std::io::stdin().take(LONGEST_STREAM + 1);
            std::io::copy(&mut stream, &mut std::fs::File::create(&path)?).map(|size| (path, size))
        };
        match copy().map_err(|error| format!("cannot read standard input: {error}"))? {
            (_, 0) => Err("standard input is empty".into()),
            (path, ..=LONGEST_STREAM) => Ok(path),
            _ => Err(format!("standard input is limited to {LONGEST_STREAM} bytes").into()),
        }
    }
}

/// Whether a file is this input, or one in it that `left_out` does not spare from the comparison.
pub fn is_part_of(file: &Path, input: &Path, left_out: &[Pattern]) -> bool {
    let (Ok(real), Ok(root)) = (file.canonicalize(), input.canonicalize()) else { return false };
    let is_compared = |below: &Path| below == Path::new("") || !left_out.iter().any(|it| it.matches(below));
    real.is_file() && (real.strip_prefix(&root).is_ok_and(is_compared) || is_hard_link(&real, &root))
}

#[cfg(unix)]
fn is_hard_link(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let [a, b] = [a, b].map(|path| path.metadata().ok().map(|found| (found.dev(), found.ino())));
    a.is_some() && a == b
}

#[cfg(not(unix))]
fn is_hard_link(_: &Path, _: &Path) -> bool {
    false
}

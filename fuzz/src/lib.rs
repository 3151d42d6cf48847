//! What the fuzz targets have in common.

pub mod pair;

use dwarfdiff::{Format, Report, Style};
use std::path::Path;
use std::sync::Once;
use tempfile::NamedTempFile;

/// Stands between the files of one input. `seed` writes it too.
pub const SEPARATOR: &[u8] = b"\n=next file=\n";

/// The two files of an input.
pub fn split(data: &[u8]) -> Option<[&[u8]; 2]> {
    let at = memchr::memmem::find(data, SEPARATOR)?;
    Some([&data[..at], &data[at + SEPARATOR.len()..]])
}

/// Keeps all work on this thread, so that an input's coverage is the same every time.
pub fn use_one_thread() {
    static POOL: Once = Once::new();
    POOL.call_once(|| rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap());
}

/// Calls a function that takes a path with a file of these bytes.
pub fn as_file<T>(data: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, data).unwrap();
    read(file.path())
}

/// Renders in every format, none of which may pass an input's control characters on to a terminal.
pub fn render(report: &Report, all: bool) {
    let mut style = Style::default();
    style.all = all;
    for &format in Format::ALL {
        let control = report.render(format, style).chars().find(|&c| c.is_control() && !"\n\t".contains(c));
        assert_eq!(control, None, "in {format:?}");
    }
}

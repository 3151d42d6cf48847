//! Two Debian packages as they are, against unpacking them first and against diffoscope.

use crate::{Trouble, Usage, measure, median};
use std::path::PathBuf;

const ROUNDS: usize = 5;
const UNPACK_AND_COMPARE: &str =
    r#"dpkg-deb -R "$1" "$3/a" && dpkg-deb -R "$2" "$3/b" || exit 2; exec "$0" --jobs 2 "$3/a" "$3/b""#;

pub const HEADING: &str = "| packages | MB | seconds | ÷ dpkg-deb and trees | in CPU time | diffoscope ÷ this | in CPU time |\n\
                           |---|---|---|---|---|---|---|";

/// The table's columns from `seconds` on.
pub fn row(paths: &[PathBuf; 2]) -> Result<Vec<String>, Trouble> {
    let (program, [a, b]) = (env!("CARGO_BIN_EXE_dwarfdiff"), paths.each_ref().map(|path| path.as_os_str()));
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let folder = tempfile::tempdir()?;
        let own = measure(program, &["--jobs", "2"], &[a, b]).ok_or("dwarfdiff failed, or GNU time is missing")?;
        let unpacked = measure("sh", &["-c", UNPACK_AND_COMPARE, program], &[a, b, folder.path().as_os_str()]);
        rounds.push((own, unpacked.ok_or("dpkg-deb failed")?));
    }
    // It takes minutes, so it runs once.
    let diffoscope = measure("diffoscope", &["--no-progress"], &[a, b]);
    let column =
        |digits, value: &dyn Fn(&(Usage, Usage)) -> Option<f64>| median(rounds.iter().filter_map(value), digits);
    Ok(vec![
        column(3, &|(own, _)| Some(own.seconds)),
        column(2, &|(own, unpacked)| Some(own.seconds / unpacked.seconds)),
        column(2, &|(own, unpacked)| Some(own.cpu / unpacked.cpu)),
        column(0, &|(own, _)| Some(diffoscope?.seconds / own.seconds)),
        column(0, &|(own, _)| Some(diffoscope?.cpu / own.cpu)),
    ])
}

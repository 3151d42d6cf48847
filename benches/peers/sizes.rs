//! dwarfdiff against itself: on ten times the input, and writing every format.

use crate::{Trouble, Usage, measure, median};
use std::path::{Path, PathBuf};

pub const GROWTH: &str = "| shape | MB | seconds | ÷ a tenth of it | peak MB, of that tenth |\n|---|---|---|---|---|";
pub const FORMATS: &str = "| all formats | MB | seconds | ÷ text | peak MB | ÷ text |\n|---|---|---|---|---|---|";

fn own(flags: &[&str], paths: &[PathBuf; 2]) -> Result<Usage, Trouble> {
    let (flags, files) = ([&["--jobs", "2"], flags].concat(), paths.each_ref().map(|path| path.as_os_str()));
    Ok(measure(env!("CARGO_BIN_EXE_dwarfdiff"), &flags, &files).ok_or("dwarfdiff failed, or GNU time is missing")?)
}

pub fn growth(pair: &Path) -> Result<Vec<String>, Trouble> {
    let run = |size| own(&[], &["a", "b"].map(|side| pair.join(side).join(size)));
    let rounds = (0..3).map(|_| Ok((run("small")?, run("large")?))).collect::<Result<Vec<_>, Trouble>>()?;
    Ok(vec![
        median(rounds.iter().map(|(_, large)| large.seconds), 2),
        median(rounds.iter().map(|(small, large)| large.seconds / small.seconds), 1),
        median(rounds.iter().map(|(small, _)| small.peak_megabytes), 0),
    ])
}

pub fn formats(paths: &[PathBuf; 2]) -> Result<Vec<String>, Trouble> {
    let folder = tempfile::tempdir()?;
    let flag = |format: &dwarfdiff::Format| format!("--report={format}={}", folder.path().join(format.key()).display());
    let flags: Vec<_> = dwarfdiff::Format::ALL.iter().map(flag).collect();
    let (text, all) = (own(&[], paths)?, own(&Vec::from_iter(flags.iter().map(String::as_str)), paths)?);
    Ok(vec![
        format!("{:.2}", all.seconds),
        format!("{:.2}", all.seconds / text.seconds),
        format!("{:.0}", all.peak_megabytes),
        format!("{:.2}", all.peak_megabytes / text.peak_megabytes),
    ])
}

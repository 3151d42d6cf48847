//! Times dwarfdiff beside its peers, on the pairs that `benches/inputs` builds.
//!
//! `cargo bench` builds them under `target/pairs`. `PAIRS=DIR` takes another directory that holds
//! `NAME/a/FILE` and `NAME/b/FILE`. An argument picks the pairs whose name contains it.

use object::{Object, ObjectSection};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

type Trouble = Box<dyn std::error::Error>;

/// The floor: every attribute of every DIE, decoded on one thread.
fn bare_walk(path: &Path) -> Result<(), Trouble> {
    // SAFETY: nothing writes the benchmark's inputs while it runs.
    let map = unsafe { memmap2::Mmap::map(&std::fs::File::open(path)?) }?;
    let file = object::File::parse(&*map)?;
    let section = |id: gimli::SectionId| file.section_by_name(id.name()).map_or(Ok(&[][..]), |section| section.data());
    let dwarf = gimli::Dwarf::load(|id| section(id).map(|data| gimli::EndianSlice::new(data, gimli::LittleEndian)))?;
    for header in dwarf.units() {
        let (header, abbreviations) = header.and_then(|header| Ok((header, dwarf.abbreviations(&header)?)))?;
        let mut entries = header.entries_raw(&abbreviations, None)?;
        while !entries.is_empty() {
            for &specification in entries.read_abbreviation()?.map_or(&[][..], |abbreviation| abbreviation.attributes())
            {
                std::hint::black_box(entries.read_attribute_inline(specification)?);
            }
        }
    }
    Ok(())
}

/// The seconds and peak megabytes of one run, or `None` if the program is not installed.
fn measure(program: &str, flags: &[&str], files: &[&OsStr]) -> Option<(f64, f64)> {
    let start = Instant::now();
    let output =
        Command::new("time").args(["-f", "%M", program]).args(flags).args(files).stdout(Stdio::null()).output().ok()?;
    let kilobytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    (output.status.code()? <= 1).then(|| (start.elapsed().as_secs_f64(), kilobytes * 1024.0 / 1e6))
}

/// One run of each program, as the table's columns from `seconds` on.
fn round(paths: &[PathBuf; 2], megabytes: f64, same: bool) -> Result<[Option<f64>; 7], Trouble> {
    let files = paths.each_ref().map(|path| path.as_os_str());
    let own = |jobs| {
        measure(env!("CARGO_BIN_EXE_dwarfdiff"), &["--jobs", jobs], &files)
            .ok_or("dwarfdiff failed, or GNU time is missing")
    };
    let ((alone, _), (seconds, memory), start) = (own("1")?, own("2")?, Instant::now());
    paths.iter().try_for_each(|path| bare_walk(path))?;
    let floor = start.elapsed().as_secs_f64();
    let dwarfdump =
        |tool| files.iter().map(|file| Some(measure(tool, &["--statistics"], &[file])?.0)).sum::<Option<f64>>();
    let [floor, dwarfdump, ddbug, cmp] = [
        Some(floor),
        (!same).then(|| dwarfdump("llvm-dwarfdump-19").or_else(|| dwarfdump("llvm-dwarfdump"))).flatten(),
        (!same).then(|| measure("ddbug", &["--diff"], &files)).flatten().map(|peer| peer.0),
        same.then(|| measure("cmp", &[], &files)).flatten().map(|peer| peer.0),
    ]
    .map(|peer| Some(seconds / peer?));
    // Beside a small file, the floor and the memory are those of starting a process.
    let [floor, memory] = [floor, Some(memory / megabytes)].map(|ratio| ratio.filter(|_| megabytes > 1.0));
    Ok([Some(seconds), floor, dwarfdump, ddbug, cmp, Some(alone / seconds), memory])
}

fn main() -> Result<(), Trouble> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let directory = std::env::var_os("PAIRS").map_or_else(|| root.join("target/pairs"), PathBuf::from);
    if !directory.exists() && !Command::new(root.join("benches/inputs")).arg(&directory).status()?.success() {
        return Err("the inputs could not be built".into());
    }
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut pairs: Vec<_> = directory.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_, Trouble>>()?;
    pairs.retain(|pair| pair.join("b").is_dir() && pair.to_string_lossy().contains(&wanted));
    pairs.sort();

    println!(
        "| pair | MB | seconds | ÷ bare walk | ÷ llvm-dwarfdump | ÷ ddbug | ÷ cmp | 1 thread ÷ 2 | RSS ÷ inputs |\n|---|---|---|---|---|---|---|---|---|"
    );
    for pair in pairs {
        let name = pair.join("a").read_dir()?.next().ok_or("a pair is empty")??.file_name();
        let paths = ["a", "b"].map(|side| pair.join(side).join(&name));
        let megabytes = (paths[0].metadata()?.len() + paths[1].metadata()?.len()) as f64 / 1e6;
        let same = Command::new("cmp").arg("-s").args(&paths).status()?.success();
        // A shared machine's speed drifts, so each ratio is of runs that follow each other, and the median counts.
        let rounds = (0..if megabytes < 100.0 { 15 } else { 3 }).map(|_| round(&paths, megabytes, same));
        let rounds = rounds.collect::<Result<Vec<_>, _>>()?;
        let median = |column: usize| {
            let mut values: Vec<_> = rounds.iter().filter_map(|round| round[column]).collect();
            values.sort_by(f64::total_cmp);
            let digits = if column == 0 { 3 } else { 2 };
            values.get(values.len() / 2).map_or("–".to_owned(), |value| format!("{value:.digits$}"))
        };
        let name = pair.file_name().unwrap_or_default().display();
        println!("| {name} | {megabytes:.0} | {} |", (0..7).map(median).collect::<Vec<_>>().join(" | "));
    }
    Ok(())
}

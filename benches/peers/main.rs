//! Times dwarfdiff beside its peers, on the pairs that `benches/inputs` builds.
//!
//! `cargo bench` builds them under `target/pairs`. `PAIRS=DIR` takes another directory that holds
//! `NAME/a/FILE` and `NAME/b/FILE`. An argument picks the pairs whose name contains it.

mod packages;
mod sizes;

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

#[derive(Clone, Copy)]
struct Usage {
    seconds: f64,
    cpu: f64,
    peak_megabytes: f64,
}

/// One run, or `None` if the program is not installed.
fn measure(program: &str, flags: &[&str], files: &[&OsStr]) -> Option<Usage> {
    let start = Instant::now();
    let output = Command::new("time")
        .args(["-f", "%U %S %M", program])
        .args(flags)
        .args(files)
        .stdout(Stdio::null())
        .output()
        .ok()?;
    let (seconds, errors) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    let mut numbers = errors.lines().last()?.split(' ').map(|number| number.parse::<f64>().ok());
    let (cpu, kilobytes) = (numbers.next()?? + numbers.next()??, numbers.next()??);
    (output.status.code()? <= 1).then_some(Usage { seconds, cpu, peak_megabytes: kilobytes * 1024.0 / 1e6 })
}

fn median(values: impl Iterator<Item = f64>, digits: usize) -> String {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).map_or("–".to_owned(), |value| format!("{value:.digits$}"))
}

/// One run of each program, as the table's columns from `seconds` on.
fn round(paths: &[PathBuf; 2], megabytes: f64, differing: usize) -> Result<[Option<f64>; 7], Trouble> {
    let files = paths.each_ref().map(|path| path.as_os_str());
    let own = |jobs| {
        measure(env!("CARGO_BIN_EXE_dwarfdiff"), &["--jobs", jobs], &files)
            .ok_or("dwarfdiff failed, or GNU time is missing")
    };
    let (alone, Usage { seconds, peak_megabytes: memory, .. }, start) = (own("1")?.seconds, own("2")?, Instant::now());
    paths.iter().try_for_each(|path| bare_walk(path))?;
    let floor = start.elapsed().as_secs_f64();
    let dwarfdump =
        |tool| files.iter().map(|file| Some(measure(tool, &["--statistics"], &[file])?.seconds)).sum::<Option<f64>>();
    let [floor, dwarfdump, ddbug, cmp] = [
        Some(floor).filter(|&floor| floor > 0.002),
        (differing > 0).then(|| dwarfdump("llvm-dwarfdump-19").or_else(|| dwarfdump("llvm-dwarfdump"))).flatten(),
        (differing > 0).then(|| measure("ddbug", &["--diff"], &files)).flatten().map(|peer| peer.seconds),
        (differing < 2).then(|| measure("cmp", &["-l"], &files)).flatten().map(|peer| peer.seconds),
    ]
    .map(|peer| Some(seconds / peer?));
    // Beside a small file, the floor and the memory are those of starting a process.
    let [floor, memory] = [floor, Some(memory / megabytes)].map(|ratio| ratio.filter(|_| megabytes > 1.0));
    Ok([Some(seconds), floor, dwarfdump, ddbug, cmp, Some(alone / seconds), memory])
}

const HEADING: &str = "| pair | MB | seconds | ÷ bare walk | ÷ llvm-dwarfdump | ÷ ddbug | ÷ cmp | 1 thread ÷ 2 | RSS ÷ inputs |\n\
                       |---|---|---|---|---|---|---|---|---|";

fn row(paths: &[PathBuf; 2], megabytes: f64) -> Result<Vec<String>, Trouble> {
    // Where at most a byte differs, `cmp` is the peer.
    let listed = Command::new("sh").args(["-c", r#"cmp -l "$0" "$1" 2>&1 | head -n 2"#]).args(paths).output()?;
    let differing = String::from_utf8_lossy(&listed.stdout).lines().count();
    // A shared machine's speed drifts, so each ratio is of runs that follow each other, and the median counts.
    let rounds = (0..if megabytes < 100.0 { 15 } else { 3 }).map(|_| round(paths, megabytes, differing));
    let rounds = rounds.collect::<Result<Vec<_>, _>>()?;
    Ok((0..7).map(|at| median(rounds.iter().filter_map(|round| round[at]), if at == 0 { 3 } else { 2 })).collect())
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
    let heading_of = |pair: &PathBuf| match () {
        _ if pair.join("a/package.deb").exists() => packages::HEADING,
        _ if pair.join("a/large").exists() => sizes::GROWTH,
        _ if pair.ends_with("llvm-two-releases") => sizes::FORMATS,
        _ => HEADING,
    };
    pairs.sort_by_key(|pair| (heading_of(pair) != HEADING, heading_of(pair), pair.clone()));

    let mut table = "";
    for pair in pairs {
        let heading = heading_of(&pair);
        if std::mem::replace(&mut table, heading) != heading {
            println!("\n{heading}");
        }
        let name = pair.join("a").read_dir()?.flatten().map(|file| file.file_name()).min().ok_or("a pair is empty")?;
        let paths = ["a", "b"].map(|side| pair.join(side).join(&name));
        let megabytes = (paths[0].metadata()?.len() + paths[1].metadata()?.len()) as f64 / 1e6;
        let columns = match heading {
            packages::HEADING => packages::row(&paths)?,
            sizes::GROWTH => sizes::growth(&pair)?,
            sizes::FORMATS => sizes::formats(&paths)?,
            _ => row(&paths, megabytes)?,
        };
        let name = pair.file_name().unwrap_or_default().display();
        println!("| {name} | {megabytes:.0} | {} |", columns.join(" | "));
    }
    Ok(())
}

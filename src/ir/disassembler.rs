//! Bitcode as text, by way of `llvm-dis`.

use crate::util::limits::{DECOMPRESSED_SIZE, DISASSEMBLY_TIME};
use regex::Regex;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub struct Disassembly {
    /// One for each module. With `-fsplit-lto-unit` a file holds two.
    pub texts: Vec<Vec<u8>>,
    /// What `llvm-dis` complained of. It drops debug information that it finds invalid, and only warns.
    pub warning: Option<String>,
}

/// `chosen`, or else `LLVM_DIS`, or else the newest on PATH, which reads what all older releases wrote.
pub fn find(chosen: Option<&Path>) -> Result<PathBuf, String> {
    static NEWEST: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let name = Regex::new(r"^llvm-dis(-[0-9.]+)?(\.exe)?$").expect("the pattern is valid");
        let programs = which::which_re(name).ok()?;
        programs.min_by_key(|program| (std::cmp::Reverse(version(program)), program.file_name().map(ToOwned::to_owned)))
    });
    let named = std::env::var_os("LLVM_DIS").filter(|name| !name.is_empty()).map(PathBuf::from);
    match chosen.or(named.as_deref()) {
        Some(name) => which::which(name).map_err(|error| format!("cannot run {name:?} as llvm-dis: {error}")),
        None => NEWEST.clone().ok_or_else(|| "there is no llvm-dis on PATH, and LLVM_DIS names none".to_owned()),
    }
}

fn version(program: &Path) -> Option<Vec<u32>> {
    let directory = tempfile::tempdir().ok()?;
    let printed = run(Command::new(program).arg("--version").stdin(Stdio::null()), directory.path()).ok()?;
    let number = printed.split_once("LLVM version ")?.1.split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    Some(number.split('.').map_while(|part| part.parse().ok()).collect())
}

pub fn disassemble(program: &Path, bitcode: &[u8]) -> Result<Disassembly, String> {
    let attempt = || {
        let directory = tempfile::tempdir()?;
        let path = |name: &str| directory.path().join(name);
        fs::write(path("input"), bitcode)?;
        // From standard input, so that the text names no path. Several modules go to `text.0` and so on.
        let mut command = Command::new(program);
        command.args(["--preserve-ll-uselistorder", "-o"]).arg(path("text")).stdin(File::open(path("input"))?);
        let printed = run(&mut command, directory.path())?;
        let numbered = (0..).map(|number| path(&format!("text.{number}"))).take_while(|path| path.exists());
        let mut paths: Vec<_> = numbered.collect();
        if paths.is_empty() {
            paths.push(path("text"));
        }
        let texts = paths.iter().map(|path| read_bounded(path)).collect::<io::Result<_>>()?;
        Ok(Disassembly { texts, warning: printed.lines().next().map(str::to_owned) })
    };
    attempt().map_err(|error: io::Error| format!("{program:?} failed: {error}"))
}

/// Gives what the program printed. That goes through a file, which cannot fill up and block as a pipe can.
fn run(command: &mut Command, directory: &Path) -> io::Result<String> {
    let log = File::create(directory.join("log"))?;
    let mut child = command.stdout(log.try_clone()?).stderr(log).spawn()?;
    let started = Instant::now();
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if started.elapsed() < DISASSEMBLY_TIME => std::thread::sleep(Duration::from_millis(2)),
            None => {
                child.kill().and_then(|()| child.wait())?;
                return Err(io::Error::other(format!("it did not finish in {DISASSEMBLY_TIME:?}")));
            }
        }
    };
    let printed = crate::util::text::lossy(&read_bounded(&directory.join("log"))?);
    match status.code() {
        Some(0) => Ok(printed),
        Some(_) if let Some(reason) = printed.lines().next() => Err(io::Error::other(reason)),
        _ => Err(io::Error::other(status.to_string())),
    }
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    if path.metadata()?.len() > DECOMPRESSED_SIZE {
        return Err(io::Error::other(format!("it wrote more than {DECOMPRESSED_SIZE} bytes")));
    }
    fs::read(path)
}

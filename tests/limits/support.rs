use crate::model::{Die, Program};
use dwarfdiff::{Class, Report};
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Output};

/// Runs the command with 2 GiB of address space and a minute of time. `DWARFDIFF` names another build of it.
pub fn run(directory: &Path, arguments: &[impl AsRef<OsStr>]) -> Output {
    let output = Command::new("sh")
        .args(["-c", r#"ulimit -v 2097152 && ulimit -t 60 && exec timeout 300 "$@""#, "sh"])
        .arg(std::env::var_os("DWARFDIFF").unwrap_or(env!("CARGO_BIN_EXE_dwarfdiff").into()))
        .args(arguments)
        // Each thread takes address space, so the bound would otherwise depend on the machine.
        .env("RAYON_NUM_THREADS", "2")
        .current_dir(directory)
        .output()
        .unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}\n{complaint}", output.status);
    output
}

pub fn report(directory: &Path, a: impl AsRef<OsStr>, b: impl AsRef<OsStr>) -> Report {
    serde_json::from_slice(&run(directory, &["--format=json".as_ref(), a.as_ref(), b.as_ref()]).stdout).unwrap()
}

fn saved(files: &[Vec<u8>; 2]) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a"), &files[0]).unwrap();
    std::fs::write(directory.path().join("b"), &files[1]).unwrap();
    directory
}

pub fn compare(files: &[Vec<u8>; 2]) -> Report {
    report(saved(files).path(), "a", "b")
}

/// Compares what `make` gives for 1 and for 2. `dump` must get through the first as well.
pub fn compare_made(make: impl Fn(u8) -> Vec<u8> + Sync) -> Report {
    // gimli's writer recurses for each level of DIEs.
    let files = std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(256 << 20);
        builder.spawn_scoped(scope, || [1, 2].map(&make)).unwrap().join().unwrap()
    });
    let directory = saved(&files);
    assert!(run(directory.path(), &["dump", "a"]).status.success());
    report(directory.path(), "a", "b")
}

#[track_caller]
pub fn assert_verdict(report: &Report, verdict: Class) {
    assert_eq!(report.verdict, verdict, "{report}");
}

/// That an `unknown` finding holds these words.
#[track_caller]
pub fn assert_refused(report: &Report, words: &str) {
    let mut unknown = report.findings.iter().filter(|finding| finding.class == Class::Unknown);
    let is_said =
        unknown.any(|it| it.summary.contains(words) || it.details.iter().any(|line| line.text.contains(words)));
    assert!(is_said, "no {words:?} in\n{report}");
}

/// A program that has one unit and no code.
pub fn describing(dies: impl IntoIterator<Item = Die>) -> Program {
    Program { units: vec![Die::unit("unit.c").holding(dies)], ..Program::default() }
}

fn member_header(name: &[u8], size: usize) -> Vec<u8> {
    let mut header = [name, b"/"].concat();
    header.resize(16, b' ');
    header.extend(format!("{0:<12}{0:<6}{0:<6}{1:<8}{size:<10}`\n", 0, 644).bytes());
    header
}

/// An archive without an index, whose members all have one name.
pub fn archive(members: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut archive = object::archive::MAGIC.to_vec();
    for member in members {
        archive.extend(member_header(b"member", member.len()));
        archive.extend(member);
        archive.resize(archive.len().next_multiple_of(2), b'\n');
    }
    archive
}

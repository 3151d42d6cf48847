use dwarfdiff::{Class, Finding, Kind, Options, Report};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const FORWARD: &str = "main.c stack.c run.c names.c stats.c";
pub const BACKWARD: &str = "stats.c names.c run.c stack.c main.c";

/// A copy of the sources in which a script has run. `$CC` optimizes, writes DWARF and hides the directory.
pub struct Build(tempfile::TempDir);

impl Build {
    pub fn new(script: &str) -> Self {
        let directory = tempfile::tempdir().unwrap();
        for source in Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/src").read_dir().unwrap() {
            let source = source.unwrap();
            std::fs::copy(source.path(), directory.path().join(source.file_name())).unwrap();
        }
        let compiler = format!("cc -O2 -g -ffile-prefix-map={}=.", directory.path().display());
        let output =
            Command::new("sh").args(["-ec", script]).env("CC", compiler).current_dir(&directory).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        Build(directory)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

/// Compares the file `out` of two builds, and checks what must hold of every report.
pub fn compare_with(a: &str, b: &str, options: &Options) -> Report {
    let [a, b] = [a, b].map(Build::new);
    let run = |a: &Build, b: &Build| dwarfdiff::compare_paths(a.path("out"), b.path("out"), options).unwrap();
    let report = run(&a, &b);
    assert_eq!(run(&b, &a).verdict, report.verdict, "exchanging the inputs changes the verdict of\n{report}");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(one_thread.install(|| run(&a, &b)), report);
    report
}

pub fn compare(a: &str, b: &str) -> Report {
    compare_with(a, b, &Options::default())
}

/// Compares a command's output with that of the same command and more arguments.
pub fn adding(command: &str, more: &str) -> Report {
    compare(&format!("{command} -o out"), &format!("{command} -o out {more}"))
}

#[track_caller]
pub fn assert_verdict(report: &Report, verdict: Class) {
    assert_eq!(report.verdict, verdict, "{report}");
}

/// The report's one failing finding, which must be of this kind and subject.
#[track_caller]
pub fn sole<'r>(report: &'r Report, kind: Kind, subject: &str) -> &'r Finding {
    let failing: Vec<_> = report.findings.iter().filter(|finding| !finding.class.is_calm()).collect();
    let found: Vec<_> = failing.iter().map(|finding| (finding.kind, finding.subject.as_str())).collect();
    assert_eq!(found, [(kind, subject)], "{report}");
    failing[0]
}

#[track_caller]
pub fn assert_shows(report: &Report, words: &[&str]) {
    let text = report.to_string();
    for word in words {
        assert!(text.contains(word), "no {word:?} in\n{text}");
    }
}

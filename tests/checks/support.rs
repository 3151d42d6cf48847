use dwarfdiff::{Class, Finding, Kind, Report};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A directory to build and compare in.
pub struct Scratch(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub error: String,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// What releases stored. A release adds files, and never changes one.
pub fn saved(extension: &str) -> Vec<PathBuf> {
    let all = repository("testdata/saved").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = all.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    assert!(!files.is_empty());
    files
}

impl Scratch {
    pub fn new() -> Self {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn fixture(&self, name: &str) -> &Self {
        self.write(name, std::fs::read(repository("testdata/containers").join(name)).unwrap())
    }

    pub fn shell(&self, script: &str) -> &Self {
        let output = Command::new("sh").args(["-ec", script]).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        self
    }

    pub fn compile(&self, object: &str, source: &str) -> &Self {
        self.write("unit.c", source).shell(&format!("mkdir -p $(dirname {object}); cc -O1 -c unit.c -o {object}"))
    }

    /// Runs the command with arguments that hold no spaces.
    pub fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dwarfdiff"));
        let output = command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, error }
    }

    /// Compares both ways round, which must agree.
    pub fn compare(&self, a: &str, b: &str, options: &str) -> Report {
        let [report, exchanged] = [[a, b], [b, a]].map(|[a, b]| {
            let run = self.run(&format!("{a} {b} --format json {options}"));
            let report: Report = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.error));
            assert_eq!(run.status, i32::from(!report.passed));
            report
        });
        assert_eq!((report.verdict, report.passed), (exchanged.verdict, exchanged.passed), "{report}\n{exchanged}");
        report
    }

    /// The message of a run that must end in trouble.
    pub fn trouble(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{}", run.error);
        run.error
    }
}

pub fn failing(report: &Report) -> Vec<&Finding> {
    report.findings.iter().filter(|finding| !finding.class.is_calm()).collect()
}

pub fn gist(report: &Report) -> Vec<(Class, Kind, &str)> {
    report.findings.iter().map(|finding| (finding.class, finding.kind, finding.subject.as_str())).collect()
}

#[track_caller]
pub fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

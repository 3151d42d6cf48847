//! Pairs that real toolchains build from a few lines of source.
//!
//! A recipe is a shell script. It runs in an empty directory and leaves `a/out` and `b/out`. Its second line is its
//! [`Label`], as JSON. `RECIPE=word` runs only those with that word in their name. A `.bash` file holds what several share.

use dwarfdiff::{Class, Report};
use rayon::prelude::*;
use std::path::Path;
use std::process::{Command, Output};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Label {
    why: String,
    /// The classes that are right.
    verdict: Vec<Class>,
    /// `same` or `differs`.
    program: Option<String>,
    #[serde(default)]
    flags: Vec<String>,
    /// Words that the text report must hold, and must not.
    #[serde(default)]
    names: Vec<String>,
    #[serde(default)]
    avoids: Vec<String>,
    /// How many findings may fail.
    most: Option<usize>,
}

/// Bash's status for a command that is not installed.
const NOT_INSTALLED: i32 = 127;

fn faults(recipe: &Path) -> Vec<String> {
    let script = std::fs::read_to_string(recipe).unwrap();
    let label: Label = serde_json::from_str(&script.lines().nth(1).unwrap()[1..]).expect("the second line is a label");
    let folder = tempfile::tempdir().unwrap();
    for side in ["a", "b"] {
        std::fs::create_dir(folder.path().join(side)).unwrap();
    }
    let path = format!("/usr/lib/llvm-19/bin:{}", std::env::var("PATH").unwrap());
    let built = Command::new("bash").arg("-e").arg(recipe).current_dir(&folder).env("PATH", path).output().unwrap();
    let errors = String::from_utf8_lossy(&built.stderr);
    if built.status.code() == Some(NOT_INSTALLED) && std::env::var_os("CI").is_none() {
        eprintln!("skipped: {errors}");
        return Vec::new();
    }
    if !built.status.success() {
        return vec![format!("was not built: {errors}")];
    }
    let check = |inputs| {
        let run = |format: &str| -> Output {
            let mut command = Command::new(env!("CARGO_BIN_EXE_dwarfdiff"));
            command.current_dir(&folder).args(&label.flags).args(["--format", format]).args(inputs).output().unwrap()
        };
        let report: Report = serde_json::from_slice(&run("json").stdout).expect("a report");
        let text = String::from_utf8(run("text").stdout).unwrap();
        (!label.fits(&report, &text)).then(|| format!("{}\n{text}", label.why))
    };
    [["a/out", "b/out"], ["b/out", "a/out"]].into_iter().filter_map(check).collect()
}

impl Label {
    fn fits(&self, report: &Report, text: &str) -> bool {
        let failing = report.findings.iter().filter(|finding| !finding.class.is_calm()).count();
        self.verdict.contains(&report.verdict)
            && self.program.as_ref().is_none_or(|program| (program == "same") == report.program.is_calm())
            && self.names.iter().all(|word| text.contains(word))
            && !self.avoids.iter().any(|word| text.contains(word))
            && self.most.is_none_or(|most| failing <= most)
    }
}

#[test]
fn every_recipe_gets_its_label() {
    let wanted = std::env::var("RECIPE").unwrap_or_default();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recipes");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let name = |path: &Path| path.strip_prefix(&root).unwrap().display().to_string();
    let recipes: Vec<_> = files.filter(|path| name(path).ends_with(".sh") && name(path).contains(&wanted)).collect();
    assert!(!recipes.is_empty());
    let wrong: Vec<_> =
        recipes.par_iter().filter_map(|path| Some(format!("{}: {}", name(path), faults(path).pop()?))).collect();
    assert!(wrong.is_empty(), "{} of {} are wrong:\n{}", wrong.len(), recipes.len(), wrong.join("\n"));
}

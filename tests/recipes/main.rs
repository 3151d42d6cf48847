//! Pairs that real toolchains build from a few lines of source.
//!
//! A recipe is a shell script. It runs in an empty directory and leaves `a/out` and `b/out`. Its second line is its
//! [`Label`], as JSON. `RECIPE=word` runs only those with that word in their name. A `.bash` file holds what several share.

use dwarfdiff::{Class, Report};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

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

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recipes")
}

fn label(recipe: &Path) -> Label {
    let script = std::fs::read_to_string(recipe).unwrap();
    serde_json::from_str(&script.lines().nth(1).unwrap()[1..]).expect("the second line is a label")
}

/// Bash reads `prelude` first, which may use the variables.
fn build(recipe: &Path, prelude: &Path, variables: &[(&str, &str)]) -> Result<TempDir, Output> {
    let folder = tempfile::tempdir().unwrap();
    for side in ["a", "b"] {
        std::fs::create_dir(folder.path().join(side)).unwrap();
    }
    let path = format!("/usr/lib/llvm-19/bin:{}", std::env::var("PATH").unwrap());
    let mut bash = Command::new("bash");
    bash.env("PATH", path).env("BASH_ENV", prelude).envs(variables.iter().copied());
    let built = bash.arg("-e").arg(recipe).current_dir(&folder).output().unwrap();
    if built.status.success() { Ok(folder) } else { Err(built) }
}

/// The first order of the inputs whose report does not fit, as text.
fn misfit(folder: &TempDir, label: &Label, fits: impl Fn(&Report, &dyn Fn() -> String) -> bool) -> Option<String> {
    [["a/out", "b/out"], ["b/out", "a/out"]].into_iter().find_map(|inputs| {
        let run = |format: &str| -> Output {
            let mut command = Command::new(env!("CARGO_BIN_EXE_dwarfdiff"));
            command.current_dir(folder).args(&label.flags).args(["--format", format]).args(inputs).output().unwrap()
        };
        let report: Report = serde_json::from_slice(&run("json").stdout).expect("a report");
        let text = || String::from_utf8(run("text").stdout).unwrap();
        (!fits(&report, &text)).then(|| format!("{}\n{}", label.why, text()))
    })
}

impl Label {
    fn fits(&self, report: &Report, text: &dyn Fn() -> String) -> bool {
        let text = std::cell::LazyCell::new(text);
        let failing = report.findings.iter().filter(|finding| !finding.class.is_calm()).count();
        self.verdict.contains(&report.verdict)
            && self.program.as_ref().is_none_or(|program| (program == "same") == report.program.is_calm())
            && self.names.iter().all(|word| text.contains(word))
            && !self.avoids.iter().any(|word| text.contains(word))
            && self.most.is_none_or(|most| failing <= most)
    }
}

/// Fails with every recipe under a folder for which `fault` finds something.
fn check_each(folder: &str, fault: impl Fn(&Path) -> Option<String> + Sync) {
    let (wanted, root) = (std::env::var("RECIPE").unwrap_or_default(), root());
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let name = |path: &Path| path.strip_prefix(&root).unwrap().display().to_string();
    let recipes: Vec<_> = files.filter(|path| name(path).ends_with(".sh") && name(path).contains(&wanted)).collect();
    assert!(!recipes.is_empty());
    let chosen = recipes.par_iter().filter(|path| name(path).starts_with(folder));
    let wrong: Vec<_> = chosen.filter_map(|path| Some(format!("{}: {}", name(path), fault(path)?))).collect();
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn every_recipe_gets_its_label() {
    check_each("", |recipe| match build(recipe, Path::new(""), &[]) {
        Ok(folder) => {
            let label = label(recipe);
            misfit(&folder, &label, |report, text| label.fits(report, text))
        }
        Err(built) => {
            let errors = String::from_utf8_lossy(&built.stderr);
            let is_skipped = built.status.code() == Some(NOT_INSTALLED) && std::env::var_os("CI").is_none();
            eprintln!("not built: {errors}");
            (!is_skipped).then(|| format!("was not built: {errors}"))
        }
    });
}

/// Fails with every refused edit that is calm beside a harmless difference between two sources of one more unit.
fn check_beside([first, second]: [&str; 2], flags: &[&str]) {
    check_each("refused", |recipe| {
        // The unit does not link into a program for every processor.
        let folder = build(recipe, &root().join("extra-unit.bash"), &[("EXTRA_A", first), ("EXTRA_B", second)]).ok()?;
        folder.path().join("extra-a.o").exists().then_some(())?;
        let mut label = label(recipe);
        label.flags.extend(flags.iter().copied().map(str::to_owned));
        misfit(&folder, &label, |report, _| !report.verdict.is_calm())
    });
}

/// Functions that move are taken for a new link order, which explains much. An edit can move two as well.
#[test]
fn no_edit_passes_because_two_other_functions_move() {
    let [one, other] = ["int moved_first(int x) { return x * 3; }", "int moved_second(int x) { return x + 77; }"];
    check_beside([&format!("{one}\n{other}"), &format!("{other}\n{one}")], &[]);
}

/// A path of another length moves what follows it, and excuses no more than that.
#[test]
fn no_edit_passes_beside_a_mapped_path() {
    let [first, second] = ["/mapped/one", "/mapped/three"].map(|path| {
        format!(r#"char mapped_variable[] = "{path}/x"; const char *mapped_literal(void) {{ return "{path}/y"; }}"#)
    });
    check_beside([&first, &second], &["--map-path", "/mapped/one=/mapped/three"]);
}

/// A rule may lean on the habits of one linker. `OTHER_FLAGS`, with commas between its sets, replaces those that are tried.
#[test]
fn no_edit_passes_with_other_flags() {
    let sets = std::env::var("OTHER_FLAGS")
        .unwrap_or("-fuse-ld=lld -fvisibility=hidden,-fuse-ld=mold,-fno-pie -no-pie".into());
    check_each("refused", |recipe| {
        // Other flags may hide the edit, so only a recipe that runs both programs knows that they still differ.
        let script = std::fs::read_to_string(recipe).unwrap();
        script.ends_with("[ \"$(a/out)\" != \"$(b/out)\" ]\n").then_some(())?;
        sets.split(',').find_map(|flags| {
            let folder = build(recipe, &root().join("other-flags.bash"), &[("OTHER_FLAGS", flags)]).ok()?;
            let report = misfit(&folder, &label(recipe), |report, _| !report.verdict.is_calm())?;
            Some(format!("with {flags}: {report}"))
        })
    });
}

use crate::support::Build;
use std::process::{Command, Output};

fn run(script: &str) -> Output {
    let mut command = Command::new("bash");
    command.args(["-o", "pipefail", "-c", script]).env("DWARFDIFF", env!("CARGO_BIN_EXE_dwarfdiff"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap()
}

#[test]
fn the_readme_shows_the_real_report() {
    let output = run("$DWARFDIFF testdata/real/a.o testdata/real/b.o");
    let report = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(report.contains("route::a") && include_str!("../../README.md").contains(&report), "{report}");
}

#[test]
fn the_threshold_sets_the_exit_status() {
    let build = Build::new("$CC -c unit.c -o a; $CC -c unit.c -DREVERSED -o b");
    let status = |flags| run(&format!("$DWARFDIFF {flags} {:?} {:?}", build.path("a"), build.path("b"))).status.code();
    assert_eq!([status(""), status("--fail-on ordering"), status("--fail-on nonsense")], [Some(0), Some(1), Some(2)]);
}

#[test]
fn a_missing_or_empty_file_gets_one_line() {
    for path in ["no-such-file", "/dev/null"] {
        let output = run(&format!("$DWARFDIFF testdata/real/a.o {path}"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1));
        assert!(message.contains(path), "{message}");
    }
}

#[test]
fn pipes_work_at_both_ends() {
    assert_eq!(run("$DWARFDIFF <(cat testdata/real/a.o) testdata/real/a.o").status.code(), Some(0));
    let closed = run("$DWARFDIFF testdata/real/a.o testdata/real/b.o | true");
    assert_eq!((closed.status.code(), closed.stderr), (Some(1), Vec::new()));
}

#[test]
fn a_dash_is_standard_input() {
    let piped = |arguments| run(&format!("cat testdata/real/a.o | $DWARFDIFF {arguments}"));
    let report: dwarfdiff::Report = serde_json::from_slice(&piped("--format json - testdata/real/b.o").stdout).unwrap();
    assert_eq!((report.verdict, &*report.inputs.unwrap()[0]), (dwarfdiff::Class::Semantic, "-"));
    assert_eq!(["testdata/real/a.o -", "dump -"].map(|it| piped(it).status.code()), [Some(0); 2]);
    assert_eq!(piped("- -").stderr, b"dwarfdiff: standard input can be read only once\n");
    assert_eq!(run("$DWARFDIFF - testdata/real/a.o < /dev/null").stderr, b"dwarfdiff: standard input is empty\n");
    let merged = run("($DWARFDIFF testdata/real/?.o --format json || true) | $DWARFDIFF merge -");
    assert_eq!(merged.stdout, run("$DWARFDIFF testdata/real/?.o").stdout);
}

//! Debug coverage across changed code, and the limit on its loss.

use dwarfdiff::{Class, Format, Gate, Kind, Options, Report, Style};
use std::process::Command;
use tempfile::TempDir;

const SOURCE: &str = "void use(int);
static inline void twice(int step) { int doubled = step * 2; use(doubled); use(step); }
int walk(int from) {
    int kept = from * 3;
    use(from);
    twice(from + K);
    return from;
}";
const LOSSY: &str = "gcc -DK=2 -fno-var-tracking-assignments";

fn run(folder: &TempDir, script: &str) -> Vec<u8> {
    let output = Command::new("sh").args(["-ec", script]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn built(compilers: [&str; 2]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("walk.c"), SOURCE).unwrap();
    for (compiler, side) in compilers.iter().zip(["a", "b"]) {
        let (program, flags) = compiler.split_once(' ').unwrap();
        run(&folder, &format!("{program} -O2 -g {flags} -c walk.c -o {side}.o"));
    }
    folder
}

fn compared(folder: &TempDir, set: impl FnOnce(&mut Options)) -> Report {
    let mut options = Options::default();
    set(&mut options);
    dwarfdiff::compare_paths(folder.path().join("a.o"), folder.path().join("b.o"), &options).unwrap()
}

fn limit(percent: &str) -> Gate {
    let mut gate = Gate::default();
    (gate.max_coverage_loss, gate.ignore_findings) = (Some(percent.parse().unwrap()), true);
    gate
}

#[test]
fn a_changed_function_does_not_hide_a_lost_variable() {
    let report = compared(&built(["gcc -DK=1", LOSSY]), |_| {});
    assert_eq!(report.debug, Class::Semantic);
    let finding = report.findings.iter().find(|finding| finding.kind == Kind::Coverage).unwrap();
    assert!(finding.details.iter().any(|line| line.text == "walk::kept"), "{report}");
    assert!(report.to_string().contains("debug coverage in changed functions"));

    let report = compared(&built(["gcc -DK=1", "gcc -DK=2"]), |_| {});
    assert_eq!((report.debug, report.coverage.len()), (Class::Identical, 0), "{report}");
}

#[test]
fn the_worst_loss_comes_first_in_every_format() {
    let report = compared(&built(["gcc -DK=1", LOSSY]), |options| options.coverage = true);
    let worst = &report.coverage[0].variables[0];
    assert_eq!((&*worst.function, &*worst.name, worst.source.line, worst.bytes[1].covered), ("walk", "kept", 4, 0));
    for format in [Format::Text, Format::Markdown, Format::Html] {
        assert!(report.render(format, Style::default()).contains("walk::kept  (walk.c:4)"), "{format}");
    }
    let saved: Report = serde_json::from_str(&report.render(Format::Json, Style::default())).unwrap();
    assert_eq!(saved.coverage, report.coverage);
}

#[test]
fn inlined_calls_and_lines_are_counted() {
    let report = compared(&built(["gcc -DK=1 -fno-inline", "gcc -DK=1"]), |options| options.coverage = true);
    let calls = &report.coverage[0].calls[0];
    assert_eq!((&*calls.function, calls.counts), ("twice", [0, 1]));
    let report = compared(&built(["clang-19 -DK=1 -O0", "clang-19 -DK=1"]), |options| options.coverage = true);
    assert_eq!(report.coverage[0].lines[0].lost, [4]);
}

#[test]
fn the_totals_are_those_of_llvm() {
    let folder = built(["gcc -DK=1", "clang-19 -DK=1 -gdwarf-4"]);
    let totals = compared(&folder, |options| options.coverage = true).coverage[0].totals.unwrap();
    for (totals, side) in totals.iter().zip(["a", "b"]) {
        let theirs = run(&folder, &format!("llvm-dwarfdump-19 --statistics {side}.o"));
        let theirs: serde_json::Value = serde_json::from_slice(&theirs).unwrap();
        assert_eq!(theirs["#inlined functions"], totals.calls);
        for (own, group) in [(totals.variables, "local_vars"), (totals.parameters, "params")] {
            assert_eq!(theirs[format!("sum_all_{group}(#bytes in parent scope)")], own.scope);
            assert_eq!(
                theirs[format!("sum_all_{group}(#bytes in parent scope covered by DW_AT_location)")],
                own.covered
            );
        }
    }
}

#[test]
fn the_limit_fails_a_loss_and_passes_a_gain() {
    let report = compared(&built(["gcc -DK=1", LOSSY]), |options| options.gate = limit("1"));
    assert!(!report.passed);
    assert!(report.render(Format::Junit, Style::default()).contains("failures=\"1\""));
    assert!(report.judged(limit("99")).passed);
    assert!(compared(&built([LOSSY, "gcc -DK=1"]), |options| options.gate = limit("30")).passed);
}

#[test]
fn what_was_not_measured_does_not_pass_the_limit() {
    assert!(!compared(&built(["gcc -DK=1", "gcc -DK=1 -g0"]), |options| options.gate = limit("50")).passed);
    assert!(!compared(&built(["gcc -DK=1 -g0", "gcc -DK=2 -g0"]), |options| options.gate = limit("50")).passed);
    assert!(!compared(&built(["gcc -DK=1", LOSSY]), |_| {}).judged(limit("99")).passed);
}

//! Functions that are rescheduled, renamed or laid out anew, and those that only look so.

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod generator;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod processors;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod soundness;

use dwarfdiff::{Class, Kind, Options, Report};
use object::{Object, ObjectSymbol};

fn fixture(name: &str) -> String {
    format!("{}/testdata/proofs/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn compare(a: &str, b: &str) -> Report {
    dwarfdiff::compare_paths(fixture(a), fixture(b), &Options::default()).unwrap()
}

/// Each function's name begins with the worst class that its findings must have, whichever side comes first.
fn assert_classes_as_named(arch: &str, extension: &str) {
    let [a, b] = [0, 1].map(|side| format!("{arch}-{side}.{extension}"));
    let data = std::fs::read(fixture(&a)).unwrap();
    let file = object::File::parse(&*data).unwrap();
    let names = file.symbols().filter_map(|symbol| symbol.name().ok());
    let cases: Vec<(&str, Class)> =
        names.filter_map(|name| Some((name, name.split_once('_')?.0.parse().ok()?))).collect();
    assert!(cases.len() >= 20);
    for report in [compare(&a, &b), compare(&b, &a)] {
        let worst = |name: &str| {
            let own = report.findings.iter().filter(|finding| finding.subject == name);
            own.map(|finding| finding.class).max()
        };
        let wrong: Vec<_> = cases.iter().filter(|&&(name, class)| worst(name) != Some(class)).collect();
        assert!(wrong.is_empty(), "{wrong:?}");
    }
}

#[test]
fn x86_64_object() {
    assert_classes_as_named("x86_64", "o");
}

#[test]
fn x86_64_library() {
    assert_classes_as_named("x86_64", "so");
}

#[test]
fn aarch64_object() {
    assert_classes_as_named("aarch64", "o");
}

#[test]
fn aarch64_library() {
    assert_classes_as_named("aarch64", "so");
}

#[test]
fn stale_unwind_rules_are_a_finding_of_their_own() {
    let report = compare("x86_64-0.o", "x86_64-1.o");
    let own = report.findings.iter().filter(|finding| finding.subject == "semantic_stale_unwind_rules");
    let found: Vec<_> = own.map(|finding| (finding.class, finding.kind)).collect();
    assert_eq!(found, [(Class::Semantic, Kind::Unwind), (Class::Equivalent, Kind::Code)]);
}

#[test]
fn a_finding_shows_the_renaming() {
    let report = compare("x86_64-0.o", "x86_64-1.o");
    let finding = report.findings.iter().find(|finding| finding.subject == "equivalent_renamed").unwrap();
    assert!(finding.details.iter().any(|line| line.text == "r8 → r9, r9 → r8"), "{finding:?}");
}

#[test]
fn debug_information_that_follows_is_a_consequence() {
    let report = compare("debug-first.o", "debug-second.o");
    assert_eq!((report.program, report.debug), (Class::Equivalent, Class::Identical), "{report:?}");
}

#[test]
fn debug_information_that_stays_behind_is_semantic() {
    let cases = [
        ("lines", Kind::LineTable),
        ("list", Kind::LocationList),
        ("single", Kind::LocationList),
        ("scope", Kind::RangeList),
    ];
    for (stale, kind) in cases {
        let report = compare("debug-first.o", &format!("debug-stale-{stale}.o"));
        assert_eq!((report.program, report.debug), (Class::Equivalent, Class::Semantic), "{stale}");
        assert!(report.findings.iter().any(|finding| finding.kind == kind), "{stale}: {report:?}");
    }
}

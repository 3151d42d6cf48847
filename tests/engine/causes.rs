use crate::support::*;
use dwarfdiff::{CauseKind, Class, Kind, Options, Report};

fn built_in(directory: &str) -> String {
    format!("cc -O2 -g -ffile-prefix-map=$PWD={directory} $PWD/banner.c {FORWARD} -o out")
}

fn kinds(report: &Report) -> Vec<CauseKind> {
    report.causes.iter().map(|cause| cause.kind).collect()
}

#[test]
fn a_directory_is_one_cause_and_can_be_mapped_away() {
    let (one, two) = (built_in("/build/one"), built_in("/build/the-second"));
    let report = compare(&one, &two);
    assert_eq!((report.verdict, kinds(&report)), (Class::Semantic, vec![CauseKind::Path]), "{report}");
    assert_shows(&report, &["-ffile-prefix-map=/build/one=.", "Nothing else differs"]);

    let mut options = Options::default();
    options.path_maps.push(("/build/the-second".into(), "/build/one".into()));
    assert_verdict(&compare_with(&one, &two, &options), Class::Metadata);
    sole(&compare_with(&one, &format!("{two} -DMULTIPLIER=40507"), &options), Kind::Code, "checksum");
}

#[test]
fn a_date_gets_both_values_and_its_fix() {
    let build = |time| format!("SOURCE_DATE_EPOCH={time} $CC -DWITH_DATE banner.c {FORWARD} -o out");
    let report = compare(&build(1_000_000_000), &build(1_500_000_000));
    assert_eq!(kinds(&report), [CauseKind::Date]);
    assert_shows(&report, &["Sep  9 2001", "Jul 14 2017", "SOURCE_DATE_EPOCH"]);
}

#[test]
fn a_generated_suffix_is_metadata_unless_it_is_exported() {
    let build = |linkage, suffix| {
        format!(
            "echo '{linkage} long calls __asm__(\"calls.llvm.{suffix}\"); long f(void) {{ return ++calls; }}' > t.c; cc -O2 -c t.c -o out"
        )
    };
    let report = compare(&build("static", 123_456_789), &build("static", 987_654_321));
    assert_eq!((report.verdict, kinds(&report)), (Class::Metadata, vec![CauseKind::GeneratedNames]));
    assert_verdict(&compare(&build("", 123_456_789), &build("", 987_654_321)), Class::Semantic);
}

#[test]
fn only_the_flags_that_differ_are_shown() {
    let report = compare("$CC -c names.c -o out -frandom-seed=1", "$CC -c names.c -o out -frandom-seed=2");
    assert_eq!(report.causes[0].summary, "other flags: -frandom-seed=1 against -frandom-seed=2");
}

#[test]
fn inserted_lines_are_one_finding() {
    let report = compare("$CC -c unit.c -o out", "sed -i '1i\\\\' stack.c; $CC -c unit.c -o out");
    sole(&report, Kind::LineShift, "stack.c");
    assert_eq!(kinds(&report), [CauseKind::ShiftedLines]);
}

#[test]
fn an_id_counts_only_when_it_is_alone() {
    let build = |id, more| format!("$CC {FORWARD} -o out -Wl,--build-id=0x{id} {more}");
    assert_eq!(kinds(&compare(&build("0123", ""), &build("4567", ""))), [CauseKind::IdAlone]);
    assert!(
        compare(&build("0123", ""), &build("4567", "-DMULTIPLIER=40507"))
            .findings
            .iter()
            .all(|finding| finding.kind != Kind::Id)
    );
}

#[test]
fn units_with_flags_of_their_own_share_one_cause() {
    let build = |seed| {
        format!(
            "$CC -c -fwrapv stack.c -frandom-seed={seed}; $CC main.c stack.o run.c names.c stats.c -frandom-seed={seed} -o out"
        )
    };
    assert_eq!(kinds(&compare(&build(1), &build(2))), [CauseKind::Toolchain]);
}

use crate::support::*;
use dwarfdiff::{Class, Kind, Options};

const DETACH: &str = "objcopy --only-keep-debug out out.debug; objcopy --strip-all --add-gnu-debuglink=out.debug out";

#[test]
fn a_change_in_a_split_unit_is_found() {
    for version in [4, 5] {
        let build = |more| format!("$CC -gdwarf-{version} -gsplit-dwarf -c unit.c -o out {more}");
        assert_verdict(&compare(&build(""), &build("-DREVERSED")), Class::Ordering);
        sole(&compare(&build(""), &build("-DSERIAL_TYPE=unsigned")), Kind::Type, "machine::serial");
    }
}

#[test]
fn missing_split_units_with_other_ids_are_unknown() {
    let build = |more| format!("$CC -gsplit-dwarf -c unit.c -o out {more}; rm *.dwo");
    let report = compare(&build(""), &build("-DSERIAL_TYPE=unsigned"));
    assert_verdict(&report, Class::Unknown);
    assert_shows(&report, &["out.dwo"]);
}

#[test]
fn equal_files_do_not_show_that_their_debug_files_are() {
    let build = |more| {
        format!(
            "$CC {FORWARD} -o out -Wl,--build-id=0x0123 {more}; mkdir -p .build-id/01; objcopy --only-keep-debug out .build-id/01/23.debug; strip out"
        )
    };
    sole(&compare(&build(""), &build("-DSERIAL_TYPE=unsigned")), Kind::Type, "machine::serial");
}

#[test]
fn a_debug_file_on_one_side_only_is_unknown() {
    let [a, b] = ["", "; mkdir elsewhere; mv out.debug elsewhere"]
        .map(|then| Build::new(&format!("$CC {FORWARD} -o out; {DETACH} {then}")));
    let mut options = Options::default();
    let run = |options: &Options| dwarfdiff::compare_paths(a.path("out"), b.path("out"), options).unwrap();
    sole(&run(&options), Kind::Companion, "out.debug");
    options.debug_dirs_b.push(b.path("elsewhere"));
    assert_verdict(&run(&options), Class::Identical);
}

#[test]
fn a_recorded_path_that_is_a_fifo_does_not_block() {
    let build = format!("$CC {FORWARD} -o out; {DETACH}; rm out.debug; mkfifo out.debug");
    assert_shows(&compare(&build, &build), &["not found", "out.debug"]);
}

#[test]
fn a_debug_file_may_pass_through_objcopy_again() {
    let build = |then| format!("$CC {FORWARD} -o whole; objcopy --only-keep-debug whole out {then}");
    let report = compare(&build(""), &build("; objcopy --compress-debug-sections out"));
    assert_verdict(&report, Class::Equivalent);
}

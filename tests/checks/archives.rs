#![cfg(target_os = "linux")]

use crate::support::{Scratch, assert_holds, failing, gist};
use dwarfdiff::Class::{Equivalent, Identical, Metadata, Ordering, Semantic, Unknown};
use dwarfdiff::{CauseKind, Change, Kind, Options, compare_bytes};

fn two_objects() -> Scratch {
    let scratch = Scratch::new();
    scratch.compile("one.o", "int one(void) { return 1; }").compile("two.o", "int two(void) { return 2; }");
    scratch
}

#[test]
fn member_order_is_ordering() {
    let scratch = two_objects();
    let report = scratch.shell("ar rcD a.a one.o two.o; ar rcD b.a two.o one.o").compare("a.a", "b.a", "");
    assert_eq!(gist(&report), [(Ordering, Kind::LinkOrder, "members")]);
    assert_eq!(report.causes[0].kind, CauseKind::LinkOrder);
    assert_eq!(scratch.compare("a.a", "a.a", "").verdict, Identical);
}

#[test]
fn member_times_are_metadata_with_a_fix() {
    let scratch = two_objects();
    scratch.shell("touch -d @1000 *.o; ar rcU a.a one.o two.o; touch -d @2000 *.o; ar rcU b.a one.o two.o");
    let report = scratch.compare("a.a", "b.a", "");
    assert_eq!(gist(&report), [(Metadata, Kind::Timestamp, "member times")]);
    assert_eq!(report.causes[0].kind, CauseKind::Date);
    assert_holds(&report.causes[0].fix, "ar D");
}

#[test]
fn a_changed_member_is_named_among_permuted_ones() {
    let scratch = two_objects();
    scratch.shell("ar rcD a.a one.o two.o").compile("two.o", "int two(void) { return 3; }");
    let report = scratch.shell("ar rcD b.a two.o one.o").compare("a.a", "b.a", "");
    let members: Vec<_> = failing(&report).iter().map(|finding| finding.member.as_deref()).collect();
    assert_eq!(members, [Some("two.o")]);
}

#[test]
fn a_missing_member_is_one_finding() {
    let report = two_objects().shell("ar rcD a.a one.o two.o; ar rcD b.a one.o").compare("a.a", "b.a", "");
    assert_eq!(gist(&report), [(Semantic, Kind::File, "two.o")]);
    assert_eq!(report.findings[0].change, Change::Removed);
}

#[test]
fn rival_definitions_keep_their_order() {
    let weak = "__attribute__((weak))";
    for (first, second, value, verdict) in
        [("", "", 2, Semantic), (weak, "", 2, Semantic), (weak, weak, 2, Semantic), (weak, weak, 1, Ordering)]
    {
        let scratch = Scratch::new();
        scratch.compile("x.o", &format!("{first} int pick(void) {{ return 1; }}"));
        scratch.compile("y.o", &format!("{second} int pick(void) {{ return {value}; }}"));
        // Without an index as well, since lld needs none.
        for flags in ["rcD", "rcDS"] {
            scratch.shell(&format!("rm -f ?.a; ar {flags} a.a x.o y.o; ar {flags} b.a y.o x.o"));
            let report = scratch.compare("a.a", "b.a", "");
            assert_eq!(report.verdict, verdict, "{report}");
            assert_eq!(report.findings[0].subject == "pick", verdict == Semantic);
        }
    }
}

#[test]
fn namesakes_pair_by_content_and_then_by_symbols() {
    let scratch = Scratch::new();
    scratch.compile("x/util.o", "int x(void) { return 1; }").compile("y/util.o", "int y(void) { return 2; }");
    scratch.compile("x2/util.o", "int x(void) { return 3; }").compile("y2/util.o", "int y(void) { return 4; }");
    scratch.shell("ar qcD a.a x/util.o y/util.o; ar qcD b.a y/util.o x/util.o; ar qcD c.a y2/util.o x2/util.o");
    assert_eq!(scratch.compare("a.a", "b.a", "").verdict, Ordering);
    let report = scratch.compare("a.a", "c.a", "");
    let found: Vec<_> = failing(&report).iter().map(|it| (it.member.as_deref().unwrap(), it.change)).collect();
    assert_eq!(found, [("util.o#1", Change::Changed), ("util.o#2", Change::Changed)]);
}

#[test]
fn the_index_must_say_the_same() {
    let scratch = two_objects();
    scratch.shell("ar rcD a.a one.o two.o; ar rcDS bare.a one.o two.o");
    assert_eq!(gist(&scratch.compare("a.a", "bare.a", "")), [(Semantic, Kind::LookupTable, "symbol index")]);

    // The index starts with a count, and then has an offset for each symbol.
    let mut crossed = scratch.read("a.a");
    crossed[72..80].rotate_left(4);
    let report = scratch.write("crossed.a", &crossed).compare("a.a", "crossed.a", "");
    assert_eq!(gist(&report)[0], (Semantic, Kind::LookupTable, "one"));

    crossed[80..88].rotate_left(4);
    let report = scratch.write("permuted.a", &crossed).compare("a.a", "permuted.a", "");
    assert_eq!(gist(&report), [(Ordering, Kind::LookupTable, "symbol index")]);
}

#[test]
fn bsd_and_windows_archives_tell_inline_copies_from_rivals() {
    for format in ["darwin", "coff"] {
        let names = ["forward", "reordered", "rivals"].map(|order| format!("{format}-{order}.a"));
        let scratch = Scratch::new();
        scratch.fixture(&names[0]).fixture(&names[1]).fixture(&names[2]);
        assert_eq!(gist(&scratch.compare(&names[0], &names[1], "")), [(Ordering, Kind::LinkOrder, "members")]);
        let report = scratch.compare(&names[0], &names[2], "");
        assert_eq!(gist(&report), [(Semantic, Kind::LinkOrder, "one"), (Ordering, Kind::LinkOrder, "members")]);
    }
}

#[test]
fn thin_archives_are_compared_by_what_they_name() {
    let scratch = two_objects();
    scratch.shell("mkdir a; cp *.o a; cd a; ar rcDT lib.a one.o two.o; cd ..; cp -r a b; ar rcD full.a one.o two.o");
    assert_eq!(scratch.compare("a/lib.a", "b/lib.a", "").verdict, Identical);
    assert_eq!(scratch.compare("a/lib.a", "full.a", "").verdict, Equivalent);

    let report = scratch.compile("b/two.o", "int two(void) { return 3; }").compare("a/lib.a", "b/lib.a", "");
    assert_eq!(scratch.read("a/lib.a"), scratch.read("b/lib.a"));
    assert_eq!(failing(&report)[0].member.as_deref(), Some("two.o"));

    let report = scratch.shell("rm b/two.o; mkfifo b/two.o").compare("a/lib.a", "b/lib.a", "");
    assert_eq!(gist(&report), [(Unknown, Kind::Damage, "two.o")]);
    let thin = scratch.read("a/lib.a");
    assert_eq!(compare_bytes(&thin, &thin, &Options::default()).verdict, Unknown);
}

#[test]
fn one_absolute_path_on_both_sides_proves_nothing() {
    let report = two_objects().shell("ar rcDT a.a $PWD/one.o; cp a.a b.a").compare("a.a", "b.a", "");
    assert_eq!(gist(&report), [(Unknown, Kind::Damage, "one.o")]);
}

#[test]
fn an_rlib_has_opaque_metadata_and_generated_names() {
    let scratch = two_objects();
    scratch
        .write("lib.rmeta", b"rust\0\0\0\x09one")
        .shell("cp one.o app-1f.app.aa-cgu.0.rcgu.o; cp one.o app-2e.app.bb-cgu.0.rcgu.o");
    scratch.shell("ar rcD a.rlib lib.rmeta app-1f*; ar rcD b.rlib lib.rmeta app-2e*");
    assert_eq!(
        gist(&scratch.compare("a.rlib", "b.rlib", "")),
        [(Metadata, Kind::GeneratedName, "codegen units' names")]
    );
    scratch.write("lib.rmeta", b"rust\0\0\0\x09two").shell("ar rcD c.rlib lib.rmeta app-1f*");
    let report = scratch.compare("a.rlib", "c.rlib", "");
    assert_eq!((report.verdict, report.findings[0].member.as_deref()), (Unknown, Some("lib.rmeta")));
    assert_holds(&report.findings[0].summary, "Rust metadata");
}

#[test]
fn permuted_bitcode_without_an_index_is_unknown() {
    let scratch = Scratch::new();
    scratch.write("x.o", b"BC\xc0\xde1").write("y.o", b"BC\xc0\xde2").shell("ar rcDS a.a x.o y.o; ar rcDS b.a y.o x.o");
    assert_eq!(scratch.compare("a.a", "b.a", "").verdict, Unknown);
}

#[test]
fn nesting_is_followed_up_to_a_bound() {
    let scratch = two_objects();
    scratch.shell("mkdir a b; ar rcD a/0.a one.o two.o; ar rcD b/0.a two.o one.o");
    scratch
        .shell("for side in a b; do for n in 1 2 3 4 5 6 7 8 9; do ar rcD $side/$n.a $side/$((n - 1)).a; done; done");
    let report = scratch.compare("a/2.a", "b/2.a", "");
    assert_eq!((report.verdict, report.findings[0].member.as_deref()), (Ordering, Some("1.a(0.a)")));
    assert_eq!(gist(&scratch.compare("a/9.a", "b/9.a", "")), [(Unknown, Kind::Damage, "contents")]);
}

#[test]
fn no_damage_goes_unreported() {
    let scratch = two_objects();
    let whole = scratch.write("notes", "odd").shell("ar rcD a.a notes one.o two.o").read("a.a");
    for cut in (0..whole.len()).step_by(37) {
        assert!(!compare_bytes(&whole, &whole[..cut], &Options::default()).verdict.is_calm(), "cut at {cut}");
    }
    for at in 0..220 {
        let mut damaged = whole.clone();
        damaged[at] ^= 1;
        assert_ne!(compare_bytes(&whole, &damaged, &Options::default()).verdict, Identical, "byte {at}");
    }
}

#[test]
fn a_renamed_member_pairs_by_its_bytes_and_is_not_calm() {
    let scratch = two_objects();
    scratch.shell("cp one.o uno.o; ar rcD a.a one.o two.o; ar rcD b.a uno.o two.o");
    assert_eq!(gist(&scratch.compare("a.a", "b.a", "")), [(Unknown, Kind::File, "one.o")]);
}

#[test]
fn the_directories_of_members_are_metadata() {
    let scratch = two_objects();
    scratch.shell("mkdir first-build second-build; cp *.o f*; cp *.o s*; ar rcDP a.a f*/*.o; ar rcDP b.a s*/*.o");
    let report = scratch.compare("a.a", "b.a", "");
    assert_eq!(
        (gist(&report), report.causes[0].kind),
        (vec![(Metadata, Kind::Path, "member directories")], CauseKind::Path)
    );
    scratch.compile("second-build/two.o", "int two(void) { return 3; }").shell("ar rcDP c.a s*/*.o");
    assert_eq!(gist(&scratch.compare("a.a", "c.a", ""))[0], (Semantic, Kind::Code, "two"));
}

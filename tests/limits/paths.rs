//! Names that are not plain text, and names in an input that lead to something other than a file.

use crate::support::*;
use dwarfdiff::{Class, Format};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// A directory in which a script has run. `$ODD` and `$TWIN` are names that read alike once they are made UTF-8.
fn prepared(script: &str) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    let output = Command::new("sh")
        .args(["-ec", script])
        .env("DATA", concat!(env!("CARGO_MANIFEST_DIR"), "/testdata"))
        .envs([("ODD", odd()), ("TWIN", OsStr::from_bytes(b"a <b>\xfe\x1b&.o"))])
        .current_dir(&directory)
        .output()
        .unwrap();
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    directory
}

fn odd() -> &'static OsStr {
    OsStr::from_bytes(b"a <b>\xff\x1b&.o")
}

const TREES: &str = r#"
    mkdir "one tree" "$ODD"
    for name in "$ODD" "$TWIN"; do cp "$DATA/formats/i386/forward" "one tree/$name"; done
    cp "$DATA/formats/i386/changed" "$ODD/$ODD"
    cp "$DATA/formats/i386/reordered" "$ODD/$TWIN""#;

#[test]
fn odd_names_are_written_safely_in_every_format() {
    let directory = prepared(TREES);
    let trees = [Path::new("one tree"), Path::new(odd())];
    for inputs in [trees.map(Path::to_owned), trees.map(|tree| tree.join(odd()))] {
        for format in Format::ALL {
            let arguments = ["--format".as_ref(), format.key().as_ref(), inputs[0].as_os_str(), inputs[1].as_os_str()];
            let output = run(directory.path(), &arguments);
            assert_eq!(output.status.code(), Some(1));
            let text = String::from_utf8(output.stdout).unwrap();
            assert!(text.contains("semantic") && !text.contains('\x1b'), "{text}");
            match format {
                Format::Json | Format::Sarif => drop(serde_json::from_str::<serde_json::Value>(&text).unwrap()),
                Format::Junit => drop(roxmltree::Document::parse(&text).unwrap()),
                Format::Html => assert!(!text.contains("a <b>"), "{text}"),
                _ => {}
            }
        }
    }
}

#[test]
fn names_that_differ_in_a_byte_that_is_not_text_stay_apart() {
    let report = report(prepared(TREES).path(), "one tree", odd());
    let [twin, odd] = &report.files[..] else { panic!("{report}") };
    assert_eq!([twin.class, odd.class], [Class::Ordering, Class::Semantic]);
    assert_ne!(twin.path, odd.path);
}

#[test]
fn a_thin_archive_finds_a_member_with_an_odd_name() {
    let directory = prepared(&format!(r#"{TREES}; for tree in *; do (cd "$tree"; ar rcT thin.a "$TWIN"); done"#));
    let report = report(directory.path(), "one tree/thin.a", Path::new(odd()).join("thin.a"));
    assert_verdict(&report, Class::Ordering);
}

#[test]
fn a_debug_file_with_an_odd_name_is_found() {
    let directory = prepared(
        r#"for side in int unsigned; do
            mkdir $side
            (cd $side; cc -g -gsplit-dwarf -fdebug-prefix-map="$PWD"=. -DSERIAL_TYPE=$side -c "$DATA/src/unit.c" -o "$ODD")
        done"#,
    );
    let report = report(directory.path(), Path::new("int").join(odd()), Path::new("unsigned").join(odd()));
    assert!(report.findings.iter().any(|finding| finding.subject == "machine::serial"), "{report}");
}

/// Builds `out` twice, and puts a FIFO, a directory, a loop of links, a device or a socket in place of `named`.
fn check_special(build: &str, named: &str) {
    let directory = prepared(&format!(
        r#"for side in int unsigned; do
            mkdir $side
            (cd $side; CC="cc -g -DSERIAL_TYPE=$side $DATA/src/unit.c"; {build}; rm {named})
        done"#
    ));
    let places = ["int", "unsigned"].map(|side| directory.path().join(side).join(named));
    let makers: [fn(&Path); 5] = [
        |place| assert!(Command::new("mkfifo").arg(place).status().unwrap().success()),
        |place| std::fs::create_dir(place).unwrap(),
        |place| std::os::unix::fs::symlink(place, place).unwrap(),
        |place| std::os::unix::fs::symlink("/dev/zero", place).unwrap(),
        |place| drop(std::os::unix::net::UnixListener::bind(place).unwrap()),
    ];
    let state = || {
        let entries = walkdir::WalkDir::new(&directory).sort_by_file_name().into_iter().map(Result::unwrap);
        Vec::from_iter(entries.map(|entry| (entry.metadata().unwrap().modified().unwrap(), entry.into_path())))
    };
    for make in makers {
        places.iter().for_each(|place| make(place));
        let before = state();
        for [a, b] in [["int/out", "unsigned/out"], ["int", "unsigned"]] {
            let report = report(directory.path(), a, b);
            assert!(report.verdict > Class::Identical && report.to_string().contains(named), "{report}");
        }
        assert!(String::from_utf8(run(directory.path(), &["dump", "int/out"]).stdout).unwrap().contains(named));
        assert_eq!(state(), before);
        places.iter().for_each(|place| std::fs::remove_file(place).or_else(|_| std::fs::remove_dir(place)).unwrap());
    }
}

#[test]
fn a_debug_link_to_a_special_file_does_not_block() {
    let detach = "objcopy --only-keep-debug out out.debug; objcopy --strip-debug --add-gnu-debuglink=out.debug out";
    check_special(&format!("$CC -shared -fPIC -o out; {detach}"), "out.debug");
}

#[test]
fn an_alternate_link_to_a_special_file_does_not_block() {
    let link = r#"printf '%s\0id' "$PWD/common" > common; objcopy --add-section .gnu_debugaltlink=common out"#;
    check_special(&format!("$CC -shared -fPIC -o out; {link}"), "common");
}

#[test]
fn a_split_unit_in_a_special_file_does_not_block() {
    check_special("$CC -c -gsplit-dwarf -o out", "out.dwo");
}

#[test]
fn a_thin_member_that_is_a_special_file_does_not_block() {
    check_special("$CC -c -o member.o; ar rcT out member.o", "member.o");
}

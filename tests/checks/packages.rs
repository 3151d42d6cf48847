//! Packages that their own tools make.

use crate::support::{Scratch, assert_holds, failing};
use dwarfdiff::{Class, Outcome, Report};

/// Trees `a` and `b`. Their libraries have the same functions in another order.
fn relinked() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("one.c", "int one(int x) { return x * 3; }").write("two.c", "int two(int x) { return x / 7; }");
    scratch.write("a/doc/notes", "notes\n").write("b/doc/notes", "notes\n").shell(
        "mkdir a/lib b/lib; cc -O1 -fPIC -c one.c two.c
         cc -shared one.o two.o -o a/lib/libx.so; cc -shared two.o one.o -o b/lib/libx.so",
    );
    scratch
}

/// Runs a command once in each tree, with its name in `$side`.
fn pack<'s>(scratch: &'s Scratch, command: &str) -> &'s Scratch {
    scratch
        .shell(&format!("for side in a b; do (cd $side; find . -exec touch -h -d @1000000000 {{}} +; {command}); done"))
}

fn failing_members(report: &Report) -> Vec<&str> {
    failing(report).iter().map(|finding| finding.member.as_deref().unwrap_or(&finding.subject)).collect()
}

const TAR: &str = "tar --sort=name -cf ../$side.tar doc lib";
const DEB: &str = r"mkdir -p DEBIAN; chmod 755 DEBIAN
    printf 'Package: x\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: x\n' > DEBIAN/control
    test -f DEBIAN/md5sums || md5sum doc/* lib/* > DEBIAN/md5sums
    SOURCE_DATE_EPOCH=1000000000 dpkg-deb --root-owner-group -b . ../$side.deb";
const WHEEL: &str = r#"python3 -c "
import base64, hashlib, sys, zipfile
with zipfile.ZipFile(sys.argv[1], 'w') as wheel:
    rows = ''
    for name in ['doc/notes', 'lib/libx.so']:
        data = open(name, 'rb').read()
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')
        rows += f'{name},sha256={digest},{len(data)}\n'
        wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    wheel.writestr(zipfile.ZipInfo('x-1.dist-info/RECORD'), rows + 'x-1.dist-info/RECORD,,\n')
" ../$side.whl"#;

#[test]
fn a_package_gets_the_verdict_of_its_files_and_its_lists_follow() {
    for (command, ending) in [(TAR, "tar"), (DEB, "deb"), (WHEEL, "whl")] {
        let scratch = relinked();
        let [a, b] = ["a", "b"].map(|side| format!("{side}.{ending}"));
        let report = pack(&scratch, command).compare(&a, &b, "");
        assert_eq!(report.verdict, Class::Ordering, "{report}");

        scratch.write("b/doc/notes", "other\n").shell("rm -rf a/DEBIAN b/DEBIAN");
        let report = pack(&scratch, command).compare(&a, &b, "");
        assert_eq!(failing_members(&report), ["doc/notes"], "{report}");
    }
}

#[test]
fn a_false_digest_is_semantic() {
    let scratch = relinked();
    pack(&scratch, DEB).shell("cp a/DEBIAN/md5sums b/DEBIAN");
    let report = pack(&scratch, DEB).compare("a.deb", "b.deb", "");
    assert_eq!(report.verdict, Class::Semantic);
    assert_holds(&report.to_string(), "md5sums");
}

#[test]
fn the_wrapping_has_its_own_classes() {
    let scratch = relinked();
    pack(&scratch, TAR).shell(
        "gzip -n1 < a.tar > fast.gz; gzip -n9 < a.tar > small.gz; xz < a.tar > small.xz
         (head -c 700 a.tar | gzip -n; tail -c +701 a.tar | gzip -n) > members.gz
         cd a; tar -cf ../order.tar lib doc; tar --mtime=@2000000000 -cf ../time.tar doc lib
         chmod u+s lib/libx.so; tar -cf ../setuid.tar doc lib",
    );
    for (a, b, class) in [
        ("fast.gz", "small.gz", Class::Equivalent),
        ("fast.gz", "small.xz", Class::Equivalent),
        ("fast.gz", "members.gz", Class::Equivalent),
        ("a.tar", "order.tar", Class::Ordering),
        ("a.tar", "time.tar", Class::Metadata),
        ("a.tar", "setuid.tar", Class::Semantic),
    ] {
        assert_eq!(scratch.compare(a, b, "").verdict, class, "{b}");
    }
}

#[test]
fn damage_and_stray_bytes_are_unknown() {
    let scratch = relinked();
    pack(&scratch, TAR)
        .shell("gzip -n < a.tar > whole.gz; head -c 600 whole.gz > cut.gz; (cat a.tar; echo x) > tail.tar");
    assert_eq!(scratch.compare("whole.gz", "cut.gz", "").verdict, Class::Unknown);
    assert_eq!(scratch.compare("a.tar", "tail.tar", "").verdict, Class::Unknown);
}

#[test]
fn a_package_is_compared_with_a_directory_and_dumped() {
    let scratch = relinked();
    assert!(pack(&scratch, TAR).compare("a.tar", "b", "").verdict.is_calm());
    assert_eq!(failing_members(&scratch.write("b/doc/notes", "other\n").compare("a.tar", "b", "")), ["doc/notes"]);
    assert_holds(&scratch.run("dump a.tar").out, "lib/libx.so");
}

#[test]
fn only_a_member_pattern_reaches_inside() {
    let scratch = relinked();
    pack(scratch.write("b/doc/notes", "other\n"), TAR).shell("mkdir one two; mv a.tar one/x.tar; mv b.tar two/x.tar");
    assert!(!scratch.compare("one", "two", "--exclude notes").passed);
    scratch.write("dwarfdiff.toml", "[[allow]]\nmember = 'doc/*'\nreason = 'known'");
    let report = scratch.compare("one", "two", "");
    assert!(report.passed && report.findings[0].outcome == Outcome::Allowed, "{report}");
}

#[test]
fn no_path_of_a_package_is_written() {
    let scratch = relinked();
    scratch.write("b/doc/notes", "other\n");
    pack(&scratch, "tar -P --transform \"s|.*|$(dirname $PWD)/escaped|\" -cf ../$side.tar doc/notes");
    assert_eq!(scratch.compare("a.tar", "b.tar", "").verdict, Class::Semantic);
    assert!(!scratch.path("escaped").exists());
}

#[test]
fn nesting_past_the_limit_is_unknown() {
    let scratch = Scratch::new();
    scratch.write("a/x", "one").write("b/x", "two");
    pack(&scratch, "for level in $(seq 12); do tar -cf y x; mv y x; done");
    assert_eq!(scratch.compare("a/x", "b/x", "").verdict, Class::Unknown);
}

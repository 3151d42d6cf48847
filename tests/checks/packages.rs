//! Packages that their own tools make.

use crate::support::{Scratch, assert_holds, failing};
use dwarfdiff::{Class, Kind, Outcome, Report};

/// Trees `a` and `b`. Their libraries have the same functions in another order.
pub fn relinked() -> Scratch {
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

pub fn failing_members(report: &Report) -> Vec<&str> {
    failing(report).iter().map(|finding| finding.member.as_deref().unwrap_or(&finding.subject)).collect()
}

/// For options that belong to one side.
fn compare_once(scratch: &Scratch, a: &str, b: &str, options: &str) -> Report {
    serde_json::from_str(&scratch.run(&format!("{a} {b} --format json {options}")).out).unwrap()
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

#[test]
fn a_directory_is_held_to_its_lists_and_control_files() {
    let scratch = relinked();
    pack(&scratch, DEB).shell("dpkg-deb -R b.deb raw; dpkg-deb -x b.deb plain");
    for directory in ["raw", "plain"] {
        assert_eq!(scratch.compare("a.deb", directory, "").verdict, Class::Equivalent);
    }
    scratch.shell("cp a/DEBIAN/md5sums raw/DEBIAN; echo 'Depends: y' >> raw/DEBIAN/control");
    assert_eq!(failing_members(&scratch.compare("a.deb", "raw", "")), ["DEBIAN/control", "DEBIAN/md5sums"]);
}

#[test]
fn renamed_files_pair_by_soname_stem_and_content() {
    let scratch = Scratch::new();
    scratch.write("x.c", "int answer(void) { return N; }").shell(
        "mkdir -p a/x-1.2 b/x-1.3; echo same > a/old; echo same > b/new
         for n in 1 2; do echo a$n > a/x-1.2/$n.txt; echo b$n > b/x-1.3/$n.txt; done
         cc -shared -DN=1 -Wl,-soname,libx.so.1 x.c -o a/libx-stable.so; cc -shared -DN=2 -Wl,-soname,libx.so.1 x.c -o b/libx-next.so",
    );
    let report = pack(&scratch, "tar --sort=name -cf ../$side.tar *").compare("a.tar", "b.tar", "");
    let mut subjects: Vec<_> = failing(&report).iter().map(|finding| finding.subject.as_str()).collect();
    subjects.sort_unstable();
    assert_eq!(subjects, ["answer", "contents", "contents", "libx-stable.so", "old", "x-1.2"]);

    // In directories, each file that came or went stays a finding.
    let report = scratch.compare("a", "b", "");
    assert_eq!(report.findings.iter().filter(|it| it.change != dwarfdiff::Change::Changed).count(), 8);
    let answer = report.findings.iter().find(|finding| finding.subject == "answer").unwrap();
    assert_eq!(answer.file.as_deref(), Some("libx-next.so"));
}

/// `x_SIDE_all.deb` with two stripped libraries, and their debug package in `debug/`. `b` is linked in another order.
fn split_packages(flags: &str) -> Scratch {
    let scratch = relinked();
    scratch.write(
        "two.c",
        "static __attribute__((noipa)) int hidden(int x) { return x * N; } int two(int x) { return hidden(x); }",
    );
    scratch.write("other.c", "int other;").shell(&format!(
        r#"mkdir debug; cc -O1 -g -fPIC -DN=7 -c one.c two.c other.c
        cc -shared one.o two.o -o a/lib/libx.so; cc -shared one.o other.o -o a/lib/liby.so; cc -O1 -g -fPIC {flags} -c two.c
        cc -shared two.o one.o -o b/lib/libx.so; cc -shared other.o one.o -o b/lib/liby.so
        for side in a b; do for library in $side/lib/*; do
            id=$(readelf -n $library | sed -n 's/.*ID: //p'); echo $id >> $side.ids
            file=$side-debug/lib/.build-id/$(echo $id | sed 's,..,&/,').debug; mkdir -p ${{file%/*}}
            objcopy --only-keep-debug $library $file; strip $library
        done
        mkdir $side/DEBIAN $side-debug/DEBIAN; export SOURCE_DATE_EPOCH=0
        printf 'Package: x\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: x\n' > $side/DEBIAN/control
        (cat $side/DEBIAN/control; echo Build-Ids: $(cat $side.ids); echo Installed-Size: $(cksum < $side.ids | cut -c1-5)) > $side-debug/DEBIAN/control
        dpkg-deb -b $side x_${{side}}_all.deb; dpkg-deb -b $side-debug debug/x-dbgsym_${{side}}_all.deb; done"#
    ));
    scratch
}

#[test]
fn a_debug_package_supplies_names() {
    let scratch = split_packages("-DN=11");
    let names = |a, b, options| compare_once(&scratch, a, b, options).findings.iter().any(|it| it.subject == "hidden");
    let given = "--debug-dir-a debug/x-dbgsym_a_all.deb --debug-dir-b debug/x-dbgsym_b_all.deb";
    assert!(!names("x_a_all.deb", "x_b_all.deb", ""));
    assert!(names("x_a_all.deb", "x_b_all.deb", given) && names("a/lib/libx.so", "b/lib/libx.so", given));
    scratch.shell("mv debug/* .");
    assert!(names("x_a_all.deb", "x_b_all.deb", ""));
}

#[test]
fn the_names_of_debug_files_follow_their_build_ids() {
    let report = split_packages("-DN=7").compare("debug/x-dbgsym_a_all.deb", "debug/x-dbgsym_b_all.deb", "");
    assert!(report.findings.iter().all(|finding| finding.kind != Kind::File), "{report}");
}

#[test]
fn a_pattern_reaches_inside_by_its_own_spelling() {
    let scratch = relinked();
    pack(scratch.write("b/doc/notes", "other\n"), DEB).shell("mkdir one two; cp a.deb one/x.deb; cp b.deb two/x.deb");
    for (options, class) in [
        ("--exclude doc", Class::Semantic),
        ("--exclude *.rpm!/doc", Class::Semantic),
        ("--exclude *.deb!/notes", Class::Semantic),
        ("--exclude *.deb!/doc", Class::Ordering),
        ("--exclude *.deb!/*/* --exclude !*.deb!/**/notes", Class::Semantic),
        ("--include *.deb!/lib", Class::Ordering),
        ("--include *.deb!/lib --include *.deb", Class::Semantic),
    ] {
        for [a, b] in [["a.deb", "b.deb"], ["one", "two"]] {
            assert_eq!(scratch.compare(a, b, options).verdict, class, "{a} {options}");
        }
    }
    assert_holds(&scratch.run("a.deb b.deb --exclude *.deb!/doc").out, "not compared: *.deb!/doc");
}

#[test]
fn the_shards_of_two_packages_have_each_finding_once() {
    let scratch = relinked();
    scratch.shell("for n in 1 2 3 4 5 6; do echo a > a/doc/$n; echo b > b/doc/$n; done; touch b/doc/new");
    let whole = pack(&scratch, DEB).compare("a.deb", "b.deb", "");
    let shards = [1, 2, 3].map(|number| compare_once(&scratch, "a.deb", "b.deb", &format!("--shard {number}/3")));
    assert!(shards.iter().all(|shard| shard.findings.len() < whole.findings.len()));
    let [merged, whole] = [Report::merge(shards).unwrap(), whole].map(|mut report| {
        report.findings.sort_by_key(|finding| finding.member.clone());
        report.findings
    });
    assert_eq!(merged, whole);
}

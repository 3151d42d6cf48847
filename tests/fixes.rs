//! Each fix that a report gives is applied with real tools, and makes two builds identical.
#![cfg(all(feature = "cli", target_os = "linux"))]

use dwarfdiff::{CauseKind, Class, Options, Report};
use std::path::Path;
use std::process::Command;

const SOURCES: &str = r#"
echo 'const char *where(void) { return __FILE__; } int main(void) { return *where(); }' > file.c
echo 'const char *text(void) { return TEXT; }' > text.c
echo 'int start(void) { return 7; }' > plain.c
echo 'int main(void) { return 0; }' > main.c
"#;

/// Runs a script for each side, in a directory of its own. `$N` is 1 or 2, and `$TIME` a day later for the second.
fn build(root: &Path, script: &str) -> Option<Report> {
    let sides = [(1, "one"), (2, "the-second")].map(|(number, name)| {
        let directory = root.join(name);
        std::fs::create_dir_all(&directory).unwrap();
        let mut shell = Command::new("bash");
        shell.args(["-ec", &format!("{SOURCES}{script}")]).current_dir(&directory).env_remove("SOURCE_DATE_EPOCH");
        shell.env("PATH", format!("/usr/lib/llvm-19/bin:{}", std::env::var("PATH").unwrap()));
        let built = shell.env("N", number.to_string()).env("TIME", (1_700_000_000 + number * 90_061).to_string());
        let built = built.output().unwrap();
        let is_missing = built.status.code() == Some(127) && std::env::var_os("CI").is_none();
        assert!(built.status.success() || is_missing, "{script}\n{}", String::from_utf8_lossy(&built.stderr));
        (!is_missing).then(|| directory.join("out"))
    });
    let [a, b] = sides;
    Some(dwarfdiff::compare_paths(a?, b?, &Options::default()).unwrap())
}

/// The script's builds must have one cause, whose fix holds `advice`. After `remedy`, they must be identical.
#[track_caller]
fn cures(kind: CauseKind, advice: &str, remedy: &str, script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    let Some(report) = build(&root.join("before"), script) else { return String::new() };
    let advice = advice.replace("{dir}", root.join("before/one").to_str().unwrap());
    assert_eq!(report.causes.iter().map(|cause| cause.kind).collect::<Vec<_>>(), [kind], "{report}");
    assert!(report.causes[0].fix.contains(&advice), "no {advice:?} in\n{report}");
    let mended = build(&root.join("after"), &format!("{remedy}\n{script}")).unwrap();
    assert_eq!(mended.verdict, Class::Identical, "{mended}");
    report.causes[0].fix.clone()
}

#[test]
fn a_prefix_map_hides_the_directory() {
    for compiler in ["gcc", "clang"] {
        let script = format!("{compiler} -g $FIX $PWD/file.c -o out");
        cures(CauseKind::Path, "-ffile-prefix-map={dir}=.", "FIX=-ffile-prefix-map=$PWD=.", &script);
    }
    let script = "echo 'entry: nop' > entry.s; as -g $FIX entry.s -o out";
    cures(CauseKind::Path, "--debug-prefix-map", "FIX=--debug-prefix-map=$PWD=.", script);
    let script = "echo 'pub fn first(v: &[u8]) -> u8 { v[0] }' > lib.rs
        rustc -g --crate-type lib --emit obj=out $FIX $PWD/lib.rs";
    cures(CauseKind::Path, "--remap-path-prefix={dir}=.", "FIX=--remap-path-prefix=$PWD=.", script);
}

#[test]
fn a_prefix_map_is_not_advised_where_it_does_nothing() {
    let defined = r#"gcc -c -ffile-prefix-map=$PWD=. -DTEXT="\"${FIX:-$PWD}/data\"" text.c -o out"#;
    let searched = "gcc -ffile-prefix-map=$PWD=. main.c -Wl,-rpath,${FIX:-$PWD}/lib -o out";
    let fixes = [
        cures(CauseKind::Path, "make that path relative", "FIX=.", defined),
        cures(CauseKind::Path, "$ORIGIN", "FIX='$ORIGIN'", searched),
    ];
    assert!(!fixes.concat().contains("-ffile-prefix-map"), "{fixes:?}");
}

#[test]
fn linkers_for_other_systems_have_their_own_flags() {
    let link = "ld64.lld -arch arm64 -platform_version macos 13 13 -dylib -install_name x plain.o -o out";
    let compile = "clang --target=arm64-apple-macos13 -g -ffile-prefix-map=$PWD=. -c plain.c";
    let script = format!("{compile}; touch -d @$TIME plain.o; ZERO_AR_DATE=${{FIX:-0}} {link} -oso_prefix $PWD/");
    let fix = cures(CauseKind::Date, "ZERO_AR_DATE=1", "FIX=1", &script);
    assert!(!fix.contains("SOURCE_DATE_EPOCH"));
    let script = format!("{compile}; ZERO_AR_DATE=1 {link} $FIX");
    cures(CauseKind::Path, "-oso_prefix", "FIX=\"-oso_prefix $PWD/\"", &script);

    let compile = "clang --target=x86_64-pc-windows-msvc -c plain.c";
    let link = "lld-link /entry:start /subsystem:console /nodefaultlib plain.o /out:out";
    cures(CauseKind::Date, "/Brepro", "FIX=/Brepro", &format!("{compile}; sleep 1; {link} $FIX"));
    let remedy = "FIX=-mno-incremental-linker-compatible";
    cures(CauseKind::Date, &remedy[4..], remedy, &format!("sleep 1; {compile} $FIX -o out"));
    let script = "sleep 1; x86_64-w64-mingw32-gcc -s main.c -o out.exe; mv out.exe out";
    cures(CauseKind::Date, "SOURCE_DATE_EPOCH for GNU ld", "export SOURCE_DATE_EPOCH=1", script);
}

#[test]
fn each_clock_has_its_own_fix() {
    let script = "SOURCE_DATE_EPOCH=${FIX:-$TIME} gcc -c -DTEXT=__DATE__ text.c -o out";
    cures(CauseKind::Date, "set SOURCE_DATE_EPOCH", "FIX=1", script);
    let script = "touch -d @${FIX:-$TIME} text.c; SOURCE_DATE_EPOCH=1 gcc -c -DTEXT=__TIMESTAMP__ text.c -o out";
    cures(CauseKind::Date, "touch -d @$SOURCE_DATE_EPOCH", "FIX=1", script);
    let script = r#"gcc -c -DTEXT="\"$(date -u -d @${FIX:-$TIME} +%FT%TZ)\"" text.c -o out"#;
    cures(CauseKind::Date, "date -u -d @$SOURCE_DATE_EPOCH", "FIX=1", script);
    let script = "gcc -c plain.c; touch -d @$TIME plain.o; ar rc${FIX:-U} out plain.o";
    cures(CauseKind::Date, "ar D", "FIX=D", script);
    let script = "seq 100 > page; touch -d @$TIME page; gzip $FIX page; ld -r -b binary page.gz -o out";
    cures(CauseKind::Date, "gzip -n", "FIX=-n", script);
}

#[test]
fn generated_names_become_stable() {
    let script = "cp plain.c ..; (cd ..; gcc -flto -c $FIX plain.c); mv ../plain.o out";
    cures(CauseKind::GeneratedNames, "-frandom-seed", "FIX=-frandom-seed=out", script);
    let script = r#"printf "$FIX"'\n.globl _start\n_start: nop\nagain: nop\n' > boot.s
        gcc -nostdlib -static boot.s -o out"#;
    cures(CauseKind::GeneratedNames, ".file", r#"FIX='.file "boot.s"'"#, script);
    cures(
        CauseKind::IdAlone,
        "--build-id=sha1",
        "FIX=sha1",
        "gcc -g -ffile-prefix-map=$PWD=. main.c -Wl,--build-id=${FIX:-uuid} -o out",
    );
}

#[test]
fn sorting_ends_another_order() {
    let listed = "list() { [ $N = 1 ] && printf '%s\\n' \"$@\" | ${FIX:-cat} || printf '%s\\n' \"$@\" | ${FIX:-tac}; }";
    let script = format!("{listed}; gcc $(list main.c plain.c) -o out");
    cures(CauseKind::LinkOrder, "sort the list of inputs", "FIX=sort", &script);
    let script = format!("{listed}; gcc main.c -Wl,--no-as-needed $(list -lm -lresolv) -o out");
    cures(CauseKind::EntryOrder, "sort the libraries", "FIX=sort", &script);
    let table = r#"echo "const char *trees[] = { $(list '"ash",' '"elm",' '"fir",' '"oak",') };" > t.c"#;
    cures(CauseKind::EntryOrder, "sort them", "FIX=sort", &format!("{listed}; {table}; gcc -O2 -shared t.c -o out"));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn one_processor_gives_one_code() {
    let script = "for n in 2 3 4; do echo \"float by$n(float x, float y) { return x * $n + y; }\"; done > sums.c
        gcc -O2 -c sums.c -march=${FIX:-$([ $N = 1 ] && echo core2 || echo skylake)} -o out";
    cures(CauseKind::CodeGeneration, "-march", "FIX=x86-64", script);
}

#[test]
fn cmake_leaves_no_room_for_a_search_path() {
    let script = "printf '%s\\n' 'cmake_minimum_required(VERSION 3.14)' 'set(CMAKE_C_COMPILER_FORCED TRUE)' \
            'project(p C)' 'add_library(plain SHARED plain.c)' 'add_executable(out main.c)' \
            'target_link_libraries(out plain)' 'install(TARGETS out DESTINATION .)' > CMakeLists.txt
        cmake -B build -DCMAKE_INSTALL_PREFIX=$PWD $FIX; cmake --build build --target install";
    for option in ["CMAKE_BUILD_RPATH_USE_ORIGIN=ON", "CMAKE_SKIP_BUILD_RPATH=ON"] {
        cures(CauseKind::Path, option, &format!("FIX=-D{option}"), script);
    }
}

#[test]
fn one_thread_gives_one_index() {
    let script = r#"for unit in 1 2 3 4 5 6 7 8; do
            for n in $(seq 40); do echo "struct t$((n * 7 % 41))_$unit { int x; } g${n}_$unit;"; done > unit$unit.c
        done
        gcc -g -ffile-prefix-map=$PWD=. main.c unit?.c -o plain
        gdb -nx -batch -iex 'set debuginfod enabled off' -iex "maint set worker-threads ${FIX:-$((N * 8 - 8))}" \
            -ex 'file plain' -ex 'save gdb-index .'
        objcopy --add-section .gdb_index=plain.gdb-index plain out"#;
    cures(CauseKind::Builder, "maint set worker-threads 0", "FIX=0", script);
}

#[test]
fn go_has_flags_of_its_own() {
    let sources = r#"export CGO_ENABLED=0 GOPROXY=off GOTOOLCHAIN=local; mkdir shop; cd shop
        printf 'module shop\ngo 1.23\n' > go.mod
        printf 'package main\nvar stamp string\nfunc main() { println(stamp) }\n' > main.go"#;
    let script = |rest: &str| format!("{sources}\n{rest} -o ../out");
    cures(CauseKind::Path, "-trimpath", "FIX=-trimpath", &script("go build -buildvcs=false -ldflags='-s -w' $FIX"));
    let commented = script("echo // $N >> main.go; go build -buildvcs=false -trimpath $FIX");
    cures(CauseKind::IdAlone, "-ldflags=-buildid=", "FIX=-ldflags=-buildid=", &commented);
    let stray = script(
        "git init -q; git add .; export GIT_AUTHOR_DATE=2020-01-01T00:00Z GIT_COMMITTER_DATE=2020-01-01T00:00Z
        git -c user.name=t -c user.email=t@example.test commit -qm one; [ $N = 1 ] || touch stray
        go build -trimpath $FIX",
    );
    cures(CauseKind::Checkout, "-buildvcs=false", "FIX=-buildvcs=false", &stray);
    let stamped = script(r#"go build -buildvcs=false -trimpath -ldflags="-X main.stamp=run${FIX:-$N}""#);
    cures(CauseKind::Toolchain, "-X", "FIX=0", &stamped);
}

#[test]
#[cfg(feature = "packages")]
fn tar_can_leave_out_the_builder() {
    cures(CauseKind::Date, "--mtime", "FIX=--mtime=@7", "touch -d @$TIME main.c; tar $FIX -cf out main.c");
    let fixed = "--owner=0 --group=0 --numeric-owner --mode=go=rX,u+rw";
    cures(
        CauseKind::Builder,
        fixed,
        &format!("FIX='{fixed}'"),
        "tar --mtime=@7 --owner=user$N:100$N $FIX -cf out main.c",
    );
}

#[test]
fn python_records_a_hash_in_place_of_a_time() {
    let script = "echo 'n = 1' > m.py; touch -d @$TIME m.py; python3 -m compileall -qb m.py; mv m.pyc out";
    cures(CauseKind::Date, "SOURCE_DATE_EPOCH", "export SOURCE_DATE_EPOCH=7", script);
}

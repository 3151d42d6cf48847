//! `dwarfdiff hunt`, on small C programs whose output follows the layout of the heap.

#![cfg(all(feature = "cli", preloading))]

use serde_json::Value;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A directory to work in, and another for the hunt's temporary files.
struct Ground(TempDir, TempDir);

impl Ground {
    fn new() -> Self {
        Ground(TempDir::new().unwrap(), TempDir::new().unwrap())
    }

    /// With `toy.c` compiled under this name.
    fn with_toy(name: &str) -> Self {
        let ground = Ground::new();
        ground.shell(&format!("cc \"$SOURCES/toy.c\" -o {name}"));
        ground
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-ec", script]).current_dir(&self.0).env("TMPDIR", self.1.path());
        command.env("SOURCES", Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/hunt"));
        command.env("DWARFDIFF", env!("CARGO_BIN_EXE_dwarfdiff"));
        command
    }

    #[track_caller]
    fn shell(&self, script: &str) -> &Self {
        assert!(self.command(script).status().unwrap().success(), "{script}");
        self
    }

    /// What a hunt that must end with this status prints: its report, or its error.
    #[track_caller]
    fn hunt(&self, status: i32, arguments: &str) -> String {
        let output = self.command(&format!("exec \"$DWARFDIFF\" hunt {arguments}")).output().unwrap();
        let [report, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{report}{error}");
        if status == 2 { error } else { report }
    }

    #[track_caller]
    fn json(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.hunt(status, &format!("--format json {arguments}"))).unwrap()
    }

    fn is_alive(&self, pid_file: &str) -> bool {
        Path::new("/proc").join(self.read(pid_file).trim()).exists()
    }
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn outputs(report: &Value) -> &[Value] {
    report["hunt"]["outputs"].as_array().unwrap()
}

#[test]
fn provokes_what_plain_reruns_miss() {
    let ground = Ground::with_toy("toy");
    let plain = ground.hunt(0, "--plain --artifact out.ll -- ./toy --bug=3 -o out.ll");
    assert_holds(&plain, "no variation: 20 runs");
    assert_holds(&plain, "plain reruns");
    let shuffled = ground.hunt(1, "--artifact out.ll -- ./toy --bug=3 -o out.ll");
    assert_holds(&shuffled, "the output varies: 20 runs");
    assert_holds(&shuffled, "heap shuffled in: toy\n");
    assert_holds(&shuffled, "function toy differs");
    assert_holds(&ground.hunt(0, "--runs 7 --artifact out.ll -- ./toy -o out.ll"), "no variation: 7 runs");
}

#[test]
fn each_replay_gives_the_kept_artifact() {
    let ground = Ground::with_toy("toy");
    let report = ground.json(1, r#"--keep 'kept here' --artifact "it's \$out" -- ./toy --bug=3 -o "it's \$out""#);
    assert!(outputs(&report).len() > 2);
    assert_eq!(outputs(&report).iter().map(|output| output["seeds"].as_array().unwrap().len()).sum::<usize>(), 20);
    for output in outputs(&report) {
        let kept = Path::new(output["path"].as_str().unwrap());
        assert!(kept.starts_with(ground.path("kept here").canonicalize().unwrap()));
        ground.shell(output["replay"].as_str().unwrap());
        assert_eq!(ground.read("it's $out"), fs::read_to_string(kept).unwrap());
    }
}

#[test]
fn any_variation_fails_unless_relaxed() {
    let ground = Ground::with_toy("toy");
    let command = "--artifact out -- ./toy --bug=3 --hidden -emit-llvm -emit-llvm-uselists -o out";
    let report = ground.json(1, command);
    assert_eq!((report["verdict"].as_str(), report["passed"].as_bool()), (Some("ordering"), Some(false)));
    assert_holds(&ground.hunt(0, &format!("--fail-on unknown {command}")), "the output varies");
}

#[test]
fn a_directory_is_compared_and_then_restored() {
    let ground = Ground::with_toy("toy");
    ground.shell("mkdir -p out/objects; echo mine > out/notes; ln -s notes out/link");
    let report = ground.json(1, "--artifact out/ -- ./toy --bug=3 -o out/objects/a.ll");
    assert_eq!(report["findings"][0]["file"], "objects/a.ll");
    assert!(!Path::new(outputs(&report)[0]["path"].as_str().unwrap()).join("notes").exists());
    assert_eq!(ground.read("out/link"), "mine\n");
    assert_eq!(fs::read_dir(ground.path("out/objects")).unwrap().count(), 0);
}

#[test]
fn a_stale_artifact_is_neither_used_nor_lost() {
    let ground = Ground::new();
    ground.shell("mkdir build; echo mine > build/out; touch -t 200101010000 build/out; mkdir tree; touch tree/old");
    let modified = || ground.path("build/out").metadata().unwrap().modified().unwrap();
    let before = modified();
    assert_holds(&ground.hunt(2, "--artifact build/out -- true"), "wrote no artifact");
    assert_holds(&ground.hunt(2, "--artifact tree -- true"), "holds no file");
    let only_once = "test -e once || { touch once; echo new > build/out; }";
    assert_holds(&ground.hunt(2, &format!("--artifact build/out -- sh -c '{only_once}'")), "HEAPSHUFFLE_SEED=2");
    ground.hunt(0, "--runs 2 --artifact build/out -- sh -c 'rm -r build; mkdir build; echo new > build/out'");
    assert_eq!((ground.read("build/out").as_str(), modified()), ("mine\n", before));
    assert!(ground.path("tree/old").exists());
}

#[test]
fn nothing_else_is_touched() {
    let ground = Ground::new();
    ground.shell("echo mine > precious; ln -s precious link; mkfifo pipe; mkdir sub");
    ground.hunt(0, "--runs 2 --artifact link -- sh -c 'echo new > link'");
    assert_holds(&ground.hunt(2, "--artifact out -- ln -s precious out"), "could be stale");
    assert_holds(&ground.hunt(2, "--artifact . -- true"), "holds the current directory");
    assert_holds(&ground.hunt(2, "--artifact sub/.. -- true"), "cannot be the artifact");
    assert_holds(&ground.hunt(2, "--artifact pipe -- true"), "neither a file nor a directory");
    assert_holds(&ground.hunt(2, "--artifact sub --keep sub/kept -- true"), "the hunt's own files");
    assert_holds(&ground.hunt(2, "--artifact out --keep . -- true"), "is not empty");
    ground.shell("test \"$(ls -A | xargs)\" = 'link pipe precious sub' && test -L link");
    assert_eq!(ground.read("precious"), "mine\n");
}

#[test]
fn a_failure_shows_its_output_as_text() {
    let ground = Ground::new();
    let error =
        ground.hunt(2, r#"--artifact out -- sh -c 'echo x > out; echo "$0" >&2; exit 3' "$(printf 'a\033[2J')""#);
    assert_holds(&error, "failed (exit status: 3)");
    assert_holds(&error, r"| a\u{1b}[2J");
    assert!(!error.contains('\x1b') && !ground.path("out").exists());
    assert_holds(&ground.hunt(2, "--artifact out -- ./missing"), "cannot run \"./missing\"");
}

#[test]
fn a_run_has_a_time_limit() {
    assert_holds(&Ground::new().hunt(2, "--timeout 0.1 --artifact out -- sleep 1000"), "timed out");
}

#[test]
fn an_interrupt_ends_every_child_and_restores_the_artifact() {
    let ground = Ground::new();
    ground.shell("echo mine > out");
    let script = "trap \"\" TERM; echo new > out; sleep 1000 & echo $! > child; \
        setsid sleep 1000 & echo $! > daemon; kill -INT $PPID; wait";
    let mut hunt = ground.command(&format!("exec \"$DWARFDIFF\" hunt --artifact out -- sh -c '{script}'"));
    assert_eq!(hunt.stderr(Stdio::null()).status().unwrap().signal(), Some(2));
    assert!(!ground.is_alive("child") && !ground.is_alive("daemon"));
    assert_eq!(ground.read("out"), "mine\n");
}

#[test]
fn only_the_commands_own_processes_are_ended() {
    let ground = Ground::new();
    let hunt = "hunt --runs 2 --artifact out -- sh -c 'setsid sleep 1000 & echo $! > daemon; echo x > out'";
    ground.shell(&format!("sleep 1000 > /dev/null & echo $! > bystander; exec \"$DWARFDIFF\" {hunt} > /dev/null"));
    assert!(!ground.is_alive("daemon"));
    ground.shell("kill $(cat bystander)");
}

#[test]
fn the_allocator_holds_under_threads_and_fork() {
    let ground = Ground::new();
    ground.shell("cc -O1 -fno-builtin -pthread \"$SOURCES/stress.c\" -o stress");
    let report = ground.json(0, "--runs 4 --artifact out -- ./stress out");
    assert_eq!(report["hunt"]["heap"]["shuffled"][0], "stress");
    assert_eq!(fs::read_to_string(outputs(&report)[0]["path"].as_str().unwrap()).unwrap(), "intact");
}

#[test]
fn says_where_preloading_has_no_effect() {
    let ground = Ground::new();
    ground.shell(
        "cd \"$SOURCES\"; cc -fno-builtin toy.c bump.c -o \"$OLDPWD/own\"; cc -static toy.c -o \"$OLDPWD/static\"",
    );
    assert_holds(&ground.hunt(0, "--artifact out -- ./static --bug=3 -o out"), "as with a static program");
    assert_holds(&ground.hunt(0, "--artifact out -- ./own --bug=3 -o out"), "another malloc is in use in own");
    assert_holds(&ground.hunt(0, "--artifact out -- env ./own --bug=3 -o out"), "no effect on own");
}

#[test]
fn takes_another_allocator() {
    let ground = Ground::with_toy("toy");
    ground.shell("cc -shared -fPIC -fno-builtin -DFOLLOW_SEED \"$SOURCES/bump.c\" -o bump.so");
    let report = ground.json(1, "--preload bump.so --seed 5 --runs 4 --artifact out -- ./toy --bug=3 -o out");
    let seeds: Vec<_> = outputs(&report).iter().map(|output| output["seeds"].to_string()).collect();
    assert_eq!(seeds, ["[5,7]", "[6,8]"]);
    assert!(report["hunt"]["heap"]["note"].is_null());
    assert_holds(&ground.hunt(2, "--preload missing.so --artifact out -- true"), "missing.so");
}

#[test]
fn bisection_names_the_pass() {
    let ground = Ground::with_toy("opt-99");
    for pass in [1, 7, 12] {
        let report = ground.hunt(1, &format!("--bisect --artifact out -- nice ./opt-99 --bug={pass} -o out"));
        assert_holds(&report, &format!("first varies after Toy{pass}Pass on toy (pass {pass} of 12)"));
        assert_holds(report.split("The difference at that point").nth(1).unwrap(), "call void @use");
    }
    let required = ground.hunt(1, "--bisect --artifact out -- ./opt-99 --bug=0 -o out");
    assert_holds(&required, "varies even with every optional pass off");
    assert!(!ground.hunt(0, "--bisect --artifact out -- ./opt-99 -o out").contains("bisect:"));
}

#[test]
fn bisection_of_clang_sees_use_lists_and_then_the_back_end() {
    let ground = Ground::with_toy("clang");
    let bisect =
        |flags| ground.json(1, &format!("--bisect --artifact out -- ./clang {flags} -o out"))["hunt"]["bisect"].take();
    // The object first varies after pass 10, which is innocent.
    let hidden = bisect("--bug=4 --hidden");
    assert_eq!((hidden["stage"].as_str(), hidden["pass"]["name"].as_str()), (Some("ir"), Some("Toy4Pass")));
    assert_eq!(hidden["report"]["findings"][0]["kind"], "use-list");
    let back_end = bisect("--bug=11");
    assert_eq!((back_end["stage"].as_str(), back_end["pass"]["number"].as_u64()), (Some("artifact"), Some(11)));
    let required = bisect("--bug=13");
    assert!(required["pass"].is_null());
    assert_holds(required["summary"].as_str().unwrap(), "the IR is steady");
    ground.shell("test \"$(ls -A)\" = clang");
}

#[test]
fn bisection_needs_a_compiler_that_it_knows() {
    let ground = Ground::with_toy("llc");
    assert_holds(&ground.hunt(2, "--bisect --artifact out -- touch out"), "clang, opt, llc or rustc");
    assert_holds(&ground.hunt(2, "--bisect --artifact out -- ./llc -opt-bisect-limit=3"), "take it out");
}

#[test]
fn bisection_drives_the_real_rustc() {
    let ground = Ground::new();
    ground.shell(r#"echo '#[inline(never)] pub fn seed() -> usize { env!("HEAPSHUFFLE_SEED").len() }' > seed.rs"#);
    let command =
        "--seed 9 --runs 2 --bisect --artifact out.o -- rustc -O --crate-type lib --emit obj seed.rs -o out.o";
    let bisect = ground.json(1, command)["hunt"]["bisect"].take();
    assert_holds(&bisect["summary"].to_string(), "the IR varies even with every optional pass off");
    assert_holds(&bisect["report"]["findings"].to_string(), "function seed::seed differs");
    ground.shell("test \"$(ls -A)\" = seed.rs");
}

#[test]
fn warns_where_a_build_reuses_its_objects() {
    let ground = Ground::new();
    ground.shell(r"echo 'int main(void) { return 0; }' > app.c; printf 'app: app.o\n\tcc app.o -o app' > Makefile");
    // The first run compiles, and the others only link.
    assert_holds(&ground.hunt(0, "--runs 3 --artifact app -- make"), "warning: no compiler");
    let cleaned = ground.hunt(0, "--runs 3 --artifact app -- sh -c 'rm app.o && make'");
    assert!(!cleaned.contains("warning"), "{cleaned}");
}

#[test]
fn names_the_first_pass_of_gcc_whose_dump_varies() {
    let ground = Ground::new();
    // The real compiler, which unrolls a loop only under every other seed.
    let wrapper = r#"exec gcc -O3 --param max-completely-peel-times=$((HEAPSHUFFLE_SEED % 2 * 16)) "$@""#;
    fs::write(ground.path("odd-gcc"), format!("#!/bin/sh\n{wrapper}")).unwrap();
    let source = "int id(int x) { return x; } void g(int); void thrice(void) { for (int i = 0; i < 3; i++) g(i); }";
    ground.shell(&format!("chmod +x odd-gcc; echo '{source}' > t.c"));
    let report = ground.json(1, "--runs 2 --bisect --artifact t.o -- ./odd-gcc -c t.c");
    let bisect = &report["hunt"]["bisect"];
    assert_holds(bisect["pass"]["name"].as_str().unwrap_or_else(|| panic!("{bisect}")), "cunroll");
    assert_eq!(bisect["pass"]["target"], "thrice");
    assert!(Path::new(bisect["outputs"][1]["path"].as_str().unwrap()).with_file_name("dumps").is_dir());
}

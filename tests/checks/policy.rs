use crate::support::{Scratch, assert_holds, saved};
use dwarfdiff::{Class, Outcome};

const ALLOW_STAMP: &str = "[[allow]]\nfile = \"stamp.h\"\nkind = \"file\"\nreason = \"holds the build number\"\n";

/// Trees in which a text file is `semantic` and a blob is `unknown`.
fn trees() -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("a/gen/stamp.h", "/one")
        .write("b/gen/stamp.h", "/two")
        .write("a/blob", "\x001")
        .write("b/blob", "\x002");
    scratch
}

fn outcomes(scratch: &Scratch, options: &str) -> Vec<Outcome> {
    scratch.compare("a", "b", options).findings.iter().map(|finding| finding.outcome).collect()
}

#[test]
fn thresholds_hold_overall_and_for_files() {
    use Outcome::{Fails, Passes};
    let scratch = trees();
    assert_eq!(outcomes(&scratch, ""), [Fails, Fails]);
    scratch.write("dwarfdiff.toml", "fail-on = 'semantic'");
    assert_eq!(outcomes(&scratch, ""), [Fails, Passes]);
    assert_eq!(outcomes(&scratch, "--fail-on unknown"), [Fails, Fails]);
    assert_eq!(outcomes(&scratch, "--no-config"), [Fails, Fails]);
    let rule = |file, class| format!("[[threshold]]\nfile = '{file}'\nfail-on = '{class}'\n");
    scratch.write("other.toml", rule("*", "ordering") + &rule("blob", "semantic"));
    assert_eq!(outcomes(&scratch, "--config other.toml"), [Fails, Passes]);
}

#[test]
fn a_policy_maps_paths_and_excludes_files() {
    let scratch = trees();
    let report = scratch.write("dwarfdiff.toml", "map-path = ['/one=/two']\nexclude = 'blob'").compare("a", "b", "");
    assert_eq!((report.verdict, report.passed), (Class::Metadata, true));
}

#[test]
fn an_allowed_finding_is_still_listed_and_keeps_the_verdict() {
    let scratch = trees();
    scratch.write("dwarfdiff.toml", ALLOW_STAMP);
    assert_eq!(outcomes(&scratch, ""), [Outcome::Allowed, Outcome::Fails]);
    for inputs in ["a b --exclude blob", "a/gen/stamp.h b/gen/stamp.h"] {
        let run = scratch.run(inputs);
        assert_eq!(run.status, 0);
        assert_holds(&run.out, "the check passes: 1 finding allowed");
        assert_holds(&run.out, "allowed  holds the build number\n");
        assert_holds(&run.out, "the text differs");
    }
    assert_eq!(scratch.compare("a", "b", "--exclude blob").verdict, Class::Semantic);
}

#[test]
fn every_condition_must_hold_and_an_unused_allowance_is_stale() {
    for condition in ["file = 'other.h'", "kind = 'code'", "subject = 'content'", "member = '*'"] {
        let scratch = trees();
        let other = if condition.starts_with("kind") { "subject = '*'" } else { "kind = 'file'" };
        scratch.write("dwarfdiff.toml", format!("[[allow]]\n{condition}\n{other}\nreason = 'old'\n"));
        assert_eq!(outcomes(&scratch, ""), [Outcome::Fails, Outcome::Fails]);
        let run = scratch.run("a a");
        assert_holds(&run.out, "stale allowance: nothing matches");
        assert_holds(&run.out, &condition.replace('\'', "\""));
        assert_eq!(run.status, 0);
    }
}

#[test]
fn mistakes_give_their_line_and_the_nearest_name() {
    let mistakes = [
        ("\nfail_on = 'semantic'", "line 2: unknown key `fail_on`; did you mean `fail-on`?"),
        ("fail-on = 'Semantic'", "line 1: unknown threshold `Semantic`; did you mean `semantic`?"),
        (
            "[[allow]]\nreason = 'x'\nkind = 'loc-list'",
            "line 3: unknown kind `loc-list`; did you mean `location-list`?",
        ),
        ("[[allow]]\nreason = 'x'\nsubjet = 'f'", "line 3: unknown key `subjet`; did you mean `subject`?"),
        ("\n\n[[allow]]\nkind = 'code'", "line 3: this needs a `reason`"),
        ("[[allow]]\nkind = 'code'\nreason = ' '", "line 3: the string is empty"),
        ("[[allow]]\nreason = 'x'", "line 1: this would allow everything"),
        ("exclude = [\n'ok',\n'[x']", "line 3: \"[x\" is no valid pattern"),
        ("map-path = ['/one']", "line 1: expected two prefixes"),
        ("fail-on = 3", "line 1: expected a string"),
        ("# comment\nfail-on = semantic", "line 2: "),
        ("\"\\u001b[2J\" = 1", "unknown key `\\u{1b}[2J`"),
    ];
    let scratch = trees();
    for (policy, message) in mistakes {
        assert_holds(&scratch.write("dwarfdiff.toml", policy).trouble("a b"), message);
    }
    assert_holds(&scratch.trouble("a b --config absent.toml"), "cannot read \"absent.toml\"");
}

#[test]
fn a_policy_saved_on_windows_reads_the_same() {
    let scratch = trees();
    let clean = scratch.write("dwarfdiff.toml", ALLOW_STAMP).run("a b").out;
    let windows = format!("\u{feff}{}", ALLOW_STAMP.replace('\n', "\r\n"));
    assert_eq!(scratch.write("dwarfdiff.toml", &windows).run("a b").out, clean);
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(scratch.write("dwarfdiff.toml", wide).run("a b").out, clean);
    assert_holds(&scratch.write("dwarfdiff.toml", b"# caf\xe9").trouble("a b"), "UTF-8");
}

#[test]
fn quiet_gives_only_the_status() {
    let scratch = trees();
    let run = scratch.run("a b --quiet --report json=report.json");
    assert_eq!((run.status, run.out + &run.error), (1, String::new()));
    assert_eq!(scratch.run("merge -q report.json").status, 1);
    assert_eq!(scratch.run("a a -q").status, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn ignoring_debug_asks_only_about_the_program() {
    let scratch = Scratch::new();
    scratch.write("x.c", "int scale(int x) { return x * FACTOR; }");
    scratch
        .shell("cc -O2 -DFACTOR=77 -c x.c -o plain.o; for n in 77 78; do cc -O2 -g -DFACTOR=$n -c x.c -o $n.o; done");
    assert!(!scratch.compare("plain.o", "77.o", "").passed);
    let report = scratch.compare("plain.o", "77.o", "--ignore debug");
    assert!(report.passed && !report.verdict.is_calm(), "{report}");
    assert!(!scratch.compare("plain.o", "78.o", "--ignore debug").passed);
    assert!(scratch.write("dwarfdiff.toml", "ignore = ['debug']").compare("plain.o", "77.o", "").passed);
}

#[test]
fn policies_of_every_release_judge_as_they_did() {
    for path in saved("toml") {
        let scratch = trees();
        scratch.write("dwarfdiff.toml", std::fs::read(path).unwrap());
        for (side, number) in [("a", 1), ("b", 2)] {
            for name in ["gen/build.h", "gen/run.log", "other"] {
                scratch.write(&format!("{side}/{name}"), number.to_string());
            }
            scratch.write(&format!("{side}/gen/blob"), [0, number]);
        }
        let report = scratch.compare("a", "b", "");
        let mut found: Vec<_> = report.findings.iter().map(|it| (it.file.as_deref().unwrap(), it.outcome)).collect();
        found.sort_by_key(|it| it.0);
        use Outcome::{Allowed, Fails, Passes};
        assert_eq!(found, [("blob", Passes), ("gen/blob", Fails), ("gen/build.h", Fails), ("gen/stamp.h", Allowed)]);
        assert!(report.gate.ignore_debug);
        assert_eq!(report.gate.allowances.iter().map(|it| it.stale).collect::<Vec<_>>(), [false, true]);
    }
}

#[test]
fn a_negated_pattern_takes_a_file_back() {
    let scratch = Scratch::new();
    for (side, kept) in [("a", "1"), ("b", "2")] {
        scratch.write(&format!("{side}/keep.txt"), kept).write(&format!("{side}/drop.txt"), side);
        scratch.write(&format!("{side}/app"), "");
    }
    let compared = |options| Vec::from_iter(scratch.compare("a", "b", options).files.into_iter().map(|it| it.path));
    assert_eq!(compared("--exclude *.txt --exclude !keep.txt"), ["app", "keep.txt"]);
    assert_eq!(compared("--exclude !keep.txt --exclude *.txt"), ["app"]);
    assert_eq!(compared("--include !drop.txt"), ["app", "keep.txt"]);
    scratch.write("dwarfdiff.toml", "exclude = ['*.txt', '!keep.txt']");
    assert_eq!(scratch.run("a b").status, 1);
}

#[test]
fn what_applies_to_nothing_gets_a_warning() {
    let scratch = Scratch::new();
    scratch
        .write("a/x", "1")
        .write("b/x", "1")
        .write("dwarfdiff.toml", "[[threshold]]\nfile = 'y'\nfail-on = 'ordering'");
    let run = scratch.run("a b --debug-dir-a a --debug-dir-b nowhere");
    assert_holds(&run.out, "stale threshold: no file matches \"y\"");
    assert_eq!((run.status, &*run.error), (0, "dwarfdiff: warning: the debug directory \"nowhere\" does not exist\n"));
}

#[test]
fn no_report_overwrites_an_input() {
    let scratch = Scratch::new();
    scratch.write("a/x", "1").write("b/x", "2").write("dwarfdiff.toml", "").shell("ln b/x hard; ln -s a/x soft");
    scratch.run("a b --report json=saved");
    let runs = ["a/x b/x --report json=./b/x", "a/x b/x --report json=hard", "a b --report json=soft"];
    for arguments in runs.into_iter().chain(["a b --report text=dwarfdiff.toml", "merge saved --report html=saved"]) {
        assert_holds(&scratch.trouble(arguments), "would overwrite an input");
    }
    assert_eq!([scratch.read("a/x"), scratch.read("b/x")], [b"1", b"2"]);
    for _ in 0..2 {
        assert_eq!(scratch.run("a b --exclude report --report text=b/report").status, 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn allowing_another_producer_does_not_allow_other_code() {
    let scratch = Scratch::new();
    scratch.write("t.c", "int f(int x) { return x / 7; }").shell("cc -g -O0 -c t.c -o a; cc -g -O2 -c t.c -o b");
    for (cause, status) in [("toolchain", 1), ("code-generation", 0)] {
        scratch.write("dwarfdiff.toml", format!("[[allow]]\ncause = '{cause}'\nreason = 'known'"));
        assert_eq!(scratch.run("a b").status, status, "{cause}");
    }
}

#[test]
fn a_limit_on_coverage_decides_alone_where_findings_are_ignored() {
    let scratch = Scratch::new();
    for version in ["14", "19"] {
        let fixture = crate::support::repository(&format!("testdata/coverage/clang-{version}.o"));
        scratch.write(version, std::fs::read(fixture).unwrap());
    }
    assert_holds(&scratch.trouble("14 19 --ignore findings"), "--max-coverage-loss");
    scratch.write("dwarfdiff.toml", "ignore = ['findings']");
    assert_holds(&scratch.trouble("14 19"), "max-coverage-loss");
    scratch.write("dwarfdiff.toml", "ignore = ['findings']\nmax-coverage-loss = 1");
    let statuses = ["14 19", "19 14", "14 19 --max-coverage-loss 20"].map(|arguments| scratch.run(arguments).status);
    assert_eq!(statuses, [1, 0, 0]);
}

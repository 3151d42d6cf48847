use crate::support::{Scratch, assert_holds, gist};
use dwarfdiff::Class::{Identical, Metadata, Semantic, Unknown};
use dwarfdiff::{Change, Kind, Part, Stage};

#[test]
fn files_pair_by_relative_path() {
    let scratch = Scratch::new();
    scratch.write("a/deep/same", "1").write("a/empty", "").shell("cp -r a b");
    let report = scratch.compare("a", "b", "");
    assert_eq!((report.verdict, report.files.len()), (Identical, 2));

    let report = scratch.write("a/gone/file", "1").shell("mkdir b/new").compare("a", "b", "");
    assert_eq!(gist(&report), [(Semantic, Kind::File, "gone/file"), (Semantic, Kind::File, "new")]);
    assert_eq!([report.findings[0].change, report.findings[1].change], [Change::Removed, Change::Added]);
}

#[test]
fn text_is_semantic_with_a_short_diff() {
    let scratch = Scratch::new();
    let text: String = (1..=5000).map(|number| format!("line {number}\n")).collect();
    scratch.write("a/config.h", &text).write("b/config.h", text.replace("line 3000\n", "line 3000\r\n"));
    let run = scratch.run("a b");
    assert_holds(&run.out, "semantic  the text differs  (config.h)\n      the first difference is in line 3000\n");
    assert_holds(&run.out, "- line 3000\n    + line 3000\\r\n");
    assert!(run.status == 1 && run.out.lines().count() < 20);
    assert_eq!(scratch.compare("a/config.h", "b/config.h", "").verdict, Unknown);
}

#[test]
fn mapped_paths_in_text_and_links_are_metadata() {
    let scratch = Scratch::new();
    scratch.write("a/x.d", "x.o: /build/one/x.c\n").write("b/x.d", "x.o: /build/second/x.c\n");
    scratch.shell("ln -s /build/one/x a/link; ln -s /build/second/x b/link");
    let report = scratch.compare("a", "b", "");
    assert_eq!((report.verdict, report.causes[0].explains), (Semantic, 1));
    assert_holds(&report.causes[0].summary, "/build/one against /build/second");
    assert_eq!(scratch.compare("a", "b", "--map-path /build/one=/build/second").verdict, Metadata);
    scratch.write("b/x.d", "x.o: /build/second/y.c\n");
    assert_eq!(scratch.compare("a", "b", "--map-path /build/one=/build/second").verdict, Semantic);
}

#[test]
fn opaque_formats_are_named() {
    let formats: [(&[u8], _, _); 3] = [
        (b"\x9f\xeb\x01", "BTF", Part::Program),
        (b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0", "PDB", Part::Debug),
        (b"\xff\0", "no known format", Part::Program),
    ];
    for (signature, name, part) in formats {
        let scratch = Scratch::new();
        scratch.write("a/file", [signature, b"1"].concat()).write("b/file", [signature, b"2"].concat());
        let report = scratch.compare("a", "b", "");
        assert_eq!((report.verdict, report.findings[0].part), (Unknown, part));
        assert_holds(&report.findings[0].summary, name);
    }
}

#[test]
fn links_are_compared_by_target_and_never_followed() {
    let scratch = Scratch::new();
    scratch
        .write("a/x", "1")
        .write("a/y", "1")
        .shell("ln -s . a/loop; ln -s nowhere a/broken; cp -RP a b; mkfifo a/p b/p");
    assert_eq!(scratch.compare("a", "b", "").verdict, Identical);
    scratch.shell("ln -s x a/link; ln -s y b/link; ln -s x a/kind; cp b/x b/kind; chmod +x b/y");
    let summaries: Vec<_> = scratch.compare("a", "b", "").findings.into_iter().map(|it| it.summary).collect();
    assert_eq!(
        summaries,
        [
            "the type of file differs",
            "the link's target differs",
            "the executable, setuid, setgid or sticky bit differs"
        ]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn an_unreadable_entry_does_not_end_the_run() {
    // Permissions do not stop root, but a path longer than the system's limit stops everybody.
    let scratch = Scratch::new();
    let long = "n".repeat(250);
    let half = [long.as_str(); 10].join("/");
    scratch.write("a/z", "1").write("b/z", "2").shell(&format!("mkdir -p a/{half} {half}; mv {long} a/{half}"));
    let report = scratch.compare("a", "b", "");
    let found: Vec<_> = gist(&report).into_iter().map(|(class, kind, _)| (class, kind)).collect();
    assert_eq!(found, [(Semantic, Kind::File), (Unknown, Kind::Damage)]);
}

#[test]
fn patterns_choose_the_files_and_the_report_says_so() {
    let scratch = Scratch::new();
    scratch.write("a/obj/x.txt", "1").write("a/logs/run", "1").write("b/obj/x.txt", "1").write("b/logs/run", "2");
    let report = scratch.compare("a", "b", "--exclude logs");
    assert_eq!(
        (report.verdict, &report.notes[..]),
        (Identical, &["these files were not compared: logs".to_owned()][..])
    );
    assert_eq!(scratch.compare("a", "b", "--include *.txt").verdict, Identical);
    assert_eq!(scratch.compare("a", "b", "--include logs/* --include *.txt").verdict, Semantic);
    assert_holds(&scratch.trouble("a b --include *.typo"), "no files to compare");
    assert_holds(&scratch.trouble("a b --include [x"), "no valid pattern");
    assert_holds(&scratch.trouble("a/logs/run b"), "\"b\" is a directory and \"a/logs/run\" is not");
}

#[test]
fn a_long_line_is_shown_where_it_differs() {
    let scratch = Scratch::new();
    scratch.write("a/x", "é".repeat(900) + " before\n").write("b/x", "é".repeat(900) + " after\n");
    assert_holds(&scratch.run("a b").out, "é after\n");
}

#[test]
#[cfg(target_os = "linux")]
fn one_build_directory_is_one_cause_wherever_it_shows() {
    let scratch = Scratch::new();
    for side in ["one", "second"] {
        scratch.write(&format!("{side}/x.c"), "int x = 1;");
        scratch.write(&format!("{side}/y.c"), "const char *here(void) { return __FILE__; }");
        scratch.shell(&format!("cd {side}; cc -g -c x.c; cc -O1 -MD -c $PWD/y.c"));
    }
    let report = scratch.compare("one", "second", "");
    assert_eq!(report.causes.len(), 1, "{report}");
    assert_holds(&scratch.run("one second").out, "in 3 files: x.o, y.o, y.d");
    for index in 1..=4 {
        scratch.run(&format!("one second --shard {index}/4 --report json={index}.json"));
    }
    assert_eq!(scratch.run("merge 1.json 2.json 3.json 4.json").out, scratch.run("one second").out);
}

#[test]
fn a_cause_is_named_for_a_text_only_if_it_explains_all_of_it() {
    let scratch = Scratch::new();
    scratch.write("a/x", "built Jan  1 2020\nsize 1\n").write("b/x", "built Feb 12 2021\nsize 1\n");
    assert_eq!(scratch.compare("a", "b", "").causes[0].kind, dwarfdiff::CauseKind::Date);
    assert_eq!(scratch.write("b/x", "built Feb 12 2021\nsize 2\n").compare("a", "b", "").causes, []);
}

#[test]
#[cfg(target_os = "linux")]
fn objects_come_before_what_is_made_from_them() {
    let scratch = Scratch::new();
    for (side, value) in [("a", 1), ("b", 2)] {
        scratch.compile(&format!("{side}/z.o"), &format!("int main(void) {{ return {value}; }}"));
        scratch.shell(&format!("cd {side}; ar rc lib.a z.o; cc z.o -o app; echo same > README"));
    }
    let report = scratch.compare("a", "b", "");
    let files: Vec<_> = report.files.iter().map(|file| (file.path.as_str(), file.stage)).collect();
    assert_eq!(
        files,
        [("z.o", Stage::Object), ("lib.a", Stage::Archive), ("app", Stage::Linked), ("README", Stage::Other)]
    );
    assert_eq!(report.findings[0].file.as_deref(), Some("z.o"));
    let text = scratch.run("a b").out;
    assert_holds(&text, "also in lib.a(z.o), app\n");
    assert_eq!(text.lines().filter(|line| line.starts_with("semantic  ")).count(), 1, "{text}");
    assert_eq!(scratch.run("a b -j1 --format json").out, scratch.run("a b -j5 --format json").out);
}

#[test]
fn an_input_that_shrinks_is_trouble() {
    let scratch = Scratch::new();
    scratch.write("one", [1; 1 << 16]).shell("mkfifo two");
    // The pipe opens once the first input is mapped.
    std::thread::scope(|scope| {
        scope.spawn(|| scratch.shell("exec > two; : > one; echo two"));
        assert_holds(&scratch.trouble("one two"), "an input shrank");
    });
}

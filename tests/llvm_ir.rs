//! The comparison of LLVM IR. Most cases are a few lines of IR, an edit, and the class that the edit has.

use dwarfdiff::{CauseKind, Class, Kind, Options, Part, Report, Side, compare_bytes};

const SHAPES: &str = include_str!("../testdata/llvm-ir/shapes.ll");

/// Compares both ways round, which must agree.
#[track_caller]
fn compare_with(a: impl AsRef<[u8]>, b: impl AsRef<[u8]>, options: &Options) -> Report {
    let report = compare_bytes(a.as_ref(), b.as_ref(), options);
    assert_eq!(compare_bytes(b.as_ref(), a.as_ref(), options).verdict, report.verdict, "{report}");
    report
}

#[track_caller]
fn compare(a: &str, b: &str) -> Report {
    compare_with(a, b, &Options::default())
}

#[track_caller]
fn expect(class: Class, a: &str, b: &str) -> Report {
    let report = compare(a, b);
    assert_eq!(report.verdict, class, "{report}");
    report
}

#[track_caller]
fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old}");
    text.replace(old, new)
}

#[track_caller]
fn exchanged(text: &str, one: &str, other: &str) -> String {
    replaced(&replaced(text, one, "\0"), other, one).replace('\0', other)
}

fn gist(report: &Report) -> Vec<(Class, Kind, &str)> {
    report.findings.iter().map(|finding| (finding.class, finding.kind, finding.subject.as_str())).collect()
}

fn changed_lines(report: &Report) -> Vec<(Side, &str)> {
    let lines = report.findings.iter().flat_map(|finding| &finding.details);
    lines.filter(|line| matches!(line.side, Side::A | Side::B)).map(|line| (line.side, line.text.as_str())).collect()
}

fn function(body: &str) -> String {
    format!("define i32 @f(ptr %p, ptr %q, i32 %n) {{\n{}\n}}\n", body.replace("; ", "\n"))
}

#[test]
fn one_moved_load_is_one_moved_line() {
    let a = "%1 = load i32, ptr %p; %2 = add i32 %n, 1; %3 = mul i32 %2, %2; store i32 %3, ptr %q; \
        br label %4; 4:; %5 = add i32 %1, %3; ret i32 %5";
    let b = "%1 = add i32 %n, 1; %2 = mul i32 %1, %1; store i32 %2, ptr %q; \
        br label %3; 3:; %4 = load i32, ptr %p; %5 = add i32 %4, %2; ret i32 %5";
    let report = expect(Class::Semantic, &function(a), &function(b));
    assert_eq!(changed_lines(&report), [(Side::A, "%1 = load i32, ptr %p"), (Side::B, "%1 = load i32, ptr %p")]);
}

#[test]
fn a_changed_instruction_does_not_change_its_users() {
    let a = function("%1 = add i32 %n, 1; %2 = mul i32 %1, %1; %3 = xor i32 %2, %1; ret i32 %3");
    let report = expect(Class::Semantic, &a, &replaced(&a, "add", "sub"));
    assert_eq!(changed_lines(&report), [(Side::A, "%1 = add i32 %n, 1"), (Side::B, "%1 = sub i32 %n, 1")]);
}

#[test]
fn only_instructions_without_effects_may_move() {
    for (class, first, second) in [
        (Class::Ordering, "%a = add i32 %n, 1", "%b = load i32, ptr %p"),
        (Class::Semantic, "%a = load i32, ptr %q", "%b = load i32, ptr %p"),
        (Class::Semantic, "%a = sdiv i32 1, %n", "%b = load i32, ptr %p"),
        (Class::Semantic, "%a = novelty i32 %n", "%b = load i32, ptr %p"),
        (Class::Semantic, "%a = add i32 %n, 1 store i32 0, ptr %q", "%b = load i32, ptr %p"),
        (Class::Semantic, "%a = add i32 %n, 1", "%b = add i32 %a, 2"),
        (Class::Semantic, "%a = phi i32 [ 1, %0 ]", "%b = add i32 %n, 2"),
    ] {
        let a = function(&format!("{first}; {second}; %c = sub i32 %a, %b; ret i32 %c"));
        expect(class, &a, &exchanged(&a, first, second));
    }
}

#[test]
fn names_count_for_little_and_the_flow_of_values_for_much() {
    let a = function("%a = load i32, ptr %p; %b = load i32, ptr %p; %c = sub i32 %a, %b; ret i32 %c");
    expect(Class::Equivalent, &a, &exchanged(&a, "%a", "%b"));
    expect(Class::Semantic, &a, &replaced(&a, "%a, %b", "%b, %a"));
}

#[test]
fn blocks_and_incoming_values_may_be_permuted() {
    let (yes, no) = ("yes:\nstore i32 1, ptr %p\nbr label %end", "no:\nbr label %end");
    let a = function(&format!(
        "%c = icmp eq i32 %n, 0; br i1 %c, label %yes, label %no; {yes}; {no}; \
        end:; %v = phi i32 [ 1, %yes ], [ 2, %no ]; ret i32 %v"
    ));
    assert!(expect(Class::Ordering, &a, &exchanged(&a, yes, no)).findings[0].summary.contains("blocks"));
    let report = expect(Class::Ordering, &a, &exchanged(&a, "[ 1, %yes ]", "[ 2, %no ]"));
    assert!(report.findings[0].summary.contains("phis"));
    expect(Class::Semantic, &a, &exchanged(&a, "%yes ]", "%no ]"));
    expect(Class::Semantic, &a, &exchanged(&a, "label %yes", "label %no"));
    expect(Class::Semantic, &a, &exchanged(&a, "yes:", "no:"));
}

#[test]
fn a_block_whose_address_is_taken_keeps_its_name() {
    let body = "indirectbr ptr %p, [label %one, label %two]; one:; ret i32 1; two:; ret i32 2";
    let a = format!("@target = global ptr blockaddress(@f, %one)\n{}", function(body));
    let b = format!("@target = global ptr blockaddress(@f, %one)\n{}", function(&exchanged(body, "one", "two")));
    expect(Class::Semantic, &a, &b);
}

#[test]
fn a_type_is_not_mistaken_for_a_value_of_its_name() {
    let a = "%a = type { i8 }\n%b = type { i64 }\n".to_owned() + &function("%a = alloca %a; ret i32 0");
    expect(Class::Semantic, &a, &replaced(&a, "%a = alloca %a", "%b = alloca %b"));
}

#[test]
fn use_list_order_alone_is_ordering() {
    let a = function("%a = add i32 %n, %n; %b = add i32 %a, %n; ret i32 %b; uselistorder i32 %n, { 2, 0, 1 }");
    assert_eq!(gist(&compare(&a, &replaced(&a, "0, 1 }", "1, 0 }"))), [(Class::Ordering, Kind::UseList, "f")]);
    let a = function("br label %loop; loop:;  preds = %loop, %0; br label %loop").replace(":\n ", ": ; ");
    assert_eq!(gist(&compare(&a, &replaced(&a, "%loop, %0", "%0, %loop"))), [(Class::Ordering, Kind::UseList, "f")]);
}

#[test]
fn numbers_of_metadata_and_attribute_groups_mean_nothing() {
    expect(Class::Ordering, SHAPES, &exchanged(&exchanged(SHAPES, "!35", "!43"), "#0", "#2"));
    let report = expect(Class::Semantic, SHAPES, &replaced(SHAPES, "#3 = { nounwind }", "#3 = { cold }"));
    assert_eq!(gist(&report), [(Class::Semantic, Kind::Code, "span")]);
    assert_eq!(changed_lines(&report), [(Side::A, "attributes #3 { nounwind }"), (Side::B, "attributes #3 { cold }")]);
}

#[test]
fn distinct_nodes_pair_one_to_one() {
    let a = function("%a = load i32, ptr %p, !alias.scope !0; store i32 0, ptr %q, !noalias !0; ret i32 %a")
        + "!0 = !{!2}\n!1 = !{!3}\n!2 = distinct !{!2, !4, !\"p\"}\n!3 = distinct !{!3, !4, !\"p\"}\n!4 = distinct !{!4}\n";
    expect(Class::Ordering, &a, &replaced(&a, " !0\n", " !1\n"));
    expect(Class::Equivalent, &a, &replaced(&a, "\"p\"", "\"argument 0\""));
    assert_eq!(expect(Class::Semantic, &a, &replaced(&a, "!noalias !0", "!noalias !1")).program, Class::Semantic);
}

#[test]
fn debug_information_is_judged_apart() {
    for (kind, subject, old, new) in [
        (Kind::LineTable, "span", "line: 7, column: 18", "line: 8, column: 18"),
        (Kind::LocationList, "span", "#dbg_value(i32 %3", "#dbg_value(i32 %2"),
        (Kind::Type, "point", "offset: 32", "offset: 64"),
    ] {
        let report = compare(SHAPES, &replaced(SHAPES, old, new));
        assert_eq!(gist(&report), [(Class::Semantic, kind, subject)]);
        assert_eq!((report.program, report.findings[0].part), (Class::Identical, Part::Debug));
    }
    expect(Class::Ordering, SHAPES, &replaced(SHAPES, "!{!32, !33}", "!{!33, !32}"));
    expect(Class::Semantic, SHAPES, &replaced(SHAPES, "!{!29, !30}", "!{!30, !29}"));
}

#[test]
fn each_cause_in_a_compiled_module_is_one_finding() {
    let changed = compare(SHAPES, include_str!("../testdata/llvm-ir/shapes-changed.ll"));
    assert_eq!(gist(&changed), [(Class::Semantic, Kind::Code, "span"), (Class::Semantic, Kind::Type, "point")]);
    let named = expect(Class::Metadata, SHAPES, include_str!("../testdata/llvm-ir/shapes-named.ll"));
    let kinds: Vec<_> = named.findings.iter().map(|finding| finding.kind).collect();
    assert_eq!(kinds, [Kind::Path, Kind::Code, Kind::Code]);
    expect(Class::Metadata, SHAPES, &replaced(SHAPES, "19.1.7", "19.1.8"));
}

#[test]
fn generated_names_pair_by_content() {
    expect(
        Class::Ordering,
        SHAPES,
        &exchanged(&replaced(SHAPES, "@.str.1", "@.1"), "@.str", "@.1").replace("@.1", "@.str.1"),
    );
    expect(Class::Semantic, SHAPES, &exchanged(SHAPES, "@.str)", "@.str.1)"));
    assert_eq!(
        gist(&compare(SHAPES, &replaced(SHAPES, "measured", "measures"))),
        [(Class::Semantic, Kind::Data, "span")]
    );
    let a = "@calls.1 = internal global i32 0\n";
    let b = replaced(a, ".1", ".2");
    expect(Class::Metadata, a, &b);
    expect(Class::Semantic, &replaced(a, "internal ", ""), &replaced(&b, "internal ", ""));
    let assembly = "module asm \"incl calls.1\"\n";
    expect(Class::Semantic, &format!("{assembly}{a}"), &format!("{assembly}{b}"));
}

#[test]
fn definitions_may_be_permuted_unless_their_order_is_read() {
    for (class, first, second) in [
        (Class::Ordering, "declare void @f()", "declare void @g()"),
        (Class::Ordering, "@a = global i8 1", "@b = global i8 2"),
        (Class::Semantic, "@a = global i8 1, section \"set\"", "@b = global i8 2, section \"set\""),
        (Class::Semantic, "module asm \"one:\"", "module asm \"ret\""),
    ] {
        expect(class, &format!("{first}\n{second}\n"), &format!("{second}\n{first}\n"));
    }
}

#[test]
fn a_path_in_data_is_semantic_unless_mapped() {
    let [a, b] =
        [r#"[7 x i8] c"/a/x.c\00""#, r#"[9 x i8] c"/bbb/x.c\00""#].map(|data| format!("@file = constant {data}\n"));
    expect(Class::Semantic, &a, &b);
    let mut options = Options::default();
    options.path_maps.push(("/a".into(), "/bbb".into()));
    assert_eq!(compare_with(&a, &b, &options).verdict, Class::Metadata);
    assert_eq!(compare_with(&a, replaced(&b, "x.c", "y.c"), &options).verdict, Class::Semantic);
}

#[test]
fn causes_are_named_as_for_objects() {
    let causes = |a: &str, b: &str| compare(a, b).causes.iter().map(|cause| cause.kind).collect::<Vec<_>>();
    assert_eq!(causes(SHAPES, &replaced(SHAPES, "19.1.7", "19.1.8")), [CauseKind::Toolchain]);
    assert_eq!(causes(SHAPES, &replaced(SHAPES, "/src", "/elsewhere")), [CauseKind::Path]);
    let dated = replaced(SHAPES, "measured", "10:30:00");
    assert_eq!(causes(&dated, &replaced(&dated, "10:30", "11:45")), [CauseKind::Date]);
}

#[test]
fn no_changed_word_of_a_module_passes() {
    let harmless = |line: &str| {
        let facts = ["source_filename", "!DIFile", "!llvm.ident = !{!21}", "clang version"];
        line.starts_with(';') || facts.iter().any(|fact| line.contains(fact))
    };
    let mut start = 0;
    for line in SHAPES.split_inclusive('\n') {
        let ends = line.as_bytes().windows(2).enumerate();
        let ends = ends.filter(|(_, pair)| pair[0].is_ascii_alphanumeric() && !pair[1].is_ascii_alphanumeric());
        for (at, _) in ends.filter(|_| !harmless(line)) {
            let mut changed = SHAPES.as_bytes().to_vec();
            changed[start + at] ^= 1;
            let report = compare_bytes(SHAPES.as_bytes(), &changed, &Options::default());
            assert!(!report.verdict.is_calm(), "column {at} of {line}{report}");
        }
        start += line.len();
    }
}

#[test]
fn damage_is_reported() {
    let first = SHAPES.find("define").unwrap();
    for end in (first..SHAPES.len() - 1).step_by(13) {
        assert!(!compare(SHAPES, &SHAPES[..end]).verdict.is_calm(), "{end}");
    }
    let report = expect(Class::Unknown, SHAPES, &replaced(SHAPES, "!tbaa !37", "!tbaa !99"));
    assert!(report.to_string().contains("in the second: !99 is used and never defined"), "{report}");
    expect(Class::Equivalent, SHAPES, &format!("{SHAPES}; the end\n"));
    // In a shell script, a semicolon starts no comment.
    expect(Class::Unknown, "declare -x A=1; one\n", "declare -x A=1; two\n");
}

/// These use a script in place of `llvm-dis`, and files whose module block holds text. `.ci/hunt` uses the real one.
#[cfg(all(unix, feature = "cli"))]
mod bitcode {
    use super::*;
    use std::process::Command;

    const PRINT_MODULE: &str = r#"tail -c +13 | tr '\0' '\n' | sed '/^; end/,$d' > "$3""#;

    fn file(text: &str, hidden: &str, symbols: &str) -> Vec<u8> {
        let block = |id: u32, content: &str| {
            let words = content.len().div_ceil(4);
            let head = [1 | id << 2, words as u32].map(u32::to_le_bytes).concat();
            [head, format!("{content:\n<0$}", words * 4).into_bytes()].concat()
        };
        [b"BC\xc0\xde".to_vec(), block(8, &format!("{text}; end {hidden}")), block(25, symbols)].concat()
    }

    /// Compares with these programs, as (name, version, script), alone on PATH.
    fn run(files: [Vec<u8>; 2], programs: &[(&str, u32, &str)], chosen: &str) -> Report {
        let directory = tempfile::tempdir().unwrap();
        for (name, version, script) in programs {
            let text = format!(
                "#!/bin/sh\nPATH=/usr/bin:/bin\n[ $1 = --version ] && exec echo LLVM version {version}.0.1\n{script}"
            );
            // Written by another process: a file that this one has open as it forks cannot be run.
            let mut write = Command::new("sh");
            write.args(["-c", r#"printf %s "$1" > "$0"; chmod +x "$0""#, name, &text]).current_dir(&directory);
            assert!(write.status().unwrap().success());
        }
        for (name, bytes) in ["a", "b"].iter().zip(files) {
            std::fs::write(directory.path().join(name), bytes).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_dwarfdiff"));
        command.args(["a", "b", "--format=json"]).env("PATH", directory.path()).env("LLVM_DIS", chosen);
        serde_json::from_slice(&command.current_dir(&directory).output().unwrap().stdout).unwrap()
    }

    fn two_constants() -> [Vec<u8>; 2] {
        ["ret i32 1", "ret i32 2"].map(|body| file(&function(body), "", ""))
    }

    #[test]
    fn the_newest_disassembler_is_used_unless_one_is_chosen() {
        let programs =
            [("llvm-dis", 14, "echo too old; exit 1"), ("llvm-dis-9", 9, "exit 1"), ("llvm-dis-20", 20, PRINT_MODULE)];
        assert_eq!(gist(&run(two_constants(), &programs, "")), [(Class::Semantic, Kind::Code, "f")]);
        let report = run(two_constants(), &programs, "llvm-dis");
        assert!(report.verdict == Class::Unknown && report.to_string().contains("too old"), "{report}");
    }

    #[test]
    fn without_a_disassembler_it_says_why() {
        let report = run(two_constants(), &[], "");
        assert!(report.verdict == Class::Unknown && report.to_string().contains("no llvm-dis on PATH"), "{report}");
    }

    #[test]
    fn what_the_disassembler_does_not_show_is_unknown() {
        let verdict = |files, script: &str| run(files, &[("llvm-dis", 19, script)], "").verdict;
        let a = function("ret i32 %n");
        let b = replaced(&a, "%n", "%m");
        assert_eq!(verdict([file(&a, "", ""), file(&b, "", "")], PRINT_MODULE), Class::Equivalent);
        assert_eq!(verdict([file(&a, "", ""), a.clone().into_bytes()], PRINT_MODULE), Class::Equivalent);
        assert_eq!(verdict([file(&a, "1", ""), file(&a, "2", "")], PRINT_MODULE), Class::Unknown);
        assert_eq!(verdict([file(&a, "", "1"), file(&b, "", "2")], PRINT_MODULE), Class::Unknown);
        assert_eq!(
            verdict([file(&a, "", ""), [file(&b, "", ""), vec![0xff; 4]].concat()], PRINT_MODULE),
            Class::Unknown
        );
        let warns = format!("echo warning: ignoring invalid debug info; {PRINT_MODULE}");
        assert_eq!(verdict([file(&a, "", ""), file(&b, "", "")], &warns), Class::Unknown);
    }
}

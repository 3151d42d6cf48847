use crate::support::*;
use dwarfdiff::{Class, Kind};

const UNIT: &str = "$CC -c unit.c";

#[test]
fn a_reordered_source_is_ordering() {
    for flags in
        ["", "-ffunction-sections -fdata-sections", "-gdwarf-2", "-gdwarf-4 -fdebug-types-section", "-O0", "-fPIC"]
    {
        assert_verdict(&adding(&format!("{UNIT} {flags}"), "-DREVERSED"), Class::Ordering);
    }
}

#[test]
fn one_change_among_moves_is_named() {
    for (change, kind, subject, words) in [
        ("-DMULTIPLIER=40507", Kind::Code, "checksum", &["stats.c:", "0x9e37", "0x9e3b"][..]),
        ("-DHISTORY_SLOT=4", Kind::Code, "push", &["history+0x18", "history+0x20"]),
        ("-DON_UNDERFLOW=emit", Kind::Code, "pop", &["warn", "emit"]),
        ("-DREDUCERS=largest,smallest", Kind::Data, "reducers", &["smallest", "largest"]),
        ("'-DHALT_NAME=\"stop\"'", Kind::Data, "opcode_names", &["halt", "stop"]),
        ("-DDAMPING=0.8131", Kind::Data, "damp", &["0.8127", "0.8131"]),
        ("'-DPOP_LINKAGE=__attribute__((visibility(\"hidden\")))'", Kind::Symbol, "pop", &["HIDDEN"]),
    ] {
        let report = adding(UNIT, &format!("-DREVERSED {change}"));
        sole(&report, kind, subject);
        assert_shows(&report, words);
    }
}

#[test]
fn a_changed_type_is_one_finding_and_leaves_the_program_alone() {
    for (change, subject) in [
        ("-DSERIAL_TYPE=unsigned", "machine::serial"),
        ("-DSPARE_OPCODE=41", "opcode::SPARE"),
        ("'-DSPARE_MEMBERS(a,b)=int b; int a'", "machine"),
    ] {
        let report = adding(UNIT, change);
        sole(&report, Kind::Type, subject);
        assert_eq!(report.program, Class::Identical);
    }
}

#[test]
fn another_encoding_is_equivalent() {
    assert_verdict(&adding(UNIT, "-gno-record-gcc-switches -gz=zlib"), Class::Metadata);
    let quiet = format!("{UNIT} -gno-record-gcc-switches");
    assert_verdict(&adding(&quiet, "-gz=zlib"), Class::Equivalent);
    assert_verdict(&adding(&quiet, "-gdwarf64"), Class::Equivalent);
}

#[test]
fn order_that_a_debugger_or_linker_sees_is_semantic() {
    for (trap, verdict) in [
        ("SAME_RANGE", Class::Semantic),
        ("EMPTY_RANGE_AT_ENTRY", Class::Semantic),
        ("DISJOINT_ENTRIES", Class::Ordering),
        ("NAMESAKE_VARIABLES", Class::Semantic),
        ("DISTINCT_VARIABLES", Class::Ordering),
        ("OVERLAPPING_BLOCKS", Class::Semantic),
        ("DISJOINT_BLOCKS", Class::Ordering),
        ("ENUMERATOR_ALIASES", Class::Semantic),
        ("ARRAY_DIMENSIONS", Class::Semantic),
        ("FUNCTION_RANGES", Class::Semantic),
        ("LINE_ROWS", Class::Semantic),
        ("LINKER_SET", Class::Semantic),
    ] {
        let report = adding(&format!("cc -c traps.S -DTRAP_{trap}"), "-DSWAPPED");
        assert_eq!(report.verdict, verdict, "{trap}: {report}");
    }
}

#[test]
fn equal_bytes_may_call_another_function() {
    let command = "cc -O2 -fno-toplevel-reorder -c statics.c";
    assert_verdict(&adding(command, "-DREVERSED"), Class::Ordering);
    sole(&adding(command, "-DREVERSED -DCALLEE=tripled"), Kind::Code, "pick");
}

#[test]
fn equal_bytes_may_take_the_address_of_another_variable() {
    let source = |order: &str, taken: &str| {
        format!(
            "echo 'static long first[2], {order}, last[2]; long *all[] = {{first, x, y, last + 1}}; long *f(void) {{ return {taken}; }}' > t.c; cc -O2 -fno-toplevel-reorder -c t.c -o out"
        )
    };
    assert_verdict(&compare(&source("x[2], y[2]", "x"), &source("y[2], x[2]", "x")), Class::Ordering);
    sole(&compare(&source("x[2], y[2]", "x"), &source("y[2], x[2]", "y")), Kind::Code, "f");
    // The start of `last` is the end of the array before it, so these two pairs are the same files.
    assert_verdict(&compare(&source("x[2], y[2]", "last"), &source("y[2], x[2]", "last")), Class::Unknown);
    assert_verdict(&compare(&source("x[2], y[2]", "y + 2"), &source("y[2], x[2]", "x + 2")), Class::Unknown);
}

#[test]
fn operations_on_one_macro_keep_their_order() {
    let build = |flags| format!("$CC -g3 -c names.c -o out {flags}");
    sole(&compare(&build("-DTRACE=1 -UTRACE"), &build("-UTRACE -DTRACE=1")), Kind::Macro, "TRACE");
    assert_verdict(&compare(&build("-DONE -DTWO"), &build("-DTWO -DONE")), Class::Ordering);
}

#[test]
fn macros_that_number_the_files_of_another_table_differ() {
    let build = |edit| format!("$CC -g3 -S names.c; sed -i '{edit}' names.s; $CC -g0 -c names.s -o out");
    let report = compare(&build(""), &build(r"/\.debug_macro,/,$s/long\s*\.Ldebug_line0/&+1/"));
    sole(&report, Kind::Macro, "__FILE__");
}

#[test]
fn an_unwind_rule_is_part_of_the_program() {
    let build = |edit| format!("cc -O2 -S stack.c; sed -i '{edit}' stack.s; cc -c stack.s -o out");
    let report = compare(&build(""), &build("0,/def_cfa_offset 16/s//def_cfa_offset 24/"));
    sole(&report, Kind::Unwind, "pop");
    assert_eq!(report.program, Class::Semantic);
}

#[test]
fn a_section_that_nothing_describes_is_unknown() {
    let build = |text| format!("echo '.section .vendor.blob; .ascii \"{text}\"' | cc -c -x assembler - -o out");
    assert_eq!(sole(&compare(&build("ab"), &build("ba")), Kind::Section, ".vendor.blob").class, Class::Unknown);
}

#[test]
fn a_damaged_unit_leaves_the_rest_compared() {
    let damage = "printf 'not abbreviations' > junk; objcopy --update-section .debug_abbrev=junk out";
    let report = compare(&format!("{UNIT} -o out"), &format!("{UNIT} -o out -DMULTIPLIER=40507; {damage}"));
    assert_eq!((report.program, report.debug), (Class::Semantic, Class::Unknown), "{report}");
}

#[test]
fn a_section_header_that_a_linker_would_refuse_is_not_calm() {
    const HEADER_SIZE: usize = 64;
    const LINK: usize = 40;
    let original = std::fs::read(Build::new("$CC -c names.c -o out").path("out")).unwrap();
    let table = u64::from_le_bytes(original[0x28..0x30].try_into().unwrap()) as usize;
    let mut damaged = original.clone();
    damaged[table + HEADER_SIZE + LINK + 1] = 0x7f;
    assert_verdict(&dwarfdiff::compare_bytes(&original, &damaged, &Default::default()), Class::Unknown);
}

#[test]
fn a_brief_report_has_every_finding_once_and_details_for_the_first() {
    let [a, b] = ["int", "long"].map(|member| {
        Build::new(&format!(
            "for n in $(seq 10 62); do echo \"struct s$n {{ {member} m; }} *f$n(void);\"; done > types.h
            for n in 1 2 3 4; do echo \"int unit$n;\" > $n.c; done
            $CC -include types.h -fno-eliminate-unused-debug-types -r ?.c -o out"
        ))
    });
    let report = |brief| {
        let mut options = dwarfdiff::Options::default();
        options.brief = brief;
        let mut findings = dwarfdiff::compare_paths(a.path("out"), b.path("out"), &options).unwrap().findings;
        findings.retain(|finding| finding.kind == Kind::Type);
        findings
    };
    let (brief, mut full) = (report(true), report(false));
    let subjects: Vec<_> = full.iter().map(|finding| finding.subject.as_str()).collect();
    assert_eq!(subjects, (10..=62).map(|number| format!("s{number}")).collect::<Vec<_>>());
    assert!(full.iter().all(|finding| !finding.details.is_empty()));
    full[50..].iter_mut().for_each(|finding| finding.details.clear());
    assert_eq!(brief, full);
}

#[test]
fn a_constructors_entry_size_may_be_stated_or_not() {
    let build = Build::new("echo '.section .init_array; .quad start' > init.s; cc -c init.s -o out");
    let stated = std::fs::read(build.path("out")).unwrap();
    let header = memchr::memmem::rfind(
        &stated,
        &[[8, 0, 0, 0, 0, 0, 0, 0], [0; 8], [1, 0, 0, 0, 0, 0, 0, 0], [8, 0, 0, 0, 0, 0, 0, 0]].concat(),
    );
    let mut unstated = stated.clone();
    unstated[header.unwrap() + 24] = 0;
    assert!(dwarfdiff::compare_bytes(&stated, &unstated, &Default::default()).verdict.is_calm());
}

#[test]
fn built_in_declarations_are_in_no_directory() {
    let build = |directory| {
        format!(
            "echo 'int f(__builtin_va_list list) {{ return 0; }}' > f.c; $CC -S f.c
            sed -i 's,\\(\\.file [1-9]\\) \"<built-in>\",\\1 \"{directory}<built-in>\",' f.s; grep -q '\"{directory}<built-in>' f.s
            cc -c f.s -o out"
        )
    };
    assert!(compare(&build(""), &build("lib/")).verdict < Class::Metadata);
}

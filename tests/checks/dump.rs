#![cfg(target_os = "linux")]

use crate::support::{Scratch, assert_holds};

const PARTS: [&str; 4] = [
    "int greet(int n) { int puts(const char *); return puts(n ? \"hello\" : \"goodbye\") + n; }",
    "struct point { int x; FIELD y; }; int area(struct point *p) { return p->x * p->y * FACTOR; }",
    "const char *const names[] = {\"north\", \"south\"}; int counter = 5;",
    "int pick(int n, int m) { int other(int); switch (n) { case 0: return other(m); case 1: return m * 7; \
     case 2: return m ^ 9; case CASE: return other(m + 1) + 1; case 4: return m - 3; case 5: return -m; } return 0; }",
];

/// Compiles the parts in an order, each with the same line numbers whatever its place.
fn build(scratch: &Scratch, object: &str, order: [usize; 4], flags: &str) {
    scratch.write("unit.c", order.map(|at| format!("#line {}0\n{}\n", at + 1, PARTS[at])).concat());
    scratch.shell(&format!("cc -O2 -g -w -DFIELD=int -DFACTOR=1001 -DCASE=3 {flags} -c unit.c -o {object}"));
}

#[test]
fn order_leaves_no_trace_and_a_change_does() {
    for sections in ["", "-ffunction-sections -fdata-sections"] {
        let scratch = Scratch::new();
        build(&scratch, "a.o", [0, 1, 2, 3], sections);
        build(&scratch, "b.o", [3, 2, 1, 0], sections);
        assert_ne!(scratch.read("a.o"), scratch.read("b.o"));
        let dump = scratch.run("dump a.o").out;
        assert_eq!(dump, scratch.run("dump b.o").out);
        for part in
            ["function greet\n", "data names\n", "→ \"north\"", "unwind rules", "debug struct point\n", "lines pick\n"]
        {
            assert_holds(&dump, part);
        }
        build(&scratch, "c.o", [3, 2, 1, 0], &format!("{sections} -DFIELD=unsigned"));
        assert_holds(&scratch.run("dump c.o --name point").out, "type: unsigned int");
        for change in ["-DFACTOR=1003", "-DCASE=6"] {
            build(&scratch, "c.o", [3, 2, 1, 0], &format!("{sections} {change}"));
            assert_ne!(scratch.run("dump a.o --ignore debug").out, scratch.run("dump c.o --ignore debug").out);
        }
    }
}

#[test]
fn a_name_filters_the_entries() {
    let scratch = Scratch::new();
    build(&scratch, "a.o", [0, 1, 2, 3], "");
    let dump = scratch.run("dump a.o --name gr*t -n counter --ignore debug").out;
    let headings: Vec<_> = dump.lines().filter(|line| !line.is_empty() && !line.starts_with(' ')).collect();
    assert_eq!(headings, ["function greet", "data counter"]);
}

#[test]
fn an_archive_shows_its_order_only_where_that_picks_a_definition() {
    let scratch = Scratch::new();
    scratch.compile("x.o", "int x = 1;").compile("y.o", "int y = 2;").compile("rival.o", "int x = 3;");
    scratch.shell("ar rc a.a x.o y.o rival.o; ar rc b.a y.o x.o rival.o; ar rc c.a rival.o x.o y.o");
    assert_eq!(scratch.run("dump a.a").out, scratch.run("dump b.a").out);
    assert_holds(&scratch.run("dump a.a").out, "member y.o\n");
    assert_holds(&scratch.run("dump c.a").out, "symbol x\n  defined in rival.o, then in x.o\n");
}

#[test]
fn what_cannot_be_read_still_dumps_by_its_bytes() {
    let scratch = Scratch::new();
    let object = scratch.compile("x.o", "int x = 1;").read("x.o");
    scratch.write("cut.o", &object[..100]).write("one", "1").write("two", "2").write("empty", "");
    assert_holds(&scratch.run("dump cut.o").out, "damaged ");
    assert_ne!(scratch.run("dump one").out, scratch.run("dump two").out);
    assert_holds(&scratch.trouble("dump empty"), "is empty");
    assert_holds(&scratch.trouble("dump ."), "cannot read");
}

use crate::support::*;
use dwarfdiff::{CauseKind, Class, Kind, Report};

fn relinked(flags: &str, change: &str) -> Report {
    compare(&format!("$CC {flags} {FORWARD} -o out"), &format!("$CC {flags} {BACKWARD} -o out {change}"))
}

#[test]
fn another_link_order_is_ordering() {
    for flags in
        ["", "-fno-pie -no-pie", "-fPIC -shared", "-s", "-ffunction-sections -Wl,--gc-sections", "-Wl,--emit-relocs"]
    {
        let report = relinked(flags, "");
        assert_verdict(&report, Class::Ordering);
        // Only file symbols show that it was the linker's inputs that changed places.
        let cause = if flags == "-s" { CauseKind::Layout } else { CauseKind::LinkOrder };
        assert_eq!(report.causes[0].kind, cause, "{flags}: {report}");
    }
}

#[test]
fn one_change_among_moved_addresses_is_named() {
    for flags in ["", "-fno-pie -no-pie"] {
        for (change, kind, subject) in [
            ("-DMULTIPLIER=40507", Kind::Code, "checksum"),
            ("-DHISTORY_SLOT=4", Kind::Code, "push"),
            ("-DON_UNDERFLOW=emit", Kind::Code, "pop"),
            ("-DREDUCERS=largest,smallest", Kind::Data, "reducers"),
            ("'-DHALT_NAME=\"stop\"'", Kind::Data, "opcode_names"),
            ("-DDAMPING=0.8131", Kind::Data, "damp"),
            ("-DSERIAL_TYPE=unsigned", Kind::Type, "machine::serial"),
        ] {
            sole(&relinked(flags, change), kind, subject);
        }
    }
}

#[test]
fn a_stripped_file_hides_no_change() {
    for change in ["-DMULTIPLIER=40507", "-DON_UNDERFLOW=emit", "'-DHALT_NAME=\"stop\"'", "-DDAMPING=0.8131"] {
        assert!(!relinked("-s", change).program.is_calm(), "{change}");
    }
}

#[test]
fn nameless_twins_are_told_apart_by_their_users() {
    // Nothing calls a unit, and its four functions equal those of any unit with the same factor.
    let unit = "static int leaf(int x) { return x * 3; } static int left(int x) { return leaf(x) + 1; }
        static int right(int x) { return leaf(x) + 2; } static int top(int x) { return left(x) * FACTOR; }";
    let build = |factors: &str, orders: [&str; 4]| {
        let sections = std::iter::zip(["leaf", "left", "right", "top"], orders)
            .flat_map(|(kind, order)| order.split(' ').map(move |unit| format!("{unit}.o(.text.{kind}) ")))
            .collect::<String>();
        format!(
            "echo '{unit}' > unit.c; echo 'SECTIONS {{ .text.units : {{ {sections} }} }} INSERT AFTER .text' > order.ld
            n=0; for f in {factors}; do n=$((n+1)); cc -fPIC -ffunction-sections -DFACTOR=$f -c unit.c -o $n.o; done
            cc -shared -s -Wl,-T,order.ld 1.o 2.o 3.o -o out"
        )
    };
    let shuffled = |factors| build(factors, ["3 1 2", "2 3 1", "1 3 2", "2 1 3"]);
    let plain = build("1000 1000 2000", ["1 2 3"; 4]);
    assert_verdict(&compare(&plain, &shuffled("1000 1000 2000")), Class::Ordering);
    assert_verdict(&compare(&plain, &shuffled("1000 2000 2000")), Class::Semantic);
}

#[test]
fn strings_that_exchange_their_addresses_are_found() {
    let build =
        |names: &str| format!("echo 'const char *names[] = {{{names}}}; int main(void) {{}}' > t.c; cc -O2 t.c -o out");
    assert_verdict(&compare(&build(r#""one", "two", "six""#), &build(r#""two", "one", "six""#)), Class::Semantic);
}

#[test]
fn the_order_of_constructors_matters() {
    let build = |order| {
        format!(
            "$CC -c startup.c -DNAME=open_log -o 1.o; $CC -c startup.c -DNAME=read_settings -o 2.o; $CC {FORWARD} {order} -o out"
        )
    };
    let report = compare(&build("1.o 2.o"), &build("2.o 1.o"));
    sole(&report, Kind::Constructors, ".init_array");
    assert_shows(&report, &["open_log", "read_settings", "changes the order of constructors"]);
}

#[test]
fn the_loader_s_instructions_matter() {
    let command = format!("$CC {FORWARD} -o out -Wl,--no-as-needed");
    sole(&compare(&format!("{command} -lm -lresolv"), &format!("{command} -lresolv -lm")), Kind::Dynamic, "DT_NEEDED");
    sole(&compare(&command, &format!("{command} -Wl,-z,execstack")), Kind::Header, "PT_GNU_STACK");
}

#[test]
fn an_indexed_base_may_lie_before_its_array() {
    let table = |name| format!("$CC -fno-pie -c biased.c -DTABLE={name} -DLOOK_UP=in_{name} -o {name}.o");
    let build =
        |order| format!("{}; {}; $CC -fno-pie -no-pie {FORWARD} {order} -o out", table("weights"), table("prices"));
    assert_verdict(&compare(&build("weights.o prices.o"), &build("prices.o weights.o")), Class::Ordering);
}

#[test]
fn thread_local_variables_may_move() {
    let units =
        "for n in a b; do echo \"static __thread int v[3]; int $n(int i) { return v[i]++ + v[1]; }\" > $n.c; done";
    for flags in ["", "-fPIC -shared"] {
        let build = |order| format!("{units}; $CC {flags} {FORWARD} {order} -o out");
        assert_verdict(&compare(&build("a.c b.c"), &build("b.c a.c")), Class::Ordering);
    }
}

#[test]
fn kept_relocations_are_compared() {
    let [a, b] = [FORWARD, BACKWARD].map(|order| Build::new(&format!("$CC {order} -Wl,--emit-relocs -o out")));
    let [a, mut b] = [a, b].map(|build| std::fs::read(build.path("out")).unwrap());
    let intact = b.clone();
    let (offset, size) = {
        use object::{Object, ObjectSection};
        object::File::parse(&*intact).unwrap().section_by_name(".rela.text").unwrap().file_range().unwrap()
    };
    // The last entry's type, which becomes R_X86_64_32.
    b[(offset + size) as usize - 16] = 10;
    for first in [&a, &intact] {
        sole(&dwarfdiff::compare_bytes(first, &b, &Default::default()), Kind::Section, "kept relocations");
    }
}

#[test]
fn an_empty_function_that_comes_last_is_still_in_its_section() {
    let build = |order| {
        format!(
            "echo 'void empty(void) {{ __builtin_unreachable(); }}' > empty.c; $CC -fno-reorder-functions -nostdlib -shared -fPIC {order} -o out"
        )
    };
    // A call runs into whatever follows it, so its place differs. Its attributes do not.
    let report = compare(&build("empty.c stats.c"), &build("stats.c empty.c"));
    assert_eq!(sole(&report, Kind::Symbol, "empty").summary, "value of symbol empty");
}

#[test]
fn the_end_of_the_data_may_follow_another_section() {
    let build = |order| {
        format!(
            "for part in one:8 two:3; do echo \".section .${{part%:*}}, \\\"aw\\\"; ${{part%:*}}: .fill ${{part#*:}}, 1, 7\" > ${{part%:*}}.s; done
            echo '.bss; .balign 64; .zero 8' > zeros.s
            cc -c one.s two.s zeros.s; cc -nostdlib -static -Wl,-e,0 {order} zeros.o -o out"
        )
    };
    assert_verdict(&compare(&build("one.o two.o"), &build("two.o one.o")), Class::Ordering);
}

#[test]
fn another_field_of_a_stripped_variable_is_not_a_move() {
    let build = |field| {
        format!(
            "echo 'static long state[9]; long *all(void) {{ return state; }} void set(long x) {{ state[{field}] = x; }}' > state.c
            $CC -s -shared -fPIC state.c -o out"
        )
    };
    assert_verdict(&compare(&build(3), &build(4)), Class::Unknown);
}

#[test]
fn another_field_of_a_stripped_variable_is_not_hidden_by_moves() {
    let build = |order: &str, field| {
        format!(
            "echo 'static long state[9]; long *all(void) {{ return state; }} void set(long x) {{ state[{field}] = x; }}' > state.c
            echo 'static char flags[3]; char *marks(void) {{ return flags; }}' > flags.c
            $CC -s -shared -fPIC {order} -o out"
        )
    };
    let forward = build("state.c flags.c", 3);
    assert_verdict(&compare(&forward, &build("flags.c state.c", 3)), Class::Ordering);
    for field in [1, 4, 7] {
        sole(&compare(&forward, &build("flags.c state.c", field)), Kind::Data, "set");
    }
}

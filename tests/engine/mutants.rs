//! Changes single bytes. Wherever the verdict is calm, binutils must see the same program and the same debug information.
//!
//! `MUTANTS` sets how many there are of each file, and `SEED` which.

use crate::support::{Build, FORWARD};
use dwarfdiff::{Class, Options};
use std::path::Path;
use std::process::Command;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// What binutils reads in a file, without the facts about its build and the choices of its encoding.
fn reading(path: &Path) -> Vec<String> {
    let views: [(&str, &[&str]); 3] = [
        ("objdump", &["-dr", "--no-show-raw-insn"]),
        (
            "objdump",
            &["-s", "-j.data", "-j.data.rel.local", "-j.rodata", "-j.rodata.str1.1", "-j.rodata.cst8", "-j.interp"],
        ),
        ("readelf", &["-W", "--dyn-syms", "--dynamic", "--debug-dump=info,decodedline,frames-interp,no-follow-links"]),
    ];
    let ignored = regex::Regex::new(
        r"DW_AT_(producer|comp_dir|stmt_list)|nop|int3|xchg +%ax|^\s*\.\.\.|CIE|ZERO terminator|^(CU: )?\S*:$",
    )
    .unwrap();
    let spelling = regex::Regex::new(
        r"\((indirect|offset|strp|line_strp|data|ref|sdata|udata|implicit)[^)]*\):? ?|Abbrev Number: \d+|<\S*>$|\s+",
    )
    .unwrap();
    let view = |(tool, flags): (&str, &[&str])| {
        let output = Command::new(tool).args(flags).arg(path).output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        text.lines()
            .filter(|line| !ignored.is_match(line))
            .map(|line| spelling.replace_all(line, "").into_owned())
            .collect::<Vec<_>>()
    };
    views.into_iter().flat_map(view).filter(|line| !line.is_empty()).collect()
}

fn mutate(script: &str) {
    let build = Build::new(script);
    let (path, mut random) = (build.path("out"), fastrand::Rng::with_seed(setting("SEED", 1)));
    let (original, expected) = (std::fs::read(&path).unwrap(), reading(&path));
    let (mut calm, mut misses) = (0, Vec::new());
    for _ in 0..setting("MUTANTS", 150) {
        let (mut mutant, at) = (original.clone(), random.usize(..original.len()));
        mutant[at] ^= if random.bool() { 1 << random.u8(..8) } else { random.u8(1..) };
        let report = dwarfdiff::compare_bytes(&original, &mutant, &Options::default());
        assert_ne!(report.verdict, Class::Identical, "byte {at:#x} has no finding");
        if report.verdict.is_calm() {
            calm += 1;
            std::fs::write(&path, &mutant).unwrap();
            let read = reading(&path);
            let first = read.iter().zip(&expected).find(|(read, expected)| read != expected);
            misses.extend(
                (read != expected)
                    .then(|| format!("byte {at:#x} as {:#x} is {}, but reads {first:?}", mutant[at], report.verdict)),
            );
        }
    }
    println!("{calm} calm mutants");
    assert!(misses.is_empty(), "{script}\n{}", misses.join("\n"));
}

#[test]
fn of_an_object() {
    mutate("$CC -c unit.c -o out");
}

#[test]
fn of_a_program() {
    mutate(&format!("$CC {FORWARD} -o out -Wl,-z,noseparate-code,-z,norelro"));
}

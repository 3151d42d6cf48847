//! Wherever the prover says that two functions are equal, the processor must agree.

use crate::fixture;
use crate::generator::{Function, Random};
use crate::processors::{AARCH64, Processor, X86_64};
use dwarfdiff::{Kind, Options};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

const PAIRS: usize = 1000;

#[derive(Debug, Default)]
struct Tally {
    pairs: usize,
    proved: usize,
    seen_to_differ: usize,
}

fn cc(processor: &Processor, directory: &Path, arguments: &[&str]) {
    let output = Command::new(processor.compiler).current_dir(directory).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// DWARF that declares each function as one of C that returns a `long`.
fn declarations() -> String {
    let abbreviations = ".byte 1, 0x11, 1, 0x13, 0xb, 0, 0, 2, 0x24, 0, 0xb, 0xb, 0x3e, 0xb, 0, 0\n\
        .byte 3, 0x2e, 0, 3, 8, 0x3f, 0x19, 0x49, 0x13, 0x11, 1, 0, 0, 0";
    let functions: String =
        (0..PAIRS).map(|at| format!(".byte 3\n.asciz \"f{at}\"\n.4byte 13\n.8byte f{at}\n")).collect();
    format!(
        ".section .debug_abbrev\n{abbreviations}\n.section .debug_info\n.4byte 2f - 1f\n1: .2byte 4\n\
        .4byte .debug_abbrev\n.byte 8, 1, 0xc, 2, 8, 5\n{functions}.byte 0\n2:\n"
    )
}

fn batch(processor: &Processor, is_declared: bool, seed: u64, tally: &mut Tally) {
    let mut random = Random(seed);
    let mutated = |_| {
        let original = Function::new(processor, &mut random);
        let mut mutant = original.clone();
        for _ in 0..1 + tally.pairs / PAIRS % 3 {
            mutant.mutate(&mut random);
        }
        [original, mutant]
    };
    let pairs: Vec<_> = (0..PAIRS).map(mutated).collect();
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    for (side, list) in ["first", "second"].into_iter().enumerate() {
        let functions: String =
            pairs.iter().zip(0..).map(|(pair, at)| pair[side].assembly(processor, &format!("f{at}"))).collect();
        let entries: String = (0..PAIRS).map(|at| format!(".quad f{at}\n")).collect();
        let (syntax, dwarf) = (processor.syntax, if is_declared { declarations() } else { String::new() });
        let source = format!(
            "{syntax}\n{dwarf}{functions}.data\n.globl {list}\n{list}:\n{entries}.quad 0\n.section .note.GNU-stack, \"\", @progbits\n"
        );
        std::fs::write(path("functions.s"), source).unwrap();
        cc(processor, directory.path(), &["-c", "functions.s", "-o", &format!("{list}.o")]);
    }
    let report = dwarfdiff::compare_paths(path("first.o"), path("second.o"), &Options::default()).unwrap();
    let number = |subject: &str| subject.strip_prefix('f')?.parse::<usize>().ok();
    let failing = report.findings.iter().filter(|finding| !finding.class.is_calm());
    let failing: BTreeSet<_> = failing.filter_map(|finding| number(&finding.subject)).collect();
    let proved = report.findings.iter().filter(|finding| finding.kind == Kind::Code && finding.class.is_calm());

    let (trampoline, declared) =
        (fixture(&format!("{}-trampoline.S", processor.name)), format!("-DDECLARED={}", u8::from(is_declared)));
    cc(
        processor,
        directory.path(),
        &["-O1", &declared, &fixture("harness.c"), &trampoline, "first.o", "second.o", "-o", "harness"],
    );
    let output =
        Command::new(processor.emulator[0]).args(&processor.emulator[1..]).arg(path("harness")).output().unwrap();
    assert!(output.status.success(), "the functions of seed {seed} crashed");
    for at in String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse::<usize>().unwrap()) {
        let [a, b] = pairs[at].each_ref().map(|function| function.assembly(processor, "f"));
        assert!(failing.contains(&at), "pair {at} of seed {seed} differs, and has no failing finding:\n{a}\n{b}");
        tally.seen_to_differ += 1;
    }
    tally.pairs += PAIRS;
    tally.proved += proved.count();
}

/// `DWARFDIFF_PROOF_BATCHES` makes the run longer.
fn assert_proofs_hold(processor: &Processor, is_declared: bool) -> usize {
    let batches = std::env::var("DWARFDIFF_PROOF_BATCHES").map_or(2, |text| text.parse().unwrap());
    let mut tally = Tally::default();
    (0..batches).for_each(|seed| batch(processor, is_declared, seed, &mut tally));
    println!("{}, declared {is_declared}: {tally:?}", processor.name);
    // Without plenty of both, the run would show nothing.
    assert!(tally.proved > tally.pairs / 10 && tally.seen_to_differ > tally.pairs / 20, "{tally:?}");
    tally.proved
}

#[test]
fn what_is_proved_runs_alike_on_x86_64() {
    assert_proofs_hold(&X86_64, false);
}

#[test]
fn what_is_proved_runs_alike_on_aarch64() {
    let is_missing = |tool: &str| Command::new(tool).arg("--version").output().is_err();
    if std::env::var_os("CI").is_none() && [AARCH64.compiler, AARCH64.emulator[0]].into_iter().any(is_missing) {
        return eprintln!("skipped: it needs a cross compiler and qemu-user");
    }
    // Return types free more registers.
    assert!(assert_proofs_hold(&AARCH64, true) > assert_proofs_hold(&AARCH64, false));
}

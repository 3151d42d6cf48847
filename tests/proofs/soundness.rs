//! Wherever the prover says that two functions are equal, the processor must agree.

use crate::fixture;
use crate::generator::{Function, Random};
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

fn cc(directory: &Path, arguments: &[&str]) {
    let output = Command::new("cc").current_dir(directory).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn batch(seed: u64, tally: &mut Tally) {
    let mut random = Random(seed);
    let mutated = |_| {
        let original = Function::new(&mut random);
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
            pairs.iter().zip(0..).map(|(pair, at)| pair[side].assembly(&format!("f{at}"))).collect();
        let entries: String = (0..PAIRS).map(|at| format!(".quad f{at}\n")).collect();
        let source = format!(
            ".intel_syntax noprefix\n{functions}.data\n.globl {list}\n{list}:\n{entries}.quad 0\n.section .note.GNU-stack, \"\", @progbits\n"
        );
        std::fs::write(path("functions.s"), source).unwrap();
        cc(directory.path(), &["-c", "functions.s", "-o", &format!("{list}.o")]);
    }
    let report = dwarfdiff::compare_paths(path("first.o"), path("second.o"), &Options::default()).unwrap();
    let number = |subject: &str| subject.strip_prefix('f')?.parse::<usize>().ok();
    let failing = report.findings.iter().filter(|finding| !finding.class.is_calm());
    let failing: BTreeSet<_> = failing.filter_map(|finding| number(&finding.subject)).collect();
    let proved = report.findings.iter().filter(|finding| finding.kind == Kind::Code && finding.class.is_calm());

    cc(
        directory.path(),
        &["-O1", &fixture("harness.c"), &fixture("trampoline.S"), "first.o", "second.o", "-o", "harness"],
    );
    let output = Command::new(path("harness")).output().unwrap();
    assert!(output.status.success(), "the functions of seed {seed} crashed");
    for at in String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse::<usize>().unwrap()) {
        let [a, b] = pairs[at].each_ref().map(|function| function.assembly("f"));
        assert!(failing.contains(&at), "pair {at} of seed {seed} differs, and has no failing finding:\n{a}\n{b}");
        tally.seen_to_differ += 1;
    }
    tally.pairs += PAIRS;
    tally.proved += proved.count();
}

/// `DWARFDIFF_PROOF_BATCHES` makes the run longer.
#[test]
fn what_is_proved_runs_alike() {
    let batches = std::env::var("DWARFDIFF_PROOF_BATCHES").map_or(2, |text| text.parse().unwrap());
    let mut tally = Tally::default();
    (0..batches).for_each(|seed| batch(seed, &mut tally));
    println!("{tally:?}");
    // Without plenty of both, the run would show nothing.
    assert!(tally.proved > tally.pairs / 10 && tally.seen_to_differ > tally.pairs / 20, "{tally:?}");
}

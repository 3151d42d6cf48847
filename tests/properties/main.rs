//! The rules of `docs/classes.md`, on generated programs. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give other runs.

mod edit;
mod generate;
mod model;
mod permute;
mod tape;

use dwarfdiff::{Class, Options, Report, compare_bytes};
use model::Program;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::path::Path;
use std::sync::LazyLock;
use tape::Tape;

fn config() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, max_shrink_time: 20_000, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    config
}

/// Checks a pair's report, and what must hold of every report. The files of the last failure are kept.
fn check(name: &str, programs: [&Program; 2], expect: impl Fn(&Report, bool) -> TestCaseResult) -> TestCaseResult {
    static POOLS: LazyLock<[ThreadPool; 2]> =
        LazyLock::new(|| [1, 4].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap()));
    let [a, b] = &programs.map(Program::write);
    let compare = |pool: usize, a, b| POOLS[pool].install(|| compare_bytes(a, b, &Options::default()));
    let all = || {
        let report = compare(0, a, b);
        expect(&report, a == b)?;
        expect(&compare(0, b, a), a == b)?;
        prop_assert_eq!(compare(1, a, b), report, "the number of threads changes the report");
        Ok(())
    };
    all().map_err(|failure: TestCaseError| {
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&directory).unwrap();
        std::fs::write(directory.join("a.o"), a).unwrap();
        std::fs::write(directory.join("b.o"), b).unwrap();
        TestCaseError::fail(format!("{failure}\nthe files are in {}", directory.display()))
    })
}

fn programs() -> impl Strategy<Value = Tape> {
    Tape::strategy(1500)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_allowed_permutation_is_ordering(choices in programs(), order in Tape::strategy(400)) {
        let original = generate::program(choices);
        let mut permuted = original.clone();
        permute::program(&mut permuted, order);
        check("permutation", [&original, &permuted], |report, are_equal| {
            prop_assert_eq!(report.verdict, if are_equal { Class::Identical } else { Class::Ordering }, "\n{}", report);
            Ok(())
        })?;
    }

    #[test]
    fn an_edit_is_found_and_named(choices in programs(), order in Tape::strategy(400), which in Tape::strategy(40)) {
        let original = generate::program(choices);
        let mut edited = original.clone();
        let edit::Edit { what, subjects, .. } = edit::program(&mut edited, which);
        permute::program(&mut edited, order);
        check("edit", [&original, &edited], |report, _| {
            prop_assert_eq!(report.verdict, Class::Semantic, "{} of {:?} is missed\n{}", what, subjects, report);
            let failing = report.findings.iter().filter(|finding| finding.class == Class::Semantic);
            let mut names = failing.filter_map(|finding| finding.subject.rsplit("::").next());
            let is_named = names.any(|name| subjects.iter().any(|subject| subject == name));
            prop_assert!(is_named, "{} of {:?} is not named\n{}", what, subjects, report);
            Ok(())
        })?;
    }
}

//! Generates programs, edits them, builds and runs both. Where the output differs, the verdict may not be calm.
//!
//! | `ORACLE_…` | meaning | default |
//! |---|---|---|
//! | `PAIRS` | how many pairs that behave differently to try | 600 |
//! | `SEED` | the number of the first program | 0 |
//! | `TARGETS` | some of `x86_64,aarch64,i386,arm,thumb,riscv64,ppc64le,s390x`; one named twice is used twice as often | x86-64 and AArch64 |
//! | `SIBLINGS` | one in so many programs is edited to name another unit's data | 4 |
//! | `BINARY`, `FLAGS` | the dwarfdiff to test, and its options | this one |
//! | `KEEP` | where wrong pairs are kept, with their sources and commands | `target/tmp/oracle` |
//! | `KEEP_ALL` | if set, right pairs are kept too | |
#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

mod edit;
mod siblings;
mod source;
mod tally;
mod toolchain;
mod trial;

use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tally::{Outcome, Tally};
use toolchain::{TARGETS, Target};

/// Programs of the default run whose layout no small recipe reaches, and whether they have siblings.
const RARE_PROGRAMS: [(u64, bool); 8] = [
    // The nodes of a list lie just before a vtable.
    (3_400_077, false),
    // The edit claims an array of zeros first, so the address that its owner takes passes for a base.
    (6_000_072, true),
    // Only a thing far before a base agrees with it.
    (6_100_114, true),
    // A loop walks down to the start of an array, which is the end of a variable that stays.
    (6_500_080, true),
    // The edit claims a thread-local array of a scalar's size first, which its owner indexes.
    (6_800_064, true),
    // The edit writes the last field of one of two objects that trade places, and another use cuts only one of them.
    (6_900_048, true),
    // The owners of two tables take the address of the second word, and read back from there.
    (6_900_080, true),
    // The edit indexes from the second byte of an array.
    (6_900_088, true),
];

pub struct Settings {
    binary: PathBuf,
    flags: Vec<String>,
    targets: Vec<&'static Target>,
    keep: PathBuf,
    keeps_all: bool,
}

fn setting(name: &str) -> Option<String> {
    std::env::var(format!("ORACLE_{name}")).ok()
}

impl Settings {
    fn read() -> Self {
        let target = |name| TARGETS.iter().find(|target| target.name == name).expect("a known target");
        let targets = setting("TARGETS").unwrap_or("x86_64,x86_64,aarch64".to_owned());
        Settings {
            binary: setting("BINARY").unwrap_or(env!("CARGO_BIN_EXE_dwarfdiff").to_owned()).into(),
            flags: setting("FLAGS").unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
            targets: targets.split(',').map(target).collect(),
            keep: setting("KEEP").map_or(Path::new(env!("CARGO_TARGET_TMPDIR")).join("oracle"), PathBuf::from),
            keeps_all: setting("KEEP_ALL").is_some(),
        }
    }
}

#[test]
fn programs_that_behave_differently_are_never_calm() {
    let settings = Settings::read();
    let mut tools = settings.targets.iter().flat_map(|target| target.tools());
    if let Some(missing) = tools.find(|tool| which::which(tool).is_err()) {
        assert!(std::env::var_os("CI").is_none() && setting("PAIRS").is_none(), "{missing} is not installed");
        return eprintln!("skipped: {missing} is not installed");
    }
    let pairs: usize = setting("PAIRS").map_or(600, |text| text.parse().unwrap());
    let first: u64 = setting("SEED").map_or(0, |text| text.parse().unwrap());

    let tally = Mutex::new(Tally::default());
    // A program gives dozens of pairs. The bound ends a run in which none can be linked.
    let rare = RARE_PROGRAMS.into_iter().filter(|_| setting("SEED").is_none());
    let sibling_period: u64 = setting("SIBLINGS").map_or(4, |text| text.parse().unwrap());
    let programs = rare.chain((first..).map(|seed| (seed, seed.is_multiple_of(sibling_period))));
    let programs = programs.take(pairs).take_while(|_| tally.lock().unwrap().differing() < pairs);
    let tallies = programs.par_bridge().map(|(seed, has_siblings)| trial::run(&settings, seed, has_siblings));
    tallies.for_each(|found| tally.lock().unwrap().add(found));
    let tally = tally.into_inner().unwrap();
    tally.unbuilt.iter().take(3).for_each(|error| println!("{error}"));
    println!("{tally}wrong pairs are kept in {}", settings.keep.display());

    assert!(tally.differing() >= pairs, "too few programs were built");
    assert_eq!(tally.total(Outcome::FalseCalm) + tally.total(Outcome::NoReport), 0, "false calms, or no report");
    // Refusing everything must not pass.
    assert!(tally.total(Outcome::FalseAlarm) < tally.total(Outcome::Admitted), "most harmless edits raise an alarm");
}

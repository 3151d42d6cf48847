//! Generates programs, edits them, builds and runs both. Where the output differs, the verdict may not be calm.
//!
//! | `ORACLE_…` | meaning | default |
//! |---|---|---|
//! | `PAIRS` | how many pairs that behave differently to try | 600 |
//! | `SEED` | the number of the first program | 0 |
//! | `TARGETS` | some of `x86_64,aarch64,i386,arm,thumb,riscv64,ppc64le,s390x,macos-arm64,macos-x86_64,windows,wasm`; one named twice is used twice as often | x86-64 and AArch64 |
//! | `SIBLINGS` | one in so many programs is edited to name another unit's data | 4 |
//! | `UNCOMMON` | one in so many programs has uncommon options and source | 5 |
//! | `BINARY`, `FLAGS` | the dwarfdiff to test, and its options | this one |
//! | `KEEP` | where wrong pairs are kept, with their sources and commands | `target/tmp/oracle` |
//! | `KEEP_ALL` | if set, right pairs are kept too | |
#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

mod edit;
mod foreign;
mod options;
mod rare;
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
use trial::Sort;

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

fn target(name: &str) -> &'static Target {
    TARGETS.iter().find(|target| target.name == name).expect("a known target")
}

impl Settings {
    fn read(usual_targets: &str) -> Self {
        let targets = setting("TARGETS").unwrap_or(usual_targets.to_owned());
        Settings {
            binary: setting("BINARY").unwrap_or(env!("CARGO_BIN_EXE_dwarfdiff").to_owned()).into(),
            flags: setting("FLAGS").unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
            targets: targets.split(',').map(target).collect(),
            keep: setting("KEEP").map_or(Path::new(env!("CARGO_TARGET_TMPDIR")).join("oracle"), PathBuf::from),
            keeps_all: setting("KEEP_ALL").is_some(),
        }
    }

    /// A short run outside CI is skipped without them.
    fn has_tools(&self) -> bool {
        let mut tools = self.targets.iter().flat_map(|target| target.tools());
        let Some(missing) = tools.find(|tool| which::which(tool).is_err()) else { return true };
        assert!(std::env::var_os("CI").is_none() && setting("PAIRS").is_none(), "{missing} is not installed");
        eprintln!("skipped: {missing} is not installed");
        false
    }
}

#[test]
fn programs_that_behave_differently_are_never_calm() {
    sample(&Settings::read("x86_64,x86_64,aarch64"), 600);
}

#[test]
fn nor_are_those_for_other_systems() {
    // A run with a seed measures one set of targets.
    if setting("SEED").is_none() {
        sample(&Settings::read("macos-arm64,macos-x86_64,windows"), 400);
    }
}

fn sample(settings: &Settings, usual_pairs: usize) {
    if !settings.has_tools() {
        return;
    }
    let pairs = setting("PAIRS").map_or(usual_pairs, |text| text.parse().unwrap());
    let first: u64 = setting("SEED").map_or(0, |text| text.parse().unwrap());

    let tally = Mutex::new(Tally::default());
    let period = |name, usual: u64| setting(name).map_or(usual, |text| text.parse().unwrap());
    let (sibling_period, uncommon_period) = (period("SIBLINGS", 4), period("UNCOMMON", 5));
    // A program gives dozens of pairs. The bound ends a run in which none can be linked.
    let seeds = (first..).take(pairs).take_while(|_| tally.lock().unwrap().differing() < pairs);
    let tallies = seeds.par_bridge().map(|seed| {
        let target = settings.targets[seed as usize % settings.targets.len()];
        let [has_siblings, is_uncommon] = [sibling_period, uncommon_period].map(|it| seed.is_multiple_of(it));
        trial::run(settings, target, seed, Sort { has_siblings, is_uncommon })
    });
    tallies.for_each(|found| tally.lock().unwrap().add(found));
    let tally = tally.into_inner().unwrap();
    tally.unbuilt.iter().take(3).for_each(|error| println!("{error}"));
    println!("{tally}wrong pairs are kept in {}", settings.keep.display());

    assert!(tally.differing() >= pairs, "too few programs were built");
    assert_eq!(tally.total(Outcome::FalseCalm) + tally.total(Outcome::NoReport), 0, "false calms, or no report");
    // Refusing everything must not pass.
    assert!(tally.total(Outcome::FalseAlarm) < tally.total(Outcome::Admitted), "most harmless edits raise an alarm");
}

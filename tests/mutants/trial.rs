//! Compares the mutants of one subject, and hands the calm ones to the oracle.

use crate::subjects::Subject;
use crate::{mutation, oracle};
use dwarfdiff::{Class, Options};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;
use std::{fmt, fs};

/// Starting a reader costs as much as reading dozens of files.
const BATCH: usize = 200;
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Tally {
    mutants: usize,
    /// Against the original, and against the twin.
    calm: [usize; 2],
    /// Misses and panics.
    pub faults: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Tally { mutants, calm: [unmoved, moved], faults } = self;
        write!(
            out,
            "{mutants} mutants, {unmoved} calm against the original and {moved} against its twin, {faults} misses"
        )
    }
}

/// Ends the process if it hears nothing for too long, since a thread that hangs cannot be stopped.
fn watchdog() -> Sender<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut last = String::new();
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(label) => last = label,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    // The harness would swallow what `eprintln!` writes.
                    let _ = writeln!(std::io::stderr(), "{last} hangs");
                    std::process::exit(1);
                }
            }
        }
    });
    sender
}

pub fn run(subject: &Subject, tally: &mut Tally) {
    let replayed = mutation::replayed(&subject.name);
    if replayed.as_ref().is_some_and(Vec::is_empty) {
        return;
    }
    let directory = subject.build();
    let path = |name: &str| directory.path().join(name);
    let mut options = Options::default();
    options.brief = true;
    let compare = |other: &str| dwarfdiff::compare_paths(path(other), path("mutant/reordered"), &options).unwrap();
    let twins = compare("forward");
    assert!(twins.verdict.is_calm() && twins.verdict != Class::Identical, "{}: {twins}", subject.name);

    let original = fs::read(path(subject.mutated)).unwrap();
    let mut mutant = fs::OpenOptions::new().write(true).open(path("mutant").join(subject.mutated)).unwrap();
    let (mut calm, watchdog) = (Vec::new(), watchdog());
    for mutation in replayed.unwrap_or_else(|| mutation::sample(&subject.name, &original, subject.cost)) {
        let label = format!("fault {} {mutation}", subject.name);
        watchdog.send(label.clone()).unwrap();
        std::io::Seek::rewind(&mut mutant).and_then(|()| mutant.write_all(&mutation.apply(&original))).unwrap();
        tally.mutants += 1;
        match catch_unwind(AssertUnwindSafe(|| ["reordered", "forward"].map(|other| compare(other).verdict))) {
            Ok(verdicts) if !verdicts.contains(&Class::Identical) => {
                (0..2).for_each(|side| tally.calm[side] += usize::from(verdicts[side].is_calm()));
                if verdicts.iter().any(|verdict| verdict.is_calm()) {
                    calm.push((mutation, format!("{label} is {}, and {} against the twin", verdicts[0], verdicts[1])));
                }
            }
            outcome => {
                println!("{label} {}", if outcome.is_ok() { "has no finding" } else { "panics" });
                tally.faults += 1;
            }
        }
    }
    drop(watchdog);

    for batch in calm.chunks(BATCH) {
        let mutants: Vec<_> = batch.iter().map(|&(mutation, _)| mutation).collect();
        for ((_, label), objections) in batch.iter().zip(oracle::objections(subject, &original, &mutants)) {
            if !objections.is_empty() {
                println!("{label}\n    {}", objections.join("\n    "));
                tally.faults += 1;
            }
        }
    }
}

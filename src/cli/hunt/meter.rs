//! The progress of the runs, on standard error: a bar on a terminal, and a line now and then in a log.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::cell::Cell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub struct Meter {
    bar: ProgressBar,
    last_line: Cell<Instant>,
}

impl Meter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len}  {msg}").expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Meter { bar, last_line: Cell::new(Instant::now()) }
    }

    pub fn start(&self, activity: String, runs: usize) {
        self.bar.reset();
        self.bar.set_length(runs as u64);
        self.describe(activity);
    }

    pub fn describe(&self, activity: String) {
        self.bar.set_message(activity);
    }

    pub fn count_run(&self) {
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_line.get().elapsed() >= BETWEEN_LINES {
            self.last_line.set(Instant::now());
            let (done, total) = (self.bar.position(), self.bar.length().unwrap_or_default());
            let _ = writeln!(io::stderr(), "{done}/{total}  {}", self.bar.message());
        }
    }
}

//! A progress bar on a terminal's standard error, once a run has taken a second.

use dwarfdiff::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub fn while_running<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on = |milliseconds| {
                finished.recv_timeout(Duration::from_millis(milliseconds)) == Err(RecvTimeoutError::Timeout)
            };
            if !goes_on(1000) {
                return;
            }
            let style = ProgressStyle::with_template("comparing {bar:30} {pos}/{len}").expect("the template is valid");
            let bar = ProgressBar::no_length().with_style(style);
            while goes_on(100) {
                bar.set_length(progress.total());
                bar.set_position(progress.done());
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work()
    })
}

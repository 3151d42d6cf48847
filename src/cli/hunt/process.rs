//! Runs one command within a time limit, and leaves none of its processes behind.

use signal_hook::consts::signal;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

#[cfg(unix)]
const ENDING_SIGNALS: &[i32] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const ENDING_SIGNALS: &[i32] = &[signal::SIGINT, signal::SIGTERM];

const POLL: Duration = Duration::from_millis(2);

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

/// Holds back Ctrl-C and its kin until the children are gone and the artifact is back in place.
pub struct Supervisor {
    pending_signal: Arc<AtomicUsize>,
    released: Arc<AtomicBool>,
    #[cfg(target_os = "linux")]
    orphans: orphans::Orphans,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        let supervisor = Supervisor {
            pending_signal: Arc::default(),
            released: Arc::default(),
            #[cfg(target_os = "linux")]
            orphans: orphans::Orphans::adopt()?,
        };
        for &signal in ENDING_SIGNALS.iter().filter(|&&signal| !is_immune(signal)) {
            signal_hook::flag::register_conditional_default(signal, supervisor.released.clone())?;
            signal_hook::flag::register_usize(signal, supervisor.pending_signal.clone(), signal as usize)?;
        }
        Ok(supervisor)
    }

    /// Lets signals through again. One that came meanwhile ends the process now.
    pub fn release(self) -> io::Result<()> {
        self.released.store(true, SeqCst);
        match self.pending_signal.load(SeqCst) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.pending_signal.load(SeqCst) != 0
    }

    pub fn run(&self, command: &mut Command, limit: Duration) -> io::Result<Ending> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut child = command.spawn()?;
        let started = Instant::now();
        let ending = loop {
            match child.try_wait().transpose() {
                _ if self.is_interrupted() => break Ok(Ending::Interrupted),
                Some(status) => break status.map(Ending::Exited),
                None if started.elapsed() > limit => break Ok(Ending::TimedOut),
                None => std::thread::sleep(POLL),
            }
        };
        // Also after success: what lives on could write the next run's artifact with this run's seed.
        end(&mut child)?;
        #[cfg(target_os = "linux")]
        self.orphans.end()?;
        ending
    }
}

#[cfg(unix)]
fn end(child: &mut Child) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process_group};
    /// Time for a compiler to remove its temporary files, and for ninja to end its own process groups.
    const GRACE: Duration = Duration::from_secs(1);
    let group = Pid::from_child(child);
    // Signalling fails where the group is empty, which is the aim.
    if kill_process_group(group, Signal::TERM).is_ok() {
        let asked = Instant::now();
        while child.try_wait()?.is_none() && asked.elapsed() < GRACE {
            std::thread::sleep(POLL);
        }
        let _ = kill_process_group(group, Signal::KILL);
    }
    child.kill()?;
    child.wait().map(drop)
}

#[cfg(not(unix))]
fn end(child: &mut Child) -> io::Result<()> {
    child.kill()?;
    child.wait().map(drop)
}

/// Whether hang-ups were ignored when this process started, as under `nohup`.
#[cfg(unix)]
fn is_immune(signal: i32) -> bool {
    // SAFETY: ignoring a signal installs no handler.
    signal == signal::SIGHUP && unsafe { libc::signal(signal, libc::SIG_IGN) } == libc::SIG_IGN
}

#[cfg(not(unix))]
fn is_immune(_signal: i32) -> bool {
    false
}

/// Descendants that left the command's process group, as daemons do.
#[cfg(target_os = "linux")]
mod orphans {
    use rustix::process::{self, Pid, Signal, WaitOptions};
    use std::{fs, io};

    pub struct Orphans {
        /// Children from before an `exec`, such as the shell's `>(tee log)`. They are not the command's.
        inherited: Vec<Pid>,
    }

    impl Orphans {
        /// Makes this process the parent of every descendant that loses its own.
        pub fn adopt() -> io::Result<Self> {
            process::set_child_subreaper(Some(process::getpid()))?;
            Ok(Orphans { inherited: children()? })
        }

        pub fn end(&self) -> io::Result<()> {
            // Each round hands us the children of those that it ended.
            loop {
                let mut orphans = children()?;
                orphans.retain(|child| !self.inherited.contains(child));
                if orphans.is_empty() {
                    return Ok(());
                }
                for orphan in orphans {
                    process::kill_process(orphan, Signal::KILL)?;
                    process::waitpid(Some(orphan), WaitOptions::empty())?;
                }
            }
        }
    }

    fn children() -> io::Result<Vec<Pid>> {
        let ours = std::process::id().to_string();
        let child = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // "PID (NAME) STATE PARENT …", where the name can hold anything.
            let status = fs::read(entry.path().join("stat")).ok()?;
            let parent = status.rsplit(|&byte| byte == b')').next()?.split(|&byte| byte == b' ').nth(2)?;
            (parent == ours.as_bytes()).then_some(pid)
        };
        Ok(fs::read_dir("/proc")?.flatten().filter_map(child).collect())
    }
}

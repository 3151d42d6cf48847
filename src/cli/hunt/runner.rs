//! One run of a command under one seed, and the sorting of many runs by what they wrote.

use super::artifact::{self, Artifact};
use super::heap::{Heap, Variables};
use super::meter::Meter;
use super::process::{Ending, Supervisor};
use super::{At, shell, tree};
use crate::Outcome;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// A command, and where it writes.
pub struct Job {
    pub command: Vec<OsString>,
    pub output: PathBuf,
}

/// Runs that wrote the same bytes.
pub struct Group {
    pub seeds: Vec<u64>,
    pub sample: Sample,
}

/// The output of one run, kept.
pub struct Sample {
    pub path: PathBuf,
    pub replay: String,
}

pub struct Runner<'a> {
    pub artifact: &'a Artifact,
    pub heap: &'a Heap,
    pub supervisor: &'a Supervisor,
    pub time_limit: Duration,
    pub scratch: &'a Path,
    pub progress: &'a Meter,
}

impl Runner<'_> {
    /// Runs once for each seed, and keeps a sample of each distinct output below `kept`.
    pub fn group(&self, job: &Job, seeds: impl Iterator<Item = u64>, kept: &Path) -> Outcome<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        'seeds: for (at, seed) in seeds.enumerate() {
            // The second run shows which programs the allocator reaches, since later runs may reuse the first's work.
            let variables = if at < 2 { self.heap.witnessed_variables(seed)? } else { self.heap.variables(seed) };
            self.run_with(job, seed, variables)?;
            for group in &mut groups {
                if tree::same(&job.output, &group.sample.path)? {
                    group.seeds.push(seed);
                    continue 'seeds;
                }
            }
            let sample = self.keep(job, seed, &kept.join((groups.len() + 1).to_string()))?;
            groups.push(Group { seeds: vec![seed], sample });
            self.progress.describe(format!("running, {} distinct so far", groups.len()));
        }
        Ok(groups)
    }

    /// Copies the last run's output into the directory, under its own name.
    pub fn keep(&self, job: &Job, seed: u64, directory: &Path) -> Outcome<Sample> {
        let path = directory.join(job.output.file_name().expect("an output has a name"));
        tree::remove(&path)?;
        tree::copy(&job.output, &path)?;
        Ok(Sample { path, replay: shell::line(&self.heap.variables(seed), &job.command) })
    }

    /// Succeeds only if the command does, and writes its output anew.
    pub fn run(&self, job: &Job, seed: u64) -> Outcome<()> {
        self.run_with(job, seed, self.heap.variables(seed))
    }

    /// Where the last run's standard output and error are.
    pub fn log(&self) -> PathBuf {
        self.scratch.join("log")
    }

    fn run_with(&self, job: &Job, seed: u64, variables: Variables) -> Outcome<()> {
        self.artifact.reset()?;
        if job.output != self.artifact.path {
            tree::remove(&job.output)?;
        }
        let log = File::create(self.log()).at("create", &self.log())?;
        let mut command = Command::new(&job.command[0]);
        command.args(&job.command[1..]).envs(variables).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let ending = self.supervisor.run(&mut command, self.time_limit).at("run", job.command[0].as_ref())?;
        self.progress.count_run();
        let trouble = match ending {
            Ending::Interrupted => return Err("interrupted".into()),
            Ending::TimedOut => format!("timed out after {:?}; --timeout sets the limit", self.time_limit),
            Ending::Exited(status) if status.code().is_none() && matches!(self.heap, Heap::Preloaded { .. }) => {
                format!("failed ({status}); --plain shows whether it needs its own heap")
            }
            Ending::Exited(status) if !status.success() => format!("failed ({status})"),
            Ending::Exited(_) => match artifact::fault(&job.output)? {
                Some(fault) => format!("wrote no artifact at {:?}: {fault}", job.output),
                None => return Ok(()),
            },
        };
        let replay = shell::line(&self.heap.variables(seed), &job.command);
        Err(format!("the command {trouble}\n  {replay}{}", last_lines(&self.log())?).into())
    }
}

fn last_lines(log: &Path) -> io::Result<String> {
    const LINES: usize = 20;
    const BYTES: u64 = 4096;
    let mut file = File::open(log)?;
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES)))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("BISECT: ")).collect();
    Ok(lines[lines.len().saturating_sub(LINES)..]
        .iter()
        .map(|line| format!("\n  | {}", shell::printable(line)))
        .collect())
}

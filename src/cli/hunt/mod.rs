//! `dwarfdiff hunt`: runs a command under many heap layouts, and compares what it writes.

mod artifact;
mod bisect;
mod compiler;
mod dumps;
mod heap;
mod meter;
mod process;
mod runner;
mod search;
mod shell;
mod summary;
mod tree;

use crate::arguments::Comparing;
use crate::output::{self, Output};
use crate::{Outcome, progress};
use artifact::Artifact;
use bisect::Boundary;
use clap::Args;
use compiler::Compiler;
use dwarfdiff::{Class, Format, Options, Report};
use heap::{Effect, Heap};
use meter::Meter;
use process::Supervisor;
use runner::{Group, Job, Runner, Sample};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use summary::Summary;
use tempfile::TempDir;

#[derive(Args)]
#[command(mut_arg("fail_on", |argument| argument.help("The mildest class that fails [default: ordering]")))]
pub struct Hunt {
    /// The file or directory that the command writes; it is emptied before each run, and restored at the end
    #[arg(long, value_name = "PATH")]
    artifact: PathBuf,
    /// How many times to run the command
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Find the first pass after which the output varies (gcc, clang, opt, llc and rustc)
    #[arg(long)]
    bisect: bool,
    /// The seed of the first run; each further run adds one
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// The time limit of each run
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    timeout: Duration,
    /// A new or empty directory for one artifact of each group [default: a temporary one]
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Preload this allocator instead of the built-in one; it gets the seed in HEAPSHUFFLE_SEED
    #[arg(long, value_name = "LIB")]
    preload: Option<PathBuf>,
    /// Preload nothing: only run the command again and again
    #[arg(long, conflicts_with = "preload")]
    plain: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    comparing: Comparing,
    /// The command and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// What the runs gave, before anything is compared.
struct Catch {
    groups: Vec<Group>,
    boundary: Option<Outcome<Boundary>>,
    effect: Effect,
}

impl Hunt {
    pub fn run(self) -> Outcome {
        let compiler = self.bisect.then(|| Compiler::find(&self.command)).transpose()?;
        let mut options = Options::default();
        options.gate.fail_on = Class::Ordering;
        let mut options = self.comparing.start_from(options)?;
        options.brief = self.output.is_brief();
        if std::env::var_os("LLVM_DIS").is_none() {
            options.llvm_dis = Compiler::find(&self.command).ok().and_then(|compiler| compiler.disassembler());
        }

        let scratch = temporary_directory()?;
        let kept = self.directory_for_kept_files()?;
        let supervisor = Supervisor::start()?;
        let hunted = self.hunt(compiler.as_ref(), &supervisor, &kept, scratch.path());
        drop(scratch);
        // Succeeds only if nothing was kept.
        let _ = std::fs::remove_dir(&kept);
        if let (Err(error), true) = (&hunted, supervisor.is_interrupted()) {
            let _ = writeln!(io::stderr(), "dwarfdiff: {error}");
        }
        supervisor.release()?;
        let Catch { groups, boundary, effect } = hunted?;

        let mut reports = vec![Report::default()];
        reports[0].gate = options.gate.clone();
        for group in &groups[1..] {
            reports.push(compare([&groups[0].sample, &group.sample], &options)?);
        }
        let with_difference =
            |found: Boundary| compare(found.samples.each_ref(), &options).map(|report| (found, report));
        let bisection = boundary.map(|found| found.and_then(with_difference));
        let summary = Summary { groups, reports, effect, bisection };
        self.write(&summary)?;
        Ok(ExitCode::from(u8::from(summary.verdict() >= options.gate.fail_on)))
    }

    fn hunt(
        &self,
        compiler: Option<&Compiler>,
        supervisor: &Supervisor,
        kept: &Path,
        scratch: &Path,
    ) -> Outcome<Catch> {
        let artifact = Artifact::new(&self.artifact, [kept, scratch])?;
        let heap = match self.plain {
            true => Heap::Plain("--plain was given"),
            false => Heap::install(self.preload.as_deref(), kept, scratch)?,
        };
        let progress = Meter::new();
        let time_limit = self.timeout;
        let runner = Runner { artifact: &artifact, heap: &heap, supervisor, time_limit, scratch, progress: &progress };
        artifact.borrow(|| {
            progress.start("running".to_owned(), self.runs as usize);
            let job = Job { command: self.command.clone(), output: artifact.path.clone() };
            let groups = runner.group(&job, (u64::from(self.seed)..).take(self.runs as usize), kept)?;

            let varying = compiler.filter(|_| groups.len() > 1);
            let boundary = varying.map(|compiler| bisect::bisect(&runner, compiler, &groups, &kept.join("bisect")));
            Ok(Catch { groups, boundary, effect: heap.effect()? })
        })
    }

    fn directory_for_kept_files(&self) -> Outcome<PathBuf> {
        let Some(directory) = &self.keep else { return Ok(temporary_directory()?.keep()) };
        std::fs::create_dir_all(directory).at("create", directory)?;
        if !tree::children(directory)?.is_empty() {
            return Err(format!("{directory:?} is not empty, and --keep overwrites nothing").into());
        }
        directory.canonicalize().at("find", directory)
    }

    fn write(&self, summary: &Summary) -> Outcome<()> {
        match self.output.format {
            Format::Text => output::print(&summary.text(self.output.style())),
            Format::Json => output::print(&summary.json()),
            // Other formats have no place for seeds and passes.
            _ => {
                let _ = write!(anstream::stderr(), "{}", summary.text(self.output.style()));
                self.output.write(summary.worst().1)
            }
        }
    }
}

fn compare([a, b]: [&Sample; 2], options: &Options) -> Outcome<Report> {
    Ok(progress::while_running(&options.progress, || dwarfdiff::compare_paths(&a.path, &b.path, options))?)
}

fn temporary_directory() -> Outcome<TempDir> {
    let parent = std::env::temp_dir();
    let created = parent.canonicalize().and_then(|real| TempDir::with_prefix_in("dwarfdiff-hunt-", real));
    created.at("create a directory in", &parent)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

/// Adds the action and the path to an error of the system.
trait At<T> {
    fn at(self, action: &str, path: &Path) -> Outcome<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, action: &str, path: &Path) -> Outcome<T> {
        self.map_err(|error| format!("cannot {action} {path:?}: {error}").into())
    }
}

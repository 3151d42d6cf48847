//! Finds the first pass after which a compiler's output varies.

use super::compiler::{self, Compiler, Pass, Stage};
use super::runner::{Group, Job, Runner, Sample};
use super::search::{self, Effort};
use super::{At, tree};
use crate::Outcome;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

/// A limit that lets every pass run and print its name. To LLVM, `i32::MAX` means no bisection at all.
const EVERY_PASS: usize = i32::MAX as usize - 1;

/// Where the variation begins.
pub struct Boundary {
    pub stage: Stage,
    pub culprit: Culprit,
    /// How many optional passes there are at this stage.
    pub passes: usize,
    /// Two outputs that differ at the boundary.
    pub samples: [Sample; 2],
    /// How many runs gave one output just before the boundary.
    pub steady_runs: usize,
}

pub enum Culprit {
    Pass(Pass),
    /// The first pass of gcc whose dump varies.
    Dump(Pass),
    /// It varies with every optional pass off.
    Required,
    /// The IR is steady, and the artifact varies with every optional pass of the back end off.
    RequiredInBackEnd,
}

struct Bisection<'a> {
    runner: &'a Runner<'a>,
    compiler: &'a Compiler<'a>,
    directory: &'a Path,
    stage: Stage,
    extra_flag: Option<&'static str>,
    /// As many as a thorough test takes, those that last exposed the variation first.
    seeds: Vec<u64>,
    quick_runs: usize,
    /// The outputs that last differed, and the passes that led to them.
    evidence: Option<([Sample; 2], Vec<Pass>)>,
}

/// `groups` are the hunt's, of which there are several. Files are kept in `directory`.
pub fn bisect(runner: &Runner, compiler: &Compiler, groups: &[Group], directory: &Path) -> Outcome<Boundary> {
    fs::create_dir(directory).at("create", directory)?;
    let (seeds, quick_runs) = plan(groups);
    if compiler.stages() == [Stage::Dumps] {
        return super::dumps::bisect(runner, compiler, groups, &seeds, directory);
    }
    let stage = Stage::Artifact;
    let mut bisection =
        Bisection { runner, compiler, directory, stage, extra_flag: None, seeds, quick_runs, evidence: None };
    let mut ir_passes = Vec::new();
    for &stage in compiler.stages() {
        bisection.enter(stage);
        let varies = bisection.varies(EVERY_PASS, Effort::Thorough)?;
        let passes = bisection.passes_of_last_run()?;
        if !varies {
            ir_passes = passes;
            continue;
        }
        // With less optimised IR the back end may not vary, which would put the blame on an innocent IR pass.
        let floor = ir_passes.iter().zip(&passes).take_while(|(ir, all)| ir == all).count();
        let limit = search::boundary(floor, passes.len(), |limit, effort| bisection.varies(limit, effort))?;
        let (samples, ran) = bisection.evidence.take().expect("the boundary is a limit that varied");
        let culprit = match ran.last() {
            Some(pass) if limit > floor => Culprit::Pass(pass.clone()),
            _ if ir_passes.is_empty() => Culprit::Required,
            _ => Culprit::RequiredInBackEnd,
        };
        return Ok(Boundary { stage, culprit, passes: passes.len(), samples, steady_runs: bisection.seeds.len() });
    }
    Err(format!("with -opt-bisect-limit, {} runs gave one output; try more --runs", bisection.seeds.len()).into())
}

/// The seeds of a thorough test, and how many of them make a quick one. Rarer variation takes more of both.
fn plan(groups: &[Group]) -> (Vec<u64>, usize) {
    const LEAST_THOROUGH: usize = 20;
    const LEAST_QUICK: usize = 5;
    let largest = groups.iter().map(|group| group.seeds.len()).max().unwrap_or(0);
    // Round the groups, so that the first few seeds gave different outputs.
    let mut seeds: Vec<u64> =
        (0..largest).flat_map(|at| groups.iter().filter_map(move |group| group.seeds.get(at).copied())).collect();
    let share = largest as f64 / seeds.len() as f64;
    let unused = seeds.iter().max().map_or(0, |last| last + 1);
    let thorough = search::runs_needed(share, 0.001).max(LEAST_THOROUGH);
    seeds = seeds.into_iter().chain(unused..).take(thorough).collect();
    (seeds, search::runs_needed(share, 0.1).max(LEAST_QUICK))
}

impl Bisection<'_> {
    fn enter(&mut self, stage: Stage) {
        (self.stage, self.extra_flag) = (stage, self.compiler.newer_flag(stage));
        if self.extra_flag.is_some() && self.runner.run(&self.job(0), self.seeds[0]).is_err() {
            self.extra_flag = None;
        }
    }

    fn job(&self, limit: usize) -> Job {
        let mut job = self.compiler.job(self.stage, limit, &self.runner.artifact.path, self.directory);
        job.command.extend(self.extra_flag.map(Into::into));
        job
    }

    fn varies(&mut self, limit: usize, effort: Effort) -> Outcome<bool> {
        let runs = if effort == Effort::Quick { self.quick_runs } else { self.seeds.len() };
        let passes = if limit == EVERY_PASS { "every pass".to_owned() } else { format!("up to pass {limit}") };
        self.runner.progress.start(format!("bisecting, {passes}"), runs);

        let job = self.job(limit);
        self.runner.run(&job, self.seeds[0])?;
        let first = self.runner.keep(&job, self.seeds[0], &self.runner.scratch.join("first"))?;
        for at in 1..runs {
            self.runner.run(&job, self.seeds[at])?;
            if tree::same(&job.output, &first.path)? {
                continue;
            }
            let second = self.runner.keep(&job, self.seeds[at], &self.directory.join("2"))?;
            let first_job = Job { output: first.path, ..job };
            let first = self.runner.keep(&first_job, self.seeds[0], &self.directory.join("1"))?;
            self.evidence = Some(([first, second], self.passes_of_last_run()?));
            self.seeds[1..=at].rotate_right(1);
            return Ok(true);
        }
        Ok(false)
    }

    fn passes_of_last_run(&self) -> Outcome<Vec<Pass>> {
        compiler::passes(BufReader::new(File::open(self.runner.log())?))
    }
}

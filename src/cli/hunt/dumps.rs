//! Finds the first pass of gcc whose dump varies. gcc cannot stop after a pass, but it prints each one's result.

use super::bisect::{Boundary, Culprit};
use super::compiler::{Compiler, Pass, Stage};
use super::runner::{Group, Job, Runner, Sample};
use super::{At, tree};
use crate::Outcome;
use regex::bytes::Regex;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// By the pass's number, its name and its file.
type Dumps = BTreeMap<(usize, String), PathBuf>;

/// The first pass whose dump differs between two runs.
struct Divergence {
    pass: (usize, String),
    function: String,
}

pub fn bisect(runner: &Runner, compiler: &Compiler, groups: &[Group], seeds: &[u64], kept: &Path) -> Outcome<Boundary> {
    let (fresh, first) = (runner.scratch.join("dumps"), kept.join("1/dumps"));
    let job = compiler.job(Stage::Dumps, 0, &runner.artifact.path, &fresh);
    let run = |seed: u64| -> Outcome<Dumps> {
        runner.progress.describe("comparing the dumps of passes".to_owned());
        tree::remove(&fresh)?;
        fs::create_dir(&fresh).at("create", &fresh)?;
        runner.run(&job, seed)?;
        list(&fresh)
    };
    let keep = |seed: u64, name: &str| -> Outcome<Sample> {
        let directory = kept.join(name);
        tree::remove(&directory)?;
        tree::copy(&fresh, &directory.join("dumps"))?;
        let command = compiler.job(Stage::Dumps, 0, &job.output, &directory.join("dumps")).command;
        runner.keep(&Job { command, output: job.output.clone() }, seed, &directory)
    };
    runner.progress.start("comparing the dumps of passes".to_owned(), seeds.len());
    run(seeds[0])?;
    let (sample, dumps) = (keep(seeds[0], "1")?, list(&first)?);
    let (mut earliest, mut varies) = (None::<(Divergence, Sample)>, false);
    for &seed in &seeds[1..] {
        let others = run(seed)?;
        // A dump may print a hash table, and so vary where nothing comes of it.
        if tree::same(&job.output, &sample.path)? {
            continue;
        }
        varies = true;
        let is_earlier = |found: &Divergence| earliest.as_ref().is_none_or(|(known, _)| found.pass < known.pass);
        if let Some(found) = divergence(&dumps, &others)?.filter(is_earlier) {
            earliest = Some((found, keep(seed, "2")?));
        }
    }
    let Some((Divergence { pass, function }, other)) = earliest else {
        let why = match varies {
            true => "every dump is steady: look at the assembler, the linker and debug information".to_owned(),
            false => format!("with dumps, {} runs gave one output, and without them {}", seeds.len(), groups.len()),
        };
        return Err(why.into());
    };
    let number = dumps.range(..&pass).count() + 1;
    let culprit = Culprit::Dump(Pass { number, name: pass.1, target: function });
    Ok(Boundary { stage: Stage::Dumps, culprit, passes: dumps.len(), samples: [sample, other], steady_runs: 0 })
}

fn list(directory: &Path) -> Outcome<Dumps> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\.(\d{3,})[tir]\.([\w+-]+)$").expect("the pattern is valid"));
    let mut dumps = Dumps::new();
    for path in tree::children(directory)? {
        let Some((_, parts)) = NAME.captures(path.as_os_str().as_encoded_bytes()).map(|it| it.extract()) else {
            continue;
        };
        let [number, name] = parts.map(|part| String::from_utf8_lossy(part).into_owned());
        // Those with the number 0 are logs of the whole run.
        if number != "000" && dumps.insert((number.parse()?, name), path).is_some() {
            return Err("the command compiles several files: give it one".into());
        }
    }
    Ok(dumps)
}

fn divergence(first: &Dumps, second: &Dumps) -> Outcome<Option<Divergence>> {
    static ADDRESS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"0x[0-9a-f]{9,12}\b").expect("the pattern is valid"));
    let passes: std::collections::BTreeSet<_> = first.keys().chain(second.keys()).collect();
    for pass in passes {
        let read = |dumps: &Dumps| dumps.get(pass).map_or(Ok(Vec::new()), |path| fs::read(path).at("read", path));
        let texts = [read(first)?, read(second)?];
        let [a, b] = texts.each_ref().map(|text| ADDRESS.replace_all(text, b"#"));
        if a != b {
            let equal = a.iter().zip(b.iter()).take_while(|(a, b)| a == b).count();
            let before = String::from_utf8_lossy(&a[..equal]);
            let heading = before.lines().rev().find_map(|line| line.strip_prefix(";; Function "));
            let function = heading.map_or("", |heading| heading.split(" (").next().unwrap_or(heading));
            return Ok(Some(Divergence { pass: pass.clone(), function: function.to_owned() }));
        }
    }
    Ok(None)
}

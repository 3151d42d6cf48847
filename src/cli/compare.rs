//! `dwarfdiff A B`.

use crate::arguments::Comparing;
use crate::delivery::Delivery;
use crate::inputs::StandardInput;
use crate::{Outcome, progress};
use clap::Args;
use dwarfdiff::{Options, Pattern, Percent, Shard};
use std::io::Write;
use std::path::PathBuf;

const POLICY: &str = "dwarfdiff.toml";

#[derive(Args)]
pub struct Compare {
    /// The first build: a file, an archive, a directory, or - for standard input
    #[arg(required = true)]
    a: Option<PathBuf>,
    /// The second build
    #[arg(required = true)]
    b: Option<PathBuf>,
    #[command(flatten)]
    delivery: Delivery,
    #[command(flatten)]
    comparing: Comparing,
    /// Let no finding in debug information fail, or none at all beside --max-coverage-loss; repeatable
    #[arg(long, value_name = "PART", value_parser = ["debug", "findings"])]
    ignore: Vec<String>,
    /// Show the variables, inlined calls and source lines that a debugger loses or gains
    #[arg(long)]
    coverage: bool,
    /// Fail if the mean coverage of variables, or the number of source lines, falls by more
    #[arg(long, value_name = "PERCENT")]
    max_coverage_loss: Option<Percent>,
    /// The policy file [default: dwarfdiff.toml, if the current directory has one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no policy file
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    /// Where to look for the first build's debug files; repeatable
    #[arg(long, value_name = "DIR")]
    debug_dir_a: Vec<PathBuf>,
    /// Where to look for the second build's debug files; repeatable
    #[arg(long, value_name = "DIR")]
    debug_dir_b: Vec<PathBuf>,
    /// In directories, compare only the files that match; repeatable
    #[arg(long, value_name = "GLOB")]
    include: Vec<Pattern>,
    /// In directories, leave out the files that match; repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Pattern>,
    /// In directories, compare only the Kth of N shares of the files; `merge` joins the JSON reports
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// List in the JSON report which function stands for which
    #[arg(long)]
    functions: bool,
}

impl Compare {
    pub fn run(self) -> Outcome {
        let (a, b) = self.a.zip(self.b).expect("both are required without a subcommand");
        let found = || Some(PathBuf::from(POLICY)).filter(|path| !self.no_config && path.symlink_metadata().is_ok());
        let config = self.config.or_else(found);
        let policy = config.as_ref().map(Options::from_policy).transpose()?;
        let mut options = self.comparing.start_from(policy.unwrap_or_default())?;
        options.gate.ignore_debug |= self.ignore.iter().any(|part| part == "debug");
        options.gate.ignore_findings |= self.ignore.iter().any(|part| part == "findings");
        options.gate.max_coverage_loss = self.max_coverage_loss.or(options.gate.max_coverage_loss);
        if options.gate.ignore_findings && options.gate.max_coverage_loss.is_none() {
            return Err("--ignore findings would let everything pass: add --max-coverage-loss".into());
        }
        options.coverage = self.coverage;
        options.debug_dirs_a = self.debug_dir_a;
        options.debug_dirs_b = self.debug_dir_b;
        options.include.extend(self.include);
        options.exclude.extend(self.exclude);
        options.shard = self.shard;
        options.functions = self.functions;
        options.brief = self.delivery.is_brief();
        options.most_detailed = self.delivery.most_detailed();
        let inputs: Vec<_> = [&a, &b].into_iter().chain(&config).map(PathBuf::as_path).collect();
        self.delivery.spare(&inputs, &options.exclude)?;
        for directory in options.debug_dirs_a.iter().chain(&options.debug_dirs_b).filter(|path| !path.is_dir()) {
            let _ = writeln!(std::io::stderr(), "dwarfdiff: warning: the debug directory {directory:?} does not exist");
        }

        let mut stream = StandardInput::default();
        let paths = [stream.resolve(&a)?, stream.resolve(&b)?];
        let compare = || dwarfdiff::compare_paths(&paths[0], &paths[1], &options);
        let mut report =
            if self.delivery.quiet { compare() } else { progress::while_running(&options.progress, compare) }?;
        report.inputs = Some([a, b].map(|path| path.display().to_string()));
        self.delivery.deliver(&report)
    }
}

//! `dwarfdiff A B`.

use crate::arguments::Comparing;
use crate::output::Output;
use crate::{Outcome, progress};
use clap::Args;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub struct Compare {
    /// The first build: a file, an archive or a directory
    #[arg(required = true)]
    a: Option<PathBuf>,
    /// The second build
    #[arg(required = true)]
    b: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    comparing: Comparing,
    /// Where to look for the first build's debug files; repeatable
    #[arg(long, value_name = "DIR")]
    debug_dir_a: Vec<PathBuf>,
    /// Where to look for the second build's debug files; repeatable
    #[arg(long, value_name = "DIR")]
    debug_dir_b: Vec<PathBuf>,
}

impl Compare {
    pub fn run(self) -> Outcome {
        let (a, b) = self.a.zip(self.b).expect("both are required without a subcommand");
        let mut options = self.comparing.start()?;
        options.debug_dirs_a = self.debug_dir_a;
        options.debug_dirs_b = self.debug_dir_b;
        options.brief = self.output.is_brief();
        let compare = || dwarfdiff::compare_paths(a, b, &options);
        let report = progress::while_running(&options.progress, compare)?;
        self.output.write(&report)?;
        Ok(ExitCode::from(u8::from(report.verdict >= self.comparing.threshold())))
    }
}

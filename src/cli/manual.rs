//! What the command says about itself: examples, completion scripts, the man page and the JSON Schema.

use crate::{Arguments, Outcome, output};
use clap::{Args, CommandFactory};
use std::path::PathBuf;
use std::process::ExitCode;

pub const EXAMPLES: &str = "\
Examples:
  dwarfdiff one/app two/app
      Say whether two builds mean the same, and if not, why.
  dwarfdiff --ignore debug plain.o with-g.o
      Check that -g does not change the program.
  dwarfdiff --fail-on ordering one/ two/ --exclude '*.log'
      Demand the same bytes of two trees.
  dwarfdiff one/ two/ --report html=report.html --report junit=junit.xml
      Write reports for people and for CI.

Exit status: 0 below the threshold, 1 at or above it, 2 for trouble.";

#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "dwarfdiff", &mut script);
        print(&String::from_utf8(script)?)
    }
}

#[derive(Args)]
pub struct Man {
    /// Write a page for the command and for each subcommand into this directory instead
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

impl Man {
    pub fn run(self) -> Outcome {
        if let Some(directory) = self.into {
            std::fs::create_dir_all(&directory)
                .and_then(|()| clap_mangen::generate_to(Arguments::command(), &directory))
                .map_err(|error| format!("cannot write to {directory:?}: {error}"))?;
            return Ok(ExitCode::SUCCESS);
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(Arguments::command()).render(&mut page)?;
        print(&String::from_utf8(page)?)
    }
}

pub fn schema() -> Outcome {
    print(&dwarfdiff::Report::json_schema())
}

fn print(text: &str) -> Outcome {
    output::print(text).map(|()| ExitCode::SUCCESS)
}

//! What the command says about itself: completion scripts and the man page.

use crate::{Arguments, Outcome, output};
use clap::{Args, CommandFactory};
use std::process::ExitCode;

#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "dwarfdiff", &mut script);
        output::print(&String::from_utf8(script)?)?;
        Ok(ExitCode::SUCCESS)
    }
}

//! `dwarfdiff dump`.

use crate::Outcome;
use clap::Args;
use dwarfdiff::{DumpOptions, Error};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub struct Dump {
    /// An object, linked file, archive or universal file
    file: PathBuf,
    /// Only what has this in its name, where `*` stands for anything; repeatable
    #[arg(long, short, value_name = "TEXT")]
    name: Vec<String>,
    /// Leave out debug information
    #[arg(long, value_name = "PART", value_parser = ["debug"])]
    ignore: Option<String>,
}

impl Dump {
    pub fn run(self) -> Outcome {
        let mut options = DumpOptions::default();
        options.names = self.name;
        options.ignore_debug = self.ignore.is_some();
        let mut stream = crate::inputs::StandardInput::default();
        match options.write(stream.resolve(&self.file)?, std::io::stdout()) {
            // Whoever closed the pipe has read enough.
            Err(Error::Write { source, .. }) if source.kind() == std::io::ErrorKind::BrokenPipe => {}
            written => written?,
        }

        Ok(ExitCode::SUCCESS)
    }
}

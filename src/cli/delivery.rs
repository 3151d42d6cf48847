//! The end of a check: its reports, on standard output and in files, and its exit status.

use crate::Outcome;
use crate::inputs::is_part_of;
use crate::output::Output;
use clap::Args;
use dwarfdiff::{Format, Pattern, Report, Style};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Args)]
pub struct Delivery {
    #[command(flatten)]
    output: Output,
    /// Also write a report to a file; repeatable
    #[arg(long, value_name = "FORMAT=PATH", value_parser = destination)]
    report: Vec<(Format, PathBuf)>,
    /// Print no report, so that only the exit status tells
    #[arg(long, short)]
    pub quiet: bool,
}

impl Delivery {
    pub fn is_brief(&self) -> bool {
        self.report.is_empty() && (self.quiet || self.output.is_brief())
    }

    /// Two releases of a large library differ in so many functions that nobody reads all their instructions.
    pub fn most_detailed(&self) -> Option<usize> {
        (!self.output.all).then_some(2000)
    }

    /// Refuses to write a report over a file that is about to be read.
    pub fn spare(&self, inputs: &[&Path], left_out: &[Pattern]) -> Outcome<()> {
        let is_input = |path: &&PathBuf| inputs.iter().any(|input| is_part_of(path, input, left_out));
        match self.report.iter().map(|(_, path)| path).find(is_input) {
            Some(path) => Err(format!("the report {path:?} would overwrite an input").into()),
            None => Ok(()),
        }
    }

    pub fn deliver(&self, report: &Report) -> Outcome {
        if !self.quiet {
            self.output.write(report)?;
        }
        let mut style = Style::default();
        style.all = self.output.all;
        for (format, path) in &self.report {
            path.parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| std::fs::write(path, report.render(*format, style)))
                .map_err(|error| format!("cannot write {path:?}: {error}"))?;
        }
        Ok(ExitCode::from(u8::from(!report.passed)))
    }
}

fn destination(text: &str) -> Result<(Format, PathBuf), String> {
    let (format, path) = text.split_once('=').filter(|(_, path)| !path.is_empty()).ok_or("expected FORMAT=PATH")?;
    Ok((format.parse().map_err(|error| format!("{error}"))?, path.into()))
}

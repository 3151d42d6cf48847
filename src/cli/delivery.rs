//! The end of a check: its reports, on standard output and in files, and its exit status.

use crate::Outcome;
use crate::output::Output;
use clap::Args;
use dwarfdiff::{Format, Report, Style};
use std::path::PathBuf;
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

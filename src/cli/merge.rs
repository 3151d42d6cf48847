//! `dwarfdiff merge`.

use crate::Outcome;
use crate::arguments::keys;
use crate::delivery::Delivery;
use crate::inputs::StandardInput;
use clap::Args;
use dwarfdiff::{Class, Options, Report};
use std::path::PathBuf;

#[derive(Args)]
pub struct Merge {
    /// The JSON reports of every shard of one run, or one whole report
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    delivery: Delivery,
    /// The mildest class that fails, in place of the one that the reports were made with
    #[arg(long, value_name = "CLASS", value_parser = keys(&Class::ALL[1..], Class::key))]
    fail_on: Option<Class>,
    /// A policy file whose thresholds and allowances replace those that the reports were made with
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Merge {
    pub fn run(self) -> Outcome {
        let inputs: Vec<_> = self.reports.iter().chain(&self.config).map(PathBuf::as_path).collect();
        self.delivery.spare(&inputs, &[])?;
        let policy = self.config.as_ref().map(Options::from_policy).transpose()?;
        let mut stream = StandardInput::default();
        let load = |path: &PathBuf| Ok(Report::load(stream.resolve(path)?)?);
        let mut report = Report::merge(self.reports.iter().map(load).collect::<Outcome<Vec<_>>>()?)?;
        if policy.as_ref().is_some_and(|policy| policy.strict) {
            report = report.strictly();
        }
        let mut gate = policy.map_or_else(|| report.gate.clone(), |policy| policy.gate);
        gate.fail_on = self.fail_on.unwrap_or(gate.fail_on);
        self.delivery.deliver(&report.judged(gate))
    }
}

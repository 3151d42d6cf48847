//! `dwarfdiff merge`.

use crate::Outcome;
use crate::delivery::Delivery;
use clap::Args;
use dwarfdiff::Report;
use std::path::PathBuf;

#[derive(Args)]
pub struct Merge {
    /// The JSON reports of every shard of one run, or one whole report
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    delivery: Delivery,
}

impl Merge {
    pub fn run(self) -> Outcome {
        let reports: Vec<_> = self.reports.iter().map(Report::load).collect::<Result<_, _>>()?;
        self.delivery.deliver(&Report::merge(reports)?)
    }
}

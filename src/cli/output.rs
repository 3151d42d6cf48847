//! Where a report goes, and in which format.

use crate::Outcome;
use crate::arguments::keys;
use clap::Args;
use dwarfdiff::{Format, Report, Style};
use std::io::Write;

#[derive(Args)]
pub struct Output {
    /// The format of the report on standard output
    #[arg(long, default_value = "text", value_parser = keys(Format::ALL, Format::key))]
    pub format: Format,
    /// Show every finding in full
    #[arg(long)]
    pub all: bool,
}

impl Output {
    /// Whether one screen of text is all that is written.
    pub fn is_brief(&self) -> bool {
        self.format == Format::Text && !self.all
    }

    /// The style of what goes to standard output.
    pub fn style(&self) -> Style {
        let mut style = Style::default();
        style.all = self.all;
        style.color = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        style
    }

    pub fn write(&self, report: &Report) -> Outcome<()> {
        print(&report.render(self.format, self.style()))
    }
}

/// Writes to standard output. A closed pipe is no error.
pub fn print(text: &str) -> Outcome<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

//! All wording, and a renderer for each output format.

mod coverage;
mod html;
mod junit;
mod markdown;
mod outline;
mod review;
mod sarif;
mod text;
mod wording;

use crate::model::{Report, keyed};
use serde::{Deserialize, Serialize};

keyed! {
    /// A way to write a report.
    Format {
        /// For a terminal.
        Text = "text",
        /// Every finding, for programs.
        Json = "json",
        /// JUnit XML, with a test case for each file.
        Junit = "junit",
        /// SARIF 2.1.0, for code scanning.
        Sarif = "sarif",
        /// For a job summary or a comment on a pull request.
        Markdown = "markdown",
        /// One self-contained page.
        Html = "html",
        /// SARIF without the findings that are allowed or ignored, for which GitHub would open alerts.
        GithubSarif = "github-sarif",
    }
}

/// How to render a report for people.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Style {
    /// Show every finding in full instead of one screen.
    pub all: bool,
    /// Use ANSI colours in text.
    pub color: bool,
}

impl Report {
    /// The report in one of the output formats.
    pub fn render(&self, format: Format, style: Style) -> String {
        match format {
            Format::Text => text::render(self, style),
            Format::Json => json(self),
            Format::Junit => junit::render(self),
            Format::Sarif => json(&sarif::log(self)),
            Format::GithubSarif => json(&sarif::log_for_github(self)),
            Format::Markdown => markdown::render(self, style),
            Format::Html => html::render(self, style),
        }
    }

    /// The JSON Schema of the JSON form.
    pub fn json_schema() -> String {
        json(&schemars::schema_for!(Report))
    }
}

fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("a report has only string keys") + "\n";
    // serde_json escapes only the controls of ASCII, and a terminal acts on others too. They can only be in strings.
    crate::util::text::escaped(&json, |c, safe| match c {
        '\n' => safe.push(c),
        _ => *safe += &format!("\\u{:04x}", u32::from(c)),
    })
}

impl std::fmt::Display for Report {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.render(Format::Text, Style::default()))
    }
}

//! What a comparison finds, and a renderer for each output format.

mod class;
mod draft;
mod outline;
mod text;

pub use class::{Change, Class, Kind, Part};
pub(crate) use draft::{Clue, Draft, Listing, align, count, diff_lines, quote, some_of};
pub(crate) use outline::SHOWN_PER_GROUP;

use class::keyed;
use serde::{Deserialize, Serialize};

/// The version of the JSON report.
pub(crate) const SCHEMA: u32 = 1;

/// The result of a comparison. Its JSON form is what `--format json` prints.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    pub schema: u32,
    /// The worst class of all findings.
    pub verdict: Class,
    /// The worst class outside debug information.
    pub program: Class,
    /// The worst class in debug information.
    pub debug: Class,
    /// What lies behind the findings, from severe to mild.
    #[serde(default)]
    pub causes: Vec<Cause>,
    /// Every difference, from severe to mild.
    pub findings: Vec<Finding>,
    /// What the verdict rests on or leaves out, such as a companion file that was not found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// One difference.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub class: Class,
    /// What it is about.
    pub kind: Kind,
    /// The demangled name of the thing that changed, or of what holds it or refers to it.
    pub subject: String,
    /// Whether it is in the program or in debug information.
    pub part: Part,
    /// Whether the subject is on both sides.
    pub change: Change,
    /// One line for people. Its wording may change between releases.
    pub summary: String,
    /// The path within the compared directories.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The member of an archive, or the slice of a universal file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    /// The source line that it comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// The difference itself, as lines of a diff.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Line>,
    /// An index into [`Report::causes`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<usize>,
}

/// A line of a source file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// The path that the debug information records.
    pub path: String,
    /// The line, from 1, or 0 where there is none.
    pub line: u64,
}

/// One line of a finding's details.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// Which input holds it.
    pub side: Side,
    /// The text, which may hold anything that the inputs do.
    pub text: String,
}

keyed! {
    /// Which input a line of details comes from.
    Side {
        /// Context that both inputs hold.
        Both = "both",
        /// Only the first input.
        A = "a",
        /// Only the second input.
        B = "b",
        /// A remark by dwarfdiff.
        Note = "note",
    }
}

/// One reason behind any number of findings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cause {
    /// What sort of cause it is.
    pub kind: CauseKind,
    /// The worst class among its findings.
    pub class: Class,
    /// One line for people.
    pub summary: String,
    /// What would remove it.
    pub fix: String,
    /// How many findings it explains.
    pub explains: usize,
}

keyed! {
    /// What sort of thing made two builds differ.
    CauseKind {
        /// Another compiler, linker or set of flags.
        Toolchain = "toolchain",
        /// Another build directory.
        Path = "path",
        /// The time of the build.
        Date = "date",
        /// Lines inserted in a source file.
        ShiftedLines = "shifted-lines",
        /// Counters and hashes in names.
        GeneratedNames = "generated-names",
        /// The order of the linker's inputs.
        LinkOrder = "link-order",
        /// Variables that gained or lost locations.
        DebugCoverage = "debug-coverage",
        /// The order in which the compiler wrote its output.
        CompilerOrder = "compiler-order",
        /// An id that differs though nothing else does.
        IdAlone = "id-alone",
    }
}

keyed! {
    /// A way to write a report.
    Format {
        /// For a terminal.
        Text = "text",
        /// Every finding, for programs.
        Json = "json",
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

impl Default for Report {
    fn default() -> Self {
        Report {
            schema: SCHEMA,
            verdict: Class::Identical,
            program: Class::Identical,
            debug: Class::Identical,
            causes: Vec::new(),
            findings: Vec::new(),
            notes: Vec::new(),
        }
    }
}

impl Report {
    /// The report in one of the output formats.
    pub fn render(&self, format: Format, style: Style) -> String {
        match format {
            Format::Text => text::render(self, style),
            Format::Json => serde_json::to_string_pretty(self).expect("a report has only string keys") + "\n",
        }
    }

    /// Adds another report's findings. Call `settle` afterwards.
    pub(crate) fn absorb(&mut self, other: Report) {
        let base = self.causes.len();
        self.causes.extend(other.causes);
        self.notes.extend(other.notes);
        self.findings.extend(
            other.findings.into_iter().map(|finding| Finding { cause: finding.cause.map(|at| base + at), ..finding }),
        );
    }

    /// Sorts the findings, states each cause once, and derives the verdicts.
    pub(crate) fn settle(&mut self) {
        self.findings.sort_by_key(|finding| std::cmp::Reverse(finding.class));
        let worst = |part| {
            self.findings.iter().find(|finding| finding.part == part).map_or(Class::Identical, |finding| finding.class)
        };
        (self.program, self.debug) = (worst(Part::Program), worst(Part::Debug));
        self.verdict = self.program.max(self.debug);
        self.notes.sort();
        self.notes.dedup();

        let stated = std::mem::take(&mut self.causes);
        let mut merged = std::collections::BTreeMap::new();
        for finding in &self.findings {
            if let Some(cause) = finding.cause.and_then(|at| stated.get(at)) {
                let first = || Cause { class: finding.class, explains: 0, ..cause.clone() };
                merged.entry((cause.kind, &cause.summary)).or_insert_with(first).explains += 1;
            }
        }
        self.causes = merged.into_values().collect();
        // Another toolchain explains more than its own findings, so it leads.
        self.causes.sort_by_key(|cause| (cause.kind != CauseKind::Toolchain, std::cmp::Reverse(cause.class)));
        let index: foldhash::HashMap<_, _> =
            self.causes.iter().enumerate().map(|(at, cause)| ((cause.kind, &cause.summary), at)).collect();
        for finding in &mut self.findings {
            finding.cause =
                finding.cause.and_then(|at| stated.get(at)).map(|cause| index[&(cause.kind, &cause.summary)]);
        }
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.render(Format::Text, Style::default()))
    }
}

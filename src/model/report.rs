//! What a comparison finds, as programs and JSON get it.

use super::{Cause, Change, Class, FunctionPair, Gate, Highlight, Kind, Outcome, Part, Picture, Reason};
use super::{Coverage, Reliance, Share, Site, keyed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The version of the JSON report.
pub(crate) const SCHEMA: u32 = 1;

/// The result of a comparison. Its JSON form is what `--format json` prints.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    /// Whether no finding fails the gate. The command's exit status follows it.
    #[serde(default)]
    pub passed: bool,
    /// The two paths that were compared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inputs: Option<[String; 2]>,
    /// What the findings were held against.
    #[serde(default)]
    pub gate: Gate,
    /// Present where the report covers only a share of the files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Share>,
    /// Whether no assumption was admitted, so that each finding that rests on one is at least `unknown`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    /// The assumptions that findings rest on, each once.
    #[serde(default)]
    pub assumptions: Vec<Reliance>,
    /// What lies behind the findings, from severe to mild.
    #[serde(default)]
    pub causes: Vec<Cause>,
    /// Every difference, from severe to mild.
    pub findings: Vec<Finding>,
    /// What the verdict rests on or leaves out, such as a companion file that was not found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Every file of two directories, identical or not, in the order in which a build makes them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<File>,
    /// What moved where, in a few of the files that differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Picture>,
    /// Which function stands for which, in the files that differ. It is filled only on request.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<FunctionPair>,
    /// How much a debugger can show, in the files that differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub coverage: Vec<Coverage>,
}

/// A file within the compared directories.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct File {
    /// Its relative path.
    pub path: String,
    /// The worst class among its findings.
    pub class: Class,
    /// Its place in a build.
    pub stage: Stage,
}

keyed! {
    /// A file's place in a build. A difference spreads from earlier stages to later ones.
    Stage {
        /// What a compiler writes.
        Object = "object",
        /// A static library.
        Archive = "archive",
        /// What a linker writes.
        Linked = "linked",
        /// Anything else, and a file that is on one side only.
        Other = "other",
    }
}

/// One difference.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    /// The subject's symbol as the file spells it, which is mangled in C++ and Rust.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symbol: Option<String>,
    /// For a function with no name, its addresses and something to know it by. The wording may change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Where the subject lies in the first input and in the second.
    #[serde(default, skip_serializing_if = "is_nowhere")]
    pub sites: [Option<Site>; 2],
    /// The imports, exports, libraries, strings and protections that came or went with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub highlights: Vec<Highlight>,
    /// What its class rests on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<Reliance>,
    /// The difference itself, as lines of a diff.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Line>,
    /// An index into the report's `causes`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<usize>,
    /// What the gate makes of it.
    #[serde(default = "Outcome::unjudged")]
    pub outcome: Outcome,
    /// An index into the gate's `allowances`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowance: Option<usize>,
    /// What becomes its `cause` when the report is settled.
    #[serde(skip)]
    pub(crate) reason: Option<Arc<Reason>>,
}

fn is_nowhere(sites: &[Option<Site>; 2]) -> bool {
    *sites == [None; 2]
}

/// A line of a source file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Source {
    /// The path that the debug information records.
    pub path: String,
    /// The line, from 1, or 0 where there is none.
    pub line: u64,
}

/// One line of a finding's details.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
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

impl Default for Report {
    fn default() -> Self {
        Report {
            schema: SCHEMA,
            verdict: Class::Identical,
            program: Class::Identical,
            debug: Class::Identical,
            passed: true,
            inputs: None,
            gate: Gate::default(),
            shard: None,
            strict: false,
            assumptions: Vec::new(),
            causes: Vec::new(),
            findings: Vec::new(),
            notes: Vec::new(),
            files: Vec::new(),
            pictures: Vec::new(),
            functions: Vec::new(),
            coverage: Vec::new(),
        }
    }
}

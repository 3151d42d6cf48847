//! Which findings fail a check. A gate never changes a class or the verdict.

use super::{CauseKind, Class, Kind, Pattern, Percent, keyed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a comparison must meet to pass.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Gate {
    /// The mildest class that fails.
    pub fail_on: Class,
    /// Whether findings in debug information never fail.
    #[serde(default)]
    pub ignore_debug: bool,
    /// Whether no finding fails, so that `max_coverage_loss` alone decides. Without that limit it has no effect.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignore_findings: bool,
    /// By how much the mean coverage of variables, or the number of source lines, may fall.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_coverage_loss: Option<Percent>,
    /// Other thresholds for some files. The last that matches counts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thresholds: Vec<Threshold>,
    /// Findings that are known and accepted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allowances: Vec<Allowance>,
}

/// The mildest class that fails in some files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Threshold {
    /// The files.
    pub file: Pattern,
    /// The class.
    pub fail_on: Class,
    /// Whether it matched no file. One shard cannot know, and says no.
    #[serde(default)]
    pub stale: bool,
}

/// Accepts the findings that meet all of its conditions.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Allowance {
    /// The file within the compared directories, or the name of either of two compared files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<Pattern>,
    /// The archive's member, where `*` stands for anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    /// The kind of finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// The finding's subject, where `*` stands for anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// The kind of cause that explains the finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<CauseKind>,
    /// The finding's class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    /// The source file that the finding comes from, or the end of its path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Pattern>,
    /// Why they are accepted.
    pub reason: String,
    /// Whether it matched nothing. One shard cannot know, and says no.
    #[serde(default)]
    pub stale: bool,
}

keyed! {
    /// What the gate makes of a finding.
    Outcome {
        /// It is below the threshold.
        Passes = "passes",
        /// It is at or above the threshold.
        Fails = "fails",
        /// An allowance accepts it.
        Allowed = "allowed",
        /// The gate ignores it, with all debug information or with all findings.
        Ignored = "ignored",
    }
}

impl Outcome {
    pub(crate) fn unjudged() -> Self {
        Outcome::Fails
    }

    pub(crate) fn is_waived(self) -> bool {
        matches!(self, Outcome::Allowed | Outcome::Ignored)
    }
}

impl Default for Gate {
    fn default() -> Self {
        Gate {
            fail_on: Class::Unknown,
            ignore_debug: false,
            ignore_findings: false,
            max_coverage_loss: None,
            thresholds: Vec::new(),
            allowances: Vec::new(),
        }
    }
}

impl Gate {
    pub(crate) fn waives(&self) -> bool {
        self.ignore_debug || !self.allowances.is_empty()
    }

    pub(crate) fn is_of_coverage_alone(&self) -> bool {
        self.ignore_findings && self.max_coverage_loss.is_some()
    }
}

impl Threshold {
    /// The mildest class that fails in the files that match.
    pub fn new(file: Pattern, fail_on: Class) -> Self {
        Threshold { file, fail_on, stale: false }
    }
}

impl Allowance {
    /// An allowance with no condition yet, which accepts nothing. Set at least one of its fields.
    pub fn new(reason: impl Into<String>) -> Self {
        let (file, member, kind, subject, cause, class, source) = Default::default();
        Allowance { file, member, kind, subject, cause, class, source, reason: reason.into(), stale: false }
    }

    pub(crate) fn has_condition(&self) -> bool {
        self.conditions().next().is_some()
    }

    /// The keys and values of its conditions, as a policy file has them.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let conditions = [
            ("file", self.file.as_ref().map(Pattern::as_str)),
            ("member", self.member.as_deref()),
            ("kind", self.kind.map(Kind::key)),
            ("subject", self.subject.as_deref()),
            ("cause", self.cause.map(CauseKind::key)),
            ("class", self.class.map(Class::key)),
            ("source", self.source.as_ref().map(Pattern::as_str)),
        ];
        conditions.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

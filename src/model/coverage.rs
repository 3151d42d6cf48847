//! How much a debugger can show of each build, whether or not their code is the same.

use super::{Percent, Source};
use crate::util::sequence::both;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The debug coverage of one pair of files. Each array of two has the first input's value, then the second's.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Coverage {
    /// The path within the compared directories.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The member of an archive or package.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    /// The figures of all functions. Without them, the lists hold only variables that changed functions have in both builds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub totals: Option<[CoverageTotals; 2]>,
    /// How many variables and parameters either build has.
    pub compared: u64,
    /// How many units could not be read, and are left out.
    pub unread: u64,
    /// The variables and parameters whose coverage differs, from the greatest loss to the greatest gain.
    pub variables: Vec<VariableCoverage>,
    /// The functions that are inlined another number of times, from the greatest loss to the greatest gain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<InlinedCalls>,
    /// The source files in which a breakpoint can be set on other lines, from the greatest loss on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<LineCoverage>,
}

/// The figures of one build.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CoverageTotals {
    /// The mean coverage of all compared variables and parameters. One that this build lacks counts as 0.
    pub mean: Percent,
    /// How many of them have a location nowhere.
    pub unlocated: u64,
    /// The sums for local variables, as `llvm-dwarfdump --statistics` has them.
    pub variables: Covered,
    /// The same for parameters.
    pub parameters: Covered,
    /// The number of inlined calls.
    pub calls: u64,
    /// The number of source lines that start a statement.
    pub lines: u64,
}

/// Bytes of code.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Covered {
    /// Those in which a variable is in scope.
    pub scope: u64,
    /// Those of them in which it has a location or a constant value.
    pub covered: u64,
}

/// One variable of the source, summed over all copies of its function.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct VariableCoverage {
    /// The function that declares it.
    pub function: String,
    /// Its name.
    pub name: String,
    /// Whether it is a parameter.
    pub parameter: bool,
    /// Where it is declared.
    pub source: Source,
    /// Its bytes. A build that lacks it has a scope of 0.
    pub bytes: [Covered; 2],
}

/// The inlined calls of one function.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct InlinedCalls {
    /// The function that is called.
    pub function: String,
    /// Where it is declared.
    pub source: Source,
    /// How many there are.
    pub counts: [u64; 2],
}

/// The lines of one source file that start a statement in one build alone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LineCoverage {
    /// As much of the end of its path as tells it from other files.
    pub path: String,
    /// Those of the first build.
    pub lost: Vec<u64>,
    /// Those of the second.
    pub gained: Vec<u64>,
}

impl Covered {
    /// The share of the scope that is covered.
    pub fn share(self) -> Percent {
        Percent::of(self.covered, self.scope)
    }

    pub(crate) fn add(&mut self, more: Covered) {
        self.scope = self.scope.saturating_add(more.scope);
        self.covered = self.covered.saturating_add(more.covered);
    }
}

impl VariableCoverage {
    /// The change of its share, times its smaller scope, so that a function that only grew or shrank weighs nothing.
    /// A gain is negative.
    pub fn bytes_lost(&self) -> i64 {
        let scopes = self.bytes.iter().map(|bytes| bytes.scope).filter(|&scope| scope > 0);
        let (scope, [a, b]) = (scopes.min().unwrap_or(0).min(i64::MAX as u64), self.bytes.map(Covered::share));
        a.above(b).times(scope) as i64 - b.above(a).times(scope) as i64
    }
}

impl CoverageTotals {
    /// The figures of several files together, if any has them.
    pub(crate) fn of(files: &[Coverage]) -> Option<[CoverageTotals; 2]> {
        let measured = || files.iter().filter_map(|file| Some((file.totals.as_ref()?, file.compared)));
        measured().next()?;
        Some(both(|side| {
            let mean = Percent::mean(measured().map(|(totals, compared)| (totals[side].mean, compared)));
            let mut sum = CoverageTotals { mean, ..CoverageTotals::default() };
            for (totals, _) in measured() {
                sum.unlocated = sum.unlocated.saturating_add(totals[side].unlocated);
                sum.variables.add(totals[side].variables);
                sum.parameters.add(totals[side].parameters);
                sum.calls = sum.calls.saturating_add(totals[side].calls);
                sum.lines = sum.lines.saturating_add(totals[side].lines);
            }
            sum
        }))
    }

    /// By how many points the mean coverage fell, and by what share the number of lines did.
    pub(crate) fn losses([a, b]: &[CoverageTotals; 2]) -> [Percent; 2] {
        [a.mean.above(b.mean), Percent::of(a.lines.saturating_sub(b.lines), a.lines)]
    }
}

//! Holds findings against a gate.

use crate::model::{Allowance, Cause, CoverageTotals, Finding, Outcome, Part, Pattern, Report, Source, name_matches};
use std::path::Path;

impl Allowance {
    fn covers(&self, finding: &Finding, cause: Option<&Cause>, is_in: impl Fn(&Pattern) -> bool) -> bool {
        let mut names = [&finding.subject].into_iter().chain(&finding.symbol);
        self.has_condition()
            && self.kind.is_none_or(|kind| kind == finding.kind)
            && self.class.is_none_or(|class| class == finding.class)
            && self.cause.is_none_or(|kind| cause.is_some_and(|cause| cause.kind == kind))
            && self.subject.as_ref().is_none_or(|subject| names.any(|name| name_matches(subject, name)))
            && self.member.as_ref().is_none_or(|own| finding.member.as_ref().is_some_and(|it| name_matches(own, it)))
            && self.source.as_ref().is_none_or(|own| finding.source.as_ref().is_some_and(|it| it.lies_in(own)))
            && self.file.as_ref().is_none_or(is_in)
    }
}

impl Source {
    /// A recorded path starts wherever the build ran, so the pattern may start at any of its directories.
    fn lies_in(&self, pattern: &Pattern) -> bool {
        let path = self.path.replace('\\', "/");
        pattern.matches(&path) || path.match_indices('/').any(|(at, _)| pattern.matches(&path[at + 1..]))
    }
}

impl Report {
    pub(crate) fn judge(&mut self) {
        let gate = &mut self.gate;
        let names: Vec<_> = self.inputs.iter().flatten().filter_map(|input| Path::new(input).file_name()).collect();
        let is_given = |pattern: &Pattern| names.iter().any(|name| pattern.matches(name));
        let mut used = vec![false; gate.allowances.len()];
        for finding in &mut self.findings {
            let is_in = |it: &Pattern| finding.file.as_ref().map_or_else(|| is_given(it), |file| it.matches(file));
            let threshold = gate.thresholds.iter().rfind(|threshold| is_in(&threshold.file));
            let cause = finding.cause.and_then(|at| self.causes.get(at));
            let mut first = None;
            for (at, _) in gate.allowances.iter().enumerate().filter(|(_, it)| it.covers(finding, cause, is_in)) {
                used[at] = true;
                first.get_or_insert(at);
            }
            finding.allowance = first;
            finding.outcome = match first {
                Some(_) => Outcome::Allowed,
                None if gate.is_of_coverage_alone() || gate.ignore_debug && finding.part == Part::Debug => {
                    Outcome::Ignored
                }
                None if finding.class >= threshold.map_or(gate.fail_on, |it| it.fail_on) => Outcome::Fails,
                None => Outcome::Passes,
            };
        }
        for (allowance, used) in gate.allowances.iter_mut().zip(used) {
            allowance.stale = !used && self.shard.is_none();
        }
        for threshold in &mut gate.thresholds {
            let applies = match self.files.is_empty() {
                true => is_given(&threshold.file),
                false => self.files.iter().any(|file| threshold.file.matches(&file.path)),
            };
            threshold.stale = !applies && self.shard.is_none();
        }
        self.passed = self.findings.iter().all(|finding| finding.outcome != Outcome::Fails) && self.keeps_coverage();
    }

    /// What could not be measured may have been lost.
    pub(crate) fn keeps_coverage(&self) -> bool {
        let Some(most) = self.gate.max_coverage_loss else { return true };
        match CoverageTotals::of(&self.coverage) {
            // Only the merged report has the totals.
            _ if self.shard.is_some() => true,
            Some(totals) => {
                self.coverage.iter().all(|file| file.unread == 0)
                    && CoverageTotals::losses(&totals).iter().all(|&loss| loss <= most)
            }
            None => self.verdict.is_calm(),
        }
    }
}

//! Holds findings against a gate.

use crate::model::{Allowance, Finding, Gate, Outcome, Part, Pattern, Report, name_matches};

impl Allowance {
    fn covers(&self, finding: &Finding, is_in: impl Fn(&Pattern) -> bool) -> bool {
        self.kind.is_none_or(|kind| kind == finding.kind)
            && self.subject.as_ref().is_none_or(|subject| name_matches(subject, &finding.subject))
            && self.member.as_ref().is_none_or(|own| finding.member.as_ref().is_some_and(|it| name_matches(own, it)))
            && self.file.as_ref().is_none_or(is_in)
    }
}

impl Report {
    /// The same findings, held against another gate.
    #[must_use]
    pub fn judged(mut self, gate: Gate) -> Self {
        self.gate = gate;
        self.settle();
        self
    }

    pub(crate) fn judge(&mut self) {
        let gate = &mut self.gate;
        let names: Vec<_> =
            self.inputs.iter().flatten().filter_map(|input| std::path::Path::new(input).file_name()).collect();
        let mut used = vec![false; gate.allowances.len()];
        for finding in &mut self.findings {
            let is_in = |pattern: &Pattern| match &finding.file {
                Some(file) => pattern.matches(file),
                None => names.iter().any(|name| pattern.matches(name)),
            };
            let threshold = gate.thresholds.iter().rfind(|threshold| is_in(&threshold.file));
            let mut first = None;
            for (at, _) in gate.allowances.iter().enumerate().filter(|(_, it)| it.covers(finding, is_in)) {
                used[at] = true;
                first.get_or_insert(at);
            }
            finding.allowance = first;
            finding.outcome = match first {
                Some(_) => Outcome::Allowed,
                None if gate.ignore_debug && finding.part == Part::Debug => Outcome::Ignored,
                None if finding.class >= threshold.map_or(gate.fail_on, |it| it.fail_on) => Outcome::Fails,
                None => Outcome::Passes,
            };
        }
        for (allowance, used) in gate.allowances.iter_mut().zip(used) {
            allowance.stale = !used && self.shard.is_none();
        }
        self.passed = self.findings.iter().all(|finding| finding.outcome != Outcome::Fails);
    }
}

//! Derives all that follows from a report's findings.

use crate::model::{Cause, CauseKind, Class, Part, Picture, Reason, Reliance, Report};
use foldhash::HashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;

impl Cause {
    /// What two statements of one cause have in common. Each file shows a directory in places of its own.
    fn identity(&self) -> (CauseKind, &[String]) {
        (self.kind, self.directories.as_ref().map_or(std::slice::from_ref(&self.summary), |it| &it.paths))
    }

    fn take_in(&mut self, other: &Cause) {
        self.explains += 1;
        if let (Some(own), Some(more)) = (&mut self.directories, &other.directories)
            && !(own.places.is_superset(&more.places) && own.compilers.is_superset(&more.compilers))
        {
            own.places.extend(&more.places);
            own.compilers.extend(&more.compilers);
            let worded = Cause::from(&Reason::Directory(own.clone()));
            (self.summary, self.fix) = (worded.summary, worded.fix);
        }
    }
}

impl Report {
    /// Sorts the findings, states each cause once, and derives the verdicts.
    ///
    /// The result does not depend on the order in which files were absorbed, which is what lets shards merge.
    pub(crate) fn settle(&mut self) {
        if self.strict {
            self.refuse_assumptions();
        }
        self.files.sort_by(|a, b| (a.stage, &a.path).cmp(&(b.stage, &b.path)));
        let ranks: HashMap<_, _> = self.files.iter().enumerate().map(|(at, file)| (&file.path, at)).collect();
        let rank = |file: &Option<String>| file.as_ref().and_then(|file| ranks.get(file));
        self.findings.sort_by_cached_key(|finding| (Reverse(finding.class), rank(&finding.file)));
        self.functions.sort_by_cached_key(|pair| rank(&pair.file));
        self.coverage.sort_by_cached_key(|coverage| rank(&coverage.file));
        Picture::select(&mut self.pictures);
        let worst = |part| {
            self.findings.iter().find(|finding| finding.part == part).map_or(Class::Identical, |finding| finding.class)
        };
        (self.program, self.debug) = (worst(Part::Program), worst(Part::Debug));
        self.verdict = self.program.max(self.debug);
        self.assumptions = Reliance::totals(self.findings.iter().flat_map(|finding| &finding.assumptions));
        self.notes.sort();
        self.notes.dedup();
        self.merge_causes();
        self.judge();
    }

    fn refuse_assumptions(&mut self) {
        let mut raised = foldhash::HashSet::default();
        for finding in self.findings.iter_mut().filter(|it| it.class.is_calm() && !it.assumptions.is_empty()) {
            finding.class = Class::Unknown;
            raised.extend(finding.file.as_ref());
        }
        for file in self.files.iter_mut().filter(|file| raised.contains(&file.path)) {
            file.class = file.class.max(Class::Unknown);
        }
    }

    fn merge_causes(&mut self) {
        let mut stated = std::mem::take(&mut self.causes);
        let mut worded = HashMap::default();
        for finding in &mut self.findings {
            if let Some(reason) = finding.reason.take() {
                finding.cause = Some(*worded.entry(reason).or_insert_with_key(|reason| {
                    stated.push(Cause::from(&**reason));
                    stated.len() - 1
                }));
            }
        }
        let mut merged = BTreeMap::new();
        for finding in &self.findings {
            if let Some(cause) = finding.cause.and_then(|at| stated.get(at)) {
                let first = || Cause { class: finding.class, explains: 0, ..cause.clone() };
                merged.entry(cause.identity()).or_insert_with(first).take_in(cause);
            }
        }
        self.causes = merged.into_values().collect();
        let is_echo = |cause: &Cause| cause.kind == CauseKind::CarriedHash;
        self.causes.sort_by_key(|cause| (is_echo(cause), Reverse(cause.class), cause.kind.is_side_effect()));
        let index: HashMap<_, _> = self.causes.iter().enumerate().map(|(at, cause)| (cause.identity(), at)).collect();
        for finding in &mut self.findings {
            finding.cause = finding.cause.and_then(|at| stated.get(at)).map(|cause| index[&cause.identity()]);
        }
    }
}

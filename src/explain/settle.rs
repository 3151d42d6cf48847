//! Putting reports together, and deriving what follows from their findings.

use crate::model::{Cause, CauseKind, Class, Draft, File, Finding, Part, Picture, Report};
use std::collections::{BTreeMap, BTreeSet};

/// Ends the summary of a cause before a list of places, which differs from file to file.
pub const SHOWS_IN: &str = ", which shows in ";

impl Cause {
    fn identity(&self) -> (CauseKind, &str) {
        (self.kind, self.summary.rsplit_once(SHOWS_IN).map_or(&self.summary, |(what, _)| what))
    }

    /// Counts one more finding, and adds the places and advice that its file has.
    fn take_in(&mut self, other: &Cause) {
        self.explains += 1;
        let union = |lists: [&str; 2], separator| {
            let items: BTreeSet<_> = lists.iter().flat_map(|list| list.split(separator)).collect();
            Vec::from_iter(items).join(separator)
        };
        if (&self.summary, &self.fix) != (&other.summary, &other.fix)
            && let [Some((what, own)), Some((_, more))] = [&*self, other].map(|it| it.summary.rsplit_once(SHOWS_IN))
        {
            self.summary = format!("{what}{SHOWS_IN}{}", union([own, more], ", "));
            self.fix = union([&self.fix, &other.fix], "; ");
        }
    }
}

impl Report {
    /// Adds another report's findings. Call `settle` afterwards.
    pub(crate) fn absorb(&mut self, other: Report) {
        let base = self.causes.len();
        self.causes.extend(other.causes);
        self.notes.extend(other.notes);
        self.files.extend(other.files);
        self.pictures.extend(other.pictures);
        self.findings.extend(
            other.findings.into_iter().map(|finding| Finding { cause: finding.cause.map(|at| base + at), ..finding }),
        );
    }

    /// Adds a finding whose cause is plain without inference. Call `settle` afterwards.
    pub(crate) fn explain(&mut self, draft: Draft, kind: CauseKind, summary: &str, fix: &str) {
        let class = draft.class;
        self.findings.push(Finding { cause: Some(self.causes.len()), ..draft.into() });
        self.causes.push(Cause { kind, class, summary: summary.to_owned(), fix: fix.to_owned(), explains: 1 });
    }

    /// Makes this the report of a member of a container.
    pub(crate) fn within_member(&mut self, name: &str) {
        let of_findings = self.findings.iter_mut().map(|finding| &mut finding.member);
        for member in of_findings.chain(self.pictures.iter_mut().map(|picture| &mut picture.member)) {
            *member = Some(member.as_ref().map_or(name.to_owned(), |inner| format!("{name}({inner})")));
        }
    }

    /// Makes this the report of one file of a tree.
    pub(crate) fn within_file(&mut self, file: File) {
        let of_findings = self.findings.iter_mut().map(|finding| &mut finding.file);
        for path in of_findings.chain(self.pictures.iter_mut().map(|picture| &mut picture.file)) {
            *path = Some(file.path.clone());
        }
        self.files = vec![file];
    }

    /// Sorts the findings, states each cause once, and derives the verdicts.
    ///
    /// The result does not depend on the order in which files were absorbed, which is what lets shards merge.
    pub(crate) fn settle(&mut self) {
        self.files.sort_by(|a, b| (a.stage, &a.path).cmp(&(b.stage, &b.path)));
        let ranks: foldhash::HashMap<_, _> = self.files.iter().enumerate().map(|(at, file)| (&file.path, at)).collect();
        self.findings.sort_by_cached_key(|finding| {
            (std::cmp::Reverse(finding.class), finding.file.as_ref().and_then(|file| ranks.get(file)))
        });
        self.judge();
        Picture::select(&mut self.pictures);
        let worst = |part| {
            self.findings.iter().find(|finding| finding.part == part).map_or(Class::Identical, |finding| finding.class)
        };
        (self.program, self.debug) = (worst(Part::Program), worst(Part::Debug));
        self.verdict = self.program.max(self.debug);
        self.notes.sort();
        self.notes.dedup();

        let mut stated = std::mem::take(&mut self.causes);
        let mut worded = foldhash::HashMap::default();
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
        // Another toolchain explains more than its own findings, so it leads.
        self.causes.sort_by_key(|cause| (cause.kind != CauseKind::Toolchain, std::cmp::Reverse(cause.class)));
        let index: foldhash::HashMap<_, _> =
            self.causes.iter().enumerate().map(|(at, cause)| (cause.identity(), at)).collect();
        for finding in &mut self.findings {
            finding.cause = finding.cause.and_then(|at| stated.get(at)).map(|cause| index[&cause.identity()]);
        }
    }
}

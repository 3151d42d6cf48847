//! Assembles a report: from drafts, from the reports of members and files, and from saved ones.

mod saved;
mod settle;

use crate::model::{Draft, File, Finding, Gate, Options, Report};

impl Report {
    /// The same findings, held against another gate.
    #[must_use]
    pub fn judged(mut self, gate: Gate) -> Self {
        self.gate = gate;
        self.settle();
        self
    }

    /// The same report with no assumption admitted: each finding that rests on one is at least `unknown`.
    #[must_use]
    pub fn strictly(mut self) -> Self {
        self.strict = true;
        self.settle();
        self
    }

    /// The last step of a comparison.
    pub(crate) fn concluded(mut self, options: &Options) -> Self {
        if options.progress.is_cancelled() {
            // Work was skipped, so nothing that was found can be trusted.
            self = Report::from_iter([Draft::cancelled()]);
            return self.judged(Gate::default());
        }
        self.strict = options.strict;
        self.judged(options.gate.clone())
    }

    /// Adds another report's findings. Call `settle` afterwards.
    pub(crate) fn absorb(&mut self, other: Report) {
        let base = self.causes.len();
        self.causes.extend(other.causes);
        self.notes.extend(other.notes);
        self.files.extend(other.files);
        self.pictures.extend(other.pictures);
        self.functions.extend(other.functions);
        self.coverage.extend(other.coverage);
        self.findings.extend(
            other.findings.into_iter().map(|finding| Finding { cause: finding.cause.map(|at| base + at), ..finding }),
        );
    }

    /// Makes this the report of a member of a container.
    pub(crate) fn within_member(&mut self, name: &str) {
        let members = (self.findings.iter_mut().map(|finding| &mut finding.member))
            .chain(self.pictures.iter_mut().map(|picture| &mut picture.member))
            .chain(self.functions.iter_mut().map(|pair| &mut pair.member))
            .chain(self.coverage.iter_mut().map(|coverage| &mut coverage.member));
        for member in members {
            *member = Some(member.as_ref().map_or(name.to_owned(), |inner| format!("{name}({inner})")));
        }
    }

    /// Makes this the report of one file of a tree.
    pub(crate) fn within_file(&mut self, file: File) {
        let paths = (self.findings.iter_mut().map(|finding| &mut finding.file))
            .chain(self.pictures.iter_mut().map(|picture| &mut picture.file))
            .chain(self.functions.iter_mut().map(|pair| &mut pair.file))
            .chain(self.coverage.iter_mut().map(|coverage| &mut coverage.file));
        for path in paths {
            *path = Some(file.path.clone());
        }
        self.files = vec![file];
    }
}

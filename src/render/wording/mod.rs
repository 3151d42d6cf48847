//! Turns typed differences into sentences.

mod cause;
mod container;
mod debug;
mod ir;
mod program;
mod proof;

use crate::model::{Change, Difference, Draft, Finding, Outcome};

impl From<Draft> for Finding {
    fn from(draft: Draft) -> Self {
        let mut summary = match &draft.difference {
            Difference::Container(difference) => container::summary(difference, &draft.subject),
            Difference::Debug(difference) => debug::summary(difference, &draft.subject),
            Difference::Ir(difference) => ir::summary(difference, &draft.subject),
            Difference::Program(difference) => program::summary(difference, &draft.subject),
            Difference::Proof(difference) => proof::summary(difference, &draft.subject),
            Difference::Text(text) => text.clone(),
        };
        summary += match draft.change {
            Change::Changed => "",
            Change::Removed => " is only in the first",
            Change::Added => " is only in the second",
        };
        let Draft { class, kind, subject, part, change, member, source, details, cause, reason, .. } = draft;
        let (file, outcome, allowance) = (None, Outcome::unjudged(), None);
        Finding {
            class,
            kind,
            subject,
            part,
            change,
            summary,
            file,
            member,
            source,
            details,
            cause,
            outcome,
            allowance,
            reason,
        }
    }
}

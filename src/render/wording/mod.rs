//! Turns typed differences into sentences.

mod cause;
mod container;
mod debug;
mod fix;
mod ir;
mod program;
mod proof;

use crate::model::{Change, Difference, Draft, Finding, Outcome, Reliance};

impl From<Draft> for Finding {
    fn from(draft: Draft) -> Self {
        let title = draft.nameless.as_ref().map(program::title);
        let mut summary = match &draft.difference {
            Difference::Cancelled => "the comparison was cancelled".to_owned(),
            Difference::Container(difference) => container::summary(difference, &draft.subject),
            Difference::Debug(difference) => debug::summary(difference, &draft.subject),
            Difference::Ir(difference) => ir::summary(difference, &draft.subject),
            Difference::Program(difference) => program::summary(difference, title.as_ref().unwrap_or(&draft.subject)),
            Difference::Proof(difference) => proof::summary(difference, title.as_ref().unwrap_or(&draft.subject)),
        };
        summary += match draft.change {
            Change::Changed => "",
            Change::Removed => " is only in the first",
            Change::Added => " is only in the second",
        };
        Finding {
            class: draft.class,
            kind: draft.kind,
            subject: draft.subject,
            part: draft.part,
            change: draft.change,
            summary,
            file: None,
            member: draft.member,
            source: draft.source,
            symbol: draft.symbol,
            title,
            sites: draft.sites,
            highlights: std::collections::BTreeSet::from_iter(draft.highlights).into_iter().collect(),
            assumptions: Reliance::totals(&draft.assumptions),
            details: draft.details,
            cause: None,
            outcome: Outcome::unjudged(),
            allowance: None,
            reason: draft.reason,
        }
    }
}

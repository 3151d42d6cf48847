//! Who put the same things in another order: the source, the compiler, or the link line.

use crate::model::{Clue, Draft, Kind, Part, Reason};

pub struct Orders {
    is_linked: bool,
    link: Option<Reason>,
    source: Option<Reason>,
    /// Anything that grows or changes pushes its neighbours around, and that needs no cause of its own.
    has_changes: bool,
    /// A compiler describes a type where it is first used, so another declaration moves DIEs.
    has_other_declarations: bool,
}

/// Whether lines of a source file passed each other. Those that were only pushed down have a clue.
fn is_rearranged(draft: &Draft) -> bool {
    draft.kind == Kind::LineShift && draft.clue.is_none()
}

impl Orders {
    pub fn gather(drafts: &[Draft], is_linked: bool) -> Self {
        let is_relinked = drafts.iter().any(|it| matches!(it.clue, Some(Clue::InputsMoved(_))) && it.reason.is_none());
        let reorders_constructors =
            drafts.iter().any(|it| it.kind == Kind::Constructors && matches!(it.clue, Some(Clue::Permuted)));
        let has_changes = drafts.iter().any(|draft| matches!(draft.kind, Kind::Code | Kind::Data));
        let rearranged = drafts.iter().filter(|draft| is_rearranged(draft));
        let files: Vec<_> = rearranged.map(|draft| draft.subject.clone()).collect();
        Orders {
            is_linked,
            link: is_relinked.then_some(Reason::LinkOrder { reorders_constructors }),
            source: (!files.is_empty()).then_some(Reason::SourceOrder(files)),
            has_changes,
            has_other_declarations: drafts
                .iter()
                .any(|it| matches!(it.kind, Kind::Type | Kind::Declaration) && !it.class.is_calm()),
        }
    }

    pub fn reason(&self, draft: &Draft) -> Option<Reason> {
        let is_placed = matches!(draft.kind, Kind::Layout | Kind::Constructors);
        match draft.clue {
            _ if draft.kind == Kind::LinkOrder => self.link.clone(),
            // An edit can make lines pass each other too.
            _ if is_rearranged(draft) => self.source.clone().filter(|_| !self.has_changes),
            Some(Clue::Permuted) if is_placed && self.link.is_some() => self.link.clone(),
            Some(Clue::Permuted) if self.source.is_some() => self.source.clone(),
            Some(Clue::Permuted) if draft.kind == Kind::Layout && self.has_changes => None,
            Some(Clue::Permuted) if draft.kind == Kind::DieOrder && self.has_other_declarations => None,
            Some(Clue::Permuted) if is_placed && self.is_linked && draft.part == Part::Program => Some(Reason::Layout),
            Some(Clue::Permuted) => Some(Reason::CompilerOrder),
            _ => None,
        }
    }
}

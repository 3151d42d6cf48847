//! Changes that a move alone could cause, in a linked file whose references are not all followed.
//!
//! An offset that was not followed reads as a changed constant. One finding stands for all that may be no more than that.

use super::{Group, Lead};
use crate::arch::{self, Usage};
use crate::image::{Purpose, Role};
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind, Line, Thing};
use crate::program::{Fate, Match, Program};
use crate::util::Side;
use crate::util::sequence::both;

/// Takes such groups and all strays out, if anything moved that an unseen reference may lead to.
pub fn fold(program: &Program, groups: &mut Vec<Group>, strays: &mut [Vec<usize>; 2]) -> Option<Draft> {
    let this = &program.graphs[0];
    let is_pinned = std::cell::LazyCell::new(|| {
        program.graphs.iter().flat_map(|side| &side.layout.references).any(|it| it.kind == arch::kind::UNFOLLOWED)
    });
    let is_displaced = |matched: &Match| {
        let sections = both(|side| program.graphs[side].section(matched.atoms[side] as usize));
        // Thread-local offsets count from the section.
        let is_thread_local = sections[0].purpose == Purpose::ThreadLocal;
        let origin = if is_thread_local { sections[1].address.wrapping_sub(sections[0].address) } else { 0 };
        matched.shift() != origin && (sections.iter().any(|it| it.rigid) || *is_pinned)
    };
    if !this.image.is_linked()
        || !arch::has_unseen_offsets(this.image.space())
        || !program.matches.iter().any(is_displaced)
    {
        return None;
    }
    let is_adrift = |group: &mut Group| match group.lead {
        Lead::Changed(lead) => lead.fate == Fate::Changed && may_have_moved(program, lead),
        Lead::Lone(..) => false,
    };
    let name = |group: Group| Some(Line::both(this.name(program.owner(group.lead.changed()?).atoms[0] as usize)));
    let mut names: Vec<_> = groups.extract_if(.., is_adrift).filter_map(name).collect();
    names.dedup();
    if names.is_empty() {
        return None;
    }
    strays.iter_mut().for_each(Vec::clear);
    let draft = Draft::new(Class::Unknown, Kind::Layout, "offsets", InProgram::Adrift(names.len()));
    Some(draft.details(names).about(Thing::adrift()))
}

fn may_have_moved(program: &Program, matched: &Match) -> bool {
    let (this, atom) = (&program.graphs[0], matched.atoms[0] as usize);
    let [a, b] = both(|side| program.graphs[side].image.bytes(matched.ranges[side].clone()));
    if !this.atom(atom).is_code() && !this.is_landmark(atom) {
        // Two texts that users lead to differ wherever they lie.
        let is_seen = this.layout.references.get(matched.leads[0] as usize).is_some_and(|it| it.usage != Usage::Maybe);
        return !(is_seen && program.texts(matched).is_some_and(|texts| texts.iter().all(|text| text.len() > 3)));
    }
    let is_in_reference = |offset: u64| {
        Side::both().any(|side| {
            let at = matched.ranges[side].start + offset;
            let nearby =
                program.graphs[side].references_in(at.saturating_sub(7).max(matched.ranges[side].start)..at + 1);
            nearby.iter().any(|reference| at < reference.end())
        })
    };
    let fields = if this.atom(atom).is_code() {
        arch::offset_fields(&this.image.code(matched.ranges[0].clone()))
    } else {
        Vec::new()
    };
    let may_be_offset = |offset: u64| {
        let at = matched.ranges[0].start + offset;
        is_in_reference(offset) || crate::util::sequence::range_at(&fields, at).is_some()
    };
    let mut differing = (0..).zip(a.iter().zip(b)).filter(|(_, (a, b))| a != b);
    a.len() == b.len()
        && this.section(atom).role != Role::Opaque
        && !this.section(atom).is_ordered()
        && differing.all(|(offset, _)| may_be_offset(offset))
}

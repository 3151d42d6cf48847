//! Whether the things that two sections share were free to move as they did.

use super::contents::Contents;
use super::drafts::{draft, of_sizes};
use super::spacing::Spacing;
use crate::image::{Purpose, Role, Section};
use crate::model::difference::SectionFault;
use crate::model::{Class, Draft, Line, Origin, Thing};
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::text::lossy;

pub enum Fault {
    /// Something moves that a reference may lead to which is not followed.
    Unfollowed,
    Other(Box<Draft>),
}

/// Whether all code of a linked file keeps its offset. Data that grows before the code shifts all of it.
pub fn is_code_in_place(program: &Program) -> bool {
    let mut code = program.matches.iter().filter(|matched| program.graphs[0].atom(matched.atoms[0] as usize).is_code());
    let is_in_place = |matched: &Match| {
        let [a, b] = both(|side| {
            let start = program.graphs[side].section(matched.atoms[side] as usize).address;
            matched.ranges[side].start - start..matched.ranges[side].end - start
        });
        a == b
    };
    program.graphs[0].image.is_linked() && code.all(is_in_place)
}

pub fn fault(shared: &Spacing, held: [Contents; 2], is_code_in_place: bool) -> Option<Fault> {
    let Spacing { program, sections: sections @ [a, b], matches, moved } = *shared;
    let (has_changes, has_failures) = (held.iter().any(|it| it.has_changes), held.iter().any(|it| it.has_failures));
    let base = |side: Side| match program.graphs[side].image.is_linked() && a.purpose != Purpose::ThreadLocal {
        true => 0,
        false => sections[side].address,
    };
    let shifted = matches.iter().any(|it| it.ranges[0].start - base(Side::A) != it.ranges[1].start - base(Side::B));
    // Whoever walks a list also counts on the distances in it.
    let is_respaced = || a.size != b.size || matches.iter().any(|it| it.shift() != b.address.wrapping_sub(a.address));
    let is_rigid = a.rigid || b.rigid || held[0].is_pinned || held[1].is_pinned;
    let of_order = || Some(draft(Class::Semantic, a, SectionFault::Order));
    let found = match () {
        _ if a.is_ordered() && a.role == Role::Variable && (moved > 0 || !has_changes && is_respaced()) => of_order(),
        _ if !has_failures && is_rigid && shifted && a.role != Role::Opaque => return Some(Fault::Unfollowed),
        _ if !has_failures && a.is_ordered() && moved > 0 => of_order(),
        _ if !has_changes => in_zeros(shared, held, shifted, is_code_in_place),
        _ if a.name != b.name || a.is_linker_made() => None,
        _ if shared.grows_beside_changes() => Some(of_sizes(sections, SectionFault::Size)),
        _ => (held[0].has_pieces && !has_failures).then(|| shared.uneven_gap(is_code_in_place)).flatten(),
    };
    found.map(|it| Fault::Other(it.into()))
}

/// What the zeros tell of two sections in which all else is the same.
fn in_zeros(shared: &Spacing, held: [Contents; 2], shifted: bool, is_code_in_place: bool) -> Option<Draft> {
    let Spacing { program, sections: sections @ [a, b], moved, .. } = *shared;
    let image = program.graphs[0].image;
    if image.sizes_inferred
        && !image.is_linked()
        && matches!(a.role, Role::Constant | Role::Variable)
        && moved == 0
        && (shifted || a.size != b.size)
        && sections.iter().all(|section| !section.is_merged())
    {
        // With everything in one order, the padding would be the same too.
        Some(of_sizes(sections, SectionFault::TrailingZeros))
    } else if is_code_in_place
        && (a.role == Role::Variable && shared.is_cut_elsewhere() || a.role == Role::Constant && shared.is_only_recut())
    {
        Some(draft(Class::Unknown, a, SectionFault::UsedElsewhere))
    } else if (held[0].has_pieces || held[1].has_pieces)
        && (!a.is_merged() || image.is_linked())
        && a.name == b.name
        && shared.is_resized(is_code_in_place)
    {
        // Zeros at the end of nameless data pass for padding, so only the total can tell.
        Some(of_sizes(sections, SectionFault::Size))
    } else {
        (held[0].has_pieces && !a.is_linker_made()).then(|| shared.uneven_gap(is_code_in_place)).flatten()
    }
}

/// One finding for some sections, into any of which a reference may lead that is not followed.
pub fn unfollowed(sections: &[&Section]) -> Draft {
    let others = sections[1..].iter().map(|section| Line::note(format!("and in {}", lossy(&section.name))));
    draft(Class::Unknown, sections[0], SectionFault::Unfollowed)
        .details(others)
        .follows(Origin::Change(Thing::adrift()))
}

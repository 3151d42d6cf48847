//! Sections: their attributes, which atoms they hold, and whether those were free to move.

use super::spacing::Spacing;
use super::{Fate, Match, Program};
use crate::graph::AtomKind;
use crate::image::{Role, Section};
use crate::model::difference::{InProgram, Item, SectionFault};
use crate::model::{Assumption, Class, Draft, Kind, Line, Origin, Part, Reliance, Thing, diff_lines};
use crate::runtime::names::stem;
use crate::util::sequence::{both, displaced};
use crate::util::text::lossy;
use crate::util::{SIDES, Side};
use std::collections::{BTreeMap, BTreeSet};

/// The most that a compiler aligns a loop or an array to unasked, so that any change may bring it.
const UNASKED_ALIGNMENT: u64 = 64;

fn draft(class: Class, section: &Section, fault: SectionFault) -> Draft {
    let part = if section.is_debug() { Part::Debug } else { Part::Program };
    Draft::new(class, Kind::Section, lossy(&section.name), InProgram::Section(fault))
        .part(part)
        .linker_made(fault == SectionFault::Attributes)
}

fn describe(section: &Section) -> String {
    let group =
        if section.group.is_empty() { String::new() } else { format!(", in group {}", lossy(&stem(section.group))) };
    format!("{}{group}", section.attributes)
}

/// What the comparison found in one section.
#[derive(Clone, Copy, Default)]
struct Contents {
    has_changes: bool,
    /// Some change is more than a mapped path.
    has_failures: bool,
    /// A function or variable that only this side has may be what asks for the section's alignment.
    has_aligned_newcomer: bool,
    has_landmarks: bool,
    has_literals: bool,
    has_pieces: bool,
    /// Code computes an address in it that was not found.
    is_pinned: bool,
}

pub fn compare(program: &Program) -> Vec<Draft> {
    let images = program.images();
    let contents = both(|side| {
        let this = &program.graphs[side];
        let mut contents = vec![Contents::default(); images[side].sections.len()];
        for (index, (atom, span)) in this.layout.atoms.iter().zip(&program.places[side].spans).enumerate() {
            let section = &mut contents[atom.section as usize];
            let is_change = !matches!(span.fate, Fate::Same | Fate::Rewritten)
                && (span.fate != Fate::Lone || !program.graphs[side].is_blank(atom.range()) || this.is_landmark(index));
            section.has_changes |= is_change;
            section.has_failures |= is_change && span.fate != Fate::Remapped;
            section.has_aligned_newcomer |=
                is_change && span.fate == Fate::Lone && atom.start.is_multiple_of(this.section(index).align);
            section.has_landmarks |= span.fate != Fate::Lone && !this.is_literal(index);
            section.has_literals |= this.is_literal(index);
            section.has_pieces |= atom.kind == AtomKind::Piece;
        }
        let mut pins_all = false;
        for lost in this.layout.references.iter().filter(|reference| reference.kind == crate::arch::kind::UNFOLLOWED) {
            match images[side].section_index(lost.at).filter(|_| lost.addend == 0 && !images[side].is_linked()) {
                Some(section) => contents[section].is_pinned = true,
                None => pins_all = true,
            }
        }
        contents.iter_mut().for_each(|section| section.is_pinned |= pins_all);
        contents
    });
    let mut by_name = BTreeMap::<_, [Vec<(&Section, Contents)>; 2]>::new();
    for side in SIDES {
        for (section, &held) in
            images[side].sections.iter().zip(&contents[side]).filter(|(section, _)| !section.is_optional())
        {
            by_name.entry(section.stem()).or_default()[side].push((section, held));
        }
    }

    let (mut drafts, mut told) = (Vec::new(), BTreeSet::new());
    for (name, lists) in &by_name {
        let changed = lists.iter().flatten().any(|(_, held)| held.has_changes);
        // A section comes and goes with its atoms. gcc names one of literals after their first user.
        let stands_alone = |(section, held): &&(&Section, Contents)| {
            held.has_landmarks
                || images[0].is_linked() && lists.iter().all(|list| !list.is_empty())
                || !held.has_changes && !(held.has_literals && (section.is_merged() || !images[0].is_linked()))
        };
        let is_explained = |(section, held): &(&Section, Contents)| {
            (section.role == Role::Code || images[0].is_linked())
                && (section.align <= UNASKED_ALIGNMENT || held.has_aligned_newcomer)
        };
        let follows_changes = changed && lists.iter().flatten().all(is_explained);
        let alignment =
            |section: &Section| if follows_changes { String::new() } else { format!(", aligned to {}", section.align) };
        let described = both(|side| {
            lists[side]
                .iter()
                .filter(stands_alone)
                .map(|(section, _)| describe(section) + &alignment(section))
                .collect::<BTreeSet<_>>()
        });
        let any = lists.iter().flatten().next().map(|entry| entry.0);
        if let Some(section) = any.filter(|_| described[0] != described[1]) {
            told.insert(*name);
            let ([a, b], draft) =
                (described.map(Vec::from_iter), draft(Class::Semantic, section, SectionFault::Attributes));
            drafts.push(match Side::both().find(|&side| lists[side].is_empty()) {
                Some(missing) => {
                    Draft { difference: InProgram::Lone(Item::Section).into(), ..draft }.only_on(missing.other())
                }
                None => draft.details(diff_lines(&a, &b)),
            });
        }
        // No match leads to a section of nothing but zeros that nobody uses.
        if let [[(a, first)], [(b, second)]] = [&lists[0][..], &lists[1][..]]
            && !(changed || first.has_landmarks || second.has_landmarks)
            && (a.size == 0) != (b.size == 0)
            && matches!(a.role, Role::Constant | Role::Variable)
        {
            let sizes = [a, b].map(|section| format!("{} bytes", section.size));
            drafts.push(draft(Class::Unknown, a, SectionFault::Size).values(sizes));
        }
    }
    drafts.extend(moves(program, &contents, &told));
    drafts
}

/// Whether the sections differ only in that a linker may merge one's strings. Nothing may ask for more alignment
/// than a string needs, since merging would lose that.
fn are_same_strings(program: &Program, sections @ [a, b]: [&Section; 2], matches: &[&Match]) -> bool {
    let is_string = |side: Side, matched: &Match| {
        let (this, range) = (&program.graphs[side], &matched.ranges[side]);
        let text = this.string_at(range.start).filter(|_| this.is_literal(matched.atoms[side] as usize));
        text.is_some_and(|text| this.is_blank(range.start + text.len() as u64..range.end))
    };
    a.is_merged() != b.is_merged()
        && (a.family(), stem(a.group)) == (b.family(), stem(b.group))
        && sections.iter().all(|section| section.role == Role::Constant && !section.is_ordered() && section.align <= 8)
        && matches.iter().all(|matched| Side::both().all(|side| is_string(side, matched)))
}

/// The findings for what lies in another sort of section on each side. `first` stands for all but the named things.
fn other_homes(program: &Program, sections: [&Section; 2], first: &Match, matches: &[&Match]) -> Vec<Draft> {
    let this = &program.graphs[0];
    let name = |matched: &Match| this.name(matched.atoms[0] as usize);
    let values = sections.map(|it| format!("{} ({}, aligned to {})", lossy(&it.name), describe(it), it.align));
    let draft = |matched: &Match| {
        Draft::new(Class::Semantic, Kind::Section, name(matched), InProgram::Section(SectionFault::Home))
            .values(values.clone())
            .linker_made(true)
    };
    let is_other = |it: &&Match| this.symbol(it.atoms[0] as usize).is_some() && it.atoms != first.atoms;
    let others = matches.iter().copied().filter(is_other).filter(|_| sections[0].stem() != sections[1].stem());
    // A section that gets another name takes all its things along.
    let is_on_both =
        |side: Side| program.images()[side.other()].sections.iter().any(|it| it.name == sections[side].name);
    match matches.len() > 1 && Side::both().any(is_on_both) {
        true => [first].into_iter().chain(others).map(draft).collect(),
        false => vec![draft(first).details(others.map(|it| Line::note(format!("and so does {}", name(it)))))],
    }
}

/// Checks each match against its sections, and each pair of sections against the moves within it.
fn moves(program: &Program, contents: &[Vec<Contents>; 2], told: &BTreeSet<&[u8]>) -> Vec<Draft> {
    let images = program.images();
    let mut by_sections = BTreeMap::<[u32; 2], Vec<_>>::new();
    let mut unfollowed = Vec::new();
    for matched in &program.matches {
        by_sections
            .entry(both(|side| program.graphs[side].atom(matched.atoms[side] as usize).section))
            .or_default()
            .push(matched);
    }
    let mut code = program.matches.iter().filter(|matched| program.graphs[0].atom(matched.atoms[0] as usize).is_code());
    // Data that grows before the code shifts all of it.
    let is_in_place = |matched: &Match| {
        let [a, b] = both(|side| {
            let start = program.graphs[side].section(matched.atoms[side] as usize).address;
            matched.ranges[side].start - start..matched.ranges[side].end - start
        });
        a == b
    };
    let is_code_in_place = images[0].is_linked() && code.all(is_in_place);
    let (mut drafts, mut partners) = (Vec::new(), both(|_| BTreeSet::new()));
    for (indices, mut matches) in by_sections {
        let sections @ [a, b] = both(|side| &images[side].sections[indices[side] as usize]);
        let held = both(|side| contents[side][indices[side] as usize]);
        matches.sort_by_key(|matched| matched.ranges[0].start);
        let named = matches
            .iter()
            .find(|it| Side::both().any(|side| !program.graphs[side].is_literal(it.atoms[side] as usize)));
        let intact = matches.iter().find(|matched| matched.fate == Fate::Same);
        let fits = |section: &Section| {
            (
                describe(section),
                if images[0].is_linked() || held[0].has_changes || held[1].has_changes { 0 } else { section.align },
            )
        };
        let is_told = || told.contains(a.stem()) && told.contains(b.stem()) && a.stem() == b.stem();
        let is_same_whole = a.name == b.name && a.size == b.size && !held[0].has_changes && !held[1].has_changes;
        let misplaced = named.filter(|_| a.stem() != b.stem() || fits(a) != fits(b)).or(intact.filter(|_| {
            (a.role, &a.attributes, a.family(), stem(a.group)) != (b.role, &b.attributes, b.family(), stem(b.group))
                || (a.is_merged() || is_same_whole) && a.align != b.align && !images[0].is_linked()
        }));
        let is_merged_or_not = misplaced.is_some() && are_same_strings(program, sections, &matches);
        if is_merged_or_not {
            let merged = sections[Side::second_if(b.is_merged())];
            let reliance =
                Reliance { key: Assumption::EqualConstants, count: matches.len(), example: lossy(&merged.name) };
            let draft = Draft { kind: Kind::Encoding, ..draft(Class::Equivalent, merged, SectionFault::Merging) };
            drafts.push(draft.values(sections.map(|section| lossy(&section.name))).assuming([reliance]));
        } else if let Some(matched) = misplaced.filter(|_| !is_told()) {
            drafts.extend(other_homes(program, sections, matched, &matches));
        }
        // A linker keeps or drops a section whole, so namesakes must share their things out alike.
        let landmark = matches.iter().map(|it| it.atoms[0] as usize).find(|&it| program.graphs[0].is_landmark(it));
        if let Some(atom) = landmark.filter(|_| misplaced.is_none() && !images[0].is_linked() && !a.is_merged())
            && both(|side| partners[side].insert(indices[side])) != [true; 2]
        {
            let name = program.graphs[0].name(atom);
            let draft = Draft::new(Class::Semantic, Kind::Section, &name, InProgram::Section(SectionFault::Home));
            drafts.push(
                draft.details([Line::note(format!("it shares its {} with other things on each side", lossy(&a.name)))]),
            );
        }
        let moved = displaced(&matches.iter().map(|matched| matched.ranges[1].start).collect::<Vec<_>>()).len() as u64;
        let has_changes = held[0].has_changes || held[1].has_changes;
        // Whoever walks a list also counts on the distances in it.
        let is_respaced =
            || a.size != b.size || matches.iter().any(|it| it.shift() != b.address.wrapping_sub(a.address));
        if a.is_ordered() && a.role == Role::Variable && (moved > 0 || !has_changes && is_respaced()) {
            drafts.push(draft(Class::Semantic, a, SectionFault::Order));
            continue;
        }
        let spacing = Spacing { program, sections, matches: &matches, moved };
        let resized =
            || draft(Class::Unknown, a, SectionFault::Size).values(sections.map(|it| format!("{} bytes", it.size)));
        if has_changes {
            if a.name != b.name || a.is_linker_made() {
                continue;
            }
            if spacing.grows_beside_changes() {
                drafts.push(resized());
            } else if held[0].has_pieces && !held[0].has_failures && !held[1].has_failures {
                drafts.extend(spacing.uneven_gap(is_code_in_place));
            }
            continue;
        }
        let base = |side: Side| {
            if images[side].is_linked() && a.purpose != crate::image::Purpose::ThreadLocal {
                0
            } else {
                sections[side].address
            }
        };
        let shifted = matches
            .iter()
            .any(|matched| matched.ranges[0].start - base(Side::A) != matched.ranges[1].start - base(Side::B));
        if (a.rigid || b.rigid || held[0].is_pinned || held[1].is_pinned) && shifted && a.role != Role::Opaque {
            unfollowed.push(a);
        } else if a.is_ordered() && moved > 0 {
            drafts.push(draft(Class::Semantic, a, SectionFault::Order));
        } else if images[0].sizes_inferred
            && !images[0].is_linked()
            && matches!(a.role, Role::Constant | Role::Variable)
            && moved == 0
            && (shifted || a.size != b.size)
            && [a, b].iter().all(|section| !section.is_merged())
        {
            // With everything in one order, the padding would be the same too.
            drafts.push(
                draft(Class::Unknown, a, SectionFault::TrailingZeros)
                    .values(sections.map(|section| format!("{} bytes", section.size))),
            );
        } else if is_code_in_place
            && (a.role == Role::Variable && spacing.is_cut_elsewhere()
                || a.role == Role::Constant && spacing.is_only_recut())
        {
            drafts.push(draft(Class::Unknown, a, SectionFault::UsedElsewhere));
        } else if (held[0].has_pieces || held[1].has_pieces)
            && (!a.is_merged() || images[0].is_linked())
            && a.name == b.name
            && spacing.is_resized(is_code_in_place)
        {
            // Zeros at the end of nameless data pass for padding, so only the total can tell.
            drafts.push(resized());
        } else if held[0].has_pieces && !a.is_linker_made() {
            drafts.extend(spacing.uneven_gap(is_code_in_place));
        }
    }
    // In a linked file, one reference that is not followed may lead into any of them.
    for sections in unfollowed.chunks(if images[0].is_linked() { usize::MAX } else { 1 }) {
        let others =
            sections[1..].iter().map(|section| crate::model::Line::note(format!("and in {}", lossy(&section.name))));
        drafts.push(
            draft(Class::Unknown, sections[0], SectionFault::Unfollowed)
                .details(others)
                .follows(Origin::Change(Thing::adrift())),
        );
    }
    drafts
}

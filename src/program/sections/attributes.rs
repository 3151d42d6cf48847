//! The sections of each name, by their attributes and their alignment.

use super::contents::Contents;
use super::drafts::{describe, draft, of_sizes};
use crate::image::{Role, Section};
use crate::model::difference::{InProgram, Item, SectionFault};
use crate::model::{Class, Draft, diff_lines};
use crate::program::Program;
use crate::util::sequence::both;
use crate::util::{SIDES, Side};
use std::collections::{BTreeMap, BTreeSet};

/// The most that a compiler aligns a loop or an array to unasked, so that any change may bring it.
const UNASKED_ALIGNMENT: u64 = 64;

/// With the findings come the names whose attributes they tell.
pub fn compare<'a>(program: &Program<'a>, contents: &[Vec<Contents>; 2]) -> (Vec<Draft>, BTreeSet<&'a [u8]>) {
    let images = program.images();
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
        let most_aligned =
            lists.iter().flatten().max_by_key(|(section, held)| (section.align, held.explains_alignment));
        let follows_changes = most_aligned.is_some_and(|(section, held)| {
            let has_failures = lists.iter().flatten().any(|it| it.1.has_failures);
            let is_shared = section.role == Role::Code || images[0].is_linked();
            held.explains_alignment || has_failures && is_shared && section.align <= UNASKED_ALIGNMENT
        });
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
            drafts.push(of_sizes([a, b], SectionFault::Size));
        }
    }
    (drafts, told)
}

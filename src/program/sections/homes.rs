//! Whether things lie in the same sort of section on both sides.

use super::contents::Contents;
use super::drafts::{describe, draft};
use super::spacing::Spacing;
use crate::image::{Role, Section};
use crate::model::difference::{InProgram, SectionFault};
use crate::model::{Assumption, Class, Draft, Kind, Line, Reliance};
use crate::program::{Fate, Match, Program};
use crate::runtime::names::stem;
use crate::util::Side;
use crate::util::text::lossy;

/// The first thing that two sections of other sorts share.
pub fn misplaced<'p>(shared: &Spacing<'p, '_>, held: [Contents; 2]) -> Option<&'p Match> {
    let Spacing { program, sections: [a, b], matches, .. } = *shared;
    let is_linked = program.graphs[0].image.is_linked();
    let has_changes = held[0].has_changes || held[1].has_changes;
    let named =
        matches.iter().find(|it| Side::both().any(|side| !program.graphs[side].is_literal(it.atoms[side] as usize)));
    let intact = matches.iter().find(|it| it.fate == Fate::Same);
    let fits = |section: &Section| (describe(section), if is_linked || has_changes { 0 } else { section.align });
    let is_same_whole = a.name == b.name && a.size == b.size && !has_changes;
    let misplaced = named.filter(|_| a.stem() != b.stem() || fits(a) != fits(b)).or(intact.filter(|_| {
        (a.role, &a.attributes, a.family(), stem(a.group)) != (b.role, &b.attributes, b.family(), stem(b.group))
            || (a.is_merged() || is_same_whole) && a.align != b.align && !is_linked
    }));
    misplaced.copied()
}

/// The calm finding for sections that differ only in that a linker may merge one's strings.
pub fn merged_or_not(shared: &Spacing) -> Option<Draft> {
    let Spacing { program, sections, matches, .. } = *shared;
    are_same_strings(program, sections, matches).then_some(())?;
    let merged = sections[Side::second_if(sections[1].is_merged())];
    let reliance = Reliance { key: Assumption::EqualConstants, count: matches.len(), example: lossy(&merged.name) };
    let draft = Draft { kind: Kind::Encoding, ..draft(Class::Equivalent, merged, SectionFault::Merging) };
    Some(draft.values(sections.map(|section| lossy(&section.name))).assuming([reliance]))
}

/// Nothing may ask for more alignment than a string needs, since merging would lose that.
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
pub fn drafts(shared: &Spacing, first: &Match) -> Vec<Draft> {
    let Spacing { program, sections, matches, .. } = *shared;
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

/// A linker keeps or drops a section whole, so namesakes must share their things out alike.
pub fn other_company(program: &Program, atom: usize) -> Draft {
    let this = &program.graphs[0];
    let note = format!("it shares its {} with other things on each side", lossy(&this.section(atom).name));
    Draft::new(Class::Semantic, Kind::Section, this.name(atom), InProgram::Section(SectionFault::Home))
        .details([Line::note(note)])
}

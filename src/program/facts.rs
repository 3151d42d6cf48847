//! What headers, notes and the loader's tables state.

use super::{Fate, Program};
use crate::image::{Fact, Order};
use crate::model::difference::{Entries, InProgram, Item};
use crate::model::{Assumption, Class, Clue, Draft, Kind, Line, Part, Place, Reason, Reliance, Topic};
use crate::util::Side;
use crate::util::sequence::{Ties, both, displaced, pair_by};
use std::collections::{BTreeMap, BTreeSet};

pub fn compare(program: &Program) -> Vec<Draft> {
    let images = program.images();
    let mut groups = BTreeMap::<_, [Vec<&Fact>; 2]>::new();
    for (side, image) in Side::both().zip(images.iter()) {
        for fact in &image.facts {
            groups.entry((fact.kind, program.renamed_libraries.as_in_first(side, &fact.subject))).or_default()[side]
                .push(fact);
        }
    }
    let mut drafts: Vec<_> = groups.into_values().filter_map(|facts| group(program, facts)).collect();

    // Damage matters only where something differs, which the caller has seen.
    let mut damaged = BTreeMap::<_, (Part, Vec<Line>)>::new();
    for (side, image) in Side::both().zip(images.iter()) {
        for damage in &image.damage {
            damaged.entry(&damage.subject).or_insert((damage.part, Vec::new())).1.push(Line::on(side, &damage.reason));
        }
    }
    drafts.extend(damaged.into_iter().map(|(subject, (part, reasons))| {
        Draft::new(Class::Unknown, Kind::Damage, subject, InProgram::Unreadable).part(part).details(reasons)
    }));
    drafts.extend(Side::both().find_map(|side| lost_workaround(program, side)));
    drafts
}

/// The stubs for an erratum were taken out of the code. It matters only if one side has them, and the other needs some.
fn lost_workaround(program: &Program, side: Side) -> Option<Draft> {
    let [own, other] = [side, side.other()].map(|it| program.graphs[it].image.erratum);
    let place = program.graphs[side].place(own.exposed.filter(|_| other.has_stubs && !own.has_stubs)?);
    let draft = Draft::new(Class::Semantic, Kind::Code, "workaround for Cortex-A53 erratum 843419", InProgram::Fact);
    Some(draft.only_on(side.other()).details([Line::on(side, format!("it can strike at {place}"))]))
}

/// Facts that act one after another, in an order that matters only if the assumption is false.
fn sequence(program: &Program, facts: &[Vec<&Fact>; 2], subject: &str, key: Assumption) -> Option<Draft> {
    let mut places =
        both(|side| facts[side].iter().flat_map(|fact| &fact.places).copied().enumerate().collect::<Vec<_>>());
    let pairs = pair_by(&mut places, Ties::InOrder, |side, (_, place)| Some(program.hint(side, place)));
    let moved = displaced(&pairs.iter().map(|pair| pair[1].0).collect::<Vec<_>>());
    let name = |&at: &usize| program.graphs[0].place(pairs[at][0].1);
    let reliance = Reliance { key, count: moved.len(), example: name(moved.first()?) };
    Some(super::order::permuted(subject, Item::Resolver, moved.iter().map(name))?.assuming([reliance]))
}

fn group(program: &Program, mut facts: [Vec<&Fact>; 2]) -> Option<Draft> {
    let any = facts.iter().flatten().next()?;
    if let Order::Assumed(assumption) = any.order {
        return sequence(program, &facts, &any.subject, assumption);
    }
    for list in &mut facts {
        list.sort_by_key(|fact| (&fact.value, &fact.places));
        list.dedup_by_key(|fact| (&fact.value, &fact.places));
    }
    let agree = |[a, b]: [&Fact; 2]| {
        a.places.len() == b.places.len() && a.places.iter().zip(&b.places).all(|(&a, &b)| program.same_place([a, b]))
    };
    let mut pairs = pair_by(&mut facts, Ties::InOrder, |side, fact| {
        Some((&fact.value, fact.places.iter().map(|&place| program.hint(side, place)).collect::<Vec<_>>()))
    });
    pairs.extend(pair_by(&mut facts, Ties::InOrder, |_, fact| Some(&fact.value)));
    for pair in pairs.into_iter().filter(|&pair| !agree(pair)) {
        Side::both().for_each(|side| facts[side].push(pair[side]));
    }
    // A changed function owns the probes in it, and a new symbol its entry in a table of symbols.
    let is_owned = |side: Side, fact: &Fact| {
        let is_lone_symbol = |&place: &u64| {
            program.graphs[side]
                .image
                .symbol_at(place)
                .is_some_and(|(symbol, _)| !symbol.local && !program.graphs[side.other()].has_global(symbol.name))
        };
        // Its code does not show how it is exported.
        let describes = fact.kind == Kind::Note || fact.part == Part::Debug;
        let owns = |fate: Fate| fate == Fate::Lone || fate.is_reported() && describes;
        let is_reported = |&place: &u64| program.places[side].at(place).is_some_and(|span| owns(span.fate));
        matches!(fact.kind, Kind::Note | Kind::Symbol)
            && fact.places.first().is_some_and(|place| is_lone_symbol(place) || is_reported(place))
    };
    for (side, list) in Side::both().zip(facts.iter_mut()) {
        list.retain(|fact| !is_owned(side, fact));
    }
    let worst = facts.iter().flatten().max_by_key(|fact| fact.class)?;
    let shown = both(|side| {
        let text = |fact: &&Fact| {
            [fact.value.clone()]
                .into_iter()
                .chain(fact.places.iter().map(|&place| program.graphs[side].describe(place)))
                .collect::<Vec<_>>()
                .join(" ")
                .trim()
                .to_owned()
        };
        facts[side].iter().map(text).collect::<Vec<_>>()
    });
    let mut draft = Draft::new(worst.class, worst.kind, &worst.subject, InProgram::Fact).part(worst.part);
    if let Some(missing) = Side::both().find(|&side| shown[side].is_empty()).filter(|_| worst.kind != Kind::Producer) {
        draft = draft.only_on(missing.other());
    }
    if let [[a], [b]] = [&shown[0][..], &shown[1][..]]
        && worst.is_path
        && crate::util::paths::same_under(&program.options.path_maps, [a.as_bytes(), b.as_bytes()])
    {
        draft.class = Class::Metadata;
    }
    let features = both(|side| facts[side].iter().flat_map(|fact| &fact.features).collect::<BTreeSet<_>>());
    for side in Side::both() {
        for (topic, text) in features[side].difference(&features[side.other()]) {
            draft = draft.highlight(*topic, side, text);
        }
    }
    let is_bookkeeping = matches!(worst.kind, Kind::Header | Kind::Dynamic | Kind::Note | Kind::LookupTable);
    draft.is_linker_made = is_bookkeeping && !worst.is_path && draft.highlights.is_empty();
    let draft = draft.details(Side::both().flat_map(|side| shown[side].iter().map(move |text| Line::on(side, text))));
    Some(with_evidence(draft, &facts, shown))
}

fn with_evidence(mut draft: Draft, facts: &[Vec<&Fact>; 2], values: [Vec<String>; 2]) -> Draft {
    if let [[a], [b]] = [&facts[0][..], &facts[1][..]] {
        let libraries = [a, b].map(|fact| Vec::from_iter(fact.features.iter().filter(|it| it.0 == Topic::Library)));
        if libraries[0] != libraries[1] && draft.highlights.is_empty() {
            return draft.linker_made(false).because(Reason::EntryOrder(Entries::Libraries));
        }
        if let [Some(a), Some(b)] = [a, b].map(|fact| fact.content.clone()) {
            return draft.clue(Clue::Bytes([a, b]));
        }
    }
    draft.reason = facts[0].first().zip(facts[1].first()).and_then(|(fact, _)| fact.reason.clone());
    let place = if draft.kind == Kind::Dynamic { Place::SearchPaths } else { Place::Headers };
    draft.clue(Clue::Stated { place, values })
}

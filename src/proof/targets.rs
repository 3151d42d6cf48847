//! Which references of one function stand for which of the other, and so which operations are equal.

use super::function::Function;
use super::{Budget, Correspondence};
use crate::arch::{Reference, Usage};
use crate::util::SIDES;
use crate::util::sequence::both;
use foldhash::HashMap;

/// All of a reference but where it is.
type Target = (u64, i32, u32, Usage);

fn target(reference: &Reference) -> Target {
    (reference.target, reference.addend, reference.kind, reference.usage)
}

/// For each instruction, a number that is equal where both the operation and the references are.
pub fn operations(
    functions: &[Function; 2],
    tables: &[[usize; 2]],
    places: &mut dyn Correspondence,
    budget: &mut Budget,
) -> Option<[Vec<u32>; 2]> {
    match both(|side| functions[side].personality.as_ref()) {
        [None, None] => {}
        [Some(a), Some(b)]
            if a.kind == b.kind && (places.is_same_place([a, b]) || places.is_same_by_context([a, b])) => {}
        _ => return None,
    }
    let classes = classes(functions, places, budget)?;
    let mut known = HashMap::default();
    Some(SIDES.map(|side| {
        let table_classes: HashMap<_, _> = tables.iter().enumerate().map(|(at, atoms)| (atoms[side], !at)).collect();
        let numbers = functions[side].nodes.iter().map(|node| {
            let class = |reference: &Reference| match node.table {
                Some(table) => (table_classes[&functions[side].tables[table].atom], reference.kind),
                None => (classes[side][&target(reference)], reference.kind),
            };
            let effect = &node.effect;
            let shape = (effect.reads.len(), effect.writes.len(), effect.merges.len(), effect.order as u8);
            let key = (&effect.operation, shape, effect.references.iter().map(class).collect::<Vec<_>>());
            let next = known.len() as u32;
            *known.entry(key).or_insert(next)
        });
        numbers.collect()
    }))
}

/// Pairs the distinct targets one to one.
fn classes(
    functions: &[Function; 2],
    places: &mut dyn Correspondence,
    budget: &mut Budget,
) -> Option<[HashMap<Target, usize>; 2]> {
    let mut rest = both(|side| {
        let nodes = functions[side].nodes.iter().filter(|node| node.table.is_none());
        let mut seen = foldhash::HashSet::default();
        let references = nodes.flat_map(|node| &node.effect.references);
        references.filter(|reference| seen.insert(target(reference))).collect::<Vec<_>>()
    });
    if rest[0].len() != rest[1].len() {
        return None;
    }
    let mut classes = [HashMap::default(), HashMap::default()];
    for is_exact in [true, false] {
        let mut unpaired = Vec::new();
        for a in std::mem::take(&mut rest[0]) {
            let agrees = |&b: &&Reference| {
                let is_like = a.kind == b.kind && (a.usage == Usage::Page) == (b.usage == Usage::Page);
                // The page of an address has no target of its own.
                let is_page = [a, b].iter().all(|reference| reference.usage == Usage::Page && reference.target == 0);
                is_like && (is_page || places.is_same_place([a, b]) || !is_exact && places.is_same_by_context([a, b]))
            };
            let found = rest[1].iter().position(agrees);
            budget.spend(found.unwrap_or(rest[1].len()) / 4)?;
            let Some(at) = found else {
                is_exact.then(|| unpaired.push(a))?;
                continue;
            };
            let class = classes[0].len();
            classes[0].insert(target(a), class);
            classes[1].insert(target(rest[1].remove(at)), class);
        }
        rest[0] = unpaired;
    }
    Some(classes)
}

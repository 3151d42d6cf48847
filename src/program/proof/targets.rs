//! Which references of one function stand for which of the other, and so which operations are equal.

use super::Budget;
use super::function::Function;
use crate::arch::{Reference, Usage};
use crate::program::Program;
use crate::program::shape::Likeness;
use crate::util::sequence::both;
use crate::util::{SIDES, Side};
use foldhash::HashMap;

/// All of a reference but where it is.
type Target = (u64, i32, u32, Usage);

fn target(reference: &Reference) -> Target {
    (reference.target, reference.addend, reference.kind, reference.usage)
}

pub struct Targets<'p, 'a> {
    pub program: &'p Program<'a>,
    /// The index of the functions' match.
    pub holder: u32,
    /// Equal literals that the pairing had not paired.
    pub literals: Vec<[usize; 2]>,
}

impl Targets<'_, '_> {
    /// For each instruction, a number that is equal where both the operation and the references are.
    pub fn operations(
        &mut self,
        functions: &[Function; 2],
        tables: &[[usize; 2]],
        budget: &mut Budget,
    ) -> Option<[Vec<u32>; 2]> {
        match both(|side| functions[side].personality.as_ref()) {
            [None, None] => {}
            [Some(a), Some(b)]
                if a.kind == b.kind && (self.is_same([a, b]) || self.program.agree_loosely([a, b], self.holder)) => {}
            _ => return None,
        }
        let classes = self.classes(functions, budget)?;
        let mut known = HashMap::default();
        Some(SIDES.map(|side| {
            let table_classes: HashMap<_, _> =
                tables.iter().enumerate().map(|(at, atoms)| (atoms[side], !at)).collect();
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
    fn classes(&mut self, functions: &[Function; 2], budget: &mut Budget) -> Option<[HashMap<Target, usize>; 2]> {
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
                    is_like && (self.is_same([a, b]) || !is_exact && self.program.agree_loosely([a, b], self.holder))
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

    fn is_paired(&self, references: [&Reference; 2]) -> bool {
        // The page of an address has no target of its own.
        references.iter().all(|reference| reference.usage == Usage::Page && reference.target == 0)
            || self.program.agree_exactly(references)
    }

    /// Copies of one literal were paired by content alone, so that pairing counts no more than being equal.
    fn is_same(&mut self, references: [&Reference; 2]) -> bool {
        self.is_paired(references) || self.equal_literals(references).map(|atoms| self.literals.push(atoms)).is_some()
    }

    /// The walk does not follow the references of a changed function, so its literals are compared here.
    fn equal_literals(&self, references @ [a, b]: [&Reference; 2]) -> Option<[usize; 2]> {
        let (program, graphs) = (self.program, &self.program.graphs);
        let atoms = [graphs[0].layout.index_at(a.target)?, graphs[1].layout.index_at(b.target)?];
        let starts = both(|side| graphs[side].atom(atoms[side]).start);
        let offset = a.target - starts[0];
        let are_literals = Side::both().all(|side| graphs[side].is_literal(atoms[side]));
        if !are_literals || a.addend != b.addend || offset != b.target - starts[1] || a.usage == Usage::Derived {
            return None;
        }
        let as_string = references.iter().any(|reference| reference.usage != Usage::Access);
        let (_, Likeness::Same(length)) = program.measure(atoms, as_string) else { return None };
        let mut agree = offset < length;
        let same = program.same_shape(atoms, starts, length, |pair| {
            agree &= program.agree_exactly(program.references(pair));
        });
        (same && agree).then_some(atoms)
    }
}

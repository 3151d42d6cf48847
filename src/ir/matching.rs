//! Guesses which statement of one function stands for which of the other.
//!
//! One load that moves renumbers every value after it, so a diff of the text shows the whole function. Values
//! need identities that survive a move. Here a statement is known by a hash of its own shape and of the shapes
//! of what it uses; those that are unique anchor the rest. Nothing rests on the guess being right:
//! `function` checks it before calling anything the same.

use super::definition::{Role, Statement};
use super::pairing::{Pairing, Partners};
use crate::util::align::align;
use crate::util::digest::digest;
use crate::util::{SIDES, Side};
use foldhash::HashMap;

/// How many levels of operands the most exact hash covers.
const DEPTH: usize = 3;

struct Body<'b> {
    statements: &'b [Statement<'b>],
    blocks: Vec<usize>,
    /// For each depth from 0, a hash of each statement.
    hashes: Vec<Vec<u64>>,
}

struct Matching<'b> {
    bodies: [Body<'b>; 2],
    partners: Partners,
}

pub fn statements<'a>(pairing: &Pairing<'a>, sides: [&'a [Statement<'a>]; 2]) -> Partners {
    let mut bodies = SIDES.map(|side| Body::new(pairing, side, sides[side]));
    // An alignment depends on which side is first, and the verdict must not.
    let is_exchanged = sides.map(outline).is_sorted();
    if is_exchanged {
        bodies.reverse();
    }
    let partners = Partners::none(bodies.each_ref().map(|body| body.statements.len()));
    let mut matching = Matching { bodies, partners };
    matching.run();
    if is_exchanged { matching.partners.exchanged() } else { matching.partners }
}

fn outline<'a>(statements: &[Statement<'a>]) -> Vec<&'a str> {
    statements.iter().flat_map(|statement| &statement.tokens).map(|token| token.text).collect()
}

/// For each statement, the index of its block's label.
pub fn blocks(statements: &[Statement]) -> Vec<usize> {
    let mut label = 0;
    let block = |(at, statement): (usize, &Statement)| {
        label = if statement.role == Role::Label { at } else { label };
        label
    };
    statements.iter().enumerate().map(block).collect()
}

impl<'b> Body<'b> {
    fn new(pairing: &Pairing<'b>, side: Side, statements: &'b [Statement<'b>]) -> Self {
        let blocks = blocks(statements);
        let shape = |statement| digest(pairing.sorted_keys(side, statement, None));
        let mut hashes = vec![statements.iter().map(shape).collect::<Vec<_>>()];
        for depth in 0..DEPTH {
            let below = &hashes[depth];
            let deepen = |(at, statement): (usize, &Statement)| {
                let mut operands: Vec<_> = statement.operands().map(|operand| below[operand]).collect();
                if statement.role == Role::Phi {
                    operands.sort_unstable();
                }
                digest((below[at], operands))
            };
            let mut deeper: Vec<_> = statements.iter().enumerate().map(deepen).collect();
            // A label is known by what its block holds, in any order.
            for (at, &label) in blocks.iter().enumerate().filter(|&(at, &label)| at != label) {
                deeper[label] = deeper[label].wrapping_add(below[at]);
            }
            hashes.push(deeper);
        }
        Body { statements, blocks, hashes }
    }

    fn defines(&self, at: usize) -> bool {
        self.statements[at].tokens.get(1).is_some_and(|token| token.text == "=")
    }

    fn end_of_block(&self, label: usize) -> usize {
        self.blocks.partition_point(|&block| block <= label) - 1
    }
}

impl Matching<'_> {
    fn run(&mut self) {
        self.partners.join([0, 0]);
        if self.bodies.iter().all(|body| body.statements.get(1).is_some_and(|entry| entry.role == Role::Label)) {
            self.partners.join([1, 1]);
        }
        for depth in (1..=DEPTH).rev() {
            self.pair_groups(1, |this, side, at| this.bodies[side].hashes[depth][at]);
        }
        self.spread(self.partners.pairs().collect());
        for depth in [DEPTH, 1] {
            let pairs = self.pair_groups(usize::MAX, |this, side, at| {
                let body = &this.bodies[side];
                digest((this.partners.identity(side, body.blocks[at]), body.hashes[depth][at]))
            });
            self.spread(pairs);
        }
        self.pair_aligned(|body, at| body.hashes[1][at]);
        self.pair_aligned(|body, at| body.hashes[0][at]);
        // A changed instruction keeps its identity, so that its users are not shown as changed too.
        self.pair_aligned(|body, at| digest(body.statements[at].opcode()));
        self.pair_aligned(|body, at| digest((body.statements[at].role == Role::Label, body.defines(at))));
    }

    /// Pairs, in order, the statements that share a key, where both sides have equally many and at most `most`.
    fn pair_groups(&mut self, most: usize, key: impl Fn(&Self, Side, usize) -> u64) -> Vec<[usize; 2]> {
        let mut groups = HashMap::<u64, [Vec<usize>; 2]>::default();
        for side in SIDES {
            for at in self.partners.alone(side) {
                groups.entry(key(self, side, at)).or_default()[side].push(at);
            }
        }
        let even = groups.into_values().filter(|[a, b]| a.len() == b.len() && a.len() <= most);
        let mut pairs: Vec<_> = even.flat_map(|[a, b]| a.into_iter().zip(b).map(<[usize; 2]>::from)).collect();
        pairs.sort_unstable();
        pairs.retain(|&pair| self.partners.join(pair));
        pairs
    }

    /// Pairs what lies in the same place between paired statements and has the same key.
    fn pair_aligned(&mut self, key: impl Fn(&Body, usize) -> u64) {
        if Side::both().any(|side| self.partners.alone(side).next().is_none()) {
            return;
        }
        let [a, b] = SIDES.map(|side| {
            let key = |at| match self.partners.of(side, at) {
                Some(_) => Ok(self.partners.identity(side, at)),
                None => Err(key(&self.bodies[side], at)),
            };
            (0..self.bodies[side].statements.len()).map(key).collect::<Vec<_>>()
        });
        let aligned = align(&a, &b).into_iter().filter_map(|[a, b]| Some([a?, b?]));
        let pairs = aligned.filter(|&pair| self.partners.join(pair)).collect();
        self.spread(pairs);
    }

    /// Paired statements have paired operands, and paired blocks have paired terminators.
    fn spread(&mut self, mut pairs: Vec<[usize; 2]>) {
        let [of_a, of_b] = &self.bodies;
        while let Some([a, b]) = pairs.pop() {
            let related: Vec<_> = match of_a.statements[a].role {
                _ if of_a.hashes[0][a] != of_b.hashes[0][b] => continue,
                Role::Phi => continue,
                Role::Label => vec![(of_a.end_of_block(a), of_b.end_of_block(b))],
                _ => of_a.statements[a].operands().zip(of_b.statements[b].operands()).collect(),
            };
            let alike = related.into_iter().filter(|&(a, b)| of_a.hashes[0][a] == of_b.hashes[0][b]);
            pairs.extend(alike.map(<[usize; 2]>::from).filter(|&pair| self.partners.join(pair)));
        }
    }
}

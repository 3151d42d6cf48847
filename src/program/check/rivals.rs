//! Whether an edit of the source could have put one thing in another's place.
//!
//! Compilers lay a unit's data out in the order of its first use. So an edit that exchanges two uses exchanges the
//! things too, and the operands stay as they were. That happens among the things of one unit, whose users lie together
//! and so move together. Things whose users all moved apart are strangers, which only the linker made neighbours.

use crate::arch::Usage;
use crate::program::shape::Likeness;
use crate::program::{Match, Program, UNPAIRED};
use crate::util::Side;

pub struct Users {
    /// Each match that code uses, with the distance by which that code moved. Sorted.
    shifts: Vec<(u32, u64)>,
    /// For each match, whether something takes its address, and so may reach what follows it.
    is_taken: Vec<bool>,
}

impl Users {
    fn new(program: &Program) -> Self {
        let layout = &program.graphs[0].layout;
        let (mut users, mut is_taken) = (Vec::new(), vec![false; program.matches.len()]);
        for matched in program.matches.iter().filter(|matched| matched.likeness != Likeness::Different) {
            let is_code = layout.atoms[matched.atoms[0] as usize].is_code();
            for index in layout.reference_indices(matched.atoms[0] as usize, matched.ranges[0].clone()) {
                let reference = &layout.references[index];
                let is_pending = || matched.pending.binary_search_by_key(&(index as u32), |pair| pair[0]).ok();
                let agrees = |at: usize| program.agree_exactly(program.references(matched.pending[at]));
                if reference.usage != Usage::Branch && is_pending().is_none_or(agrees) {
                    let used = layout.index_at(reference.target).map_or(UNPAIRED, |atom| program.mates[0][atom]);
                    users.extend(is_code.then_some((used, matched.shift())));
                    if let Some(is_taken) = is_taken.get_mut(used as usize) {
                        *is_taken |= reference.usage != Usage::Access;
                    }
                }
            }
        }
        users.sort_unstable();
        users.dedup();
        Users { shifts: users, is_taken }
    }

    fn shifts(&self, used: u32) -> &[(u32, u64)] {
        let rest = &self.shifts[self.shifts.partition_point(|user| user.0 < used)..];
        &rest[..rest.partition_point(|user| user.0 == used)]
    }
}

impl Program<'_> {
    /// The index of the match that holds an address, unless only padding lies there.
    pub(super) fn thing_at(&self, side: Side, address: u64) -> Option<u32> {
        let atom = self.graphs[side].layout.index_at(address)?;
        let index = self.mates[side][atom];
        let is_padding =
            || !self.graphs[side].is_landmark(atom) && self.graphs[side].is_blank(self.graphs[side].atom(atom).range());
        (index != UNPAIRED || !is_padding()).then_some(index)
    }

    pub(super) fn is_address_taken(&self, thing: u32) -> bool {
        self.users.get_or_init(|| Users::new(self)).is_taken[thing as usize]
    }

    /// How far the code that leads to a thing moved. `fallback` stands in where none does.
    fn user_shifts(&self, thing: u32, fallback: u64) -> Vec<u64> {
        let users = self.users.get_or_init(|| Users::new(self));
        let chain = std::iter::successors(Some(thing), |&index| self.matches.get(index as usize).map(|it| it.parent));
        let shifts = |index: u32| {
            let matched = self.matches.get(index as usize)?;
            let found: Vec<_> = match self.graphs[0].atom(matched.atoms[0] as usize).is_code() {
                true => vec![matched.shift()],
                false => users.shifts(index).iter().map(|user| user.1).collect(),
            };
            (!found.is_empty()).then_some(found)
        };
        chain.take(8).find_map(shifts).unwrap_or_else(|| vec![fallback])
    }

    /// Whether the things with these indices may all come from one unit. `asker` is the match that has the question.
    pub(in crate::program) fn are_rivals(&self, things: &[u32], asker: &Match) -> bool {
        if !self.graphs[0].image.is_linked() {
            return true;
        }
        let fallback = self.owner(asker).shift();
        let shifts: Vec<_> = things.iter().map(|&thing| self.user_shifts(thing, fallback)).collect();
        shifts[0].iter().any(|shift| shifts[1..].iter().all(|others| others.binary_search(shift).is_ok()))
    }
}

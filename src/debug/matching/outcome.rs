//! What comparing one pair of units yields, for checks that need all units.

use super::dialects::Shared;
use crate::debug::bridge::Bridge;
use crate::debug::canonical::attributes::PathRules;
use crate::debug::canonical::ranges::Piece;
use crate::debug::describe::details::Pending;
use crate::debug::read::units::DieId;
use crate::model::difference::Permuted;
use crate::model::{Draft, Source};
use crate::util::Side;

/// Consecutive DIEs of the first side whose partners all lie at one distance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub first: DieId,
    pub last: DieId,
    pub distance: u64,
}

/// Something that differs only by its line.
pub struct Shift {
    pub file: String,
    pub lines: [u64; 2],
    pub subject: String,
    pub in_rows: bool,
}

/// The description of a function that is live in this unit on one side, and discarded on the other.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Survivor {
    pub atom: u64,
    pub side: Side,
    /// Digests of its name and of its linkage name.
    pub function: u64,
    pub linkage: Option<u64>,
    pub placement: u64,
    pub is_variable: bool,
    /// Digests of each variable or type that it declares or leads to, and of what its unit says of that. Sorted.
    pub types: Vec<(u64, u64)>,
}

/// Siblings or lists in another order, to be summed up over all units.
pub struct Permutation {
    pub what: Permuted,
    pub holder: String,
    /// How many moved, and the first few of them.
    pub count: usize,
    pub moved: Vec<(String, Option<Source>)>,
}

#[derive(Default)]
pub struct Outcome {
    pub drafts: Vec<Draft>,
    /// The position of the pair among all.
    pub number: usize,
    pub rules: [PathRules; 2],
    pub bridge: Bridge,
    pub shared: Shared,
    /// The findings for types, variables and functions, with what their details are made from.
    pub entities: Vec<(Draft, Pending)>,
    pub permutations: Vec<Permutation>,
    pub shifts: Vec<Shift>,
    pub runs: Vec<Run>,
    /// Pairs of DIEs that nothing tells apart, of which one has no partner of its own.
    pub copies: Vec<[DieId; 2]>,
    /// References that leave the unit: the two targets, and the first side's referrer.
    pub claims: Vec<([DieId; 2], DieId)>,
    pub survivors: Vec<Survivor>,
    pub coverage: [Vec<Piece>; 2],
    /// The atoms that the line table covers, each with a digest of its rows.
    pub rows: [Vec<(u64, u64)>; 2],
    /// The atoms whose rows were shown to be equal without digests.
    pub same_rows: Vec<u64>,
    pub imports: [Vec<usize>; 2],
    pub unfollowed: bool,
}

impl Outcome {
    pub fn pair(&mut self, [a, b]: [DieId; 2], follows_last: bool) {
        let distance = b.wrapping_sub(a);
        match self.runs.last_mut() {
            Some(run) if follows_last && run.distance == distance && run.last < a => run.last = a,
            _ => self.runs.push(Run { first: a, last: a, distance }),
        }
    }
}

/// The pairing of all DIEs.
pub struct Runs(Vec<Run>);

impl Runs {
    pub fn new(mut runs: Vec<Run>) -> Self {
        runs.sort_unstable();
        runs.dedup();
        Runs(runs)
    }

    /// The partners of a DIE of the first side. One in a partial unit has one for each importer.
    pub fn partners(&self, die: DieId) -> impl Iterator<Item = DieId> {
        let before = &self.0[..self.0.partition_point(|run| run.first <= die)];
        before.iter().rev().take(256).filter(move |run| die <= run.last).map(move |run| die.wrapping_add(run.distance))
    }
}

//! Pieces of code that have neither a name nor an unwind entry, and that nothing calls.
//!
//! They are cut wherever something points, so they may be the arms of one function. Those run into each other, share
//! registers, and may be reached by distances, so their order carries meaning. So does that of the stubs in a table.

use crate::arch::{self, Usage};
use crate::graph::AtomKind;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::sequence::both;
use std::collections::{BTreeMap, BTreeSet};

impl Program<'_> {
    /// For each such piece, the atom that begins its run: the last one that is called, or the first after other code.
    fn runs(&self, side: Side, has_thunks: bool) -> BTreeMap<usize, usize> {
        let this = &self.graphs[side];
        let is_bare = |&atom: &usize| {
            let own = this.atom(atom);
            own.kind == AtomKind::Function
                && !own.named
                && (has_thunks || !arch::is_thunk(&this.image.code(own.range())))
                && this.image.frames.ends.binary_search(&own.end).is_err()
        };
        let mut runs: BTreeMap<_, _> =
            (0..this.layout.atoms.len()).filter(is_bare).map(|atom| (atom, usize::MAX)).collect();
        let branches = this.layout.references.iter().filter(|it| it.usage == Usage::Branch && it.width > 0);
        for call in branches {
            let callee = this.layout.index_at(call.target).and_then(|atom| Some((atom, runs.get_mut(&atom)?)));
            if let Some((atom, first)) = callee.filter(|_| arch::is_call(&this.image.code(call.at..call.end()))) {
                *first = atom;
            }
        }
        // What a header or an export leads to is a function too.
        for atom in this.image.facts.iter().flat_map(|it| &it.places).filter_map(|&it| this.layout.index_at(it)) {
            runs.entry(atom).and_modify(|first| *first = atom);
        }
        let mut last = None;
        for (&atom, first) in &mut runs {
            let inherited = last.filter(|&(before, _)| before + 1 == atom && *first != atom);
            *first = inherited.map_or(atom, |(_, first)| first);
            last = Some((atom, *first));
        }
        runs
    }

    /// The matches of the pieces that lie in one run on both sides, in the first side's order.
    fn shared_runs(&self, has_thunks: bool) -> impl Iterator<Item = Vec<u32>> {
        let runs = both(|side| self.runs(side, has_thunks));
        let mut shared = BTreeMap::<_, Vec<u32>>::new();
        for (&atom, &first) in &runs[0] {
            let other = self.mate(Side::A, atom).and_then(|it| runs[1].get(&(it.atoms[1] as usize)));
            other.into_iter().for_each(|&other| shared.entry([first, other]).or_default().push(self.mates[0][atom]));
        }
        shared.into_values()
    }

    /// The matches of the pieces that overtake another within a switch or a table of stubs. One for each run.
    pub(in crate::program) fn overtaking_labels(&self) -> Vec<u32> {
        let this = &self.graphs[0];
        if !this.image.is_linked() || this.image.go.is_some() || !self.has_moved_functions() {
            return Vec::new();
        }
        let ranges = |index: &u32| &self.matches[*index as usize].ranges;
        let overtaking =
            |pieces: &[u32]| pieces.array_windows().find(|[a, b]| ranges(a)[1].start > ranges(b)[1].start).copied();
        let arms = self.shared_runs(false).filter_map(|pieces| {
            let [_, later] = overtaking(&pieces)?;
            pieces.iter().any(|it| arch::jumps_indirectly(&this.image.code(ranges(it)[0].clone()))).then_some(later)
        });
        let stubs = self.shared_runs(true).filter_map(|pieces| {
            let [earlier, later] = overtaking(&pieces)?;
            let atom = |index: &u32| self.matches[*index as usize].atoms[0] as usize;
            let mut heads =
                pieces.iter().take_while(|&&it| it != earlier).map(atom).chain(atom(&pieces[0]).checked_sub(1));
            heads.any(|head| self.may_head_stubs(head, earlier)).then_some(later)
        });
        BTreeSet::from_iter(arms.chain(stubs)).into_iter().collect()
    }

    /// Whether code of no known end has its address taken, and a piece takes the place of another at some distance from it.
    fn may_head_stubs(&self, head: usize, piece: u32) -> bool {
        let (this, start) = (&self.graphs[0], self.matches[piece as usize].ranges[0].start);
        let is_replaced = |head: &Match| {
            let other = self.thing_at(Side::B, start.wrapping_add(head.shift()));
            other
                .and_then(|it| self.matches.get(it as usize))
                .is_some_and(|it| it.ranges[1].start == start.wrapping_add(head.shift()) && it.shift() != head.shift())
        };
        this.symbol(head).is_none_or(|it| it.size == 0)
            && this.image.frames.ends.binary_search(&this.atom(head).end).is_err()
            && this.is_pointed_into(head)
            && self.mate(Side::A, head).is_some_and(is_replaced)
    }
}

//! Whether nameless data that nothing refers to was moved by a linker.
//!
//! It may be the rest of a table, which code reaches by an index. An edit moves such data between or within the gaps
//! that the used things leave, and keeps the gaps. A linker moves whole input sections, which changes the gaps too.

use crate::arch::Usage;
use crate::graph::{Atom, AtomKind};
use crate::image::{Purpose, Role};
use crate::program::shape::Likeness;
use crate::program::{Match, Program, UNPAIRED};
use crate::util::Side;
use crate::util::sequence::both;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A string that is shorter may as well be a number.
const SHORTEST_STRING: usize = 3;

struct Gaps<'p, 'a> {
    program: &'p Program<'a>,
    /// Where the used things start on each side, and how far they move. Sorted.
    used: [Vec<(u64, u64)>; 2],
}

/// From the start of one used thing to that of the next. The edges of the section stand in for them.
struct Gap {
    range: Range<u64>,
    /// How far its two ends move.
    shifts: [u64; 2],
}

impl Program<'_> {
    /// The matches of unused data whose move may be an edit, and at most one for each gap.
    pub(in crate::program) fn misplaced(&self) -> BTreeSet<u32> {
        let is_data = |&index: &u32| {
            let section = self.graphs[0].section(self.matches[index as usize].atoms[0] as usize);
            matches!(section.role, Role::Constant | Role::Variable)
                && !section.is_linker_made()
                && section.purpose != Purpose::ExceptionTables
        };
        let (mut unused, used): (Vec<u32>, Vec<u32>) =
            (0..self.matches.len() as u32).filter(is_data).partition(|&it| {
                let (matched, atom) = (&self.matches[it as usize], self.matches[it as usize].atoms[0] as usize);
                self.graphs[0].atom(atom).kind == AtomKind::Piece
                    && !self.graphs[0].is_landmark(atom)
                    && matched.leads[0] == UNPAIRED
                    && matched.likeness != Likeness::Different
                    && !self.is_used(it)
            });
        // A vtable or a `type_info` is the rest of no table.
        let is_one_vtable = |it: &Match| {
            self.is_of_class(it)
                && self.graphs[0].atom(it.atoms[0] as usize).end >= it.ranges[0].end
                && self.graphs[0].holds_only_class_data(it.atoms[0] as usize)
        };
        unused.retain(|&it| {
            let matched = &self.matches[it as usize];
            !self.graphs[0].is_blank(matched.ranges[0].clone())
                && !is_one_vtable(matched)
                && !self.graphs[0].is_one_type_info(matched.ranges[0].clone())
        });
        if unused.is_empty() {
            return BTreeSet::new();
        }
        let used = both(|side| {
            let matches = used.iter().map(|&it| &self.matches[it as usize]);
            let mut starts: Vec<_> = matches.map(|it| (it.ranges[side].start, it.shift())).collect();
            starts.sort_unstable();
            starts
        });
        let gaps = Gaps { program: self, used };
        unused.sort_unstable_by_key(|&it| self.matches[it as usize].ranges[0].start);
        let mut by_gaps = BTreeMap::<_, Vec<u32>>::new();
        for index in unused {
            let matched = &self.matches[index as usize];
            by_gaps.entry(both(|side| gaps.around(side, matched).range.start)).or_default().push(index);
        }
        let mut found = BTreeMap::new();
        for (starts, run) in by_gaps {
            if let Some(index) = gaps.misplaced(&run) {
                found.entry(starts[0]).or_insert(index);
            }
        }
        found.into_values().collect()
    }
}

impl Gaps<'_, '_> {
    fn around(&self, side: Side, matched: &Match) -> Gap {
        let sections = both(|side| self.program.graphs[side].section(matched.atoms[side] as usize));
        let (section, used) = (sections[side], &self.used[side]);
        let next = used.partition_point(|it| it.0 <= matched.ranges[side].start);
        let first = (section.address, sections[1].address.wrapping_sub(sections[0].address));
        let last = (section.end(), sections[1].end().wrapping_sub(sections[0].end()));
        let before = used[..next].last().copied().filter(|it| it.0 >= section.address).unwrap_or(first);
        let after = used.get(next).copied().filter(|it| it.0 < section.end()).unwrap_or(last);
        Gap { range: before.0..after.0, shifts: [before.1, after.1] }
    }

    /// Whether a gap lies between things from which no index leads on.
    fn is_sealed(&self, side: Side, gap: &Gap) -> bool {
        let thing = |address: u64| self.program.mate(side, self.program.graphs[side].layout.index_at(address)?);
        [gap.range.start, gap.range.end].into_iter().all(|end| thing(end).is_some_and(|it| self.is_closed(it)))
    }

    /// Whether no source can index a thing.
    fn is_closed(&self, thing: &Match) -> bool {
        let this = &self.program.graphs[0];
        let is_switch = this.layout.references.get(thing.leads[0] as usize).is_some_and(|it| it.usage == Usage::Table)
            && this
                .references_in(thing.ranges[0].clone())
                .iter()
                .all(|it| this.layout.atom_at(it.target).is_some_and(Atom::is_code));
        self.program.is_of_class(thing) || is_switch
    }

    /// Whether the other side has the same gap, with no used thing in it.
    fn is_kept(&self, side: Side, gap: &Gap) -> bool {
        let shift = if side == Side::A { gap.shifts[0] } else { gap.shifts[0].wrapping_neg() };
        let others = &self.used[side.other()];
        let next = others.get(others.partition_point(|it| it.0 <= gap.range.start.wrapping_add(shift)));
        gap.shifts[0] == gap.shifts[1] && next.is_none_or(|it| it.0 >= gap.range.end.wrapping_add(shift))
    }

    /// Looks at the unused things that share a gap on both sides, in the first side's order.
    fn misplaced(&self, run: &[u32]) -> Option<u32> {
        let program = self.program;
        let thing = |index: u32| &program.matches[index as usize];
        let gaps = both(|side| self.around(side, thing(run[0])));
        let is_open = both(|side| !self.is_sealed(side, &gaps[side]));
        let before_vtables = run.last().copied().filter(|&it| self.stays_before_vtables(thing(it), &gaps));
        if is_open == [false; 2] || before_vtables.is_some() {
            return before_vtables;
        }
        let kept = both(|side| (is_open[side] && self.is_kept(side, &gaps[side])).then_some(gaps[side].shifts[0]));
        let leaves = |&index: &u32| kept.iter().flatten().any(|&shift| shift != thing(index).shift());
        let is_string = |index: u32| {
            let (this, start) = (&program.graphs[0], thing(index).ranges[0].start);
            // At a fixed address, a pointer may read as three letters.
            this.references_in(start..start + 1).is_empty()
                && this.starts_text(start)
                && this.string_at(start).is_some_and(|text| text.len() >= SHORTEST_STRING)
        };
        // A linker orders strings by their hashes, but a table keeps its size.
        let is_resized = gaps[0].range.end - gaps[0].range.start != gaps[1].range.end - gaps[1].range.start;
        let others: Vec<u32> = run.iter().copied().filter(|&it| !(is_resized && is_string(it))).collect();

        let overtakes = |pair: &&[u32]| thing(pair[0]).ranges[1].start > thing(pair[1]).ranges[1].start;
        (run.iter().copied().find(leaves))
            .or_else(|| others.windows(2).find(overtakes).map(|pair| pair[1]))
            .or_else(|| run.iter().copied().find(|&it| self.slides(thing(it), &gaps)))
    }

    /// Whether a number lies just before two vtables that trade places. LLVM puts the results of virtual functions there.
    fn stays_before_vtables(&self, number: &Match, gaps: &[Gap; 2]) -> bool {
        let follower = |side: Side| {
            let this = &self.program.graphs[side];
            let next = this.layout.index_at(gaps[side].range.end).filter(|&it| this.is_class_data(it))?;
            self.program.mate(side, next).filter(|_| gaps[side].range.end - number.ranges[side].start <= 64)
        };
        self.program.graphs[0].references_in(number.ranges[0].clone()).is_empty()
            && matches!(both(follower), [Some(a), Some(b)] if a.shift() != b.shift() && a.trades_places(b))
    }

    /// Whether a thing has the same neighbour on both sides, behind more or fewer zeros than alignment explains.
    fn slides(&self, matched: &Match, gaps: &[Gap; 2]) -> bool {
        let (program, graphs) = (self.program, &self.program.graphs);
        let alignment = graphs[0].section(matched.atoms[0] as usize).align.max(1);
        // A linker puts the empty string where it first meets it.
        let slack = u64::from(!program.is_in_one_order() && graphs[0].starts_text(matched.ranges[0].start));
        let is_uneven = |before: u64, after: u64| {
            (after.wrapping_sub(before) as i64).unsigned_abs() >= slack + (1 << (after | alignment).trailing_zeros())
        };
        let starts = both(|side| gaps[side].range.start);
        let follows = program.match_at(starts).filter(|it| !self.is_closed(it)).is_some_and(|first| {
            Side::both().all(|side| graphs[side].is_blank(first.ranges[side].end..matched.ranges[side].start))
                && is_uneven(first.shift(), matched.shift())
        });
        let precedes =
            program.match_at(both(|side| gaps[side].range.end)).filter(|it| !self.is_closed(it)).is_some_and(|last| {
                Side::both().all(|side| graphs[side].is_blank(matched.ranges[side].end..gaps[side].range.end))
                    && is_uneven(matched.shift(), last.shift())
                    && !program.pads_longer_string(matched)
            });
        follows || precedes
    }
}

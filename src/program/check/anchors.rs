//! The paired things that an address outside its object may stand for, and how well its use ties it to each.

use super::Holder;
use crate::arch::{Reference, Usage, kind};
use crate::graph::AtomKind;
use crate::image::Role;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::limits::{BASE_DISTANCE, FAR_BASE_DISTANCE};
use crate::util::sequence::both;
use std::ops::Range;

/// A paired thing from which both addresses lie at one distance.
pub(super) struct Anchor {
    pub atom: usize,
    /// On the first side.
    pub range: Range<u64>,
    /// The addresses are its end.
    pub is_closed: bool,
}

impl Anchor {
    pub fn of(thing: &Match, is_closed: bool) -> Self {
        Anchor { atom: thing.atoms[0] as usize, range: thing.ranges[0].clone(), is_closed }
    }
}

/// How well a reference's use ties it to an anchor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tie {
    /// It is used as any pointer is.
    Plain,
    /// It is used as a base or a bound, of something.
    Weak,
    /// It is seen to reach or to bound this very thing.
    Strong,
}

impl Program<'_> {
    /// The base of `table[code - 1100]` lies far before the table, in the middle of something else on each side.
    pub(super) fn far_anchors(
        &self,
        addresses: [u64; 2],
        reference: &Reference,
        holder: &Holder,
    ) -> impl Iterator<Item = Anchor> {
        let is_within = |side: Side| {
            let thing = self.thing_at(side, addresses[side]).and_then(|it| self.matches.get(it as usize));
            thing.is_none_or(|it| it.ranges[side].start != addresses[side])
        };
        let is_base =
            holder.is_code() && Side::both().all(is_within) && holder.uses(reference).is_some_and(|it| it.is_indexed);
        is_base.then(|| self.anchors(addresses, FAR_BASE_DISTANCE)).into_iter().flatten()
    }

    pub(super) fn anchors(&self, [a, b]: [u64; 2], reach: u64) -> impl Iterator<Item = Anchor> {
        let atoms = &self.graphs[0].layout.atoms;
        let (after, before) =
            (atoms.partition_point(|atom| atom.start <= a), atoms.partition_point(|atom| atom.end <= a));
        let following = (after..atoms.len()).map(|at| (at, atoms[at].start));
        let preceding = (0..before).rev().map(|at| (at, atoms[at].end - 1));
        let is_near = move |&(_, inside): &(usize, u64)| inside.abs_diff(a) <= reach;
        preceding.take_while(is_near).chain(following.take_while(is_near)).filter_map(move |(atom, inside)| {
            // Padding may be longer on one side.
            let holds = |address: u64| self.match_at([address, b.wrapping_add(address.wrapping_sub(a))]);
            let matched = holds(inside).or_else(|| holds(atoms[atom].start))?;
            let is_closed = inside + 1 == a && holds(inside).is_some();
            Some(Anchor { atom, range: matched.ranges[0].clone(), is_closed })
        })
    }
}

/// Data shows no use of its pointers, so all that ties one to an anchor is that it is the anchor's end.
pub(super) fn reach(reference: &Reference, holder: &Holder) -> u64 {
    if holder.is_code() || reference.usage == Usage::Derived { BASE_DISTANCE } else { 1 }
}

/// Whether both addresses lie at one offset in things, as they would if the source named another.
pub(super) fn lie_alike(program: &Program, addresses: [u64; 2]) -> bool {
    let [a, b] = both(|side| {
        let atom = program.graphs[side].layout.atom_at(addresses[side])?;
        program.thing_at(side, addresses[side]).map(|thing| {
            addresses[side] - program.matches.get(thing as usize).map_or(atom.start, |it| it.ranges[side].start)
        })
    });
    a.is_some() && a == b
}

/// Whether the addresses lie at one offset in two things that change places. After a relink, only a trade is telling.
pub(super) fn are_exchanged(program: &Program, addresses: [u64; 2]) -> bool {
    let things = both(|side| program.matches.get(program.thing_at(side, addresses[side])? as usize));
    let [Some(a), Some(b)] = things else { return false };
    a.crosses(b) && (a.trades_places(b) || !program.is_relinked()) && lie_alike(program, addresses)
}

pub(super) fn strongest_tie(
    program: &Program,
    anchors: &[Anchor],
    addresses: [u64; 2],
    reference: &Reference,
    holder: &Holder,
) -> Option<Tie> {
    let this = &program.graphs[0];
    let uses = std::cell::LazyCell::new(|| holder.uses(reference));
    let are_entries = Side::both().all(|side| {
        let atom = program.graphs[side].layout.atom_at(addresses[side]);
        atom.is_some_and(|it| it.kind == AtomKind::Function && it.start == addresses[side])
    });
    let tie = |anchor: &Anchor| {
        let (atom, mut related) = (this.atom(anchor.atom), holder.others_into(reference, anchor.range.clone()));
        if atom.is_code() {
            // A jump table's unreachable arm, or the label at the end of a function.
            let user = program.matches.get(holder.matched.parent as usize).filter(|_| !this.is_landmark(holder.atom()));
            let is_own = holder.atom() == anchor.atom || user.is_some_and(|user| user.atoms[0] as usize == anchor.atom);
            let is_inner = related.any(|other| other.target != atom.start);
            // What takes the address of the next function means that function, unless it is a table of labels.
            let means_next = are_entries && (holder.is_code() || !is_inner) && reference.kind != kind::TABLE_ENTRY;
            return (anchor.is_closed && !means_next && (is_own || is_inner)).then_some(Tie::Strong);
        }
        if are_entries && reference.usage != Usage::Derived && !uses.as_ref().is_some_and(|it| it.is_indexed) {
            return None;
        }
        if reference.usage == Usage::Derived {
            // Nothing but an end lies in padding and is only compared with.
            let is_in_padding = |side: Side| {
                let thing = program.thing_at(side, addresses[side]);
                thing.is_none_or(|it| it == program.mates[0][anchor.atom])
            };
            let is_end = program.is_relinked()
                && Side::both().any(is_in_padding)
                && uses.as_ref().is_some_and(|it| it.is_compared() && it.offsets.is_empty() && !it.is_advanced)
                && Side::both().any(|side| {
                    program.mate(Side::A, anchor.atom).is_some_and(|it| it.ranges[side].end == addresses[side])
                });
            // The instruction was compared as bytes, so the offset from its base is the same.
            return Some(if is_end { Tie::Strong } else { Tie::Weak });
        }
        // In a table of strings, each may follow the terminator of the one before.
        let is_terminated =
            this.section(anchor.atom).role == Role::Constant && this.image.word(anchor.range.end - 1, 1) == Some(0);
        let starts_text = |side: Side| program.graphs[side].starts_text(addresses[side]);
        let is_empty_string = |side: Side| {
            program.graphs[side].image.word(addresses[side], 1) == Some(0)
                && program.thing_at(side, addresses[side]).is_some()
        };
        if !holder.is_code()
            && is_terminated
            && Side::both().any(starts_text)
            && Side::both().all(|side| starts_text(side) || is_empty_string(side))
            && (this.text(anchor.atom).is_some() || atom.size() == 1)
        {
            return anchor.is_closed.then_some(Tie::Plain);
        }
        let Some(uses) = uses.as_ref() else {
            let is_plain = this.starts_text(addresses[0]) || lie_alike(program, addresses);
            return Some(if is_plain && related.next().is_none() { Tie::Plain } else { Tie::Weak });
        };
        let is_reached =
            |&offset: &i64| program.match_at(addresses.map(|address| address.wrapping_add_signed(offset))).is_some();
        let is_walked = |other: &Reference| {
            holder
                .uses(other)
                .is_some_and(|it| it.is_stepped && it.comparisons.iter().any(|at| uses.comparisons.contains(at)))
        };
        let is_bound = uses.is_compared() && uses.offsets.is_empty();
        let is_measured_back = |&length: &u64| {
            let starts = addresses.map(|address| address.wrapping_sub(length));
            (anchor.is_closed || this.image.arch.has_anchors()) && program.match_at(starts).is_some()
        };
        match () {
            _ if anchor.is_closed && this.is_landmark(anchor.atom) && uses.lengths.contains(&atom.size()) => {
                Some(Tie::Strong)
            }
            _ if !uses.is_indexed && !uses.offsets.is_empty() && uses.offsets.iter().all(is_reached) => {
                Some(Tie::Strong)
            }
            _ if is_bound && holder.others_into(reference, anchor.range.clone()).any(is_walked) => Some(Tie::Strong),
            _ if uses.is_indexed || uses.is_stepped || uses.offsets.iter().any(is_reached) => Some(Tie::Weak),
            _ if (anchor.is_closed || uses.is_compared()) && related.next().is_some() => Some(Tie::Weak),
            _ if anchor.is_closed && uses.is_compared() || uses.lengths.iter().any(is_measured_back) => Some(Tie::Weak),
            _ => anchor.is_closed.then_some(Tie::Plain),
        }
    };
    anchors.iter().filter_map(tie).max()
}

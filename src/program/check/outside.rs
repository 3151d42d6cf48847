//! Addresses that lie outside their object: `table-8` for `table[i-1]`, or the end of an array.
//!
//! Such an address lies in some other thing, and the files alone do not say which of the two is meant.

use super::anchors::{Anchor, Tie, lie_alike, reach, strongest_tie};
use super::{Holder, Question, Reader, Verdict};
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::image::{Symbol, SymbolKind};
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::shape::Likeness;
use crate::program::{Match, Program, UNPAIRED};
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;
use crate::util::sequence::both;

impl Program<'_> {
    /// Whether one address starts a thing, and the other zeros that no new link order explains. They look like padding, and
    /// may be an empty string or a variable that an edit replaced by that thing.
    pub(super) fn may_replace_zeros(&self, addresses: [u64; 2]) -> bool {
        let starts_thing = |side: Side| {
            let thing = self.thing_at(side, addresses[side]).and_then(|it| self.matches.get(it as usize));
            thing.is_some_and(|it| it.ranges[side].start == addresses[side])
        };
        let is_in_zeros = |side: Side| {
            self.thing_at(side, addresses[side]).is_none()
                && self.graphs[side].layout.index_at(addresses[side]).is_some()
        };
        !self.is_relinked() && Side::both().any(|side| starts_thing(side) && is_in_zeros(side.other()))
    }

    /// Whether references that are not paired yet are used as bases or bounds of something that is.
    pub(in crate::program) fn may_lie_outside(&self, references: [&Reference; 2], holder: &Holder) -> bool {
        let addresses = references.map(|reference| reference.target);
        let mut anchors: Vec<_> = self.anchors(addresses, reach(references[0], holder)).collect();
        if anchors.is_empty() {
            anchors.extend(self.far_anchors(addresses, references[0], holder));
        }
        strongest_tie(self, &anchors, addresses, references[0], holder) > Some(Tie::Plain)
            || super::edges::section_edge(self, &Question { addresses, reader: Reader::Reference(references, holder) })
                .is_some()
    }
}

/// Both lie at one distance from a paired thing, and their use shows that they stand for it.
pub fn beside_anchor(program: &Program, question: &Question) -> Option<Verdict> {
    let (graphs, addresses) = (&program.graphs, question.addresses);
    let is_in_landmark =
        |side: Side| graphs[side].layout.index_at(addresses[side]).is_some_and(|atom| graphs[side].is_landmark(atom));
    let is_end = |anchor: &Anchor| {
        let is_list = graphs[0].image.is_linked() && graphs[0].atom(anchor.atom).kind == AtomKind::Whole;
        anchor.is_closed && (is_list || !Side::both().all(is_in_landmark))
    };
    // What reads as a plain pointer on both sides can only be the base or the end of an array nearby.
    let is_base = |anchor: &Anchor| {
        let atom = graphs[0].atom(anchor.atom);
        let is_array = || {
            atom.size() > graphs[0].image.pointer_size.into()
                && Side::both().any(|side| {
                    graphs[side].layout.atom_at(addresses[side]).is_some_and(|it| it.section == atom.section)
                })
        };
        let may_be_plain = lie_alike(program, addresses) || Side::both().all(is_in_landmark);
        atom.kind == AtomKind::Object && (!may_be_plain || is_array())
    };
    let are_in_one_object = || {
        Side::both().all(is_in_landmark)
            && program.thing_at(Side::A, addresses[0]) == program.thing_at(Side::B, addresses[1])
    };
    let admits = |anchor: Anchor| match question.reader {
        Reader::Symbol => anchor.is_closed,
        Reader::Home if Side::both().all(|side| is_in_object(program, side, addresses[side])) => false,
        Reader::Value if are_exchanged(program, addresses) || are_in_one_object() => false,
        Reader::Value | Reader::Home => is_end(&anchor) || is_base(&anchor),
        _ => is_end(&anchor),
    };
    match question.references() {
        Some((references, holder)) => of_reference(program, references, holder),
        None => program.anchors(addresses, BASE_DISTANCE).any(admits).then_some(Verdict::Same),
    }
}

/// Whether the addresses lie at one offset in two things that change places. After a relink, only a trade is telling.
fn are_exchanged(program: &Program, addresses: [u64; 2]) -> bool {
    let things = both(|side| program.matches.get(program.thing_at(side, addresses[side])? as usize));
    let [Some(a), Some(b)] = things else { return false };
    let have_crossed = (a.ranges[0].start < b.ranges[0].start) != (a.ranges[1].start < b.ranges[1].start);
    have_crossed && (a.trades_places(b) || !program.is_relinked()) && lie_alike(program, addresses)
}

/// A variable that lies in a named object is not beside another, unless it has no size.
pub fn is_in_object(program: &Program, side: Side, address: u64) -> bool {
    let this = &program.graphs[side];
    let is_empty = |symbol: &Symbol| (symbol.address, symbol.size, symbol.kind) == (address, 0, SymbolKind::Object);
    this.layout.atom_at(address).is_some_and(|atom| atom.named && !atom.is_code())
        && !this.image.symbols.iter().any(is_empty)
}

fn is_within_jump_table(program: &Program, side: Side, address: u64) -> bool {
    let is_inner = |thing: u32| program.matches.get(thing as usize).is_some_and(|it| it.ranges[side].start != address);
    program.graphs[side].is_jump_entry(address & !3) && program.thing_at(side, address).is_some_and(is_inner)
}

fn of_reference(program: &Program, references @ [a, b]: [&Reference; 2], holder: &Holder) -> Option<Verdict> {
    let graphs = &program.graphs;
    // In an object, an address outside its section is the section's edge plus an addend.
    let are_offsets = !graphs[0].image.is_linked()
        && Side::both().all(|side| graphs[side].image.section_at(references[side].target).is_some());
    let may_lie_outside = matches!(a.usage, Usage::Address | Usage::Table | Usage::Maybe | Usage::Derived);
    let is_name = Side::both().any(|side| graphs[side].image.symbol_at(references[side].target).is_some());
    if !may_lie_outside
        || super::numbers::is_displacement(program, a)
        || is_name && a.usage != Usage::Maybe
        || a.addend != b.addend && !are_offsets
    {
        return None;
    }
    let addresses = references.map(|it| it.target.wrapping_add_signed(if are_offsets { it.addend.into() } else { 0 }));
    // A linker places each section of an object on its own.
    let is_in_section = |anchor: &Anchor| {
        let section = graphs[0].section(anchor.atom);
        graphs[0].image.is_linked() || (section.address..=section.end()).contains(&a.target)
    };
    let mut anchors: Vec<_> = program.anchors(addresses, reach(a, holder)).filter(is_in_section).collect();
    if a.usage == Usage::Derived {
        // Nothing is cut at such an address, so the end of a thing may lie in its padding.
        let ended =
            program.match_at(addresses.map(|it| it.wrapping_sub(1))).filter(|it| it.ranges[1].end == addresses[1]);
        anchors.extend(ended.map(|it| Anchor {
            atom: it.atoms[0] as usize,
            range: it.ranges[0].clone(),
            is_closed: true,
        }));
    }
    if a.usage == Usage::Derived && anchors.is_empty() {
        // A number may have cut off the last zeros of the thing on one side.
        let holder = |side: Side| {
            let thing = program.matches.get(program.thing_at(side, addresses[side])? as usize)?;
            let (other, rest) = (side.other(), thing.ranges[side.other()].end..addresses[side.other()] + 1);
            let is_cut_off = thing.shift() == addresses[1].wrapping_sub(addresses[0])
                && program.thing_at(other, rest.start).is_none()
                && program.thing_at(other, addresses[other]).is_none()
                && graphs[other].is_blank(rest);
            is_cut_off.then(|| Anchor {
                atom: thing.atoms[0] as usize,
                range: thing.ranges[0].clone(),
                is_closed: false,
            })
        };
        anchors.extend(Side::both().filter(|_| program.is_relinked()).find_map(holder));
    }
    if anchors.is_empty() {
        anchors.extend(program.far_anchors(addresses, a, holder).filter(is_in_section));
    }
    let tie = strongest_tie(program, &anchors, addresses, a, holder)?;
    let are_rivals = match both(|side| program.thing_at(side, addresses[side])) {
        // No source points into the middle of a jump table.
        _ if Side::both().all(|side| is_within_jump_table(program, side, addresses[side])) => None,
        // Only the padding between a neighbour and the base differs.
        [Some(one), Some(other)]
            if one == other
                && a.usage == Usage::Derived
                && program.is_relinked()
                && is_only_realigned(program, one, addresses) =>
        {
            Some(false)
        }
        // An offset from a section anchor reaches only the things of the anchor's own unit.
        [Some(one), Some(other)] if a.usage == Usage::Derived && program.is_relinked() => {
            let mut origins =
                anchors.iter().map(|it| program.mates[0][it.atom]).filter(|it| ![one, other].contains(it));
            let is_of_unit =
                |origin: u32| [one, other].iter().any(|&it| program.are_rivals(&[origin, it], holder.matched));
            let is_origin =
                |&it: &u32| holder.others_into(a, program.matches[it as usize].ranges[0].clone()).next().is_some();
            let origin = origins.find(|it| *it != UNPAIRED && is_origin(it));
            let section =
                |thing: u32| program.matches.get(thing as usize).map(|it| graphs[0].atom(it.atoms[0] as usize).section);
            let leaves_section =
                |origin: u32| [one, other].into_iter().any(|it| it != UNPAIRED && section(it) != section(origin));
            Some(
                program.are_rivals(&[one, other], holder.matched)
                    && origin.is_none_or(|it| is_of_unit(it) && !leaves_section(it)),
            )
        }
        [Some(one), Some(other)] => Some(program.are_rivals(&[one, other], holder.matched)),
        _ => None,
    };
    let is_used_start = |side: Side| {
        let thing = program.thing_at(side, addresses[side]).filter(|&it| it != UNPAIRED && program.is_used(it));
        thing.is_some_and(|it| program.matches[it as usize].ranges[side].start == addresses[side])
    };
    // Any unit can index another's table.
    let may_index_it = || {
        a.usage != Usage::Derived
            && Side::both().all(is_used_start)
            && holder
                .uses(a)
                .is_none_or(|it| it.is_indexed && !it.is_compared() && it.offsets.iter().all(|&it| it >= 0))
    };
    // What is read at the end of a thing, or exchanged there, is the next thing.
    let may_mean_start = || {
        let uses = holder.uses(a);
        let is_read =
            uses.as_ref().is_some_and(|it| !it.is_indexed && !it.is_stepped && it.offsets.iter().any(|&it| it >= 0));
        a.usage != Usage::Derived
            && (is_read && Side::both().all(is_used_start)
                || graphs[0].layout.atom_at(addresses[0]).is_some_and(|it| it.start == addresses[0])
                    && are_exchanged(program, addresses)
                    && uses.is_none_or(|it| it.lengths.is_empty()))
    };
    // A table that begins with zeros seems to begin later than the one that ends with them.
    let is_only_use = |side: Side| {
        let thing = program.thing_at(side, addresses[side]).filter(|&it| it != UNPAIRED && !program.is_used(it));
        let holds_other = |it: &Match| it.ranges[side.other()].start.wrapping_sub(addresses[side.other()]) < 64;
        thing
            .map(|it| &program.matches[it as usize])
            .is_some_and(|it| it.ranges[side].start == addresses[side] && holds_other(it))
    };
    // The zeros on the other side may be a nameless variable that only this pointer leads to.
    let is_nameless_start = |side: Side| {
        let atom = graphs[side].layout.index_at(addresses[side]);
        is_used_start(side) && atom.is_some_and(|it| !graphs[side].is_landmark(it) && !graphs[side].is_literal(it))
    };
    let is_start_beside_same_code = |side: Side| {
        let thing = program.thing_at(side, addresses[side]).filter(|_| is_used_start(side));
        thing
            .map(|it| &program.matches[it as usize])
            .is_some_and(|it| !graphs[0].is_landmark(it.atoms[0] as usize) && program.is_beside_same_code(it))
    };
    // A pointer to the one thing is compared, or read beyond, just as a bound or an anchor is.
    let may_name_other = || {
        let thing = |side: Side| program.matches.get(program.thing_at(side, addresses[side])? as usize);
        let is_arm = !holder.is_code() && graphs[0].layout.atom_at(addresses[0]).is_some_and(|it| it.is_code());
        let is_measured_back = || holder.uses(a).is_some_and(|it| !it.lengths.is_empty());
        matches!(both(thing), [Some(one), Some(other)] if program.may_be_compiler_order([one, other]))
            && a.usage != Usage::Derived
            && are_exchanged(program, addresses)
            && !is_arm
            && !is_measured_back()
    };
    match (tie, are_rivals) {
        (Tie::Strong, _) if may_name_other() => Some(Verdict::Open(Doubt::Base)),
        (Tie::Weak, _) if a.usage != Usage::Derived && may_be_other_column(program, &anchors, addresses) => {
            Some(Verdict::Open(Doubt::Base))
        }
        (Tie::Plain | Tie::Weak, None) if Side::both().any(is_start_beside_same_code) => {
            Some(Verdict::Open(Doubt::Base))
        }
        (Tie::Plain, None) if Side::both().any(is_nameless_start) || program.may_replace_zeros(addresses) => {
            Some(Verdict::Open(Doubt::Base))
        }
        (Tie::Weak, None) if Side::both().any(is_only_use) => Some(Verdict::Open(Doubt::Base)),
        (Tie::Weak, Some(false)) if may_index_it() || may_mean_start() => Some(Verdict::Open(Doubt::Base)),
        (Tie::Strong, _) | (_, None) | (Tie::Weak, Some(false)) => Some(Verdict::Assumed(Assumption::OutsideBase)),
        _ if program.is_equal_word(references) => None,
        (Tie::Plain, Some(true)) => None,
        _ => Some(Verdict::Open(Doubt::Base)),
    }
}

/// Whether the addresses lie just before one table, at another distance on each side, as `rows[i - 1].key` and
/// `rows[i - 1].high` do. The anchors, which lie farther off, may have moved by the difference by chance.
fn may_be_other_column(program: &Program, anchors: &[Anchor], addresses: [u64; 2]) -> bool {
    const WIDEST_ROW: u64 = 64;
    let this = &program.graphs[0];
    let atoms = &this.layout.atoms;
    let later = atoms.partition_point(|it| it.start <= addresses[0])..atoms.len();
    let near = later.take_while(|&it| atoms[it].start - addresses[0] <= WIDEST_ROW);
    let is_table = |atom: usize| {
        let table = program.mate(Side::A, atom).filter(|it| it.ranges[0].start == atoms[atom].start);
        table.filter(|_| !atoms[atom].is_code() && !this.is_string(atom)).is_some_and(|it| {
            let distances = both(|side| it.ranges[side].start.wrapping_sub(addresses[side]));
            let size = it.ranges[0].end - it.ranges[0].start;
            distances[0] != distances[1] && distances.iter().all(|&it| it <= WIDEST_ROW.min(size / 2))
        })
    };
    near.take_while(|&atom| anchors.iter().all(|it| it.atom != atom)).any(is_table)
        && !anchors.iter().any(|it| it.is_closed)
}

/// Whether addresses lie in the last bytes of a thing, and on one side in the padding after it.
fn is_only_realigned(program: &Program, thing: u32, addresses: [u64; 2]) -> bool {
    let Some((thing, Likeness::Same(length))) = program.matches.get(thing as usize).map(|it| (it, it.likeness)) else {
        return false;
    };
    Side::both().any(|side| addresses[side] >= thing.ranges[side].start + length)
}

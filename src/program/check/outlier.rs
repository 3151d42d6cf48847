//! A reference that lies in another thing on each side, and at one distance from a paired thing.
//!
//! It stands for that anchor only if its use shows so, and nothing suggests that it names what lies there.

use super::anchors::{Anchor, Tie, are_exchanged, lie_alike, reach, strongest_tie};
use super::bases::SCALAR;
use super::{Holder, Verdict};
use crate::arch::effects::uses::Uses;
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::shape::Likeness;
use crate::program::{Match, Program, UNPAIRED};
use crate::util::Side;
use crate::util::sequence::both;

pub(super) struct Outlier<'p, 'a> {
    program: &'p Program<'a>,
    holder: &'p Holder<'p>,
    references: [&'p Reference; 2],
    addresses: [u64; 2],
    /// The indices of the matches that hold the addresses, unless only padding lies there.
    things: [Option<u32>; 2],
}

impl<'p, 'a> Outlier<'p, 'a> {
    /// Gives nothing for references that cannot lie outside their object.
    pub fn new(program: &'p Program<'a>, references @ [a, b]: [&'p Reference; 2], holder: &'p Holder) -> Option<Self> {
        let graphs = &program.graphs;
        // Outside an object's section or the thread-local block, an address is the edge plus an addend.
        let are_offsets = !graphs[0].image.is_linked()
            && Side::both().all(|side| graphs[side].image.section_at(references[side].target).is_some())
            || program.leaves_thread_block(references);
        let is_name = Side::both().any(|side| graphs[side].image.symbol_at(references[side].target).is_some());
        // A linker moves each entry of a merged section on its own, with the references to it.
        let is_merged = |side: Side| {
            let image = graphs[side].image;
            !image.is_linked() && image.section_at(references[side].target).is_some_and(|it| it.is_merged())
        };
        let may_lie_outside = matches!(a.usage, Usage::Address | Usage::Table | Usage::Maybe | Usage::Derived)
            && !super::numbers::is_displacement(program, a)
            && !Side::both().all(is_merged)
            && (!is_name || a.usage == Usage::Maybe)
            && (a.addend == b.addend || are_offsets);
        let addresses =
            references.map(|it| it.target.wrapping_add_signed(if are_offsets { it.addend.into() } else { 0 }));
        let is_outside = |side: Side| graphs[0].image.is_linked() && are_offsets && references[side].addend != 0;
        let things = || both(|side| program.thing_at(side, addresses[side]).filter(|_| !is_outside(side)));
        may_lie_outside.then(|| Outlier { program, holder, references, addresses, things: things() })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let (program, anchors) = (self.program, self.anchors());
        let Some(tie) = strongest_tie(program, &anchors, self.addresses, self.references[0], self.holder) else {
            return (!anchors.is_empty() && self.may_be_moved_bound()).then_some(Verdict::Open(Doubt::Base));
        };
        let are_rivals = self.are_rivals(&anchors);
        let on_either = |test: fn(&Self, Side) -> bool| Side::both().any(|side| test(self, side));
        let is_doubted = match (tie, are_rivals) {
            _ if self.may_name_other() => true,
            (Tie::Strong, _) => false,
            (_, Some(_)) if self.lies_alike_in_tables(&anchors) => true,
            (Tie::Weak, Some(_)) if self.is_derived() && self.lies_within_twins() => true,
            (Tie::Weak, _)
                if !self.is_derived() && (self.lies_past(&anchors) || self.may_be_other_column(&anchors)) =>
            {
                true
            }
            (_, None) if on_either(Self::is_start_beside_same_code) || on_either(Self::has_unclaimed_twin) => true,
            (Tie::Plain, None) => on_either(Self::is_nameless_start) || program.may_replace_zeros(self.addresses),
            (Tie::Weak, Some(false)) if self.may_index_unused(&anchors) => true,
            (Tie::Weak, None) => on_either(Self::is_only_use),
            (Tie::Weak, Some(false)) => !self.is_derived() && (self.may_index_it(&anchors) || self.may_mean_start()),
            _ if program.is_equal_word(self.references) => return None,
            (Tie::Plain, Some(true)) => return None,
            _ => true,
        };
        Some(if is_doubted { Verdict::Open(Doubt::Base) } else { Verdict::Assumed(Assumption::OutsideBase) })
    }

    /// Whether it is only compared, and starts nothing that source can name. `&node->value == &none` compares the node.
    fn may_be_moved_bound(&self) -> bool {
        let program = self.program;
        let starts_variable = |side: Side| {
            let thing = self.thing(side).filter(|it| it.ranges[side].start == self.addresses[side]);
            thing.is_some_and(|it| !program.graphs[0].section(it.atoms[0] as usize).is_linker_made())
        };
        program.is_relinked()
            && !program.is_equal_word(self.references)
            && !Side::both().all(starts_variable)
            && self.holder.uses(self.references[0]).is_some_and(|it| it.is_compared() && it.offsets.is_empty())
    }

    /// Whether it lies beyond the ends of all its anchors, where bases seldom do.
    fn lies_past(&self, anchors: &[Anchor]) -> bool {
        anchors.iter().all(|it| !it.is_closed && it.range.end <= self.addresses[0])
    }

    /// Whether it lies at one offset past the starts of two arrays of one size.
    fn lies_within_twins(&self) -> bool {
        let place = |side: Side| {
            let range = &self.thing(side)?.ranges[side];
            Some((self.addresses[side].checked_sub(range.start).filter(|&it| it > 0)?, range.end - range.start))
        };
        matches!(both(place), [Some(a), Some(b)] if a == b && a.1 > SCALAR)
            && self.holder.uses(self.references[0]).is_some()
    }

    /// Whether it is an offset from a section anchor.
    fn is_derived(&self) -> bool {
        self.references[0].usage == Usage::Derived
    }

    fn thing(&self, side: Side) -> Option<&'p Match> {
        self.program.matches.get(self.things[side]? as usize)
    }

    fn anchors(&self) -> Vec<Anchor> {
        let Outlier { program, holder, references: [reference, _], addresses, .. } = *self;
        let this = &program.graphs[0];
        // A linker places each section of an object on its own, and each thread has its own block.
        let is_in_section = |anchor: &Anchor| match (this.image.is_linked(), this.section(anchor.atom)) {
            (true, _) => this.image.marks.is_thread_local(anchor.range.start) || !holder.is_thread_offset(reference),
            (false, section) => (section.address..=section.end()).contains(&reference.target),
        };
        let mut anchors: Vec<_> = program.anchors(addresses, reach(reference, holder)).filter(is_in_section).collect();
        if self.is_derived() {
            // Nothing is cut at such an address, so the end of a thing may lie in its padding.
            let ended = program.match_at(addresses.map(|it| it.wrapping_sub(1)));
            anchors.extend(ended.filter(|it| it.ranges[1].end == addresses[1]).map(|it| Anchor::of(it, true)));
            if anchors.is_empty() && program.is_relinked() {
                anchors.extend(Side::both().find_map(|side| self.cut_off(side)).map(|it| Anchor::of(it, false)));
            }
        }
        if anchors.is_empty() {
            anchors.extend(program.far_anchors(addresses, reference, holder).filter(is_in_section));
        }
        anchors
    }

    /// The thing that holds one side's address, if a number may have cut off its last zeros on the other.
    fn cut_off(&self, side: Side) -> Option<&'p Match> {
        let (program, addresses, other) = (self.program, self.addresses, side.other());
        self.thing(side).filter(|thing| {
            let rest = thing.ranges[other].end..addresses[other] + 1;
            thing.shift() == addresses[1].wrapping_sub(addresses[0])
                && program.thing_at(other, rest.start).is_none()
                && self.things[other].is_none()
                && program.graphs[other].is_blank(rest)
        })
    }

    /// Whether an edit may have put one of the two things in the other's place. Gives nothing unless there are two.
    fn are_rivals(&self, anchors: &[Anchor]) -> Option<bool> {
        let (program, things) = (self.program, [self.things[0]?, self.things[1]?]);
        // No source points into the middle of a jump table.
        let is_within_jump_table = |side: Side| {
            program.graphs[side].is_jump_entry(self.addresses[side] & !3)
                && self.thing(side).is_some_and(|it| it.ranges[side].start != self.addresses[side])
        };
        // Nor to the start of a vtable, since objects point past its first two words.
        let starts_vtable = |side: Side| {
            let this = &program.graphs[side];
            let atom =
                this.layout.index_at(self.addresses[side]).filter(|&it| this.atom(it).start == self.addresses[side]);
            !self.holder.is_code()
                && !program.graphs[0].section(self.holder.atom()).is_linker_made()
                && atom.and_then(|it| this.identity(it)).is_some_and(|it| it.starts_with(b"_ZTV"))
        };
        (!Side::both().all(is_within_jump_table) && !Side::both().all(starts_vtable)).then(|| {
            match self.is_derived() && program.is_relinked() {
                true if things[0] == things[1] && self.is_only_realigned() => false,
                true => program.are_rivals(&things, self.holder.matched) && self.may_reach(things, anchors),
                false => program.are_rivals(&things, self.holder.matched),
            }
        })
    }

    /// Whether the addresses lie in the last bytes of a thing, and on one side in the padding after it.
    fn is_only_realigned(&self) -> bool {
        let Some((thing, Likeness::Same(length))) = self.thing(Side::A).map(|it| (it, it.likeness)) else {
            return false;
        };
        Side::both().any(|side| self.addresses[side] >= thing.ranges[side].start + length)
    }

    /// An offset from a section anchor reaches only the things of the anchor's own unit and section.
    fn may_reach(&self, things: [u32; 2], anchors: &[Anchor]) -> bool {
        let Outlier { program, holder, .. } = *self;
        let this = &program.graphs[0];
        let is_origin = |&it: &u32| {
            let range = || program.matches[it as usize].ranges[0].clone();
            it != UNPAIRED && !things.contains(&it) && holder.others_into(self.references[0], range()).next().is_some()
        };
        let section =
            |thing: u32| program.matches.get(thing as usize).map(|it| this.atom(it.atoms[0] as usize).section);
        anchors.iter().map(|it| program.mates[0][it.atom]).find(is_origin).is_none_or(|origin| {
            things.iter().any(|&it| program.are_rivals(&[origin, it], holder.matched))
                && things.iter().all(|&it| it == UNPAIRED || section(it) == section(origin))
        })
    }

    /// The thing that begins at one side's address, if others use it or if none does.
    fn begun(&self, side: Side, is_used: bool) -> Option<&'p Match> {
        let (index, thing) = (self.things[side]?, self.thing(side)?);
        (thing.ranges[side].start == self.addresses[side] && self.program.is_used(index) == is_used).then_some(thing)
    }

    fn are_used_starts(&self) -> bool {
        Side::both().all(|side| self.begun(side, true).is_some())
    }

    /// Any unit can index another's table.
    fn may_index_it(&self, anchors: &[Anchor]) -> bool {
        // `table[i - 1]` reads back too.
        let are_tables = matches!(both(|side| self.thing(side)), [Some(a), Some(b)] if self.program.are_peers([a, b]));
        let may_be_end = anchors.iter().any(|it| it.is_closed) && !are_tables;
        self.are_used_starts()
            && (self.holder.uses(self.references[0])).is_none_or(|it| {
                it.is_indexed && !it.is_compared() && it.offsets.iter().all(|&it| it >= 0 || !may_be_end)
            })
    }

    /// Whether an index is added to the start of a variable with a value, which nothing else is seen to use.
    fn may_index_unused(&self, anchors: &[Anchor]) -> bool {
        let this = &self.program.graphs[0];
        let has_value = |it: &Match| {
            let atom = it.atoms[0] as usize;
            !this.is_literal(atom) && !this.section(atom).is_ordered() && !this.is_blank(it.ranges[0].clone())
        };
        !self.is_derived()
            && !anchors.iter().any(|it| it.is_closed)
            && Side::both().any(|side| self.begun(side, false).is_some_and(has_value))
            && self.holder.uses(self.references[0]).is_some_and(|it| it.is_indexed && !it.is_compared())
    }

    /// What is read at the end of a thing, or exchanged there, is the next thing.
    fn may_mean_start(&self) -> bool {
        let (uses, address) = (self.holder.uses(self.references[0]), self.addresses[0]);
        // No end has a pointer past it made from it.
        let is_read = uses.as_ref().is_some_and(|it| {
            !it.is_indexed && (!it.is_stepped && it.offsets.iter().any(|&it| it >= 0) || it.is_advanced)
        });
        is_read && self.are_used_starts()
            || self.program.graphs[0].layout.atom_at(address).is_some_and(|it| it.start == address)
                && are_exchanged(self.program, self.addresses)
                && uses.is_none_or(|it| it.lengths.is_empty())
    }

    /// A table that begins with zeros seems to begin later than the one that ends with them.
    fn is_only_use(&self, side: Side) -> bool {
        let other = side.other();
        self.begun(side, false).is_some_and(|it| it.ranges[other].start.wrapping_sub(self.addresses[other]) < 64)
    }

    /// The zeros on the other side may be a nameless variable that only this pointer leads to.
    fn is_nameless_start(&self, side: Side) -> bool {
        let this = &self.program.graphs[side];
        let atom = this.layout.index_at(self.addresses[side]);
        self.begun(side, true).is_some() && atom.is_some_and(|it| !this.is_landmark(it) && !this.is_literal(it))
    }

    /// Whether a nameless array begins at one side's address, and zeros that nothing else uses at the other's.
    fn has_unclaimed_twin(&self, side: Side) -> bool {
        let is_array = |side: Side| {
            let atom = self.program.graphs[side].layout.atom_at(self.addresses[side]);
            // The uses of single entries cut it into pieces, which move together.
            let goes_on = || {
                let later = self.program.thing_at(side, self.addresses[side].wrapping_add(SCALAR));
                let later = later.and_then(|it| self.program.matches.get(it as usize));
                later.zip(self.thing(side)).is_some_and(|(later, first)| later.shift() == first.shift())
            };
            atom.is_some_and(|it| it.start == self.addresses[side] && (it.size() > SCALAR || goes_on()))
        };
        let reads_on = |uses: &Uses| !uses.is_indexed && uses.offsets.first().is_some_and(|&it| it >= 0);
        // An index shows that a thing of a scalar's size may be an array of smaller entries.
        let has_entries = |uses: &Uses| {
            let is_short_array = |side: Side| {
                let atom = self.program.graphs[side].layout.atom_at(self.addresses[side]);
                atom.is_some_and(|it| it.start == self.addresses[side] && it.size() == SCALAR)
            };
            uses.is_indexed
                && !uses.is_compared()
                && u64::from(uses.widest) < SCALAR
                && Side::both().all(is_short_array)
        };
        self.holder.is_code()
            && self.is_nameless_start(side)
            && (Side::both().all(is_array)
                || self.holder.uses(self.references[0]).is_some_and(|it| reads_on(&it) || has_entries(&it)))
    }

    fn is_start_beside_same_code(&self, side: Side) -> bool {
        let program = self.program;
        self.begun(side, true)
            .is_some_and(|it| !program.graphs[0].is_landmark(it.atoms[0] as usize) && program.is_beside_same_code(it))
    }

    /// A pointer to the one thing is compared, or read beyond, just as a bound or an anchor is.
    fn may_name_other(&self) -> bool {
        let Outlier { program, holder, addresses, .. } = *self;
        let is_arm = !holder.is_code() && program.graphs[0].layout.atom_at(addresses[0]).is_some_and(|it| it.is_code());
        let is_measured_back = || {
            // After a relink, `table - 1` is the likelier source of an end that bounds nothing.
            let uses = holder.uses(self.references[0]).filter(|it| it.is_compared() || !program.is_relinked());
            let lengths = uses.map(|it| it.lengths).unwrap_or_default();
            let starts = |&length: &u64| addresses.map(|it| it.wrapping_sub(length));
            lengths.iter().map(starts).any(|it| program.match_at(it).is_some_and(|thing| thing.starts() == it))
        };
        !self.is_derived()
            && are_exchanged(program, addresses)
            && !is_arm
            && !holder.is_mask(self.references[0])
            && !is_measured_back()
    }

    /// Whether they lie at one offset in two named arrays that pass each other, and are indexed or end nothing.
    fn lies_alike_in_tables(&self, anchors: &[Anchor]) -> bool {
        let this = &self.program.graphs[0];
        let [Some(one), Some(other)] = both(|side| self.thing(side)) else { return false };
        let is_read = |uses: Uses| uses.is_indexed && !uses.offsets.is_empty() && !uses.is_compared();
        !self.is_derived()
            && [one, other]
                .map(|it| this.atom(it.atoms[0] as usize))
                .iter()
                .all(|it| (it.kind == AtomKind::Object || it.kind == AtomKind::Piece && it.named) && it.size() > SCALAR)
            && one.crosses(other)
            && (!anchors.iter().any(|it| it.is_closed) || self.holder.uses(self.references[0]).is_some_and(is_read))
            && lie_alike(self.program, self.addresses)
            && !self.holder.is_mask(self.references[0])
    }

    /// Whether the addresses lie just before one table, at another distance on each side, as `rows[i - 1].key` and
    /// `rows[i - 1].high` do. The anchors, which lie farther off, may have moved by the difference by chance.
    fn may_be_other_column(&self, anchors: &[Anchor]) -> bool {
        const WIDEST_ROW: u64 = 64;
        let Outlier { program, addresses, .. } = *self;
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
}

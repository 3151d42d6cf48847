//! Whether a base that stayed where it was stands for one of two things that changed places beside it.
//!
//! The base of `table[c - '0']` lies in some neighbour. If two tables are exchanged along with their uses, that base
//! still leads to the same neighbour, and every rule for one address admits it.

use super::{Holder, Verdict};
use crate::arch::{Number, Reference, Usage};
use crate::graph::{Atom, AtomKind};
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::limits::{BASE_DISTANCE, FAR_BASE_DISTANCE};
use std::collections::BTreeSet;

/// How many things may lie between two that are exchanged.
const SPAN: usize = 8;
/// How many exchanges are tried for one address.
const CANDIDATES: usize = 64;

/// How far before two nameless variables a base may lie, and still put them in doubt whatever their users do.
const NEAR: u64 = 64;

/// Two things of which the second takes the place of the first.
pub struct Exchange {
    /// How far that place moved.
    shift: u64,
    /// Where it lies on the first side.
    start: u64,
    things: [u32; 2],
    /// Nothing is seen to reach one of them, so some base that stayed may do so.
    has_orphan: bool,
    /// The first takes the place of the second too, which a linker seldom does by chance.
    is_mutual: bool,
    /// What lies before that place moved with it, so one section anchor may reach both.
    follows_block: bool,
}

impl Program<'_> {
    /// Sorted by shift and start.
    pub(in crate::program) fn exchanges(&self) -> Vec<Exchange> {
        let this = &self.graphs[0];
        let is_table = |&atom: &usize| {
            matches!(this.atom(atom).kind, AtomKind::Object | AtomKind::Piece)
                && !this.section(atom).is_linker_made()
                && !(this.is_literal(atom) && this.text(atom).is_some())
        };
        let mates = (0..this.layout.atoms.len()).filter(is_table).map(|atom| self.mates[0][atom]);
        let mut things: Vec<(u32, &Match)> =
            mates.filter_map(|it| Some((it, self.matches.get(it as usize)?))).collect();
        things.dedup_by_key(|it| it.0);
        let bases = std::cell::LazyCell::new(|| self.loose_addresses());
        // Compilers drop what nothing reaches, unless another unit can.
        let is_orphan = |&index: &u32| {
            let thing = &self.matches[index as usize];
            let around = |address: u64| (thing.shift(), address);
            let near = around(thing.ranges[0].start.saturating_sub(BASE_DISTANCE))
                ..around(thing.ranges[0].end.saturating_add(BASE_DISTANCE));
            this.symbol(thing.atoms[0] as usize).is_some_and(|it| it.local || this.image.is_linked())
                && !self.is_used(index)
                && bases.range(near).next().is_none()
        };
        let mut exchanges = Vec::new();
        for (at, &(one, first)) in things.iter().enumerate() {
            let block = at.checked_sub(1).map(|before| things[before].1.shift());
            // Behind an anchor, whatever takes a thing's place counts, however far it came.
            let usurper =
                block.filter(|&shift| this.image.arch.has_anchors() && shift != first.shift()).and_then(|shift| {
                    let index = self.thing_at(Side::B, first.ranges[0].start.wrapping_add(shift))?;
                    Some((index, self.matches.get(index as usize)?))
                        .filter(|it| it.1.ranges[0].start > first.ranges[0].start)
                });
            let near = &things[at + 1..things.len().min(at + 1 + SPAN)];
            let far = usurper.filter(|it| near.iter().all(|own| own.0 != it.0));
            for (between, &(other, second)) in near.iter().chain(&far).enumerate() {
                let (start, shift) =
                    (first.ranges[0].start, second.ranges[1].start.wrapping_sub(first.ranges[0].start));
                let is_mutual = first.ranges[1].start.wrapping_sub(second.ranges[0].start) == shift;
                let are_adjacent = || {
                    let gap = second.ranges[1].end..first.ranges[1].start;
                    between == 0 && gap.end.wrapping_sub(gap.start) < 64 && self.graphs[1].is_blank(gap)
                };
                let follows_block = block == Some(shift);
                // Three things that rotate behind an anchor do as much harm as two.
                let rotates = || {
                    this.image.arch.has_anchors()
                        && follows_block
                        && first.ranges[1].start.wrapping_sub(second.ranges[1].start) < BASE_DISTANCE
                };
                let section = |it: &Match| this.atom(it.atoms[0] as usize).section;
                if section(first) == section(second) && (is_mutual || are_adjacent() || rotates()) {
                    let things = [one, other];
                    exchanges.push(Exchange {
                        shift,
                        start,
                        things,
                        is_mutual,
                        follows_block,
                        has_orphan: things.iter().any(is_orphan),
                    });
                }
            }
        }
        exchanges.sort_unstable_by_key(|it| (it.shift, it.start, it.things));
        exchanges
    }

    /// The addresses that do not follow the thing that they lie in, each after the distance by which it moves.
    fn loose_addresses(&self) -> BTreeSet<(u64, u64)> {
        let pending = self.matches.iter().flat_map(|it| &it.pending).map(|&pair| self.references(pair));
        let loose = pending.filter(|&pair| !self.agree_exactly(pair));
        loose.map(|[a, b]| (b.target.wrapping_sub(a.target), a.target)).collect()
    }

    /// What exchanges leave of the verdicts on a holder's references.
    pub(in crate::program) fn check_bases(&self, holder: &Holder, exchanges: &[Exchange]) -> Vec<Verdict> {
        let (this, matched) = (&self.graphs[0], holder.matched);
        if exchanges.is_empty() || this.section(holder.atom()).is_linker_made() {
            return Vec::new();
        }
        let address =
            |it: &Reference| it.target.wrapping_add_signed(if this.image.is_linked() { 0 } else { it.addend.into() });
        let reach = if this.image.arch == crate::arch::Arch::PowerPc64 { FAR_BASE_DISTANCE } else { BASE_DISTANCE };
        let check = |reference: &Reference| {
            let at = reference.at.wrapping_add(matched.shift());
            let other = match self.relaxation(matched) {
                Some(relaxed) => {
                    let at = relaxed.references.partition_point(|&pair| self.references(pair)[0].at < reference.at);
                    let pairs = relaxed.references[at..].iter().map(|&pair| self.references(pair));
                    pairs.take_while(|[own, _]| own.at == reference.at).find(|[own, _]| own.kind == reference.kind)?[1]
                }
                None => self.graphs[1].references_in(at..at + 1).iter().find(|it| it.kind == reference.kind)?,
            };
            let (base, shift) = (address(reference), address(other).wrapping_sub(address(reference)));
            let from = exchanges.partition_point(|it| (it.shift, it.start) < (shift, base.saturating_sub(reach)));
            let is_near = |it: &&Exchange| it.shift == shift && it.start.abs_diff(base) <= reach;
            let near = exchanges[from..].iter().take_while(is_near).take(CANDIDATES);
            let verdicts = near.filter_map(|exchange| self.check_base(base, reference, holder, exchange));
            verdicts.min_by_key(|verdict| verdict.is_same())
        };
        let references = this.layout.references_from(holder.atom(), matched.ranges[0].clone()).iter();
        let is_cold = |it: &Reference| {
            this.layout
                .index_at(it.target)
                .and_then(|atom| this.identity(atom))
                .is_some_and(|name| name.ends_with(b".cold"))
        };
        let has_cold_part =
            std::cell::LazyCell::new(|| this.image.arch.has_anchors() && references.clone().any(is_cold));
        let may_be_base = |it: &&Reference| match it.usage {
            Usage::Address | Usage::Maybe => true,
            Usage::Page => it.target != 0,
            // A cold part may make an anchor of a page that it inherits.
            Usage::Access => *has_cold_part,
            Usage::Derived => crate::arch::has_unseen_offsets(this.image.space()),
            _ => false,
        };
        references.clone().filter(may_be_base).filter_map(check).collect()
    }

    /// The users of global variables may lie in any units, and so do not show where those were defined.
    fn may_share_unit(&self, base: u64, exchange: &Exchange, holder: &Holder) -> bool {
        let this = &self.graphs[0];
        let is_near = exchange.start.wrapping_sub(base) <= NEAR;
        let is_shared = |&thing: &u32| {
            let matched = &self.matches[thing as usize];
            let is_nameless =
                this.symbol(matched.atoms[0] as usize).is_none() && !this.is_literal(matched.atoms[0] as usize);
            is_nameless
                && is_near
                && !this.is_blank(matched.ranges[0].clone())
                && this.layout.references_of(matched.atoms[0] as usize).is_empty()
                || this.atom(matched.atoms[0] as usize).kind == AtomKind::Object
                    && !self.is_of_class(matched)
                    && this.symbol(matched.atoms[0] as usize).is_some_and(|it| {
                        !it.local || this.source_file(matched.atoms[0] as usize).is_none_or(<[u8]>::is_empty)
                    })
        };
        exchange.is_mutual && exchange.things.iter().all(is_shared) || self.are_rivals(&exchange.things, holder.matched)
    }

    /// No linker permutes what lies behind a section anchor, and not every offset from one can be followed.
    fn may_be_anchor(&self, base: u64, reference: &Reference, holder: &Holder, exchange: &Exchange) -> bool {
        let (this, things) = (&self.graphs[0], exchange.things.map(|it| &self.matches[it as usize]));
        let section = this.section(things[0].atoms[0] as usize);
        let is_in_reach = match reference.usage {
            Usage::Derived => false,
            Usage::Page => exchange.follows_block,
            _ if !(section.address..=section.end()).contains(&base) => false,
            _ if base < exchange.start => exchange.follows_block,
            // The second anchor of a large block lies in the middle of its reach.
            _ => this.layout.atom_at(base).is_none_or(|it| it.start != base),
        };
        this.image.arch.has_anchors()
            && holder.is_code()
            && !section.rigid
            && is_in_reach
            && !things.iter().any(|it| self.is_of_class(it))
            && !this.image.is_compiled_by_llvm()
    }

    fn check_base(&self, base: u64, reference: &Reference, holder: &Holder, exchange: &Exchange) -> Option<Verdict> {
        let this = &self.graphs[0];
        let things = exchange.things.map(|it| &self.matches[it as usize]);
        // A base before the thread-local block lies in nothing, so it may stand for any variable there.
        if this.image.is_linked() && reference.addend < 0 && this.image.marks.is_thread_local(base) {
            return Some(Verdict::Open(Doubt::Exchange));
        }
        if self.may_be_anchor(base, reference, holder, exchange) && self.may_share_unit(base, exchange, holder) {
            return Some(Verdict::Open(Doubt::Exchange));
        }
        if matches!(reference.usage, Usage::Page | Usage::Access) {
            return None;
        }
        // The C runtime compares and subtracts the two ends of a list that is empty.
        let has_twin = |one: &Reference| {
            holder.others_into(one, base..base + 1).any(|it| it.kind == one.kind && it.at.abs_diff(one.at) <= 16)
        };
        let is_measured = || {
            holder.is_code()
                && holder.number(reference).is_none()
                && holder.others_into(reference, base..base + 1).any(has_twin)
        };
        let is_end = exchange.has_orphan && things.iter().any(|thing| thing.ranges[0].end == base) && !is_measured();
        let is_at_edge = || {
            this.image.sections.iter().any(|it| {
                it.role == crate::image::Role::Variable && base.wrapping_sub(it.end()) < 8 && base.is_multiple_of(4)
            })
        };

        // Such code folds an index's bias into the displacement, so a base may lie at the start of a neighbour.
        let counts_from_got = this.image.arch == crate::arch::Arch::X86 && this.image.marks.got.is_some();
        let is_indexed = || match holder.uses(reference) {
            Some(uses) => uses.is_indexed && !(uses.offsets.is_empty() && is_measured()),
            // On most processors nothing tells, so any address may be that no name, text or table of pointers explains.
            None => {
                (reference.usage != Usage::Derived || exchange.has_orphan)
                    && !(is_at_edge() && is_measured())
                    && this.image.marks.got != Some(base)
                    && this.layout.atom_at(base).is_none_or(|it| {
                        !it.is_code()
                            && !(it.start == base
                                && (it.named && !counts_from_got
                                    || this.starts_text(base)
                                    || !this.references_in(base..base + 1).is_empty()))
                    })
            }
        };
        // Any unit can point into another's table, and without names nothing else shows which.
        let is_nameless = exchange.is_mutual && things.iter().all(|thing| !this.is_landmark(thing.atoms[0] as usize));
        let is_within = things.iter().any(|thing| (thing.ranges[0].start + 1..=thing.ranges[0].end).contains(&base));
        let is_equal_word = reference.usage == Usage::Maybe && exchange.shift == 0;
        if is_nameless
            && is_within
            && is_equal_word
            && !is_measured()
            && holder.number(reference) != Some(Number::Arithmetic)
        {
            return Some(Verdict::Open(Doubt::Exchange));
        }
        if !(is_end || is_indexed()) || !(is_nameless && is_equal_word || self.may_share_unit(base, exchange, holder)) {
            return None;
        }
        // A field of a table's first row.
        let offsets =
            holder.uses(reference).map(|uses| uses.offsets).filter(|it| !it.is_empty()).unwrap_or([0][..].into());
        let is_first_row = |atom: &Atom| {
            offsets.iter().all(|&it| base.wrapping_add_signed(it).wrapping_sub(atom.start) < atom.size().div_ceil(2))
        };
        let is_inside = this.layout.atom_at(base).is_some_and(|it| {
            !it.is_code() && !this.image.sections[it.section as usize].is_linker_made() && is_first_row(it)
        });
        Some(match is_inside && !exchange.has_orphan && !counts_from_got {
            true => Verdict::Assumed(Assumption::OutsideBase),
            false => Verdict::Open(Doubt::Exchange),
        })
    }
}

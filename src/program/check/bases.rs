//! Whether a base that stayed where it was stands for one of two things that changed places beside it.
//!
//! The base of `table[c - '0']` lies in some neighbour. If two tables are exchanged along with their uses, that base
//! still leads to the same neighbour, and every rule for one address admits it.

use super::{Exchange, Holder};
use crate::arch::effects::uses::Uses;
use crate::arch::{self, Arch, Number, Reference, Usage};
use crate::graph::{Atom, AtomKind};
use crate::image::{Role, Section};
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::limits::{BASE_DISTANCE, FAR_BASE_DISTANCE};
use crate::util::sequence::both;
use std::cell::OnceCell;

/// How many exchanges are tried for one address.
const CANDIDATES: usize = 64;
/// How far before two nameless variables a base may lie, and still put them in doubt whatever their users do.
const NEAR: u64 = 64;

/// An address that code or data takes, on the first side.
struct Base<'p, 'a> {
    program: &'p Program<'a>,
    holder: &'p Holder<'p>,
    reference: &'p Reference,
    counterpart: &'p Reference,

    address: u64,
    uses: OnceCell<Option<Uses>>,
}

impl Program<'_> {
    /// The reference at the same place on the second side of a match.
    pub(in crate::program) fn counterpart(&self, matched: &Match, reference: &Reference) -> Option<&Reference> {
        match self.relaxation(matched) {
            Some(relaxed) => {
                let at = relaxed.references.partition_point(|&pair| self.references(pair)[0].at < reference.at);
                let pairs = relaxed.references[at..].iter().map(|&pair| self.references(pair));
                let mut here = pairs.take_while(|[own, _]| own.at == reference.at);
                here.find(|[own, _]| own.kind == reference.kind).map(|[_, other]| other)
            }
            None => {
                let at = reference.at.wrapping_add(matched.shift());
                self.graphs[1].references_in(at..at + 1).iter().find(|it| it.kind == reference.kind)
            }
        }
    }

    /// Whether any address that a holder takes may stand for an exchanged thing.
    pub(in crate::program) fn has_doubtful_base<'r>(
        &self,
        holder: &Holder,
        counterpart: impl Fn(&Reference) -> Option<&'r Reference>,
    ) -> bool {
        let references = self.graphs[0].layout.references_from(holder.atom(), holder.matched.ranges[0].clone());
        let mut bases = references.iter().filter(|it| self.may_be_base(it, holder));
        !self.exchanges.is_empty()
            && bases.any(|it| counterpart(it).is_some_and(|other| self.is_doubtful_base([it, other], holder)))
    }

    /// In an image an addend is no part of the address.
    pub(in crate::program) fn address_of(&self, reference: &Reference) -> u64 {
        reference.target.wrapping_add_signed(if self.graphs[0].image.is_linked() { 0 } else { reference.addend.into() })
    }

    fn is_doubtful_base(&self, references: [&Reference; 2], holder: &Holder) -> bool {
        let [address, other] = references.map(|it| self.address_of(it));
        let (base, shift) = (
            Base {
                program: self,
                holder,
                reference: references[0],
                counterpart: references[1],
                address,
                uses: OnceCell::new(),
            },
            other.wrapping_sub(address),
        );
        let key = |it: &Exchange| (it.shift, it.start);
        let (before, after) = self.exchanges.split_at(self.exchanges.partition_point(|it| key(it) < (shift, address)));
        let before = before.iter().rev().take_while(|it| it.shift == shift).take(CANDIDATES);
        let after = after.iter().take_while(|it| it.shift == shift).take(CANDIDATES);
        after.chain(before).any(|it| base.distance(it) <= FAR_BASE_DISTANCE && base.may_stand_for(it))
    }

    fn may_be_base(&self, reference: &Reference, holder: &Holder) -> bool {
        let this = &self.graphs[0];
        let is_taken = match reference.usage {
            Usage::Address | Usage::Maybe => true,
            Usage::Page => reference.target != 0,
            // A cold part may make an anchor of a page that it inherits.
            Usage::Access => this.image.arch.has_anchors() && holder.has_cold_part(this),
            Usage::Derived => arch::has_unseen_offsets(this.image.space()),
            Usage::Branch | Usage::Table => false,
        };
        is_taken && !this.section(holder.atom()).is_linker_made()
    }
}

impl<'p> Base<'p, '_> {
    fn may_stand_for(&self, exchange: &Exchange) -> bool {
        let (this, reference) = (&self.program.graphs[0], self.reference);
        if self.is_out_of_reach(exchange) {
            return false;
        }
        // A base before the thread-local block lies in nothing, so it may stand for any variable there.
        if this.image.is_linked() && reference.addend < 0 && this.image.marks.is_thread_local(self.address) {
            return true;
        }
        if self.may_be_anchor(exchange) && self.may_share_unit(exchange) {
            return true;
        }
        if matches!(reference.usage, Usage::Page | Usage::Access)
            || self.is_settled(exchange)
            || self.holder.number(reference) == Some(Number::Arithmetic)
        {
            return false;
        }
        let ranges = self.things(exchange).map(|it| &it.ranges[0]);
        // Any unit can point into another's table, and without names nothing else shows which.
        let is_blind =
            exchange.is_mutual && exchange.shift == 0 && reference.usage == Usage::Maybe && self.are_nameless(exchange);
        let is_pointer_into =
            || ranges.iter().any(|it| (it.start + 1..=it.end).contains(&self.address)) && !self.is_measured();
        let is_end = || {
            ranges.iter().any(|it| it.end == self.address)
                && (exchange.has_orphan || self.may_lead_back())
                && !self.is_measured()
        };
        is_blind && is_pointer_into()
            || (is_end() || self.may_be_indexed(exchange)) && (is_blind || self.may_share_unit(exchange))
    }

    /// Whether a relocation names another variable, or another section of an object.
    fn is_settled(&self, exchange: &Exchange) -> bool {
        let (graphs, references) = (&self.program.graphs, [self.reference, self.counterpart]);
        let (image, section) = (graphs[0].image, graphs[0].section(self.things(exchange)[0].atoms[0] as usize));
        if !image.is_linked() && image.section_at(self.reference.target).is_some_and(|it| it.address != section.address)
        {
            return true;
        }
        let variable = |side: Side| {
            let (this, Reference { at, kind, .. }) = (&graphs[side], *references[side]);
            let symbol = match image.is_linked() {
                // A section's symbol lies at whatever the linker put first.
                true => this
                    .emitted_relocation(at)?
                    .symbol
                    .filter(|&symbol| this.image.section_at(symbol).is_some_and(|it| it.address != symbol))?,
                false => {
                    this.image.relocations_in(at..at + 1).iter().find(|it| it.kind == kind && !it.in_section)?.target
                }
            };
            this.layout
                .atom_at(symbol)
                .filter(|it| it.named && it.kind != AtomKind::Function && it.start == symbol)
                .map(|_| symbol)
        };
        matches!(both(variable), [Some(a), Some(b)] if self.program.match_at([a, b]).is_some())
            && !image.arch.has_anchors()
    }

    fn are_nameless(&self, exchange: &Exchange) -> bool {
        self.things(exchange).iter().all(|it| !self.program.graphs[0].is_landmark(it.atoms[0] as usize))
    }

    /// From the stretch that the two things cover.
    fn distance(&self, exchange: &Exchange) -> u64 {
        let [a, b] = self.things(exchange).map(|it| &it.ranges[0]);
        self.address.abs_diff(self.address.clamp(a.start.min(b.start), a.end.max(b.end)))
    }

    fn is_out_of_reach(&self, exchange: &Exchange) -> bool {
        let (program, this, address) = (self.program, &self.program.graphs[0], self.address);
        let is_start = this.layout.atom_at(address).is_some_and(|it| it.start == address);
        let is_indexed = || self.uses().is_some_and(|it| it.is_indexed);
        let is_text =
            |thing: &&Match| this.text(thing.atoms[0] as usize).is_some() && this.is_literal(thing.atoms[0] as usize);
        if self.things(exchange).iter().any(is_text) && !is_indexed() {
            return true;
        }
        let distance =
            if program.is_in_one_order() { self.distance(exchange) } else { exchange.start.abs_diff(address) };
        if distance > BASE_DISTANCE && this.image.arch != Arch::PowerPc64 {
            // After a relink something is exchanged near most tables, so only a base in the middle of another thing counts.
            return exchange.start < address || is_start && !program.is_in_one_order() || !is_indexed();
        }
        // The loose rows of a changed table are no reason to doubt every table after them. The check of gaps has them.
        let is_loose =
            |&thing: &u32| !program.is_used(thing) && program.matches[thing as usize].ranges[0].end < address;
        is_start
            && self.are_nameless(exchange)
            && exchange.things.iter().any(is_loose)
            && !this.image.arch.has_anchors()
    }

    fn uses(&self) -> Option<&Uses> {
        self.uses.get_or_init(|| self.holder.uses(self.reference)).as_ref()
    }

    /// Whether it may be the end of an array. After a relink, it must be seen to lead back.
    fn may_lead_back(&self) -> bool {
        let is_passed_on = |uses: &Uses| uses.offsets.is_empty() && self.program.is_in_one_order();
        self.uses().is_some_and(|uses| is_passed_on(uses) || uses.offsets.iter().any(|&offset| offset < 0))
    }

    fn things(&self, exchange: &Exchange) -> [&'p Match; 2] {
        exchange.things.map(|it| &self.program.matches[it as usize])
    }

    /// The C runtime compares and subtracts the two ends of a list that is empty.
    fn is_measured(&self) -> bool {
        let (holder, here) = (self.holder, self.address..self.address + 1);
        let is_measure = |it: &Reference| {
            holder.uses(it).is_none_or(|uses| (uses.is_compared || uses.is_indexed) && uses.offsets.is_empty())
        };
        let has_twin = |one: &Reference| {
            let is_twin = |it: &Reference| {
                it.kind == one.kind && it.at.abs_diff(one.at) <= 16 && (is_measure(it) || is_measure(one))
            };
            holder.others_into(one, here.clone()).any(is_twin)
        };
        let is_edge = |it: &Section| it.role == Role::Variable && self.address.wrapping_sub(it.end()) < 8;
        holder.is_code()
            && self.address.is_multiple_of(4)
            && self.program.graphs[0].image.sections.iter().any(is_edge)
            && holder.number(self.reference).is_none()
            && holder.others_into(self.reference, here.clone()).any(has_twin)
    }

    fn may_be_indexed(&self, exchange: &Exchange) -> bool {
        let (this, address) = (&self.program.graphs[0], self.address);
        if this.image.marks.got == Some(address) {
            return false;
        }
        if let Some(uses) = self.uses() {
            let is_in_span = |thing: &&Match| {
                thing.ranges[0].end > address && thing.ranges[0].start < address.saturating_add(uses.span)
            };
            let reaches = uses.span == u64::MAX || uses.is_stepped || self.things(exchange).iter().any(is_in_span);
            return uses.is_indexed && reaches && !(uses.offsets.is_empty() && self.is_measured());
        }
        // On most processors nothing tells, so any address may be that no name, text or table of pointers explains.
        // Such code folds an index's bias into the displacement, so a base may lie at the start of a neighbour.
        let counts_from_got = this.image.arch == Arch::X86 && this.image.marks.got.is_some();
        let is_explained = |atom: &Atom| {
            atom.is_code()
                || atom.start == address
                    && (atom.named && !counts_from_got
                        || this.starts_text(address)
                        || !this.references_in(address..address + 1).is_empty())
        };
        (self.reference.usage != Usage::Derived || exchange.has_orphan)
            && !self.is_measured()
            && !this.layout.atom_at(address).is_some_and(is_explained)
    }

    /// The users of global variables may lie in any units, and so do not show where those were defined.
    fn may_share_unit(&self, exchange: &Exchange) -> bool {
        let (program, this) = (self.program, &self.program.graphs[0]);
        let may_be_global = |thing: &Match| {
            let atom = thing.atoms[0] as usize;
            match this.symbol(atom) {
                Some(symbol) => {
                    this.atom(atom).kind == AtomKind::Object
                        && (!symbol.local || this.source_file(atom).is_none_or(<[u8]>::is_empty))
                }
                None => {
                    exchange.start.wrapping_sub(self.address) <= NEAR
                        && !this.is_literal(atom)
                        && !this.is_blank(thing.ranges[0].clone())
                        && this.layout.references_of(atom).is_empty()
                }
            }
        };
        exchange.is_mutual && self.things(exchange).into_iter().all(may_be_global)
            || program.are_rivals(&exchange.things, self.holder.matched)
    }

    /// No linker permutes what lies behind a section anchor, and not every offset from one can be followed.
    fn may_be_anchor(&self, exchange: &Exchange) -> bool {
        let (this, things, address) = (&self.program.graphs[0], self.things(exchange), self.address);
        let section = this.section(things[0].atoms[0] as usize);
        let is_in_reach = match self.reference.usage {
            Usage::Derived => false,
            Usage::Page => exchange.follows_block,
            _ if !(section.address..=section.end()).contains(&address) => false,
            _ if address < exchange.start => exchange.follows_block,
            // The second anchor of a large block lies in the middle of its reach.
            _ => this.layout.atom_at(address).is_none_or(|it| it.start != address),
        };
        this.image.arch.has_anchors()
            && self.holder.is_code()
            && !section.rigid
            && is_in_reach
            && !this.image.is_compiled_by_llvm()
    }
}

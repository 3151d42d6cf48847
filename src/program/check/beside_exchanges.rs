//! Whether a base or an end stands for one of two things that took each other's places, in any order of linking.
//!
//! After a relink something is exchanged near most tables, so this asks for more signs than the check of disorder.

use super::Exchange;
use super::bases::{Base, CANDIDATES, SCALAR};
use crate::arch::effects::uses::Uses;
use crate::arch::{Arch, Memory, Reference, Usage};
use crate::graph::{Atom, AtomKind};
use crate::image::{Purpose, Section};
use crate::program::Match;
use crate::runtime::names::{is_c_identifier, is_static};
use crate::runtime::rust::names_literal;
use crate::util::limits::{BASE_DISTANCE, FAR_BASE_DISTANCE};
use std::ops::Range;

/// How far before two nameless variables a base may lie, and still put them in doubt whatever their users do.
const NEAR: u64 = 64;
/// How far before its table the base of `words[digit - '0']` lies.
const DIGIT_BIAS: u64 = 8 * b'0' as u64;
const PAGE: u64 = 4096;

impl<'p> Base<'p, '_> {
    /// Two things that changed places, of which it may stand for either.
    pub(super) fn exchange(&self) -> Option<[&'p Match; 2]> {
        let (exchanges, shift, address) = (&self.program.survey.exchanges, self.shift(), self.addresses[0]);
        let (before, after) =
            exchanges.split_at(exchanges.partition_point(|it| (it.shift, it.start) < (shift, address)));
        let is_near = |it: &&Exchange| it.shift == shift && it.start.abs_diff(address) <= FAR_BASE_DISTANCE;
        let before = before.iter().rev().take_while(is_near).take(CANDIDATES);
        let mut near = after.iter().take_while(is_near).take(CANDIDATES).chain(before);
        near.find(|it| self.may_stand_for(it)).map(|it| self.things(it))
    }

    fn things(&self, exchange: &Exchange) -> [&'p Match; 2] {
        exchange.things.map(|it| &self.program.matches[it as usize])
    }

    fn may_stand_for(&self, exchange: &Exchange) -> bool {
        let (this, reference, address) = (&self.program.graphs[0], self.references[0], self.addresses[0]);
        if self.is_out_of_reach(exchange) {
            return false;
        }
        // A base outside the thread-local block lies in nothing, so it may stand for any variable there.
        if self.program.leaves_thread_block(self.references) {
            return this.image.marks.is_thread_local(exchange.start);
        }
        if (self.may_be_anchor(exchange) || self.is_page_of(exchange)) && self.may_share_unit(exchange) {
            return true;
        }
        if self.is_page_or_access() || self.is_settled(self.things(exchange)[0]) || self.is_mask() {
            return false;
        }
        let ranges = self.things(exchange).map(|it| &it.ranges[0]);
        // Any unit can point into another's table, and without names nothing else shows which.
        let is_blind =
            exchange.is_mutual && exchange.shift == 0 && reference.usage == Usage::Maybe && self.are_nameless(exchange);
        let is_pointer_into =
            || ranges.iter().any(|it| (it.start + 1..=it.end).contains(&address)) && !self.is_end_of_empty_list();
        let leads_back = || {
            self.uses().is_some_and(|it| {
                it.offsets.iter().any(|&offset| offset < 0) || !it.lengths.is_empty() && !self.program.is_relinked()
            })
        };
        let is_end = || {
            ranges.iter().any(|it| it.end == address)
                && (exchange.has_orphan || leads_back())
                && !self.is_end_of_empty_list()
        };
        // gcc makes an array's start from its end, which may lie in padding.
        let is_measured_back = |range: &&Range<u64>| {
            (range.start + 1..=range.end).contains(&address)
                && self.uses().is_some_and(|it| it.lengths.contains(&(address - range.start)))
        };
        is_blind && is_pointer_into()
            || exchange.is_mutual && ranges.iter().any(is_measured_back)
            || (is_end() || self.may_be_indexed(exchange)) && (is_blind || self.may_share_unit(exchange))
    }

    fn are_nameless(&self, exchange: &Exchange) -> bool {
        self.things(exchange).iter().all(|it| !self.program.graphs[0].is_landmark(it.atoms[0] as usize))
    }

    fn is_out_of_reach(&self, exchange: &Exchange) -> bool {
        let (program, this, address) = (self.program, &self.program.graphs[0], self.addresses[0]);
        if self.is_confined_from(exchange.start) {
            return true;
        }
        let is_start = this.layout.atom_at(address).is_some_and(|it| it.start == address);
        let is_indexed = || self.uses().is_some_and(|it| it.is_indexed);
        let is_text = |thing: &&Match| {
            let atom = thing.atoms[0] as usize;
            this.is_string(atom) || this.identity(atom).is_some_and(names_literal) && this.text(atom).is_some()
        };
        let may_be_indexed = || self.uses().is_none() && !is_start && program.is_in_one_order();
        if self.things(exchange).iter().any(is_text) && !is_indexed() && !may_be_indexed() {
            return true;
        }
        if exchange.start.abs_diff(address) > BASE_DISTANCE && this.image.arch != Arch::PowerPc64 {
            // So far before its table, a base lies in the middle of something else.
            return exchange.start < address || is_start || !is_indexed();
        }
        // The loose rows of a changed table are no reason to doubt every table after them. The check of gaps has them.
        let is_loose =
            |&thing: &u32| !program.is_used(thing) && program.matches[thing as usize].ranges[0].end < address;
        is_start
            && self.are_nameless(exchange)
            && exchange.things.iter().any(is_loose)
            && !this.image.arch.has_anchors()
    }

    fn may_be_indexed(&self, exchange: &Exchange) -> bool {
        let (this, address) = (&self.program.graphs[0], self.addresses[0]);
        // glibc subtracts the start of a list from a pointer, to see whether that leads into it.
        let is_list = |it: &Section| it.address == address && it.purpose == Purpose::List && is_c_identifier(&it.name);
        if this.image.section_at(address).is_some_and(is_list)
            && self.holder.number(self.references[0]).is_none()
            && self.uses().is_some_and(|it| it.offsets.is_empty())
        {
            return false;
        }
        if self.is_edge_of_constructors() {
            return false;
        }
        // An array of one pointer leaves an index no choice.
        let is_one_pointer = |thing: &&Match| {
            let first = this.references_in(thing.ranges[0].clone()).first();
            let is_pointer = |it: &Reference| {
                !it.is_tentative()
                    || this.is_landmark(thing.atoms[0] as usize)
                        && this.layout.atom_at(it.target).is_some_and(|atom| atom.named && atom.start == it.target)
            };
            first.is_some_and(|it| is_pointer(it) && (it.at..it.end()) == thing.ranges[0])
        };
        if self.things(exchange).iter().all(is_one_pointer) && !self.program.is_in_one_order()
            || self.things(exchange).iter().any(|it| self.is_wider_than(it))
        {
            return false;
        }
        if let [Some(first), Some(second)] = self.things(exchange).map(|it| self.may_index(it)) {
            return first || second;
        }
        // On most processors nothing tells, so any address may be that no name, text or table of pointers explains.
        // i386 folds an index's bias into the displacement from the GOT, so a base may lie at the start of a neighbour.
        let counts_from_got = this.image.arch == Arch::X86 && this.image.marks.got.is_some();
        let is_explained = |atom: &Atom| {
            atom.is_code()
                || atom.start == address
                    && (atom.named && !counts_from_got
                        || this.starts_text(address)
                        || !this.references_in(address..address + 1).is_empty())
        };
        (self.references[0].usage != Usage::Derived || exchange.has_orphan)
            && !self.is_end_of_empty_list()
            && !this.layout.atom_at(address).is_some_and(is_explained)
    }

    /// A static program's own start-up code walks its constructors from one edge of their list to the other.
    fn is_edge_of_constructors(&self) -> bool {
        let (image, address) = (self.program.graphs[0].image, self.addresses[0]);
        let lists = || image.sections.iter().filter(|it| it.purpose == Purpose::Constructors);
        let takes =
            |edge: u64| edge != address && self.holder.others_into(self.references[0], edge..edge + 1).next().is_some();
        // The end is the start of other data too, so nothing may be read through it.
        let is_end = || {
            lists().any(|it| it.end() == address && takes(it.address))
                && self.uses().is_some_and(|it| it.offsets.is_empty() && it.widest == 0)
        };
        lists().any(|it| it.address == address || it.address + 8 == address && takes(it.address) && address < it.end())
            && lists().any(|it| takes(it.end()))
            || is_end()
    }

    /// Whether every access through it takes more bytes than a named object has.
    fn is_wider_than(&self, thing: &Match) -> bool {
        let atom = self.program.graphs[0].atom(thing.atoms[0] as usize);
        atom.kind == AtomKind::Object
            && self.uses().and_then(|it| it.narrowest).is_some_and(|it| u64::from(it) > atom.size())
    }

    /// The users of global variables may lie in any units, and so do not show where those were defined.
    fn may_share_unit(&self, exchange: &Exchange) -> bool {
        let (program, this) = (self.program, &self.program.graphs[0]);
        // An index from the middle of a thing is seldom meant for that thing.
        let is_astray = self.is_no_start() && self.uses().is_none_or(|it| it.is_indexed);
        let reach = if is_astray || self.may_have_unseen_index() { BASE_DISTANCE } else { NEAR };
        let is_near = exchange.start.wrapping_sub(self.addresses[0]) <= reach || self.walks_back_into(exchange);
        let may_be_array = |thing: &Match| {
            thing.ranges.iter().all(|it| it.end - it.start > SCALAR)
                && program.is_address_taken(program.mates[0][thing.atoms[0] as usize])
        };
        let is_named_array = |thing: &Match| {
            let room = if this.image.sizes_inferred { thing.ranges[0].end - thing.ranges[0].start } else { 0 };
            this.symbol(thing.atoms[0] as usize).is_some_and(|it| it.size.max(room) > SCALAR)
        };
        let may_be_meant = |thing: &Match| {
            let atom = thing.atoms[0] as usize;
            match this.symbol(atom) {
                // Mach-O and PE seldom say which unit a variable is from.
                Some(_) if this.image.sizes_inferred => is_near && is_named_array(thing),
                Some(symbol) => {
                    this.atom(atom).kind == AtomKind::Object
                        && (!symbol.local
                            || this.source_file(atom).is_none_or(<[u8]>::is_empty)
                            || this.lists_globals_as_local() && !is_static(symbol.name)
                            // An edit may move the holder from the one's unit to the other's.
                            || is_near && is_named_array(thing) && self.is_no_start())
                }
                None => {
                    is_near
                        && !(this.is_literal(atom) && (this.is_part_of_user(atom) || this.is_string(atom)))
                        && (!this.is_blank(thing.ranges[0].clone()) || may_be_array(thing))
                }
            }
        };
        let is_trade = exchange.is_mutual
            || exchange.is_swap
                && self.is_no_start()
                && exchange.start.wrapping_sub(self.addresses[0]) <= DIGIT_BIAS
                && self.things(exchange).into_iter().all(is_named_array);
        is_trade && self.things(exchange).into_iter().all(may_be_meant)
            || program.are_rivals(&exchange.things, self.holder.matched)
    }

    /// Whether a loop steps it down from the end of a thing, which may be where its last entry was cut off.
    fn walks_back_into(&self, exchange: &Exchange) -> bool {
        self.things(exchange).iter().any(|it| it.ranges[0].end == self.addresses[0])
            && self.uses().is_some_and(|it| it.is_stepped && !it.lengths.is_empty())
    }

    /// The lower bits of a page that is not seen to be used may be added in code that was outlined.
    fn is_page_of(&self, exchange: &Exchange) -> bool {
        let page = self.addresses[0]..self.addresses[0].saturating_add(PAGE);
        let is_in_page = |thing: &&Match| thing.ranges[0].start < page.end && page.start < thing.ranges[0].end;
        self.references[0].usage == Usage::Page && self.things(exchange).iter().any(is_in_page)
    }

    /// No linker permutes what lies behind a section anchor, and not every offset from one can be followed.
    fn may_be_anchor(&self, exchange: &Exchange) -> bool {
        let (this, things, address) = (&self.program.graphs[0], self.things(exchange), self.addresses[0]);
        let section = this.section(things[0].atoms[0] as usize);
        let is_in_reach = match self.references[0].usage {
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
            && !(self.uses().is_some_and(|it| it.offsets.is_empty()) && self.is_end_of_empty_list())
            && match (this.image.is_compiled_by_llvm(), this.image.arch, self.references[0].usage) {
                // LLVM merges variables behind one base too, where it optimizes for size.
                (true, Arch::Aarch64, Usage::Address) => !self.has_only_seen_offsets(),
                (true, ..) => false,
                _ => !(self.program.is_relinked() && self.has_only_seen_offsets()),
            }
    }

    /// Whether all that is done with it is to read or write the same places on both sides.
    fn has_only_seen_offsets(&self) -> bool {
        let (program, this) = (self.program, &self.program.graphs[0]);
        let agrees =
            |&offset: &i64| program.match_at(self.addresses.map(|it| it.wrapping_add_signed(offset))).is_some();
        let has_no_landing =
            || this.image.landings(self.holder.matched.ranges[0].start).is_some_and(|it| it.is_empty());
        let is_seen = |uses: &Uses| {
            !(uses.is_partial || uses.is_indexed || uses.is_advanced)
                && uses.lengths.is_empty()
                && uses.offsets.iter().all(agrees)
                && !(uses.meets_exit && self.holder.may_share_registers())
                && (!uses.outlives_call || has_no_landing())
        };
        self.references[0].usage == Usage::Address
            && this.image.arch == Arch::Aarch64
            && self.uses().is_some_and(is_seen)
            && !self.holder.has_cold_part(this, false)
    }
}

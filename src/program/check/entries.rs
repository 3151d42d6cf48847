//! A nameless piece that may be a part of another array or struct on each side.
//!
//! A use of `red[2]` cuts a nameless array there, and the zeros from the cut on pass for a variable. If an edit uses
//! `blue[2]` instead, that variable only seems to have another neighbour. Each array then has a vacancy on one side.

use super::bases::SCALAR;
use super::bounds::Piece;
use super::neighbours::ARRAY_ALIGNMENT;
use crate::arch::effects::uses::Uses;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::bytes::without_padding;
use crate::util::sequence::both;

/// How many pieces before or after it may be of the same array.
const ENTRIES: usize = 16;
/// Of the arrays that a few zeros are taken to be the first field of. Smaller variables follow such zeros by chance.
const SMALLEST_ROWS: u64 = 48;

/// The room that nothing uses, where one side would have a piece that the other has after a host.
enum Vacancy {
    Padding,
    Unexplained,
}

impl Program<'_> {
    /// Whether a thing may be a variable or a table that source defines.
    pub(super) fn may_be_defined(&self, thing: &Match) -> bool {
        !self.graphs[0].is_string(thing.atoms[0] as usize) && !self.is_compiler_made(thing)
    }

    /// What is done with the address through which a thing was paired.
    pub(super) fn lead_uses(&self, thing: &Match) -> Option<Uses> {
        self.lead(thing).and_then(|(reference, holder)| holder.uses(reference))
    }

    /// The used nameless things up to an address that move together, the nearest first. Each may begin its variable.
    pub(super) fn hosts(&self, side: Side, address: u64) -> Vec<(u32, &Match)> {
        let this = &self.graphs[side];
        let Some(last) = this.layout.index_at(address) else { return Vec::new() };
        let is_part = |&atom: &usize| this.atom(atom).section == this.atom(last).section && !this.is_landmark(atom);
        let earlier = (0..=last).rev().take(ENTRIES).take_while(is_part).map(|atom| self.mates[side][atom]);
        let things = earlier.filter_map(|it| Some((it, self.matches.get(it as usize)?)));
        let mut hosts: Vec<_> = things.filter(|it| self.is_used(it.0)).collect();
        hosts.dedup_by_key(|it| it.0);
        hosts.truncate(hosts.iter().take_while(|it| it.1.shift() == hosts[0].1.shift()).count());
        hosts
    }

    /// Two nameless variables whose address is taken, and that hold the addresses at one offset.
    pub(super) fn twin_hosts(&self, addresses: [u64; 2]) -> Option<[&Match; 2]> {
        self.find_hosts(addresses, |_, [a, b]| a == b)
    }

    /// The same, for two of one sort.
    pub(super) fn peer_hosts(&self, addresses: [u64; 2]) -> Option<[&Match; 2]> {
        self.find_hosts(addresses, |hosts, offsets| self.lie_in_one_row(hosts, offsets) && self.are_peers(hosts))
    }

    fn find_hosts(&self, addresses: [u64; 2], fit: impl Fn([&Match; 2], [u64; 2]) -> bool) -> Option<[&Match; 2]> {
        let [first, second] = both(|side| {
            let mut hosts = self.hosts(side, addresses[side]);
            hosts.retain(|it| self.is_address_taken(it.0) && self.may_be_defined(it.1));
            hosts
        });
        let pairs = first.iter().flat_map(|one| second.iter().map(move |other| [one, other]));
        let mut hosts = pairs.filter(|[a, b]| a.0 != b.0).map(|pair| pair.map(|it| it.1));
        hosts.find(|&hosts| fit(hosts, both(|side| addresses[side].wrapping_sub(hosts[side].ranges[side].start))))
    }
}

impl Piece<'_, '_> {
    pub(super) fn may_be_other_entry(&self) -> bool {
        let Piece { program, index, matched, .. } = *self;
        let (this, before) = (&program.graphs[0], matched.starts().map(|it| it.wrapping_sub(1)));
        if this.is_landmark(self.atom()) || program.match_at(before).is_some() || !program.is_used(index) {
            return false;
        }
        let [Some(one), Some(other)] = both(|side| program.hosts(side, before[side]).first().map(|it| it.1)) else {
            return false;
        };
        let hosts = [one, other];
        let peers = program.peer_hosts(before).filter(|_| !program.is_shared(index));
        let [Some(a), Some(b)] = both(|side| self.vacancy(side, hosts[side])) else {
            return peers.is_some_and(|it| self.completes(it[0])) || self.is_tail_of_both(hosts);
        };
        let offsets = |hosts: [&Match; 2]| both(|side| matched.ranges[side].start - hosts[side].ranges[side].start);
        let goes_on_with = |side: Side, host: &Match| {
            let mut later = program.successors(side, matched).take(ENTRIES);
            let next = later.find(|it| program.is_used(it.0) && it.1.shift() != matched.shift());
            next.is_some_and(|it| it.1.shift() == host.shift())
        };
        // Any two things that pass each other will do. Others must look like arrays that have room for it.
        let are_exchanged = offsets(hosts)[0] == offsets(hosts)[1]
            && one.starts() != other.starts()
            && hosts.iter().all(|it| program.may_be_defined(it))
            && (one.trades_places(other) || goes_on_with(Side::B, one) && goes_on_with(Side::A, other));
        let have_room = |twins: [&Match; 2]| {
            let unexplained = [a, b].iter().filter(|it| matches!(it, Vacancy::Unexplained)).count();
            let is_wedged = Side::both().any(|side| goes_on_with(side, hosts[side]));
            let is_indexed = |it: &Match| program.lead_uses(it).is_some_and(|it| it.is_indexed && !it.is_compared());
            // Pointers and counters come in one size, so they follow each other at one distance by chance.
            let others = [is_wedged, offsets(twins)[0] > SCALAR, twins.into_iter().all(is_indexed)];
            let signs = unexplained + others.into_iter().filter(|&it| it).count();
            twins[0].trades_places(twins[1])
                || unexplained == 2
                || signs >= 2 && !program.is_shared(index) && !this.is_literal(self.atom())
        };
        are_exchanged || program.twin_hosts(before).is_some_and(have_room) || peers.is_some()
    }

    /// Whether two variables trade places, and its values follow each of them on both sides. One copy may then be hidden in a
    /// piece that runs on into the next variable.
    fn is_tail_of_both(&self, hosts: [&Match; 2]) -> bool {
        let (program, own) = (self.program, &self.matched.ranges[0]);
        let (this, offset) = (&program.graphs[0], own.start - hosts[0].ranges[0].start);
        let values = without_padding(this.image.bytes(own.start..own.start + self.length));
        let follows = |host: &Match, side: Side| {
            let start = host.ranges[side].start + offset;
            program.graphs[side].image.bytes(start..start + values.len() as u64) == values
        };
        !this.is_literal(self.atom())
            && !values.is_empty()
            && hosts[0].trades_places(hosts[1])
            && hosts.into_iter().all(|host| Side::both().all(|side| follows(host, side)))
    }

    /// Whether it is zeros that would be the last entry of a table, and fill that up to its alignment. The base of the next
    /// table may hide the vacancy.
    fn completes(&self, table: &Match) -> bool {
        let (program, own) = (self.program, &self.matched.ranges[0]);
        let offset = own.start - table.ranges[0].start;
        let size = program.lead(self.matched).and_then(|(reference, holder)| holder.access_size(reference));
        program.graphs[0].is_blank(own.clone())
            && offset > ARRAY_ALIGNMENT
            && size.is_some_and(|it| (own.start + it).is_multiple_of(ARRAY_ALIGNMENT) && it < ARRAY_ALIGNMENT)
            && size == program.entry_width(table).map(u64::from)
    }

    /// Whether it is the first field of another variable on each side, whose users only take the addresses of later ones.
    pub(super) fn may_be_other_head(&self, rests @ [one, other]: [(u32, &Match); 2]) -> bool {
        let Piece { program, index, matched, .. } = *self;
        let this = &program.graphs[0];
        let [size, same_size] = both(|side| rests[side].1.ranges[side].start - matched.ranges[side].start);
        let has_vacancy = |side: Side| {
            let place = rests[side.other()].1.ranges[side].start.wrapping_sub(size);
            let mut things = (0..size).filter_map(|at| program.thing_at(side, place.wrapping_add(at)));
            let begins_here =
                |it: u32| program.matches.get(it as usize).is_some_and(|it| it.ranges[side].start >= place);
            let pointers =
                |at: u64| program.graphs[side].references_in(at..at.saturating_add(size)).iter().map(|it| it.target);
            self.has_copy_at(side, place)
                && pointers(place).eq(pointers(matched.ranges[side].start))
                && !things.any(|it| begins_here(it) && program.is_used(it))
        };
        let are_rows = |(index, rest): (u32, &Match)| {
            let reads_head = |uses: Uses| uses.offsets.iter().any(|it| (-(size as i64)..0).contains(it));
            program.is_address_taken(index)
                && rest.ranges[0].end - rest.ranges[0].start >= SMALLEST_ROWS
                && (1 << (rest.ranges[0].start | rest.ranges[1].start).trailing_zeros().min(6) <= size
                    || program.lead_uses(rest).is_some_and(reads_head))
        };
        let is_telling = match this.is_blank(matched.ranges[0].clone()) {
            true => !program.is_shared(index) && rests.into_iter().all(are_rows),
            false => !this.references_in(matched.ranges[0].clone()).is_empty(),
        };
        let is_field = |(index, it): (u32, &Match)| {
            program.is_used(index) && !this.is_landmark(it.atoms[0] as usize) && program.may_be_defined(it)
        };
        size == same_size
            && size <= SCALAR
            && !this.is_literal(self.atom())
            && program.is_address_taken(index)
            && [(index, matched), one, other].into_iter().all(is_field)
            && is_telling
            && Side::both().all(has_vacancy)
    }

    /// What the other side has at the distance that it has from a host on this one.
    fn vacancy(&self, side: Side, host: &Match) -> Option<Vacancy> {
        let (program, other) = (self.program, side.other());
        let section = program.graphs[other].section(host.atoms[other] as usize);
        let place = host.ranges[other].start + self.matched.ranges[side].start.checked_sub(host.ranges[side].start)?;
        let next_used = |thing: &Match| program.next_used(other, thing).map(|it| &program.matches[it as usize]);
        // The base of the next table may lie in that room.
        let next = match next_used(host) {
            Some(table) if table.ranges[other].start <= place && program.begins_at_base(table) => next_used(table),
            next => next,
        };
        let next = next.map(Match::starts);
        let size = next.map_or(section.end(), |it| it[other]).checked_sub(place).filter(|&it| it > 0)?;
        let alignment = next.map_or(SCALAR, |[a, b]| 1 << (a | b | section.align.max(1)).trailing_zeros());
        let is_blank = program.graphs[other].is_blank(place..place + 1);
        (section.name == program.graphs[0].section(self.atom()).name && self.has_copy_at(other, place))
            .then_some(if size < alignment && is_blank { Vacancy::Padding } else { Vacancy::Unexplained })
    }

    /// Whether a side has its first byte, or a pointer like its first, at an address.
    pub(super) fn has_copy_at(&self, side: Side, address: u64) -> bool {
        let this = &self.program.graphs[side];
        let first = |at: u64| {
            this.references_in(at..at.saturating_add(1)).is_empty().then(|| this.image.word(at, 1).unwrap_or(0))
        };
        first(address) == first(self.matched.ranges[side].start)
    }
}

//! Two tables that lie at one distance from an address, one on each side.
//!
//! An edit names another unit's table, and a new link order puts that where the old one was. The address then agrees with
//! its neighbours, and only its use shows that it stands for a table.

use super::bases::{Base, SCALAR};
use crate::arch::effects::uses::Uses;
use crate::arch::{Linkage, Usage};
use crate::image::{Purpose, Role};
use crate::program::Match;
use crate::util::Side;
use crate::util::sequence::both;

const DIGITS: u64 = 10;
/// Of the entries of tables.
const WIDTHS: [i64; 5] = [1, 2, 4, 8, 16];

impl<'p> Base<'p, '_> {
    /// The thing that it reaches on each side, if those are two.
    pub(super) fn stand_ins(&self) -> Option<[&'p Match; 2]> {
        if !self.holder.is_code() || self.is_page_or_access() {
            return None;
        }
        // No index of wide entries is added to a string, though a pointer may read as one.
        let is_text = || {
            self.program.graphs[0].starts_text(self.addresses[0])
                && self.uses().is_none_or(|it| it.widest < 2 || !it.is_indexed)
        };
        let things = self.holders().or_else(|| self.reached_things()).or_else(|| self.last_tables());
        let things = things.filter(|_| !is_text()).or_else(|| self.ended_tables())?;
        let is_explained = self.is_settled(things[0])
            || self.is_confined_from(things[0].ranges[0].start)
            || self.is_mask()
            || self.is_end_of_empty_list();
        (!is_explained).then_some(things)
    }

    /// Whether an index is added to nameless zeros that hold one entry on one side, and several on the other. It is then
    /// the base of what follows, and other zeros follow on each side.
    pub(super) fn indexes_one_entry(&self) -> bool {
        let (program, this) = (self.program, &self.program.graphs[0]);
        let Some(piece) = program.match_at(self.addresses).filter(|it| it.starts() == self.addresses) else {
            return false;
        };
        let [a, b] = piece.ranges.each_ref().map(|it| it.end - it.start);
        let is_entry = |uses: &Uses| uses.is_indexed && !uses.is_compared() && a.min(b) <= uses.widest.into();
        self.holder.is_code()
            && !self.is_page_or_access()
            && a.min(b) <= SCALAR
            && a.abs_diff(b) > SCALAR
            && !this.is_landmark(piece.atoms[0] as usize)
            && Side::both().all(|side| program.graphs[side].is_blank(piece.ranges[side].clone()))
            && self.uses().is_some_and(is_entry)
    }

    /// Whether a loop counts up to it, from an entry that is not the same on both sides.
    pub(super) fn counts_from_other(&self) -> bool {
        let program = self.program;
        let differs = |distance: i64| {
            let addresses = self.addresses.map(|it| it.wrapping_add_signed(distance));
            let is_data =
                |side: Side| program.graphs[side].layout.atom_at(addresses[side]).is_some_and(|it| !it.is_code());
            program.match_at(addresses).is_none() && Side::both().all(is_data)
        };
        program.graphs[0].image.linkage == Linkage::Fixed
            && self.holder.is_code()
            && !self.is_page_or_access()
            && program.graphs[0].image.word(self.references[0].at, 4) == Some(self.addresses[0])
            && self.uses().and_then(|it| it.counts_from).is_some_and(differs)
    }

    /// Whether it is an indexed displacement that begins no values, and those of `table[digit - '0']` begin another table on
    /// each side. Other bases may be all that leads to those tables, so their bytes must tell where they start.
    pub(super) fn precedes_other_values(&self) -> bool {
        let (program, this, address) = (self.program, &self.program.graphs[0], self.addresses[0]);
        let begin_tables = |width: u64| {
            let starts = self.addresses.map(|it| it.wrapping_add(u64::from(b'0') * width));
            let begins_table = |side: Side| {
                let (this, start) = (&program.graphs[side], starts[side]);
                this.layout.index_at(start).is_some_and(|atom| {
                    let follows_zeros = || this.is_blank(start.saturating_sub(2 * SCALAR)..start);
                    this.section(atom).role == Role::Variable
                        && !this.section(atom).is_linker_made()
                        && !this.is_blank(start..start + 1)
                        && (this.atom(atom).start == start || follows_zeros())
                })
            };
            program.match_at(starts).is_none() && Side::both().all(begins_table)
        };
        let has_no_values = || {
            this.layout.index_at(address).is_none_or(|atom| {
                this.section(atom).is_linker_made()
                    || !this.is_landmark(atom) && this.is_blank(address..address.saturating_add(2 * SCALAR))
            })
        };
        this.image.linkage == Linkage::Fixed
            && self.holder.is_code()
            && !self.is_page_or_access()
            && has_no_values()
            && WIDTHS.into_iter().any(|width| {
                begin_tables(width as u64)
                    && self.holder.number(self.references[0]).is_some()
                    && self.uses().is_some_and(|it| it.is_indexed && i64::from(it.widest) == width)
            })
    }

    /// The things that it lies within, though it follows neither. Their starts may be the end of something else.
    fn holders(&self) -> Option<[&'p Match; 2]> {
        let program = self.program;
        program.match_at(self.addresses).is_none().then_some(())?;
        // What may be a number is doubted as the end of two things too, since nothing else shows its anchor.
        let is_number = program.is_equal_word(self.references);
        let precedes_table = || {
            let width = self.uses().map_or(0, |it| u64::from(it.widest));
            program.match_at(self.addresses.map(|it| it.wrapping_add(width))).is_some()
        };
        let things = self.things_at(if is_number { -1 } else { 0 });
        let things = things.or_else(|| program.twin_hosts(self.addresses).filter(|_| !precedes_table()))?;
        let offset = self.addresses[0].wrapping_sub(things[0].ranges[0].start);
        (offset > u64::from(is_number) && self.uses().is_some()).then_some(things)
    }

    /// The tables of one size that it may be the end of, if it is only handed on.
    fn ended_tables(&self) -> Option<[&'p Match; 2]> {
        let (program, before) = (self.program, |addresses: [u64; 2]| addresses.map(|it| it.wrapping_sub(1)));
        // The base of the next table cuts off the last entry, which then seems to move with that table.
        let last = match program.match_at(before(self.addresses)) {
            Some(piece) => before(program.is_only_base(piece).then(|| piece.starts())?),
            None => before(self.addresses),
        };
        program.match_at(last).is_none().then_some(())?;
        let (this, start) = (&program.graphs[0], program.match_at(self.addresses));
        start.is_none_or(|it| !this.is_guard(it.atoms[0] as usize)).then_some(())?;
        // Content that nothing else reads needs this address. Finding peers costs more, so that is asked first.
        let own = start.filter(|it| !self.may_be_incidental(it));
        own.is_none_or(|it| program.takers(it).nth(1).is_some()).then_some(())?;
        let tables = program.peer_hosts(last).or_else(|| self.things_at(-1).filter(|&it| program.are_peers(it)))?;
        let width = program.entry_width(tables[0])?;
        let is_handed_on = |uses: &Uses| uses.offsets.is_empty() && !uses.is_indexed && !uses.is_advanced;
        (own.is_none_or(|it| program.entry_width(it) == Some(width)) && self.uses().is_some_and(is_handed_on))
            .then_some(tables)
    }

    /// Whether the thing that it starts would be there without it.
    fn may_be_incidental(&self, thing: &Match) -> bool {
        let (program, this, atom) = (self.program, &self.program.graphs[0], thing.atoms[0] as usize);
        // A name or a section keeps even what nothing uses.
        let stands_alone = this.is_landmark(atom) || this.section(atom).address == self.addresses[0];
        this.is_blank(thing.ranges[0].clone())
            || program.lead(thing).is_some_and(|it| it.0.usage == Usage::Access)
            || self.references[0].usage == Usage::Maybe && (stands_alone || program.takers(thing).nth(1).is_some())
    }

    /// The last things of a section, if it lies at or just past their end and has an index, which can only lead back.
    fn last_tables(&self) -> Option<[&'p Match; 2]> {
        let program = self.program;
        program.match_at(self.addresses).is_none().then_some(())?;
        let thing = |side: Side| {
            let (image, address) = (program.graphs[side].image, self.addresses[side]);
            let mut sections = WIDTHS.into_iter().filter_map(|it| image.section_at(address.wrapping_add_signed(-it)));
            let section = sections.find(|it| it.end() <= address && !it.is_ordered())?;
            let thing = program.matches.get(program.thing_at(side, section.end() - 1)? as usize)?;
            (thing.shift() != self.shift()).then_some(thing)
        };
        let things = [thing(Side::A)?, thing(Side::B)?];
        let is_read = |uses: &Uses| uses.is_indexed && uses.widest > 0 && !uses.is_compared();
        self.uses().is_some_and(is_read).then_some(things)
    }

    fn reached_things(&self) -> Option<[&'p Match; 2]> {
        let address = self.addresses[0];
        let next = self.program.graphs[0].layout.atom_at(address).map(|it| (it.end - address) as i64);
        // Following its uses costs more than all the rest.
        let is_near_seam = || [0, -1].into_iter().chain(next).any(|it| self.things_at(it).is_some());
        let may_be_base = || {
            let mut distances = WIDTHS.into_iter().flat_map(|width| [width, i64::from(b'0') * width]);
            distances.any(|it| self.things_at(it).is_some())
        };
        let precedes_peers = || {
            let mut tables = WIDTHS.into_iter().filter_map(|width| self.things_from(i64::from(b'0') * width));
            tables.any(|it| self.program.are_peers(it))
        };
        let is_unpaired = self.program.match_at(self.addresses).is_none();
        (is_unpaired || is_near_seam() || self.is_no_start() && may_be_base() || precedes_peers()).then_some(())?;
        let uses = self.uses()?;
        let is_end = uses.offsets.iter().all(|&it| it < 0);
        let mut starts = uses.lengths.iter().filter(|_| is_end).map(|&it| (it as i64).wrapping_neg());
        (starts.find_map(|it| self.things_from(it)))
            .or_else(|| {
                let reach = self.first_reach(uses)?;
                let holds_entry =
                    |it: &[&Match; 2]| it.iter().all(|it| it.ranges[0].end - it.ranges[0].start >= uses.widest.into());
                // The owners of two tables may begin at the second field of a row.
                let after_zeros = || {
                    let is_free = |side: Side| {
                        self.program.thing_at(side, self.addresses[side].wrapping_add_signed(reach)).is_none()
                    };
                    (uses.is_indexed && Side::both().all(is_free)).then_some(())?;
                    self.things_from(reach.saturating_add(uses.widest.into())).filter(|&it| self.program.are_peers(it))
                };
                let things = self.things_at(reach).or_else(|| self.things_at(next.filter(|&it| it < reach)?));
                // Or one of them may, so that the address starts a table on one side only.
                let in_first_rows = || {
                    let starts = |side: Side| self.program.thing_at(side, self.addresses[side]).is_some();
                    (uses.is_indexed && is_unpaired && starts(Side::A) != starts(Side::B)).then_some(())?;
                    self.program.peer_hosts(self.addresses.map(|it| it.wrapping_add_signed(reach)))
                };
                things.or_else(after_zeros).or_else(in_first_rows).filter(holds_entry)
            })
            .or_else(|| self.tables_of_digits(uses))
    }

    /// How far from it the first access lies, with an index of one. A register may hold other pointers later.
    fn first_reach(&self, uses: &Uses) -> Option<i64> {
        let (section, first) =
            (self.program.graphs[0].image.section_at(self.addresses[0]), uses.offsets.first().copied());
        // A list that the linker gathers may have one entry.
        let is_list = section.is_some_and(|it| matches!(it.purpose, Purpose::List | Purpose::Constructors));
        match uses.is_indexed {
            // Nothing reads on from an end, so an address that follows nothing must mean what it reads.
            false if first >= Some(0) && self.program.match_at(self.addresses).is_none() => first,
            _ if uses.is_compared() => None,
            true => (uses.widest > 0 && !is_list).then(|| first.unwrap_or(0).max(0).saturating_add(uses.widest.into())),
            false => first.filter(|_| !uses.is_stepped),
        }
    }

    /// The tables that it would be the base of in `table[digit - '0']`.
    fn tables_of_digits(&self, uses: &Uses) -> Option<[&'p Match; 2]> {
        let (program, width) = (self.program, u64::from(uses.widest));
        let is_plain_index =
            uses.is_indexed && !uses.is_stepped && !uses.is_compared() && matches!(uses.offsets[..], [] | [0]);
        (is_plain_index && width > 0).then_some(())?;
        let tables = self.things_from(i64::from(b'0') * width as i64)?;
        // Only an absolute displacement commonly holds a bias, so elsewhere the start of a thing means that thing.
        let may_be_base = self.holder.number(self.references[0]).is_some() || self.is_no_start();
        if may_be_base && program.are_peers(tables) && program.entry_width(tables[0]) == Some(uses.widest) {
            return Some(tables);
        }
        let [a, b] = tables.map(|it| it.ranges[0].end - it.ranges[0].start);
        let is_array = |it: &&Match| {
            let atom = it.atoms[0] as usize;
            program.graphs[0].is_landmark(atom) || program.is_address_taken(program.mates[0][atom])
        };
        // Among nameless zeros, any indexed array reads as a base, and some variables lie at this distance by chance.
        let may_be_array = program.match_at(self.addresses).is_some_and(|it| it.starts() == self.addresses)
            && program.graphs[0].is_blank(self.addresses[0]..self.addresses[0].saturating_add(2 * SCALAR));
        let is_small_table = width < SCALAR && (a > SCALAR || !may_be_array && a >= 4 * width);
        let are_twins = a == b && (a >= DIGITS * width || is_small_table);
        let is_astray = a.min(b) > SCALAR && program.match_at(self.addresses).is_none();
        ((are_twins || is_astray) && self.is_no_start() && tables.iter().all(is_array)).then_some(tables)
    }

    fn things_from(&self, distance: i64) -> Option<[&'p Match; 2]> {
        self.things_at(distance).filter(|it| it[0].ranges[0].start == self.addresses[0].wrapping_add_signed(distance))
    }

    /// The two variables or tables that hold the address at a distance from it, at one offset.
    fn things_at(&self, distance: i64) -> Option<[&'p Match; 2]> {
        let (program, this) = (self.program, &self.program.graphs[0]);
        let addresses = self.addresses.map(|it| it.wrapping_add_signed(distance));
        let thing = |side: Side| {
            let index = program.thing_at(side, addresses[side])?;
            let thing = program.matches.get(index as usize).filter(|it| it.shift() != self.shift())?;
            let (atom, section) = (thing.atoms[0] as usize, this.section(thing.atoms[0] as usize));
            let is_data =
                !this.atom(atom).is_code() && !section.is_linker_made() && section.purpose != Purpose::ExceptionTables;
            (is_data && (this.is_landmark(atom) || program.is_used(index)) && program.may_be_defined(thing))
                .then_some(thing)
        };
        let things = [thing(Side::A)?, thing(Side::B)?];
        let [a, b] = both(|side| addresses[side].wrapping_sub(things[side].ranges[side].start));
        let [one, other] = things.map(|it| this.atom(it.atoms[0] as usize).section);
        (a == b && one == other).then_some(things)
    }
}

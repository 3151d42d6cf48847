//! A nameless piece that may be an entry of another array on each side.
//!
//! A use of `red[2]` cuts a nameless array there, and the zeros from the cut on pass for a variable. If an edit uses
//! `blue[2]` instead, that variable only seems to have another neighbour.

use super::bounds::Piece;
use crate::program::Match;
use crate::util::Side;
use crate::util::sequence::both;

/// How many pieces after it may be of the same array.
const ENTRIES: usize = 16;

impl Piece<'_, '_> {
    pub(super) fn may_be_other_entry(&self) -> bool {
        let Piece { program, index, matched, .. } = *self;
        let this = &program.graphs[0];
        // The thing just before it, if nothing else is used up to this offset on the other side.
        let host = |side: Side| {
            let thing = program.thing_at(side, matched.ranges[side].start.wrapping_sub(1))?;
            let host = program.matches.get(thing as usize).filter(|it| !this.is_landmark(it.atoms[0] as usize))?;
            let (offset, other) = (matched.ranges[side].start.checked_sub(host.ranges[side].start)?, side.other());
            let section = program.graphs[other].section(host.atoms[other] as usize);
            let next = program.next_used(other, host).map(|it| program.matches[it as usize].ranges[other].start);
            let size = next.unwrap_or(section.end()).saturating_sub(host.ranges[other].start);
            let is_inside = offset < size && section.name == this.section(self.atom()).name;
            (is_inside && self.has_copy_at(other, host.ranges[other].start + offset)).then_some((host, offset, size))
        };
        let has_same_neighbour = || program.match_at(matched.starts().map(|it| it.wrapping_sub(1))).is_some();
        if this.is_landmark(self.atom()) || has_same_neighbour() || !program.is_used(index) {
            return false;
        }
        let [Some((one, offset, size)), Some((other, same_offset, same_size))] = both(host) else { return false };
        let is_array = |it: &Match| !this.is_string(it.atoms[0] as usize) && !program.is_compiler_made(it);
        let is_taken = |it: &Match| program.is_address_taken(program.mates[0][it.atoms[0] as usize]);
        // Less may be padding, which a linker puts after any variable.
        let is_long =
            size == same_size && size - offset > this.section(self.atom()).align && is_taken(one) && is_taken(other);
        // What comes before it on one side comes after it on the other.
        let passes = |side: Side, host: &Match| {
            let mut later = program.successors(side, matched).take(ENTRIES);
            let next = later.find(|it| program.is_used(it.0) && it.1.shift() != matched.shift());
            next.is_some_and(|it| it.1.shift() == host.shift())
        };
        offset == same_offset
            && one.starts() != other.starts()
            && [one, other].into_iter().all(is_array)
            && (one.trades_places(other) || is_long || passes(Side::B, one) && passes(Side::A, other))
    }

    /// Whether a side has its first byte, or a pointer like its first, at an address.
    fn has_copy_at(&self, side: Side, address: u64) -> bool {
        let this = &self.program.graphs[side];
        let first = |at: u64| this.references_in(at..at + 1).is_empty().then(|| this.image.word(at, 1).unwrap_or(0));
        first(address) == first(self.matched.ranges[side].start)
    }
}

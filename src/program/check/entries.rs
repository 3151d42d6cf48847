//! A nameless piece that may be an entry of another array on each side.
//!
//! A use of `red[2]` cuts a nameless array there, and the zeros from the cut on pass for a variable. If an edit uses
//! `blue[2]` instead, that variable only seems to have another neighbour.

use super::bounds::Piece;
use crate::program::Match;
use crate::util::Side;
use crate::util::sequence::both;

impl Piece<'_, '_> {
    pub(super) fn may_be_other_entry(&self) -> bool {
        let Piece { program, index, matched, .. } = *self;
        let this = &program.graphs[0];
        // The thing just before it, if that reaches past this offset on the other side.
        let host = |side: Side| {
            let thing = program.thing_at(side, matched.ranges[side].start.wrapping_sub(1))?;
            let host = program.matches.get(thing as usize).filter(|it| !this.is_landmark(it.atoms[0] as usize))?;
            let (offset, other) = (matched.ranges[side].start - host.ranges[side].start, side.other());
            let end = program.successor(other, host).map_or(host.ranges[other].end, |it| it.1.ranges[other].start);
            let size = end - host.ranges[other].start;
            (offset < size && program.is_address_taken(thing)).then_some((host, offset, size))
        };
        if this.is_landmark(self.atom()) || !program.is_used(index) {
            return false;
        }
        let [Some((one, offset, size)), Some((other, same_offset, same_size))] = both(host) else { return false };
        let is_array = |it: &Match| !this.is_string(it.atoms[0] as usize) && !program.is_compiler_made(it);
        // Less may be padding, which a linker puts after any variable.
        let is_long = size == same_size && size - offset > this.section(self.atom()).align;
        offset == same_offset
            && one.starts() != other.starts()
            && [one, other].into_iter().all(is_array)
            && (one.trades_places(other) || is_long)
    }
}

//! What DIEs mean, as digests that no choice of encoding, order or address changes.

pub mod attributes;
mod conversions;
mod expression;
pub mod locations;
pub mod ranges;
pub mod rewritten;
pub mod tree;

use crate::program::Program;
use crate::util::Side;

/// Whether two addresses in expressions agree. Changed code and data own whatever points into them.
pub fn same_address(program: &Program, addresses: [u64; 2], is_home: bool) -> bool {
    if program.graphs[0].image.has_memory_apart() {
        return addresses[0] == addresses[1];
    }
    let is_owned = |side: Side| {
        let places = &program.places[side];
        places
            .index_at(addresses[side])
            .is_some_and(|at| places.spans[at].fate.is_reported() && places.is_accounted(at))
    };
    is_owned(Side::A) && is_owned(Side::B)
        || if is_home { program.same_home(addresses) } else { program.same_value(addresses) }
}

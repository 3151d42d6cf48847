//! Imports that a helper in the program loads at their first call. It reads their tables, so they stay data.

use super::offsets::Offsets;

const DESCRIPTOR: u64 = 32;
/// The fields are offsets. Without this flag they are addresses, which base relocations list.
const HAS_OFFSETS: u64 = 1;

/// Declares the descriptors from an address on, with their lists.
pub(super) fn read(offsets: &mut Offsets, first: u64) -> Option<()> {
    let width = offsets.image.pointer_size;
    let stride = u64::from(width);
    for start in (first..).step_by(DESCRIPTOR as usize) {
        if offsets.number(start + 4)? == 0 {
            return offsets.record(first, start + DESCRIPTOR - first, &[]);
        }
        // A list for binding or unloading would have to keep its order too.
        let unusual = [offsets.number(start + 20)?, offsets.number(start + 24)?];
        (offsets.number(start)? == HAS_OFFSETS && unusual == [0, 0]).then_some(())?;
        offsets.record(start, DESCRIPTOR, &[4, 8, 12, 16])?;
        let (slots, names) = (offsets.target(start + 12)?, offsets.target(start + 16)?);
        let entries = (names..).step_by(width.into()).map_while(|at| offsets.image.word(at, width));
        let entries: Vec<_> = entries.take_while(|&entry| entry != 0).collect();
        let is_named = |entry: &u64| entry >> (8 * width - 1) == 0;
        let fields: Vec<_> = (0..).zip(&entries).filter(|it| is_named(it.1)).map(|it| it.0 * stride).collect();
        // The helper finds a name by the index of its slot.
        let size = (entries.len() as u64 + 1) * stride;
        offsets.record(slots, size, &[])?;
        offsets.record(names, size, &fields)?;
        for field in fields {
            let hint = offsets.target(names + field)?;
            let length = memchr::memchr(0, offsets.image.bytes_from(hint).get(2..)?)?;
            offsets.record(hint, 3 + length as u64, &[])?;
        }
    }
    None
}

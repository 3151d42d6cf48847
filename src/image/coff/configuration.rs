//! The load configuration, with its sorted lists of the places that control may reach.

use crate::arch::{Reference, Usage, kind};
use crate::image::Image;
use std::ops::Range;

/// Where its fields lie. A list is a pointer and a count.
struct Fields {
    guard_flags: u64,
    /// Exception handlers, whose entries have no flags.
    handlers: u64,
    /// Targets of calls, imports whose address is taken, targets of `longjmp`, and continuations after a handler.
    guarded: [u64; 4],
    /// Those that lead to tables which are not read: of code integrity, dynamic relocations, hybrid code, hot patches,
    /// an enclave, and volatile accesses.
    unread: [Range<u64>; 5],
}

const FIELDS_32: Fields = Fields {
    guard_flags: 88,
    handlers: 64,
    guarded: [80, 104, 112, 164],
    unread: [92..104, 120..128, 136..144, 148..156, 156..164],
};
const FIELDS_64: Fields = Fields {
    guard_flags: 144,
    handlers: 96,
    guarded: [128, 160, 176, 264],
    unread: [148..160, 192..208, 224..232, 240..248, 248..264],
};

/// Turns each entry of a list into a mark on the place that it names. Gives the bytes that need no other comparison.
pub(super) fn read(image: &mut Image, start: u64, base: u64) -> Option<Vec<Range<u64>>> {
    let (width, size) = (image.pointer_size, image.word(start, 4)?);
    let fields = if width == 8 { FIELDS_64 } else { FIELDS_32 };
    (image.bytes(start..start + size).len() as u64 == size).then_some(())?;
    let field =
        |at: u64, width: u8| image.word(start + at, width).filter(|_| at + u64::from(width) <= size).unwrap_or(0);
    fields.unread.into_iter().flatten().all(|at| field(at, 1) == 0).then_some(())?;
    let extra = field(fields.guard_flags, 4) >> 28;
    let lists = [(fields.handlers, 0)].into_iter().chain(fields.guarded.map(|at| (at, extra)));
    let (mut marks, mut read) = (Vec::new(), Vec::new());
    for (number, (at, extra)) in (0..).zip(lists) {
        let (list, count) = (field(at, width), field(at + u64::from(width), width));
        let length =
            count.checked_mul(4 + extra).filter(|&it| it <= image.bytes_from(list).len() as u64 && extra < 2)?;
        let first = marks.len();
        for entry in (list..list + length).step_by(4 + extra as usize) {
            let place = base + image.word(entry, 4)?;
            image.section_at(place)?;
            let flags = image.bytes(entry + 4..entry + 4 + extra).first().map_or(0, |&flags| i32::from(flags));
            marks.push(Reference {
                addend: number << 8 | flags,
                ..Reference::implied(place, 0, kind::GUARD, Usage::Access)
            });
        }
        // The system searches it by halves.
        marks[first..].is_sorted_by_key(|mark| mark.at).then_some(())?;
        if count > 0 {
            read.extend([list..list + length, start + at..start + at + u64::from(width)]);
        }
    }
    image.relocations.retain(|pointer| read.iter().all(|range| range.start != pointer.at));
    image.relocations.extend(marks);
    image.literals.push(start..start + size);
    Some(read)
}

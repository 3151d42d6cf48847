//! Constants that x86 and AArch64 code keeps among its functions, where no symbol or unwind entry covers them.

use super::atoms::Atom;
use crate::arch::{self, Arch, Reference, Usage};
use crate::image::Image;
use crate::util::text::is_text;
use std::ops::Range;

/// The pieces of code that nothing enters, and that are read or make no sense as instructions.
/// `references` has all that lead into the pieces.
pub(super) fn among_code(image: &Image, pieces: &[Atom], references: &[Reference]) -> Vec<Range<u64>> {
    if !image.is_linked() || !matches!(image.arch, Arch::X86_64 | Arch::X86 | Arch::Aarch64) {
        return Vec::new();
    }
    let index = |address: u64| {
        Some(pieces.partition_point(|it| it.end <= address))
            .filter(|&at| pieces.get(at).is_some_and(|it| it.start <= address))
    };
    let mut is_data: Vec<_> = pieces.iter().map(|it| arch::reads_as_nonsense(&image.code(it.range()))).collect();
    let from_code = |is_data: &[bool], it: &Reference| index(it.at).is_none_or(|at| !is_data[at]);
    let mut mark = |is_wanted: &dyn Fn(&Reference, &Atom) -> bool, value: bool| {
        let users = references.iter().filter(|it| from_code(&is_data, it));
        let used: Vec<_> = users.filter_map(|it| index(it.target).filter(|&at| is_wanted(it, &pieces[at]))).collect();
        used.into_iter().for_each(|at| is_data[at] = value);
    };
    // A program may read the first byte of a function, too.
    let may_be_read = |piece: &Atom| !arch::reads_as_function(&image.code(piece.range()));
    mark(&|it, piece| it.usage == Usage::Access && it.target == piece.start && may_be_read(piece), true);
    let is_in_data = |it: &Reference| image.section_at(it.at).is_some_and(|it| it.role != arch::Role::Code);
    let is_call = |it: &Reference| it.usage == Usage::Branch && it.width == 4;
    mark(&|it, piece| it.target == piece.start && (is_call(it) || is_in_data(it) && !it.is_tentative()), false);
    pieces
        .iter()
        .zip(is_data)
        .filter(|it| it.1 && it.0.kind == super::AtomKind::Function)
        .map(|it| it.0.range())
        .collect()
}

/// Adds the references of a constant, and gives how many bytes are not the padding before what follows. Its size is a multiple of four.
pub(super) fn scan(image: &Image, range: Range<u64>, references: &mut Vec<Reference>) -> u64 {
    if image.arch == Arch::Aarch64 {
        return arch::scan_constants(&image.code(range), references);
    }
    const STRETCH: u64 = 256;
    const SIGNATURE: u64 = 16;
    let is_padding = |start: u64, end: u64| arch::leading_padding(&image.code(start..end)) == end - start;
    let mut end = range.end;
    while let Some(start) = (end.saturating_sub(STRETCH).max(range.start + 1)..end).find(|&it| is_padding(it, end)) {
        end = start;
    }
    // Authors sign their tables, and text has any length.
    let tail = end.saturating_sub(SIGNATURE).max(range.start);
    let last = image.bytes(tail..range.end.min(end + 1));
    if let Some(length) = memchr::memchr(0, last).filter(|&it| it as u64 + 1 >= SIGNATURE && is_text(&last[..it])) {
        return tail + length as u64 + 1 - range.start;
    }
    (end - range.start).next_multiple_of(4).min(range.end - range.start)
}

//! Takes out the stubs that linkers add for the Cortex-A53's erratum 843419.
//!
//! It strikes an `adrp` in the last two words of a page, so each layout has other stubs. One holds the load or store that
//! uses the page, and a branch back. GNU's linkers turn the `adrp` into `adr` where they can, and leave the stub unused.

use super::{Image, Role, SymbolKind};
use crate::arch::{AARCH64_NOP, Arch};
use std::ops::Range;

const PAGE: u64 = 4096;

#[derive(Debug, Default, Clone, Copy)]
pub struct Erratum {
    pub has_stubs: bool,
    /// The first `adrp` that it can strike.
    pub exposed: Option<u64>,
}

fn word(image: &Image, address: u64) -> Option<u32> {
    Some(u32::from_le_bytes(*image.bytes(address..address.checked_add(4)?).first_chunk()?))
}

fn jump_target(word: u32, address: u64) -> Option<u64> {
    (word >> 26 == 0b101).then(|| address.wrapping_add_signed(((word << 6) as i32 >> 4).into()))
}

fn is_adrp(word: u32) -> bool {
    word & 0x9f00_0000 == 0x9000_0000
}

/// Whether it is a load or store at a constant offset from the register that another instruction sets.
fn is_access_through(word: u32, page: u32) -> bool {
    word & 0x3b00_0000 == 0x3900_0000 && word >> 5 & 31 == page & 31
}

/// Where the access belongs that a stub begins with.
fn home_of(image: &Image, stub: u64, back: u64) -> Option<u64> {
    let (access, home) = (word(image, stub)?, back.checked_sub(4)?);
    let is_moved = jump_target(word(image, home)?, home) == Some(stub);
    let is_struck = |at: u64| {
        let Some(page) = word(image, at).filter(|&it| at % PAGE >= PAGE - 8 && is_access_through(access, it)) else {
            return false;
        };
        // `adr`, or the `movz` of a thread-local offset.
        let is_replaced = page & 0x9f00_0000 == 0x1000_0000 || page & 0xffe0_0000 == 0xd2a0_0000;
        if is_moved { is_adrp(page) } else { is_replaced && word(image, home) == Some(access) }
    };
    let frames = &image.frames.unwind;
    let last = frames[..frames.partition_point(|it| it.start <= stub)].last();
    let is_in_function = last.is_some_and(|it| stub - it.start < it.size);
    (!is_in_function && [8, 12].into_iter().filter_map(|it| home.checked_sub(it)).any(is_struck)).then_some(home)
}

fn is_exposed(image: &Image, at: u64) -> Option<bool> {
    let [page, second, third] = [word(image, at)?, word(image, at + 4)?, word(image, at + 8)?];
    let leaves_page = |word: u32| word & 31 != page & 31;
    // A load or store of one register, or a store of two.
    let is_access = second & 0x3a00_0000 == 0x3800_0000 || second & 0x3a40_0000 == 0x2800_0000;
    let goes_on = third & 0x1c00_0000 != 0x1400_0000 && leaves_page(third);
    let is_used = is_access_through(third, page) || goes_on && is_access_through(word(image, at + 12)?, page);
    Some(is_adrp(page) && is_access && leaves_page(second) && is_used)
}

fn write(image: &mut Image, address: u64, word: u32) {
    let Some(section) = image.section_index(address).map(|it| &mut image.sections[it]) else { return };
    let offset = (address - section.address) as usize;
    section.data.to_mut()[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
}

pub(super) fn undo(image: &mut Image) {
    if image.arch != Arch::Aarch64 || !image.is_linked() {
        return;
    }
    let code = image.sections.iter().filter(|it| it.role == Role::Code);
    let code: Vec<Range<u64>> = code.map(|it| it.address..it.address + it.data.len() as u64).collect();
    let page_ends = code.iter().flat_map(|it| (it.start | (PAGE - 1)..it.end).step_by(PAGE as usize));
    image.erratum.exposed = page_ends.flat_map(|it| [it - 7, it - 3]).find(|&at| is_exposed(image, at) == Some(true));

    let mut stubs = Vec::new();
    for section in image.sections.iter().filter(|it| it.role == Role::Code) {
        let words = (section.address..).step_by(4).zip(section.data.as_chunks().0).skip(1);
        let jumps = words.filter_map(|(at, &word)| Some((at - 4, jump_target(u32::from_le_bytes(word), at)?)));
        let near = jumps.filter(|(_, back)| back % PAGE <= 12);
        stubs.extend(near.filter_map(|(stub, back)| Some((stub, home_of(image, stub, back)?))));
    }
    for &(stub, home) in &stubs {
        write(image, home, word(image, stub).unwrap_or_default());
        [stub, stub + 4].into_iter().for_each(|at| write(image, at, 0));
    }
    // GNU ld opens its stubs with a jump past them.
    for head in stubs.iter().filter_map(|it| it.0.checked_sub(8)) {
        let end = word(image, head).and_then(|it| jump_target(it, head)).filter(|&it| it > head + 8);
        let is_blank = |end: u64| end - head <= 16 * PAGE && image.bytes(head + 8..end).iter().all(|&it| it == 0);
        if word(image, head + 4) == Some(AARCH64_NOP) && end.is_some_and(is_blank) {
            [head, head + 4].into_iter().for_each(|at| write(image, at, 0));
        }
    }
    let names_stub = |address: u64| stubs.binary_search_by_key(&address, |it| it.0).is_ok();
    for symbol in image.symbols.iter_mut().filter(|it| it.local && it.size == 8 && names_stub(it.address)) {
        (symbol.kind, symbol.size) = (SymbolKind::Internal, 0);
    }
    image.erratum.has_stubs = !stubs.is_empty();
}

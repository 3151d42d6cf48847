//! Constants among the code: literal pools, and the tables of hand-written assembly.

use super::{displacement, flow, is_padding, words};
use crate::arch::flow::Flow;
use crate::arch::{Code, Linkage, Reference, Role, Space, Usage, kind};

/// How many words tell a table from a function.
const SAMPLE: usize = 32;

pub(super) fn is_unallocated(word: u32) -> bool {
    matches!(word >> 25 & 15, 1 | 3) || word & 0x9e00_0000 == 0 && word >> 16 != 0
}

/// The first words, each with whether it leaves as only an instruction would.
fn opening<'c>(code: &'c Code) -> impl Iterator<Item = (u32, bool)> + 'c {
    words(code).zip((code.address..).step_by(4)).take(SAMPLE).map(|(word, at)| {
        let target = displacement(word).and_then(|it| code.space.memory.extent_at(at.wrapping_add_signed(it.1)));
        let is_branch = matches!(flow(word), Flow::Jump | Flow::Call) && target.is_some_and(|it| it.role == Role::Code);
        (word, is_branch || word & 0xfe9f_f000 == 0xd61f_0000)
    })
}

pub fn reads_as_nonsense(code: &Code) -> bool {
    opening(code).take_while(|it| !it.1).any(|it| is_unallocated(it.0))
}

pub fn reads_as_function(code: &Code) -> bool {
    opening(code).take_while(|it| !is_unallocated(it.0)).any(|it| it.1)
}

/// Adds the references of constants, and gives their length without the padding after them.
pub fn scan_constants(code: &Code, references: &mut Vec<Reference>) -> u64 {
    let words: Vec<_> = words(code).collect();
    let filled = words.iter().rposition(|&word| !is_padding(word)).map_or(1, |last| last as u64 + 1);
    (4 * filled).min(code.bytes.len() as u64).max(scan_pools(code, references))
}

/// The address in a literal pool of a program at a fixed address.
pub(super) fn pooled_address(space: Space, slot: u64) -> Option<u64> {
    space.word(slot, 8).filter(|&it| space.linkage == Linkage::Fixed && space.memory.extent_at(it).is_some())
}

/// The variable that a word in a literal pool gives the distance to, as in OpenSSL's assembly.
fn pooled_distance(space: Space, slot: u64) -> Option<u64> {
    let target = slot.checked_add(space.word(slot, 8)?)?;
    (space.memory.extent_at(target)?.role == Role::Variable).then_some(target)
}

/// Adds the words that may be addresses or distances, and gives the offset at which the last such slot ends.
pub(super) fn scan_pools(code: &Code, references: &mut Vec<Reference>) -> u64 {
    let (space, mut length) = (code.space, 0);
    let is_bare = space.is_linked() && code.relocations().is_empty();
    let slots = (code.address.next_multiple_of(8)..code.range().end.saturating_sub(7)).step_by(8);
    // So small a number is no instruction.
    let is_small = |&slot: &u64| space.word(slot, 8).is_some_and(|it| (1..1 << 25).contains(&it));
    for slot in slots.take_while(|_| is_bare).filter(is_small) {
        let address = pooled_address(space, slot).map(|it| (it, kind::POINTER));
        let found = address.or_else(|| Some((pooled_distance(space, slot)?, kind::OFFSET)));
        references.extend(found.map(|(target, kind)| Reference::field(slot, 8, target, kind, Usage::Maybe)));
        length = slot + 8 - code.address;
    }
    length
}

//! Where functions, stubs and thunks begin and end in linked code that has neither symbols nor unwind entries.

use super::{displacement, field, flow, is_adr, is_padding, leading_padding, reads_as_nonsense, signed_field, words};
use crate::arch::flow::Flow;
use crate::arch::{Arch, Code, Space};
use std::collections::BTreeSet;

/// `stp x29, x30, [sp, #-n]!`, or the `paciasp` before it.
fn opens_frame(word: u32) -> bool {
    word & 0xffe0_7fff == 0xa9a0_7bfd || word == 0xd503_233f
}

/// Whether code calls without saving the link register, as only a part of another function can.
pub fn calls_without_frame(code: &Code) -> bool {
    let saves_link = |word: u32| {
        word & 0xfe40_03e0 == 0xa800_03e0 && field(word, 10, 5) == 30
            || word & 0x3a40_03ff == 0x3800_03fe
            || word & 0xfe40_03ff == 0xa800_03fe
    };
    words(code).any(|it| flow(it) == Flow::Call) && !words(code).any(saves_link)
}

/// The indices that some instructions branch to, each before the index of its branch.
fn targets(words: &[u32], wanted: Flow) -> BTreeSet<(usize, usize)> {
    let branches = words.iter().enumerate().filter(|it| flow(*it.1) == wanted);
    let targets =
        branches.filter_map(|(at, &word)| Some((at.checked_add_signed(displacement(word)?.1 as isize / 4)?, at)));
    targets.filter(|it| it.0 < words.len()).collect()
}

/// The places that nothing runs on into, and that are called, reached from another function, open a frame or hold a table.
pub fn entries(code: &Code) -> Vec<u64> {
    let words: Vec<_> = words(code).collect();
    let [calls, jumps, conditionals] = [Flow::Call, Flow::Jump, Flow::Conditional].map(|it| targets(&words, it));
    let sources = |set: &BTreeSet<(usize, usize)>, at: usize| set.range((at, 0)..(at + 1, 0)).next().is_some();
    let is_tail_call =
        |&(to, from): &(usize, usize)| calls.range((from.min(to) + 1, 0)..(from.max(to) + 1, 0)).next().is_some();
    let taken = (0i64..).zip(&words).filter(|it| is_adr(*it.1));
    let taken: BTreeSet<_> = taken.map(|(at, &word)| at + signed_field(word, 5, 19)).collect();
    let is_table = |at: usize| {
        taken.contains(&(at as i64))
            && reads_as_nonsense(&Code::new(code.space, code.address + 4 * at as u64..code.range().end))
    };
    let (mut found, mut last, mut has_switch) = (Vec::new(), Flow::Next, false);
    for (at, &word) in words.iter().enumerate().filter(|it| !is_padding(*it.1)) {
        let is_called = sources(&calls, at);
        // No branch shows the arms of a switch, and one of those may open the frame.
        let begins = || {
            jumps.range((at, 0)..(at + 1, 0)).any(is_tail_call) || opens_frame(word) && !has_switch && !last.goes_on()
        };
        if last != Flow::Next
            && last != Flow::Conditional
            && (is_called || is_table(at) || !sources(&conditionals, at) && begins())
        {
            found.push(code.address + 4 * at as u64);
        }
        let takes_label = is_adr(word) && signed_field(word, 5, 19).abs() < 8;
        (last, has_switch) = (flow(word), has_switch && !is_called || takes_label);
    }
    found
}

/// The first place in some code that takes the address of a place in it, or whose address is taken so.
pub fn first_label(code: &Code) -> Option<u64> {
    let takers = words(code).zip((code.address..).step_by(4)).filter(|it| is_adr(it.0));
    let labels = takers.map(|(word, at)| (at, at.wrapping_add_signed(signed_field(word, 5, 19) << 2)));
    labels.filter(|(_, label)| code.range().contains(label)).map(|(at, label)| label.min(at + 1)).min()
}

/// mold puts `adrp x16; add x16; br x16` between input sections.
fn begins_with_thunk(words: &[u32]) -> bool {
    matches!(words, &[page, sum, 0xd61f_0200, ..] if page & 0x9f00_001f == 0x9000_0010 && sum & 0xffc0_03ff == 0x9100_0210)
}

pub fn is_thunk(code: &Code) -> bool {
    code.space.arch == Arch::Aarch64 && code.bytes.len() == 12 && begins_with_thunk(&Vec::from_iter(words(code)))
}

/// Where thunks begin, and what follows them.
pub fn thunk_edges(code: &Code) -> Vec<u64> {
    let words: Vec<_> = words(code).collect();
    let is_thunk = |at: usize| begins_with_thunk(&words[at..]);
    let edges = (0..words.len()).filter(|&at| is_thunk(at) || at.checked_sub(3).is_some_and(is_thunk));
    let starts = edges.filter_map(|edge| (edge..words.len()).find(|&at| !is_padding(words[at])));
    starts.map(|at| code.address + 4 * at as u64).collect()
}

/// What the last instruction of a function calls, which does not return.
pub fn dead_end(space: Space, end: u64) -> Option<u64> {
    let last = Code::new(space, end.checked_sub(4)?..end);
    let word = words(&last).next().filter(|&word| flow(word) == Flow::Call)?;
    Some(last.address.wrapping_add_signed(displacement(word)?.1)).filter(|&target| target != end)
}

pub fn stub_ends(code: &Code) -> Vec<u64> {
    let jumps =
        words(code).zip(1..).filter(|&(word, _)| flow(word) == Flow::Leave).map(|(_, next)| code.address + 4 * next);
    jumps.map(|end| end + leading_padding(&Code::new(code.space, end..code.range().end))).collect()
}

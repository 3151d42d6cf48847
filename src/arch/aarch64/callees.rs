//! The registers of results that a callee leaves alone. With `-fipa-ra`, gcc keeps anything in those across a call.

use super::encoding::{displacement, field, flow, is_load, writes_integer_register};
use crate::arch::Space;
use crate::arch::flow::Flow;

/// How many instructions are read in search of one that writes the register.
const STEPS: usize = 256;

fn writes(word: u32, register: u32) -> bool {
    if word & 0x0a00_0000 != 0x0800_0000 {
        return word & 31 == register && writes_integer_register(word);
    }
    let is_pair = word & 0x3800_0000 == 0x2800_0000;
    is_load(word) && word >> 26 & 1 == 0 && (word & 31 == register || is_pair && field(word, 10, 5) == register)
}

/// Whether no instruction is found that writes a register, in a function or in those that it calls.
pub fn may_keep(space: Space, callee: u64, register: u32) -> bool {
    let (mut open, mut seen) = (vec![callee], foldhash::HashSet::default());
    let mut steps = 0..STEPS;
    while let Some(start) = open.pop() {
        for address in (start..).step_by(4).zip(&mut steps).map(|it| it.0) {
            let Some(word) = space.word(address, 4).map(|it| it as u32) else { return false };
            let label = displacement(word).map(|it| address.wrapping_add_signed(it.1));
            // A stub or a pointer may lead to any function. The jump of a switch follows a sum.
            let is_switch = || space.word(address.wrapping_sub(4), 4).is_some_and(|it| it >> 24 == 0x8b);
            match flow(word) {
                Flow::Next if writes(word, register) => return false,
                Flow::Call | Flow::Leave if label.is_none() && !is_switch() => return false,
                _ => open.extend(label.filter(|&it| seen.insert(it))),
            }
            if !flow(word).goes_on() {
                break;
            }
        }
    }
    true
}

//! Where functions begin in code that has neither symbols nor unwind entries.

use super::step::{Action, Effect, Flow, Step};
use super::{Arch, Code, sweep};
use std::ops::Range;

/// Joins sorted pieces where a jump, from one address to another, leads into the middle of one. A tail call would
/// lead to its start. No function reaches across an entry.
pub fn rejoined(pieces: &[Range<u64>], jumps: &[[u64; 2]], is_entry: impl Fn(u64) -> bool) -> Vec<Range<u64>> {
    let index = |address: u64| pieces.partition_point(|piece| piece.end <= address).min(pieces.len() - 1);
    let entries: Vec<_> = (0..pieces.len()).filter(|&at| is_entry(pieces[at].start)).collect();
    let mut reach: Vec<usize> = (0..pieces.len()).collect();
    for &[from, to] in jumps.iter().filter(|[_, to]| !pieces.is_empty() && pieces[index(*to)].start < *to) {
        let (first, last) = (index(from.min(to)), index(from.max(to)));
        if pieces[index(to)].contains(&to)
            && entries.get(entries.partition_point(|&at| at <= first)).is_none_or(|&at| at > last)
        {
            reach[first] = reach[first].max(last);
        }
    }
    let (mut functions, mut reached) = (Vec::<Range<u64>>::new(), 0);
    for (at, piece) in pieces.iter().enumerate() {
        match functions.last_mut() {
            Some(function) if at <= reached => function.end = piece.end,
            _ => functions.push(piece.clone()),
        }
        reached = reached.max(reach[at]);
    }
    functions
}

/// `addi sp, sp, -n`, or `stmg` to the stack.
fn opens_frame(code: &Code, step: &Step) -> bool {
    let Effect::Sum(sum) = step.effects[0] else { return false };
    match code.space.arch {
        Arch::S390 => {
            sum.base == 15 && code.unit(step.address, 1) == Some(0xeb) && code.unit(step.address + 5, 1) == Some(0x24)
        }
        _ => (sum.base, sum.action) == (2, Action::Compute(2)) && sum.offset < 0,
    }
}

/// Of linked RISC-V and s390x code, which may have no unwind entries. A function ends where nothing leads further.
pub fn function_starts(code: &Code) -> Vec<u64> {
    if !matches!(code.space.arch, Arch::RiscV | Arch::S390) || !code.space.is_linked() {
        return Vec::new();
    }
    let mut steps = sweep::steps(code);
    steps.retain(|step| !step.is_padding);
    let callees: foldhash::HashSet<u64> =
        steps.iter().filter(|step| step.flow == Flow::Call).filter_map(Step::label).collect();
    let (mut pieces, mut jumps) = (Vec::<Range<u64>>::new(), Vec::new());
    let (mut reach, mut last, mut has_switch) = (0, Flow::Return, false);
    for (at, step) in steps.iter().enumerate() {
        // No branch leads to a switch's arms, and a call may not return.
        let has_ended = if has_switch || last == Flow::Call {
            last != Flow::Next && opens_frame(code, step)
        } else {
            !last.goes_on()
        };
        match pieces.last_mut() {
            Some(piece) if !callees.contains(&step.address) && (!has_ended || reach >= step.address) => {
                piece.end = step.end()
            }
            _ => {
                pieces.push(step.address..step.end());
                has_switch = false;
            }
        }
        let follows_sum = || {
            steps[at.saturating_sub(4)..=at]
                .iter()
                .any(|it| matches!(it.effects[0], Effect::Sum(sum) if sum.index.is_some() ))
        };
        let is_far_jump = at > 0 && matches!(steps[at - 1].effects[0], Effect::Begin { .. });
        has_switch |= step.flow == Flow::Leave && !is_far_jump && follows_sum();
        reach = reach.max(step.label().filter(|_| step.flow == Flow::Conditional).unwrap_or(0));
        // No conditional branch is a tail call, so it counts as leading past the start.
        jumps.extend(
            step.label()
                .filter(|_| step.flow != Flow::Call)
                .map(|to| [step.address, to + u64::from(step.flow == Flow::Conditional)]),
        );
        last = step.flow;
    }
    rejoined(&pieces, &jumps, |start| callees.contains(&start))
        .into_iter()
        .skip(1)
        .map(|function| function.start)
        .collect()
}

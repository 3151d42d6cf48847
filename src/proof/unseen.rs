//! Results that nothing reads under the calling convention.
//!
//! No optimizer leaves those, so they show a convention of another kind: `preserve_none`, `regcall`, or a global
//! register variable. A callee or the caller may then read their registers.

use super::Budget;
use super::frame::Frame;
use super::function::{Function, Node};
use crate::arch::effects::{FLAGS, Flow, Operand, Order, members};

pub fn set_of(operands: impl Iterator<Item = Operand>) -> u128 {
    operands.fold(0, |set, own| set | 1 << own.register)
}

/// The general and vector registers that get such a result, or that keep a new value though a callee must restore them.
pub fn registers(function: &Function, frame: &Frame, budget: &mut Budget) -> Option<u64> {
    let nodes = &function.nodes;
    let live_after = |at: usize, live: &[u128]| {
        let arms = frame.facts[at].table.into_iter().flat_map(|table| function.tables[table].arms.iter().copied());
        let next = [nodes[at].target, nodes[at].pad, (!nodes[at].stops).then_some(at + 1)];
        next.into_iter().chain(arms).flatten().fold(0, |all, next| all | live.get(next).unwrap_or(&u128::MAX))
    };
    let (mut live, mut has_grown) = (vec![0; nodes.len()], true);
    while std::mem::take(&mut has_grown) {
        budget.spend(nodes.len())?;
        for (at, Node { effect, .. }) in nodes.iter().enumerate().rev() {
            let replaced = set_of(effect.writes.iter().copied().filter(|&own| own == Operand::whole(own.register)));
            let before = match effect.order {
                Order::Barrier => u128::MAX,
                _ => live_after(at, &live) & !replaced | set_of(effect.reads.iter().copied()),
            };
            has_grown |= std::mem::replace(&mut live[at], before) != before;
        }
    }
    let unread = |(at, node): (usize, &Node)| {
        let results = set_of(node.effect.written().filter(|own| own.register < FLAGS));
        let only_computes = node.effect.flow == Flow::Next && matches!(node.effect.order, Order::Free | Order::Memory);
        let is_unread = only_computes && frame.facts[at].is_reached && results & live_after(at, &live) == 0;
        // A subtraction may stand for a comparison.
        let is_for_flags = set_of(node.effect.written()) & live_after(at, &live) != 0;
        if is_unread && !is_for_flags && !frame.facts[at].keeps_registers { results as u64 } else { 0 }
    };
    Some(nodes.iter().enumerate().map(unread).fold(frame.unsaved(function.convention), |all, own| all | own))
}

/// Makes every call and every exit read them.
pub fn observe(function: &mut Function, registers: u64) {
    for node in function.nodes.iter_mut().filter(|node| node.is_exit || node.effect.flow == Flow::Call) {
        node.effect.reads.extend(members(registers).map(Operand::whole));
    }
}

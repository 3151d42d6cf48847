//! Calls of weak functions that nothing defines. On AArch64, lld has them lead to the next instruction.

use super::{Question, Verdict};
use crate::arch::{Arch, Usage};
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::sequence::both;

/// The most that a compiler aligns a function to.
const ALIGNMENT: u64 = 64;

/// Both lead from the last instruction of a function to its end, where a linker put something else on each side.
pub fn missing_callee(program: &Program, question: &Question) -> Option<Verdict> {
    let ((references, holder), addresses) = (question.references()?, question.addresses);
    let image = program.graphs[0].image;
    let is_last = |side: Side| [references[side].at + 4, holder.matched.ranges[side].end] == [addresses[side]; 2];
    (image.arch == Arch::Aarch64
        && image.is_linked()
        && references[0].usage == Usage::Branch
        && Side::both().all(is_last))
    .then_some(())?;
    let callee = |side: Side| {
        let layout = &program.graphs[side].layout;
        layout.index_at(addresses[side]).filter(|&atom| layout.atoms[atom].start == addresses[side])
    };
    let [Some(a), Some(b)] = both(callee) else { return Some(Verdict::Same) };
    // An edit that calls another function may move that up within its unit. What follows then stays near the caller.
    let [Some(first), Some(second)] = [program.mate(Side::A, a), program.mate(Side::B, b)] else { return None };
    let size = |it: &Match| it.ranges[0].end - it.ranges[0].start;
    let slack = size(first) + size(second) + ALIGNMENT;
    let stays_near = |it: &Match| (it.shift().wrapping_sub(holder.matched.shift()) as i64).unsigned_abs() <= slack;
    let is_of_unit = |side: Side| {
        let atom = [a, b][side];
        (atom..program.graphs[side].layout.atoms.len()).take(2).filter_map(|it| program.mate(side, it)).any(stays_near)
    };
    match () {
        _ if !program.is_relinked() => None,
        _ if first.trades_places(second) || Side::both().all(is_of_unit) => Some(Verdict::Open(Doubt::Base)),
        _ => Some(Verdict::Assumed(Assumption::OutsideBase)),
    }
}

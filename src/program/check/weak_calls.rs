//! Calls of weak functions that nothing defines. On AArch64, lld has them lead to the next instruction.

use super::{Question, Verdict};
use crate::arch::{Arch, Usage};
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::Program;
use crate::util::Side;
use crate::util::sequence::both;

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
    // An edit that calls another function may move that up within its unit.
    let callees = [program.mate(Side::A, a)?, program.mate(Side::B, b)?];
    program.is_relinked().then(|| match callees[0].trades_places(callees[1]) || program.may_be_one_unit(callees) {
        true => Verdict::Open(Doubt::Base),
        false => Verdict::Assumed(Assumption::OutsideBase),
    })
}

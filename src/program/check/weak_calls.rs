//! Branches to the end of their own function. On AArch64, lld has the call of a missing weak function lead there.

use super::{Question, Verdict};
use crate::arch::{Arch, Usage};
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::Program;
use crate::util::Side;
use crate::util::sequence::both;

/// Both lead to the end of their function, where a linker put something else on each side.
pub fn missing_callee(program: &Program, question: &Question) -> Option<Verdict> {
    let ((references, holder), addresses) = (question.references()?, question.addresses);
    let image = program.graphs[0].image;
    let is_end = |side: Side| holder.matched.ranges[side].end == addresses[side];
    (image.is_linked() && references[0].usage == Usage::Branch && Side::both().all(is_end)).then_some(())?;
    let callee = |side: Side| {
        let layout = &program.graphs[side].layout;
        layout.index_at(addresses[side]).filter(|&atom| layout.atoms[atom].start == addresses[side])
    };
    let is_padding = |side: Side| {
        let section = program.graphs[side].section(holder.matched.atoms[side] as usize);
        addresses[side] < section.end() && program.graphs[side].layout.index_at(addresses[side]).is_none()
    };
    // gcc has a branch that is never taken lead there too.
    if image.arch == Arch::X86_64 {
        return (Side::both().all(is_padding) && program.is_relinked())
            .then_some(Verdict::Assumed(Assumption::OutsideBase));
    }
    let is_last = |side: Side| references[side].at + 4 == addresses[side];
    (image.arch == Arch::Aarch64 && Side::both().all(is_last)).then_some(())?;
    let [Some(a), Some(b)] = both(callee) else { return Some(Verdict::Same) };
    // An edit that calls another function may move that up within its unit.
    let callees = [program.mate(Side::A, a)?, program.mate(Side::B, b)?];
    program.is_relinked().then(|| match callees[0].trades_places(callees[1]) || program.may_be_one_unit(callees) {
        true => Verdict::Open(Doubt::Base),
        false => Verdict::Assumed(Assumption::OutsideBase),
    })
}

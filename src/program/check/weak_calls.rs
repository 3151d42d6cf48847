//! Branches to the end of a function. On AArch64, lld has the call of a missing weak function lead there.

use super::{Question, Verdict};
use crate::arch::{Arch, Usage};
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::Program;
use crate::util::Side;
use crate::util::sequence::both;

/// Both lead to the end of one function, where a linker put something else on each side.
pub fn missing_callee(program: &Program, question: &Question) -> Option<Verdict> {
    let ((references, holder), addresses) = (question.references()?, question.addresses);
    let image = program.graphs[0].image;
    let is_end = |side: Side| holder.matched.ranges[side].end == addresses[side];
    (image.is_linked() && references[0].usage == Usage::Branch).then_some(())?;
    let callee = |side: Side| {
        let layout = &program.graphs[side].layout;
        layout.index_at(addresses[side]).filter(|&atom| layout.atoms[atom].start == addresses[side])
    };
    let is_padding = |side: Side| {
        let this = &program.graphs[side];
        this.layout.index_at(addresses[side]).is_none()
            && this.image.section_at(addresses[side]).is_none_or(|it| it.address != addresses[side])
    };
    // gcc has a branch that is never taken lead there too, or to the end of the function's cold part.
    if image.arch == Arch::X86_64 {
        let ended = program.match_at(addresses.map(|it| it.wrapping_sub(1)))?;
        let ends_there = |side: Side| ended.ranges[side].end == addresses[side];
        (program.is_function(ended) && Side::both().all(ends_there) && program.is_relinked()).then_some(())?;
        return match both(is_padding) {
            [true, true] => Some(Verdict::Assumed(Assumption::OutsideBase)),
            [false, false] => None,
            _ => Some(Verdict::Open(Doubt::Base)),
        };
    }
    let is_last = |side: Side| is_end(side) && references[side].at + 4 == addresses[side];
    (image.arch == Arch::Aarch64 && Side::both().all(is_last)).then_some(())?;
    let [Some(a), Some(b)] = both(callee) else { return Some(Verdict::Same) };
    // An edit that calls another function may move that up within its unit.
    let callees = [program.mate(Side::A, a)?, program.mate(Side::B, b)?];
    program.is_relinked().then(|| match callees[0].trades_places(callees[1]) || program.may_be_one_unit(callees) {
        true => Verdict::Open(Doubt::Base),
        false => Verdict::Assumed(Assumption::OutsideBase),
    })
}

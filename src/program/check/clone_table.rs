//! The end of the C runtime's table of transactional clones, which is the start of whatever follows `.data`.

use super::Holder;
use crate::arch::{self, Reference, Usage};
use crate::image::{Role, Section};
use crate::program::Program;
use crate::util::Side;

impl Program<'_> {
    /// Whether both are the end of `.data`, rounded up to a word. That may lie within `.bss`.
    pub(super) fn ends_clone_table(&self, references: [&Reference; 2], holder: &Holder) -> bool {
        let is_end = |side: Side| {
            let image = self.graphs[side].image;
            let end = image.section_named(".data").and_then(|it| it.end().checked_next_multiple_of(8));
            image.is_linked() && end == Some(references[side].target)
        };
        Side::both().all(is_end) && self.is_end_of_empty_list(references[0], holder)
    }

    /// The C runtime compares and subtracts the two ends of a list that is empty, just after the variables. It calls
    /// nothing directly, and passes the list on through a pointer.
    pub(super) fn is_end_of_empty_list(&self, reference: &Reference, holder: &Holder) -> bool {
        let (this, address) = (&self.graphs[0], self.address_of(reference));
        let is_edge = |it: &Section| it.role == Role::Variable && address.wrapping_sub(it.end()) < 8;
        let equals = |of: &Reference| holder.others_into(of, address..address + 1).copied().collect::<Vec<_>>();
        let is_measure = |it: &Reference| holder.uses(it).is_none_or(|uses| uses.is_measured());
        let has_twin = |one: &Reference| {
            equals(one)
                .iter()
                .any(|it| it.kind == one.kind && it.at.abs_diff(one.at) <= 16 && (is_measure(it) || is_measure(one)))
        };
        // i386 calls a helper for its own address.
        let is_call = |it: &Reference| {
            it.usage == Usage::Branch && this.image.arch != arch::Arch::X86 && it.kind == arch::kind::OPERAND
        };
        holder.is_code()
            && address.is_multiple_of(4)
            && this.image.sections.iter().any(is_edge)
            && !this.layout.references_of(holder.atom()).iter().any(is_call)
            && holder.number(reference).is_none()
            && equals(reference).iter().any(has_twin)
            && this.identity(holder.atom()).is_none_or(crate::runtime::names::handles_clone_table)
            && equals(reference).iter().chain([reference]).any(|it| holder.uses(it).is_none_or(|uses| uses.is_partial))
    }
}

//! The lower bits of an AArch64 address whose page was not followed to them.
//!
//! Such an instruction is compared as bytes. Where no function moves, equal bits that would reach another thing on each
//! side are doubted, so that a gap in following pages does not hide a plain edit.

use super::{Exchange, Holder};
use crate::arch::{self, Arch, Reference, Usage};
use crate::program::Program;
use crate::util::Side;

const PAGE: u64 = 4096;
/// The fields of structs mostly lie nearer to their base.
const FAR_OFFSET: u64 = 256;

impl Program<'_> {
    /// The first side's addresses at which the second has another thing, at the same offset in its page. Sorted by that.
    pub(super) fn find_usurped(&self, exchanges: &[Exchange]) -> Vec<u64> {
        let this = &self.graphs[0];
        if this.image.arch != Arch::Aarch64 || !this.image.is_linked() {
            return Vec::new();
        }
        let traded = exchanges.iter().filter(|it| it.is_mutual && it.shift.is_multiple_of(PAGE));
        let mut found: Vec<_> =
            traded.flat_map(|it| it.things).map(|it| self.matches[it as usize].ranges[0].start).collect();
        found.extend(self.usurped_slots());
        found.retain(|_| self.is_in_one_order());
        found.sort_by_key(|it| it % PAGE);
        found
    }

    fn usurped_slots(&self) -> Vec<u64> {
        let [Some(one), Some(other)] = self.images().map(|it| it.section_named(".got")) else { return Vec::new() };
        let shift = other.address.wrapping_sub(one.address);
        let is_usurped = |&slot: &u64| {
            let thing = |side: Side, address| self.matches.get(self.thing_at(side, address)? as usize);
            let things = thing(Side::A, slot).zip(thing(Side::B, slot.wrapping_add(shift)));
            things.is_some_and(|(a, b)| a.shift() != shift && (slot % PAGE >= FAR_OFFSET || a.trades_places(b)))
        };
        let slots = (one.address..).step_by(8).take(one.data.len() / 8);
        slots.filter(|_| shift.is_multiple_of(PAGE)).filter(is_usurped).collect()
    }

    pub(super) fn may_have_unseen_use(&self, holder: &Holder) -> bool {
        let (this, usurped) = (&self.graphs[0], &self.survey.usurped);
        if usurped.is_empty() || !holder.is_code() {
            return false;
        }
        let references = this.layout.references_of(holder.atom());
        let has_page = |&address: &u64| {
            references
                .iter()
                .any(|it| it.usage != Usage::Branch && it.target / PAGE == address / PAGE && it.target != 0)
        };
        let code = this.image.code(holder.matched.ranges[0].clone());
        let mut unexplained = arch::page_offsets(&code).filter(|&(at, _)| {
            !Reference::within(references, at.saturating_sub(4)..at + 4).iter().any(|it| it.end() > at)
        });
        unexplained.any(|(_, offset)| {
            let same = &usurped[usurped.partition_point(|it| it % PAGE < offset % PAGE)..];
            same.iter().take_while(|&it| it % PAGE == offset % PAGE).any(|it| has_page(it) || self.may_be_part(holder))
        })
    }

    /// Whether code may be a part of another function, whose pages it inherits.
    fn may_be_part(&self, holder: &Holder) -> bool {
        let (this, own) = (&self.graphs[0], &holder.matched.ranges[0]);
        let leads_back = |it: &Reference| {
            it.usage == Usage::Branch && this.layout.atom_at(it.target).is_some_and(|to| to.start != it.target)
        };
        match this.identity(holder.atom()) {
            Some(name) => memchr::memmem::find(name, b".cold").is_some(),
            None => {
                !this.image.frames.end_at(own.end)
                    || this.layout.references_of(holder.atom()).iter().any(leads_back)
                    || arch::calls_without_frame(&this.image.code(own.clone()))
            }
        }
    }
}

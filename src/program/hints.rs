//! Guesses that guide the pairing, and prove nothing.

use super::Program;
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::both;

/// The hint of an address in something that is not paired yet.
pub const UNKNOWN: u64 = 1;

impl Program<'_> {
    /// Whether two references lead to what is paired, or may yet be.
    pub(super) fn may_agree(&self, pair: [u32; 2]) -> bool {
        let references @ [a, b] = self.references(pair);
        let hints = [self.hint(Side::A, a.target), self.hint(Side::B, b.target)];
        // Functions that are not paired yet still have their sizes.
        let [one, other] = both(|side| {
            let (this, target) = (&self.graphs[side], references[side].target);
            let function = this.layout.atom_at(target).filter(|it| it.is_code() && it.start == target);
            (this.image.section_at(target).map(|section| section.role), function.map(|it| it.size()))
        });
        // Only a plain constant may get a second mate.
        let is_open = |side: Side| {
            let this = &self.graphs[side];
            let is_plain = |atom: usize| {
                this.is_literal(atom) && (this.text(atom).is_some() || this.layout.references_of(atom).is_empty())
            };
            hints[side] == UNKNOWN || this.layout.index_at(references[side].target).is_none_or(is_plain)
        };
        let first_byte = |side: Side| {
            let (this, target) = (&self.graphs[side], references[side].target);
            let is_text = this.string_at(target).is_some_and(|text| text.len() > 4);
            (is_text, this.image.word(target, 1))
        };
        let may_begin_alike = || {
            let [(is_text, one), (is_other_text, other)] = both(first_byte);
            !is_text && !is_other_text || one == other
        };
        hints[0] == hints[1] && hints[0] != UNKNOWN
            || hints.contains(&UNKNOWN)
                && Side::both().all(is_open)
                && (a.usage, one) == (b.usage, other)
                && may_begin_alike()
            || self.is_equal_word(references)
            || self.agree_exactly(references)
    }

    /// A digest that is likely equal for addresses that stand for one place.
    pub fn hint(&self, side: Side, address: u64) -> u64 {
        let this = &self.graphs[side];
        if let Some((symbol, addend)) = this.image.symbol_at(address) {
            return digest((symbol.name, addend));
        }
        let Some(atom) = this.layout.index_at(address) else { return 0 };
        // At a fixed address, the bytes of a pointer may read as a short text.
        let is_text = |text: &&[u8]| {
            let words = || this.references_in(address..address.saturating_add(2 * u64::from(this.image.pointer_size)));
            let fewest = if this.section(atom).name.starts_with(b".data.rel.ro") { 1 } else { 2 };
            !text.is_empty()
                && this.is_literal(atom)
                && (text.len() > 4 || words().iter().filter(|it| !it.is_packed()).count() < fewest)
        };
        match self.mate(side, atom) {
            _ if self.unmoved => address,
            _ if let Some(text) = this.string_at(address).filter(is_text) => digest(text),
            _ if let Some(import) = this.import(atom) => digest((import.name, this.atom(atom).is_code())),
            Some(matched) => matched.ranges[0].start.wrapping_add(address - matched.ranges[side].start),
            None => UNKNOWN,
        }
    }
}

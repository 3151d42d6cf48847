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
        let [one, other] =
            both(|side| self.graphs[side].image.section_at(references[side].target).map(|section| section.role));
        hints[0] == hints[1] && hints[0] != UNKNOWN
            || hints.contains(&UNKNOWN) && (a.usage, one) == (b.usage, other)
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
        match self.mate(side, atom) {
            _ if self.unmoved => address,
            _ if let Some(text) = this.string_at(address).filter(|text| !text.is_empty() && this.is_literal(atom)) => {
                digest(text)
            }
            Some(matched) => matched.ranges[0].start.wrapping_add(address - matched.ranges[side].start),
            None => UNKNOWN,
        }
    }
}

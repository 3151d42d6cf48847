//! `DW_OP_convert` as the masks and shifts that clang writes where it may not use it.

use super::attributes::Decoder;
use crate::debug::read::units::DieId;
use gimli::{DwOp, constants as dw};
use smallvec::{SmallVec, smallvec};

/// Follows the conversions of one expression.
#[derive(Default)]
pub struct Lowering {
    /// The width that the last conversion gave.
    from: Option<u64>,
    /// The width of a narrowing that was left out, which only a mask or the end of the value makes up for.
    narrowed: Option<u64>,
    /// The constant that the last operation pushed, and the mask that it applied.
    constant: Option<u64>,
    mask: Option<u64>,
    /// The two forms can give different values.
    pub is_inexact: bool,
}

impl Lowering {
    pub fn convert(&mut self, bits: u64, is_signed: bool) -> SmallVec<[(DwOp, u64); 9]> {
        let Some(from) = self.from.take_if(|from| *from < bits) else {
            self.narrowed = self.from.replace(bits).map(|_| bits).or(self.narrowed);
            return SmallVec::new();
        };
        let (number, plain) = (|value| (dw::DW_OP_consts, value), |name| (name, 0));
        // The spreading of a sign takes the bits above it to be clear.
        self.is_inexact |= is_signed && !self.is_masked_to(from);
        (self.narrowed, self.mask) = (None, None);
        if is_signed {
            let sign = [plain(dw::DW_OP_pick), number(from - 1), plain(dw::DW_OP_shr)];
            let spread = [number(0), plain(dw::DW_OP_not), plain(dw::DW_OP_mul), number(from), plain(dw::DW_OP_shl)];
            sign.into_iter().chain(spread).chain([plain(dw::DW_OP_or)]).collect()
        } else if from < 35 {
            smallvec![number((1 << from) - 1), plain(dw::DW_OP_and)]
        } else {
            let mask = [number(1), number(from), plain(dw::DW_OP_shl), number(1), plain(dw::DW_OP_minus)];
            mask.into_iter().chain([plain(dw::DW_OP_and)]).collect()
        }
    }

    pub fn other(&mut self, name: DwOp, operand: u64) {
        self.mask = self.constant.take().filter(|_| name == dw::DW_OP_and);
        self.constant = (name == dw::DW_OP_consts).then_some(operand);
        if self.constant.is_none()
            && let Some(bits) = self.narrowed.take()
        {
            self.is_inexact |= !self.is_masked_to(bits) && !matches!(name, dw::DW_OP_stack_value | dw::DW_OP_bit_piece);
        }
    }

    fn is_masked_to(&self, bits: u64) -> bool {
        self.mask.is_some_and(|mask| u64::from(64 - mask.leading_zeros()) <= bits)
    }
}

impl Decoder<'_, '_> {
    /// The width of one of the base types that clang makes up for conversions, and whether it is signed.
    fn conversion_type(&self, die: DieId) -> Option<(u64, bool)> {
        let die = self.die(die).ok().filter(|die| die.tag() == dw::DW_TAG_base_type)?;
        let name = std::str::from_utf8(self.text(die.attr_value(dw::DW_AT_name)?).ok()?).ok()?;
        let (encoding, bits) = name.strip_prefix("DW_ATE_")?.split_once('_')?;
        let bits = bits.parse().ok().filter(|&bits: &u64| bits > 0)?;
        let is_signed = encoding == "signed";
        let stated = [dw::DW_AT_byte_size, dw::DW_AT_encoding].map(|name| die.attr(name)?.raw_value().udata_value());
        let encoding = if is_signed { dw::DW_ATE_signed } else { dw::DW_ATE_unsigned };
        (stated == [Some(bits.div_ceil(8)), Some(encoding.0.into())]).then_some((bits, is_signed))
    }

    pub fn lowered_type(&self, die: DieId) -> Option<(u64, bool)> {
        self.rules.lowers_conversions.then(|| self.conversion_type(die))?
    }

    /// clang writes those types first in a unit.
    pub fn has_conversions(&self) -> bool {
        let mut entries = self.unit.entries();
        let first = entries.next_dfs().map(drop).and_then(|()| Ok(entries.next_dfs()?.map(|die| die.offset())));
        matches!(first, Ok(Some(offset)) if self.conversion_type(self.entry.start() + offset.0 as u64).is_some())
    }
}

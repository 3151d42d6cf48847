//! AArch64's jump tables, whose entries count instructions from a label and have no relocations.
//!
//! ```text
//! cmp   w8, #4
//! b.hi  default
//! adr   x10, label
//! ldrb  w11, [x9, x8]
//! add   x10, x10, x11, lsl #2
//! br    x10
//! ```
//!
//! Only the comparison tells how many entries there are.

use super::{Effect, FLAGS, Flow, Motion, Order};
use crate::arch::aarch64::{field, words};
use crate::arch::{Arch, Code, Usage};
use foldhash::HashMap;

/// How many instructions may lie between two parts of a dispatch.
const REACH: usize = 32;
/// And how many between a dispatch and the instruction that takes its table's address.
const HOIST: usize = 2000;

/// Indices are those of instructions.
pub struct Switch {
    pub label: usize,
    pub load: usize,
    pub jump: usize,
    /// The table that the load probably reads, which the caller must confirm.
    pub table: u64,
    pub entry_size: u8,
    pub entries: usize,
    /// The instructions after the comparison. Control must not enter among them.
    pub path: Vec<usize>,
    base: u64,
    is_signed: bool,
    shift: u32,
}

impl Switch {
    pub fn arm(&self, entry: u64) -> u64 {
        let unused = 64 - 8 * u32::from(self.entry_size);
        let offset = if self.is_signed { ((entry << unused) as i64 >> unused) as u64 } else { entry };
        self.base.wrapping_add(offset << self.shift)
    }
}

struct Listing<'e> {
    words: Vec<u32>,
    effects: &'e [Effect],
    /// The branches to each address.
    sources: HashMap<u64, Vec<usize>>,
}

pub fn find(code: &Code, effects: &[Effect]) -> Vec<Switch> {
    if code.space.arch != Arch::Aarch64 {
        return Vec::new();
    }
    let mut listing = Listing { words: words(code).collect(), effects, sources: HashMap::default() };
    for (at, effect) in effects.iter().enumerate() {
        if let Some(target) = effect.label {
            listing.sources.entry(target).or_default().push(at);
        }
    }
    (0..effects.len()).filter_map(|jump| listing.switch(jump)).collect()
}

impl Listing<'_> {
    /// The one instruction that can run before another, and whether it gets there by branching.
    fn before(&self, at: usize) -> Option<(usize, bool)> {
        let goes_on = |&last: &usize| self.effects[last].flow.goes_on();
        let last = (at.saturating_sub(REACH)..at).rfind(|&last| self.effects[last].flow != Flow::Idle);
        let is_padded = last.is_some_and(|last| {
            (last + 1..at).all(|idle| !self.sources.contains_key(&self.effects[idle].address)) && !goes_on(&last)
        });
        match self.sources.get(&self.effects[at].address).map_or(&[][..], Vec::as_slice) {
            [] => Some((at.checked_sub(1).filter(goes_on)?, false)),
            &[only] if is_padded => Some((only, true)),
            _ => None,
        }
    }

    /// What runs before an instruction, backwards, as far as its effects are known.
    fn history(&self, at: usize) -> impl Iterator<Item = (usize, bool)> {
        let is_known =
            |&(at, _): &(usize, bool)| self.effects[at].order != Order::Barrier && self.effects[at].flow != Flow::Call;
        std::iter::successors(self.before(at), |&(at, _)| self.before(at)).take(REACH).take_while(is_known)
    }

    fn writes(&self, at: usize, register: u32) -> bool {
        self.effects[at].written().any(|own| u32::from(own.register) == register)
    }

    fn writer(&self, register: u32, reader: usize) -> Option<usize> {
        self.history(reader).map(|step| step.0).find(|&at| self.writes(at, register))
    }

    fn switch(&self, jump: usize) -> Option<Switch> {
        let register = self.effects[jump].through?;
        let sum = self.writer(register.into(), jump)?;
        let add = self.words[sum];
        let (label, load) = (self.writer(field(add, 5, 5), sum)?, self.writer(field(add, 16, 5), sum)?);
        let Motion::Label(base) = self.effects[label].motion else { return None };
        let word = self.words[load];
        let (width, extends_sign) = (word >> 30, word & 0xffe0_0c00 == 0xb8a0_0800);
        let is_indexed = (word & 0x3fe0_0c00 == 0x3860_0800 && width < 3 || extends_sign) && field(word, 14, 2) == 1;
        let (is_signed, shift) = match add & 0xffe0_fc00 {
            _ if !is_indexed || width > 0 && field(word, 12, 1) == 0 => return None,
            0x8b00_0000 => (extends_sign, 0),
            0x8b00_0800 => (extends_sign, 2),
            // gcc extends the sign in the sum.
            extended if extended == 0x8b20_8800 | width << 13 => (true, 2),
            _ => return None,
        };
        let (comparison, entries) = self.bound(field(word, 16, 5), load)?;
        // A loop may have hoisted the table's address.
        let address = (0..load).rev().take(HOIST).chain((load..self.effects.len()).take(HOIST));
        let mut address =
            address.filter(|&at| self.effects[at].motion == Motion::Address && self.writes(at, field(word, 5, 5)));
        let table = self.effects[address.next()?].references.iter().find(|own| own.usage != Usage::Derived)?.target;
        let mut path: Vec<_> = self.history(jump).map(|step| step.0).collect();
        let position = |at: usize| path.iter().position(|&other| other == at);
        path.truncate(position(comparison)?.max(position(label)?));
        path.push(jump);
        Some(Switch { label, load, jump, table, entry_size: 1 << width, entries, path, base, is_signed, shift })
    }

    /// The comparison that an index has passed, and how many values it lets through.
    fn bound(&self, mut index: u32, load: usize) -> Option<(usize, usize)> {
        let mut is_checked = false;
        for (at, is_taken) in self.history(load) {
            let word = self.words[at];
            if is_checked && self.writes(at, FLAGS.into()) {
                let compares = word & 0x7fc0_001f == 0x7100_001f && field(word, 5, 5) == index;
                return compares.then_some((at, field(word, 10, 12) as usize + 1));
            }
            // b.ls that is taken, or b.hi that is not.
            is_checked |= word & 0xff00_001f == 0x5400_0008 | u32::from(is_taken);
            if self.writes(at, index) {
                index = (word & 0x7fe0_ffe0 == 0x2a00_03e0).then(|| field(word, 16, 5))?;
            }
        }
        None
    }
}

//! Loads and stores: the references in them, and the values that pass through the frame.

use super::encoding::{is_load, scaled_offset};
use super::{Scanner, State, Value, field, pools, signed_field};
use crate::arch::{Linkage, Reference, Usage, kind};

const MOST_SPILLS: usize = 64;

impl Scanner<'_> {
    /// Whether a reference leads to an address among the code, where gcc's large model keeps its section anchors.
    fn is_pooled_address(&self, reference: usize) -> bool {
        let space = self.code.space;
        let slot = self.references[reference].settled(space).target;
        let holds_address = || match space.linkage {
            Linkage::Fixed => space.word(slot, 8).is_some_and(|word| space.memory.extent_at(word).is_some()),
            _ => !space.memory.relocations_in(slot..slot + 1).is_empty(),
        };
        space.memory.extent_at(self.code.address).is_some_and(|own| (own.start..own.end).contains(&slot))
            && holds_address()
    }

    /// Whether one of the next instructions adds what this one loads to a 64-bit register.
    fn is_added_next(&self, at: usize) -> bool {
        let loaded = self.words[at] & 31;
        let adds =
            |&word: &u32| word & 0xffe0_fc00 == 0x8b00_0000 && [5, 16].iter().any(|&low| field(word, low, 5) == loaded);
        self.words[at + 1..].iter().take(8).any(adds)
    }

    pub(super) fn memory(&mut self, at: usize, relocation: Option<usize>, state: &mut State) {
        let word = self.words[at];
        let (base_register, vector, size) = (field(word, 5, 5), word >> 26 & 1 == 1, word >> 30);
        let base = if relocation.is_some() { Value::Unknown } else { state.registers[base_register as usize] };
        let is_pair = word & 0x3800_0000 == 0x2800_0000;
        let is_single = word & 0x3800_0000 == 0x3800_0000;
        let mut loads = is_load(word);
        let mut loaded = Value::Unknown;
        let (mut offset, mut writes_back) = (None, false);
        let index = state.registers[field(word, 16, 5) as usize];
        if let (0x3820_6800, Value::Address(table, 0), entry) | (0x3820_6800, entry, Value::Address(table, 0)) =
            (word & 0x3b20_fc00, base, index)
            && self.is_entry_of(entry, table)
        {
            self.references[table as usize].usage = Usage::Table;
        }
        if let (0x3820_0800, Value::Address(table, offset)) = (word & 0x3f20_0c00, base) {
            let start = self.references[table as usize].settled(self.code.space).target;
            state.table = Some((start.wrapping_add_signed(offset.into()), 1 << size));
        }
        // `ldursw` or `ldrsw`, with the bias of an index that was added before.
        let is_biased = word & 0xffe0_0c00 == 0xb880_0000 || word & 0xffc0_0000 == 0xb980_0000;
        if let (true, Value::Address(table, 0)) = (is_biased, base)
            && self.code.space.is_linked()
            && self.code.space.leads_to_constants(self.references[table as usize].target)
            && self.is_added_next(at)
        {
            loaded = Value::TableEntry(table);
        } else if word & 0x3b00_0000 == 0x1800_0000 {
            let target = self.address(at).wrapping_add_signed(4 * signed_field(word, 5, 19));
            if relocation.is_none() && !self.code.range().contains(&target) {
                self.push(at, 0x00ff_ffe0, target, Usage::Access);
            }
            if let Some(address) = pools::pooled_address(self.code.space, target).filter(|_| word >> 24 == 0x58) {
                self.references.push(Reference::implied(self.address(at), address, kind::OPERAND, Usage::Address));
                loaded = Value::Address(self.references.len() as u32 - 1, 0);
            }
            loads = true;
        } else if is_single && word >> 24 & 1 == 1 {
            let scaled = scaled_offset(word);
            let slot = self.offset_from(at, base, scaled, Usage::Access);
            let own = match slot {
                Value::Address(own, 0) => Some(own as usize),
                _ => relocation,
            };
            if size == 3 && loads && own.is_some_and(|own| self.is_pooled_address(own)) {
                self.references.push(Reference::unfollowed(self.address(at), true));
            }
            if self.reads_thread_pointer && size == 3 && loads {
                loaded = relocation.map_or_else(
                    || self.thread_offset_in(at, slot).unwrap_or_default(),
                    |own| Value::Address(own as u32, 0),
                );
            }
            offset = Some(scaled as i64);
        } else if is_pair || is_single && word >> 21 & 1 == 0 {
            let displacement = if is_pair {
                signed_field(word, 15, 7) << (2 + if vector { size } else { size >> 1 })
            } else {
                signed_field(word, 12, 9)
            };
            writes_back = word >> if is_pair { 23 } else { 10 } & 1 == 1;
            if word & 0xffe0_0400 == 0xb880_0400 {
                loaded = Value::SteppedEntry;
            }
            // The second of a pair may be the next variable.
            let second = 4 << if vector { size } else { size >> 1 };
            let first = if writes_back && word >> 24 & 1 == 0 { 0 } else { displacement };
            if is_pair {
                self.derive(at, base, first + second);
            }
            if !writes_back {
                self.derive(at, base, displacement);
                offset = Some(displacement);
            }
        } else if is_single && field(word, 10, 2) == 0 {
            // An atomic operation loads the old value.
            loads = true;
        } else if let (0xb8a0_0800, Value::Address(table, 0)) = (word & 0xffe0_0c00, base) {
            loaded = Value::TableEntry(table);
        } else if let (0xb860_0800, Value::Address(table, 0)) = (word & 0xffe0_0c00, base) {
            loaded = Value::Word(table);
        }
        let is_wide = !vector && if is_pair { size == 2 } else { size == 3 };
        let is_prefetch = is_single && size == 3 && field(word, 22, 2) == 2 && word & 0x0120_0c00 != 0x0020_0000;
        let registers = [Some(word & 31), is_pair.then_some(field(word, 10, 5))];
        for (register, step) in registers.into_iter().flatten().zip([0, 8]).filter(|_| !vector && !is_prefetch) {
            // A frame that is realigned and grows is reached through a third register.
            let slot = offset.filter(|_| is_wide).map(|offset| match base {
                Value::Frame(pointer, start) => (pointer.into(), i64::from(start) + offset + step),
                _ => (base_register, offset + step),
            });
            let value = &mut state.registers[register as usize];
            if loads && register != 31 {
                *value = state.spills.iter().find(|spill| Some(spill.0) == slot).map_or(loaded, |spill| spill.1);
                if let (Some(slot), Value::Page(page)) = (slot, *value) {
                    self.reloads.insert((slot, self.page(page)));
                }
            } else if let Some(slot) = slot {
                state.spills.retain(|spill| spill.0 != slot);
                if matches!(value, Value::Page(_) | Value::ThreadPointer { .. }) && state.spills.len() < MOST_SPILLS {
                    state.spills.push((slot, *value));
                }
            }
        }
        if writes_back {
            state.registers[base_register as usize] = Value::Unknown;
        }
    }
}

//! The effects of AArch64's branches, integer instructions, loads and stores.

use super::{Access, Convention, Effect, FLAGS, Flow, Motion, Operand, Order, Shift, VECTORS};
use crate::arch::aarch64::{self, NOP, field, signed_field, words};
use crate::arch::{Code, Reference, Usage, kind};
use crate::util::digest::digest;

const SP: u8 = 31;
const LINK: u8 = 30;
pub const NZCV: Operand = Operand { register: FLAGS, lanes: 1 };
/// Where the register fields begin.
pub const RD: u32 = 0;
pub const RN: u32 = 5;
pub const RA: u32 = 10;
pub const RM: u32 = 16;

pub const CONVENTION: Convention = Convention {
    // With `x8` for a large result, and `x15` and `x18`, which serve as the static chain or belong to the platform.
    arguments: 0x1ff | 1 << 15 | 1 << 18 | 0xff << VECTORS,
    first_argument: 0,
    results: 0xff | 1 << 18 | 0xff << VECTORS,
    // Apple's constructors return `this`, whatever they declare.
    scalar_results: Some(1 | 1 << 18 | 1 << VECTORS),
    saved: 0x3ff8_0000 | 0xff00 << VECTORS,
    stack_pointer: SP,
    frame_pointer: 29,
    link: 1 << LINK,
};

/// What a register field names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    /// A general register, where 31 reads as zero.
    General,
    /// A general register, where 31 is the stack pointer.
    Stack,
    /// The low half of a vector register. Writing it clears the rest.
    Scalar,
    Vector,
}
use Bank::{General, Scalar, Stack, Vector};

/// An instruction, from which the register fields are taken one by one.
pub struct Fields {
    pub word: u32,
    /// The bits that are left as the operation.
    rest: u32,
    pub effect: Effect,
}

impl Fields {
    fn take(&mut self, low: u32, bank: Bank) -> Option<u8> {
        let number = field(self.word, low, 5) as u8;
        if bank == General && number == 31 {
            return None;
        }
        self.rest &= !(31 << low);
        Some(if matches!(bank, Scalar | Vector) { VECTORS + number } else { number })
    }

    pub fn read(&mut self, low: u32, bank: Bank) -> Option<u8> {
        let register = self.take(low, bank)?;
        self.effect.reads.push(Operand { register, lanes: if bank == Scalar { 1 } else { 7 } });
        Some(register)
    }

    pub fn write(&mut self, low: u32, bank: Bank) -> Option<u8> {
        let register = self.take(low, bank)?;
        self.effect.writes.push(Operand::whole(register));
        Some(register)
    }

    /// The result in `Rd`, of the operands in some other fields.
    pub fn compute(&mut self, result: Bank, sources: &[u32], bank: Bank) {
        for &low in sources {
            self.read(low, bank);
        }
        self.write(RD, result);
    }

    /// Lets the first two reads change places, unless one of them is the zero register.
    pub fn commute_if(&mut self, commutes: bool) {
        let are_registers = self.rest & (31 << RN | 31 << RM) == 0;
        self.effect.commutes = (commutes && are_registers).then_some(0);
    }

    pub fn bit(&self, at: u32) -> bool {
        self.word >> at & 1 == 1
    }

    fn flags_if(&mut self, sets: bool) {
        self.effect.writes.extend(sets.then_some(NZCV));
    }
}

pub fn census(code: &Code) -> u64 {
    // Linkers choose among the ways of taking an address.
    let counts = |&word: &u32| aarch64::flow(word) == Flow::Next && word != NOP && word >> 25 & 15 != 8;
    words(code).filter(counts).fold(0, |sum, word| sum.wrapping_add(digest(word >> 23)))
}

pub fn decode<'a>(code: &'a Code, references: &'a [Reference]) -> impl Iterator<Item = Option<Effect>> + 'a {
    let effects = words(code).zip(0..).map(move |(word, index)| {
        let address = code.address + 4 * index;
        let nearby = Reference::within(references, address.saturating_sub(4)..address + 4);
        // An address in two instructions is one reference, whose addend is the register.
        match nearby.iter().find(|reference| reference.width == 8 && reference.kind == kind::OPERAND) {
            Some(pair) if pair.at == address => {
                let page = Reference::bits(address, 0x60ff_ffe0, 0, Usage::Page);
                effect(address, 0x9000_0000 | pair.addend as u32, &[page])
            }
            Some(pair) => {
                let low = Reference::bits(address, 0x003f_fc00, pair.target, Usage::Address);
                effect(address, 0x9100_0000 | (pair.addend as u32 * 33), &[low])
            }
            None => effect(address, word, Reference::within(nearby, address..address + 4)),
        }
    });
    effects.chain((!code.bytes.len().is_multiple_of(4)).then_some(None))
}

fn effect(address: u64, word: u32, references: &[Reference]) -> Option<Effect> {
    // The linker rewrites ELF's sequences for thread-local storage as a whole.
    let is_plain = |reference: &Reference| {
        reference.at == address && !matches!(reference.kind, 512..=522 | 560..=569) && reference.kind <= kind::OPERAND
    };
    let refers = references.iter().any(|reference| reference.usage != Usage::Derived);
    let is_relative = word & 0x9f00_0000 == 0x9000_0000 || word & 0x3b00_0000 == 0x1800_0000;
    if !references.iter().all(is_plain) || is_relative && !refers {
        return None;
    }
    let kept = references.iter().fold(word, |word, reference| word & !(reference.mask & !(1 << 31)));
    let blank = Effect { address, length: 4, references: references.into(), ..Effect::default() };
    let mut fields = Fields { word, rest: kept, effect: blank };
    let is_known = match aarch64::flow(word) {
        Flow::Next => {
            hint(&mut fields, refers)
                || integer(&mut fields, refers)
                || memory(&mut fields, refers)
                || super::aarch64_vector::describe(&mut fields)
        }
        flow => branch(&mut fields, flow, refers).map(|()| true)?,
    };
    let Fields { rest, mut effect, .. } = fields;
    if !is_known || effect.writes_twice() {
        return Some(effect.into_barrier([kept.into()]));
    }
    effect.operation.push(rest.into());
    Some(effect)
}

fn branch(fields: &mut Fields, flow: Flow, refers: bool) -> Option<()> {
    let (word, address) = (fields.word, fields.effect.address);
    fields.effect.order = Order::Fixed;
    fields.effect.flow = flow;
    let displacement = aarch64::displacement(word);
    let local = displacement.filter(|_| !refers);
    fields.effect.label = local.map(|(_, offset)| address.wrapping_add_signed(offset));
    match flow {
        Flow::Jump | Flow::Trap => {}
        Flow::Conditional => {
            let negation = if word >> 24 == 0x54 { 1 } else { 1 << 24 };
            match negation {
                // Both forms of "always" branch.
                1 if word & 14 == 14 => return None,
                1 => fields.effect.reads.push(NZCV),
                _ => drop(fields.read(RD, General)),
            }
            if let Some((mask, _)) = local {
                fields.rest &= !(mask | negation);
                fields.effect.is_inverted = word & negation != 0;
            }
        }
        Flow::Call if displacement.is_some() && refers => {}
        // With and without authentication of the return address.
        _ if matches!(word, 0xd65f_03c0 | 0xd65f_0bff | 0xd65f_0fff) => {}
        _ if word & 0xffff_fc1f == 0xd63f_0000 => fields.read(RN, General).map(drop)?,
        _ if word & 0xffff_fc1f == 0xd61f_0000 => {
            // Only a jump through x16 or x17 may land on `bti c`.
            fields.effect.operation.push(u64::from(matches!(field(word, RN, 5), 16 | 17)));
            fields.effect.through = Some(fields.read(RN, General)?);
        }
        _ => return None,
    }
    Some(())
}

fn hint(fields: &mut Fields, refers: bool) -> bool {
    let effect = &mut fields.effect;
    match fields.word {
        NOP if !refers => effect.flow = Flow::Idle,
        // bti
        word if word & !0xc0 == 0xd503_241f => effect.order = Order::Pinned,
        // paciasp and pacibsp, which also mark a branch's target, then autiasp and autibsp.
        word if word & !0xc0 == 0xd503_233f => {
            effect.reads.extend([LINK, SP].map(Operand::whole));
            effect.writes.push(Operand::whole(LINK));
            effect.order = if word & 0x80 == 0 { Order::Pinned } else { Order::Fixed };
        }
        // mrs from tpidr_el0
        word if word & !31 == 0xd53b_d040 => {
            effect.order = Order::Fixed;
            fields.write(RD, General);
        }
        _ => return false,
    }
    true
}

fn integer(fields: &mut Fields, refers: bool) -> bool {
    let (word, opcode) = (fields.word, field(fields.word, 29, 2));
    let is = |mask: u32, pattern: u32| word & mask == pattern;
    let (sets_flags, subtracts, is_unshifted) = (fields.bit(29), fields.bit(30), field(word, 10, 6) == 0);
    let scaled_sum = |base: u32| Motion::ScaledSum(field(word, base, 5) as u8);
    if is(0x1f00_0000, 0x1000_0000) {
        fields.compute(General, &[], General);
        if !refers {
            let offset = signed_field(word, 5, 19) << 2 | i64::from(opcode);
            fields.effect.motion = Motion::Label(fields.effect.address.wrapping_add_signed(offset));
            fields.rest &= !0x60ff_ffe0;
        }
    } else if is(0x1f80_0000, 0x1100_0000) {
        if refers && is(0xffc0_0000, 0x9100_0000) {
            fields.effect.motion = Motion::Address;
        }
        let (from, to) = (fields.read(RN, Stack), fields.write(RD, if sets_flags { General } else { Stack }));
        let size = i64::from(field(word, 10, 12)) << (12 * field(word, 22, 1));
        let by = if subtracts { -size } else { size };
        fields.effect.shift =
            to.zip(from).filter(|_| fields.bit(31) && !refers).map(|(to, from)| Shift { to, from, by });
        fields.flags_if(sets_flags);
    } else if is(0x1f80_0000, 0x1200_0000) {
        fields.compute(if opcode == 3 { General } else { Stack }, &[RN], General);
        // A mask of the lowest bits.
        let is_low_mask =
            opcode == 0 && field(word, 16, 6) == 0 && fields.bit(22) == fields.bit(31) && field(word, 10, 6) < 31;
        fields.effect.ceiling = is_low_mask.then(|| (2 << field(word, 10, 6)) - 1);
        fields.flags_if(opcode == 3);
    } else if is(0x1f80_0000, 0x1280_0000) && opcode != 1 {
        // movk keeps the other bits, and so does bfm below.
        fields.compute(General, if opcode == 3 { &[RD] } else { &[] }, General);
    } else if is(0x1f80_0000, 0x1300_0000) && opcode != 3 {
        fields.compute(General, if opcode == 1 { &[RN, RD] } else { &[RN] }, General);
    } else if is(0x7fa0_0000, 0x1380_0000) {
        fields.compute(General, &[RN, RM], General);
    } else if is(0x1f00_0000, 0x0a00_0000) {
        fields.compute(General, &[RN, RM], General);
        fields.commute_if(is_unshifted && !fields.bit(21));
        if is(0xffe0_ffe0, 0xaa00_03e0) && fields.effect.reads.len() + fields.effect.writes.len() == 2 {
            fields.effect.motion = Motion::Copy;
        }
        fields.flags_if(opcode == 3);
    } else if is(0x1f20_0000, 0x0b00_0000) {
        fields.compute(General, &[RN, RM], General);
        fields.commute_if(is_unshifted && !subtracts);
        if fields.bit(31) && !subtracts {
            fields.effect.motion = if is_unshifted { Motion::Sum } else { scaled_sum(RN) };
        }
        fields.flags_if(sets_flags);
    } else if is(0x1fe0_0000, 0x0b20_0000) {
        fields.read(RN, Stack);
        fields.compute(if sets_flags { General } else { Stack }, &[RM], General);
        if fields.bit(31) && !subtracts {
            fields.effect.motion = scaled_sum(RN);
        }
        fields.flags_if(sets_flags);
    } else if is(0x1fe0_fc00, 0x1a00_0000) || is(0x3fe0_0800, 0x1a80_0000) {
        // Sums with carry, and conditional selections.
        fields.compute(General, &[RN, RM], General);
        fields.effect.reads.push(NZCV);
        fields.flags_if(sets_flags);
    } else if is(0x3fe0_0410, 0x3a40_0000) {
        fields.read(RN, General);
        if !fields.bit(11) {
            fields.read(RM, General);
        }
        fields.effect.reads.push(NZCV);
        fields.flags_if(true);
    } else if is(0x7fe0_0000, 0x1ac0_0000) && matches!(field(word, 10, 6), 2 | 3 | 8..=11 | 16..=23) {
        fields.compute(General, &[RN, RM], General);
    } else if is(0x7fff_e000, 0x5ac0_0000) {
        fields.compute(General, &[RN], General);
    } else if is(0x7f00_0000, 0x1b00_0000) {
        fields.compute(General, &[RN, RM, RA], General);
        fields.commute_if(true);
        if fields.bit(31) && !fields.bit(22) {
            fields.effect.motion = scaled_sum(RA);
        }
    } else {
        return false;
    }
    true
}

fn memory(fields: &mut Fields, refers: bool) -> bool {
    let (word, is_vector) = (fields.word, fields.bit(26));
    let is = |mask: u32, pattern: u32| word & mask == pattern;
    let (width, opcode, is_pair) = (word >> 30, field(word, 22, 2), is(0x3a00_0000, 0x2800_0000));
    let mut size = if is_vector && opcode >= 2 { 16 } else { 1 << width };
    let mut loads = if is_vector { fields.bit(22) } else { opcode != 0 };
    let (mut offset, mut step, mut is_indexed, mut order) = (0, None, false, Order::Memory);
    if is_pair {
        // The rest tag memory, or are not allocated.
        if width == 3 || width == 1 && !is_vector && !fields.bit(22) {
            return false;
        }
        (size, loads) = (4 << if is_vector { width } else { width >> 1 }, fields.bit(22));
        offset = signed_field(word, 15, 7) * i64::from(size);
        step = fields.bit(23).then_some(offset);
        offset = if field(word, 23, 2) == 1 { 0 } else { offset };
    } else if is(0x3fbf_fc00, 0x089f_fc00) {
        // ldar and stlr
        (loads, order) = (fields.bit(22), Order::Fixed);
    } else if !is_vector && width == 3 && opcode >= 2 {
        // A prefetch names no register.
        return false;
    } else if is(0x3b00_0000, 0x3900_0000) {
        offset = i64::from(field(word, 10, 12)) * i64::from(size);
    } else if is(0x3b20_0000, 0x3800_0000) {
        offset = signed_field(word, 12, 9);
        step = fields.bit(10).then_some(offset);
        offset = if field(word, 10, 2) == 1 { 0 } else { offset };
    } else if is(0x3b20_0c00, 0x3820_0800) {
        is_indexed = true;
    } else {
        return false;
    }
    let base = fields.read(RN, Stack);
    let index = is_indexed.then(|| fields.read(RM, General)).flatten();
    let bank = if !is_vector {
        General
    } else if size == 16 {
        Vector
    } else {
        Scalar
    };
    let registers = [Some(RD), is_pair.then_some(RA)]
        .map(|low| if loads { fields.write(low?, bank) } else { fields.read(low?, bank) });
    if let Some((by, base)) = step.zip(base) {
        // Storing the register that is also stepped has no defined result.
        if registers.contains(&Some(base)) {
            return false;
        }
        fields.write(RN, Stack);
        fields.effect.shift = Some(Shift { to: base, from: base, by });
    }
    if size == 8 {
        fields.effect.motion = if loads { Motion::Load(registers) } else { Motion::Store(registers) };
    }
    let base = base.filter(|_| !refers);
    fields.effect.access =
        Some(Access { base, index, scale: is_indexed.into(), offset, size: size << u8::from(is_pair) });
    fields.effect.order = order;
    true
}

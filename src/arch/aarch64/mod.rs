//! The references within AArch64 instructions.
//!
//! An address takes two instructions: `adrp` puts its page in a register, and an `add` or a load,
//! perhaps many branches later, supplies the low 12 bits.

mod callees;
mod encoding;
mod entries;
mod memory;
mod outlined;
mod paths;
mod pools;

pub use encoding::{
    NOP, adds_entry_to_itself, displacement, field, flow, is_padding, leading_padding, page_offsets, signed_field,
    takes_own_address, words,
};
pub use entries::{calls_without_frame, dead_end, entries, first_label, is_thunk, stub_ends, thunk_edges};
pub use outlined::{merge_borrowed, straight_run};
pub use pools::{reads_as_function, reads_as_nonsense, scan_constants};

use super::flow::Flow;
use super::{Code, Landing, Reference, Usage, kind, thread_variable};
use encoding::{adr_offset, is_adr, writes_integer_register};
use foldhash::{HashMap, HashSet};

const PAGE_BITS: u32 = 0xe0ff_ffe0;
const ADR_BITS: u32 = 0x60ff_ffe0;
/// `mrs x0, tpidr_el0`.
const READ_THREAD_POINTER: u32 = 0xd53b_d040;
const IMM12_BITS: u32 = 0x003f_fc00;
const IMM16_BITS: u32 = 0x001f_ffe0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
enum Value {
    #[default]
    Unknown,
    /// From the `adrp` with this index.
    Page(u32),
    /// From the reference with this index, plus an offset.
    Address(u32, i32),
    /// Loaded from the table whose address is the reference with this index.
    TableEntry(u32),
    /// The same, without its sign.
    Word(u32),
    /// A signed word from a pointer that steps through something.
    SteppedEntry,
    /// This far from the stack or frame pointer with this number. A pair of registers is spilled to a far slot so.
    Frame(u8, u32),
    /// One that the function did not read is only a guess about what it inherits.
    ThreadPointer { is_read: bool },
    /// The upper bits of a thread-local offset, from the instruction with this index.
    ThreadHigh(u32),
    /// The bits above the low 16 of what may be such an offset.
    Upper(u32),
}

#[derive(Clone, Default)]
struct State {
    registers: [Value; 32],
    /// By base register and offset.
    spills: Vec<((u32, i64), Value)>,
    /// The table that was indexed last, and the size of its entries.
    table: Option<(u64, u8)>,
}

struct Scanner<'a> {
    code: &'a Code<'a>,
    /// The function's own, and then the borrowed ones.
    words: Vec<u32>,
    /// How many are its own.
    count: usize,
    borrowed: Vec<outlined::Borrowed>,
    /// The addresses of the borrowed instructions that share a page with another function.
    shared: HashSet<u64>,
    references: Vec<Reference>,
    /// Whether the `adrp` with this index was seen to be used.
    pages: HashMap<u32, bool>,
    /// Each instruction that adds to a page or calls one that does, with the register that held it, and its value.
    page_uses: HashSet<(usize, usize, u64)>,
    /// The slots of the frame from which a page is loaded again, each with its value.
    reloads: HashSet<((u32, i64), u64)>,
    landings: Vec<Landing>,
    /// The stretches that no mark calls data, and that make no sense as instructions.
    tables: Vec<std::ops::Range<usize>>,
    /// Whether the upper bits of a thread-local offset were seen to be used.
    highs: HashMap<u32, bool>,
    reads_thread_pointer: bool,
}

pub fn scan(code: &Code, references: &mut Vec<Reference>) -> u64 {
    let words: Vec<u32> = words(code).collect();
    let relocations = code.relocations();
    let reads_thread_pointer = words.iter().any(|word| word & !31 == READ_THREAD_POINTER);
    // In a linked file, the mark of data lasts through the padding after it.
    let is_data = |at: usize| code.data_at(code.address + 4 * at as u64).is_some();
    let last = (0..words.len()).rfind(|&at| !is_padding(words[at]) || is_data(at) && !code.space.is_linked());
    // `mov x8, #93; svc #0` ends the thread.
    let runs_on = last.filter(|&at| !words[..=at].ends_with(&[0xd280_0ba8, 0xd400_0001]));
    let runs_on = runs_on.filter(|&at| matches!(flow(words[at]), Flow::Next | Flow::Conditional) && !is_data(at));
    let mut length =
        last.map_or(0, |at| 4 * at as u64 + 4).max(relocations.last().map_or(0, |last| last.at + 4 - code.address));
    if !code.bytes.len().is_multiple_of(4) || length > code.bytes.len() as u64 {
        length = code.bytes.len() as u64;
    }
    length = length.max(pools::scan_pools(code, references));
    let mut scanner = Scanner {
        code,
        count: words.len(),
        words,
        borrowed: Vec::new(),
        shared: HashSet::default(),
        references: relocations.to_vec(),
        pages: HashMap::default(),
        page_uses: HashSet::default(),
        reloads: HashSet::default(),
        landings: code.space.memory.landings(code.address).unwrap_or_default(),
        tables: Vec::new(),
        highs: HashMap::default(),
        reads_thread_pointer,
    };
    let arms = scanner.walk(relocations.len());
    scanner.settle_highs();
    scanner.settle_pages(&arms);
    let is_kept = |it: &&Reference| {
        code.range().contains(&it.at) || it.usage != Usage::Derived && it.width > 0 && scanner.shared.contains(&it.at)
    };
    references.extend(scanner.references.iter().filter(is_kept));
    let runs_on = runs_on.filter(|at| !scanner.tables.iter().any(|table| table.contains(at)));
    references.extend(runs_on.and_then(|_| code.fall_through(length)));
    length
}

/// What an `add` gives, if that is the address of a slot.
fn frame_address(word: u32, source: Value) -> Option<Value> {
    let offset = field(word, 10, 12) << (12 * field(word, 22, 1));
    // A frame or base pointer stays when the stack pointer moves.
    (word & 0xff80_0000 == 0x9100_0000 && offset != 0 && word & 31 != 29).then_some(())?;
    match (field(word, 5, 5), source) {
        (_, Value::Frame(pointer, start)) => Some(Value::Frame(pointer, start.wrapping_add(offset))),
        (pointer @ (29 | 31), Value::Unknown) => Some(Value::Frame(pointer as u8, offset)),
        _ => None,
    }
}

impl Scanner<'_> {
    fn address(&self, index: usize) -> u64 {
        let borrowed = index.checked_sub(self.count).and_then(|at| self.borrowed.get(at));
        borrowed.map_or(self.code.address + 4 * index as u64, |it| it.address)
    }

    /// A page that was used needs no check of its own.
    fn settle_pages(&mut self, arms: &[usize]) {
        let (pages, count) = (std::mem::take(&mut self.pages), self.count);
        let mut unused: Vec<_> = pages.iter().filter_map(|(&at, &is_used)| (!is_used).then_some(at)).collect();
        unused.retain(|&at| (at as usize) < self.count);
        unused.sort_unstable();
        let twins = self.retrace(&unused, arms);
        for (at, is_used) in pages.into_iter().filter(|&(at, is_used)| is_used || (at as usize) < count) {
            // The target 0 marks a page that is used, so the first page of a file stands as an address within it.
            let target = if is_used || twins.contains(&at) { 0 } else { self.page(at).max(1) };
            self.push(at as usize, PAGE_BITS, target, Usage::Page);
        }
    }

    /// Upper bits whose lower ones were not seen, as when only those were outlined, count as a page that was not used.
    fn settle_highs(&mut self) {
        let space = self.code.space;
        for (at, is_used) in std::mem::take(&mut self.highs) {
            let upper = i64::from(field(self.words[at as usize], 10, 12)) << 12;
            let page = thread_variable(space, upper).or(space
                .marks
                .tls
                .filter(|_| upper == 0)
                .map(|_| space.marks.tls_address(0)));
            if let Some(target) = if is_used { Some(0) } else { page.filter(|_| space.is_linked()) } {
                self.push(at as usize, IMM12_BITS, target, Usage::Page);
            }
        }
    }

    /// What the `adr` or `adrp` with this index computes.
    fn page(&self, at: u32) -> u64 {
        let (word, address) = (self.words[at as usize], self.address(at as usize));
        let offset = adr_offset(word);
        if word >> 31 == 1 {
            (address & !0xfff).wrapping_add_signed(offset << 12)
        } else {
            address.wrapping_add_signed(offset)
        }
    }

    /// The Cortex-A53 erratum 843419 makes GNU ld write an `adrp` at a page's end as `adr`.
    fn is_page(&self, at: usize) -> bool {
        let is_access = |word: &u32| word & 0x3b00_0000 == 0x3900_0000 && field(*word, 5, 5) == self.words[at] & 31;
        let is_base = || self.words.iter().skip(at + 2).take(2).any(is_access);
        self.words[at] & 0x1f00_0000 == 0x1000_0000
            && (self.words[at] >> 31 == 1
                || self.address(at) & 0xfff >= 0xff8 && self.page(at as u32) & 0xfff == 0 && is_base())
    }

    /// lld writes `adrp; add` as `nop; adr` where the target is near, so both forms are one reference.
    fn pair(&mut self, at: usize, relocation: Option<usize>, state: &mut State) -> bool {
        let next = self.words.get(at + 1).filter(|_| at + 1 != self.count);
        let (first, Some(&second)) = (self.words[at], next) else { return false };
        let register = second & 31;
        let target = if !self.code.space.is_linked() || relocation.is_some() {
            return false;
        } else if first == NOP && is_adr(second) && !self.is_page(at + 1) {
            self.page(at as u32 + 1)
        } else if self.is_page(at)
            && second & 0xffc0_0000 == 0x9100_0000
            && first & 31 == register
            && field(second, 5, 5) == register
        {
            self.page(at as u32) + u64::from(field(second, 10, 12))
        } else {
            return false;
        };
        // Another path may join between the two.
        self.page_uses.insert((at + 1, register as usize, target & !0xfff));
        state.registers[register as usize] = Value::Address(self.references.len() as u32, 0);
        self.references.push(Reference {
            addend: register as i32,
            ..Reference::field(self.address(at), 8, target, kind::OPERAND, Usage::Address)
        });
        true
    }

    fn push(&mut self, at: usize, mask: u32, target: u64, usage: Usage) -> Value {
        self.references.push(Reference::bits(self.address(at), mask, target, usage));
        Value::Address(self.references.len() as u32 - 1, 0)
    }

    /// The value of `base + offset`, where the offset is the instruction's 12-bit field.
    fn offset_from(&mut self, at: usize, base: Value, offset: u64, usage: Usage) -> Value {
        match base {
            Value::Page(page) => {
                self.pages.insert(page, true);
                let user = self.call_of(at).unwrap_or(at);
                self.page_uses.insert((user, field(self.words[at], 5, 5) as usize, self.page(page)));
                if self.call_of(at) != self.call_of(page as usize) {
                    self.shared.extend([self.address(at), self.address(page as usize)]);
                }
                self.push(at, IMM12_BITS, self.page(page).wrapping_add(offset), usage)
            }
            Value::ThreadHigh(high) if self.call_of(at) != self.call_of(high as usize) => Value::Unknown,
            Value::ThreadHigh(high) => {
                let upper = u64::from(field(self.words[high as usize], 10, 12)) << 12;
                let Some(target) = thread_variable(self.code.space, (upper + offset) as i64) else {
                    return Value::Unknown;
                };
                self.highs.insert(high, true);
                self.push(at, IMM12_BITS, target, usage)
            }
            // With `-mtls-size=12`, an offset has no upper part.
            Value::ThreadPointer { is_read: true } => {
                let target = thread_variable(self.code.space, offset as i64);
                target.map_or(Value::Unknown, |target| self.push(at, IMM12_BITS, target, usage))
            }
            _ => self.derive(at, base, offset as i64),
        }
    }

    /// The thread-local variable whose offset the loader puts in a slot. gcc reaches its neighbours from it.
    fn thread_offset_in(&mut self, at: usize, slot: Value) -> Option<Value> {
        let Value::Address(slot, 0) = slot else { return None };
        let (space, slot) = (self.code.space, self.references[slot as usize].target);
        let variable = space.memory.relocations_in(slot..slot.saturating_add(1)).first()?.target;
        space.marks.is_thread_local(variable).then(|| {
            self.references.push(Reference::implied(self.address(at), variable, kind::OPERAND, Usage::Derived));
            Value::Address(self.references.len() as u32 - 1, 0)
        })
    }

    /// What a call through a TLS descriptor gives.
    fn descriptor_call(&mut self, at: usize, state: &State) -> Option<Value> {
        (self.reads_thread_pointer && self.words[at] >> 10 == 0x35_8fc0).then_some(())?;
        let is_marked = |it: &Reference| it.kind == object::elf::R_AARCH64_TLSDESC_CALL.0;
        match self.code.space.memory.relocations_in(self.address(at)..self.address(at) + 4).iter().any(is_marked) {
            true => Some(state.registers[0]),
            false => self.thread_offset_in(at, state.registers[0]),
        }
    }

    fn derive(&mut self, at: usize, base: Value, offset: i64) -> Value {
        let Value::Address(reference, earlier) = base else { return Value::Unknown };
        let offset = earlier.wrapping_add(offset as i32);
        let anchor = self.references[reference as usize].settled(self.code.space).target;
        if offset != 0 {
            self.references.push(Reference::implied(
                self.address(at),
                anchor.wrapping_add_signed(offset.into()),
                kind::OPERAND,
                Usage::Derived,
            ));
        }
        Value::Address(reference, offset)
    }

    /// Whether this is the last of the four moves with which the large code model builds an address.
    fn ends_absolute_address(&self, at: usize) -> bool {
        let (word, space) = (self.words[at], self.code.space);
        // No compiler spends an instruction on the zeros at the top of a number.
        let is_top = word & !31 == 0xf2e0_0000;
        let lower = |shift: u32| {
            self.words[at.saturating_sub(32)..at]
                .iter()
                .any(|it| it & 0xdfe0_001f == 0xd280_0000 | shift << 21 | word & 31)
        };
        is_top && space.is_linked() && (0..3).all(lower)
    }

    /// Whether a value may be read from the table whose address is the reference with this index.
    fn is_entry_of(&self, value: Value, table: u32) -> bool {
        value == Value::TableEntry(table)
            || value == Value::SteppedEntry
                && self.code.space.leads_to_constants(self.references[table as usize].target)
    }

    /// What a move leaves in a register that held a value, if that may be a thread-local offset but for its low 16 bits.
    fn upper_bits(&self, word: u32, held: Value) -> Option<u32> {
        let upper = field(word, 5, 16) << 16;
        let is_upper = match word & 0xffe0_0000 {
            0xd2a0_0000 => true,
            // `-mtls-size=48` begins with `movz #0, lsl 32`.
            0xd2c0_0000 => upper == 0,
            0xf2a0_0000 => held == Value::Upper(0),
            _ => false,
        };
        (is_upper
            && self.code.space.marks.tls.is_some_and(|it| u64::from(upper) < it.size.saturating_add(it.align.max(16))))
        .then_some(upper)
    }

    fn step(&mut self, at: usize, relocation: Option<usize>, state: &mut State) {
        let word = self.words[at];
        let (destination, source) = ((word & 31) as usize, state.registers[field(word, 5, 5) as usize]);
        let second = state.registers[field(word, 16, 5) as usize];
        if word & 0x0a00_0000 == 0x0800_0000 {
            return self.memory(at, relocation, state);
        }
        let value = match word {
            _ if let Some(own) = relocation => {
                if word & 0xffc0_0000 == 0x9100_0000 && (self.references[own].in_section || self.reads_thread_pointer) {
                    Value::Address(own as u32, 0)
                } else {
                    Value::Unknown
                }
            }
            _ if self.is_page(at) && self.code.space.is_linked() => {
                self.pages.entry(at as u32).or_insert(false);
                Value::Page(at as u32)
            }
            _ if is_adr(word) && !self.code.range().contains(&self.page(at as u32)) => {
                self.push(at, ADR_BITS, self.page(at as u32), Usage::Address)
            }
            _ if let Some(address) = frame_address(word, source) => address,
            _ if word & 0xffc0_0000 == 0x9100_0000 => {
                self.offset_from(at, source, field(word, 10, 12).into(), Usage::Address)
            }
            // A second anchor lies in the middle of its block, or past its end.
            _ if word & 0xffc0_0000 == 0xd100_0000 => self.derive(at, source, -i64::from(field(word, 10, 12))),
            _ if word & 0xffc0_0000 == 0x9140_0000
                && (matches!(source, Value::ThreadPointer { .. })
                    || source == Value::Unknown && field(word, 10, 12) == 0) =>
            {
                self.highs.entry(at as u32).or_insert(false);
                Value::ThreadHigh(at as u32)
            }
            _ if word & !31 == READ_THREAD_POINTER => Value::ThreadPointer { is_read: true },
            // Linkers make `movz #high, lsl 16; movk #low` of the slower TLS models. A compiler puts low bits first.
            _ if let Some(upper) = self.upper_bits(word, state.registers[destination]) => Value::Upper(upper),
            _ if word & 0xffe0_0000 == 0xf280_0000
                && let Value::Upper(upper) = state.registers[destination] =>
            {
                thread_variable(self.code.space, (upper | field(word, 5, 16)).into())
                    .map(|target| self.push(at, IMM16_BITS, target, Usage::Maybe));
                Value::Unknown
            }
            _ if self.ends_absolute_address(at) => {
                self.references.push(Reference::unfollowed(self.address(at), true));
                Value::Unknown
            }
            _ if word & 0xffe0_ffe0 == 0xaa00_03e0 => second,
            _ if word & 0xffe0_fc00 == 0x8b00_0000
                && let (Value::ThreadPointer { .. }, variable @ Value::Address(..))
                | (variable @ Value::Address(..), Value::ThreadPointer { .. }) = (source, second) =>
            {
                variable
            }
            _ if word & 0xffe0_fc00 == 0x8b00_0000
                && let (Value::Address(base, 0), entry) | (entry, Value::Address(base, 0)) = (source, second)
                && self.is_entry_of(entry, base) =>
            {
                self.references[base as usize].usage = Usage::Table;
                Value::Unknown
            }
            // The sum may extend the entry's sign.
            _ if word & 0xffe0_fc00 == 0x8b20_c000
                && let (Value::Address(base, 0), Value::Word(table)) = (source, second)
                && base == table
                && self.code.space.leads_to_constants(self.references[base as usize].target) =>
            {
                self.references[base as usize].usage = Usage::Table;
                Value::Unknown
            }
            _ if word & 0xff00_0000 == 0xcb00_0000
                && matches!((source, second), (Value::Address(..), Value::Unknown | Value::Frame(..))) =>
            {
                source
            }
            // gcc adds an index to the anchor first, and the offset of the array after it.
            _ if word & 0xff00_0000 == 0x8b00_0000
                && let (Value::Address(anchor, offset), _) | (_, Value::Address(anchor, offset)) = (source, second) =>
            {
                Value::Address(anchor, offset)
            }

            _ if writes_integer_register(word) => Value::Unknown,
            _ => return,
        };
        if destination != 31 {
            state.registers[destination] = value;
        }
    }
}

//! What differs between processors: relocation arithmetic, and the references within instructions.

mod aarch64;
mod arm;
mod disassembly;
pub mod effects;
mod flow;
mod functions;
mod i386;
mod loongarch;
mod mips;
pub mod operands;
mod parts;
mod paths;
mod powerpc;
mod reference;
mod registers;
pub mod relocation;
mod riscv;
mod s390;
mod space;
mod step;
mod survey;
mod sweep;
pub mod threads;
mod thumb;
mod traffic;
mod unread;
mod x86;

pub use aarch64::{
    NOP as AARCH64_NOP, calls_without_frame, is_thunk, merge_borrowed, page_offsets, scan_constants, straight_run,
    takes_own_address,
};
pub use arm::is_veneer;
pub use disassembly::{Instruction, TARGET, disassemble};
pub use functions::{evident_starts, function_starts, jumps_indirectly, possible_entries};
pub use i386::find_got;
pub use reference::{Reference, Usage, kind};
pub use riscv::{Stretch, stretches};
pub use space::{Extent, Landing, Linkage, Marks, Memory, Role, Space, THREAD_BSS, Tls};
pub use survey::{Entries, Survey, survey};
pub use unread::mark_unread;
pub use x86::may_enter_part;

use crate::util::sequence::range_at;
use object::elf;
use std::ops::Range;

/// The most that gcc aligns an array to by its size alone.
pub const SIZED_ALIGNMENT: u64 = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[expect(clippy::enum_variant_names, reason = "LoongArch is the processor's name")]
pub enum Arch {
    X86_64,
    X86,
    Aarch64,
    Arm,
    RiscV,
    S390,
    PowerPc,
    PowerPc64,
    Mips,
    LoongArch,
    Wasm,
    #[default]
    Other,
}

impl Arch {
    pub fn of_elf(machine: elf::Machine) -> Self {
        match machine {
            elf::EM_X86_64 => Arch::X86_64,
            elf::EM_386 => Arch::X86,
            elf::EM_AARCH64 => Arch::Aarch64,
            elf::EM_ARM => Arch::Arm,
            elf::EM_RISCV => Arch::RiscV,
            elf::EM_S390 => Arch::S390,
            elf::EM_PPC => Arch::PowerPc,
            elf::EM_PPC64 => Arch::PowerPc64,
            elf::EM_MIPS => Arch::Mips,
            elf::EM_LOONGARCH => Arch::LoongArch,
            _ => Arch::Other,
        }
    }

    /// Whether every reference into a section of this role is found, so that its content may move.
    pub fn finds_references(self, linkage: Linkage, role: Role) -> bool {
        match self {
            Arch::X86_64 | Arch::X86 | Arch::Aarch64 | Arch::Arm | Arch::RiscV | Arch::Wasm => true,
            Arch::S390 | Arch::PowerPc64 => true,
            Arch::PowerPc | Arch::Mips | Arch::LoongArch => linkage == Linkage::Object,
            Arch::Other => linkage == Linkage::Object && role != Role::Code,
        }
    }

    /// Whether compilers reach a variable by an offset from its neighbour, with no relocation.
    pub fn has_anchors(self) -> bool {
        !matches!(self, Arch::X86_64 | Arch::X86 | Arch::Wasm)
    }

    pub fn register_name(self, register: gimli::Register) -> String {
        let name = match self {
            Arch::X86_64 => gimli::X86_64::register_name(register),
            Arch::X86 => gimli::X86::register_name(register),
            Arch::Aarch64 => gimli::AArch64::register_name(register),
            Arch::Arm => gimli::Arm::register_name(register),
            Arch::RiscV => gimli::RiscV::register_name(register),
            Arch::PowerPc64 => gimli::PowerPc64::register_name(register),
            Arch::Mips => gimli::MIPS::register_name(register),
            Arch::LoongArch => gimli::LoongArch::register_name(register),
            Arch::S390 | Arch::PowerPc | Arch::Wasm | Arch::Other => None,
        };
        name.map_or_else(|| format!("r{}", register.0), str::to_lowercase)
    }
}

/// What a function's registers may hold, from which it reaches variables by offsets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Bases {
    /// The address of thread-local storage.
    pub thread: bool,
    /// That of its start, to which mold has code go back from the thread pointer.
    pub thread_block: bool,
    pub got: bool,
}

impl Bases {
    pub fn with(self, more: Bases) -> Self {
        Bases {
            thread: self.thread || more.thread,
            thread_block: self.thread_block || more.thread_block,
            got: self.got || more.got,
        }
    }
}

/// A run of instructions.
pub struct Code<'a> {
    pub space: Space<'a>,
    pub address: u64,
    pub bytes: &'a [u8],
    /// It is part of the linker's call stubs.
    pub stub: bool,
    /// What the function holds, if this is only a part of one.
    pub inherited: Bases,
}

impl<'a> Code<'a> {
    pub fn new(space: Space<'a>, range: Range<u64>) -> Self {
        Code { space, address: range.start, bytes: space.memory.bytes(range), stub: false, inherited: Bases::default() }
    }

    pub fn range(&self) -> Range<u64> {
        self.address..self.address + self.bytes.len() as u64
    }

    pub fn relocations(&self) -> &'a [Reference] {
        self.space.memory.relocations_in(self.range())
    }

    /// The run of data among the instructions that holds an address.
    pub fn data_at(&self, address: u64) -> Option<&'a Range<u64>> {
        range_at(&self.space.marks.data_in_code, address)
    }

    /// The reference of code whose last instruction lets control run on into what follows.
    fn fall_through(&self, length: u64) -> Option<Reference> {
        let end = self.address + length;
        let section = self.space.memory.extent_at(self.address)?;
        let following = Code::new(self.space, end..section.end.min(end + 4096));
        // On x86 a zero also begins an instruction.
        let is_instruction =
            matches!(self.space.arch, Arch::X86_64 | Arch::X86) && matches!(following.bytes, [0, 1..=255, ..]);
        let next = end + if is_instruction { 0 } else { leading_padding(&following) };
        (length > 0 && next < section.end).then(|| Reference::implied(end - 1, next, kind::FALL_THROUGH, Usage::Branch))
    }
}

/// Appends the code's references in order, relocations included, and gives its length without padding and its bases.
pub fn scan(code: &Code, references: &mut Vec<Reference>) -> (u64, Bases) {
    let (first, mut bases) = (references.len(), Bases::default());
    let length = match code.space.arch {
        Arch::X86_64 | Arch::X86 => x86::scan(code, references, &mut bases),
        Arch::Aarch64 => aarch64::scan(code, references),
        Arch::Wasm | Arch::Other => {
            references.extend(code.relocations());
            code.bytes.len() as u64
        }
        _ => sweep::scan(code, references),
    };
    let found = &mut references[first..];
    found.sort_by_key(|reference| reference.at);
    for reference in found.iter_mut().filter(|reference| reference.in_section || reference.relative) {
        *reference = Reference { relative: false, ..reference.settled(code.space) };
    }
    (length, bases)
}

/// Whether the branch whose field begins some code is a call.
pub fn is_call(code: &Code) -> bool {
    match code.space.arch {
        Arch::Aarch64 => aarch64::words(code).next().is_some_and(|word| aarch64::flow(word) == flow::Flow::Call),
        // The operands of x86 and s390x follow their opcodes.
        Arch::X86_64 | Arch::X86 => code.space.word(code.address.wrapping_sub(1), 1) == Some(0xe8),
        Arch::S390 => code.space.word(code.address.wrapping_sub(1), 1).is_some_and(|it| it & 15 == 5),
        _ => sweep::decode(code, code.address).is_some_and(|step| step.flow == flow::Flow::Call),
    }
}

/// How many bytes at the start are no-ops or filler.
pub fn leading_padding(code: &Code) -> u64 {
    match code.space.arch {
        Arch::X86_64 | Arch::X86 => x86::leading_padding(code),
        Arch::Aarch64 => aarch64::leading_padding(code),
        Arch::Wasm | Arch::Other => 0,
        _ => sweep::leading_padding(code),
    }
}

/// Whether code has the trap of clang's control-flow integrity: `ud1 2(%eax), %eax` or `brk #0x5502`.
pub fn has_cfi_trap(code: &Code) -> bool {
    let trap = match code.space.arch {
        Arch::X86_64 | Arch::X86 => [0x0f, 0xb9, 0x40, 0x02],
        Arch::Aarch64 => 0xd42a_a040_u32.to_le_bytes(),
        _ => return false,
    };
    memchr::memmem::find(code.bytes, &trap).is_some()
}

/// Whether bytes of x86 or AArch64 make no sense as instructions from their start on, as those of a table do not.
pub fn reads_as_nonsense(code: &Code) -> bool {
    if code.space.arch == Arch::Aarch64 { aarch64::reads_as_nonsense(code) } else { x86::reads_as_nonsense(code) }
}

/// Whether they are sensible instructions up to one that leaves them.
pub fn reads_as_function(code: &Code) -> bool {
    if code.space.arch == Arch::Aarch64 { aarch64::reads_as_function(code) } else { x86::reads_as_function(code) }
}

/// The end of the data that follows an address after padding, as a Mach-O function's jump tables do.
/// Tools disagree on whether the function includes it. Without such data, the address itself.
pub fn past_tables(space: Space, mut address: u64) -> u64 {
    let runs = &space.marks.data_in_code;
    for run in &runs[runs.partition_point(|run| run.start < address)..] {
        let gap = run.start.wrapping_sub(address);
        if gap >= 16 || leading_padding(&Code::new(space, address..run.start)) != gap {
            break;
        }
        address = run.end;
    }
    address
}

/// The address after each jump in a section of stubs.
pub fn stub_ends(code: &Code) -> Vec<u64> {
    match code.space.arch {
        Arch::X86_64 | Arch::X86 => x86::stub_ends(code),
        Arch::Aarch64 => aarch64::stub_ends(code),
        _ => sweep::stub_ends(code),
    }
}

/// The place that a pointer stands for. On ARM, a pointer to code has the instruction set in its low bit.
pub fn code_address(space: Space, pointer: u64) -> u64 {
    let is_thumb =
        space.arch == Arch::Arm && space.memory.extent_at(pointer).is_some_and(|section| section.role == Role::Code);
    pointer & !u64::from(is_thumb)
}

/// A pointer without its top byte, which AArch64 ignores and programs use for a tag.
pub fn untagged(pointer: u64) -> u64 {
    pointer & (u64::MAX >> 8)
}

/// The variable at an offset from the thread pointer, if the file has one there.
pub fn thread_variable(space: Space, offset: i64) -> Option<u64> {
    let tls = space.marks.tls?;
    let from_start = match space.arch {
        Arch::X86_64 | Arch::X86 if offset < 0 => offset.checked_add(tls.rounded_size() as i64)?,
        Arch::Aarch64 | Arch::Arm => {
            offset.checked_sub((2 * u64::from(space.pointer_size)).next_multiple_of(tls.align) as i64)?
        }
        _ => return None,
    };
    u64::try_from(from_start).ok().filter(|&offset| offset < tls.size).map(|offset| space.marks.tls_address(offset))
}

/// The offset that GNU ld and mold give a weak thread-local variable that is not defined, which is that of address 0.
pub fn missing_thread_offset(space: Space) -> Option<u64> {
    let tls = space.marks.tls.filter(|_| space.linkage == Linkage::Fixed || space.arch == Arch::X86_64)?;
    match space.arch {
        Arch::X86_64 | Arch::X86 => Some(tls.pointer().wrapping_neg()),
        Arch::Aarch64 => Some(16u64.next_multiple_of(tls.align).wrapping_sub(tls.start)),
        _ => None,
    }
}

/// What the calls at the ends of a linked file's functions lead to, sorted.
pub fn dead_ends(space: Space, ends: &[u64]) -> Vec<u64> {
    let ends = ends.iter().filter(|_| space.arch == Arch::Aarch64 && space.is_linked());
    let targets: std::collections::BTreeSet<_> = ends.filter_map(|&end| aarch64::dead_end(space, end)).collect();
    targets.into_iter().collect()
}

/// The part that a number plays in its instruction, where that says something of what it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Number {
    /// A register is added to it.
    Displacement,
    /// An index register is added to it.
    Indexed,
    /// It is a mask or a factor.
    Arithmetic,
    /// It is stored in, or compared with, fewer bytes of memory than a pointer has.
    Narrow,
}

/// Of the number at an address within the code's first instruction.
pub fn number_at(code: &Code, address: u64) -> Option<Number> {
    matches!(code.space.arch, Arch::X86_64 | Arch::X86).then(|| x86::number_at(code, address))?
}

/// Whether the table that a reference leads to holds offsets from each entry, and not from its start.
pub fn is_self_relative(space: Space, base: &Reference) -> bool {
    space.arch == Arch::Aarch64 && aarch64::adds_entry_to_itself(&Code::new(space, base.end()..base.end() + 12))
}

/// Whether linked code may hold offsets that `scan` does not find, such as those of thread-local variables.
pub fn has_unseen_offsets(space: Space) -> bool {
    !matches!(space.arch, Arch::X86_64 | Arch::Aarch64 | Arch::Wasm)
}

/// The parts of the code in which those can lie, sorted.
pub fn offset_fields(code: &Code) -> Vec<Range<u64>> {
    let pools = &code.space.marks.data_in_code;
    match code.space.arch {
        Arch::X86 => x86::offset_fields(code),
        Arch::Arm if !pools.is_empty() => {
            let later = pools[pools.partition_point(|pool| pool.end <= code.address)..].iter();
            later.take_while(|pool| pool.start < code.range().end).cloned().collect()
        }
        _ => vec![code.range(); 1],
    }
}

//! The address space in which instructions are read, whatever file it comes from.

use super::{Arch, Reference};
use crate::util::bytes::read_word;
use gimli::RunTimeEndian;
use std::ops::Range;

/// Where `.tbss` goes, since its address overlaps the next section's.
pub const THREAD_BSS: u64 = 0x5000_0000_0000_0000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Linkage {
    #[default]
    Object,
    /// Linked, with a relocation for every pointer.
    Movable,
    /// Linked for one address: nothing tells a pointer from a number.
    Fixed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Role {
    Code,
    /// Read-only once loaded, so equal copies are interchangeable.
    Constant,
    Variable,
    /// Nothing describes it.
    #[default]
    Opaque,
    /// Its reader turned it into facts, symbols or references.
    Table,
}

/// A linked file's template of thread-local storage.
#[derive(Debug, Clone, Copy)]
pub struct Tls {
    pub start: u64,
    pub size: u64,
    pub align: u64,
    /// The offset from which it has no bytes in the file.
    pub bss: u64,
}

impl Tls {
    /// How far before the thread pointer of x86 the block begins.
    pub fn rounded_size(self) -> u64 {
        self.size.next_multiple_of(self.align)
    }

    /// Where that pointer would lie in the file's image.
    pub fn pointer(self) -> u64 {
        self.start.wrapping_add(self.rounded_size())
    }
}

/// What a file says that its instructions do not.
#[derive(Debug, Default)]
pub struct Marks {
    /// Data among the instructions, sorted.
    pub data_in_code: Vec<Range<u64>>,
    /// ARM code in the Thumb instruction set, sorted.
    pub thumb: Vec<Range<u64>>,
    /// The slot that each lazily bound stub's index stands for.
    pub jump_slots: Vec<u64>,
    pub tls: Option<Tls>,
    /// `_GLOBAL_OFFSET_TABLE_`, from which i386, ARM and x86-64's larger code models measure.
    pub got: Option<u64>,
    /// RISC-V's `gp`, or PowerPC's TOC pointer.
    pub global_pointer: Option<u64>,
    /// `__ImageBase` of a PE image.
    pub image_base: Option<u64>,
    /// The targets of the calls that end functions on AArch64, sorted.
    pub dead_ends: Vec<u64>,
}

impl Marks {
    pub fn is_thread_local(&self, address: u64) -> bool {
        let is_inside = |tls: Tls, address: u64| address.wrapping_sub(tls.start) < tls.size;
        self.tls.is_some_and(|tls| {
            address.wrapping_sub(tls.start) < tls.bss.min(tls.size) || is_inside(tls, address.wrapping_sub(THREAD_BSS))
        })
    }

    /// The offset of an address in the thread-local block.
    pub fn tls_offset(&self, address: u64) -> Option<u64> {
        let offset = address.wrapping_sub(self.tls.filter(|_| self.is_thread_local(address))?.start);
        Some(if offset < self.tls?.size { offset } else { offset.wrapping_sub(THREAD_BSS) })
    }

    /// The address of a thread-local variable's initial value. An object's offsets are addresses already.
    pub fn tls_address(&self, offset: u64) -> u64 {
        match self.tls {
            Some(tls) if offset <= tls.size => {
                (tls.start + offset).wrapping_add(if offset >= tls.bss { THREAD_BSS } else { 0 })
            }
            _ => offset,
        }
    }
}

/// The addresses of a section.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub start: u64,
    pub end: u64,
    pub role: Role,
}

/// The calls in a range, and where an exception leads from them.
pub struct Landing {
    pub calls: Range<u64>,
    pub pad: u64,
}

impl Landing {
    /// Where some sorted landings lead from the call that ends at an address.
    pub fn pad(landings: &[Landing], end: u64) -> Option<u64> {
        let landing = landings[..landings.partition_point(|it| it.calls.start < end)].last()?;
        (end <= landing.calls.end).then_some(landing.pad)
    }
}

pub trait Memory: Sync {
    fn extent_at(&self, address: u64) -> Option<Extent>;
    /// As many of a range's bytes as the file holds.
    fn bytes(&self, range: Range<u64>) -> &[u8];
    fn relocations_in(&self, range: Range<u64>) -> &[Reference];
    /// Whether the address stands for a name that the linker or loader looks up.
    fn is_symbol(&self, address: u64) -> bool;
    fn loaded(&self) -> Range<u64>;
    /// Those of the function that starts at an address, unless its exception table cannot be read.
    fn landings(&self, function: u64) -> Option<Vec<Landing>>;
}

#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub arch: Arch,
    pub endian: RunTimeEndian,
    pub pointer_size: u8,
    pub linkage: Linkage,
    pub marks: &'a Marks,
    pub memory: &'a dyn Memory,
}

impl Space<'_> {
    pub fn is_linked(&self) -> bool {
        self.linkage != Linkage::Object
    }

    /// The byte order of instructions, which on AArch64 and RISC-V is not always that of data.
    pub fn code_endian(&self) -> RunTimeEndian {
        if matches!(self.arch, Arch::Aarch64 | Arch::RiscV) { RunTimeEndian::Little } else { self.endian }
    }

    /// Whether the first entries of a table lead to other constants, as distances from its start.
    pub fn leads_to_constants(&self, table: u64) -> bool {
        let is_constant = |at: u64| self.memory.extent_at(at).is_some_and(|it| it.role == Role::Constant);
        let leads_out =
            |offset: i32| !(0..8).contains(&offset) && is_constant(table.wrapping_add_signed(offset.into()));
        is_constant(table)
            && [0, 4].into_iter().all(|at| self.word(table + at, 4).is_some_and(|it| leads_out(it as i32)))
    }

    pub fn word(&self, address: u64, width: u8) -> Option<u64> {
        let bytes = self.memory.bytes(address..address.saturating_add(width.into()));
        (bytes.len() == usize::from(width)).then(|| read_word(self.endian, bytes))
    }
}

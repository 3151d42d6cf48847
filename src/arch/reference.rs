//! A place in code or data that stands for another place.

use crate::arch::Space;
use std::ops::Range;

/// Kinds of reference that no relocation type describes. They lie above every format's own types.
pub mod kind {
    const BASE: u32 = 0xffff_0000;
    pub const POINTER: u32 = BASE;
    /// An instruction's operand.
    pub const OPERAND: u32 = BASE + 1;
    /// An offset from the start of the table that holds it.
    pub const TABLE_ENTRY: u32 = BASE + 2;
    /// The code runs off its end.
    pub const FALL_THROUGH: u32 = BASE + 3;
    pub const PERSONALITY: u32 = BASE + 4;
    pub const EXCEPTION_TABLE: u32 = BASE + 5;
    /// The upper half of the addend of the reference before it.
    pub const WIDE_ADDEND: u32 = BASE + 6;
    /// What the symbol of the reference before it adds to its address, in the addend.
    pub const SYMBOL_EFFECT: u32 = BASE + 7;
    /// The bytes just before a function, which its callers may read.
    pub const PREFIX: u32 = BASE + 8;
    /// What a runtime's tables tie to a function or a type.
    pub const RUNTIME_DATA: u32 = BASE + 9;
    /// An offset from a base that a runtime knows.
    pub const OFFSET: u32 = BASE + 10;
    /// A word that follows from the layout, and that its reader has checked.
    pub const COMPUTED: u32 = BASE + 11;
    /// A list of the loader's admits this place as a target. The addend says which list, and with which flags.
    pub const GUARD: u32 = BASE + 12;
    /// The start of an array, which code makes from its end.
    pub const ARRAY_START: u32 = BASE + 13;
    /// A word of the function's row in an unwind index, in the addend.
    pub const UNWIND_RULE: u32 = BASE + 16;
    /// The code computes an address that was not found. See `Reference::unfollowed`.
    pub const UNFOLLOWED: u32 = BASE + 17;
}

/// What is done with the target, which decides how strictly it must match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Usage {
    Branch,
    /// It is read or written, so it lies within its object.
    Access,
    /// Only the address is taken. It may lie just outside its object.
    Address,
    /// The address of a table of offsets from itself.
    Table,
    /// A word that is either an address or a number.
    Maybe,
    /// A neighbour reached from another reference by a fixed offset, as from gcc's section anchors.
    Derived,
    /// A page whose offset no instruction was seen to add.
    Page,
    /// An address that no path reads. Its target is left out.
    Unread,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reference {
    pub at: u64,
    pub target: u64,
    /// Whatever else must be equal on both sides.
    pub addend: i32,
    /// A relocation type, or one of `kind`.
    pub kind: u32,
    /// The bits of a field of 2 or 4 bytes that encode the target, or 0 for all.
    pub mask: u32,
    /// The bytes at `at` that encode the target, and so are not compared as bytes.
    pub width: u8,
    pub usage: Usage,
    /// A pc-relative relocation, whose addend is not yet corrected for where it is measured from.
    pub relative: bool,
    /// The target is a section's start, and the addend says where in it.
    pub in_section: bool,
}

impl Reference {
    /// A reference that takes no bytes.
    pub fn implied(at: u64, target: u64, kind: u32, usage: Usage) -> Self {
        Self::field(at, 0, target, kind, usage)
    }

    pub fn field(at: u64, width: u8, target: u64, kind: u32, usage: Usage) -> Self {
        Reference { at, target, addend: 0, kind, mask: 0, width, usage, relative: false, in_section: false }
    }

    /// An operand in some bits of a 4-byte instruction.
    pub fn bits(at: u64, mask: u32, target: u64, usage: Usage) -> Self {
        Reference { mask, ..Self::field(at, 4, target, kind::OPERAND, usage) }
    }

    /// Forbids moves within the section of `at`, or within all if the address may lie in any.
    pub fn unfollowed(at: u64, anywhere: bool) -> Self {
        Reference { addend: anywhere.into(), ..Self::implied(at, 0, kind::UNFOLLOWED, Usage::Access) }
    }

    pub fn end(&self) -> u64 {
        self.at + u64::from(self.width)
    }

    /// Whether the other side may lack it, because finding it depends on where things lie.
    pub fn is_tentative(&self) -> bool {
        matches!(self.usage, Usage::Maybe | Usage::Derived)
    }

    /// The same, or it is inferred from bytes that are compared as they are.
    pub fn is_optional(&self) -> bool {
        self.is_tentative() || self.kind == kind::ARRAY_START
    }

    /// Whether it is a word at an odd address, which is a pointer too seldom to hold two things together.
    pub fn is_packed(&self) -> bool {
        self.kind == kind::POINTER
            && self.is_tentative()
            && self.width > 0
            && !self.at.is_multiple_of(self.width.into())
    }

    /// Where it leads within the thread-local block of a linked file, or beside that.
    pub fn thread_offset(&self, space: Space) -> Option<i64> {
        let offset = space.marks.tls_offset(self.target).filter(|_| space.is_linked())?;
        Some((offset as i64).wrapping_add(self.addend.into()))
    }

    /// Whether its target is the last byte of the thread-local block only because it lies beyond that.
    pub fn is_past_thread_block(&self, space: Space) -> bool {
        self.addend > 0 && self.kind == kind::OPERAND && space.marks.is_thread_local(self.target)
    }

    pub fn push_with_addend(self, addend: i64, references: &mut Vec<Reference>) {
        references.push(Reference { addend: addend as i32, ..self });
        if i32::try_from(addend).is_err() {
            references.push(Reference {
                addend: (addend >> 32) as i32,
                ..Self::implied(self.at, 0, kind::WIDE_ADDEND, Usage::Access)
            });
        }
    }

    /// Moves as much of the addend into the target as stays within the target's section.
    pub fn settled(&self, space: Space) -> Self {
        let Some(section) = self.in_section.then(|| space.memory.extent_at(self.target)).flatten() else {
            return *self;
        };
        let exact = self.target.saturating_add_signed(self.addend.into());
        let target = exact.clamp(section.start, section.end - 1);
        Reference { target, addend: exact.wrapping_sub(target) as i32, in_section: false, ..*self }
    }

    /// Those of some sorted references that lie in a range.
    pub fn within(references: &[Reference], range: Range<u64>) -> &[Reference] {
        let rest = &references[references.partition_point(|reference| reference.at < range.start)..];
        &rest[..rest.iter().take_while(|reference| reference.at < range.end).count()]
    }
}

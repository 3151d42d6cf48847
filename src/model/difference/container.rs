//! Differences in files, archives and trees.

use super::Difference;
use crate::util::Side;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InContainer {
    /// Nothing compares files of these formats, where they are known.
    Bytes([Option<&'static str>; 2]),
    TooDeep,
    TooLarge(Limit),
    Headers,
    /// Only one side has an entry of this sort.
    Lone(String),
    Unreadable {
        side: Side,
        why: String,
    },
    Text {
        is_mapped: bool,
    },
    Link {
        is_mapped: bool,
    },
    EntryType,
    Mode,
    Archive(InArchive),
    Slices(InSlices),
    Package(InPackage),
    Firmware(InFirmware),
    /// The subject was found for this side alone.
    Companion(Side),
    SplitIds,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InArchive {
    Damaged {
        side: Side,
        why: String,
    },
    MissingMember {
        side: Side,
        why: String,
    },
    OneFile,
    /// The member has another name, which no tool is known to make up.
    Renamed,
    Spelling,
    Flavour,
    /// The subject differs in so many members' headers.
    Headers(usize),
    LoneIndex,
    /// Only this side's index says that the member defines the subject.
    StaleIndex {
        side: Side,
        member: String,
    },
    PermutedIndex,
    Permuted {
        count: usize,
        names: String,
    },
    Rivals {
        are_read: bool,
    },
    /// The members that add to the section that is the subject are in another order.
    Contributors,
    /// A program other than a linker may read the members, in their order.
    NoLibrary,
    Unindexed,
    /// The member that is the subject changes places, and what it adds to ordered sections cannot be read.
    UnreadMember,
    /// The member that is the subject is for LTO, and passes a native one that adds to an ordered section.
    LtoMember,
    /// The member that is the subject changes places, and is or asks for one whose turn matters.
    User,
    /// A member names the symbols that it needs in another order, and that order matters.
    Needs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum InSlices {
    Lone,
    Alignment,
    Permuted,
    Stray,
    Spelling,
}

impl From<InContainer> for Difference {
    fn from(difference: InContainer) -> Self {
        Difference::Container(difference)
    }
}

impl From<InArchive> for Difference {
    fn from(difference: InArchive) -> Self {
        InContainer::Archive(difference).into()
    }
}

impl From<InSlices> for Difference {
    fn from(difference: InSlices) -> Self {
        InContainer::Slices(difference).into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InPackage {
    /// A header or a list states something else of the subject.
    Statement,
    /// The mode, owner or extended attributes of an entry.
    Attributes,
    /// The subject differs in so many entries.
    OfEntries(usize),
    Renamed,
    /// Entries that are unpacked to one path are in another order.
    Rivals,
    Permuted {
        count: usize,
        names: String,
    },
    /// The subject comes before a link above it on one side, and after it on the other.
    PassesLink,
    Spelling,
    /// One side is a directory.
    Unpacked,
}

impl From<InPackage> for InContainer {
    fn from(difference: InPackage) -> Self {
        InContainer::Package(difference)
    }
}

impl From<InPackage> for Difference {
    fn from(difference: InPackage) -> Self {
        InContainer::from(difference).into()
    }
}

/// The bytes that two packages may unpack to, and that their lists may take in memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limit {
    pub unpacked: u64,
    pub listed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum InFirmware {
    Bytes,
    /// Bytes of the subject are not those of the ELF file.
    Foreign,
    Sections,
    Filling,
    Start,
    Spelling,
}

impl From<InFirmware> for Difference {
    fn from(difference: InFirmware) -> Self {
        InContainer::Firmware(difference).into()
    }
}

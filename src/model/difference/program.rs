//! Differences in code, data, symbols and sections.

use super::Difference;

/// Where a field is a `String`, it is a name from the input, or the first few of a list.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InProgram {
    /// What the subject holds or uses differs.
    Content(Content),
    /// The files can be read as the same or as different.
    Open(Content, Doubt),
    /// One side has a function, a data object or a section.
    Lone(Item),
    Unused {
        pieces: usize,
    },
    /// So many things differ in what may be offsets that were not followed.
    Adrift(usize),
    Moved {
        things: Item,
        count: usize,
        names: String,
    },
    Relinked {
        moved: usize,
        inputs: usize,
    },
    Symbol(SymbolField),
    GeneratedName {
        is_bound: bool,
        stem: String,
    },
    Section(SectionFault),
    /// The subject and its neighbour lie at distances that no alignment explains.
    Gap {
        gap: Gap,
        section: String,
    },
    /// What two linkers made differently, of one sort.
    LinkerMade {
        things: Item,
        count: usize,
    },
    Unwind,
    /// The bytes differ, and no rule says why.
    Unexplained,
    /// A header or table states something else of the subject.
    Fact,
    Unreadable,
    EmittedRelocations {
        names: String,
    },
    /// Functions whose jumps a linker gave other forms.
    Relaxed {
        count: usize,
        names: String,
    },
    Rewritten {
        sections: String,
    },
    /// The same strings, and between them a run of zeros of another length.
    Blanked,
    Shifted {
        sections: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    Code,
    Stub,
    /// With what the section is known to hold.
    Opaque(&'static str),
    Constructors,
    Entries,
    Data,
    ExceptionTable,
    String,
    JumpTable,
    Table,
    Constant,
    Variable,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Function,
    Data,
    Literal,
    Section,
    Symbol,
    FileSymbol,
    SymbolTable,
    UnwindEntry,
    Resolver,
    Stub,
    Header,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SymbolField {
    Attributes,
    Value,
    Size,
    Name,
    /// The distance to the next symbol, in a format that records no sizes.
    Room,
    FileName,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SectionFault {
    Attributes,
    /// The subject lies in another section.
    Home,
    /// A linker may merge the strings of one side, and not those of the other.
    Merging,
    Size,
    /// Things move, and not every reference to them was found.
    Unfollowed,
    Order,
    /// Sections that one pattern of a linker script can gather change places.
    Family,
    TrailingZeros,
    UsedElsewhere,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gap {
    After,
    Before,
    /// At a nameless variable that the subject uses.
    Used,
}

impl From<InProgram> for Difference {
    fn from(difference: InProgram) -> Self {
        Difference::Program(difference)
    }
}

/// What the files leave open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Doubt {
    /// Whether what follows nameless data on one side is a part of it.
    Extent,
    /// Whether nameless variables that change places are parts of one.
    Neighbours,
    /// Whether nameless data that nothing refers to was moved by a linker, or within a table.
    Unused,
    /// Whether nameless variables that part are fields of one, since one instruction reaches both.
    Torn,
    /// Whether zeros before an address are padding, or the last entries of an array that ends there.
    Stretched,
    /// Whether a nameless piece is a variable, or an entry of the array before it, which is another on each side.
    Entry,
    /// Whether zeros among initialized data are a variable, or a part of another variable on each side.
    Stray,
    /// Whether all code followed two thread-local variables that changed places.
    ThreadLocal,
    /// Whether nameless code that changes places is a function, or an arm of one.
    Label,
    /// Whether an index or a check of a range reaches the slot that a stub or a vtable leaves to another.
    Slot,
    /// Whether an address stands for the thing that it lies in, or for one beside it.
    Base,
    /// Whether an address that lies far from every section stands for something that moves.
    FarBase,
    /// Whether a base that stays where it is stands for one of two things that change places.
    Exchange,
    /// Whether an equal word is a number, or points at another thing on each side.
    Number,
}

/// What wrote a time, which decides what stops it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clock {
    /// `__DATE__` or `__TIME__`.
    DateMacro,
    TimestampMacro,
    /// A text in a form that no macro has.
    Script,
    Number,
    PeHeader,
    CoffHeader,
    ImportHeader,
    DebugMap,
    Gzip,
    /// The headers of a package's entries.
    Entries,
    /// A package's own header.
    Package,
    Bytecode,
}

/// What is the same, in another order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Entries {
    Libraries,
    Table,
    Text,
    Bytes,
    Package,
}

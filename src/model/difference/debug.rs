//! Differences in debug information.

use super::Difference;
use crate::util::Side;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InDebug {
    /// One side has none at all.
    Information,
    Unit,
    TypeUnit,
    UnitName,
    UnitCode,
    UnreadableUnit,
    UnreadableUnits,
    UnfollowedOffset,
    /// The addresses or the files that a split unit numbers, which was not found.
    SkeletonTables,
    Format([Dialect; 2]),
    /// The side's dialect leaves this out of so many things.
    Shortfall(Shortfall, Side, usize),
    Forms,
    /// The same ranges, cut at other places.
    Cuts,
    Copies,
    PartialUnits,
    Id,
    Producer,
    Directory,
    CodegenUnitNames,
    LinkageNames,
    SourceChecksum,
    SourceFiles,
    /// A type, variable or function. `noun` stands for its tag.
    Entity {
        aspect: Aspect,
        noun: String,
    },
    /// `names` are the first few of what moved.
    Permuted {
        what: Permuted,
        count: usize,
        names: String,
    },
    ForeignReference,
    /// The copy of a COMDAT function that the linker kept.
    Survivor,
    SurvivorsMoved(usize),
    LineTable,
    Rows,
    OrphanRows,
    UnreadableRows,
    Sequences,
    /// The line of one declaration.
    Line,
    /// The lines of a file, the first of them by this much.
    Shift(i64),
    Macros,
    Macro,
    MacroOrder,
    LookupTable,
    /// So many variables of changed functions have a location on each side alone.
    Coverage([usize; 2]),
}

/// The way in which a unit is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Dialect {
    pub version: u16,
    pub offset_size: u8,
    pub address_size: u8,
    pub is_split: bool,
    /// This and the next are set only where the two sides differ in them.
    pub has_type_units: bool,
    pub has_simple_names: bool,
}

/// What compilers leave out in one dialect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shortfall {
    Atomics,
    Conversions,
    ImplicitPointers,
    Parameters,
    Unused,
    ReturnAddresses,
    Hints,
}

impl Shortfall {
    /// Whether the files describe different things, and not one thing in two ways.
    pub fn is_visible(self) -> bool {
        !matches!(self, Shortfall::ReturnAddresses | Shortfall::Hints)
    }

    pub fn subject(self) -> &'static str {
        match self {
            Shortfall::Atomics => "atomic types",
            Shortfall::Conversions => "conversions",
            Shortfall::ImplicitPointers => "implicit pointers",
            Shortfall::Parameters => "member templates",
            Shortfall::Unused => "unused declarations",
            Shortfall::ReturnAddresses => "tail calls",
            Shortfall::Hints => "attributes of DWARF 5",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Aspect {
    Whole,
    Description,
    Location,
    Ranges,
    Order,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Permuted {
    Dies,
    /// Location lists within their section.
    Lists,
    /// Entries within a location list.
    Locations,
    Ranges,
}

impl From<InDebug> for Difference {
    fn from(difference: InDebug) -> Self {
        Difference::Debug(difference)
    }
}

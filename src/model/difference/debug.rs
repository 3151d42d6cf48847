//! Differences in debug information.

use super::Difference;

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
    Format,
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

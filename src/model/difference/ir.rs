//! Differences in LLVM IR.

use super::Difference;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InIr {
    /// Something is amiss with one definition or described thing.
    Of(Title, IrFault),
    /// A field of debug information that tells of the build.
    BuildFact,
    Unreadable,
    Incomplete,
    BitcodeAndText,
    Writer,
    /// The subject is a part of bitcode that `llvm-dis` does not show.
    Unshown,
    MetadataGivenUp,
    Renamed {
        what: Renamed,
        count: usize,
    },
    /// The subject's members, of which `names` are the first few that moved.
    Reordered {
        names: String,
    },
    UseLists,
    /// Where diagnostics would point.
    Origins,
    Summary,
    ModuleHash,
    ModuleId,
    Spacing,
    Unused,
    Numbering,
}

/// A thing by its sort and name, and for a private one the name of its user.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Title {
    pub sort: IrSort,
    pub name: String,
    pub user: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum IrSort {
    OfModule,
    OfProducer,
    List,
    Declaration,
    Function,
    Variable,
    IrType,
    Comdat,
    Type,
    Macro,
    Unit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum IrFault {
    Lone,
    Content,
    MappedPath,
    IntrinsicAttributes,
    SourceLocations,
    Records,
    Description,
    Order { blocks: bool, instructions: bool, phis: bool },
    Names,
    UseLists,
    Metadata,
    SharedMetadata,
    ScopeNames,
    DebugOrder,
    DebugInformation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Renamed {
    Private,
    Type,
    Internal,
}

impl From<InIr> for Difference {
    fn from(difference: InIr) -> Self {
        Difference::Ir(difference)
    }
}

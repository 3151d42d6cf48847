//! Why two builds differ. `explain` infers these, and `render` words each as a cause with its fix.

use super::Place;
use std::collections::BTreeSet;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Reason {
    /// The versions of the tools.
    Toolchain([String; 2]),
    /// The flags that only one side has.
    Flags([Vec<String>; 2]),
    Directory {
        paths: [String; 2],
        places: BTreeSet<Place>,
        is_rust: bool,
    },
    DateInData([String; 2]),
    DateInHeader(Vec<String>),
    ArchiveTimes,
    ArchiveOrder,
    ShiftedFile(String),
    ShiftedFiles(usize),
    Coverage {
        variables: usize,
        lost: u64,
        gained: u64,
    },
    GeneratedNames {
        is_rust: bool,
    },
    LinkOrder {
        reorders_constructors: bool,
    },
    LinkerLayout,
    CompilerOrder,
    /// `missing` are the debug files that an input names and that were not found.
    IdAlone {
        id: String,
        has_debug_info: bool,
        missing: Vec<String>,
    },
}

//! Why two builds differ. `explain` infers these, and `render` words each as a cause with its fix.

use super::{Place, keyed};
use crate::util::Side;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Reason {
    /// The versions of the tools.
    Toolchain([String; 2]),
    /// The flags that only one side has.
    Flags([Vec<String>; 2]),
    Directory(Directories),
    /// The names of the linkers, empty where a file records none, and whether all of the user's functions are the same.
    Linker {
        names: [String; 2],
        keeps_functions: bool,
    },
    /// Constants that are `__LINE__` differ, in this source file if it is known.
    LineNumbers {
        file: Option<String>,
    },
    /// The members of this type lie at other offsets, and it has these sizes.
    TypeLayout {
        name: String,
        sizes: [u64; 2],
    },
    /// This side was stripped.
    Stripped(Side),
    DateInData([String; 2]),
    DateInHeader(Vec<String>),
    ArchiveTimes,
    ArchiveOrder,
    /// An archive's members are named after the paths of their files, as `lib.exe` and `llvm-lib` do.
    #[allow(dead_code)]
    MemberPaths,
    /// An archive's members have these temporary prefixes, as `dlltool` makes them.
    #[allow(dead_code)]
    MemberPrefixes([String; 2]),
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

/// Two directories in which the builds ran.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Directories {
    /// That of the first build, and that of the second.
    pub paths: [String; 2],
    /// Where the files record them.
    pub places: BTreeSet<Place>,
    /// What compiled those files.
    pub compilers: BTreeSet<Compiler>,
}

keyed! {
    /// A family of compilers, which share their options.
    Compiler {
        /// gcc, clang, or one that is not known.
        C = "c",
        /// rustc.
        Rust = "rust",
        /// The Go toolchain.
        Go = "go",
        /// The GNU assembler.
        Assembler = "assembler",
    }
}

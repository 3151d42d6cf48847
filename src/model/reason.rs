//! Why two builds differ. `explain` infers these, and `render` words each as a cause with its fix.

use super::difference::{Clock, Entries};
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
    /// The flags with which each side maps its paths, and which are all that differs.
    RecordedMaps([String; 2]),
    /// The extensions of the instruction set that only one side uses.
    Processor([Vec<&'static str>; 2]),
    /// This difference of the tools also accounts for changed code or debug information.
    Recompiled(Box<Reason>),
    Dependency {
        name: String,
        versions: [String; 2],
    },
    /// The names of a machine or a user.
    Builder {
        names: [String; 2],
        has_date: bool,
    },
    /// The releases of the kernels that ran the builds.
    Kernel([String; 2]),
    /// Data holds addresses from the process that wrote it.
    StrayAddresses,
    /// A package records the owners or permissions that the account of the builder gives.
    Account,
    /// What version control told Go's linker, on each side alone.
    Checkout([Vec<String>; 2]),
    /// Go's `-X` gave a variable other values.
    LinkedValue,
    /// Go's id hashes the inputs, comments included.
    GoBuildId,
    /// Two paths of one program.
    FoundProgram([String; 2]),
    PdbPath,
    DebugMapPaths,
    BlankedSearchPath,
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
    DateInData {
        times: [String; 2],
        clock: Clock,
    },
    /// A time in a header that is known, so that all files with that header have one reason.
    Stamp(Clock),
    DateInHeader(Vec<String>),
    ArchiveTimes,
    ArchiveOrder,
    /// An archive's members are named after the paths of their files, as `lib.exe` and `llvm-lib` do.
    MemberPaths,
    /// An archive's members have these temporary prefixes, as `dlltool` makes them.
    MemberPrefixes([String; 2]),
    /// The names of an archive's members begin with other hashes, as Rust's `cc` crate makes them.
    MemberHashes,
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
    RandomSeed,
    LtoUnitNames,
    TemporaryName {
        is_object: bool,
    },
    EntryOrder(Entries),
    /// Definitions changed places in these files.
    SourceOrder(Vec<String>),
    IndexThreads,
    /// The source, the compiler or the linker chose another order.
    Layout,
    Recompressed,
    /// This was found in bytes that are not interpreted, and does not account for all that differs there.
    Lead(Box<Reason>),
    CarriedHash,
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

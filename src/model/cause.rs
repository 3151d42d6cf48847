//! A reason as the report states it.

use super::{Class, Directories, keyed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One reason behind any number of findings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cause {
    /// What sort of cause it is.
    pub kind: CauseKind,
    /// The worst class among its findings.
    pub class: Class,
    /// One line for people.
    pub summary: String,
    /// What would remove it.
    pub fix: String,
    /// How many findings it explains.
    pub explains: usize,
    /// The two build directories, where they are the cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub directories: Option<Directories>,
}

keyed! {
    /// What sort of thing made two builds differ.
    CauseKind {
        /// Another compiler, linker or set of flags.
        Toolchain = "toolchain",
        /// Another build directory.
        Path = "path",
        /// The time of the build.
        Date = "date",
        /// Lines inserted in a source file.
        ShiftedLines = "shifted-lines",
        /// Counters and hashes in names.
        GeneratedNames = "generated-names",
        /// The order of the linker's inputs.
        LinkOrder = "link-order",
        /// Variables that gained or lost locations.
        DebugCoverage = "debug-coverage",
        /// The order in which the compiler wrote its output.
        CompilerOrder = "compiler-order",
        /// An id that differs though nothing else does.
        IdAlone = "id-alone",
        /// Another linker, which makes stubs, tables and headers of its own.
        Linker = "linker",
        /// Constants that are `__LINE__`, and shift together.
        LineNumbers = "line-numbers",
        /// A type whose members lie at other offsets.
        TypeLayout = "type-layout",
        /// One side has lost its symbols or debug information.
        Stripped = "stripped",
        /// Another compiler or other flags, where they account for changed code or debug information. An edit of
        /// the source can hide among these findings.
        CodeGeneration = "code-generation",
        /// Another version of a dependency.
        Dependency = "dependency",
        /// The machine or the user that ran the build.
        Builder = "builder",
        /// The same entries of a table or a list, in another order.
        EntryOrder = "entry-order",
        /// Definitions that changed places in a source file.
        SourceOrder = "source-order",
        /// Things that lie in another order, where the files do not show which tool ordered them.
        Layout = "layout",
        /// A path, time, name or order that was found in bytes that are not interpreted, and in which more differs.
        Lead = "lead",
        /// Nothing but hashes differ, in bytes that are not interpreted.
        CarriedHash = "carried-hash",
        /// The state of the checkout, which Go records.
        Checkout = "checkout",
    }
}

impl CauseKind {
    /// Whether another difference brings it along, and matters more.
    pub(crate) fn is_side_effect(self) -> bool {
        matches!(self, CauseKind::LineNumbers | CauseKind::ShiftedLines | CauseKind::CarriedHash)
    }
}

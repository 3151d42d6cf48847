//! What a tool or a reviewer wants to know of the thing that changed.

use super::{Change, keyed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Where something lies in one input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Site {
    /// Its address as `objdump` shows it. In an object file, that is an offset into its section.
    pub address: u64,
    /// Its size in bytes.
    pub size: u64,
}

/// A function of one input, and the one that stands for it in the other.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FunctionPair {
    /// The path within the compared directories.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The member of an archive, or the slice of a universal file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    /// The name that findings give it.
    pub name: String,
    /// Where it lies on each side. A function that came or went has only one.
    pub sites: [Option<Site>; 2],
    /// Whether a finding is about it.
    pub changed: bool,
}

/// Something that came or went with a finding, and that a reviewer asks about first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Highlight {
    /// What sort of thing it is.
    pub topic: Topic,
    /// `removed` or `added`.
    pub change: Change,
    /// Its name or its text.
    pub text: String,
}

keyed! {
    /// What a reviewer asks about first.
    Topic {
        /// A defence such as a stack that is not executable, or RELRO.
        Protection = "protection",
        /// A library that the loader is told to load.
        Library = "library",
        /// A symbol that another file must define.
        Import = "import",
        /// A symbol that other files can use.
        Export = "export",
        /// A string that the program uses.
        String = "string",
    }
}

impl Highlight {
    pub(crate) fn on(side: crate::util::Side, topic: Topic, text: String) -> Self {
        Highlight { topic, change: [Change::Removed, Change::Added][side], text }
    }
}

/// How a person can find a function that has no name.
#[derive(Debug, Clone)]
pub struct Nameless {
    pub addresses: [Option<u64>; 2],
    pub telltale: Option<Telltale>,
}

#[derive(Debug, Clone)]
pub enum Telltale {
    String(String),
    User(String),
    Callee(String),
}

//! Evidence that a comparer leaves on a finding, from which `explain` infers what happened.

use super::keyed;
use crate::util::Side;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone)]
pub enum Clue {
    /// What each side states in one place: two texts that stand for each other, or two lists.
    Stated { place: Place, values: [Vec<String>; 2] },

    /// Bytes that nothing interprets.
    Bytes([std::sync::Arc<[u8]>; 2]),
    /// Bytes of code over which a variable lost and gained a location.
    Coverage { lost: u64, gained: u64 },
    /// The same things in another order.
    Permuted,

    /// This many of the linker's inputs changed places.
    InputsMoved(usize),
    /// Lines moved in this source file.
    Shifted(String),
    /// A finding about this thing, if there is one, says the same.
    Repeats(Thing),
    /// Two versions of a function differ in these numbers alone.
    Renumbered(Vec<Renumbering>),
    /// A type has these sizes, and its members that moved have these offsets.
    Layout { name: String, sizes: [u64; 2], offsets: Vec<[u64; 2]> },
}

impl Clue {
    pub fn texts(texts: [String; 2], place: Place) -> Self {
        Clue::Stated { place, values: texts.map(|text| vec![text]) }
    }
}

keyed! {
    /// Where a file records a text. What removes a path or a date depends on it.
    Place {
        /// Debug information.
        DebugInfo = "debug-info",
        /// The symbols that name source files.
        FileSymbols = "file-symbols",
        /// A header or a note.
        Headers = "headers",
        /// What the loader is told.
        SearchPaths = "search-paths",
        /// The names of symbols.
        Symbols = "symbols",
        /// A file that is text.
        TextFiles = "text-files",
        /// A string that the program uses.
        Data = "data",
        /// The names of units.
        Units = "units",
        /// A string that the program uses, and that does not name a source file as `__FILE__` does.
        OtherStrings = "other-strings",
        /// Bytes that are not interpreted.
        OpaqueBytes = "opaque-bytes",
    }
}

/// What a finding merely follows from. It is dropped where that is reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Any other difference, as an id that is computed from the content does.
    Content,
    /// An edit of the source, which any failing finding shows.
    Edit,
    /// Any failing finding that stands on its own. Nothing in the program follows from debug information.
    Failure,
    /// A failing finding about this thing.
    Change(Thing),
    /// An earlier finding with this fingerprint, as when a header differs alike in every unit.
    Earlier(u64),
}

/// What a finding is about, as a key for its consequences.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Thing {
    /// What starts at this address.
    At(Side, u64),
    /// What has this digest, such as that of a name.
    Digest(u64),
}

/// An instruction that is the same on both sides but for one number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Renumbering {
    pub addresses: [u64; 2],
    pub values: [i64; 2],
    /// The name of a source file that is used nearby, as `__FILE__` is.
    pub file: Option<String>,
    /// That use is among the arguments of the same call.
    pub is_beside_file: bool,
    /// The next call reports a failed assertion.
    pub is_in_assertion: bool,
    /// The instruction's own lines, where debug information gives them.
    pub sources: Option<[super::Source; 2]>,
}

impl Thing {
    /// A function or variable that has these two names in the source.
    pub fn renamed(names: [&[u8]; 2]) -> Self {
        Thing::Digest(crate::util::digest::digest(("renamed", names)))
    }

    /// What `strip` takes away: the debug information, and with it the symbol table.
    pub fn adrift() -> Self {
        Thing::Digest(crate::util::digest::digest("adrift"))
    }

    pub fn stripped() -> Self {
        Thing::Digest(crate::util::digest::digest("stripped"))
    }
}

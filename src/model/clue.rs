//! Evidence that a comparer leaves on a finding, from which `explain` infers what happened.

use super::keyed;
use crate::util::Side;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone)]
pub enum Clue {
    /// What each side states in one place: two texts that stand for each other, or two lists.
    Stated { place: Place, values: [Vec<String>; 2] },

    /// Bytes of code over which a variable lost and gained a location.
    Coverage { lost: u64, gained: u64 },
    /// The same things in another order.
    Permuted,

    /// This many of the linker's inputs changed places.
    InputsMoved(usize),
    /// Lines moved in this source file.
    Shifted(String),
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
    }
}

/// What a finding merely follows from. It is dropped where that is reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Any other difference, as an id that is computed from the content does.
    Content,
    /// An edit of the source, which any failing finding shows.
    Edit,
    /// Any failing finding that stands on its own.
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

use serde::{Deserialize, Serialize};

/// Defines an enum whose variants have stable keys, the same in JSON, policies and arguments.
macro_rules! keyed {
    ($(#[$meta:meta])* $name:ident { $($(#[doc = $doc:literal])* $variant:ident = $key:literal,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[doc = $doc])* #[serde(rename = $key)] $variant,)*
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)*];

            /// The stable key.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }

            /// What it stands for, in a sentence.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($($doc),*).trim_start(),)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.key())
            }
        }

        impl std::str::FromStr for $name {
            type Err = serde::de::value::Error;

            fn from_str(key: &str) -> Result<Self, Self::Err> {
                Self::deserialize(serde::de::value::StrDeserializer::new(key))
            }
        }
    };
}
pub(crate) use keyed;

keyed! {
    /// How much a difference matters, from mild to severe. A class below `Unknown` is a proof.
    Class {
        /// The same bytes.
        Identical = "identical",
        /// The same things in another order or at other addresses.
        Ordering = "ordering",
        /// The same meaning, written another way.
        Equivalent = "equivalent",
        /// Facts about the build, not about the program.
        Metadata = "metadata",
        /// Bytes differ in something that dwarfdiff cannot interpret.
        Unknown = "unknown",
        /// What the processor runs, the linker or loader does, or a debugger shows, differs.
        Semantic = "semantic",
    }
}

impl Class {
    /// Whether the two sides were shown to mean the same.
    pub fn is_calm(self) -> bool {
        self < Class::Unknown
    }
}

keyed! {
    /// Which half of a file a finding is about.
    Part {
        /// Everything outside debug information, `.eh_frame` included.
        Program = "program",
        /// Debug information, `.debug_frame` included.
        Debug = "debug",
    }
}

keyed! {
    /// Whether a finding's subject is on both sides.
    Change {
        /// On both sides, and different.
        Changed = "changed",
        /// Only in the first input.
        Removed = "removed",
        /// Only in the second input.
        Added = "added",
    }
}

keyed! {
    /// What a finding is about.
    Kind {
        /// A function's instructions.
        Code = "code",
        /// A data object, or a literal that a function or object refers to.
        Data = "data",
        /// A symbol's presence, kind, size, binding, visibility or value.
        Symbol = "symbol",
        /// A name that differs only in a part that the compiler generated.
        GeneratedName = "generated-name",
        /// A section's presence or attributes, or content that nothing describes.
        Section = "section",
        /// A field of the file's header, or a program header.
        Header = "header",
        /// What the loader is told: needed libraries, search paths, flags, versions.
        Dynamic = "dynamic",
        /// The functions that run before or after `main`.
        Constructors = "constructors",
        /// A note, such as a property or a probe.
        Note = "note",
        /// A function's unwind rules.
        Unwind = "unwind",
        /// A function's exception table.
        ExceptionTable = "exception-table",
        /// A table that follows from other content, such as `.gnu.hash` or `.debug_names`.
        LookupTable = "lookup-table",
        /// The order or addresses of functions, data, sections, symbols or strings.
        Layout = "layout",
        /// The order of a linker's inputs, or of an archive's members.
        LinkOrder = "link-order",
        /// The order in which LLVM IR lists the uses of a value.
        UseList = "use-list",
        /// An id computed from the content: a build id, UUID, checksum or signature.
        Id = "id",
        /// A time in a header.
        Timestamp = "timestamp",
        /// The tool that made the file, or its recorded flags.
        Producer = "producer",
        /// A directory in debug information or in a file symbol.
        Path = "path",
        /// A source file's checksum, size or time.
        SourceChecksum = "source-checksum",
        /// How content is written: compression, forms, offset sizes, partial units.
        Encoding = "encoding",
        /// A whole unit, or all debug information.
        Unit = "unit",
        /// A type or one of its members.
        Type = "type",
        /// The description of a function, variable or scope.
        Declaration = "declaration",
        /// The order of sibling DIEs.
        DieOrder = "die-order",
        /// Where a variable lives.
        LocationList = "location-list",
        /// The code that a scope covers.
        RangeList = "range-list",
        /// The rows of a line table, or its files.
        LineTable = "line-table",
        /// Lines inserted in or removed from a source file.
        LineShift = "line-shift",
        /// A macro's definition.
        Macro = "macro",
        /// A file of debug information that lives elsewhere.
        Companion = "companion",
        /// A file or archive member: its presence, type, mode, or bytes of no known format.
        File = "file",
        /// A part that could not be read, or is past a limit.
        Damage = "damage",
        /// Variables of changed functions that have a location in one build alone.
        Coverage = "coverage",
    }
}

//! Bounds on what an input can make dwarfdiff do. `docs/limits.md` lists them for users.

/// Bytes of one section after decompression.
pub const DECOMPRESSED_SIZE: u64 = 4 << 30;
/// A file's sections together may pass [`DECOMPRESSED_SIZE`] only up to this many times the file's size.
pub const EXPANSION: u64 = 32;
/// Levels of DIEs within DIEs, and of macro lists within macro lists.
pub const DIE_NESTING: usize = 1000;
/// Levels of `DW_OP_entry_value` within one expression.
pub const EXPRESSION_NESTING: usize = 16;
/// Levels of archives within archives.
pub const CONTAINER_NESTING: usize = 8;
/// Rounds of telling namesake DIEs apart by their references.
pub const REFINEMENT_ROUNDS: usize = 200;
/// Bytes of address space that an object's sections may take together.
pub const OBJECT_SIZE: u64 = 1 << 40;
/// Bytes to which the sections of a PE image are filled up with zeros, together.
pub const ZERO_FILL: u64 = 256 << 20;
/// Instructions in a function that the prover takes on.
pub const PROOF_INSTRUCTIONS: usize = 100_000;
/// Steps that one proof may take, for each instruction of its two functions.
pub const PROOF_WORK: usize = 500;
/// Tokens of LLVM metadata that are compared, for each byte of the two modules' text.
pub const METADATA_WORK: usize = 4;
/// The time that `llvm-dis` gets for one file.
pub const DISASSEMBLY_TIME: std::time::Duration = std::time::Duration::from_secs(600);

/// Bytes by which the base of an indexed operand may lie outside its object.
pub const BASE_DISTANCE: u64 = 4096;
/// The same, where the base is seen to be indexed and nothing nearer explains it.
pub const FAR_BASE_DISTANCE: u64 = 1 << 15;
/// Steps in following one address through its function.
pub const USE_STEPS: usize = 4096;
/// Bytes of data that nothing refers to, on each side, for which a place is sought.
pub const TILED_BYTES: u64 = 16 << 20;
/// Places that are tried for each piece of such data.
pub const TILE_CANDIDATES: u64 = 64;
/// The same for all of its bytes together.
pub const TILE_TRIALS: u64 = 32 << 20;
/// From this many changed functions on, no place is sought for unused data, and no shift of numbers as a cause.
pub const CHANGED_FUNCTIONS: usize = 5000;

/// Bytes that two packages may unpack to: this many, and [`UNPACKED_RATIO`] for each of their own.
pub const UNPACKED_FLOOR: u64 = 1 << 30;
pub const UNPACKED_RATIO: u64 = 200;
/// The most that they may unpack to, whatever their size.
pub const UNPACKED_BYTES: u64 = 128 << 30;
/// Bytes that their entries, statements and lists may take in memory: this many, and one for each of their own.
pub const LISTED_FLOOR: u64 = 512 << 20;
/// What an entry or a statement counts for, beside its text.
#[cfg(feature = "packages")]
pub const LISTED_ITEM: usize = 512;
/// Bytes of the window of an xz or zstd decoder.
#[cfg(feature = "packages")]
pub const DECODER_WINDOW: u32 = 256 << 20;

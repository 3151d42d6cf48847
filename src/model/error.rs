use std::path::PathBuf;

/// Why a comparison could not be made. A damaged file is no error: it gives an `unknown` finding.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be read.
    #[error("cannot read {path:?}: {source}")]
    #[non_exhaustive]
    Read {
        /// The input.
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// A dump could not be written.
    #[error("cannot write: {source}")]
    #[non_exhaustive]
    Write {
        /// The system's reason.
        source: std::io::Error,
    },
    /// An input has no bytes, which usually means that its build failed.
    #[error("{path:?} is empty")]
    #[non_exhaustive]
    Empty {
        /// The input.
        path: PathBuf,
    },
    /// One input is a directory and the other is not.
    #[error("{directory:?} is a directory and {file:?} is not")]
    #[non_exhaustive]
    Unlike {
        /// The directory.
        directory: PathBuf,
        /// The other input.
        file: PathBuf,
    },
    /// Two directories are empty, or the patterns leave nothing of them.
    #[error("there are no files to compare in {:?} and {:?}", paths[0], paths[1])]
    #[non_exhaustive]
    NoFiles {
        /// The directories.
        paths: [PathBuf; 2],
    },
    /// A glob is not valid.
    #[error("{pattern:?} is no valid pattern: {reason}")]
    #[non_exhaustive]
    Pattern {
        /// The glob.
        pattern: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A policy file has a mistake.
    #[error("{path:?}, line {line}: {reason}")]
    #[non_exhaustive]
    Policy {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// The mistake.
        reason: String,
    },
    /// The comparison was [cancelled](crate::Progress::cancel).
    #[error("the comparison was cancelled")]
    Cancelled,
    /// A shard is not written as `K/N`.
    #[error("expected K/N, with K from 1 to N")]
    ShardSyntax,
    /// A shard was asked of two files.
    #[error("only directories can be compared in shards")]
    ShardOfFile,
    /// A file is not a saved report.
    #[error("cannot open {path:?} as a JSON report: {reason}")]
    #[non_exhaustive]
    Saved {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// Reports are not the shards of one run, each once.
    #[error("cannot merge: {reason}")]
    #[non_exhaustive]
    Merge {
        /// What is missing or does not fit.
        reason: String,
    },
    /// A percentage is no number, or out of range.
    #[error("expected a number from 0 to 100")]
    PercentSyntax,
}

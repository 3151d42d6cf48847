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
    /// An input has no bytes, which usually means that its build failed.
    #[error("{path:?} is empty")]
    #[non_exhaustive]
    Empty {
        /// The input.
        path: PathBuf,
    },
}

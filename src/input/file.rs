//! The bytes of one file.

use memmap2::Mmap;
use std::io::{self, Read};
use std::path::Path;

pub enum Contents {
    Mapped(Mmap),
    Read(Vec<u8>),
}

impl Contents {
    /// Gives a large map's pages back. Those that are needed again come from the system's cache.
    pub fn release(&self) {
        #[cfg(unix)]
        if let Contents::Mapped(map) = self
            && map.len() > 8 << 20
        {
            // SAFETY: the map is shared and read-only, so a page that is dropped comes back with the same bytes.
            let _ = unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }

    /// Opens a path that the user gave, which may be a pipe.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = std::fs::File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.len() > 0 {
            // SAFETY: the map is only read. The manual says what follows if the file changes meanwhile.
            return unsafe { Mmap::map(&file) }.map(Contents::Mapped);
        }
        let mut bytes = Vec::new();
        (&mut file).take(crate::util::limits::DECOMPRESSED_SIZE + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > crate::util::limits::DECOMPRESSED_SIZE {
            return Err(io::Error::other(format!(
                "a stream is limited to {} bytes",
                crate::util::limits::DECOMPRESSED_SIZE
            )));
        }
        Ok(Contents::Read(bytes))
    }

    /// Opens a path that an input recorded. Opening a FIFO or a device could block, so it is refused.
    pub fn open_regular(path: &Path) -> io::Result<Self> {
        match std::fs::metadata(path)? {
            metadata if !metadata.is_file() => Err(io::Error::other("not a regular file")),
            metadata if metadata.len() == 0 => Ok(Contents::Read(Vec::new())),
            _ => Self::open(path),
        }
    }
}

impl std::ops::Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Contents::Mapped(map) => map,
            Contents::Read(bytes) => bytes,
        }
    }
}

/// A file that people write or pass around, whose byte order mark, if it has one, tells its encoding.
pub fn read_text(path: &Path) -> Result<String, crate::Error> {
    let unreadable = |source| crate::Error::Read { path: path.into(), source };
    let contents = Contents::open(path).map_err(unreadable)?;
    match encoding_rs::UTF_8.decode(&contents) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(unreadable(io::Error::other("it is not text in UTF-8"))),
    }
}

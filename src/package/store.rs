//! Where unpacked bytes lie: a little in memory, and the rest in temporary files that have no name.

use crate::input::{Budget, Contents};
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tempfile::{SpooledData, SpooledTempFile};

/// Bytes that a store keeps in memory, and that are read from its maps before their pages are given back.
const IN_MEMORY: usize = 32 << 20;
const PIECE: usize = 4 << 20;

/// Keeps what was unpacked for as long as entries point into it.
pub struct Store<'b> {
    held: elsa::sync::FrozenVec<Box<Contents>>,
    /// The maps that hold the packages.
    sources: Vec<&'b Contents>,
    in_memory: AtomicUsize,
    read: AtomicUsize,
    pub budget: &'b Budget,
}

impl<'b> Store<'b> {
    pub fn new(budget: &'b Budget, sources: impl IntoIterator<Item = &'b Contents>) -> Self {
        let (held, in_memory, read) = Default::default();
        Store { held, sources: sources.into_iter().collect(), in_memory, read, budget }
    }

    pub fn keep(&self, contents: Contents) -> &Contents {
        self.held.push_get(Box::new(contents))
    }

    /// Gives the maps' pages back now and then, so that memory does not grow with what was read.
    pub fn has_read(&self, bytes: usize) {
        if self.read.fetch_add(bytes, Relaxed) % IN_MEMORY + bytes >= IN_MEMORY {
            self.held.iter().chain(self.sources.iter().copied()).for_each(Contents::release);
        }
    }

    /// For one pass over bytes that may be many.
    pub fn pieces<'d>(&self, data: &'d [u8]) -> impl Iterator<Item = &'d [u8]> {
        data.chunks(PIECE).inspect(|piece| self.has_read(piece.len()))
    }

    pub fn are_equal(&self, [a, b]: [&[u8]; 2]) -> bool {
        a.len() == b.len() && self.pieces(a).eq(self.pieces(b))
    }
}

/// Takes what is unpacked, within the budget.
pub(super) struct Spool<'s> {
    file: SpooledTempFile,
    buffer: Vec<u8>,
    pub length: usize,
    /// Where it is set, it takes in what is written.
    pub checksum: Option<crc32fast::Hasher>,
    store: &'s Store<'s>,
}

impl<'s> Spool<'s> {
    pub fn new(store: &'s Store) -> Self {
        let room = IN_MEMORY.saturating_sub(store.in_memory.load(Relaxed));
        Spool { file: SpooledTempFile::new(room), buffer: vec![0; 1 << 16], length: 0, checksum: None, store }
    }

    pub fn fill(&mut self, mut reader: impl Read) -> io::Result<()> {
        loop {
            let count = reader.read(&mut self.buffer)?;
            if count == 0 {
                return Ok(());
            }
            self.store.budget.spend(count as u64)?;
            self.store.has_read(count);
            self.file.write_all(&self.buffer[..count])?;
            self.checksum.iter_mut().for_each(|sum| sum.update(&self.buffer[..count]));
            self.length += count;
        }
    }

    pub fn finish(self) -> io::Result<&'s Contents> {
        Ok(self.store.keep(match self.file.into_inner() {
            SpooledData::InMemory(cursor) => {
                self.store.in_memory.fetch_add(self.length, Relaxed);
                Contents::Read(cursor.into_inner())
            }
            // SAFETY: the file has no name, so nothing else can change it.
            SpooledData::OnDisk(file) => Contents::Mapped(unsafe { memmap2::Mmap::map(&file) }?),
        }))
    }
}

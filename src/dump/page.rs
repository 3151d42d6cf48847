//! Writes entries as they are made, so that a dump is never held whole.

use super::{Body, Entry};
use crate::util::digest::digest;
use crate::util::text::printable;
use rayon::prelude::*;
use std::borrow::Cow;
use std::io::{self, Write};

/// Entries that are listed at once.
const BATCH: usize = 256;
/// The lines by which entries of one name are sorted, before their digest decides.
const LEADING: usize = 6;

pub struct Page<'w> {
    writer: &'w mut dyn Write,
    /// Those of the members that are open.
    headings: Vec<String>,
    /// How many of them were written. A member with nothing in it is not shown.
    written: usize,
    is_empty: bool,
}

impl Body<'_> {
    fn lines(&self) -> Cow<'_, [String]> {
        match self {
            Body::Lines(lines) => lines.into(),
            Body::Later(list) => list().into(),
        }
    }
}

impl<'w> Page<'w> {
    pub fn new(writer: &'w mut dyn Write) -> Self {
        Page { writer, headings: Vec::new(), written: 0, is_empty: true }
    }

    pub fn line(&mut self, text: &str) -> io::Result<()> {
        if self.written == 0 && !std::mem::take(&mut self.is_empty) {
            writeln!(self.writer)?;
        }
        let lines = self.headings.iter().map(String::as_str).chain([text]).enumerate().skip(self.written);
        for (depth, line) in lines {
            writeln!(self.writer, "{:indent$}{}", "", printable(line), indent = 2 * depth)?;
        }
        self.written = self.headings.len();
        Ok(())
    }

    pub fn member(&mut self, name: &str, fill: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.headings.push(format!("member {name}"));
        fill(self)?;
        self.headings.pop();
        self.written = self.written.min(self.headings.len());
        Ok(())
    }

    pub(super) fn entries(&mut self, mut entries: Vec<Entry>) -> io::Result<()> {
        entries.sort_by(|a, b| (a.sort, &a.name).cmp(&(b.sort, &b.name)));
        for namesakes in entries.chunk_by_mut(|a, b| (a.sort, &a.name) == (b.sort, &b.name)).filter(|it| it.len() > 1) {
            namesakes.par_sort_by_cached_key(|entry| {
                let lines = entry.body.lines();
                (lines[..lines.len().min(LEADING)].join("\n"), digest(lines))
            });
        }
        for batch in entries.chunks(BATCH) {
            let bodies: Vec<_> = batch.par_iter().map(|entry| entry.body.lines()).collect();
            for (entry, body) in batch.iter().zip(bodies) {
                self.line(&format!("{} {}", entry.sort.noun(), entry.name))?;
                let indent = 2 * (self.headings.len() + 1);
                body.iter().try_for_each(|line| writeln!(self.writer, "{:indent$}{}", "", printable(line)))?;
            }
        }
        Ok(())
    }
}

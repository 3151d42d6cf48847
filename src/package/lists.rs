//! A package's own lists of digests. What is true in them follows from the files, so only the rest is stated.

use super::{Entry, Package, Store, text};
use crate::model::{Class, Kind};
use crate::util::text::hex;
use base64::Engine;
use rayon::prelude::*;
use sha2::Digest;
use std::io;

/// The memory that a row, a field or a value of JSON takes beside its text.
const ROW: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Algorithm {
    Md5,
    Sha1,
    Sha256,
    Sha384,
    Sha512,
}

impl Algorithm {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "md5" | "MD5" => Algorithm::Md5,
            "SHA1" | "SHA-1" => Algorithm::Sha1,
            "sha256" | "SHA-256" => Algorithm::Sha256,
            "sha384" | "SHA-384" => Algorithm::Sha384,
            "sha512" | "SHA-512" => Algorithm::Sha512,
            _ => return None,
        })
    }

    /// In hexadecimal.
    pub fn digest(self, data: &[u8], store: &Store) -> String {
        fn by<Hasher: Digest>(data: &[u8], store: &Store) -> String {
            hex(&store.pieces(data).fold(Hasher::new(), Hasher::chain_update).finalize())
        }
        match self {
            Algorithm::Md5 => by::<md5::Md5>(data, store),
            Algorithm::Sha1 => by::<sha1::Sha1>(data, store),
            Algorithm::Sha256 => by::<sha2::Sha256>(data, store),
            Algorithm::Sha384 => by::<sha2::Sha384>(data, store),
            Algorithm::Sha512 => by::<sha2::Sha512>(data, store),
        }
    }
}

/// What a list says of one file.
pub struct Row {
    pub path: String,
    /// `None` for one that is not known.
    pub algorithm: Option<Algorithm>,
    /// In hexadecimal.
    pub digest: String,
    pub size: Option<String>,
}

impl<'a> Package<'a> {
    /// Counts a list against the budget before it is parsed.
    pub(super) fn hold_rows(&self, list: &[u8]) -> io::Result<()> {
        self.store.budget.hold(list.len())?;
        self.store.budget.hold(list.iter().filter(|byte| b"\n\r,[{".contains(byte)).count().saturating_mul(ROW))
    }

    pub(super) fn take_list(&mut self, path: &str) -> io::Result<Option<&'a [u8]>> {
        let Some(list) = self.take(path)? else { return Ok(None) };
        self.lists.push(path.to_owned());
        self.hold_rows(list).map(|()| Some(list))
    }

    /// States the rows that are false, and the files among `is_due` that have no row.
    pub(super) fn check_list(&mut self, name: &str, rows: &[Row], is_due: impl Fn(&Entry) -> bool) -> io::Result<()> {
        let files = self.entries.iter().filter(|entry| entry.is_file());
        let by_path: foldhash::HashMap<_, _> = files.clone().map(|entry| (&entry.path, entry)).collect();
        // A file is read once, however many rows it has.
        let wanted: foldhash::HashSet<_> = rows.iter().filter_map(|row| Some((&row.path, row.algorithm?))).collect();
        let measure = |(path, algorithm): (_, Algorithm)| {
            let found = by_path.get(path)?.read(|data| (algorithm.digest(data, self.store), data.len().to_string()));
            Some(((path, Some(algorithm)), found?))
        };
        let found: foldhash::HashMap<_, _> = wanted.into_par_iter().filter_map(measure).collect();
        let is_true = |row: &Row| {
            found.get(&(&row.path, row.algorithm)).is_some_and(|(digest, size)| {
                digest.eq_ignore_ascii_case(&row.digest) && row.size.as_ref().is_none_or(|stated| stated == size)
            })
        };
        let describe =
            |row: &Row| format!("a false row: {} {} {}", row.path, row.digest, row.size.as_deref().unwrap_or(""));
        let mut faults: Vec<_> = rows.iter().filter(|row| !is_true(row)).map(describe).collect();
        let listed: foldhash::HashSet<_> = rows.iter().map(|row| &row.path).collect();
        let unlisted = files.filter(|entry| is_due(entry) && !listed.contains(&entry.path));
        faults.extend(unlisted.map(|entry| format!("no row for {}", entry.path)));
        faults.sort_unstable();
        for value in ["a list of digests".to_owned()].into_iter().chain(faults) {
            self.state(Class::Semantic, Kind::LookupTable, name, value);
        }
        Ok(())
    }

    /// A wheel's list.
    pub(super) fn check_record(&mut self) -> io::Result<()> {
        let is_record = |path: &&String| path.strip_suffix(".dist-info/RECORD").is_some_and(|stem| !stem.contains('/'));
        let mut records = self.entries.iter().map(|entry| &entry.path).filter(is_record);
        let (Some(path), None) = (records.next().cloned(), records.next()) else { return Ok(()) };
        let Some(list) = self.take_list(&path)? else { return Ok(()) };
        let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(list);
        let row = |record: csv::ByteRecord| {
            let field = |at: usize| text(record.get(at).unwrap_or_default());
            let stated = field(1);
            let decoded = stated.split_once('=').filter(|_| record.len() == 3).and_then(|(name, encoded)| {
                Some((
                    Algorithm::named(name)?,
                    hex(&base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(encoded).ok()?),
                ))
            });
            let (algorithm, digest) = decoded.unzip();
            Row { path: field(0), algorithm, digest: digest.unwrap_or(stated), size: Some(field(2)) }
        };
        let is_listed = |row: &Row| !row.digest.is_empty() || row.path != path && !row.path.ends_with('/');
        let rows: Vec<_> = reader.byte_records().flatten().map(row).filter(is_listed).collect();
        self.check_list("RECORD", &rows, |_| true)
    }
}

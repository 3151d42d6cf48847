//! A package's own lists of digests. What is true in them follows from the files, so only the rest is stated.

use super::{Entry, Package, text};
use crate::model::{Class, Kind};
use crate::util::text::hex;
use base64::Engine;
use rayon::prelude::*;
use sha2::Digest;

#[derive(Clone, Copy)]
pub enum Algorithm {
    Md5,
    Sha1,
    Sha256,
    Sha512,
}

impl Algorithm {
    pub fn digest(self, data: &[u8]) -> Vec<u8> {
        match self {
            Algorithm::Md5 => md5::Md5::digest(data).to_vec(),
            Algorithm::Sha1 => sha1::Sha1::digest(data).to_vec(),
            Algorithm::Sha256 => sha2::Sha256::digest(data).to_vec(),
            Algorithm::Sha512 => sha2::Sha512::digest(data).to_vec(),
        }
    }

    /// Whether hexadecimal digits are the data's digest, by the algorithm that gives so many.
    pub fn confirms(digits: &str, data: &[u8]) -> bool {
        let algorithm = match digits.len() {
            32 => Algorithm::Md5,
            40 => Algorithm::Sha1,
            64 => Algorithm::Sha256,
            _ => Algorithm::Sha512,
        };
        hex(&algorithm.digest(data)).eq_ignore_ascii_case(digits)
    }
}

/// What a list says of one file.
pub struct Row {
    pub path: String,
    /// In hexadecimal.
    pub digest: String,
    pub size: Option<String>,
}

impl Package<'_> {
    /// States the rows that are false, and the files among `is_due` that have no row.
    pub(super) fn check_list(&mut self, name: &str, rows: &[Row], is_due: impl Fn(&Entry) -> bool) {
        let files: foldhash::HashMap<_, _> =
            self.entries.iter().filter_map(|it| Some((it.path.as_str(), it.data()?))).collect();
        let is_true = |row: &Row| {
            files.get(row.path.as_str()).is_some_and(|data| {
                Algorithm::confirms(&row.digest, data)
                    && row.size.as_ref().is_none_or(|size| *size == data.len().to_string())
            })
        };
        let describe =
            |row: &Row| format!("a false row: {} {} {}", row.path, row.digest, row.size.as_deref().unwrap_or(""));
        let mut faults: Vec<_> = rows.par_iter().filter(|row| !is_true(row)).map(describe).collect();
        let listed: foldhash::HashSet<_> = rows.iter().map(|row| &row.path).collect();
        let unlisted = self.entries.iter().filter(|it| it.data().is_some() && is_due(it) && !listed.contains(&it.path));
        faults.extend(unlisted.map(|entry| format!("no row for {}", entry.path)));
        faults.sort_unstable();
        for value in ["a list of digests".to_owned()].into_iter().chain(faults) {
            self.state(Class::Semantic, Kind::LookupTable, name, value);
        }
    }

    pub(super) fn check_md5sums(&mut self) {
        let Some(list) = self.take("DEBIAN/md5sums") else { return };
        let row = |line: &[u8]| {
            let (digest, path) = line.split_at(line.len().min(32));
            Row {
                path: Entry::new(path.get(2..).unwrap_or_default(), super::Body::Directory).path,
                digest: text(digest),
                size: None,
            }
        };
        let rows: Vec<_> = list.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()).map(row).collect();
        // dpkg keeps the digests of configuration files elsewhere.
        self.check_list("DEBIAN/md5sums", &rows, |entry| {
            !entry.path.starts_with("DEBIAN/") && !entry.path.starts_with("etc/")
        });
    }

    /// A wheel's list.
    pub(super) fn check_record(&mut self) {
        let is_record = |path: &&String| super::is_list(path) && path.ends_with("RECORD");
        let Some(path) = self.entries.iter().map(|entry| &entry.path).find(is_record).cloned() else { return };
        let Some(list) = self.take(&path) else { return };
        let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(list);
        let row = |record: csv::ByteRecord| {
            let field = |at: usize| text(record.get(at).unwrap_or_default());
            let stated = field(1);
            let encoded = stated.strip_prefix("sha256=").or(stated.strip_prefix("sha512=")).unwrap_or_default();
            let digest =
                base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(encoded).ok().filter(|it| !it.is_empty());
            Row { path: field(0), digest: digest.map_or(stated.clone(), |it| hex(&it)), size: Some(field(2)) }
        };
        let is_listed = |row: &Row| !row.digest.is_empty() || row.path != path && !row.path.ends_with('/');
        let rows: Vec<_> = reader.byte_records().flatten().map(row).filter(is_listed).collect();
        self.check_list("RECORD", &rows, |_| true);
    }
}

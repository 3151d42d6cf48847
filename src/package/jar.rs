//! Signed jars and APKs. The manifest lists digests of the files, and each `.SF` file those of the manifest's sections.

use super::lists::{Algorithm, Row};
use super::{Entry, Package, text};
use crate::model::{Class, Kind};
use crate::util::text::{fingerprint, hex};
use base64::Engine;
use std::io;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

#[derive(Default)]
struct Section<'a> {
    /// With the empty line that ends it.
    bytes: &'a [u8],
    lines: Vec<Vec<u8>>,
}

impl Section<'_> {
    fn name(&self) -> Option<String> {
        self.lines.first()?.strip_prefix(b"Name: ").map(text)
    }
}

fn sections(data: &[u8]) -> Vec<Section<'_>> {
    let (mut sections, mut open, mut start, mut end) = (Vec::new(), Section::default(), 0, 0);
    for line in data.split_inclusive(|&byte| byte == b'\n') {
        end += line.len();
        let line = line.strip_suffix(b"\n").map_or(line, |line| line.strip_suffix(b"\r").unwrap_or(line));
        match (line, open.lines.last_mut()) {
            ([], _) => {}
            ([b' ', more @ ..], Some(last)) => last.extend(more),
            _ => open.lines.push(line.to_vec()),
        }
        if line.is_empty() || end == data.len() {
            sections.push(Section { bytes: &data[start..end], ..std::mem::take(&mut open) });
            start = end;
        }
    }
    sections
}

/// The algorithm, what follows `-Digest` in the key, and the digest in hexadecimal.
fn digest(line: &[u8]) -> Option<(Algorithm, &str, String)> {
    let (key, value) = str::from_utf8(line).ok()?.split_once(": ")?;
    let (name, of) = key.split_once("-Digest")?;
    Some((Algorithm::named(name)?, of, hex(&base64::engine::general_purpose::STANDARD.decode(value).ok()?)))
}

fn has_ending(entry: &Entry, endings: &[&str]) -> bool {
    let name = entry.path.strip_prefix("META-INF/").filter(|name| !name.contains('/'));
    name.is_some_and(|name| endings.iter().any(|ending| name.ends_with(ending)))
}

impl<'a> Package<'a> {
    pub(super) fn check_manifest(&mut self) -> io::Result<()> {
        if !self.entries.iter().any(|entry| has_ending(entry, &[".SF"])) {
            return Ok(());
        }
        let Some(manifest) = self.take_list(MANIFEST)? else { return Ok(()) };
        let listed = sections(manifest);
        let mut rows = Vec::new();
        for section in &listed {
            let name = section.name();
            self.state_section(MANIFEST, section, |algorithm, of, digest| {
                let row = |path: &String| Row { path: path.clone(), algorithm: Some(algorithm), digest, size: None };
                name.as_ref().filter(|_| of.is_empty()).map(|path| rows.push(row(path))).is_some()
            });
        }
        let by_name: foldhash::HashMap<_, _> = listed.iter().rev().map(|it| (it.name(), it.bytes)).collect();
        let is_signing = |entry: &mut Entry| has_ending(entry, &[".SF", ".RSA", ".DSA", ".EC"]) && entry.is_file();
        for entry in self.entries.extract_if(.., is_signing).collect::<Vec<_>>() {
            let data = self.load(&entry)?;
            if entry.path.ends_with(".SF") {
                self.check_signed(&entry.path, data, manifest, &by_name)?;
            } else {
                self.state(Class::Semantic, Kind::File, "signatures", &entry.path);
                self.state(Class::Metadata, Kind::Id, &entry.path, fingerprint(data));
            }
            self.lists.push(entry.path);
        }
        self.check_list("digests of the manifest", &rows, |_| true)
    }

    fn check_signed(
        &mut self,
        path: &str,
        data: &[u8],
        manifest: &[u8],
        by_name: &foldhash::HashMap<Option<String>, &[u8]>,
    ) -> io::Result<()> {
        self.hold_rows(data)?;
        let (store, mut unsigned) = (self.store, by_name.clone());
        store.budget.hold(by_name.len() * size_of::<Row>())?;
        for section in sections(data) {
            let name = section.name();
            self.state_section(path, &section, |algorithm, of, digest| {
                let signed = match (of, &name) {
                    ("-Manifest", None) => Some(manifest),
                    ("-Manifest-Main-Attributes", None) | ("", Some(_)) => {
                        unsigned.remove(&name).or(by_name.get(&name).copied())
                    }
                    _ => None,
                };
                signed.is_some_and(|it| {
                    store.budget.spend(it.len() as u64).is_ok() && algorithm.digest(it, store) == digest
                })
            });
        }
        let left_out = std::collections::BTreeSet::from_iter(unsigned.into_keys().flatten());
        left_out
            .iter()
            .for_each(|name| self.state(Class::Semantic, Kind::LookupTable, path, format!("no row for {name}")));
        Ok(())
    }

    /// States each line but the digests that `follows` takes.
    fn state_section(
        &mut self,
        path: &str,
        section: &Section,
        mut follows: impl FnMut(Algorithm, &str, String) -> bool,
    ) {
        let name = section.name();
        for line in section.lines.iter().skip(name.iter().len()) {
            if !digest(line).is_some_and(|(algorithm, of, digest)| follows(algorithm, of, digest)) {
                let subject = name.as_ref().map_or(path.to_owned(), |name| format!("{path} {name}"));
                self.state(Class::Semantic, Kind::Header, subject, text(line));
            }
        }
    }
}

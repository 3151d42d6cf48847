//! Debian's packages. The control files lie under `DEBIAN/`, as `dpkg-deb --raw-extract` puts them.

use super::lists::{Algorithm, Row};
use super::stream::Compressor;
use super::{Body, Entry, Package, damaged, text};
use crate::input::Contents;
use crate::model::{Class, Kind};
use object::read::archive::ArchiveFile;
use std::io;

pub const CONTROL: &str = "DEBIAN/";
const MD5SUMS: &str = "DEBIAN/md5sums";

impl<'a> Package<'a> {
    pub(super) fn read_deb(&mut self, data: &'a [u8]) -> io::Result<()> {
        self.installs = true;
        let mut order = Vec::new();
        for member in ArchiveFile::parse(data).map_err(damaged)?.members() {
            let member = member.map_err(damaged)?;
            let (name, content) = (text(member.name()), member.data(data).map_err(damaged)?);
            let stem = name.split_once(".tar").map_or(name.as_str(), |split| split.0).to_owned();
            // dpkg picks the decompressor by the name.
            let ending = Compressor::of(content).map_or("", |compressor| match compressor {
                Compressor::Gzip => ".gz",
                Compressor::Xz => ".xz",
                Compressor::Zstd => ".zst",
                Compressor::Bzip2 => ".bz2",
            });
            let is_tar = name == format!("{stem}.tar{ending}");
            match stem.as_str() {
                "control" if is_tar => drop(self.read_inner_tar("control.tar", content, CONTROL)?),
                "data" if is_tar => {
                    let first = self.entries.len();
                    self.read_inner_tar("data.tar", content, "")?;
                    // None may pass for a control file.
                    let namesakes = self.entries[first..].iter_mut().filter(|entry| entry.path.starts_with(CONTROL));
                    namesakes.for_each(|entry| entry.path.insert_str(0, "./"));
                }
                "debian-binary" => self.state(Class::Semantic, Kind::Header, &name, text(content)),
                _ if name.starts_with("_gpg") => {
                    self.state(Class::Metadata, Kind::Id, "signature", crate::util::text::fingerprint(content));
                    continue;
                }
                _ => self.add(Entry::new(format!("DEBIAN/../{name}").as_bytes(), Body::File(content)))?,
            }
            self.state(
                Class::Metadata,
                Kind::Timestamp,
                "times of the members",
                member.date().unwrap_or(0).to_string(),
            );
            order.push(stem);
        }
        self.state(Class::Semantic, Kind::Header, "members", order.join(", "));
        Ok(())
    }

    pub(super) fn check_md5sums(&mut self) -> io::Result<()> {
        let Some(list) = self.take_list(MD5SUMS)? else { return Ok(()) };
        let row = |line: &[u8]| {
            let (digest, rest) = line.split_at(line.len().min(32));
            // dpkg does not read the `*` of `md5sum -b`.
            let path = rest.strip_prefix(b"  ");
            let algorithm = path.map(|_| Algorithm::Md5);
            Row {
                path: Entry::new(path.unwrap_or(rest), Body::Directory).path,
                algorithm,
                digest: text(digest),
                size: None,
            }
        };
        let rows: Vec<_> = list.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()).map(row).collect();
        // dpkg keeps the digests of configuration files elsewhere.
        self.check_list(MD5SUMS, &rows, |entry| !entry.path.starts_with(CONTROL) && !entry.path.starts_with("etc/"))
    }

    /// Blanks the fields of `control` that follow from the files, which have these build ids.
    pub(super) fn read_control(&mut self, ids: &foldhash::HashSet<String>) -> io::Result<()> {
        let Some(at) = self.position("DEBIAN/control") else { return Ok(()) };
        let (data, mut kept) = (self.load(&self.entries[at])?, String::new());
        self.store.budget.hold(data.len())?;
        let Ok(control) = str::from_utf8(data) else { return Ok(()) };
        for line in control.split_inclusive('\n') {
            match line.trim_end().split_once(": ") {
                // It is an estimate, which each tool makes in its own way.
                Some((key @ "Installed-Size", size)) if size.parse::<u32>().is_ok() => {
                    self.state(Class::Metadata, Kind::Id, format!("{CONTROL}control {key}"), size);
                    kept += "Installed-Size: …\n";
                }
                Some(("Build-Ids", listed)) if listed.split(' ').all(|id| ids.contains(id)) => {
                    kept += &format!("Build-Ids: those of {} files\n", listed.split(' ').count());
                }
                _ => kept += line,
            }
        }
        self.entries[at].body = Body::File(self.store.keep(Contents::Read(kept.into_bytes())));
        Ok(())
    }
}

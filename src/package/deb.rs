//! Debian's packages. The control files lie under `DEBIAN/`, as `dpkg-deb --raw-extract` puts them.

use super::{Body, Entry, Package, Store, damaged, text};
use crate::model::{Class, Kind};
use object::read::archive::ArchiveFile;
use std::io;

impl<'a> Package<'a> {
    pub(super) fn read_deb(&mut self, data: &'a [u8], store: &'a Store) -> io::Result<()> {
        self.installs = true;
        let mut order = Vec::new();
        for member in ArchiveFile::parse(data).map_err(damaged)?.members() {
            let member = member.map_err(damaged)?;
            let (name, content) = (text(member.name()), member.data(data).map_err(damaged)?);
            let stem = name.split_once(".tar").map_or(name.as_str(), |split| split.0).to_owned();
            // dpkg picks the decompressor by the name.
            let endings =
                [("", None), (".gz", Some(0x1f)), (".xz", Some(0xfd)), (".zst", Some(0x28)), (".bz2", Some(b'B'))];
            let is_tar = endings.iter().any(|&(ending, first)| {
                name == format!("{stem}.tar{ending}")
                    && first == super::stream::Compressor::of(content).map(|_| content[0])
            });
            match stem.as_str() {
                "control" if is_tar => drop(self.read_inner_tar("control.tar", content, "DEBIAN/", store)?),
                "data" if is_tar => drop(self.read_inner_tar("data.tar", content, "", store)?),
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
        self.check_md5sums();
        Ok(())
    }
}

//! tar, in its GNU, ustar and pax flavours.

use super::{Body, Entry, Package, damaged, link, text};
use crate::model::{Class, Kind};
use std::collections::BTreeMap;
use std::io;
use tar::EntryType;

const BLOCK: usize = 512;

pub fn is_tar(data: &[u8]) -> bool {
    let Some(block) = data.first_chunk::<BLOCK>() else { return false };
    let sum = |(at, &byte): (usize, &u8)| u32::from(if (148..156).contains(&at) { b' ' } else { byte });
    tar::Header::from_byte_slice(block)
        .cksum()
        .is_ok_and(|stated| stated == block.iter().enumerate().map(sum).sum::<u32>())
}

impl<'a> Package<'a> {
    pub(super) fn read_tar(&mut self, data: &'a [u8], prefix: &str) -> io::Result<()> {
        let mut archive = tar::Archive::new(io::Cursor::new(data));
        let (mut end, mut by_path, mut groups) = (0, foldhash::HashMap::default(), BTreeMap::new());
        for member in archive.entries_with_seek()? {
            let mut member = member?;
            let (header, start) = (member.header().clone(), member.raw_file_position() as usize);
            let content = data
                .get(start..)
                .and_then(|rest| rest.get(..header_size(&member)?))
                .ok_or_else(|| damaged("it is cut short"))?;
            end = (start + content.len()).next_multiple_of(BLOCK).min(data.len());
            self.stray(&data[start + content.len()..end]);
            let target = member.link_name_bytes().unwrap_or_default().into_owned();
            let body = match header.entry_type() {
                EntryType::XGlobalHeader => {
                    // git puts the commit there.
                    let is_comment = content.iter().filter(|&&byte| byte == b'\n').count() == 1
                        && content.windows(9).any(|it| it == b" comment=");
                    self.state(
                        if is_comment { Class::Metadata } else { Class::Unknown },
                        Kind::Header,
                        "global pax header",
                        text(content),
                    );
                    continue;
                }
                EntryType::Regular | EntryType::Continuous
                    if member.path_bytes().ends_with(b"/") && content.is_empty() =>
                {
                    Body::Directory
                }
                EntryType::Regular | EntryType::Continuous => Body::File(content),
                EntryType::Directory => Body::Directory,
                EntryType::Symlink => link(&target),
                EntryType::Link => Body::Special(format!("hard link to {}", target.escape_ascii())),
                EntryType::GNUSparse => return Err(damaged("a sparse file is not read")),
                other => Body::Special(format!("{other:?} {:?}:{:?}", header.device_major()?, header.device_minor()?)),
            };
            if !matches!(body, Body::File(_)) {
                self.stray(content);
            }
            let mut entry = Entry::new(&member.path_bytes(), body);
            (entry.mode, entry.time) =
                (Some(header.mode()? & 0o7777), header.mtime().ok().map(|time| time.to_string()));
            let names = [header.username_bytes(), header.groupname_bytes()].map(|name| text(name.unwrap_or_default()));
            entry.add_attribute(format!(
                "owner {}:{} ({}:{})",
                header.uid().unwrap_or(0),
                header.gid().unwrap_or(0),
                names[0],
                names[1]
            ));
            for extension in member.pax_extensions()?.into_iter().flatten() {
                let extension = extension?;
                let (key, value) = (text(extension.key_bytes()), text(extension.value_bytes()));
                match key.as_str() {
                    "path" | "linkpath" | "size" | "uid" | "gid" => {}
                    "mtime" | "atime" | "ctime" => *entry.time.get_or_insert_default() += &format!(", {key} {value}"),
                    _ if key.starts_with("GNU.sparse") => return Err(damaged("a sparse file is not read")),
                    _ => entry.add_attribute(format!("{key}={value}")),
                }
            }
            let original = by_path.get(&Entry::new(&target, Body::Directory).path).copied();
            match original.filter(|_| header.entry_type() == EntryType::Link) {
                Some(first) => groups.entry(first).or_insert_with(|| vec![first]).push(self.entries.len()),
                None if entry.data().is_some() => drop(by_path.insert(entry.path.clone(), self.entries.len())),
                None => drop(by_path.remove(&entry.path)),
            }
            entry.path.insert_str(0, prefix);
            self.add(entry)?;
        }
        groups.values().for_each(|group| self.link(group));
        self.stray(&data[end..]);
        Ok(())
    }
}

fn header_size(member: &tar::Entry<impl io::Read>) -> Option<usize> {
    member.size().try_into().ok()
}

//! tar, in its V7, GNU, ustar and pax flavours.
//!
//! The `tar` crate reads each header. Its walk of an archive is not used: that refuses a pax value with a newline in it,
//! as a file's capabilities can have, and does not tell which bytes it passed over.

use super::{Body, Entry, Package, damaged, link, sparse, text};
use crate::model::{Class, Kind};
use std::collections::BTreeMap;
use std::io;
use tar::{EntryType, Header};

pub(super) const BLOCK: usize = 512;

/// The keys and values of a pax header.
pub(super) type Records<'a> = Vec<(&'a [u8], &'a [u8])>;

/// The headers that describe the next entry.
#[derive(Default)]
struct Extensions<'a> {
    name: Option<&'a [u8]>,
    target: Option<&'a [u8]>,
    pax: Option<&'a [u8]>,
}

fn header(data: &[u8]) -> Option<&Header> {
    let block = data.first_chunk::<BLOCK>()?;
    let header = Header::from_byte_slice(block);
    let stated = i64::from(header.cksum().ok()?);
    let bytes = || block[..148].iter().chain(&[b' '; 8]).chain(&block[156..]);
    // Sun's tar added them up as signed.
    let is_true = stated == bytes().map(|&byte| i64::from(byte)).sum::<i64>()
        || stated == bytes().map(|&byte| i64::from(byte.cast_signed())).sum::<i64>();
    is_true.then_some(header)
}

pub fn is_tar(data: &[u8]) -> bool {
    header(data).is_some()
}

pub(super) fn decimal(digits: &[u8]) -> io::Result<u64> {
    str::from_utf8(digits).ok().and_then(|it| it.parse().ok()).ok_or_else(|| damaged("a number cannot be read"))
}

/// A field that is left blank is zero.
fn or_zero<T: Default>(number: io::Result<T>, field: &[u8]) -> io::Result<T> {
    if field.iter().all(|byte| b"\0 ".contains(byte)) { Ok(T::default()) } else { number }
}

fn records(mut data: &[u8]) -> Option<Records<'_>> {
    let mut records = Vec::new();
    while data.first().is_some_and(|&byte| byte != 0) {
        let space = memchr::memchr(b' ', data)?;
        let (record, rest) = data.split_at_checked(decimal(&data[..space]).ok()?.try_into().ok()?)?;
        let record = record.get(space + 1..)?.strip_suffix(b"\n")?;
        let equals = memchr::memchr(b'=', record)?;
        records.push((&record[..equals], &record[equals + 1..]));
        data = rest;
    }
    data.iter().all(|&byte| byte == 0).then_some(records)
}

pub(super) fn value<'a>(records: &Records<'a>, key: &str) -> Option<&'a [u8]> {
    records.iter().rfind(|record| record.0 == key.as_bytes()).map(|record| record.1).filter(|it| !it.is_empty())
}

impl<'a> Package<'a> {
    pub(super) fn read_tar(&mut self, whole: &'a [u8], prefix: &str) -> io::Result<()> {
        let (mut data, mut extensions) = (whole, Extensions::default());
        let (mut by_path, mut groups) = (foldhash::HashMap::default(), BTreeMap::new());
        // A hard link may also lead to a symbolic link or a device.
        let mut others = foldhash::HashSet::default();
        while data.iter().take(BLOCK).any(|&byte| byte != 0) {
            let before = data.len();
            let read = self.read_member(&mut data, &mut extensions);
            let read = read.map_err(|why| damaged(format!("tar, at byte {}: {why}", whole.len() - before)))?;

            let Some((mut entry, original)) = read else { continue };
            if let (Some(path), Body::Special(noun)) = (&original, &mut entry.body)
                && !others.contains(path)
            {
                *noun += ", which does not come before it";
            }
            match original.and_then(|path| by_path.get(&path).copied()) {
                Some(first) => {
                    by_path.insert(entry.path.clone(), first);
                    entry.body = Body::File(&[]);
                    groups.entry(first).or_insert_with(|| vec![first]).push(self.entries.len());
                }
                None if entry.data().is_some() => drop(by_path.insert(entry.path.clone(), self.entries.len())),
                None => {
                    by_path.remove(&entry.path);
                    others.insert(entry.path.clone());
                }
            }
            entry.path.insert_str(0, prefix);
            self.add(entry)?;
        }
        groups.values().try_for_each(|group| self.link(group))?;
        [extensions.name, extensions.target, extensions.pax]
            .into_iter()
            .flatten()
            .for_each(|unused| self.stray(unused));
        self.stray(data);
        Ok(())
    }

    fn content(&mut self, data: &mut &'a [u8], size: u64) -> io::Result<&'a [u8]> {
        self.padded(data, size, BLOCK).ok_or_else(|| damaged("it is cut short"))
    }

    /// Gives an entry, with the path that it is a hard link to, unless the header only describes others.
    fn read_member(
        &mut self,
        data: &mut &'a [u8],
        extensions: &mut Extensions<'a>,
    ) -> io::Result<Option<(Entry<'a>, Option<String>)>> {
        let why = if data.len() < BLOCK { "it is cut short" } else { "the checksum of a header is false" };
        let header = header(data).ok_or_else(|| damaged(why))?;
        let size = or_zero(header.entry_size(), &header.as_old().size)?;
        *data = &data[BLOCK..];
        let slot = match header.entry_type().as_byte() {
            b'L' => &mut extensions.name,
            b'K' => &mut extensions.target,
            b'x' | b'X' => &mut extensions.pax,
            b'g' => return self.content(data, size).map(|content| self.state_global(content)).map(|()| None),
            _ => return self.read_entry(header, size, data, std::mem::take(extensions)).map(Some),
        };
        // Readers differ in which of two they follow.
        let overridden = slot.replace(self.content(data, size)?);
        self.stray(overridden.unwrap_or_default());
        Ok(None)
    }

    fn state_global(&mut self, content: &[u8]) {
        // git puts the commit there. Anything else acts on the entries that follow, in some readers.
        if content.len() <= BLOCK && records(content).is_some_and(|all| all.iter().all(|it| it.0 == b"comment")) {
            self.state(Class::Metadata, Kind::Header, "global pax header", text(content));
        } else {
            let place = self.entries.last().map_or("the start", |entry| &entry.path);
            self.state(Class::Unknown, Kind::Header, "global pax header", format!("after {place}: {}", text(content)));
        }
    }

    /// The first name that is given, up to its NUL.
    fn name(&mut self, pax: Option<&[u8]>, long: Option<&[u8]>, plain: &[u8]) -> Vec<u8> {
        self.stray(pax.and(long).unwrap_or_default());
        let name = pax.or(long).unwrap_or(plain);
        let (name, rest) = name.split_at(memchr::memchr(0, name).unwrap_or(name.len()));
        self.stray(rest);
        name.to_vec()
    }

    fn read_entry(
        &mut self,
        header: &Header,
        size: u64,
        data: &mut &'a [u8],
        extensions: Extensions<'a>,
    ) -> io::Result<(Entry<'a>, Option<String>)> {
        let pax = extensions.pax.unwrap_or_default();
        self.store.budget.hold(pax.len() * 8)?;
        let pax = records(pax).ok_or_else(|| damaged("a pax header cannot be read"))?;
        let size = value(&pax, "size").map_or(Ok(size), decimal)?;
        let path = value(&pax, "GNU.sparse.name").or(value(&pax, "path"));
        let path = self.name(path, extensions.name, &header.path_bytes());
        let target =
            self.name(value(&pax, "linkpath"), extensions.target, &header.link_name_bytes().unwrap_or_default());
        let body = match header.entry_type() {
            EntryType::Regular | EntryType::Continuous => match self.content(data, size)? {
                [] if path.ends_with(b"/") => Body::Directory,
                content => Body::File(sparse::of_pax(&pax, content, self.store)?),
            },
            EntryType::GNUSparse => {
                let layout = sparse::Layout::of_gnu(header, data)?;
                Body::File(layout.expand(self.content(data, size)?, self.store)?)
            }
            // No data follows these, whatever size they state.
            EntryType::Directory => Body::Directory,
            EntryType::Symlink => link(&target),
            EntryType::Link => Body::Special(format!("hard link to {}", target.escape_ascii())),
            EntryType::Fifo => Body::Special("FIFO".to_owned()),
            sort @ (EntryType::Char | EntryType::Block) => {
                let numbers = [header.device_major()?, header.device_minor()?].map(Option::unwrap_or_default);
                let sort = if sort == EntryType::Char { "character" } else { "block" };
                Body::Special(format!("{sort} device {}:{}", numbers[0], numbers[1]))
            }
            other => {
                let (sort, content) = (other.as_byte().escape_ascii(), self.content(data, size)?);
                Body::Special(format!("entry of type {sort} with {}", crate::util::text::fingerprint(content)))
            }
        };
        let mut entry = Entry::new(&path, body);
        describe(&mut entry, header, &pax)?;
        Ok((entry, (header.entry_type() == EntryType::Link).then(|| Entry::new(&target, Body::Directory).path)))
    }
}

fn describe(entry: &mut Entry, header: &Header, pax: &Records) -> io::Result<()> {
    let old = header.as_old();
    entry.mode = Some(or_zero(header.mode(), &old.mode)? & 0o7777);
    let field = |key: &str, plain: String| value(pax, key).map_or(plain, text);
    let number = |read: io::Result<u64>, field: &[u8]| or_zero(read, field).map_or(text(field), |it| it.to_string());
    let [user, group] = [header.username_bytes(), header.groupname_bytes()].map(|it| text(it.unwrap_or_default()));
    let (user, group) = (field("uname", user), field("gname", group));
    let [uid, gid] = [field("uid", number(header.uid(), &old.uid)), field("gid", number(header.gid(), &old.gid))];
    entry.add_attribute(format!("owner {uid}:{gid} ({user}:{group})"));
    let mut time = field("mtime", number(header.mtime(), &old.mtime));
    // Of two records with one key, the last counts.
    for (key, value) in BTreeMap::from_iter(pax.iter().copied()) {
        match key {
            b"path" | b"linkpath" | b"size" | b"uid" | b"gid" | b"uname" | b"gname" | b"mtime" => {}
            b"atime" | b"ctime" | b"LIBARCHIVE.creationtime" => time += &format!(", {} {}", text(key), text(value)),
            _ if key.starts_with(b"GNU.sparse.") => {}
            _ => entry.add_attribute(format!("{}={}", text(key), text(value))),
        }
    }
    entry.time = Some(time);
    Ok(())
}

//! The members and the symbol index of an `ar` archive: GNU, BSD, Windows or thin.

use super::Contents;
use object::archive::{AIX_BIG_MAGIC, Header, MAGIC, THIN_MAGIC};
use object::read::archive::{ArchiveFile, ArchiveKind, ArchiveMember};
use std::path::{Path, PathBuf};

pub struct Archive<'a> {
    pub flavour: &'static str,
    pub members: Vec<Member<'a>>,
    /// A Windows archive has two, and linkers differ in which they read.
    pub indexes: Vec<Index<'a>>,
    pub index_time: Option<u64>,
    /// What could not be read.
    pub damage: Option<String>,
}

/// Symbols, each with the position of its member in `Archive::members`.
pub type Index<'a> = Vec<(&'a [u8], usize)>;

pub struct Member<'a> {
    /// In a thin archive, a path.
    pub recorded_name: &'a [u8],
    pub time: Option<u64>,
    /// User, group and mode.
    pub ownership: [Option<u64>; 3],
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Inside(&'a [u8]),
    Outside(PathBuf, Contents),
    /// Why a thin archive's member could not be had.
    Missing(String),
}

impl Member<'_> {
    pub fn name(&self) -> &[u8] {
        match self.body {
            Body::Inside(_) => self.recorded_name,
            _ => crate::util::paths::base_name(self.recorded_name),
        }
    }

    pub fn data(&self) -> &[u8] {
        match &self.body {
            Body::Inside(data) => data,
            Body::Outside(_, contents) => contents,
            Body::Missing(_) => &[],
        }
    }
}

impl<'a> Archive<'a> {
    pub fn is_archive(data: &[u8]) -> bool {
        [MAGIC, THIN_MAGIC, AIX_BIG_MAGIC].iter().any(|magic| data.starts_with(magic))
    }

    pub fn is_thin(data: &[u8]) -> bool {
        data.starts_with(&THIN_MAGIC)
    }

    /// Reads as much as it can. `path` is where a thin archive's members are found from.
    pub fn read(data: &'a [u8], path: Option<&Path>) -> Self {
        let mut archive =
            Archive { flavour: "plain", members: Vec::new(), indexes: Vec::new(), index_time: None, damage: None };
        archive.damage = archive.fill(data, path).err().map(|error| error.to_string());
        archive
    }

    fn fill(&mut self, data: &'a [u8], path: Option<&Path>) -> Result<(), Box<dyn std::error::Error>> {
        let file = ArchiveFile::parse(data)?;
        self.flavour = match file.kind() {
            _ if file.is_thin() => "thin",
            ArchiveKind::Gnu | ArchiveKind::Gnu64 => "GNU",
            ArchiveKind::Bsd | ArchiveKind::Bsd64 => "BSD",
            ArchiveKind::Coff => "Windows",
            ArchiveKind::Unknown => "plain",
            _ => return Err("AIX's format is not understood".into()),
        };
        let offset = |header: &Header| std::ptr::from_ref(header).addr() - data.as_ptr().addr();
        let mut offsets = Vec::new();
        for member in file.members() {
            let member = member?;
            self.members.push(Member {
                recorded_name: member.name(),
                time: member.date(),
                ownership: [member.uid(), member.gid(), member.mode()],
                body: if member.is_thin() { fetch(&member, path) } else { Body::Inside(member.data(data)?) },
            });
            offsets.extend(member.header().map(offset));
            member.header().map(size).transpose()?;
            member
                .header()
                .map_or(Ok(()), |header| check_name(header, &data[offset(header) + size_of::<Header>()..]))?;
        }

        let mut tables = Vec::from_iter(file.symbols()?);
        let front = &data[MAGIC.len()..offsets.first().copied().unwrap_or(data.len())];
        let mut rest = front;
        while let Ok((header, body)) = object::pod::from_bytes::<Header>(rest) {
            check_name(header, body)?;
            rest = body.get(size(header)?.next_multiple_of(2)..).unwrap_or_default();
        }
        if let Some((header, _)) = object::pod::from_bytes::<Header>(front).ok().filter(|_| !tables.is_empty()) {
            self.index_time = decimal(&header.date);
            if file.kind() == ArchiveKind::Coff {
                // `object` reads only the second index. Cut off after the first, the file is a GNU archive.
                let end = MAGIC.len() + size_of::<Header>() + size(header)?;
                let first = data.get(..end).ok_or("the index is cut short")?;
                tables.extend(ArchiveFile::parse(first)?.symbols()?);
                if memchr::memmem::find(front, b"/<ECSYMBOLS>/").is_some() {
                    return Err("the index for Arm64EC is not understood".into());
                }
            }
        }
        for table in tables {
            let mut index = Vec::new();
            for symbol in table {
                let symbol = symbol?;
                let member = offsets.binary_search(&(symbol.offset().0 as usize));
                index.push((symbol.name(), member.map_err(|_| "the symbol index points at no member")?));
            }
            self.indexes.push(index);
        }
        Ok(())
    }
}

/// `object` stops at the first space, but linkers refuse a field with anything after that.
fn size(header: &Header) -> Result<usize, &'static str> {
    let digits = &header.size[..header.size.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)];
    let size = decimal(digits).filter(|_| digits.iter().all(u8::is_ascii_digit));
    size.and_then(|size| size.try_into().ok()).ok_or("a member's size is not a number")
}

/// `object` ends a BSD name at its first NUL, and LLVM only before those at its end.
fn check_name(header: &Header, body: &[u8]) -> Result<(), &'static str> {
    let name = header.name.strip_prefix(b"#1/").and_then(|length| body.get(..decimal(length)? as usize));
    let mut padding = name.unwrap_or_default().iter().skip_while(|&&byte| byte != 0);
    padding.all(|&byte| byte == 0).then_some(()).ok_or("a member's name holds a NUL")
}

fn decimal(field: &[u8]) -> Option<u64> {
    std::str::from_utf8(field).ok()?.trim().parse().ok()
}

fn fetch<'a>(member: &ArchiveMember, archive: Option<&Path>) -> Body<'a> {
    let Some(directory) = archive.and_then(Path::parent) else {
        return Body::Missing("a thin archive must be a file of its own for its members to be found".into());
    };
    let path = directory.join(super::path_of(member.name()));
    match Contents::open_regular(&path) {
        Ok(contents) if contents.len() as u64 == member.size() => Body::Outside(path, contents),
        Ok(_) => Body::Missing("its size has changed since the thin archive was made".into()),
        Err(error) => Body::Missing(error.to_string()),
    }
}

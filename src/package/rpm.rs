//! rpm: two headers of tagged values, then a compressed cpio archive.

use super::lists::{Algorithm, Row};
use super::{Package, Store, damaged, stream, text};
use crate::model::{Class, Kind};
use crate::util::text::{fingerprint, hex};
use std::collections::BTreeMap;
use std::io;

const LEAD: usize = 96;
const HEADER_DIGEST: u32 = 273;
const PAYLOAD_DIGEST: u32 = 5092;
const DIGESTS: u32 = 1035;
const DIRECTORY_INDEXES: u32 = 1116;
const BASE_NAMES: u32 = 1117;
const DIRECTORIES: u32 = 1118;
const TIMES: u32 = 1034;
/// The tags with a value for each file that the installer applies.
const OF_FILES: [(u32, &str); 10] = [
    (1030, "mode"),
    (1033, "device"),
    (1036, "link"),
    (1037, "flags"),
    (1039, "user"),
    (1040, "group"),
    (1045, "verified"),
    (1097, "language"),
    (1140, "colour"),
    (5010, "capabilities"),
];
/// Sizes, inodes, classes of files, and which file brought which dependency. They follow from the files.
const DERIVED: [u32; 15] = [63, 1009, 1028, 1046, 1095, 1096, 1141, 1142, 1143, 1144, 1145, 5008, 5009, 5097, 5112];

/// The values of each tag, as text.
type Header = BTreeMap<u32, Vec<String>>;

fn read_header(data: &[u8]) -> Option<(Header, usize)> {
    let word = |at: usize| Some(u32::from_be_bytes(*data.get(at..)?.first_chunk()?) as usize);
    let (count, size) = (word(8).filter(|_| data.starts_with(&[0x8e, 0xad, 0xe8, 1]))?, word(12)?);
    let values = data.get(16 + 16 * count..)?.get(..size)?;
    // Values do not overlap, so together they are no larger than their store.
    let (mut header, mut room) = (Header::new(), size);
    for at in (16..).step_by(16).take(count) {
        let (rest, number) = (values.get(word(at + 8)?..)?, word(at + 12)?);
        let items: Vec<_> = match word(at + 4)? {
            sort @ 1..=5 => rest.get(..number << sort.saturating_sub(2))?.chunks(1 << sort.saturating_sub(2)).collect(),
            7 => vec![rest.get(..number)?],
            _ => rest.split_inclusive(|&byte| byte == 0).take(number).collect(),
        };
        room = room.checked_sub(items.iter().map(|item| item.len()).sum())?;
        let spell = |item: &[u8]| match word(at + 4) {
            Some(1..=5) => crate::util::bytes::read_word(gimli::RunTimeEndian::Big, item).to_string(),
            Some(7) => hex(item),
            _ => text(item.strip_suffix(&[0]).unwrap_or(item)),
        };
        header.insert(word(at)? as u32, items.into_iter().map(spell).collect()).is_none().then_some(())?;
    }
    Some((header, 16 + 16 * count + size))
}

#[rustfmt::skip]
fn meaning(tag: u32) -> (Class, Kind, String) {
    let (class, kind, name) = match tag {
        1006 => (Class::Metadata, Kind::Timestamp, "build time"),
        1007 => (Class::Metadata, Kind::Producer, "build host"),
        1064 => (Class::Metadata, Kind::Producer, "rpm's version"),
        1122 => (Class::Metadata, Kind::Producer, "compiler flags"),
        1094 => (Class::Metadata, Kind::Id, "cookie"),
        1146 => (Class::Metadata, Kind::Id, "digest of the source package"),
        1125 | 1126 => (Class::Equivalent, Kind::Encoding, "compressor"),
        _ => (Class::Semantic, Kind::Header, match tag {
            1000 => "name", 1001 => "version", 1002 => "release", 1003 => "epoch", 1004 => "summary",
            1005 => "description", 1014 => "licence", 1022 => "architecture", 1044 => "source package",
            1023 | 1085 => "%pre", 1024 | 1086 => "%post", 1025 | 1087 => "%preun", 1026 | 1088 => "%postun",
            1047 | 1112 | 1113 => "provides", 1048..=1050 => "requires", 1053..=1055 => "conflicts",
            1090 | 1114 | 1115 => "obsoletes", 1080..=1082 => "changelog", 1065..=1069 | 1092 => "triggers",
            _ => return (Class::Semantic, Kind::Header, format!("tag {tag}")),
        }),
    };
    (class, kind, name.to_owned())
}

impl<'a> Package<'a> {
    pub(super) fn read_rpm(&mut self, data: &'a [u8], store: &'a Store) -> io::Result<()> {
        self.installs = true;
        let header_at =
            |at: usize| data.get(at..).and_then(read_header).ok_or_else(|| damaged("a header cannot be read"));
        let (signatures, length) = header_at(LEAD)?;
        let start = LEAD + length.next_multiple_of(8);
        let (mut header, length) = header_at(start)?;
        let payload = &data[start + length..];
        self.state(Class::Semantic, Kind::Header, "lead", hex(&[&data[4..10], &data[76..80]].concat()));
        self.state(Class::Metadata, Kind::Id, "signatures", fingerprint(&data[LEAD..start]));
        let stated = [
            (signatures.get(&HEADER_DIGEST).cloned(), &data[start..start + length]),
            (header.remove(&PAYLOAD_DIGEST), payload),
        ];
        for (digest, signed) in stated {
            let is_true = digest.into_iter().flatten().all(|digits| Algorithm::confirms(&digits, signed));
            self.state(
                Class::Semantic,
                Kind::LookupTable,
                "digests of the header and the payload",
                is_true.to_string(),
            );
        }
        let unpacked = stream::unpack(payload, store)?;
        self.statements.extend(unpacked.statements);
        let rest = self.read_cpio(unpacked.data)?;
        if self.entries.is_empty() && !rest.is_empty() {
            return Err(damaged("its payload is in a format that is not read"));
        }
        self.stray(rest);
        self.describe_files(&mut header);
        for (tag, values) in header.into_iter().filter(|(tag, _)| !DERIVED.contains(tag)) {
            let (class, kind, subject) = meaning(tag);
            values.into_iter().for_each(|value| self.state(class, kind, &subject, value));
        }
        Ok(())
    }

    /// rpm goes by the header, and takes only the bytes from the archive.
    fn describe_files(&mut self, header: &mut Header) {
        let mut take = |tag: u32| header.remove(&tag).unwrap_or_default();
        let [indexes, names, directories, digests, times] =
            [DIRECTORY_INDEXES, BASE_NAMES, DIRECTORIES, DIGESTS, TIMES].map(&mut take);
        let columns = OF_FILES.map(|(tag, name)| (name, take(tag)));
        let by_path: foldhash::HashMap<_, _> =
            self.entries.iter().zip(0..).map(|(entry, at)| (entry.path.clone(), at)).collect();
        let mut rows = Vec::new();
        for (at, name) in names.iter().enumerate() {
            let directory = indexes.get(at).and_then(|index| directories.get(index.parse::<usize>().ok()?));
            let path = format!("{}{name}", directory.map_or("", |it| it.trim_start_matches('/')));
            let stated =
                columns.iter().filter_map(|(name, values)| Some((name, values.get(at).filter(|it| !it.is_empty())?)));
            let stated: Vec<_> = stated.map(|(name, value)| format!("{name} {value}")).collect();
            match by_path.get(&path).map(|&index: &usize| &mut self.entries[index]) {
                Some(entry) => (entry.attributes, entry.time) = (Some(stated.join(", ")), times.get(at).cloned()),
                None => self.state(Class::Semantic, Kind::File, format!("ghost {path}"), stated.join(", ")),
            }
            let digest = digests.get(at).filter(|it| !it.is_empty() && by_path.contains_key(&path));
            rows.extend(digest.map(|digest| Row { path, digest: digest.clone(), size: None }));
        }
        self.check_list("digests of the files", &rows, |_| true);
    }
}

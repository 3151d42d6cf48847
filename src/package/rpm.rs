//! rpm: two headers of tagged values, then a compressed cpio archive.

use super::lists::{Algorithm, Row};
use super::{Entry, Package, damaged, stream, text};
use crate::model::{Class, Kind};
use crate::util::text::{fingerprint, hex};
use std::collections::BTreeMap;
use std::io;

const LEAD: usize = 96;
const FILE_ALGORITHM: u32 = 5011;
const PAYLOAD_ALGORITHM: u32 = 5093;
const GHOST: u64 = 1 << 6;
/// The tags of the names, flags and versions of each sort of dependency.
const DEPENDENCIES: [(&str, [u32; 3]); 8] = [
    ("provides", [1047, 1112, 1113]),
    ("requires", [1049, 1048, 1050]),
    ("conflicts", [1054, 1053, 1055]),
    ("obsoletes", [1090, 1114, 1115]),
    ("recommends", [5046, 5048, 5047]),
    ("suggests", [5049, 5051, 5050]),
    ("supplements", [5052, 5054, 5053]),
    ("enhances", [5055, 5057, 5056]),
];
const DIGESTS: u32 = 1035;
const DIRECTORY_INDEXES: u32 = 1116;
const BASE_NAMES: u32 = 1117;
const DIRECTORIES: u32 = 1118;
const TIMES: u32 = 1034;
const TARGETS: u32 = 1036;
/// The tags with a value for each file that the installer applies.
const OF_FILES: [(u32, &str); 9] = [
    (1030, "mode"),
    (1033, "device"),
    (1037, "flags"),
    (1039, "user"),
    (1040, "group"),
    (1045, "verified"),
    (1097, "language"),
    (1140, "colour"),
    (5010, "capabilities"),
];
/// Sizes, inodes, classes of files, and which file brought which dependency. They follow from the files.
const DERIVED: [u32; 15] = [63, 1009, 1028, 1046, 1095, 1096, 1141, 1142, 1143, 1144, 1145, 5008, 5009, 5112, 5113];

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
        5123 | 5124 => (Class::Metadata, Kind::Id, "SHA-3 of the payload"),
        1125 | 1126 => (Class::Equivalent, Kind::Encoding, "compressor"),
        _ => (Class::Semantic, Kind::Header, match tag {
            1000 => "name", 1001 => "version", 1002 => "release", 1003 => "epoch", 1004 => "summary",
            1005 => "description", 1014 => "licence", 1022 => "architecture", 1044 => "source package",
            1023 | 1085 => "%pre", 1024 | 1086 => "%post", 1025 | 1087 => "%preun", 1026 | 1088 => "%postun",
            1080..=1082 => "changelog", 1065..=1069 | 1092 => "triggers",
            _ => return (Class::Semantic, Kind::Header, format!("tag {tag}")),
        }),
    };
    (class, kind, name.to_owned())
}

fn algorithm(header: &Header, tag: u32, default: &str) -> Option<Algorithm> {
    Some(match header.get(&tag).and_then(|values| values.first()).map_or(default, String::as_str) {
        "1" => Algorithm::Md5,
        "2" => Algorithm::Sha1,
        "8" => Algorithm::Sha256,
        "9" => Algorithm::Sha384,
        "10" => Algorithm::Sha512,
        _ => return None,
    })
}

impl<'a> Package<'a> {
    pub(super) fn read_rpm(&mut self, data: &'a [u8]) -> io::Result<()> {
        self.installs = true;
        let header_at = |at: usize| {
            data.get(at..)
                .and_then(read_header)
                .ok_or_else(|| damaged(format!("the header at byte {at} cannot be read")))
        };
        let (mut signatures, length) = header_at(LEAD)?;
        let start = LEAD + length.next_multiple_of(8);
        let (mut header, length) = header_at(start)?;
        let (signed, payload) = data[start..].split_at(length);
        self.state(Class::Semantic, Kind::Header, "lead", hex(&[&data[4..10], &data[76..80]].concat()));
        self.state(Class::Metadata, Kind::Id, "signatures", fingerprint(&data[LEAD..start]));
        let unpacked = stream::unpack(payload, self.store).map_err(|why| damaged(format!("payload: {why}")))?;
        self.statements.extend(unpacked.statements);
        let (archive, of_payload) = (unpacked.input.data, algorithm(&header, PAYLOAD_ALGORITHM, "8"));
        for (name, stated, algorithm, data) in [
            ("SHA-1 of the header", signatures.remove(&269), Some(Algorithm::Sha1), signed),
            ("SHA-256 of the header", signatures.remove(&273), Some(Algorithm::Sha256), signed),
            ("MD5 of the header and the payload", signatures.remove(&1004), Some(Algorithm::Md5), &data[start..]),
            ("digest of the payload", header.remove(&5092), of_payload, payload),
            ("digest of the unpacked payload", header.remove(&5097), of_payload, archive),
            ("SHA-512 of the payload", header.remove(&5121), Some(Algorithm::Sha512), payload),
            ("SHA-512 of the unpacked payload", header.remove(&5122), Some(Algorithm::Sha512), archive),
        ] {
            if stated.is_some_and(|stated| algorithm.is_none_or(|it| stated != [it.digest(data, self.store)])) {
                self.state(
                    Class::Semantic,
                    Kind::LookupTable,
                    "digests of the package",
                    format!("the {name} is false"),
                );
            }
        }
        let paths = self.paths(&mut header)?;
        let rest = self.read_indexed(archive, &header, &paths).and_then(|rest| self.read_cpio(rest))?;
        if rest.len() == archive.len() && !rest.is_empty() {
            return Err(damaged("its payload is in a format that is not read"));
        }
        self.stray(rest);
        self.describe_files(&mut header, paths)?;
        self.state_dependencies(&mut header);
        for (tag, values) in header.into_iter().filter(|(tag, _)| !DERIVED.contains(tag)) {
            let (class, kind, subject) = meaning(tag);
            values.into_iter().for_each(|value| self.state(class, kind, &subject, value));
        }
        Ok(())
    }

    fn state_dependencies(&mut self, header: &mut Header) {
        for (subject, tags) in DEPENDENCIES {
            let columns = tags.map(|tag| header.remove(&tag).unwrap_or_default());
            for at in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
                let [name, flags, version] =
                    columns.each_ref().map(|column| column.get(at).map_or("?", String::as_str));
                let sense = flags.parse::<usize>().ok().filter(|flags| flags & !0xe == 0);
                let relation = sense.map_or(format!("(flags {flags})"), |it| {
                    ["", "<", ">", "<>", "=", "<=", ">=", "<=>"][it >> 1].into()
                });
                self.state(Class::Semantic, Kind::Header, subject, format!("{name} {relation} {version}").trim_end());
            }
        }
    }

    fn paths(&self, header: &mut Header) -> io::Result<Vec<String>> {
        let [indexes, names, directories] =
            [DIRECTORY_INDEXES, BASE_NAMES, DIRECTORIES].map(|tag| header.remove(&tag).unwrap_or_default());
        let path = |(at, name): (usize, &String)| {
            let directory = indexes.get(at).and_then(|index| directories.get(index.parse::<usize>().ok()?));
            let path = format!("{}{name}", directory.ok_or_else(|| damaged("a file has no directory"))?);
            self.store
                .budget
                .hold(path.len())
                .map(|()| Entry::new(path.trim_start_matches('/').as_bytes(), super::Body::Directory).path)
        };
        names.iter().enumerate().map(path).collect()
    }

    /// Reads the archive of version 6 and of packages with huge files, in which an entry is only an index into the header.
    fn read_indexed(&mut self, mut data: &'a [u8], header: &Header, paths: &[String]) -> io::Result<&'a [u8]> {
        let number = |tag: u32, at: usize| header.get(&tag)?.get(at)?.parse::<u64>().ok();
        let file = |at: usize| (number(1095, at), number(1096, at));
        let is_stored = |&at: &usize| {
            number(1030, at).is_some_and(|mode| mode >> 12 == 0o10) && number(1037, at).unwrap_or(0) & GHOST == 0
        };
        // The last link to a file has its bytes.
        let last: foldhash::HashMap<_, _> = (0..paths.len()).filter(is_stored).map(|at| (file(at), at)).collect();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        while data.starts_with(b"07070X") {
            let mut read = || {
                let at = usize::from_str_radix(str::from_utf8(&self.padded(&mut data, 14, 4)?[6..]).ok()?, 16).ok()?;
                let (mode, size) = (number(1030, at)?, number(5008, at).or(number(1028, at))?);
                let has_bytes = mode >> 12 == 0o12 || last.get(&file(at)) == Some(&at);
                let content = self.padded(&mut data, if has_bytes { size } else { 0 }, 4)?;
                let entry = Entry::new(paths.get(at)?.as_bytes(), self.node(mode, [0; 2], content));
                Some((at, Entry { mode: Some(mode as u32 & 0o7777), ..entry }))
            };
            let (at, entry) = read().ok_or_else(|| damaged("an entry of the payload cannot be read"))?;
            if entry.is_file() {
                groups.entry(file(at)).or_default().push(self.entries.len());
            }
            self.add(entry)?;
        }
        groups.values().try_for_each(|group| self.link(group)).map(|()| data)
    }

    /// rpm goes by the header, and takes only the bytes from the archive.
    fn describe_files(&mut self, header: &mut Header, paths: Vec<String>) -> io::Result<()> {
        let algorithm = algorithm(header, FILE_ALGORITHM, "1");
        let mut take = |tag: u32| header.remove(&tag).unwrap_or_default();
        let [digests, times, targets] = [DIGESTS, TIMES, TARGETS].map(&mut take);
        let columns = OF_FILES.map(|(tag, name)| (name, take(tag)));
        let by_path: foldhash::HashMap<_, _> =
            self.entries.iter().zip(0..).map(|(entry, at)| (entry.path.clone(), at)).collect();
        let mut rows = Vec::new();
        for (at, path) in paths.into_iter().enumerate() {
            let stated =
                columns.iter().filter_map(|(name, values)| Some((name, values.get(at).filter(|it| !it.is_empty())?)));
            let mut stated: Vec<_> = stated.map(|(name, value)| format!("{name} {value}")).collect();
            let is_in_archive = |target: &&String| {
                by_path
                    .get(&path)
                    .is_some_and(|&index: &usize| self.entries[index].body == super::link(target.as_bytes()))
            };
            stated.extend(
                targets.get(at).filter(|it| !it.is_empty() && !is_in_archive(it)).map(|it| format!("link {it}")),
            );
            match by_path.get(&path).map(|&index: &usize| &mut self.entries[index]) {
                Some(entry) => (entry.attributes, entry.time) = (Some(stated.join(", ")), times.get(at).cloned()),
                None => self.state(Class::Semantic, Kind::File, format!("ghost {path}"), stated.join(", ")),
            }
            let digest = digests.get(at).filter(|it| !it.is_empty() && by_path.contains_key(&path));
            rows.extend(digest.map(|digest| Row { path, algorithm, digest: digest.clone(), size: None }));
        }
        self.check_list("digests of the files", &rows, |_| true)
    }
}

//! Which source file of one side stands for which of the other.

use crate::debug::read::files::{File, source_of};
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Line, Origin, Place};
use crate::runtime::names::file_stem;
use crate::util::Side;
use crate::util::paths::base_name;
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::lossy;
use foldhash::HashMap;

/// What is left of two paths without the components that they share at their ends.
fn prefixes(paths @ [a, b]: [&[u8]; 2]) -> [String; 2] {
    let shared = a.rsplit(|&byte| byte == b'/').zip(b.rsplit(|&byte| byte == b'/')).take_while(|(a, b)| a == b).count();
    paths.map(|path| match path.rsplitn(shared + 1, |&byte| byte == b'/').nth(shared) {
        None => ".".to_owned(),
        Some(b"") => "/".to_owned(),
        Some(prefix) => lossy(prefix),
    })
}

/// The absolute directories that belong to two builds, given a pair of prefixes and where each build ran.
/// `/usr` holds more than a build, so there it takes the next component too.
pub fn own_directories(prefixes: [&str; 2], homes: &[String; 2]) -> impl Iterator<Item = String> + use<> {
    const COMMON: &str = "/ /etc /home /mnt /opt /root /run /srv /tmp /usr /usr/lib /usr/local /usr/share /usr/src /var \
        /var/cache /var/lib /var/tmp";
    let is_common = |prefix: &&str| COMMON.split(' ').any(|it| it == *prefix);
    let own = |side: Side| {
        let prefix = prefixes[side];
        if !prefixes.iter().any(is_common) {
            return Some(prefix.to_owned());
        }
        let rest = std::path::Path::new(&homes[side]).strip_prefix(prefix).ok()?;
        Some(format!("{}/{}", prefix.trim_end_matches('/'), rest.iter().next().unwrap_or_default().display()))
    };
    both(own).into_iter().flatten().filter(|it| it.starts_with('/'))
}

pub fn path_finding(paths: [&[u8]; 2]) -> Draft {
    let texts = prefixes(paths);
    if paths.iter().all(|path| source_of(path) != *path) && base_name(paths[0]) != base_name(paths[1]) {
        return Draft::debug(Class::Metadata, Kind::GeneratedName, "codegen units", InDebug::CodegenUnitNames)
            .texts(paths.map(|path| lossy(base_name(path))), Place::Units);
    }
    Draft::debug(Class::Metadata, Kind::Path, &texts[0], InDebug::Directory).texts(texts, Place::DebugInfo)
}

#[derive(Default)]
pub struct FilePairing {
    /// From the id of a file of the second side to that of the first, where they differ.
    pub renames: HashMap<u64, u64>,
    pub drafts: Vec<Draft>,
}

/// Only DWARF 5 has checksums, so stamps count only within one version.
pub fn pair(files: [&[File]; 2], unit: &str, with_stamps: bool) -> FilePairing {
    let mut pairing = FilePairing::default();
    if files[0].len() == files[1].len()
        && files[0].iter().zip(files[1]).all(|(a, b)| (a.id, a.stamp) == (b.id, b.stamp))
    {
        return pairing;
    }
    let mut rest = both(|side| {
        let mut seen = foldhash::HashSet::default();
        files[side].iter().filter(|file| !file.path.is_empty() && seen.insert(file.id)).collect::<Vec<_>>()
    });
    let mut pairs = pair_by(&mut rest, Ties::InOrder, |_, file| Some(file.id));
    for components in [4, 3, 2, 1] {
        pairs.extend(pair_by(&mut rest, Ties::InOrder, |_, file| {
            Some(source_of(&file.path).rsplit(|&byte| byte == b'/').take(components).map(file_stem).collect::<Vec<_>>())
        }));
    }
    let mut told = foldhash::HashSet::default();
    for [a, b] in pairs {
        if a.id != b.id {
            pairing.renames.insert(b.id, a.id);
            pairing.drafts.extend(told.insert(prefixes([&a.path, &b.path])).then(|| path_finding([&a.path, &b.path])));
        }
        if with_stamps && a.stamp != b.stamp {
            let name = lossy(base_name(&a.path));
            pairing.drafts.push(Draft::debug(Class::Metadata, Kind::SourceChecksum, &name, InDebug::SourceChecksum));
        }
    }
    let lines: Vec<_> =
        Side::both().flat_map(|side| rest[side].iter().map(move |file| Line::on(side, lossy(&file.path)))).collect();
    // Any change in the code may bring in a file.
    let unlisted = Draft::debug(Class::Semantic, Kind::LineTable, unit, InDebug::SourceFiles).follows(Origin::Failure);
    pairing.drafts.extend((!lines.is_empty()).then(|| unlisted.details(lines)));
    pairing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prefixes_end_at_a_component() {
        assert_eq!(prefixes([b"/build/one/src/a.c", b"/build/none/src/a.c"]), ["/build/one", "/build/none"]);
        assert_eq!(prefixes([b"a.c", b"/tmp/a.c"]), [".", "/tmp"]);
    }
}

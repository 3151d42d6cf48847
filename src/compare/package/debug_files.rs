//! Debug files of a package that a debugger finds from its programs on one side only.
//!
//! Such a file is compared with its partner in any case, which says nothing of whether it still fits its program.

use super::pairing::Pair;
use crate::model::difference::InContainer;
use crate::model::{Class, Draft, Kind, Line};
use crate::package::{Body, Entry, Package};
use crate::util::Side;
use crate::util::paths::base_name;
use crate::util::sequence::both_in_parallel;
use crate::{debug, image};
use object::Object;

/// What a program records of a debug file.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    BuildId(Vec<u8>),
    /// Its name and CRC.
    Link(Vec<u8>, u32),
    SplitUnit(u64),
}

fn is_split(entry: &Entry) -> bool {
    entry.path.ends_with(".dwo")
}

fn is_debug_file(entry: &Entry) -> bool {
    entry.is_file() && (is_split(entry) || [".debug", ".dbg"].iter().any(|it| entry.path.ends_with(it)))
}

/// The key that leads to a debug file. `linked` has the names that links under `.build-id` lead to.
fn key(entry: &Entry, data: &[u8], linked: &foldhash::HashSet<&[u8]>) -> Option<Key> {
    let name = base_name(entry.path.as_bytes());
    if is_split(entry) {
        debug::split_ids(&image::load(data)?.ok()?).pop().map(Key::SplitUnit)
    } else if entry.id_pattern.is_some() || linked.contains(name) {
        Some(Key::BuildId(object::File::parse(data).ok()?.build_id().ok()??.to_vec()))
    } else {
        Some(Key::Link(name.to_vec(), crc32fast::hash(data)))
    }
}

fn linked_by_id<'p>(package: &'p Package) -> foldhash::HashSet<&'p [u8]> {
    let target = |entry: &'p Entry| match &entry.body {
        Body::Link(target) if entry.path.contains(".build-id/") => Some(base_name(target.as_bytes())),
        _ => None,
    };
    package.entries.iter().filter_map(target).collect()
}

/// Skeletons cost far more to read than the rest.
fn recorded(data: &[u8], with_skeletons: bool) -> Option<Vec<Key>> {
    let file = object::File::parse(data).ok()?;
    let id = file.build_id().ok()?.map(|id| Key::BuildId(id.to_vec()));
    let link = file.gnu_debuglink().ok()?.map(|(name, checksum)| Key::Link(name.to_vec(), checksum));
    let image = with_skeletons.then(|| image::load(data)?.ok()).flatten();
    let units = image.iter().flat_map(debug::skeletons).map(|it| Key::SplitUnit(it.id));
    Some(id.into_iter().chain(link).chain(units).collect())
}

pub fn compare(packages: &[Package; 2], pairs: &[Pair]) -> Vec<Draft> {
    let pairs: Vec<_> = pairs.iter().filter(|pair| pair.iter().all(|it| is_debug_file(it))).collect();
    if pairs.is_empty() {
        return Vec::new();
    }
    let with_skeletons = pairs.iter().any(|pair| is_split(pair[0]));
    let [a, b] = both_in_parallel(|side| {
        let programs = packages[side].entries.iter().filter(|it| !is_debug_file(it));
        let keys: foldhash::HashSet<_> =
            programs.filter_map(|it| it.read(|data| recorded(data, with_skeletons))?).flatten().collect();
        let linked = linked_by_id(&packages[side]);
        let is_found =
            |entry: &Entry| entry.read(|data| key(entry, data, &linked)).flatten().is_some_and(|it| keys.contains(&it));
        pairs.iter().map(|pair| !keys.is_empty() && is_found(pair[side])).collect::<Vec<_>>()
    });
    let draft = |at: usize| {
        let (side, path) = (Side::second_if(b[at]), &pairs[at][0].path);
        let draft = Draft::debug(Class::Unknown, Kind::Companion, path, InContainer::Companion(side));
        let why = Line::note("no program of the other package has its id, or a link with its name and CRC");
        Draft { member: Some(path.clone()), ..draft.details([why]) }
    };
    (0..pairs.len()).filter(|&at| a[at] != b[at]).map(draft).collect()
}

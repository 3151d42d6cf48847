//! Debug files of a package that a debugger finds from its programs on one side only.
//!
//! Such a file is compared with its partner in any case, which says nothing of whether it still fits its program.

use super::pairing::Pair;
use crate::model::difference::InContainer;
use crate::model::{Class, Draft, Kind, Line};
use crate::package::{Entry, Package};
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

/// How much of a debug file the programs of its package lead to.
#[derive(PartialEq, PartialOrd)]
enum Fit {
    None,
    Partial,
    Whole,
}

fn is_split(entry: &Entry) -> bool {
    entry.path.ends_with(".dwo") || entry.path.ends_with(".dwp")
}

fn name<'e>(entry: &'e Entry) -> &'e [u8] {
    base_name(entry.path.as_bytes())
}

/// The name and CRC of the debug file that a program links to.
fn link(entry: &Entry) -> Option<(Vec<u8>, u32)> {
    entry.read(|data| {
        let (name, checksum) = object::File::parse(data).ok()?.gnu_debuglink().ok()??;
        Some((name.to_vec(), checksum))
    })?
}

/// The keys that lead to a debug file, or to each unit in it.
fn own_keys(entry: &Entry, data: &[u8]) -> Option<Vec<Key>> {
    Some(if is_split(entry) {
        debug::split_ids(&image::load(data)?.ok()?).into_iter().map(Key::SplitUnit).collect()
    } else if entry.is_filed_by_id {
        vec![Key::BuildId(object::File::parse(data).ok()?.build_id().ok()??.to_vec())]
    } else {
        vec![Key::Link(name(entry).to_vec(), crc32fast::hash(data))]
    })
}

/// Skeletons cost far more to read than the rest.
fn recorded_ids(data: &[u8], with_skeletons: bool) -> Option<Vec<Key>> {
    let id = object::File::parse(data).ok()?.build_id().ok()?.map(|id| Key::BuildId(id.to_vec()));
    let image = with_skeletons.then(|| image::load(data)?.ok()).flatten();
    let units = image.iter().flat_map(debug::skeletons).map(|it| Key::SplitUnit(it.id));
    Some(id.into_iter().chain(units).collect())
}

pub fn compare(packages: &[Package; 2], pairs: &[Pair]) -> Vec<Draft> {
    let links = both_in_parallel(|side| packages[side].entries.iter().filter_map(link).collect::<Vec<_>>());
    let linked: foldhash::HashSet<_> = links.iter().flatten().map(|it| &it.0[..]).collect();
    // A debug file may have any name, even its program's.
    let is_debug_file = |entry: &Entry| {
        let has_suffix = is_split(entry) || entry.has_debug_suffix();
        entry.is_file() && (has_suffix || linked.contains(name(entry)) && link(entry).is_none())
    };
    let pairs: Vec<_> = pairs.iter().filter(|pair| pair.iter().all(|it| is_debug_file(it))).collect();
    if pairs.is_empty() {
        return Vec::new();
    }
    let with_skeletons = pairs.iter().any(|pair| is_split(pair[0]));
    let [a, b] = both_in_parallel(|side| {
        let programs = packages[side].entries.iter().filter(|it| !is_debug_file(it));
        let ids = programs.filter_map(|it| it.read(|data| recorded_ids(data, with_skeletons))?).flatten();
        let by_link = links[side].iter().map(|(name, checksum)| Key::Link(name.clone(), *checksum));
        let keys: foldhash::HashSet<_> = ids.chain(by_link).collect();
        let fit = |entry: &Entry| {
            let own = (!keys.is_empty()).then(|| entry.read(|data| own_keys(entry, data))?).flatten();
            match own.iter().flatten().filter(|it| keys.contains(it)).count() {
                0 => Fit::None,
                found if Some(found) < own.map(|it| it.len()) => Fit::Partial,
                _ => Fit::Whole,
            }
        };
        pairs.iter().map(|pair| fit(pair[side])).collect::<Vec<_>>()
    });
    let draft = |at: usize| {
        let (side, path) = (Side::second_if(b[at] > a[at]), &pairs[at][0].path);
        let draft = Draft::debug(Class::Unknown, Kind::Companion, path, InContainer::Companion(side));
        let why = Line::note("no program of the other package has its id, or a link with its name and CRC");
        Draft { member: Some(path.clone()), ..draft.details([why]) }
    };
    (0..pairs.len()).filter(|&at| a[at] != b[at]).map(draft).collect()
}

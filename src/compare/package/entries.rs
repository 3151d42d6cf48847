//! The entries of two packages.

use super::unreadable;
use crate::compare::{Nesting, Place, queue};
use crate::input::tree::ACTING_BITS;
use crate::input::{Contents, Input};
use crate::model::difference::{InContainer, InPackage};
use crate::model::{Class, Draft, Kind, Line, Options, Picture, Report};
use crate::package::{Body, Entry, Package};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::{Ties, both, displaced, pair_by};
use crate::util::text::some_of;

/// A path without its versions and hashes: `libcrypto-1a2b3c4d.so.3` gives `libcrypto-.so.`.
fn stem(path: &str) -> String {
    let is_generated = |word: &str| {
        word.contains(|it: char| it.is_ascii_digit()) && word.chars().all(|it| it.is_ascii_hexdigit() || it == '.')
    };
    let words = path.split_inclusive(|it: char| !it.is_ascii_alphanumeric());
    let kept = words.map(|word| match word.trim_end_matches(|it: char| !it.is_ascii_alphanumeric()) {
        bare if is_generated(bare) => word[bare.len()..].trim_end_matches('.'),
        _ => word,
    });
    kept.collect()
}

fn noun<'e>(entry: &'e Entry) -> &'e str {
    match &entry.body {
        Body::File(_) | Body::OnDisk(_) => "file",
        Body::Link(_) => "link",
        Body::Directory => "directory",
        Body::Special(noun) => noun,
    }
}

fn about(entry: &Entry, class: Class, kind: Kind, difference: impl Into<crate::model::Difference>) -> Draft {
    Draft { member: Some(entry.path.clone()), ..Draft::new(class, kind, &entry.path, difference) }
}

pub fn compare(packages: &[Package; 2], nesting: Nesting, options: &Options) -> Report {
    let entry = |side: Side, at: usize| &packages[side].entries[at];
    let mut rest = both(|side| (0..packages[side].entries.len()).collect::<Vec<_>>());
    // Of entries with one path the last wins, so they pair in their order.
    let mut pairs = pair_by(&mut rest, Ties::InOrder, |side, at| Some(&entry(side, at).path));
    let mut drafts = order(packages, &pairs);
    let mut renamed =
        pair_by(&mut rest, Ties::Leave, |side, at| Some((stem(&entry(side, at).path), noun(entry(side, at)))));
    renamed.extend(pair_by(&mut rest, Ties::Leave, |side, at| {
        entry(side, at).data().filter(|it| !it.is_empty()).map(digest)
    }));
    drafts.extend(renamings(renamed.iter().map(|pair| both(|side| entry(side, pair[side])))));
    pairs.extend(renamed);
    let mut pairs: Vec<_> = pairs.into_iter().map(|pair| both(|side| entry(side, pair[side]))).collect();
    drafts.extend(exchanged_rivals(&mut pairs));
    for side in Side::both() {
        drafts.extend(packages[side].damage.as_ref().map(|why| unreadable(side, why)));
        // What seems to be missing from a damaged package may lie behind the damage.
        if packages[side.other()].damage.is_none() {
            drafts.extend(lone(&packages[side], &rest[side], side));
        }
    }
    let installs = packages.iter().any(|package| package.installs);
    drafts.extend(pairs.iter().flat_map(|&pair| headers(pair, installs)));
    drafts.extend(of_builder(&pairs, installs));
    let mut report = Report::from_iter(drafts);
    for one in queue::map(&pairs, &options.progress, |&pair| contents(pair, nesting, options)) {
        report.absorb(one);
        Picture::select(&mut report.pictures);
    }
    report
}

/// The directories above a path.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

fn order(packages: &[Package; 2], pairs: &[[usize; 2]]) -> Vec<Draft> {
    let entry = |pair: &[usize; 2]| &packages[0].entries[pair[0]];
    let moved = displaced(&pairs.iter().map(|pair| pair[1]).collect::<Vec<_>>());
    if moved.is_empty() {
        return Vec::new();
    }
    // A file that is written through a link lands elsewhere if it comes first.
    let links = pairs.iter().filter(|pair| matches!(entry(pair).body, Body::Link(_)));
    let links: foldhash::HashMap<_, _> = links.map(|pair| (entry(pair).path.as_str(), pair)).collect();
    let passes_link = |pair: &&[usize; 2]| {
        ancestors(&entry(pair).path)
            .filter_map(|above| links.get(above))
            .any(|link| (link[0] < pair[0]) != (link[1] < pair[1]))
    };
    let names = some_of(moved.iter().map(|&at| entry(&pairs[at]).path.clone()));
    let permuted =
        Draft::new(Class::Ordering, Kind::Layout, "entries", InPackage::Permuted { count: moved.len(), names });
    let crossings = pairs
        .iter()
        .filter(passes_link)
        .map(|pair| about(entry(pair), Class::Semantic, Kind::File, InPackage::PassesLink));
    crossings.chain([permuted]).collect()
}

/// Finds entries that are unpacked to one path and only changed places, and pairs them by their content.
fn exchanged_rivals(pairs: &mut [[&Entry; 2]]) -> Vec<Draft> {
    let mut by_path = std::collections::BTreeMap::<_, Vec<usize>>::new();
    for (at, [a, b]) in pairs.iter().enumerate().filter(|(_, [a, b])| a.path == b.path && a.data().is_some()) {
        by_path.entry(a.installed_path()).or_default().extend(b.data().map(|_| at));
    }
    let mut drafts = Vec::new();
    for rivals in by_path.into_values().filter(|rivals| rivals.len() > 1) {
        let mut rest = both(|side| rivals.iter().map(|&at| pairs[at][side]).enumerate().collect::<Vec<_>>());
        let by_content = pair_by(&mut rest, Ties::InOrder, |_, (_, entry)| entry.data());
        if rest[0].is_empty() && by_content.iter().any(|[a, b]| a.0 != b.0) {
            drafts.push(about(pairs[rivals[0]][0], Class::Semantic, Kind::File, InPackage::Rivals));
            by_content.into_iter().for_each(|[a, b]| pairs[rivals[a.0]] = [a.1, b.1]);
        }
    }
    drafts
}

/// One finding for a renamed directory, and not one for each file in it.
fn renamings<'e>(pairs: impl Iterator<Item = [&'e Entry<'e>; 2]>) -> Vec<Draft> {
    let mut told = foldhash::HashSet::default();
    let renaming = |pair: [&Entry; 2]| {
        let shared = pair[0].path.rsplit('/').zip(pair[1].path.rsplit('/')).take_while(|(a, b)| a == b).count();
        let names = pair.map(|entry| entry.path.rsplitn(shared + 1, '/').nth(shared).unwrap_or("").to_owned());
        let draft = Draft::new(Class::Semantic, Kind::File, &names[0], InPackage::Renamed);
        told.insert(names.clone()).then(|| Draft { member: Some(names[0].clone()), ..draft.values(names) })
    };
    pairs.filter_map(renaming).collect()
}

fn lone(package: &Package, lone: &[usize], side: Side) -> Vec<Draft> {
    let filled: foldhash::HashSet<_> = package.entries.iter().flat_map(|entry| ancestors(&entry.path)).collect();
    // Unpacking makes the directories above a file anyway.
    let is_implied = |entry: &Entry| {
        entry.body == Body::Directory
            && (entry.path == "." || filled.contains(entry.path.as_str()))
            && entry.mode.is_none_or(|mode| mode & 0o7777 == 0o755 || !package.installs && mode & 0o7000 == 0)
    };
    let entries = lone.iter().map(|&at| &package.entries[at]).filter(|entry| !is_implied(entry));
    entries
        .map(|entry| about(entry, Class::Semantic, Kind::File, InContainer::Lone(noun(entry).to_owned())).only_on(side))
        .collect()
}

fn differing<T: PartialEq>([a, b]: [Option<T>; 2]) -> Option<[T; 2]> {
    Some([a?, b?]).filter(|[a, b]| a != b)
}

fn headers(pair @ [a, b]: [&Entry; 2], installs: bool) -> Vec<Draft> {
    let semantic = |difference: InContainer, values| about(a, Class::Semantic, Kind::File, difference).values(values);
    let mut drafts = Vec::new();
    match (&a.body, &b.body) {
        _ if noun(a) != noun(b) => return vec![semantic(InContainer::EntryType, pair.map(|it| noun(it).to_owned()))],
        (Body::Link(one), Body::Link(other)) if one != other => {
            drafts.push(semantic(InContainer::Link { is_mapped: false }, [one.clone(), other.clone()]));
        }
        _ => {}
    }
    let modes = differing(pair.map(|entry| entry.mode)).filter(|[a, b]| installs || (a ^ b) & ACTING_BITS != 0);
    let attributes = differing(pair.map(|entry| entry.attributes.clone())).filter(|_| installs);
    let describe = |side: Side| {
        let mode = modes.map(|modes| format!("mode {:04o}", modes[side]));
        Vec::from_iter(mode.into_iter().chain(attributes.as_ref().map(|it| it[side].clone()))).join(", ")
    };
    drafts.extend(
        (modes.is_some() || attributes.is_some()).then(|| semantic(InPackage::Attributes.into(), both(describe))),
    );
    if a.path == b.path && a.linked_to != b.linked_to {
        let describe = |entry: &Entry| {
            entry.linked_to.as_ref().map_or("a file of its own".to_owned(), |it| format!("one file with {it}"))
        };
        let class = if installs { Class::Semantic } else { Class::Metadata };
        drafts.push(about(a, class, Kind::File, InPackage::Attributes).values(pair.map(describe)));
    }
    drafts
}

/// What the builder's clock, account and umask decide, as one finding each.
fn of_builder(pairs: &[[&Entry; 2]], installs: bool) -> Vec<Draft> {
    let sum_up = |kind, subject: &str, value: &dyn Fn(&Entry) -> Option<String>| {
        let mut found = pairs.iter().filter_map(|pair| Some((pair[0], differing(pair.map(value))?)));
        let (first, values) = found.next()?;
        let draft = Draft::new(Class::Metadata, kind, subject, InPackage::OfEntries(1 + found.count()));
        Some(draft.details([Line::note(&first.path)]).values(values))
    };
    let owners = || sum_up(Kind::Header, "owners and attributes", &|entry| entry.attributes.clone());
    let modes =
        || sum_up(Kind::Header, "permissions", &|entry| Some(format!("mode {:04o}", entry.mode? & !ACTING_BITS)));
    let of_account = if installs { [None, None] } else { [owners(), modes()] };
    of_account.into_iter().chain([sum_up(Kind::Timestamp, "times", &|entry| entry.time.clone())]).flatten().collect()
}

fn contents(pair: [&Entry; 2], nesting: Nesting, options: &Options) -> Report {
    let opened =
        pair.map(|entry| if let Body::OnDisk(path) = &entry.body { Some(Contents::open_regular(path)) } else { None });
    let mut inputs = Vec::new();
    for side in Side::both() {
        inputs.push(match (pair[side].data(), &opened[side]) {
            (Some(data), _) => Input { data, path: None, map: None },
            (_, Some(Ok(data))) => Input { data, path: None, map: Some(data) },
            (_, Some(Err(why))) => return Report::from_iter([unreadable(side, format!("{}: {why}", pair[side].path))]),
            _ => return Report::default(),
        });
    }
    let mut report = crate::compare::files([inputs[0], inputs[1]], Place::Installed, nesting, options);
    report.within_member(&pair[0].path);
    report
}

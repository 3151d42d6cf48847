//! What two packages record of their entries: paths, order, modes, owners and times.

use super::pairing::Pairing;
use super::unreadable;
use crate::input::tree::ACTING_BITS;
use crate::model::difference::{Clock, Entries, InContainer, InPackage};
use crate::model::{Class, Draft, Kind, Line, Reason};
use crate::package::{Body, Entry, Package};
use crate::util::Side;
use crate::util::paths::destination;
use crate::util::sequence::{both, displaced};
use crate::util::text::some_of;
use std::cell::LazyCell;

fn about(entry: &Entry, class: Class, kind: Kind, difference: impl Into<crate::model::Difference>) -> Draft {
    Draft { member: Some(entry.path.clone()), ..Draft::new(class, kind, &entry.path, difference) }
}

pub fn compare(packages: &[Package; 2], pairing: &Pairing) -> Vec<Draft> {
    let pairs = &pairing.pairs;
    let mut drafts = order(packages, &pairing.by_path);
    drafts.extend(renamings(pairing.renamed.iter().copied()));
    drafts.extend(pairing.exchanged.iter().map(|entry| about(entry, Class::Semantic, Kind::File, InPackage::Rivals)));
    for side in Side::both() {
        drafts.extend(packages[side].damage.as_ref().map(|why| unreadable(side, why)));
        // What seems to be missing from a damaged package may lie behind the damage.
        if packages[side.other()].damage.is_none() {
            drafts.extend(lone(&packages[side], &pairing.lone[side], side));
        }
    }
    let installs = packages.iter().any(|package| package.installs);
    drafts.extend(pairs.iter().flat_map(|&pair| headers(pair, installs)));
    drafts.extend(of_builder(pairs, installs));
    drafts
}

/// The directories above a path.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

/// For each path, the position on each side of the first entry that is there or below it.
fn first_makers<'e>(entries: impl Iterator<Item = (&'e str, [usize; 2])>) -> foldhash::HashMap<&'e str, [usize; 2]> {
    let mut firsts = foldhash::HashMap::<_, [usize; 2]>::default();
    for (path, positions) in entries {
        for made in ancestors(path).chain([path]) {
            let first = firsts.entry(made).or_insert(positions);
            *first = both(|side| first[side].min(positions[side]));
        }
    }
    firsts
}

fn order(packages: &[Package; 2], pairs: &[[usize; 2]]) -> Vec<Draft> {
    let entry = |pair: &[usize; 2]| &packages[0].entries[pair[0]];
    let moved = displaced(&pairs.iter().map(|pair| pair[1]).collect::<Vec<_>>());
    if moved.is_empty() {
        return Vec::new();
    }
    // The links of an image's lower layers are in place too.
    let targets = pairs.iter().map(entry).filter_map(|it| match &it.body {
        Body::Link(to) => Some((it.installed_path(), to.as_str())),
        _ => None,
    });
    let targets = foldhash::HashMap::from_iter(targets);
    // A file lands elsewhere if it comes before a link on its way, or before the directory that replaces one.
    let links = pairs.iter().filter(|pair| targets.contains_key(entry(pair).installed_path()));
    let links: foldhash::HashMap<_, _> = links.map(|pair| (entry(pair).path.as_str(), pair)).collect();
    // Nor is it unpacked through a link that leads nowhere yet.
    let made = LazyCell::new(|| first_makers(pairs.iter().map(|pair| (entry(pair).installed_path(), *pair))));
    let target = |path: &str| targets.get(path).copied();
    let passes_link = |pair: &&[usize; 2]| {
        let passes = |other: &[usize; 2]| (other[0] < pair[0]) != (other[1] < pair[1]);
        let passes_target = |link: &[usize; 2]| {
            made.get(destination(&format!("{}/", entry(link).installed_path()), target).as_str()).is_some_and(passes)
        };
        ancestors(&entry(pair).path).filter_map(|above| links.get(above)).any(|it| passes(it) || passes_target(it))
    };
    let names = some_of(moved.iter().map(|&at| entry(&pairs[at]).path.clone()));
    let permuted =
        Draft::new(Class::Ordering, Kind::Layout, "entries", InPackage::Permuted { count: moved.len(), names });
    let crossings = pairs
        .iter()
        .filter(passes_link)
        .map(|pair| about(entry(pair), Class::Semantic, Kind::File, InPackage::PassesLink));
    let mut written = foldhash::HashMap::default();
    let overwrites = |pair: &&[usize; 2]| {
        let own = entry(pair);
        let place = || (&own.path[..own.layer], destination(own.installed_path(), target));
        let earlier = (own.body != Body::Directory).then(|| written.insert(place(), **pair)).flatten();
        earlier.is_some_and(|earlier| {
            entry(&earlier).path != entry(pair).path && (earlier[0] < pair[0]) != (earlier[1] < pair[1])
        })
    };
    let rivals =
        pairs.iter().filter(overwrites).map(|pair| about(entry(pair), Class::Semantic, Kind::File, InPackage::Rivals));
    crossings.chain(rivals).chain([permuted.because(Reason::EntryOrder(Entries::Package))]).collect()
}

/// One finding for a renamed directory, and not one for each file in it.
fn renamings<'e>(pairs: impl Iterator<Item = [&'e Entry<'e>; 2]>) -> Vec<Draft> {
    let mut told = foldhash::HashSet::default();
    let renaming = |pair: [&Entry; 2]| {
        let shared = pair[0].path.rsplit('/').zip(pair[1].path.rsplit('/')).take_while(|(a, b)| a == b).count();
        // Something is left of each path.
        let shared = pair.iter().fold(shared, |shared, entry| shared.min(entry.path.matches('/').count()));
        let names = pair.map(|entry| entry.path.rsplitn(shared + 1, '/').nth(shared).unwrap_or("").to_owned());
        let draft = Draft::new(Class::Semantic, Kind::File, &names[0], InPackage::Renamed);
        told.insert(names.clone()).then(|| Draft { member: Some(names[0].clone()), ..draft.values(names) })
    };
    pairs.filter_map(renaming).collect()
}

fn lone(package: &Package, lone: &[&Entry], side: Side) -> Vec<Draft> {
    let filled: foldhash::HashSet<_> = package.entries.iter().flat_map(|entry| ancestors(&entry.path)).collect();
    // Unpacking makes the directories above a file anyway. An installer also gives them an owner.
    let is_implied = |entry: &Entry| {
        entry.body == Body::Directory
            && (entry.path == "." || filled.contains(entry.path.as_str()) && !package.installs && !package.is_zip)
            && entry.mode.is_none_or(|mode| mode & 0o7777 == 0o755 || !package.installs && mode & 0o7000 == 0)
    };
    let entries = lone.iter().filter(|entry| !is_implied(entry));
    entries
        .map(|entry| {
            about(entry, Class::Semantic, Kind::File, InContainer::Lone(entry.noun().to_owned())).only_on(side)
        })
        .collect()
}

fn differing<T: PartialEq>([a, b]: [Option<T>; 2]) -> Option<[T; 2]> {
    Some([a?, b?]).filter(|[a, b]| a != b)
}

fn headers(pair @ [a, b]: [&Entry; 2], installs: bool) -> Vec<Draft> {
    let semantic = |difference: InContainer, values| about(a, Class::Semantic, Kind::File, difference).values(values);
    let mut drafts = Vec::new();
    match (&a.body, &b.body) {
        _ if a.noun() != b.noun() => {
            return vec![semantic(InContainer::EntryType, pair.map(|it| it.noun().to_owned()))];
        }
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
        let reason = if kind == Kind::Timestamp { Reason::Stamp(Clock::Entries) } else { Reason::Account };
        Some(draft.details([Line::note(&first.path)]).values(values).because(reason))
    };
    let owners = || sum_up(Kind::Header, "owners and attributes", &|entry| entry.attributes.clone());
    let modes =
        || sum_up(Kind::Header, "permissions", &|entry| Some(format!("mode {:04o}", entry.mode? & !ACTING_BITS)));
    let of_account = if installs { [None, None] } else { [owners(), modes()] };
    of_account.into_iter().chain([sum_up(Kind::Timestamp, "times", &|entry| entry.time.clone())]).flatten().collect()
}

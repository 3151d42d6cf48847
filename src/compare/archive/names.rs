//! Members that have another name in the other archive.
//!
//! A linker script can pick a member by its name, so only the parts that tools are known to make up are metadata.

use super::pairing::{Pair, Pairing};
use crate::input::nature;
use crate::model::difference::InArchive;
use crate::model::{Class, Draft, Kind, Reason, Stage};
use crate::util::paths::base_name;
use crate::util::sequence::both;
use crate::util::text::{lossy, some_of};
use object::{Object, ObjectSection};
use std::collections::BTreeMap;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Renaming {
    CodegenUnit,
    Directory,
    Prefix([String; 2]),
    Other,
}

/// The name without what rustc makes up.
pub fn family(name: &[u8]) -> &[u8] {
    [&b".rcgu.o"[..], b".rcgu.dwo"].into_iter().find(|ending| name.ends_with(ending)).unwrap_or(name)
}

fn has_imports(data: &[u8]) -> bool {
    let is_import = |section: object::Section| section.name_bytes().is_ok_and(|name| name.starts_with(b".idata$"));
    object::File::parse(data).is_ok_and(|file| file.sections().any(is_import))
}

/// What dlltool puts before the names of a head, a tail and a stub, and the rest.
pub fn prefix<'n>(name: &'n [u8], data: &[u8]) -> Option<(&'n [u8], &'n [u8])> {
    let stem = name.strip_suffix(b".o")?;
    let digits = stem.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let length = match &stem[..stem.len() - digits] {
        [before @ .., b's'] if digits >= 5 && has_imports(data) => before.len(),
        [before @ .., b'h' | b't'] if digits == 0 && has_imports(data) => before.len(),
        _ => return None,
    };
    Some(name.split_at(length))
}

fn after_hash(name: &str) -> Option<&str> {
    let (hash, rest) = name.split_once('-')?;
    (hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(rest)
}

fn renaming(pair: &Pair) -> Option<Renaming> {
    let names @ [a, b] = pair.members.map(|member| member.name());
    let is_object = |data| nature::identify(data).is_some_and(|(_, stage)| stage == Stage::Object);
    Some(match both(|side| prefix(names[side], pair.members[side].data())) {
        _ if a == b => return None,
        _ if family(a) == family(b) => Renaming::CodegenUnit,
        _ if base_name(a) == base_name(b) && pair.members.iter().all(|it| is_object(it.data())) => Renaming::Directory,
        [Some(a), Some(b)] if a.1 == b.1 => Renaming::Prefix([a.0, b.0].map(lossy)),
        _ => Renaming::Other,
    })
}

pub fn compare(pairing: &Pairing) -> Vec<Draft> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (renaming, pair) in pairing.pairs.iter().filter_map(|pair| Some((renaming(pair)?, pair))) {
        groups.entry(renaming).or_default().push((pair.name.as_str(), pair.members.map(|it| lossy(it.name()))));
    }
    let mut drafts = Vec::from_iter((!groups.is_empty()).then(|| sorted_imports(pairing)).flatten());
    for (renaming, changes) in groups {
        let listed =
            |kind, subject, reason| super::headers::listed(kind, subject, &changes).map(|it| it.because(reason));
        match renaming {
            Renaming::CodegenUnit => drafts.extend(listed(Kind::GeneratedName, "codegen units' names", None)),
            Renaming::Directory => drafts.extend(listed(Kind::Path, "member directories", Some(Reason::MemberPaths))),
            Renaming::Prefix(prefixes) => {
                drafts.extend(listed(Kind::GeneratedName, "member names", Some(Reason::MemberPrefixes(prefixes))))
            }
            Renaming::Other => drafts.extend(changes.into_iter().map(|(name, values)| {
                let [a, b] = values.each_ref().map(|it| after_hash(it));
                let reason = (a.is_some() && a == b).then_some(Reason::MemberHashes);
                let draft = Draft::new(Class::Unknown, Kind::File, name, InArchive::Renamed).values(values);
                Draft { member: Some(name.to_owned()), ..draft.because(reason) }
            })),
        }
    }
    drafts
}

/// Linkers for Windows sort the pieces of an import table by the names of their members.
fn sorted_imports(pairing: &Pairing) -> Option<Draft> {
    let imports: Vec<_> = pairing.pairs.iter().filter(|pair| has_imports(pair.members[0].data())).collect();
    let orders = both(|side| {
        let mut order = imports.clone();
        order.sort_by_key(|pair| pair.members[side].name());
        order.into_iter().map(|pair| pair.name.clone()).collect::<Vec<_>>()
    });
    let draft = Draft::new(Class::Semantic, Kind::LinkOrder, ".idata", InArchive::Contributors);
    (orders[0] != orders[1]).then(|| draft.values(orders.map(|order| some_of(order.into_iter()))))
}

//! Two files of a kind that is not understood.

use crate::input::{Input, nature};
use crate::model::difference::InContainer;
use crate::model::{Class, Draft, Kind, Line, Part, Report};

pub fn compare(inputs: [Input; 2]) -> Report {
    let [a, b] = inputs.map(|input| input.data);
    if a == b {
        return Report::default();
    }
    let name = |data: &[u8]| match nature::identify(data) {
        Some((name, _)) => Some(name),
        None if data.is_empty() => Some("empty"),
        None => nature::as_text(data).map(|_| "text"),
    };
    let names = [name(a), name(b)];

    let describes = |name: &Option<&str>| name.is_some_and(|name| name.ends_with("PDB file"));
    let part = if names.iter().all(describes) { Part::Debug } else { Part::Program };
    Report::from_iter([Draft::new(Class::Unknown, Kind::File, "contents", InContainer::Bytes(names))
        .part(part)
        .details([whereat(a, b)])])
}

/// Two members that lie within too many containers to be opened.
pub fn too_deep(inputs: [Input; 2]) -> Report {
    let [a, b] = inputs.map(|input| input.data);

    let draft = || Draft::new(Class::Unknown, Kind::Damage, "contents", InContainer::TooDeep).details([whereat(a, b)]);
    (a != b).then(draft).into_iter().collect()
}

fn whereat(a: &[u8], b: &[u8]) -> Line {
    let at = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    Line::note(format!("{} and {} bytes, which first differ at offset {at:#x}", a.len(), b.len()))
}

//! Two files of a kind that is not understood.

use crate::input::{Input, nature};
use crate::model::{Class, Draft, Kind, Line, Part, Report};
use crate::util::limits::CONTAINER_NESTING;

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
    let summary = match names {
        [None, None] => "the files are of no known format, and their bytes differ".to_owned(),
        [Some(a), Some(b)] if a == b => format!("each file is {a}, which is compared as bytes, and they differ"),
        _ => {
            let [a, b] = names.map(|name| name.unwrap_or("of no known format"));
            format!("the first file is {a} and the second is {b}")
        }
    };
    let describes = |name: &Option<&str>| name.is_some_and(|name| name.ends_with("PDB file"));
    let part = if names.iter().all(describes) { Part::Debug } else { Part::Program };
    Report::from_iter([Draft::new(Class::Unknown, Kind::File, "contents", summary).part(part).details([whereat(a, b)])])
}

/// Two members that lie within too many containers to be opened.
pub fn too_deep(inputs: [Input; 2]) -> Report {
    let [a, b] = inputs.map(|input| input.data);
    let summary = format!("the bytes differ, within more than {CONTAINER_NESTING} levels of containers");
    let draft = || Draft::new(Class::Unknown, Kind::Damage, "contents", summary).details([whereat(a, b)]);
    (a != b).then(draft).into_iter().collect()
}

fn whereat(a: &[u8], b: &[u8]) -> Line {
    let at = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    Line::note(format!("{} and {} bytes, which first differ at offset {at:#x}", a.len(), b.len()))
}

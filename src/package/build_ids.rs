//! Paths and fields that hold a build id, which follows from the file that has it.
//!
//! rpm adds a link `.build-id/ab/cdef…` for each program, and a debug package keeps its files under such names.

use super::{Body, Entry, Package};
use crate::util::paths::destination;
use crate::util::text::hex;
use object::Object;

const FOLDER: &str = ".build-id/";

/// What comes before an id in a path, the id, and what comes after it.
fn split(path: &str) -> Option<(&str, String, &str)> {
    let (before, rest) = path.split_at(path.rfind(FOLDER)? + FOLDER.len());
    let (first, rest) = rest.split_once('/').filter(|(first, _)| first.len() == 2)?;
    let (second, after) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
    Some((before, format!("{first}{second}"), after))
}

/// The path that a link to a debug file leads to, and the id that names the link.
fn filed(link: &Entry) -> Option<(String, String)> {
    let (Body::Link(target), (_, id, ".debug")) = (&link.body, split(&link.path)?) else { return None };
    let start = if target.starts_with('/') { &link.path[..link.layer] } else { link.path.rsplit_once('/')?.0 };
    Some((destination(&format!("{start}/{target}"), |_| None), id))
}

impl Package<'_> {
    /// Puts the path of a file in place of its id. Gives all the ids.
    pub(super) fn follow_build_ids(&mut self) -> foldhash::HashSet<String> {
        if !self.entries.iter().any(|entry| entry.path.contains(FOLDER)) {
            return Default::default();
        }
        let links: foldhash::HashSet<_> = self.entries.iter().filter_map(filed).collect();
        let mut owners = foldhash::HashMap::<String, Option<String>>::default();
        for entry in &mut self.entries {
            let id = |data: &[u8]| Some(hex(object::File::parse(data).ok()?.build_id().ok()??));
            let Some(id) = entry.read(id).flatten() else { continue };
            let place = split(&entry.path).filter(|(_, named, _)| *named == id);
            entry.id_pattern = place.map(|(before, _, after)| format!("{before}*{after}"));
            entry.is_filed_by_id =
                entry.id_pattern.is_some() || links.contains(&(destination(&entry.path, |_| None), id.clone()));
            let owner = owners.entry(id).or_default();
            if entry.id_pattern.is_none() && owner.as_ref().is_none_or(|first| *first > entry.path) {
                *owner = Some(entry.path.clone());
            }
        }
        let stand_in = |id: &str| {
            let owner = owners.get(id)?.as_ref()?;
            self.store.budget.hold(owner.len()).ok().map(|()| format!("[id of {owner}]"))
        };
        let rewrite = |path: &mut String| {
            if let Some(plain) =
                split(path).and_then(|(before, id, after)| Some([before, &stand_in(&id)?, after].concat()))
            {
                *path = plain;
            }
        };
        let mut folders = foldhash::HashSet::default();
        self.entries.retain_mut(|entry| match &mut entry.body {
            Body::Link(target) => {
                [target, &mut entry.path].into_iter().for_each(rewrite);
                true
            }
            // The folders for an id's first two digits count as one where they are alike.
            Body::Directory if entry.path.rsplit_once(FOLDER).is_some_and(|(_, name)| name.len() == 2) => {
                entry.path.replace_range(entry.path.len() - 2.., "*");
                folders.insert((entry.path.clone(), entry.mode, entry.attributes.clone()))
            }
            _ => true,
        });
        for statement in &mut self.statements {
            if let Some((before, id)) = statement.value.rsplit_once(' ').and_then(|(it, id)| Some((it, stand_in(id)?)))
            {
                statement.value = format!("{before} {id}");
            }
        }
        owners.into_keys().collect()
    }
}

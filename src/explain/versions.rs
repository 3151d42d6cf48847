//! Paths that differ in a version: that of a dependency, or of the compiler.

use crate::model::{Draft, Reason};
use crate::runtime::names::demangle;
use regex::Regex;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub fn in_paths(texts: [&str; 2]) -> Option<Reason> {
    static COMPILER: LazyLock<Regex> = LazyLock::new(|| {
        let homes =
            r"/rustc/[0-9a-f]{40}|/lib/gcc(-cross)?/[\w-]+/[\d.]+|/include/([\w-]+/)?c\+\+/[\d.]+|/clang/[\d.]+";
        Regex::new(&format!("(?-u)({homes})(/|$)")).expect("the pattern is valid")
    });
    static RELEASE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)/([A-Za-z][\w+-]*?)(?:-|@v)(\d+\.\d[\w.+~-]*)").expect("the pattern is valid")
    });
    if let [Some(a), Some(b)] = texts.map(|text| COMPILER.find(text).map(|home| home.as_str().trim_end_matches('/')))
        && a != b
    {
        return Some(Reason::Toolchain([a, b].map(str::to_owned)));
    }
    let [a, b] = texts.map(|text| {
        let releases = RELEASE.captures_iter(text).map(|found| found.extract().1);
        releases.map(|[name, version]| (name, version)).collect::<BTreeMap<_, _>>()
    });
    let (name, version) = a.iter().find(|(name, version)| b.get(*name).is_some_and(|other| other != *version))?;
    Some(Reason::Dependency { name: name.to_string(), versions: [version, b[name]].map(str::to_owned) })
}

/// By their names as a namespace spells them.
pub struct Dependencies(BTreeMap<String, Reason>);

impl Dependencies {
    pub fn gather<'t>(texts: impl Iterator<Item = [&'t str; 2]>, drafts: &[Draft]) -> Self {
        let named = |reason: Reason| match &reason {
            Reason::Dependency { name, .. } => Some((name.replace('-', "_"), reason)),
            _ => None,
        };
        let stated = drafts.iter().filter_map(|draft| draft.reason.as_deref()).cloned();
        // What a file states comes last, and so replaces what its paths suggest.
        Dependencies(texts.filter_map(in_paths).chain(stated).filter_map(named).collect())
    }

    /// The dependency in whose crate or namespace a finding's symbol lies.
    pub fn owning(&self, draft: &Draft) -> Option<Reason> {
        let name = demangle(draft.symbol.as_ref().filter(|_| !self.0.is_empty())?.as_bytes());
        let name = name.trim_start_matches('<').replace('-', "_");
        // A Go function's name begins with its package's path.
        let mut owners = name.match_indices(['.', '/']).chain(name.match_indices("::").take(1));
        owners.find_map(|(end, _)| self.0.get(&name[..end])).cloned()
    }
}

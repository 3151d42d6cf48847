//! Which entries of a package are compared.
//!
//! A pattern reaches inside only as `PACKAGE!/PATH`, so one that was written for directories leaves out no more.

use crate::model::{Options, Pattern, Shard};
use std::path::Path;

#[derive(Default)]
pub struct Selection {
    /// Its patterns are those for the entries.
    inside: Options,
    pub shard: Option<Shard>,
}

impl Selection {
    /// `names` are those by which patterns know the package. A package within another has none.
    pub fn new(names: &[&Path], shard: Option<Shard>, options: &Options) -> Self {
        let inner = |patterns: &[Pattern]| {
            let applying = |(outer, inner): (Pattern, _)| names.iter().any(|name| outer.matches(name)).then_some(inner);
            patterns.iter().filter_map(crate::compare::tree::parts).filter_map(applying).collect()
        };
        let is_whole = names.iter().any(|name| options.include.iter().any(|pattern| pattern.matches(name)));
        let include = if is_whole { Vec::new() } else { inner(&options.include) };
        let inside = Options { include, exclude: inner(&options.exclude), ..Options::default() };
        Selection { inside, shard: shard.filter(|_| !names.is_empty()) }
    }

    pub fn takes(&self, path: &str) -> bool {
        self.is_everything() || self.inside.includes(path.as_ref()) && !self.inside.excludes(path.as_ref())
    }

    pub fn is_everything(&self) -> bool {
        self.inside.include.is_empty() && self.inside.exclude.is_empty()
    }

    /// The first shard tells all that is not in the content of an entry.
    pub fn has_structure(&self) -> bool {
        self.shard.is_none_or(|shard| shard.index == 1)
    }
}

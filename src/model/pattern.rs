//! Patterns for the paths of files and the names of things.

use crate::model::Error;
use globset::{GlobBuilder, GlobSet};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A glob for relative paths, as in `.gitignore`.
///
/// One without a slash matches a name at any depth. `*` stays within a name and `**` crosses directories.
/// What matches a directory matches everything in it. In a list, one that starts with `!` takes back what earlier
/// ones matched.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern {
    text: String,
    globs: GlobSet,
}

impl Pattern {
    /// Whether it matches the path, or a directory above it.
    pub fn matches(&self, path: impl AsRef<Path>) -> bool {
        !self.is_negated() && self.covers(path.as_ref())
    }

    /// Whether it starts with `!`. Such a pattern matches nothing on its own.
    pub fn is_negated(&self) -> bool {
        self.text.starts_with('!')
    }

    pub(crate) fn covers(&self, path: &Path) -> bool {
        self.globs.is_match(path)
    }

    /// Whether it fits the path itself, rather than a directory above it.
    pub(crate) fn names(&self, path: &Path) -> bool {
        self.globs.matches(path).contains(&0)
    }

    /// The pattern as it was written.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl std::str::FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |reason: String| Error::Pattern { pattern: text.to_owned(), reason };
        let glob = text.strip_prefix('!').or(text.strip_prefix('\\').filter(|rest| rest.starts_with('!')));
        let whole = glob.unwrap_or(text).trim_end_matches('/');
        let relative = whole.trim_start_matches("./").trim_start_matches('/');
        if relative.is_empty() {
            return Err(invalid("it names nothing".into()));
        }
        if whole.contains('\\') {
            return Err(invalid("separate directories with `/`, and write a literal `*` as `[*]`".into()));
        }
        let depth = if whole.contains('/') { "" } else { "**/" };
        let glob = |below| GlobBuilder::new(&format!("{depth}{relative}{below}")).literal_separator(true).build();
        let globs = glob("").and_then(|itself| GlobSet::new([itself, glob("/**")?]));
        Ok(Pattern { text: text.to_owned(), globs: globs.map_err(|error| invalid(error.kind().to_string()))? })
    }
}

impl TryFrom<String> for Pattern {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> String {
        pattern.text
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Pattern {}

/// Whether a name fits a pattern in which only `*` is special, since names hold brackets and braces of their own.
pub fn name_matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(rest) = pieces.next().and_then(|first| name.strip_prefix(first)) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)).is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_match_as_in_gitignore() {
        let matches = |pattern: &str, path| pattern.parse::<Pattern>().unwrap().matches(path);
        assert!(matches("*.o", "a.o") && matches("*.o", "obj/deep/a.o") && !matches("*.o", "a.out"));
        assert!(
            matches("obj/*.o", "obj/a.o") && !matches("obj/*.o", "obj/deep/a.o") && !matches("obj/*.o", "x/obj/a.o")
        );
        assert!(matches("obj/", "x/obj/a.o") && matches("obj/**", "obj/deep/a.o") && matches("**", "obj/a.o"));
        assert!(matches("./a.o", "a.o") && matches("/a.o", "a.o") && !matches("/a.o", "obj/a.o"));
        assert!(["", "/", "[a", r"obj\a.o"].iter().all(|bad| bad.parse::<Pattern>().is_err()));
    }

    #[test]
    fn only_the_star_is_special_in_names() {
        assert!(name_matches("vec::operator[]", "vec::operator[]") && !name_matches("push", "push_back"));
        assert!(name_matches("app::*::{{closure}}", "app::run::{{closure}}") && name_matches("*", ""));
        assert!(name_matches("a*b*c", "a_b_b_c") && !name_matches("ab*ba", "aba"));
    }
}

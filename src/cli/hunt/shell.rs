//! Commands and their output, written so that they are safe to show and to paste.

use std::ffi::{OsStr, OsString};

/// A line that a shell runs as this command with these variables.
pub fn line(variables: &[(&str, OsString)], command: &[OsString]) -> String {
    let assignments = variables.iter().map(|(name, value)| format!("{name}={}", quote(value)));
    let words = command.iter().enumerate().map(|(at, word)| match quote(word) {
        // It would be taken for one more assignment.
        bare if at == 0 && bare.contains('=') && !bare.ends_with('\'') => format!("'{bare}'"),
        quoted => quoted,
    });
    assignments.chain(words).collect::<Vec<_>>().join(" ")
}

pub fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "_-+=/.,:@%".contains(c);
    match word.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_bare) => text.to_owned(),
        Some(text) if !text.chars().any(acts_on_terminal) => format!("'{}'", text.replace('\'', r"'\''")),
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

/// Text that a command wrote, with whatever could act on a terminal spelled out.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if acts_on_terminal(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

pub fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|name| printable(name)).collect::<Vec<_>>().join(", ")
}

fn acts_on_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_only_what_a_shell_would_interpret() {
        let command = ["a=b", "-passes=loop(licm)", "-DX=1", "", "it's", "\x1b[2J'\n"].map(OsString::from);
        assert_eq!(
            line(&[("SEED", "a b".into())], &command),
            r"SEED='a b' 'a=b' '-passes=loop(licm)' -DX=1 '' 'it'\''s' $'\x1b[2J\'\n'"
        );
    }
}

//! Applies `excuses.toml` to the lines that a reader prints.

use crate::padding::Padding;
use regex::{Captures, Regex};
use std::sync::{LazyLock, OnceLock};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Excuse {
    reader: String,
    subject: Option<Pattern>,
    byte: Option<Pattern>,
    within: Option<Pattern>,
    line: Option<Pattern>,
    keep: Option<String>,
    #[serde(default)]
    in_padding: bool,
    #[serde(default)]
    clip: bool,
}

/// A regular expression, which is compiled when first needed.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Pattern {
    text: String,
    #[serde(skip)]
    regex: OnceLock<Regex>,
}

impl Pattern {
    fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| Regex::new(&self.text).unwrap())
    }
}

#[derive(serde::Deserialize)]
struct Excuses {
    excuse: Vec<Excuse>,
}

static EXCUSES: LazyLock<Excuses> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mutants/excuses.toml");
    toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
});

pub struct Setting<'s> {
    pub subject: &'s str,
    pub reader: &'s str,
    pub byte: &'s str,
    pub context: &'s str,
    pub padding: &'s Padding,
}

/// What is left of a line once the excused parts are taken out.
pub fn meaning(&Setting { subject, reader, byte, context, padding }: &Setting, line: &str) -> Option<String> {
    let fits = |pattern: &Option<Pattern>, text: &str| pattern.as_ref().is_none_or(|it| it.regex().is_match(text));
    let mut line = line.trim().to_owned();
    for excuse in EXCUSES.excuse.iter().filter(|excuse| excuse.reader.split(' ').any(|name| name == reader)) {
        if fits(&excuse.subject, subject)
            && fits(&excuse.byte, byte)
            && fits(&excuse.line, &line)
            && fits(&excuse.within, context)
        {
            if excuse.in_padding && !padding.holds(&line) {
                continue;
            }
            let kept = |found: &Captures| {
                let mut kept = String::new();
                found.expand(excuse.keep.as_deref().unwrap_or_default(), &mut kept);
                if excuse.clip { padding.clip(&kept) } else { kept }
            };
            line = excuse.keep.as_ref().and(excuse.line.as_ref())?.regex().replace_all(&line, kept).into_owned();
        }
    }
    Some(line)
}

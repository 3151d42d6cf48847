//! The machine and the user that ran the build, in a text.

use super::{dates, texts};
use crate::model::Reason;
use regex::Regex;
use std::sync::LazyLock;

/// Any word may be a name, so the words around it must say that it is a builder's.
pub fn in_text(texts: [&str; 2]) -> Option<Reason> {
    static LEAD_IN: LazyLock<Regex> = LazyLock::new(|| {
        let ways = [
            r"(built|build|compiled|generated|configured|created|dumped).*\b(by|on|at|host|hostname|user|machine)\b",
            r"(build|compile)[ _-]?(host|user|machine|er|by)|hostname",
            // What `uname -a` prints, and a kernel's banner.
            r"\b(linux|darwin|freebsd) ",
        ];
        Regex::new(&format!("(?is){}", ways.join("|"))).expect("the pattern is valid")
    });
    let undated = texts.map(dates::masked);
    let words = texts::differing_words([&undated[0], &undated[1]])?;
    let is_login = |word: &str| word.contains('@') && dates::is_dated(texts[0]);
    let is_name = |word: &str| !word.contains('/') && word.contains(char::is_alphabetic);
    let (at, first) = *words.first()?;
    let is_introduced = LEAD_IN.is_match(&undated[0][..at]) || first.into_iter().all(is_login);
    (is_introduced && first.into_iter().all(is_name) && words.len() <= 6).then(|| Reason::Builder {
        names: [0, 1].map(|side| words.iter().map(|(_, pair)| pair[side]).collect::<Vec<_>>().join(" ")),
        has_date: dates::moments(texts[0]) != dates::moments(texts[1]),
    })
}

/// A text that is nothing but a name, in a variable or function that says whose.
pub fn in_variable(symbol: &str, texts: [&str; 2]) -> Option<Reason> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)(buil[dt]|compiled?)_?(host|user|machine|by|on\b|er\b)").expect("the pattern is valid")
    });
    NAME.is_match(symbol).then(|| Reason::Builder { names: texts.map(str::to_owned), has_date: false })
}

/// Only a distribution's suffix, or the word before it, tells a kernel's release from any other version.
pub fn kernel(texts: [&str; 2]) -> Option<Reason> {
    static RELEASE: LazyLock<Regex> = LazyLock::new(|| {
        let flavours = r"amd64|arm64|x86_64|aarch64|generic|default|azure|aws|gcp|gentoo|WSL2|arch\d-\d+";
        let version = r"[2-7]\.\d+\.\d+";
        let ways = format!(r"^{version}[-.\w+]*[-.]({flavours})$|\bLinux[/-]{version}");
        Regex::new(&ways).expect("the pattern is valid")
    });
    let [(_, releases)] = texts::differing_words(texts)?[..] else { return None };
    releases.iter().all(|it| RELEASE.is_match(it)).then(|| Reason::Kernel(releases.map(str::to_owned)))
}

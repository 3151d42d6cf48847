//! Programs, put together from the snippets in `snippets/`.
//!
//! A snippet opens with `== title` and defines `@run`. Definitions with no blank line between them may come in any
//! order, and an indented line continues the one before it.
//!
//! | mark | becomes |
//! |---|---|
//! | `` `pool text` `` | the text, as a use that an edit may exchange with another of the snippet's pool |
//! | `@` | a prefix that no other snippet has |
//! | `$N`, `$A`, `$S` | each time another number, number that looks like an address, and word |
//! | `$L`, `$C`, `$T`, `$K`, `$B` | for the whole snippet: `static` or not, `const` or not, a type, a length, a bias |

use fastrand::Rng;
use regex::{Captures, Regex};
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
}

const DECLARATIONS: &str = "void show(long), say(const char *), last(const int *), dump(const void *, long);
void *hide(const void *); int any(int); long apply(long (*)(long));";

const RUST_PRELUDE: &str = r#"#![no_std]
#![allow(warnings)]
use core::{hint::black_box, sync::atomic::{AtomicI64, Ordering::Relaxed}};
unsafe extern "C" { safe fn show(value: i64); safe fn any(value: i32) -> i32; safe fn dump(at: *const u8, count: usize); }
fn text(text: &str) { dump(text.as_ptr(), text.len()) }"#;

/// Some have one length, and some are the tails of others.
const WORDS: [&str; 12] =
    ["allow", "deny!", "low", "yellow", "ready", "already", "read", "write", "on", "no", "upon", "admin"];

impl Language {
    fn snippets(self) -> &'static str {
        match self {
            Language::C => include_str!("snippets/c.txt"),
            Language::Cpp => include_str!("snippets/cpp.txt"),
            Language::Rust => include_str!("snippets/rust.txt"),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Language::C => "c",
            Language::Cpp => "cc",
            Language::Rust => "rs",
        }
    }
}

#[derive(Clone)]
pub struct Use {
    pub pool: String,
    pub text: String,
}

#[derive(Clone)]
pub struct Snippet {
    pub title: &'static str,
    pub prefix: String,
    /// Each is a list of definitions, in which `` `3` `` stands for `uses[3]`.
    pub paragraphs: Vec<Vec<String>>,
    pub uses: Vec<Use>,
}

static MARK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$[A-Z]|@|\bFN\b").unwrap());
static USE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`(\w+) ?([^`]*)`").unwrap());

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// The titles and bodies in a file of `snippets/`.
pub fn templates(text: &str) -> Vec<(&str, &str)> {
    let all = text.strip_prefix("== ").unwrap().split("\n== ");
    all.map(|template| template.split_once('\n').unwrap()).collect()
}

impl Snippet {
    pub fn new(title: &'static str, body: &str, prefix: String, random: &mut Rng) -> Self {
        let (linkage, constness) = (pick(random, &["static", "static", ""]), pick(random, &["const", "const", ""]));
        let integer = pick(random, &["char", "short", "int", "int", "long"]);
        let (length, bias) = (pick(random, &[4, 8, 16, 32]), pick(random, &[1, 2, 4, 8, 16, 48]));
        let body = body.replace("\n    ", " ");
        let body = MARK.replace_all(&body, |mark: &Captures| match &mark[0] {
            "@" => prefix.clone(),
            "FN" => format!("__attribute__((noinline)) {linkage}"),
            "$N" => random.u32(10..100).to_string(),
            "$A" => (pick(random, &[0x40_1100, 0x40_2000, 0x40_4020, 0x20_1700]) + 4 * random.u32(..24)).to_string(),
            "$S" => pick(random, &WORDS).to_owned(),
            "$L" => linkage.to_owned(),
            "$C" => constness.to_owned(),
            "$T" => integer.to_owned(),
            "$K" => length.to_string(),
            "$B" => bias.to_string(),
            other => panic!("{title} has the unknown mark {other}"),
        });
        let mut uses = Vec::new();
        let body = USE.replace_all(&body, |found: &Captures| {
            uses.push(Use { pool: found[1].to_owned(), text: found[2].to_owned() });
            format!("`{}`", uses.len() - 1)
        });

        let paragraphs = body.trim_end().split("\n\n").map(|lines| lines.lines().map(str::to_owned).collect());
        Snippet { title, prefix, paragraphs: paragraphs.collect(), uses }
    }

    fn text(&self) -> String {
        let text = self.paragraphs.concat().join("\n");
        let text = USE.replace_all(&text, |found: &Captures| &self.uses[found[1].parse::<usize>().unwrap()].text);
        format!("\n// {}\n{text}\n", self.title)
    }
}

#[derive(Clone)]
pub struct Unit {
    pub language: Language,
    pub snippets: Vec<Snippet>,
}

impl Unit {
    fn new(language: Language, snippets: &'static str, number: usize, random: &mut Rng) -> Self {
        let mut chosen = templates(snippets);
        random.shuffle(&mut chosen);
        chosen.truncate(random.usize(1..=3));
        let snippet = |((title, body), id)| Snippet::new(title, body, format!("{id}{number}_"), random);
        Unit { language, snippets: chosen.into_iter().zip('a'..).map(snippet).collect() }
    }

    fn text(&self) -> String {
        let prelude = match self.language {
            Language::C => DECLARATIONS.to_owned(),
            Language::Cpp => format!("extern \"C\" {{\n{DECLARATIONS}\n{}}}", entries(prefixes([self]), "void ")),
            Language::Rust => RUST_PRELUDE.to_owned(),
        };
        prelude + &self.snippets.iter().map(Snippet::text).collect::<String>()
    }
}

/// The calls of the snippets, or with a type their declarations.
fn entries<'a>(prefixes: impl IntoIterator<Item = &'a String>, result: &str) -> String {
    prefixes.into_iter().map(|prefix| format!("{result}{prefix}run();\n")).collect()
}

fn prefixes<'a>(units: impl IntoIterator<Item = &'a Unit>) -> impl Iterator<Item = &'a String> {
    units.into_iter().flat_map(|unit| &unit.snippets).map(|snippet| &snippet.prefix)
}

#[derive(PartialEq)]
pub struct File {
    pub stem: String,
    pub language: Language,
    pub text: String,
}

#[derive(Clone)]
pub struct Program {
    pub units: Vec<Unit>,
    /// The prefixes of the snippets that the driver runs, in order. An edit leaves it alone.
    calls: Vec<String>,
}

impl Program {
    /// The last units are in C whatever the language, as its libraries would be.
    pub fn new(language: Language, random: &mut Rng) -> Self {
        let languages = [language, if random.bool() { language } else { Language::C }, Language::C];
        let unit = |(language, number): (Language, usize)| Unit::new(language, language.snippets(), number, random);
        let units: Vec<_> = languages.into_iter().zip(0..).map(unit).collect();
        Program { calls: prefixes(&units).cloned().collect(), units }
    }

    pub fn add_uncommon_unit(&mut self, random: &mut Rng) {
        let unit = Unit::new(Language::C, include_str!("snippets/uncommon-c.txt"), self.units.len(), random);
        self.calls.extend(prefixes([&unit]).cloned());
        self.units.insert(random.usize(..=self.units.len()), unit);
    }

    /// Adds units that share data, side by side or among the others. They run twice, so each sees what the others wrote.
    pub fn add_related(&mut self, units: Vec<Unit>, random: &mut Rng) {
        self.calls.extend(prefixes(&units).chain(prefixes(&units)).cloned());
        let at = random.usize(..=self.units.len());
        self.units.splice(at..at, units);
        if random.u8(..3) == 0 {
            random.shuffle(&mut self.units);
        }
    }

    /// The number of the unit that has a snippet.
    pub fn unit_of(&self, prefix: &str) -> usize {
        self.units.iter().position(|unit| unit.snippets.iter().any(|it| it.prefix == prefix)).unwrap()
    }

    fn snippets(&self) -> impl Iterator<Item = &Snippet> {
        self.units.iter().flat_map(|unit| &unit.snippets)
    }

    /// Whether another layout may change what it does, even where its output does not show it.
    pub fn depends_on_order(&self) -> bool {
        self.snippets().any(|snippet| snippet.title.ends_with("link order matters"))
    }

    /// The units, and then the driver.
    pub fn files(&self) -> Vec<File> {
        let file = |(unit, number): (&Unit, usize)| File {
            stem: format!("unit{number}"),
            language: unit.language,
            text: unit.text(),
        };
        let [declared, called] = ["void ", ""].map(|result| entries(&self.calls, result));
        let text = format!("{}{declared}void run_all(void) {{\n{called}}}\n", include_str!("snippets/driver.c"));
        let driver = File { stem: "driver".to_owned(), language: Language::C, text };
        self.units.iter().zip(0..).map(file).chain([driver]).collect()
    }
}

//! The time of the build, in a text.

use crate::model::Reason;
use crate::model::difference::Clock;
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

const MONTH: &str = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
const TIME: &str = r"\d\d:\d\d:\d\d";

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("the pattern is valid")
}

static MOMENT: LazyLock<Regex> = LazyLock::new(|| {
    let day = r"20\d\d(0[1-9]|1[0-2])[0-3]\d";
    let parts = [
        r"(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ".to_owned(),
        format!(r"{MONTH}[a-z]* [ \d]?\d( {TIME}( [AP]M)?( [A-Z]{{3,4}}| [-+]\d+)?)?,? \d{{4}}"),
        format!(r"\d?\d[ -]{MONTH}[a-z]*[ -]\d{{4}}"),
        r"\d{4}[-/]\d\d[-/]\d\d".to_owned(),
        r"\d\d:\d\d(:\d\d(\.\d+)?( [AP]M)?( [A-Z]{3,4}\b| ?[-+]\d\d:?\d\d|Z)?)?".to_owned(),
        format!(r"\b{day}([T_.-]?[0-2]\d[0-5]\d([0-5]\d)?Z?)?\b"),
        // Seconds since 1970.
        r"\b1[4-9]\d{8}(\.\d+)?\b".to_owned(),
    ];
    pattern(&parts.join("|"))
});

pub fn masked(text: &str) -> Cow<'_, str> {
    MOMENT.replace_all(text, "\0")
}

pub fn is_dated(text: &str) -> bool {
    MOMENT.is_match(text)
}

pub fn moments(text: &str) -> String {
    MOMENT.find_iter(text).map(|found| found.as_str().trim()).collect::<Vec<_>>().join(" ")
}

pub fn in_text(texts: [&str; 2]) -> Option<Reason> {
    let times = (masked(texts[0]) == masked(texts[1])).then(|| texts.map(moments))?;
    Some(Reason::DateInData { clock: clock(&times[0]), times })
}

/// Goes by the forms that the preprocessor's macros have.
fn clock(moments: &str) -> Clock {
    static OF_BUILD: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^(({MONTH} [ \d]\d \d{{4}}|{TIME}) ?)+$")));
    static OF_FILE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^\w{{3}} {MONTH} [ \d]\d {TIME} \d{{4}}$")));
    match moments {
        _ if OF_BUILD.is_match(moments) => Clock::DateMacro,
        _ if OF_FILE.is_match(moments) => Clock::TimestampMacro,
        _ => Clock::Script,
    }
}

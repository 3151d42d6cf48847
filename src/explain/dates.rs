//! The time of the build, in data or in a header.

use crate::model::Reason;
use regex::Regex;
use std::sync::LazyLock;

pub fn in_text(texts: [&str; 2]) -> Option<Reason> {
    static MOMENT: LazyLock<Regex> = LazyLock::new(|| {
        let month = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
        let parts = [
            r"(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ".to_owned(),
            format!(r"{month} [ \d]?\d( \d\d:\d\d:\d\d( [A-Z]{{3,4}})?)?,? \d{{4}}"),
            format!(r"\d?\d {month} \d{{4}}"),
            r"\d{4}[-/]\d\d[-/]\d\d".to_owned(),
            r"\d\d:\d\d(:\d\d(\.\d+)?)?".to_owned(),
        ];
        Regex::new(&format!("(?-u){}", parts.join("|"))).expect("the pattern is valid")
    });
    let is_dated = MOMENT.replace_all(texts[0], "\0") == MOMENT.replace_all(texts[1], "\0");
    let moment = |text: &str| MOMENT.find_iter(text).map(|found| found.as_str().trim()).collect::<Vec<_>>().join(" ");
    is_dated.then(|| Reason::DateInData(texts.map(moment)))
}

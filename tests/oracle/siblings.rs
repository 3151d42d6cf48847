//! Three units that each own a variable of one shape, and a fourth that uses them.
//!
//! An edit names another owner's variable, and a new link order may put that where the old one was.
//!
//! A template has three paragraphs: declarations, an owner's definitions, and bodies for the user, one on each line.
//! Besides the marks of a snippet, `DATA` is an owner's variable, `STEP` its own number, and `MORE` its extra length.

use crate::source::{Language, Snippet, Unit, pick, templates};
use fastrand::Rng;

/// The prefixes of the owners' names.
pub const OWNERS: [&str; 3] = ["red_", "blue_", "green_"];
pub const USER: &str = "user_";
const STEPS: [u32; 3] = [3, 20, 7];

/// The owners, and then the user.
pub fn units(language: Language, random: &mut Rng) -> Vec<Unit> {
    let (language, text) = match language {
        Language::Cpp => (language, include_str!("snippets/siblings-cpp.txt")),
        _ => (Language::C, include_str!("snippets/siblings-c.txt")),
    };
    let (title, template) = pick(random, &templates(text));
    let template = template.replace("\n    ", " ");
    let [declarations, definitions, bodies] = template.splitn(3, "\n\n").collect::<Vec<_>>()[..] else {
        panic!("{title} lacks a paragraph");
    };
    let of_owner = |text: &str, owner: usize| {
        text.replace("DATA", &format!("{}data", OWNERS[owner])).replace("STEP", &STEPS[owner].to_string())
    };
    let header = header(declarations, of_owner);
    let extra_lengths: &[u32] = if random.bool() { &[0] } else { &[0, 0, 2, 4, 8] };
    let mut owner = |owner: usize| {
        (OWNERS[owner], of_owner(definitions, owner).replace("MORE", &pick(random, extra_lengths).to_string()))
    };
    let texts = [owner(0), owner(1), owner(2), (USER, user(bodies, random))];
    // Each unit draws the same type and length.
    let marks = random.fork();
    let unit = |(prefix, text): (&str, String)| {
        let snippet = Snippet::new(title, &format!("{header}\n\n{text}"), prefix.to_owned(), &mut marks.clone());
        Unit { language, snippets: vec![snippet] }
    };
    texts.map(unit).into()
}

/// One definition, so that no edit parts its lines. Those that name a variable are repeated for each owner.
fn header(declarations: &str, of_owner: impl Fn(&str, usize) -> String) -> String {
    let for_all = |line: &str| match line.contains("DATA") {
        true => (0..OWNERS.len()).map(|owner| of_owner(line, owner)).collect(),
        false => line.to_owned(),
    };
    declarations.lines().map(for_all).collect()
}

/// The uses in one function share a pool.
fn user(bodies: &str, random: &mut Rng) -> String {
    let bodies: Vec<_> = bodies.lines().collect();
    let (mut functions, mut calls) = (String::new(), String::new());
    for number in 0..random.usize(1..=3) {
        let body = pick(random, &bodies).replace("DATA", &format!("`owner{number} {}`data", pick(random, &OWNERS)));
        functions += &format!("FN long @use{number}(long i) {{ {body} }}\n");
        calls += &format!("show(@use{number}(any(1))); ");
    }
    format!("{functions}\nvoid @run(void) {{ {calls}}}")
}

//! The ThinLTO summary. Its entries are sorted and numbered by a hash, which for a static name covers the source's path.

use super::pairing::Pairing;
use super::token::{Token, unquoted};
use crate::model::difference::InIr;
use crate::model::{Class, Draft, Kind, diff_lines};
use crate::util::{SIDES, Side};
use foldhash::HashMap;

/// The module's own entry holds a hash of the bitcode, which is told only if it `is_alone`.
pub fn compare(pairing: &Pairing, is_alone: bool) -> Option<Draft> {
    let [(hash_a, a), (hash_b, b)] = SIDES.map(|side| entries(pairing, side));
    if a != b {
        let draft = Draft::new(Class::Unknown, Kind::LookupTable, "summary", InIr::Summary);
        return Some(draft.details(diff_lines(&a, &b)));
    }
    let draft = Draft::new(Class::Metadata, Kind::Id, "module hash", InIr::ModuleHash);
    (is_alone && hash_a != hash_b).then(|| draft.details(diff_lines(&hash_a, &hash_b)))
}

/// The module's entries and the others, with the first side's names in place of numbers.
fn entries(pairing: &Pairing, side: Side) -> (Vec<String>, Vec<String>) {
    let module = pairing.modules[side];
    let globals = pairing.definitions.pairs().map(|pair| SIDES.map(|it| &pairing.modules[it].definitions[pair[it]]));
    let globals = globals.filter(|pair| pair[0].name.starts_with('@'));
    let in_first: HashMap<_, _> = globals.map(|pair| (pair[side].bare_name(), pair[0].bare_name())).collect();
    // `^3 = gv: (name: "f", …` or `^3 = gv: (guid: 123, …`.
    let is_global = |entry: &[Token]| entry.len() > 5 && entry[2].text == "gv:";
    let name = |entry: &[Token]| {
        let own = unquoted(entry[5].text);
        format!("{:?}", in_first.get(own).copied().unwrap_or(own))
    };
    let names: HashMap<_, _> =
        module.summary.iter().filter(|it| is_global(it)).map(|it| (it[0].text, name(it))).collect();
    let text = |entry: &Vec<Token>| {
        let word = |(at, token): (usize, &Token)| {
            let number = if at == 5 && is_global(entry) { entry[0].text } else { token.text };
            format!("{}{}", if token.spaced { " " } else { "" }, names.get(number).map_or(token.text, String::as_str))
        };
        entry.iter().enumerate().map(word).collect::<String>()
    };
    let (own, others): (Vec<_>, Vec<_>) =
        module.summary.iter().partition(|it| it.get(2).is_some_and(|it| it.text == "module:"));
    let mut others: Vec<_> = others.into_iter().map(text).collect();
    others.sort();
    (own.into_iter().map(text).collect(), others)
}

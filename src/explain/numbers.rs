//! Numbers that shift together in many functions: `__LINE__`, or the offsets of a type's members.

use crate::model::{Clue, Draft, Reason, Renumbering};
use crate::util::{paths::base_name, text::lossy};
use foldhash::{HashMap, HashSet};

/// How many lines a call with `__LINE__` in it may take.
const STATEMENT: u64 = 12;

#[derive(Default)]
pub struct Shifts {
    /// For each source file and distance, the first side's values that shift so.
    lines: HashMap<(String, i64), HashSet<i64>>,
    layouts: Vec<(Reason, HashSet<[i64; 2]>)>,
}

fn distance(number: &Renumbering) -> i64 {
    number.values[1].wrapping_sub(number.values[0])
}

pub fn lines_of(file: &str) -> Reason {
    Reason::LineNumbers { file: Some(lossy(base_name(file.as_bytes()))) }
}

impl Shifts {
    pub fn gather(drafts: &[Draft]) -> Self {
        let mut shifts = Shifts::default();
        for clue in drafts.iter().filter_map(|draft| draft.clue.as_ref()) {
            match clue {
                Clue::Renumbered(numbers) => {
                    for (file, number) in numbers.iter().filter_map(|it| Some((it.file.clone()?, it))) {
                        shifts.lines.entry((file, distance(number))).or_default().insert(number.values[0]);
                    }
                }
                Clue::Layout { name, sizes, offsets } => {
                    let values = offsets.iter().chain([sizes]).map(|pair| pair.map(|it| it as i64)).collect();
                    shifts.layouts.push((Reason::TypeLayout { name: name.clone(), sizes: *sizes }, values));
                }
                _ => {}
            }
        }
        shifts
    }

    /// The one reason for all of a function's numbers.
    pub fn reason(&self, numbers: &[Renumbering]) -> Option<Reason> {
        if numbers.iter().all(|number| self.is_line(number)) {
            let first = numbers.first()?;
            let file = first.file.as_ref().or(first.sources.as_ref().map(|[source, _]| &source.path));
            return Some(file.map_or(Reason::LineNumbers { file: None }, |file| lines_of(file)));
        }
        let explains = |values: &HashSet<_>| numbers.iter().all(|number| values.contains(&number.values));
        self.layouts.iter().find(|(_, values)| explains(values)).map(|(reason, _)| reason.clone())
    }

    /// The reasons that explain a function.
    pub fn explaining(&self, drafts: &[Draft]) -> HashSet<Reason> {
        let reason =
            |draft: &Draft| if let Some(Clue::Renumbered(numbers)) = &draft.clue { self.reason(numbers) } else { None };
        drafts.iter().filter_map(reason).collect()
    }

    fn is_line(&self, number: &Renumbering) -> bool {
        let [a, b] = number.values;
        let moves_with_line = number.sources.as_ref().is_some_and(|sources| {
            let [first, second] = sources.each_ref().map(|source| source.line as i64);
            second.wrapping_sub(first) == distance(number) && a.abs_diff(first) <= STATEMENT
        });
        // Beside a file's name, one number that changes may be any argument.
        let shifts_with_others = number.file.clone().is_some_and(|file| {
            self.lines[&(file, distance(number))].len() > if number.is_beside_file { 1 } else { 2 }
        });
        a > 0 && b > 0 && (moves_with_line || number.is_in_assertion || shifts_with_others)
    }
}

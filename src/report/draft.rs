//! A finding while it is being made, and the pieces that its text is built from.

use super::{Change, Class, Finding, Kind, Line, Part, Side, Source};
use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};
use std::hash::Hash;
use std::ops::Range;

/// A finding with what later stages need to explain and illustrate it.
#[derive(Debug, Clone)]
pub struct Draft {
    pub finding: Finding,
    pub clue: Option<Clue>,
    /// Content to disassemble or dump, which is done only if the finding is shown.
    pub listing: Option<Listing>,
}

/// The addresses of some content on each side.
pub type Listing = [Range<u64>; 2];

/// Evidence from which `cause` infers what happened.
#[derive(Debug, Clone)]
pub enum Clue {
    /// Two texts that stand for each other, and where they are.
    Texts { texts: [String; 2], place: &'static str },
    /// Bytes of code over which a variable lost and gained a location.
    Coverage { lost: u64, gained: u64 },
    /// The same things in another order.
    Permuted,
    /// The linker's inputs in another order.
    Relinked,
    /// Lines moved in this source file.
    Shifted(String),
}

impl Draft {
    pub fn new(class: Class, kind: Kind, subject: impl Into<String>, summary: impl Into<String>) -> Self {
        let finding = Finding {
            class,
            kind,
            subject: subject.into(),
            part: Part::Program,
            change: Change::Changed,
            summary: summary.into(),
            file: None,
            member: None,
            source: None,
            details: Vec::new(),
            cause: None,
            outcome: super::Outcome::unjudged(),
            allowance: None,
        };
        Draft { finding, clue: None, listing: None }
    }

    pub fn debug(class: Class, kind: Kind, subject: impl Into<String>, summary: impl Into<String>) -> Self {
        Self::new(class, kind, subject, summary).part(Part::Debug)
    }

    pub fn part(mut self, part: Part) -> Self {
        self.finding.part = part;
        self
    }

    /// Marks the subject as present on one side alone: 0 for the first input, 1 for the second.
    pub fn only_on(mut self, side: usize) -> Self {
        self.finding.change = [Change::Removed, Change::Added][side];
        self.finding.summary += [" is only in the first", " is only in the second"][side];
        self
    }

    pub fn details(mut self, lines: impl IntoIterator<Item = Line>) -> Self {
        self.finding.details.extend(lines);
        self
    }

    pub fn values(self, [a, b]: [String; 2]) -> Self {
        self.details([Line::on(0, a), Line::on(1, b)])
    }

    /// Shows two texts, and offers them as a clue.
    pub fn texts(self, texts: [String; 2], place: &'static str) -> Self {
        self.values(texts.clone()).clue(Clue::Texts { texts, place })
    }

    pub fn source(mut self, source: Option<Source>) -> Self {
        self.finding.source = source;
        self
    }

    pub fn clue(mut self, clue: Clue) -> Self {
        self.clue = Some(clue);
        self
    }

    pub fn listing(mut self, listing: Listing) -> Self {
        self.listing = Some(listing);
        self
    }

    pub fn fails(&self) -> bool {
        !self.finding.class.is_calm()
    }
}

impl Line {
    pub(crate) fn on(side: usize, text: impl Into<String>) -> Self {
        Line { side: [Side::A, Side::B][side], text: text.into() }
    }

    pub(crate) fn both(text: impl Into<String>) -> Self {
        Line { side: Side::Both, text: text.into() }
    }

    pub(crate) fn note(text: impl Into<String>) -> Self {
        Line { side: Side::Note, text: text.into() }
    }
}

/// Aligns two sequences. Long ones go in blocks: a deadline would make the result depend on the machine.
pub fn align<T: Hash + Ord>(a: &[T], b: &[T]) -> Vec<[Option<usize>; 2]> {
    // The algorithm is large, so it is compiled for numbers alone.
    let mut numbers = foldhash::HashMap::default();
    let mut number = |item| {
        let next = numbers.len();
        *numbers.entry(item).or_insert(next)
    };
    align_numbers(&a.iter().map(&mut number).collect::<Vec<_>>(), &b.iter().map(&mut number).collect::<Vec<_>>())
}

fn align_numbers(a: &[usize], b: &[usize]) -> Vec<[Option<usize>; 2]> {
    const BLOCK: usize = 2000;
    let mut rows = Vec::with_capacity(a.len().max(b.len()));
    let (mut at_a, mut at_b) = (0, 0);
    while at_a < a.len() || at_b < b.len() {
        let (end_a, end_b) = (a.len().min(at_a + BLOCK), b.len().min(at_b + BLOCK));
        let (old, new) = (&a[at_a..end_a], &b[at_b..end_b]);
        let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
        let Ok(()) = myers::diff(&mut hook, old, 0..old.len(), new, 0..new.len());
        let mut operations = hook.into_inner().into_inner().into_ops();
        // What follows a block's last match may find its match in the next block.
        let last_match = operations.iter().rposition(|operation| matches!(operation, DiffOp::Equal { .. }));
        if let Some(last) = last_match.filter(|&last| operations[last].old_range().end > BLOCK / 4) {
            operations.truncate(last + 1);
        }
        for operation in operations {
            let (old, new) = (at_a..at_a + operation.old_range().len(), at_b..at_b + operation.new_range().len());
            (at_a, at_b) = (old.end, new.end);
            if matches!(operation, DiffOp::Equal { .. }) {
                rows.extend(old.zip(new).map(|(old, new)| [Some(old), Some(new)]));
            } else {
                rows.extend(old.map(|old| [Some(old), None]).chain(new.map(|new| [None, Some(new)])));
            }
        }
    }
    rows
}

impl Line {
    /// The rows of an alignment that differ, with a little context.
    pub(crate) fn hunks(rows: &[[Option<usize>; 2]], text: impl Fn(usize, usize) -> String) -> Vec<Line> {
        const CONTEXT: usize = 2;
        let mut lines = Vec::new();
        let mut last = None;
        for (at, row) in rows.iter().enumerate() {
            let nearby = &rows[at.saturating_sub(CONTEXT)..rows.len().min(at + CONTEXT + 1)];
            if nearby.iter().all(|row| !row.contains(&None)) {
                continue;
            }
            if last.replace(at).is_some_and(|last| last + 1 != at) {
                lines.push(Line::note("…"));
            }
            lines.extend(match *row {
                [Some(a), Some(_)] => Some(Line::both(text(0, a))),
                [Some(a), None] => Some(Line::on(0, text(0, a))),
                [None, b] => b.map(|b| Line::on(1, text(1, b))),
            });
        }
        lines
    }
}

pub fn diff_lines<T: AsRef<str> + Hash + Ord>(a: &[T], b: &[T]) -> Vec<Line> {
    Line::hunks(&align(a, b), |side, at| [a, b][side][at].as_ref().to_owned())
}

/// "1 function", "3 functions".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix("ry")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ries"),
        _ => format!("{number} {noun}s"),
    }
}

/// The first few names, and how many more there are.
pub fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    const NAMED: usize = 4;
    let more = names.len().saturating_sub(NAMED);
    let first = names.take(NAMED).collect::<Vec<_>>().join(", ");
    if more == 0 { first } else { format!("{first} and {more} more") }
}

pub fn quote(bytes: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(bytes))
}

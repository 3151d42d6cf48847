//! A finding while it is being made, and the pieces that its text is built from.

use super::{Change, Class, Difference, Kind, Line, LineSide, Part, Reliance, Source};
use crate::util::Side;
use crate::util::align::align;
use std::hash::Hash;
use std::ops::Range;

/// A finding with what later stages need to explain and illustrate it.
#[derive(Debug, Clone)]
pub struct Draft {
    pub class: Class,
    pub kind: Kind,
    pub part: Part,
    pub change: Change,
    /// The name of what differs. It comes from the input, so no code reads it.
    pub subject: String,
    pub difference: Difference,
    pub member: Option<String>,
    pub source: Option<Source>,
    pub details: Vec<Line>,
    /// An index into the causes.
    pub cause: Option<usize>,
    /// What its class rests on.
    pub assumptions: Vec<Reliance>,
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
    pub fn new(class: Class, kind: Kind, subject: impl Into<String>, difference: impl Into<Difference>) -> Self {
        Draft {
            class,
            kind,
            part: Part::Program,
            change: Change::Changed,
            subject: subject.into(),
            difference: difference.into(),
            member: None,
            source: None,
            details: Vec::new(),
            cause: None,
            assumptions: Vec::new(),
            clue: None,
            listing: None,
        }
    }

    pub fn debug(class: Class, kind: Kind, subject: impl Into<String>, difference: impl Into<Difference>) -> Self {
        Self::new(class, kind, subject, difference).part(Part::Debug)
    }

    pub fn part(mut self, part: Part) -> Self {
        self.part = part;
        self
    }

    /// Marks the subject as present on one side alone.
    pub fn only_on(mut self, side: Side) -> Self {
        self.change = [Change::Removed, Change::Added][side];
        self
    }

    pub fn details(mut self, lines: impl IntoIterator<Item = Line>) -> Self {
        self.details.extend(lines);
        self
    }

    pub fn values(self, [a, b]: [String; 2]) -> Self {
        self.details([Line::on(Side::A, a), Line::on(Side::B, b)])
    }

    /// Shows two texts, and offers them as a clue.
    pub fn texts(self, texts: [String; 2], place: &'static str) -> Self {
        self.values(texts.clone()).clue(Clue::Texts { texts, place })
    }

    pub fn source(mut self, source: Option<Source>) -> Self {
        self.source = source;
        self
    }

    pub fn clue(mut self, clue: Clue) -> Self {
        self.clue = Some(clue);
        self
    }

    pub fn assuming(mut self, reliances: impl IntoIterator<Item = Reliance>) -> Self {
        self.assumptions.extend(reliances);
        self
    }

    pub fn listing(mut self, listing: Listing) -> Self {
        self.listing = Some(listing);
        self
    }

    pub fn fails(&self) -> bool {
        !self.class.is_calm()
    }
}

impl Line {
    pub(crate) fn on(side: Side, text: impl Into<String>) -> Self {
        Line { side: [LineSide::A, LineSide::B][side], text: text.into() }
    }

    pub(crate) fn both(text: impl Into<String>) -> Self {
        Line { side: LineSide::Both, text: text.into() }
    }

    pub(crate) fn note(text: impl Into<String>) -> Self {
        Line { side: LineSide::Note, text: text.into() }
    }
}

impl Line {
    /// The rows of an alignment that differ, with a little context.
    pub(crate) fn hunks(rows: &[[Option<usize>; 2]], text: impl Fn(Side, usize) -> String) -> Vec<Line> {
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
                [Some(a), Some(_)] => Some(Line::both(text(Side::A, a))),
                [Some(a), None] => Some(Line::on(Side::A, text(Side::A, a))),
                [None, b] => b.map(|b| Line::on(Side::B, text(Side::B, b))),
            });
        }
        lines
    }
}

pub fn diff_lines<T: AsRef<str> + Hash + Ord>(a: &[T], b: &[T]) -> Vec<Line> {
    Line::hunks(&align(a, b), |side, at| [a, b][side][at].as_ref().to_owned())
}

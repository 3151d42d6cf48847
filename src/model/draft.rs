//! A finding while it is being made, and the pieces that its text is built from.

use super::Nameless;
use super::{Change, Class, Clue, Difference, Highlight, Kind, Line, LineSide, Origin, Part, Place, Reason};
use super::{Reliance, Site, Source, Thing, Topic};
use crate::util::Side;
use crate::util::align::align;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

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
    /// The subject's symbol as the file spells it.
    pub symbol: Option<String>,
    pub nameless: Option<Nameless>,
    /// The linker decides it, whatever objects it is given.
    pub is_linker_made: bool,
    pub sites: [Option<Site>; 2],
    pub highlights: Vec<Highlight>,
    pub details: Vec<Line>,
    /// What its class rests on.
    pub assumptions: Vec<Reliance>,
    pub clue: Option<Clue>,
    /// Content to disassemble or dump, which is done only if the finding is shown.
    pub listings: Vec<Listing>,
    /// A key under which its comparer makes the details, which is done only if the finding is shown.
    pub deferred: Option<usize>,
    pub thing: Option<Thing>,
    pub follows: Option<Origin>,
    pub reason: Option<Arc<Reason>>,
}

/// The addresses of some content on each side. A side that lacks it has an empty range.
pub type Listing = [Range<u64>; 2];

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
            symbol: None,
            nameless: None,
            is_linker_made: false,
            sites: [None; 2],
            highlights: Vec::new(),
            details: Vec::new(),
            assumptions: Vec::new(),
            clue: None,
            listings: Vec::new(),
            deferred: None,
            thing: None,
            follows: match kind {
                Kind::Id => Some(Origin::Content),
                Kind::SourceChecksum => Some(Origin::Edit),
                _ => None,
            },
            reason: None,
        }
    }

    pub fn debug(class: Class, kind: Kind, subject: impl Into<String>, difference: impl Into<Difference>) -> Self {
        Self::new(class, kind, subject, difference).part(Part::Debug)
    }

    /// All that a cancelled comparison can say.
    pub fn cancelled() -> Self {
        Self::new(Class::Unknown, Kind::Damage, "comparison", Difference::Cancelled)
    }

    /// Notes something that only this side has, for the first screen.
    pub fn highlight(mut self, topic: Topic, side: Side, text: impl Into<String>) -> Self {
        self.highlights.push(Highlight::on(side, topic, text.into()));
        self
    }

    pub fn linker_made(mut self, is_linker_made: bool) -> Self {
        self.is_linker_made = is_linker_made;
        self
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
    pub fn texts(self, texts: [String; 2], place: Place) -> Self {
        self.values(texts.clone()).clue(Clue::texts(texts, place))
    }

    /// The clue, if it is one text on each side.
    pub fn stated_texts(&self) -> Option<([&str; 2], Place)> {
        let Some(Clue::Stated { place, values: [a, b] }) = &self.clue else { return None };
        let ([a], [b]) = (&a[..], &b[..]) else { return None };
        Some(([a, b], *place))
    }

    /// Names the thing that changed, for the findings that follow from it.
    pub fn about(mut self, thing: Thing) -> Self {
        self.thing = Some(thing);
        self
    }

    pub fn follows(mut self, origin: Origin) -> Self {
        self.follows = Some(origin);
        self
    }

    /// Gives a reason that is plain without inference.
    pub fn because(mut self, reason: impl Into<Option<Reason>>) -> Self {
        self.reason = reason.into().map(Arc::new);
        self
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
        self.listings.push(listing);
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

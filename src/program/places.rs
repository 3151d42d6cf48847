//! Addresses of both sides in one space, in which a move changes nothing.

use super::Program;
use crate::proof::Mapping;
use crate::util::{Side, Starts};
use std::ops::Range;
use std::sync::Arc;

/// What the comparison found of an atom.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Same,
    /// It differs only by paths that the user declared equal.
    Remapped,
    /// A function that differs but was proved to do the same, or one of its tables.
    Rewritten,
    Changed,
    /// The other side has nothing like it.
    Lone,
}

impl Fate {
    /// Whether it has a failing finding, which owns whatever describes it.
    pub fn is_reported(self) -> bool {
        matches!(self, Fate::Changed | Fate::Lone)
    }
}

/// The addresses of one atom.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub start: u64,
    pub end: u64,
    /// Where it starts in the common space, which is that of the first side.
    pub canonical: u64,
    pub fate: Fate,
    pub is_code: bool,
    /// It is a function or a named object. A lone literal may be padding or a spare copy, with no finding.
    is_landmark: bool,
}

impl Span {
    pub fn locate(&self, address: u64) -> u64 {
        self.canonical.wrapping_add(address - self.start)
    }
}

#[derive(Default)]
pub struct Places {
    /// By the index of their atom.
    pub spans: Vec<Span>,
    starts: Arc<Starts>,
    /// The mapping and side of each rewritten function, by its address.
    mappings: foldhash::HashMap<u64, (Arc<Mapping>, Side)>,
}

impl Places {
    pub(super) fn new(program: &Program, side: Side) -> Self {
        let span = |(index, atom): (usize, &crate::graph::Atom)| {
            let (canonical, fate) = match program.mate(side, index) {
                _ if program.unmoved => (atom.start, Fate::Same),
                Some(matched) => {
                    (matched.ranges[0].start.wrapping_add(atom.start - matched.ranges[side].start), matched.fate)
                }
                None => (atom.start ^ (side as u64) << 61, Fate::Lone),
            };
            Span {
                start: atom.start,
                end: atom.end,
                canonical,
                fate,
                is_code: atom.is_code(),
                is_landmark: program.graphs[side].is_landmark(index),
            }
        };
        let mappings = program.proofs.iter().map(|proof| &proof.mapping).chain(program.relaxed_functions());
        let mappings = mappings.map(|mapping| (mapping.ranges[side].start, (mapping.clone(), side)));
        let layout = &program.graphs[side].layout;
        let spans = layout.atoms.iter().enumerate().map(span).collect();
        Places { spans, starts: layout.starts.clone(), mappings: mappings.collect() }
    }

    pub fn has_mappings(&self) -> bool {
        !self.mappings.is_empty()
    }

    /// The mapping of a rewritten function, and which of its sides this is.
    #[inline]
    pub fn mapping(&self, span: &Span) -> Option<(&Mapping, Side)> {
        (span.fate == Fate::Rewritten)
            .then(|| self.mappings.get(&span.start))?
            .map(|(mapping, side)| (&**mapping, *side))
    }

    /// The index of the first span that ends after an address. `near` is a guess, and is updated.
    #[inline]
    pub fn seek(&self, address: u64, near: &mut usize) -> usize {
        if !self.spans.get(*near).is_some_and(|span| span.start <= address && address < span.end) {
            *near = self.last_up_to(address).map_or(0, |last| last + usize::from(self.spans[last].end <= address));
        }
        *near
    }

    /// Whether a span that is not the same on both sides is sure to have a finding.
    pub fn is_accounted(&self, index: usize) -> bool {
        self.spans[index].fate != Fate::Lone || self.spans[index].is_landmark
    }

    fn last_up_to(&self, address: u64) -> Option<usize> {
        self.starts.last_up_to(&self.spans, |span| span.start, address)
    }

    pub fn index_at(&self, address: u64) -> Option<usize> {
        self.last_up_to(address).filter(|&index| address < self.spans[index].end)
    }

    pub fn at(&self, address: u64) -> Option<&Span> {
        self.index_at(address).map(|index| &self.spans[index])
    }

    /// The span that holds an address, or else the one that it closes.
    pub fn at_or_before(&self, address: u64) -> Option<&Span> {
        self.at(address).or_else(|| self.at(address.wrapping_sub(1)))
    }

    /// The spans that a range touches, with their indices.
    #[inline]
    pub fn over(&self, range: Range<u64>, near: &mut usize) -> impl Iterator<Item = (usize, &Span)> + use<'_> {
        let first = self.seek(range.start, near);
        (first..).zip(&self.spans[first..]).take_while(move |(_, span)| span.start < range.end)
    }
}

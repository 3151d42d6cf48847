//! Debug information of functions that were proved equal, in terms that both sides share.
//!
//! An address becomes the instruction there, and a register the value that it holds. What is true of an
//! instruction, such as its line or scope, must be true of its partner. What is true between instructions,
//! such as a variable's location, must hold on entry to each window and then change in the same order.

use super::attributes::{Decoder, Link, Scope};
use super::expression::Step;
use super::ranges::{Piece, join};
use crate::debug::tables::lines::{END, Row, STATEMENT};
use crate::image::Reader;
use crate::program::Span;
use crate::proof::Mapping;
use crate::util::Side;
use crate::util::digest::digest;
use gimli::{DwAt, Register};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A mapping, and the side whose addresses are given.
pub type View<'m> = (&'m Mapping, Side);

/// The instructions in a range, at the addresses that the first side has for them.
pub fn pieces((mapping, side): View, span: &Span, range: Range<u64>) -> Vec<Piece> {
    let piece = |&step: &usize| {
        let extent = mapping.extent(side, step);
        Piece { atom: span.canonical, begin: extent.start, end: extent.end }
    };
    let mut pieces = mapping.courses[side].steps_in(range).iter().map(piece).collect();
    join(&mut pieces);
    pieces
}

/// A digest of a function's rows, whose addresses are offsets. `file` identifies a row's file.
pub fn line_digest((mapping, side): View, rows: &[Row], file: impl Fn(&Row) -> u64) -> u64 {
    let (course, start) = (&mapping.courses[side], mapping.ranges[side].start);
    // A row with no line keeps the file and column of whichever row came before it.
    let place = |row: &Row| match row.line {
        _ if row.flags == END => None,
        0 => Some((0, 0, 0, row.extra)),
        line => Some((file(row), line, row.column, row.extra)),
    };
    // Compilers mark a statement where the line changes, which depends on the neighbours. So a row counts
    // as a statement if its run of one line has had a mark, and only further marks are told apart.
    let mut run = None;
    let marked = |row: &Row| {
        let (line, is_marked) = ((file(row), row.line), row.flags & STATEMENT != 0);
        let was_marked = row.line != 0 && run == Some((line, true));
        run = if row.line == 0 { run } else { Some((line, was_marked || is_marked)) };
        (row.line != 0 && (was_marked || is_marked), was_marked && is_marked)
    };
    let marks: Vec<_> = rows.iter().map(marked).collect();
    let in_force = |address: u64| {
        let at = rows.partition_point(|row| row.address <= address - start).checked_sub(1)?;
        Some((place(&rows[at])?, marks[at].0))
    };
    let mut facts: Vec<u64> = Vec::new();
    for (at, step) in course.steps.iter().enumerate() {
        facts.push(digest((0, mapping.canonical(side, at), in_force(step.address))));
    }
    // Jumps come and go with the layout.
    for &(address, step) in course.jumps.iter().filter(|jump| mapping.has_same_jumps(side, jump.1)) {
        facts.push(digest((1, mapping.canonical(side, step), in_force(address))));
    }
    // A line that has nothing but a jump can still take a breakpoint.
    let statements = rows.iter().zip(&marks).filter(|(row, mark)| mark.0 && row.flags != END);
    facts.push(digest((3, statements.map(|(row, _)| (file(row), row.line)).collect::<BTreeSet<_>>())));
    let mut first = 0;
    for together in rows.chunk_by(|a, b| a.address == b.address) {
        let is_repeated = marks[first + together.len() - 1].1;
        first += together.len();
        let Some((last, hidden)) = together.split_last() else { continue };
        let address = start.wrapping_add(last.address);
        let window = course.step_at(address).map(|step| course.steps[step].window);
        let is_astray = window.is_none() && last.flags != END && !course.is_boundary(address);
        if !hidden.is_empty() || last.flags & !(STATEMENT | END) != 0 || is_repeated || is_astray {
            let hidden: Vec<_> = hidden.iter().map(|row| (place(row), row.flags)).collect();
            let own = (is_repeated || is_astray).then(|| place(last));
            facts.push(digest((2, window, hidden, last.flags & !STATEMENT, own, is_astray.then_some(last.address))));
        }
    }
    facts.sort_unstable();
    digest(&facts)
}

/// An entry of a location list, as far as it lies in a rewritten function.
pub struct Stretch<'a> {
    pub span: usize,
    pub range: Range<u64>,
    pub expression: Reader<'a>,
    pub views: [u64; 2],
}

/// An expression with its registers taken out.
struct Location {
    shape: u64,
    registers: Vec<Register>,
    links: Vec<Link>,
}

impl Location {
    /// Equal for locations that give the same value. New links are added to `used`.
    fn meaning(&self, value: impl Fn(Register) -> Option<u32>, used: &mut Vec<Link>) -> u64 {
        let values: Vec<_> = self.registers.iter().map(|&register| value(register).ok_or(register.0)).collect();
        let mut index = |link: &Link| {
            used.iter().position(|other| other == link).unwrap_or_else(|| {
                used.push(*link);
                used.len() - 1
            })
        };
        digest((self.shape, values, self.links.iter().map(&mut index).collect::<Vec<_>>()))
    }
}

impl<'d, 'a> Decoder<'d, 'a> {
    fn view(&self, span: usize) -> Option<View<'d>> {
        self.debug.places.mapping(&self.debug.places.spans[span])
    }

    /// Remembers the code that a DIE covers, where it is rewritten, for the single locations below it.
    pub(super) fn enter(&mut self, ranges: &[(u64, u64)], scope: &mut Scope) {
        let first = self.extents.len() as u32;
        for &(begin, end) in ranges.iter().filter(|_| self.debug.places.has_mappings()) {
            let spans = self.debug.places.over(begin..end, &mut 0);
            let rewritten = spans.filter(|(_, span)| self.debug.places.mapping(span).is_some());
            self.extents.extend(rewritten.map(|(index, _)| (index, begin..end)));
        }
        scope.extents = [first, self.extents.len() as u32];
    }

    /// What an address in an attribute means, if it lies in a rewritten function. A call site's
    /// expressions are evaluated at its call, so that becomes their scope.
    pub(super) fn rewritten_point(&mut self, name: DwAt, address: u64, scope: &mut Scope) -> Option<u64> {
        let is_return = name == gimli::DW_AT_call_return_pc;
        let span = self.span_of(address.wrapping_sub(is_return.into()), scope)?;
        let (mapping, side) = self.debug.places.mapping(&span)?;
        let course = &mapping.courses[side];
        let step = if is_return { course.step_ending_at(address) } else { course.step_at(address) };
        let Some(step) = step else {
            return Some(digest((span.canonical, (address != span.end).then_some((side, address)))));
        };
        if !is_return && name != gimli::DW_AT_call_pc {
            return Some(digest((span.canonical, 0, course.steps[step].window)));
        }
        let index = self.debug.places.seek(span.start, &mut 0);
        self.extents.push((index, course.steps[step].address..course.steps[step].end));
        scope.extents = [self.extents.len() as u32 - 1, self.extents.len() as u32];
        Some(digest((span.canonical, 1, mapping.canonical(side, step))))
    }

    fn location(&mut self, mut bytes: Reader<'a>, attribute: DwAt) -> gimli::Result<Location> {
        let (first, mut shape, mut registers) = (self.links.len(), 0, Vec::new());
        while !bytes.is_empty() {
            let (name, mut x, y) = match self.step(&mut bytes)? {
                Step::Plain(name, x, y) => (name, x, [y, 0]),
                Step::Linked(name, x, y, kind, target) => {
                    self.links.push(Link { target, attribute, kind, is_home: false, placed: true });
                    (name, x, [y, 1])
                }
                Step::Branch(name, distance) => (name, distance as u64, [0; 2]),
                Step::Nested(inner) => (gimli::DW_OP_entry_value, self.expression(inner, attribute, 1)?, [0; 2]),
                Step::Rest(rest) => (gimli::DwOp(0), digest(rest), [0; 2]),
            };
            if matches!(name, gimli::DW_OP_regx | gimli::DW_OP_bregx) {
                registers.push(Register(std::mem::take(&mut x) as u16));
            }
            shape = digest((shape, name.0, x, y));
        }
        let links = self.links.drain(first..).map(|link| Link { placed: true, ..link }).collect();
        Ok(Location { shape, registers, links })
    }

    /// The meaning of one expression for a whole scope, if the scope is rewritten and it names registers.
    pub(super) fn rewritten_expression(
        &mut self,
        expression: Reader<'a>,
        attribute: DwAt,
        scope: &Scope,
    ) -> gimli::Result<Option<u64>> {
        let extents = self.extents.get(scope.extents[0] as usize..scope.extents[1] as usize).unwrap_or(&[]).to_vec();
        if extents.is_empty() {
            return Ok(None);
        }
        let location = self.location(expression, attribute)?;
        if location.registers.is_empty() {
            return Ok(None);
        }
        let (mut covered, mut used) = (BTreeMap::<_, (View, BTreeSet<usize>)>::new(), Vec::new());
        for (span, range) in extents {
            let Some(view @ (mapping, side)) = self.view(span) else { continue };
            for &step in mapping.courses[side].steps_in(range) {
                let key = (self.debug.places.spans[span].canonical, mapping.courses[side].steps[step].window);
                covered.entry(key).or_insert((view, BTreeSet::new())).1.insert(step);
            }
        }
        // Code of the function that was not rewritten needs the very same registers.
        let has_others = scope.spans.iter().flatten().any(|&span| self.view(span as usize).is_none());
        let mut sum = location.meaning(|_| (!has_others).then_some(0), &mut used);
        for ((atom, window), ((mapping, side), steps)) in covered {
            let is_whole = steps.len() == mapping.windows[window].len();
            for step in steps.into_iter().take(if is_whole { 1 } else { usize::MAX }) {
                let meaning = location.meaning(|register| mapping.value(side, step, register), &mut used);
                let place = (!is_whole).then(|| mapping.canonical(side, step));
                sum = sum.wrapping_add(digest((atom, window, place, meaning)));
            }
        }
        self.links.extend(used);
        Ok(Some(sum))
    }

    /// The parts of an entry that lie in rewritten functions.
    pub(super) fn stretches(&self, range: Option<(u64, u64)>, scope: &Scope) -> Vec<(usize, Range<u64>)> {
        let places = self.debug.places;
        if !places.has_mappings() {
            return Vec::new();
        }
        let Some((begin, end)) = range else {
            // A default location may hold anywhere in its scope.
            return self.extents.get(scope.extents[0] as usize..scope.extents[1] as usize).unwrap_or(&[]).to_vec();
        };
        let touched = match self.span_of(begin, scope) {
            Some(span) if begin >= end => span.start..span.end,
            _ => begin..end,
        };
        let rewritten = places.over(touched, &mut 0).filter(|(_, span)| places.mapping(span).is_some());
        rewritten.map(|(index, _)| (index, begin..end)).collect()
    }

    /// The meaning of a list's entries in rewritten functions. Their links are appended to `self.links`.
    pub(super) fn rewritten_list(&mut self, stretches: &[Stretch<'a>], attribute: DwAt) -> gimli::Result<u64> {
        let mut by_atom = BTreeMap::<_, Vec<_>>::new();
        for stretch in stretches {
            let location = self.location(stretch.expression, attribute)?;
            by_atom.entry(self.debug.places.spans[stretch.span].canonical).or_default().push((stretch, location));
        }
        let (mut hash, mut used) = (0, Vec::new());
        for (atom, entries) in by_atom {
            let history = self.view(entries[0].0.span).map(|view| history(view, &entries, &mut used));
            hash = digest((hash, atom, history));
        }
        self.links.extend(used);
        Ok(hash)
    }
}

/// A digest of the values that a list gives, window by window.
fn history((mapping, side): View, entries: &[(&Stretch, Location)], used: &mut Vec<Link>) -> u64 {
    let course = &mapping.courses[side];
    let window_at = |address: u64| course.step_at(address).map(|step| course.steps[step].window);
    // The entries that hold before each step, and after it. An empty one holds for an instant.
    let mut holding = BTreeMap::<(usize, bool), Vec<usize>>::new();
    let mut views = BTreeSet::new();
    for (index, (stretch, location)) in entries.iter().enumerate() {
        let Range { start, end } = stretch.range;
        let steps = course.steps_in(start..end.max(start.saturating_add(1)));
        for &step in steps {
            holding.entry((step, false)).or_default().push(index);
        }
        let earlier = course.step_ending_at(start);
        for step in earlier.into_iter().chain(steps.iter().copied()) {
            let own = &course.steps[step];
            if stretch.range.contains(&own.end) && mapping.windows[own.window].len() > 1 {
                holding.entry((step, true)).or_default().push(index);
            }
        }
        if start >= end {
            views.insert((window_at(start), start - end, location.shape));
        }
        let bounds = [start, end].into_iter().zip(stretch.views).filter(|bound| bound.1 != 0);
        views.extend(bounds.map(|(address, view)| (window_at(address), view, !location.shape)));
    }
    let windows: BTreeSet<_> = holding.keys().map(|&(step, _)| course.steps[step].window).collect();
    let mut hash = digest(&views);
    for window in windows {
        let steps = mapping.windows[window].clone();
        let closing = (steps.len() > 1).then_some((steps.end - 1, true));
        let state = |point @ (step, is_after): (usize, bool)| {
            let value = |register| match is_after {
                true => mapping.value_after(side, step, register),
                false => mapping.value(side, step, register),
            };
            let own = holding.get(&point).into_iter().flatten();
            own.map(|&index| entries[index].1.meaning(value, used)).collect::<Vec<_>>()
        };
        let mut states: Vec<_> = steps.map(|step| (step, false)).chain(closing).map(state).collect();
        states.dedup();
        hash = digest((hash, window, states));
    }
    hash
}

//! Tables that a linker script gathers within a pool, and marks with labels.
//!
//! The labels that a linker makes by itself lie at the edges of sections.

use super::{Match, Program};
use crate::graph::AtomKind;
use crate::image::{Home, Purpose, Role, Section, Symbol, SymbolKind};
use crate::model::difference::{InProgram, SectionFault};
use crate::model::{Class, Draft, Kind};
use crate::runtime::names::marks_start_file;
use crate::runtime::sections::is_main_pool;
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::text::lossy;
use std::cell::OnceCell;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label<'a> {
    addresses: [u64; 2],
    name: &'a [u8],
}

struct Tables<'p, 'a> {
    program: &'p Program<'a>,
    /// The matches that have names, by their start.
    things: OnceCell<Vec<&'p Match>>,
}

pub fn compare(program: &Program) -> Vec<Draft> {
    let (labels, tables) = (labels(program), Tables { program, things: OnceCell::new() });
    let subject = |at: usize| {
        let (label, next) = (labels[at], labels.get(at + 1));
        match next.filter(|&&last| tables.differ_between(label, last) == Some(true)) {
            Some(last) => Some(format!("{} to {}", lossy(label.name), lossy(last.name))),
            None => tables.differ_after(label, next)?.then(|| format!("the table at {}", lossy(label.name))),
        }
    };
    let draft = |subject| Draft::new(Class::Unknown, Kind::Section, subject, InProgram::Section(SectionFault::Order));
    (0..labels.len()).filter_map(subject).map(draft).collect()
}

/// Those that both sides have, sorted.
fn labels<'a>(program: &Program<'a>) -> Vec<Label<'a>> {
    let is_label = |it: &&Symbol| {
        (it.home, it.kind, it.size) == (Home::Section, SymbolKind::Label, 0) && !marks_start_file(it.name)
    };
    let [first, second] = both(|side| {
        let symbols = program.graphs[side].image.symbols.iter();
        symbols.filter(is_label).map(|it| (it.name, it.address)).collect::<BTreeMap<_, _>>()
    });
    let shared = first.into_iter().filter_map(|(name, at)| Some(Label { addresses: [at, *second.get(name)?], name }));
    let mut labels: Vec<_> = shared.collect();
    labels.sort_unstable();
    labels
}

impl<'p> Tables<'p, '_> {
    fn things_from(&self, address: u64) -> &[&'p Match] {
        let things = self.things.get_or_init(|| {
            let is_named = |it: &&Match| self.program.graphs[Side::A].is_landmark(it.atoms[0] as usize);
            let mut named: Vec<_> = self.program.matches.iter().filter(is_named).collect();
            named.sort_unstable_by_key(|it| it.starts());
            named
        });
        &things[things.partition_point(|it| it.ranges[0].start < address)..]
    }

    /// lld marks all of `.rodata` as merged if a part of it is.
    fn pool_at(&self, address: u64) -> Option<&Section<'_>> {
        let section = self.program.graphs[0].image.section_at(address)?;
        matches!(section.purpose, Purpose::Pool | Purpose::Merged).then_some(section)
    }

    fn is_object(&self, thing: &Match) -> bool {
        let (this, atom) = (&self.program.graphs[0], thing.atoms[0] as usize);
        this.atom(atom).kind == AtomKind::Object || this.symbol(atom).is_some_and(|it| it.kind == SymbolKind::Object)
    }

    /// Gives nothing where the labels bound no table.
    fn differ_between(&self, first: Label, last: Label) -> Option<bool> {
        let (start, end) = (first.addresses, last.addresses);
        (end[0] - start[0] == end[1].wrapping_sub(start[1])).then_some(())?;
        let later = self.things_from(start[0]);
        let entries = &later[..later.len() - self.things_from(end[0]).len()];
        let is_permuted = || !entries.is_sorted_by_key(|it| it.ranges[1].start);
        let Some(section) = self.pool_at(start[0]) else {
            // A script may make one table of several sections.
            let is_list = |it: &&Match| self.program.graphs[0].section(it.atoms[0] as usize).purpose == Purpose::List;
            return entries.iter().all(is_list).then(is_permuted);
        };
        // Start-up code copies or clears a whole pool between two labels.
        let is_whole_pool = (start[0], end[0]) == (section.address, section.end()) && is_main_pool(&section.name);
        (end[0] <= section.end() && !is_whole_pool).then_some(())?;
        let keeps_ends = || {
            let stays = |it: &&Match| it.shift() == start[1].wrapping_sub(start[0]);
            entries.first().is_some_and(stays) && entries.last().is_some_and(stays)
        };
        // The labels of assembly in two units keep their distance by chance, and then a relink puts other things between them.
        Some(match entries.iter().all(|it| (start[1]..end[1]).contains(&it.ranges[1].start)) {
            true => is_permuted() && (section.role != Role::Code || entries.iter().any(|it| self.is_object(it))),
            false => start[0] != section.address && (!self.program.is_relinked() || keeps_ends()),
        })
    }

    /// A terminator may stand in for the second label.
    fn differ_after(&self, label: Label, next: Option<&Label>) -> Option<bool> {
        let (start, this) = (label.addresses, &self.program.graphs[0]);
        let section = self.pool_at(start[0])?;
        let later = self.things_from(start[0]);
        later.first().filter(|it| it.ranges[0].start == start[0] && it.ranges[0].end <= section.end())?;
        // The next label ends the search, so that each thing is met once.
        let later = &later[..later.len() - next.map_or(0, |it| self.things_from(it.addresses[0]).len())];
        let run = later.chunk_by(|a, b| a.ranges[0].end == b.ranges[0].start).next()?;
        let is_permuted = |entries: &[&Match]| {
            let room = start[1]..start[1] + (entries[entries.len() - 1].ranges[0].end - start[0]);
            entries.iter().all(|it| room.contains(&it.ranges[1].start) && self.is_object(it))
                && !entries.is_sorted_by_key(|it| it.ranges[1].start)
        };
        // Start-up code has labels at the edges of pools, so between those it takes rows of one size that end in zeros.
        let is_inner = section.address != start[0] && next.is_none_or(|next| next.addresses[0] > section.end());
        let size = |it: &Match| it.ranges[0].end - it.ranges[0].start;
        let is_row = |it: &&&Match| size(it) == size(run[0]) && !this.is_blank(it.ranges[0].clone());
        let rows = &run[..run.iter().take_while(is_row).count()];
        let has_terminator = |last: &&Match| {
            let (end, width) = (last.ranges[0].end, size(last).min(this.image.pointer_size.into()));
            next.is_none_or(|it| it.addresses[0] > end) && this.is_blank(end..end.saturating_add(width))
        };
        Some(is_inner && is_permuted(run) || rows.last().is_some_and(has_terminator) && is_permuted(rows))
    }
}

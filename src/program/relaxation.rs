//! Functions that a RISC-V linker shortened in other places, since it picks each jump's form by how far it leads.
//!
//! They are the same if they have the same instructions in one order, and each branch leads to the same one.

use super::shape::Likeness;
use super::{Fate, Match, Program};
use crate::arch::{self, Arch, Reference, Stretch, Usage, kind};
use crate::graph::AtomKind;
use crate::image::exceptions::Table;
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind};
use crate::proof::Mapping;
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::text::some_of;
use std::sync::Arc;

pub struct Relaxed {
    /// An exception table has none. Its offsets are checked with its function.
    pub mapping: Option<Arc<Mapping>>,
    /// The indices of the references that must agree, sorted.
    pub references: Vec<[u32; 2]>,
}

impl Program<'_> {
    fn may_be_relaxed(&self) -> bool {
        self.images().iter().all(|image| image.arch == Arch::RiscV && image.is_linked())
    }

    pub(super) fn are_relaxed_functions(&self, atoms: [usize; 2]) -> bool {
        self.may_be_relaxed()
            && Side::both().all(|side| self.graphs[side].atom(atoms[side]).kind == AtomKind::Function)
            && self.relax_code(atoms, &mut Vec::new()).is_some()
    }

    /// Keeps what a new match holds, and gives its likeness, if it differs only by the linker's choice of jumps.
    pub(super) fn note_relaxation(&mut self, matched: &Match) -> Option<Likeness> {
        self.relaxed.insert(matched.ranges[0].start, self.relax(matched)?);
        Some(Likeness::Same(matched.ranges[0].end - matched.ranges[0].start))
    }

    fn relax(&self, matched: &Match) -> Option<Relaxed> {
        if !self.may_be_relaxed() {
            return None;
        }
        let atoms = matched.atoms.map(|atom| atom as usize);
        let [a, b] = both(|side| self.graphs[side].atom(atoms[side]));
        if a.size() == b.size() && self.common_shape(atoms, [a.start, b.start], a.size(), |_| true) == a.size() {
            return None;
        }
        let mut references = Vec::new();
        let mapping = match (a.kind, b.kind) {
            (AtomKind::Function, AtomKind::Function) => Some(Arc::new(self.relax_code(atoms, &mut references)?)),
            _ => self.relax_table(matched, &mut references).map(|()| None)?,
        };
        references.sort_unstable();
        references.dedup();
        Some(Relaxed { mapping, references })
    }

    fn has_one_shape(
        &self,
        atoms: [usize; 2],
        starts: [u64; 2],
        ends: [u64; 2],
        references: &mut Vec<[u32; 2]>,
    ) -> bool {
        let length = ends[0] - starts[0];
        let collect = |pair| {
            references.push(pair);
            true
        };
        ends[1] - starts[1] == length && self.common_shape(atoms, starts, length, collect) == length
    }

    fn relax_code(&self, atoms: [usize; 2], references: &mut Vec<[u32; 2]>) -> Option<Mapping> {
        let ranges = both(|side| self.graphs[side].atom(atoms[side]).range());
        let read = |side: Side| arch::stretches(&self.graphs[side].image.code(ranges[side].clone()));
        let stretches = [read(Side::A)?, read(Side::B)?];
        (stretches[0].len() == stretches[1].len()).then_some(())?;
        let indices = |side: Side, range, wanted: fn(&Reference) -> bool| {
            let layout = &self.graphs[side].layout;
            layout
                .reference_indices(atoms[side], range)
                .filter(move |&it| wanted(&layout.references[it]))
                .map(|it| it as u32)
        };
        for (a, b) in stretches[0].iter().zip(&stretches[1]) {
            let pair = [a, b];
            let [Some((one, first)), Some((other, second))] = pair.map(|it| it.branch) else {
                let (starts, ends) = (pair.map(|it| it.range.start), pair.map(|it| it.range.end));
                (a.branch == b.branch && self.has_one_shape(atoms, starts, ends, references)).then_some(())?;
                continue;
            };
            let label = |side: Side| Stretch::index_at(&stretches[side], [first, second][side]);
            let branch = |side: Side| {
                indices(side, pair[side].range.clone(), |it| it.usage == Usage::Branch && it.width > 0).next_back()
            };
            match both(label) {
                _ if one != other => return None,
                [Some(a), Some(b)] if a == b => {}
                _ => references.push([branch(Side::A)?, branch(Side::B)?]),
            }
        }
        let mapping = Mapping::in_order(
            Arch::RiscV,
            ranges.clone(),
            stretches.map(|all| all.into_iter().map(|it| it.range).collect()),
        );
        let [a, b] =
            both(|side| indices(side, ranges[side].clone(), |it| it.kind != kind::OPERAND).collect::<Vec<_>>());
        (a.len() == b.len()).then_some(())?;
        for pair in a.into_iter().zip(b).map(<[u32; 2]>::from) {
            let [a, b] = self.references(pair);
            let is_alike = a.kind == b.kind
                && (a.kind != kind::EXCEPTION_TABLE || self.has_same_sites(&mapping, [a.target, b.target]));
            is_alike.then(|| references.push(pair))?;
        }
        Some(mapping)
    }

    fn table_at(&self, side: Side, start: u64) -> Option<Table<'_>> {
        let image = self.graphs[side].image;
        Table::parse(image, start, image.bytes_from(start)).ok().filter(|table| table.landing_base.is_none())
    }

    /// Whether two exception tables give the same instructions the same landing pads and actions.
    fn has_same_sites(&self, mapping: &Mapping, starts: [u64; 2]) -> bool {
        let [a, b] = both(|side| {
            let table = self.table_at(side, starts[side])?;
            let step = |offset: u64| mapping.steps_before(side, mapping.ranges[side].start.saturating_add(offset));
            let sites = table.sites().ok()?.into_iter().map(|site| {
                let (end, pad) = (site.from.saturating_add(site.length), (site.pad != 0).then(|| step(site.pad)));
                (step(site.from), step(end), pad, site.action.map(|action| action - table.actions))
            });
            Some((
                sites.collect::<Vec<_>>(),
                table.type_encoding,
                table.type_field(0).map(|end| end.wrapping_sub(table.actions)),
            ))
        });
        a.is_some() && a == b
    }

    /// The exception table of a relaxed function has other offsets, and the same actions and types.
    fn relax_table(&self, matched: &Match, references: &mut Vec<[u32; 2]>) -> Option<()> {
        let lead = self.graphs[0].layout.references.get(matched.leads[0] as usize)?;
        let is_own = lead.kind == kind::EXCEPTION_TABLE && lead.target == matched.ranges[0].start;
        (is_own && self.relaxed.contains_key(&self.matches.get(matched.parent as usize)?.ranges[0].start))
            .then_some(())?;
        let actions = |side: Side| {
            let range = &matched.ranges[side];
            Some(range.start + self.table_at(side, range.start)?.actions).filter(|&start| start <= range.end)
        };
        let (starts, ends) = ([actions(Side::A)?, actions(Side::B)?], both(|side| matched.ranges[side].end));
        self.has_one_shape(matched.atoms.map(|atom| atom as usize), starts, ends, references).then_some(())
    }

    pub(super) fn relaxation(&self, matched: &Match) -> Option<&Relaxed> {
        self.relaxed
            .get(&matched.ranges[0].start)
            .filter(|_| self.mates[0][matched.atoms[0] as usize] == self.mates[1][matched.atoms[1] as usize])
    }

    /// The mappings of the relaxed functions that are the same.
    pub(super) fn relaxed_functions(&self) -> impl Iterator<Item = &Arc<Mapping>> {
        let same = self.matches.iter().filter(|matched| matched.fate == Fate::Rewritten);
        same.filter_map(|matched| self.relaxation(matched)?.mapping.as_ref())
    }

    pub(super) fn relaxation_draft(&self) -> Option<Draft> {
        let names: Vec<_> = self.relaxed_functions().map(|it| self.graphs[0].place(it.ranges[0].start)).collect();
        let difference = InProgram::Relaxed { count: names.len(), names: some_of(names.iter().cloned()) };
        (!names.is_empty()).then(|| Draft::new(Class::Equivalent, Kind::Encoding, "jumps", difference))
    }
}

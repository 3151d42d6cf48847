//! Tables with the same entries in another order.
//!
//! Pairing goes by position, and takes each entry and its strings for changed. One finding says it for all.

use crate::arch::Reference;
use crate::graph::Graph;
use crate::image::{Purpose, Role};
use crate::model::difference::{Content, Entries, InProgram};
use crate::model::{Class, Draft, Kind, Listing, Reason};
use crate::program::Program;
use crate::util::Side;
use crate::util::bytes::without_padding;
use crate::util::digest::digest;
use crate::util::sequence::both;
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;

/// Tables are compared in cells of so many bytes.
const CELL: u64 = 4;
/// Two cells that change places are more often an edit.
const FEWEST_CELLS: usize = 3;
/// Equal cells that may lie between two differing ones of a nameless table.
const GAP: usize = 32;

pub struct Table {
    pub ranges: [Range<u64>; 2],
    /// On each side, its atoms and the literals that it points at.
    pub atoms: [BTreeSet<usize>; 2],
    /// Its own atoms on the first side.
    pub own: Range<usize>,
    /// On the first side: the table, or the one function that uses it.
    subject: usize,
}

/// The permuted tables that hold some of these atoms of the first side.
pub fn find(program: &Program, suspects: impl Iterator<Item = usize>) -> Vec<Table> {
    let this = &program.graphs[0];
    let is_data = |&atom: &usize| {
        let section = this.section(atom);
        matches!(section.role, Role::Constant | Role::Variable) && section.purpose != Purpose::Constructors
    };
    let data: BTreeSet<_> = suspects.filter(is_data).collect();
    let regions: BTreeSet<_> = data.into_iter().filter_map(|atom| region(program, atom)).collect();
    let users = LazyCell::new(|| {
        let uses = |user| {
            this.layout.references_of(user).iter().filter_map(move |it| Some((this.layout.index_at(it.target)?, user)))
        };
        (0..this.layout.atoms.len()).flat_map(uses).filter(|(used, _)| is_data(used)).collect()
    });
    let extents = regions.into_iter().flat_map(|(starts, size, is_named)| within(program, starts, size, is_named));
    extents.filter_map(|ranges| Table::new(program, ranges, &users)).collect()
}

/// Where to compare cell by cell. Its users may cut a nameless table anywhere, so its section stands for it.
fn region(program: &Program, atom: usize) -> Option<([u64; 2], u64, bool)> {
    let (own, is_named) = (program.graphs[0].section(atom), program.graphs[0].is_landmark(atom));
    let namesake = (!is_named && program.images()[0].is_linked())
        .then(|| program.images()[1].sections.iter().find(|other| other.name == own.name))
        .flatten();
    let mate = program.mate(Side::A, atom).map(|matched| matched.atoms.map(|atom| atom as usize));
    let other = namesake.or(mate.map(|atoms| program.graphs[1].section(atoms[1])))?;
    let ranges = match !is_named && own.size == other.size {
        true => [own, other].map(|section| section.address..section.end()),
        false => mate.map(|atoms| both(|side| program.graphs[side].atom(atoms[side]).range()))?,
    };
    let sizes = both(|side| program.graphs[side].image.bytes(ranges[side].clone()).len() as u64);
    (sizes[0] == sizes[1]).then_some((ranges.map(|range| range.start), sizes[0], is_named))
}

fn within(program: &Program, starts: [u64; 2], size: u64, is_named: bool) -> Vec<Listing> {
    let cells = both(|side| cells(program, side, starts[side]..starts[side] + size));
    let address = |side: Side, cell: usize| starts[side] + size.min(cell as u64 * CELL);
    let atom = |cell: usize| program.graphs[0].layout.index_at(address(Side::A, cell));
    let is_nameless = |cell: usize| atom(cell).is_some_and(|atom| !program.graphs[0].is_landmark(atom));
    let differing: Vec<_> =
        (0..cells[0].len()).filter(|&at| cells[0][at] != cells[1][at] && (is_named || is_nameless(at))).collect();
    let is_permuted = |cluster: &&[usize]| {
        let [a, b] = both(|side| cluster.iter().fold(0u64, |sum, &at| sum.wrapping_add(cells[side][at])));
        cluster.len() >= FEWEST_CELLS && a == b
    };
    let clusters = differing.chunk_by(|&a, &b| b - a <= GAP || atom(a) == atom(b)).filter(is_permuted);
    let extent =
        |cluster: &[usize]| both(|side| address(side, cluster[0])..address(side, cluster[cluster.len() - 1] + 1));
    clusters.map(extent).collect()
}

/// A digest of what each cell holds or leads to.
fn cells(program: &Program, side: Side, range: Range<u64>) -> Vec<u64> {
    let this = &program.graphs[side];
    let mut cells: Vec<_> = this.image.bytes(range.clone()).chunks(CELL as usize).map(digest).collect();
    let references = Reference::within(&this.layout.references, range.clone());
    for reference in references {
        let meaning = literal(this, reference)
            .map_or_else(|| digest((program.hint(side, reference.target), reference.addend)), digest);
        let first = ((reference.at - range.start) / CELL) as usize;
        let covered = cells.iter_mut().skip(first).take(1.max(usize::from(reference.width) / CELL as usize));
        covered.enumerate().for_each(|(at, cell)| *cell = if at == 0 { meaning } else { 0 });
    }
    cells
}

/// The string or constant that a reference leads to. Rust's strings have their length after the pointer.
fn literal<'a>(this: &Graph<'a>, reference: &Reference) -> Option<&'a [u8]> {
    let is_plain = |&atom: &usize| this.is_literal(atom) && this.layout.references_of(atom).is_empty();
    let (atom, width) = (this.layout.index_at(reference.target).filter(is_plain)?, this.image.pointer_size);
    let counted = || {
        let length = this.image.word(reference.at + u64::from(width), width).filter(|it| (1..1 << 16).contains(it))?;
        Some(this.image.bytes(reference.target..reference.target.saturating_add(length)))
    };
    let text = if this.has_rust { counted() } else { this.string_at(reference.target) };
    Some(text.unwrap_or_else(|| without_padding(this.image.bytes(reference.target..this.atom(atom).end))))
}

impl Table {
    /// `uses` are the first side's data atoms, each with a user.
    fn new(program: &Program, ranges: Listing, uses: &BTreeSet<(usize, usize)>) -> Option<Self> {
        let own = both(|side| {
            let layout = &program.graphs[side].layout;
            Some(layout.index_at(ranges[side].start)?..layout.index_at(ranges[side].end - 1)? + 1)
        });
        let own = [own[0].clone()?, own[1].clone()?];
        let this = &program.graphs[0];
        let users = uses.range((own[0].start, 0)..(own[0].end, 0)).map(|it| it.1);
        let users: BTreeSet<_> = users.filter(|user| !own[0].contains(user)).collect();
        // Otherwise these are the constants of several functions, which exchanged their values.
        let has_pointers = own[0].clone().any(|atom| !this.layout.references_of(atom).is_empty());
        if own[0].len() > 1 && (users.len() > 1 || !has_pointers) {
            return None;
        }
        let atoms = both(|side| {
            let this = &program.graphs[side];
            let references = Reference::within(&this.layout.references, ranges[side].clone());
            let pieces = |it: &Reference| {
                let last = it.target + literal(this, it)?.len().saturating_sub(1) as u64;
                Some(this.layout.index_at(it.target)?..=this.layout.index_at(last)?)
            };
            references.iter().filter_map(pieces).flatten().chain(own[side].clone()).collect()
        });
        let subject = users.first().copied().filter(|_| !this.is_landmark(own[0].start)).unwrap_or(own[0].start);
        let whole = |side: Side| {
            let this = &program.graphs[side];
            if this.is_landmark(own[side].start) { this.atom(own[side].start).range() } else { ranges[side].clone() }
        };
        Some(Table { ranges: both(whole), atoms, own: own[0].clone(), subject })
    }

    pub fn draft(&self, program: &Program) -> Draft {
        let this = &program.graphs[0];
        let is_own = self.atoms[0].contains(&self.subject);
        let content = InProgram::Content(if is_own { Content::Data } else { Content::Table });
        let mut draft = Draft::new(Class::Semantic, Kind::Data, this.name(self.subject), content);
        draft.sites = both(|side| Some(program.graphs[side].site(&self.ranges[side])));
        let mate = program.mate(Side::A, self.subject).map(|matched| matched.atoms[1] as usize);
        let draft = program.naming(draft.part(program.part_of(Side::A, self.subject)), [Some(self.subject), mate]);
        draft.listing(self.ranges.clone()).because(Reason::EntryOrder(Entries::Table))
    }
}

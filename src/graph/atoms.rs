//! Atoms, the things that a linker or compiler may move, and their references.

use super::declared::{declared, gaps};
use crate::arch::Reference;
use crate::image::Image;
use crate::util::Starts;
use std::ops::Range;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AtomKind {
    /// A section that is one thing: opaque, or a list whose order matters.
    Whole,
    Function,
    /// Data with a name and a size.
    Object,
    /// Nameless data of known extent.
    Literal,
    /// A piece of the linker's call stubs.
    Stub,
    /// Data that reaches to the next cut, padding included.
    Piece,
}

#[derive(Debug, Clone, Copy)]
pub struct Atom {
    pub start: u64,
    pub end: u64,
    pub section: u32,
    pub(super) symbol: u32,
    /// The index of its first reference.
    pub(super) references: u32,
    pub kind: AtomKind,
    /// Its symbol identifies it, and is not merely a label that lies there.
    pub named: bool,
    /// An instruction reads or writes its first byte, so it does not begin at a false cut.
    pub is_accessed: bool,
}

pub(super) const NO_SYMBOL: u32 = u32::MAX;
impl Atom {
    pub(super) fn new(range: Range<u64>, section: usize, kind: AtomKind) -> Self {
        Atom {
            start: range.start,
            end: range.end,
            section: section as u32,
            symbol: NO_SYMBOL,
            references: 0,
            kind,
            named: false,
            is_accessed: false,
        }
    }

    pub fn range(&self) -> Range<u64> {
        self.start..self.end
    }

    pub fn size(&self) -> u64 {
        self.end - self.start
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, AtomKind::Function | AtomKind::Stub)
    }

    pub fn symbol(&self) -> Option<usize> {
        (self.symbol != NO_SYMBOL).then_some(self.symbol as usize)
    }
}

pub struct Layout {
    /// Sorted and disjoint. Between them lie only tables and the padding of code.
    pub atoms: Vec<Atom>,
    /// Sorted by address.
    pub references: Vec<Reference>,
    pub starts: Arc<Starts>,
}

pub(super) fn starts_of(atoms: &[Atom]) -> Starts {
    Starts::new(atoms, |atom| atom.start)
}

#[inline]
pub(super) fn find(atoms: &[Atom], starts: &Starts, address: u64) -> Option<usize> {
    starts.last_up_to(atoms, |atom| atom.start, address).filter(|&at| address < atoms[at].end)
}

/// How many of some sorted references lie before an address. They are mostly few, in a very long list.
#[inline]
fn count_before(references: &[Reference], address: u64) -> usize {
    let mut bound = 1;
    while references.get(bound).is_some_and(|reference| reference.at < address) {
        bound *= 2;
    }
    bound / 2 + references[bound / 2..references.len().min(bound)].partition_point(|reference| reference.at < address)
}

impl Layout {
    /// The atoms that are known without decoding, which is enough where nothing moved.
    pub fn outline(image: &Image) -> Self {
        let mut atoms = declared(image);
        atoms.extend(gaps(image, &atoms));
        atoms.sort_by_key(|atom| atom.start);
        Layout::of(atoms)
    }

    pub(super) fn index_references(&mut self) {
        let mut next = 0;
        for atom in &mut self.atoms {
            next += self.references[next..].iter().take_while(|reference| reference.at < atom.start).count();
            atom.references = next as u32;
        }
    }

    /// Cuts pieces further, at sorted addresses. The references keep their indices.
    pub fn cut(&mut self, cuts: &[u64]) {
        let (mut atoms, mut cuts) = (Vec::with_capacity(self.atoms.len() + cuts.len()), cuts.iter().peekable());
        for mut atom in self.atoms.iter().copied() {
            while let Some(&cut) = cuts.next_if(|&&cut| cut < atom.end) {
                if cut > atom.start && atom.kind == AtomKind::Piece {
                    atoms.push(Atom { end: cut, ..atom });
                    atom = Atom::new(cut..atom.end, atom.section as usize, AtomKind::Piece);
                }
            }
            atoms.push(atom);
        }
        self.restore(atoms);
        self.index_references();
    }

    /// Takes back the cuts that were made since these were its atoms.
    pub fn restore(&mut self, atoms: Vec<Atom>) {
        (self.starts, self.atoms) = (Arc::new(starts_of(&atoms)), atoms);
    }

    pub(super) fn of(atoms: Vec<Atom>) -> Self {
        Layout { starts: Arc::new(starts_of(&atoms)), atoms, references: Vec::new() }
    }

    #[inline]
    pub fn index_at(&self, address: u64) -> Option<usize> {
        find(&self.atoms, &self.starts, address)
    }

    pub fn atom_at(&self, address: u64) -> Option<&Atom> {
        self.index_at(address).map(|at| &self.atoms[at])
    }

    /// The indices of the references in `range`, which starts in the given atom.
    pub fn reference_indices(&self, atom: usize, range: Range<u64>) -> Range<usize> {
        let mut start = self.atoms[atom].references as usize;
        // Counting from the next atom's first reference backwards spares a pass over all of this one's.
        if let Some(next) = self.atoms.get(atom + 1).filter(|_| range == self.atoms[atom].range()) {
            let own = &self.references[start..next.references as usize];
            return start
                ..start + own.iter().rposition(|reference| reference.at < range.end).map_or(0, |last| last + 1);
        }
        if range.start > self.atoms[atom].start {
            start += count_before(&self.references[start..], range.start);
        }
        start..start + count_before(&self.references[start..], range.end)
    }

    pub fn references_from(&self, atom: usize, range: Range<u64>) -> &[Reference] {
        &self.references[self.reference_indices(atom, range)]
    }

    pub fn references_of(&self, atom: usize) -> &[Reference] {
        self.references_from(atom, self.atoms[atom].range())
    }
}

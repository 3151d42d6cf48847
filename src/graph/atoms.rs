//! Cuts an image into atoms, the things that a linker or compiler may move, and finds their references.
//!
//! Symbols and unwind entries give most extents. What lies between them (literals, jump tables,
//! everything in a stripped file) is cut wherever something points. Such a cut may be false, as at
//! the tail of a merged string, so the comparison can run on across it.

use super::classes;
use super::{lists, pointers};
use crate::arch::{self, Code, Reference, Usage};
use crate::image::Linkage;
use crate::image::{Home, Image, Role, Section, SymbolKind};
use crate::util::Starts;
use rayon::prelude::*;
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
    symbol: u32,
    /// The index of its first reference.
    references: u32,
    pub kind: AtomKind,
    /// Its symbol identifies it, and is not merely a label that lies there.
    pub named: bool,
    /// An instruction reads or writes its first byte, so it does not begin at a false cut.
    pub is_accessed: bool,
}

const NO_SYMBOL: u32 = u32::MAX;
/// Code is seldom denser than this.
const BYTES_PER_REFERENCE: usize = 12;

impl Atom {
    fn new(range: Range<u64>, section: usize, kind: AtomKind) -> Self {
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

fn starts_of(atoms: &[Atom]) -> Starts {
    Starts::new(atoms, |atom| atom.start)
}

#[inline]
fn find(atoms: &[Atom], starts: &Starts, address: u64) -> Option<usize> {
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

    pub fn new(image: &Image) -> Self {
        let mut atoms = declared(image);
        let gaps = gaps(image, &atoms);
        let gap_starts = starts_of(&gaps);
        let gap_at = |address| find(&gaps, &gap_starts, address).map(|at| &gaps[at]);
        let in_data = pointers::in_data(image, &atoms, &gaps);
        // Room that is never written takes no memory, and growing would need two copies.
        let code: u64 = image.sections.iter().filter(|it| it.role == Role::Code).map(|it| it.data.len() as u64).sum();
        let mut references = Vec::with_capacity(in_data.len() + code as usize / BYTES_PER_REFERENCE);
        scan(image, &mut atoms, &mut references);

        // A first reading of nameless code, only to learn where to cut.
        let mut labels = labels(image, |address| gap_at(address).is_some_and(|gap| gap.kind != AtomKind::Stub));
        let mut cuts: Vec<u64> = labels.iter().map(|label| label.0).collect();
        let code_gaps: Vec<_> = gaps.iter().copied().filter(Atom::is_code).collect();
        let mut rough = Vec::new();
        scan(image, &mut pieces(image, &code_gaps, &cuts, &[]), &mut rough);
        let labels_before = |address: u64| labels.partition_point(|label| label.0 <= address);
        let lands_in_gap = |reference: &Reference| {
            let target = reference.settled(image.space()).target;
            let gap = gap_at(target)?;
            // An object's tables of differences point beside their targets until their bases are known.
            let is_stray = reference.usage == Usage::Maybe
                && image.linkage != Linkage::Fixed
                && (!gap.range().contains(&reference.at) || labels_before(reference.at) != labels_before(target));
            let is_pooled = || {
                image.arch == arch::Arch::Arm
                    && image.code(gap.range()).data_at(target).is_some()
                    && image.section_at(reference.at).is_some_and(|it| it.role == Role::Code)
            };
            // A number that leads into the last no-op would leave half of it.
            let is_in_padding = || {
                reference.usage == Usage::Maybe
                    && gap.end - target < 16
                    && arch::leading_padding(&image.code(target..gap.end)) == gap.end - target
            };
            let is_unsure = gap.is_code()
                && (reference.relative
                    || is_in_padding()
                    || is_pooled()
                    || is_stray && reference.kind == crate::arch::kind::OPERAND)
                || matches!(reference.usage, Usage::Derived | Usage::Page);
            (!is_unsure).then_some(target)
        };
        cuts.extend(references.iter().chain(&in_data).chain(&rough).filter_map(lands_in_gap));
        drop(rough);
        cuts.extend(image.facts.iter().flat_map(|fact| &fact.places));
        for stubs in gaps.iter().filter(|gap| gap.kind == AtomKind::Stub) {
            cuts.extend(arch::stub_ends(&image.code(stubs.range())));
        }
        cuts.par_sort_unstable();
        cuts.dedup();

        let called = pieces(image, &code_gaps, &cuts, &[]).into_iter().filter(|piece| piece.kind == AtomKind::Function);
        cuts.extend(called.flat_map(|piece| arch::function_starts(&image.code(piece.range()))).collect::<Vec<_>>());
        cuts.sort();
        cuts.dedup();
        let mut nameless_code = pieces(image, &code_gaps, &cuts, &labels);
        scan(image, &mut nameless_code, &mut references);
        references.extend(nameless_code.iter().filter_map(|piece| prefix(image, &atoms, gap_at(piece.start)?, piece)));
        atoms.extend(nameless_code);
        atoms.retain(|atom| atom.size() > 0);
        atoms.sort_by_key(|atom| atom.start);

        references.sort_by_key(|reference| reference.at);
        let in_tables = pointers::in_tables(image, &atoms, &references, in_data, &cuts);
        cuts.extend(in_tables.iter().filter_map(lands_in_gap));
        cuts.sort();
        cuts.dedup();
        references.extend(in_tables);
        references.sort_by_key(|reference| reference.at);
        let mut ahead = &references[..];
        let mut splits_field = |cut: u64| {
            ahead = &ahead[ahead.iter().take_while(|reference| reference.at < cut.saturating_sub(7)).count()..];

            ahead.iter().take_while(|reference| reference.at < cut).any(|it| it.end() > cut && !it.is_packed())
        };
        cuts.retain(|&cut| !splits_field(cut));

        let is_nameless = |address| image.is_linked() && gap_at(address).is_some();
        let (vtables, edges) = rayon::join(
            || classes::vtables(image, &references, is_nameless),
            || classes::edges(image, &references, is_nameless),
        );
        cuts.extend(edges);
        cuts.retain(|&cut| vtables.get(vtables.partition_point(|it| it.end < cut)).is_none_or(|it| cut <= it.start));
        cuts.extend(vtables.iter().map(|vtable| vtable.start));
        let names: Vec<_> = cuts.iter().filter_map(|&cut| classes::end_of_name(image, &references, cut)).collect();
        cuts.extend(names);
        for cut in &mut cuts {
            *cut = classes::plain_vtable_start(image, &references, *cut).unwrap_or(*cut);
        }
        cuts.sort();
        cuts.dedup();

        labels.retain(|label| cuts.binary_search(&label.0).is_ok());
        atoms.extend(pieces(image, &gaps, &cuts, &labels).into_iter().filter(|atom| !atom.is_code()));
        atoms.sort_by_key(|atom| atom.start);
        let mut layout = Layout::of(atoms);
        references.retain(|reference| {
            match reference.usage {
                Usage::Derived => layout.atom_at(reference.target).is_some_and(|atom| atom.named || !atom.is_code()),
                // Go's linker places each function on its own. What seems to run on is a trap or a constant.
                _ => {
                    reference.kind != arch::kind::FALL_THROUGH
                        || !image.go.as_ref().is_some_and(|go| go.covers(reference.at))
                }
            }
        });
        for branch in
            references.iter_mut().filter(|reference| reference.usage == Usage::Branch && reference.addend == 0)
        {
            layout.skip_no_ops(image, branch);
        }
        for access in
            references.iter().filter(|reference| reference.usage == Usage::Access && gap_at(reference.target).is_some())
        {
            if let Some(atom) = layout.index_at(access.target) {
                layout.atoms[atom].is_accessed |= layout.atoms[atom].start == access.target;
            }
        }
        layout.references = references;
        layout.index_references();
        layout
    }

    /// Hand-written code may branch to the no-ops that align a label.
    fn skip_no_ops(&self, image: &Image, branch: &mut Reference) {
        if self.index_at(branch.target).is_some() {
            return;
        }
        let next = self.atoms.get(self.atoms.partition_point(|atom| atom.start < branch.target));
        let Some(next) = next.filter(|next| next.is_code() && next.start - branch.target < 64) else { return };
        let code = image.code(branch.target..next.start);
        let traps = code.bytes.first().is_none_or(|&byte| byte == 0) || code.bytes.contains(&0xcc);
        if !traps && arch::leading_padding(&code) == next.start - branch.target {
            (branch.target, branch.addend) = (next.start, -(code.bytes.len() as i32));
        }
    }

    fn index_references(&mut self) {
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
        (self.starts, self.atoms) = (Arc::new(starts_of(&atoms)), atoms);
        self.index_references();
    }

    fn of(atoms: Vec<Atom>) -> Self {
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

/// The atoms whose extent the file states.
fn declared(image: &Image) -> Vec<Atom> {
    let mut atoms = Vec::with_capacity(image.symbols.len() + image.frames.unwind.len());
    let named_lists = lists::of_named_entries(image);
    let mut add = |range: Range<u64>, kind: AtomKind, symbol: u32| {
        let is_content = !range.is_empty() && !image.is_in_table(range.start);
        let Some(index) = image.section_index(range.start).filter(|_| is_content) else { return };
        let section = &image.sections[index];
        let kind = match (section.role, kind) {
            (Role::Table, _) => return,
            (Role::Code, AtomKind::Function | AtomKind::Object) if section.is_linker_made() => return,
            (Role::Code, AtomKind::Object) => AtomKind::Function,
            (Role::Code, _) => kind,
            (_, AtomKind::Function) => return,
            (_, AtomKind::Object) if section.is_linker_made() => return,
            (_, AtomKind::Object) if image.sizes_inferred => AtomKind::Piece,
            _ => kind,
        };
        atoms.push(Atom {
            symbol,
            named: symbol != NO_SYMBOL && kind != AtomKind::Literal,
            ..Atom::new(range.start..range.end.min(section.end()), index, kind)
        });
    };
    let is_whole = |section: &&Section| {
        section.role == Role::Opaque
            || section.is_ordered() && section.role != Role::Code && !named_lists.contains(&section.address)
    };
    for section in image.sections.iter().filter(is_whole) {
        add(section.address..section.end(), AtomKind::Whole, NO_SYMBOL);
    }
    for (index, symbol) in image.symbols.iter().enumerate().filter(|(_, symbol)| symbol.home == Home::Section) {
        let range = symbol.address..symbol.address.saturating_add(symbol.size);
        match symbol.kind {
            SymbolKind::Internal if image.sizes_inferred => add(range, AtomKind::Object, NO_SYMBOL),
            SymbolKind::Internal => add(range, AtomKind::Literal, NO_SYMBOL),
            _ => add(range, AtomKind::Object, index as u32),
        }
    }
    for (symbol, index) in image.implied_symbols.iter().zip(image.symbols.len() as u32..) {
        let kind = if symbol.kind == SymbolKind::Function { AtomKind::Function } else { AtomKind::Literal };
        add(symbol.address..symbol.address + symbol.size, kind, index);
    }
    for frame in &image.frames.unwind {
        // glibc begins the entry of its signal trampoline in the last byte of a no-op.
        let no_op = frame.start.saturating_sub(3)..frame.start.saturating_add(1);
        let start = if image.arch == arch::Arch::X86_64 && image.bytes(no_op.clone()) == [0x0f, 0x1f, 0x40, 0] {
            no_op.start
        } else {
            frame.start
        };
        add(start..frame.start.saturating_add(frame.size), AtomKind::Function, NO_SYMBOL);
    }
    for function in &image.functions {
        add(function.clone(), AtomKind::Function, NO_SYMBOL);
    }
    for literal in &image.literals {
        add(literal.clone(), AtomKind::Literal, NO_SYMBOL);
    }
    // Among aliases, the shortest name leads, whatever the order of the symbol table.
    let name = |atom: &Atom| {
        atom.symbol().map(|at| (at >= image.symbols.len(), image.symbol(at).name.len(), image.symbol(at).name))
    };
    atoms.par_sort_unstable_by(|a, b| {
        (a.start, a.kind, !a.named).cmp(&(b.start, b.kind, !b.named)).then_with(|| name(a).cmp(&name(b)))
    });
    atoms.dedup_by(|inner, outer| {
        let overlaps = inner.start < outer.end;
        if overlaps {
            outer.end = outer.end.max(inner.end);
        }
        overlaps
    });
    // Hand-written code often has an unwind entry and a symbol with no size.
    for (index, symbol) in image.symbols.iter().enumerate().filter(|(_, symbol)| is_label(symbol)) {
        if let Ok(at) = atoms.binary_search_by_key(&symbol.address, |atom| atom.start)
            && atoms[at].kind == AtomKind::Function
            && atoms[at].symbol().is_none()
        {
            (atoms[at].symbol, atoms[at].named) = (index as u32, true);
        }
    }
    atoms
}

fn is_label(symbol: &crate::image::Symbol) -> bool {
    symbol.home == Home::Section && symbol.size == 0 && symbol.kind != SymbolKind::Internal
}

/// What the declared atoms leave of each section.
fn gaps(image: &Image, declared: &[Atom]) -> Vec<Atom> {
    let mut gaps = Vec::new();
    let mut atoms = declared.iter().peekable();
    for (index, section) in image.sections.iter().enumerate() {
        let kind = match section.role {
            Role::Table | Role::Opaque => None,
            // A debug file keeps only the sizes of the program's sections.
            Role::Code | Role::Constant if section.data.is_empty() => None,
            Role::Code if section.is_linker_made() => Some(AtomKind::Stub),
            Role::Code => Some(AtomKind::Function),
            _ => Some(AtomKind::Piece),
        };
        let mut content = |range: Range<u64>| {
            let is_padding = kind == Some(AtomKind::Function)
                && range.end - range.start < 64
                && arch::leading_padding(&image.code(range.clone())) == range.end - range.start;
            gaps.extend(kind.filter(|_| !range.is_empty() && !is_padding).map(|kind| Atom::new(range, index, kind)));
        };
        let mut gap = |mut range: Range<u64>| {
            let tables = &image.tables[image.tables.partition_point(|table| table.end <= range.start)..];
            for table in tables.iter().take_while(|table| table.start < range.end) {
                content(range.start..table.start.max(range.start));
                range.start = table.end.min(range.end);
            }
            content(range);
        };
        let mut reached = section.address;
        while let Some(atom) = atoms.next_if(|atom| atom.section as usize == index) {
            gap(reached..atom.start);
            reached = atom.end;
        }
        gap(reached..section.end());
    }
    gaps
}

/// The addresses and indices of the sizeless symbols in gaps, sorted.
fn labels(image: &Image, in_gap: impl Fn(u64) -> bool) -> Vec<(u64, u32)> {
    let symbols = image.symbols.iter().zip(0..).filter(|(symbol, _)| is_label(symbol) && in_gap(symbol.address));
    let mut labels: Vec<_> = symbols.map(|(symbol, index)| (symbol.address, index)).collect();
    labels.sort_by_key(|&(address, index)| {
        (address, image.symbols[index as usize].kind, image.symbols[index as usize].name)
    });
    labels.dedup_by_key(|label| label.0);
    labels
}

fn pieces(image: &Image, gaps: &[Atom], cuts: &[u64], labels: &[(u64, u32)]) -> Vec<Atom> {
    let mut pieces = Vec::new();
    for gap in gaps {
        let inner = cuts[cuts.partition_point(|&cut| cut <= gap.start)..].iter().take_while(|&&cut| cut < gap.end);
        let mut start = gap.start;
        for &end in inner.chain([&gap.end]) {
            let mut piece = Atom { start, end, ..*gap };
            if let Ok(at) = labels.binary_search_by_key(&start, |label| label.0) {
                (piece.symbol, piece.named) = (labels[at].1, gap.is_code());
            } else if gap.is_code() && cuts.binary_search(&start).is_err() {
                piece.start += arch::leading_padding(&image.code(start..end));
            }
            pieces.push(piece);
            start = end;
        }
    }
    pieces
}

/// Ties a function to the hash of its type, which `-fsanitize=function` and KCFI put before it.
fn prefix(image: &Image, declared: &[Atom], gap: &Atom, piece: &Atom) -> Option<Reference> {
    const SIGNATURE: u64 = 0xc105_cafe;
    let is_short = piece.size() > 0 && !piece.named && gap.end - piece.start <= 8;
    let is_hash = !image.is_linked()
        || gap.end - piece.start == 4
            && image.arch == arch::Arch::Aarch64
            && image.code(piece.range()).data_at(piece.start).is_some()
        || image.word(gap.end.wrapping_sub(8), 4) == Some(SIGNATURE);
    let function =
        &declared[declared.binary_search_by_key(&gap.end, |atom| atom.start).ok().filter(|_| is_short && is_hash)?];
    (function.section == gap.section)
        .then(|| Reference::implied(gap.end, piece.start, arch::kind::PREFIX, Usage::Access))
}

/// Decodes the code among `atoms`. Where no symbol gave a size, the padding is cut off.
fn scan(image: &Image, atoms: &mut [Atom], all: &mut Vec<Reference>) {
    const CHUNK: usize = 128;
    let scan_chunk = |chunk: &mut [Atom]| {
        let mut references = Vec::with_capacity(16 * CHUNK);
        for atom in chunk.iter_mut().filter(|atom| atom.is_code()) {
            let code = Code { stub: atom.kind == AtomKind::Stub, ..image.code(atom.range()) };
            let length = arch::scan(&code, &mut references);
            let is_exact = |at: usize| !image.sizes_inferred || at >= image.symbols.len();
            let sized = atom.symbol().is_some_and(|at| is_exact(at) && image.symbol(at).size > 0);
            let framed = || image.frames.ends.binary_search(&atom.end).is_ok();
            if !sized && !code.bytes.is_empty() && !framed() {
                atom.end = atom.start + length;
            }
        }
        references
    };
    // In batches, so that few references exist twice at any time.
    for batch in atoms.chunks_mut(CHUNK * 8 * rayon::current_num_threads()) {
        let chunks: Vec<_> = batch.par_chunks_mut(CHUNK).map(scan_chunk).collect();
        chunks.iter().for_each(|chunk| all.extend_from_slice(chunk));
    }
}

//! Cuts an image into atoms, and finds their references.
//!
//! Symbols and unwind entries give most extents. What lies between them (literals, jump tables,
//! everything in a stripped file) is cut wherever something points. Such a cut may be false, as at
//! the tail of a merged string, so the comparison can run on across it.

use super::atoms::{Atom, AtomKind, Layout, find, starts_of};
use super::{classes, constants, declared, go, parts, pointers, unread};
use crate::arch::{self, Bases, Code, Reference, Usage};
use crate::image::{Image, Linkage, Role};
use crate::util::Starts;
use crate::util::sequence::range_at;
use crate::util::text::is_text;
use rayon::prelude::*;

use std::ops::Range;

/// Code is seldom denser than this.
const BYTES_PER_REFERENCE: usize = 12;

/// What no symbol or unwind entry covers.
struct Gaps<'a> {
    image: &'a Image<'a>,
    atoms: Vec<Atom>,
    starts: Starts,
    labels: Vec<(u64, u32)>,
}

impl<'a> Gaps<'a> {
    fn new(image: &'a Image<'a>, declared: &[Atom]) -> Self {
        let atoms = declared::gaps(image, declared);
        let mut gaps = Gaps { image, starts: starts_of(&atoms), atoms, labels: Vec::new() };
        gaps.labels = declared::labels(image, |address| gaps.at(address).is_some_and(|gap| gap.kind != AtomKind::Stub));
        gaps
    }

    fn at(&self, address: u64) -> Option<&Atom> {
        find(&self.atoms, &self.starts, address).map(|at| &self.atoms[at])
    }

    /// Where a reference shows that something begins in a gap.
    fn cut_for(&self, reference: &Reference) -> Option<u64> {
        let image = self.image;
        let labels_before = |address: u64| self.labels.partition_point(|label| label.0 <= address);
        let target = reference.settled(image.space()).target;
        let gap = self.at(target)?;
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
            || matches!(reference.usage, Usage::Derived | Usage::Page)
            || reference.is_past_thread_block(image.space())
            || !gap.is_code() && go::is_likely_number(image, reference);
        (!is_unsure).then_some(target)
    }

    /// The sorted cuts that labels and references make. A number cuts code only where a function may begin.
    fn cuts_for<'r>(&self, references: impl Iterator<Item = &'r Reference>, constants: &[Range<u64>]) -> Vec<u64> {
        let (mut cuts, mut numbers): (Vec<u64>, _) = (self.labels.iter().map(|label| label.0).collect(), Vec::new());
        for reference in references.filter(|it| !holds(constants, it.at)) {
            let Some(cut) = self.cut_for(reference) else { continue };
            let is_number = reference.usage == Usage::Maybe
                && matches!(self.image.arch, arch::Arch::X86_64 | arch::Arch::Aarch64)
                && self.at(cut).is_some_and(Atom::is_code);
            if is_number { &mut numbers } else { &mut cuts }.push(cut);
        }
        cuts.par_sort_unstable();
        cuts.extend(self.at_entries(numbers, &cuts));
        cuts.par_sort_unstable();
        cuts.dedup();
        cuts
    }

    /// The sorted cuts that are known before nameless code is read for good, the pieces of that code, and those of them
    /// that are constants.
    fn cut_code<'r>(
        &self,
        known: impl Iterator<Item = &'r Reference> + Clone,
    ) -> (Vec<u64>, Vec<Atom>, Vec<Range<u64>>) {
        let image = self.image;
        let code: Vec<_> = self.atoms.iter().copied().filter(Atom::is_code).collect();
        let is_into_code = |it: &&Reference| self.at(it.target).is_some_and(|gap| gap.kind == AtomKind::Function);
        let mut found: Vec<_> = known.clone().filter(is_into_code).copied().collect();
        let first_rough = found.len();
        // A first reading, only to learn where to cut.
        let is_read_in_pieces = matches!(image.arch, arch::Arch::X86_64 | arch::Arch::Aarch64);
        let certain = found.iter().filter(|it| it.usage != Usage::Maybe && is_read_in_pieces);
        let mut first_cuts = self.cuts_for(certain, &[]);
        let functions = pieces(image, &code, &first_cuts, &[]).into_iter().filter(|it| it.kind == AtomKind::Function);
        let evident: Vec<_> = functions.flat_map(|it| arch::evident_starts(&image.code(it.range()))).collect();
        first_cuts.extend(&evident);
        first_cuts.sort();
        scan(image, &mut pieces(image, &code, &first_cuts, &[]), &[], &mut found);
        let constants_at = |cuts: &[u64]| constants::among_code(image, &pieces(image, &code, cuts, &[]), &found);
        let constants =
            constants_at(&self.cuts_for(found.iter().filter(|it| it.usage != Usage::Branch || it.width == 4), &[]));
        let mut cuts = self.cuts_for(known.map(|it| -> &Reference { it }).chain(&found[first_rough..]), &constants);
        cuts.extend(image.facts.iter().flat_map(|fact| &fact.places).chain(&evident));
        let prefixes = code.iter().map(|gap| gap.end.wrapping_sub(8));
        cuts.extend(prefixes.filter(|&start| is_signature(image, start)));
        for stubs in code.iter().filter(|gap| gap.kind == AtomKind::Stub) {
            cuts.extend(arch::stub_ends(&image.code(stubs.range())));
        }
        cuts.par_sort_unstable();
        cuts.dedup();
        let called = pieces(image, &code, &cuts, &[]).into_iter().filter(|piece| piece.kind == AtomKind::Function);
        cuts.extend(called.flat_map(|piece| arch::function_starts(&image.code(piece.range()))));
        cuts.sort();
        cuts.dedup();
        let (pieces, constants) = (pieces(image, &code, &cuts, &self.labels), constants_at(&cuts));
        (cuts, pieces, constants)
    }

    /// Leaves out the numbers that lead into the middle of a run of instructions, which begins at one of the sorted cuts.
    fn at_entries(&self, mut numbers: Vec<u64>, cuts: &[u64]) -> Vec<u64> {
        numbers.sort_unstable();
        let piece = |address: u64| {
            let (gap, next) = (self.at(address).map_or(0..0, Atom::range), cuts.partition_point(|&cut| cut <= address));
            cuts[..next].last().map_or(gap.start, |&cut| cut.max(gap.start))
                ..cuts.get(next).map_or(gap.end, |&cut| cut.min(gap.end))
        };
        let kept = |run: &[u64]| {
            let entries = arch::possible_entries(&self.image.code(piece(run[0])));
            // Within padding, a number may lead into the middle of a no-op.
            let is_edge = |it: u64| it.is_multiple_of(16) || !holds(&entries, it - 1) || !holds(&entries, it + 1);
            run.iter().copied().filter(|&it| holds(&entries, it) && is_edge(it)).collect::<Vec<_>>()
        };
        numbers.chunk_by(|&a, &b| piece(a) == piece(b)).flat_map(kept).collect()
    }

    /// Drops the sorted cuts that lie within a field or a vtable, and adds the edges of class data.
    fn correct(&self, cuts: &mut Vec<u64>, references: &[Reference]) {
        let image = self.image;
        let mut ahead = references;
        let mut splits_field = |cut: u64| {
            ahead = &ahead[ahead.iter().take_while(|reference| reference.at < cut.saturating_sub(7)).count()..];
            // The last three letters of a string read as an address, together with a zero that follows it.
            let is_end_of_text =
                |it: &Reference| it.is_tentative() && it.at + 4 == cut && is_text(image.bytes(it.at..cut - 1));
            ahead.iter().take_while(|it| it.at < cut).any(|it| it.end() > cut && !it.is_packed() && !is_end_of_text(it))
        };
        cuts.retain(|&cut| !splits_field(cut));

        let is_nameless = |address| image.is_linked() && self.at(address).is_some();
        let (vtables, edges) = rayon::join(
            || classes::vtables(image, references, is_nameless),
            || classes::edges(image, references, is_nameless),
        );
        cuts.extend(edges);
        cuts.retain(|&cut| vtables.get(vtables.partition_point(|it| it.end < cut)).is_none_or(|it| cut <= it.start));
        cuts.extend(vtables.iter().map(|vtable| vtable.start));
        let names: Vec<_> = cuts.iter().filter_map(|&cut| classes::end_of_name(image, references, cut)).collect();
        cuts.extend(names);
        for cut in &mut *cuts {
            *cut = classes::plain_vtable_start(image, references, *cut).unwrap_or(*cut);
        }
        cuts.sort();
        cuts.dedup();
    }
}

impl Layout {
    pub fn new(image: &Image) -> Self {
        let mut atoms = declared::declared(image);
        let mut gaps = Gaps::new(image, &atoms);
        let in_data = pointers::in_data(image, &atoms, &gaps.atoms);
        // Room that is never written takes no memory, and growing would need two copies.
        let code: u64 = image.sections.iter().filter(|it| it.role == Role::Code).map(|it| it.data.len() as u64).sum();
        let mut references = Vec::with_capacity(in_data.len() + code as usize / BYTES_PER_REFERENCE);
        let holders = scan(image, &mut atoms, &[], &mut references);
        parts::inherit(image, &atoms, holders, &mut references);

        let (mut cuts, mut nameless_code, constants) = gaps.cut_code(references.iter().chain(&in_data));
        let mut in_gaps = Vec::new();
        let holders = scan(image, &mut nameless_code, &constants, &mut in_gaps);
        parts::inherit_in_gaps(image, &nameless_code, holders, |address| Some(gaps.at(address)?.start), &mut in_gaps);
        // With its true bounds, a function may show what the first reading missed.
        let missed = in_gaps.iter().filter(|it| !it.is_tentative()).filter_map(|it| gaps.cut_for(it));
        cuts.extend(missed.filter(|&cut| gaps.at(cut).is_some_and(|gap| !gap.is_code())));
        cuts.sort();
        references.append(&mut in_gaps);
        references.extend(nameless_code.iter().filter_map(|piece| prefix(image, &atoms, gaps.at(piece.start)?, piece)));
        atoms.extend(nameless_code);
        atoms.retain(|atom| atom.size() > 0);
        atoms.sort_by_key(|atom| atom.start);

        references.sort_by_key(|reference| reference.at);
        if image.arch == arch::Arch::Aarch64 && image.is_linked() {
            arch::merge_borrowed(&mut references);
        }
        let in_tables = super::offset_tables::in_tables(image, &atoms, &references, in_data, &cuts);
        cuts.extend(in_tables.iter().filter_map(|reference| gaps.cut_for(reference)));
        cuts.sort();
        cuts.dedup();
        references.extend(in_tables);
        references.sort_by_key(|reference| reference.at);
        gaps.correct(&mut cuts, &references);

        gaps.labels.retain(|label| cuts.binary_search(&label.0).is_ok());
        atoms.extend(pieces(image, &gaps.atoms, &cuts, &gaps.labels).into_iter().filter(|atom| !atom.is_code()));
        atoms.sort_by_key(|atom| atom.start);
        let mut layout = Layout::of(atoms);
        layout.adopt(references, &gaps);
        layout
    }

    fn adopt(&mut self, mut references: Vec<Reference>, gaps: &Gaps) {
        let image = gaps.image;
        references.retain(|reference| {
            match reference.usage {
                Usage::Derived => self.atom_at(reference.target).is_some_and(|atom| atom.named || !atom.is_code()),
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
            self.skip_no_ops(image, branch);
        }
        for access in references
            .iter()
            .filter(|reference| reference.usage == Usage::Access && gaps.at(reference.target).is_some())
        {
            if let Some(atom) = self.index_at(access.target) {
                self.atoms[atom].is_accessed |= self.atoms[atom].start == access.target;
            }
        }
        self.references = references;
        self.index_references();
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

/// Whether a linked file has what `-fsanitize=function` puts before the hash of a function's type.
fn is_signature(image: &Image, address: u64) -> bool {
    image.is_linked() && image.word(address, 4) == Some(0xc105_cafe)
}

/// Ties a function to the hash of its type, which `-fsanitize=function` and KCFI put before it.
fn prefix(image: &Image, declared: &[Atom], gap: &Atom, piece: &Atom) -> Option<Reference> {
    let is_short = piece.size() > 0 && !piece.named && gap.end - piece.start <= 8;
    let is_hash = !image.is_linked()
        || gap.end - piece.start == 4
            && image.arch == arch::Arch::Aarch64
            && image.code(piece.range()).data_at(piece.start).is_some()
        || is_signature(image, gap.end.wrapping_sub(8));
    let function =
        &declared[declared.binary_search_by_key(&gap.end, |atom| atom.start).ok().filter(|_| is_short && is_hash)?];
    (function.section == gap.section)
        .then(|| Reference::implied(gap.end, piece.start, arch::kind::PREFIX, Usage::Access))
}

fn holds(sorted: &[Range<u64>], address: u64) -> bool {
    range_at(sorted, address).is_some()
}

/// Decodes the code among `atoms`. Where no symbol gave a size, the padding is cut off. Gives the bases by where their functions start.
fn scan(image: &Image, atoms: &mut [Atom], constants: &[Range<u64>], all: &mut Vec<Reference>) -> Vec<(u64, Bases)> {
    const CHUNK: usize = 128;
    let scan_chunk = |chunk: &mut [Atom]| {
        let (mut references, mut holders) = (Vec::with_capacity(16 * CHUNK), Vec::new());
        for atom in chunk.iter_mut().filter(|atom| atom.is_code()) {
            let code = Code { stub: atom.kind == AtomKind::Stub, ..image.code(atom.range()) };
            let first = references.len();
            let (length, bases) = match holds(constants, atom.start) && code.relocations().is_empty() {
                _ if atom.size() == 8 && is_signature(image, atom.start) => (8, Bases::default()),
                true => (constants::scan(image, atom.range(), &mut references), Bases::default()),
                false => arch::scan(&code, &mut references),
            };
            go::drop_numbers(image, atom, &mut references, first);
            unread::mark(image, &code, &mut references[first..]);
            holders.extend((bases != Bases::default()).then_some((atom.start, bases)));
            let is_exact = |at: usize| !image.sizes_inferred || at >= image.symbols.len();
            let sized = atom.symbol().is_some_and(|at| is_exact(at) && image.symbol(at).size > 0);
            let framed = || image.frames.end_at(atom.end);
            if !sized && !code.bytes.is_empty() && !framed() {
                atom.end = atom.start + length;
            }
        }
        (references, holders)
    };
    let mut holders = Vec::new();
    // In batches, so that few references exist twice at any time.
    for batch in atoms.chunks_mut(CHUNK * 8 * rayon::current_num_threads()) {
        for (references, bases) in batch.par_chunks_mut(CHUNK).map(scan_chunk).collect::<Vec<_>>() {
            all.extend(references);
            holders.extend(bases);
        }
    }
    holders
}

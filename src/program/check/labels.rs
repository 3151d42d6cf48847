//! Pieces of code that have neither a name nor an unwind entry, and that nothing calls.
//!
//! They are cut wherever something points, so they may be the arms of one function. Those run into each other, share
//! registers, and may be reached by distances, so their order carries meaning.

use crate::arch::{self, Arch, Usage};
use crate::graph::AtomKind;
use crate::program::Program;
use crate::util::Side;
use crate::util::sequence::both;
use std::collections::BTreeMap;

impl Program<'_> {
    /// For each such piece, the atom that begins its run: the last one that is called, or the first after other code.
    fn runs(&self, side: Side) -> BTreeMap<usize, usize> {
        let this = &self.graphs[side];
        let is_bare = |&atom: &usize| {
            let own = this.atom(atom);
            own.kind == AtomKind::Function
                && !own.named
                && !arch::is_thunk(&this.image.code(own.range()))
                && !this.image.frames.end_at(own.end)
        };
        let mut runs: BTreeMap<_, _> =
            (0..this.layout.atoms.len()).filter(is_bare).map(|atom| (atom, usize::MAX)).collect();
        let branches = this.layout.references.iter().filter(|it| it.usage == Usage::Branch && it.width > 0);
        for call in branches {
            let callee = this.layout.index_at(call.target).and_then(|atom| Some((atom, runs.get_mut(&atom)?)));
            if let Some((atom, first)) = callee.filter(|_| arch::is_call(&this.image.code(call.at..call.end()))) {
                *first = atom;
            }
        }
        // What a header or an export leads to is a function too.
        for atom in this.image.facts.iter().flat_map(|it| &it.places).filter_map(|&it| this.layout.index_at(it)) {
            runs.entry(atom).and_modify(|first| *first = atom);
        }
        let mut last = None;
        for (&atom, first) in &mut runs {
            let inherited = last.filter(|&(before, _)| before + 1 == atom && *first != atom);
            *first = inherited.map_or(atom, |(_, first)| first);
            last = Some((atom, *first));
        }
        runs
    }

    /// The matches of the pieces that overtake another within a run that has an indirect jump. One for each run.
    pub(in crate::program) fn overtaking_labels(&self) -> Vec<u32> {
        let this = &self.graphs[0];
        // Elsewhere many functions have no unwind entry, so after a relink nearly every run would be doubted.
        let has_entries = matches!(this.image.arch, Arch::X86_64 | Arch::X86 | Arch::Aarch64);
        let may_be_edit = self.has_moved_functions() && (has_entries || !self.is_relinked());
        if !this.image.is_linked() || this.image.go.is_some() || !may_be_edit {
            return Vec::new();
        }
        let runs = both(|side| self.runs(side));
        let mut shared = BTreeMap::<_, Vec<u32>>::new();
        for (&atom, &first) in &runs[0] {
            let other = self.mate(Side::A, atom).and_then(|it| runs[1].get(&(it.atoms[1] as usize)));
            other.into_iter().for_each(|&other| shared.entry([first, other]).or_default().push(self.mates[0][atom]));
        }
        let overtaker = |pieces: Vec<u32>| {
            let ranges = |index: &u32| &self.matches[*index as usize].ranges;
            let [_, later] = pieces.array_windows().find(|[a, b]| ranges(a)[1].start > ranges(b)[1].start)?;
            pieces.iter().any(|it| arch::jumps_indirectly(&this.image.code(ranges(it)[0].clone()))).then_some(*later)
        };
        shared.into_values().filter_map(overtaker).collect()
    }
}

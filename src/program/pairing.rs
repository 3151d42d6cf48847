//! Finds which atom of one side stands for which of the other.
//!
//! Unique names come first. Then both sides are walked together: where two paired atoms refer to
//! places, those places must be paired, and are if they were free. Weaker evidence waits until the
//! walk runs dry, so that it cannot take an atom from a better claim. A wrong pairing is never
//! calm, because every reference is checked under the final one.

use super::shape::Likeness;
use super::{Fate, Match, Program, UNPAIRED, lookalikes};
use crate::arch::Usage;
use crate::graph::AtomKind;
use crate::image::{Home, SymbolKind};
use crate::runtime::names::{is_numbered, stem};
use crate::util::digest::digest;
use crate::util::sequence::{Ties, both, both_in_parallel, pair_by, pair_in_parallel};
use crate::util::{SIDES, Side};
use rayon::prelude::*;

/// Two references that claim their targets are paired, and the match that holds them.
#[derive(Clone, Copy)]
struct Claim {
    references: [u32; 2],
    parent: u32,
}

/// How many claims that hold are remembered.
const RECENT: usize = 256;

/// Twins that are left after so many rounds are paired in order.
const TWIN_ROUNDS: usize = 16;

struct Walk<'p, 'a> {
    program: &'p mut Program<'a>,
    /// How many matches have had their references followed.
    followed: usize,
    /// Claims that may be a number, or a pointer just outside its object.
    weak: Vec<Claim>,
    /// Claims on atoms that differ.
    unlike: Vec<Claim>,
}

pub fn pair(program: &mut Program) {
    let mut walk = Walk { program, followed: 0, weak: Vec::new(), unlike: Vec::new() };
    walk.by_name();
    walk.follow();
    walk.by_anchors();
    for _ in 0..2 {
        walk.by_content(Ties::Leave, true);
        walk.settle_claims();
    }
    walk.by_surroundings();
    walk.by_content(Ties::InOrder, true);
    walk.settle_claims();
    walk.by_content(Ties::InOrder, false);
    walk.last_resort();
    walk.settle_claims();
}

impl Walk<'_, '_> {
    fn free(&self, wanted: impl Fn(Side, usize) -> bool + Sync) -> [Vec<usize>; 2] {
        both_in_parallel(|side| {
            (0..self.program.mates[side].len())
                .filter(|&atom| self.program.mates[side][atom] == UNPAIRED && wanted(side, atom))
                .collect()
        })
    }

    fn are_free(&self, atoms: [usize; 2]) -> bool {
        Side::both().all(|side| self.program.mates[side][atoms[side]] == UNPAIRED)
    }

    fn add(&mut self, atoms: [usize; 2], (ranges, likeness): ([std::ops::Range<u64>; 2], Likeness), parent: u32) {
        let program = &mut *self.program;
        let index = program.matches.len() as u32;
        let mut is_copy = false;
        for side in SIDES {
            let run = program.graphs[side].layout.atoms[atoms[side]..]
                .iter()
                .take_while(|atom| atom.start < ranges[side].end);
            is_copy |= program.mates[side][atoms[side]] != UNPAIRED;
            for (mate, _) in
                program.mates[side][atoms[side]..].iter_mut().zip(run).filter(|(mate, _)| **mate == UNPAIRED)
            {
                *mate = index;
            }
        }
        let atoms = atoms.map(|atom| atom as u32);
        if is_copy {
            program.copies.insert(atoms, index);
        }
        program.matches.push(Match { atoms, ranges, parent, likeness, pending: Box::default(), fate: Fate::Same });
    }

    fn add_all(&mut self, pairs: Vec<[usize; 2]>) {
        for atoms in pairs {
            if !self.are_free(atoms) {
                continue;
            }
            let [a, b] = both(|side| self.program.graphs[side].atom(atoms[side]));
            // The shape of atoms with exact sizes is checked later, in parallel.
            let measured = match a.kind == AtomKind::Piece || b.kind == AtomKind::Piece {
                true => self.program.measure(atoms, false),
                false => (
                    [a.range(), b.range()],
                    if a.size() == b.size() { Likeness::Same(a.size()) } else { Likeness::Different },
                ),
            };
            self.add(atoms, measured, UNPAIRED);
        }
    }

    fn by_name(&mut self) {
        let graphs = &self.program.graphs;
        let mut wholes = self.free(|side, atom| graphs[side].atom(atom).kind == AtomKind::Whole);
        let mut pairs = pair_by(&mut wholes, Ties::InOrder, |side, atom| {
            let section = graphs[side].section(atom);
            (!section.is_ordered()).then_some((&section.name, &section.attributes, section.group))
        });
        pairs.extend(pair_by(&mut wholes, Ties::InOrder, |side, atom| Some(graphs[side].section(atom).stem())));

        let mut named = self.free(|side, atom| graphs[side].atom(atom).named);
        let name = |side: Side, atom: usize| {
            Some((graphs[side].identity(atom).filter(|name| !is_numbered(name))?, graphs[side].atom(atom).is_code()))
        };
        let file = |side: Side, atom: usize| graphs[side].source_file(atom);
        pairs.extend(pair_in_parallel(&mut named, Ties::Leave, name));
        pairs.extend(pair_in_parallel(&mut named, Ties::Leave, |side, atom| {
            Some((name(side, atom)?, file(side, atom)))
        }));
        let stem_of =
            |side: Side, atom: usize| Some((stem(graphs[side].identity(atom)?), graphs[side].atom(atom).is_code()));
        pairs.extend(pair_in_parallel(&mut named, Ties::Leave, |side, atom| {
            Some((stem_of(side, atom)?, file(side, atom)))
        }));
        self.add_all(pairs);
    }

    /// The entry point, the targets of notes, and symbols that lead no atom.
    fn by_anchors(&mut self) {
        let program = &*self.program;
        let mut anchors = both_in_parallel(|side| {
            let (this, image) = (&program.graphs[side], program.graphs[side].image);
            let is_free = |address: u64| {
                this.layout
                    .index_at(address)
                    .filter(|&atom| program.mates[side][atom] == UNPAIRED && this.atom(atom).start == address)
            };
            let facts = image
                .facts
                .iter()
                .filter(|fact| fact.places.len() == 1)
                .map(|fact| (digest(&fact.subject), fact.places[0]));
            let symbols = image.symbols.iter().filter(|symbol| {
                symbol.home == Home::Section && symbol.kind != SymbolKind::Internal && !is_numbered(symbol.name)
            });
            // A sizeless symbol at a section's start, such as `__bss_start`, says nothing of what lies there.
            let symbols = symbols.filter(|symbol| {
                symbol.size > 0
                    || !image.is_linked()
                    || image.section_at(symbol.address).is_some_and(|section| section.address != symbol.address)
            });
            facts
                .chain(symbols.map(|symbol| (digest((symbol.name, symbol.dynamic)), symbol.address)))
                .filter_map(|(key, address)| Some((key, is_free(address)?)))
                .collect::<Vec<_>>()
        });
        let pairs = pair_by(&mut anchors, Ties::Leave, |side, (key, atom)| {
            Some((key, program.graphs[side].atom(atom).is_code()))
        });
        let is_sound = |&atoms: &[usize; 2]| {
            program.graphs[0].is_landmark(atoms[0])
                || !program.is_padding(Side::A, atoms[0], program.graphs[0].atom(atoms[0]).range())
        };
        self.add_all(pairs.into_iter().map(|pair| pair.map(|anchor| anchor.1)).filter(is_sound).collect());
        self.follow();
    }

    /// Follows the references of every new match, until no new one arises.
    fn follow(&mut self) {
        while self.followed < self.program.matches.len() {
            let (program, first) = (&*self.program, self.followed);
            let open_references = |matched: &Match| {
                let Likeness::Same(length) = matched.likeness else { return None };
                let mut pending = Vec::new();
                let same = program.same_shape(
                    matched.atoms.map(|atom| atom as usize),
                    both(|side| matched.ranges[side].start),
                    length,
                    |pair| {
                        if !program.agree_exactly(program.references(pair)) {
                            pending.push(pair.map(|at| at as u32));
                        }
                    },
                );
                same.then_some(pending)
            };
            let followed: Vec<_> = program.matches[first..].par_iter().map(open_references).collect();
            self.followed = self.program.matches.len();
            // Neighbours make the same claims again and again, and this loop has one thread.
            let mut agreed = [None; RECENT];
            for (index, pending) in (first..).zip(followed) {
                let Some(mut pending) = pending else {
                    let likeness = &mut self.program.matches[index].likeness;
                    *likeness =
                        if *likeness == Likeness::SameStart { Likeness::SameStart } else { Likeness::Different };
                    continue;
                };
                pending.retain(|&references| {
                    let [a, b] = self.program.references(references.map(|at| at as usize));
                    let key = ([a.target, b.target], [a.addend, b.addend], a.usage);
                    let slot = &mut agreed[digest(a.target) as usize % RECENT];
                    if *slot != Some(key) && self.claim(Claim { references, parent: index as u32 }, false) {
                        *slot = Some(key);
                    }
                    *slot != Some(key)
                });
                self.program.matches[index].pending = pending.into();
            }
        }
    }

    /// The atoms that a claim would pair, if they may be.
    fn claimed(&self, claim: Claim) -> Option<[usize; 2]> {
        let program = &*self.program;
        let references = program.references(claim.references.map(|at| at as usize));
        let atoms = [
            program.graphs[0].layout.index_at(references[0].target)?,
            program.graphs[1].layout.index_at(references[1].target)?,
        ];
        let [a, b] = both(|side| program.graphs[side].atom(atoms[side]));
        let are_literals = Side::both().all(|side| program.graphs[side].is_literal(atoms[side]));
        // Copies multiply only through cycles of constants, which real files do not have at this scale.
        let may_copy = are_literals
            && program.copies.len() < program.graphs[0].layout.references.len()
            && !program.copies.contains_key(&atoms.map(|atom| atom as u32));
        let imports = both(|side| program.graphs[side].import(atoms[side]).map(|symbol| stem(symbol.name)));
        let fits = references[0].addend == references[1].addend
            && a.is_code() == b.is_code()
            && imports[0] == imports[1]
            && !matches!(references[0].usage, Usage::Derived | Usage::Page);
        // Code that changed is entered at other offsets, and is still the same function.
        let same_offset = references[0].target - a.start == references[1].target - b.start
            || a.kind == AtomKind::Function && references[0].target != a.start;
        (fits && same_offset && (self.are_free(atoms) || may_copy)).then_some(atoms)
    }

    fn same_stems(&self, atoms: [usize; 2]) -> bool {
        let [a, b] = both(|side| self.program.graphs[side].identity(atoms[side]));
        a.zip(b).is_none_or(|(a, b)| a == b || stem(a) == stem(b))
    }

    /// Pairs a claim's targets if they are alike, and says whether its references now agree.
    fn claim(&mut self, claim: Claim, is_overdue: bool) -> bool {
        let references = self.program.references(claim.references.map(|at| at as usize));
        if self.program.agree_exactly(references) {
            return true;
        }
        let Some(atoms) = self.claimed(claim) else { return false };
        let usage = references[0].usage;
        let is_doubtful = || {
            !self.same_stems(atoms)
                || !self.program.graphs[0].is_literal(atoms[0]) && self.program.agree_loosely(references, claim.parent)
        };
        if !is_overdue && is_doubtful() {
            self.weak.push(claim);
            return false;
        }
        match self.program.measure(atoms, usage != Usage::Access) {
            measured @ (_, Likeness::Same(_)) => self.add(atoms, measured, claim.parent),
            _ => self.unlike.push(claim),
        }
        self.program.agree_exactly(self.program.references(claim.references.map(|at| at as usize)))
    }

    fn settle_claims(&mut self) {
        while !self.weak.is_empty() || !self.unlike.is_empty() {
            for claim in std::mem::take(&mut self.weak) {
                self.claim(claim, true);
            }
            self.follow();
            for claim in std::mem::take(&mut self.unlike) {
                let program = &*self.program;
                let references = program.references(claim.references.map(|at| at as usize));
                let Some(atoms) =
                    self.claimed(claim).filter(|&atoms| self.same_stems(atoms) && !program.agree_exactly(references))
                else {
                    continue;
                };
                // An equal word may be a number, unless it is all that leads to a string on both sides.
                let is_sole_lead = || {
                    self.are_free(atoms)
                        && references[0].usage == Usage::Maybe
                        && Side::both().all(|side| program.graphs[side].text(atoms[side]).is_some())
                };
                if !program.agree_loosely(references, claim.parent) || is_sole_lead() {
                    self.add(atoms, program.measure(atoms, references[0].usage != Usage::Access), claim.parent);
                }
            }
            self.follow();
        }
    }

    /// Pairs free atoms by their name's stem, their shape, and what is known of their targets.
    fn by_content(&mut self, ties: Ties, landmarks: bool) {
        let program = &*self.program;
        let is_wanted = |side: Side, atom: usize| match landmarks {
            true => program.graphs[side].is_landmark(atom),
            false => {
                program.graphs[side].atom(atom).kind != AtomKind::Piece
                    || !program.is_padding(side, atom, program.graphs[side].atom(atom).range())
            }
        };
        let free = self.free(is_wanted);
        if free.iter().any(Vec::is_empty) {
            return;
        }
        let mut keyed = both_in_parallel(|side| {
            free[side].iter().map(|&atom| (atom, program.content_digests(side, atom))).collect::<Vec<_>>()
        });
        let mut pairs = Vec::new();
        for level in 0..3 {
            pairs.extend(
                pair_by(&mut keyed, ties, |_, (_, keys)| Some(keys[level]))
                    .into_iter()
                    .map(|pair| pair.map(|keyed| keyed.0)),
            );
        }
        // A piece that equals another only up to a false cut is better left to the checks for leftovers.
        pairs.retain(|&atoms| landmarks || matches!(program.measure(atoms, false).1, Likeness::Same(_)));
        self.add_all(pairs);
        self.follow();
    }

    fn by_surroundings(&mut self) {
        for _ in 0..TWIN_ROUNDS {
            let graphs = &self.program.graphs;
            if self.free(|side, atom| graphs[side].is_landmark(atom)).iter().any(Vec::is_empty) {
                return;
            }
            // Strings already count by their text, and what trails them depends on the layout.
            let free = self.free(|side, atom| {
                graphs[side].is_landmark(atom) || !graphs[side].layout.references_of(atom).is_empty()
            });
            let pairs = lookalikes::tell_apart(self.program, &free);
            if pairs.is_empty() {
                return;
            }
            self.add_all(pairs);
            self.follow();
            self.settle_claims();
        }
    }

    /// Pairs what differs but plainly stands for each other: namesakes, and the one thing left in a section.
    fn last_resort(&mut self) {
        let program = &*self.program;
        let graphs = &program.graphs;
        let mut free = self.free(|side, atom| {
            graphs[side].is_landmark(atom) || !program.is_padding(side, atom, graphs[side].atom(atom).range())
        });
        let mut pairs = pair_by(&mut free, Ties::InOrder, |side, atom| {
            Some((stem(graphs[side].identity(atom)?), graphs[side].atom(atom).is_code()))
        });
        let is_alone = |side: Side, atom: usize| {
            graphs[side].atom(atom).size() == graphs[side].section(atom).size && !graphs[side].section(atom).is_merged()
        };
        pairs.extend(pair_by(&mut free, Ties::Leave, |side, atom| {
            let this = graphs[side].atom(atom);
            (!this.named && (this.kind == AtomKind::Function || is_alone(side, atom)))
                .then(|| (&graphs[side].section(atom).name, this.kind))
        }));
        self.add_all(pairs);
        self.follow();
    }
}

//! Finds which atom of one side stands for which of the other.
//!
//! Unique names come first. Then both sides are walked together: where two paired atoms refer to
//! places, those places must be paired, and are if they were free. Weaker evidence waits until the
//! walk runs dry, so that it cannot take an atom from a better claim. A wrong pairing is never
//! calm, because every reference is checked under the final one.

mod aliases;
mod claims;
mod edited;
mod glued;
mod lessons;
mod misleading;
mod paths;
mod tiles;
mod twins;

use super::shape::{Likeness, Measured, Split};
use super::{Match, Program, UNPAIRED, lookalikes};
use claims::{Claim, Stage};
pub use lessons::Lessons;

use crate::graph::AtomKind;
use crate::image::{Home, Symbol, SymbolKind};
use crate::runtime::names::{is_numbered, marks_start_file, stem};
use crate::util::digest::digest;
use crate::util::sequence::{Ties, both, both_in_parallel, pair_by, pair_in_parallel};
use crate::util::{SIDES, Side};
use std::borrow::Cow;

/// Twins that are left after so many rounds are paired in order.
const TWIN_ROUNDS: usize = 16;

struct Walk<'p, 'a> {
    program: &'p mut Program<'a>,
    lessons: &'p Lessons,
    /// How many matches have had their references followed.
    followed: usize,
    /// Claims that may be a number, or a pointer just outside its object.
    weak: Vec<Claim>,
    /// Claims on atoms that differ.
    unlike: Vec<Claim>,
    /// Claims by equal words and by the edges of sections, which are the weakest.
    numbers: Vec<Claim>,
    /// Where matches end within pieces that are not cut there yet.
    cuts: [Vec<u64>; 2],
    /// The stems of the local symbols that end in a counter.
    numbered: foldhash::HashSet<Cow<'a, [u8]>>,
}

pub fn pair(program: &mut Program, lessons: &Lessons) {
    let (weak, unlike, numbers, cuts) = Default::default();
    let symbols = program.graphs.iter().flat_map(|it| &it.image.symbols);
    let numbered = symbols.filter(|it| it.local && is_numbered(it.name)).map(|it| stem(it.name)).collect();
    let mut walk = Walk { program, lessons, followed: 0, weak, unlike, numbers, cuts, numbered };
    walk.by_name();
    let atoms = |starts: &[u64; 2]| both(|side| walk.program.graphs[side].layout.index_at(starts[side]));
    walk.add_all(lessons.functions.iter().map(atoms).filter_map(|[a, b]| Some([a?, b?])).collect());
    walk.follow();
    walk.by_anchors();
    for _ in 0..2 {
        walk.by_content(Ties::Leave, true);
        walk.settle_claims(Stage::Early);
    }
    walk.by_class();
    walk.by_mapped_paths();

    walk.tile_leftovers(false);
    walk.settle_claims(Stage::Early);
    walk.by_surroundings();
    walk.by_content(Ties::InOrder, true);
    walk.settle_claims(Stage::Early);
    walk.tile_leftovers(true);
    walk.settle_claims(Stage::Early);
    walk.by_content(Ties::InOrder, false);
    walk.settle_claims(Stage::Last);
    walk.last_resort();
    walk.settle_claims(Stage::Last);
    walk.tile_leftovers(true);
    walk.settle_claims(Stage::Last);
    walk.exchange_twins();
    walk.renamed();
    walk.edited();
    walk.recut();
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

    fn add(&mut self, atoms: [usize; 2], measured: Measured, claim: Option<Claim>) {
        let starts = both(|side| measured.ranges[side].start);
        let parted = self.lessons.seams.get(&starts).map(|&length| Measured {
            ranges: starts.map(|start| start..start + length),
            likeness: Likeness::Same(length),
            split: Some(Split::Both),
        });
        let mut matched =
            Match::new(atoms, parted.filter(|_| claim.is_some() && self.are_free(atoms)).unwrap_or(measured));
        if let Some(claim) = claim {
            (matched.parent, matched.leads) = (claim.parent, claim.references);
        }
        for side in SIDES {
            let (layout, end) = (&self.program.graphs[side].layout, matched.ranges[side].end);
            self.cuts[side].extend(layout.atom_at(end).is_some_and(|atom| atom.start != end).then_some(end));
        }
        if self.are_free(atoms) {
            matched.likeness = self.program.note_relaxation(&matched).unwrap_or(matched.likeness);
        }
        self.program.matches.push(matched);
        self.enter(self.program.matches.len() - 1);
    }

    /// Makes a match the mate of those of its atoms that have none.
    fn enter(&mut self, index: usize) {
        let program = &mut *self.program;
        let Match { atoms, ref ranges, .. } = program.matches[index];
        if Side::both().any(|side| program.mates[side][atoms[side] as usize] != UNPAIRED) {
            program.copies.insert(atoms, index as u32);
        }
        for side in SIDES {
            let first = atoms[side] as usize;
            let run =
                program.graphs[side].layout.atoms[first..].iter().take_while(|atom| atom.start < ranges[side].end);
            for (mate, _) in program.mates[side][first..].iter_mut().zip(run).filter(|(mate, _)| **mate == UNPAIRED) {
                *mate = index as u32;
            }
        }
    }

    /// Makes the remainders of pieces atoms of their own, which are free.
    fn recut(&mut self) {
        if self.cuts.iter().all(Vec::is_empty) {
            return;
        }
        let program = &mut *self.program;
        for (side, mut cuts) in Side::both().zip(std::mem::take(&mut self.cuts)) {
            let layout = &mut program.graphs[side].layout;
            cuts.sort_unstable();
            layout.cut(&cuts);
            program.mates[side] = vec![UNPAIRED; layout.atoms.len()];
            for matched in &mut program.matches {
                matched.atoms[side] = layout.index_at(matched.ranges[side].start).unwrap_or_default() as u32;
            }
        }
        program.copies.clear();
        (0..self.program.matches.len()).for_each(|index| self.enter(index));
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
                false => Measured {
                    ranges: [a.range(), b.range()],
                    likeness: if a.size() == b.size() { Likeness::Same(a.size()) } else { Likeness::Different },
                    split: None,
                },
            };
            self.add(atoms, measured, None);
        }
    }

    /// clang's LTO numbers all static namesakes but the first.
    fn may_be_renumbered(&self, name: &[u8], symbol: Option<&Symbol>) -> bool {
        is_numbered(name) || symbol.is_some_and(|it| it.local) && self.numbered.contains(name)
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
            let symbol = graphs[side].symbol(atom);
            let name = graphs[side].identity(atom).filter(|name| !self.may_be_renumbered(name, symbol));
            Some((name?, graphs[side].atom(atom).is_code()))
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
        aliases::untangle(graphs, &mut pairs, &named);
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
                symbol.home == Home::Section
                    && symbol.kind != SymbolKind::Internal
                    && !self.may_be_renumbered(symbol.name, Some(symbol))
            });
            // A sizeless symbol at a section's start, such as `__bss_start`, says nothing of what lies there.
            let symbols = symbols.filter(|symbol| {
                symbol.size > 0
                    || !image.is_linked()
                    || image.section_at(symbol.address).is_some_and(|section| section.address != symbol.address)
                        && !marks_start_file(symbol.name)
            });
            facts
                .chain(symbols.map(|symbol| (digest((symbol.name, symbol.dynamic)), symbol.address)))
                .filter_map(|(key, address)| Some((key, is_free(address)?)))
                .collect::<Vec<_>>()
        });
        let pairs = pair_by(&mut anchors, Ties::Leave, |side, (key, atom)| {
            Some((key, program.graphs[side].atom(atom).is_code()))
        });
        let exports: foldhash::HashSet<_> =
            (program.graphs[0].image.facts.iter().filter(|fact| fact.kind == crate::model::Kind::Symbol))
                .flat_map(|fact| &fact.places)
                .collect();
        let is_sound = |&atoms: &[usize; 2]| {
            exports.contains(&program.graphs[0].atom(atoms[0]).start)
                || program.graphs[0].is_landmark(atoms[0])
                || !program.graphs[Side::A].is_blank(program.graphs[0].atom(atoms[0]).range())
        };
        self.add_all(pairs.into_iter().map(|pair| pair.map(|anchor| anchor.1)).filter(is_sound).collect());
        self.follow();
    }

    /// Pairs free atoms by their name's stem, their shape, and what is known of their targets.
    fn by_content(&mut self, ties: Ties, landmarks: bool) {
        let program = &*self.program;
        let is_wanted = |side: Side, atom: usize| match landmarks {
            true => program.graphs[side].is_landmark(atom),
            false => {
                program.graphs[side].atom(atom).kind != AtomKind::Piece
                    || !program.graphs[side].is_blank(program.graphs[side].atom(atom).range())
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
        pairs.retain(|&atoms| landmarks || program.measure(atoms, false).is_whole());
        self.add_all(pairs);
        self.follow();
    }

    /// Unused vtables name their types, and so tell apart the many destructors that look alike.
    fn by_class(&mut self) {
        let graphs = &self.program.graphs;
        let mut pieces = self.free(|side, atom| graphs[side].atom(atom).kind == AtomKind::Piece);
        let mut pairs = pair_by(&mut pieces, Ties::Leave, |side, atom| graphs[side].class_name(atom));
        pairs.retain(|&atoms| self.program.measure(atoms, false).likeness != Likeness::Different);
        self.add_all(pairs);
        self.follow();
        self.settle_claims(Stage::Early);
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
            self.settle_claims(Stage::Early);
        }
    }

    /// Pairs what differs but plainly stands for each other: namesakes, and the one thing that fills a section.
    fn last_resort(&mut self) {
        let program = &*self.program;
        let graphs = &program.graphs;
        let mut free = self.free(|side, atom| {
            graphs[side].is_landmark(atom) || !program.graphs[side].is_blank(graphs[side].atom(atom).range())
        });
        let mut pairs = pair_by(&mut free, Ties::InOrder, |side, atom| {
            Some((stem(graphs[side].identity(atom)?), graphs[side].atom(atom).is_code()))
        });
        let is_alone = |side: Side, atom: usize| {
            graphs[side].atom(atom).size() == graphs[side].section(atom).size && !graphs[side].section(atom).is_merged()
        };
        pairs.extend(pair_by(&mut free, Ties::Leave, |side, atom| {
            let this = graphs[side].atom(atom);
            (!this.named && is_alone(side, atom)).then(|| (&graphs[side].section(atom).name, this.kind))
        }));
        self.add_all(pairs);
        self.follow();
    }
}

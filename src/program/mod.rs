//! Pairs the atoms of two images and compares them. This yields the correspondence of addresses.

mod attempts;
mod change_drafts;
mod changes;
mod check;
mod doubts;
mod emitted_relocations;
mod facts;
mod families;
mod gist;
mod go;
mod hints;
mod judge;
mod labelled_lists;
mod libraries;
mod listing;
mod lookalikes;
mod mirror;
mod notes;
mod order;
mod pairing;
mod placement;
mod places;
mod relaxation;
mod remainder;
mod renumbering;
mod rewrites;
mod rows;
mod sections;
mod shape;
mod subjects;
mod symbols;
mod unwind;

use crate::graph::Graph;
use crate::util::Side;
pub use order::link_order;
pub use places::{Fate, Places, Span};
pub use unwind::unwind_rules;

use crate::arch::Reference;
use crate::graph::Layout;
use crate::image::{Image, Role};
use crate::model::difference::Doubt;
use crate::model::{Draft, Options, Reliance};
use crate::util::sequence::{both, both_in_parallel};
use std::ops::Range;
use std::sync::OnceLock;

const UNPAIRED: u32 = u32::MAX;

/// Content of one side that stands for content of the other: an atom, or a run of nameless pieces.
#[derive(Debug, Clone)]
struct Match {
    /// The first atom on each side.
    atoms: [u32; 2],
    ranges: [Range<u64>; 2],
    /// The match whose reference led here.
    parent: u32,
    /// That reference, on each side.
    leads: [u32; 2],
    likeness: shape::Likeness,
    split: Option<shape::Split>,
    /// Why it is not known to be the same, where it is not known to differ either.
    doubt: Option<Doubt>,
    suspect: Option<Box<check::Suspect>>,
    /// Pairs of references, by index, that did not yet agree when the match was made.
    pending: Box<[[u32; 2]]>,
    fate: Fate,
}

impl Match {
    fn new(atoms: [usize; 2], measured: shape::Measured) -> Self {
        let shape::Measured { ranges, likeness, split } = measured;
        let (atoms, pending) = (atoms.map(|atom| atom as u32), Box::default());
        Match {
            atoms,
            ranges,
            parent: UNPAIRED,
            leads: [UNPAIRED; 2],
            likeness,
            split,
            doubt: None,
            suspect: None,
            pending,
            fate: Fate::Same,
        }
    }

    fn starts(&self) -> [u64; 2] {
        both(|side| self.ranges[side].start)
    }

    /// How far it moved.
    fn shift(&self) -> u64 {
        self.ranges[1].start.wrapping_sub(self.ranges[0].start)
    }
}

pub struct Program<'a> {
    pub graphs: [Graph<'a>; 2],
    pub places: [Places; 2],
    options: &'a Options,
    /// All code and data are the same bytes at the same addresses, so nothing was decoded or paired.
    unmoved: bool,
    matches: Vec<Match>,
    /// For each atom, its first match.
    mates: [Vec<u32>; 2],
    /// Further matches of constants, of which one side may have more copies than the other.
    copies: foldhash::HashMap<[u32; 2], u32>,
    /// Of the functions whose fate is `Rewritten`.
    proofs: Vec<crate::proof::Proof>,
    /// By their start on the first side.
    relaxed: foldhash::HashMap<u64, relaxation::Relaxed>,
    users: OnceLock<check::Users>,
    survey: check::Survey,
    lookups: [subjects::Lookups<'a>; 2],
    renamed_libraries: libraries::Renamed,
    /// What the matches that are the same rest on.
    reliances: Vec<Reliance>,
    /// Whether changed functions are searched for numbers that shift.
    seeks_shifts: bool,
}

impl<'a> Program<'a> {
    pub fn new(images: [&'a Image<'a>; 2], options: &'a Options) -> Self {
        // Only decoding shows whether the program reads a note.
        let unmoved = is_unmoved(images) && notes::changed(images).is_empty();
        let graphs = both_in_parallel(|side| {
            Graph::new(images[side], if unmoved { Layout::outline(images[side]) } else { Layout::new(images[side]) })
        });
        Self::of_sides(graphs, unmoved, options)
    }

    /// One image against itself, to describe it. Only the first side is decoded.
    pub fn alone(image: &'a Image<'a>, options: &'a Options) -> Self {
        Self::of_sides(
            [Graph::new(image, Layout::new(image)), Graph::new(image, Layout::outline(image))],
            true,
            options,
        )
    }

    fn of_sides(graphs: [Graph<'a>; 2], unmoved: bool, options: &'a Options) -> Self {
        let mut program = Program {
            mates: both(|side| vec![UNPAIRED; graphs[side].layout.atoms.len()]),
            // Growing would hold two copies at once.
            matches: Vec::with_capacity(if unmoved { 0 } else { graphs[0].layout.atoms.len() * 9 / 8 }),
            renamed_libraries: libraries::Renamed::find(both(|side| graphs[side].image)),
            lookups: Default::default(),
            graphs,
            places: Default::default(),
            options,
            unmoved,
            copies: Default::default(),
            proofs: Vec::new(),
            relaxed: Default::default(),
            users: OnceLock::new(),
            survey: Default::default(),
            reliances: Vec::new(),
            seeks_shifts: true,
        };
        if !unmoved {
            attempts::pair_and_judge(&mut program);
            rewrites::prove_changed(&mut program);
        }
        program.places = both_in_parallel(|side| Places::new(&program, side));
        program
    }

    pub fn images(&self) -> [&'a Image<'a>; 2] {
        both(|side| self.graphs[side].image)
    }

    pub fn is_unmoved(&self) -> bool {
        self.unmoved
    }

    pub fn findings(&self) -> Vec<Draft> {
        let (mut drafts, unwind) = rayon::join(
            || {
                let changes = changes::find(self);
                let tables = [
                    order::compare(self),
                    symbols::compare(self, &changes),
                    sections::compare(self),
                    if self.images()[0].is_linked() { labelled_lists::compare(self) } else { families::compare(self) },
                    facts::compare(self),
                    notes::compare(self),
                    placement::compare(self),
                    go::compare(self),
                ];
                changes.drafts.into_iter().chain(tables.into_iter().flatten()).collect::<Vec<_>>()
            },
            || unwind::compare(self),
        );
        drafts.extend(unwind.into_iter().chain(emitted_relocations::compare(self)));
        drafts.extend(self.proofs.iter().map(|proof| proof.draft.clone()).chain(self.relaxation_draft()));
        drafts
    }

    /// Whether so many functions differ in their instructions that the two builds are of two sources.
    fn is_rewritten_throughout(&self) -> bool {
        let is_changed = |it: &&Match| {
            it.likeness == shape::Likeness::Different && self.graphs[0].atom(it.atoms[0] as usize).is_code()
        };
        self.matches.iter().filter(is_changed).nth(crate::util::limits::CHANGED_FUNCTIONS).is_some()
    }

    fn references(&self, indices: [u32; 2]) -> [&Reference; 2] {
        both(|side| &self.graphs[side].layout.references[indices[side] as usize])
    }

    /// The name of each function and object that both sides have, and where it lies on each.
    pub fn moves(&self) -> impl Iterator<Item = (String, [Range<u64>; 2], Fate)> {
        let named = self.matches.iter().filter(|matched| self.graphs[0].is_landmark(matched.atoms[0] as usize));
        named.map(|matched| (self.graphs[0].name(matched.atoms[0] as usize), matched.ranges.clone(), matched.fate))
    }

    fn is_function(&self, matched: &Match) -> bool {
        self.graphs[0].atom(matched.atoms[0] as usize).kind == crate::graph::AtomKind::Function
    }

    /// Whether each address lies in a paired thing, and those are not each other's counterparts.
    fn lie_in_two_things(&self, addresses: [u64; 2]) -> bool {
        let thing = |side: Side| self.mate(side, self.graphs[side].layout.index_at(addresses[side])?);
        thing(Side::A).zip(thing(Side::B)).is_some_and(|(a, b)| a.atoms != b.atoms)
    }

    fn mate(&self, side: Side, atom: usize) -> Option<&Match> {
        self.matches.get(self.mates[side][atom] as usize)
    }
}

fn is_unmoved([a, b]: [&Image; 2]) -> bool {
    let same_sections = || {
        let [first, second] = [a, b].map(|image| {
            let sections = image.sections.iter().filter(|section| section.role != Role::Table);
            sections.map(|section| {
                (
                    (section.address, section.size, section.align),
                    (&section.name, &section.attributes, section.group),
                    &section.data,
                )
            })
        });
        first.eq(second)
    };
    // Two things with equal bytes may still have changed places, which only their names show.
    let same_extents = || {
        let [first, second] = [a, b].map(|image| {
            image
                .symbols
                .iter()
                .filter(|symbol| !symbol.dynamic && symbol.size > 0)
                .map(|symbol| (symbol.name, symbol.address, symbol.size))
        });
        first.clone().next().is_none() || second.clone().next().is_none() || first.eq(second)
    };
    // A relocation names its symbol by index.
    let named = |image: &'_ Image<'_>, index: usize| {
        (image.symbols[index].name.to_vec(), image.attributes_of(&image.symbols[index]).to_owned())
    };
    let imports = |image: &Image| {
        (0..image.symbols.len())
            .filter(|&at| image.symbols[at].dynamic || !image.is_linked())
            .map(|at| named(image, at))
            .collect::<Vec<_>>()
    };
    (a.arch, a.linkage, a.endian) == (b.arch, b.linkage, b.endian)
        && a.relocations == b.relocations
        && same_sections()
        && a.marks.jump_slots == b.marks.jump_slots
        && imports(a) == imports(b)
        && same_extents()
}

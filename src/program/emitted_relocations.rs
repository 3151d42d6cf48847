//! The relocations that `--emit-relocs` keeps in a linked file. They are applied already, but tools such as
//! BOLT and the kernel's `relocs` go by them.

use super::{Fate, Program};
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind};
use crate::util::digest::digest;
use crate::util::sequence::both_in_parallel;
use crate::util::text::some_of;

pub fn compare(program: &Program) -> Option<Draft> {
    let images = program.images();
    if program.unmoved && images[0].emitted_relocations == images[1].emitted_relocations {
        return None;
    }
    // By the first side's atom, a sum of digests of its relocations.
    let [a, b] = both_in_parallel(|side| {
        let mut sums = foldhash::HashMap::<u64, u64>::default();
        for &crate::image::EmittedRelocation { at, meaning, .. } in &images[side].emitted_relocations {
            let places = &program.places[side];
            // One side may have more copies of a literal.
            let is_compared = |&atom: &usize| {
                places.spans[atom].fate == Fate::Same && (program.unmoved || program.graphs[side].is_landmark(atom))
            };
            if let Some(span) = places.index_at(at).filter(is_compared).map(|atom| &places.spans[atom]) {
                let sum = sums.entry(span.canonical).or_default();
                *sum = sum.wrapping_add(digest((at - span.start, meaning)));
            }
        }
        sums
    });
    let mut differing: Vec<_> = a.keys().chain(b.keys()).filter(|atom| a.get(atom) != b.get(atom)).collect();
    differing.sort_unstable();
    differing.dedup();
    let names = some_of(differing.iter().map(|&&atom| program.graphs[0].place(atom)));
    let summary = InProgram::EmittedRelocations { names };
    (!differing.is_empty()).then(|| Draft::new(Class::Semantic, Kind::Section, "kept relocations", summary))
}

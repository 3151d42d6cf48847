//! What a program holds for a split unit whose file was not found.
//!
//! Such a unit names addresses and source files by their numbers, so the same `.dwo` means something else once they change.

use crate::debug::Compared;
use crate::debug::canonical::attributes::Decoder;
use crate::debug::canonical::same_address;
use crate::image::Reader;
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Origin};
use crate::util::Side;
use crate::util::sequence::both;
use gimli::Reader as _;
use rayon::prelude::*;

pub fn compare(compared: &Compared) -> Vec<Draft> {
    let is_bare = |&(_, pair): &(usize, &[usize; 2])| {
        Side::both().all(|side| compared.summaries[side][pair[side]].lacks_split_unit())
    };
    let pairs: Vec<_> = compared.pairs.iter().enumerate().filter(is_bare).collect();
    let starts = both(|side| {
        let mut starts: Vec<_> = compared.summaries[side].iter().filter_map(|it| it.address_table).collect();
        starts.sort_unstable();
        starts
    });
    let agrees = |number: usize, pair: &[usize; 2]| -> Option<bool> {
        let [a, b] = both(|side| {
            let decoder = Decoder::new(&compared.debugs[side], pair[side]).ok()?;
            Some(decoder.with_rules(&compared.outcomes[number].rules[side]))
        });
        let decoders = [a?, b?];
        // Other ids have a finding of their own.
        (decoders[0].unit.dwo_id == decoders[1].unit.dwo_id).then_some(())?;
        let [a, b] = both(|side| addresses(&decoders[side], &starts[side]));
        // The same unit names the same symbols, so only a label can move. The other entries may be thread-local offsets, or
        // what a linker leaves for a discarded copy.
        let are_labels = |addresses: &[u64; 2]| {
            let function = |side: Side| compared.program.places[side].at(addresses[side]).filter(|it| it.is_code);
            matches!(both(function), [Some(a), Some(b)] if a.canonical == b.canonical)
        };
        let mut entries = a.zip(b).map(<[u64; 2]>::from).filter(are_labels);
        Some(
            decoders[0].file_ids == decoders[1].file_ids && entries.all(|it| same_address(compared.program, it, false)),
        )
    };
    let draft = |(_, pair): (usize, &[usize; 2])| {
        Draft::debug(Class::Unknown, Kind::Companion, compared.unit_name(Side::A, pair[0]), InDebug::SkeletonTables)
            .follows(Origin::Failure)
    };
    pairs.into_par_iter().filter(|&(number, pair)| agrees(number, pair) == Some(false)).map(draft).collect()
}

/// Before DWARF 5 a unit's table has no length, and ends where the next begins.
fn addresses<'a>(decoder: &Decoder<'_, 'a>, starts: &[usize]) -> impl Iterator<Item = u64> + use<'a> {
    let (image, first) = (decoder.debug.image, decoder.unit.addr_base.0);
    let section = image.debug.get(".debug_addr");
    let end = starts.get(starts.partition_point(|&start| start <= first)).copied();
    let mut table = Reader::new(section.get(first..end.unwrap_or(section.len())).unwrap_or_default(), image.endian);
    let size = decoder.unit.encoding().address_size;
    std::iter::from_fn(move || table.read_address(size).ok())
}

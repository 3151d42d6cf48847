//! Which unit of one side stands for which of the other.

use crate::debug::canonical::attributes::{Debug, Decoder, LinkKind, Scope};
use crate::debug::canonical::tree::Tree;
use crate::debug::read::files::source_of;
use crate::program::Program;
use crate::runtime::names::file_stem;
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::sequence::{Ties, both_in_parallel, pair_by};
use rayon::prelude::*;
use std::collections::BTreeSet;

#[derive(Debug, Clone, Default)]
pub struct Summary<'a> {
    /// For a type unit, that of its type.
    pub name: &'a [u8],
    directory: &'a [u8],
    pub is_partial: bool,
    /// Whether it is a type unit, a split unit, a partial one, or the skeleton of one that was found.
    sort: [bool; 4],
    signature: Option<u64>,
    /// A digest of the code that it covers, and its first atom.
    pub code: Option<(u64, u64)>,
    pub line_table: Option<usize>,
    /// Where its part of `.debug_addr` begins, with any header.
    pub address_table: Option<usize>,
    is_skeleton: bool,
    /// For a skeleton, the name of its split unit.
    pub split_name: Option<&'a [u8]>,
    /// It covers code that changed.
    pub has_change: bool,
}

impl Summary<'_> {
    pub fn lacks_split_unit(&self) -> bool {
        self.is_skeleton && !self.sort[3]
    }
}

pub fn summarize<'a>(debug: &Debug<'a>, index: usize) -> Summary<'a> {
    let read = || -> gimli::Result<Summary<'a>> {
        let mut decoder = Decoder::bare(debug, index)?;
        let (root, signature) = (decoder.root()?, decoder.entry.signature());
        decoder.decode(root.tag(), root.attrs().iter().copied().map(Ok), &mut Scope::default(), |_| {})?;
        let type_name =
            signature.and_then(|(_, die)| decoder.text(decoder.die(die).ok()?.attr_value(gimli::DW_AT_name)?).ok());
        let (is_partial, is_split) = (root.tag() == gimli::DW_TAG_partial_unit, decoder.entry.is_split());
        let dwo_name = decoder.unit.dwo_name()?.and_then(|name| decoder.text(name).ok());
        let encoding = decoder.unit.encoding();
        let header = if encoding.version < 5 { 0 } else { usize::from(encoding.format.initial_length_size()) + 4 };
        Ok(Summary {
            address_table: decoder.unit.addr_base.0.checked_sub(header).filter(|_| !is_split),
            is_skeleton: !is_split && decoder.unit.dwo_id.is_some(),
            split_name: None,
            name: type_name.or(decoder.unit.name.map(|name| name.slice())).or(dwo_name).unwrap_or(b""),
            directory: decoder.unit.comp_dir.map_or(b"", |directory| directory.slice()),
            is_partial,
            sort: [signature.is_some(), is_split, is_partial, false],
            signature: signature.map(|signature| signature.0),
            has_change: decoder.has_change,
            code: decoder.pieces.first().map(|first| (digest(&decoder.pieces), first.atom)),
            line_table: decoder
                .unit
                .line_program
                .as_ref()
                .filter(|_| !is_split && !decoder.entry.is_alternate)
                .map(|table| table.header().offset().0),
        })
    };
    // A damaged unit is paired last, and comparing it says what is wrong.
    read().unwrap_or_default()
}

/// Tells skeletons from plain units, which they look like.
pub fn mark_skeletons(debug: &Debug, summaries: &mut [Summary]) {
    for (split, entry) in debug.units.entries.iter().enumerate() {
        let Some(skeleton) = entry.skeleton else { continue };
        summaries[skeleton].sort[3] = true;
        if entry.signature().is_none() {
            summaries[skeleton].split_name = Some(summaries[split].name);
        }
    }
}

/// Lets each split unit of `rest` pass for a plain one, in place of its skeleton. Says whether there was any.
pub fn join_skeletons(debug: &Debug, summaries: &mut [Summary], rest: &mut Vec<usize>) -> bool {
    let mut skeletons = foldhash::HashSet::default();
    for (&split, skeleton) in rest.iter().filter_map(|unit| Some((unit, debug.units.entries[*unit].skeleton?))) {
        let Summary { code, line_table, .. } = summaries[skeleton];
        summaries[split] = Summary { sort: [false; 4], code, line_table, ..summaries[split] };
        skeletons.insert(skeleton);
    }
    rest.retain(|unit| !skeletons.contains(unit));
    !skeletons.is_empty()
}

/// Digests of a unit's content, with and without what depends on addresses.
pub fn fingerprints(program: &Program, debug: &Debug, side: Side, index: usize) -> Option<[u64; 3]> {
    let tree = Tree::load(Decoder::new(debug, index).ok()?).ok()?;
    let sum = |of: fn(&crate::debug::canonical::tree::Die) -> u64| tree.dies.iter().map(of).fold(0, u64::wrapping_add);
    let addresses = tree
        .links
        .iter()
        .filter(|link| link.kind == LinkKind::Address)
        .map(|link| digest(program.hint(side, link.target)));
    let names = sum(|die| die.name);
    Some([digest((names, sum(|die| die.placed), addresses.fold(0, u64::wrapping_add))), sum(|die| die.meaning), names])
}

/// A digest of the code of the units that a unit refers to. ThinLTO's copies of one unit differ in nothing else.
fn surroundings(debug: &Debug, summaries: &[Summary], index: usize) -> Option<u64> {
    let tree = Tree::load(Decoder::new(debug, index).ok()?).ok()?;
    let links = tree.links.iter().filter(|link| link.kind == LinkKind::Die);
    let units = links.filter_map(|link| debug.units.holding(link.target)).filter(|&it| it != index);
    Some(digest(BTreeSet::from_iter(units.filter_map(|it| summaries[it].code))))
}

/// Takes the pairs out of `rest`.
pub fn pair(
    program: &Program,
    debugs: &[Debug; 2],
    summaries: &[Vec<Summary>; 2],
    rest: &mut [Vec<usize>; 2],
) -> Vec<[usize; 2]> {
    let name = |side: Side, unit: usize| {
        (summaries[side][unit].sort, file_stem(base_name(source_of(summaries[side][unit].name))))
    };
    let mut pairs =
        pair_by(rest, Ties::InOrder, |side, unit| Some((summaries[side][unit].sort, summaries[side][unit].signature?)));
    // ThinLTO numbers its `.dwo` files in the order of linking, so the names of their skeletons tell nothing.
    pairs.extend(pair_by(rest, Ties::Leave, |side, unit| {
        let own = &summaries[side][unit];
        Some((own.split_name?, own.code.map(|it| it.0)))
    }));
    pairs.extend(pair_by(rest, Ties::Leave, |side, unit| summaries[side][unit].split_name));
    pairs.extend(pair_by(rest, Ties::Leave, |side, unit| {
        Some((summaries[side][unit].sort, summaries[side][unit].name, summaries[side][unit].directory))
    }));
    pairs.extend(pair_by(rest, Ties::Leave, |side, unit| Some((name(side, unit), summaries[side][unit].code?.0))));
    pairs.extend(pair_by(rest, Ties::Leave, |side, unit| {
        Some((summaries[side][unit].sort, summaries[side][unit].name))
    }));
    pairs.extend(pair_by(rest, Ties::Leave, |side, unit| Some(name(side, unit))));

    if rest.iter().all(|units| !units.is_empty()) {
        let prints = both_in_parallel(|side| {
            rest[side]
                .par_iter()
                .filter_map(|&unit| Some((unit, fingerprints(program, &debugs[side], side, unit)?)))
                .collect::<std::collections::HashMap<_, _>>()
        });
        let content = |side: Side, unit: usize| Some((name(side, unit), prints[side].get(&unit)?[..2].to_vec()));
        pairs.extend(pair_by(rest, Ties::Leave, content));
        pairs.extend(pair_by(rest, Ties::InOrder, |side, unit| {
            Some((content(side, unit)?, surroundings(&debugs[side], &summaries[side], unit)))
        }));
        pairs.extend(pair_by(rest, Ties::InOrder, content));
        for level in 0..3 {
            pairs.extend(pair_by(rest, Ties::InOrder, |side, unit| {
                Some((name(side, unit), prints[side].get(&unit)?[level]))
            }));
        }
        pairs.extend(pair_by(rest, Ties::Leave, |side, unit| {
            Some((summaries[side][unit].sort, summaries[side][unit].code?.1))
        }));
        pairs.extend(pair_by(rest, Ties::InOrder, |side, unit| Some(name(side, unit))));
        pairs.extend(pair_by(rest, Ties::Leave, |side, unit| Some(summaries[side][unit].sort).filter(|sort| !sort[0])));
    }
    pairs.sort_unstable();
    pairs
}

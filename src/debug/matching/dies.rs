//! Pairs the DIEs of two units whose order or content differs.
//!
//! Children of paired parents are paired by ever weaker digests. A reference enters a digest by its
//! target's name and not its content, so that a changed type does not change its users. Where namesakes
//! stay ambiguous, the digests are refined with those of their references until they stop splitting.

use crate::debug::canonical::attributes::{Link, LinkKind};
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::util::colours;
use crate::util::digest::digest;
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::{SIDES, Side, limits};

/// For each DIE of one tree, digests of more and more of it.
pub struct Keys {
    /// What it is called: its scope and name, or for a nameless one what it refers to.
    pub identity: Vec<u64>,
    /// Its identity, with what tells overloads apart.
    pub signature: Vec<u64>,
    /// Its subtree without lines, which one added comment changes.
    shape: Vec<u64>,
    /// Its subtree, without what depends on live code.
    outline: Vec<u64>,
    pub subtree: Vec<u64>,
    /// Everything that can be reached from it. Empty until refined.
    pub color: Vec<u64>,
}

fn is_container(unit: &Described, index: u32) -> bool {
    index == 0 || unit.tree.die(index).tag == gimli::DW_TAG_namespace
}

/// A digest of a DIE's links, with `local` standing for those that stay within the tree.
fn links(unit: &Described, index: u32, with_placed: bool, local: impl FnMut(u32) -> u64) -> u64 {
    some_links(unit, index, |link| with_placed || !link.placed, local)
}

pub fn some_links(
    unit: &Described,
    index: u32,
    is_wanted: impl Fn(&Link) -> bool,
    mut local: impl FnMut(u32) -> u64,
) -> u64 {
    unit.tree.link_range(index).filter(|&at| is_wanted(&unit.tree.links[at])).fold(0, |hash, at| {
        let link = &unit.tree.links[at];
        let target = match (link.kind, unit.targets[at]) {
            (LinkKind::Address, _) => unit.program.hint(unit.side, link.target),
            (LinkKind::Die, NONE) => digest(unit.foreign.name(link.target)),
            (LinkKind::Die, target) => local(target),
        };
        digest((hash, target))
    })
}

fn identity(unit: &Described, index: u32, known: &mut [u64], depth: u32) -> u64 {
    if known[index as usize] != 0 || index == 0 || depth > 100 {
        return known[index as usize];
    }
    // Stands for the DIE within a cycle, which only damaged input has.
    known[index as usize] = 1;
    let (tree, die) = (&unit.tree, unit.tree.die(index));
    let scope = tree
        .ancestors(index)
        .skip(1)
        .find(|&outer| tree.die(outer).tag != gimli::DW_TAG_lexical_block)
        .filter(|_| !tags::is_structural(die.tag) || die.name != 0);
    let mut hash = digest((die.tag.0, die.name, scope.map(|outer| identity(unit, outer, known, depth + 1))));
    if die.name == 0 && tags::is_aggregate(die.tag) && die.end > index + 1 {
        hash = digest((hash, tree.die(index + 1).name));
    } else if die.name == 0 {
        let parts = std::iter::once(index).chain(tree.children(index).take_while(|_| tags::is_structural(die.tag)));
        for part in parts {
            let own = if tags::is_structural(die.tag) { tree.die(part).meaning } else { 0 };
            hash = digest((hash, own, links(unit, part, false, |target| identity(unit, target, known, depth + 1))));
        }
    }
    known[index as usize] = hash;
    hash
}

/// A function's linkage name and the types of its parameters. What stands for a function elsewhere has its signature.
fn signature(unit: &Described, index: u32, identities: &[u64]) -> u64 {
    unit.origins(index).fold(identities[index as usize], |hash, origin| {
        let die = unit.tree.die(origin);
        let children = unit.tree.children(origin).take_while(|_| die.tag == gimli::DW_TAG_subprogram).take(32);
        let parameters = children.filter(|&child| unit.tree.die(child).tag == gimli::DW_TAG_formal_parameter);
        let types = parameters.filter_map(|child| identities.get(unit.follow(child, &[gimli::DW_AT_type])?.0 as usize));
        types.fold(digest((hash, die.linkage)), |hash, identity| digest((hash, identity)))
    })
}

/// Adds up the children's digests, so that their order counts only where it has meaning.
fn children(unit: &Described, index: u32, digests: &[u64]) -> u64 {
    let (mut sum, mut chain) = (0u64, 0);
    for child in unit.tree.children(index) {
        match tags::ordered_within(unit.tree.die(index).tag, unit.tree.die(child).tag) {
            Some(_) => chain = digest((chain, digests[child as usize])),
            None => sum = sum.wrapping_add(digests[child as usize]),
        }
    }
    sum ^ chain
}

impl Keys {
    pub fn new(unit: &Described) -> Self {
        let count = unit.tree.dies.len();
        let [names, outline, subtree, shape] = std::array::from_fn(|_| vec![0; count]);
        let mut keys = Keys { identity: names, signature: Vec::new(), shape, outline, subtree, color: Vec::new() };
        for index in 0..count as u32 {
            identity(unit, index, &mut keys.identity, 0);
        }
        keys.signature = (0..count as u32).map(|index| signature(unit, index, &keys.identity)).collect();
        for index in (0..count as u32).rev() {
            let (die, at) = (unit.tree.die(index), index as usize);
            let named = |with_placed| links(unit, index, with_placed, |target| keys.identity[target as usize]);
            let below = |digests: &[u64]| if is_container(unit, index) { 0 } else { children(unit, index, digests) };
            let fixed = named(false);
            let all = if unit.tree.links_of(index).iter().any(|link| link.placed) { named(true) } else { fixed };
            let exact = links(unit, index, true, |target| keys.signature[target as usize]);
            keys.shape[at] = digest((die.meaning.wrapping_sub(die.lines), die.placed, exact, below(&keys.shape)));
            keys.outline[at] = digest((die.meaning, fixed, below(&keys.outline)));
            keys.subtree[at] = digest((die.meaning, die.placed, all, below(&keys.subtree)));
        }
        keys
    }
}

/// Colors both trees. Says whether the colors settled, so that equal ones show DIEs that nothing tells apart.
pub fn refine(units: &[Described; 2], keys: &mut [Keys; 2]) -> bool {
    let own = |side: Side, index: usize| {
        if is_container(&units[side], index as u32) { 0 } else { keys[side].subtree[index] }
    };
    let colors = both(|side| {
        keys[side]
            .identity
            .iter()
            .enumerate()
            .map(|(index, identity)| digest((identity, own(side, index))))
            .collect::<Vec<_>>()
    });
    let (colors, settled) = colours::refine(colors, limits::REFINEMENT_ROUNDS, |colors| {
        both(|side| {
            let (unit, old) = (&units[side], &colors[side]);
            let outer = |index: u32| {
                let (die, parent) = (unit.tree.die(index), unit.tree.die(index).parent);
                if tags::is_structural(die.tag) && die.name == 0 { 0 } else { old[parent as usize] }
            };
            let recolor = |index: u32| match is_container(unit, index) {
                true => old[index as usize],
                false => digest((
                    old[index as usize],
                    outer(index),
                    links(unit, index, true, |target| old[target as usize]),
                    children(unit, index, old),
                )),
            };
            (0..old.len() as u32).map(recolor).collect()
        })
    });
    for (keys, colors) in keys.iter_mut().zip(colors) {
        keys.color = colors;
    }
    settled
}

pub struct Pairing {
    /// For each DIE, the index of its partner, or `NONE`.
    pub mates: [Vec<u32>; 2],
    /// Parents whose paired children come in another order, with those children in the first side's order.
    pub permuted: Vec<(u32, Vec<[u32; 2]>)>,
}

pub fn pair(units: &[Described; 2], keys: &[Keys; 2]) -> Pairing {
    let mut pairing = Pairing { mates: both(|side| vec![NONE; units[side].tree.dies.len()]), permuted: Vec::new() };
    // A namespace may be opened many times, so each side has a list of parents.
    let mut containers = vec![[vec![0], vec![0]]];
    let mut work = Vec::new();
    while let Some(parents) = containers.pop() {
        for side in SIDES {
            for (rank, &parent) in parents[side].iter().enumerate() {
                pairing.mates[side][parent as usize] =
                    parents[side.other()].get(rank).or(parents[side.other()].first()).copied().unwrap_or(NONE);
            }
        }
        let mut rest =
            both(|side| parents[side].iter().flat_map(|&parent| units[side].tree.children(parent)).collect::<Vec<_>>());
        let mut inner = std::collections::BTreeMap::<u64, [Vec<u32>; 2]>::new();
        for side in SIDES {
            for namespace in rest[side].extract_if(.., |&mut child| is_container(&units[side], child)) {
                inner.entry(units[side].tree.die(namespace).name).or_default()[side].push(namespace);
            }
        }
        containers.extend(inner.into_values());
        siblings(units, keys, parents[0].first().copied().unwrap_or(0), rest, &mut pairing, &mut work);
    }
    while let Some(parents) = work.pop() {
        siblings(
            units,
            keys,
            parents[0],
            both(|side| units[side].tree.children(parents[side]).collect()),
            &mut pairing,
            &mut work,
        );
    }
    pairing
}

/// Takes out the siblings that are the same row on both sides but for their lines, by which they would be mispaired.
fn shifted(keys: &[Keys; 2], rest: &mut [Vec<u32>; 2]) -> Vec<[u32; 2]> {
    let row = |side: Side| rest[side].iter().map(move |&index| keys[side].subtree[index as usize]);
    if row(Side::A).eq(row(Side::B)) {
        return Vec::new();
    }
    let mut groups = foldhash::HashMap::<u64, [(usize, u64); 2]>::default();
    for side in SIDES {
        for (&index, subtree) in rest[side].iter().zip(row(side)) {
            let (count, sum) = &mut groups.entry(keys[side].shape[index as usize]).or_default()[side];
            (*count, *sum) = (*count + 1, sum.wrapping_add(subtree));
        }
    }
    pair_by(rest, Ties::InOrder, |side, index| {
        Some(keys[side].shape[index as usize])
            .filter(|shape| matches!(groups[shape], [a, b] if a.0 == b.0 && a.1 != b.1))
    })
}

fn siblings(
    units: &[Described; 2],
    keys: &[Keys; 2],
    parent: u32,
    mut rest: [Vec<u32>; 2],
    pairing: &mut Pairing,
    work: &mut Vec<[u32; 2]>,
) {
    let best = |side: Side, index: u32| {
        let (keys, at) = (&keys[side], index as usize);
        (*keys.color.get(at).unwrap_or(&keys.subtree[at]), keys.shape[at])
    };
    let shifted = shifted(keys, &mut rest);
    let in_step = rest[0].iter().zip(&rest[1]).take_while(|&(&a, &b)| best(Side::A, a) == best(Side::B, b)).count();
    let [first, second] = &mut rest;
    let mut pairs: Vec<[u32; 2]> =
        first.drain(..in_step).zip(second.drain(..in_step)).map(Into::into).chain(shifted).collect();

    let die = |side: Side, index: u32| units[side].tree.die(index);
    let is_structural = |side, index| tags::is_structural(die(side, index).tag) && die(side, index).name == 0;
    let levels: [&dyn Fn(Side, u32) -> Option<u64>; 8] = [
        &|side, index| keys[side].color.get(index as usize).copied(),
        &|side, index| Some(keys[side].subtree[index as usize]),
        &|side, index| {
            (die(side, index).placed != 0).then(|| {
                digest((keys[side].identity[index as usize], die(side, index).placed, die(side, index).meaning))
            })
        },
        &|side, index| Some(keys[side].outline[index as usize]),
        &|side, index| Some(digest((keys[side].identity[index as usize], die(side, index).meaning))),
        // Overloads and instances share a name.
        &|side, index| Some(die(side, index).linkage).filter(|&linkage| linkage != 0),
        &|side, index| Some(keys[side].identity[index as usize]),
        // What was renamed, and what has no name to go by.
        &|side, index| match die(side, index) {
            _ if is_structural(side, index) || die(side, index).tag == gimli::DW_TAG_base_type => None,
            // A stub of a type unit goes by the name there. Paired with another, it would hide what its users became.
            _ if units[side].attribute(index, gimli::DW_AT_signature).is_some() => None,
            die if die.name != 0 && die.end > index + 1 => Some(digest((
                die.tag.0,
                (index + 1..die.end).fold(0, |hash, child| digest((hash, units[side].tree.die(child).meaning))),
            ))),
            die if !is_container(&units[side], die.parent) || tags::is_aggregate(die.tag) && die.name == 0 => {
                Some(digest((die.tag.0, die.name == 0, units[side].number(index, gimli::DW_AT_decl_line))))
            }
            _ => None,
        },
    ];
    let is_function = |side, index| die(side, index).tag == gimli::DW_TAG_subprogram;
    pairs.extend(pair_by(&mut rest, Ties::Leave, |side, index| Some(keys[side].shape[index as usize])));
    pairs.extend(pair_by(&mut rest, Ties::Leave, |side, index| {
        is_function(side, index).then(|| keys[side].signature[index as usize])
    }));
    for key in levels {
        pairs.extend(pair_by(&mut rest, Ties::InOrder, key));
    }
    for &[a, b] in &pairs {
        (pairing.mates[0][a as usize], pairing.mates[1][b as usize]) = (b, a);
        work.extend((die(Side::A, a).end > a + 1 && die(Side::B, b).end > b + 1).then_some([a, b]));
    }
    pairs.sort_unstable();
    if !pairs.is_sorted_by_key(|pair| pair[1]) {
        pairing.permuted.push((parent, pairs));
    }
}

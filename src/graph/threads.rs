//! Drops the operands that lie among the offsets of thread-local variables, and are seen to be plain numbers.

use super::Atom;
use crate::arch::threads::may_be_offsets;
use crate::arch::{Arch, Reference, Usage, kind};
use crate::image::Image;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// `users` are the functions that may hold the base, and `heirs` has those that each may hand it to.
pub(super) fn drop_numbers(
    image: &Image,
    atoms: &[Atom],
    users: BTreeSet<usize>,
    heirs: &BTreeMap<usize, Vec<usize>>,
    references: &mut Vec<Reference>,
) {
    if image.arch != Arch::X86_64 || users.is_empty() {
        return;
    }
    let is_candidate =
        |it: &Reference| (it.usage, it.kind) == (Usage::Maybe, kind::OPERAND) && image.marks.is_thread_local(it.target);
    let mut candidates: Vec<_> = references.iter().copied().filter(is_candidate).collect();
    candidates.sort_by_key(|it| it.at);
    let numbers = |family: Vec<usize>| {
        let ranges = || family.iter().map(|&atom| atoms[atom].range());
        let own: Vec<_> = ranges().flat_map(|it| Reference::within(&candidates, it)).copied().collect();
        own.first()?;
        let parts: Vec<_> = ranges().map(|it| image.code(it)).collect();
        let are_offsets = may_be_offsets(&parts, &own)?;
        Some(own.into_iter().zip(are_offsets).filter(|it| !it.1).map(|it| it.0.at).collect::<Vec<_>>())
    };
    let numbers: BTreeSet<u64> = families(users, heirs).into_par_iter().filter_map(numbers).flatten().collect();
    references.retain(|it| !is_candidate(it) || !numbers.contains(&it.at));
}

/// The sorted groups of functions that jumps connect.
fn families(mut users: BTreeSet<usize>, heirs: &BTreeMap<usize, Vec<usize>>) -> Vec<Vec<usize>> {
    let mut kin = BTreeMap::<usize, Vec<usize>>::new();
    for (giver, heir) in users.iter().flat_map(|it| heirs.get(it).into_iter().flatten().map(|&heir| (*it, heir))) {
        kin.entry(giver).or_default().push(heir);
        kin.entry(heir).or_default().push(giver);
    }
    let next = || {
        let (mut family, mut work) = (Vec::new(), vec![users.pop_first()?]);
        while let Some(member) = work.pop() {
            family.push(member);
            work.extend(kin.get(&member).into_iter().flatten().filter(|it| users.remove(it)));
        }
        family.sort_unstable();
        Some(family)
    };
    std::iter::from_fn(next).collect()
}

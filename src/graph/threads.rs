//! Corrects the operands that lie among the offsets of thread-local variables, and are seen to be something else.

use super::Atom;
use crate::arch::threads::{Reading, past_pointer, readings};
use crate::arch::{Arch, Linkage, Reference, Usage, kind, missing_thread_offset};
use crate::image::Image;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// `users` are the functions that may hold the base, and `heirs` has those that each may hand it to.
pub(super) fn correct_operands(
    image: &Image,
    atoms: &[Atom],
    users: BTreeSet<usize>,
    heirs: &BTreeMap<usize, Vec<usize>>,
    references: &mut Vec<Reference>,
) {
    if image.arch != Arch::X86_64 || users.is_empty() {
        return;
    }
    let value = |it: &Reference| image.word(it.at, 4).map(|word| word as i32);
    let is_missing = |it: &Reference| {
        it.target == 0 && value(it).is_some_and(|it| missing_thread_offset(image.space()) == Some(it as u64))
    };
    let is_candidate = |it: &Reference| {
        let is_small = || it.usage == Usage::Address && value(it).is_some_and(|value| i8::try_from(value).is_ok());
        it.kind == kind::OPERAND
            && (is_missing(it) || image.marks.is_thread_local(it.target) && (it.usage == Usage::Maybe || is_small()))
    };
    let mut candidates: Vec<_> = references.iter().copied().filter(is_candidate).collect();
    candidates.sort_by_key(|it| it.at);
    let read = |family: Vec<usize>| {
        let ranges = || family.iter().map(|&atom| atoms[atom].range());
        let own: Vec<_> = ranges().flat_map(|it| Reference::within(&candidates, it)).copied().collect();
        own.first()?;
        let parts: Vec<_> = ranges().map(|it| image.code(it)).collect();
        Some(own.iter().map(|it| it.at).zip(readings(&parts, &own)?).collect::<Vec<_>>())
    };
    let read: BTreeMap<_, _> = families(users, heirs).into_par_iter().filter_map(read).flatten().collect();
    references.retain_mut(|it| match is_candidate(it).then(|| read.get(&it.at)).flatten() {
        None | Some(Reading::Offset) => true,
        Some(reading) if is_missing(it) => !matches!(reading, Reading::Number),
        // lld gives the offset 0 to a weak variable that is not defined, as static glibc has.
        Some(Reading::Number) => it.usage != Usage::Maybe && (image.linkage != Linkage::Fixed || value(it) != Some(0)),
        Some(Reading::PastBlock) => {
            let past = value(it).and_then(|offset| past_pointer(image.space(), offset.into(), *it));
            past.map(|past| *it = past).is_some()
        }
        Some(Reading::BeforeBlock) => {
            (it.target, it.addend) = (image.marks.tls_address(0), value(it).unwrap_or_default());
            true
        }
    });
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

//! Pairing and ordering two lists.

use crate::util::Side;
use crate::util::digest::digest;
use foldhash::HashMap;
use std::hash::Hash;
use std::ops::Range;

/// The fewest items that must move to sort the keys: those outside a longest rising subsequence.
pub fn displaced<K: Ord + Copy>(keys: &[K]) -> Vec<usize> {
    if keys.is_sorted() {
        return Vec::new();
    }
    let (mut tails, mut before) = (Vec::<usize>::new(), vec![None; keys.len()]);
    for (at, key) in keys.iter().enumerate() {
        let length = tails.partition_point(|&tail| keys[tail] <= *key);
        before[at] = length.checked_sub(1).map(|shorter| tails[shorter]);
        if length == tails.len() { tails.push(at) } else { tails[length] = at }
    }
    let mut stays = vec![false; keys.len()];
    std::iter::successors(tails.last().copied(), |&at| before[at]).for_each(|at| stays[at] = true);
    (0..keys.len()).filter(|&at| !stays[at]).collect()
}

/// What to do with several items of one key.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    Leave,
    InOrder,
}

/// Takes the items of equal keys out of both lists, and gives them as pairs. `key` gets the side and the item.
pub fn pair_by<T: Copy, K: Hash>(
    lists: &mut [Vec<T>; 2],
    ties: Ties,
    key: impl Fn(Side, T) -> Option<K>,
) -> Vec<[T; 2]> {
    if lists.iter().any(Vec::is_empty) {
        return Vec::new();
    }
    let digests = both(|side| lists[side].iter().map(|&item| key(side, item).map(digest)).collect());
    take_pairs(lists, partners(digests, ties))
}

/// The same as `pair_by`, for long lists whose keys take time.
pub fn pair_in_parallel<T: Copy + Sync, K: Hash>(
    lists: &mut [Vec<T>; 2],
    ties: Ties,
    key: impl Fn(Side, T) -> Option<K> + Sync,
) -> Vec<[T; 2]> {
    let digests = both_in_parallel(|side| lists[side].iter().map(|&item| key(side, item).map(digest)).collect());
    take_pairs(lists, partners(digests, ties))
}

/// For each key of the first list, the position of its partner in the second.
fn partners([first, second]: [Vec<Option<u64>>; 2], ties: Ties) -> Vec<Option<u32>> {
    // For each key: the next of the second list's items, and how many each list has.
    let mut groups =
        HashMap::<u64, (Option<u32>, [u32; 2])>::with_capacity_and_hasher(second.len(), Default::default());
    let mut next = vec![None; second.len()];
    for (at, key) in second.iter().enumerate().rev().filter_map(|(at, key)| Some((at, (*key)?))) {
        let (head, counts) = groups.entry(key).or_default();
        next[at] = head.replace(at as u32);
        counts[1] += 1;
    }
    for key in first.iter().flatten().filter(|_| ties == Ties::Leave) {
        groups.get_mut(key).into_iter().for_each(|(_, counts)| counts[0] += 1);
    }
    let partner = |key: &Option<u64>| {
        let (head, _) = groups.get_mut(&(*key)?).filter(|(_, counts)| ties == Ties::InOrder || *counts == [1, 1])?;
        std::mem::replace(head, next[(*head)? as usize])
    };
    first.iter().map(partner).collect()
}

fn take_pairs<T: Copy>([first, second]: &mut [Vec<T>; 2], partners: Vec<Option<u32>>) -> Vec<[T; 2]> {
    let (mut pairs, mut taken, mut partners) = (Vec::new(), vec![false; second.len()], partners.into_iter());
    first.retain(|&item| {
        let Some(at) = partners.next().flatten() else { return true };
        taken[at as usize] = true;
        pairs.push([item, second[at as usize]]);
        false
    });
    let mut taken = taken.into_iter();
    second.retain(|_| taken.next() == Some(false));
    pairs
}

/// The one of some sorted ranges that holds an address.
pub fn range_at(sorted: &[Range<u64>], address: u64) -> Option<&Range<u64>> {
    sorted.get(sorted.partition_point(|range| range.end <= address)).filter(|range| range.start <= address)
}

/// The same thing of each side.
#[inline]
pub fn both<T>(mut of: impl FnMut(Side) -> T) -> [T; 2] {
    [of(Side::A), of(Side::B)]
}

pub fn both_in_parallel<T: Send>(of: impl Fn(Side) -> T + Sync) -> [T; 2] {
    let (mut first, mut second) = (None, None);
    // As trait objects, so that rayon's machinery is compiled once and not for each caller.
    let tasks: [&mut (dyn FnMut() + Send); 2] = [&mut || first = Some(of(Side::A)), &mut || second = Some(of(Side::B))];
    run_both(tasks);
    [first, second].map(|result| result.expect("both tasks have run"))
}

fn run_both([first, second]: [&mut (dyn FnMut() + Send); 2]) {
    rayon::join(first, second);
}

/// For each value, whether a greater one comes before it or a smaller one after it.
pub fn crossing<T: Ord + Copy>(values: &[T]) -> Vec<bool> {
    let (mut crosses, mut highest, mut lowest) = (vec![false; values.len()], values.first(), values.last());
    for (at, back) in (0..values.len()).zip((0..values.len()).rev()) {
        crosses[at] |= Some(&values[at]) < highest;
        crosses[back] |= Some(&values[back]) > lowest;
        (highest, lowest) = (highest.max(Some(&values[at])), lowest.min(Some(&values[back])));
    }
    crosses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_move_explains_a_rotation() {
        assert_eq!(displaced(&[1, 2, 3, 0]), [3]);
        assert_eq!(displaced(&[3, 2, 1]).len(), 2);
    }

    #[test]
    fn ties_are_left_or_paired_in_order() {
        let mut lists = [vec![10, 20, 21, 30], vec![22, 11, 23]];
        assert_eq!(pair_by(&mut lists, Ties::Leave, |_, item| Some(item / 10)), [[10, 11]]);
        assert_eq!(pair_by(&mut lists, Ties::InOrder, |_, item| Some(item / 10)), [[20, 22], [21, 23]]);
        assert_eq!(lists, [vec![30], vec![]]);
    }
}

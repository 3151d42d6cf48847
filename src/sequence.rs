//! Pairing and ordering two lists.

use foldhash::HashMap;
use std::hash::Hash;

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
pub fn pair_by<T: Copy, K: Hash + Eq>(
    lists: &mut [Vec<T>; 2],
    ties: Ties,
    key: impl Fn(usize, T) -> Option<K>,
) -> Vec<[T; 2]> {
    const END: u32 = u32::MAX;
    if lists.iter().any(Vec::is_empty) {
        return Vec::new();
    }
    // For each key: the first of the second list's items, and how many each list has.
    let mut groups = HashMap::<K, usize>::default();
    let mut chains = Vec::<(u32, [u32; 2])>::new();
    let mut next = vec![END; lists[1].len()];
    for (at, &item) in lists[1].iter().enumerate().rev() {
        let Some(key) = key(1, item) else { continue };
        let group = *groups.entry(key).or_insert_with(|| {
            chains.push((END, [0, 0]));
            chains.len() - 1
        });
        next[at] = std::mem::replace(&mut chains[group].0, at as u32);
        chains[group].1[1] += 1;
    }
    let group_of: Vec<_> = lists[0].iter().map(|&item| groups.get(&key(0, item)?).copied()).collect();
    group_of.iter().flatten().for_each(|&group| chains[group].1[0] += 1);

    let [first, second] = lists;
    let (mut pairs, mut taken, mut group_of) = (Vec::new(), vec![false; second.len()], group_of.into_iter());
    first.retain(|&item| {
        let Some((head, counts)) = group_of.next().flatten().map(|group| &mut chains[group]) else { return true };
        if *head == END || ties == Ties::Leave && *counts != [1, 1] {
            return true;
        }
        let at = std::mem::replace(head, next[*head as usize]) as usize;
        taken[at] = true;
        pairs.push([item, second[at]]);
        false
    });
    let mut taken = taken.into_iter();
    second.retain(|_| taken.next() == Some(false));
    pairs
}

/// The same thing of each side.
pub fn both<T>(of: impl FnMut(usize) -> T) -> [T; 2] {
    std::array::from_fn(of)
}

pub fn both_in_parallel<T: Send>(of: impl Fn(usize) -> T + Sync) -> [T; 2] {
    rayon::join(|| of(0), || of(1)).into()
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

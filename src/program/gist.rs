//! The few instructions of a long diff that show what the edit was.
//!
//! One new line of source makes a compiler choose other registers, stack slots and blocks all through a function.

use super::rows::Row;
use crate::arch::operands::Operands;
use crate::util::Side;
use crate::util::sequence::both;
use foldhash::HashMap;

const MOST: usize = 10;

/// Rows that the other side has fewer of, whatever their registers and places. Those with targets or numbers go first.
pub fn telling_rows(rows: &[Vec<Row>; 2], aligned: &[[Option<usize>; 2]]) -> Vec<(Side, usize)> {
    let essence = |side: Side, at: usize| {
        let (row, operands) = (&rows[side][at], Operands::of(&rows[side][at].bare));
        let numbers = if operands.uses_frame { Vec::new() } else { operands.numbers };
        match row.target_key() {
            Some(target) => Some((0, target, Vec::new())),
            None if operands.is_padding || numbers.is_empty() && operands.only_moves => None,
            None if numbers.is_empty() => Some((3, operands.mnemonic, numbers)),
            None => Some((1 + u8::from(operands.only_moves), operands.mnemonic, numbers)),
        }
    };
    let lone = |row: &[Option<usize>; 2]| {
        Side::both().find_map(|side| Some((side, row[side].filter(|_| row[side.other()].is_none())?)))
    };
    let lone: Vec<_> =
        aligned.iter().filter_map(lone).filter_map(|(side, at)| Some((side, at, essence(side, at)?))).collect();
    let mut counts = HashMap::<_, [usize; 2]>::default();
    lone.iter().for_each(|(side, _, essence)| counts.entry(essence).or_default()[*side] += 1);
    let is_anywhere = both(|side| rows[side].iter().filter_map(Row::target_key).collect::<foldhash::HashSet<_>>());
    let mut telling = Vec::new();
    for (order, (side, at, essence)) in lone.iter().enumerate() {
        let counts = counts.entry(essence).or_default();
        if counts[*side] > counts[side.other()] {
            counts[*side] -= 1;
            // A compiler duplicates and merges calls at will, so one more use says less than a first one.
            let is_repeat = essence.0 == 0 && is_anywhere[side.other()].contains(essence.1);
            telling.push((if is_repeat { 2 } else { essence.0 }, order, *side, *at));
        }
    }
    telling.sort_unstable_by_key(|&(rank, order, ..)| (rank, order));
    telling.truncate(MOST);
    telling.sort_unstable_by_key(|&(_, order, ..)| order);
    telling.into_iter().map(|(.., side, at)| (side, at)).collect()
}

/// What both sides use, at points that do not line up.
pub fn moved_targets<'r>(rows: &'r [Vec<Row>; 2], aligned: &[[Option<usize>; 2]]) -> Vec<&'r str> {
    let [gone, come] = both(|side| {
        let lone = aligned
            .iter()
            .filter(|row| row[side.other()].is_none())
            .filter_map(|row| rows[side][row[side]?].target.as_ref());
        lone.map(|target| (&target.key, target.text.as_str())).collect::<std::collections::BTreeMap<_, _>>()
    });
    gone.into_iter().filter(|(key, _)| come.contains_key(key)).map(|(_, text)| text).collect()
}

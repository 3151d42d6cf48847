//! The rows in which two sequences line up.

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};
use std::hash::Hash;

/// Aligns two sequences. Long ones go in blocks: a deadline would make the result depend on the machine.
pub fn align<T: Hash + Ord>(a: &[T], b: &[T]) -> Vec<[Option<usize>; 2]> {
    // The algorithm is large, so it is compiled for numbers alone.
    let mut numbers = foldhash::HashMap::default();
    let mut number = |item| {
        let next = numbers.len();
        *numbers.entry(item).or_insert(next)
    };
    align_numbers(&a.iter().map(&mut number).collect::<Vec<_>>(), &b.iter().map(&mut number).collect::<Vec<_>>())
}

fn align_numbers(a: &[usize], b: &[usize]) -> Vec<[Option<usize>; 2]> {
    const BLOCK: usize = 2000;
    let mut rows = Vec::with_capacity(a.len().max(b.len()));
    let (mut at_a, mut at_b) = (0, 0);
    while at_a < a.len() || at_b < b.len() {
        let (end_a, end_b) = (a.len().min(at_a + BLOCK), b.len().min(at_b + BLOCK));
        let (old, new) = (&a[at_a..end_a], &b[at_b..end_b]);
        let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
        let Ok(()) = myers::diff(&mut hook, old, 0..old.len(), new, 0..new.len());
        let mut operations = hook.into_inner().into_inner().into_ops();
        // What follows a block's last match may find its match in the next block.
        let last_match = operations.iter().rposition(|operation| matches!(operation, DiffOp::Equal { .. }));
        if let Some(last) = last_match.filter(|&last| operations[last].old_range().end > BLOCK / 4) {
            operations.truncate(last + 1);
        }
        for operation in operations {
            let (old, new) = (at_a..at_a + operation.old_range().len(), at_b..at_b + operation.new_range().len());
            (at_a, at_b) = (old.end, new.end);
            if matches!(operation, DiffOp::Equal { .. }) {
                rows.extend(old.zip(new).map(|(old, new)| [Some(old), Some(new)]));
            } else {
                rows.extend(old.map(|old| [Some(old), None]).chain(new.map(|new| [None, Some(new)])));
            }
        }
    }
    rows
}

//! A source of choices that proptest can shrink: a shorter tape, or one of smaller numbers, makes simpler choices.

use proptest::prelude::*;

#[derive(Clone)]
pub struct Tape(Vec<u16>);

impl Tape {
    pub fn strategy(length: usize) -> impl Strategy<Value = Tape> {
        let choices = (0..=length, prop::collection::vec(any::<u16>(), length));
        choices.prop_map(|(kept, choices)| Tape(choices[..kept].iter().rev().copied().collect()))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (usize::from(self.0.pop().unwrap_or(0)) * count) >> 16
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Permutes the items, but for the pairs that must keep their order.
    pub fn shuffle<T>(&mut self, items: &mut [T], are_bound: impl Fn(&T, &T) -> bool) {
        for last in 1..items.len() {
            let room = items[..last].iter().rev().take_while(|item| !are_bound(item, &items[last])).count();
            items[last - self.below(room + 1)..=last].rotate_right(1);
        }
    }
}

/// A failure shows the program that came of the choices, which says more.
impl std::fmt::Debug for Tape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} choices", self.0.len())
    }
}

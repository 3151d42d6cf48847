//! Which of the two inputs something belongs to.

use std::ops::{Index, IndexMut};

/// It indexes every `[T; 2]` that holds one thing for each input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    A,
    B,
}

pub const SIDES: [Side; 2] = [Side::A, Side::B];

impl Side {
    pub fn other(self) -> Self {
        Side::second_if(self == Side::A)
    }

    pub fn second_if(is_second: bool) -> Self {
        if is_second { Side::B } else { Side::A }
    }

    pub fn both() -> std::array::IntoIter<Side, 2> {
        SIDES.into_iter()
    }
}

impl<T> Index<Side> for [T] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

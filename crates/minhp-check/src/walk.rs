//! The sum and the low point of a route.

use minhp::Board;

/// What a route has met so far, started from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Walk {
    /// The lowest that its sum has been.
    pub low: i64,
    /// The sum of its cells.
    pub sum: i64,
}

impl Walk {
    /// The walk through these cells of a board.
    pub fn along(board: &Board<'_>, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        cells.into_iter().fold(Self::default(), |walk, cell| walk.enter(board[cell].into()))
    }

    /// The same walk, one cell longer.
    pub fn enter(self, cell: i64) -> Self {
        Self { low: self.low.min(self.sum + cell), sum: self.sum + cell }
    }

    /// The least health that survives it.
    pub fn need(self) -> i64 {
        1 - self.low
    }
}

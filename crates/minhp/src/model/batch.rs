//! Boards of one shape that are handled together.

use super::board::Board;

/// One or more boards of the same sides, whose cells lie evenly spaced among other values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch<'a> {
    pub boards: usize,
    pub rows: usize,
    pub cols: usize,
    /// From the first cell of the first board on.
    pub values: &'a [i32],
    /// From the first cell of one board to that of the next.
    pub stride: usize,
}

impl<'a> Batch<'a> {
    #[inline]
    pub(crate) fn cells(&self, board: usize) -> &'a [i32] {
        debug_assert!(board < self.boards);
        &self.values[board * self.stride..][..self.rows * self.cols]
    }

    #[inline]
    pub(crate) fn board(&self, board: usize) -> Board<'a> {
        Board::from_slice(self.rows, self.cols, self.cells(board)).expect("its sides are a board's")
    }
}

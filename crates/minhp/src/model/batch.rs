//! Boards that lie among the same values, and are handled together.

use super::board::Board;

/// Boards of any sides, in order, among fewer than 2^32 values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch<'a> {
    pub values: &'a [i32],
    pub members: &'a [Member],
}

/// Where a board of a batch lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// The index of its first cell among the values.
    pub start: u32,
    pub rows: u32,
    pub cols: u32,
}

impl Member {
    #[inline]
    pub(crate) fn sides(self) -> (usize, usize) {
        (self.rows as usize, self.cols as usize)
    }

    #[inline]
    pub(crate) fn cell_count(self) -> usize {
        self.rows as usize * self.cols as usize
    }
}

impl<'a> Batch<'a> {
    #[inline]
    pub(crate) fn cells(&self, member: Member) -> &'a [i32] {
        &self.values[member.start as usize..][..member.cell_count()]
    }

    #[inline]
    pub(crate) fn board(&self, member: Member) -> Board<'a> {
        let (rows, cols) = member.sides();
        Board::from_slice(rows, cols, self.cells(member)).expect("its sides are a board's")
    }
}

//! No recursion: fill in the needs in an order that has both neighbours ready.

use std::ops::Index;

use super::trace::Watch;
use super::{SolveError, Unwatched, blank_needs, need_before};
use crate::Board;

/// The need of every cell, filled in from the bottom up: O(rows × cols) time and memory.
///
/// It fails only when memory runs out.
///
/// ```
/// let table = minhp::table(&minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap())?;
/// assert_eq!(table.needs(), [6, 6, 10, 1]);
/// # Ok::<(), minhp::SolveError>(())
/// ```
pub fn table(board: &Board<'_>) -> Result<Table, SolveError> {
    watched(board, &mut Unwatched)
}

pub(super) fn watched(board: &Board<'_>, watch: &mut impl Watch) -> Result<Table, SolveError> {
    let (last_row, last_col) = (board.rows() - 1, board.cols() - 1);
    let at = |row, col| row * board.cols() + col;
    let mut need_at =
        |row, col, after| watch.computed(row, col, need_before(board[(row, col)], after));
    let mut needs = blank_needs(board)?;

    needs[at(last_row, last_col)] = need_at(last_row, last_col, 1);
    for col in (0..last_col).rev() {
        needs[at(last_row, col)] = need_at(last_row, col, needs[at(last_row, col + 1)]);
    }
    for row in (0..last_row).rev() {
        needs[at(row, last_col)] = need_at(row, last_col, needs[at(row + 1, last_col)]);
    }
    for row in (0..last_row).rev() {
        for col in (0..last_col).rev() {
            let (right, down) = (needs[at(row, col + 1)], needs[at(row + 1, col)]);
            needs[at(row, col)] = need_at(row, col, right.min(down));
        }
    }
    Ok(Table { cols: board.cols(), needs })
}

/// For each cell, the least health with which to arrive there, before the cell takes effect.
///
/// ```
/// let table = minhp::table(&minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap()).unwrap();
/// assert_eq!(table[(1, 0)], 10);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    cols: usize,
    needs: Vec<u64>,
}

impl Table {
    /// The need of the first cell: the board's answer.
    ///
    /// ```
    /// let table = minhp::table(&minhp::Board::from_rows([[-3, 5]]).unwrap()).unwrap();
    /// assert_eq!(table.min_health(), 4);
    /// ```
    pub fn min_health(&self) -> u64 {
        self.needs[0]
    }

    /// Every need, row after row, in the order of [`Board::cells`].
    ///
    /// ```
    /// let table = minhp::table(&minhp::Board::from_rows([[-3, 5]]).unwrap()).unwrap();
    /// assert_eq!(table.needs(), [4, 1]);
    /// ```
    pub fn needs(&self) -> &[u64] {
        &self.needs
    }
}

/// The need at `(row, col)`. Panics off the board.
impl Index<(usize, usize)> for Table {
    type Output = u64;

    fn index(&self, (row, col): (usize, usize)) -> &u64 {
        assert!(col < self.cols, "the cell is off the board");
        &self.needs[row * self.cols..][col]
    }
}

//! No recursion: fill in the needs in an order that has both neighbours ready.

use super::error::SolveError;
use super::need::{IMPOSSIBLE, need_before};
use super::needs::{Needs, Table};
use super::trace::{Unwatched, Watch};
use crate::memory;
use crate::model::{Board, Rules};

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
    table_under(board, Rules::new()).map(Table)
}

pub(crate) fn table_under(board: &Board<'_>, rules: Rules) -> Result<Needs, SolveError> {
    watched(board, rules, &mut Unwatched)
}

pub(super) fn watched(
    board: &Board<'_>,
    rules: Rules,
    watch: &mut impl Watch,
) -> Result<Needs, SolveError> {
    let (last_row, last_col) = (board.rows() - 1, board.cols() - 1);
    let at = |row, col| row * board.cols() + col;
    let mut need_at =
        |row, col, after| watch.computed(row, col, need_before(board[(row, col)], after, rules));
    let mut needs = memory::filled(board.cells().len(), IMPOSSIBLE)?;

    needs[at(last_row, last_col)] = need_at(last_row, last_col, rules.get_floor());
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
    Ok(Needs::new(board.cols(), needs))
}

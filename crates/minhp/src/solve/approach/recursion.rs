//! The recurrence as it stands. It works a cell out again for every route that reaches it.

use super::stack::with_room_for;
use super::trace::Watch;
use super::{CallCount, SolveError, Unwatched, need_before};
use crate::Board;

const MAX_CALLS: u64 = 1_000_000_000;

fn need(board: &Board<'_>, row: usize, col: usize, watch: &mut impl Watch) -> u64 {
    watch.call(row, col);
    if row == board.rows() || col == board.cols() {
        return watch.off_board();
    }
    let after = if (row + 1, col + 1) == (board.rows(), board.cols()) {
        1
    } else {
        let right = need(board, row, col + 1, watch);
        let down = need(board, row + 1, col, watch);
        right.min(down)
    };
    watch.computed(row, col, need_before(board[(row, col)], after))
}

/// The least starting health by plain recursion: O(2^(rows + cols)) time, O(rows + cols) memory.
///
/// It refuses a board that would take more than 10^9 calls, and never overflows the stack.
///
/// ```
/// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
/// assert_eq!(minhp::recursion(&board), Ok(6));
/// ```
pub fn recursion(board: &Board<'_>) -> Result<u64, SolveError> {
    watched(board, &mut Unwatched)
}

pub(super) fn watched(board: &Board<'_>, watch: &mut impl Watch) -> Result<u64, SolveError> {
    let calls = CallCount::of_recursion(board);
    if calls.exact().is_none_or(|calls| calls > MAX_CALLS) {
        return Err(SolveError::TooManyCalls(calls));
    }
    with_room_for(board, || need(board, 0, 0, watch))
}

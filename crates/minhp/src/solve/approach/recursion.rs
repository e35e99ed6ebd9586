//! The recurrence as it stands. It works a cell out again for every route that reaches it.

use super::calls::CallCount;
use super::error::SolveError;
use super::need::need_before;
use super::stack::with_room_for;
use super::trace::{Unwatched, Watch};
use crate::model::{Board, Rules};

const MAX_CALLS: u64 = 1_000_000_000;

fn need(board: &Board<'_>, rules: &Rules, row: usize, col: usize, watch: &mut impl Watch) -> u64 {
    watch.call(row, col);
    if row == board.rows() || col == board.cols() {
        return watch.off_board();
    }
    let after = if (row + 1, col + 1) == (board.rows(), board.cols()) {
        rules.get_floor()
    } else {
        let right = need(board, rules, row, col + 1, watch);
        let down = need(board, rules, row + 1, col, watch);
        right.min(down)
    };
    watch.computed(row, col, need_before(board[(row, col)], after, *rules))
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
    watched(board, Rules::new(), &mut Unwatched)
}

pub(super) fn watched(
    board: &Board<'_>,
    rules: Rules,
    watch: &mut impl Watch,
) -> Result<u64, SolveError> {
    let calls = CallCount::of_recursion(board);
    if calls.exact().is_none_or(|calls| calls > MAX_CALLS) {
        return Err(SolveError::TooManyCalls(calls));
    }
    with_room_for(board, || need(board, &rules, 0, 0, watch))
}

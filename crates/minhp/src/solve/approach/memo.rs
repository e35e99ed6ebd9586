//! The same recursion, but each cell is worked out once and then remembered.

use super::stack::with_room_for;
use super::trace::Watch;
use super::{SolveError, Unwatched, blank_needs, need_before};
use crate::Board;

/// No need is below 1, so 0 can stand for "not worked out yet".
const UNKNOWN: u64 = 0;

fn need(
    board: &Board<'_>,
    memo: &mut [u64],
    row: usize,
    col: usize,
    watch: &mut impl Watch,
) -> u64 {
    watch.call(row, col);
    if row == board.rows() || col == board.cols() {
        return watch.off_board();
    }
    let slot = row * board.cols() + col;
    if memo[slot] != UNKNOWN {
        return watch.remembered(memo[slot]);
    }
    let after = if (row + 1, col + 1) == (board.rows(), board.cols()) {
        1
    } else {
        let right = need(board, memo, row, col + 1, watch);
        let down = need(board, memo, row + 1, col, watch);
        right.min(down)
    };
    memo[slot] = need_before(board[(row, col)], after);
    watch.computed(row, col, memo[slot])
}

/// The least starting health by recursion with a memo: O(rows × cols) time and memory.
///
/// It never overflows the stack, and fails only when memory runs out.
///
/// ```
/// let board = minhp::Board::new(1, 300_000, vec![-1; 300_000]).unwrap();
/// assert_eq!(minhp::memo(&board), Ok(300_001));
/// ```
pub fn memo(board: &Board<'_>) -> Result<u64, SolveError> {
    watched(board, &mut Unwatched)
}

pub(super) fn watched(board: &Board<'_>, watch: &mut impl Watch) -> Result<u64, SolveError> {
    let mut memo = blank_needs(board)?;
    with_room_for(board, || need(board, &mut memo, 0, 0, watch))
}

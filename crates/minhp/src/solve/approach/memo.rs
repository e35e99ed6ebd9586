//! The same recursion, but each cell is worked out once and then remembered.

use super::error::SolveError;
use super::need::{IMPOSSIBLE, need_before};
use super::stack::with_room_for;
use super::trace::{Unwatched, Watch};
use crate::memory;
use crate::model::{Board, Rules};

/// Stands for "not worked out yet". It must be no result, and both 0 and `IMPOSSIBLE` can be.
const UNKNOWN: u64 = IMPOSSIBLE - 1;

fn need(
    board: &Board<'_>,
    rules: &Rules,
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
        rules.get_floor()
    } else {
        let right = need(board, rules, memo, row, col + 1, watch);
        let down = need(board, rules, memo, row + 1, col, watch);
        right.min(down)
    };
    memo[slot] = need_before(board[(row, col)], after, *rules);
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
    watched(board, Rules::new(), &mut Unwatched)
}

pub(super) fn watched(
    board: &Board<'_>,
    rules: Rules,
    watch: &mut impl Watch,
) -> Result<u64, SolveError> {
    let mut memo = memory::filled(board.cells().len(), UNKNOWN)?;
    with_room_for(board, || need(board, &rules, &mut memo, 0, 0, watch))
}

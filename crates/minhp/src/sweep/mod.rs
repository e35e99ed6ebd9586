//! The fast path: one row of state.

use crate::{Board, Route};

/// The least starting health, with one row of state.
pub fn sweep(board: &Board<'_>) -> u64 {
    let mut below = vec![i64::MAX; board.cols()];
    below[board.cols() - 1] = 0;
    for row in board.iter_rows().rev() {
        let mut right = i64::MAX;
        for (below, &cell) in below.iter_mut().zip(row).rev() {
            right = (right.min(*below) - i64::from(cell)).max(0);
            *below = right;
        }
    }
    below[0] as u64 + 1
}

pub(crate) fn route(board: &Board<'_>) -> Route {
    let table = crate::table(board).expect("room for the table");
    Route::follow(board, |row, col| table[(row, col)])
}

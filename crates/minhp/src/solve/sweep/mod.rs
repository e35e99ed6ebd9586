//! The fast path: one row of state, carried up the board a strip of rows at a time.
//!
//! It keeps each cell's *debt*, which is its need less 1, so that the floor is 0:
//!
//! ```text
//! debt(row, col) = max(0, min(debt(row, col + 1), debt(row + 1, col)) - cell)
//! ```
//!
//! Strips run in 32-bit lanes. One in which a debt passes 31 bits is run again in 64.

mod feed;
mod front;
mod scalar;
#[cfg(test)]
mod tests;
mod turns;
mod vector;

use fearless_simd::Level;

pub(crate) use feed::Feed;
pub use feed::Sweep;
pub(crate) use front::Front;

use crate::memory::{self, OutOfMemory};
use crate::{Board, Route};

/// The rows that the vector kernel takes at once.
pub(crate) const STRIP: usize = 16;

/// The least starting health, many cells to an instruction: O(rows × cols) time, O(cols) memory.
///
/// [`Board::min_health`] is the same call.
///
/// ```
/// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
/// assert_eq!(minhp::sweep(&board), 6);
/// ```
pub fn sweep(board: &Board<'_>) -> u64 {
    memory::or_abort(min_health(board, Level::new()))
}

pub(crate) fn min_health(board: &Board<'_>, level: Level) -> Result<u64, OutOfMemory> {
    if let Some(debt) = scalar::thin_board(board) {
        return Ok(debt as u64 + 1);
    }
    let mut front = Front::new(board.cols(), level);
    front.climb(board.cells())?;
    Ok(front.first_need())
}

/// The route. For a `transposed` board, it is the route across the board that was transposed.
pub(crate) fn route(
    board: &Board<'_>,
    transposed: bool,
    level: Level,
) -> Result<Route, OutOfMemory> {
    let mut front = Front::new(board.cols(), level);
    let turns = front.climb_turning(board.cells(), transposed.into())?;
    let mut route = Route::start(front.first_need(), board.rows() + board.cols() - 1)?;
    turns.walk(board.cells(), true, &mut route);
    Ok(if transposed { route.transposed() } else { route })
}

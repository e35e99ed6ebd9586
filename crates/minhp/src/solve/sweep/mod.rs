//! The fast path: one row of state, carried up the board a strip of rows at a time.
//!
//! It keeps each cell's *debt*, which is its need less the floor:
//!
//! ```text
//! debt(row, col) = max(0, min(debt(row, col + 1), debt(row + 1, col)) - cell)
//!                = impossible   on a wall, where both neighbours are, or if the cap rules it out
//! ```
//!
//! A [`Solver`] has whole boards, and a [`Feed`] gets cells in pieces. Both hand rows to a
//! [`DebtRow`], which runs each strip in the 32-bit lanes of `vector`, which `load` fills, and
//! again in the 64 bits of `scalar` if a debt passed 31 bits. The kernels see the rules as
//! [`Limits`], and take `notes` for a table, or for the [`Turns`] of a route.

mod debts;
mod feed;
mod limits;
mod load;
mod notes;
mod scalar;
mod solver;
#[cfg(test)]
mod tests;
mod turns;
mod vector;

use fearless_simd::Level;

pub(crate) use debts::DebtRow;
pub(crate) use feed::ALWAYS_A_ROUTE;
pub use feed::{Feed, Sweep};
pub(crate) use limits::STRIP;
pub(crate) use scalar::need_of;
pub use solver::Solver;
pub(crate) use turns::Turns;

use self::limits::Limits;
use crate::memory::{self, OutOfMemory};
use crate::model::{Board, Route, Rules};

/// The least starting health, many cells to an instruction: O(rows × cols) time, O(cols) memory.
///
/// [`Board::min_health`] is the same call.
///
/// ```
/// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
/// assert_eq!(minhp::sweep(&board), 6);
/// ```
pub fn sweep(board: &Board<'_>) -> u64 {
    // A tiny board is solved in less time than a solver is set up.
    let rules = Rules::new();
    match scalar::thin_board(board, Limits::NONE) {
        Some(debt) => need_of(debt, rules),
        None => memory::or_abort(Solver::new(rules).min_health(board)),
    }
    .expect(ALWAYS_A_ROUTE)
}

pub(crate) fn min_health(board: &Board<'_>, level: Level) -> Result<u64, OutOfMemory> {
    Ok(Solver::at_level(Rules::new(), level).min_health(board)?.expect(ALWAYS_A_ROUTE))
}

/// The route. For a `transposed` board, it is the route across the board that was transposed.
pub(crate) fn route(
    board: &Board<'_>,
    transposed: bool,
    level: Level,
) -> Result<Route, OutOfMemory> {
    let mut solver = Solver::at_level(Rules::new(), level);
    let route = if transposed { solver.route_of_transposed(board) } else { solver.route(board) };
    Ok(route?.expect(ALWAYS_A_ROUTE))
}

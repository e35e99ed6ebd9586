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
//! [`DebtRow`], which runs each strip in the 32-bit `lanes` of `vector`, which `load` fills, and
//! again in the 64 bits of `scalar` if a debt passed 31 bits. The kernels see the rules as
//! [`Obstacles`], and a `recorder` keeps a table, or the [`Turns`] of a route. `abreast` gives
//! boards of one width a lane each, `groups` finds such boards in a batch, and `ribbon` takes long,
//! thin ones.

mod abreast;
mod debts;
mod feed;
mod groups;
mod lanes;
mod load;
mod obstacles;
mod recorder;
mod ribbon;
mod scalar;
mod solver;
#[cfg(test)]
mod tests;
mod turns;
mod vector;

pub(crate) use debts::DebtRow;
pub(crate) use feed::ALWAYS_A_ROUTE;
pub use feed::{Feed, Sweep};
pub(crate) use load::STRIP;
pub(crate) use scalar::need_of;
pub use solver::Solver;
pub(crate) use turns::Turns;

use fearless_simd::Level;

use self::obstacles::Obstacles;
use crate::model::{Board, Rules};

/// The least starting health, many cells to an instruction: O(rows × cols) time, O(cols) memory.
///
/// [`Board::min_health`] is the same call.
///
/// ```
/// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
/// assert_eq!(minhp::sweep(&board), 6);
/// ```
pub fn sweep(board: &Board<'_>) -> u64 {
    // A small board is solved in less time than a solver is set up.
    let rules = Rules::new();
    match without_memory(board, Obstacles::NONE, Level::new) {
        Some(debt) => need_of(debt, rules),
        None => rules.min_health(board),
    }
    .expect(ALWAYS_A_ROUTE)
}

/// The first cell's debt, if the board's shape lets all the state stay in registers or on the stack.
#[inline(always)]
fn without_memory(
    board: &Board<'_>,
    obstacles: Obstacles,
    level: impl Fn() -> Level,
) -> Option<i64> {
    if ribbon::suits(board)
        && let Some(debt) = ribbon::sweep(board, obstacles, level())
    {
        return Some(debt);
    }
    scalar::thin_board(board, obstacles).or_else(|| debts::small_board(board, obstacles, level()))
}

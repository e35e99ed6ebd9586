//! The three approaches that a learner reads, and a name for each of the four.
//!
//! `need(row, col)` is the least health with which to arrive at a cell, before it takes effect.

mod calls;
mod memo;
mod recursion;
mod stack;
mod table;
#[cfg(test)]
mod tests;
mod trace;

use std::fmt;

pub use calls::CallCount;
pub use memo::memo;
pub use recursion::recursion;
pub use table::{Table, table};
pub use trace::Event;
use trace::Unwatched;

use crate::{Board, Route, memory};

/// The need of a cell off the board, which is therefore never chosen.
const IMPOSSIBLE: u64 = u64::MAX;

/// The recurrence: the need on arriving at `cell`, given the need on leaving it.
fn need_before(cell: i32, after: u64) -> u64 {
    after.saturating_add_signed(-i64::from(cell)).max(1)
}

/// A zero for every cell, or an error where `vec!` would abort.
fn blank_needs(board: &Board<'_>) -> Result<Vec<u64>, SolveError> {
    memory::filled(board.cells().len(), 0).map_err(|_| SolveError::OutOfMemory)
}

/// Why one of the teaching approaches refused a board. The sweep refuses none.
///
/// ```
/// let board = minhp::Board::new(20, 20, vec![0; 400]).unwrap();
/// assert!(matches!(minhp::recursion(&board), Err(minhp::SolveError::TooManyCalls(_))));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// [`recursion`] would make more than 10^9 calls.
    #[error(
        "recursion would make {0} calls, and its limit is 1000000000; \
         use memo, which works out each cell once"
    )]
    TooManyCalls(CallCount),
    /// There is no room for the table or the stack.
    #[error("out of memory for this approach; use sweep, which keeps one row")]
    OutOfMemory,
}

/// A way to find the answer, for choosing one at run time. All give the same answer and route.
///
/// ```
/// use minhp::Approach;
///
/// assert_eq!(Approach::default().to_string(), "sweep");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Approach {
    /// See [`recursion`].
    Recursion,
    /// See [`memo`].
    Memo,
    /// See [`table`].
    Table,
    /// See [`sweep`](crate::sweep).
    #[default]
    Sweep,
}

impl Approach {
    /// Every approach, from the slowest to the fastest.
    pub const ALL: &[Self] = &[Self::Recursion, Self::Memo, Self::Table, Self::Sweep];

    /// The name in lower case.
    ///
    /// ```
    /// assert_eq!(minhp::Approach::Memo.name(), "memo");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Self::Recursion => "recursion",
            Self::Memo => "memo",
            Self::Table => "table",
            Self::Sweep => "sweep",
        }
    }

    /// The least starting health, found by this approach.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[-3, 5]]).unwrap();
    /// assert_eq!(minhp::Approach::Table.min_health(&board), Ok(4));
    /// ```
    pub fn min_health(self, board: &Board<'_>) -> Result<u64, SolveError> {
        match self {
            Self::Recursion => recursion(board),
            Self::Memo => memo(board),
            Self::Table => Ok(table(board)?.min_health()),
            Self::Sweep => Ok(board.min_health()),
        }
    }

    /// The route, found by this approach.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
    /// assert_eq!(minhp::Approach::Memo.route(&board), Ok(board.route()));
    /// ```
    pub fn route(self, board: &Board<'_>) -> Result<Route, SolveError> {
        // Asking the recursion for each neighbour's need would repeat its work at every step.
        let mut needs = match self {
            Self::Sweep => return Ok(board.route()),
            _ => blank_needs(board)?,
        };
        self.trace(board, |event| {
            if let Event::Computed { row, col, need, .. } = event {
                needs[row * board.cols() + col] = need;
            }
        })?;
        Route::follow(board, &needs).map_err(|_| SolveError::OutOfMemory)
    }

    /// Solves the board and tells `watch` of every step. The sweep has no steps to tell.
    ///
    /// ```
    /// use minhp::{Approach, Board, Event};
    ///
    /// let board = Board::new(5, 5, vec![0; 25]).unwrap();
    /// let mut calls = 0;
    /// Approach::Recursion.trace(&board, |event| calls += matches!(event, Event::Call { .. }) as u32)?;
    /// assert_eq!(calls, 363);
    /// # Ok::<(), minhp::SolveError>(())
    /// ```
    pub fn trace(
        self,
        board: &Board<'_>,
        mut watch: impl FnMut(Event) + Send,
    ) -> Result<u64, SolveError> {
        // Behind `dyn`, the caller's closure cannot swell the frames of a deep recursion.
        let mut watch: &mut (dyn FnMut(Event) + Send) = &mut watch;
        match self {
            Self::Recursion => recursion::watched(board, &mut watch),
            Self::Memo => memo::watched(board, &mut watch),
            Self::Table => Ok(table::watched(board, &mut watch)?.min_health()),
            Self::Sweep => Ok(board.min_health()),
        }
    }
}

impl fmt::Display for Approach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

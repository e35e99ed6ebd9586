//! The three approaches that a learner reads, and a name for each of the four.
//!
//! `need(row, col)` is the least health with which to arrive at a cell, before it takes effect.
//! `recursion`, `memo` and `table` each apply `need_before` in their own order, and tell a `Watch`
//! of every step, which reaches the caller as an [`Event`]. [`Approach`] picks one at run time.

mod calls;
mod error;
mod memo;
mod need;
mod needs;
mod recursion;
mod stack;
mod table;
#[cfg(test)]
mod tests;
mod trace;

use std::fmt;

pub use calls::CallCount;
pub use error::SolveError;
pub use memo::memo;
pub use needs::{Needs, Table};
pub use recursion::recursion;
pub use table::table;
pub(crate) use table::table_under;
pub use trace::Event;

use self::need::{IMPOSSIBLE, possible};
use self::trace::{Unwatched, Watch};
use super::sweep::{ALWAYS_A_ROUTE, Solver};
use crate::memory;
use crate::model::{Board, Route, Rules};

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
        Ok(self.min_health_under(board, Rules::new())?.expect(ALWAYS_A_ROUTE))
    }

    /// As [`min_health`](Self::min_health), under `rules`. It is `None` if no route keeps to them.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[-3, 5]]).unwrap();
    /// let rules = minhp::Rules::new().cap(3);
    /// assert_eq!(minhp::Approach::Table.min_health_under(&board, rules), Ok(None));
    /// ```
    pub fn min_health_under(
        self,
        board: &Board<'_>,
        rules: Rules,
    ) -> Result<Option<u64>, SolveError> {
        self.watched(board, rules, &mut Unwatched)
    }

    /// The route, found by this approach.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
    /// assert_eq!(minhp::Approach::Memo.route(&board), Ok(board.route()));
    /// ```
    pub fn route(self, board: &Board<'_>) -> Result<Route, SolveError> {
        Ok(self.route_under(board, Rules::new())?.expect(ALWAYS_A_ROUTE))
    }

    /// As [`route`](Self::route), under `rules`. It is `None` if no route keeps to them.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
    /// let route = minhp::Approach::Memo.route_under(&board, minhp::Rules::new().wall(-5))?;
    /// assert_eq!(route.unwrap().to_string(), "DR");
    /// # Ok::<(), minhp::SolveError>(())
    /// ```
    pub fn route_under(self, board: &Board<'_>, rules: Rules) -> Result<Option<Route>, SolveError> {
        if self == Self::Sweep {
            return Ok(Solver::new(rules).route(board)?);
        }
        // Asking the recursion for each neighbour's need would repeat its work at every step.
        let mut needs = memory::filled(board.cells().len(), IMPOSSIBLE)?;
        self.trace_under(board, rules, |event| {
            if let Event::Computed { row, col, need } = event {
                needs[row * board.cols() + col] = need;
            }
        })?;
        Ok(Needs::new(board.cols(), needs).route(board, rules)?)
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
        watch: impl FnMut(Event) + Send,
    ) -> Result<u64, SolveError> {
        Ok(self.trace_under(board, Rules::new(), watch)?.expect(ALWAYS_A_ROUTE))
    }

    /// As [`trace`](Self::trace), under `rules`. The calls are the same whatever the rules.
    ///
    /// ```
    /// use minhp::{Approach, Board, Event, Rules};
    ///
    /// let (board, mut events) = (Board::from_rows([[7]]).unwrap(), Vec::new());
    /// Approach::Table.trace_under(&board, Rules::new().wall(7), |event| events.push(event))?;
    /// assert_eq!(events, [Event::Impossible { row: 0, col: 0 }]);
    /// # Ok::<(), minhp::SolveError>(())
    /// ```
    pub fn trace_under(
        self,
        board: &Board<'_>,
        rules: Rules,
        mut watch: impl FnMut(Event) + Send,
    ) -> Result<Option<u64>, SolveError> {
        // Behind `dyn`, the caller's closure cannot swell the frames of a deep recursion.
        let mut watch: &mut (dyn FnMut(Event) + Send) = &mut watch;
        self.watched(board, rules, &mut watch)
    }

    fn watched(
        self,
        board: &Board<'_>,
        rules: Rules,
        watch: &mut impl Watch,
    ) -> Result<Option<u64>, SolveError> {
        Ok(match self {
            Self::Recursion => possible(recursion::watched(board, rules, watch)?),
            Self::Memo => possible(memo::watched(board, rules, watch)?),
            Self::Table => table::watched(board, rules, watch)?.min_health(),
            Self::Sweep => Solver::new(rules).min_health(board)?,
        })
    }
}

impl fmt::Display for Approach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

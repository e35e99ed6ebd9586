//! A board and its rules in, an answer or a route out.
//!
//! `approach` has the three solvers that a learner reads, and `sweep` the fast one. `bands` takes
//! the sweep over a board that is not in memory, and `reach` plays forwards from a given health.
//! `stack` takes many boards in a call. This file gives [`Board`] and [`Rules`] their methods that solve.

pub(crate) mod approach;
pub(crate) mod bands;
pub(crate) mod reach;
pub(crate) mod stack;
pub(crate) mod sweep;

use self::approach::{Needs, SolveError};
use self::sweep::Solver;
use crate::memory;
use crate::model::{Board, Route, Rules};

impl Board<'_> {
    /// The least starting health with which some route survives. It is exact for every board.
    ///
    /// This is the [`sweep`](crate::sweep): O(rows × cols) time and O(cols) memory.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[i32::MIN; 3]]).unwrap();
    /// assert_eq!(board.min_health(), 3 * (1 << 31) + 1);
    /// ```
    pub fn min_health(&self) -> u64 {
        sweep::sweep(self)
    }

    /// The route that survives on the least health. It takes about a bit of memory for each cell.
    ///
    /// ```
    /// let route = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap().route();
    /// assert_eq!((route.min_health(), route.to_string().as_str()), (6, "RD"));
    /// ```
    pub fn route(&self) -> Route {
        Rules::new().route(self).expect(sweep::ALWAYS_A_ROUTE)
    }
}

impl Rules {
    /// As [`Board::min_health`], under these rules. It is `None` if no route keeps to them.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
    /// assert_eq!(minhp::Rules::new().wall(-5).min_health(&board), Some(10));
    /// ```
    pub fn min_health(self, board: &Board<'_>) -> Option<u64> {
        memory::or_abort(Solver::new(self).min_health(board))
    }

    /// As [`Board::route`], under these rules. It is `None` if no route keeps to them.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[10, -6, -6]]).unwrap();
    /// let route = minhp::Rules::new().cap(13).route(&board).unwrap();
    /// assert_eq!(route.health(), [13, 7, 1]);
    /// ```
    pub fn route(self, board: &Board<'_>) -> Option<Route> {
        memory::or_abort(Solver::new(self).route(board))
    }

    /// As [`table`](crate::table), under these rules. It fails only when memory runs out.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
    /// let needs = minhp::Rules::new().wall(-5).table(&board)?;
    /// assert!(needs.iter().eq([Some(10), None, Some(10), Some(1)]));
    /// # Ok::<(), minhp::SolveError>(())
    /// ```
    pub fn table(self, board: &Board<'_>) -> Result<Needs, SolveError> {
        approach::table_under(board, self)
    }
}

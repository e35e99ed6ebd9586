//! Boards in, answers and routes out.
//!
//! `approach` has the three solvers that a learner reads, and `sweep` the fast one. `bands` takes
//! the sweep over a board that is not in memory, and `reach` plays forwards from a given health.

pub(crate) mod approach;
pub(crate) mod bands;
pub mod reach;
pub(crate) mod sweep;

use fearless_simd::Level;

use crate::{Board, Route, memory};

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
        memory::or_abort(sweep::route(self, false, Level::new()))
    }
}

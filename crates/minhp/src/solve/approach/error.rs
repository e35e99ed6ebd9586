//! Why an approach gives no result.

use super::calls::CallCount;
use crate::memory::OutOfMemory;

/// Why an approach refused a board.
///
/// ```
/// let board = minhp::Board::new(20, 20, vec![0; 400]).unwrap();
/// assert!(matches!(minhp::recursion(&board), Err(minhp::SolveError::TooManyCalls(_))));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// [`recursion`](crate::recursion) would make more than 10^9 calls.
    #[error(
        "recursion would make {0} calls, and its limit is 1000000000; \
         use memo, which works out each cell once"
    )]
    TooManyCalls(CallCount),
    /// There is no room for the table, the stack, or the sweep's one row.
    #[error("out of memory for this approach; use sweep, which keeps one row")]
    OutOfMemory,
}

impl From<OutOfMemory> for SolveError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

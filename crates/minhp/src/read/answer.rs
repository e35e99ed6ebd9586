//! What solving an input gives for each board.

use super::sink::Shape;
use crate::Route;

/// The answer for one board of an input.
///
/// ```
/// use minhp::{Input, Reader};
///
/// Reader::new().solve(Input::bytes(b"-3 5"), |answer| {
///     assert_eq!((answer.rows, answer.cols, answer.min_health), (1, 2, 4));
/// })?;
/// # Ok::<(), minhp::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The board's rows.
    pub rows: usize,
    /// The board's columns.
    pub cols: usize,
    /// The least starting health.
    pub min_health: u64,
    /// The route, if [`Reader::route`](crate::Reader::route) asked for it.
    pub route: Option<Route>,
}

impl Answer {
    pub(super) fn new(shape: Shape, min_health: u64, route: Option<Route>) -> Self {
        let (rows, cols) =
            if shape.transposed { (shape.cols, shape.rows) } else { (shape.rows, shape.cols) };
        Self { rows, cols, min_health, route }
    }
}

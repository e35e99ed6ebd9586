//! What solving an input gives for each board.

use crate::model::Route;
use crate::read::Shape;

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

/// The answer for one board of an input, under rules that may leave no route.
///
/// ```
/// use minhp::{Input, Reader, Rules};
///
/// Reader::new().solve_under(Input::bytes(b"10 -6 -6"), Rules::new().cap(12), |outcome| {
///     assert_eq!((outcome.rows, outcome.cols, outcome.min_health), (1, 3, None));
/// })?;
/// # Ok::<(), minhp::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The board's rows.
    pub rows: usize,
    /// The board's columns.
    pub cols: usize,
    /// The least starting health, or `None` if there is no route.
    pub min_health: Option<u64>,
    /// The route, if there is one and [`Reader::route`](crate::Reader::route) asked for it.
    pub route: Option<Route>,
}

impl Outcome {
    pub(super) fn of(shape: Shape, min_health: Option<u64>) -> Self {
        let (rows, cols) = shape.upright();
        Self { rows, cols, min_health, route: None }
    }

    pub(super) fn with_route(shape: Shape, route: Route) -> Self {
        let answer = Self::of(shape, Some(route.min_health()));
        Self { route: Some(route), ..answer }
    }
}

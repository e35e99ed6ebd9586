//! Many boards of one shape, solved in one call.

use super::sweep::{ALWAYS_A_ROUTE, Solver};
use crate::memory;
use crate::model::{BoardError, Rules, check_sides};

/// The least starting health of each board of a stack. `cells` holds boards of `rows` by `cols`
/// cells one after another, each row after row. No cells are no boards.
///
/// Small boards are solved side by side, several times as fast as with a call for each.
///
/// ```
/// let stack = [0, -5, -9, 0, /* and */ -2, -3, 4, -9];
/// assert_eq!(minhp::min_health_each(2, 2, &stack)?, [6, 8]);
/// assert!(minhp::min_health_each(2, 2, &[])?.is_empty());
/// assert!(minhp::min_health_each(2, 3, &stack).is_err());
/// # Ok::<(), minhp::BoardError>(())
/// ```
pub fn min_health_each(rows: usize, cols: usize, cells: &[i32]) -> Result<Vec<u64>, BoardError> {
    solve_stack(Rules::new(), (rows, cols), cells, |answer| answer.expect(ALWAYS_A_ROUTE))
}

impl Rules {
    /// As [`min_health_each`], under these rules. A board on which no route keeps to them gives
    /// `None`.
    ///
    /// ```
    /// let answers = minhp::Rules::new().cap(7).min_health_each(2, 2, &[0, -5, -9, 0, -2, -3, 4, -9]);
    /// assert_eq!(answers, Ok(vec![Some(6), None]));
    /// ```
    pub fn min_health_each(
        self,
        rows: usize,
        cols: usize,
        cells: &[i32],
    ) -> Result<Vec<Option<u64>>, BoardError> {
        solve_stack(self, (rows, cols), cells, |answer| answer)
    }
}

fn solve_stack<T>(
    rules: Rules,
    (rows, cols): (usize, usize),
    cells: &[i32],
    item: impl Fn(Option<u64>) -> T,
) -> Result<Vec<T>, BoardError> {
    check_sides(rows, cols)?;
    let len = rows.checked_mul(cols).filter(|&len| cells.len().is_multiple_of(len));
    let len = len.ok_or(BoardError::UnevenStack { rows, cols, found: cells.len() })?;
    let mut answers = memory::or_abort(memory::with_capacity(cells.len() / len));
    let push = |answer| answers.push(item(answer));
    memory::or_abort(Solver::new(rules).for_each_in_stack((rows, cols), cells, push));
    Ok(answers)
}

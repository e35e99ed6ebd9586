//! The three questions that can be asked of a board. The first two give `None` with no route.

use minhp::Rules;
use minhp::internal::{Feed, OutOfMemory, Solver, letters};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::gil;
use crate::memory::{new_bytes, packed};
use crate::problem::{Problem, Stop};
use crate::strided::Strided;

/// Narrow boards are fed several strips at once, which still stay in cache.
const MIN_FEED_CELLS: usize = 1 << 14;
/// So many are swept too soon for Ctrl-C to matter.
const QUICK_CELLS: usize = 1 << 24;
/// In a table, where no need is negative. Python masks it, or makes it `None`.
pub const IMPOSSIBLE: i64 = -1;

#[pyfunction]
pub fn min_health(problem: Problem<'_>) -> PyResult<Option<u64>> {
    let py = problem.py();
    problem.with_numbers(|numbers, rules| {
        let numbers = in_memory_order(numbers);
        match numbers.in_place() {
            Some(cells) if cells.len() <= QUICK_CELLS => {
                Ok(py.detach(|| Solver::new(rules).min_health(&numbers.board(cells)))?)
            }
            _ => Ok(sweep(py, narrow_enough(numbers), rules, |feed, _, rows| feed.push(rows))?
                .finish()?),
        }
    })
}

/// The transposed board has the same answer, so the sweep can run along whichever axis is dense.
fn in_memory_order(numbers: Strided<'_>) -> Strided<'_> {
    let is_by_columns = numbers.rows.stride.abs() < numbers.cols.stride.abs();
    if is_by_columns { numbers.transposed() } else { numbers }
}

/// The sweep's memory grows with the width, and must not rival the board's own.
fn narrow_enough(numbers: Strided<'_>) -> Strided<'_> {
    let widest = if numbers.rows.len < 64 { Feed::MAX_STRIP_COLS } else { 1 << 24 };
    let is_too_wide = numbers.cols.len > widest.max(numbers.rows.len);
    if is_too_wide { numbers.transposed() } else { numbers }
}

/// Feeds the sweep from the bottom up, converting only what it is about to take. `push` gets
/// whole rows, and the index of their first cell.
fn sweep(
    py: Python<'_>,
    numbers: Strided<'_>,
    rules: Rules,
    mut push: impl FnMut(&mut Feed, usize, &[i32]) -> Result<(), OutOfMemory> + Send,
) -> Result<Feed, Stop> {
    let mut feed = Feed::new(numbers.cols.len, rules);
    let piece = MIN_FEED_CELLS.next_multiple_of(feed.strip_cells());
    let ends = (1..numbers.len() + 1).rev().step_by(piece);

    let (in_place, mut converted) = (numbers.in_place(), Vec::new());
    if in_place.is_none() {
        converted.try_reserve_exact(piece.min(numbers.len())).map_err(|_| Stop::OutOfMemory)?;
    }
    gil::for_each_without(py, ends, |end| -> Result<(), Stop> {
        let start = end.saturating_sub(piece);
        let rows = match in_place {
            Some(cells) => &cells[start..end],
            None => {
                converted.resize(end - start, 0);
                numbers.convert(start, &mut converted)?;
                &converted
            }
        };
        Ok(push(&mut feed, start, rows)?)
    })??;
    Ok(feed)
}

/// A route as the keywords of Python's `Route`, with its moves and its health still in bytes.
#[derive(IntoPyObject)]
pub struct Route<'py> {
    min_health: u64,
    moves: Bound<'py, PyByteArray>,
    health: Bound<'py, PyByteArray>,
    bottleneck: (usize, usize),
}

#[pyfunction]
pub fn route(problem: Problem<'_>) -> PyResult<Option<Route<'_>>> {
    let py = problem.py();
    problem.with_board(|board, rules| {
        let Some(route) = py.detach(|| Solver::new(rules).route(board))? else { return Ok(None) };
        let moves = new_bytes(py, route.moves().len(), |moves| {
            moves.iter_mut().zip(letters(&route)).for_each(|(slot, letter)| *slot = letter);
        })?;
        let (health, bottleneck) = (packed(py, route.health())?, route.bottleneck());
        Ok(Some(Route { min_health: route.min_health(), moves, health, bottleneck }))
    })
}

/// The width, and the needs row after row as int64.
#[pyfunction]
pub fn table(problem: Problem<'_>) -> PyResult<(usize, Bound<'_, PyByteArray>)> {
    let py = problem.py();
    problem.with_numbers(|numbers, rules| {
        let most_cost = (numbers.rows.len as u64 + numbers.cols.len as u64 - 1) << 31;
        if i64::try_from(most_cost + rules.get_floor()).is_err() {
            return Err(PyOverflowError::new_err("a need might not fit an int64").into());
        }
        let bytes = numbers.len().checked_mul(size_of::<i64>()).ok_or(Stop::OutOfMemory)?;
        let item = |need: Option<u64>| need.map_or(IMPOSSIBLE, |need| need as i64).to_ne_bytes();
        let mut filled = Ok(());
        let needs = new_bytes(py, bytes, |bytes| {
            let table = bytes.as_chunks_mut().0;
            let push = |feed: &mut Feed, start: usize, rows: &[i32]| {
                feed.push_into(rows, &mut table[start..][..rows.len()], item)
            };
            filled = sweep(py, numbers, rules, push).map(drop);
        });
        filled?;
        Ok((numbers.cols.len, needs.map_err(|_| Stop::OutOfMemory)?))
    })
}

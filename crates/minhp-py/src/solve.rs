//! The questions that can be asked of a board or a stack. `None` means that there is no route.

use std::ops::Range;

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
/// The boards of a stack that are converted together hold about so many cells, and stay in cache.
const STACK_PIECE_CELLS: usize = 1 << 15;
/// In an array of needs, where none is negative. Python masks it, or makes it `None`.
pub const IMPOSSIBLE: i64 = -1;

#[pyfunction]
pub fn min_health(problem: Problem<'_>) -> PyResult<Option<u64>> {
    let py = problem.py();
    problem.with_numbers(|numbers, rules| answer(py, numbers, rules))
}

fn answer(py: Python<'_>, numbers: Strided<'_>, rules: Rules) -> Result<Option<u64>, Stop> {
    let numbers = in_memory_order(numbers);
    match numbers.in_place() {
        Some(cells) if cells.len() <= QUICK_CELLS => {
            Ok(py.detach(|| Solver::new(rules).min_health(&numbers.board(cells)))?)
        }
        _ => {
            Ok(sweep(py, narrow_enough(numbers), rules, |feed, _, rows| feed.push(rows))?
                .finish()?)
        }
    }
}

/// The answer of each board of a stack, as int64.
#[pyfunction]
pub fn min_health_each(problem: Problem<'_>) -> PyResult<Bound<'_, PyByteArray>> {
    let py = problem.py();
    problem.with_numbers(|stack, rules| {
        packed_needs(py, stack, rules, stack.boards.len, |answers| {
            if stack.board_len() <= 2 * STACK_PIECE_CELLS {
                return solve_in_pieces(py, in_memory_order(stack), rules, answers);
            }
            answers.iter_mut().enumerate().try_for_each(|(board, slot)| {
                *slot = packed_need(answer(py, stack.layer(board), rules)?);
                Ok(py.check_signals()?)
            })
        })
    })
}

fn solve_in_pieces(
    py: Python<'_>,
    stack: Strided<'_>,
    rules: Rules,
    answers: &mut [[u8; 8]],
) -> Result<(), Stop> {
    let (len, sides) = (stack.board_len(), (stack.rows.len, stack.cols.len));
    let at_once = STACK_PIECE_CELLS.div_ceil(len).next_multiple_of(Solver::ABREAST);
    let (mut solver, mut converted) = (Solver::new(rules), Vec::new());
    gil::for_each_detached(py, answers.chunks_mut(at_once).enumerate(), |(piece, answers)| {
        let start = piece * at_once * len;
        let cells = cells_of(stack, start..start + answers.len() * len, &mut converted)?;
        let mut slots = answers.iter_mut();
        let write = |answer| *slots.next().expect("each board has one") = packed_need(answer);
        Ok(solver.for_each_in_stack(sides, cells, write)?)
    })?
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

    let mut converted = Vec::new();
    gil::for_each_detached(py, ends, |end| -> Result<(), Stop> {
        let start = end.saturating_sub(piece);
        Ok(push(&mut feed, start, cells_of(numbers, start..end, &mut converted)?)?)
    })??;
    Ok(feed)
}

/// Some cells, where they lie or else in `converted`.
fn cells_of<'a>(
    numbers: Strided<'a>,
    range: Range<usize>,
    converted: &'a mut Vec<i32>,
) -> Result<&'a [i32], Stop> {
    if let Some(cells) = numbers.in_place() {
        return Ok(&cells[range]);
    }
    let more = range.len().saturating_sub(converted.len());
    converted.try_reserve_exact(more).map_err(|_| Stop::OutOfMemory)?;
    converted.resize(range.len(), 0);
    numbers.convert(range.start, converted)?;
    Ok(converted)
}

/// A route as the keywords of Python's `Route`, with its moves and its health still in bytes.
#[derive(IntoPyObject)]
pub struct PackedRoute<'py> {
    min_health: u64,
    moves: Bound<'py, PyByteArray>,
    health: Bound<'py, PyByteArray>,
    bottleneck: (usize, usize),
}

#[pyfunction]
pub fn route(problem: Problem<'_>) -> PyResult<Option<PackedRoute<'_>>> {
    let py = problem.py();
    problem.with_board(|board, rules| {
        let Some(route) = py.detach(|| Solver::new(rules).route(board))? else { return Ok(None) };
        let moves = new_bytes(py, route.moves().len(), |moves| {
            moves.iter_mut().zip(letters(&route)).for_each(|(slot, letter)| *slot = letter);
        })?;
        let (health, bottleneck) = (packed(py, route.health())?, route.bottleneck());
        Ok(Some(PackedRoute { min_health: route.min_health(), moves, health, bottleneck }))
    })
}

/// The width, and the needs row after row as int64.
#[pyfunction]
pub fn table(problem: Problem<'_>) -> PyResult<(usize, Bound<'_, PyByteArray>)> {
    let py = problem.py();
    problem.with_numbers(|numbers, rules| {
        let needs = packed_needs(py, numbers, rules, numbers.len(), |table| {
            let push = |feed: &mut Feed, start: usize, rows: &[i32]| {
                feed.push_into(rows, &mut table[start..][..rows.len()], packed_need)
            };
            sweep(py, numbers, rules, push).map(drop)
        })?;
        Ok((numbers.cols.len, needs))
    })
}

#[inline]
fn packed_need(need: Option<u64>) -> [u8; 8] {
    need.map_or(IMPOSSIBLE, |need| need as i64).to_ne_bytes()
}

/// So many needs of these `numbers` as int64, as `fill` leaves them.
fn packed_needs<'py>(
    py: Python<'py>,
    numbers: Strided<'_>,
    rules: Rules,
    count: usize,
    fill: impl FnOnce(&mut [[u8; 8]]) -> Result<(), Stop>,
) -> Result<Bound<'py, PyByteArray>, Stop> {
    let most_cost = (numbers.rows.len as u64 + numbers.cols.len as u64 - 1) << 31;
    if i64::try_from(most_cost + rules.get_floor()).is_err() {
        return Err(PyOverflowError::new_err("a need might not fit an int64").into());
    }
    let bytes = count.checked_mul(size_of::<i64>()).ok_or(Stop::OutOfMemory)?;
    let mut filled = Ok(());
    let needs = new_bytes(py, bytes, |bytes| filled = fill(bytes.as_chunks_mut().0));
    filled?;
    needs.map_err(|_| Stop::OutOfMemory)
}

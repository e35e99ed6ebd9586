//! The three questions that can be asked of a board.

use minhp::Sweep;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::board::{Board, Memory};
use crate::grid::{Grid, Inexact};
use crate::{out_of_memory, packed, patience, room_for};

/// The sweep copies nothing when it is fed a multiple of this many rows.
const STRIP_ROWS: usize = 16;
/// Past this width the sweep takes a row at a time.
const MAX_STRIP_COLS: usize = 1 << 18;
/// Narrow boards are fed several strips at once, which still stay in cache.
const MIN_FEED_CELLS: usize = 1 << 14;
/// So many are swept too soon for Ctrl-C to matter.
const QUICK_CELLS: usize = 1 << 24;

const CHECKED: &str = "the board's sides were checked";

#[pyfunction]
pub fn min_health<'py>(board: &Bound<'py, PyAny>, memory: Option<Memory<'py>>) -> PyResult<u64> {
    Board::lend(board, memory, |board| {
        let grid = in_memory_order(board.grid);
        match grid.in_place() {
            Some(cells) if cells.len() <= QUICK_CELLS => {
                Ok(board.py().detach(|| whole(grid, cells).min_health()))
            }
            _ => sweep(board.py(), narrow_enough(grid))?.map_err(|Inexact| board.first_fault()),
        }
    })
}

/// The transposed board has the same answer, so the sweep can run along whichever axis is dense.
fn in_memory_order(grid: Grid<'_>) -> Grid<'_> {
    if grid.rows.stride.abs() < grid.cols.stride.abs() { grid.transposed() } else { grid }
}

/// The sweep takes 12 bytes a column, which must not rival the board itself.
fn narrow_enough(grid: Grid<'_>) -> Grid<'_> {
    let widest = if grid.rows.len < 64 { MAX_STRIP_COLS } else { 1 << 24 };
    if grid.cols.len > widest { grid.transposed() } else { grid }
}

/// Feeds the sweep from the bottom up, converting only what it is about to take.
fn sweep(py: Python<'_>, grid: Grid<'_>) -> PyResult<Result<u64, Inexact>> {
    let cols = grid.cols.len;
    let strip = cols * if cols <= MAX_STRIP_COLS { STRIP_ROWS } else { 1 };
    let feed = MIN_FEED_CELLS.next_multiple_of(strip);
    let ends = (1..grid.len() + 1).rev().step_by(feed);

    let (mut sweep, mut converted) = (Sweep::new(cols).expect(CHECKED), Vec::new());
    let in_place = grid.in_place();
    let fed = patience::for_each(py, ends, |end| {
        let start = end.saturating_sub(feed);
        let rows = match in_place {
            Some(cells) => &cells[start..end],
            None => {
                converted.resize(end - start, 0);
                grid.convert(start, &mut converted)?;
                &converted
            }
        };
        sweep.push(rows).expect(CHECKED);
        Ok(())
    })?;
    Ok(fed.map(|()| sweep.finish().expect(CHECKED)))
}

/// The answer, the moves, the health after each cell, and the bottleneck.
type Route<'py> = (u64, String, Bound<'py, PyByteArray>, (usize, usize));

#[pyfunction]
pub fn route<'py>(board: &Bound<'py, PyAny>, memory: Option<Memory<'py>>) -> PyResult<Route<'py>> {
    Board::lend(board, memory, |board| {
        let (py, grid, cells) = (board.py(), board.grid, board.cells()?);
        // The library ends the process if it cannot have a bit a cell and a few rows. Ask first.
        let (rows, cols) = (grid.rows.len, grid.cols.len);
        let most_bytes = grid.len() / 8 + 32 * (rows + cols);
        room_for::<u8>(1, most_bytes).map_err(|_| out_of_memory(rows, cols))?;

        let (moves, bottleneck, route) = py.detach(|| {
            let route = whole(grid, &cells).route();
            (route.to_string(), route.bottleneck(), route)
        });
        Ok((route.min_health(), moves, packed(py, route.health())?, bottleneck))
    })
}

/// The width, and the needs row after row.
#[pyfunction]
pub fn table<'py>(
    board: &Bound<'py, PyAny>,
    memory: Option<Memory<'py>>,
) -> PyResult<(usize, Bound<'py, PyByteArray>)> {
    Board::lend(board, memory, |board| {
        let (py, grid, cells) = (board.py(), board.grid, board.cells()?);
        let table = py.detach(move || minhp::table(&whole(grid, &cells)));
        let table = table.map_err(|_| out_of_memory(grid.rows.len, grid.cols.len))?;
        Ok((grid.cols.len, packed(py, table.needs())?))
    })
}

fn whole<'a>(grid: Grid<'_>, cells: &'a [i32]) -> minhp::Board<'a> {
    minhp::Board::from_slice(grid.rows.len, grid.cols.len, cells).expect(CHECKED)
}

//! Nested or flat sequences, copied a cell at a time.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList, PySequence, PyString, PyTuple};

use crate::cell::{self, Place, shown};
use crate::{patience, room_for};

/// About 10 ms of work. A thread asks for the interpreter only after waiting 5 ms for it.
const CELLS_BETWEEN_PAUSES: usize = 1 << 20;

/// The width, and the cells row after row.
pub fn copy(board: &Bound<'_, PyAny>) -> PyResult<(usize, Vec<i32>)> {
    if !is_sequence(board)? {
        return Err(PyTypeError::new_err(format!(
            "a board is a list of rows, a flat list or a NumPy array, not {}{}",
            board.get_type().name()?,
            remedy(board)?
        )));
    }
    let len = board.len()?;
    if len == 0 {
        return Err(PyValueError::new_err("board is empty, but needs at least one cell"));
    }
    let first = board.try_iter()?.next().ok_or_else(changed)??;
    if !is_sequence(&first)? {
        let mut cells = room_for(1, len)?;
        copy_row(board, None, len, &mut cells)?;
        return Ok((len, cells));
    }

    let cols = first.len()?;
    if cols == 0 {
        return Err(PyValueError::new_err("board[0] is empty, but needs at least one cell"));
    }
    let mut cells = room_for(len, cols)?;
    for (row, values) in board.try_iter()?.take(len).enumerate() {
        let values = values?;
        check_row(&values, row, cols)?;
        copy_row(&values, Some(row), cols, &mut cells)?;
    }
    if cells.len() == len * cols { Ok((cols, cells)) } else { Err(changed()) }
}

/// Text is a sequence too, but never of cells.
fn is_sequence(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return Ok(true);
    }
    // A cast would swallow a Ctrl-C that came while the abstract class was being asked.
    if value.is_instance(&value.py().get_type::<PySequence>())? {
        return Ok(!is_text(value));
    }
    // Python 3.9 does not list `array.array` among the sequences.
    if value.hasattr(intern!(value.py(), "typecode"))? {
        return Ok(true);
    }
    let dimensions = value.getattr_opt(intern!(value.py(), "ndim"))?;
    dimensions.map_or(Ok(false), |dimensions| dimensions.is_truthy())
}

fn is_text(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
}

fn remedy(board: &Bound<'_, PyAny>) -> PyResult<&'static str> {
    Ok(if is_text(board) || board.hasattr("__fspath__")? {
        "; minhp.read(path) gives the boards of a file"
    } else if board.hasattr("__next__")? {
        "; put list() around it"
    } else {
        ""
    })
}

fn check_row(values: &Bound<'_, PyAny>, row: usize, cols: usize) -> PyResult<()> {
    if !is_sequence(values)? {
        let fault = format!("board[{row}] is {}, but board[0] is a row", shown(values));
        return Err(PyTypeError::new_err(fault));
    }
    let len = values.len()?;
    if len == cols {
        return Ok(());
    }
    let place = Place { row: Some(row), col: len.min(cols) };
    let fault = if len < cols { "is missing" } else { "is one too many" };
    Err(PyValueError::new_err(format!(
        "{place} {fault}: row {row} has length {len}, but row 0 has length {cols}"
    )))
}

fn copy_row(
    values: &Bound<'_, PyAny>,
    row: Option<usize>,
    cols: usize,
    cells: &mut Vec<i32>,
) -> PyResult<()> {
    let end = cells.len() + cols;
    for (col, value) in unboxed(values)?.try_iter()?.take(cols).enumerate() {
        cells.push(cell::from_value(&value?, Place { row, col })?);
        if cells.len().is_multiple_of(CELLS_BETWEEN_PAUSES) {
            patience::pause(values.py())?;
        }
    }
    if cells.len() == end { Ok(()) } else { Err(changed()) }
}

/// A row that is an array of integers yields them several times as fast by way of a list.
fn unboxed<'py>(values: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if !values.is_instance_of::<PyList>()
        && !values.is_instance_of::<PyTuple>()
        && let Some(dtype) = values.getattr_opt("dtype")?
        && let Some(kind) = dtype.getattr_opt("kind")?
        && (kind.eq("i")? || kind.eq("u")?)
    {
        return values.call_method0("tolist");
    }
    Ok(values.clone())
}

fn changed() -> PyErr {
    PyValueError::new_err("the board changed size while it was being read")
}

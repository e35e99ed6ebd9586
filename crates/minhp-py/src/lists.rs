//! Nested or flat sequences, copied a cell at a time.

use std::ops::Range;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyByteArray, PyBytes, PyList, PySequence, PyString, PyTuple};
use pyo3::{ffi, intern};

use crate::cell::{self, CellIndex, shown};
use crate::gil;
use crate::memory::{out_of_memory, room_for};
use crate::rules::OtherWall;

/// About 10 ms of work. A thread asks for the GIL only after waiting 5 ms for it.
const CELLS_BETWEEN_PAUSES: usize = 1 << 20;

/// A board's cells, row after row.
pub struct Copied {
    pub cols: usize,
    pub cells: Vec<i32>,
    /// The index of each item that was a wall and no cell. `cells` has 0 there.
    pub walls: Vec<usize>,
}

pub fn copy(board: &Bound<'_, PyAny>, wall: Option<&OtherWall<'_>>) -> PyResult<Copied> {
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
        let mut copied = Copied::with_room_for(1, len)?;
        copied.add_row(board, None, wall)?;
        return Ok(copied);
    }

    let cols = first.len()?;
    if cols == 0 {
        return Err(PyValueError::new_err("board[0] is empty, but needs at least one cell"));
    }
    let mut copied = Copied::with_room_for(len, cols)?;
    for (row, values) in board.try_iter()?.take(len).enumerate() {
        let values = values?;
        check_row(&values, row, cols)?;
        copied.add_row(&values, Some(row), wall)?;
    }
    if copied.cells.len() == len * cols { Ok(copied) } else { Err(changed()) }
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
    Ok(if is_text(board) {
        "; minhp.read(path) gives the boards of a file, and minhp.parse(text) those of a text"
    } else if board.hasattr("__fspath__")? || board.hasattr("read")? {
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
    let at = CellIndex { board: None, row: Some(row), col: len.min(cols) };
    let fault = if len < cols { "is missing" } else { "is one too many" };
    Err(PyValueError::new_err(format!(
        "{at} {fault}: row {row} has length {len}, but row 0 has length {cols}"
    )))
}

impl Copied {
    fn with_room_for(rows: usize, cols: usize) -> PyResult<Self> {
        Ok(Self { cols, cells: room_for(rows, cols)?, walls: Vec::new() })
    }

    fn add_row(
        &mut self,
        values: &Bound<'_, PyAny>,
        row: Option<usize>,
        wall: Option<&OtherWall<'_>>,
    ) -> PyResult<()> {
        let (values, cols) = (unboxed(values, wall)?, self.cols);
        if let Ok(list) = values.cast_exact::<PyList>() {
            let start = self.cells.len();
            while self.cells.len() < start + cols {
                // Plain ints go the quick way, up to the next cell after which a pause is due.
                let col = self.cells.len() - start;
                let quick = CELLS_BETWEEN_PAUSES - 1 - self.cells.len() % CELLS_BETWEEN_PAUSES;
                push_plain_ints(list, col..cols.min(col + quick), &mut self.cells);
                let col = self.cells.len() - start;
                if col < cols {
                    self.add(
                        &list.get_item(col).map_err(|_| changed())?,
                        CellIndex { board: None, row, col },
                        wall,
                    )?;
                }
            }
            return Ok(());
        }
        let mut values = values.try_iter()?;
        (0..cols).try_for_each(|col| {
            self.add(
                &values.next().ok_or_else(changed)??,
                CellIndex { board: None, row, col },
                wall,
            )
        })
    }

    #[inline]
    fn add(
        &mut self,
        value: &Bound<'_, PyAny>,
        at: CellIndex,
        wall: Option<&OtherWall<'_>>,
    ) -> PyResult<()> {
        let cell = match cell::from_plain_int(value) {
            Some(cell) => cell,
            None if wall.map_or(Ok(false), |wall| wall.marks(value))? => {
                let rows = self.cells.capacity() / self.cols;
                self.walls.try_reserve(1).map_err(|_| out_of_memory(rows, self.cols))?;
                self.walls.push(self.cells.len());
                0
            }
            None => cell::on_board(value, at)?,
        };
        self.cells.push(cell);
        if self.cells.len().is_multiple_of(CELLS_BETWEEN_PAUSES) {
            gil::pause(value.py())?;
        }
        Ok(())
    }
}

/// Pushes the list's items in `cols`, up to the first that is not a plain `int` within 32 bits.
///
/// Under the stable ABI, taking and dropping a reference to an item are calls. The safe loop
/// takes 1.9 times as long as this one, and a borrowing loop over a tuple of the list 1.6.
#[expect(unsafe_code)]
fn push_plain_ints(list: &Bound<'_, PyList>, cols: Range<usize>, cells: &mut Vec<i32>) {
    with_critical_section(list, || {
        cells.extend((cols.start..cols.end.min(list.len())).map_while(|col| {
            let mut overflow = 0;
            // SAFETY: no other thread can change the list. This one holds the GIL or, in a Python
            // without one, the list's own lock, and nothing since `list.len()` runs Python code or
            // lets go of either. So `col` is in the list, which keeps the borrowed item alive. An
            // exact `int` converts without raising.
            let number = unsafe {
                let item = ffi::PyList_GetItem(list.as_ptr(), col as ffi::Py_ssize_t);
                (ffi::PyLong_CheckExact(item) != 0)
                    .then(|| ffi::PyLong_AsLongLongAndOverflow(item, &mut overflow))
            };
            i32::try_from(number.filter(|_| overflow == 0)?).ok()
        }));
    });
}

/// A row that is an array of integers yields them several times as fast by way of a list.
fn unboxed<'py>(
    values: &Bound<'py, PyAny>,
    wall: Option<&OtherWall<'_>>,
) -> PyResult<Bound<'py, PyAny>> {
    if !values.is_instance_of::<PyList>()
        && !values.is_instance_of::<PyTuple>()
        // In a list, what was masked would be `None`.
        && !matches!(wall, Some(OtherWall::Masked(_)))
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

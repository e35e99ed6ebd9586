//! A board and its rules, as Python hands them over.

use std::borrow::Cow;

use minhp::internal::{BadNumber, Element, ForeignWall, OutOfMemory, stand_in, stand_ins};
use minhp::{Board, Rules};
use numpy::prelude::*;
use numpy::{PyReadonlyArray1, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::cell::{self, CellIndex};
use crate::memory::{out_of_memory, room_for};
use crate::rules::{Keywords, OtherWall, no_stand_in};
use crate::strided::{Axis, Strided};
use crate::{gil, lists};

/// The `Problem` of `_problem.py`, which describes its fields.
#[derive(FromPyObject)]
pub struct Problem<'py> {
    board: Bound<'py, PyAny>,
    memory: Option<(PyReadonlyArray1<'py, u8>, usize)>,
    mask: Option<PyReadonlyArray1<'py, u8>>,
    wall: Bound<'py, PyAny>,
    floor: Bound<'py, PyAny>,
    cap: Bound<'py, PyAny>,
}

/// Why work on a board stopped. [`Problem`] turns it into an exception, or tries again.
pub enum Stop {
    Raised(PyErr),
    BadNumber,
    OutOfMemory,
}

impl From<PyErr> for Stop {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<BadNumber> for Stop {
    fn from(_: BadNumber) -> Self {
        Self::BadNumber
    }
}

impl From<OutOfMemory> for Stop {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl<'py> Problem<'py> {
    pub fn py(&self) -> Python<'py> {
        self.board.py()
    }

    /// Runs `work` once on the whole board. All but a C-ordered int32 array are copied for it.
    pub fn with_board<T>(
        &self,
        mut work: impl FnMut(&Board<'_>, Rules) -> Result<T, Stop>,
    ) -> PyResult<T> {
        self.with_numbers(|numbers, rules| work(&numbers.board(&self.cells(numbers)?), rules))
    }

    /// Runs `work` on the numbers: an array's where they lie, or else a copy. They are never empty,
    /// nor more than the solver allows. It runs again if it meets the walls' stand-in as a cell.
    pub fn with_numbers<T>(
        &self,
        mut work: impl FnMut(Strided<'_>, Rules) -> Result<T, Stop>,
    ) -> PyResult<T> {
        let in_array = self.array_numbers()?;
        let element = in_array.map_or(Element::CELL, |numbers| numbers.element);
        let Keywords { mut rules, other_wall } =
            Keywords::new(&self.wall, &self.floor, &self.cap, element)?;
        let mut copy;
        let mut numbers = match in_array {
            Some(numbers) => numbers,
            None => {
                copy = lists::copy(&self.board, other_wall.as_ref())?;
                if !copy.walls.is_empty() {
                    rules = rules.wall(put_walls(&mut copy.cells, copy.walls.iter().copied())?);
                }
                Strided::of_cells(&copy.cells, copy.cols)
            }
        };
        check_size(numbers)?;

        let mut masked;
        if let Some(mask) = &self.mask {
            masked = self.copy(numbers).map_err(|stop| self.exception(stop, numbers))?;
            let walls =
                mask.as_slice()?.iter().enumerate().filter(|(_, is_masked)| **is_masked != 0);
            rules = rules.wall(put_walls(&mut masked, walls.map(|(index, _)| index))?);
            numbers = Strided::of_cells(&masked, numbers.cols.len);
        }

        // An array may be larger than memory, so its stand-in is tried and not searched for.
        let marker = match other_wall {
            Some(OtherWall::Number(_, marker)) if numbers.element != Element::CELL => marker,
            _ => return work(numbers, rules).map_err(|stop| self.exception(stop, numbers)),
        };
        for stand_in in stand_ins() {
            numbers.wall = Some(ForeignWall { marker, stand_in });
            match work(numbers, rules.wall(stand_in)) {
                Err(Stop::BadNumber)
                    if self.first_bad_number(numbers)?.is_some_and(|bad| bad.is_stand_in) => {}
                outcome => return outcome.map_err(|stop| self.exception(stop, numbers)),
            }
        }
        Err(no_stand_in())
    }

    /// `_problem.py` has checked that an array has one to three dimensions, and some cells.
    fn array_numbers(&self) -> PyResult<Option<Strided<'_>>> {
        let Some((bytes, origin)) = &self.memory else { return Ok(None) };
        let array = self.board.cast::<PyUntypedArray>()?;
        let dtype = array.dtype();
        let big_endian =
            (dtype.is_native_byteorder() == Some(false)) != cfg!(target_endian = "big");
        let element = Element::new(dtype.kind(), dtype.itemsize(), big_endian)
            .ok_or_else(|| PyValueError::new_err(format!("an array of {dtype} cannot be read")))?;
        let [boards, rows, cols] =
            [3, 2, 1].map(|from_end| match array.ndim().checked_sub(from_end) {
                Some(index) => Axis { len: array.shape()[index], stride: array.strides()[index] },
                None => Axis::SINGLE,
            });
        Ok(Some(Strided {
            boards,
            bytes: bytes.as_slice()?,
            element,
            wall: None,
            origin: *origin,
            rows,
            cols,
        }))
    }

    /// Every cell, row after row.
    fn cells<'a>(&self, numbers: Strided<'a>) -> Result<Cow<'a, [i32]>, Stop> {
        numbers.in_place().map_or_else(|| Ok(self.copy(numbers)?.into()), |cells| Ok(cells.into()))
    }

    fn copy(&self, numbers: Strided<'_>) -> Result<Vec<i32>, Stop> {
        let mut cells = room_for(numbers.rows.len, numbers.cols.len)?;
        gil::for_each_detached(self.py(), numbers.pieces(), |piece| {
            cells.resize(piece.end, 0);
            numbers.convert(piece.start, &mut cells[piece])
        })??;
        Ok(cells)
    }

    fn exception(&self, stop: Stop, numbers: Strided<'_>) -> PyErr {
        let changed = || PyValueError::new_err("the board changed while it was being read");
        match stop {
            Stop::Raised(error) => error,
            Stop::OutOfMemory => out_of_memory(numbers.rows.len, numbers.cols.len),
            Stop::BadNumber => self.check_cells(numbers).err().unwrap_or_else(changed),
        }
    }

    /// Raises for the first bad number, in the words that an item of a list would get.
    fn check_cells(&self, numbers: Strided<'_>) -> PyResult<()> {
        let Some(BadNumber { index, .. }) = self.first_bad_number(numbers)? else { return Ok(()) };
        let dimensions = self.board.cast::<PyUntypedArray>()?.ndim();
        let [board, row, col] = numbers.indexes_of(index);
        let (board, row) = ((dimensions > 2).then_some(board), (dimensions > 1).then_some(row));
        let at = CellIndex { board, row, col };
        cell::on_board(&self.board.call_method1("item", (index,))?, at).map(drop)
    }

    /// The first in reading order, whichever the solver met first.
    fn first_bad_number(&self, numbers: Strided<'_>) -> PyResult<Option<BadNumber>> {
        let mut cells = Vec::new();
        let checked = gil::for_each_detached(self.py(), numbers.pieces(), |piece| {
            cells.resize(piece.len(), 0);
            numbers.convert(piece.start, &mut cells)
        })?;
        Ok(checked.err())
    }
}

/// Writes a value that no cell holds at each index of `walls`, and gives it.
fn put_walls(cells: &mut [i32], walls: impl Iterator<Item = usize>) -> PyResult<i32> {
    let stand_in = stand_in(cells.iter().copied()).ok_or_else(no_stand_in)?;
    walls.for_each(|index| cells[index] = stand_in);
    Ok(stand_in)
}

/// Broadcasting makes vast arrays from a single number.
fn check_size(numbers: Strided<'_>) -> PyResult<()> {
    let (rows, cols) = (numbers.rows.len as u64, numbers.cols.len as u64);
    if rows + cols > 1 << 32 || rows * cols > 1 << 48 {
        return Err(PyValueError::new_err(format!(
            "a board of {rows} by {cols} cells is too large: \
             rows plus columns must not pass 2**32, nor the cells 2**48"
        )));
    }
    Ok(())
}

//! A board as Python hands it over.

use std::borrow::Cow;

use minhp::internal::Element;
use numpy::prelude::*;
use numpy::{PyReadonlyArray1, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::cell::{self, Place};
use crate::grid::{Axis, Grid};
use crate::{lists, patience, room_for};

/// The bytes that an array's cells lie among, and where in them its first cell is.
pub type Memory<'py> = (PyReadonlyArray1<'py, u8>, usize);

/// It is never empty, and no larger than the solver allows.
pub struct Board<'a, 'py> {
    object: &'a Bound<'py, PyAny>,
    pub grid: Grid<'a>,
}

impl<'py> Board<'_, 'py> {
    /// Lends `object` as a board: an array where it lies in `memory`, or else a copy of its cells.
    pub fn lend<T>(
        object: &Bound<'py, PyAny>,
        memory: Option<Memory<'py>>,
        work: impl FnOnce(Board<'_, 'py>) -> PyResult<T>,
    ) -> PyResult<T> {
        let copy;
        let grid = match &memory {
            Some((bytes, origin)) => array_grid(object.cast()?, bytes.as_slice()?, *origin),
            None => {
                copy = lists::copy(object)?;
                Grid::of_cells(&copy.1, copy.0)
            }
        };
        // Broadcasting makes such arrays from a single number.
        let (rows, cols) = (grid.rows.len as u64, grid.cols.len as u64);
        if rows + cols > 1 << 32 || rows * cols > 1 << 48 {
            return Err(PyValueError::new_err(format!(
                "a board of {rows} by {cols} cells is too large: \
                 rows plus columns must not pass 2**32, nor the cells 2**48"
            )));
        }
        work(Board { object, grid })
    }

    pub fn py(&self) -> Python<'py> {
        self.object.py()
    }

    /// Every cell, row after row.
    pub fn cells(&self) -> PyResult<Cow<'_, [i32]>> {
        let grid = self.grid;
        if let Some(cells) = grid.in_place() {
            return Ok(cells.into());
        }
        let mut cells = room_for(grid.rows.len, grid.cols.len)?;
        let converted = patience::for_each(self.py(), grid.pieces(), |piece| {
            cells.resize(piece.end, 0);
            grid.convert(piece.start, &mut cells[piece])
        })?;
        converted.map(|()| cells.into()).map_err(|_| self.first_fault())
    }

    /// The error for an array that holds a number that is not a cell. It names the first in reading
    /// order, whichever the solver met first.
    pub fn first_fault(&self) -> PyErr {
        let changed = || PyValueError::new_err("the board changed while it was being read");
        self.check_cells().err().unwrap_or_else(changed)
    }

    fn check_cells(&self) -> PyResult<()> {
        let (grid, mut cells) = (self.grid, Vec::new());
        let checked = patience::for_each(self.py(), grid.pieces(), |piece| {
            cells.resize(piece.len(), 0);
            grid.convert(piece.start, &mut cells).map_err(|_| piece)
        })?;
        let is_flat = self.object.cast::<PyUntypedArray>()?.ndim() == 1;
        for index in checked.err().unwrap_or_default() {
            let (row, col) = (index / grid.cols.len, index % grid.cols.len);
            let place = Place { row: (!is_flat).then_some(row), col };
            cell::from_value(&self.object.call_method1("item", (index,))?, place)?;
        }
        Ok(())
    }
}

/// `_arrays.py` has checked that the array has one or two dimensions, and some cells.
fn array_grid<'a>(array: &Bound<'_, PyUntypedArray>, bytes: &'a [u8], origin: usize) -> Grid<'a> {
    let dtype = array.dtype();
    let swapped = dtype.is_native_byteorder() == Some(false);
    let axis = |index: usize| Axis { len: array.shape()[index], stride: array.strides()[index] };
    let (rows, cols) = match array.ndim() {
        1 => (Axis { len: 1, stride: 0 }, axis(0)),
        _ => (axis(0), axis(1)),
    };
    let element =
        Element::new(dtype.kind(), dtype.itemsize(), swapped != cfg!(target_endian = "big"))
            .expect("other arrays are read as sequences");
    Grid { bytes, element, origin, rows, cols }
}

//! One Python value as a cell, and the words for one that is not.

use std::fmt;

use minhp::internal::{ROUNDING_REMEDY, cell_spelled};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString};

/// Where a cell is. It displays as the expression that fetches it.
#[derive(Clone, Copy)]
pub struct CellIndex {
    /// `None` unless the board is one of a stack.
    pub board: Option<usize>,
    /// `None` in a flat board.
    pub row: Option<usize>,
    pub col: usize,
}

impl fmt::Display for CellIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board {
            Some(board) => write!(f, "stack[{board}]")?,
            None => f.write_str("board")?,
        }
        self.row.iter().chain([&self.col]).try_for_each(|at| write!(f, "[{at}]"))
    }
}

/// The cell that nearly every value is: a plain `int` within 32 bits.
#[inline]
pub fn from_plain_int(value: &Bound<'_, PyAny>) -> Option<i32> {
    value.is_exact_instance_of::<PyInt>().then(|| value.extract().ok()).flatten()
}

/// As `from_value`. The error says how to round a fraction, or to make a wall of what looks like one.
pub fn on_board(value: &Bound<'_, PyAny>, index: CellIndex) -> PyResult<i32> {
    from_value(value, index).map_err(|error| {
        let py = value.py();
        let as_wall = |mark: &str| format!("wall={mark} makes it a wall");
        let remedy =
            match (value.cast::<PyString>(), value.cast::<PyFloat>().map(|float| float.value())) {
                (Ok(word), _) if cell_spelled(word.to_string_lossy().trim()).is_none() => {
                    as_wall(&shown(word))
                }
                (_, Ok(float)) if float.is_nan() => as_wall("math.nan"),
                (_, Ok(float)) if float.fract().abs() > 0.0 => ROUNDING_REMEDY.into(),
                _ => return error,
            };
        let message = format!("{}; {remedy}", error.value(py));
        PyErr::from_type(error.get_type(py), message)
    })
}

/// Takes any number that is exactly an `i32`. A truth value is more likely a mask than a board.
pub fn from_value(value: &Bound<'_, PyAny>, index: impl fmt::Display) -> PyResult<i32> {
    let py = value.py();
    let fault = |what: &str| format!("{index} is {}, {what}", shown(value));
    let not_a_number = || PyTypeError::new_err(fault("not an integer"));
    let fractional = || PyValueError::new_err(fault("not a whole number"));
    let out_of_range =
        || PyValueError::new_err(fault("outside the range -2147483648 to 2147483647"));
    let reworded = |error: PyErr| match () {
        () if error.is_instance_of::<PyOverflowError>(py) => out_of_range(),
        () if error.is_instance_of::<PyValueError>(py) => fractional(),
        () if error.is_instance_of::<PyTypeError>(py) => not_a_number(),
        () => error,
    };

    if !value.is_instance_of::<PyFloat>() {
        // These have an `__index__` too: truth values, which NumPy 1 calls `bool_`, and a masked
        // array of one number, which would give up the number under its mask.
        let type_name = value.get_type().name()?;
        if type_name == "bool" || type_name == "bool_" || value.hasattr(intern!(py, "mask"))? {
            return Err(not_a_number());
        }
        if value.hasattr(intern!(py, "__index__"))? {
            return value.extract().map_err(reworded);
        }
        // NumPy's floats, `Fraction` and `Decimal` have this method, and complex numbers do not.
        if !value.hasattr(intern!(py, "as_integer_ratio"))? {
            return Err(not_a_number());
        }
    }
    let near: f64 = value.extract().map_err(reworded)?;
    if near < i32::MIN.into() || near > i32::MAX.into() {
        return Err(out_of_range());
    }
    if value.eq(near as i32)? { Ok(near as i32) } else { Err(fractional()) }
}

/// A value's `repr`, kept short.
pub fn shown(value: &Bound<'_, PyAny>) -> String {
    let repr = value.py().import("reprlib").and_then(|lib| lib.call_method1("repr", (value,)));
    // Python refuses to print an integer of thousands of digits.
    repr.map_or_else(|_| "too long to show".to_owned(), |repr| repr.to_string())
}

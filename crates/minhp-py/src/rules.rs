//! The keywords `wall`, `floor` and `cap`.

use minhp::Rules;
use minhp::internal::{Element, Marker, cell_spelled};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyString};

use crate::cell::{self, shown};

/// The rules as Python states them.
pub struct Keywords<'py> {
    /// They have a wall only if it is a number that a cell can hold.
    pub rules: Rules,
    pub other_wall: Option<OtherWall<'py>>,
}

/// The value of the keyword `wall`.
pub enum Wall<'py> {
    Cell(i32),
    Other(OtherWall<'py>),
}

/// What marks a wall when no cell could. Each board gets a stand-in: a value that it does not use.
pub enum OtherWall<'py> {
    /// NaN, a fraction, or a number beyond 32 bits.
    Number(Bound<'py, PyAny>, Marker),
    Word(Bound<'py, PyString>),
    /// `numpy.ma.masked`.
    Masked(Bound<'py, PyAny>),
}

impl<'py> Keywords<'py> {
    /// `wall` and `cap` may be `None`. The board's numbers are of the type `element`.
    pub fn new(
        wall: &Bound<'py, PyAny>,
        floor: &Bound<'py, PyAny>,
        cap: &Bound<'py, PyAny>,
        element: Element,
    ) -> PyResult<Self> {
        let mut rules = Rules::new().floor(health("floor", floor, u32::MAX)?);
        if !cap.is_none() {
            let (cap, floor) = (health("cap", cap, u64::MAX)?, rules.get_floor());
            if cap < floor {
                let fault = format!("cap is {cap}, but must not be below the floor of {floor}");
                return Err(PyValueError::new_err(fault));
            }
            rules = rules.cap(cap);
        }
        if wall.is_none() {
            return Ok(Self { rules, other_wall: None });
        }
        let mut other_wall = match Wall::new(wall)? {
            Wall::Cell(cell) => OtherWall::Number(wall.clone(), Marker::Integer(cell.into())),
            Wall::Other(other) => other,
        };
        if let OtherWall::Number(_, marker) = &mut other_wall {
            *marker = element.as_stored(*marker);
            if let Some(cell) = marker.cell() {
                return Ok(Self { rules: rules.wall(cell), other_wall: None });
            }
        }
        Ok(Self { rules, other_wall: Some(other_wall) })
    }
}

/// The value of a keyword that is an amount of health.
pub fn health<T>(name: &str, value: &Bound<'_, PyAny>, most: T) -> PyResult<T>
where
    T: TryFrom<u64> + std::fmt::Display,
{
    let fault = |what: &str| format!("{name} is {}, but must be {what}", shown(value));
    if value.is_instance_of::<PyBool>() || !value.hasattr(intern!(value.py(), "__index__"))? {
        return Err(PyTypeError::new_err(fault("an integer")));
    }
    let health = value.extract::<u64>().ok().and_then(|health| health.try_into().ok());
    health.ok_or_else(|| PyValueError::new_err(fault(&format!("from 0 to {most}"))))
}

impl<'py> Wall<'py> {
    pub fn new(wall: &Bound<'py, PyAny>) -> PyResult<Self> {
        match cell::from_value(wall, "wall") {
            Ok(cell) => Ok(Self::Cell(cell)),
            Err(error) => OtherWall::new(wall, error).map(Self::Other),
        }
    }
}

impl<'py> OtherWall<'py> {
    /// `why_no_cell` is the error that `wall` gave as a cell.
    fn new(wall: &Bound<'py, PyAny>, why_no_cell: PyErr) -> PyResult<Self> {
        if let Ok(word) = wall.cast::<PyString>() {
            // It would equal no cell, and the walls would be crossed without a word.
            if let Some(cell) = cell_spelled(word.to_string_lossy().trim()) {
                return Err(PyTypeError::new_err(format!(
                    "wall is the string {}; wall={cell} marks the cells that hold that number",
                    shown(word)
                )));
            }
            Ok(Self::Word(word.clone()))
        } else if wall.get_type().name()? == "MaskedConstant" {
            Ok(Self::Masked(wall.clone()))
        } else if why_no_cell.is_instance_of::<PyValueError>(wall.py()) {
            let marker = wall.extract().map(Marker::Integer);
            let marker = marker.or_else(|_| wall.extract().map(Marker::Float));
            // A fraction so fine that a float loses it must not pass for a cell.
            let marker = marker.ok().filter(|marker| marker.cell().is_none());
            Ok(Self::Number(wall.clone(), marker.ok_or(why_no_cell)?))
        } else if why_no_cell.is_instance_of::<PyTypeError>(wall.py()) {
            Err(PyTypeError::new_err(format!(
                "wall is {}, but must be a number, a string or numpy.ma.masked",
                shown(wall)
            )))
        } else {
            Err(why_no_cell)
        }
    }

    /// Whether an item of a list is a wall.
    pub fn marks(&self, value: &Bound<'_, PyAny>) -> PyResult<bool> {
        match self {
            Self::Word(word) => Ok(value.is_instance_of::<PyString>() && value.eq(word)?),
            Self::Masked(masked) => Ok(value.is(masked)),
            Self::Number(number, marker) => {
                // An array would compare item by item.
                let is_single = value.is_instance_of::<PyFloat>()
                    || !value.hasattr(intern!(value.py(), "__len__"))?;
                match is_single.then(|| value.extract::<f64>()) {
                    Some(Ok(near)) if near.is_nan() => {
                        Ok(matches!(marker, Marker::Float(float) if float.is_nan()))
                    }
                    Some(Ok(_)) => value.eq(number),
                    _ => Ok(false),
                }
            }
        }
    }
}

pub fn no_stand_in() -> PyErr {
    PyValueError::new_err("the board holds every number that could stand for its walls")
}

//! The library's reader under Python's keywords, with notes and errors that name them.

use std::error::Error;
use std::io::{self, Seek, SeekFrom};

use minhp::internal::cell_spelled;
use minhp::{Choice, Format, Hint, Input, Note, ReadError, ReadErrorKind, Reader};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::choice::named;
use crate::file::PyFile;
use crate::memory::packed;
use crate::rules::{OtherWall, Wall};

/// The `Settings` of `_read.py`, which has checked the flags and `max_cells`.
#[derive(FromPyObject)]
pub struct Settings<'py> {
    format: Option<String>,
    header: Option<bool>,
    has_index: Option<bool>,
    wall: Option<Bound<'py, PyAny>>,
    max_cells: u64,
}

#[derive(IntoPyObject)]
pub struct Reading<'py> {
    /// The width and the cells of each, and the cell for its walls if their marker is none itself.
    boards: Vec<(usize, Bound<'py, PyByteArray>, Option<i32>)>,
    notes: Vec<String>,
}

/// Messages start with `name`, if the file has one.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    file: Py<PyAny>,
    name: Option<&str>,
    can_seek: bool,
    settings: Settings<'py>,
) -> PyResult<Reading<'py>> {
    let Settings { format, header, has_index, wall, max_cells } = settings;
    let format =
        format.map(|name| named("format", &name, Format::ALL, Format::name)).transpose()?;
    let word = wall.as_ref().map(spelling).transpose()?;
    let wording = Wording { name };
    let mut boards = Vec::new();
    let outcome = py.detach(|| {
        let reader =
            Reader::new().format(format).header(header).index(has_index).max_cells(max_cells);
        let reader = word.as_deref().map_or(reader, |word| reader.walls(word));
        let (mut file, keep) =
            (PyFile::new(&file), |board, stand_in| boards.push((board, stand_in)));
        if !can_seek {
            return reader.for_each_walled(Input::stream(file), true, keep);
        }
        let found = reader.for_each_walled(Input::seekable(&mut file), true, keep)?;
        // `read` promises to leave the file at its end, and the reader has sought to and fro.
        file.seek(SeekFrom::End(0))?;
        Ok(found)
    });
    let notes = outcome.map_err(|error| wording.exception(py, &error))?;
    let boards = boards
        .into_iter()
        .map(|(board, stand_in)| Ok((board.cols(), packed(py, board.cells())?, stand_in)));
    Ok(Reading {
        boards: boards.collect::<PyResult<_>>()?,
        notes: notes.iter().map(|note| wording.warning(note)).collect(),
    })
}

/// Why the first column of these JSON records, which have `cols` keys, may be no cells.
#[pyfunction]
pub fn doubt_about_columns(records: &str, cols: usize) -> Option<String> {
    match minhp::read(records) {
        Ok(boards) => {
            (boards[0].cols() < cols).then(|| "the first column looks like an index".into())
        }
        Err(error) => (error.kind() == ReadErrorKind::Ambiguous).then(|| error.cause().into()),
    }
}

/// How a wall is written in a file.
fn spelling(wall: &Bound<'_, PyAny>) -> PyResult<String> {
    match Wall::new(wall)? {
        Wall::Cell(cell) => Ok(cell.to_string()),
        Wall::Other(OtherWall::Masked(_)) => Err(PyTypeError::new_err(
            "a file has no mask, so wall must be what its cells hold, such as '#', '' or math.nan",
        )),
        Wall::Other(_) => Ok(wall.str()?.to_cow()?.trim().to_owned()),
    }
}

struct Wording<'a> {
    name: Option<&'a str>,
}

impl Wording<'_> {
    fn exception(&self, py: Python<'_>, error: &ReadError) -> PyErr {
        let io_error = error.source().and_then(|source| source.downcast_ref::<io::Error>());
        if let Some(raised) = io_error.and_then(|error| error.get_ref()?.downcast_ref::<PyErr>()) {
            return raised.clone_ref(py);
        }
        let worded = |choice: &Choice| {
            let keywords: Option<Vec<_>> = choice.hints.iter().map(keyword).collect();
            Some(format!("{choice} with `{}`", keywords?.join(", ")))
        };
        let choices =
            error.choices().iter().filter_map(worded).reduce(|all, next| all + ", " + &next);
        let message = self.message(&error.to_string(), choices);
        // The library's remedy for a board that does not fit is about solving, which is the command's.
        let too_large = |remedy: &str| self.message(error.cause(), Some(remedy.to_owned()));
        match error.kind() {
            ReadErrorKind::Io => PyOSError::new_err(message),
            ReadErrorKind::OutOfMemory => PyMemoryError::new_err(too_large(
                "the minhp command solves files larger than memory",
            )),
            ReadErrorKind::TooManyCells => {
                PyValueError::new_err(too_large("max_cells raises the limit"))
            }
            _ => PyValueError::new_err(message),
        }
    }

    fn warning(&self, Note { message, other_format, .. }: &Note) -> String {
        let other = other_format.map(|format| format!("format='{format}' picks the other reading"));
        self.message(message, other)
    }

    fn message(&self, fact: &str, remedy: Option<String>) -> String {
        let start = self.name.map_or_else(|| fact.to_owned(), |name| format!("{name}: {fact}"));
        remedy.into_iter().fold(start, |message, remedy| message + "; " + &remedy)
    }
}

fn keyword(hint: &Hint) -> Option<String> {
    let boolean = |is_true| if is_true { "True" } else { "False" };
    Some(match *hint {
        Hint::Header(header) => format!("header={}", boolean(header)),
        Hint::Index(index) => format!("index={}", boolean(index)),
        Hint::Format(format) => format!("format='{format}'"),
        Hint::Wall(ref word) => format!("wall={}", literal(word)),
        _ => return None,
    })
}

/// The Python expression for a wall that is written as `word`.
fn literal(word: &str) -> String {
    match cell_spelled(word) {
        Some(cell) => cell.to_string(),
        None if word.eq_ignore_ascii_case("nan") => "math.nan".to_owned(),
        None => format!("'{}'", word.replace('\\', r"\\").replace('\'', r"\'")),
    }
}

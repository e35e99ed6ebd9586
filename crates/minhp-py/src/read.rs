//! The library's reader under Python's keywords, with notes and errors that name them.

use std::error::Error;
use std::io::{self, Seek, SeekFrom};

use minhp::internal::{StandIn, cell_spelled};
use minhp::{Format, Hint, Input, Note, ReadError, ReadErrorKind, Reader};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::choice::named;
use crate::file::File;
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
    /// The width and the cells of each.
    boards: Vec<(usize, Bound<'py, PyByteArray>)>,
    /// The cell that the walls were read as, if their marker is no cell itself.
    stand_in: Option<i32>,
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
    let wording = Wording { name, wall: word.as_deref() };
    let stand_in = StandIn::default();
    let outcome = py.detach(|| {
        let reader =
            Reader::new().format(format).header(header).index(has_index).max_cells(max_cells);
        let reader = wording.wall.map_or(reader, |word| stand_in.teach(reader, word));
        let mut file = File::new(&file);
        if !can_seek {
            return reader.read(Input::stream(file));
        }
        let found = reader.read(Input::seekable(&mut file))?;
        // `read` promises to leave the file at its end, and the reader has sought to and fro.
        file.seek(SeekFrom::End(0))?;
        Ok(found)
    });
    let (boards, notes) = outcome.map_err(|error| wording.exception(py, &error))?;
    let boards = boards.into_iter().map(|board| Ok((board.cols(), packed(py, board.cells())?)));
    Ok(Reading {
        boards: boards.collect::<PyResult<_>>()?,
        stand_in: wording.wall.filter(|word| cell_spelled(word).is_none()).map(|_| stand_in.cell()),
        notes: notes.iter().map(|note| wording.warning(note)).collect(),
    })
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
    /// The word that marks the walls already.
    wall: Option<&'a str>,
}

impl Wording<'_> {
    fn exception(&self, py: Python<'_>, error: &ReadError) -> PyErr {
        let io_error = error.source().and_then(|source| source.downcast_ref::<io::Error>());
        if let Some(raised) = io_error.and_then(|error| error.get_ref()?.downcast_ref::<PyErr>()) {
            return raised.clone_ref(py);
        }
        let other =
            error.other_format().map(|format| format!("format='{format}' reads it another way"));
        let message = self.message(&error.to_string(), [self.keyword(error.hint()), other]);
        // The library's remedy for a board that does not fit is about solving, which is the command's.
        let too_large = |remedy: &str| self.message(error.cause(), [Some(remedy.to_owned())]);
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

    fn warning(&self, Note { message, other_format, hint, .. }: &Note) -> String {
        let other = other_format.map(|format| format!("format='{format}' picks the other reading"));
        self.message(message, [self.keyword(hint.as_ref()).or(other)])
    }

    fn message<const N: usize>(&self, fact: &str, remedies: [Option<String>; N]) -> String {
        let start = self.name.map_or_else(|| fact.to_owned(), |name| format!("{name}: {fact}"));
        remedies.iter().flatten().fold(start, |message, remedy| message + "; " + remedy)
    }

    /// The keyword that a hint stands for, and what it does.
    fn keyword(&self, hint: Option<&Hint>) -> Option<String> {
        Some(match hint? {
            Hint::Header(true) => "header=True skips the first row as names".to_owned(),
            Hint::Header(false) => "header=False reads it as cells".to_owned(),
            Hint::Index(true) => "index=True skips the first column as names".to_owned(),
            Hint::Index(false) => "index=False reads it as cells".to_owned(),
            Hint::Wall(word) if self.wall != Some(word) => {
                format!("wall={} reads such cells as walls", literal(word))
            }
            _ => return None,
        })
    }
}

/// The Python expression for a wall that is written as `word`.
fn literal(word: &str) -> String {
    match cell_spelled(word) {
        Some(cell) => cell.to_string(),
        None if word.eq_ignore_ascii_case("nan") => "math.nan".to_owned(),
        None => format!("'{}'", word.replace('\\', r"\\").replace('\'', r"\'")),
    }
}

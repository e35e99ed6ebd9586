//! A board and a question about it, kept until `minhp-draw` is asked for text or a picture.

use std::io;
use std::path::PathBuf;

use minhp::internal::name_of;
use minhp::{Board, Rules};
use minhp_draw::{Error, FileKind, Options, Show};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::choice::named;
use crate::memory::room_for;
use crate::problem::Problem;
use crate::rules::health;

/// It has a copy of the board, as the caller may change theirs before it is shown.
#[pyclass(frozen, module = "minhp._native")]
pub struct Question {
    board: Board<'static>,
    rules: Rules,
    show: Show,
    start: Option<u64>,
    tried: Option<String>,
    title: String,
}

#[pymethods]
impl Question {
    #[new]
    fn new(
        problem: Problem<'_>,
        show: &str,
        hp: Option<Bound<'_, PyAny>>,
        moves: Option<String>,
        title: String,
    ) -> PyResult<Self> {
        let show = named("show", show, Show::ALL, Show::name)?;
        let start = hp.map(|hp| health("hp", &hp, u64::MAX)).transpose()?;
        let (board, rules) = problem.with_board(|board, rules| {
            let mut cells = room_for(board.rows(), board.cols())?;
            cells.extend_from_slice(board.cells());
            Ok((Board::new(board.rows(), board.cols(), cells).expect("a board's copy"), rules))
        })?;
        Ok(Self { board, rules, show, start, tried: moves, title })
    }

    fn headline(&self, py: Python<'_>) -> PyResult<String> {
        self.answer(py, |explanation| Ok(explanation.headline()))
    }

    /// What the command prints to a pipe.
    fn text(&self, py: Python<'_>) -> PyResult<String> {
        let text = self.answer(py, |explanation| explanation.text(minhp_cli::width()))?;
        Ok(anstream::adapter::strip_str(&text).to_string())
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        self.answer(py, |explanation| explanation.svg())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let name = name_of(&path);
        let kind = path.extension().and_then(|end| FileKind::of_extension(end.to_str()?));
        let kind = kind.ok_or_else(|| {
            PyValueError::new_err(format!("{name}: the name must end in .svg, .png or .html"))
        })?;
        let bytes = self.answer(py, |explanation| explanation.file(kind))?;
        py.detach(|| minhp_cli::replace(&path, &bytes)).map_err(|error| {
            // The kind picks the exception's class.
            io::Error::new(error.kind(), format!("cannot write {name}: {error}")).into()
        })
    }
}

impl Question {
    /// An explanation borrows its board, so none is kept: each form solves the board again.
    fn answer<T: Send>(
        &self,
        py: Python<'_>,
        form: impl FnOnce(minhp_draw::Explanation<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let Self { rules, show, start, .. } = *self;
        let (title, tried) = (self.title.as_str(), self.tried.as_deref());
        let options = Options { title, rules, start, tried, show, ..Options::default() };
        py.detach(|| minhp_draw::Explanation::new(&self.board, options).and_then(form))
            .map_err(exception)
    }
}

/// The cause in terms of the keywords.
fn exception(error: Error) -> PyErr {
    PyValueError::new_err(match error {
        Error::NoRoomForNeeds | Error::OutOfMemory(_) => {
            return PyMemoryError::new_err(error.to_string());
        }
        Error::BadMoves(_) => format!("moves: {error}"),
        Error::StartAboveCap { .. } => format!("hp: {error}"),
        Error::BlankWithAnswer => format!("{error}; leave out hp and moves"),
        Error::TooLargeForTable { .. } => format!("{error}; show='route' draws any board"),
        _ => error.to_string(),
    })
}

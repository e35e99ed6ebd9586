//! The library's reader, on a file that Python has opened.

use std::error::Error;
use std::io::{self, Read, Seek, SeekFrom};

use minhp::{Format, Input, Note, ReadError, ReadErrorKind, Reader};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::memory::packed;

/// The width and the cells of each board, and the notes on how they were read.
type Boards<'py> = (Vec<(usize, Bound<'py, PyByteArray>)>, Vec<String>);

#[pyfunction]
pub fn read<'py>(
    file: Bound<'py, PyAny>,
    name: &str,
    is_regular: bool,
    format: Option<&str>,
    max_cells: u64,
) -> PyResult<Boards<'py>> {
    let (py, file) = (file.py(), File(file.unbind()));
    let format = format.map(format_named).transpose()?;
    let outcome = py.detach(|| {
        let input = if is_regular { Input::seekable(&file) } else { Input::stream(&file) };
        Reader::new().format(format).max_cells(max_cells).read(input)
    });
    let (boards, notes) = outcome.map_err(|error| exception(py, name, &error))?;
    let boards = boards.into_iter().map(|board| Ok((board.cols(), packed(py, board.cells())?)));
    Ok((boards.collect::<PyResult<_>>()?, notes.iter().map(|note| warning(name, note)).collect()))
}

fn format_named(name: &str) -> PyResult<Format> {
    Format::ALL.iter().copied().find(|format| format.name() == name).ok_or_else(|| {
        let names: Vec<_> = Format::ALL.iter().map(|format| format!("'{format}'")).collect();
        PyValueError::new_err(format!("format is '{name}', not one of {}", names.join(", ")))
    })
}

fn exception(py: Python<'_>, name: &str, error: &ReadError) -> PyErr {
    let io_error = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    if let Some(raised) = io_error.and_then(|error| error.get_ref()?.downcast_ref::<PyErr>()) {
        return raised.clone_ref(py);
    }
    let mut message = format!("{name}: {error}");
    if let Some(format) = error.other_format() {
        message += &format!("; format='{format}' reads it another way");
    }
    // The library's remedy for a board that does not fit is about solving, which is the command's.
    let too_large = |remedy| format!("{name}: {}; {remedy}", error.cause());
    match error.kind() {
        ReadErrorKind::Io => PyOSError::new_err(message),
        ReadErrorKind::OutOfMemory => {
            PyMemoryError::new_err(too_large("the minhp command solves files larger than memory"))
        }
        ReadErrorKind::TooManyCells => {
            PyValueError::new_err(too_large("max_cells raises the limit"))
        }
        _ => PyValueError::new_err(message),
    }
}

fn warning(name: &str, Note { message, other_format, .. }: &Note) -> String {
    match other_format {
        Some(format) => format!("{name}: {message}; format='{format}' picks the other reading"),
        None => format!("{name}: {message}"),
    }
}

/// Reading through Python lets Ctrl-C end a long read, and a wait on a pipe.
struct File(Py<PyAny>);

impl File {
    fn call<T>(&self, method: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> io::Result<T> {
        let outcome =
            Python::try_attach(|py| py.check_signals().and_then(|()| method(self.0.bind(py))));
        outcome
            .ok_or_else(|| io::Error::other("Python is shutting down"))?
            .map_err(io::Error::other)
    }
}

impl Read for &File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.call(|file| {
            let block = file.call_method1("read", (buffer.len(),))?;
            let block = block.cast::<PyBytes>()?.as_bytes();
            buffer[..block.len()].copy_from_slice(block);
            Ok(block.len())
        })
    }
}

impl Seek for &File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.call(|file| {
            let position = match to {
                SeekFrom::Start(offset) => file.call_method1("seek", (offset, 0)),
                SeekFrom::Current(offset) => file.call_method1("seek", (offset, 1)),
                SeekFrom::End(offset) => file.call_method1("seek", (offset, 2)),
            };
            position?.extract()
        })
    }
}

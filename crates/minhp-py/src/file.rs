//! A Python file, binary or text, as bytes for the library's reader.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use pyo3::exceptions::{PyBlockingIOError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::cell::shown;

/// Reading through Python lets Ctrl-C end a long read, and a wait on a pipe.
/// An exception travels inside the `io::Error`.
pub struct PyFile<'a> {
    file: &'a Py<PyAny>,
    /// What the last read gave beyond the bytes asked for, as text does: it counts characters.
    surplus: Cursor<Vec<u8>>,
}

impl<'a> PyFile<'a> {
    pub fn new(file: &'a Py<PyAny>) -> Self {
        Self { file, surplus: Cursor::default() }
    }

    fn call<T>(&self, method: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> io::Result<T> {
        let outcome =
            Python::try_attach(|py| py.check_signals().and_then(|()| method(self.file.bind(py))));
        outcome
            .ok_or_else(|| io::Error::other("Python is shutting down"))?
            .map_err(io::Error::other)
    }
}

impl Read for PyFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let len @ 1.. = self.surplus.read(buffer)? {
            return Ok(len);
        }
        let block = self.call(|file| bytes_of(file.call_method1("read", (buffer.len(),))?))?;
        let mut rest = &*block;
        let len = rest.read(buffer)?;
        self.surplus = Cursor::new(rest.to_vec());
        Ok(len)
    }
}

fn bytes_of(block: Bound<'_, PyAny>) -> PyResult<PyBackedBytes> {
    if block.is_none() {
        return Err(PyBlockingIOError::new_err("the file is non-blocking, and has nothing ready"));
    }
    let block = match block.is_instance_of::<PyString>() {
        true => block.call_method1("encode", ("utf-8", "replace"))?,
        false => block,
    };
    block.extract().map_err(|_| {
        PyTypeError::new_err(format!("the file's read() gave {}, not text or bytes", shown(&block)))
    })
}

/// Only for a binary file, which leaves no surplus.
impl Seek for PyFile<'_> {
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

//! The native half of the Python package. Its public face and docstrings are in `python/minhp`.
//!
//! Cells and needs go back as bytes, which Python turns into lists, or into arrays with no copy.

mod board;
mod cell;
mod grid;
mod lists;
mod patience;
mod read;
mod solve;

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        read::read,
        run,
        solve::{min_health, route, table},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the `minhp` command, and gives its exit status.
#[pyfunction]
fn run(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = minhp_cli::run(args);
        // As Rust's runtime does after `main`.
        io::stdout().flush().ok();
        status
    })
}

/// Numbers in this machine's byte order.
fn packed<'py, T: bytemuck::Pod>(
    py: Python<'py>,
    numbers: &[T],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(numbers), |bytes| {
        bytes.copy_from_slice(bytemuck::cast_slice(numbers));
        Ok(())
    })
}

/// Room for a value for each cell, or a `MemoryError` where `Vec` would end the interpreter.
fn room_for<T>(rows: usize, cols: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(rows.saturating_mul(cols)).map_err(|_| out_of_memory(rows, cols))?;
    Ok(values)
}

fn out_of_memory(rows: usize, cols: usize) -> PyErr {
    PyMemoryError::new_err(format!("out of memory for a board of {rows} by {cols} cells"))
}

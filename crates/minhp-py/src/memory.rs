//! Allocation that raises `MemoryError`, where `Vec` would end the interpreter.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// Numbers in this machine's byte order.
pub fn packed<'py, T: bytemuck::Pod>(
    py: Python<'py>,
    numbers: &[T],
) -> PyResult<Bound<'py, PyByteArray>> {
    new_bytes(py, size_of_val(numbers), |bytes| {
        bytes.copy_from_slice(bytemuck::cast_slice(numbers))
    })
}

/// So many bytes, as `fill` leaves them.
pub fn new_bytes(
    py: Python<'_>,
    len: usize,
    fill: impl FnOnce(&mut [u8]),
) -> PyResult<Bound<'_, PyByteArray>> {
    // A bytearray that cannot be had makes some Pythons print a `SystemError`, so ask first.
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(len).map_err(|_| PyMemoryError::new_err("out of memory"))?;
    drop(std::hint::black_box(trial));
    PyByteArray::new_with(py, len, |bytes| {
        fill(bytes);
        Ok(())
    })
}

/// Room for a value for each cell.
pub fn room_for<T>(rows: usize, cols: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(rows.saturating_mul(cols)).map_err(|_| out_of_memory(rows, cols))?;
    Ok(values)
}

pub fn out_of_memory(rows: usize, cols: usize) -> PyErr {
    PyMemoryError::new_err(format!("out of memory for a board of {rows} by {cols} cells"))
}

//! A keyword whose value is one of a few names.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The one of `choices` whose name is `given`.
pub fn named<T: Copy>(
    keyword: &str,
    given: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> PyResult<T> {
    choices.iter().copied().find(|&choice| name(choice) == given).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&choice| format!("'{}'", name(choice))).collect();
        PyValueError::new_err(format!("{keyword} is '{given}', not one of {}", names.join(", ")))
    })
}
